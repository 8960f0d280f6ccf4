//! The names of the results, and whether two of them are one file.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::failure::{Failure, Outcome, shown, shown_path};

const FIELDS: [&str; 4] = ["{dir}", "{stem}", "{ext}", "{turn}"];

/// What `--save-as` gives, in pieces that are each a field or text.
pub struct Pattern(Vec<String>);

impl Pattern {
    pub fn new(mut text: &str) -> Outcome<Self> {
        let mut parts = Vec::new();
        while let Some(start) = text.find('{') {
            let end = text[start..].find('}').map_or(text.len(), |end| start + end + 1);
            if !FIELDS.contains(&&text[start..end]) {
                let message = format!(
                    "--save-as has no field {}; use {}",
                    shown(&text[start..end]),
                    FIELDS.join(", ")
                );
                return Err(Failure::Usage(message));
            }
            parts.extend([&text[..start], &text[start..end]].map(String::from));
            text = &text[end..];
        }
        if text.ends_with(std::path::is_separator) || (text.is_empty() && parts.is_empty()) {
            return Err(Failure::Usage(
                "--save-as must end in the name of a file, as build/{stem}.{ext} does".to_owned(),
            ));
        }
        parts.push(text.to_owned());
        Ok(Self(parts))
    }

    pub fn has_turn(&self) -> bool {
        self.0.iter().any(|part| part == "{turn}")
    }

    pub fn path(&self, input: &Path, turn: &str) -> PathBuf {
        let folder = input.parent().filter(|own| !own.as_os_str().is_empty());
        let text: OsString = self
            .0
            .iter()
            .map(|part| match &**part {
                "{dir}" => folder.map_or(OsStr::new("."), Path::as_os_str),
                "{stem}" => input.file_stem().unwrap_or_default(),
                "{ext}" => input.extension().unwrap_or_default(),
                "{turn}" => turn.as_ref(),
                text => text.as_ref(),
            })
            .collect();
        Path::new(&text).components().filter(|own| *own != Component::CurDir).collect()
    }
}

/// The one name of the file that `path` leads to, which need not exist yet.
fn real(path: &Path, links_left: usize) -> PathBuf {
    let folder = || {
        path.parent().map_or(PathBuf::new(), |own| {
            real(if own == Path::new("") { Path::new(".") } else { own }, links_left)
        })
    };
    match (path.canonicalize(), path.components().next_back()) {
        (Ok(own), _) => own,
        (_, Some(Component::Normal(name))) => match fs::read_link(path) {
            Ok(target) if links_left > 0 => real(&folder().join(target), links_left - 1),
            _ => folder().join(name),
        },
        (_, Some(Component::ParentDir)) => folder().parent().unwrap_or(path).to_owned(),
        _ => path.to_owned(),
    }
}

/// The device and the number of a file that has several names.
#[cfg(unix)]
fn shared_id(path: &Path) -> Option<[u64; 2]> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().filter(|own| own.nlink() > 1).map(|own| [own.dev(), own.ino()])
}

#[cfg(not(unix))]
fn shared_id(_: &Path) -> Option<[u64; 2]> {
    None
}

/// Refuses one file named twice, two results with one name, and a result over another input.
/// `results` are each the index of an input and a name.
pub fn refuse_clashes(
    inputs: &[&Path],
    results: impl IntoIterator<Item = (usize, PathBuf)>,
) -> Outcome {
    const MOST_LINKS: usize = 40;
    let (name, refuse) =
        (|index: usize| shown_path(inputs[index]), |message| Err(Failure::Usage(message)));
    let (mut read, mut written, mut linked) = (HashMap::new(), HashMap::new(), HashMap::new());
    for (index, path) in inputs.iter().enumerate() {
        if let Some(first) = read.insert(real(path, MOST_LINKS), index) {
            return refuse(format!(
                "{} and {} are one file; name it once",
                name(first),
                name(index)
            ));
        }
    }
    for (index, path) in results {
        let (own, result) = (real(&path, MOST_LINKS), shown_path(&path));
        if read.get(&own).is_some_and(|&other| other != index) {
            return refuse(format!(
                "the result of {} would replace {result}, which is an input too; save it in another folder",
                name(index)
            ));
        } else if let Some(first) =
            shared_id(&path).and_then(|id| linked.insert(id, index)).filter(|&first| first != index)
        {
            return refuse(format!(
                "the results of {} and {} would go to one file, by a hard link; leave one out",
                name(first),
                name(index)
            ));
        } else if let Some(first) = written.insert(own, index) {
            return refuse(format!(
                "the results of {} and {} would both be {result}; put {{dir}} and {{stem}} in --save-as",
                name(first),
                name(index)
            ));
        }
    }
    Ok(())
}
