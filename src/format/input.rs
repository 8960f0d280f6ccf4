//! Takes bytes from a reader: a whole document, or whole lines as they arrive.

use std::io::{self, Read};

use super::json::{Encoding, Source, decode};
use crate::error::{Error, ErrorKind, Location, Result};
use crate::limits;

/// How much is asked for at a time.
const BLOCK: usize = 64 << 10;

#[derive(Debug)]
pub(super) struct Input<R> {
    reader: R,
    /// UTF-8, with a line feed for every lone carriage return.
    buffer: Vec<u8>,
    /// The offset just after the last line feed in the buffer.
    line_start: usize,
    /// The number of the buffer's first line.
    line: usize,
    has_started: bool,
    has_ended: bool,
    pub(super) was_utf16: bool,
}

/// Whether a line holds nothing to read.
pub(super) fn is_blank(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    line.is_empty() || line.starts_with(b"//")
}

impl<R: Read> Input<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            line_start: 0,
            line: 1,
            has_started: false,
            has_ended: false,
            was_utf16: false,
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
            let line =
                self.line + memchr::memchr_iter(b'\n', &self.buffer[..self.line_start]).count();
            let location = Location { line, column: 1, excerpt: String::new(), highlight: 0..0 };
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
            Err(error) => {
                return Err(Error::new(ErrorKind::Io, format!("cannot read the input: {error}")));
            }
        }
        Ok(())
    }

    fn fill(&mut self) -> Result<()> {
        // The last byte may be a carriage return whose line feed was still to come.
        let mut start = self.buffer.len().saturating_sub(1);
        self.read_block()?;
        if !std::mem::replace(&mut self.has_started, true) {
            self.settle_encoding()?;
        }
        let fresh = start;
        while let Some(found) = memchr::memchr(b'\r', &self.buffer[start..]) {
            start += found + 1;
            if self.buffer.get(start).is_some_and(|&next| next != b'\n') {
                self.buffer[start - 1] = b'\n';
            }
        }
        if let Some(last) = memchr::memrchr(b'\n', &self.buffer[fresh..]) {
            self.line_start = fresh + last + 1;
        }
        Ok(())
    }

    fn settle_encoding(&mut self) -> Result<()> {
        while self.buffer.len() < 4 && !self.has_ended {
            self.read_block()?;
        }
        let (encoding, mark) = Encoding::of(&self.buffer)?;
        self.buffer.drain(..mark);
        if encoding != Encoding::Utf8 {
            while !self.has_ended {
                let start = self.buffer.len();
                self.read_block()?;
                let has_break = memchr::memchr2(b'\n', b'\r', &self.buffer[start..]).is_some();
                self.line_start = if has_break { start } else { self.line_start };
            }
            self.buffer = decode(std::mem::take(&mut self.buffer), encoding, 1)?.into_bytes();
            (self.line_start, self.was_utf16) = (0, true);
        }
        Ok(())
    }

    /// The span of the first line from `start` on that is not blank.
    fn next_line(&mut self, mut start: usize) -> Result<Option<std::ops::Range<usize>>> {
        loop {
            while self.line_start <= start && !self.has_ended {
                self.fill()?;
            }
            let rest = &self.buffer[start..];
            let end = start + memchr::memchr(b'\n', rest).map_or(rest.len(), |found| found + 1);
            if start == end {
                return Ok(None);
            } else if !is_blank(&self.buffer[start..end]) {
                return Ok(Some(start..end));
            }
            start = end;
        }
    }

    /// Whether the first line is a whole value, and another value starts on a later line.
    pub(super) fn is_json_lines(&mut self) -> Result<bool> {
        let Some(first) = self.next_line(0)? else { return Ok(false) };
        let Some(second) = self.next_line(first.end)? else { return Ok(false) };
        let starts_value = |line: &[u8]| {
            line.trim_ascii_start().first().is_some_and(|byte| b"[{\xef".contains(byte))
        };
        let first = &self.buffer[first];
        Ok(starts_value(first)
            && starts_value(&self.buffer[second])
            && Source::parse(String::from_utf8_lossy(first).into_owned(), 1).is_ok())
    }

    /// All that is left.
    pub(super) fn document(&mut self) -> Result<String> {
        while !self.has_ended {
            self.fill()?;
        }
        self.line_start = 0;
        decode(std::mem::take(&mut self.buffer), Encoding::Utf8, self.line)
    }

    /// The whole lines that have arrived, at least one unless the input has ended.
    pub(super) fn lines(&mut self) -> Result<Option<Source>> {
        while self.line_start == 0 && !self.has_ended {
            self.fill()?;
        }
        let end = if self.has_ended { self.buffer.len() } else { self.line_start };
        let rest = self.buffer.split_off(end);
        let (mut bytes, first_line) = (std::mem::replace(&mut self.buffer, rest), self.line);
        bytes.shrink_to_fit();
        self.line_start = 0;
        self.line += memchr::memchr_iter(b'\n', &bytes).count();
        let text = decode(bytes, Encoding::Utf8, first_line)?;
        Ok((!text.is_empty()).then(|| Source::new(text, first_line)))
    }
}

/// A line of JSON Lines, without the spaces around it.
pub(super) struct Line {
    pub(super) span: std::ops::Range<usize>,
    /// Where the line starts, spaces included.
    start: usize,
    number: usize,
}

impl Line {
    /// The lines of `block` that are not blank.
    pub(super) fn all(block: &Source) -> impl Iterator<Item = Self> {
        let (text, mut next) = (block.text(), 0);
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
        ends.zip(block.first_line()..).filter_map(move |(end, number)| {
            let mut start = std::mem::replace(&mut next, end + 1);
            // Files that were joined together keep their byte order marks.
            start += if text[start..end].starts_with('\u{feff}') { 3 } else { 0 };
            let line = text[start..end].trim_ascii_end();
            let span = start + line.len() - line.trim_ascii_start().len()..start + line.len();
            (!is_blank(line.as_bytes())).then_some(Self { span, start, number })
        })
    }

    /// The line as a text of its own, and the span of its value there.
    pub(super) fn parse(&self, block: &Source) -> Result<(Source, std::ops::Range<usize>)> {
        let text = &block.text()[self.start..self.span.end];
        let (source, index) = Source::parse(text.to_owned(), self.number).map_err(|error| {
            match text.ends_with(['[', '{', ',']) {
                true => error
                    .with_help("this is read as JSON Lines, so put each whole value on one line"),
                false => error,
            }
        })?;
        Ok((source, index.root))
    }
}
