"""Files by their paths, with the command's guards."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import TypeAlias

from . import _engine
from ._files import PieceSet, piece_set
from ._options import OrientationsOptions, ReadOptions, RotateOptions
from ._typing import Unpack
from ._values import Warning, warnings

Path: TypeAlias = str | PathLike[str]


@dataclass(frozen=True)
class Saved:
    """The warnings of a job that wrote a file, and its notes on how the input was read."""

    warnings: list[Warning]
    notes: list[str]


def _save(job: str, path: Path, output: Path | None, options: Mapping[str, object]) -> Saved:
    if output is None:
        output, options = path, {"to": "same", **options}
    warned, notes = json.loads(_engine.run_path(job, path, output, options))
    return Saved(warnings(warned), notes)


def rotate_file(
    path: Path, /, output: Path | None = None, **options: Unpack[RotateOptions]
) -> Saved:
    """As ``rotate``, in place or to ``output``. After an error, no file has changed."""
    return _save("rotate", path, output, options)


def orientations_file(
    path: Path, /, output: Path | None = None, **options: Unpack[OrientationsOptions]
) -> Saved:
    """As ``orientations``, in place or to ``output``. After an error, no file has changed."""
    return _save("orientations", path, output, options)


def load_file(path: Path, /, **options: Unpack[ReadOptions]) -> PieceSet:
    """The pieces of the file at ``path``."""
    return piece_set(*_engine.load_path(path, options))
