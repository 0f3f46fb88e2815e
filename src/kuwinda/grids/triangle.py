"""Triangles that point up where row + column is even, and down elsewhere.

Directions: north, east, south, west. A cell that points up has no north side, and one that points
down no south side.
"""

from math import sqrt

import numpy as np

from ..engine.lattice import CellKind, Link
from .grid import ByteArray, FloatArray, IntArray, RowGrid

SIDE = 1.5  # in cell sizes, which leaves a pencil about as much room as a square does
ALTITUDE = SIDE * sqrt(3) / 2


class Triangle(RowGrid):
    name = "triangle"
    degree = 4
    repeats = True
    stretch = 2
    pitch = 2 * ALTITUDE / 3
    kinds = (
        CellKind([None, Link(0, 1, 3), Link(1, 0, 0), Link(0, -1, 1)]),
        CellKind([Link(-1, 0, 2), Link(0, 1, 3), None, Link(0, -1, 1)]),
    )

    @property
    def connected(self) -> bool:
        return self.width > 1 or self.height <= 2

    def paint_kinds(self, out: ByteArray) -> None:
        columns = np.arange(self.width, dtype=np.uint32) & 1
        out[0::2] = (1 + columns).astype(np.uint8)
        out[1::2] = (2 - columns).astype(np.uint8)

    @property
    def extent(self) -> tuple[float, float]:
        return (self.width + 1) * SIDE / 2, self.height * ALTITUDE

    def centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        down = (rows + columns) & 1
        return np.multiply(columns + 1, SIDE / 2), np.multiply(3 * rows + 2 - down, ALTITUDE / 3)

    @property
    def corner_count(self) -> int:
        return (self.width + 2) * (self.height + 1)

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, IntArray | int]:
        line = self.width + 2  # corners are numbered every half side
        top = rows * line + columns
        bottom = top + line
        down = (rows + columns) & 1
        if direction == 0:
            return top, top + 2, 0
        if direction == 1:
            return top + 1 + down, bottom + 2 - down, 1 + down
        if direction == 2:
            return bottom + 2, bottom, 0
        return bottom + down, top + 1 - down, 2 - down

    def corners(self, numbers: IntArray) -> FloatArray:
        line, place = np.divmod(numbers, self.width + 2)
        return np.stack([place * (SIDE / 2), line * ALTITUDE], axis=1)
