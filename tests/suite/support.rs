//! What several test files need.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use geo::Validation;
use polyturn::{Cell, Error, Piece, PieceSet, Point, Shape, Warning};
use proptest::test_runner::{Config, RngSeed};

pub const POLYTURN: &str = env!("CARGO_BIN_EXE_polyturn");

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The files under `folder` with this extension, or with any if it is empty.
pub fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in folder.as_ref().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(path, extension));
        } else if extension.is_empty() || path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[track_caller]
pub fn load(json: &str) -> PieceSet {
    PieceSet::from_json(json).unwrap_or_else(|error| panic!("{error} in {json}"))
}

#[track_caller]
pub fn piece(json: &str) -> Piece {
    load(json).into_iter().next().unwrap()
}

#[track_caller]
pub fn refusal(json: &str) -> Error {
    PieceSet::from_json(json).expect_err(json)
}

#[track_caller]
pub fn code(error: &Error) -> &'static str {
    error.code().unwrap_or_else(|| panic!("{error} has no code")).code()
}

pub fn codes(warnings: &[Warning]) -> Vec<&'static str> {
    warnings.iter().map(|warning| warning.kind().code()).collect()
}

/// The cells of a picture such as `.#./###`, in order of y and then x.
pub fn drawn(picture: &str) -> Vec<Cell> {
    let rows = picture.split('/').zip(0..);
    rows.flat_map(|(row, y)| {
        row.chars().zip(0..).filter(|cell| cell.0 == '#').map(move |cell| Cell::new(cell.1, y))
    })
    .collect()
}

pub fn cells(piece: &Piece) -> Vec<Cell> {
    piece.to_cells().unwrap().as_slice().to_vec()
}

pub fn corners(piece: &Piece) -> Vec<[f64; 2]> {
    piece.to_shape().unwrap().corners().iter().map(|&corner| corner.into()).collect()
}

pub fn to_geo(shape: &Shape) -> geo::MultiPolygon {
    let ring = |ring: &[Point]| {
        ring.iter().map(|corner| (corner.x, corner.y)).collect::<geo::LineString>()
    };
    shape
        .parts()
        .map(|part| geo::Polygon::new(ring(part.corners()), part.holes().map(ring).collect()))
        .collect()
}

pub fn is_valid_to_geo(shape: &Shape) -> bool {
    to_geo(shape).is_valid()
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Our binary, or one for another platform that the environment names.
fn binary() -> Command {
    Command::new(std::env::var_os("POLYTURN_UNDER_TEST").unwrap_or(POLYTURN.into()))
}

/// Runs the binary with `arguments`, which are split at spaces.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(binary().args(arguments.split(' ')), input.as_ref())
}

#[track_caller]
pub fn parsed(json: &str) -> serde_json::Value {
    serde_json::from_str(json).unwrap_or_else(|error| panic!("{error} in {json}"))
}

/// `json` after `rotate` with `flags`, in its own layout.
#[track_caller]
pub fn given_back(flags: &str, json: &str) -> serde_json::Value {
    let ran = run(&format!("rotate {flags} --to same"), json);
    assert_eq!(ran.status, 0, "{flags} on {json}: {}", ran.err);
    parsed(&ran.out)
}

/// Runs a shell script in `folder`, with the binary on the path.
#[cfg(unix)]
pub fn shell(folder: &Path, script: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(POLYTURN).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    finish(Command::new("sh").args(["-c", script]).current_dir(folder).env("PATH", path), b"")
}

fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let command = command.env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may stop reading early.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// An input under `tests/v1/layouts`, in one of the layouts that release 1.0 reads.
pub struct Fixture {
    pub path: PathBuf,
    /// What it takes to read it, such as `--shape-key` and `data`.
    pub flags: Vec<String>,
    /// Commands, without the file and its flags, and the standard output of each.
    pub results: Vec<(String, String)>,
}

impl Fixture {
    /// Each input has a transcript `NAME.out` beside it, whose first line gives the flags.
    pub fn all() -> Vec<Self> {
        let is_input = |path: &PathBuf| path.extension().is_some_and(|own| own != "out");
        files("tests/v1/layouts", "").into_iter().filter(is_input).map(Self::load).collect()
    }

    fn load(path: PathBuf) -> Self {
        let transcript = std::fs::read_to_string(path.with_extension("out")).unwrap();
        let mut sections = transcript.split("$ polyturn ");
        let flags = sections.next().unwrap().strip_prefix("flags:").unwrap();
        let results = sections.map(|section| section.split_once('\n').unwrap());
        Self {
            path,
            flags: flags.split_whitespace().map(str::to_owned).collect(),
            results: results.map(|(command, out)| (command.to_owned(), out.to_owned())).collect(),
        }
    }

    /// Runs `command`, such as `rotate --cw 90`, on the file with its flags.
    pub fn run(&self, command: &str) -> Ran {
        finish(binary().args(command.split(' ')).arg(&self.path).args(&self.flags), b"")
    }
}
