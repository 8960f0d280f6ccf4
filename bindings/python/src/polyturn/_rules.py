"""Rules say what a file means. ``polyturn schema --rules`` prints the same as a JSON Schema."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

Role = Literal[
    "grid",
    "size",
    "cell",
    "area",
    "point",
    "rect",
    "polygon",
    "vector",
    "facing",
    "angle",
    "sides",
    "keep",
]
_Set = str | Sequence[object] | Mapping[str, object]


class _Role(TypedDict):
    role: Role


class Rule(_Role, total=False):
    """A role with its options."""

    directions: str | Sequence[_Set]
    set: _Set
    square: float
    points: bool
    full: float | Literal["radians"]
    start: float
    ccw: bool
    ordered: bool


class _Fields(TypedDict):
    fields: Mapping[str, Role | Rule]


class Rules(_Fields, total=False):
    """``each`` is the path of the things, and ``fields`` has a role for each path in one."""

    each: str
    y_axis: Literal["down", "up"]
    grid_step: float | Literal["none"]
    cell_size: float | str
    origin: Sequence[float] | Mapping[str, float] | str
