//! The notations of a grid. At a right angle it is a permutation of its tokens, so each keeps its
//! spelling.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;

use super::motion::Motion;
use crate::error::Result;
use crate::grid::{Cell, Form, Picture, Value, is_empty_symbol, row_width};
use crate::json::{Holds, Node, Patches, Printer};
use crate::math::{Angle, Isometry, Point, YAxis};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    /// `[[0,1],[1,1]]`
    Matrix,
    /// `[0,1,1,1]`
    Flat,
    /// `[".#", "##"]`, or one string of several lines.
    Rows,
}

#[derive(Clone, Copy)]
pub(crate) struct TypedGrid<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) layout: Layout,
    /// The width and the height, neither of which is zero.
    pub(crate) size: [usize; 2],
    /// Whether no row is short.
    pub(crate) is_even: bool,
}

/// One cell of a grid.
pub(super) enum Token<'a, 'r> {
    Value(Node<'a>),
    Character(&'r str),
}

/// The rows of a list of strings, or of one string.
fn text_rows(node: Node<'_>) -> Vec<Cow<'_, str>> {
    match node.drawing() {
        Some(text) => {
            text.trim_matches(['\n', '\r']).lines().map(|row| row.to_owned().into()).collect()
        }
        None => node.items().filter_map(Node::drawing).collect(),
    }
}

impl<'a> TypedGrid<'a> {
    /// A matrix or rows, unless `node` is neither, or has no cell.
    pub(crate) fn of_rows(node: Node<'a>) -> Option<Self> {
        let (mut least, mut width, mut height) = (usize::MAX, 0, 0);
        let mut add =
            |own: usize| (least, width, height) = (least.min(own), width.max(own), height + 1);
        let layout = match node.holds() {
            Holds::ARRAYS if node.is_array() => {
                node.items().map(Node::len).for_each(add);
                Layout::Matrix
            }
            Holds::STRINGS if node.is_array() => {
                node.items().filter_map(Node::drawing).for_each(|row| add(row_width(&row)));
                Layout::Rows
            }
            _ if node.is_string() => {
                text_rows(node).iter().for_each(|row| add(row_width(row)));
                Layout::Rows
            }
            _ => return None,
        };
        (width > 0).then_some(Self { node, layout, size: [width, height], is_even: least == width })
    }

    /// A flat list, if it makes whole rows of `width`, and as many as any `height` says.
    pub(crate) fn flat(node: Node<'a>, (width, height): (f64, Option<f64>)) -> Option<Self> {
        let rows = node.len() as f64 / width;
        let fits =
            width.fract() == 0.0 && rows.fract() == 0.0 && height.is_none_or(|own| own == rows);
        let size = [width as usize, rows as usize];
        (node.is_array() && fits && rows > 0.0).then_some(Self {
            node,
            layout: Layout::Flat,
            size,
            is_even: true,
        })
    }

    /// The reading that has one of `sizes`, or else any that needs none.
    pub(crate) fn read(
        node: Node<'a>,
        mut sizes: impl Iterator<Item = (f64, Option<f64>)>,
    ) -> Option<Self> {
        let rows = Self::of_rows(node);
        let sized = |(width, height): (f64, Option<f64>)| {
            let fits =
                |own: &Self| own.extent().x == width && height.is_none_or(|h| own.extent().y == h);
            // Without a height, ["ab", "cd"] beside a width of 1 could be anything.
            let may_be_flat = (height.is_some() || rows.is_none_or(|own| own.size[0] == 1))
                && !node.first().is_some_and(Node::is_array);
            rows.filter(fits).or_else(|| Self::flat(node, (width, height)).filter(|_| may_be_flat))
        };
        sizes.find_map(sized).or(rows)
    }

    pub(crate) fn extent(&self) -> Point {
        self.size.map(|side| side as f64).into()
    }

    /// Calls `each` with every cell, row by row, and with `None` for each that a short row lacks.
    pub(super) fn each_token(
        &self,
        mut each: impl FnMut(Option<Token<'a, '_>>) -> Result<()>,
    ) -> Result<()> {
        let width = self.size[0];
        match self.layout {
            Layout::Flat => self.node.items().try_for_each(|own| each(Some(Token::Value(own)))),
            Layout::Matrix => self.node.items().try_for_each(|row| {
                let mut values = row.items();
                (0..width).try_for_each(|_| each(values.next().map(Token::Value)))
            }),
            Layout::Rows => text_rows(self.node).iter().try_for_each(|row| {
                let mut characters = row.graphemes(true);
                (0..width).try_for_each(|_| each(characters.next().map(Token::Character)))
            }),
        }
    }

    /// The cells that are values, as the characters of rows are not.
    pub(super) fn values(&self) -> impl Iterator<Item = Node<'a>> {
        let is_flat = self.layout == Layout::Flat;
        let rows = self.node.items().filter(move |_| !is_flat).chain(is_flat.then_some(self.node));
        rows.flat_map(Node::items)
    }

    /// Whether `test` holds for the value of some cell.
    pub(crate) fn any(&self, mut test: impl FnMut(&Value) -> bool) -> bool {
        let stop = || self.node.error("");
        let found = self.each_token(|token| match token {
            Some(token) if test(&token.value()) => Err(stop()),
            _ => Ok(()),
        });
        found.is_err()
    }

    /// The cells that are not empty, from (0, 0).
    pub(crate) fn filled(&self, y_axis: YAxis) -> Vec<(Cell, Value)> {
        let ([width, height], mut index, mut all) = (self.size.map(|side| side as i64), 0, vec![]);
        let done = self.each_token(|token| {
            let (x, row) = (index % width, index / width);
            let cell = Cell::new(x, if y_axis == YAxis::Up { height - 1 - row } else { row });
            let value = token.map(|token| token.value());
            all.extend(
                value.filter(|own| !is_empty_symbol(own, None, self.form())).map(|own| (cell, own)),
            );
            index += 1;
            Ok(())
        });
        done.map_or(Vec::new(), |()| all)
    }

    pub(crate) fn form(&self) -> Form {
        if self.layout == Layout::Rows { Form::Rows } else { Form::Matrix }
    }

    /// What pads a short row: the commonest empty symbol.
    fn blank(&self) -> Value {
        let mut counts = BTreeMap::new();
        self.any(|value| {
            if is_empty_symbol(value, None, self.form()) {
                *counts.entry(value.as_json().to_owned()).or_insert(0) += 1;
            }
            false
        });
        let usual = if self.layout == Layout::Rows { "\".\"" } else { "0" };
        counts
            .into_iter()
            .max_by_key(|each| each.1)
            .map_or(Value::raw(usual), |own| Value::raw(own.0))
    }

    /// Its cells, if they are the characters of even rows, and each is one byte as it is typed.
    fn bytes(&self) -> Option<Vec<u8>> {
        let text = self.node.text();
        let is_plain = self.layout == Layout::Rows && self.is_even && self.node.is_array();
        (is_plain && text.is_ascii() && !text.contains('\\')).then(|| {
            let mut all = Vec::with_capacity(self.size[0] * self.size[1]);
            let rows = self.node.items().filter_map(Node::string);
            rows.for_each(|row| all.extend_from_slice(row.as_bytes()));
            all
        })
    }

    /// Does what [`turn`](Self::turn) does if no cell changes, unless the cells are not bytes.
    pub(super) fn turn_bytes(
        &self,
        patches: &mut Patches,
        (motion, example): (&Motion, Node<'a>),
    ) -> Option<Result<()>> {
        Picture::check_size(self.size[0], self.size[1]).ok()?;
        let old = self.bytes()?;
        let ([width, height], source) = sources(self.size, motion.angle, motion.flip);
        let mut new = Vec::with_capacity(old.len());
        (0..height).for_each(|y| new.extend((0..width).map(|x| old[source(x, y)])));
        let new = str::from_utf8(&new).ok()?;
        Some(patches.print(self.node, example, |printer| {
            printer.list(self.node, height, |printer, old, y| {
                printer.string(old, &new[y * width..][..width]);
                Ok(())
            })
        }))
    }

    /// Patches the grid to be turned by a right angle. `cell` appends the new text of each cell.
    pub(super) fn turn(
        &self,
        patches: &mut Patches,
        (motion, example): (&Motion, Node<'a>),
        cell: impl FnMut(&mut String, Token<'a, '_>) -> Result<()>,
    ) -> Result<()> {
        let (size, source) = sources(self.size, motion.angle, motion.flip);
        self.arrange(patches, example, (size, |x, y| Some(source(x, y))), cell)
    }

    /// Patches the grid to have `size`, and in each cell the old one with the index that `source`
    /// gives, or else a blank.
    pub(super) fn arrange(
        &self,
        patches: &mut Patches,
        example: Node<'a>,
        (size, source): ([usize; 2], impl Fn(usize, usize) -> Option<usize>),
        mut cell: impl FnMut(&mut String, Token<'a, '_>) -> Result<()>,
    ) -> Result<()> {
        let (node, [width, height]) = (self.node, self.size);
        Picture::check_size(width, height).map_err(|error| node.blame(error))?;
        if self.layout == Layout::Rows {
            node.check_characters()?;
        }
        let is_full = self.is_even
            && [source(0, 0), source(size[0] - 1, size[1] - 1)].iter().all(Option::is_some);
        let blank = if is_full { Value::raw("0") } else { self.blank() };
        let blank =
            if self.layout == Layout::Rows { blank.symbol() } else { blank.as_json().into() };
        // Where the text of each cell starts. Nothing is kept while all are one byte long.
        let (mut texts, mut starts, mut count) = (String::new(), Vec::new(), 0);
        self.each_token(|token| {
            match token {
                Some(token) => cell(&mut texts, token)?,
                None => texts.push_str(&blank),
            }
            count += 1;
            if texts.len() != count || !starts.is_empty() {
                starts.reserve_exact(width * height + 1 - starts.len());
                starts.extend((starts.len()..count).chain([texts.len()]).map(|own| own as u32));
            }
            Ok(())
        })?;

        let start = |index: usize| starts.get(index).map_or(index, |&own| own as usize);
        let text = |x, y| match source(x, y) {
            Some(index) => &texts[start(index)..start(index + 1)],
            None => &*blank,
        };
        let put = |printer: &mut Printer<'a>, old, x, y| {
            printer.text(old, text(x, y));
            Ok(())
        };
        patches.print(node, example, |printer| match self.layout {
            Layout::Flat => {
                printer.rows(node, size[0] * size[1], [width, size[0]], |own, old, index| {
                    put(own, old, index % size[0], index / size[0])
                })
            }
            Layout::Matrix => {
                // An empty row shows nothing of how a value is typed, so it is no worse a pattern.
                printer.list(node, size[1], |printer, row, y| {
                    printer
                        .list(row.expect("it has rows"), size[0], |own, old, x| put(own, old, x, y))
                })
            }
            Layout::Rows => {
                let row = |y| (0..size[0]).map(|x| text(x, y)).collect();
                print_rows(printer, node, (0..size[1]).map(row).collect())
            }
        })
    }
}

impl Token<'_, '_> {
    pub(super) fn value(&self) -> Value {
        match *self {
            Self::Value(node) => node.symbol(),
            Self::Character(character) => Value::from_symbol(character),
        }
    }
}

/// The size of a grid after a right angle, and for each new cell the index of the old one.
#[inline]
pub(crate) fn sources(
    size: [usize; 2],
    angle: Angle,
    flip: bool,
) -> ([usize; 2], impl Fn(usize, usize) -> usize + use<>) {
    // The first row is the top one under either axis.
    let seen = Isometry::new(angle, flip, YAxis::Down, Point::default());
    let images = [seen.direction(Point::new(1.0, 0.0)), seen.direction(Point::new(0.0, 1.0))];
    let is_swapped = images[0].x == 0.0;
    // The index is a sum over the old axes, each of which runs forward or back.
    let [(left, across), (top, down)] = [(0, 1), (1, size[0])].map(|(axis, step)| {
        let is_forward = images[axis].x + images[axis].y > 0.0;
        if is_forward { (0, step as isize) } else { ((size[axis] - 1) * step, -(step as isize)) }
    });
    let steps = if is_swapped { [down, across] } else { [across, down] };
    let source = move |x: usize, y: usize| {
        (left + top).wrapping_add_signed(x as isize * steps[0] + y as isize * steps[1])
    };
    (if is_swapped { [size[1], size[0]] } else { size }, source)
}

/// Prints `rows` as `old` is typed: as a list of strings, or as one string of several lines.
pub(crate) fn print_rows<'a>(
    printer: &mut Printer<'a>,
    old: Node<'a>,
    rows: Vec<String>,
) -> Result<()> {
    let Some(text) = old.string() else {
        return printer.list(old, rows.len(), |printer, old, index| {
            printer.string(old, &rows[index]);
            Ok(())
        });
    };
    let start = text.len() - text.trim_start_matches(['\n', '\r']).len();
    let end = text.trim_end_matches(['\n', '\r']).len();
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    // Without a line end, a string is not read as rows.
    let loses_its_lines = rows.len() == 1 && start == 0 && end == text.len() && text.contains('\n');
    let last = if loses_its_lines { line_end } else { &text[end..] };
    printer.string(Some(old), &[&text[..start], &rows.join(line_end), last].concat());
    Ok(())
}
