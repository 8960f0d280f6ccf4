//! The command, file to file, beside a serde program for each layout.

use std::fs;
use std::io;
use std::process::{Command, Stdio};

use crate::layouts::{LAYOUTS, Layout, ROOM_RULES};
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

/// The remark and the arguments of each row of `layout`.
fn jobs<'a>(layout: &Layout, rules: &'a str) -> Vec<(&'static str, Vec<&'a str>)> {
    let turn = |more: &[&'a str]| [&["rotate", "--cw", layout.degrees], more].concat();
    // Snapping splits a few outlines, which one ring cannot hold.
    let grid: &[&str] = if layout.degrees == "90" { &[] } else { &["--grid", "0.001"] };
    let same = turn(&[&["--to", "same"], grid].concat());
    match layout.name {
        "native corners" => vec![("", turn(&[])), (", `check`", vec!["check"])],
        name if name.starts_with("native") => vec![("", turn(&[]))],
        name if name.starts_with("rooms") => {
            vec![(", by rules", turn(&["--rules", rules])), (", by detection", same)]
        }
        // Its own layout is the default.
        name if name.starts_with("GeoJSON") => {
            vec![(", `--to json`", turn(&["--to", "json"])), (", `--to same`", same)]
        }
        _ => vec![("", turn(&[])), (", `--to same`", same)],
    }
}

pub fn run() {
    let [input, output, rules] = ["pieces", "turned", "rules"]
        .map(|name| format!("{}/{name}.json", env!("CARGO_TARGET_TMPDIR")));
    fs::write(&rules, ROOM_RULES).unwrap();
    // Both write to a new file that is not synced, so neither waits for the disk.
    let ours = |arguments: &[&str]| {
        let _ = fs::remove_file(&output);
        let (mut command, file) = (Command::new(POLYTURN), fs::File::create(&output).unwrap());
        command.args(arguments).args([&input, "--quiet"]).stdout(file);
        assert!(command.status().unwrap().success());
    };
    for (number, layout) in LAYOUTS.iter().enumerate() {
        (layout.make)(&input).unwrap();
        let theirs = || {
            let _ = fs::remove_file(&output);
            let arguments = [PEER_FLAG, &number.to_string(), &input, &output];
            succeed(Command::new(std::env::current_exe().unwrap()).args(arguments));
        };
        let size = fs::metadata(&input).unwrap().len() / 1_000_000;
        for (remark, arguments) in jobs(layout, &rules) {
            for (threads, flag) in [("", &[][..]), (", one thread", &["--jobs=1"])] {
                let job =
                    format!("{} ({size} MB) at {}°{remark}{threads}", layout.name, layout.degrees);
                compare(&job, 1, || ours(&[&arguments, flag].concat()), "serde, unchecked", theirs);
            }
        }
        if layout.name.contains("cells") {
            let hexagons = || ours(&["rotate", "--cw", "60", "--lattice", "hex"]);
            let squares = || ours(&["rotate", "--cw", "90"]);
            compare("the same lists as hexagons at 60°", 1, hexagons, "as squares at 90°", squares);
        }
    }
    let small =
        || succeed(Command::new(POLYTURN).args(["rotate", "data/tetrominoes.json", "--cw", "90"]));
    compare("rotate the tetromino file", 1, small, "polyturn --version", || {
        succeed(Command::new(POLYTURN).arg("--version"))
    });
}
