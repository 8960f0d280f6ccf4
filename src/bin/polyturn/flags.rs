//! The flags of the commands that read pieces, built from the library's table of options.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use polyturn::{Call, Flag, Options, Step, Takes, Value};

#[derive(Debug, Args)]
pub struct Target {
    /// Write here, whole or not at all, instead of to standard output
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

/// What was typed for the arguments that [`of`] lists.
#[derive(Debug)]
pub struct Flags {
    pub file: Option<PathBuf>,
    pub target: Target,
    matches: ArgMatches,
}

impl Flags {
    pub fn is_on(&self, name: &str) -> bool {
        matches!(self.matches.try_get_one(name), Ok(Some(true)))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.values(name).first()?.parse()
    }

    fn values(&self, name: &str) -> Vec<Value> {
        self.matches.try_get_many(name).into_iter().flatten().flatten().cloned().collect()
    }

    /// Sets all that was typed but the rules, which may be in a file.
    pub fn set(&self, options: Options) -> polyturn::Result<Options> {
        Options::FLAGS.iter().try_fold(options, |options, &Flag { name, takes, .. }| {
            let mut values = self.values(name).into_iter();
            match takes {
                Takes::Rules => Ok(options),
                Takes::Switch => options.with(name, self.is_on(name)),
                Takes::Words(_) => options.with(name, list(values)?),
                _ => values.try_fold(options, |options, value| options.with(name, value)),
            }
        })
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let (file, target) = (matches.get_one("file").cloned(), Target::from_arg_matches(matches)?);
        Ok(Self { file, target, matches: matches.clone() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Adds nothing, because the arguments depend on the command, which names them by [`of`].
impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

/// The arguments of the command that makes `call`.
pub fn of(call: Call) -> Vec<Arg> {
    let file = Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf));
    let mut all = vec![file.value_hint(ValueHint::FilePath).help(
        "The piece file, or tetrominoes, pentominoes or a system's name; - or nothing for standard input",
    )];
    let own = Options::FLAGS.iter().filter(|flag| flag.calls.contains(&call));
    all.extend(own.filter(|flag| flag.heading.is_some()).map(argument));
    all.extend(Target::augment_args(Command::new("")).get_arguments().cloned());
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue).help_heading("Output");
    match call {
        Call::Rotate | Call::Orientations => all.push(
            switch("in-place")
                .short('i')
                .requires("file")
                .conflicts_with("output")
                .help("Change FILE itself, in its own layout: the same as --to same -o FILE"),
        ),
        Call::Check => all.push(switch("json").conflicts_with("to").help("The same as --to json")),
        _ => {}
    }
    all
}

fn argument(flag: &Flag) -> Arg {
    let arg = Arg::new(flag.name).long(flag.name).short((flag.name == "jobs").then_some('j'));
    let arg = arg.value_name(flag.value_name).help_heading(flag.heading).help(flag.help);
    taking(arg, flag.takes)
}

fn taking(arg: Arg, takes: Takes) -> Arg {
    let text = |text: &str| Ok::<_, String>(Value::from(text));
    let step = |text: &str| text.parse::<Step>().map(|_| Value::from(text));
    let count = |text: &str| text.parse::<usize>().map(Value::from);
    match takes {
        Takes::Switch => arg.action(ArgAction::SetTrue),
        Takes::Degrees => arg.value_parser(degrees).allow_hyphen_values(true),
        Takes::Step => arg.value_parser(step).allow_hyphen_values(true),
        Takes::Point => arg.value_parser(point).allow_hyphen_values(true),
        Takes::Symbol => arg.value_parser(text).allow_hyphen_values(true),
        Takes::Count => arg.value_parser(count),
        Takes::Rules => arg.value_parser(text).value_hint(ValueHint::FilePath),
        Takes::Word(words) => {
            arg.value_parser(PossibleValuesParser::new(words).map(Value::from)).ignore_case(true)
        }
        Takes::Words(words) => {
            taking(arg, Takes::Word(words)).action(ArgAction::Append).value_delimiter(',')
        }
        Takes::Several(each) => {
            let help = format!("{}; may be repeated", arg.get_help().expect("each row has help"));
            taking(arg, *each).action(ArgAction::Append).help(help)
        }
        _ => arg.value_parser(text).allow_negative_numbers(true),
    }
}

fn list(values: impl Iterator<Item = Value>) -> polyturn::Result<Value> {
    let items: Vec<_> = values.map(|value| value.as_json().to_owned()).collect();
    Value::from_json(&format!("[{}]", items.join(",")))
}

pub fn pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let (x, y) = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

fn point(text: &str) -> Result<Value, &'static str> {
    let finite = pair::<f64>(text).filter(|pair| pair.iter().all(|value| value.is_finite()));
    finite.map(|[x, y]| format!("{x:e},{y:e}").into()).ok_or("expected two numbers, as in 1.5,2")
}

fn degrees(text: &str) -> Result<Value, &'static str> {
    match text.trim().trim_end_matches('°').parse::<f64>() {
        Ok(degrees) if degrees.is_finite() => Ok(degrees.into()),
        _ => Err("expected a number of degrees, such as 90 or 22.5"),
    }
}
