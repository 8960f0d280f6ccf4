"""What a running program needs: placing, NumPy's numbers, paths and type hints."""

import importlib.metadata
import inspect
import itertools
import pathlib
import typing

import numpy as np
import pytest
import shapely.geometry

import polyturn
from polyturn import Piece, Placement, RotationSystem

ROOT = pathlib.Path(__file__).parents[3]
ELL = Piece.from_rows(["#.", "##"])


def test_pieces_overlap_where_shapely_finds_shared_area():
    pieces = [ELL, Piece.from_corners([(0, 0), (2, 0), (0, 2)]), Piece.from_rows(["#.#", "###"])]
    for one, other, x, y in itertools.product(pieces, pieces, range(-2, 3), range(-2, 3)):
        moved = other.moved((x, y))
        shared = shapely.geometry.shape(one) & shapely.geometry.shape(moved)
        assert one.overlaps(moved) == (shared.area > 0)


def test_a_piece_fits_rows_or_a_function():
    places = itertools.product(range(-2, 4), repeat=2)
    assert [at for at in places if ELL.fits(at, ["#.#", "..."])] == [(1, 0)]
    assert ELL.fits((0, -9), lambda x, y: y > 0) and not ELL.fits((0, 0), lambda x, y: y > 0)
    assert ELL.row_masks() == [0b01, 0b11]
    with pytest.raises(ZeroDivisionError):
        ELL.fits((0, 0), lambda x, y: 1 / 0)
    with pytest.raises(polyturn.Error, match="y runs down"):
        Piece.from_rows(["#"], y_axis="up").fits((0, 0), ["."])
    with pytest.raises(polyturn.Error, match="64"):
        Piece.from_rows(["#" * 65]).row_masks()


@pytest.mark.parametrize("whole", [np.int8, np.uint16, np.int64])
def test_numpy_integers_are_integers(whole):
    one, pair = whole(1), np.array([1, 0], whole)
    pieces = polyturn.load(polyturn.builtin("tetrominoes"), cell_size=one)
    assert pieces[one] == pieces[1]
    assert ELL.turn(cw=whole(90), origin=(one, one)) == ELL.turn(cw=90, origin=(1, 1))
    assert [each.cw for each in ELL.orientations(every=whole(90))] == [0, 90, 180, 270]
    assert [each.cw for each in ELL.orientations(angles=[whole(0), whole(90)])] == [0, 90]
    assert ELL.fits(pair, ["#.#", "..."]) and ELL.fits(tuple(pair), ["#.#", "..."])
    assert ELL.moved(pair) == ELL.moved_by_cells(pair) == ELL.moved((1, 0))
    assert Piece.from_cells({(one, one)}).cells() == [(1, 1)]
    assert polyturn.turn_points([(one, one)], cw=whole(90), grid=one) == [(-1, 1)]
    turned = polyturn.rotate('{"rows": ["ab"]}', cw=whole(90), jobs=one, to="same")
    assert turned.text == '{"rows": ["a", "b"]}'
    srs = RotationSystem.builtin("srs")
    assert srs.cells("T", Placement(pair, "0", one)) == srs.cells("T", Placement((1, 0)))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
@pytest.mark.parametrize("options", [{}, {"grid": 1}])
@pytest.mark.parametrize("bad", [np.nan, -np.inf])
def test_a_buffer_that_cannot_turn_stays_as_it_was(dtype, options, bad):
    for cw, index in itertools.product([0, 30, 90, 180, 270], [0, 131, 399]):
        points = np.arange(400, dtype=dtype).reshape(-1, 2)
        points.flat[index] = bad
        before = points.tobytes()
        with pytest.raises(polyturn.Error, match="finite"):
            polyturn.turn_points_in_place(points, cw=cw, **options)
        assert points.tobytes() == before


def test_type_hints_resolve():
    public = [getattr(polyturn, name) for name in polyturn.__all__]
    classes = [each for each in public if inspect.isclass(each)]
    members = [getattr(own, "fget", own) for each in classes for _, own in inspect.getmembers(each)]
    functions = [each for each in public + members if inspect.isfunction(each)]
    hints = {each: typing.get_type_hints(each) for each in functions + classes}
    assert hints[Piece.turn]["return"] is polyturn.Turned
    assert "cw" in typing.get_type_hints(typing.get_args(hints[polyturn.rotate]["options"])[0])


def test_a_path_stands_for_its_text(tmp_path):
    path, rules = ROOT / "data/tetrominoes.json", tmp_path / "rules.json"
    for job in [polyturn.orientations, polyturn.check, polyturn.show, polyturn.load]:
        assert job(path) == job(path.read_text())
    assert RotationSystem.read(ROOT / "data/systems/srs.json").pieces
    rules.write_text('{"fields": {"map": "grid"}}')
    turned = polyturn.rotate('{"map": ["ab"]}', right=True, rules=rules, to="same")
    assert turned.text == '{"map": ["a", "b"]}'
    for job in [polyturn.check, polyturn.load]:
        with pytest.raises(polyturn.Error, match="missing") as raised:
            job(tmp_path / "missing")
        assert raised.value.kind == "io"


def test_flip_y_and_angles():
    assert ELL.turn(flip_y=True).cells() == [(0, 0), (1, 0), (0, 1)]
    assert [each.cw for each in ELL.orientations(angles=[0, 270])] == [0, 270]


def test_a_tiled_map_finds_its_tileset_beside_its_path(tmp_path):
    (tmp_path / "set.tsx").write_text(
        '<tileset name="set" tilewidth="8" tileheight="8" tilecount="2" columns="2">'
        '<image source="set.png" width="16" height="8"/></tileset>'
    )
    path = tmp_path / "map.tmx"
    path.write_text(
        '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" source="set.tsx"/>'
        '<layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>'
    )
    turned = polyturn.rotate(path, cw=180)
    # The two highest bits flip a tile in x and in y.
    assert f">{2 | 3 << 30},{1 | 3 << 30}<" in turned.text and turned.warnings == []
    assert ">2,1<" in polyturn.rotate(path, cw=180, upright=True).text


@pytest.mark.parametrize("name", ["LICENSE-APACHE", "LICENSE-MIT"])
def test_the_wheel_has_the_licences(name):
    shipped = importlib.metadata.distribution("polyturn").read_text(f"licenses/{name}")
    assert shipped == (ROOT / name).read_text()
