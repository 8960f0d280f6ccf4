"""Errors and warnings, and how plain values reach the engine."""

import json
from dataclasses import dataclass
from typing import Any

Point = tuple[float, float]


class Error(ValueError):
    """Why something was refused, where, and how to mend it.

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
    ) -> None:
        super().__init__(message)
        self.message = message
        self.kind = kind
        self.help = help
        self.piece = piece
        self.line = line
        self.column = column
        self.point = point and (point[0], point[1])

    def __str__(self) -> str:
        place = "" if self.line is None else f"line {self.line}, column {self.column}: "
        piece = "" if self.piece is None else f"piece {self.piece!r}: "
        return place + piece + self.message + (f"; {self.help}" if self.help else "")


@dataclass(frozen=True)
class Warning:
    """Something that the owner of a piece should look at. It is returned, never raised."""

    code: str
    message: str
    piece: str | None
    shift: Point | None


def error(text: str) -> Error:
    return Error(**json.loads(text))


def warnings(plain: list[dict[str, Any]]) -> list[Warning]:
    return [Warning(**{**each, "shift": each["shift"] and tuple(each["shift"])}) for each in plain]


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


def encoded(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(
            f"expected the content of a file as str or bytes, found {type(text).__name__}"
        )
    return text.encode() if isinstance(text, str) else text
