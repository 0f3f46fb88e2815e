"""A maze of several floors, taken a floor at a time. A flat maze has one floor and no stairs."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..grids import Cell, Grid
from ..grids.floors import Floors
from ..grids.grid import IntArray
from .layout import Layout

LETTERS = "ABCDEGHJKLMNPQRTUVWXYZ"  # none that looks like a number, or stands for an end


class Landing(NamedTuple):
    """One end of a stair."""

    number: int  # of the stair, from 0
    cell: Cell
    floor: int
    on_plan: Cell
    is_up: bool  # the stair leads up from here

    @property
    def name(self) -> str:
        """The stair's letter, with a number once the letters have run out."""
        turn, letter = divmod(self.number, len(LETTERS))
        return f"{LETTERS[letter]}{turn + 1 if turn else ''}"

    @property
    def to_floor(self) -> int:
        return self.floor + (1 if self.is_up else -1)


def landings(layout: Layout) -> list[Landing]:
    """The foot and then the head of each stair."""
    return [
        Landing(index // 2, (0, place), *locate(layout.grid, (0, place)), is_up=index % 2 == 0)
        for index, place in enumerate(layout.stairs.ravel().tolist())
    ]


def locate(grid: Grid, cell: Cell) -> tuple[int, Cell]:
    """A cell's floor, and where it is on the plan."""
    if not isinstance(grid, Floors):
        return 0, cell
    floors, ((row, column),) = (each.tolist() for each in grid.lowered(np.array([cell[1]])))
    return floors[0], (row, column)


def stretches(grid: Grid, path: IntArray) -> list[tuple[int, IntArray]]:
    """Cut a path at its stairs. Each stretch has its floor, and its cells on the plan."""
    if not isinstance(grid, Floors):
        return [(0, path)]
    floors, cells = grid.lowered(path[:, 1])
    cuts = [0, *np.flatnonzero(np.diff(floors)) + 1, len(path)]
    return [(int(floors[first]), cells[first:after]) for first, after in pairwise(cuts)]
