use polyturn::{Document, Fix, Options, Piece, Turned, Value, Warning};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Failure, Outcome, parse, text};
use crate::pieces::read;

/// A piece is its line, and options are JSON text.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edit {
    Replace(usize, String),
    Redraw(usize, String),
    Add(Option<usize>, String),
    Duplicate(usize, String),
    Rename(usize, String),
    Set(usize, String, String),
    Turn(Option<usize>, String),
    Remove(usize),
}

#[wasm_bindgen]
pub struct Opened {
    options: Options,
    document: Document,
}

/// `[name, piece, marks, layers, doubts]`
fn view(piece: &Piece) -> impl Serialize + use<> {
    let raw = |value: Value| RawValue::from_string(value.as_json().to_owned()).ok();
    let marks = piece.marks().into_iter();
    let marks: Vec<_> =
        marks.map(|own| (own.name, own.corners, own.bearing, own.is_in_doubt)).collect();
    let layers = piece.layers().into_iter().map(|(name, cells)| {
        let cells = cells.into_iter().map(|(cell, value)| (cell.x, cell.y, raw(value)));
        (name, cells.collect::<Vec<_>>())
    });
    (piece.name().to_owned(), piece.to_json(), marks, layers.collect::<Vec<_>>(), piece.doubts())
}

fn turned(turned: &Turned) -> impl Serialize {
    (view(turned.piece()), turned.angle(), turned.is_flipped(), turned.warnings())
}

fn piece(document: &Document, index: usize) -> Outcome<&Piece> {
    let missing = || Failure::invalid(&format!("there is no piece at index {index}"));
    document.set().pieces().get(index).ok_or_else(missing)
}

fn apply(document: &mut Document, edit: Edit, warnings: &mut Vec<Warning>) -> Outcome<()> {
    match edit {
        Edit::Replace(index, line) => document.replace(index, &read(&line)?)?,
        Edit::Redraw(index, line) => document.redraw(index, &read(&line)?)?,
        Edit::Add(Some(index), line) => document.insert_after(index, &read(&line)?)?,
        Edit::Add(None, line) => document.push(&read(&line)?)?,
        Edit::Duplicate(index, name) => document.duplicate(index, &name)?,
        Edit::Rename(index, name) => document.rename(index, &name)?,
        Edit::Set(index, key, value) => {
            let new =
                piece(document, index)?.clone().with_property(&key, Value::from_json(&value)?);
            document.replace(index, &new)?;
        }
        Edit::Turn(index, options) => {
            let turn = Options::from_json(&options)?.to_turn()?;
            warnings.extend(match index {
                Some(index) => document.change_piece(index, turn)?,
                None => document.change(turn)?,
            });
        }
        Edit::Remove(index) => document.remove(index)?,
    }
    Ok(())
}

#[wasm_bindgen]
impl Opened {
    #[wasm_bindgen(constructor)]
    pub fn new(input: &[u8], options: &str) -> Outcome<Opened> {
        let options = Options::from_json(options)?;
        Ok(Self { document: options.open(input)?, options })
    }

    pub fn views(&self) -> String {
        text(&self.document.set().pieces().iter().map(view).collect::<Vec<_>>())
    }

    pub fn turn(&self, index: usize, options: &str) -> Outcome {
        Ok(text(&turned(&Options::from_json(options)?.turn(piece(&self.document, index)?)?)))
    }

    pub fn orientations(&self, index: usize, options: &str) -> Outcome {
        let all = Options::from_json(options)?.orientations(piece(&self.document, index)?)?;
        Ok(text(&all.iter().map(turned).collect::<Vec<_>>()))
    }

    /// `[warnings, needs]` as JSON, then a zero, then the bytes.
    pub fn edited(&self, edits: &str) -> Outcome<Vec<u8>> {
        let (mut document, mut warnings) = (self.document.clone(), Vec::new());
        for edit in parse::<Vec<Edit>>(edits, "the edits")? {
            apply(&mut document, edit, &mut warnings)?;
        }
        let mut needs: Vec<Fix> = document.reading().collect();
        let is_alike = |again: Document| again.set().pieces() == document.set().pieces();
        if !needs.is_empty() && self.options.open(document.as_bytes()).is_ok_and(is_alike) {
            needs.clear();
        }
        Ok([text(&(warnings, needs)).as_bytes(), &[0], document.as_bytes()].concat())
    }
}
