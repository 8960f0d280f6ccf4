python3 -m venv target/venv
. target/venv/bin/activate
cd bindings/python
# The tests need no optimised build.
MATURIN_PEP517_ARGS='--profile dev' CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_TARGET_DIR=../../target/python \
    pip install --quiet '.[test]'
ruff format --check .
ruff check .
mypy
pytest -q
