//! The one error type.

use std::ops::Range;
use std::path::Path;
use std::{fmt, io};

use crate::escape::{printable, quoted};
use crate::fix::Fix;
use crate::warning::{Warning, WarningKind};

/// Why something was refused, where, and how to mend it.
///
/// `Display` gives one line with the place, the piece and the cause. Users' text in it is escaped,
/// so it is safe to print.
///
/// ```
/// use polyturn::{ErrorKind, PieceSet};
///
/// let json = r#"{"name": "bow", "corners": [[0,0],[4,4],[4,0],[0,4]]}"#;
/// let error = PieceSet::from_json(json).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Shape);
/// assert_eq!(error.piece(), Some("bow"));
/// assert!(error.message().starts_with("edges cross at (2, 2)"));
/// assert!(error.help().is_some());
/// assert_eq!(error.location().map(|place| place.line()), Some(1));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    code: Option<WarningKind>,
    fixes: Vec<Fix>,
    /// What to do where no flag helps.
    advice: Option<String>,
    /// The fixes and the advice, in words.
    help: Option<String>,
    piece: Option<String>,
    clue: Option<Clue>,
    /// Whether it says that there is no piece where one should be.
    is_no_piece: bool,
    point: Option<[f64; 2]>,
    io_kind: Option<io::ErrorKind>,
    location: Option<Location>,
}

/// What a reader needs to find an error's place in the text.
#[derive(Clone, Debug)]
pub(crate) enum Clue {
    /// A byte range of the text.
    Span(Range<usize>),
    /// A point of the piece, after skipping that many equal ones.
    Point([f64; 2], usize),
}

/// The broad class of an [`Error`].
///
/// ```
/// use polyturn::{ErrorKind, PieceSet};
///
/// assert_eq!(PieceSet::from_json("[[1,").unwrap_err().kind(), ErrorKind::Syntax);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are not JSON, even read leniently.
    Syntax,
    /// A key, a value or an argument is missing or is not what it must be.
    Invalid,
    /// The file can be read in more than one way; its fixes name the options that settle it.
    Ambiguous,
    /// The corners or cells make no valid shape.
    Shape,
    /// The input is past a stated limit.
    Limit,
    /// No piece or rotation system has that name.
    NotFound,
    /// The input could not be read, or the output written.
    Io,
}

