//! Whether a place is on its piece.

use super::findings::{Finding, SURE};
use super::frame::{Frame, Kind};
use super::site::{Scan, Site};
use super::words::{ELSEWHERE, PARTS, PLACES, POSITIONS, STARTS, Words};
use crate::fix::Fix;
use crate::math::Point;
use crate::rules::{Other, Role};

const LONE: &str = "lies in the box of the piece, so it may be on it";

/// A value that reads as a place.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) path: String,
    pub(super) least: Point,
    pub(super) size: Option<Point>,
    pub(super) is_whole: bool,
    /// Those of its key.
    pub(super) words: Words,
    /// Whether it is a bare list of numbers, which may be anything.
    pub(super) is_bare: bool,
    /// Whether its numbers have no keys, as in that or in a `position` such as `[2, 0]`.
    pub(super) is_a_list: bool,
    pub(super) is_circle: bool,
    /// Whether it is the `position` of something.
    pub(super) is_its_position: bool,
    /// What `--carry` would name.
    pub(super) carried: Option<String>,
}

impl Place {
    /// `None` if it is not on the piece.
    pub(super) fn judge(&self, site: &Site, scan: &Scan) -> Option<Finding> {
        let (frame, words) = (&scan.frame, &self.words);
        let is_own_position = words.are_all("pos position location offset world board screen")
            && !site.path.contains('.')
            && !site.is_listed;
        let is_on_a_board =
            frame.is_small && (self.is_start(site) || words.end_in("offset shift test"));
        // A line of a plan goes "from" and "to".
        let is_an_end =
            site.path.contains("from") || (frame.kind == Kind::Outline && words.any("to"));
        let is_an_arrival =
            site.is_placed && words.any("spawn") && Words::of(&site.path).any("exit door portal");
        match frame.kind {
            _ if is_own_position || is_on_a_board => None,
            Kind::None if site.is_listed || words.any(PLACES) => {
                let doubt =
                    self.doubt(frame, "has places, and the piece has no box to turn them in");
                // A tile's pairs are as often the numbers of two sides.
                doubt.map(|own| if self.is_bare { own.with_fixes([]) } else { own })
            }
            Kind::None => None,
            _ if (words.any(ELSEWHERE) && !is_an_end) || is_an_arrival => self
                .doubt(frame, "fits the box, but may be a place in another room")
                .filter(|_| self.excess(frame) == 0.0),
            Kind::Outline => self.beside_an_outline(site, frame),
            _ if self.has_its_row_first(site, scan) => {
                let mut finding = self.doubt(frame, "seems to have its row first")?;
                finding.fixes.insert(0, Fix::switch("it has", "--row-col"));
                Some(finding)
            }
            _ if self.excess(frame) == 0.0 => {
                self.among_cells(site, frame).map(|own| self.beside_rows_first(own, scan))
            }
            _ => self.in_pixels(frame).or_else(|| self.outside_the_cells(site, frame)),
        }
    }

    fn is_start(&self, site: &Site) -> bool {
        self.words.any(STARTS) && !site.is_listed
    }

    fn counts_cells(&self, frame: &Frame) -> bool {
        frame.has_cells() && self.is_whole
    }

    fn excess(&self, frame: &Frame) -> f64 {
        let one = if self.counts_cells(frame) { Point::new(1.0, 1.0) } else { Point::default() };
        frame.excess(self.least, self.size.unwrap_or(one))
    }

    fn has_size(&self) -> bool {
        // A pair of ranges has an extent too, but is a cell.
        let is_a_pair = self.path.matches(',').count() + usize::from(self.is_bare) == 1;
        self.size.is_some() && (self.is_its_position || !is_a_pair)
    }

    fn found(&self, frame: &Frame, evidence: usize) -> Finding {
        let in_cells = self.counts_cells(frame);
        let role = match (in_cells, self.has_size()) {
            (false, false) => Role::Point,
            (false, true) => Role::Rect,
            (true, false) => Role::Cell,
            (true, true) => Role::Area,
        };
        let can_carry = in_cells == frame.has_cells() && (!in_cells || self.excess(frame) <= 1.0);
        let fix = self.carried.iter().filter(|_| can_carry);
        Finding::new(&self.path, role, evidence)
            .with_fixes(fix.map(|path| Fix::new("it is on the piece", "--carry", path)))
    }

    fn doubt(&self, frame: &Frame, why: &'static str) -> Option<Finding> {
        Some(self.found(frame, 1).in_doubt(why, Other::Changes))
    }

    /// It takes `"exit": [1, 2]`, and leaves `"enemies": [1, 2]`, which may be how many there are.
    fn is_named(&self, site: &Site) -> bool {
        let is_lone_pair = self.is_bare && !site.is_listed;
        match is_lone_pair {
            true => {
                (self.words.end_in(PLACES) && !self.words.end_in_a_plural())
                    || (self.words.any(PLACES)
                        && (self.words.end_in(POSITIONS) || self.words.end_in(STARTS)))
            }
            false => self.words.any(PLACES),
        }
    }

