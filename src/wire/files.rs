//! The types whose wire form is that of a file, and which its reader checks.

use crate::error::Error;
use crate::grid::{Cells, Directions, Value};
use crate::json::{Node, Tokens};
use crate::kicks::RotationSystem;
use crate::math::YAxis;
use crate::piece::Settings;
use crate::piece::{Piece, PieceSet};
use crate::read::build::points;
use crate::read::options::{Format, Reader};
use crate::read::turning;
use crate::rules::Rules;
use crate::rules::Turning;
use crate::write::{self, Writer, push_cell, push_list};

fn written(write: impl FnOnce(&mut String)) -> Value {
    let mut json = String::new();
    write(&mut json);
    Value::raw(json)
}

fn parsed<T>(value: &Value, read: impl FnOnce(Node) -> Result<T, Error>) -> Result<T, Error> {
    let (tokens, root) = Tokens::of(value);
    read(tokens.root(root))
}

fn set(json: &str, format: Format) -> Result<PieceSet, Error> {
    Reader::new().with_format(format).read(json.as_bytes())
}

impl Piece {
    /// The piece as one line of a piece file, with the settings that it inherited.
    pub fn to_json(&self) -> String {
        let mut writer = Writer::alone(Vec::new());
        let bytes =
            writer.write(self).and_then(|()| writer.finish()).expect("a line holds any piece");
        String::from_utf8(bytes.trim_ascii_end().to_vec()).expect("JSON is text")
    }

    /// The one piece of a text.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`], and if it has no piece or several.
    ///
    /// ```
    /// use polyturn::Piece;
    ///
    /// let piece = Piece::from_json(r#"{"name": "I", "rows": ["xxxx"]}"#)?;
    /// assert_eq!(Piece::from_json(&piece.to_json())?.area(), 4.0);
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let format = if json.contains('\n') { Format::Json } else { Format::JsonLines };
        match <[Self; 1]>::try_from(set(json, format)?.pieces) {
            Ok([piece]) => Ok(piece),
            Err(all) => Err(Error::invalid(format!("expected one piece, found {}", all.len()))),
        }
    }
}

through!(
    /// As in a piece file, with the settings that it inherited there.
    ///
    /// ```
    /// use polyturn::{Piece, Placement};
    ///
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Saved {
    ///     held: Piece,
    ///     placement: Placement,
    /// }
    ///
    /// let json = r#"{"held": {"rows": ["x.", "xx"]}, "placement": {"at": [4, 0], "state": "R"}}"#;
    /// assert_eq!(serde_json::from_str::<Saved>(json)?.held.area(), 3.0);
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    Piece: Value, |piece| Value::raw(piece.to_json()), |value| Piece::from_json(value.as_json())
);
through!(
    /// As a piece file.
    PieceSet: Value, |set| Value::raw(set.to_json()), |value| set(value.as_json(), Format::Json)
);
through!(
    /// As in a piece file: a list of `[x, y]` or `[x, y, value]`.
    Cells: Value,
    |cells| written(|out| push_list(out, cells.iter().enumerate(), |out, (index, cell)| push_cell(out, cell, cells.value_at(index)))),
    |value| parsed(&value, |node| points::cells(node, false, &Settings::default()))
);
through!(
    /// As in a piece file.
    Turning: Value, |own| written(|out| write::push_turning(out, own)), |value| parsed(&value, turning::turning)
);
through!(
    /// As in a piece file: a built-in name, a list of values, or an object.
    Directions: Value, |set| written(|out| write::push_set(out, set)), |value| parsed(&value, turning::directions)
);

through!(
    /// As a user writes them.
    Rules: Value,
    |rules| Value::from_json(&rules.to_string()).expect("they were printed as JSON"),
    |value| Rules::from_json(value.as_json())
);

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "RotationSystem", deny_unknown_fields)]
struct SystemWire {
    system: Value,
    #[serde(default)]
    y_axis: YAxis,
}

through!(
    /// As `system`, which is its file or else a built-in name, and the `y_axis` of the board.
    RotationSystem: SystemWire,
    |own| SystemWire { system: own.source.clone(), y_axis: own.y_axis },
    |SystemWire { system, y_axis }| {
        let read = if system.is_string() { RotationSystem::builtin(&system.symbol()) } else { RotationSystem::read(system.as_json().as_bytes()) };
        Ok(read?.with_y_axis(y_axis))
    }
);
