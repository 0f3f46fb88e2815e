"""What every algorithm needs: the cells, the seed stream, neighbours, and the finished array."""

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
        Bytes,
        Int,
        Word,
        across,
        as_bytes,
        choose,
        flagged,
        flagged_in_square,
        happens,
        links_of,
        next_state,
        pick,
        sides_of,
        way_back,
    )

COMPILED = cython.compiled


class Carver:
    """Carves a lattice's cells, which must be connected, any number of steps at a time.

    An algorithm gives `start` and `carve`. It keeps `kind`, `cell` and `source` at its
    latest step, brings `remaining` down from `count` to 0, and leaves every cell VISITED.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        self.lattice = lattice
        self.slots = lattice.filled(UNVISITED, mask)
        self.cells = as_bytes(self.slots)
        self.links = links_of(lattice)
        self.height: Int = lattice.height
        self.width: Int = lattice.width
        self.origin: Int = lattice.origin
        self.row_step: Int = lattice.row_step
        self.column_step: Int = lattice.column_step
        self.size: Int = lattice.size
        whole = lattice.uniform and mask is None
        self.count = self.height * self.width if whole else int(np.count_nonzero(self.slots))
        self.remaining: Int = self.count
        self.weaves = False  # whether any cell may be a CROSSING
        self.stream: Word = 0
        self.grain_chance: Int = -1
        self.kind: Int = 0  # an index into the `steps` of the algorithm's row
        self.cell: Int = 0
        self.source: Int = -1  # the slot that the step came from, if any

    def start(self, seed: Word) -> None:
        """Take the first step. Every cell must be unvisited."""

    def carve(self, steps: Int) -> None:
        """Take up to `steps` more steps."""

    def prepare(self, seed: Word) -> None:
        """Call `start`, for callers that hold the GIL."""
        with cython.nogil:
            self.start(seed)

    def advance(self, steps: Int) -> None:
        """Call `carve`, for callers that hold the GIL."""
        with cython.nogil:
            self.carve(steps)

    def passages(self) -> Any:
        """The finished (height, width) array. This uses the carver up."""
        size = self.height * self.width
        # By rows, no cell moves to a later byte, so the array can take the place of the slots.
        out = np.empty(size, np.uint8) if self.lattice.by_columns else self.slots[:size]
        pointer: Bytes = as_bytes(out)
        with cython.nogil:
            self.unload(pointer, 0)
        return out.reshape(self.height, self.width)

    def pick(self, n: Int) -> Int:
        """The stream's next number below `n`."""
        self.stream = next_state(self.stream)
        return pick(self.stream, n)

    def any_of(self, ways: Int) -> Int:
        """The stream's next choice among the directions whose bits are set."""
        self.stream = next_state(self.stream)
        return choose(self.links, self.stream, ways)

    def set_grain(self, directions: Any, chance: Int) -> None:
        """Give each slot the directions that `along_grain` keeps to, by a chance out of 2**32."""
        self.grain_slots, self.grain_ways, self.grain_chance = (
            directions,
            as_bytes(directions),
            chance,
        )

    def along_grain(self, cell: Int, ways: Int) -> Int:
        """Narrow the ways from a cell, by the grain's chance, to any that follow it."""
        if self.grain_chance >= 0 and self.happens(self.grain_chance):
            return (ways & self.grain_ways[cell]) or ways
        return ways

    def happens(self, chance: Int) -> bool:
        """Whether the stream's next draw falls within a chance out of 2**32."""
        self.stream = next_state(self.stream)
        return happens(self.stream, chance)

    def begin(self, seed: Word, cell: Int, remaining: Int) -> None:
        """The part of `start` that is the same for most algorithms."""
        self.stream, self.remaining = seed, remaining
        self.kind, self.cell, self.source = 0, cell, -1

    def visit_all(self) -> None:
        """Mark every cell as visited, for an algorithm that has no use for the flags."""
        cells: Bytes = self.cells
        slot: Int
        for slot in range(self.size):
            cells[slot] >>= 1

    def neighbours(self, cell: Int, flag: Int) -> Int:
        """The directions, as bits, of the neighbours that have this flag."""
        if self.links.kind_mask:
            return flagged(self.links, self.cells, cell, flag)
        return flagged_in_square(self.cells, cell, self.row_step, self.column_step, flag)

    def open(self, cell: Int, direction: Int) -> Int:
        """Open a wall from both sides, and return the cell beyond it."""
        side: Int = sides_of(self.links, cell) + direction
        other: Int = across(self.links, cell, side)
        self.cells[cell] |= 1 << direction
        self.cells[other] |= 1 << way_back(self.links, side)
        return other

    def nth_cell(self, n: Int) -> Int:
        """The slot of the cell that has `n` others before it in row order."""
        row: Int = 0
        column: Int = 0
        first: Int = 0
        if self.count == self.height * self.width:
            row, column = n // self.width, n % self.width
            return self.origin + row * self.row_step + column * self.column_step
        for row in range(self.height):
            first = self.origin + row * self.row_step
            in_row: Int = 0
            for column in range(self.width):
                in_row += self.cells[first + column * self.column_step] // UNVISITED
            if n < in_row:
                break
            n -= in_row
        cell: Int = first - self.column_step
        while n >= 0:
            cell += self.column_step
            n -= self.cells[cell] // UNVISITED
        return cell

    def unload(self, out: Bytes, at: Int) -> None:
        """Copy the passages, in row order and without flags, to `out[at:]`."""
        cells: Bytes = self.cells
        width: Int = self.width
        step: Int = self.column_step
        row: Int
        column: Int
        for row in range(self.height):
            first: Int = self.origin + row * self.row_step
            for column in range(width):
                out[at + column] = cells[first + column * step] & PASSAGES
            at += width
