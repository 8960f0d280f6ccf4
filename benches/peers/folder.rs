//! A folder of rooms in one command, beside a shell loop over the command.

use std::fs;
use std::process::Command;

use crate::timing::{Random, report, time};

const ROOMS: usize = 10_000;

/// About 1 kB, with two layers and four doors.
fn room(random: &mut Random) -> String {
    let mut layer = |symbols: &[u8]| {
        let mut row =
            || (0..20).map(|_| char::from(symbols[random.below(symbols.len())])).collect();
        (0..16).map(|_| row()).collect::<Vec<String>>()
    };
    let (floor, roof) = (layer(b"##.,"), layer(b"....a"));
    let door = |x, y, facing| format!(r#"{{"x": {x}, "y": {y}, "facing": "{facing}"}}"#);
    let (x, y) = (random.below(20), random.below(16));
    let doors =
        [door(x, 0, "north"), door(19, y, "east"), door(x, 15, "south"), door(0, y, "west")];
    format!(
        r#"{{"width": 20, "height": 16, "rows": {floor:?}, "roof": {roof:?}, "doors": [{}]}}"#,
        doors.join(", ")
    )
}

pub fn run() {
    let (folder, mut random) =
        (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), Random(1));
    for number in 0..ROOMS {
        fs::write(folder.path().join(format!("{number}.json")), room(&mut random)).unwrap();
    }
    // Each round is one run, as the loop takes most of a minute.
    let seconds = |script: &str| {
        time(1, || {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("ulimit -n 256; {script}"), env!("CARGO_BIN_EXE_polyturn")]);
            assert!(shell.current_dir(&folder).status().unwrap().success());
        })
    };
    let ours = seconds(r#""$0" rotate . --right -i --quiet"#);
    let theirs =
        seconds(r#"for room in *.json; do "$0" rotate "$room" --right -i --quiet || exit; done"#);
    report("10,000 rooms of 1 kB at 90°, `-i`", ours, "a shell loop", theirs);
}
