"""Prim's algorithm: grow the maze by one random cell of its frontier at a time."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import (
        UNVISITED,
        VISITED,
        Bytes,
        Counts,
        Int,
        Links,
        Word,
        across,
        as_counts,
        choose,
        next_state,
        pick,
        sides_of,
    )


class Prim(Carver):
    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)
        self.array = np.empty(self.count + 1, np.uint32)
        self.frontier = as_counts(self.array)

    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell, self.listed = self.nth_cell(self.pick(self.count)), 0
        self.visit(self.cell)

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            self.stream = next_state(self.stream)
            place: Int = pick(self.stream, self.listed)
            cell: Int = self.frontier[place]
            self.listed -= 1
            self.frontier[place] = self.frontier[self.listed]
            self.stream = next_state(self.stream)
            direction: Int = choose(self.links, self.stream, self.visit(cell))
            self.kind, self.cell, self.source = 1, cell, self.open(cell, direction)
            self.remaining -= 1
            steps -= 1

    def visit(self, cell: Int) -> Int:
        """List the cell's new neighbours, and return the directions of its visited ones."""
        links: Links = self.links
        cells: Bytes = self.cells
        frontier: Counts = self.frontier
        listed: Int = self.listed
        sides: Int = sides_of(links, cell)
        visited: Int = 0
        direction: Int
        cells[cell] = VISITED
        for direction in range(links.degree):
            other: Int = across(links, cell, sides + direction)
            flags: Int = cells[other]
            # Always write, and keep it only if new: a branch here could not be predicted.
            frontier[listed] = other
            listed += flags == UNVISITED
            cells[other] = flags | flags >> 7  # UNVISITED becomes FRONTIER
            visited |= (flags >> 6 & 1) << direction
        self.listed = listed
        return visited
