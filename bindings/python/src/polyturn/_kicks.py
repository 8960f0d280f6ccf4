"""Rotation systems: turns on a board, with wall kicks."""

import json
from typing import Any, Literal, NamedTuple

from . import _engine
from ._options import YAxis
from ._typing import Board, Source
from ._values import check_board, encoded, warnings


class Placement(NamedTuple):
    """The cell of a piece's box with the smallest x and y, and how many limited kicks it has used."""

    at: tuple[int, int]
    state: Literal["0", "R", "2", "L"] = "0"
    floor_kicks: int = 0


class Kick(NamedTuple):
    """Where a turn ended, and which of the system's tests fitted, from 0."""

    placement: Placement
    test: int


class RotationSystem:
    """Pieces, and the wall kicks that a turn of each tries.

    A board is a function of x and y that says what is blocked, or rows in which ``.`` is free.
    Rows have solid sides and a floor, and y runs down them.
    """

    def __init__(self, system: _engine.System, y_axis: YAxis) -> None:
        self._system, self._y_axis = system, y_axis
        self.name, self.pieces, warned = system.about()
        self.warnings = warnings(json.loads(warned))

    @staticmethod
    def builtin_names() -> list[str]:
        """The names that ``builtin`` takes."""
        return _engine.System.names()

    @staticmethod
    def builtin(name: str, y_axis: YAxis = "down") -> "RotationSystem":
        """A built-in system, such as ``"srs"``, for a board whose y grows as ``y_axis`` says."""
        return RotationSystem(_engine.System.builtin(name, y_axis), y_axis)

    @staticmethod
    def read(text: Source, y_axis: YAxis = "down") -> "RotationSystem":
        """The system in a file."""
        return RotationSystem(_engine.System.read(encoded(text), y_axis), y_axis)

    def cells(self, piece: str, placement: Placement) -> list[tuple[int, int]]:
        """The cells of the board that the piece takes."""
        return self._system.cells(piece, placement)

    def fits(self, piece: str, placement: Placement, board: Board) -> bool:
        """Whether none of its cells is blocked."""
        return bool(self._attempt(piece, placement, None, board))

    def turn(
        self, piece: str, placement: Placement, spin: Literal["cw", "ccw", "half"], board: Board
    ) -> Kick | None:
        """Try the turn with each kick in order, and give the first that fits."""
        kick = self._attempt(piece, placement, str(spin), board)
        if kick is None:
            return None
        to = kick["placement"]
        return Kick(Placement(tuple(to["at"]), to["state"], to["floor_kicks"]), kick["test"])

    def _attempt(self, piece: str, placement: Placement, spin: str | None, board: Board) -> Any:
        check_board(board, self._y_axis == "down")
        return json.loads(self._system.attempt(piece, placement, spin, board))

    def __repr__(self) -> str:
        return f"<RotationSystem {self.name!r}>"
