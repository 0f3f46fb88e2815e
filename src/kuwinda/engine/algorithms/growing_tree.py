"""The growing tree: go on from the newest active cell, or one time in four from a random one."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import UNVISITED, VISITED, Int, Word, as_counts


class GrowingTree(Carver):
    """A cell is active until it is found to have no unvisited neighbour.

    Those from `oldest` to `newest` in the list are active.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)
        self.array = np.empty(self.count, np.uint32)
        self.active = as_counts(self.array)

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell = self.nth_cell(self.pick(self.count))
        self.cells[self.cell], self.active[0] = VISITED, self.cell
        self.oldest = self.newest = 0

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            place: Int = self.newest
            if not self.pick(4):
                place = self.oldest + self.pick(self.newest + 1 - self.oldest)
            source: Int = self.active[place]
            ways: Int = self.neighbours(source, UNVISITED)
            if ways:
                self.kind, self.source, self.cell = 1, source, self.open(source, self.any_of(ways))
                self.cells[self.cell] ^= UNVISITED | VISITED
                self.newest += 1
                self.active[self.newest] = self.cell
                self.remaining -= 1
                steps -= 1
            elif place == self.newest:
                self.newest -= 1
            else:  # the oldest fills the gap, so that the newest stay in order
                self.active[place] = self.active[self.oldest]
                self.oldest += 1
