"""The puzzles of lesson 9, solved by trying everything and with no clauses."""

from functools import cache
from itertools import combinations, permutations, product


@cache
def _every_sudoku():
    def halves_differ(upper, lower):
        return {*upper[:2], *lower[:2]} == {1, 2, 3, 4}

    bands = [pair for pair in product(permutations((1, 2, 3, 4)), repeat=2) if halves_differ(*pair)]
    grids = (upper + lower for upper, lower in product(bands, repeat=2))
    return [rows for rows in grids if all(len(set(c)) == 4 for c in zip(*rows, strict=True))]


def sudokus(squares):
    clues = [(row - 1, column - 1, digit) for (row, column), digit in squares.items() if digit]
    return [rows for rows in _every_sudoku() if all(rows[r][c] == digit for r, c, digit in clues)]


def minefields(squares):
    hidden = [square for square, count in squares.items() if count is None]
    counts = [
        ({(r, c) for r, c in hidden if max(abs(r - row), abs(c - column)) == 1}, count)
        for (row, column), count in squares.items()
        if count is not None
    ]
    ways = (set(some) for size in range(len(hidden) + 1) for some in combinations(hidden, size))
    return [mines for mines in ways if all(len(mines & near) == count for near, count in counts)]
