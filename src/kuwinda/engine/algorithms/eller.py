"""Eller's algorithm: a row at a time, remembering only which of its cells are already joined."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import Counts, Int, Word, as_counts, next_state, pick


class Eller(Carver):
    """Carves a full rectangle of squares a row at a time.

    Each set of joined columns is a circular linked list, by `left` and `right`.

    Sets never cross, so two cells side by side are in the same set just if one follows the other.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)
        self.array = np.empty((2, self.width), np.uint32)
        self.left, self.right = as_counts(self.array[0]), as_counts(self.array[1])

    def start(self, seed: Word) -> None:
        self.begin(seed, self.origin, self.count - 1)
        self.visit_all()
        column: Int
        for column in range(self.width):
            self.left[column] = self.right[column] = column
        self.row = self.column = 0
        self.downward = False

    def carve(self, steps: Int) -> None:
        end: Int = max(0, self.remaining - steps)
        while self.remaining > end:
            if not self.downward:
                self.go_across()
                self.downward = True
            if self.remaining > end:
                self.go_down()
                self.downward = False
                self.column += 1
                if self.column == self.width:
                    self.row, self.column = self.row + 1, 0

    def go_across(self) -> None:
        """Join two sets on the toss of a coin, and always in the last row."""
        left: Counts = self.left
        right: Counts = self.right
        column: Int = self.column
        is_apart: Int = column + 1 < self.width and right[column] != column + 1
        if is_apart & (self.toss() | (self.row == self.height - 1)):
            before: Int = left[column + 1]
            after: Int = right[column]
            right[before], left[after] = after, before
            right[column], left[column + 1] = column + 1, column
            self.join(1, 1)

    def go_down(self) -> None:
        """Open south on the toss of a coin, and always from a set's last cell.

        Otherwise the cell below starts a new set.
        """
        left: Counts = self.left
        right: Counts = self.right
        column: Int = self.column
        if self.row == self.height - 1:
            return
        if self.toss() | (right[column] == column):
            self.join(2, self.row_step)
        else:
            right[left[column]], left[right[column]] = right[column], left[column]
            left[column] = right[column] = column

    def toss(self) -> Int:
        self.stream = next_state(self.stream)
        return pick(self.stream, 2)

    def join(self, direction: Int, step: Int) -> None:
        cell: Int = self.origin + self.row * self.row_step + self.column
        self.cells[cell] |= 1 << direction
        self.cells[cell + step] |= 1 << (direction ^ 2)
        self.kind, self.source, self.cell = 1, cell, cell + step
        self.remaining -= 1
