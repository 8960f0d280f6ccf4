//! `kick`: turns on a board.

use std::path::Path;

use polyturn::RotationSystem;

use super::explain;
use crate::args::Kick;
use crate::failure::{Failure, Outcome};
use crate::input;
use crate::output::Output;
use crate::reporter::{Reporter, counted};

pub fn run(args: &Kick, path: Option<&Path>, reporter: &mut Reporter) -> Outcome {
    if args.attempt.board.is_none() {
        input::target(args.file.as_deref(), path)?.keep_input("the answers")?;
    }
    let system = load(&args.system, path, reporter)?;
    let mut output = Output::open(path)?;
    if args.attempt.board.is_some() {
        reporter.reading(String::new(), None);
        return output.deliver(&explain::explain(&system, &args.attempt)?);
    }
    output.release().map_err(|error| Failure::writing("the output", &error))?;
    for answer in system.answers(input::open(args.file.as_deref(), reporter)?) {
        output.put(&(answer? + "\n"))?;
    }
    output.commit()
}

/// A built-in name wins, so that a stray file cannot change what `srs` means. `./srs` is the file.
pub fn load(
    name: &Path,
    output: Option<&Path>,
    reporter: &mut Reporter,
) -> Outcome<RotationSystem> {
    let is_a_path = name.exists()
        || name.extension().is_some()
        || name.components().nth(1).is_some()
        || name == Path::new("-");
    let system = match RotationSystem::builtin(&name.to_string_lossy()) {
        Err(_) if is_a_path => {
            input::target(Some(name), output)?.keep_input("the answers")?;
            RotationSystem::read(input::open(Some(name), reporter)?)?
        }
        builtin => builtin?,
    };
    system.warnings().iter().for_each(|warning| reporter.warn(warning));
    match system.warnings() {
        all @ [first, ..] if reporter.is_strict() => Err(Failure::Other(
            format!("{}, and --strict allows none", counted(all.len(), "warning")),
            Some(format!("the first is [{}] {first}", first.kind().code())),
        )),
        _ => Ok(system),
    }
}
