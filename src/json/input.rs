//! Takes bytes from a reader: a whole document, or whole lines as they arrive.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::decode::Encoding;
use super::scan::Scanner;
use super::source::{Source, line_ends};
use super::tokens::{Root, Tokens};
use crate::error::{Error, Location, Result};
use crate::limits;

/// How much is asked for at a time.
const BLOCK: usize = 64 << 10;

/// What starts each text of an RFC 8142 sequence. There it takes the place of a line end.
const RECORD_SEPARATOR: u8 = 0x1e;

#[derive(Debug)]
pub(crate) struct Input<R> {
    reader: R,
    /// UTF-8, without a byte order mark.
    buffer: Vec<u8>,
    /// Where the last line of the buffer starts, which may not be whole.
    line_start: usize,
    /// The number of the buffer's first line.
    line: usize,
    /// How many bytes have been handed on.
    offset: usize,
    has_started: bool,
    has_ended: bool,
    is_sequence: bool,
    pub(crate) encoding: Encoding,
    pub(crate) has_mark: bool,
}

/// The bytes that stand between two values.
fn separators(is_sequence: bool) -> [u8; 2] {
    if is_sequence { [RECORD_SEPARATOR; 2] } else { [b'\n', b'\r'] }
}

/// Whether a line holds nothing to read.
fn is_blank(line: &[u8]) -> bool {
    if let [b'[' | b'{' | b'"', ..] = line.trim_ascii_start() {
        return false;
    }
    let text = String::from_utf8_lossy(line);
    Scanner::new(&text, Vec::new()).gap(0) == Some(text.len())
}

