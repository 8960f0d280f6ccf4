//! A folder of rooms in one command, beside a shell loop over the command.

use std::fs;
use std::process::Command;

use crate::layouts::Room;
use crate::timing::{Random, report, time};

const ROOMS: usize = 10_000;

pub fn run() {
    let (folder, mut random) =
        (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), Random(1));
    for number in 0..ROOMS {
        let room = serde_json::to_vec(&Room::new(&mut random)).unwrap();
        fs::write(folder.path().join(format!("{number}.json")), room).unwrap();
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
