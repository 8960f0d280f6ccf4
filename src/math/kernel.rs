//! The batch kernel: turns and snaps four points at a time, for as long as it is sure of them.
//!
//! It only ever stores a result that it has proved, so every SIMD level gives the same bits as
//! [`Isometry::rotate_and_snap`], whether or not it fuses a multiply and an add.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, mask64x8};
use glam::DVec2;

use super::isometry::Isometry;
use super::number::{self, POWERS_OF_TEN, ROUNDER};
use super::step::Step;

/// Points in one group.
pub(super) const GROUP: usize = 4;

/// Within the coordinate limit, [`Isometry::error`] is below this many steps.
const DOUBT: f64 = 1.0 / 65536.0;

// The kinds of grid, from the dearest. They are numbers because a const parameter cannot be an enum.
const DECIMAL: u8 = 0;
/// `f64` holds the step and the ties as they are, so nothing needs dividing.
const BINARY: u8 = 1;
/// The step is also 1, so nothing needs multiplying.
const UNIT: u8 = 2;

pub(super) trait Pair: Copy + From<[f64; 2]> + Into<[f64; 2]> {}

impl<P: Copy + From<[f64; 2]> + Into<[f64; 2]>> Pair for P {}

/// The constants of one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Kernel {
    /// Each coordinate of the result takes `straight` of the same axis and `across` of the other.
    straight: DVec2,
    across: DVec2,
    /// In steps.
    offset: DVec2,
    step: Step,
    per_step: f64,
    /// The largest coordinate that the kernel takes on.
    reach: f64,
    /// Not an `Option`, whose unpacking is a good share of a small outline.
    has_ties: bool,
    ties: Ties,
    grid: u8,
}

/// At a right angle, a result is at least `n` steps when the swapped and negated input is at least
/// `(n · pitch + start) / scale`.
///
/// That threshold has at most 15 digits, so comparing it as an `f64` is comparing it as a decimal:
/// ties need no fallback.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Ties {
    pitch: f64,
    start: DVec2,
    scale: f64,
}

/// Keeps a threshold, which sums a few such numbers, under 15 digits.
const TIE_DIGITS: f64 = 1e14;

impl Ties {
    #[inline]
    fn new(turn: &Isometry, step: Step) -> Option<Self> {
        // The commonest case of all needs no search and no division.
        let origin = turn.origin.vector();
        if step == Step::ONE && step.holds((origin * 4.0).to_array().into()) {
            return Some(Self {
                pitch: 1.0,
                start: turn.matrix * origin - origin - 0.5,
                scale: 1.0,
            });
        }
        POWERS_OF_TEN[1..].iter().find_map(|&scale| {
            let whole = |value: f64| number::scaled(value, scale).filter(|n| n.abs() <= TIE_DIGITS);
            let origin = DVec2::new(whole(turn.origin.x)?, whole(turn.origin.y)?);
            let pitch = whole(step.get()).filter(|&pitch| number::is_whole(pitch / 2.0))?;
            Some(Self { pitch, start: turn.matrix * origin - origin - pitch / 2.0, scale })
        })
    }

    /// The same thresholds with a scale of 1, if `f64` holds them exactly.
    #[inline]
    fn binary(self) -> Option<Self> {
        if self.scale == 1.0 {
            return Some(self);
        }
        let exact = |digits: f64| {
            let quarters = number::nearest_whole(digits * 4.0 / self.scale);
            (quarters * self.scale == digits * 4.0).then_some(quarters / 4.0)
        };
        let start = DVec2::new(exact(self.start.x)?, exact(self.start.y)?);
        Some(Self { pitch: exact(self.pitch)?, start, scale: 1.0 })
    }
}

