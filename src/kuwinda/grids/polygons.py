"""Grids that are given as a list of polygons: the simplest way to add one."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from .grid import FloatArray, IntArray
from .meshed import Mesh, MeshGrid

Polygon = Sequence[tuple[float, float]]


class PolygonGrid(MeshGrid):
    """A grid that needs only a `name` and its `polygons`."""

    @abstractmethod
    def polygons(self, width: int, height: int) -> Mapping[tuple[int, ...], Polygon]:
        """Each cell, as users name it, with the (x, y) of its corners in turn.

        y goes down, and a cell should be about 1 across. Neighbours must share a whole side.
        """

    @cached_property
    def _laid(self) -> tuple[Mesh, IntArray]:
        polygons = self.polygons(*self.dimensions)
        rings = list(map(_clockwise, polygons.values()))
        points = np.concatenate(rings)
        points -= points.min(axis=0)
        # The odd offset keeps round numbers away from the steps of the rounding.
        keys = np.rint(points * 4096 + 0.137).astype(np.int64) @ (1, 2**32)
        _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
        first = np.cumsum([0, *map(len, rings)], dtype=np.int64)
        mesh, order = Mesh(points[firsts], first, numbers).in_reading_order()
        return mesh, np.array(list(polygons))[order]

    @property
    def mesh(self) -> Mesh:
        return self._laid[0]

    @property
    def name_array(self) -> IntArray:
        return self._laid[1]


def _clockwise(corners: Polygon) -> FloatArray:
    ring = np.array(corners, np.float64)
    x, y = ring.T
    return ring if x[:-1] @ y[1:] + x[-1] * y[0] > y[:-1] @ x[1:] + y[-1] * x[0] else ring[::-1]
