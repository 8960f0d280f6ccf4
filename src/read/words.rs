//! The word for each option, as flags, files and other languages spell it.

use std::fmt;
use std::str::FromStr;

use super::options::{Format, Lists, Pivots};
use crate::convert::Cover;
use crate::error::{Error, Result};
use crate::escape::quoted;
use crate::grid::{Form, Lattice};
use crate::math::YAxis;
use crate::piece::{Snap, UpTo};

macro_rules! words {
    ($($type:ident, $noun:literal: $($variant:ident $word:literal),*;)*) => {$(
        impl $type {
            /// The words that `Display` gives and that `parse` takes, in any letter case.
            pub const WORDS: &'static [&'static str] = &[$($word),*];
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word),* })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                let index = Self::WORDS.iter().position(|word| word.eq_ignore_ascii_case(text.trim()));
                index.map(|index| [$(Self::$variant),*][index]).ok_or_else(|| unknown($noun, text, Self::WORDS))
            }
        }
    )*};
}

fn unknown(noun: &str, text: &str, words: &[&str]) -> Error {
    Error::invalid(format!("there is no {noun} {}", quoted(text)))
        .with_help(format!("use one of {}", words.join(", ")))
}

words! {
    Cover, "cover rule": Center "center", Any "any", Keep "keep";
    Form, "form": Corners "corners", Cells "cells", Matrix "matrix", Rows "rows";
    Format, "format": Json "json", JsonLines "jsonl", GeoJson "geojson", Tiled "tiled";
    Lattice, "lattice": Square "square", Hex "hex", HexFlat "hex-flat", HexCube "hex-cube",
        HexOddR "hex-odd-r", HexEvenR "hex-even-r", HexOddQ "hex-odd-q", HexEvenQ "hex-even-q",
        HexDoubledWidth "hex-doubled-width", HexDoubledHeight "hex-doubled-height",
        Triangle "triangle";
    Lists, "kind of list": States "states", Pieces "pieces";
    Pivots, "kind of pivot": Cells "cells", Points "points";
    Snap, "way to snap": Corners "corners", Cells "cells", None "none";
    UpTo, "way to compare": Translation "translation", Turns "turns", Flips "flips";
    YAxis, "y axis": Down "down", Up "up";
}
