//! The `polyturn` command. It uses only the library's public API.

mod args;
mod commands;
mod failure;
mod flags;
mod help;
mod input;
#[cfg(unix)]
mod interrupt;
mod many;
mod options;
mod output;
mod reporter;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::Cli;
use failure::{Failure, shown};
use flags::Flags;
use reporter::Reporter;

fn main() -> ExitCode {
    let (cli, flags) = match parse() {
        Ok(parsed) => parsed,
        Err(usage) => return explain_usage(&usage),
    };
    let mut reporter = Reporter::new(cli.quiet, cli.strict);
    let outcome = commands::run(cli.command, &flags, &mut reporter);
    reporter.conclude(outcome)
}

fn parse() -> clap::error::Result<(Cli, Flags)> {
    let is_short = std::env::args_os().any(|own| own == "-h");
    let command = if is_short { help::shortened(Cli::command()) } else { Cli::command() };
    let mut matches = command.try_get_matches()?;
    let cli = Cli::from_arg_matches(&matches)?;
    let (_, own) = matches.remove_subcommand().expect("a command is required");
    Ok((cli, Flags::new(own)))
}

fn explain_usage(usage: &clap::Error) -> ExitCode {
    let is_plain = |argument: std::ffi::OsString| {
        shown(&argument.to_string_lossy()) == argument.to_string_lossy()
    };
    if usage.use_stderr() && !std::env::args_os().all(is_plain) {
        // clap repeats arguments as they are, and a file name can hold escape codes.
        usage.render().to_string().lines().for_each(|line| reporter::say(&shown(line)));
    } else if let Err(error) = usage.print()
        && !usage.use_stderr()
    {
        return Reporter::new(false, false)
            .conclude(Err(Failure::writing("standard output", &error)));
    }
    ExitCode::from(if usage.use_stderr() { 2 } else { 0 })
}