/// `Result` with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The broad class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without the place or the piece. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it. Options are named as the command line spells them.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The stable code of a doubt or a loss, such as [`WarningKind::Guessed`]. Where the same thing
    /// is allowed to happen, it is a [`Warning`] of this kind.
    pub fn code(&self) -> Option<WarningKind> {
        self.0.code
    }

    /// The flags that settle it, likeliest first. [`Fix`] has an example.
    pub fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    /// The name of the piece at fault, unescaped.
    pub fn piece(&self) -> Option<&str> {
        self.0.piece.as_deref()
    }

    /// The place in the input, for an error that came from text.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The point of the shape that is at fault, such as where its edges cross.
    pub fn point(&self) -> Option<[f64; 2]> {
        self.0.point
    }

    /// Why reading or writing failed, for an [`ErrorKind::Io`].
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            message,
            code: None,
            fixes: Vec::new(),
            advice: None,
            help: None,
            piece: None,
            clue: None,
            is_no_piece: false,
            point: None,
            io_kind: None,
            location: None,
        }))
    }

    /// An error that has a code.
    pub(crate) fn coded(code: WarningKind, message: impl Into<String>) -> Self {
        let kind = match code {
            WarningKind::Guessed | WarningKind::UnknownKey => ErrorKind::Ambiguous,
            WarningKind::LeftOut | WarningKind::NotATurn => ErrorKind::Invalid,
            _ => ErrorKind::Shape,
        };
        let mut error = Self::new(kind, message);
        error.0.code = Some(code);
        error
    }

    /// The same thing as a warning, where it is allowed. The error must have a code.
    pub(crate) fn allowed(self) -> Warning {
        let Details { code, message, help, piece, fixes, .. } = *self.0;
        let message = help.into_iter().fold(message, |message, help| format!("{message}; {help}"));
        let mut warning = Warning::new(code.expect("only coded errors are allowed"), message);
        if let Some(name) = piece {
            Warning::attribute(std::slice::from_mut(&mut warning), &name);
        }
        warning.with_fixes(fixes)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn shape(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Shape, message)
    }

    pub(crate) fn reading(cause: io::Error) -> Self {
        Self::io("read the input", &cause)
    }

    pub(crate) fn writing(cause: io::Error) -> Self {
        Self::io("write the output", &cause)
    }

    pub(crate) fn reading_from(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::io(&format!("read {}", printable(&path.to_string_lossy(), 400)), &cause)
    }

    #[cfg(feature = "files")]
    pub(crate) fn writing_to(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::io(&format!("write {}", printable(&path.to_string_lossy(), 400)), &cause)
    }

    pub(crate) fn no_piece() -> Self {
        Self::coded(WarningKind::LeftOut, "it has no piece, so it replaces no file")
            .with_help("check the input, or remove the output first")
    }

    fn io(job: &str, cause: &io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, format!("cannot {job}: {cause}"));
        error.0.io_kind = Some(cause.kind());
        error
    }

    pub(crate) fn for_no_piece(mut self) -> Self {
        self.0.is_no_piece = true;
        self
    }

    pub(crate) fn is_no_piece(&self) -> bool {
        self.0.is_no_piece
    }

    pub(crate) fn with_point(mut self, point: impl Into<[f64; 2]>) -> Self {
        self.0.point = Some(point.into());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.advice = Some(help.into());
        self.0.help = Fix::prose(&self.0.fixes, self.0.advice.as_deref());
        self
    }

    /// Ends the help of a doubt in the way out that always works.
    pub(crate) fn or_rules(self) -> Self {
        let edit = self.0.advice.iter().map(|edit| format!("{edit}; or ")).collect::<String>();
        self.with_help(edit + "edit what `polyturn rules FILE` prints, and give it to --rules")
    }

    pub(crate) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.0.fixes.extend(fixes);
        self.0.help = Fix::prose(&self.0.fixes, self.0.advice.as_deref());
        self
    }

    /// Puts `subject` before the message.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    pub(crate) fn in_piece(mut self, name: &str) -> Self {
        self.0.piece = Some(name.to_owned());
        self
    }

    pub(crate) fn with_clue(mut self, clue: Clue) -> Self {
        self.0.clue = Some(clue);
        self
    }

    /// For an error whose span is of another text than the one that will locate it.
    pub(crate) fn without_place(mut self) -> Self {
        self.0.clue = None;
        self
    }

    pub(crate) fn at_point(self, point: impl Into<[f64; 2]>) -> Self {
        self.with_clue(Clue::Point(point.into(), 0))
    }

    /// Where its span starts, to put several in order.
    pub(crate) fn start(&self) -> Option<usize> {
        if let Some(Clue::Span(span)) = self.clue() { Some(span.start) } else { None }
    }

    pub(crate) fn clue(&self) -> Option<&Clue> {
        self.0.clue.as_ref()
    }

    pub(crate) fn with_location(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }
}

impl fmt::Display for Error {
    /// The alternate form, `{:#}`, leaves the place out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.location().filter(|_| !f.alternate()) {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        if let Some(piece) = self.piece() {
            write!(f, "piece {}: ", quoted(piece))?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// A place in the input, with the text around it.
///
/// ```
/// let error = polyturn::PieceSet::from_json("{\n\"cells\": [[0.5, 1]]}").unwrap_err();
/// let place = error.location().unwrap();
/// assert_eq!((place.line(), place.column()), (2, 11));
/// assert_eq!(&place.excerpt()[place.highlight()], "[0.5, 1]");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) excerpt: String,
    pub(crate) highlight: Range<usize>,
    pub(crate) span: Range<usize>,
}

impl Location {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The bytes that are meant, in the text as UTF-8 without a byte order mark.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// A short part of the line, safe to print.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of [`excerpt`](Self::excerpt) that are meant.
    pub fn highlight(&self) -> Range<usize> {
        self.highlight.clone()
    }
}