    fn beside_an_outline(&self, site: &Site, frame: &Frame) -> Option<Finding> {
        let (words, out, reach) = (&self.words, self.excess(frame), frame.size.x.max(frame.size.y));
        let found = |evidence| Some(self.found(frame, evidence));
        let is_in_a_list =
            site.is_listed && (!self.is_bare || words.any(STARTS) || words.any(POSITIONS));
        // The things of a level are its only extent, so none is too far out.
        let is_far = !frame.is_a_level && (out > reach || (out > 0.0 && self.is_start(site)));
        if self.is_circle
            || (self.size.is_none()
                && Words::of(&site.path).any(PARTS)
                && (self.is_its_position || words.end_in(PARTS)))
        {
            found(SURE)
        } else if is_far {
            None
        } else if words.any("min max") {
            let why = "may be the least or greatest corner of a box";
            self.doubt(frame, why).map(|own| own.with_fixes([]))
        } else if self.size.is_some() && !frame.is_a_level && !words.end_in("rect") {
            let why = "is a box, whose x and y may be its corner or its centre";
            Some(self.found(frame, 1).in_doubt(why, Other::Stays))
        } else if out > reach / 10.0 && !frame.is_a_level {
            found(usize::from(site.is_listed))
        } else if self.is_named(site)
            || is_in_a_list
            || (frame.is_a_level && (words.any(STARTS) || !self.is_bare))
        {
            found(SURE)
        } else if site.is_listed {
            found(1)
        } else {
            Some(self.found(frame, 1).in_doubt(LONE, Other::Stays))
        }
    }

    fn among_cells(&self, site: &Site, frame: &Frame) -> Option<Finding> {
        let words = &self.words;
        let is_known = self.is_named(site)
            || (self.is_its_position && !frame.is_small)
            || (words.end_in("pos position cell") && !words.any(STARTS))
            || (words.any(STARTS) && (site.is_listed || frame.cell_count() >= 20.0));
        if !self.is_whole {
            self.doubt(frame, "lies in the box, but may number cells or measure from its corner")
        } else if is_known || (site.is_listed && (!self.is_bare || words.end_in(POSITIONS))) {
            Some(self.found(frame, SURE))
        } else if site.is_listed {
            Some(self.found(frame, 1))
        } else {
            Some(self.found(frame, 1).in_doubt(LONE, Other::Stays))
        }
    }

    /// It takes `{"x": 24, "y": 8}` beside tiles of 16, and doubts places that all lie where tiles
    /// meet, as each may be a point or the corner of a sprite.
    fn in_pixels(&self, frame: &Frame) -> Option<Finding> {
        let tile = frame.tile.filter(|_| !frame.is_small)?;
        let in_cells = Point::new(self.least.x / tile, self.least.y / tile);
        let is_a_corner =
            !self.has_size() && in_cells.x.fract() == 0.0 && in_cells.y.fract() == 0.0;
        let is_known = self.words.any(PLACES) || self.words.any(STARTS) || !self.is_bare;
        let role = if self.has_size() { Role::Rect } else { Role::Point };
        let why = "seems to count pixels, from the corner or the centre of each thing";
        let finding = Finding {
            weak_doubt: (is_a_corner || !is_known).then_some(why),
            ..Finding::new(&self.path, role, SURE)
        };
        (frame.excess(in_cells, Point::default()) == 0.0).then(|| finding.in_pixels(Some(tile)))
    }

    /// It takes a pair that fits the box only so, or a `goal` that only so lies on a symbol which no
    /// other cell has. It leaves the cells of a zone, one of which may do that by chance.
    fn has_its_row_first(&self, site: &Site, scan: &Scan) -> bool {
        let (frame, words) = (&scan.frame, &self.words);
        let swapped = self.swapped();
        let is_named = !frame.is_small && (words.any(PLACES) || words.any(STARTS));
        let is_meant = site.is_listed || is_named;
        let is_marked = |own: &Self| scan.marks().contains(&own.least.minus(frame.min));
        (self.is_bare && is_meant && !scan.reader.is_row_col && swapped.excess(frame) == 0.0)
            && (self.excess(frame) > 0.0 || (is_named && is_marked(&swapped) && !is_marked(self)))
    }

    /// It doubts `[2, 0]` beside `{"r": 2, "c": 1}`, unless some such pair fits only as x and y.
    fn beside_rows_first(&self, mut finding: Finding, scan: &Scan) -> Finding {
        let is_open = self.is_a_list && !scan.reader.is_row_col && finding.doubt.is_none();
        if is_open && self.swapped().excess(&scan.frame) == 0.0 && scan.names_rows_first() {
            finding.weak_doubt = Some("may have its row first, as the places with keys do");
            finding.fixes.insert(0, Fix::switch("it has", "--row-col"));
        }
        finding
    }

    fn swapped(&self) -> Self {
        Self { least: Point::new(self.least.y, self.least.x), ..self.clone() }
    }

    fn outside_the_cells(&self, site: &Site, frame: &Frame) -> Option<Finding> {
        let is_named = self.words.any(PLACES) || (frame.is_scattered && !self.is_bare);
        let may_belong =
            self.excess(frame) <= 1.0 || (!frame.is_small && (!self.is_bare || is_named));
        if site.is_listed && may_belong {
            self.doubt(frame, "has places outside the box of the piece")
        } else if !site.is_listed && !frame.is_small && is_named {
            self.doubt(frame, "lies outside the box of the piece")
        } else {
            None
        }
    }
}
