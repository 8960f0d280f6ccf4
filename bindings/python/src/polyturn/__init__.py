"""Rotate game pieces exactly: polygons, matrices and cell lists, with wall kicks.

Options are the command's flags as keywords: ``--cell-size 16`` is ``cell_size=16``, and ``--as``
and ``--from`` are ``as_`` and ``from_``.
"""

from ._files import (
    Checked,
    Output,
    PieceSet,
    builtin,
    check,
    load,
    orientations,
    rotate,
    rules,
    show,
)
from ._kicks import Kick, Placement, RotationSystem
from ._paths import Saved, load_file, orientations_file, rotate_file
from ._piece import Piece, Turned
from ._plain import turn_array, turn_points, turn_points_in_place
from ._rules import Role, Rule, Rules
from ._values import Code, Error, Fix, Flag, Symmetry, Triangles, Warning, with_fix

__all__ = [
    "Checked",
    "Code",
    "Error",
    "Fix",
    "Flag",
    "Kick",
    "Output",
    "Piece",
    "PieceSet",
    "Placement",
    "Role",
    "RotationSystem",
    "Rule",
    "Rules",
    "Saved",
    "Symmetry",
    "Triangles",
    "Turned",
    "Warning",
    "builtin",
    "check",
    "load",
    "load_file",
    "orientations",
    "orientations_file",
    "rotate",
    "rotate_file",
    "rules",
    "show",
    "turn_array",
    "turn_points",
    "turn_points_in_place",
    "with_fix",
]
