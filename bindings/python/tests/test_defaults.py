import json
import math
import pickle

import numpy as np
import pytest

import polyturn
from polyturn import Fix, Flag, Piece, with_fix


def refusal(call, *args, **options):
    with pytest.raises(polyturn.Error) as raised:
        call(*args, **options)
    return raised.value


def test_decimals_are_snapped_only_to_a_stated_step():
    fin = Piece.from_corners([(0, 0), (7.07, 0), (0, 7.07)], origin=(0, 0))
    assert not fin.snaps
    assert fin.turn(right=True).corners() == [(0, 0), (0, 7.07), (-7.07, 0)]
    assert fin.turn(right=True, grid=1).corners() == [(0, 0), (0, 7), (-7, 0)]


def test_whole_numbers_are_snapped_unless_their_file_has_decimals():
    whole = {"origin": [0, 0], "corners": [[0, 0], [4, 0], [0, 4]]}
    # 4 cos 30° is 2√3, which is 3.46.
    assert Piece.from_dict(whole).turn(cw=30).corners() == [(0, 0), (3, 2), (-2, 3)]
    piece = polyturn.load(json.dumps([whole, {"corners": [[0, 0], [0.5, 0], [0, 1]]}]))[0]
    for each in (piece, pickle.loads(pickle.dumps(piece)), Piece.from_dict(piece.to_dict())):
        assert each == piece
        assert each.turn(cw=30).corners()[1] == pytest.approx((2 * math.sqrt(3), 2), abs=1e-14)


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_points_are_snapped_only_to_a_grid(dtype):
    points = np.array([[0.75, 1.25]], dtype)
    assert polyturn.turn_points(points, right=True).tolist() == [[-1.25, 0.75]]
    assert polyturn.turn_points(points, right=True, grid=1).tolist() == [[-1, 1]]


def test_cells_stay_whole_unless_another_cover_is_named():
    bar = Piece.from_rows(["#####"])
    kept = bar.turn(cw=45)
    assert (kept.area, len(kept.polygons()), kept.warnings) == (5, 1, [])
    [warning] = bar.turn(cw=45, cover="center").warnings
    assert (warning.code, warning.fixes) == ("split", (Fix("--cover", "keep"),))


def test_a_step_that_nobody_stated_tells_when_it_is_too_coarse():
    # (2, 0) goes to (1.41, 1.41) and snaps to (1, 1), which halves the area.
    wedge = Piece.from_corners([(0, 0), (2, 0), (0, 2)], origin=(0, 0))
    [warning] = wedge.turn(cw=45).warnings
    assert (warning.code, warning.fixes) == ("distorted", (Fix("--snap", "none"),))
    assert wedge.turn(cw=45, grid=1).warnings == []


def test_a_piece_that_would_vanish_raises_with_fixes_that_work():
    speck, options = Piece.from_corners([(0, 0), (0.2, 0), (0, 0.25)]), {"cw": 0, "grid": 1}
    error = refusal(speck.turn, **options)
    assert error.code == "vanished"
    assert [speck.turn(**with_fix(options, fix)).corners() for fix in error.fixes] == [
        [(0, 0), (0.25, 0), (0, 0.25)],
        [(0, 0), (0.2, 0), (0, 0.25)],
        [],
    ]


def test_a_doubt_raises_and_each_fix_settles_it():
    data = {"pivot": [1.5, 1.5], "matrix": [[0, 1, 0], [1, 1, 1], [0, 0, 0]]}
    file = json.dumps(data)
    fixes = (
        Fix("--pivots", "points", when="pivots are points"),
        Fix("--pivots", "cells", when="they number cells"),
    )
    for error in (
        refusal(polyturn.load, file),
        refusal(polyturn.rotate, file, cw=90),
        pickle.loads(pickle.dumps(refusal(Piece.from_dict, data))),
        *polyturn.check(file).errors,
    ):
        assert (error.kind, error.code, error.fixes) == ("ambiguous", "guessed", fixes)
    origins = [Piece.from_dict(data, **with_fix({}, fix)).origin for fix in fixes]
    assert origins == [(1.5, 1.5), (2, 2)]
    plain = refusal(polyturn.load, "[[1,")
    assert (plain.code, plain.fixes) == (None, ())


def test_a_fix_adds_all_its_flags_to_those_that_were_given():
    file = '{"T": [[0,1,0],[1,1,1]], "colors": [[255,0,0],[0,255,0]], "tags": ["cave", "small"]}'
    fix = refusal(polyturn.load, file).fixes[0]
    assert {Flag(fix.flag, fix.value), *fix.more} == {("--skip", "colors"), ("--skip", "tags")}
    assert [piece.name for piece in polyturn.load(file, **with_fix({}, fix))] == ["T"]
    fix = Fix("--skip", "b c", (Flag("--from", "jsonl"), Flag("--row-col", None)))
    assert with_fix({"skip": "a"}, fix) == {"skip": ["a", "b c"], "from_": "jsonl", "row_col": True}


def test_a_doubt_that_was_settled_does_not_come_back():
    data = {"corners": [[0, 0], [9, 0], [0, 9]], "hols": [[[1, 1], [2, 1], [1, 2]]]}
    assert refusal(Piece.from_dict, data).code == "unknown-key"
    copy = pickle.loads(pickle.dumps(Piece.from_dict(data, skip="hols")))
    assert (copy.area, copy.to_dict()["hols"]) == (40.5, data["hols"])


def test_a_table_that_was_drawn_otherwise_is_replaced_only_by_mend():
    file = '{"gate":{"states":[["###"],["#.#"]]}}'
    error = refusal(polyturn.orientations, file, to="same")
    assert (error.code, error.fixes) == (
        "left-out",
        (Fix("--mend", None, when="they may be replaced"),),
    )
    mended = polyturn.orientations(file, to="same", mend=True)
    assert mended.text == '{"gate":{"states":[["###"],["#","#","#"]]}}'
