"""Square cells. Directions: north, east, south, west."""

import numpy as np

from ..engine.lattice import CellKind, Link
from .grid import ByteArray, FloatArray, IntArray, RowGrid


class Square(RowGrid):
    name = "square"
    degree = 4
    repeats = True
    rectilinear = True
    kinds = (CellKind([Link(-1, 0, 2), Link(0, 1, 3), Link(1, 0, 0), Link(0, -1, 1)]),)

    def paint_kinds(self, out: ByteArray) -> None:
        out[...] = 1

    @property
    def extent(self) -> tuple[float, float]:
        return self.width, self.height

    def centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        return np.add(columns, 0.5), np.add(rows, 0.5)

    @property
    def corner_count(self) -> int:
        return (self.width + 1) * (self.height + 1)

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, int]:
        line = self.width + 1
        top_left = rows * line + columns
        around = (0, 1, line + 1, line, 0)
        return top_left + around[direction], top_left + around[direction + 1], direction % 2

    def corners(self, numbers: IntArray) -> FloatArray:
        y = numbers // (self.width + 1)
        return np.stack([numbers - y * (self.width + 1), y], axis=1, dtype=np.float64)
