//! Several files and folders in one command.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::*;

const HOOK: &str = r###"{"rows": ["#.", "##"]}"###;
const HOOK_RIGHT: &str = r###"{"rows": ["##", "#."]}"###;
const BAR: &str = r####"{"rows": ["###"]}"####;
const BAR_RIGHT: &str = r##"{"rows": ["#", "#", "#"]}"##;

fn laid(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Each regular file beneath `folder`, and each empty folder with a slash after its name.
fn contents(folder: &Path) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, kind) = (entry.file_name().into_string().unwrap(), entry.file_type().unwrap());
        if kind.is_file() {
            all.insert(name, read(entry.path()));
        } else if kind.is_dir() {
            let inner = contents(&entry.path());
            all.extend(inner.is_empty().then(|| (format!("{name}/"), String::new())));
            all.extend(inner.into_iter().map(|(own, text)| (format!("{name}/{own}"), text)));
        }
    }
    all
}

/// Runs `arguments` on the files `before`, which must then be as they were, but for those `written`.
#[track_caller]
fn runs(arguments: &str, before: &[(&str, &str)], status: i32, written: &[(&str, &str)]) -> Ran {
    let folder = laid(before);
    let ran = shell(folder.path(), &format!("polyturn {arguments}"));
    assert_eq!(ran.status, status, "{arguments}: {}", ran.err);
    let wanted = before.iter().chain(written).map(|own| (own.0.to_owned(), own.1.to_owned()));
    assert_eq!(contents(folder.path()), wanted.collect(), "{arguments}: {}", ran.err);
    ran
}

