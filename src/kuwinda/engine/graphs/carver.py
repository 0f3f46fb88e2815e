"""What every carver of a graph needs: its sides, a choice among them, and those that are open."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import Int, as_bytes, as_counts

    HEAVIEST = 200


class GraphCarver(Carver):
    """Carves a `Network`. `is_open` gets a 1 for each side that has a passage.

    `side` is the one that the latest step went through, or -1 after `start`. `weights` tells how
    likely each side is to be chosen, from 1 to 200, or is None if all are alike.
    """

    def __init__(self, network: Any, weights: Any) -> None:
        super().__init__(network, None)
        self.is_open = np.zeros(len(network.beyond), np.uint8)
        self.weights = np.zeros(1, np.uint8) if weights is None else weights
        self.scratch = np.zeros(network.degree + 1, np.uint32)
        self.opened, self.weight = as_bytes(self.is_open), as_bytes(self.weights)
        self.is_weighted = weights is not None
        self.ways = as_counts(self.scratch)  # the sides that there is a choice among
        self.side: Int = -1

    def list_ways(self, cell: Int, flag: Int) -> Int:
        """Put in `ways` the sides that lead to cells with this flag, and count them."""
        count: Int = 0
        side: Int
        for side in range(self.links.first[cell], self.links.first[cell + 1]):
            other: Int = self.links.beyond[side]
            if not other >> 31:  # the border's -1, which has no sign when compiled
                self.ways[count] = side
                count += self.cells[other] & flag != 0
        return count

    def any_way(self, count: Int) -> Int:
        """The stream's next choice among the first so many `ways`."""
        side: Int = self.ways[self.pick(count)]
        while not self.accepts(side):
            side = self.ways[self.pick(count)]
        return side

    def accepts(self, side: Int) -> bool:
        """Whether to keep a side that was picked, by the chance that its weight gives."""
        return not self.is_weighted or self.pick(HEAVIEST) < self.weight[side]

    def join(self, side: Int) -> None:
        """Open a side, as the latest step."""
        self.opened[side] = self.opened[self.links.twin[side]] = 1
        self.side, self.cell = side, self.links.beyond[side]
        self.remaining -= 1
