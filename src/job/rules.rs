//! `rules`: how a file is read, as rules to keep or edit.

use std::io::{Cursor, Read};

use super::listener::Messages;
use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::math::Angle;
use crate::piece::Turn;
use crate::read::as_rules::AsRules;
use crate::read::{Doubts, Reader};
use crate::rules::Rules;
use crate::warning::WarningKind;

pub(super) fn run(
    options: &Options,
    mut input: impl Read,
    mut messages: Messages<'_>,
) -> Result<()> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).map_err(Error::reading)?;
    let reader = options.file_reader();
    let (mut found, mut warnings) = (AsRules::default(), Vec::new());
    for batch in reader.clone().with_doubts(Doubts::Tell).stream(Cursor::new(&bytes)) {
        warnings.extend(batch?.add_rules(&mut found)?);
    }
    let candidates = found.finish();
    if candidates.is_empty() {
        let error = Error::new(ErrorKind::NotFound, "the file has no piece to give rules for");
        return Err(error.with_help(
            r#"write your own, as in {"each": "rooms.*", "fields": {"floor": "grid"}}"#,
        ));
    }

    // The rules are tried, as some readings have none that say them.
    let quarter = given_back(&reader, &bytes, Angle::RIGHT.into()).map(|_| Angle::RIGHT);
    let angle = quarter.unwrap_or(Angle::sixths(1));
    let turns = [Turn::new(angle), Turn::new(angle).with_flip(true)];
    let wanted = turns.map(|turn| given_back(&reader, &bytes, turn));
    let mut texts = candidates.iter().map(ToString::to_string);
    let works = |text: &String| {
        let ruled = Rules::from_json(text).map(|rules| reader.for_rules(rules));
        ruled.is_ok_and(|ruled| {
            turns.iter().zip(&wanted).all(|(&turn, wanted)| match wanted {
                Some(_) => given_back(&ruled, &bytes, turn) == *wanted,
                None => true,
            })
        })
    };
    let text = texts.find(works).ok_or_else(|| {
        Error::invalid("no one set of rules can say how this file is read")
            .with_help("it turns without rules; they have no words for tables of states, \"at\", or pieces that are typed in different ways")
    })?;

    let (doubts, others): (Vec<_>, _) = warnings
        .into_iter()
        .partition(|own| matches!(own.kind(), WarningKind::Guessed | WarningKind::UnknownKey));
    messages.warn(&others);
    messages.verdict()?;
    let comments: String =
        doubts.iter().take(MOST_DOUBTS).map(|doubt| format!("// in doubt: {doubt}\n")).collect();
    writeln!(messages.listener, "{comments}{text}").map_err(Error::writing)
}

const MOST_DOUBTS: usize = 20;

/// What `rotate --to same` gives, unless it fails.
fn given_back(reader: &Reader, bytes: &[u8], turn: Turn) -> Option<Vec<u8>> {
    let mut result = Vec::new();
    for batch in reader.stream(bytes) {
        batch.ok()?.rewrite(turn, |_| true, &mut result, &mut Vec::new()).ok()?;
    }
    Some(result)
}
