"""Grids that are given as polygons. Two cells are neighbours if they share a side."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..limits import GRAPH_CELLS
from .graph import Graph
from .grid import FloatArray, IntArray
from .listed import ListedGrid, join_sides, reading_order

Polygon = Sequence[tuple[float, float]]


class _Tiles(NamedTuple):
    names: list[Hashable]
    centres: FloatArray
    corners: FloatArray  # each once
    cell: IntArray  # of each side
    tails: IntArray  # the corner that each side runs from
    heads: IntArray


class PolygonGrid(ListedGrid):
    """A grid that needs only a `name` and its `polygons`."""

    def __init__(self, width: int, height: int) -> None:
        GRAPH_CELLS.check(width * height, "width")
        self._dimensions = width, height
        self._tiles = self._lay_tiles()
        super().__init__(len(self.names), 1)

    @property
    def dimensions(self) -> tuple[int, int]:
        return self._dimensions

    @abstractmethod
    def polygons(self, width: int, height: int) -> Mapping[tuple[int, ...], Polygon]:
        """Each cell, as users name it, with the (x, y) of its corners in turn.

        y goes down, and a cell should be about 1 across. Neighbours must share a whole side.
        """

    def _lay_tiles(self) -> _Tiles:
        polygons = self.polygons(*self.dimensions)
        names, rings = list(polygons), list(map(_clockwise, polygons.values()))
        centres = np.array([ring.mean(axis=0) for ring in rings])
        order = reading_order(centres).tolist()
        lengths = np.array([len(rings[number]) for number in order])
        points = np.concatenate([rings[number] for number in order])
        origin = points.min(axis=0)
        # The odd offset keeps round numbers away from the steps of the rounding.
        keys = np.rint((points - origin) * 4096 + 0.137).astype(np.int64) @ (1, 2**32)
        _, firsts, tails = np.unique(keys, return_index=True, return_inverse=True)
        following = np.arange(1, len(tails) + 1)
        following[lengths.cumsum() - 1] -= lengths
        return _Tiles(
            [names[number] for number in order],
            centres[order] - origin,
            points[firsts] - origin,
            np.arange(len(order)).repeat(lengths),
            tails,
            tails[following],
        )

    @property
    def names(self) -> list[Hashable]:
        return self._tiles.names

    @cached_property
    def _name_array(self) -> Any:
        return np.array(self.names)

    @property
    def points(self) -> FloatArray:
        return self._tiles.centres

    @cached_property
    def whole(self) -> Graph:
        return join_sides(self, self._tiles.cell, self._tiles.tails, self._tiles.heads)

    @property
    def extent(self) -> tuple[float, float]:
        across, down = self._tiles.corners.max(axis=0).tolist()
        return across, down

    @cached_property
    def pitch(self) -> float:  # type: ignore[override]
        """The width of the circle that fits in its smallest cell."""
        tiles = self._tiles
        tails, heads = (tiles.corners[ends] @ (1, 1j) for ends in (tiles.tails, tiles.heads))
        inward = (
            (tiles.centres[tiles.cell] @ (1, 1j) - tails) * abs(heads - tails) / (heads - tails)
        )
        return 2 * float(abs(inward.imag).min())

    @property
    def corner_count(self) -> int:
        return len(self._tiles.corners)

    def corners(self, numbers: IntArray) -> FloatArray:
        return np.asarray(self._tiles.corners[numbers])

    def side(
        self, direction: int | IntArray, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, IntArray]:
        sides = self.whole.first[columns] + direction
        return self._tiles.tails[sides], self._tiles.heads[sides], self._headings[sides]

    def route(self, cells: IntArray) -> FloatArray:
        """The points of a line along a path, by the middle of each side that it goes through."""
        whole, numbers = self.whole, cells[:, 1]
        # A path may come back to a cell, so each move looks among its own cell's sides.
        sides = whole.first[numbers]
        while (is_wrong := whole.beyond[sides[:-1]] != numbers[1:]).any():
            sides[:-1] += is_wrong
        middles = (
            self.corners(self._tiles.tails[sides]) + self.corners(self._tiles.heads[sides])
        ) / 2
        return np.hstack([self.points[numbers], middles]).reshape(-1, 2)[:-1]

    @cached_property
    def _headings(self) -> IntArray:
        """Each side's slope, in 250ths of half a turn."""
        x, y = (self.corners(self._tiles.heads) - self.corners(self._tiles.tails)).T
        return np.asarray(np.rint(np.arctan2(y, x) * 250 / np.pi + 0.137).astype(np.int64) % 250)


def _clockwise(corners: Polygon) -> FloatArray:
    ring = np.array(corners, np.float64)
    x, y = ring.T
    return ring if x[:-1] @ y[1:] + x[-1] * y[0] > y[:-1] @ x[1:] + y[-1] * x[0] else ring[::-1]