impl<R: Read> Input<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            line_start: 0,
            line: 1,
            offset: 0,
            has_started: false,
            has_ended: false,
            is_sequence: false,
            encoding: Encoding::Utf8,
            has_mark: false,
        }
    }

    /// Reads once, so that a line is seen as soon as it has been written.
    fn read_block(&mut self) -> Result<()> {
        let start = self.buffer.len();
        if start > limits::DOCUMENT_BYTES {
            let error = Error::limit("the document is past the limit of 2 GiB");
            return Err(error.with_help("write it as JSON Lines, one piece on each line"));
        }
        if start - self.line_start > limits::LINE_BYTES {
            let line = self.line + line_ends(&self.buffer, 0..self.line_start).count();
            let location = Location {
                line,
                column: 1,
                excerpt: String::new(),
                highlight: 0..0,
                span: self.offset + self.line_start..self.offset + start,
            };
            let error =
                Error::limit("the line is past the limit of 512 MiB").with_location(location);
            return Err(error.with_help("put each piece on a line of its own"));
        }
        // Doubling could ask for more memory than a capped process has, for no need.
        if self.buffer.capacity() - start < BLOCK
            && self.buffer.try_reserve_exact(BLOCK + start / 4).is_err()
        {
            return Err(Error::limit("the input is past the limit of the memory that is free"));
        }
        self.buffer.resize(start + BLOCK, 0);
        let outcome = self.reader.read(&mut self.buffer[start..]);
        self.buffer.truncate(start + outcome.as_ref().map_or(0, |&count| count.min(BLOCK)));
        match outcome {
            Ok(count) => self.has_ended = count == 0,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::reading(error)),
        }
        Ok(())
    }

    fn fill(&mut self) -> Result<()> {
        let start = self.buffer.len().saturating_sub(1);
        self.read_block()?;
        if !std::mem::replace(&mut self.has_started, true) {
            self.settle_encoding()?;
            self.is_sequence = self.buffer.first() == Some(&RECORD_SEPARATOR);
        }
        self.find_line_start(start);
        Ok(())
    }

    fn find_line_start(&mut self, from: usize) {
        // The last byte may be a carriage return whose line feed is still to come.
        let fresh = &self.buffer[from..];
        let last = if self.is_sequence {
            memchr::memrchr(RECORD_SEPARATOR, fresh)
        } else {
            let whole = fresh.strip_suffix(b"\r").unwrap_or(fresh);
            memchr::memrchr2(b'\n', b'\r', whole).map(|last| last + 1)
        };
        self.line_start = last.map_or(self.line_start, |last| from + last);
    }

    fn settle_encoding(&mut self) -> Result<()> {
        while self.buffer.len() < 3 && !self.has_ended {
            self.read_block()?;
        }
        let mark;
        (self.encoding, mark) = Encoding::of(&self.buffer);
        self.has_mark = mark > 0;
        self.buffer.drain(..mark);
        while self.buffer.is_empty() && !self.has_ended {
            self.read_block()?;
        }
        if self.encoding != Encoding::Utf8 {
            while !self.has_ended {
                let start = self.buffer.len();
                self.read_block()?;
                self.find_line_start(start);
            }
            self.buffer = self.encoding.decode(std::mem::take(&mut self.buffer), 1)?.into_bytes();
            self.line_start = 0;
        }
        Ok(())
    }

    /// The span of the first line from `start` on that is not blank.
    fn next_line(&mut self, mut start: usize) -> Result<Option<Range<usize>>> {
        loop {
            // Only the last block can end the line, so a file of one line is not searched twice.
            let mut from = start;
            while self.line_start <= start && !self.has_ended {
                if self.has_started && !self.is_sequence {
                    from = self.buffer.len().saturating_sub(1).max(start);
                }
                self.fill()?;
            }
            let length = self.buffer.len();
            let end = line_ends(&self.buffer, from..length).next().unwrap_or(length);
            if start == end {
                return Ok(None);
            } else if !is_blank(&self.buffer[start..end]) {
                return Ok(Some(start..end));
            }
            start = end;
        }
    }

    /// Whether the input is a sequence, or its first line is a whole value and another follows.
    pub(crate) fn is_json_lines(&mut self) -> Result<bool> {
        let Some(first) = self.next_line(0)? else { return Ok(false) };
        if self.is_sequence {
            return Ok(true);
        }
        let Some(second) = self.next_line(first.end)? else { return Ok(false) };
        let starts_value = |line: &[u8]| {
            line.trim_ascii_start().first().is_some_and(|byte| b"[{\xef".contains(byte))
        };
        let first = &self.buffer[first];
        Ok(starts_value(first)
            && starts_value(&self.buffer[second])
            && Tokens::document(String::from_utf8_lossy(first).into_owned()).is_ok())
    }

    /// All that is left, which stays to be taken.
    pub(crate) fn peek(&mut self) -> Result<&[u8]> {
        while !self.has_ended {
            self.fill()?;
        }
        Ok(&self.buffer)
    }

    /// Undoes [`document`](Self::document).
    #[cfg(feature = "tiled")]
    pub(crate) fn put_back(&mut self, text: &str) {
        self.buffer = text.into();
    }

    /// All that is left.
    pub(crate) fn document(&mut self) -> Result<String> {
        self.peek()?;
        self.line_start = 0;
        Encoding::Utf8.decode(std::mem::take(&mut self.buffer), self.line)
    }

    /// The whole lines that have arrived, at least one unless the input has ended. The first
    /// that it gives are not all blank, as a file is judged by its first value.
    pub(crate) fn lines(&mut self) -> Result<Option<Lines>> {
        let mut blank = 0;
        while !self.has_ended {
            let ends = separators(self.is_sequence);
            let mut fresh = self.buffer[blank..self.line_start].split(|byte| ends.contains(byte));
            if self.line_start > 0 && (self.offset > 0 || !fresh.all(is_blank)) {
                break;
            }
            blank = self.line_start;
            self.fill()?;
        }
        let mut end = if self.has_ended { self.buffer.len() } else { self.line_start };
        // The lines before one that is not UTF-8 are good, whether or not they came with it.
        if let Err(error) = str::from_utf8(&self.buffer[..end]) {
            let [one, other] = separators(self.is_sequence);
            let last = memchr::memrchr2(one, other, &self.buffer[..error.valid_up_to()]);
            let start = last.map(|last| last + usize::from(!self.is_sequence));
            end = start.filter(|&start| start > 0).unwrap_or(end);
        }
        let rest = self.buffer.split_off(end);
        let (mut bytes, first_line) = (std::mem::replace(&mut self.buffer, rest), self.line);
        bytes.shrink_to_fit();
        self.line_start = self.line_start.saturating_sub(end);
        self.line += line_ends(&bytes, 0..bytes.len()).count();
        let text = Encoding::Utf8.decode(bytes, first_line)?;
        let offset = self.offset;
        self.offset += text.len();
        Ok((!text.is_empty()).then(|| Lines::at(text, first_line, offset, self.is_sequence)))
    }
}

