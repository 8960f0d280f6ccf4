//! Each shortcut against the plain way, at every scale of random pieces.

use glam::{DVec2, IVec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fit::{Fit, TOO_FAR, is_far};
use super::regions::{AROUND, Regions, is_part, pixel_at};
use super::shrink::{MARGIN, Shrinker, UNIT, push};
use super::{SCALES, Slant, Stencil, sample};
use crate::grid::{Cell, CellStore, Run};
use crate::math::{Angle, Isometry, Step, YAxis};

/// Small blots, and long ones whose rows take several words. Round angles put centres on borders.
fn case() -> impl Strategy<Value = (Vec<Run>, f64, bool, [f64; 2])> {
    let size = prop_oneof![5 => (1..8_i64, 1..8_i64), 1 => (60..70_i64, 1..3_i64)];
    let cells = (size, 0.3..0.95).prop_flat_map(|((width, height), share)| {
        let all = prop::collection::vec(prop::bool::weighted(share), (width * height) as usize);
        all.prop_map(move |filled| {
            let run = |at| Run { y: at / width, start: at % width, end: at % width + 1 };
            (0..width * height).filter(|&at| at == 0 || filled[at as usize]).map(run).collect()
        })
    });
    let round = prop::sample::select(&[30.0, -45.0, 36.869_897_645_844_02, 1e-300, 2.0]);
    let quarters = || (0..12).prop_map(|count| f64::from(count) / 4.0);
    (cells, prop_oneof![round, -45.0..45.0], any::<bool>(), [quarters(), quarters()])
}

fn positions(regions: &Regions) -> Vec<IVec2> {
    (0..regions.labels.len()).map(|index| regions.position(index)).collect()
}

fn assert_same(fast: &Regions, plain: &Regions) {
    assert_eq!((fast.min, fast.size, &fast.labels), (plain.min, plain.size, &plain.labels));
    assert!(fast.filled().eq(positions(plain).into_iter().filter(|&own| is_part(plain.at(own)))));
}

fn shrink_and_transpose(pixels: &Regions, ratio: f64) -> Regions {
    let mut edges = positions(pixels);
    edges.retain(|&own| pixels.at(own) != pixels.at(own - IVec2::Y));
    edges.sort_by_key(|&own| (own.y, is_part(pixels.at(own))));
    let pusher = |sign: i64| {
        let mut fronts = vec![[i64::MIN; 2]; pixels.width()];
        move |edge: &IVec2| {
            let wanted = (f64::from(edge.y) * ratio * UNIT as f64) as i64;
            let is_start = is_part(pixels.at(*edge)) == (sign > 0);
            sign * push(&mut fronts, (edge.x - pixels.min.x) as u32, is_start, sign * wanted)
        }
    };
    let mut up: Vec<i64> = edges.iter().rev().map(pusher(-1)).collect();
    let mean = |down: i64| (down + up.pop().unwrap() + UNIT).div_euclid(2 * UNIT) as i32;
    let places = edges.iter().map(pusher(1)).map(mean).zip(&edges);
    let places: Vec<IVec2> = places.map(|(place, edge)| IVec2::new(place, edge.x)).collect();
    let [min, max] =
        [IVec2::min, IVec2::max].map(|end| places.iter().copied().reduce(end).unwrap());
    let mut shrunk = Regions::default();
    shrunk.reset(min - MARGIN, max + 1 + MARGIN);
    for (&edge, place) in edges.iter().zip(places) {
        (place.x..=max.x).for_each(|x| shrunk.set(place.with_x(x), pixels.at(edge)));
    }
    shrunk
}

fn miss(fit: &Fit<'_>, pixels: &Regions, pixel: IVec2) -> i64 {
    let corner = pixel_at(fit.centre(pixel)) - 2;
    let cells = (0..25).map(|at| corner + IVec2::new(at % 5, at / 5));
    let filled = cells.filter(|&cell| is_part(fit.source.at(cell)));
    filled.map(|cell| fit.miss_of(pixels, pixel, cell)).sum()
}

fn gain(fit: &Fit<'_>, pixels: &Regions, pixel: IVec2, label: u32) -> i64 {
    fit.stray(fit.centre(pixel), pixels.at(pixel)) - fit.stray(fit.centre(pixel), label)
}

fn improve(fit: &Fit<'_>, pixels: &mut Regions) {
    let mut todo: Vec<IVec2> = positions(pixels).into_iter().rev().collect();
    while let Some(pixel) = todo.pop() {
        let Some(label) = pixels.flipped(pixel) else { continue };
        let miss = miss(fit, pixels, pixel);
        assert_eq!(fit.miss(pixels, pixel), miss);
        if gain(fit, pixels, pixel, label) > if is_part(label) { 0 } else { miss } {
            pixels.set(pixel, label);
            todo.extend(AROUND.map(|step| pixel + step));
        }
    }
}

fn slide(fit: &Fit<'_>, pixels: &mut Regions) {
    let mut todo: Vec<IVec2> = positions(pixels).into_iter().rev().collect();
    while let Some(to) = todo.pop() {
        let Some(part) = pixels.flipped(to).filter(|&label| is_part(label)) else { continue };
        let (empty, first) = (pixels.at(to), gain(fit, pixels, to, part));
        pixels.set(to, part);
        let beside = AROUND.iter().map(|&step| to + step).filter(|&from| pixels.at(from) == part);
        let moves = beside.filter_map(|from| {
            let label = pixels.flipped(from)?;
            let gain = first + gain(fit, pixels, from, label);
            (gain > 0 && miss(fit, pixels, from) < TOO_FAR).then_some((gain, from, label))
        });
        let Some((_, from, label)) = moves.max_by_key(|each| each.0) else {
            pixels.set(to, empty);
            continue;
        };
        pixels.set(from, label);
        todo.extend(AROUND.iter().flat_map(|&step| [to + step, from + step]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_step_equals_the_plain_one((runs, degrees, flip, origin) in case()) {
        let source = Regions::of(&CellStore::plain(&runs));
        let turn = Isometry::new(Angle::cw(degrees).unwrap(), flip, YAxis::Down, origin.into());
        let slant = Slant::new(&turn, Cell::default(), Step::ONE);
        let (stencil, mut shrinker) = (Stencil::new(&slant), Shrinker::default());
        let (mut fast, mut scale) = (sample::sample(&source, &slant), sample::SCALE);
        let mut plain = fast.clone();
        for pixel in positions(&plain) {
            plain.set(pixel, sample::label_of(&source, &slant, pixel));
        }
        assert_same(&fast, &plain);
        for next in SCALES {
            shrinker.shrink(&mut fast, next / scale);
            plain = shrink_and_transpose(&shrink_and_transpose(&plain, next / scale), next / scale);
            assert_same(&fast, &plain);
            let fit = Fit::new(&source, &slant, &stencil, next);
            let mut settled = fit.settled(&fast);
            fit.improve(&mut fast, &mut settled);
            improve(&fit, &mut plain);
            assert_same(&fast, &plain);
            fit.slide(&mut fast, &mut settled);
            slide(&fit, &mut plain);
            assert_same(&fast, &plain);
            scale = next;
        }
    }

    #[test]
    fn distances_equal_those_of_a_search(
        (runs, ..) in case(),
        points in prop::collection::vec((-30..110_i32, -30..110_i32), 200),
    ) {
        let regions = Regions::of(&CellStore::plain(&runs));
        let is_wanted = |each| is_part(regions.at(each));
        for (x, y) in points {
            let point = DVec2::new(x.into(), y.into()) / 10.0;
            let nearest = |reach| regions.nearest(point, reach, is_wanted).map(|each| each.1);
            prop_assert_eq!(pixel_at(point), point.floor().as_ivec2());
            prop_assert_eq!(regions.distance(point, 2.0, is_wanted), nearest(2.0));
            prop_assert_eq!(is_far(&regions, point), nearest(1.5 + 1e-9).is_none());
        }
    }
}
