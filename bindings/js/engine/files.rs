use std::io::Cursor;

use polyturn::{Angle, Error, Job, Options, Piece, PieceSet, Target, Turn, WarningKind};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Outcome, text};

fn make(job: &str, options: &str) -> Outcome<Job> {
    let make = match job {
        "rotate" => Job::rotate,
        "orientations" => Job::orientations,
        "check" => Job::check,
        "rules" => Job::rules,
        _ => Job::show,
    };
    // WebAssembly has no threads.
    let jobs = (!matches!(job, "show" | "rules")).then_some(1);
    let options = Options::from_json(options)?.with("jobs", jobs)?;
    Ok(make(options)?)
}

#[wasm_bindgen]
pub fn run(job: &str, input: Vec<u8>, options: &str) -> Outcome {
    Ok(text(&make(job, options)?.run(input)?))
}

/// The bytes to save under the name `to`, then a zero, then the messages as JSON.
#[wasm_bindgen]
pub fn save(
    job: &str,
    input: Vec<u8>,
    options: &str,
    from: &str,
    to: &str,
    target: &str,
) -> Outcome<Vec<u8>> {
    let target = match target {
        "input" => Target::Input,
        "other" => Target::OtherFile,
        _ => Target::Nothing,
    };
    let job = make(job, options)?.with_names(Some(from.as_ref()), Some(to.as_ref()))?;
    let mut bytes = Vec::new();
    let messages = job.with_target(target, None)?.run_into(Cursor::new(input), &mut bytes)?;
    bytes.push(0);
    bytes.extend(text(&messages).bytes());
    Ok(bytes)
}

#[wasm_bindgen]
pub fn builtin(name: &str) -> Option<String> {
    PieceSet::builtin_json(name).map(str::to_owned)
}

/// The doubts that stop each quarter turn of `piece`, and then those of its mirror image. They may
/// come from the other pieces of its file, which its line cannot say.
fn doubts(piece: &Piece) -> Vec<Option<Error>> {
    let doubt = |index: u8| {
        let turn = Turn::new(Angle::cw(90 * i32::from(index)).ok()?).with_flip(index >= 4);
        piece.turn(turn).err().filter(|error| error.code() == Some(WarningKind::Guessed))
    };
    let has_any = piece.properties().len() > 0 && doubt(1).or_else(|| doubt(4)).is_some();
    if has_any { (0..8).map(doubt).collect() } else { Vec::new() }
}

/// `[[name, piece, doubts]…], warnings, note]`
#[wasm_bindgen]
pub fn load(input: &[u8], options: &str) -> Outcome {
    let document = Options::from_json(options)?.open(input)?;
    let set = document.set();
    let doubts = |piece| if set.pieces().len() > 1 { doubts(piece) } else { Vec::new() };
    let pieces: Vec<_> =
        set.pieces().iter().map(|piece| (piece.name(), piece.to_json(), doubts(piece))).collect();
    Ok(text(&(pieces, set.warnings(), set.note())))
}