/// Some whole lines of JSON Lines, or texts of a sequence.
#[derive(Debug)]
pub(crate) struct Lines {
    pub(crate) source: Arc<Source>,
    /// Those that are not blank, without the spaces around them.
    pub(crate) spans: Vec<Range<usize>>,
    pub(crate) has_comments: bool,
    pub(crate) is_sequence: bool,
}

impl Lines {
    pub(crate) fn new(text: String, is_sequence: bool) -> Self {
        Self::at(text, 1, 0, is_sequence)
    }

    fn at(text: String, first_line: usize, offset: usize, is_sequence: bool) -> Self {
        let (mut spans, mut has_comments, mut start) = (Vec::new(), false, 0);
        let [one, other] = separators(is_sequence);
        for end in memchr::memchr2_iter(one, other, text.as_bytes()).chain([text.len()]) {
            let line = text[std::mem::replace(&mut start, end + 1)..end].trim_ascii_end();
            // Files that were joined together keep their byte order marks.
            let value = line.trim_start_matches('\u{feff}').trim_ascii_start();
            if is_blank(value.as_bytes()) {
                has_comments |= value.contains('/');
            } else {
                let first = value.as_ptr().addr() - text.as_ptr().addr();
                spans.push(first..first + value.len());
            }
        }
        Self {
            source: Arc::new(Source::new(text, first_line, offset)),
            spans,
            has_comments,
            is_sequence,
        }
    }

    /// Those before the line that has the offset `at` of the input.
    pub(crate) fn before(&self, at: usize) -> Self {
        let (text, [one, other]) = (self.source.text(), separators(self.is_sequence));
        let at = at.saturating_sub(self.source.offset).min(text.len());
        let last = memchr::memrchr2(one, other, &text.as_bytes()[..at]);
        let text = &text[..last.map_or(0, |last| last + usize::from(!self.is_sequence))];
        Self::at(text.to_owned(), self.source.first_line, self.source.offset, self.is_sequence)
    }

    /// The whole line around the value at `span`, with its end. In a sequence, its whole record.
    pub(crate) fn around(&self, span: Range<usize>) -> Range<usize> {
        let text = self.source.text();
        let start = text[..span.start].trim_end_matches([' ', '\t', RECORD_SEPARATOR.into()]).len();
        start..line_ends(text.as_bytes(), span.end..text.len()).next().unwrap_or(text.len())
    }

    /// The tokens of all lines, and for each its value or its located error.
    pub(crate) fn scan(&self) -> (Tokens, Vec<Result<Root>>) {
        let mut tokens = Tokens::new(self.source.clone());
        let roots = self.spans.iter().map(|span| {
            tokens.push_value(span.clone()).map_err(|error| {
                if self.source.text()[span.clone()].ends_with(['[', '{', ',']) {
                    error.with_help(
                        "this is read as JSON Lines, so put each whole value on one line",
                    )
                } else {
                    error
                }
            })
        });
        let roots = roots.collect();
        (tokens, roots)
    }
}
