"""Estimates the time that each puzzle takes, so that one progress bar can cover a whole book."""

from ..engine.carver import COMPILED
from ..grids import Grid
from .specs import PuzzleSpec

# The unit is the time that it takes to draw one cell.
DRAWING = 2500  # for any maze, whatever its size
CARVING, DESIGNING = (0.1, 6) if COMPILED else (3, 300)  # for each cell
ANNEALING = 1000  # for each cell of a logic maze


def drawing_work(grid: Grid) -> int:
    return DRAWING + grid.count


def carving_work(spec: PuzzleSpec, candidates: int) -> int:
    """The work of making a puzzle, which is the best of this many mazes unless it is designed."""
    rate = DESIGNING if spec.is_designed else CARVING * candidates
    rate = ANNEALING if spec.draft.recipe.options.logic else rate
    return round(rate * spec.draft.recipe.grid.count)
