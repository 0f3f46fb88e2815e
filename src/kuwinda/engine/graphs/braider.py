"""Braiding on any graph."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..primitives import Int, Word, as_counts
    from .carver import GraphCarver


class Braider(GraphCarver):
    """Opens a share of the dead ends, until `remaining` is 0. A step that opens none has no `side`.

    `counts` has how many passages each cell has, and `is_open` those that are in the network.
    """

    def __init__(self, network: Any, is_open: Any, counts: Any, share: float) -> None:
        super().__init__(network, None)
        self.is_open[:] = is_open
        self.arrays = counts.astype(np.uint32), np.flatnonzero(counts == 1).astype(np.uint32)
        self.passage_count, self.dead_ends = as_counts(self.arrays[0]), as_counts(self.arrays[1])
        self.listed: Int = len(self.arrays[1])
        self.remaining = int(share * self.listed + 0.5)

    def start(self, seed: Word) -> None:
        self.stream = seed

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            steps -= 1
            place: Int = self.pick(self.listed)
            cell: Int = self.dead_ends[place]
            self.listed -= 1
            self.dead_ends[place] = self.dead_ends[self.listed]
            self.side = -1
            walls: Int = self.list_walls(cell)
            if walls and self.passage_count[cell] == 1:
                self.join(self.any_way(walls))
                self.remaining -= self.passage_count[self.cell] == 1
                self.passage_count[cell] += 1
                self.passage_count[self.cell] += 1
            self.remaining = max(self.remaining, 0) if self.listed else 0

    def list_walls(self, cell: Int) -> Int:
        count: Int = 0
        side: Int
        for side in range(self.links.first[cell], self.links.first[cell + 1]):
            self.ways[count] = side
            count += not self.opened[side]
        return count
