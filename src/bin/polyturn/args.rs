//! The commands, and the flags that only one of them has.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use polyturn::{Call, Cell, Spin, State};

use crate::flags;

const EXAMPLES: &str = "\
Examples:
  polyturn rotate pieces.json --cw 90 -o turned.json
  polyturn rotate room.json --right -i
  polyturn show pieces.json";

const NOTES: &str = "\
A piece: {\"origin\": [0, 0], \"corners\": [[0,0],[4,0],[0,2]]}
Exit status: 0 all turned and nothing lost, 1 bad input or I/O, 2 wrong usage.";

/// Rotate game pieces exactly: polygons, matrices and cell lists.
#[derive(Debug, Parser)]
#[command(name = "polyturn", version, before_help = EXAMPLES, after_help = NOTES, max_term_width = 100)]
#[command(help_template = "{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")]
#[command(mut_subcommands = |command| command.arg(flags::output()))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Fail on any warning, and leave the output file as it was
    #[arg(long, global = true, display_order = 100)]
    pub strict: bool,
    /// Print no warnings, notes or progress
    #[arg(long, short, global = true, display_order = 100)]
    pub quiet: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Turn every piece about its origin, and snap it to the grid
    #[command(before_help = "\
Examples:
  polyturn rotate pieces.json --cw 37.5 -o turned.json
  polyturn rotate level.tmx --right -o level_90.tmx
  polyturn rotate rooms/ --right -i")]
    #[command(override_usage = "polyturn rotate [FILE]... <TURN> [OPTIONS]")]
    #[command(args = flags::of(Call::Rotate))]
    #[command(group = ArgGroup::new("motion").required(true).multiple(true).args(["cw", "ccw", "right", "left", "flip", "flip-y"]))]
    Rotate,
    /// Add a table of its orientations to each piece
    #[command(before_help = "\
Examples:
  polyturn orientations game.json -i
  polyturn orientations pieces.json --flip --distinct --as matrix
  polyturn orientations rooms/ --save-as 'build/{stem}_{turn}.{ext}'")]
    #[command(args = flags::of(Call::Orientations))]
    Orientations,
    /// Report every fault in a piece file or a rotation system
    #[command(before_help = "\
Examples:
  polyturn check pieces.json
  polyturn check assets/
  polyturn check pieces.json --strict --to json")]
    #[command(args = flags::of(Call::Check))]
    Check,
    /// Draw pieces and their orientations, as text or SVG
    #[command(before_help = "\
Examples:
  polyturn show pieces.json
  polyturn show pieces.json --every 45 -o sheet.svg")]
    #[command(args = flags::of(Call::Show))]
    Show,
    /// Print how a file is read, as rules for --rules
    #[command(before_help = "\
Examples:
  polyturn rules rooms.json -o rooms.rules
  polyturn rotate rooms.json --right --rules rooms.rules -i")]
    #[command(args = flags::of(Call::Rules))]
    Rules,
    /// Try turns on a board, with a rotation system's wall kicks
    #[command(before_help = "\
Examples:
  echo '{\"board\": [\"....\",\"....\",\"....\"], \"piece\": \"T\", \"state\": \"R\", \"at\": [-1,0], \"turn\": \"cw\"}' |
    polyturn kick --system srs
  polyturn kick --system srs --board ..../..../.... --piece T --state R --at -1,0 --turn cw")]
    Kick(Kick),
    /// List the built-in rotation systems, or print one
    Systems {
        /// The system to print; with --resolved, also a file
        #[arg(value_name = "NAME")]
        name: Option<PathBuf>,
        /// Print every state and test, with y down, for a game in any language
        #[arg(long, requires = "name")]
        resolved: bool,
    },
    /// Print the JSON Schema of the piece file
    Schema {
        /// Print that of rules instead
        #[arg(long)]
        rules: bool,
    },
    /// Print completions for a shell
    #[command(before_help = "Example:\n  source <(polyturn completions bash)")]
    Completions { shell: Shell },
}

#[derive(Debug, Args)]
pub struct Kick {
    /// Attempts, one on each line; - or nothing for standard input
    #[arg(conflicts_with = "board")]
    pub file: Option<PathBuf>,
    /// A name from `polyturn systems`, or a system file
    #[arg(long, value_name = "NAME_OR_FILE", value_hint = ValueHint::FilePath)]
    pub system: PathBuf,
    #[command(flatten)]
    pub attempt: Attempt,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Explain one attempt")]
pub struct Attempt {
    /// The rows, top first, with / between them; . is free
    #[arg(long, value_name = "ROWS", requires_all = ["piece", "at", "turn"], allow_hyphen_values = true)]
    pub board: Option<String>,
    /// The piece's name
    #[arg(long, value_name = "NAME", requires = "board")]
    pub piece: Option<String>,
    /// 0, R, 2 or L, or 0 to 3 [default: 0]
    #[arg(long, requires = "board")]
    pub state: Option<State>,
    /// The top-left cell of the piece's box
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true, requires = "board")]
    pub at: Option<Cell>,
    /// cw, ccw or half
    #[arg(long, requires = "board")]
    pub turn: Option<Spin>,
    /// How many limited kicks the piece has used [default: 0]
    #[arg(long, value_name = "N", requires = "board")]
    pub floor_kicks: Option<u32>,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let pair = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(',');
    match pair.map(|(x, y)| (x.trim().parse::<i32>(), y.trim().parse::<i32>())) {
        Some((Ok(x), Ok(y))) => Ok([x, y].into()),
        _ => Err("expected two whole numbers, as in 3,-1"),
    }
}
