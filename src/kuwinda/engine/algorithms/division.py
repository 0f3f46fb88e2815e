"""Recursive division: split an open field with a wall that has one gap, then split each part."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import VISITED, Bytes, Int, Word, as_ints, next_state, pick


class Division(Carver):
    """Divides a full rectangle of squares, which `start` opens all at once.

    A step closes one wall.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)
        self.array = np.empty((64, 3), np.int64)  # enough, since the smaller part is split first
        self.parts = as_ints(self.array)  # each one's first slot, height and width

    def start(self, seed: Word) -> None:
        self.begin(seed, self.origin, (self.height - 1) * (self.width - 1))
        cells: Bytes = self.cells
        width: Int = self.width
        row: Int
        column: Int
        for row in range(self.height):
            first: Int = self.origin + row * self.row_step
            ways: Int = VISITED | 10 | (row > 0) | (row < self.height - 1) << 2
            for column in range(width):
                cells[first + column] = ways
            cells[first] ^= 8
            cells[first + width - 1] ^= 2
        self.waiting = self.built = self.length = 0
        self.keep(self.origin, self.height, width)

    def carve(self, steps: Int) -> None:
        cells: Bytes = self.cells
        steps = min(steps, self.remaining)
        self.remaining -= steps
        while steps:
            if self.built == self.length:
                self.split()
            built: Int = self.built
            last: Int = min(self.length, built + steps)
            first: Int = self.first
            along: Int = self.along
            over: Int = self.over
            gap: Int = self.gap
            side: Int = self.side
            cell: Int = 0
            steps -= last - built
            while built < last:
                cell = first + (built + (built >= gap)) * along
                cells[cell] ^= side
                cells[cell + over] ^= 15 - 7 * side // 2  # west for east, north for south
                built += 1
            self.built, self.kind, self.source, self.cell = built, 1, cell, cell + over

    def split(self) -> None:
        """Plan a wall across the next part's longer way, or either way if it is square."""
        self.waiting -= 3
        first: Int = self.parts[self.waiting]
        height: Int = self.parts[self.waiting + 1]
        width: Int = self.parts[self.waiting + 2]
        self.stream = next_state(self.stream)
        level: Int = 2 * height + pick(self.stream, 2) > 2 * width
        span: Int = width + level * (height - width)  # which is cut in two
        length: Int = height + width - span
        self.over = 1 + level * (self.row_step - 1)
        self.along, self.side = self.row_step + 1 - self.over, 2 << level
        self.stream = next_state(self.stream)
        cut: Int = 1 + pick(self.stream, span - 1)
        self.stream = next_state(self.stream)
        self.gap = pick(self.stream, length)
        self.first, self.built, self.length = first + (cut - 1) * self.over, 0, length - 1
        larger: Int = max(cut, span - cut)
        shift: Int = cut * self.over
        self.keep_part(first + shift * (larger != cut), larger, length, level)
        self.keep_part(first + shift * (larger == cut), span - larger, length, level)

    def keep_part(self, first: Int, span: Int, length: Int, level: Int) -> None:
        height: Int = length + level * (span - length)
        self.keep(first, height, span + length - height)

    def keep(self, first: Int, height: Int, width: Int) -> None:
        """Keep a part to be split later, unless it is a mere corridor."""
        self.parts[self.waiting] = first
        self.parts[self.waiting + 1] = height
        self.parts[self.waiting + 2] = width
        self.waiting += 3 * (min(height, width) > 1)
