"""The frontier: unvisited cells beside visited ones, where a hunt may end."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        FRONTIER,
        UNVISITED,
        Bytes,
        Counts,
        Int,
        Ints,
        Links,
        Word,
        across,
        as_bytes,
        as_counts,
        as_ints,
        beside,
        fetch_count,
        find,
        links_of,
        shifted,
        side_count,
        sides_of,
    )

    BLOCK = 512


class Frontier:
    """Marks the frontier's cells in place, with summaries that skip what a scan would find empty.

    For `first`, a flag tells each block of slots that may hold a mark. For `nth`, which is only
    possible if `counted`, a tree of tallies counts the marks under each of its nodes: 64 slots at
    the lowest level, and 16 times more at each one above.
    """

    def __init__(self, lattice: Any, cells: Any, counted: Any) -> None:
        level_starts = [0]
        nodes = lattice.size // 64 + 1
        while counted and (nodes > 1 or len(level_starts) == 1):
            level_starts.append(level_starts[-1] + nodes)
            nodes = (nodes + 15) // 16
        touched = np.zeros(lattice.size // BLOCK + 1, np.uint8)
        tallies, starts = np.zeros(level_starts[-1], np.uint32), np.array(level_starts, np.int64)
        around = np.zeros(6, np.int64)
        self.arrays = lattice, cells, touched, tallies, starts, around
        self.around = as_ints(around)  # the slots around the cell last visited, by direction
        self.links = links_of(lattice)
        self.halves_of_first = as_counts(lattice.first.view(np.uint32))
        self.cells = as_bytes(cells)
        self.touched = as_bytes(touched)
        self.tallies = as_counts(tallies)
        self.level_starts = as_ints(starts)
        self.levels = len(level_starts) - 1
        self.slots: Int = lattice.size
        self.earliest: Int = 0  # no frontier cell comes before this slot
        self.size: Int = 0  # kept only if counted

    def visit(self, cell: Int) -> Int:
        """Add the neighbours of a cell that is about to be visited, and return their directions."""
        if self.levels:
            if self.cells[cell] == FRONTIER:
                self.tally(cell, -1)
            return self.mark_around(cell, self.links.degree, False, True)
        # With constant arguments, the C compiler makes a straight run of code for each case.
        if not self.links.kind_mask:
            return self.mark_around(cell, 4, True, False)
        degree: Int = side_count(self.links, sides_of(self.links, cell))
        if degree == 4:
            return self.mark_around(cell, 4, False, False)
        if degree == 5:
            return self.mark_around(cell, 5, False, False)
        return self.mark_around(cell, 6, False, False)

    def mark_around(self, cell: Int, degree: Int, uniform: Any, counted: Any) -> Int:
        links: Links = self.links
        cells: Bytes = self.cells
        touched: Bytes = self.touched
        around: Ints = self.around
        earliest: Word = self.earliest
        sides: Int = sides_of(links, cell)
        ways: Int = 0
        direction: Int
        for direction in range(degree):
            neighbour: Word = (
                beside(links, cell, direction)
                if uniform
                else across(links, cell, sides + direction)
            )
            around[direction] = neighbour
            state: Word = cells[neighbour]
            if counted and state == UNVISITED:
                self.tally(neighbour, 1)
            # Arithmetic, not `if unvisited`: the processor could not predict that branch.
            unvisited: Word = state // UNVISITED
            cells[neighbour] = state | unvisited
            touched[neighbour // BLOCK] = 1
            ways |= unvisited << direction
            earliest = min(earliest, neighbour + ((unvisited ^ 1) << 40))
        self.earliest = earliest
        return ways

    def visit_on_graph(self, cell: Int, ways: Counts) -> Int:
        """Do `visit` on a network. It puts the sides in `ways`, and returns their number."""
        links: Links = self.links
        cells: Bytes = self.cells
        touched: Bytes = self.touched
        halves_of_first: Counts = self.halves_of_first
        counted: Int = self.levels
        earliest: Word = self.earliest
        count: Int = 0
        side: Int
        if counted and cells[cell] == FRONTIER:
            self.tally(cell, -1)
        for side in range(links.first[cell], links.first[cell + 1]):
            neighbour: Word = links.beyond[side]
            if neighbour >> 31:  # the border's -1, which has no sign when compiled
                continue
            # A large graph is in no cache, so begin to load what a step that way would need.
            fetch_count(halves_of_first, 2 * neighbour)
            fetch_count(links.beyond, links.twin[side])
            fetch_count(links.twin, links.twin[side])
            state: Word = cells[neighbour]
            if counted and state == UNVISITED:
                self.tally(neighbour, 1)
            unvisited: Word = state // UNVISITED
            cells[neighbour], touched[neighbour // BLOCK] = state | unvisited, 1
            ways[count] = side
            count += unvisited
            earliest = min(earliest, neighbour + ((unvisited ^ 1) << 40))
        self.earliest = earliest
        return count

    def visit_on_pattern(self, cell: Int, model: Int, ways: Counts) -> Int:
        """Do `visit_on_graph` on a `Pattern`, for a cell that is marked as visited already."""
        links: Links = self.links
        cells: Bytes = self.cells
        touched: Bytes = self.touched
        earliest: Word = self.earliest
        count: Int = 0
        side: Int
        for side in range(links.first[model], links.first[model + 1]):
            neighbour: Word = shifted(links, cell, side)
            state: Word = cells[neighbour]
            unvisited: Word = state // UNVISITED
            cells[neighbour], touched[neighbour // BLOCK] = state | unvisited, 1
            ways[count] = side
            count += unvisited
            earliest = min(earliest, neighbour + ((unvisited ^ 1) << 40))
        self.earliest = earliest
        return count

    def tally(self, cell: Int, change: Int) -> None:
        level: Int
        self.size += change
        for level in range(self.levels):
            self.tallies[self.level_starts[level] + (cell >> (6 + 4 * level))] += change

    def first(self) -> Int:
        """The frontier cell in the lowest slot. There must be one."""
        while True:
            block: Int = self.earliest // BLOCK
            end: Int = min((block + 1) * BLOCK, self.slots)
            self.earliest = find(self.cells, FRONTIER, self.earliest, end)
            if self.earliest < end:
                return self.earliest
            self.touched[block] = 0
            self.earliest = BLOCK * find(self.touched, 1, block, self.slots // BLOCK + 1)

    def nth(self, n: Int) -> Int:
        """The frontier cell that has `n` others before it."""
        node: Int = 0
        level: Int
        for level in range(self.levels - 1, -1, -1):
            node *= 16
            while n >= self.tallies[self.level_starts[level] + node]:
                n -= self.tallies[self.level_starts[level] + node]
                node += 1
        cell: Int = 64 * node - 1
        while n >= 0:
            cell += 1
            n -= self.cells[cell] == FRONTIER
        return cell
