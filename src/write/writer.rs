//! A whole file, one piece or orientation on each line.

use std::io::Write;

use super::geojson::{RESERVED, push_feature};
use super::object::{Object, push_digits};
use super::piece::is_ours;
use crate::error::{Error, Result};
use crate::escape::push_json_string;
use crate::grid::{Cell, Form, Lattice};
use crate::math::Grid;
use crate::piece::{Header, Orientations, Piece, PieceSet, Settings, Turn, Turned};
use crate::read::keys::{DOCUMENT_KEYS, VERSION_2_KEYS};
use crate::read::options::Format;
use crate::warning::Warning;

/// How much text is gathered before it is passed on.
const BUFFER: usize = 256 << 10;

/// Writes pieces as they come. It buffers, so the output is whole only after
/// [`finish`](Self::finish).
///
/// ```
/// use polyturn::{Format, Header, Piece, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::JsonLines, &Header::default());
/// writer.write(&Piece::from_rows("dot", ["#"])?)?;
/// assert_eq!(writer.finish()?, b"{\"name\": \"dot\", \"origin\": [0.5,0.5], \"rows\": [\"#\"]}\n");
/// # Ok::<(), polyturn::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    sink: Sink<W>,
    format: Format,
    /// What a piece need not state.
    inherited: Settings,
    /// Whether a document says version 2.
    is_version_2: bool,
    buffer: String,
    /// Whether the next piece needs no comma before it.
    is_first: bool,
    is_part: bool,
    /// Whether a piece must turn as it does now when it is read with no document and no flags.
    is_alone: bool,
}

impl<W: Write> Writer<W> {
    /// Starts a file. JSON Lines has no place for the header's own keys.
    pub fn new(sink: W, format: Format, header: &Header) -> Self {
        let mut writer =
            Self { is_first: true, is_part: false, ..Self::part(sink, format, header) };
        match format {
            Format::Json => {
                let (is_version_2, mut document) =
                    (writer.is_version_2, Object::open(&mut writer.buffer));
                document.key("version").push(if is_version_2 { '2' } else { '1' });
                push_json_string(document.key("y_axis"), header.settings.y_axis().word());
                document.settings(
                    &header.settings,
                    &Settings { y_axis: header.settings.y_axis, ..Settings::default() },
                    true,
                );
                document.version_2_settings(&header.settings, &Settings::default());
                document.properties(&header.properties, |key| {
                    is_one_of(key, DOCUMENT_KEYS)
                        || (is_version_2 && is_one_of(key, &VERSION_2_KEYS))
                });
                document.key("pieces").push('[');
            }
            Format::GeoJson => {
                let mut collection = Object::open(&mut writer.buffer);
                collection.key("type").push_str("\"FeatureCollection\"");
                for (key, value) in &header.properties {
                    let prefix = if is_one_of(key, &RESERVED) { "document/" } else { "" };
                    collection.user_key(&format!("{prefix}{key}")).push_str(value.as_json());
                }
                collection.key("features").push('[');
            }
            Format::JsonLines | Format::Tiled => {}
        }
        writer
    }

    /// Starts a stretch of a file, so that threads can write at once. Hand what it writes to
    /// [`append`](Self::append).
    ///
    /// ```
    /// use polyturn::{Format, PieceSet, Writer};
    ///
    /// let set = PieceSet::tetrominoes();
    /// let mut whole = Writer::new(Vec::new(), Format::Json, set.header());
    /// for some in set.pieces().chunks(3) {
    ///     let mut part = Writer::part(Vec::new(), Format::Json, set.header());
    ///     some.iter().try_for_each(|piece| part.write(piece))?;
    ///     whole.append(&part.finish()?)?;
    /// }
    /// assert_eq!(whole.finish()?, set.to_json().as_bytes());
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn part(sink: W, format: Format, header: &Header) -> Self {
        let mut inherited =
            if format == Format::Json { header.settings.clone() } else { Settings::default() };
        // A step that equals the cell size is not written, so it follows each piece's cell size.
        inherited.grid_step =
            inherited.grid_step.filter(|&grid| grid != Grid::Step(inherited.cell_size()));
        Self {
            sink: Sink { inner: sink, failure: None },
            format,
            inherited,
            is_version_2: header.has_version_2_pieces || header.settings.need_version_2(),
            buffer: String::with_capacity(BUFFER / 2),
            is_first: false,
            is_part: true,
            is_alone: false,
        }
    }

    /// Starts a line for a piece that leaves its document.
    pub(crate) fn alone(sink: W) -> Self {
        Self { is_alone: true, ..Self::part(sink, Format::JsonLines, &Header::default()) }
    }

