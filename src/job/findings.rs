//! What checking a whole file found, as a table or as JSON.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::escape::{counted, push_json_string};
use crate::fix::Fix;
use crate::grid::Form;
use crate::json::to_text;
use crate::math::Point;
use crate::math::number::{is_whole, push_number};
use crate::piece::{Checker, Report, StateTable};
use crate::read::Format;
use crate::warning::{Warning, WarningKind};

const HEADINGS: [&str; 7] = ["piece", "form", "size", "area", "origin", "symmetry", "remarks"];
const LONGEST_NAME: usize = 40;
/// All but the last column.
const PADDED: usize = HEADINGS.len() - 1;

/// Most cells have no more bytes than this.
const SHORT: usize = 16;

/// The bytes of each padded cell of a row, and the columns that it takes.
type Cells = [[u16; 2]; PADDED];

/// The report of `polyturn check`.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// `None` for a table.
    format: Option<Format>,
    checker: Checker,
    /// A line for each piece: a JSON object, or its cells with nothing between them.
    pieces: String,
    rows: Vec<Cells>,
    piece_count: usize,
    widths: [u16; PADDED],
    has_remarks: bool,
    warnings: Vec<String>,
    warning_count: usize,
    errors: Vec<String>,
    /// By place and message, as one doubt about a file's lists is raised by each of its pieces.
    known_errors: HashSet<(Option<(usize, usize)>, String)>,
}

#[derive(Serialize)]
struct PieceLine<'a> {
    name: &'a str,
    forms: Vec<&'static str>,
    size: [f64; 2],
    area: f64,
    origin: [f64; 2],
    symmetry: SymmetryLine,
    same_as: Option<&'a str>,
    states: Option<StatesLine>,
    warnings: Vec<WarningLine<'a>>,
}

#[derive(Serialize)]
struct SymmetryLine {
    order: u32,
    mirror: bool,
}

#[derive(Serialize)]
struct StatesLine {
    direction: Option<String>,
    pivot: Option<[f64; 2]>,
    shifts: Vec<Option<[f64; 2]>>,
}

#[derive(Serialize)]
struct WarningLine<'a> {
    code: &'static str,
    message: &'a str,
    fixes: &'a [Fix],
}

#[derive(Serialize)]
struct ErrorLine<'a> {
    piece: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    code: Option<&'static str>,
    message: &'a str,
    help: Option<&'a str>,
    fixes: &'a [Fix],
}

fn warning_line(warning: &Warning) -> WarningLine<'_> {
    WarningLine { code: warning.kind().code(), message: warning.message(), fixes: warning.fixes() }
}

fn piece_line(report: &Report) -> PieceLine<'_> {
    let states = |table: &StateTable| StatesLine {
        direction: table.direction().map(|spin| spin.to_string()),
        pivot: table.pivot().map(Into::into),
        shifts: table.shifts().iter().map(|shift| shift.map(Into::into)).collect(),
    };
    PieceLine {
        name: &report.name,
        forms: report.forms.iter().map(Form::key).collect(),
        size: report.size,
        area: report.area,
        origin: report.origin.into(),
        symmetry: SymmetryLine {
            order: report.symmetry().order(),
            mirror: report.symmetry().has_mirror(),
        },
        same_as: report.same_as(),
        states: report.states().map(states),
        warnings: report.warnings().iter().map(warning_line).collect(),
    }
}

/// Says whether it has remarks.
fn push_row(row: &mut String, report: &Report) -> (Cells, bool) {
    let (mut cells, mut start) = (Cells::default(), row.len());
    let mut end_cell = |row: &str, column: usize| {
        let cell = &row[std::mem::replace(&mut start, row.len())..];
        // A size has a ×, which is two bytes in one column.
        let is_wide = column == 0 && !cell.is_ascii();
        let width = if is_wide { cell.width() } else { cell.len() - usize::from(column == 2) };
        cells[column] = [cell.len() as u16, width as u16];
    };
    push_name(row, &report.name);
    end_cell(row, 0);
    for (index, form) in report.forms.iter().enumerate() {
        row.extend([if index == 0 { "" } else { "," }, form.key()]);
    }
    end_cell(row, 1);
    push_number(row, report.size[0]);
    row.push('×');
    push_number(row, report.size[1]);
    end_cell(row, 2);
    push_number(row, report.area);
    end_cell(row, 3);
    // Most origins are whole or halves, which need no general printing of floats.
    let Point { x, y } = report.origin;
    if is_whole(2.0 * x) && is_whole(2.0 * y) {
        for (before, number) in [("(", x), (", ", y)] {
            row.push_str(before);
            push_number(row, number);
        }
        row.push(')');
    } else {
        let _ = write!(row, "{}", report.origin);
    }
    end_cell(row, 4);
    let _ = write!(row, "{}", report.symmetry());
    end_cell(row, 5);
    let next = |row: &mut String| row.push_str(if row.len() > start { "; " } else { "" });
    for same in report.warnings().chunk_by(|a, b| a.kind() == b.kind()) {
        next(row);
        row.push_str(same[0].kind().code());
    }
    if let Some(table) = report.states() {
        next(row);
        let _ = write!(row, "{table}");
    }
    if let Some(other) = report.same_as() {
        next(row);
        row.push_str("same shape as ");
        push_name(row, other);
    }
    (cells, row.len() > start)
}

