//! The command, file to file, beside a program that anyone might write with serde and geo.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::process::{Command, Stdio};

use geo::{MapCoordsInPlace, Polygon, Rotate};
use serde::{Deserialize, Serialize};

use crate::rings::ring;
use crate::timing::{Random, compare};

/// Makes the benchmark's own executable the peer.
pub const PEER_FLAG: &str = "--serde-and-geo";

const POLYTURN: &str = env!("CARGO_BIN_EXE_polyturn");

#[derive(Deserialize, Serialize)]
struct Document<N> {
    pieces: Vec<Piece<N>>,
}

#[derive(Deserialize, Serialize)]
struct Piece<N> {
    name: String,
    origin: [f64; 2],
    corners: Vec<[N; 2]>,
}

/// Takes an input, an angle and an output, and checks nothing.
pub fn serde_and_geo(arguments: &[String]) -> io::Result<()> {
    let degrees: f64 = arguments[1].parse().map_err(io::Error::other)?;
    let document: Document<f64> = serde_json::from_slice(&fs::read(&arguments[0])?)?;
    let turn = |Piece { name, origin, corners }: Piece<f64>| {
        let count = corners.len();
        let mut polygon = Polygon::new(corners.into(), Vec::new());
        polygon.rotate_around_point_mut(degrees, origin.into());
        polygon.map_coords_in_place(|point| (point.x.round(), point.y.round()).into());
        let corners =
            polygon.exterior().0[..count].iter().map(|point| [point.x as i64, point.y as i64]);
        Piece { name, origin, corners: corners.collect() }
    };
    let mut output = BufWriter::with_capacity(1 << 16, File::create(&arguments[2])?);
    serde_json::to_writer(
        &mut output,
        &Document { pieces: document.pieces.into_iter().map(turn).collect() },
    )?;
    output.flush()
}

fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
}

pub fn run() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let (input, output) = (format!("{folder}/million.json"), format!("{folder}/turned.json"));
    let mut random = Random(5);
    let piece = |index: usize| {
        let corners = ring(&mut random, 4 + index % 7, 20)
            .into_iter()
            .map(|corner| corner.map(|value| value as i64 + 9));
        Piece { name: format!("p{index}"), origin: [9.5, 9.5], corners: corners.collect() }
    };
    let json =
        serde_json::to_vec(&Document { pieces: (0..1_000_000).map(piece).collect() }).unwrap();
    fs::write(&input, &json).unwrap();

    // Both start without an output file, so neither gains or loses by how it replaces one.
    let fresh = |command: &mut Command| {
        let _ = fs::remove_file(&output);
        succeed(command.arg(&output));
    };
    for (degrees, jobs) in [("37", None), ("90", None), ("37", Some("--jobs=1"))] {
        let ours = || {
            fresh(
                Command::new(POLYTURN)
                    .args(["rotate", &input, "--quiet", "--cw", degrees])
                    .args(jobs)
                    .arg("-o"),
            )
        };
        let theirs = || {
            fresh(Command::new(std::env::current_exe().unwrap()).args([PEER_FLAG, &input, degrees]))
        };
        let threads = if jobs.is_some() { ", one thread" } else { "" };
        let job = format!(
            "a million pieces ({} MB) at {degrees}°, file to file{threads}",
            json.len() / 1_000_000
        );
        compare(&job, 1, ours, "serde + geo, unchecked", theirs);
    }
    let small =
        || succeed(Command::new(POLYTURN).args(["rotate", "data/tetrominoes.json", "--cw", "90"]));
    compare("rotate the tetromino file", 1, small, "polyturn --version", || {
        succeed(Command::new(POLYTURN).arg("--version"))
    });
}
