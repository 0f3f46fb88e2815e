"""Many cells' sides at once, and what lies across them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from .grid import BoolArray, ByteArray, Grid, IntArray


class Sides(NamedTuple):
    """Some cells' sides in one direction, and what lies across them."""

    direction: int
    rows: IntArray
    columns: IntArray
    far_rows: IntArray
    far_columns: IntArray
    back: IntArray

    def beyond(self, values: Any, outside: Any) -> Any:
        """What a (height, width) array holds across each side, or `outside` off the grid."""
        height, width = values.shape
        rows, columns = self.far_rows, self.far_columns
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        return np.where(inside, values.take(rows * width + columns, mode="clip"), outside)

    @property
    def forward(self) -> BoolArray:
        """Whether each side leads to a later place in row order, which tells it from its twin."""
        same_row = self.far_rows == self.rows
        return np.where(same_row, self.far_columns > self.columns, self.far_rows > self.rows)


def each_side(grid: Grid, bits: ByteArray) -> Iterator[Sides]:
    """The sides whose bits are set in a (height, width) array, a direction at a time."""
    grid = grid.by_rows
    kinds = grid.kind_map()
    # Small indices halve the memory to go through.
    index: Any = np.int32 if grid.corner_count < 2**30 else np.intp
    for direction in range(grid.degree):
        places = np.flatnonzero((bits & (1 << direction)) != 0)
        rows = places.astype(index) // grid.width
        columns = places.astype(index) - rows * grid.width
        yield Sides(
            direction, rows, columns, *grid.neighbours(direction, rows, columns, kinds.take(places))
        )


def each_wall(
    grid: Grid, cells: BoolArray, closed: ByteArray
) -> Iterator[tuple[IntArray, IntArray, Any]]:
    """What `Grid.side` gives for the closed sides, a direction at a time.

    A wall between two cells belongs to the earlier one, so it comes once. One on a seam shows at
    both edges.
    """
    for sides in each_side(grid.flat, closed):
        ours = np.flatnonzero(sides.forward | ~sides.beyond(cells, False))
        yield grid.side(sides.direction, sides.rows[ours], sides.columns[ours])
