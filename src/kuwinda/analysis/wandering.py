"""How long random walks would take, for Wilson's algorithm and Aldous-Broder.

With `covers`, one walk must reach every cell, as in Aldous-Broder.
"""

from math import log

import numpy as np

from ..engine.carver import COMPILED
from ..engine.lattice import Network
from ..engine.search import UNREACHED, Search
from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import BoolArray
from ..masks.outside import facing
from .paths import search

MAX_STEPS, MAX_STEPS_PER_CELL = 10**9, 200  # whichever is more
MAX_COVER_STEPS = MAX_STEPS if COMPILED else MAX_STEPS // 100


def refuse_long_walks(grid: Grid, mask: BoolArray | None, covers: bool = False) -> None:
    """Refuse a grid of rows, or a mask on one, on which the walks would take too long."""
    count = grid.count if mask is None else int(np.count_nonzero(mask))
    if covers:
        _refuse_long_cover(count, 0)
    if 2 * count**2 >= (MAX_COVER_STEPS if covers else MAX_STEPS):
        mask = grid.cells() if mask is None else mask
        sides = grid.by_rows.sides() * mask
        _refuse(search(grid, sides & ~facing(grid, sides, ~mask)), int(mask.argmax()), covers)


def refuse_long_walks_on(network: Network, covers: bool) -> None:
    _refuse(Search(network, np.ones(len(network.beyond), np.uint8)), 0, covers)


def _refuse(field: Search, first: int, covers: bool) -> None:
    """The steps grow with the square of a corridor's length.

    Wilson's are the sum of each cell's sides times its electrical resistance to the first cell.
    That is at least the sum, over the distances up to its own, of one over the cells at each.
    """
    count = field.measure(first)
    fronts = np.bincount(field.distances[field.distances != UNREACHED])
    resistances = (1 / fronts).cumsum()
    if covers:
        _refuse_long_cover(count, resistances[-1])
    elif 2 * (fronts * resistances).sum() > max(MAX_STEPS, MAX_STEPS_PER_CELL * count):
        raise KuwindaError(
            "this shape is too long and thin for Wilson's random walks; "
            "make it smaller, or use another `algorithm`",
            "algorithm",
        )


def _refuse_long_cover(count: int, resistance: float) -> None:
    """To cross n cells takes n times their resistance, and to find the last of them n (ln n)²."""
    if count * (resistance + log(count) ** 2) > MAX_COVER_STEPS:
        raise KuwindaError(
            "this maze is too large, or too long and thin, for Aldous-Broder's random walk; "
            "make it smaller, or use another `algorithm`",
            "algorithm",
        )
