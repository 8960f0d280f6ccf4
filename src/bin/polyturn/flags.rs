//! The flags of the commands that read pieces, built from the library's table of options.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, ValueHint, value_parser};
use polyturn::{Call, Flag, Options, Takes, Value};

/// What was typed for the arguments of [`of`] and [`output`].
#[derive(Debug)]
pub struct Flags {
    pub files: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    matches: ArgMatches,
}

impl Flags {
    pub fn new(matches: ArgMatches) -> Self {
        let paths = |name| matches.try_get_many(name).into_iter().flatten().flatten().cloned();
        let (files, output) = (paths("file").collect(), paths("output").next());
        Self { files, output, matches }
    }

    /// The only one, unless there [are several](Self::are_for_many_files).
    pub fn file(&self) -> Option<&Path> {
        self.files.first().map(PathBuf::as_path)
    }

    pub fn are_for_many_files(&self) -> bool {
        self.files.len() > 1
            || self.file().is_some_and(Path::is_dir)
            || self.has("save-as")
            || self.is_on("dry-run")
    }

    pub fn has(&self, name: &str) -> bool {
        !self.values(name).is_empty()
    }

    pub fn is_on(&self, name: &str) -> bool {
        matches!(self.matches.try_get_one(name), Ok(Some(true)))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.values(name).first()?.parse()
    }

    pub fn values(&self, name: &str) -> Vec<Value> {
        self.matches.try_get_many(name).into_iter().flatten().flatten().cloned().collect()
    }

    /// Sets all that was typed but the rules, which may be in a file.
    pub fn set(&self, options: Options) -> polyturn::Result<Options> {
        Options::FLAGS.iter().try_fold(options, |options, &Flag { name, takes, .. }| {
            let values = self.values(name);
            match takes {
                Takes::Rules => Ok(options),
                Takes::Switch => options.with(name, self.is_on(name)),
                Takes::Words(_) => {
                    let words: Vec<_> = values.iter().map(Value::as_json).collect();
                    options.with(name, Value::from_json(&format!("[{}]", words.join(",")))?)
                }
                _ => values.into_iter().try_fold(options, |all, value| all.with(name, value)),
            }
        })
    }
}

/// The argument that every command has.
pub fn output() -> Arg {
    Arg::new("output")
        .short('o')
        .long("output")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .help_heading("Output")
        .help("Write to this file, whole or not at all")
}

/// The arguments of the command that makes `call`.
pub fn of(call: Call) -> Vec<Arg> {
    let file = Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf));
    let mut all = vec![match call {
        Call::Show | Call::Rules => file.value_hint(ValueHint::FilePath).help(
            "The piece file, or tetrominoes, pentominoes or a system's name; - or nothing for standard input",
        ),
        _ => file.action(ArgAction::Append).value_hint(ValueHint::AnyPath).help(
            "Piece files and folders, or tetrominoes, pentominoes or a system's name; - or nothing for standard input",
        ),
    }];
    let own = Options::FLAGS.iter().filter(|flag| flag.calls.contains(&call));
    all.extend(own.filter(|flag| flag.heading.is_some()).map(|flag| argument(flag, call)));
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue).help_heading("Output");
    match call {
        Call::Rotate | Call::Orientations => all.extend([
            switch("in-place")
                .short('i')
                .requires("file")
                .conflicts_with("output")
                .help("Change each FILE itself, in its own layout"),
            taking(switch("save-as").action(ArgAction::Set), Takes::Text)
                .value_name("PATTERN")
                .requires("file")
                .conflicts_with_all(["output", "in-place"])
                .help("Name the results by {dir}, {stem}, {ext} and {turn}"),
            switch("dry-run")
                .requires("file")
                .conflicts_with("output")
                .help("List the files that -i or --save-as would write, and write none"),
        ]),
        Call::Check => all.push(switch("json").conflicts_with("to").help("The same as --to json")),
        _ => {}
    }
    all
}

fn argument(flag: &Flag, call: Call) -> Arg {
    let arg = Arg::new(flag.name).long(flag.name).short((flag.name == "jobs").then_some('j'));
    let arg = arg.value_name(flag.value_name).help_heading(flag.heading).help(flag.help);
    taking(arg, flag.takes_in(call))
}

fn taking(arg: Arg, takes: Takes) -> Arg {
    let text = |text: &str| Ok::<_, String>(Value::from(text));
    let count = |text: &str| text.parse::<usize>().map(Value::from);
    match takes {
        Takes::Switch => arg.action(ArgAction::SetTrue),
        Takes::Degrees => arg.value_parser(degrees).allow_hyphen_values(true),
        Takes::Step | Takes::Point | Takes::Symbol => {
            arg.value_parser(text).allow_hyphen_values(true)
        }
        Takes::Count => arg.value_parser(count),
        Takes::Rules => arg.value_parser(text).value_hint(ValueHint::FilePath),
        Takes::Word(words) => {
            arg.value_parser(PossibleValuesParser::new(words).map(Value::from)).ignore_case(true)
        }
        Takes::Words(words) => {
            taking(arg, Takes::Word(words)).action(ArgAction::Append).value_delimiter(',')
        }
        Takes::Several(Takes::Degrees) => {
            taking(arg, Takes::Degrees).action(ArgAction::Append).value_delimiter(',')
        }
        Takes::Several(each) => {
            let help = format!("{}; may be repeated", arg.get_help().expect("each row has help"));
            taking(arg, *each).action(ArgAction::Append).help(help)
        }
        _ => arg.value_parser(text).allow_negative_numbers(true),
    }
}

fn degrees(text: &str) -> Result<Value, &'static str> {
    match text.trim().trim_end_matches('°').parse::<f64>() {
        Ok(degrees) if degrees.is_finite() => Ok(degrees.into()),
        _ => Err("expected a number of degrees, such as 90 or 22.5"),
    }
}
