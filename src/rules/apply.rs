//! Gives each binding its new value, by its role.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use super::altitudes::{self, Landing};
use super::bind::{Binding, Style, Typed, bind};
use super::grid::{Token, TypedGrid};
use super::motion::Motion;
use super::ring;
use super::role::{Doubt, Options, Other, Role, Rule};
use crate::error::{Error, Result};
use crate::escape::{printable, quoted};
use crate::fix::Fix;
use crate::grid::{Directions, Value, turned_index};
use crate::json::{Node, Patches, Tokens, without_comments};
use crate::math::Point;
use crate::math::decimal::sum;
use crate::warning::{Warning, WarningKind};

impl<'a> Binding<'a> {
    /// Patches the value to where `motion` takes it. `thing` shows how its author types.
    pub(crate) fn patch(
        &self,
        patches: &mut Patches,
        (motion, thing): (&Motion, Node<'a>),
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let doubt = self.rule.doubt.as_deref();
        // A grid meets a doubt about the values of its cells one by one.
        let is_about_cells =
            |own: &Doubt| self.rule.role == Role::Grid && matches!(own.other, Other::Turns(_));
        let Some(doubt) = doubt.filter(|own| !is_about_cells(own)) else {
            return self.patch_as(self.rule, patches, (motion, thing), warnings);
        };
        let result = |rule: &Rule| {
            let (mut own, mut rounded) = (Patches::default(), Vec::new());
            self.patch_as(rule, &mut own, (motion, thing), &mut rounded)
                .ok()
                .filter(|()| rounded.is_empty())
                .map(|()| own)
        };
        let matters = match &doubt.other {
            Other::Stays => result(self.rule).is_none_or(|own| !own.is_empty()),
            Other::Turns(options) => {
                result(self.rule) != result(&self.rule.clone().with(options.clone()))
            }
            Other::Changes => !motion.is_still(),
            Other::ChangesInAMirror => motion.flip || result(self.rule).is_none(),
        };
        if matters {
            doubt.raise(motion, warnings).map_err(|error| self.found.node().blame(error))?;
        }
        match doubt.other {
            Other::Turns(_) | Other::ChangesInAMirror => {
                self.patch_as(self.rule, patches, (motion, thing), warnings)
            }
            Other::Stays | Other::Changes => Ok(()),
        }
    }

    fn patch_as(
        &self,
        rule: &Rule,
        patches: &mut Patches,
        (motion, thing): (&Motion, Node<'a>),
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let node = self.found.node();
        let done = match (&self.typed, rule.role) {
            (Typed::Grid(grid), _) => {
                grid.patch(patches, (motion, thing), [self.rule].into_iter(), warnings)
            }
            (Typed::Size(size), _) => {
                let (width, height) = size.sides();
                let own = motion.sizes.filter(|sizes| sizes[0].x == width).map(|sizes| sizes[0].y);
                let square = rule.may_be_a_side().then_some(width);
                let height = height.or(own).or(square).ok_or_else(|| {
                    node.expected(&format!("a width and a height under {}", quoted(&rule.path)))
                        .with_help("one number will do only as the width of a grid, or as a square's \"size\"")
                })?;
                let new = motion.size(Point::new(width, height));
                let new = new.ok_or_else(|| {
                    node.blame(no_slant(rule, motion, "the size of an upright box"))
                })?;
                size.size
                    .iter()
                    .zip([new.x, new.y])
                    .for_each(|(&old, side)| patches.number(old, side));
                Ok(())
            }
            (Typed::Place(numbers, _), role) => {
                let old = numbers.value();
                let new = match (role, rule.options.unit, rule.options.square) {
                    (_, Some(unit), _) => motion.pixels(old, unit),
                    (Role::Point, _, Some(side)) => Some((motion.square(old.0, side), None)),
                    (Role::Point | Role::Polygon, ..) => Some((motion.snapped(old.0)?, None)),
                    (Role::Rect, ..) => motion.rect(old),
                    (Role::Carried, ..) => motion.carried(old),
                    _ => motion.area(old),
                };
                new.ok_or_else(|| no_slant(rule, motion, "an upright box"))
                    .and_then(|new| numbers.write(patches, new, motion.swaps_axes()))
            }
            (Typed::Vector(numbers), _) => {
                numbers.write(patches, (motion.vector(numbers.value().0), None), false)
            }
            (Typed::Ring(shape), _) => motion.outline(shape).and_then(|new| {
                let (mut parts, old) = (new.parts(), node);
                match (parts.next(), parts.next()) {
                    (Some(only), None) if only.holes().len() == 0 => {
                        let (place, grid) =
                            (&|own| motion.point(own), motion.step(shape.corners()));
                        let landing = Landing { place, grid, is_flipped: motion.flip };
                        let origins = altitudes::origins([old].into_iter(), &new, landing)?;
                        if new == *shape && origins.is_none() {
                            return Ok(());
                        }
                        patches.print(old, thing, |own| {
                            ring::print(own, old, only.corners(), origins.as_deref())
                        })
                    }
                    _ if new == *shape => Ok(()),
                    _ => {
                        let message =
                            format!("snapping breaks the ring under {}", quoted(&rule.path));
                        let error = Error::coded(WarningKind::Vanished, message);
                        Err(error.with_fixes([Fix::new("", "--snap", "none")]))
                    }
                }
            }),
            (Typed::Angle(old), _) => {
                patches.number(node, turned_angle(*old, &rule.options, motion));
                Ok(())
            }
            (Typed::Words(words), _) => facing(patches, (self, words), motion, warnings),
            (Typed::Sides(sides), _) => shift_sides(patches, (rule, sides), motion, warnings),
        };
        done.map_err(|error| node.blame(error))
    }
}

fn no_slant(rule: &Rule, motion: &Motion, what: &str) -> Error {
    let when = if motion.lattice.is_square() {
        "at a slant".into()
    } else {
        format!("on {}", motion.lattice.noun())
    };
    Error::invalid(format!("{} is {what}, which cannot turn {when}", quoted(&rule.path)))
        .with_help("turn by a right angle; --skip or the role \"keep\" leaves a value as it is")
}

/// One of each kind is enough to point to the cause.
fn tell(warnings: &mut Vec<Warning>, kind: WarningKind, message: impl FnOnce() -> String) {
    if warnings.iter().all(|told| told.kind() != kind) {
        warnings.push(Warning::new(kind, message()));
    }
}

fn tell_rounded(warnings: &mut Vec<Warning>, what: impl FnOnce() -> String) {
    tell(warnings, WarningKind::DirectionRounded, || {
        format!("{} has no direction for this angle, so it took the nearest", what())
    });
}

fn turned_angle(old: f64, options: &Options, motion: &Motion) -> f64 {
    let (full, degrees) = (options.full.unwrap_or(360.0), motion.angle.cw_degrees());
    if motion.is_still() {
        return old;
    }
    // A flip negates the bearing, which is counted from `start`.
    let (own, degrees) =
        if motion.flip { (-old, sum([degrees, -2.0 * options.start])) } else { (old, degrees) };
    let by = if full == 360.0 { degrees } else { degrees * full / 360.0 };
    let new = sum([own, if options.is_ccw { -by } else { by }]);
    // In radians, four quarters miss a whole turn by a rounding.
    let turns = new / full;
    if (turns - turns.round()).abs() < 1e-14 { 0.0 } else { sum([new, -turns.floor() * full]) }
}

/// What `value` becomes, if it is in one of `sets`.
pub(crate) fn direction<'s>(
    mut sets: impl Iterator<Item = &'s Directions>,
    value: &Value,
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Option<Value> {
    let (new, is_rounded) =
        sets.find_map(|set| set.on(motion.lattice).turned(value, motion.angle, motion.flip))?;
    if is_rounded {
        tell_rounded(warnings, || quoted(&value.symbol()));
    }
    Some(new)
}

fn facing(
    patches: &mut Patches,
    (binding, words): (&Binding, &[Node]),
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let (Rule { path, options, .. }, node) = (binding.rule, binding.found.node());
    let unknown = |warnings: &mut Vec<Warning>, value: Value| {
        tell(warnings, WarningKind::UnknownDirection, || {
            let (value, path) = (printable(value.as_json(), 40), quoted(path));
            format!(
                "{value} under {path} is no direction that its set can turn, so it stays; --facing KEY=a,b,c,d names another set"
            )
        });
    };
    // Beside north and south, up and down are the third axis.
    let has_height = words.iter().any(|word| {
        ["north", "east", "south", "west"]
            .iter()
            .any(|own| word.symbol().symbol().eq_ignore_ascii_case(own))
    });
    let mut new = Vec::with_capacity(words.len());
    for old in words.iter().map(|word| word.symbol()) {
        let is_height =
            has_height && ["up", "down"].iter().any(|own| old.symbol().eq_ignore_ascii_case(own));
        let sets = options.set.iter().chain(&options.directions);
        let turned =
            if is_height { Some(old.clone()) } else { direction(sets, &old, motion, warnings) };
        if turned.is_none() && options.set.is_some() && old.as_json() != "null" {
            unknown(warnings, old.clone());
        }
        new.push(turned.unwrap_or(old));
    }
    // Two keys that would become one are better left alone.
    if node.is_object() && new.iter().collect::<HashSet<_>>().len() < new.len() {
        unknown(warnings, node.compact());
        return Ok(());
    }
    words.iter().zip(new).try_for_each(|(&old, new)| {
        patches.print(old, binding.found.holder, |printer| {
            printer.value(Some(old), &new);
            Ok(())
        })
    })
}

fn shift_sides(
    patches: &mut Patches,
    (rule, sides): (&Rule, &[Node]),
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let starts = if sides.len() == motion.lattice.sides() { motion.first_sides } else { [0.0; 2] };
    for (index, &side) in sides.iter().enumerate() {
        let (to, is_rounded) = turned_index(index, sides.len(), starts, motion.angle, motion.flip);
        if is_rounded {
            tell_rounded(warnings, || format!("the list {}", quoted(&rule.path)));
        }
        let mut text = entry(side, rule.inner.iter(), motion, warnings)?;
        if motion.flip && rule.options.is_ordered {
            text = reversed(text)?;
        }
        if text != sides[to].text() {
            patches.replace(sides[to].span(), &text);
        }
    }
    Ok(())
}

/// A string or a list, backwards.
fn reversed(text: String) -> Result<String> {
    let ((tokens, root), mut patches) = (Tokens::document(text)?, Patches::default());
    let side = tokens.root(root);
    let items: Vec<Node> = side.items().collect();
    items
        .iter()
        .zip(items.iter().rev())
        .for_each(|(old, new)| patches.replace(old.span(), new.text()));
    if let Some(text) = side.string() {
        patches.print(side, side, |printer| {
            printer.string(Some(side), &text.graphemes(true).rev().collect::<String>());
            Ok(())
        })?;
    }
    Ok(patches.applied(side))
}

/// The text of a cell or a side, with what `rules` name in it turned.
fn entry<'a>(
    node: Node<'a>,
    rules: impl Iterator<Item = &'a Rule> + Clone,
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Result<String> {
    let style = Style { lattice: motion.lattice, has_cells: true, ..Style::default() };
    let mut patches = Patches::default();
    for binding in bind(node, rules, style)? {
        binding.patch(&mut patches, (motion, node), warnings)?;
    }
    Ok(patches.applied(node))
}

impl<'a> TypedGrid<'a> {
    /// Turns the grid, and by `rules` the values of its cells.
    pub(crate) fn patch(
        &self,
        patches: &mut Patches,
        (motion, thing): (&Motion, Node<'a>),
        rules: impl Iterator<Item = &'a Rule> + Clone,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let named = || rules.clone().next().expect("a further grid has a rule");
        let Point { x, y } = self.extent();
        let turned = if motion.swaps_axes() { Point::new(y, x) } else { Point::new(x, y) };
        if !motion.is_right() {
            return Err(no_slant(named(), motion, "a blank or second grid"));
        } else if motion.size(self.extent()) != Some(turned) {
            let error = Error::invalid(format!(
                "the shape's box changes, and {} cannot follow",
                quoted(&named().path)
            ));
            return Err(error.with_help("leave --normalize and --as out"));
        } else if motion.is_still() {
            return Ok(());
        }
        let inner = rules.clone().flat_map(|rule| &rule.inner);
        let has_sets =
            rules.clone().any(|rule| !rule.options.directions.is_empty() || rule.doubt.is_some());
        let has_inner = inner.clone().next().is_some();
        if !has_sets && let Some(done) = self.turn_bytes(patches, (motion, thing)) {
            return done;
        }
        self.turn(patches, (motion, thing), |out, token| {
            let new =
                has_sets.then(|| cell_direction(rules.clone(), &token.value(), motion, warnings));
            match (token, new.transpose().map_err(|error| self.node.blame(error))?.flatten()) {
                (Token::Character(_), Some(new)) => out.push_str(&new.symbol()),
                (Token::Character(old), None) => out.push_str(old),
                (Token::Value(old), Some(new)) => out.push_str(&old.retyped(&new, thing)),
                (Token::Value(old), None) if has_inner => {
                    out.push_str(&without_comments(entry(old, inner.clone(), motion, warnings)?));
                }
                (Token::Value(old), None) if old.is_scalar() => out.push_str(old.text()),
                (Token::Value(old), None) => out.push_str(&old.copy()),
            }
            Ok(())
        })
    }
}

/// What the `value` of a cell becomes, if `rules` say that it is a direction.
fn cell_direction<'a>(
    rules: impl Iterator<Item = &'a Rule> + Clone,
    value: &Value,
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Result<Option<Value>> {
    let new =
        direction(rules.clone().flat_map(|rule| &rule.options.directions), value, motion, warnings);
    for doubt in rules.filter_map(|rule| rule.doubt.as_deref()).filter(|_| new.is_none()) {
        let matters = match &doubt.other {
            Other::Turns(other) => {
                direction(other.directions.iter(), value, motion, &mut Vec::new())
                    .is_some_and(|own| own != *value)
            }
            _ => !motion.is_still(),
        };
        if matters {
            doubt.raise(motion, warnings)?;
        }
    }
    Ok(new)
}

/// The `value` of a cell after `motion`. `rules` are those of its grid.
pub(crate) fn turn_cell<'a>(
    value: &Value,
    rules: impl Iterator<Item = &'a Rule> + Clone,
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Result<Value> {
    let inner: Vec<&Rule> = rules.clone().flat_map(|rule| &rule.inner).collect();
    match cell_direction(rules, value, motion, warnings)? {
        Some(new) => Ok(new),
        None if inner.is_empty() => Ok(value.clone()),
        None => {
            let (tokens, root) = Tokens::of(value);
            let text = entry(tokens.root(root), inner.into_iter(), motion, warnings);
            text.map(Value::raw).map_err(Error::without_place)
        }
    }
}

/// The text of `thing` after those of its `bindings` have followed `motion`.
pub(crate) fn turn_object<'a, 'b>(
    thing: Node<'a>,
    bindings: impl IntoIterator<Item = &'b Binding<'a>>,
    motion: &Motion,
    warnings: &mut Vec<Warning>,
) -> Result<String>
where
    'a: 'b,
{
    let mut patches = Patches::default();
    bindings.into_iter().try_for_each(|own| own.patch(&mut patches, (motion, thing), warnings))?;
    Ok(patches.applied(thing))
}