impl Kernel {
    #[inline(always)]
    pub(super) fn new(turn: &Isometry, step: Step) -> Self {
        let (matrix, origin) = (turn.matrix, turn.origin.vector());
        let per_step = 1.0 / step.get();
        let grid = |is_binary| match is_binary {
            true if step == Step::ONE => UNIT,
            true => BINARY,
            false => DECIMAL,
        };
        let mut kernel = Self {
            straight: DVec2::new(matrix.x_axis.x, matrix.y_axis.y),
            across: DVec2::new(matrix.y_axis.x, matrix.x_axis.y),
            offset: (origin - matrix * origin) * per_step,
            step,
            per_step,
            reach: step.reach(),
            has_ties: false,
            ties: Ties::default(),
            grid: grid(step.denominator == 1.0),
        };
        if let Some(ties) = turn.is_right().then(|| Ties::new(turn, step)).flatten() {
            let binary = ties.binary();
            kernel.reach = kernel.reach.min(TIE_DIGITS / ties.scale);
            kernel.offset += 0.5;
            kernel.grid = grid(binary.is_some());
            (kernel.has_ties, kernel.ties) = (true, binary.unwrap_or(ties));
        } else {
            kernel.straight *= per_step;
            kernel.across *= per_step;
        }
        kernel
    }

    /// Turns `source`, or else `target` itself, into `target`, up to the first group that it is not
    /// sure of. Returns how many it did.
    #[inline(always)]
    pub(super) fn run<P: Pair>(
        &self,
        level: Level,
        source: Option<&[P]>,
        target: &mut [P],
    ) -> usize {
        match (self.has_ties, self.grid) {
            (true, UNIT) => self.sweep::<P, true, UNIT>(level, source, target),
            (true, BINARY) => self.sweep::<P, true, BINARY>(level, source, target),
            (true, _) => self.sweep::<P, true, DECIMAL>(level, source, target),
            (false, UNIT) => self.sweep::<P, false, UNIT>(level, source, target),
            (false, BINARY) => self.sweep::<P, false, BINARY>(level, source, target),
            (false, _) => self.sweep::<P, false, DECIMAL>(level, source, target),
        }
    }

    #[inline(always)]
    fn sweep<P: Pair, const TIES: bool, const GRID: u8>(
        &self,
        level: Level,
        source: Option<&[P]>,
        target: &mut [P],
    ) -> usize {
        dispatch!(level, simd => {
            // A local copy lets the compiler keep the constants in registers across the stores.
            let kernel = *self;
            let source = source.map(|source| source[..target.len()].as_chunks::<GROUP>());
            let (groups, tail) = target.as_chunks_mut::<GROUP>();
            if let Some((source, _)) = source {
                for (index, (group, &points)) in groups.iter_mut().zip(source).enumerate() {
                    if !kernel.group::<_, P, TIES, GRID>(simd, points, group) {
                        return index * GROUP;
                    }
                }
            } else {
                for (index, group) in groups.iter_mut().enumerate() {
                    if !kernel.group::<_, P, TIES, GRID>(simd, *group, group) {
                        return index * GROUP;
                    }
                }
            }
            if let Some(last) = tail.len().checked_sub(1) {
                let points = source.map_or(&*tail, |source| source.1);
                let mut padded = [0, 1, 2, 2].map(|index: usize| points[index.min(last)]);
                if !kernel.group::<_, P, TIES, GRID>(simd, padded, &mut padded) {
                    return groups.len() * GROUP;
                }
                for index in [0, 1, 2] {
                    tail[index.min(last)] = padded[index];
                }
            }
            target.len()
        })
    }

    /// Turns `points` into `target` if every one is proved, and says so. NaN never is.
    #[inline(always)]
    fn group<S: Simd, P: Pair, const TIES: bool, const GRID: u8>(
        &self,
        simd: S,
        points: [P; GROUP],
        target: &mut [P; GROUP],
    ) -> bool {
        let points: [[f64; 2]; GROUP] = points.map(Into::into);
        let own = f64x8::from_slice(simd, points.as_flattened());
        let other = f64x8::from_slice(simd, points.map(|[x, y]| [y, x]).as_flattened());
        let (straight, across) = (repeat(simd, self.straight), repeat(simd, self.across));
        let mut sure: mask64x8<S> = own.abs().simd_le(self.reach);
        let count = if TIES {
            let (ties, turned) = (self.ties, own.mul_add(straight, other * across));
            let steps = if GRID == UNIT { turned } else { turned * self.per_step };
            let nearest = steps + repeat(simd, self.offset) + ROUNDER - ROUNDER;
            let threshold = if GRID == UNIT { nearest } else { nearest * ties.pitch }
                + repeat(simd, ties.start);
            let threshold = if GRID == DECIMAL { threshold / ties.scale } else { threshold };
            turned.simd_lt(threshold).select(nearest - 1.0, nearest)
        } else {
            let estimate = own.mul_add(straight, other.mul_add(across, repeat(simd, self.offset)));
            let nearest = estimate.round_ties_even();
            sure &= (estimate - nearest).abs().simd_lt(0.5 - DOUBT);
            // Rounding may give -0.
            nearest + 0.0
        };
        let snapped = match GRID {
            UNIT => count,
            BINARY => count * self.step.get(),
            _ => count * self.step.numerator / self.step.denominator,
        };
        let mut result = [[0.0; 2]; GROUP];
        snapped.store_slice(result.as_flattened_mut());
        let is_proved = sure.all_true();
        if is_proved {
            *target = result.map(P::from);
        }
        is_proved
    }
}

