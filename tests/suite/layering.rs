//! Imports run one way.

use std::collections::{BTreeMap, BTreeSet};

use syn::UseTree;

use crate::support::*;

/// Each may use only those before it.
const LAYERS: [&str; 24] = [
    "escape", "threads", "limits", "fix", "warning", "error", "disk", "math", "geometry", "grid",
    "json", "convert", "rules", "piece", "kicks", "render", "read", "write", "stream", "patch",
    "systems", "wire", "tiled", "job",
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

/// With a second binary in sight, `cargo install --git` asks which package is meant.
#[test]
fn the_bindings_have_no_binary() {
    for folder in ["bindings/js", "bindings/python"].map(std::path::Path::new) {
        // The published crate leaves them out.
        if folder.exists() {
            assert!(!read(folder.join("Cargo.toml")).contains("[[bin]]"), "{folder:?}");
            assert!(["src/main.rs", "src/bin"].iter().all(|own| !folder.join(own).exists()));
        }
    }
}

/// A module, as the names that lead to it from the root of its crate.
type Module = Vec<String>;

/// What each module of a crate imports: a name, and the path that it stands for. Unit tests are
/// left out.
struct Imports(BTreeMap<Module, Vec<(String, Vec<String>)>>);

impl Imports {
    fn new(sources: impl IntoIterator<Item = (Module, String)>) -> Self {
        let imports = |source: &str| {
            let mut found = Vec::new();
            for item in syn::parse_file(source).unwrap().items {
                if let syn::Item::Use(item) = item {
                    flatten(&item.tree, Vec::new(), &mut found);
                }
            }
            found
        };
        Self(sources.into_iter().map(|(module, source)| (module, imports(&source))).collect())
    }

    fn of_crate(root: &str) -> Self {
        Self::new(files(root, "rs").into_iter().filter_map(|path| {
            let inner = path.strip_prefix(root).unwrap().with_extension("");
            let names = inner.iter().map(|name| name.to_str().unwrap().to_owned());
            let module = names.filter(|name| !["lib", "main", "mod"].contains(&name.as_str()));
            (!inner.starts_with("bin")).then(|| (module.collect(), read(&path)))
        }))
    }

    /// The module that defines what `path` names in `from`, through any re-exports. For an item of
    /// another crate, that is the module that imports it.
    fn owner(&self, from: &Module, path: &[String]) -> Module {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ => {
                    return match self.0[&module].iter().find(|import| import.0 == *name) {
                        Some((_, source)) if index > 0 => self.owner(&module, source),
                        _ => module,
                    };
                }
            }
        }
        module
    }

    /// The imports that lie on a circle. Within a folder, a subfolder counts as one file.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, imports) in &self.0 {
            for to in imports.iter().map(|(_, path)| self.owner(from, path)) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let name = |module: &Module| module[..module.len().min(shared + 1)].join("/");
                // A folder's own `mod.rs` is one of its files.
                let [from, to] = [from, &to].map(|module| {
                    if module.len() == shared { name(module) + "/mod" } else { name(module) }
                });
                if from != to {
                    edges.insert((from, to));
                }
            }
        }
        let leads_to = |start: &String, goal: &String| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(next) = waiting.pop() {
                let onward = edges.iter().filter(|edge| edge.0 == *next).map(|edge| &edge.1);
                waiting.extend(onward.filter(|&to| seen.insert(to)));
            }
            seen.contains(goal)
        };
        let circular = edges.iter().filter(|(from, to)| leads_to(to, from));
        circular.map(|(from, to)| format!("{from} -> {to}")).collect()
    }
}

fn flatten(tree: &UseTree, path: Vec<String>, found: &mut Vec<(String, Vec<String>)>) {
    let with = |name: &syn::Ident| [&path[..], &[name.to_string()]].concat();
    match tree {
        UseTree::Path(step) => flatten(&step.tree, with(&step.ident), found),
        UseTree::Name(leaf) => found.push((leaf.ident.to_string(), with(&leaf.ident))),
        UseTree::Rename(leaf) => found.push((leaf.rename.to_string(), with(&leaf.ident))),
        UseTree::Glob(_) => found.push(("*".to_owned(), path)),
        UseTree::Group(group) => {
            group.items.iter().for_each(|item| flatten(item, path.clone(), found));
        }
    }
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let circles =
        ["src", "src/bin/polyturn"].map(|root| Imports::of_crate(root).circles()).concat();
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_subfolder_and_a_re_export() {
    let sources = [
        ("", ""),
        ("f", "pub use a::A; pub use c::C;"),
        ("f/a", "use super::{b::B, C};"),
        ("f/b", "pub use inner::B;"),
        ("f/b/inner", "use crate::f::A;"),
        ("f/c", "use std::fmt;"),
    ];
    let module = |path: &str| path.split_terminator('/').map(str::to_owned).collect();
    let imports = Imports::new(sources.map(|(path, source)| (module(path), source.to_owned())));
    assert_eq!(imports.circles(), ["f/a -> f/b", "f/b -> f/a"]);
}
