"""Any grid's cells and their sides as flat arrays. It is the one model that all grids share."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .grid import BoolArray, Grid, IntArray


@dataclass(frozen=True, eq=False)
class Graph:
    """Cells, numbered in row order, and the sides of each in turn. Get one from `Grid.graph`.

    Cell i has the sides from `first[i]` up to `first[i + 1]`. Where cells are polygons, those go
    clockwise. A side that two cells share comes once for each, and the two are twins.

    >>> from kuwinda.grids import make_grid
    >>> make_grid("square", 2, 1).graph().beyond.reshape(2, 4).tolist()
    [[-1, 1, -1, -1], [-1, -1, -1, 0]]
    """

    grid: "Grid"
    places: "IntArray"  # each cell's place in the grid's flattened array
    first: "IntArray"
    beyond: "IntArray"  # for each side, the cell across it, or -1 on the border
    twin: "IntArray"  # or -1 on the border
    direction: "IntArray"  # which of its cell's sides it is, as `Grid.side` counts them

    @property
    def count(self) -> int:
        return len(self.places)

    @cached_property
    def cell(self) -> "IntArray":
        """The cell that each side belongs to."""
        return np.arange(self.count, dtype=np.int32).repeat(np.diff(self.first))

    @cached_property
    def following(self) -> "IntArray":
        """The next side of the same cell."""
        following = np.arange(1, len(self.beyond) + 1)
        has_sides = np.diff(self.first) > 0
        following[self.first[1:][has_sides] - 1] = self.first[:-1][has_sides]
        return following

    @cached_property
    def shared(self) -> "IntArray":
        """One of each pair of twins: the side that belongs to the earlier cell."""
        return np.flatnonzero(self.beyond > self.cell)

    @cached_property
    def centres(self) -> NDArray[np.complex128]:
        """Each cell's centre as x + yj, in cell sizes."""
        x, y = self.grid.centres(*self.grid.cells_at(self.places).T)
        return np.asarray(x + 1j * y)

    @cached_property
    def corners(self) -> "IntArray":
        """The numbers of the corners that each side runs from and to, for `Grid.corners`.

        Only a grid that `has_polygons` has corners.
        """
        corners = np.empty((len(self.beyond), 2), np.int64)
        rows, columns = self.grid.cells_at(self.places[self.cell]).T
        for direction in range(int(self.direction.max(initial=0)) + 1):
            ours = np.flatnonzero(self.direction == direction)
            corners[ours] = np.stack(self.grid.side(direction, rows[ours], columns[ours])[:2], 1)
        return corners

    @cached_property
    def is_seam(self) -> "BoolArray":
        """Whether each side leads over a seam, to a cell that lies elsewhere on the page."""
        return self.grid.seam_sides(self)

    def numbers(self, cells: Any) -> "IntArray":
        """The numbers of cells whose (row, column) lie along the last axis."""
        return np.asarray(np.searchsorted(self.places, np.asarray(cells) @ (self.grid.width, 1)))

    def within(self, kept: "BoolArray") -> "Graph":
        """The graph of only some of these cells. A side that faced another is now on the border."""
        sides = kept[self.cell]
        is_shared = ((self.beyond >= 0) & kept[self.beyond])[sides]
        return Graph(
            self.grid,
            self.places[kept],
            np.append(0, np.diff(self.first)[kept].cumsum()),
            np.where(is_shared, (kept.cumsum() - 1)[self.beyond[sides]], -1),
            np.where(is_shared, (sides.cumsum() - 1)[self.twin[sides]], -1),
            self.direction[sides],
        )

    def with_sides(self, kept: "BoolArray") -> "Graph":
        """The graph of the same cells with only some sides. Keep both twins, or neither."""
        numbers, twin = np.append(0, kept.cumsum(dtype=np.int32)), self.twin[kept]
        return Graph(
            self.grid,
            self.places,
            numbers[self.first],
            self.beyond[kept],
            np.where(twin >= 0, numbers[twin], -1),
            self.direction[kept],
        )
