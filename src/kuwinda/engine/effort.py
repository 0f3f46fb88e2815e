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
        as_bytes,
        as_counts,
        as_labels,
        check_signals,
        first_way,
        label_of,
        links_of,
        next_way,
        set_label,
        way_from,
        way_to,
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
        back = np.empty(lattice.size, np.uint32 if lattice.is_graph else np.uint8)
        depth, large = np.empty(lattice.size, np.uint8), np.empty((2, lattice.size), np.uint32)
        self.slots, self.ruler = slots, ruler
        self.arrays = lattice, depth, large, back
        self.links = links_of(lattice)
        self.cells = as_bytes(slots)
        self.back = as_labels(back)  # the way toward the start
        self.depth = as_bytes(depth)  # the moves to the farthest cell beyond, up to DECOY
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
        self.order[0] = start
        set_label(self.back, start, 0)
        head: Int = 0
        tail: Int = 1
        while head < tail:
            cell: Int = self.order[head]
            head += 1
            if not head & 0x3FFFFF:
                check_signals()
            self.depth[cell], self.cost[cell] = 0, 1
            ways: Int = self.first_onward(cell)
            while ways:
                child: Int = way_to(self.links, cell, ways)
                self.order[tail] = child
                set_label(self.back, child, way_from(self.links, cell, ways))
                ways = self.next_onward(cell, ways)
                tail += 1
        return tail

    def weigh_branches(self, count: Int) -> None:
        place: Int
        for place in range(count - 1, 0, -1):
            cell: Int = self.order[place]
            parent: Int = self.parent(cell)
            depth: Int = self.depth[cell]
            self.depth[parent] = min(max(self.depth[parent], depth + 1), DECOY)
            is_fork: Int = self.next_onward(parent, self.first_onward(parent))
            if depth >= SIGHT or not is_fork:  # a corridor is followed to its end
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
            ways: Int = self.first_onward(cell)
            while ways:
                branch: Int = way_to(self.links, cell, ways)
                ways = self.next_onward(cell, ways)
                if branch == after:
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
        return way_to(self.links, cell, label_of(self.back, cell))

    def first_onward(self, cell: Int) -> Int:
        """Do `first_way`, but pass over the way back."""
        ways: Int = first_way(self.links, self.cells, cell)
        if not self.links.is_graph:
            return ways & self.bits & ~label_of(self.back, cell)
        return self.next_onward(cell, ways) if ways and ways == label_of(self.back, cell) else ways

    def next_onward(self, cell: Int, ways: Int) -> Int:
        ways = next_way(self.links, self.cells, cell, ways)
        if self.links.is_graph and ways and ways == label_of(self.back, cell):
            return next_way(self.links, self.cells, cell, ways)
        return ways
