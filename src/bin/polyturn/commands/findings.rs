//! What `check` found, as a table or as JSON.

use std::collections::HashSet;

use polyturn::{Error, Form, Format, Piece, Point, Report, StateTable, Value, Warning};
use unicode_width::UnicodeWidthStr;

use crate::failure::shown;
use crate::reporter::counted;

const HEADINGS: [&str; 7] = ["piece", "form", "size", "area", "origin", "symmetry", "remarks"];
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Findings {
    /// `None` for a table.
    format: Option<Format>,
    /// A JSON object, or the columns with tabs between them.
    pieces: Vec<String>,
    warnings: Vec<String>,
    errors: Vec<String>,
    known_errors: HashSet<String>,
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(","))
}

fn point(point: Option<Point>) -> String {
    point.map_or("null".to_owned(), |point| {
        list([point.x, point.y].map(|value| Value::from(value).to_string()))
    })
}

fn warning(warning: &Warning) -> String {
    format!(
        r#"{{"code": "{}", "message": {}}}"#,
        warning.kind().code(),
        Value::from(warning.message())
    )
}

fn states(table: &StateTable) -> String {
    format!(
        r#"{{"direction": {}, "pivot": {}, "shifts": {}}}"#,
        Value::from(table.direction().map(|spin| spin.to_string())),
        point(table.pivot()),
        list(table.shifts().iter().copied().map(point))
    )
}

impl Findings {
    pub fn new(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn piece(&mut self, piece: &Piece, report: &Report, warnings: &[Warning]) {
        let size = piece
            .bounds()
            .map_or(Point::default(), |bounds| Point::new(bounds.width(), bounds.height()));
        let forms = piece.forms().map(Form::key);
        self.pieces.push(if self.format.is_some() {
            format!(
                r#"{{"name": {}, "forms": {}, "size": {}, "area": {}, "origin": {}, "symmetry": {{"order": {}, "mirror": {}}}, "same_as": {}, "states": {}, "warnings": {}}}"#,
                Value::from(piece.name()),
                list(forms.map(|form| Value::from(form).to_string())),
                point(Some(size)),
                Value::from(piece.area()),
                point(Some(piece.origin())),
                report.symmetry().order(),
                report.symmetry().has_mirror(),
                Value::from(report.same_as()),
                report.states().map_or("null".to_owned(), states),
                list(warnings.iter().map(warning)),
            )
        } else {
            let mut remarks: Vec<String> = warnings.iter().map(|warning| warning.kind().code().to_owned()).collect();
            remarks.dedup();
            remarks.extend(report.states().map(StateTable::to_string));
            remarks.extend(report.same_as().map(|other| format!("same shape as {}", short(other))));
            let size = format!("{}×{}", Value::from(size.x), Value::from(size.y));
            let (area, forms) = (Value::from(piece.area()), forms.collect::<Vec<_>>().join(","));
            let (name, origin, symmetry) = (short(piece.name()), piece.origin(), report.symmetry());
            format!("{name}\t{forms}\t{size}\t{area}\t{origin}\t{symmetry}\t{}", remarks.join("; "))
        });
    }

    pub fn file_warnings(&mut self, warnings: &[Warning]) {
        self.warnings.extend(warnings.iter().map(warning));
    }

    /// Says whether the error is a new one.
    pub fn error(&mut self, error: &Error) -> bool {
        let place = error.location();
        let json = format!(
            r#"{{"piece": {}, "line": {}, "column": {}, "message": {}, "help": {}}}"#,
            Value::from(error.piece()),
            Value::from(place.map(|place| place.line())),
            Value::from(place.map(|place| place.column())),
            Value::from(error.message()),
            Value::from(error.help()),
        );
        let is_new = self.known_errors.insert(json.clone());
        self.errors.extend(is_new.then_some(json));
        is_new
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub fn render(&self, warning_count: usize) -> String {
        let lines = |items: &[String]| match items {
            [] => "[]".to_owned(),
            _ => format!("[\n  {}\n]", items.join(",\n  ")),
        };
        match self.format {
            None => self.table(warning_count),
            Some(Format::JsonLines) => {
                let tagged = |key, item: &String| format!("{{\"{key}\": {item}}}\n");
                let pieces = self.pieces.iter().map(|piece| format!("{piece}\n"));
                let warnings = self.warnings.iter().map(|warning| tagged("warning", warning));
                pieces
                    .chain(warnings)
                    .chain(self.errors.iter().map(|error| tagged("error", error)))
                    .collect()
            }
            Some(_) => format!(
                "{{\"ok\": {}, \"pieces\": {}, \"warnings\": {}, \"errors\": {}}}\n",
                self.errors.is_empty(),
                lines(&self.pieces),
                lines(&self.warnings),
                lines(&self.errors)
            ),
        }
    }

    fn table(&self, warning_count: usize) -> String {
        let has_remarks = self.pieces.iter().any(|row| !row.ends_with('\t'));
        let headings = HEADINGS[..HEADINGS.len() - usize::from(!has_remarks)].join("\t");
        let rows =
            || [&headings].into_iter().filter(|_| !self.pieces.is_empty()).chain(&self.pieces);
        let mut widths = [0; HEADINGS.len() - 1];
        for row in rows() {
            widths
                .iter_mut()
                .zip(row.split('\t'))
                .for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        let mut table = String::new();
        for row in rows() {
            for (cell, width) in row.split('\t').zip(widths.into_iter().chain([0])) {
                table += cell;
                table += &" ".repeat(width.saturating_sub(cell.width()) + 2);
            }
            table.truncate(table.trim_end_matches(' ').len());
            table.push('\n');
        }
        let counts = [
            (self.pieces.len(), "valid piece"),
            (self.errors.len(), "error"),
            (warning_count, "warning"),
        ];
        table + &counts.map(|(count, noun)| counted(count, noun)).join(", ") + "\n"
    }
}

fn short(name: &str) -> String {
    let more = if name.chars().nth(LONGEST_NAME).is_some() { "…" } else { "" };
    shown(&name.chars().take(LONGEST_NAME).collect::<String>()) + more
}
