"""One piece, and what can be asked of it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal

from . import _engine
from ._options import ReadOptions, TableOptions, TurnOptions
from ._typing import Board, CellOffset, Offset, Unpack
from ._values import (
    Error,
    Point,
    Symmetry,
    Triangles,
    Warning,
    check_board,
    dumps,
    warnings,
    with_fix,
)


def _points(points: list[list[float]]) -> list[Point]:
    return [(x, y) for x, y in points]


class Piece:
    """A shape, an origin and the user's own keys. It never changes.

    Make one with ``load`` or a ``from_`` method. Those take lists or NumPy arrays.
    """

    __slots__ = ("_piece",)

    def __init__(self, piece: _engine.Piece) -> None:
        if type(piece) is not _engine.Piece:
            raise TypeError("make a piece with load, or with a method such as Piece.from_matrix")
        self._piece = piece

    @staticmethod
    def from_dict(data: Mapping[str, Any], /, **options: Unpack[ReadOptions]) -> Piece:
        """One piece as a file would spell it. ``to_dict`` is the way back."""
        try:
            pieces, _ = _engine.load(dumps(dict(data)).encode(), options)
        except Error as error:
            # The caller never saw that text.
            error.line = error.column = None
            raise
        if len(pieces) != 1:
            raise Error(f"expected one piece, found {len(pieces)}")
        return Piece(pieces[0])

    @staticmethod
    def from_matrix(matrix: Any, /, name: str = "1", **options: Unpack[ReadOptions]) -> Piece:
        """From rows of values, top row first, in which 0, False and None are empty."""
        return Piece.from_dict({"name": name, "matrix": matrix}, **options)

    @staticmethod
    def from_rows(rows: Any, /, name: str = "1", **options: Unpack[ReadOptions]) -> Piece:
        """From rows of characters, such as ``[".#.", "###"]``."""
        return Piece.from_dict({"name": name, "rows": rows}, **options)

    @staticmethod
    def from_cells(cells: Any, /, name: str = "1", **options: Unpack[ReadOptions]) -> Piece:
        """From ``(x, y)`` or ``(x, y, value)`` for each filled cell. A set will do."""
        listed = list(cells) if isinstance(cells, set | frozenset) else cells
        return Piece.from_dict({"name": name, "cells": listed}, **options)

    @staticmethod
    def from_corners(corners: Any, /, name: str = "1", **options: Unpack[ReadOptions]) -> Piece:
        """From the corners of an outline, in order."""
        return Piece.from_dict({"name": name, "corners": corners}, **options)

    def turn(self, **options: Unpack[TurnOptions]) -> Turned:
        """Turn it about its origin. Turn the source, not a result, or errors add up."""
        return Turned(self._piece.turn(options))

    def orientations(self, **options: Unpack[TableOptions]) -> list[Turned]:
        """Its four quarter turns, or the turns that the options ask for."""
        return [Turned(each) for each in self._piece.orientations(options)]

    @property
    def name(self) -> str:
        return self._piece.name()

    @property
    def origin(self) -> Point:
        return _points([self._view("origin")])[0]

    @property
    def area(self) -> float:
        return float(self._view("area"))

    @property
    def snaps(self) -> bool:
        """Whether a turn snaps its corners: if a step is stated, or its file has only whole numbers."""
        return bool(self._view("snaps"))

    def cells(self) -> list[tuple[Any, ...]]:
        """``(x, y)`` or ``(x, y, value)``, row by row. An outline gives the cells whose centre it holds."""
        return [tuple(cell) for cell in self._view("cells")]

    def matrix(self) -> list[list[Any]]:
        """Rows of values, top row first."""
        return list(self._view("matrix"))

    def polygons(self) -> list[list[list[Point]]]:
        """For each part of its outline, the outer ring and then its holes."""
        return [[_points(ring) for ring in part] for part in self._view("polygons")]

    def corners(self) -> list[Point]:
        """The corners of its outline, ring after ring."""
        return [point for part in self.polygons() for ring in part for point in ring]

    def triangles(self) -> Triangles:
        """Triangles that fill it."""
        vertices, indices = self._view("triangles")
        return Triangles(_points(vertices), [(a, b, c) for a, b, c in indices])

    def symmetry(self) -> Symmetry:
        """Its rotational order, and whether it has a mirror line."""
        return Symmetry(*self._view("symmetry"))

    def is_same(
        self, other: Piece, up_to: Literal["translation", "turns", "flips"] = "translation"
    ) -> bool:
        """Whether ``other`` is the same shape with the same values, once moved, turned or flipped."""
        return self._piece.is_same(_inner(other), up_to)

    def moved(self, offset: Offset, /) -> Piece:
        """The piece, with its origin and anchors, moved by ``(x, y)`` in the units of corners."""
        return Piece(self._piece.moved(offset))

    def moved_by_cells(self, offset: CellOffset, /) -> Piece:
        """The piece at the place that ``fits`` tests."""
        return Piece(self._piece.moved_by_cells(offset))

    def fits(self, offset: CellOffset, board: Board) -> bool:
        """Whether it lies on no blocked cell, once it is moved by ``offset`` cells.

        ``board`` is a function of x and y that says what is blocked, or rows in which ``.`` is free
        and all outside is blocked. A piece that is only an outline takes each cell that it overlaps.
        """
        check_board(board, self._piece.is_y_down())
        return self._piece.fits(offset, board)

    def overlaps(self, other: Piece) -> bool:
        """Whether the two share any area, exactly. Touching is not overlapping."""
        return self._piece.overlaps(_inner(other))

    def row_masks(self) -> list[int]:
        """Its cells as a bitmask for each row from the least y. Bit 0 is the least x, of up to 64."""
        return self._piece.row_masks()

    def to_dict(self) -> dict[str, Any]:
        """The piece as a file spells it."""
        return dict(self._view("json"))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        parts = [[[*ring, ring[0]] for ring in part] for part in self.polygons()]
        if len(parts) == 1:
            return {"type": "Polygon", "coordinates": parts[0]}
        return {"type": "MultiPolygon", "coordinates": parts}

    def _repr_svg_(self) -> str:
        return self._piece.view("svg")

    def __str__(self) -> str:
        return self._piece.view("json")

    def __repr__(self) -> str:
        text = repr(self.to_dict())
        return f"Piece.from_dict({text})" if len(text) < 400 else f"<Piece {text[:200]}…>"

    def __eq__(self, other: object) -> bool:
        return self._piece == other._piece if isinstance(other, Piece) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.origin))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (str(self),)

    def _view(self, what: str) -> Any:
        return json.loads(self._piece.view(what))


class Turned(Piece):
    """A piece that a turn made: by ``cw`` degrees, after a flip if ``flipped``."""

    __slots__ = ("_warnings", "cw", "flipped")

    def __init__(self, turned: tuple[_engine.Piece, float, bool, str | None]) -> None:
        self._piece, self.cw, self.flipped, self._warnings = turned

    @property
    def warnings(self) -> list[Warning]:
        """What the turn did besides turning it."""
        return warnings(json.loads(self._warnings or "[]"))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (str(self), (self.cw, self.flipped, self._warnings))


def _inner(piece: Piece) -> _engine.Piece:
    if not isinstance(piece, Piece):
        raise TypeError(f"expected a Piece, found {type(piece).__name__}")
    return piece._piece


def _read(line: str) -> _engine.Piece:
    """A line cannot say which of its keys were skipped when it was first read, so skip them again."""
    options: dict[str, Any] = {"from_": "jsonl"}
    while True:
        try:
            return _engine.load(line.encode(), options)[0][0]
        except Error as error:
            fix = error.fixes[0] if error.fixes else None
            if fix is None or fix.flag != "--skip" or fix.value in options.get("skip", ()):
                raise
            options = with_fix(options, fix)


def _unpickle(text: str, turn: tuple[float, bool, str | None] | None = None) -> Piece:
    piece = _read(text)
    return Piece(piece) if turn is None else Turned((piece, *turn))
