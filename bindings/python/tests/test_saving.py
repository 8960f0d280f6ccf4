from concurrent.futures import ThreadPoolExecutor

import pytest

import polyturn

FLAT = '{"a": {"rows": ["xx"]}, "b": {"rows": ["xx"]}} // mine'
UPRIGHT = FLAT.replace("xx", 'x", "x')


@pytest.fixture
def path(tmp_path):
    (tmp_path / "f").write_text(FLAT)
    return tmp_path / "f"


def test_a_file_keeps_its_layout_encoding_and_mode(path):
    path.write_text(FLAT, "utf-16")
    path.chmod(0o640)
    assert polyturn.rotate_file(str(path), right=True).warnings == []
    assert (path.read_text("utf-16"), path.stat().st_mode & 0o777) == (UPRIGHT, 0o640)


def test_the_name_of_the_output_gives_its_format(path):
    output = path.with_suffix(".jsonl")
    polyturn.orientations_file(path, output)
    assert len(output.read_text().splitlines()) == len(polyturn.load_file(output)) == 2


def test_nothing_is_written_that_would_lose_something(path):
    for options in [{"output": path}, {"to": "json"}]:
        with pytest.raises(polyturn.Error) as caught:
            polyturn.rotate_file(path, right=True, **options)
        assert caught.value.code == "left-out"
    for wrong in [path.parent, path.with_name("none")]:
        with pytest.raises(polyturn.Error) as caught:
            polyturn.rotate_file(wrong, right=True)
        assert caught.value.kind == "io"
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], FLAT)


def test_edits_at_once_are_all_kept(path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: polyturn.rotate_file(path, right=True, piece=name), "ab"))
    assert path.read_text() == UPRIGHT


def test_a_tiled_map_turns_whole(tmp_path):
    def tmx(width, height):
        size = f'width="{width}" height="{height}"'
        layer = f'<layer {size}><data encoding="csv">1,2</data></layer>'
        return f'<map {size} tilewidth="8" tileheight="8">{layer}</map>'

    path = tmp_path / "room.tmx"
    path.write_text(tmx(2, 1))
    polyturn.rotate_file(path, right=True, upright=True)
    assert path.read_text() == tmx(1, 2)
