"""Marks out square plots for rooms, a cell apart. IDs depend on this, so it is frozen."""

from itertools import product
from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import BoolArray, IntArray

MAX_PLOT_SIDE = 12  # cells along a plot's side


class Plots(NamedTuple):
    corners: IntArray  # (n, 2): top and left, in row order
    side: int


def mark_out(grid: Grid, mask: BoolArray | None, rooms: int) -> Plots:
    """Choose the plots in which rooms may lie.

    They are of the largest size that gives half as many again as `rooms`, or else the most that
    fit.
    """
    for side in range(min(MAX_PLOT_SIDE, *grid.shape), 2, -1):
        top, left = ((length + 1) % (side + 1) // 2 for length in grid.shape)
        if 2 * np.count_nonzero(whole := _complete_plots(grid, mask, side, top, left)) >= 3 * rooms:
            return Plots(np.argwhere(whole) * (side + 1) + (top, left), side)
    corner = max(
        product(range(3), repeat=2),
        key=lambda at: np.count_nonzero(_complete_plots(grid, mask, 2, *at)),
    )
    corners = np.argwhere(_complete_plots(grid, mask, 2, *corner)) * 3 + corner
    if len(corners) < rooms:
        raise KuwindaError(
            "`rooms` can be at most {most:,} in this maze, not {count:,}; "
            "ask for fewer, or make it larger",
            "rooms",
            most=len(corners),
            count=rooms,
        )
    return Plots(corners, 2)


def _complete_plots(
    grid: Grid, mask: BoolArray | None, side: int, top: int, left: int
) -> BoolArray:
    """For each plot from that corner on, whether all its cells exist."""
    rows, columns = (
        max(0, room + 1) // (side + 1) for room in (grid.height - top, grid.width - left)
    )
    whole = np.ones((rows, columns), np.bool_)
    if mask is not None:
        for down, right in product(range(side), repeat=2):
            whole &= mask[top + down :: side + 1, left + right :: side + 1][:rows, :columns]
    return whole
