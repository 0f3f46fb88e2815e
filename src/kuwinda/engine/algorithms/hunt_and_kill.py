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
        flagged_at,
        flagged_in_square,
        happens,
        next_state,
        sides_of,
        way_back,
    )

    RECTANGLE, WHOLE_GRID, MARKED = range(3)  # how a hunt finds the frontier
    SCALES = 7  # the place of the flag among a kind's offsets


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

        # In a whole grid nearly every cell has a neighbour in an earlier slot. So the first
        # unvisited cell from the earliest that a walk has passed is nearly always on the frontier,
        # and a cursor does the work of a `Frontier`.
        is_whole = mask is None and not self.hunts_at_random
        if is_whole and lattice.uniform:
            self.scan = RECTANGLE
        elif is_whole and not lattice.by_columns:
            self.scan = WHOLE_GRID
        else:
            self.scan = MARKED
            self.frontier = Frontier(lattice, self.slots, self.hunts_at_random)
        if self.scan == WHOLE_GRID:
            offsets, nearest = lattice.kind_offsets()
        else:
            offsets, nearest = lattice.square_offsets()
            offsets = offsets.take(lattice.choices, mode="clip")
        stack = np.empty(self.count if self.backtracks else 0, np.uint8)
        self.arrays = offsets, nearest, stack
        self.offsets = as_ints(offsets)  # to the neighbour of each choice, or across each side
        self.nearest = as_ints(nearest)  # to the earliest neighbour in each set of ways
        self.stack = as_bytes(stack)  # the directions that lead back along the walk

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
            if self.scan == RECTANGLE:
                steps -= self.walk(steps, RECTANGLE)
            elif self.scan == WHOLE_GRID:
                steps -= self.walk(steps, WHOLE_GRID)
            else:
                steps -= self.walk(steps, MARKED)
            if steps and self.remaining:
                if self.backtracks:
                    self.backtrack()
                else:
                    self.hunt()
                steps -= 1

    def walk(self, steps: Int, scan: Int) -> Int:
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
        sides: Int = sides_of(links, cell)
        taken: Int = 0
        back: Int
        steps = min(steps, self.allowance)
        while ways and taken < steps:
            stream = next_state(stream)
            chosen: Int = choice(stream, ways)
            direction: Int = links.choices[chosen]
            source = cell
            if scan == RECTANGLE:
                cell += offsets[chosen]
                back = direction ^ 2
                ways = flagged_in_square(cells, cell, self.row_step, self.column_step, UNVISITED)
                cursor = min(cursor, cell + self.nearest[ways])
            elif scan == WHOLE_GRID:
                back = way_back(links, sides + direction)
                if offsets[sides + SCALES]:
                    cell = across(links, cell, sides + direction)
                else:
                    cell += offsets[sides + direction]
                sides = sides_of(links, cell)
                cells[cell] = VISITED  # as a missing side leads back to it
                if offsets[sides + SCALES]:
                    ways = flagged(links, cells, cell, UNVISITED)
                    cursor = min(cursor, self.earliest_of(cell, ways))
                else:
                    ways = flagged_at(cells, cell, offsets, sides, UNVISITED)
                    cursor = min(cursor, cell + self.nearest[8 * sides + ways])
            else:
                back = way_back(links, sides_of(links, cell) + direction)
                cell = self.frontier.around[direction]
                ways = self.frontier.visit(cell)
            cells[source] |= 1 << direction
            cells[cell] = VISITED | 1 << back
            taken += 1
            if self.backtracks:
                self.stack[self.depth] = back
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
        if self.scan != MARKED:
            cell = find(self.cells, UNVISITED, self.cursor, self.size)
            while self.scan == WHOLE_GRID and not self.around(cell, VISITED):
                cell = find(self.cells, UNVISITED, cell + 1, self.size)
            self.cursor = cell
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
        side: Int = sides_of(self.links, self.cell) + self.stack[self.depth]
        self.kind, self.source = 3, self.cell
        self.cell = across(self.links, self.cell, side)
        if self.scan != MARKED:
            self.ways = self.around(self.cell, UNVISITED)
        else:
            self.ways = self.frontier.visit(self.cell)

    def arrive(self, cell: Int) -> None:
        """Begin a walk at a newly visited cell."""
        self.cell = cell
        self.remaining -= 1
        self.allowance = self.max_walk
        if self.scan == MARKED:
            self.ways = self.frontier.visit(cell)
            return
        self.ways = self.around(cell, UNVISITED)
        if self.scan == RECTANGLE:
            self.cursor = min(self.cursor, cell + self.nearest[self.ways])
        else:
            self.cursor = min(self.cursor, self.earliest_of(cell, self.ways))

    def earliest_of(self, cell: Int, ways: Int) -> Int:
        """The lowest slot that these ways lead to, or one beyond any if there are none."""
        sides: Int = sides_of(self.links, cell)
        if not self.offsets[sides + SCALES]:
            return cell + self.nearest[8 * sides + ways]
        earliest: Int = self.size
        direction: Int
        for direction in range(self.links.degree):
            if ways >> direction & 1:
                earliest = min(earliest, across(self.links, cell, sides + direction))
        return earliest

    def around(self, cell: Int, flag: Int) -> Int:
        """Do what `neighbours` does, inlined and quicker in a rectangle."""
        if self.scan == RECTANGLE:
            return flagged_in_square(self.cells, cell, self.row_step, self.column_step, flag)
        return flagged(self.links, self.cells, cell, flag)
