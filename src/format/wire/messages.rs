//! Errors, warnings and results as plain data, for a program in another language.

use serde::{Serialize, Serializer};

use crate::error::{Error, ErrorKind, Location};
use crate::kicks::{Kick, Placement};
use crate::warning::Warning;

#[derive(Serialize)]
struct ErrorWire<'a> {
    kind: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    piece: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    point: Option<[f64; 2]>,
}

/// `kind`, `message`, `help`, `piece`, `line`, `column` and `point`.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kind = match self.kind() {
            ErrorKind::Syntax => "syntax",
            ErrorKind::Invalid => "invalid",
            ErrorKind::Ambiguous => "ambiguous",
            ErrorKind::Shape => "shape",
            ErrorKind::Limit => "limit",
            ErrorKind::NotFound => "not-found",
            ErrorKind::Io => "io",
        };
        let (line, column) =
            (self.location().map(Location::line), self.location().map(Location::column));
        let (message, help, piece, point) =
            (self.message(), self.help(), self.piece(), self.point());
        ErrorWire { kind, message, help, piece, line, column, point }.serialize(serializer)
    }
}

#[derive(Serialize)]
struct WarningWire<'a> {
    code: &'static str,
    message: &'a str,
    piece: Option<&'a str>,
    shift: Option<[f64; 2]>,
}

/// `code`, `message`, `piece` and `shift`.
impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (code, message) = (self.kind().code(), self.message());
        WarningWire { code, message, piece: self.piece(), shift: self.shift() }
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct KickWire {
    placement: Placement,
    test: usize,
}

/// `placement` and `test`.
impl Serialize for Kick {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        KickWire { placement: self.placement, test: self.test }.serialize(serializer)
    }
}
