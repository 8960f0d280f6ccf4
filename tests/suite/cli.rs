//! The binary: flags, streams and exit codes.

use crate::support::*;

const RAMP: &str = r#"{"name": "ramp", "origin": [0,0], "corners": [[0,0],[4,0],[0,2]]}"#;
const SLAB: &str = r#"{"name": "slab", "origin": [1.5,1], "corners": [[0,0],[3,0],[3,2],[0,2]]}"#;

#[test]
fn flags_say_how_to_turn() {
    let cases = [
        ("--right", "[[0,0],[0,4],[-2,0]]"),
        ("--left", "[[0,0],[0,-4],[2,0]]"),
        ("--cw -90", "[[0,0],[0,-4],[2,0]]"),
        ("--ccw 90 --y-axis up", "[[0,0],[0,4],[-2,0]]"),
        ("--flip", "[[0,0],[0,2],[-4,0]]"),
        ("--cw 180 --origin -1,2", "[[-2,4],[-6,4],[-2,2]]"),
        ("--cw 30 --grid 0.1", "[[0,0],[3.5,2],[-1,1.7]]"),
        ("--cw 0 --snap cells", "[[0,0],[3,0],[3,1],[1,1],[1,2],[0,2]]"),
        ("--cw 0 --cell-size 2 --cover any --as rows", "[\"##\"]"),
    ];
    for (flags, expected) in cases {
        let ran = run(&format!("rotate - {flags}"), RAMP);
        assert!(
            ran.out.contains(expected) && ran.err.is_empty() && ran.status == 0,
            "{flags}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let flags = [
        "rotate",
        "rotate --cw NaN",
        "rotate --cw 1 --left",
        "rotate --cw 1 --grid 0",
        "rotate --flip --origin 1",
        "orientations --every 0.01",
        "show --cw 1 --every 5",
        "rotate --flip --as rows --to geojson",
        "kick",
    ];
    for flags in flags {
        let ran = run(flags, RAMP);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{flags}");
    }
}

#[test]
fn an_error_gives_the_place_the_piece_the_cause_and_the_fix() {
    let ran = run(
        "rotate --cw 90",
        format!("[{RAMP},\n{{\"name\": \"stick\", \"corners\": [[0,0],[1,1]]}}]"),
    );
    let expected = r#"error: piece "stick": the outline needs at least 3 different corners, and has 2
 --> <stdin>:2:30
2 | {"name": "stick", "corners": [[0,0],[1,1]]}]
  |                              ^^^^^^^^^^^^^
help: add corners; if these are cells, put them under "cells"
"#;
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (1, "", expected));
}

#[test]
fn a_missing_file_piece_or_system_is_named() {
    let cases = [
        ("rotate nowhere.json --flip", "nowhere.json"),
        ("show data", "directory"),
        ("rotate --flip --piece Q", "its pieces are ramp"),
        ("kick --system sr", "srs-plus"),
        ("systems x", "nes"),
    ];
    for (flags, said) in cases {
        let ran = run(flags, RAMP);
        assert!(
            ran.status == 1 && ran.out.is_empty() && ran.err.contains(said),
            "{flags}: {}",
            ran.err
        );
    }
}

