//! What we write, we read. `round_trips` and the fuzz targets `same` and `rules` share these checks.

use polyturn::{ErrorKind, Job, Options, Output, WarningKind};

/// Degrees clockwise, and whether a flip comes first.
pub type Move = (u32, bool);

/// Four turns, a turn and its inverse, two flips, and two flips in a diagonal.
pub const ROUND_TRIPS: [&[Move]; 4] =
    [&[(90, false); 4], &[(270, false), (90, false)], &[(0, true); 2], &[(90, true); 2]];

/// The text of a job that had nothing to warn of. It is then read as the input was.
fn sure(outcome: polyturn::Result<Output>) -> Option<String> {
    let is_sure = |own: &Output| {
        own.warnings.is_empty() && !own.notes.iter().any(|note| note.contains("in another way"))
    };
    outcome.ok().filter(is_sure).map(|own| own.text)
}

/// Whether `check` finds that every piece loads and every table is true.
fn is_true(options: &Options, text: &str) -> bool {
    Job::check(options.clone()).unwrap().run(text).is_ok_and(|report| {
        report.errors.iter().all(|each| each.kind() == ErrorKind::Limit)
            && report.warnings.iter().all(|each| each.kind() != WarningKind::NotATurn)
    })
}

/// A pair that stayed because it lay outside the piece may lie in it after a turn, and is then in doubt.
fn holds_a_new_place(options: &Options, text: &str) -> bool {
    let errors =
        Job::check(options.clone()).unwrap().run(text).map(|own| own.errors).unwrap_or_default();
    !errors.is_empty() && errors.iter().all(|own| own.message().contains("the box of the piece"))
}

/// `text` after `moves`, unless one is refused or warns. What `check` passed, it passes after each.
pub fn moved(options: &Options, text: &str, moves: &[Move]) -> Option<String> {
    let was_true = is_true(options, text);
    moves.iter().try_fold(text.to_owned(), |text, &(degrees, flip)| {
        let turn = options.clone().with("to", "same").and_then(|own| own.with("cw", degrees));
        let new =
            sure(Job::rotate(turn.unwrap().with("flip", flip).unwrap()).unwrap().run(&*text))?;
        assert!(
            !was_true || is_true(options, &new) || holds_a_new_place(options, &new),
            "{degrees}°, flip {flip}: {text} gave {new}"
        );
        Some(new)
    })
}

/// `text` with tables, unless that is refused or warns. They are true, and a second run leaves them.
pub fn tabled(options: &Options, text: &str, [flip, distinct]: [bool; 2]) -> Option<String> {
    let which = options.clone().with("to", "same").and_then(|own| own.with("flip", flip));
    let job = Job::orientations(which.unwrap().with("distinct", distinct).unwrap()).unwrap();
    let once = sure(job.run(text))?;
    assert!(!is_true(options, text) || is_true(options, &once), "{text} gave {once}");
    match job.run(&*once) {
        Ok(twice) => assert_eq!(twice.text, once),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error} in {once}"),
    }
    Some(once)
}

/// Holds any `text` to the round trip and the table that `choice` picks. The first trip may respell
/// it, as a short row is padded and an angle of -90 becomes 270, but the second gives the bytes back.
pub fn assert_round_trip(options: &Options, text: &str, choice: usize) {
    let (trip, table) =
        (ROUND_TRIPS[choice % 4], tabled(options, text, [choice & 4 != 0, choice & 8 != 0]));
    for start in [text].into_iter().chain(table.as_deref()) {
        let Some(once) = moved(options, start, trip).filter(|once| once != start) else { continue };
        if let Some(twice) = moved(options, &once, trip) {
            assert_eq!(twice, once, "{trip:?} on {start}");
        }
    }
}
