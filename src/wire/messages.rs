//! Errors, warnings and results as plain data, for a program in another language.

use serde::{Serialize, Serializer};

use crate::error::{Error, ErrorKind, Location};
use crate::fix::Fix;
use crate::kicks::{Kick, Placement};
use crate::warning::{Warning, WarningKind};

#[derive(Serialize)]
struct ErrorWire<'a> {
    kind: &'static str,
    code: Option<&'static str>,
    message: &'a str,
    help: Option<&'a str>,
    fixes: &'a [Fix],
    piece: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    point: Option<[f64; 2]>,
}

/// `kind`, `code`, `message`, `help`, `fixes`, `piece`, `line`, `column` and `point`.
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
        let (code, fixes) = (self.code().map(WarningKind::code), self.fixes());
        ErrorWire { kind, code, message, help, fixes, piece, line, column, point }
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct WarningWire<'a> {
    code: &'static str,
    message: &'a str,
    piece: Option<&'a str>,
    fixes: &'a [Fix],
    shift: Option<[f64; 2]>,
}

/// `code`, `message`, `piece`, `fixes` and `shift`.
impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (code, message) = (self.kind().code(), self.message());
        WarningWire { code, message, piece: self.piece(), fixes: self.fixes(), shift: self.shift() }
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct FlagWire<'a> {
    flag: &'a str,
    value: Option<&'a str>,
}

#[derive(Serialize)]
struct FixWire<'a> {
    flag: &'a str,
    value: Option<&'a str>,
    more: Vec<FlagWire<'a>>,
    when: &'a str,
}

/// `flag`, `value`, `more`, which lists the other flags that go with it, and `when`.
impl Serialize for Fix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let more = self.flags().skip(1).map(|(flag, value)| FlagWire { flag, value }).collect();
        FixWire { flag: self.flag(), value: self.value(), more, when: self.when() }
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
