//! `rotate` and `check` on a whole Tiled map.

use std::io::Read;

use super::listener::Messages;
use super::option_names::is_same_name;
use super::options::{Layout, Options};
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::json::{Encoding, Input};
use crate::patch::Change;
use crate::piece::Turn;
use crate::read::Format;
use crate::stream::Stream;
use crate::tiled::{self, File, Map, Out, Request};
use crate::warning::Warning;

/// The options that mean something for a map.
const OWN: [&str; 16] = [
    "cw", "ccw", "right", "left", "flip", "flip-y", "every", "angles", "distinct", "upright",
    "facing", "skip", "from", "to", "jobs", "strict",
];
/// Those that would change where things go, so that they cannot be meant only for other files.
const PLACING: [&str; 6] = ["origin", "normalize", "grid", "cell-size", "y-axis", "lattice"];

pub(super) struct Taken {
    file: File,
    encoding: Encoding,
    has_mark: bool,
}

/// Whether the options or the output's name ask for pieces in one of our formats.
fn converts(options: &Options, named: Option<Format>) -> bool {
    match options.to {
        Some(layout) => layout != Layout::Same,
        None => !options.forms.is_empty() || named.is_some_and(|own| own != Format::Json),
    }
}

/// Takes the text out of `input` if it is XML, or a JSON map that no option reads otherwise.
fn read(input: &mut Input<impl Read>, options: &Options) -> Result<Option<Taken>> {
    let (reader, text) = (&options.reader, input.peek()?);
    if !File::is_xml(text) && !reader.may_be_map(text) {
        return Ok(None);
    }
    let file = File::new(input.document()?, options.threads())?;
    if !file.json().is_none_or(|root| reader.is_map(root)) {
        input.put_back(file.source().text());
        return Ok(None);
    }
    Ok(Some(Taken { file, encoding: input.encoding, has_mark: input.has_mark }))
}

/// The map in `stream`, if it is to be turned whole.
pub(super) fn take(
    options: &Options,
    named: Option<Format>,
    stream: &mut Stream<impl Read>,
) -> Result<Option<Taken>> {
    if converts(options, named) {
        return Ok(None);
    }
    stream.document()?.map_or(Ok(None), |input| read(input, options))
}

pub(super) fn is_turned_whole(bytes: &[u8], options: &Options) -> bool {
    take(options, None, &mut options.reader.stream(bytes)).is_ok_and(|map| map.is_some())
}

fn request(turn: Turn, options: &Options) -> Request<'_> {
    Request {
        angle: turn.angle,
        flip: turn.flip,
        is_upright: options.upright,
        facing: &options.turning.facing,
        skipped: &options.reader.skipped,
        names: &options.names,
        threads: options.threads(),
    }
}

/// Does `work` on the map in `file`, and locates its error.
fn with_map<T>(file: &File, options: &Options, work: impl FnOnce(&Map) -> Result<T>) -> Result<T> {
    let source = file.source();
    let outcome = file
        .root("map")
        .and_then(|root| work(&Map::new(source.text(), &root, &options.reader.skipped)?));
    outcome.map_err(|error| source.locate(error))
}

pub(super) fn rotate(
    taken: &Taken,
    change: Change,
    options: &Options,
    mut messages: Messages<'_>,
) -> Result<()> {
    // A piece that is named is in another of the files.
    let stays = options.is_one_of_several && !options.pieces.is_empty();
    let change = if stays { Turn::default().into() } else { change };
    with_map(&taken.file, options, |map| {
        let Change::Turn(turn) = change else {
            return Err(Error::invalid("a Tiled map cannot hold a table of its orientations")
                .with_help("use --save-as with {turn} for a file of each; --to json lists the polygons of a JSON map"));
        };
        refuse_options(options)?;
        refuse_other_syntax(&taken.file, options)?;
        let turned = tiled::turn(map, request(turn, options))?;
        messages.warn(&turned.warnings);
        turned.notes.iter().for_each(|note| messages.note(note));
        messages.verdict()?;
        turned.write(Out::new(messages.listener, taken.encoding, taken.has_mark))
    })
}

fn refuse_options(options: &Options) -> Result<()> {
    let is_in = |all: &[&str], name: &str| all.iter().any(|own| is_same_name(own, name));
    let mut names = options.given.iter().map(|given| &*given.0);
    let foreign = match options.is_one_of_several {
        true => names.find(|name| is_in(&PLACING, name)),
        false => names.find(|name| !is_in(&OWN, name)),
    };
    foreign.map_or(Ok(()), |name| {
        Err(Error::invalid(format!("a whole Tiled map takes no option {}", quoted(name)))
            .with_help("leave it out; --to json turns the polygons of a JSON map as pieces"))
    })
}

fn refuse_other_syntax(file: &File, options: &Options) -> Result<()> {
    let extension = options.names.output.as_ref().and_then(|own| own.extension());
    let extension = extension.unwrap_or_default().to_string_lossy().to_lowercase();
    let (own, wanted) = match (file.json(), &*extension) {
        (None, "json" | "tmj") => ("TMX", "tmx"),
        (Some(_), "tmx") => ("JSON", "tmj"),
        _ => return Ok(()),
    };
    Err(Error::invalid(format!("a map keeps its syntax, and this one is {own}, not .{extension}"))
        .with_help(format!(
            "end the output's name in .{wanted}; Tiled converts under File > Export As"
        )))
}

/// Checks the map in `stream`, if it is one, and tells its warnings and a note. Says whether the
/// stream may still have pieces, as a JSON map with polygons has.
pub(super) fn check(
    options: &Options,
    stream: &mut Stream<impl Read>,
    tell: &mut dyn FnMut(&[Warning], &str),
) -> Result<bool> {
    let Some(input) = stream.document()? else { return Ok(true) };
    let Some(Taken { file, .. }) = read(input, options)? else { return Ok(true) };
    let has_shapes = with_map(&file, options, |map| {
        let turned = tiled::turn(map, request(Turn::default(), options))?;
        tell(&turned.warnings, &format!("read {}", map.summary()));
        Ok(file.json().is_some() && map.has_shapes())
    })?;
    if has_shapes {
        input.put_back(file.source().text());
    }
    Ok(has_shapes)
}
