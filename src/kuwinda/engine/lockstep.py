"""The plain algorithm on several small rectangles at once.

Each step of a walk waits for the one before. With the steps of other mazes in between, the
processor has work to do meanwhile. The mazes are exactly those that `HuntAndKill` carves.
"""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        PASSAGES,
        UNVISITED,
        VISITED,
        Bytes,
        Counts,
        Int,
        Ints,
        Word,
        Words,
        as_bytes,
        as_counts,
        as_ints,
        as_words,
        choice,
        find,
        flagged_in_square,
        next_state,
        pick,
    )
    from .tree import Tree

    MAZES = 4


class Lockstep:
    """Carves several mazes at once, a step of each in turn.

    The mazes' slots lie end to end. Each step adds one cell, so they all finish together.
    """

    def __init__(self, lattice: Any) -> None:
        self.size: Int = lattice.size
        self.stride: Int = lattice.stride
        self.origin: Int = lattice.origin
        self.width: Int = lattice.width
        self.count: Int = lattice.width * lattice.height
        offsets, nearest = lattice.square_offsets()
        blank = np.tile(lattice.filled(UNVISITED), MAZES)
        slots, joins = blank.copy(), np.zeros((2, MAZES * self.count), np.uint32)
        streams, places = np.zeros(MAZES, np.uint64), np.zeros((3, MAZES), np.int64)
        self.arrays = lattice, offsets, nearest, blank, slots, joins, streams, places
        self.choices = as_bytes(lattice.choices)
        self.offsets = as_ints(offsets)  # to the neighbour in each direction
        self.nearest = as_ints(nearest)  # to the earliest neighbour in each set of ways
        self.blank = as_bytes(blank)
        self.cells = as_bytes(slots)
        self.joined = as_counts(joins[0])  # for each maze, the cells in the order of their visits
        self.parents = as_counts(joins[1])  # and the cell that each was joined to
        self.stream = as_words(streams)
        self.cell = as_ints(places[0])
        self.ways = as_ints(places[1])
        self.cursor = as_ints(places[2])

    def carve_all(self, seeds: Any, out: Any, solver: Any) -> None:
        """Fill `out[i]` with the passages of `seeds[i]`, and have any `Tree` solve each in turn."""
        tree: Tree = solver
        total: Int = len(seeds)
        seed: Words = as_words(seeds)
        passages: Bytes = as_bytes(out)
        solves: Int = tree is not None
        first: Int = 0
        maze: Int
        with cython.nogil:
            while first < total:
                for maze in range(MAZES):
                    self.start(maze, seed[min(first + maze, total - 1)])
                if solves:
                    self.carve(True)
                else:
                    self.carve(False)
                for maze in range(min(MAZES, total - first)):
                    self.unload(maze, passages, (first + maze) * self.count)
                    if solves:
                        tree.solve(self.joined, self.parents, maze * self.count, maze * self.size)
                first += MAZES

    def start(self, maze: Int, seed: Word) -> None:
        cells: Bytes = self.cells
        blank: Bytes = self.blank
        slot: Int
        for slot in range(maze * self.size, (maze + 1) * self.size):
            cells[slot] = blank[slot]
        self.stream[maze] = next_state(seed)
        place: Int = pick(self.stream[maze], self.count)
        cell: Int = maze * self.size + self.origin + place + place // self.width
        cells[cell] = VISITED
        self.cell[maze] = self.joined[maze * self.count] = cell
        self.ways[maze] = flagged_in_square(cells, cell, self.stride, 1, UNVISITED)
        self.cursor[maze] = min(cell, cell + self.nearest[self.ways[maze]])

    def carve(self, records: Any) -> None:
        # Locals stay in registers; fields would be read again after each store to a cell.
        cells: Bytes = self.cells
        choices: Bytes = self.choices
        offsets: Ints = self.offsets
        nearest: Ints = self.nearest
        streams: Words = self.stream
        at: Ints = self.cell
        onward: Ints = self.ways
        cursor: Ints = self.cursor
        joined: Counts = self.joined
        parents: Counts = self.parents
        stride: Int = self.stride
        count: Int = self.count
        end: Int = MAZES * self.size
        step: Int
        maze: Int
        cell: Int
        source: Int
        direction: Int
        for step in range(1, count):
            for maze in range(MAZES):
                stream: Word = next_state(streams[maze])
                streams[maze] = stream
                ways: Int = onward[maze]
                if ways:  # walk
                    direction = choices[choice(stream, ways)]
                    source = at[maze]
                    cell = source + offsets[direction]
                else:  # hunt
                    cell = cursor[maze] = find(cells, UNVISITED, cursor[maze], end)
                    ways = flagged_in_square(cells, cell, stride, 1, VISITED)
                    direction = choices[choice(stream, ways)] ^ 2
                    source = cell - offsets[direction]
                ways = flagged_in_square(cells, cell, stride, 1, UNVISITED)
                cells[source] |= 1 << direction
                cells[cell] = VISITED | 1 << (direction ^ 2)
                at[maze], onward[maze] = cell, ways
                cursor[maze] = min(cursor[maze], cell + nearest[ways])
                if records:
                    joined[maze * count + step], parents[maze * count + step] = cell, source

    def unload(self, maze: Int, out: Bytes, at: Int) -> None:
        cells: Bytes = self.cells
        width: Int = self.width
        first: Int = maze * self.size + self.origin
        last: Int = at + self.count
        column: Int
        while at < last:
            for column in range(width):
                out[at + column] = cells[first + column] & PASSAGES
            at, first = at + width, first + self.stride
