"""How long random walks would take to cover a mask, as Wilson's algorithm needs them to."""

import numpy as np

from ..engine.lattice import Network
from ..engine.search import UNREACHED, Search
from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import BoolArray
from ..masks.outside import facing
from .paths import search

MAX_STEPS, MAX_STEPS_PER_CELL = 10**9, 200  # whichever is more


def refuse_long_walks(grid: Grid, mask: BoolArray) -> None:
    """Refuse a mask that Wilson's random walks would take too long to cover."""
    if 2 * int(np.count_nonzero(mask)) ** 2 >= MAX_STEPS:
        sides = grid.by_rows.sides() * mask
        _refuse(search(grid, sides & ~facing(grid, sides, ~mask)), int(mask.argmax()))


def refuse_long_walks_on(network: Network) -> None:
    _refuse(Search(network, np.ones(len(network.beyond), np.uint8)), 0)


def _refuse(field: Search, first: int) -> None:
    """The steps grow with the square of a corridor's length.

    In all they are the sum of each cell's sides times its electrical resistance to the first cell.
    That is at least the sum, over the distances up to its own, of one over the cells at each.
    """
    count = field.measure(first)
    fronts = np.bincount(field.distances[field.distances != UNREACHED])
    if 2 * (fronts * (1 / fronts).cumsum()).sum() > max(MAX_STEPS, MAX_STEPS_PER_CELL * count):
        raise KuwindaError(
            "this shape is too long and thin for Wilson's random walks; "
            "make it smaller, or use another `algorithm`",
            "algorithm",
        )
