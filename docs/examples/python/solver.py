"""Backtracking on the cell with the fewest candidates, for 9x9 Sudoku."""

from collections.abc import Iterator


def houses(cell: int) -> tuple[int, int, int]:
    row, column = divmod(cell, 9)
    return row, 9 + column, 18 + row // 3 * 3 + column // 3


def solutions(grid: list[int]) -> Iterator[list[int]]:
    lacking = [set(range(1, 10)) for _ in range(27)]
    for cell, value in enumerate(grid):
        for house in houses(cell) if value else ():
            if value not in lacking[house]:
                return
            lacking[house].remove(value)
    yield from search(grid.copy(), lacking)


def search(grid: list[int], lacking: list[set[int]]) -> Iterator[list[int]]:
    def candidates(cell: int) -> set[int]:
        row, column, box = houses(cell)
        return lacking[row] & lacking[column] & lacking[box]

    blanks = [cell for cell in range(81) if not grid[cell]]
    if not blanks:
        yield grid.copy()
        return
    cell = min(blanks, key=lambda blank: len(candidates(blank)))
    for value in candidates(cell):
        grid[cell] = value
        for house in houses(cell):
            lacking[house].remove(value)
        yield from search(grid, lacking)
        for house in houses(cell):
            lacking[house].add(value)
    grid[cell] = 0
