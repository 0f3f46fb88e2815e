"""Grids whose polygons are given in arrays. Two cells are neighbours if they share a side."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..limits import GRAPH_CELLS
from .graph import Graph
from .grid import FloatArray, IntArray
from .listed import ListedGrid, join_sides, reading_order


@dataclass(frozen=True, eq=False)
class Mesh:
    """Polygons that share their corners. The least x and y are 0, and y goes down."""

    corners: FloatArray  # (m, 2), each corner once
    first: IntArray  # cell i's ring is `rings[first[i] : first[i + 1]]`
    rings: IntArray  # corner numbers, clockwise round each cell. A side runs from each to the next

    @cached_property
    def heads(self) -> IntArray:
        """The corner that each side runs to."""
        heads = np.roll(self.rings, -1)
        heads[self.first[1:] - 1] = self.rings[self.first[:-1]]
        return heads

    @property
    def cell(self) -> IntArray:
        """The cell that each side belongs to."""
        return np.arange(len(self.first) - 1, dtype=np.int32).repeat(np.diff(self.first))

    @cached_property
    def centres(self) -> FloatArray:
        """The mean of each cell's corners."""
        starts = self.first[:-1].astype(np.intp)  # 32-bit NumPy takes no wider indexes here
        sums = np.add.reduceat(self.corners[self.rings], starts)
        return np.asarray(sums / np.diff(self.first)[:, None])

    def taking(self, cells: IntArray) -> "Mesh":
        """The mesh of these cells, in this order."""
        lengths = np.diff(self.first)[cells].astype(np.intp)
        first = np.append(0, lengths.cumsum())
        sides = np.arange(first[-1]) + (self.first[cells] - first[:-1]).repeat(lengths)
        return Mesh(self.corners, first, self.rings[sides])

    def in_reading_order(self) -> tuple["Mesh", IntArray]:
        """The mesh with its cells from the top and then from the left, and their old numbers."""
        order = reading_order(self.centres)
        return self.taking(order), order


class MeshGrid(ListedGrid):
    """A grid that needs only a `name` and its `mesh`.

    One that overrides `cell_count` and `whole` makes no mesh until a position is asked for.
    """

    def __init__(self, width: int, height: int) -> None:
        GRAPH_CELLS.check(width * height, "width")
        self._dimensions = width, height
        super().__init__(self.cell_count(), 1)

    @property
    def dimensions(self) -> tuple[int, int]:
        return self._dimensions

    @property
    @abstractmethod
    def mesh(self) -> Mesh:
        """Its polygons, in reading order. Make this a `cached_property`."""

    def cell_count(self) -> int:
        return len(self.mesh.first) - 1

    @cached_property
    def name_array(self) -> Any:
        """What users call each cell: (n, k) whole numbers, with k from 2 to 4."""
        return self.cells_at(np.arange(self.count))

    @cached_property
    def names(self) -> list[tuple[int, ...]]:
        return list(map(tuple, self.name_array.tolist()))

    def name_of(self, cell: tuple[int, int]) -> Any:
        return tuple(self.name_array[cell[1]].tolist())

    @property
    def points(self) -> FloatArray:
        return self.mesh.centres

    @cached_property
    def whole(self) -> Graph:
        return join_sides(self, self.mesh.cell, self.mesh.rings, self.mesh.heads)

    @cached_property
    def extent(self) -> tuple[float, float]:
        across, down = self.mesh.corners.max(axis=0).tolist()
        return across, down

    @cached_property
    def pitch(self) -> float:  # type: ignore[override]
        """The width of the circle that fits in its smallest cell."""
        mesh = self.mesh
        tails, heads = (mesh.corners[ends] @ (1, 1j) for ends in (mesh.rings, mesh.heads))
        inward = (self.points[mesh.cell] @ (1, 1j) - tails) * abs(heads - tails) / (heads - tails)
        return 2 * float(abs(inward.imag).min())

    @property
    def corner_count(self) -> int:
        return len(self.mesh.corners)

    def corners(self, numbers: IntArray) -> FloatArray:
        return np.asarray(self.mesh.corners[numbers])

    def side(
        self, direction: int | IntArray, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, IntArray]:
        sides = self.mesh.first[columns] + direction
        return self.mesh.rings[sides], self.mesh.heads[sides], self._headings[sides]

    def route(self, cells: IntArray) -> FloatArray:
        """The points of a line along a path, by the middle of each side that it goes through."""
        whole, numbers = self.whole, cells[:, 1]
        # A path may come back to a cell, so each move looks among its own cell's sides.
        sides = whole.first[numbers]
        while (is_wrong := whole.beyond[sides[:-1]] != numbers[1:]).any():
            sides[:-1] += is_wrong
        middles = (self.corners(self.mesh.rings[sides]) + self.corners(self.mesh.heads[sides])) / 2
        return np.hstack([self.points[numbers], middles]).reshape(-1, 2)[:-1]

    @cached_property
    def _headings(self) -> IntArray:
        """Each side's slope, in 250ths of half a turn."""
        x, y = (self.corners(self.mesh.heads) - self.corners(self.mesh.rings)).T
        return np.asarray(np.rint(np.arctan2(y, x) * 250 / np.pi + 0.137).astype(np.int64) % 250)
