//! The command, file to file, beside a serde program for each layout.

use std::fs;
use std::io;
use std::process::{Command, Stdio};

use crate::layouts::LAYOUTS;
use crate::timing::compare;

/// Makes the benchmark's own executable the peer.
pub const PEER_FLAG: &str = "--peer";

const POLYTURN: &str = env!("CARGO_BIN_EXE_polyturn");

/// Takes the number of a layout, an input and an output.
pub fn peer(arguments: &[String]) -> io::Result<()> {
    let layout = &LAYOUTS[arguments[0].parse::<usize>().map_err(io::Error::other)?];
    (layout.peer)(&arguments[1], layout.degrees.parse().map_err(io::Error::other)?, &arguments[2])
}

fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
}

pub fn run() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let (input, output) = (format!("{folder}/pieces.json"), format!("{folder}/turned.json"));
    for (number, layout) in LAYOUTS.iter().enumerate() {
        (layout.make)(&input).unwrap();
        let turn = ["rotate", "--cw", layout.degrees];
        let mut jobs = vec![("", turn.to_vec())];
        if number == 0 {
            jobs.extend([
                (", one thread", [&turn[..], &["--jobs=1"]].concat()),
                (", `check`", vec!["check"]),
            ]);
        } else if !layout.name.starts_with("native") {
            // Snapping splits a few outlines, which one ring cannot hold.
            let grid: &[&str] = if layout.degrees == "90" { &[] } else { &["--grid", "0.001"] };
            jobs.push((", `--to same`", [&turn[..], &["--to", "same"], grid].concat()));
        }
        for (remark, arguments) in jobs {
            // Both write to a new file that is not synced, so neither waits for the disk.
            let ours = || {
                let _ = fs::remove_file(&output);
                let (mut command, file) =
                    (Command::new(POLYTURN), fs::File::create(&output).unwrap());
                assert!(
                    command
                        .args(&arguments)
                        .args([&input, "--quiet"])
                        .stdout(file)
                        .status()
                        .unwrap()
                        .success()
                );
            };
            let theirs = || {
                let _ = fs::remove_file(&output);
                succeed(Command::new(std::env::current_exe().unwrap()).args([
                    PEER_FLAG,
                    &number.to_string(),
                    &input,
                    &output,
                ]));
            };
            let size = fs::metadata(&input).unwrap().len() / 1_000_000;
            compare(
                &format!("{} ({size} MB) at {}°{remark}", layout.name, layout.degrees),
                1,
                ours,
                "serde, unchecked",
                theirs,
            );
        }
    }
    let small =
        || succeed(Command::new(POLYTURN).args(["rotate", "data/tetrominoes.json", "--cw", "90"]));
    compare("rotate the tetromino file", 1, small, "polyturn --version", || {
        succeed(Command::new(POLYTURN).arg("--version"))
    });
}