#[inline(always)]
fn repeat<S: Simd>(simd: S, pair: DVec2) -> f64x8<S> {
    f64x8::block_splat(pair.to_array().simd_into(simd))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::math::{Angle, Point, YAxis};

    /// Every level that this machine can run.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[allow(unused_mut)]
        let mut levels = vec![best, Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
        );
        levels
    }

    /// Ties, and the floats on either side of them.
    fn coordinate(step: Step) -> impl Strategy<Value = f64> {
        let halves = prop_oneof![-20..20_i64, -1_999_999_999..2_000_000_000_i64];
        (halves, 0..5).prop_map(move |(halves, nudge)| {
            let value = step.halves(halves).to_f64();
            [value, value, value.next_up(), value.next_down(), value * 0.9137][nudge as usize]
        })
    }

    fn case() -> impl Strategy<Value = (Step, [f64; 2], Vec<[f64; 2]>)> {
        prop::sample::select(&[1.0, 0.1, 0.25, 32.0, 0.5, 0.007, 9.9999, 3e-18, 7e17])
            .prop_flat_map(|size| {
                let step = Step::new(size).unwrap();
                let point = || [coordinate(step), coordinate(step)];
                (Just(step), point(), prop::collection::vec(point(), 1..12))
            })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_level_equals_the_scalar_path_bit_for_bit(
            (step, origin, points) in case(),
            degrees in prop_oneof![(0..4).prop_map(|n| f64::from(n * 90)), (0..24).prop_map(|n| f64::from(n * 15)), 0.0..360.0],
            flip: bool,
        ) {
            let turn = Isometry::new(Angle::cw(degrees).unwrap(), flip, YAxis::Down, origin.into());
            let bits = |point: Point| [point.x.to_bits(), point.y.to_bits()];
            for level in levels() {
                let mut turned = points.clone();
                let done = Kernel::new(&turn, step).run(level, None, &mut turned);
                for (&before, &after) in points.iter().zip(&turned).take(done) {
                    prop_assert_eq!(bits(after.into()), bits(step.point(turn.rotate_and_snap(before.into(), step))));
                }
                prop_assert_eq!(&turned[done..], &points[done..]);
                let mut copied = points.iter().map(|_| [f64::NAN; 2]).collect::<Vec<_>>();
                prop_assert_eq!(Kernel::new(&turn, step).run(level, Some(&points), &mut copied), done);
                prop_assert_eq!(&copied[..done], &turned[..done]);
            }
        }
    }

    #[test]
    fn right_angle_ties_need_no_fallback() {
        for (size, origin) in [(1.0, [1.5, 1.0]), (0.1, [0.15, 0.1])] {
            let step = Step::new(size).unwrap();
            let turn = Isometry::new(Angle::RIGHT, false, YAxis::Down, origin.into());
            let mut points: Vec<[f64; 2]> = (0..7).map(|n| step.point([n, -n]).into()).collect();
            assert_eq!(Kernel::new(&turn, step).run(Level::new(), None, &mut points), 7);
        }
    }

    #[test]
    fn the_doubt_covers_the_error_at_the_limit() {
        let corner = Point::new(1e9, 1e9);
        let turn = Isometry::new(Angle::ZERO, false, YAxis::Down, corner);
        assert!(turn.error(corner, Step::ONE) < DOUBT);
    }
}
