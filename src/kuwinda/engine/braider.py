"""Braiding: opening dead ends, which gives a perfect maze loops."""

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .carver import Carver
    from .primitives import (
        CROSSING,
        PASSAGES,
        VISITED,
        Bytes,
        Int,
        Links,
        across,
        as_counts,
        choose,
        next_state,
        sides_of,
    )


class Braider:
    """Opens dead ends, going on with a finished carver's cells and random stream.

    `cell` and `source` tell the last step.
    """

    def __init__(self, carver: Carver, share: float) -> None:
        self.carver = carver
        self.share = share
        self.array = np.empty(carver.count, np.uint32)
        self.dead_ends = as_counts(self.array)

    def prepare(self) -> None:
        """Call `start`, for callers that hold the GIL."""
        with cython.nogil:
            self.start()

    def start(self) -> None:
        """List the dead ends in row order."""
        row: Int
        column: Int
        self.listed = 0
        for row in range(self.carver.height):
            first: Int = self.carver.origin + row * self.carver.row_step
            for column in range(self.carver.width):
                cell: Int = first + column * self.carver.column_step
                if self.is_dead_end(cell):
                    self.dead_ends[self.listed] = cell
                    self.listed += 1
        self.wanted = int(self.share * self.listed + 0.5)

    def advance(self, steps: Int) -> Int:
        """Open up to `steps` more walls, and return how many."""
        taken: Int
        with cython.nogil:
            taken = self.braid(steps)
        return taken

    def braid(self, steps: Int) -> Int:
        cells: Bytes = self.carver.cells
        links: Links = self.carver.links
        taken: Int = 0
        while taken < steps and self.wanted > 0 and self.listed:
            place: Int = self.carver.pick(self.listed)
            cell: Int = self.dead_ends[place]
            self.listed -= 1
            self.dead_ends[place] = self.dead_ends[self.listed]
            walls: Int = self.carver.neighbours(cell, VISITED) & ~cells[cell]
            if self.carver.weaves:  # a bridge keeps its rails
                walls &= ~self.carver.neighbours(cell, CROSSING)
            if walls and self.is_dead_end(cell):
                self.carver.stream = next_state(self.carver.stream)
                direction: Int = choose(links, self.carver.stream, walls)
                other: Int = across(links, cell, sides_of(links, cell) + direction)
                self.wanted -= 1 + self.is_dead_end(other)
                self.source, self.cell = cell, self.carver.open(cell, direction)
                taken += 1
        return taken

    def is_dead_end(self, cell: Int) -> bool:
        passages: Int = self.carver.cells[cell] & PASSAGES
        return passages != 0 and passages & (passages - 1) == 0