#[test]
fn a_folder_passes_over_what_is_hidden_ignored_or_no_piece() {
    let files = [
        ("rooms/a.json", HOOK),
        ("rooms/old/b.JSON5", BAR),
        ("rooms/notes.txt", BAR),
        ("rooms/.trash/c.json", BAR),
        ("rooms/.gitignore", "build/\n"),
        ("rooms/build/d.json", BAR),
        ("rooms/package.json", r#"{"name": "a", "files": ["lib/", "*.js"], "window": [800, 600]}"#),
        ("rooms/tsconfig.json", r#"{"include": ["**/*"]} // all"#),
        ("rooms/log.jsonl", "{\"at\": 1}\n{\"at\": 2}\n"),
    ];
    let written = [("rooms/a.json", HOOK_RIGHT), ("rooms/old/b.JSON5", BAR_RIGHT)];
    let ran = runs("rotate rooms --right -i", &files, 0, &written);
    assert_eq!(ran.err, "note: wrote 2 files from 2 inputs; left alone 3 files with no piece\n");
    runs("rotate rooms/a.json rooms/package.json --right -i", &files, 1, &[]);
    runs("rotate rooms --right -i", &files[6..], 1, &[]);
}

#[test]
fn a_room_that_cannot_be_read_is_not_passed_over() {
    let odd = r#"{"size": 9, "voxels": [5, 5, 7, 7, 9, 9, 5, 5]}"#;
    let ran = runs("rotate . --right -i", &[("a.json", HOOK), ("odd.json", odd)], 1, &[]);
    assert!(ran.err.contains("odd.json"), "{}", ran.err);
}

#[test]
fn links_are_not_followed_and_make_no_loop() {
    let folder = laid(&[("rooms/a.json", HOOK), ("b.json", BAR)]);
    for (target, name) in [(".", "again"), ("a.json", "twin.json"), ("../b.json", "out.json")] {
        symlink(target, folder.path().join("rooms").join(name)).unwrap();
    }
    let ran = shell(folder.path(), "polyturn rotate rooms --right -i");
    assert!(ran.err.contains("did not follow 3 links"), "{}", ran.err);
    assert_eq!(Vec::from_iter(contents(folder.path()).into_values()), [BAR, HOOK_RIGHT]);
    for clash in
        ["rooms/a.json rooms/twin.json -i", "b.json rooms/a.json --save-as rooms/again/a.json"]
    {
        assert_eq!(shell(folder.path(), &format!("polyturn rotate --right {clash}")).status, 2);
    }
}

#[test]
fn every_faulty_file_is_named_and_nothing_is_left_behind() {
    let files = [("a.json", HOOK), ("cut.json", "{\"rows\": ["), ("z.json", BAR)];
    for place in ["-i", "--save-as 'new/{stem}/one.json'"] {
        let ran = runs(&format!("rotate . gone.json --right {place}"), &files, 1, &[]);
        for part in ["cut.json:1:11", "cannot read gone.json", "2 of 4 files are faulty"] {
            assert!(ran.err.contains(part), "{}", ran.err);
        }
    }
}

#[test]
fn clashes_are_wrong_usage() {
    let files = [
        ("a.json", HOOK),
        ("a2.json", BAR),
        ("b/a.json", BAR),
        ("r", r#"{"fields": {"rows": "grid"}}"#),
    ];
    for arguments in [
        "a.json a2.json",
        "a.json --dry-run",
        "a.json ./a.json -i",
        "b b/a.json -i",
        "a.json - -i",
        "a.json b --save-as 'out/{stem}.json'",
        "a.json a2.json --save-as 'new/../{stem}2.json'",
        "a.json --save-as r --rules r",
        "a.json --save-as '{name}.json'",
        "a.json --save-as out/",
        "a.json a2.json -i --to json",
    ] {
        runs(&format!("rotate --right {arguments}"), &files, 2, &[]);
    }
}

#[test]
fn each_orientation_gets_a_file_unless_it_repeats() {
    let doors = |a, b| format!(r#"{{"rows": ["xx", "xx"], "doors": [{a}, {b}]}}"#);
    let (room, right) = (doors("[0, 0]", "[1, 1]"), doors("[1, 0]", "[0, 1]"));
    runs(
        "orientations in --flip --distinct --save-as '{dir}/../{stem}_{turn}.{ext}' --carry doors --quiet",
        &[("in/a.b.json", &room)],
        0,
        &[("a.b_0.json", &room), ("a.b_90.json", &right)],
    );
    let (top, bottom) = (r##"{"rows": ["#", "."]}"##, r##"{"rows": [".", "#"]}"##);
    runs(
        "orientations a.json --angles 180,0 --flip --distinct --save-as '{turn}'",
        &[("a.json", top)],
        0,
        &[("0", top), ("180", bottom)],
    );
}

#[test]
fn a_file_on_hexagons_has_six_turns() {
    let folder = laid(&[("a.json", r#"{"version": 2, "lattice": "hex", "cells": [[0,0],[1,0]]}"#)]);
    let ran = shell(folder.path(), "polyturn orientations a.json --save-as '{turn}' --dry-run");
    assert_eq!(ran.out, "0\n60\n120\n180\n240\n300\n", "{}", ran.err);
    assert_eq!(contents(folder.path()).len(), 1);
}

#[test]
fn a_piece_needs_to_be_in_only_one_file() {
    let map = |name, piece| format!(r#"{{"{name}": {piece}, "other": {BAR}}}"#);
    let (a, b) = (map("hook", HOOK), map("rod", BAR));
    let files = [("a.json", &*a), ("b.json", &*b), ("c.json", BAR)];
    let written = [("a.new", &*map("hook", HOOK_RIGHT)), ("b.new", &*map("rod", BAR_RIGHT))];
    runs("rotate . --right --piece rod --piece hook --save-as '{stem}.new'", &files, 0, &written);
    let ran = runs("rotate . --right --piece rod --piece pole -i", &files, 1, &[]);
    assert!(ran.err.contains("no file has a piece \"pole\""), "{}", ran.err);
}

#[test]
fn a_result_that_is_there_already_is_not_written() {
    let folder = laid(&[("in/a.json", HOOK), ("in/b.json", BAR), ("out/a.json", HOOK_RIGHT)]);
    let inode = || folder.path().join("out/a.json").metadata().unwrap().ino();
    let (before, command) = (inode(), "polyturn rotate in --right --save-as 'out/{stem}.json'");
    assert_eq!(shell(folder.path(), &format!("{command} --dry-run")).out, "out/b.json\n");
    for command in [command, "polyturn rotate in/a.json --right --to same -o out/a.json"] {
        assert_eq!(shell(folder.path(), command).status, 0);
        assert_eq!(inode(), before);
    }
    assert_eq!(read(folder.path().join("out/b.json")), BAR_RIGHT);
}

#[test]
fn messages_are_the_same_at_any_number_of_threads_and_few_files_are_open() {
    let shifted = r#"{"origin": [0.5, 0], "corners": [[0,0],[4,0],[0,2]]}"#;
    let names: Vec<_> = (0..300).map(|number| format!("{number}.json")).collect();
    let files: Vec<_> = names
        .iter()
        .zip([HOOK, shifted].into_iter().cycle())
        .map(|own| (&**own.0, own.1))
        .collect();
    let [one, many] = [1, 8].map(|jobs| {
        let folder = laid(&files);
        let ran = shell(
            folder.path(),
            &format!("ulimit -n 64; polyturn rotate . --right -i --jobs {jobs}"),
        );
        assert_eq!(ran.status, 0, "{}", ran.err);
        (ran.err, contents(folder.path()))
    });
    assert!(one.0.starts_with("warning[shifted]: ./1.json: "), "{}", one.0);
    assert_eq!(one.1["298.json"], HOOK_RIGHT);
    assert_eq!(one, many);
}

/// The run waits for the lock of the second file, which is taken once the first has been staged.
#[test]
fn an_interrupt_among_the_renames_names_the_files_that_changed() {
    let folder = laid(&[("a.json", HOOK), ("b.json", HOOK), ("c.json", HOOK)]);
    let path = |name| folder.path().join(name);
    let locked = |name| fs::File::open(path(name)).inspect(|file| file.lock().unwrap()).unwrap();
    let wait_until = |is_so: &dyn Fn() -> bool| {
        while !is_so() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    };
    let drafts = || fs::read_dir(folder.path()).unwrap().count() - 3;
    let last = locked("c.json");
    let mut command = Command::new(POLYTURN);
    command.args("rotate . --right -i --jobs 1".split(' ')).current_dir(&folder);
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until(&|| drafts() == 2);
    let second = locked("b.json");
    drop(last);
    wait_until(&|| read(path("a.json")) == HOOK_RIGHT);
    assert_eq!(shell(folder.path(), &format!("kill -TERM {}", child.id())).status, 0);
    wait_until(&|| drafts() == 0);
    drop(second);
    let ended = child.wait_with_output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert!(!ended.status.success());
    assert!(said.ends_with("these files have changed, and no other: ./a.json\n"), "{said}");
    assert_eq!(Vec::from_iter(contents(folder.path()).into_values()), [HOOK_RIGHT, HOOK, HOOK]);
}

#[test]
fn check_goes_on_to_the_end() {
    let bow = r#"{"corners": [[0,0],[2,2],[2,0],[0,2]]}"#;
    let files = [("a.json", bow), ("b.json", BAR), ("c.json", "[[1,"), ("package.json", "{}")];
    let report = parsed(&runs("check . --json", &files, 1, &[]).out);
    let each = report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| (own["file"].as_str().unwrap(), own["ok"] == true));
    assert_eq!(
        Vec::from_iter(each),
        [("./a.json", false), ("./b.json", true), ("./c.json", false)]
    );
    assert_eq!(report["ok"], false);
    assert_eq!(parsed(&runs("check . --to jsonl", &files[1..2], 0, &[]).out)["file"], "./b.json");
    runs("check . -o b.json", &files[1..2], 1, &[]);
}

#[test]
fn a_file_name_stays_text_on_the_terminal() {
    let ran = runs("check .", &[("\u{1b}[2Ja.json", "[[1,"), ("\u{1b}[2Jb.json", BAR)], 1, &[]);
    assert!(!(ran.out + &ran.err).contains('\u{1b}'));
}

#[test]
fn flip_y_mirrors_top_to_bottom_before_the_turn() {
    let rows = |flags| given_back(flags, r#"{"rows": ["abc", "def"]}"#)["rows"].to_string();
    assert_eq!(rows("--flip-y"), r#"["def","abc"]"#);
    assert_eq!(rows("--flip-y --right"), r#"["ad","be","cf"]"#);
    assert_eq!(rows("--flip-y --flip"), r#"["fed","cba"]"#);
}

#[test]
fn angles_are_made_in_their_order() {
    let table = parsed(&run("orientations --angles -90,22.5 --flip", HOOK).out);
    let states = table["pieces"][0]["orientations"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(states.iter().map(|own| own["cw"].as_f64().unwrap())),
        [270.0, 22.5, 270.0, 22.5]
    );
    for flags in ["--angles 90 --every 30", "--angles 90,450"] {
        assert_eq!(run(&format!("orientations {flags}"), HOOK).status, 2);
    }
    assert_eq!(run("orientations --angles 30,90 --to same", HOOK).status, 1);
}

#[test]
fn two_names_of_one_file_are_refused_before_either_is_written() {
    let folder = laid(&[("d/a.json", HOOK)]);
    fs::hard_link(folder.path().join("d/a.json"), folder.path().join("d/b.json")).unwrap();
    let ran = shell(folder.path(), "polyturn rotate d --right -i");
    assert!(ran.status == 2 && ran.err.contains("hard link"), "{}", ran.err);
    assert_eq!(contents(folder.path()).into_values().collect::<Vec<_>>(), [HOOK, HOOK]);
}

#[test]
fn a_pattern_for_pictures_is_wrong_usage() {
    runs("rotate d --right --save-as 'o/{stem}.png'", &[("d/a.json", HOOK)], 2, &[]);
}

#[test]
fn pieces_that_cannot_be_read_are_not_passed_over() {
    let files = [("d/a.json", HOOK), ("d/b.json", r#"{"pieces": [{"def": "ooo,xxo"}]}"#)];
    assert!(runs("rotate d --right -i", &files, 1, &[]).err.contains("b.json"));
}
