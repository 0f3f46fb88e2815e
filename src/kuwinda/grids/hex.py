"""Hexagons with a point at the top, odd rows half a cell to the right.

Directions: north-east, east, south-east, south-west, west, north-west. A cell size is the distance
across the flats.
"""

from math import sqrt

import numpy as np

from ..engine.lattice import CellKind, Link
from .grid import ByteArray, FloatArray, IntArray, RowGrid

SIDE = 1 / sqrt(3)

# Corners lie on zigzag lines between the rows, half a cell apart. Clockwise from the top, these are
# a cell's corners as (lines below the one above the cell, half cells from its left side).
AROUND = ((0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0), (0, 1))


def _kind(odd: int) -> CellKind:
    steps = (-1, odd), (0, 1), (1, odd), (1, odd - 1), (0, -1), (-1, odd - 1)
    return CellKind([Link(down, right, (d + 3) % 6) for d, (down, right) in enumerate(steps)])


class Hex(RowGrid):
    name = "hex"
    degree = 6
    repeats = True
    kinds = (_kind(0), _kind(1))

    def paint_kinds(self, out: ByteArray) -> None:
        out[0::2] = 1
        out[1::2] = 2

    @property
    def extent(self) -> tuple[float, float]:
        return self.width + 0.5 * (self.height > 1), (1.5 * self.height + 0.5) * SIDE

    def centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        return np.add(columns, 0.5 + 0.5 * (rows & 1)), np.multiply(1.5 * rows + 1, SIDE)

    @property
    def corner_count(self) -> int:
        return (2 * self.width + 2) * (self.height + 1)

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, int]:
        line = 2 * self.width + 2
        first = rows * line + 2 * columns + (rows & 1)
        tail, head = (first + down * line + right for down, right in AROUND[direction:][:2])
        return tail, head, direction % 3

    def corners(self, numbers: IntArray) -> FloatArray:
        line, place = np.divmod(numbers, 2 * self.width + 2)
        low = 1 - ((line + place) & 1)
        return np.stack([place / 2, (1.5 * line + 0.5 * low) * SIDE], axis=1)
