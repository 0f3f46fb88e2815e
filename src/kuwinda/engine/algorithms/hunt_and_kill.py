"""Hunt-and-Kill: start anywhere, walk until stuck, hunt for a place to walk again."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..frontier import Frontier
    from ..primitives import (
        UNVISITED,
        VISITED,
        Bytes,
        Int,
        Ints,
        Links,
        Word,
        across,
        as_bytes,
        as_ints,
        choice,
        choose,
        find,
        flagged,
        flagged_in_square,
        happens,
        next_state,
        sides_of,
        way_back,
    )


class HuntAndKill(Carver):
    """Carves by walking and hunting in turn.

    Unless `chance` is negative, a draw's upper 32 bits are compared with it at each step, to end
    the walk early.
    """

    def __init__(self, lattice: Any, mask: Any, hunt: Any, chance: Int, max_walk: Int) -> None:
        super().__init__(lattice, mask)
        self.hunts_at_random = hunt == "random"
        self.backtracks = hunt == "backtrack"
        self.chance = chance
        self.max_walk = max_walk
        self.ways: Int = 0  # the directions, as bits, in which the walk can go on

        # In a full rectangle every cell but the first has a neighbour in an earlier slot. So the
        # first unvisited cell from the earliest that a walk has passed is always on the frontier,
        # and a cursor does the work of a `Frontier`.
        self.rectangle = lattice.uniform and mask is None and not self.hunts_at_random
        if not self.rectangle:
            self.frontier = Frontier(lattice, self.slots, self.hunts_at_random)
        offsets, nearest = lattice.square_offsets()
        trail = np.empty(self.count if self.backtracks else 0, np.uint8)
        offsets = offsets.take(lattice.choices, mode="clip")
        self.arrays = offsets, nearest, trail
        self.offsets = as_ints(offsets)  # from a rectangle's cell to the neighbour of each choice
        self.nearest = as_ints(nearest)  # to the earliest neighbour in each set of ways
        self.trail = as_bytes(trail)  # the directions that lead back along the walk

    def start(self, seed: Word) -> None:
        self.stream = seed
        cell: Int = self.nth_cell(self.pick(self.count))
        self.remaining = self.count
        self.cursor = cell
        self.depth = 0
        self.cells[cell] = VISITED
        self.arrive(cell)
        self.kind, self.source = 0, -1

    def end_walk(self) -> None:
        """Make the next step a hunt."""
        self.allowance = 0

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            # With a constant argument, the C compiler makes a walk for each case.
            steps -= self.walk(steps, True) if self.rectangle else self.walk(steps, False)
            if steps and self.remaining:
                if self.backtracks:
                    self.backtrack()
                else:
                    self.hunt()
                steps -= 1

    def walk(self, steps: Int, rectangle: Any) -> Int:
        """Carve to random unvisited neighbours until the walk ends. Returns the steps taken."""
        # Locals stay in registers; fields would be read again after each store to a cell.
        links: Links = self.links
        cells: Bytes = self.cells
        offsets: Ints = self.offsets
        stream: Word = self.stream
        cursor: Int = self.cursor
        cell: Int = self.cell
        source: Int = self.source
        ways: Int = self.ways
        taken: Int = 0
        back: Int
        steps = min(steps, self.allowance)
        while ways and taken < steps:
            stream = next_state(stream)
            chosen: Int = choice(stream, ways)
            direction: Int = links.choices[chosen]
            source = cell
            if rectangle:
                cell += offsets[chosen]
                back = direction ^ 2
                ways = self.around(cell, UNVISITED)
                cursor = min(cursor, cell + self.nearest[ways])
            else:
                back = way_back(links, sides_of(links, cell) + direction)
                cell = self.frontier.around[direction]
                ways = self.frontier.visit(cell)
            cells[source] |= 1 << direction
            cells[cell] = VISITED | 1 << back
            taken += 1
            if self.backtracks:
                self.trail[self.depth] = back
                self.depth += 1
            if self.chance >= 0:
                stream = next_state(stream)
                if happens(stream, self.chance):
                    ways = 0
        self.stream, self.cursor, self.ways = stream, cursor, ways
        self.kind, self.cell, self.source = 1, cell, source
        self.allowance -= taken
        self.remaining -= taken
        return taken

    def hunt(self) -> None:
        """Find a frontier cell and join it to a random visited neighbour."""
        cell: Int
        if self.rectangle:
            cell = self.cursor = find(self.cells, UNVISITED, self.cursor, self.size)
        elif self.hunts_at_random:
            cell = self.frontier.nth(self.pick(self.frontier.size))
        else:
            cell = self.frontier.first()
        self.stream = next_state(self.stream)
        direction: Int = choose(self.links, self.stream, self.around(cell, VISITED))
        side: Int = sides_of(self.links, cell) + direction
        self.kind, self.source = 2, across(self.links, cell, side)
        self.arrive(cell)
        self.cells[cell] = VISITED | 1 << direction
        self.cells[self.source] |= 1 << way_back(self.links, side)
        if self.chance >= 0:
            self.stream = next_state(self.stream)
            if happens(self.stream, self.chance):
                self.ways = 0

    def backtrack(self) -> None:
        """Take one step back along the walk."""
        self.depth -= 1
        side: Int = sides_of(self.links, self.cell) + self.trail[self.depth]
        self.kind, self.source = 3, self.cell
        self.cell = across(self.links, self.cell, side)
        if self.rectangle:
            self.ways = self.around(self.cell, UNVISITED)
        else:
            self.ways = self.frontier.visit(self.cell)

    def arrive(self, cell: Int) -> None:
        """Begin a walk at a newly visited cell."""
        self.cell = cell
        self.remaining -= 1
        self.allowance = self.max_walk
        if self.rectangle:
            self.ways = self.around(cell, UNVISITED)
            self.cursor = min(self.cursor, cell + self.nearest[self.ways])
        else:
            self.ways = self.frontier.visit(cell)

    def around(self, cell: Int, flag: Int) -> Int:
        """Do what `neighbours` does, inlined and quicker in a rectangle."""
        if self.rectangle:
            return flagged_in_square(self.cells, cell, self.row_step, self.column_step, flag)
        return flagged(self.links, self.cells, cell, flag)
