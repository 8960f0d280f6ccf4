//! Cell lists, matrices and rows, in the notation that they came in.

use std::collections::HashMap;

use crate::error::{Error, Result};
use crate::grid::{Cell, Form, Spelling, Tiles, Value};
use crate::json::{Node, Printer, Tokens};
use crate::limits;
use crate::piece::{Piece, Settings};
use crate::read::build::points::{cell_value, coordinate_count, has_object_value, numbers_on};
use crate::read::plan::Notation;
use crate::rules::print_rows;
use crate::rules::ring::PairStyle;
use crate::rules::ring::is_flat;
use crate::rules::ring::{cannot_hold, print_point};

/// A list of cells and where each went, to keep their order. `None` if the cells are new ones.
pub(super) type CellOrder<'a, 'f> = Option<(Node<'a>, &'f dyn Fn(Cell) -> Cell)>;

/// A list of the cells of `piece`: first those that were there, in their order, and then the others.
pub(super) fn list<'a>(
    printer: &mut Printer<'a>,
    old: Node<'a>,
    piece: &Piece,
    tiles: &Tiles,
    order: CellOrder<'a, '_>,
    is_row_col: bool,
) -> Result<()> {
    if tiles.cells.len().max(old.len()) > limits::SAME_CELLS {
        let error =
            Error::limit("the list is past the limit of 2,097,152 cells in a file's own layout");
        return Err(old.blame(error.with_help("leave --to same and -i out")));
    }
    let cells = tiles.cells.to_list();
    if cells.is_empty() && piece.shape.is_none() {
        return Err(cannot_hold(old, "no cell"));
    }
    let swap = usize::from(is_row_col);
    let cell_at =
        |numbers: [f64; 2], swap: usize| Cell::new(numbers[swap] as i64, numbers[1 - swap] as i64);
    let mut sources: Vec<(Cell, Option<Node>)> = Vec::new();
    let earlier = order.map_or(old, |order| order.0);
    if is_flat(earlier) {
        let numbers: Vec<f64> = earlier.items().filter_map(Node::number).collect();
        sources.extend(numbers.as_chunks().0.iter().map(|&pair| (cell_at(pair, swap), None)));
    } else if order.is_some() {
        let source = |item: Node<'a>| {
            Some((
                cell_at(numbers_on(item, piece.lattice())?, if item.is_array() { swap } else { 0 }),
                Some(item),
            ))
        };
        sources.extend(earlier.items().filter_map(source));
    }
    let mut is_listed = vec![false; cells.len()];
    let mut new: Vec<(usize, Option<Node>)> = Vec::with_capacity(cells.len());
    for (index, item) in
        sources.into_iter().filter_map(|(cell, item)| Some((cells.index_of(order?.1(cell))?, item)))
    {
        is_listed[index] = true;
        new.push((index, item.filter(|_| earlier.start() == old.start())));
    }
    new.extend((0..cells.len()).filter(|&index| !is_listed[index]).map(|index| (index, None)));

    let spelling = Spelling::new(tiles, Form::Cells, None);
    let numbers =
        |index: usize| <[i64; 2]>::from(cells.as_slice()[index]).map(|number| number as f64);
    if is_flat(old) {
        if tiles.has_values() && piece.forms().count() == 1 {
            return Err(cannot_hold(old, "cells with values"));
        }
        return printer.rows(old, 2 * new.len(), [2, 2], |printer, old, at| {
            printer.number(old, numbers(new[at / 2].0)[(at % 2) ^ swap]);
            Ok(())
        });
    }
    // Beside a picture that has the values, a list that had none gets none.
    let is_plain = piece.forms.has_picture()
        && old.items().all(|item| item.len() == coordinate_count(item, &piece.settings));
    let (mut by_value, settings) = (None, &piece.settings);
    printer.list(old, new.len(), |printer, here, at| {
        let (index, source) = new[at];
        let value = spelling.filled(cells.palette_index(index)).filter(|_| !is_plain);
        let mut like = || {
            let all = by_value.get_or_insert_with(|| {
                old.items()
                    .map(|item| (cell_value(item, settings), item))
                    .collect::<HashMap<_, _>>()
            });
            all.get(&value.cloned())
                .copied()
                .or_else(|| old.items().find(|&item| holds(item, value, settings)))
        };
        let own = source.or(here).filter(|&item| holds(item, value, settings));
        let pattern = own
            .or_else(&mut like)
            .ok_or_else(|| cannot_hold(old, "a cell with another kind of value"))?;
        printer.instead(here, pattern, |printer| {
            cell(printer, pattern, numbers(index), value, is_row_col, settings)
        })
    })
}

/// The keys of an object value, in order.
fn keys_of(value: &Value) -> Vec<String> {
    let (tokens, root) = Tokens::of(value);
    tokens.root(root).members().map(|member| member.name().into_owned()).collect()
}

