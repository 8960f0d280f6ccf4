//! Hands each command to what does it.

mod explain;
mod job;
mod kick;

use clap::CommandFactory;
use polyturn::{Format, Job, PieceSet, RotationSystem, Rules};

use crate::args::{Cli, Command};
use crate::failure::{Failure, Outcome};
use crate::flags::Target;
use crate::output::Output;
use crate::reporter::Reporter;

pub fn run(command: Command, reporter: &mut Reporter) -> Outcome {
    if let Some(path) = &command.target().output
        && !matches!(command, Command::Show(_))
    {
        Format::of_output(path).map_err(Failure::usage)?;
    }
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
