//! Hands each command to what does it.

mod explain;
mod job;
mod kick;

use clap::CommandFactory;
use polyturn::{Format, Job, PieceSet, RotationSystem, Rules};

use crate::args::{Cli, Command};
use crate::failure::{Failure, Outcome};
use crate::flags::Flags;
use crate::many;
use crate::output::Output;
use crate::reporter::Reporter;

pub fn run(command: Command, flags: &Flags, reporter: &mut Reporter) -> Outcome {
    let output = flags.output.as_deref();
    if let Some(path) = output
        && !matches!(command, Command::Show)
    {
        Format::of_output(path).map_err(Failure::usage)?;
    }
    let print = |text: &str| Output::open(output)?.deliver(text);
    let is_many = flags.are_for_many_files();
    match command {
        Command::Rotate if is_many => many::transform(Job::rotate, flags, reporter),
        Command::Orientations if is_many => many::transform(Job::orientations, flags, reporter),
        Command::Check if is_many => many::check(flags, reporter),
        Command::Rotate => job::transform(Job::rotate, flags, reporter),
        Command::Orientations => job::transform(Job::orientations, flags, reporter),
        Command::Check => job::check(flags, reporter),
        Command::Show => job::show(flags, reporter),
        Command::Kick(kick) => kick::run(&kick, output, reporter),
        Command::Systems { name: Some(name), resolved: true } => {
            let system = kick::load(&name, output, reporter)?;
            print(&system.to_resolved_json())
        }
        Command::Systems { name: Some(name), .. } => {
            print(RotationSystem::builtin_json(&name.to_string_lossy())?)
        }
        Command::Systems { name: None, .. } => {
            let line = |name| Ok(format!("{name:11}{}\n", RotationSystem::builtin(name)?.title()));
            print(&RotationSystem::builtin_names().map(line).collect::<Outcome<String>>()?)
        }
        Command::Rules => job::rules(flags, reporter),
        Command::Schema { rules: true } => print(Rules::SCHEMA),
        Command::Schema { .. } => print(PieceSet::SCHEMA),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "polyturn", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}
