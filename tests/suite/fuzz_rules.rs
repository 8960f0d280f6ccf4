//! What must hold for any rules and any file. `.fuzz/` drives this, and `rules` samples it.

use polyturn::{ErrorKind, Job, Options, Output, Rules};

use super::fuzz_checks::assert_clear;
use super::fuzz_round_trips::assert_round_trip;

/// The first line is the rules, and the rest is the file. The length picks the turn.
pub fn rules(data: &[u8]) {
    let Some((rules, file)) = str::from_utf8(data).ok().and_then(|all| all.split_once('\n')) else {
        return;
    };
    let rules = match Rules::from_json(rules) {
        Ok(rules) => rules.to_string(),
        Err(error) => {
            assert_clear(&error);
            return assert!(error.location().is_some(), "{error}");
        }
    };
    let again = Rules::from_json(&rules).unwrap_or_else(|error| panic!("{error} in {rules}"));
    assert_eq!(again.to_string(), rules);

    let options = Options::from_json("{}").unwrap().with("rules", rules).unwrap();
    let Ok(document) = options.open(file.as_bytes()).inspect_err(assert_clear) else { return };
    let is_small = |piece: &polyturn::Piece| {
        let most = 60.0 * piece.cell_size().get();
        piece.bounds().is_none_or(|all| all.width().max(all.height()) < most)
    };
    if !document.set().pieces().iter().all(is_small) {
        return;
    }
    let run = |job: polyturn::Result<Job>, text: &str| -> Option<Output> {
        let outcome = job.unwrap().run(text).inspect_err(assert_clear);
        outcome.inspect_err(|error| assert_ne!(error.kind(), ErrorKind::Syntax, "{error}")).ok()
    };
    let to = |format: &str| options.clone().with("to", format).unwrap();
    let turn = |format: &str| {
        let degrees = [90, 180, 270, 30][data.len() % 4];
        Job::rotate(to(format).with("cw", degrees)?.with("flip", data.len() % 8 > 3)?)
    };

    let still = Job::rotate(to("same").with("cw", 0).unwrap().with("snap", "none").unwrap());
    if let Some(still) = run(still, file) {
        assert_eq!(still.text, file);
    }
    // What a turn gives back fits the same rules, unless sides carry a value to another's place.
    if let Some(turned) = run(turn("same"), file)
        && !again.to_string().contains("\"sides\"")
        && let Err(error) = options.open(turned.text.as_bytes())
    {
        assert_eq!(error.kind(), ErrorKind::Limit, "{error} in {}", turned.text);
    }
    if let Some(native) = run(turn("json"), file) {
        // The two numbers that only JSON5 has are copied as they are.
        let text = native.text.replace("Infinity", "1e999").replace("NaN", "1e999");
        serde_json::from_str::<&serde_json::value::RawValue>(&text).unwrap();
    }
    run(Job::orientations(to("json").with("distinct", true).unwrap()), file);
    run(Job::orientations(to("same")), file);
    // A round trip takes a dozen jobs, so only some lengths get one.
    if data.len().is_multiple_of(5) && !again.to_string().contains("\"sides\"") {
        assert_round_trip(&options, file, data.len() / 8);
    }
    run(Job::show(options.clone()), file);
    for error in run(Job::check(options.clone()), file).iter().flat_map(|own| &own.errors) {
        assert!(error.location().is_some(), "{error}");
    }
}
