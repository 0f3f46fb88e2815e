"""Plain Hunt-and-Kill on a graph that repeats itself, and so need not be listed."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..frontier import Frontier
    from ..primitives import VISITED, Bytes, Int, Word, as_bytes, as_counts, shifted


class Repeating(Carver):
    """Carves a `Pattern` into the maze that `HuntAndKill` makes of its whole graph."""

    def __init__(self, pattern: Any) -> None:
        super().__init__(pattern, None)
        self.frontier = Frontier(pattern, self.slots, False)
        self.arrays = np.zeros(self.count, np.uint32), np.zeros(pattern.degree + 1, np.uint32)
        self.opened = as_counts(self.arrays[0])  # for each cell, a bit for each side
        self.ways = as_counts(self.arrays[1])  # the model's sides that there is a choice among
        self.models = as_counts(pattern.models)
        self.way_count: Int = 0

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.visit(self.pick(self.count))

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            steps -= 1
            self.remaining -= 1
            if self.way_count:
                self.visit(self.join(self.cell, self.way_count))
            else:
                self.hunt(self.frontier.first())

    def hunt(self, cell: Int) -> None:
        model: Int = self.models[cell]
        count: Int = 0
        side: Int
        for side in range(self.links.first[model], self.links.first[model + 1]):
            self.ways[count] = side
            count += self.cells[shifted(self.links, cell, side)] == VISITED
        self.join(cell, count)
        self.visit(cell)

    def join(self, cell: Int, count: Int) -> Int:
        """Open one of the first so many `ways`, and return the cell beyond it."""
        side: Int = self.ways[self.pick(count)]
        other: Int = shifted(self.links, cell, side)
        self.opened[cell] |= 1 << (side - self.links.first[self.models[cell]])
        self.opened[other] |= 1 << self.links.twin[side]
        return other

    def visit(self, cell: Int) -> None:
        self.cell, self.cells[cell] = cell, VISITED
        self.way_count = self.frontier.visit_on_pattern(cell, self.models[cell], self.ways)

    def open_sides(self) -> Any:
        """A byte for each side of the whole graph, which is 1 if it has a passage."""
        is_open = np.empty(self.lattice.side_count(), np.uint8)
        out: Bytes = as_bytes(is_open)
        at: Int = 0
        cell: Int
        direction: Int
        for cell in range(self.count):
            model: Int = self.models[cell]
            bits: Word = self.opened[cell]
            for direction in range(self.links.first[model + 1] - self.links.first[model]):
                out[at] = bits >> direction & 1
                at += 1
        return is_open
