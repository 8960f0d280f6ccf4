"""Whole files, with the command's options and the command's bytes."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import SupportsIndex

from . import _engine
from ._options import (
    CheckOptions,
    OrientationsOptions,
    ReadOptions,
    RotateOptions,
    RulesOptions,
    ShowOptions,
)
from ._piece import Piece
from ._typing import Source, Unpack
from ._values import Error, Warning, encoded, errors, warnings


@dataclass(frozen=True)
class Output:
    """What the command would print, its warnings, and its notes on how the file was read."""

    text: str
    warnings: list[Warning]
    notes: list[str]


@dataclass(frozen=True)
class Checked(Output):
    """The report of ``check``, and each fault that it found."""

    errors: list[Error]

    @property
    def ok(self) -> bool:
        return not self.errors


@dataclass(frozen=True)
class PieceSet:
    """The pieces of a file. It can be iterated, and indexed by name or position."""

    pieces: list[Piece]
    warnings: list[Warning]
    note: str | None

    def __iter__(self) -> Iterator[Piece]:
        return iter(self.pieces)

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, key: str | SupportsIndex) -> Piece:
        if not isinstance(key, str):
            return self.pieces[key]
        for piece in self.pieces:
            if piece.name == key:
                return piece
        raise KeyError(key)


def _run(job: str, text: Source, options: Mapping[str, object]) -> Checked:
    path = text if isinstance(text, PathLike) else None
    output, messages = _engine.run(job, encoded(text), path, options)
    warned, notes, faults = json.loads(messages)
    return Checked(output, warnings(warned), notes, errors(faults))


def _output(job: str, text: Source, options: Mapping[str, object]) -> Output:
    result = _run(job, text, options)
    return Output(result.text, result.warnings, result.notes)


def rotate(text: Source, /, **options: Unpack[RotateOptions]) -> Output:
    """Turn every piece about its origin. A doubt, or a piece that would break, is an error."""
    return _output("rotate", text, options)


def orientations(text: Source, /, **options: Unpack[OrientationsOptions]) -> Output:
    """Add a table of its orientations to each piece."""
    return _output("orientations", text, options)


def check(text: Source, /, **options: Unpack[CheckOptions]) -> Checked:
    """Report every fault of a piece file or a rotation system, and raise for none."""
    return _run("check", text, options)


def show(text: Source, /, **options: Unpack[ShowOptions]) -> Output:
    """Draw pieces and their orientations, as text or with ``svg=True`` as SVG."""
    return _output("show", text, options)


def rules(text: Source, /, **options: Unpack[RulesOptions]) -> Output:
    """How a file is read, as the text of rules to keep or edit for the option ``rules``."""
    return _output("rules", text, options)


def builtin(name: str) -> str:
    """The file of ``"tetrominoes"``, ``"pentominoes"``, or a built-in rotation system."""
    text = _engine.builtin(name)
    if text is None:
        raise Error(f"there is no built-in set {name!r}", "not-found")
    return text


def load(text: Source, /, **options: Unpack[ReadOptions]) -> PieceSet:
    """The pieces of a file, in any layout that the command reads."""
    if isinstance(text, PathLike):
        return piece_set(*_engine.load_path(text, options))
    return piece_set(*_engine.load(encoded(text), options))


def piece_set(pieces: list[_engine.Piece], messages: str) -> PieceSet:
    warned, note = json.loads(messages)
    return PieceSet([Piece(each) for each in pieces], warnings(warned), note)
