//! Hands each command to what does it.

mod explain;
mod job;
mod kick;

use clap::CommandFactory;
use polyturn::{Job, PieceSet, RotationSystem, Rules};

use crate::args::{Cli, Command};
use crate::failure::Outcome;
use crate::flags::Target;
use crate::output::Output;
use crate::overwrite;
use crate::reporter::Reporter;

pub fn run(command: Command, reporter: &mut Reporter) -> Outcome {
    let draws_svg = matches!(command, Command::Show(_));
    overwrite::check_extension(command.target().output.as_deref(), draws_svg)?;
    let print = |target: Target, text: &str| Output::open(target.output.as_deref())?.deliver(text);
    match command {
        Command::Rotate(flags) => job::transform(Job::rotate, &flags, reporter),
        Command::Orientations(flags) => job::transform(Job::orientations, &flags, reporter),
        Command::Check(flags) => job::check(&flags, reporter),
        Command::Show(flags) => job::show(&flags, reporter),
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
        Command::Rules(flags) => job::rules(&flags, reporter),
        Command::Schema { rules: true, target } => print(target, Rules::SCHEMA),
        Command::Schema { target, .. } => print(target, PieceSet::SCHEMA),
        Command::Completions { shell, target } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "polyturn", &mut script);
            print(target, &String::from_utf8_lossy(&script))
        }
    }
}