    /// Adds the next bytes from a [`part`](Self::part) with the same format and header.
    ///
    /// # Errors
    ///
    /// If the sink fails.
    pub fn append(&mut self, mut bytes: &[u8]) -> Result<()> {
        if self.is_first && !bytes.is_empty() {
            (self.is_first, bytes) = (false, bytes.strip_prefix(b",").unwrap_or(bytes));
        }
        self.drain(0)?;
        self.sink.inner.write_all(bytes).map_err(Error::writing)
    }

    /// Writes one piece.
    ///
    /// # Errors
    ///
    /// If the sink fails, the format is Tiled, GeoJSON needs an outline of more than 1,000,000
    /// corners, or the piece needs version 2 and the header is of a set that does not.
    pub fn write(&mut self, piece: &Piece) -> Result<()> {
        self.check_format()?;
        if self.format == Format::GeoJson {
            return self.feature(piece, None);
        }
        self.open_piece(piece, false)?.close();
        self.end_record()
    }

    /// The same, in one of our own formats, for a piece that has no shape but these digits.
    #[inline]
    pub(crate) fn write_digits(
        &mut self,
        piece: &Piece,
        at: Cell,
        size: [usize; 2],
        digit: impl Fn(usize, usize) -> u8,
    ) -> Result<()> {
        debug_assert!(self.format != Format::GeoJson && !self.is_alone, "those need its cells");
        self.check_format()?;
        let object = self.open_with(piece, false, |object, _| {
            object.origin(piece);
            push_digits(object.key("matrix"), size, |x, y| b'0' + digit(x, y));
            object.at(at);
        });
        object?.close();
        self.end_record()
    }

