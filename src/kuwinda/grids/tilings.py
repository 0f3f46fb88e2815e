"""Octagons with small squares between, and the pentagons of Cairo.

Each is a grid of squares in which some corners are drawn out into short slanting sides, so a cell
is still called (row, column). IDs depend on where the cells lie, so every length is a whole number
of 1024ths, which all machines add up alike.
"""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from .graph import Graph
from .grid import FloatArray, IntArray
from .listed import join_sides
from .meshed import Mesh, MeshGrid

FALLING, RISING = 1, -1  # slants, from left to right


class Tiling(MeshGrid):
    """Squares with some corners split in two. Those on the border only slide along it."""

    repeats = True
    spread: ClassVar[float]  # how far each half of a split corner moves, both across and down
    slide: ClassVar[float]  # how far it moves along the border

    @staticmethod
    @abstractmethod
    def slants(rows: IntArray, columns: IntArray) -> IntArray:
        """The slant at each of the squares' corners, or 0. It must repeat every second row."""

    def cell_count(self) -> int:
        return self.dimensions[0] * self.dimensions[1]

    @property
    def connected(self) -> bool:
        return True

    @property
    def extent(self) -> tuple[float, float]:
        return self.dimensions

    @cached_property
    def name_array(self) -> IntArray:
        return np.stack(np.divmod(np.arange(self.count), self.dimensions[0]), axis=1)

    @cached_property
    def mesh(self) -> Mesh:
        width, height = self.dimensions
        rows, columns = np.indices((height + 1, width + 1), np.int32)
        slants = self.slants(rows, columns).astype(np.int8)
        corners = self._corners(columns + 1j * rows, slants)
        slants[[0, -1]] = slants[:, [0, -1]] = 0
        upper = 2 * (rows * (width + 1) + columns)
        lower = upper + (slants != 0)
        nw, ne, se, sw = np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, 1:], np.s_[1:, :-1]
        # Clockwise, a cell has one half of each corner, and the other too if the slant is its side.
        halves = [
            (lower[nw], True),
            (upper[nw], slants[nw] == RISING),
            (upper[ne], slants[ne] == FALLING),
            (lower[ne], True),
            (upper[se], True),
            (lower[se], slants[se] == RISING),
            (lower[sw], slants[sw] == FALLING),
            (upper[sw], True),
        ]
        rings = np.stack([half for half, _ in halves], axis=-1)
        has = np.stack(np.broadcast_arrays(*(has for _, has in halves)), axis=-1)
        return Mesh(corners, np.append(0, has.sum(axis=-1).cumsum()), rings[has])

    def _corners(self, points: np.ndarray, slants: IntArray) -> FloatArray:
        """The upper and then the lower half of each of the squares' corners."""
        moves = self.spread * (slants + 1j * abs(slants))
        moves[[0, -1]] = moves[:, [0, -1]] = 0
        for edge, sign in (0, 1), (-1, -1):
            points[edge, 1:-1] += sign * self.slide * slants[edge, 1:-1]
            points[1:-1, edge] += sign * self.slide * slants[1:-1, edge] * 1j
        return np.stack([points - moves, points + moves], axis=-1).view(np.float64).reshape(-1, 2)

    @cached_property
    def whole(self) -> Graph:
        (sample, repeats), width = self.sample(), self.dimensions[0]
        if not repeats:
            return join_sides(self, self.mesh.cell, self.mesh.rings, self.mesh.heads)
        return _lengthened(self, sample.whole, slice(2 * width, 4 * width), repeats)


class Octagon(Tiling):
    name = "octagon"
    spread = slide = 212 / 1024  # which makes all sides equal

    @staticmethod
    def slants(rows: IntArray, columns: IntArray) -> IntArray:
        return np.where((rows + columns) & 1, FALLING, RISING)


class Cairo(Tiling):
    name = "cairo"
    spread, slide = 216 / 1024, 274 / 1024  # which makes the angles 90 and 120 degrees

    @staticmethod
    def slants(rows: IntArray, columns: IntArray) -> IntArray:
        return np.where((rows + columns) & 1, np.where(rows & 1, RISING, FALLING), 0)


def _lengthened(grid: Tiling, sample: Graph, band: slice, repeats: int) -> Graph:
    """The graph of a sample with a band of its cells repeated so many more times.

    It is many times quicker than matching up every side, and needs no geometry.
    """
    sides = slice(int(sample.first[band.start]), int(sample.first[band.stop]))

    def repeated(values: IntArray, part: slice, step: int) -> IntArray:
        """Each copy of the part counts on by a step, and -1 stays as it is."""
        length = part.stop - part.start
        out = np.empty(len(values) + repeats * length, values.dtype)
        steps = np.arange(repeats + 1, dtype=values.dtype)[:, None] * step
        end = part.stop + repeats * length
        copies = out[part.start : end].reshape(-1, length)
        np.add(values[part], steps, out=copies)
        copies[:, values[part] < 0] = -1
        out[: part.start] = values[: part.start]
        out[end:] = np.where(values[part.stop :] < 0, -1, values[part.stop :] + steps[-1])
        return out

    cell_step, side_step = band.stop - band.start, sides.stop - sides.start
    return Graph(
        grid,
        np.arange(grid.count, dtype=np.int32),
        repeated(sample.first, band, side_step),
        repeated(sample.beyond, sides, cell_step),
        repeated(sample.twin, sides, side_step),
        repeated(sample.direction.astype(np.int8), sides, 0),
    )
