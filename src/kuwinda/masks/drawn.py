"""A mask that is given cell by cell, and how it looks, so that it can be laid on another grid."""

from collections.abc import Callable
from itertools import product
from math import ceil, hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grids import Grid
from ..grids.grid import BoolArray, FloatArray
from ..grids.square import Square

PIXELS = 4  # to a cell size
REACH = 4  # pixels within which every point of a cell lies from its centre, on any grid


class Drawn(NamedTuple):
    """A mask given cell by cell. `cells` is the (height, width) array of a grid of this type."""

    cells: BoolArray
    grid_type: type[Grid] = Square

    @property
    def grid(self) -> Grid:
        return self.grid_type(self.cells.shape[1], self.cells.shape[0])

    def suits(self, grid_type: type[Grid]) -> bool:
        """Whether the mask can be used cell for cell on such a grid. A plain array always can."""
        return self.grid_type in (Square, grid_type)

    def inverted(self) -> "Drawn":
        return self._replace(cells=~self.cells)

    def picture(self) -> BoolArray:
        """The mask as pixels, each with the value of the cell whose centre is nearest."""
        return self.cells if self.grid_type.rectilinear else nearest(self.grid, self.cells, False)


def nearest(grid: Grid, values: NDArray[Any], outside: Any) -> NDArray[Any]:
    """A picture of `PIXELS` to a cell size, in which each has the value of the nearest cell."""
    places = np.nonzero(grid.cells())
    x, y = ((PIXELS * part).astype(int) + REACH for part in grid.centres(*places))
    width, height = (ceil(PIXELS * length) for length in grid.extent)
    ink = np.full((height + 2 * REACH, width + 2 * REACH), outside, values.dtype)
    around = product(range(-REACH, REACH + 1), repeat=2)
    for down, right in sorted(around, key=lambda step: -hypot(*step)):  # the nearest last
        if hypot(down, right) < REACH:
            ink[y + down, x + right] = values[places]
    return ink[REACH:-REACH, REACH:-REACH]


def sampler(
    grid: Grid, values: NDArray[Any], outside: Any
) -> Callable[[FloatArray, FloatArray], NDArray[Any]]:
    """Make a function that gives the values of the cells that points lie in."""
    scale, picture = (1, values) if grid.rectilinear else (PIXELS, nearest(grid, values, outside))
    picture = np.pad(picture, 1, constant_values=outside)

    def sample(x: FloatArray, y: FloatArray) -> NDArray[Any]:
        row, column = (
            (np.floor(scale * at) + 1).clip(0, size - 1).astype(np.intp)
            for at, size in zip((y, x), picture.shape, strict=True)
        )
        return np.asarray(picture[row, column])

    return sample
