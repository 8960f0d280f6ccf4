import doctest
import pathlib
import subprocess
import sys

import pytest

import polyturn

HERE = pathlib.Path(__file__).parents[1]
FROZEN = HERE.parents[1] / "tests"
JOBS = {
    "rotate --cw 90": (polyturn.rotate, {"cw": 90}),
    "rotate --cw 90 --to json": (polyturn.rotate, {"cw": 90, "to": "json"}),
    "rotate --cw 90 --to jsonl": (polyturn.rotate, {"cw": 90, "to": "jsonl"}),
    "orientations --distinct": (polyturn.orientations, {"distinct": True}),
    "check --json": (polyturn.check, {"to": "json"}),
    "rotate --cw 180 --to geojson": (polyturn.rotate, {"cw": 180, "to": "geojson"}),
}
LAYOUTS = sorted(path for path in (FROZEN / "v1/layouts").iterdir() if path.suffix != ".out")


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)
def test_each_layout_gives_the_bytes_of_the_command(path):
    head, *sections = path.with_suffix(".out").read_bytes().decode().split("$ polyturn ")
    words = head.split()[1:]
    options = {
        flag[2:].replace("-", "_"): value
        for flag, value in zip(words[::2], words[1::2], strict=True)
    }
    if "grid" in options:
        options["grid"] = float(options["grid"])
    if path.suffix == ".jsonl":
        options["from_"] = "jsonl"
    assert sections
    for command, expected in (section.split("\n", 1) for section in sections):
        job, own = JOBS[command]
        assert job(path.read_bytes(), strict=True, **options, **own).text == expected


@pytest.mark.parametrize(
    "job, source, options, result",
    [
        (polyturn.rotate, "v1/pieces.json", {"cw": 90}, "v1/pieces.turned.json"),
        (polyturn.orientations, "v1/lines.jsonl", {"distinct": True}, "v1/lines.table.jsonl"),
        (polyturn.rotate, "v2/pieces.json", {"cw": 90}, "v2/pieces.turned.json"),
        (polyturn.rotate, "v2/lattices.json", {"cw": 60}, "v2/lattices.turned.json"),
        (polyturn.rotate, "v2/lines.jsonl", {"flip": True, "cw": 90}, "v2/lines.turned.jsonl"),
    ],
)
def test_native_files_give_the_bytes_of_the_command(job, source, options, result):
    text = job((FROZEN / source).read_bytes(), **options).text
    assert text.encode() == (FROZEN / result).read_bytes()


def test_an_error_is_located():
    with pytest.raises(polyturn.Error) as raised:
        polyturn.rotate('{"pieces": [\n  {"name": "a", "rows": 7}]}', cw=90)
    error = raised.value
    assert (error.kind, error.line, error.column, error.piece) == ("invalid", 2, 25, "a")


def test_the_readme():
    failed, tried = doctest.testfile(str(HERE / "README.md"), module_relative=False)
    assert failed == 0 and tried > 10


def test_the_solver_runs_without_numpy():
    script = "import sys, runpy; sys.modules['numpy'] = None; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    example = str(HERE / "examples/pentominoes.py")
    letters = subprocess.check_output(
        [sys.executable, "-c", script, example, "20"], text=True
    ).split()
    assert sorted(letters) == sorted("FILNPTUVWXYZ" * 5)
