"""Hunt-and-Kill on any graph."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..frontier import Frontier
    from ..primitives import (
        UNVISITED,
        VISITED,
        Int,
        Word,
        as_counts,
        next_state,
        pick,
    )
    from ..ruler import Ruler
    from .carver import GraphCarver

    HUB = 64  # a cell with more sides than this


class HuntAndKill(GraphCarver):
    """Carves by walking and hunting in turn. A scan meets the cells in the order of their numbers.

    `hunt` is "random", "backtrack", "chosen" for a caller that uses `hunt_at`, or else it scans.
    `chance` and `straightness` are out of 2**32, or negative for no such rule.
    """

    def __init__(
        self,
        network: Any,
        weights: Any,
        hunt: Any,
        chance: Int,
        max_walk: Int,
        straightness: Int,
        ruler: Ruler,
    ) -> None:
        super().__init__(network, weights)
        self.hunts_at_random, self.backtracks = hunt == "random", hunt == "backtrack"
        self.chance, self.max_walk = chance, max_walk
        self.straightness, self.ruler = straightness, ruler
        self.frontier = Frontier(network, self.slots, hunt in ("random", "chosen"))
        has_hubs = self.backtracks and network.degree > HUB
        stack = np.empty(self.count if self.backtracks else 0, np.uint32)
        untried = np.arange(len(network.beyond) if has_hubs else 0, dtype=np.uint32)
        left = np.diff(network.first[: None if has_hubs else 1]).astype(np.uint32)
        self.arrays = stack, untried, left
        self.stack = as_counts(stack)  # the sides that lead back along the walk
        self.untried, self.left = as_counts(untried), as_counts(left)  # a hub's sides; how many
        self.way_count: Int = 0  # in which the walk can go on

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell, self.depth, self.behind = self.pick(self.count), 0, -1
        self.allowance = self.max_walk
        self.way_count = self.visit(self.cell)

    def end_walk(self) -> None:
        """Make the next step a hunt."""
        self.allowance = 0

    def is_stuck(self) -> Any:
        """Whether the next step is a hunt."""
        return not (self.way_count and self.allowance)

    def frontier_size(self) -> Int:
        return self.frontier.size

    def frontier_cell(self, n: Int) -> Int:
        """The frontier cell that has `n` others before it."""
        return self.frontier.nth(n)

    def hunt_at(self, cell: Int) -> None:
        """Call `hunt`, for callers that hold the GIL."""
        self.hunt(cell)

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            steps -= 1
            if self.way_count and self.allowance:
                self.walk()
            elif self.backtracks:
                self.backtrack()
            elif self.hunts_at_random:
                self.hunt(self.frontier.nth(self.pick(self.frontier.size)))
            else:
                self.hunt(self.frontier.first())

    def walk(self) -> None:
        side: Int
        if self.straightness >= 0 and self.behind >= 0:
            self.steer()
        if self.is_weighted:
            side = self.any_way(self.way_count)
        else:
            self.stream = next_state(self.stream)
            side = self.ways[pick(self.stream, self.way_count)]
        if self.backtracks:
            self.stack[self.depth] = self.links.twin[side]
            self.depth += 1
        self.kind, self.behind = 1, self.cell
        self.allowance -= 1
        self.enter(side)

    def steer(self) -> None:
        """By the chance of `straightness`, keep only the way that leads farthest, or drop it."""
        best: Int = 0
        farthest: Int = -1
        way: Int
        for way in range(self.way_count):
            gap: Int = self.ruler.gap(self.behind, self.links.beyond[self.ways[way]])
            if gap > farthest:
                best, farthest = way, gap
        if self.happens(self.straightness):
            self.ways[0], self.way_count = self.ways[best], 1
        elif self.way_count > 1:
            self.way_count -= 1
            self.ways[best] = self.ways[self.way_count]

    def hunt(self, cell: Int) -> None:
        """Join a frontier cell to a random visited neighbour."""
        side: Int = self.any_way(self.list_ways(cell, VISITED))
        self.kind, self.behind, self.allowance = 2, self.links.beyond[side], self.max_walk
        self.enter(self.links.twin[side])

    def enter(self, side: Int) -> None:
        self.opened[side] = self.opened[self.links.twin[side]] = 1
        self.side, self.cell = side, self.links.beyond[side]
        self.remaining -= 1
        self.way_count = self.visit(self.cell)
        if self.chance >= 0 and self.happens(self.chance):
            self.way_count = 0

    def visit(self, cell: Int) -> Int:
        """Visit a cell, put its unvisited neighbours on the frontier, and count the `ways`."""
        count: Int = self.frontier.visit_on_graph(cell, self.ways)
        self.cells[cell] = VISITED
        return count

    def backtrack(self) -> None:
        """Take one step back along the walk."""
        self.depth -= 1
        self.kind, self.side, self.behind = 3, self.stack[self.depth], -1
        cell: Int = self.links.beyond[self.side]
        first: Int = self.links.first[cell]
        self.cell, self.way_count = cell, 0
        if self.links.first[cell + 1] - first <= HUB:
            self.way_count = self.list_ways(cell, UNVISITED)
            return
        # To list a hub's sides at each return would take the square of their number.
        while self.left[cell] and not self.way_count:
            place: Int = first + self.pick(self.left[cell])
            self.left[cell] -= 1
            self.ways[0] = self.untried[place]
            self.untried[place] = self.untried[first + self.left[cell]]
            self.way_count = self.cells[self.links.beyond[self.ways[0]]] // UNVISITED
