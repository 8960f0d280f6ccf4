//! Times two jobs in turn, so that a busy moment on the machine hits both.

use std::time::Instant;

const FEWEST_ROUNDS: usize = 7;
/// A row gets up to so many, for as long as its seconds last.
const MOST_ROUNDS: usize = 31;
const ROW_SECONDS: f64 = 15.0;
const ROUND_SECONDS: f64 = 0.02;

/// Seconds for one call, over `calls` of them.
pub fn time(calls: usize, mut job: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| job());
    start.elapsed().as_secs_f64() / calls as f64
}

/// One cold call says little about a short job, so the count doubles until it fills a round.
fn calls_per_round(mut job: impl FnMut()) -> usize {
    let mut calls = 1;
    while time(calls, &mut job) * (calls as f64) < ROUND_SECONDS {
        calls *= 2;
    }
    calls
}

/// Prints the round with the median ratio, its times divided by `units`. The median of each side
/// could set a busy moment against a quiet one.
pub fn compare(
    job: &str,
    units: usize,
    mut ours: impl FnMut(),
    peer: &str,
    mut theirs: impl FnMut(),
) {
    let (our_calls, their_calls) = (calls_per_round(&mut ours), calls_per_round(&mut theirs));
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < FEWEST_ROUNDS
        || (rounds.len() < MOST_ROUNDS && start.elapsed().as_secs_f64() < ROW_SECONDS)
    {
        rounds.push([time(our_calls, &mut ours), time(their_calls, &mut theirs)]);
    }
    rounds.sort_by(|one, other| (one[1] / one[0]).total_cmp(&(other[1] / other[0])));
    let [ours, theirs] = rounds[(rounds.len() - 1) / 2].map(|seconds| seconds / units as f64);
    report(job, ours, peer, theirs);
}

pub fn report(job: &str, ours: f64, peer: &str, theirs: f64) {
    println!(
        "| {job} | {} | {peer} | {} | {:.2}× |",
        duration(ours),
        duration(theirs),
        theirs / ours
    );
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    format!("{value:.*} {unit}", usize::from(value < 10.0) + usize::from(value < 100.0))
}

/// A seeded generator, so that every run has the same input.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}
