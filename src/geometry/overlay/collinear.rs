//! Sums the edges that run along each other, so that the sweep meets each stretch of a line once.

use super::edge::{Edge, between, cross};

/// Edges that wind around the same points as `edges`, and of which no two share a stretch.
pub(super) fn summed(mut edges: Vec<Edge>) -> Vec<Edge> {
    let by_line = |a: &Edge, b: &Edge| {
        let offset = || cross(a.direction(), between(a.from, b.from)).cmp(&0);
        cross(a.direction(), b.direction()).cmp(&0).then_with(offset)
    };
    edges.sort_unstable_by(by_line);
    let (mut all, mut ends) = (Vec::with_capacity(edges.len()), Vec::new());
    for line in edges.chunk_by(|a, b| by_line(a, b).is_eq()) {
        ends.clear();
        ends.extend(line.iter().flat_map(|own| [(own.from, own.weight), (own.to, -own.weight)]));
        ends.sort_unstable();
        let mut weight = 0;
        for pair in ends.windows(2) {
            let ((from, change), (to, _)) = (pair[0], pair[1]);
            weight += change;
            all.extend((weight != 0 && from != to).then_some(Edge { from, to, weight }));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staggered_edges_become_one_for_each_stretch() {
        let edge = |from, to| Edge::new([from, 2 * from], [to, 2 * to]).unwrap();
        let all = summed(vec![edge(0, 2), edge(1, 4), edge(4, 3)]);
        let stretches: Vec<_> =
            all.iter().map(|own| (own.from[0], own.to[0], own.weight.abs())).collect();
        assert_eq!(stretches, [(0, 1, 1), (1, 2, 2), (2, 3, 1)]);
    }
}
