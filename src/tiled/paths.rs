//! The files that a map names, and the way to them from another folder.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::element::{Element, Field, error_at};
use super::properties;
use crate::disk::Draft;
use crate::error::{Error, Result};
use crate::json::Patches;

/// Where a map comes from and goes to. Without a folder, no other file is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// That of the input. For a stream it is the working folder.
    folder: Option<PathBuf>,
    is_stream: bool,
    pub(crate) output: Option<PathBuf>,
}

impl Names {
    pub(crate) fn new(input: Option<&Path>, output: Option<&Path>) -> Self {
        let [input, output] = [input, output].map(|own| own.filter(|&own| own != Path::new("-")));
        let folder = input.and_then(Path::parent).unwrap_or(Path::new(""));
        Self {
            folder: Some(Path::new(".").join(folder)),
            is_stream: input.is_none()
                || folder.starts_with("/dev/fd")
                || folder == Path::new("/dev"),
            output: output.map(Path::to_owned),
        }
    }

    pub(super) fn beside_input(&self, typed: &str) -> io::Result<PathBuf> {
        let folder =
            self.folder.as_ref().ok_or_else(|| io::Error::other("the map has no folder"))?;
        folder.join(typed.replace('\\', "/")).canonicalize()
    }

    /// Makes each relative path in `map` lead from the output to the same file.
    pub(super) fn rewrite(&self, map: &Element, patches: &mut Patches) -> Result<()> {
        let (Some(folder), Some(output), false) = (&self.folder, &self.output, self.is_stream)
        else {
            return Ok(());
        };
        let from = real(folder).map_err(Error::reading_from(folder))?;
        let to = real(Path::new(".").join(output).parent().unwrap_or(output));
        let (to, mut fields) = (to.map_err(Error::writing_to(output))?, Vec::new());
        if from != to && Draft::can_replace(output) {
            add_paths(map, &mut fields);
        }
        for field in fields.into_iter().filter(|own| is_relative(&own.text)) {
            let target = without_dots(&from.join(field.text.replace('\\', "/")));
            let way = way(&to, &target).ok_or_else(|| {
                error_at(field.span.clone(), "the way to this file from the output is not UTF-8")
                    .with_help("save the result beside the map")
            })?;
            field.set(patches, &way);
        }
        Ok(())
    }
}

fn add_paths<'a>(element: &'a Element<'a>, fields: &mut Vec<&'a Field<'a>>) {
    let keys: &[&str] = match &*element.tag {
        "tileset" => &["source", "image"],
        "image" => &["source"],
        "tile" | "imagelayer" => &["image"],
        "object" => &["template"],
        "export" => &["target"],
        _ => &[],
    };
    let keyed_tiles = element.all("tiles").flat_map(|all| &all.children);
    let images = keyed_tiles.filter(|own| own.tag != "tile").filter_map(|own| own.field("image"));
    let named = keys.iter().filter_map(|key| element.field(key)).chain(images);
    fields.extend(named.filter(|own| own.is_scalar()));
    fields.extend(properties::of(element).iter().filter(|own| own.is_file).map(|own| own.value));
    let is_property =
        |own: &Element| matches!(&*own.tag, "property" | "properties" | "tileproperties");
    element.children.iter().filter(|own| !is_property(own)).for_each(|own| add_paths(own, fields));
}

/// It takes `../art/a.png`, and leaves `/art/a.png`, `C:/a.png`, `:/automap-tiles.tsx` and a URL.
fn is_relative(typed: &str) -> bool {
    typed.split(['/', '\\']).next().is_some_and(|first| !first.is_empty() && !first.contains(':'))
}

/// A folder without links, whose last parts need not exist yet.
fn real(folder: &Path) -> io::Result<PathBuf> {
    let whole = std::path::absolute(folder)?;
    let found = whole
        .ancestors()
        .find_map(|outer| Some(outer.canonicalize().ok()?.join(whole.strip_prefix(outer).ok()?)));
    Ok(without_dots(&found.unwrap_or(whole)))
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut own, part| {
        match part {
            Component::ParentDir => drop(own.pop()),
            _ => own.push(part),
        }
        own
    })
}

/// With slashes, as Tiled writes it everywhere. To another drive, it is all of `target`.
fn way(folder: &Path, target: &Path) -> Option<String> {
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return Some(target.to_str()?.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    let up = folder.components().skip(shared).map(|_| Some(".."));
    let parts = up.chain(target.components().skip(shared).map(|own| own.as_os_str().to_str()));
    let way = parts.collect::<Option<Vec<_>>>()?.join("/");
    Some(match way {
        _ if way.is_empty() => ".".to_owned(),
        _ if !is_relative(&way) => format!("./{way}"),
        _ => way,
    })
}
