"""Aldous-Broder: wander at random, and open a passage into each cell on first entering it.

Every maze is as likely as any other.
"""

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
        Int,
        Links,
        Word,
        across,
        beside,
        next_state,
        pick,
        sides_of,
    )


class AldousBroder(Carver):
    def start(self, seed: Word) -> None:
        self.begin(seed, 0, self.count - 1)
        self.cell = self.nth_cell(self.pick(self.count))
        self.cells[self.cell] = VISITED

    def carve(self, steps: Int) -> None:
        links: Links = self.links
        cells: Bytes = self.cells
        stream: Word = self.stream
        cell: Int = self.cell
        while steps and self.remaining:
            stream = next_state(stream)
            direction: Int = pick(stream, links.degree)
            other: Int = (
                across(links, cell, sides_of(links, cell) + direction)
                if links.kind_mask
                else beside(links, cell, direction)
            )
            if cells[other]:  # a draw that leads to no cell is made again
                self.kind, self.source = 1, cell
                if cells[other] & UNVISITED:
                    self.kind, cells[other] = 2, VISITED
                    self.open(cell, direction)
                    self.remaining -= 1
                cell = other
                steps -= 1
        self.stream, self.cell = stream, cell
