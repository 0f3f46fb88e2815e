"""A figure in blocks of 2x2 cells."""

import numpy as np

from ..grids.grid import BoolArray


def blocks_of(figure: BoolArray) -> BoolArray:
    """The 2x2 blocks that are at least half in the figure. An odd last row or column is in none."""
    rows, columns = figure.shape[0] // 2, figure.shape[1] // 2
    quarters = figure[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2)
    return np.asarray(quarters.sum(axis=(1, 3)) >= 2)
