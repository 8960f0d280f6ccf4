"""Fill a rectangle with the twelve pentominoes: python pentominoes.py [WIDTH]"""

import sys
from collections import defaultdict

import polyturn

# The board stands on its short side, and is one number with a bit for each cell, row after row.
# For each cell, these are the names and bits of the placed pieces that start there.
Places = dict[int, list[tuple[str, int]]]


def first_bit(bits: int) -> int:
    return bits & -bits


def places(columns: int, rows: int) -> Places:
    """Every place where some orientation of a pentomino fits the empty board."""
    board, found = ["." * columns] * rows, defaultdict(list)
    for piece in polyturn.load(polyturn.builtin("pentominoes")):
        for turned in piece.orientations(flip=True, distinct=True, normalize=True):
            bits = sum(mask << y * columns for y, mask in enumerate(turned.row_masks()))
            for cell in range(columns * rows):
                if turned.fits((cell % columns, cell // columns), board):
                    found[first_bit(bits << cell)].append((piece.name, bits << cell))
    return found


def fill(free: int, used: dict[str, int], starts: Places) -> dict[str, int] | None:
    """Cover the first free cell in every way, until no cell is free."""
    if not free:
        return used
    for name, bits in starts[first_bit(free)]:
        is_open = bits & free == bits and name not in used
        if is_open and (solved := fill(free ^ bits, {**used, name: bits}, starts)):
            return solved
    return None


def main(width: str = "10") -> None:
    if width not in ("10", "12", "15", "20"):
        sys.exit("the width is 10, 12, 15 or 20")
    columns, rows = 60 // int(width), int(width)
    solved = fill(2**60 - 1, {}, places(columns, rows)) or sys.exit("there is no solution")
    names = {cell: name for name, bits in solved.items() for cell in range(60) if bits >> cell & 1}
    for x in range(columns):
        print(" ".join(names[y * columns + x] for y in range(rows)))


if __name__ == "__main__":
    main(*sys.argv[1:2])