/// Whether a cell like `item` has room for `value`, and no key to spare.
fn holds(item: Node, value: Option<&Value>, settings: &Settings) -> bool {
    match (item.len() + 2 - coordinate_count(item, settings), value) {
        _ if item.is_array() => true,
        (2, None) => true,
        (3, Some(_)) if !has_object_value(item, settings) => true,
        (3.., Some(value)) => cell_value(item, settings)
            .is_some_and(|own| own == *value || keys_of(&own) == keys_of(value)),
        _ => false,
    }
}

fn cell<'a>(
    printer: &mut Printer<'a>,
    old: Node<'a>,
    numbers: [f64; 2],
    value: Option<&Value>,
    is_row_col: bool,
    settings: &Settings,
) -> Result<()> {
    let style = PairStyle { is_row_col, dimensions: settings.lattice().dimensions() };
    if cell_value(old, settings).as_ref() == value {
        return print_point(printer, old, numbers, style);
    }
    let numbers = [numbers[0], numbers[1], 0.0 - numbers[0] - numbers[1]];
    if old.is_array() {
        return printer.list(
            old,
            style.dimensions + usize::from(value.is_some()),
            |printer, old, index| {
                match value.filter(|_| index == style.dimensions) {
                    Some(value) => printer.value(old, value),
                    None => printer.number(old, numbers[style.axis(index)]),
                }
                Ok(())
            },
        );
    }
    let value = value.expect("a cell with keys holds only a value");
    let (tokens, root) = Tokens::of(value);
    let mut inner = tokens.root(root).members().map(|member| member.value.compact());
    let axis = old.axes(style.dimensions);
    printer.object(old, |printer, member| {
        match axis(&member) {
            Some(axis) => printer.number(Some(member.value), numbers[axis]),
            None if !has_object_value(old, settings) => printer.value(Some(member.value), value),
            None => printer.value(Some(member.value), &inner.next().expect("it has the same keys")),
        }
        Ok(())
    })
}

/// The matrix, flat list or rows of `piece`.
pub(super) fn picture<'a>(
    printer: &mut Printer<'a>,
    old: Node<'a>,
    notation: &Notation,
    piece: &Piece,
    tiles: &Tiles,
) -> Result<()> {
    let Some(frame) = tiles.frame().filter(|_| !tiles.cells.is_empty()) else {
        return Err(cannot_hold(old, "no cell"));
    };
    let own_empty = piece.empty_beside_zeros();
    let spelling =
        Spelling::new(tiles, notation.form(), piece.settings.empty.as_ref().or(own_empty.as_ref()));
    let [width, height] = frame.size().map(|side| side as usize);
    let mut rows = spelling.rows(frame, piece.y_axis());
    if notation.form() == Form::Rows {
        return print_rows(
            printer,
            old,
            rows.map(|row| row.map(Value::symbol).collect()).collect(),
        );
    }
    let spelt = author_spellings(old);
    let symbol = |printer: &mut Printer<'a>, old: Option<Node<'a>>, value: Option<&Value>| {
        let value = value.expect("there are as many as the frame has cells");
        match spelt
            .get(value)
            .filter(|_| old.is_none_or(|old| old.is_scalar() && old.symbol() != *value))
        {
            Some(&typed) => printer.copy(|printer| printer.same(typed)),
            None => printer.value(old, value),
        }
        Ok(())
    };
    match *notation {
        Notation::Flat { width: Some(own) } => {
            let mut values = rows.flatten();
            printer.rows(old, width * height, [own, width], |printer, old, _| {
                symbol(printer, old, values.next())
            })
        }
        // One row that has become several needs brackets around each.
        Notation::Flat { width: None } => {
            printer.out.push_str(if height > 1 { "[" } else { "" });
            for (index, mut row) in rows.enumerate() {
                let mut print = |printer: &mut Printer<'a>| {
                    printer.list(old, width, |printer, old, _| symbol(printer, old, row.next()))
                };
                if index == 0 {
                    print(printer)?;
                } else {
                    printer.out.push_str(&printer.comma());
                    printer.copy(print)?;
                }
            }
            printer.out.push_str(if height > 1 { "]" } else { "" });
            Ok(())
        }
        _ => printer.list(old, height, |printer, own, _| {
            let (own, mut row) = own.zip(rows.next()).ok_or_else(|| cannot_hold(old, "rows"))?;
            printer.list(own, width, |printer, old, _| symbol(printer, old, row.next()))
        }),
    }
}

/// The values of a matrix that are typed otherwise than we would, such as `1.0` and `'x'`.
fn author_spellings(matrix: Node) -> HashMap<Value, Node> {
    let rows = matrix.items().filter(|row| row.is_array());
    let values = rows.flat_map(Node::items).chain(matrix.items().filter(|item| item.is_scalar()));
    let odd = values.filter(|value| value.span().len() > 1).map(|value| (value.symbol(), value));
    odd.filter(|(symbol, value)| symbol.as_json() != value.text()).collect()
}
