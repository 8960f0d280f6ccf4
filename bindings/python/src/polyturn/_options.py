"""The command's flags as keywords. One that may be repeated takes one value or a list."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Form = Literal["corners", "cells", "matrix", "rows"]
YAxis = Literal["down", "up"]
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


class _Flip(TypedDict, total=False):
    flip: bool


class Motion(_Flip, total=False):
    cw: float
    ccw: float
    right: bool
    left: bool


class _Place(TypedDict, total=False):
    origin: Sequence[float]
    grid: float


class _Cover(_Place, total=False):
    cover: Literal["center", "any", "keep"]


class _Snapping(_Cover, total=False):
    snap: Literal["corners", "cells", "none"]
    as_: Form | Sequence[Form]


class _Normalize(_Snapping, total=False):
    normalize: bool


class _Axis(TypedDict, total=False):
    y_axis: YAxis


class TurnOptions(Motion, _Normalize, total=False):
    pass


class TableOptions(_Flip, _Normalize, total=False):
    every: float
    distinct: bool


class PointOptions(Motion, _Place, _Axis, total=False):
    pass


class ReadOptions(_Cover, _Axis, total=False):
    cell_size: float
    lattice: Lattice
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


class _File(ReadOptions, _Snapping, total=False):
    piece: str | Sequence[str]
    strict: bool


class _Data(_File, total=False):
    to: Literal["json", "jsonl", "geojson", "same"]
    jobs: int


class RotateOptions(_Data, TurnOptions, total=False):
    pass


class OrientationsOptions(_Data, TableOptions, total=False):
    mend: bool


class CheckOptions(_File, total=False):
    to: Literal["json", "jsonl"]
    jobs: int


class ShowOptions(_File, Motion, TableOptions, total=False):
    svg: bool
    color: bool
    width: int
