//! Runs every `console` block of the README and the docs.
//!
//! A line that starts with `$ ` is a command, and the lines after it are its output and its errors.
//! `$ cat NAME` of a file that does not exist yet writes it, and a line of `…` stands for any lines.
#![cfg(unix)]

use crate::support::*;

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        Some((first, rest)) if first.trim() == "…" => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        Some((first, rest)) => actual.first() == Some(first) && matches(rest, &actual[1..]),
        None => actual.is_empty(),
    }
}

fn pages() -> Vec<std::path::PathBuf> {
    [files("docs", "md"), vec!["README.md".into()]].concat()
}

#[test]
fn every_command_prints_what_its_page_shows() {
    let mut wrong = Vec::new();
    for page in pages() {
        let (text, folder) = (read(&page), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(
            std::fs::canonicalize("data").unwrap(),
            folder.path().join("data"),
        )
        .unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(file) = command
                .strip_prefix("cat ")
                .map(|name| folder.path().join(name))
                .filter(|file| !file.exists())
            {
                std::fs::write(file, format!("{expected}\n")).unwrap();
            }
            let ran = shell(
                folder.path(),
                &format!("exec 2>&1; {}", command.replace("cargo run --release --", "polyturn")),
            );
            let is_right = matches(
                &expected.lines().collect::<Vec<_>>(),
                &ran.out.lines().collect::<Vec<_>>(),
            );
            let is_error = expected.contains("error:") || expected.contains("error[");
            if !is_right || (ran.status != 0) != is_error {
                wrong.push(format!("{}: $ {command}\n{}", page.display(), ran.out));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    for page in pages() {
        for link in
            read(&page).split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.starts_with("http") || page.with_file_name(link).exists(),
                "{page:?}: {link}"
            );
        }
    }
}