    /// Writes a piece as it is, with a table of its orientations, and returns their warnings.
    /// GeoJSON gets a feature for each orientation instead.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write) and [`Piece::orientations`]. The file is then left unfinished.
    ///
    /// ```
    /// use polyturn::{Format, Header, Orientations, Piece, Writer};
    ///
    /// let mut writer = Writer::new(Vec::new(), Format::Json, &Header::default());
    /// let warnings = writer.write_orientations(&Piece::from_rows("I", ["###"])?, Orientations::new())?;
    /// let json = String::from_utf8(writer.finish()?).unwrap();
    /// assert!(warnings.is_empty() && json.contains(r#"{"cw": 270, "flipped": false"#));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn write_orientations(
        &mut self,
        piece: &Piece,
        which: Orientations,
    ) -> Result<Vec<Warning>> {
        self.check_format()?;
        let mut warnings = Vec::new();
        let mut all = piece.orientations(which).peekable();
        if let Some(Err(error)) = all.peek() {
            return Err(error.clone());
        }
        if self.format != Format::GeoJson {
            self.open_piece(&piece.restated(which)?, true)?.key("orientations").push('[');
        }
        for (index, turned) in all.enumerate() {
            let turned = turned?;
            warnings.extend_from_slice(turned.warnings());
            if self.format == Format::GeoJson {
                self.feature(turned.piece(), Some(&turned))?;
                continue;
            }
            self.buffer.push_str(if index > 0 { "," } else { "" });
            self.buffer.push_str(if self.format == Format::Json { "\n    " } else { "" });
            let mut orientation = Object::open(&mut self.buffer);
            orientation.label(&turned);
            orientation.geometry(turned.piece(), &mut |text| self.sink.take(text, BUFFER));
            let keys = piece.has_things_on_it().then(|| turned.piece().turned_keys());
            orientation.properties(&keys.unwrap_or_default(), |key| {
                is_ours(key) || is_one_of(key, &["cw", "flipped"])
            });
            orientation.close();
            self.drain(BUFFER)?;
        }
        if self.format != Format::GeoJson {
            self.buffer.push_str(if self.format == Format::Json { "\n  ]}" } else { "]}" });
            self.end_record()?;
        }
        Ok(warnings)
    }

    /// Ends the file, and gives the sink back, flushed.
    ///
    /// # Errors
    ///
    /// If the sink fails.
    pub fn finish(mut self) -> Result<W> {
        self.check_format()?;
        if !self.is_part && self.format != Format::JsonLines {
            self.buffer.push_str(if self.is_first { "]}\n" } else { "\n]}\n" });
        }
        self.drain(0)?;
        self.sink.inner.flush().map_err(Error::writing)?;
        Ok(self.sink.inner)
    }

    #[inline]
    fn check_format(&self) -> Result<()> {
        match self.format {
            Format::Tiled => Err(Error::invalid("a Tiled file can be read, but not written")),
            _ => Ok(()),
        }
    }

    #[inline]
    fn start_record(&mut self) {
        if self.format != Format::JsonLines {
            self.buffer.extend((!self.is_first).then_some(','));
            self.buffer.push_str("\n  ");
        }
        self.is_first = false;
    }

    #[inline]
    fn open_piece(&mut self, piece: &Piece, has_table: bool) -> Result<Object<'_>> {
        self.open_with(piece, has_table, |object, sink| {
            object.geometry(piece, &mut |text| sink.take(text, BUFFER));
        })
    }

    #[inline]
    fn open_with(
        &mut self,
        piece: &Piece,
        has_table: bool,
        geometry: impl FnOnce(&mut Object, &mut Sink<W>),
    ) -> Result<Object<'_>> {
        let (is_line, needs_version_2) =
            (self.format == Format::JsonLines, piece.settings.need_version_2());
        // Values may make squares look like the three numbers of hexagons.
        let says_square = self.is_alone
            && piece.settings.lattice == Some(Lattice::Square)
            && piece.tiles.as_ref().is_some_and(|tiles| tiles.has_values());
        let is_version_2 = if is_line { needs_version_2 || says_square } else { self.is_version_2 };
        if needs_version_2 && !is_version_2 {
            let error =
                Error::invalid("it needs version 2, and the document was begun as version 1");
            return Err(error
                .in_piece(piece.name())
                .with_help("write JSON Lines, or put such a piece first"));
        }
        self.start_record();
        let mut object = Object::open(&mut self.buffer);
        if is_line && is_version_2 {
            object.key("version").push('2');
        }
        push_json_string(object.key("name"), piece.name());
        let says_step = self.is_alone && piece.shape.is_some();
        object.settings(&piece.settings, &self.inherited, !says_step && piece.snaps_unasked());
        // A line is read by itself, so it cannot learn this from its neighbours.
        let is_apart = says_step || (is_line && piece.shape.is_some());
        if is_apart && piece.is_among_decimals() && piece.is_whole() {
            push_json_string(object.key("grid_step"), "none");
        }
        if says_square {
            push_json_string(object.key("lattice"), "square");
        }
        object.version_2_settings(&piece.settings, &self.inherited);
        geometry(&mut object, &mut self.sink);
        object.properties(&piece.properties, |key| {
            is_ours(key)
                || (is_line && is_one_of(key, DOCUMENT_KEYS))
                || (has_table && is_one_of(key, &["orientations"]))
                || (is_version_2 && is_one_of(key, &VERSION_2_KEYS))
        });
        Ok(object)
    }

    fn feature(&mut self, piece: &Piece, label: Option<&Turned>) -> Result<()> {
        if !piece.lattice().is_square() {
            return self
                .feature(piece.turn(Turn::default().with_forms([Form::Corners]))?.piece(), label);
        }
        self.start_record();
        push_feature(&mut self.buffer, piece, label)?;
        self.end_record()
    }

    #[inline]
    fn end_record(&mut self) -> Result<()> {
        if self.format == Format::JsonLines {
            self.buffer.push('\n');
        }
        self.drain(BUFFER)
    }

    /// Passes the buffer on if it holds more than `most` bytes.
    #[inline]
    fn drain(&mut self, most: usize) -> Result<()> {
        self.sink.take(&mut self.buffer, most);
        self.sink.failure.take().map_or(Ok(()), Err)
    }
}

/// Keeps the first failure, so that code in the middle of a piece need not handle one.
#[derive(Debug)]
struct Sink<W> {
    inner: W,
    failure: Option<Error>,
}

impl<W: Write> Sink<W> {
    /// Empties `text` if it holds more than `most` bytes.
    #[inline]
    fn take(&mut self, text: &mut String, most: usize) {
        if text.len() > most {
            self.failure = self
                .failure
                .take()
                .or_else(|| self.inner.write_all(text.as_bytes()).err().map(Error::writing));
            text.clear();
        }
    }
}

fn is_one_of(key: &str, ours: &[&str]) -> bool {
    ours.iter().any(|own| own.eq_ignore_ascii_case(key.trim()))
}

impl PieceSet {
    /// The set as a native piece file. [`Writer`] has the other formats.
    ///
    /// ```
    /// let set = polyturn::PieceSet::from_json("[[1]]")?;
    /// let piece = r#"{"name": "1", "origin": [0.5,0.5], "matrix": [[1]]}"#;
    /// assert_eq!(set.to_json(), format!("{{\"version\": 1, \"y_axis\": \"down\", \"pieces\": [\n  {piece}\n]}}\n"));
    /// # Ok::<(), polyturn::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        let mut writer = Writer::new(Vec::new(), Format::Json, &self.header);
        let bytes = self
            .pieces
            .iter()
            .try_for_each(|piece| writer.write(piece))
            .and_then(|()| writer.finish());
        // Memory never refuses a write, and only text was written.
        bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
    }
}