#[test]
fn piece_picks_by_name_and_passes_over_faults_in_others() {
    let ran = run("rotate --flip --piece slab", format!(r#"[{RAMP}, {{"corners": []}}, {SLAB}]"#));
    assert_eq!((ran.status, load(&ran.out).pieces().len()), (0, 1));
}

#[test]
fn warnings_are_summed_past_20_and_obey_strict_and_quiet() {
    let input = format!("{SLAB}\n").repeat(25);
    let ran = run("rotate --cw 90", &input);
    assert_eq!(
        (ran.status, ran.err.lines().count(), ran.err.lines().last()),
        (0, 21, Some("warning[shifted]: and 5 more"))
    );
    assert_eq!(run("rotate --cw 90 --quiet", &input).err, "");
    let strict = run("rotate --cw 90 --strict --quiet", &input);
    assert!(strict.status == 1 && strict.out.is_empty() && strict.err.contains("25 warnings"));
}

#[test]
fn json_lines_in_gives_json_lines_out_with_their_own_settings() {
    assert_eq!(
        run("rotate --cw 0 --from jsonl --y-axis up", RAMP).out,
        RAMP.replace("\"origin", "\"y_axis\": \"up\", \"origin") + "\n"
    );
    assert_eq!(
        load(&run("rotate --cw 0 --to json", format!("{RAMP}\n{SLAB}")).out).pieces().len(),
        2
    );
    assert!(
        run("rotate data/tetrominoes.json --cw 0 --to jsonl", "").err.contains("left out: title")
    );
}

#[test]
fn the_bytes_are_the_same_for_any_number_of_threads() {
    let piece = |index: usize| {
        format!(
            r#"{{"origin": [0.5,0], "corners": [[0,0],[{},0],[1,1],[0,{}]]}}"#,
            2 + index % 9,
            2 + index % 7
        )
    };
    let pieces: Vec<String> = (0..12_000).map(piece).collect();
    for input in [format!("[{}]", pieces.join(",")), pieces.join("\n")] {
        for command in ["rotate --cw 37 --grid 4 --snap corners", "orientations --to json"] {
            let [one, many] = [1, 5].map(|jobs| run(&format!("{command} --jobs {jobs}"), &input));
            assert!(one.out == many.out && one.err == many.err && one.err.contains("more"));
            assert_eq!(load(&many.out).pieces().last().unwrap().name(), "12000");
        }
    }
}

#[test]
fn completions_and_help_cover_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").out.contains("shape-key"), "{shell}");
    }
    assert!(run("rotate --help", "").out.contains("Examples:"));
}

#[test]
fn an_angle_that_looks_like_radians_gets_a_note() {
    let note = |command: &str| {
        let ran =
            run(&format!("{command} --snap none --strict"), r#"{"corners": [[0,0],[4,0],[0,2]]}"#);
        assert_eq!(ran.status, 0, "{command}: {}", ran.err);
        ran.err.split_once("looks like radians; did you mean ").map(|note| note.1.trim().to_owned())
    };
    for (command, meant) in [
        ("rotate --cw 1.5708", "90?"),
        ("rotate --ccw -3.14", "-180?"),
        ("orientations --every 0.785", "45?"),
        ("show --cw 4.71239", "270?"),
    ] {
        assert_eq!(note(command).as_deref(), Some(meant), "{command}");
    }
    for degrees in ["1", "1.5", "3", "0.5", "90", "361.57", "358.43"] {
        assert_eq!(note(&format!("rotate --cw {degrees}")), None, "{degrees}");
    }
}

#[test]
fn a_fault_in_the_rules_is_bad_input_and_has_its_place_in_them() {
    let ran = run(r#"rotate --right --rules {"fields":{"map":"gird"}}"#, RAMP);
    assert!(ran.status == 1 && ran.err.contains("--rules:1:18"), "{}", ran.err);
}

#[test]
fn a_flag_may_be_repeated_or_have_a_value_that_starts_with_a_dash() {
    let flags = "--as rows --as cells,matrix --skip -a --skip -b --directions none --origin -.5,.5";
    let ran = run(&format!("rotate --cw -90 {flags}"), r#"{"rows": ["x"]}"#);
    assert!(["rows", "cells", "matrix"].iter().all(|form| ran.out.contains(form)), "{}", ran.err);
}

#[test]
fn the_short_help_starts_with_examples_and_fits_a_screen() {
    for command in ["", "rotate ", "orientations ", "check ", "show ", "rules ", "kick "] {
        let help = run(&format!("{command}-h"), "").out;
        assert!(help.starts_with("Examples:") && help.lines().count() <= 24, "{help}");
    }
    assert!(run("rotate --help", "").out.contains("--shape-key"));
    assert!(!run("check --help", "").out.contains("geojson, same"));
    assert_eq!(run("check --to geojson", "").status, 2);
}
