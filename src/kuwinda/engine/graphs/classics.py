"""The classic algorithms that work on any graph."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..primitives import FRONTIER, UNVISITED, VISITED, Int, Word, as_counts, unite
    from .carver import GraphCarver


class Wilson(GraphCarver):
    """Carves by loop-erased random walks. A cell remembers the side that the walk last left by."""

    def __init__(self, network: Any, weights: Any) -> None:
        super().__init__(network, weights)
        self.array = np.empty(self.count, np.uint32)
        self.left_by = as_counts(self.array)

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell = self.pick(self.count)
        self.cells[self.cell] = VISITED
        self.first, self.joining = 0, True

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            steps -= 1
            if self.cells[self.cell] & VISITED:
                if self.joining:  # the next walk begins at the first cell that is left
                    while self.cells[self.first] & VISITED:
                        self.first += 1
                self.cell, self.joining = self.first, not self.joining
            if self.joining:
                self.kind, self.cells[self.cell] = 2, VISITED
                self.join(self.left_by[self.cell])
            else:
                self.wander()

    def wander(self) -> None:
        first: Int = self.links.first[self.cell]
        count: Int = self.links.first[self.cell + 1] - first
        self.side = first + self.pick(count)
        while not self.accepts(self.side):
            self.side = first + self.pick(count)
        self.left_by[self.cell] = self.side
        self.kind, self.cell = 1, self.links.beyond[self.side]


class Kruskal(GraphCarver):
    """Takes the sides in random order, and opens each that parts two regions."""

    def __init__(self, network: Any, weights: Any) -> None:
        super().__init__(network, weights)
        sides = np.flatnonzero(network.twin > np.arange(len(network.twin))).astype(np.uint32)
        self.arrays = sides, np.arange(self.count, dtype=np.uint32)
        self.sides, self.parent = as_counts(sides), as_counts(self.arrays[1])
        self.listed: Int = len(sides)

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            place: Int = self.pick(self.listed)
            side: Int = self.sides[place]
            if self.accepts(side):
                self.listed -= 1
                self.sides[place] = self.sides[self.listed]
                near: Int = self.links.beyond[self.links.twin[side]]
                if unite(self.parent, near, self.links.beyond[side]):
                    self.kind = 1
                    self.join(side)
                    steps -= 1


class Prim(GraphCarver):
    """Grows the maze by one random cell of its frontier at a time."""

    def __init__(self, network: Any, weights: Any) -> None:
        super().__init__(network, weights)
        self.array = np.empty(self.count, np.uint32)
        self.frontier = as_counts(self.array)

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell, self.listed = self.pick(self.count), 0
        self.visit(self.cell)

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            place: Int = self.pick(self.listed)
            side: Int = self.ways[self.pick(self.list_ways(self.frontier[place], VISITED))]
            if self.accepts(side):
                self.listed -= 1
                self.kind, self.frontier[place] = 1, self.frontier[self.listed]
                self.join(self.links.twin[side])
                self.visit(self.cell)
                steps -= 1

    def visit(self, cell: Int) -> None:
        side: Int
        self.cells[cell] = VISITED
        for side in range(self.links.first[cell], self.links.first[cell + 1]):
            other: Int = self.links.beyond[side]
            if self.cells[other] == UNVISITED:
                self.cells[other], self.frontier[self.listed] = FRONTIER, other
                self.listed += 1


class AldousBroder(GraphCarver):
    """Wanders at random, and opens a passage into each cell on first entering it."""

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell = self.pick(self.count)
        self.cells[self.cell] = VISITED

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            first: Int = self.links.first[self.cell]
            side: Int = first + self.pick(self.links.first[self.cell + 1] - first)
            if self.accepts(side):
                self.kind, self.side, self.cell = 1, side, self.links.beyond[side]
                if self.cells[self.cell] & UNVISITED:
                    self.kind, self.cells[self.cell] = 2, VISITED
                    self.join(side)
                steps -= 1


class GrowingTree(GraphCarver):
    """Goes on from the newest active cell, or one time in four from a random one."""

    def __init__(self, network: Any, weights: Any) -> None:
        super().__init__(network, weights)
        self.array = np.empty(self.count, np.uint32)
        self.active = as_counts(self.array)

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell = self.pick(self.count)
        self.cells[self.cell], self.active[0] = VISITED, self.cell
        self.oldest = self.newest = 0

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            place: Int = self.newest
            if not self.pick(4):
                place = self.oldest + self.pick(self.newest + 1 - self.oldest)
            ways: Int = self.list_ways(self.active[place], UNVISITED)
            if ways:
                self.join(self.any_way(ways))
                self.newest += 1
                self.kind, self.cells[self.cell], self.active[self.newest] = 1, VISITED, self.cell
                steps -= 1
            elif place == self.newest:
                self.newest -= 1
            else:  # the oldest fills the gap, so that the newest stay in order
                self.active[place] = self.active[self.oldest]
                self.oldest += 1
