"""How hard a maze is to solve."""

from typing import NamedTuple

import numpy as np

from ..engine.effort import EffortModel
from ..engine.lattice import Lattice
from ..engine.ruler import Ruler
from ..engine.search import UNREACHED
from ..errors import wrap_memory_errors
from ..grids import Cell, Grid
from ..grids.grid import IntArray
from . import paths
from .layout import Layout


class PuzzleScores(NamedTuple):
    effort: float
    decoys: int
    spread: float


def appraise(layout: Layout, start: Cell, finish: Cell) -> PuzzleScores:
    """Score how good a puzzle a perfect maze is. `Stats` explains the three scores."""
    grid = layout.grid
    lattice = grid.lattice()
    with wrap_memory_errors("search {count:,} cells", count=grid.count):
        effort = EffortModel(lattice, layout.passages, make_ruler(grid, lattice), False)
        solution = effort.solve(grid.place_of(start), grid.place_of(finish))
        zones = zones_of(grid, *np.divmod(solution.astype(np.int64), grid.width))
    return PuzzleScores(
        effort.entered / layout.cell_count, effort.decoys, len(np.unique(zones)) / 16
    )


def make_ruler(grid: Grid, lattice: Lattice) -> Ruler:
    """Make the `Ruler` that measures straight-line distances on this grid."""
    if grid.rectilinear:
        return Ruler(lattice, None)
    scale = min(256, int(2**30 / max(grid.extent)))  # so that no square overflows
    centres = np.zeros((2, lattice.size), np.uint32)
    for rows, x, y in grid.centres_in_bands():
        for out, values in zip(centres, (x, y), strict=True):
            lattice.view(out)[rows] = np.rint(values * scale)
    return Ruler(lattice, centres)


def zones_of(grid: Grid, rows: IntArray, columns: IntArray) -> IntArray:
    """Each cell's sixteenth of the maze: of 4 by 4, or of 8 sectors by 2 bands of rings."""
    if grid.round:
        sectors = (2 * columns + 1) * 4 // grid.cells().sum(axis=1)[rows]
        return np.asarray(2 * sectors + (3 * rows >= 2 * grid.height))
    if not grid.in_rows:
        across, down = (
            np.rint(256 * along).astype(np.int64) * 4 // (round(256 * length) + 1)
            for along, length in zip(grid.centres(rows, columns), grid.extent, strict=True)
        )
        return np.asarray(down * 4 + across)
    return rows * 4 // grid.height * 4 + columns * 4 // grid.width


def length_and_difficulty(
    layout: Layout, start: Cell, finish: Cell
) -> tuple[int, float] | tuple[None, None]:
    """The solution's moves, and the cells that a solver who guesses can expect to visit.

    A solver who guesses at each junction and backs out of dead ends visits all of the solution.
    Any branch off it is tried before the right way half of the time, and then to its last cell.
    What lies beyond the finish is never seen.
    """
    searcher = paths.search(layout.grid, layout.passages)
    goal = layout.grid.place_of(finish)
    within_reach = searcher.measure(layout.grid.place_of(start), goal)
    length = int(searcher.distances[goal])
    return (None, None) if length == UNREACHED else (length, (length + 1 + within_reach) / 2)
