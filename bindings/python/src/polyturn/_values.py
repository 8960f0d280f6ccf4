"""Errors and warnings, and how plain values reach the engine."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ._options import NUMBERS, REPEATED
from ._typing import Board, Source

Point = tuple[float, float]
Code = Literal[
    "shifted",
    "off-grid",
    "repaired",
    "distorted",
    "drawn-differently",
    "split",
    "hole-lost",
    "vanished",
    "drifted",
    "count-changed",
    "values-lost",
    "direction-rounded",
    "unknown-direction",
    "guessed",
    "unknown-key",
    "forms-differ",
    "left-out",
    "not-a-turn",
    "repeated-name",
]


class Symmetry(NamedTuple):
    """How many of a piece's turns look the same, and whether a mirror image does."""

    order: int
    mirror: bool


class Triangles(NamedTuple):
    """Triangles that fill a piece, each as three indices of vertices."""

    vertices: list[Point]
    indices: list[tuple[int, int, int]]


class Flag(NamedTuple):
    """A flag as the command spells it, and its value, unless it takes none."""

    flag: str
    value: str | None


@dataclass(frozen=True)
class Fix:
    """A flag that settles an error or a warning. ``with_fix`` puts it among the options.

    ``more`` has the other flags that the file needs with it. ``when`` is the case in which it is
    the right fix, in words that follow "if", and may be empty.
    """

    flag: str
    value: str | None
    more: tuple[Flag, ...] = ()
    when: str = ""


def with_fix(options: Mapping[str, Any], fix: Fix, /) -> dict[str, Any]:
    """``options`` with the flags of ``fix``. One that may be repeated keeps its earlier values."""
    settled = dict(options)
    for flag, value in (Flag(fix.flag, fix.value), *fix.more):
        name = {"--as": "as_", "--from": "from_"}.get(flag, flag[2:].replace("-", "_"))
        if value is None:
            settled[name] = True
        elif name in REPEATED:
            earlier = settled.get(name) or []
            settled[name] = [earlier, value] if isinstance(earlier, str) else [*earlier, value]
        else:
            settled[name] = float(value) if name in NUMBERS else value
    return settled


class Error(ValueError):
    """Why something was refused, where, and how to mend it.

    A doubt or a loss has a ``code``. ``fixes`` are the flags that settle it, likeliest first.
    ``help`` names options as the command does: ``--read-as`` is ``read_as``. An argument of the
    wrong type raises ``TypeError``.
    """

    def __init__(
        self,
        message: str,
        kind: str = "invalid",
        help: str | None = None,
        piece: str | None = None,
        line: int | None = None,
        column: int | None = None,
        point: Point | None = None,
        code: Code | None = None,
        fixes: Iterable[Fix] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.kind = kind
        self.help = help
        self.piece = piece
        self.line = line
        self.column = column
        self.point = point and (point[0], point[1])
        self.code = code
        self.fixes = tuple(fixes)

    def __str__(self) -> str:
        place = "" if self.line is None else f"line {self.line}, column {self.column}: "
        piece = "" if self.piece is None else f"piece {self.piece!r}: "
        return place + piece + self.message + (f"; {self.help}" if self.help else "")


@dataclass(frozen=True)
class Warning:
    """Something that the owner of a piece should look at. It is returned, never raised."""

    code: Code
    message: str
    piece: str | None
    shift: Point | None
    fixes: tuple[Fix, ...] = ()


def _typed(plain: dict[str, Any]) -> dict[str, Any]:
    fixes = (
        Fix(**{**fix, "more": tuple(Flag(**each) for each in fix["more"])})
        for fix in plain["fixes"]
    )
    return {**plain, "fixes": tuple(fixes)}


def errors(plain: list[dict[str, Any]]) -> list[Error]:
    return [Error(**_typed(each)) for each in plain]


def error(text: str) -> Error:
    return Error(**_typed(json.loads(text)))


def warnings(plain: list[dict[str, Any]]) -> list[Warning]:
    return [
        Warning(**{**_typed(each), "shift": each["shift"] and tuple(each["shift"])})
        for each in plain
    ]


def _listed(value: Any) -> Any:
    if hasattr(value, "tolist") and type(listed := value.tolist()) is not type(value):
        return listed
    if hasattr(value, "dtype") and value.dtype.kind == "f":
        return float(value)
    raise TypeError(f"expected numbers, strings, lists and dicts, found {type(value).__name__}")


def dumps(value: object) -> str:
    try:
        return json.dumps(value, allow_nan=False, default=_listed)
    except ValueError as cause:
        raise Error(f"NaN, infinity and lists that hold themselves are refused: {cause}") from None


def encoded(text: Source) -> bytes:
    if isinstance(text, PathLike):
        try:
            return Path(text).read_bytes()
        except OSError as cause:
            raise Error(f"cannot read {fspath(text)!r}: {cause.strerror}", "io") from cause
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected a file as str, bytes or a Path, found {type(text).__name__}")
    return text.encode() if isinstance(text, str) else text


def rules(value: object) -> object:
    """The option ``rules``, with a path replaced by its text."""
    if not isinstance(value, PathLike):
        return value
    try:
        return encoded(value).decode("utf-8-sig")
    except UnicodeDecodeError as cause:
        raise Error(f"the rules in {fspath(value)!r} are not UTF-8: {cause}") from None


def check_board(board: Board, is_y_down: bool) -> None:
    if not is_y_down and not callable(board):
        raise Error("y runs down a board of rows", help="give the board as a function")
