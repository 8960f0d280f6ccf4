"""Made by ``REGENERATE=1 cargo test --test suite generated``. Do not edit."""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict

from ._rules import Rules

Form = Literal[
    "corners",
    "cells",
    "matrix",
    "rows",
]
Snap = Literal[
    "corners",
    "cells",
    "none",
]
Cover = Literal[
    "center",
    "any",
    "keep",
]
YAxis = Literal[
    "down",
    "up",
]
Lattice = Literal[
    "square",
    "hex",
    "hex-flat",
    "hex-cube",
    "hex-odd-r",
    "hex-even-r",
    "hex-odd-q",
    "hex-even-q",
    "hex-doubled-width",
    "hex-doubled-height",
    "triangle",
]
REPEATED = (
    "angles",
    "piece",
    "skip",
    "directions",
    "facing",
    "carry",
    "sides",
)
NUMBERS = (
    "cw",
    "ccw",
    "every",
    "grid",
    "cell_size",
    "jobs",
    "width",
)


class Motion(TypedDict, total=False):
    cw: float
    ccw: float
    right: bool
    left: bool
    flip: bool
    flip_y: bool


class PointOptions(TypedDict, total=False):
    cw: float
    ccw: float
    right: bool
    left: bool
    flip: bool
    flip_y: bool
    origin: Sequence[float]
    grid: float
    y_axis: YAxis


class TurnOptions(TypedDict, total=False):
    cw: float
    ccw: float
    right: bool
    left: bool
    flip: bool
    flip_y: bool
    normalize: bool
    snap: Snap
    cover: Cover
    as_: Form | Sequence[Form]
    origin: Sequence[float]
    grid: float


class TableOptions(TypedDict, total=False):
    flip: bool
    normalize: bool
    every: float
    angles: float | Sequence[float]
    distinct: bool
    snap: Snap
    cover: Cover
    as_: Form | Sequence[Form]
    origin: Sequence[float]
    grid: float


class ReadOptions(TypedDict, total=False):
    cover: Cover
    origin: Sequence[float]
    together: bool
    apart: bool
    grid: float
    cell_size: float
    y_axis: YAxis
    lattice: Lattice
    rules: Rules | str | PathLike[str]
    empty: str | float | bool
    from_: Literal["json", "jsonl", "geojson", "tiled"]
    read_as: Literal["corners", "cells", "matrix"]
    lists: Literal["states", "pieces"]
    pivots: Literal["cells", "points"]
    shape_key: str
    pieces_key: str
    states_key: str
    skip: str | Sequence[str]
    row_col: bool
    directions: str | Sequence[str]
    facing: str | Sequence[str]
    carry: str | Sequence[str]
    sides: str | Sequence[str]


class RotateOptions(TypedDict, total=False):
    cw: float
    ccw: float
    right: bool
    left: bool
    flip: bool
    flip_y: bool
    upright: bool
    normalize: bool
    snap: Snap
    cover: Cover
    as_: Form | Sequence[Form]
    piece: str | Sequence[str]
    origin: Sequence[float]
    together: bool
    apart: bool
    grid: float
    cell_size: float
    y_axis: YAxis
    lattice: Lattice
    rules: Rules | str | PathLike[str]
    empty: str | float | bool
    from_: Literal["json", "jsonl", "geojson", "tiled"]
    read_as: Literal["corners", "cells", "matrix"]
    lists: Literal["states", "pieces"]
    pivots: Literal["cells", "points"]
    shape_key: str
    pieces_key: str
    states_key: str
    skip: str | Sequence[str]
    row_col: bool
    directions: str | Sequence[str]
    facing: str | Sequence[str]
    carry: str | Sequence[str]
    sides: str | Sequence[str]
    to: Literal["json", "jsonl", "geojson", "same"]
    jobs: int
    strict: bool


