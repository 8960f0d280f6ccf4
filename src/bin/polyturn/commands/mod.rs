//! One file for each command.

mod check;
mod explain;
mod findings;
mod kick;
mod show;
mod transform;

use clap::CommandFactory;
use polyturn::{PieceSet, RotationSystem};

use crate::args::{Cli, Command, Target};
use crate::failure::Outcome;
use crate::output::Output;
use crate::reporter::Reporter;

pub fn run(command: Command, reporter: &mut Reporter) -> Outcome {
    let print = |target: Target, text: &str| Output::open(target.output.as_deref())?.deliver(text);
    match command {
        Command::Rotate(rotate) => transform::rotate(&rotate, reporter),
        Command::Orientations(orientations) => transform::orientations(&orientations, reporter),
        Command::Check(check) => check::run(&check, reporter),
        Command::Show(show) => show::run(&show, reporter),
        Command::Kick(kick) => kick::run(&kick, reporter),
        Command::Systems { name: Some(name), target } => {
            print(target, RotationSystem::builtin_json(&name)?)
        }
        Command::Systems { name: None, target } => {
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
