"""Arrays and points that are no piece."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, TypeVar, overload

from . import _engine
from ._options import Motion, PointOptions
from ._typing import Array, Unpack
from ._values import Error, Point

T = TypeVar("T")


def _is_array(value: object) -> bool:
    # Whoever has an array has imported NumPy, so this package never needs to.
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


@overload
def turn_array(rows: Array, /, **options: Unpack[Motion]) -> Array: ...
@overload
def turn_array(rows: Sequence[Sequence[T]], /, **options: Unpack[Motion]) -> list[list[T]]: ...
def turn_array(rows: Any, /, **options: Unpack[Motion]) -> Any:
    """A nested list or a NumPy array after a flip and right angles. Its entries may be anything."""
    # The corner that ends at the top left says which axes run backwards.
    first, second = _engine.turn_corners(options)[:2]
    across, down = -1 if first & 1 else 1, -1 if first & 2 else 1
    is_transposed = abs(second - first) == 2
    if _is_array(rows):
        if rows.ndim < 2:
            raise Error(f"expected rows and columns, found the shape {rows.shape}", "shape")
        return rows[::down, ::across].swapaxes(0, int(is_transposed)).copy()
    grid = [list(row)[::across] for row in rows]
    for y, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise Error(f"row {y} is not as long as row 0", "shape")
    return [list(row) for row in zip(*grid[::down], strict=True)] if is_transposed else grid[::down]


@overload
def turn_points(points: Array, /, **options: Unpack[PointOptions]) -> Array: ...
@overload
def turn_points(
    points: Sequence[Sequence[float]], /, **options: Unpack[PointOptions]
) -> list[Point]: ...
def turn_points(points: Any, /, **options: Unpack[PointOptions]) -> Any:
    """Turned copies of points: a list of pairs, or an array whose last axis is x and y.

    They turn about ``origin``, which is (0, 0), and snap only if there is a ``grid``. An array of
    float32 stays one, and any other gives float64.
    """
    if not _is_array(points):
        return _engine.turn_list(points, options)
    _check(points)
    turned = points.astype("float32" if points.dtype == "float32" else "float64", order="C")
    turn_points_in_place(turned, **options)
    return turned


def turn_points_in_place(points: Array, /, **options: Unpack[PointOptions]) -> None:
    """As ``turn_points``, in the array itself. Whole numbers must stay whole, and in range.

    After an error, the array is as it was.
    """
    _check(points)
    if not points.flags.writeable:
        raise Error("the array is read-only")
    if points.flags.carray and points.dtype in ("float64", "float32"):
        turn = _engine.turn_f64 if points.dtype == "float64" else _engine.turn_f32
        turn(sys.modules["numpy"].asarray(points).reshape(-1), options)
        return
    turned = turn_points(points, **options)
    with sys.modules["numpy"].errstate(invalid="ignore", over="ignore"):
        held = turned.astype(points.dtype)
    if (abs(held) == float("inf") if points.dtype.kind == "f" else held != turned).any():
        raise Error(
            f"{points.dtype} cannot hold the result", help="give grid=1, or use turn_points"
        )
    points[...] = held


def _check(points: Any) -> None:
    if not _is_array(points) or points.dtype.kind not in "iuf":
        raise TypeError("expected a NumPy array of integers or floats")
    if points.shape[-1:] != (2,):
        raise Error(f"the last axis must be x and y, but the shape is {points.shape}", "shape")
