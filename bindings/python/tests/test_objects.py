import pathlib
import pickle
import sys
import threading
import xml.etree.ElementTree

import numpy as np
import pytest
import shapely.geometry

import polyturn
from polyturn import Piece, Placement, RotationSystem

FROZEN = pathlib.Path(__file__).parents[3] / "tests"
RING = Piece.from_rows(["###", "#.#", "###"], name="<ring>")


def test_every_form_makes_the_same_piece():
    tee = Piece.from_rows([".#.", "###"])
    assert tee.is_same(Piece.from_matrix(np.array([[0, 1, 0], [1, 1, 1]], dtype="uint8")))
    assert tee.is_same(Piece.from_cells({(1, 0), (0, 1), (1, 1), (2, 1)}))
    assert tee.is_same(Piece.from_corners(tee.corners()).turn(left=True), "turns")
    assert Piece.from_matrix([[0, 2], [3, 4]]).turn(right=True).matrix() == [[3, 0], [4, 2]]


def test_shapely_takes_a_piece_and_its_triangles_fill_it():
    shape = shapely.geometry.shape(RING)
    assert (shape.area, len(shape.interiors)) == (8, 1)
    vertices, indices = RING.triangles()
    assert sum(shapely.Polygon([vertices[i] for i in each]).area for each in indices) == 8
    assert shapely.geometry.shape(Piece.from_rows(["#.#"])).geom_type == "MultiPolygon"


@pytest.mark.parametrize("name", ["v1/pieces.json", "v2/pieces.json", "v2/lattices.json"])
def test_pieces_survive_pickling_and_repr(name):
    for piece in polyturn.load((FROZEN / name).read_bytes()):
        for each in (piece, piece.turn(cw=180)):
            copy = pickle.loads(pickle.dumps(each))
            assert copy == each and hash(copy) == hash(each) and type(copy) is type(each)
    assert eval(repr(RING)) == RING != RING.turn(cw=45, cover="center")


def test_a_picture_keeps_a_name_as_text():
    assert "<ring>" in "".join(xml.etree.ElementTree.fromstring(RING._repr_svg_()).itertext())


def test_a_turn_has_its_warnings():
    bar = Piece.from_rows(["#####"])
    assert [warning.code for warning in bar.turn(cw=45, cover="center").warnings] == ["split"]
    assert bar.turn(cw=45, cover="keep").warnings == []


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_arrays_turn_as_numpy_turns_them(quarters, flip):
    array = np.arange(24).reshape(2, 3, 4)
    expected = np.rot90(np.fliplr(array) if flip else array, -quarters)
    assert np.array_equal(polyturn.turn_array(array, cw=90 * quarters, flip=flip), expected)
    assert polyturn.turn_array(array.tolist(), cw=90 * quarters, flip=flip) == expected.tolist()


@pytest.mark.parametrize("dtype", ["i1", "i4", "i8", "f2", "f4", "f8", ">f8", "longdouble"])
@pytest.mark.parametrize("order", "CF")
def test_points_of_any_number_type(dtype, order):
    points = np.array([[3, 1], [0, 2]], dtype=dtype, order=order)
    assert polyturn.turn_points(points, right=True).tolist() == [[-1, 3], [-2, 0]]
    polyturn.turn_points_in_place(points, right=True, origin=np.array([1, 1]))
    assert points.tolist() == [[1, 3], [0, 0]]


def test_an_array_that_cannot_hold_the_result_stays_as_it_was():
    for dtype, options in [("u1", {"right": True}), ("i4", {"cw": 30})]:
        points = np.array([[3, 1]], dtype=dtype)
        with pytest.raises(polyturn.Error):
            polyturn.turn_points_in_place(points, **options)
        assert points.tolist() == [[3, 1]]


def test_a_callback_is_a_board_and_its_exception_comes_through():
    srs, start = RotationSystem.builtin("srs"), Placement((-1, 0), "R")
    assert srs.turn("T", start, "cw", lambda x, y: x < 0) == (((0, 0), "2", 0), 1)
    assert srs.turn("T", start, "cw", lambda x, y: True) is None
    with pytest.raises(ZeroDivisionError):
        srs.turn("T", start, "cw", lambda x, y: 1 / 0)
    assert srs.fits("T", start, ["..."] * 3)
    assert sorted(srs.cells("T", start)) == [(0, 0), (0, 1), (0, 2), (1, 1)]


@pytest.mark.parametrize(
    "kind, call",
    [
        (TypeError, lambda: polyturn.rotate(None, cw=90)),
        (TypeError, lambda: RING.turn(cw=object())),
        (TypeError, lambda: Piece([[1]])),
        (TypeError, lambda: polyturn.turn_points(np.zeros((1, 2), complex), cw=1)),
        (TypeError, lambda: RotationSystem.builtin("srs").fits("T", Placement((0, 0)), 7)),
        (polyturn.Error, lambda: RING.turn(cw=float("nan"))),
        (polyturn.Error, lambda: RING.turn(cw=10**400)),
        (polyturn.Error, lambda: RING.turn(cw="90")),
        (polyturn.Error, lambda: RING.turn(clockwise=90)),
        (polyturn.Error, lambda: RING.turn()),
        (polyturn.Error, lambda: Piece.from_corners([(0, 0), (1, float("inf")), (1, 0)])),
        (polyturn.Error, lambda: polyturn.turn_points([(float("nan"), 0)], cw=1)),
        (polyturn.Error, lambda: polyturn.turn_array([[1], [1, 2]], left=True)),
    ],
)
def test_bad_arguments_raise(kind, call):
    with pytest.raises(kind) as raised:
        call()
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert RING.turn(right=True).area == 8


def test_long_work_lets_other_threads_run():
    piece, is_done = Piece.from_matrix(np.ones((300, 300), int)), threading.Event()
    started = threading.Event()

    def work():
        started.set()
        piece.turn(cw=30, cover="keep")
        is_done.set()

    interval = sys.getswitchinterval()
    # No switch is forced, so this thread runs again only if the other lets go.
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        started.wait()
        assert not is_done.is_set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
