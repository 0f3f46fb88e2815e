"""Folds a path that goes through every cell into another such path, with the same ends.

A switch is a ring of four cells in which two opposite sides are open and the other two are not.
To flip it leaves each cell with as many passages as before. That may cut a loop off the path, and
it always splices together two pieces that were apart.
"""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..primitives import UNVISITED, VISITED, Int, as_counts, unite
    from .carver import GraphCarver


class Folder(GraphCarver):
    """Flips some switches, and then splices the loops back on at others."""

    def __init__(self, network: Any, is_open: Any) -> None:
        super().__init__(network, None)
        self.is_open[:] = is_open
        self.arrays = np.empty((2, self.count + 4), np.uint32)
        self.switches, self.parent = as_counts(self.arrays[0]), as_counts(self.arrays[1])

    def fold(self, tries: Int) -> None:
        """Look so many times for a switch, flip the first half of those found, and splice."""
        self.slots[:] = UNVISITED
        found: Int = 0
        switch: Int
        with cython.nogil:
            while tries:
                found += self.find_switch(found)
                tries -= 1
            for switch in range(found // 2):
                self.flip(switch)
            self.label_pieces()
            # The flipped ones come last. If all else fails, to flip them back mends the path.
            for switch in range(found - 1, -1, -1):
                self.splice(switch)

    def find_switch(self, number: Int) -> bool:
        """Try for a switch at a random cell that shares no cell with another, and list it."""
        one: Int = self.any_side(self.pick(self.count), 1)
        if one < 0:
            return False
        two: Int = self.any_side(self.links.beyond[one], 0)
        if two < 0:
            return False
        three: Int = self.any_side(self.links.beyond[two], 1)
        if three < 0:
            return False
        home: Int = self.links.beyond[self.links.twin[one]]
        last: Int = self.links.beyond[three]
        four: Int
        for four in range(self.links.first[last], self.links.first[last + 1]):
            if self.links.beyond[four] == home and not self.opened[four] and self.is_free(four):
                at: Int = 4 * number
                self.switches[at], self.switches[at + 1] = one, two
                self.switches[at + 2], self.switches[at + 3] = three, four
                for at in range(4 * number, 4 * number + 4):
                    self.cells[self.links.beyond[self.switches[at]]] = VISITED
                return True
        return False

    def is_free(self, side: Int) -> bool:
        """Whether the cell that a side leads to is in no switch."""
        return self.cells[self.links.beyond[side]] == UNVISITED

    def any_side(self, cell: Int, is_open: Int) -> Int:
        """Pick among a cell's open or closed sides that lead to a free cell, or give -1."""
        count: Int = 0
        side: Int
        for side in range(self.links.first[cell], self.links.first[cell + 1]):
            self.ways[count] = side
            count += self.opened[side] == is_open and self.is_free(side)
        if not count:
            return -1
        return self.ways[self.pick(count)]

    def flip(self, switch: Int) -> None:
        at: Int
        for at in range(4 * switch, 4 * switch + 4):
            self.opened[self.switches[at]] ^= 1
            self.opened[self.links.twin[self.switches[at]]] ^= 1

    def label_pieces(self) -> None:
        cell: Int
        side: Int
        for cell in range(self.count):
            self.parent[cell] = cell
            for side in range(self.links.first[cell], self.links.first[cell + 1]):
                if self.opened[side] and self.links.beyond[side] < cell:
                    unite(self.parent, cell, self.links.beyond[side])

    def splice(self, switch: Int) -> None:
        """Flip a switch if its two passages are in different pieces."""
        one: Int = self.links.beyond[self.switches[4 * switch]]
        opposite: Int = self.links.beyond[self.switches[4 * switch + 2]]
        if unite(self.parent, one, opposite):
            self.flip(switch)
