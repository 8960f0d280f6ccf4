//! The library's options, from the flags and the file of rules.

use std::path::Path;

use polyturn::{Options, Rules, Value};

use crate::failure::{Failure, Outcome};
use crate::flags::Flags;
use crate::input;
use crate::reporter::Reporter;

/// What was typed wins over `defaults`. A fault in the rules is bad input, and any other is wrong
/// usage.
pub fn options(
    flags: &Flags,
    defaults: &[(&str, Value)],
    reporter: &mut Reporter,
) -> Outcome<Options> {
    let mut options = Options::new();
    for (name, value) in defaults {
        options = options.with(name, value.clone()).map_err(Failure::usage)?;
    }
    let options = flags.set(options).map_err(Failure::usage)?;
    Ok(match flags.text("rules") {
        Some(rules) => options.with_rules(load_rules(&rules, reporter)?),
        None => options,
    })
}

pub fn data_defaults(to: Option<&str>) -> [(&'static str, Value); 2] {
    [("to", to.into()), ("jobs", cores().into())]
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn load_rules(rules: &str, reporter: &mut Reporter) -> Outcome<Rules> {
    if rules.trim_start().starts_with('{') || rules.contains('\n') {
        reporter.reading("--rules".to_owned(), None);
        return Ok(Rules::from_json(rules)?);
    }
    Ok(Rules::read(input::open(Some(Path::new(rules)), reporter)?)?)
}

/// Refuses a `--to` that `-i` cannot write.
pub fn check_in_place(flags: &Flags) -> Outcome {
    match flags.text("to") {
        Some(to) if flags.is_on("in-place") && !to.eq_ignore_ascii_case("same") => {
            Err(Failure::Usage(
                "-i keeps the file's own layout; to convert it, use -o FILE or --save-as"
                    .to_owned(),
            ))
        }
        _ => Ok(()),
    }
}
