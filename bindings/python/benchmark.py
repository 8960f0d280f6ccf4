"""polyturn beside NumPy and shapely, in one run."""

import statistics
import timeit
from collections.abc import Callable

import numpy as np
import shapely.affinity

import polyturn


def compare(
    job: str, ours: Callable[[], object], peer: str, theirs: Callable[[], object], calls: int
) -> None:
    """The two take turns, so that a busy moment hits both."""
    rounds = [
        [timeit.timeit(each, number=calls) / calls for each in (ours, theirs)] for _ in range(11)
    ]
    our, their = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"| {job} | {our * 1e6:,.1f} µs | {peer} | {their * 1e6:,.1f} µs | {their / our:.1f}× |")


points = np.random.default_rng(1).uniform(-1000, 1000, (1_000_000, 2))
own, origin, angle = points.copy(), np.array([3.0, 4.0]), np.radians(37)
matrix = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
compare(
    "a million points, snapped, in place",
    lambda: polyturn.turn_points_in_place(own, cw=37, origin=(3, 4), grid=1),
    "NumPy",
    lambda: np.rint((points - origin) @ matrix + origin),
    3,
)

corners = [(0, 0), (30, 0), (30, 10), (20, 10), (20, 20), (10, 20), (10, 10), (0, 10)]
piece, polygon = polyturn.Piece.from_corners(corners, origin=(15, 5)), shapely.Polygon(corners)
compare(
    "one T outline",
    lambda: piece.turn(cw=37),
    "shapely",
    lambda: shapely.affinity.rotate(polygon, 37, origin=(15, 5)),
    2000,
)
