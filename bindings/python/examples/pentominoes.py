"""Fill a rectangle with the twelve pentominoes: python pentominoes.py [WIDTH]"""

import sys

import polyturn

Steps = list[tuple[int, int]]


def ways(piece: polyturn.Piece) -> list[Steps]:
    """Each distinct orientation, as steps from its first cell, column by column."""
    all_ways = []
    for turned in piece.orientations(flip=True, distinct=True):
        cells = sorted((x, y) for x, y, *_ in turned.cells())
        all_ways.append([(x - cells[0][0], y - cells[0][1]) for x, y in cells])
    return all_ways


def fill(board: dict[tuple[int, int], str], pieces: dict[str, list[Steps]]) -> bool:
    """Cover the first free cell in every way, until no cell is free."""
    first = next((cell for cell, name in board.items() if not name), None)
    if first is None:
        return True
    for name, own_ways in pieces.items():
        others = {other: pieces[other] for other in pieces if other != name}
        for steps in own_ways:
            cells = [(first[0] + x, first[1] + y) for x, y in steps]
            if all(board.get(cell) == "" for cell in cells):
                board.update(dict.fromkeys(cells, name))
                if fill(board, others):
                    return True
                board.update(dict.fromkeys(cells, ""))
    return False


def main(width: str = "10") -> None:
    if width not in ("10", "12", "15", "20"):
        sys.exit("the width is 10, 12, 15 or 20")
    columns, rows = range(int(width)), range(60 // int(width))
    board = {(x, y): "" for x in columns for y in rows}
    pentominoes = polyturn.load(polyturn.builtin("pentominoes"))
    fill(board, {piece.name: ways(piece) for piece in pentominoes})
    for y in rows:
        print(" ".join(board[x, y] for x in columns))


if __name__ == "__main__":
    main(*sys.argv[1:2])