/// Cut short, and with whatever a terminal would act on spelt out.
fn push_name(row: &mut String, name: &str) {
    if name.len() <= LONGEST_NAME && name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return row.push_str(name);
    }
    for (index, character) in name.chars().enumerate() {
        match character {
            _ if index == LONGEST_NAME => return row.push('…'),
            ' '..='~' => row.push(character),
            _ => {
                let mut json = String::new();
                push_json_string(&mut json, character.encode_utf8(&mut [0; 4]));
                row.push_str(json.trim_matches('"'));
            }
        }
    }
}

impl Findings {
    /// An empty report in `format`, which is JSON unless it is JSON Lines, or a table for `None`.
    pub(super) fn new(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }

    /// Adds the next piece. Its report gains a name or a shape that an earlier one had.
    pub(super) fn add(&mut self, report: &mut Report) {
        self.checker.remember(report);
        self.piece_count += 1;
        self.warning_count += report.warnings().len();
        if self.format.is_some() {
            self.pieces += &to_text(&piece_line(report));
        } else {
            let (cells, has_remarks) = push_row(&mut self.pieces, report);
            self.widths.iter_mut().zip(cells).for_each(|(most, cell)| *most = cell[1].max(*most));
            self.has_remarks |= has_remarks;
            self.rows.push(cells);
        }
        self.pieces.push('\n');
    }

    /// Adds warnings about the file as a whole.
    pub(super) fn add_warnings(&mut self, warnings: &[Warning]) {
        self.warning_count += warnings.len();
        self.warnings.extend(warnings.iter().map(|warning| to_text(&warning_line(warning))));
    }

    /// Adds `error` unless it has been added before, and says whether it did.
    pub(super) fn add_error(&mut self, error: &Error) -> bool {
        let (line, column) = error.location().map(|place| (place.line(), place.column())).unzip();
        let json = to_text(&ErrorLine {
            piece: error.piece(),
            line,
            column,
            code: error.code().map(WarningKind::code),
            message: error.message(),
            help: error.help(),
            fixes: error.fixes(),
        });
        let is_new = self.known_errors.insert((line.zip(column), error.message().to_owned()));
        self.errors.extend(is_new.then_some(json));
        is_new
    }

    /// How many different errors there are.
    pub(super) fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            None => self.write_table(out),
            Some(Format::JsonLines) => {
                out.write_all(self.pieces.as_bytes())?;
                self.warnings
                    .iter()
                    .try_for_each(|line| writeln!(out, "{{\"warning\": {line}}}"))?;
                self.errors.iter().try_for_each(|line| writeln!(out, "{{\"error\": {line}}}"))
            }
            Some(_) => {
                write!(out, "{{\"ok\": {}", self.errors.is_empty())?;
                write_list(out, "pieces", self.pieces.lines())?;
                write_list(out, "warnings", self.warnings.iter().map(String::as_str))?;
                write_list(out, "errors", self.errors.iter().map(String::as_str))?;
                out.write_all(b"}\n")
            }
        }
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let headings = HEADINGS[..PADDED + usize::from(self.has_remarks)].concat() + "\n";
        let first: Cells = std::array::from_fn(|column| [HEADINGS[column].len() as u16; 2]);
        let widths = std::array::from_fn(|column| self.widths[column].max(first[column][1]) + 2);
        if self.piece_count > 0 {
            write_rows(out, headings.as_bytes(), &[first], widths)?;
            write_rows(out, self.pieces.as_bytes(), &self.rows, widths)?;
        }
        let counts = [
            (self.piece_count, "valid piece"),
            (self.errors.len(), "error"),
            (self.warning_count, "warning"),
        ];
        writeln!(out, "{}", counts.map(|(count, noun)| counted(count, noun)).join(", "))
    }
}

/// Pads the cells of each line of `text` to their `widths`.
fn write_rows(
    out: &mut impl Write,
    mut text: &[u8],
    rows: &[Cells],
    widths: [u16; PADDED],
) -> io::Result<()> {
    let mut line = Vec::new();
    for cells in rows {
        let padded = cells.iter().zip(widths).map(|(&[bytes, own], width)| bytes + width - own);
        line.clear();
        line.resize(usize::from(padded.clone().sum::<u16>()) + SHORT, b' ');
        let mut at = 0;
        for (cell, room) in cells.iter().zip(padded) {
            let length = usize::from(cell[0]);
            // A copy of a fixed length takes no call, and spaces then cover what was too much.
            match text.first_chunk::<SHORT>().filter(|_| length <= SHORT) {
                Some(bytes) => line[at..at + SHORT].copy_from_slice(bytes),
                None => line[at..at + length].copy_from_slice(&text[..length]),
            }
            line[at + length..][..SHORT].fill(b' ');
            (at, text) = (at + usize::from(room), &text[length..]);
        }
        let end = text.iter().position(|&byte| byte == b'\n').expect("each line ends");
        line.truncate(at);
        line.extend_from_slice(&text[..end]);
        line.truncate(line.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1));
        line.push(b'\n');
        out.write_all(&line)?;
        text = &text[end + 1..];
    }
    Ok(())
}

fn write_list<'a>(
    out: &mut impl Write,
    key: &str,
    lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    write!(out, ", \"{key}\": [")?;
    let mut end = "]";
    for line in lines {
        write!(out, "{}\n  {line}", if end == "]" { "" } else { "," })?;
        end = "\n]";
    }
    out.write_all(end.as_bytes())
}
