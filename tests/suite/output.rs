//! `-o` loses nothing, and a failed write is never a success.
#![cfg(unix)]

use crate::support::*;

/// Runs `script` beside `in.json`, a larger `big.jsonl`, and an `out.json` that holds `old`.
fn in_folder(script: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let line = "{\"name\": \"p\", \"origin\": [1.5,1], \"corners\": [[0,0],[3,0],[3,2],[0,2]]}\n";
    for (name, text) in
        [("in.json", line), ("big.jsonl", &line.repeat(20_000)), ("out.json", "old")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    shell(folder.path(), script)
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let failures = [
        "(cat big.jsonl; echo '{') | polyturn rotate --flip -o out.json",
        "polyturn rotate in.json --cw 90 --strict -o out.json",
        "polyturn show in.json --piece q -o out.json",
        // A limit on the size of files stands in for a full disk.
        "(trap '' XFSZ; ulimit -f 100; polyturn rotate big.jsonl --flip -o out.json)",
    ];
    for failure in failures {
        assert_eq!(
            in_folder(&format!("{failure}; echo $? $(cat out.json) $(ls -A)")).out,
            "1 old big.jsonl in.json out.json\n",
            "{failure}"
        );
    }
}

#[test]
fn a_kill_half_way_leaves_the_old_file() {
    let script = "mkfifo pipe; polyturn rotate pipe --flip -o out.json & exec 3>pipe; cat big.jsonl >&3; kill -9 $!; wait; cat out.json";
    assert_eq!(in_folder(script).out, "old");
}

#[test]
fn the_output_may_be_the_input_a_link_or_a_device() {
    let cases = [
        ("polyturn rotate in.json --cw 180 -o in.json; grep -cF '[[3,2],[0,2]' in.json", "1"),
        (
            "chmod 640 out.json; polyturn rotate in.json --flip -o out.json; ls -l out.json | cut -c1-10",
            "-rw-r-----",
        ),
        (
            "umask 022; polyturn rotate in.json --flip -o new.json; ls -l new.json | cut -c1-10",
            "-rw-r--r--",
        ),
        (
            "ln -s out.json link; polyturn rotate in.json --flip -o link; test -L link && grep -c corners out.json",
            "1",
        ),
        (
            "mkdir d; ln -s new d/link; polyturn rotate in.json --flip -o d/link; test -L d/link && grep -c corners d/new",
            "1",
        ),
        ("polyturn rotate in.json --flip -o /dev/stdout >> out.json; head -c 4 out.json", "old{"),
        ("polyturn rotate in.json --flip -o o.geojson; grep -c FeatureCollection o.geojson", "1"),
    ];
    for (script, expected) in cases {
        assert_eq!(in_folder(script).out.trim(), expected, "{script}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for jobs in [1, 3] {
        let ran = in_folder(&format!(
            "(polyturn rotate big.jsonl --flip -j {jobs}; echo $? >&2) | head -c 1"
        ));
        assert_eq!((ran.out.as_str(), ran.err.as_str()), ("{", "0\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_exits_with_1() {
    for command in [
        "rotate in.json --flip",
        "rotate big.jsonl --flip",
        "check in.json",
        "show in.json",
        "schema",
        "systems",
        "completions bash",
        "--help",
    ] {
        let ran = in_folder(&format!("polyturn {command} > /dev/full"));
        assert!(ran.status == 1 && ran.err.contains("cannot write"), "{command}: {}", ran.err);
    }
}

#[test]
fn a_report_or_a_picture_never_replaces_its_input() {
    let setup = r#"cp in.json f; ln -s f link; polyturn systems srs > system
        echo '{"board": ["....","....","...."], "piece": "T", "state": "0", "at": [0,0], "turn": "cw"}' > tries
        sums=$(cksum f system tries)"#;
    for (command, expected) in [
        ("check f -o f", "1"),
        ("check f --json -o ./link", "1"),
        ("check -o f < f", "1"),
        ("show link -o f", "1"),
        ("show - --svg -o f < f", "1"),
        ("kick --system srs tries -o tries", "1"),
        ("kick --system srs -o tries < tries", "1"),
        ("kick --system system tries -o system", "1"),
        ("kick --system system --board .../.../... --piece T --at 0,0 --turn cw -o system", "1"),
        ("check f -o out.json", "0"),
        ("show -o out.json < f", "0"),
        ("kick --system system tries -o out.json", "0"),
    ] {
        let ran = in_folder(&format!(
            r#"{setup}; polyturn {command}; echo $?; test "$sums" = "$(cksum f system tries)""#
        ));
        assert_eq!((ran.out.trim(), ran.status), (expected, 0), "{command}: {}", ran.err);
        assert_eq!(ran.err.contains("is the input"), expected == "1", "{command}: {}", ran.err);
    }
}

#[test]
fn a_name_that_promises_a_picture_gets_one_or_is_wrong_usage() {
    for (command, expected) in [
        ("show in.json -o p.png", "2"),
        ("show in.json --svg -o p.JPG", "2"),
        ("rotate in.json --flip -o p.svg", "2"),
        ("check in.json -o p.svg", "2"),
        ("show in.json -o p.svg", "0 p.svg"),
        ("rotate in.json --flip -o p.txt", "0 p.txt"),
    ] {
        let ran = in_folder(&format!("polyturn {command}; echo $? $(ls | grep ^p)"));
        assert_eq!(ran.out.trim(), expected, "{command}");
    }
}

#[test]
fn an_interrupt_leaves_the_old_file_and_no_other() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("out.jsonl");
        std::fs::write(&out, "old").unwrap();
        let mut command = Command::new(POLYTURN);
        command.args(["rotate", "--flip", "-o"]).arg(&out).stdin(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // This is more than a pipe holds, so the command is at work when the write returns.
        let lines = "{\"cells\": [[0,0]]}\n".repeat(100_000);
        child.stdin.as_ref().unwrap().write_all(lines.as_bytes()).unwrap();
        assert_eq!(files(folder.path(), "tmp").len(), 1);

        shell(folder.path(), &format!("kill -{name} {}", child.id()));
        // Waiting closes the pipe, as Ctrl-C does.
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((read(&out), files(folder.path(), "")), ("old".to_owned(), vec![out]));
    }
}
