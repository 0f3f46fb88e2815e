"""A model of a person solving a perfect maze, who skips short dead ends and heads for the goal."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        PASSAGES,
        Int,
        across,
        as_bytes,
        as_counts,
        check_signals,
        links_of,
        lowest_bit,
        sides_of,
        way_back,
    )
    from .ruler import Ruler

    SIGHT = 6  # a branch that ends in fewer moves than this is seen to, and skipped
    DECOY = 9  # one that goes on for this many is a decoy
    CHOICE = 2  # and for this many, more than a niche


class EffortModel:
    """Counts the cells that a person would enter in solving a perfect maze.

    `slots` has the passages, and if `flagged` a carver's flags.

    After `solve`, `length` and `entered` count cells.

    Whenever the solver takes a branch, they see all that they ever will of it. So nobody need be
    simulated: each branch has one cost, and only the choices on the solution decide which are paid.
    """

    def __init__(self, lattice: Any, slots: Any, ruler: Ruler, flagged: Any) -> None:
        self.bits: Int = PASSAGES if flagged else 0xFF  # with no flags, the rest are tunnels
        small, large = np.empty((2, lattice.size), np.uint8), np.empty((2, lattice.size), np.uint32)
        self.slots, self.ruler = slots, ruler
        self.arrays = lattice, small, large
        self.links = links_of(lattice)
        self.cells = as_bytes(slots)
        self.back = as_bytes(small[0])  # the direction toward the start
        self.depth = as_bytes(small[1])  # the moves to the farthest cell beyond, up to DECOY
        self.order = as_counts(large[0])
        self.cost = as_counts(large[1])  # the cells entered by a solver who comes this way

    def solve(self, start: Int, finish: Int) -> Any:
        """Solve the maze, and return the solution's slots from the finish back.

        The next call overwrites them.
        """
        with cython.nogil:
            self.weigh_branches(self.list_outward(start))
            self.follow(start, finish)
        return self.arrays[2][0, : self.length]

    def list_outward(self, start: Int) -> Int:
        """Put each cell in `order` after its parent, and count them."""
        self.order[0], self.back[start] = start, 8
        head: Int = 0
        tail: Int = 1
        while head < tail:
            cell: Int = self.order[head]
            head += 1
            if not head & 0x3FFFFF:
                check_signals()
            self.depth[cell], self.cost[cell] = 0, 1
            ways: Int = self.cells[cell] & self.bits & ~(1 << self.back[cell])
            while ways:
                side: Int = sides_of(self.links, cell) + lowest_bit(ways)
                ways &= ways - 1
                child: Int = across(self.links, cell, side)
                self.order[tail], self.back[child] = child, way_back(self.links, side)
                tail += 1
        return tail

    def weigh_branches(self, count: Int) -> None:
        place: Int
        for place in range(count - 1, 0, -1):
            cell: Int = self.order[place]
            parent: Int = self.parent(cell)
            depth: Int = self.depth[cell]
            self.depth[parent] = min(max(self.depth[parent], depth + 1), DECOY)
            onward: Int = self.cells[parent] & self.bits & ~(1 << self.back[parent])
            if depth >= SIGHT or not onward & (onward - 1):  # a corridor is followed to its end
                self.cost[parent] += self.cost[cell]

    def follow(self, start: Int, finish: Int) -> None:
        """Go along the solution, and total what a solver from each end pays."""
        from_start: Int = 0
        from_finish: Int = 0
        cell: Int = finish
        after: Int = -1
        self.length = self.decoys = self.choices = 0
        while cell >= 0:
            self.order[self.length] = cell
            self.length += 1
            before: Int = -1 if cell == start else self.parent(cell)
            ways: Int = self.cells[cell] & self.bits
            while ways:
                branch: Int = across(
                    self.links, cell, sides_of(self.links, cell) + lowest_bit(ways)
                )
                ways &= ways - 1
                if branch == before or branch == after:
                    continue
                self.decoys += self.depth[branch] >= DECOY
                self.choices += self.depth[branch] >= CHOICE and min(before, after) >= 0
                if self.depth[branch] >= SIGHT:
                    if after >= 0 and self.prefers(branch, after, finish):
                        from_start += self.cost[branch]
                    if before >= 0 and self.prefers(branch, before, start):
                        from_finish += self.cost[branch]
            after, cell = cell, before
        self.entered = self.length + min(from_start, from_finish)

    def prefers(self, one: Int, other: Int, goal: Int) -> bool:
        """The cell nearer the goal, or else the later in row order."""
        nearer: Int = self.ruler.gap(other, goal) - self.ruler.gap(one, goal)
        return nearer > 0 or (nearer == 0 and one > other)

    def parent(self, cell: Int) -> Int:
        return across(self.links, cell, sides_of(self.links, cell) + self.back[cell])
