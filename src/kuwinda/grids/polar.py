"""Rings of cells round one in the centre. A cell is (ring, position), clockwise from the top.

Directions: inward, anticlockwise, outward, outward again where the next ring has twice the cells,
and clockwise. The centre's six directions lead to the six cells of ring 1.
"""

from functools import cached_property
from math import tau
from typing import Self

import numpy as np

from ..engine.lattice import CellKind, Link
from .grid import BoolArray, ByteArray, FloatArray, IntArray, RowGrid

IN, ANTICLOCKWISE, OUT, SECOND_OUT, CLOCKWISE = range(5)


def ring_length(ring: int) -> int:
    """The cells in a ring: the largest of 6, 12, 24, ... that is at most 8 x ring.

    That keeps cells nearly square.

    >>> [ring_length(ring) for ring in range(8)]
    [1, 6, 12, 24, 24, 24, 48, 48]
    """
    return 6 << ((8 * ring // 6).bit_length() - 1) if ring else 1


class Polar(RowGrid):
    name = "polar"
    degree = 6
    round = one_size = True
    cells_per_square = 3  # since ring r has about 6r
    pitch = tau / 8

    def __init__(self, width: int, height: int) -> None:
        """Make a grid of `height` rings. The width follows from that, so `width` is ignored."""
        super().__init__(ring_length(height - 1), height)

    @classmethod
    def fitting(cls, width: int, aspect: float) -> Self:
        return cls(width, width)

    @property
    def size(self) -> str:
        return str(self.height)

    @property
    def count(self) -> int:
        total, ring = 0, 0
        while ring < self.height:  # by runs of equal rings, so that an absurd size is quick
            after = min(self.height, ring + 1 if ring < 3 else 2 * ring)
            total += (after - ring) * ring_length(ring)
            ring = after
        return total

    @cached_property
    def _lengths(self) -> IntArray:
        """Each ring's cells, and the last ring's again: its outer sides are not divided."""
        return np.array([*map(ring_length, range(self.height)), self.width])

    def cells(self) -> BoolArray:
        return np.arange(self.width) < self._lengths[:-1, None]

    def _kind(self, ring: int, position: int) -> CellKind:
        if ring == 0:
            return CellKind([Link(1, d if self.height > 1 else 0, IN) for d in range(6)])
        inner, length, outer = map(int, self._lengths[ring - 1 : ring + 2])
        odd = position % 2
        if ring == 1:
            inward = Link(-1, 0, position, scale=0)
        elif inner < length:
            inward = Link(-1, -odd / 2, OUT + odd, scale=0.5)
        else:
            inward = Link(-1, 0, OUT)
        links = (
            inward,
            Link(0, (position - 1) % length - position, CLOCKWISE),
            Link(1, 0, IN, scale=outer // length),
            Link(1, 1, IN, scale=2) if outer > length else None,
            Link(0, (position + 1) % length - position, ANTICLOCKWISE),
        )
        return CellKind(links, ring if inner < outer else 0)

    @cached_property
    def _patterns(self) -> tuple[list[CellKind], list[ByteArray]]:
        """The kinds, and each ring's row of kind numbers. Rings that are alike share a row."""
        numbers: dict[CellKind, int] = {}
        rows: list[ByteArray] = []

        def number(ring: int, position: int) -> int:
            kind = self._kind(ring, position)
            return numbers.setdefault(CellKind(tuple(kind.links), kind.row), len(numbers) + 1)

        lengths = self._lengths.tolist()
        for ring, length in enumerate(lengths[:-1]):
            if ring < 2:
                row = np.array([number(ring, position) for position in range(length)], np.uint8)
            elif lengths[ring - 2] < lengths[ring + 1]:
                row = np.tile(np.array([number(ring, 2), number(ring, 1)], np.uint8), length // 2)
                row[0], row[-1] = number(ring, 0), number(ring, length - 1)
            rows.append(row)
        return list(numbers), rows

    @property
    def kinds(self) -> list[CellKind]:  # type: ignore[override]
        return self._patterns[0]

    def paint_kinds(self, out: ByteArray) -> None:
        for ring, row in enumerate(self._patterns[1]):
            out[ring, : len(row)] = row

    @property
    def extent(self) -> tuple[float, float]:
        return 2 * self.height, 2 * self.height

    def _place(self, radius: FloatArray, turn: FloatArray) -> tuple[FloatArray, FloatArray]:
        return self.height + radius * np.sin(tau * turn), self.height - radius * np.cos(tau * turn)

    def _polar_centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        return np.where(rows, rows + 0.5, 0), np.divide(columns + 0.5, self._lengths[rows])

    def centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        return self._place(*self._polar_centres(rows, columns))

    @property
    def _spokes(self) -> int:
        """The number of spokes. A corner's number is its radius times this, plus its spoke."""
        return max(self.width, 6)

    @property
    def corner_count(self) -> int:
        return (self.height + 1) * self._spokes

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, IntArray]:
        spokes = self._spokes
        span = spokes // self._lengths[rows]
        first, last = columns * span, (columns + 1) * span
        split = first + spokes // self._lengths[rows + 1]
        outer = rows + 1
        around = (rows, last), (rows, first), (outer, first), (outer, split), (outer, last)
        ends = []
        for corner in (direction, direction + 1):
            radius, spoke = around[corner % 5]
            ends.append((np.where(rows, radius, 1), np.where(rows, spoke, corner * spokes // 6)))
        (tail_radius, tail), (head_radius, head) = ends
        # Arcs in different sixths of the circle get different headings, and so stay short.
        heading = np.where(tail_radius == head_radius, 1 + np.minimum(tail, head) * 6 // spokes, 0)
        return tail_radius * spokes + tail % spokes, head_radius * spokes + head % spokes, heading

    def corners(self, numbers: IntArray) -> FloatArray:
        radius, spoke = np.divmod(numbers, self._spokes)
        return np.stack(self._place(radius.astype(np.float64), spoke / self._spokes), axis=1)

    def bends(self, points: FloatArray) -> FloatArray:
        x, y = (points - self.height).T
        radius = np.hypot(x, y)
        clockwise = np.sign(np.roll(x, 1) * y - np.roll(y, 1) * x)
        return np.where(abs(radius - np.roll(radius, 1)) < 1e-6, radius * clockwise, 0)

    def route(self, cells: IntArray) -> FloatArray:
        """The points of a line along a path of (k, 2) cells.

        It follows the rings, and crosses between them in line with the outer cell.
        """
        radius, turn = self._polar_centres(cells[:, 0], cells[:, 1])
        change = np.diff(cells[:, 0])
        arrives, leaves = turn.copy(), turn.copy()
        arrives[1:] = np.where(change < 0, turn[:-1], turn[1:])
        leaves[:-1] = np.where(change > 0, turn[1:], turn[:-1])
        # Where only one of a cell's two moves crosses, the line need not go by its centre.
        crosses_in, crosses_out = np.append(True, change != 0), np.append(change != 0, True)
        turns = np.stack(
            [np.where(crosses_in, arrives, leaves), np.where(crosses_out, leaves, arrives)], axis=1
        )
        points = np.stack(self._place(radius.repeat(2), turns.ravel()), axis=1)
        return points.compress(np.append(True, np.diff(points, axis=0).any(axis=1)), axis=0)
