//! The library and the command replace a file with the same guards.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};

use polyturn::{Angle, Document, Draft, ErrorKind, Job, Options, Piece, PieceSet, Staged};
use tempfile::TempDir;

use crate::support::*;

const FLAT: &str = r#"{"a": {"rows": ["xx"]}, "b": {"rows": ["xx"]}} // mine"#;
const UPRIGHT: &str = r#"{"a": {"rows": ["x", "x"]}, "b": {"rows": ["x", "x"]}} // mine"#;

/// A folder with one file, `f`.
fn file(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn right() -> Options {
    Options::new().with("right", true).unwrap()
}

fn in_place() -> Job {
    Job::rotate(right().with("to", "same").unwrap()).unwrap()
}

#[track_caller]
fn assert_alone(path: &Path, text: &str) {
    assert_eq!(files(path.parent().unwrap(), ""), [path]);
    assert_eq!(read(path), text);
}

#[test]
fn a_job_writes_in_place_or_in_the_format_of_a_name() {
    let (folder, path) = file(FLAT);
    assert_eq!(in_place().run_path(&path, &path).unwrap().text, "");
    assert_alone(&path, UPRIGHT);

    let [lines, svg, png] = ["o.jsonl", "o.svg", "o.png"].map(|name| folder.path().join(name));
    Job::rotate(right()).unwrap().run_path(&path, &lines).unwrap();
    assert_eq!(
        (read(&lines).lines().count(), PieceSet::open(&lines).unwrap().pieces().len()),
        (2, 2)
    );
    let show = Job::show(Options::new()).unwrap();
    show.run_path(&path, &svg).unwrap();
    assert!(read(svg).contains("<svg") && show.run_path(&path, &png).is_err() && !png.exists());
}

#[test]
fn a_job_that_would_lose_something_writes_nothing() {
    let (folder, path) = file(FLAT);
    let other_name = folder.path().join("./f");
    let jobs = [Job::rotate(right()), Job::check(Options::new()), Job::show(Options::new())];
    for job in jobs {
        assert_eq!(code(&job.unwrap().run_path(&path, &other_name).unwrap_err()), "left-out");
    }
    let (_other, empty) = file(r#"{"pieces": []}"#);
    assert_eq!(code(&in_place().run_path(&empty, &path).unwrap_err()), "left-out");
    assert_eq!(code(&Document::open(&empty).unwrap().save_as(&path).unwrap_err()), "left-out");
    let missing = in_place().run_path(folder.path().join("none"), &path).unwrap_err();
    assert_eq!(missing.io_kind(), Some(std::io::ErrorKind::NotFound));
    assert_alone(&path, FLAT);
}

#[test]
fn a_result_past_the_limit_replaces_nothing() {
    let line = |x| format!("{{\"origin\": [{x},0], \"corners\": [[-20,0],[0,0],[0,20]]}}\n");
    // After many lines alike, the last one takes the fast path.
    for text in [line(1_000_000_000), line(1).repeat(50) + &line(1_000_000_000)] {
        let (_folder, path) = file(&text);
        let half = Job::rotate(Options::from_json(r#"{"cw": 180, "to": "same"}"#).unwrap());
        assert_eq!(half.unwrap().run_path(&path, &path).unwrap_err().kind(), ErrorKind::Limit);
        assert_alone(&path, &text);
    }
}

#[test]
fn edits_at_once_are_all_kept() {
    let piece = |index, rows| format!(r#""p{index}": {{"rows": {rows}}}"#);
    let all = |rows| format!("{{{}}}", Vec::from_iter((0..8).map(|n| piece(n, rows))).join(","));
    let (folder, path) = file(&all(r#"["xx"]"#));
    let script =
        "for n in 0 1 2 3 4 5 6 7; do polyturn rotate f --right --piece p$n -i & done; wait";
    let ran = shell(folder.path(), script);
    assert!(!ran.err.contains("error"), "{}", ran.err);
    assert_alone(&path, &all(r#"["x", "x"]"#));
}

#[test]
fn a_document_is_saved_unless_its_file_has_changed() {
    let (folder, path) = file(FLAT);
    let (mut first, mut second) = (Document::open(&path).unwrap(), Document::open(&path).unwrap());
    first.push(&Piece::from_rows("c", ["x"]).unwrap()).unwrap();
    first.save().unwrap();
    first.remove(2).unwrap();
    first.change(Angle::RIGHT).unwrap();
    first.save().unwrap();

    second.rename(0, "z").unwrap();
    for refused in [second.save(), second.save_as(folder.path().join("./f"))] {
        assert!(refused.unwrap_err().message().contains("another program"));
    }
    assert_alone(&path, UPRIGHT);
    second.save_as(folder.path().join("g")).unwrap();
    second.save().unwrap();
    assert_eq!(Document::from_json(FLAT).unwrap().save().unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_change_by_a_program_that_takes_no_lock_is_kept() {
    let (_folder, path) = file("old");
    let draft = Draft::new(&path).unwrap();
    fs::write(&path, "theirs").unwrap();
    assert_eq!(draft.commit().unwrap_err().kind(), ErrorKind::Io);
    assert_alone(&path, "theirs");
}

#[test]
fn staged_files_are_replaced_together_or_not_at_all() {
    let ((_a, first), (_b, second)) = (file(FLAT), file(FLAT));
    let stage = || [&first, &second].map(|path| in_place().stage_path(path, path).unwrap().0);
    let (staged, theirs) = (stage(), format!("{FLAT} too"));
    fs::write(&second, &theirs).unwrap();
    assert!(Staged::commit_all(staged).is_err());
    assert_alone(&first, FLAT);
    assert_alone(&second, &theirs);

    Staged::commit_all(stage()).unwrap();
    assert_alone(&first, UPRIGHT);
    assert_alone(&second, &format!("{UPRIGHT} too"));
}

#[test]
fn a_draft_is_private_and_the_file_keeps_its_group_mode_and_links() {
    let (folder, path) = file("old");
    let link = folder.path().join("link");
    symlink("f", &link).unwrap();
    // Only root may, and for others the group is then their own.
    let _ = chown(&path, None, Some(4321));
    fs::set_permissions(&path, Permissions::from_mode(0o664)).unwrap();
    let access = |path: &Path| path.metadata().map(|about| (about.gid(), about.mode())).unwrap();
    let before = access(&path);

    let mut draft = Draft::new(&link).unwrap();
    draft.write_all(b"new").unwrap();
    assert_eq!(access(&files(folder.path(), "tmp")[0]).1 & 0o077, 0);
    draft.commit().unwrap();
    assert_eq!((access(&path), read(&path).as_str(), link.is_symlink()), (before, "new", true));
}

#[test]
#[cfg(target_os = "linux")]
fn the_file_keeps_its_attributes_and_gains_no_access_list() {
    const LIST: &str = "system.posix_acl_access";
    // Version 2, then tag, permissions and id: the owner, user 1234, the group, the mask, others.
    let entries = [(1, 6, !0), (2, 4, 1234), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
    let words =
        entries.into_iter().flat_map(|(tag, may, id): (u32, u32, u32)| [tag | may << 16, id]);
    let list: Vec<_> = [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();

    let (folder, path) = file(FLAT);
    let set_up = xattr::set(folder.path(), "system.posix_acl_default", &list)
        .and(xattr::set(&path, "user.tag", b"mine"));
    if let Err(error) = set_up {
        return eprintln!("skipped, because the file system has no attributes: {error}");
    }
    for list in [None, Some(list)] {
        list.iter().for_each(|list| xattr::set(&path, LIST, list).unwrap());
        in_place().run_path(&path, &path).unwrap();
        assert_eq!(xattr::get(&path, LIST).unwrap(), list);
        assert_eq!(xattr::get(&path, "user.tag").unwrap().unwrap(), b"mine");
    }
}

#[test]
fn only_a_regular_file_is_replaced() {
    let (folder, _) = file(FLAT);
    for script in
        ["mkfifo p; polyturn rotate p --right -i", "cat f | polyturn rotate /dev/stdin --right -i"]
    {
        let ran = shell(folder.path(), script);
        assert!(ran.status == 1 && ran.err.contains("regular file"), "{script}: {}", ran.err);
    }
    assert!(Draft::new(folder.path().join("p")).is_err() && Draft::new(folder.path()).is_err());
}

#[test]
fn no_command_appends_to_its_input() {
    for command in [
        "rotate f --right",
        "rotate --right < f",
        "rotate f --right -o /dev/stdout",
        "check f",
        "show f",
        "rules f",
        "kick --system srs f",
    ] {
        let (folder, path) = file(FLAT);
        let ran = shell(folder.path(), &format!("polyturn {command} >> f"));
        assert!(ran.status == 1 && ran.err.contains("is the input"), "{command}: {}", ran.err);
        assert_alone(&path, FLAT);
    }
}

#[test]
fn an_interrupt_ends_the_wait_for_a_lock() {
    let (folder, path) = file(FLAT);
    let held = File::open(&path).unwrap();
    held.lock().unwrap();
    let ran = shell(folder.path(), "polyturn rotate f --right -i & sleep 0.3; kill $!; wait $!");
    assert_eq!(ran.status, 128 + 15);
    assert_alone(&path, FLAT);
}
