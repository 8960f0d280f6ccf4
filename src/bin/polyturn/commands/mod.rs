//! One file for each command.

mod check;
mod explain;
mod kick;
mod show;
mod transform;

use clap::CommandFactory;
use polyturn::{PieceSet, RotationSystem};

use crate::args::{Cli, Command, Target};
use crate::failure::Outcome;
use crate::output::Output;
use crate::overwrite;
use crate::reporter::Reporter;

pub fn run(command: Command, reporter: &mut Reporter) -> Outcome {
    let draws_svg = matches!(command, Command::Show(_));
    overwrite::check_extension(command.target().output.as_deref(), draws_svg)?;
    if let Some(note) = command.typed_degrees().and_then(radians_note) {
        reporter.note(&note);
    }
    let print = |target: Target, text: &str| Output::open(target.output.as_deref())?.deliver(text);
    match command {
        Command::Rotate(rotate) => transform::rotate(&rotate, reporter),
        Command::Orientations(orientations) => transform::orientations(&orientations, reporter),
        Command::Check(check) => check::run(&check, reporter),
        Command::Show(show) => show::run(&show, reporter),
        Command::Kick(kick) => kick::run(&kick, reporter),
        Command::Systems { name: Some(name), resolved: true, target } => {
            let system = kick::load(&name, target.output.as_deref(), reporter)?;
            print(target, &system.to_resolved_json())
        }
        Command::Systems { name: Some(name), target, .. } => {
            print(target, RotationSystem::builtin_json(&name.to_string_lossy())?)
        }
        Command::Systems { name: None, target, .. } => {
            let line = |name| Ok(format!("{name:11}{}\n", RotationSystem::builtin(name)?.title()));
            print(target, &RotationSystem::builtin_names().map(line).collect::<Outcome<String>>()?)
        }
        Command::Schema(target) => print(target, PieceSet::SCHEMA),
        Command::Completions { shell, target } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "polyturn", &mut script);
            print(target, &String::from_utf8_lossy(&script))
        }
    }
}

/// A note if `typed` is a usual angle in radians, to two decimals or more: 1.57, 1.5708 or -3.14.
fn radians_note(typed: f64) -> Option<String> {
    const USUAL: [f64; 9] = [30.0, 45.0, 60.0, 90.0, 120.0, 135.0, 180.0, 270.0, 360.0];
    let meant = USUAL.iter().find(|usual| (usual.to_radians() - typed.abs()).abs() < 0.005)?;
    let meant = meant.copysign(typed);
    Some(format!("angles are in degrees, and {typed} looks like radians; did you mean {meant}?"))
}