class OrientationsOptions(TypedDict, total=False):
    flip: bool
    upright: bool
    normalize: bool
    every: float
    angles: float | Sequence[float]
    distinct: bool
    mend: bool
    snap: Snap
    cover: Cover
    as_: Form | Sequence[Form]
    piece: str | Sequence[str]
    origin: Sequence[float]
    together: bool
    apart: bool
    grid: float
    cell_size: float
    y_axis: YAxis
    lattice: Lattice
    rules: Rules | str | PathLike[str]
    empty: str | float | bool
    from_: Literal["json", "jsonl", "geojson", "tiled"]
    read_as: Literal["corners", "cells", "matrix"]
    lists: Literal["states", "pieces"]
    pivots: Literal["cells", "points"]
    shape_key: str
    pieces_key: str
    states_key: str
    skip: str | Sequence[str]
    row_col: bool
    directions: str | Sequence[str]
    facing: str | Sequence[str]
    carry: str | Sequence[str]
    sides: str | Sequence[str]
    to: Literal["json", "jsonl", "geojson", "same"]
    jobs: int
    strict: bool


class CheckOptions(TypedDict, total=False):
    snap: Snap
    cover: Cover
    as_: Form | Sequence[Form]
    piece: str | Sequence[str]
    origin: Sequence[float]
    together: bool
    apart: bool
    grid: float
    cell_size: float
    y_axis: YAxis
    lattice: Lattice
    rules: Rules | str | PathLike[str]
    empty: str | float | bool
    from_: Literal["json", "jsonl", "geojson", "tiled"]
    read_as: Literal["corners", "cells", "matrix"]
    lists: Literal["states", "pieces"]
    pivots: Literal["cells", "points"]
    shape_key: str
    pieces_key: str
    states_key: str
    skip: str | Sequence[str]
    row_col: bool
    directions: str | Sequence[str]
    facing: str | Sequence[str]
    carry: str | Sequence[str]
    sides: str | Sequence[str]
    to: Literal["json", "jsonl"]
    jobs: int
    strict: bool


class ShowOptions(TypedDict, total=False):
    cw: float
    ccw: float
    right: bool
    left: bool
    flip: bool
    flip_y: bool
    normalize: bool
    every: float
    angles: float | Sequence[float]
    distinct: bool
    snap: Snap
    cover: Cover
    as_: Form | Sequence[Form]
    piece: str | Sequence[str]
    origin: Sequence[float]
    together: bool
    apart: bool
    grid: float
    cell_size: float
    y_axis: YAxis
    lattice: Lattice
    rules: Rules | str | PathLike[str]
    empty: str | float | bool
    from_: Literal["json", "jsonl", "geojson", "tiled"]
    read_as: Literal["corners", "cells", "matrix"]
    lists: Literal["states", "pieces"]
    pivots: Literal["cells", "points"]
    shape_key: str
    pieces_key: str
    states_key: str
    skip: str | Sequence[str]
    row_col: bool
    directions: str | Sequence[str]
    facing: str | Sequence[str]
    carry: str | Sequence[str]
    sides: str | Sequence[str]
    svg: bool
    width: int
    strict: bool
    color: bool


class RulesOptions(TypedDict, total=False):
    piece: str | Sequence[str]
    origin: Sequence[float]
    together: bool
    apart: bool
    grid: float
    cell_size: float
    y_axis: YAxis
    lattice: Lattice
    rules: Rules | str | PathLike[str]
    empty: str | float | bool
    from_: Literal["json", "jsonl", "geojson", "tiled"]
    read_as: Literal["corners", "cells", "matrix"]
    lists: Literal["states", "pieces"]
    pivots: Literal["cells", "points"]
    shape_key: str
    pieces_key: str
    states_key: str
    skip: str | Sequence[str]
    row_col: bool
    directions: str | Sequence[str]
    facing: str | Sequence[str]
    carry: str | Sequence[str]
    sides: str | Sequence[str]
    strict: bool
