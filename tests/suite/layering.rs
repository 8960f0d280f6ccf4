//! Imports run one way.

use crate::support::*;

/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "escape", "limits", "error", "warning", "math", "geometry", "grid", "convert", "piece",
    "kicks", "render", "format",
];

#[test]
fn a_folder_uses_only_the_folders_before_it() {
    for path in files("src", "rs")
        .iter()
        .filter(|path| !path.starts_with("src/bin") && !path.ends_with("lib.rs"))
    {
        let own = path.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs");
        let rank = LAYERS.iter().position(|layer| *layer == own).expect(own);
        let source = read(path);
        for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!line.contains("super::super"), "{path:?}: {line}");
            let is_top =
                path.iter().count() == 2 || (path.iter().count() == 3 && path.ends_with("mod.rs"));
            assert!(!(is_top && line.starts_with("use super")), "{path:?}: {line}");
            for used in line.split("crate::").skip(1) {
                assert!(
                    LAYERS[..=rank].iter().any(|layer| used.starts_with(&format!("{layer}::"))
                        || used == format!("{layer};")),
                    "{path:?}: {line}"
                );
            }
        }
    }
}

/// With a second package in sight, `cargo install --git` asks which one is meant.
#[test]
fn cargo_sees_one_package() {
    let is_searched = |name: &str| !name.starts_with('.') && name != "target";
    let folders = std::fs::read_dir(".")
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir() && is_searched(&entry.file_name().to_string_lossy()));
    let manifests = folders.flat_map(|folder| files(folder.path(), "toml"));
    assert_eq!(manifests.filter(|path| path.ends_with("Cargo.toml")).count(), 0);
}
