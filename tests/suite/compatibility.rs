//! Files of each format version, and their results, which are the same on every platform.
//!
//! The inputs are never edited: a later release must still open them, whole. A result changes only
//! with documented behaviour.

use crate::support::*;

#[test]
fn version_1_files_give_their_stored_results() {
    let cases = [
        ("rotate tests/v1/pieces.json --cw 90", "pieces.turned.json"),
        ("rotate tests/v1/pieces.turned.json --cw 0", "pieces.turned.json"),
        ("orientations tests/v1/lines.jsonl --distinct", "lines.table.jsonl"),
        ("kick --system tests/v1/system.json tests/v1/attempts.jsonl", "attempts.answers.jsonl"),
    ];
    for (command, result) in cases {
        let ran = run(&format!("{command} --strict"), "");
        assert_eq!(ran.out, read(format!("tests/v1/{result}")), "{}", ran.err);
    }
    assert_eq!(run("check --strict tests/v1/lines.table.jsonl", "").status, 0);
}

#[test]
fn version_2_files_give_their_stored_results() {
    let cases = [
        ("rotate tests/v2/pieces.json --cw 90", "pieces.turned.json"),
        ("rotate tests/v2/pieces.turned.json --cw 0", "pieces.turned.json"),
        ("rotate tests/v2/lattices.json --cw 60", "lattices.turned.json"),
        ("rotate tests/v2/lines.jsonl --flip --cw 90", "lines.turned.jsonl"),
    ];
    for (command, result) in cases {
        let ran = run(&format!("{command} --strict"), "");
        assert_eq!(ran.out, read(format!("tests/v2/{result}")), "{}", ran.err);
    }
}

#[test]
fn every_layout_gives_its_stored_results_without_a_warning() {
    let fixtures = Fixture::all();
    assert_eq!(fixtures.len(), files("tests/v1/layouts", "out").len());
    // Under an emulator, one thread takes minutes.
    let failures: Vec<String> = std::thread::scope(|scope| {
        let shares = fixtures.chunks(fixtures.len().div_ceil(4));
        let work = |share: &[Fixture]| share.iter().flat_map(differences).collect::<Vec<_>>();
        let threads: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_stored_result_opens_with_no_flag() {
    for Fixture { path, results, .. } in Fixture::all() {
        for (command, text) in results.iter().filter(|each| !each.0.starts_with("check")) {
            let set = load(text);
            assert!(!set.pieces().is_empty() && set.warnings().is_empty(), "{path:?}: {command}");
        }
    }
}

fn differences(fixture: &Fixture) -> Vec<String> {
    assert!(!fixture.results.is_empty(), "{:?}", fixture.path);
    let mut failures = Vec::new();
    for (command, expected) in &fixture.results {
        let Ran { status, out, err } = fixture.run(&format!("{command} --strict"));
        if status != 0 || out != *expected {
            let path = fixture.path.display();
            failures.push(format!("{path}: {command}\nstored:\n{expected}now:\n{out}{err}"));
        }
    }
    failures
}
