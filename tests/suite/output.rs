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
