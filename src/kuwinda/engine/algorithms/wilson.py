"""Wilson's algorithm: walk at random until the maze is met, and add the walk without its loops.

Every maze is as likely as any other.
"""

from typing import Any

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
        way_back,
    )


class Wilson(Carver):
    """Carves by loop-erased random walks.

    An unvisited cell remembers the way that the walk last left it, which is what erases loops.

    With a `reach`, the maze starts in the first slot, and a walk stays within so many slots of
    where it began. On a long thin grid that saves it from straying down the whole length.
    """

    def __init__(self, lattice: Any, mask: Any, reach: Int) -> None:
        super().__init__(lattice, mask)
        self.reach = reach

    def start(self, seed: Word) -> None:
        self.begin(seed, self.origin, self.count - 1)
        if not self.reach:
            self.cell = self.nth_cell(self.pick(self.count))
        self.cells[self.cell] = VISITED
        self.first, self.here, self.joining = 0, self.cell, True

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            if self.cells[self.here] & VISITED:
                if self.joining:  # the next walk begins at the first cell that is left
                    while not self.cells[self.first] & UNVISITED:
                        self.first += 1
                self.here, self.back, self.joining = self.first, 0, not self.joining
            if self.joining:
                self.join()
                steps -= 1
            elif self.links.kind_mask:
                steps -= self.wander(steps, False)
            else:
                steps -= self.wander(steps, True)

    def wander(self, steps: Int, squares: Any) -> Int:
        """Walk at random until the maze is met, and return the steps.

        A draw that leads to no cell is made again.
        """
        links: Links = self.links
        cells: Bytes = self.cells
        stream: Word = self.stream
        cell: Int = self.here
        source: Int = cell
        end: Int = self.first + self.reach if self.reach else self.size
        taken: Int = 0
        while taken < steps and cells[cell] & UNVISITED:
            stream = next_state(stream)
            direction: Int = pick(stream, 4 if squares else links.degree)
            other: Int = (
                beside(links, cell, direction)
                if squares
                else across(links, cell, sides_of(links, cell) + direction)
            )
            if cells[other] and other < end:
                cells[cell] = UNVISITED | direction
                source, cell = cell, other
                taken += 1
        self.stream, self.here = stream, cell
        self.kind, self.cell, self.source = 1, cell, source
        return taken

    def join(self) -> None:
        """Carve one more step of the walk, by the way that its cell remembers."""
        cell: Int = self.here
        direction: Int = self.cells[cell] & 7
        side: Int = sides_of(self.links, cell) + direction
        self.cells[cell] = VISITED | self.back | 1 << direction
        self.here, self.back = across(self.links, cell, side), 1 << way_back(self.links, side)
        if self.cells[self.here] & VISITED:
            self.cells[self.here] |= self.back
        self.kind, self.cell, self.source = 2, self.here, cell
        self.remaining -= 1
