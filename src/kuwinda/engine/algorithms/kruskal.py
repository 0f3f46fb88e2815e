"""Kruskal's algorithm: take the walls in random order, and open each that parts two regions."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import (
        Counts,
        Int,
        Word,
        across,
        as_counts,
        as_ints,
        as_words,
        draw,
        next_state,
        root_of,
        sides_of,
    )

    ROUNDS = 3
    BLOCK = 256


class Kruskal(Carver):
    """Carves by Kruskal's algorithm, with a union-find of the cells.

    The walls are numbered by slot and direction. A scrambled counter shuffles the numbers without a
    list of them all, and hands them over a block at a time.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)
        self.shift: Int = 1 if lattice.uniform else 3  # a square has only its east and south walls
        self.bits: Int = max(4, ((lattice.size << self.shift) - 1).bit_length())
        parents, keys, block = (
            np.empty(lattice.size, np.uint32),
            np.zeros(ROUNDS, np.uint64),
            np.empty(BLOCK, np.int64),
        )
        self.arrays = parents, keys, block
        self.parent, self.keys, self.block = as_counts(parents), as_words(keys), as_ints(block)

    def start(self, seed: Word) -> None:
        self.begin(seed, self.nth_cell(0), self.count - 1)
        self.visit_all()
        place: Int
        for place in range(self.size):
            self.parent[place] = place
        for place in range(ROUNDS):
            self.stream = next_state(self.stream)
            self.keys[place] = draw(self.stream)
        self.counter = self.listed = self.taken = 0

    def carve(self, steps: Int) -> None:
        while steps and self.remaining:
            if self.taken == self.listed:
                self.list_more()
                steps = max(1, steps - BLOCK)  # the last steps are slow, and Ctrl-C must get in
                continue
            wall: Int = self.block[self.taken]
            self.taken += 1
            cell: Int = wall >> self.shift
            other: Int = self.beyond(wall)
            one: Int = self.region(cell)
            another: Int = self.region(other)
            if (one != another) & (self.cells[cell] != 0) & (self.cells[other] != 0):
                self.parent[max(one, another)] = min(one, another)
                self.kind, self.source = 1, cell
                self.cell = self.open(self.source, self.direction(wall))
                self.remaining -= 1
                steps -= 1

    def region(self, cell: Int) -> Int:
        """Find the root of a cell's region.

        Four links nearly always reach it, and following so many takes no branch.
        """
        parent: Counts = self.parent
        near: Int = parent[cell]
        root: Int = root_of(parent, parent[parent[parent[near]]])
        parent[cell] = parent[near] = root
        return root

    def list_more(self) -> None:
        """List the next block of walls, each of which belongs to the earlier of its two slots."""
        listed: Int = 0
        while listed < BLOCK and not self.counter >> self.bits:
            wall: Int = self.scrambled(self.counter)
            self.counter += 1
            if self.origin <= wall >> self.shift < self.size - self.origin:
                self.block[listed] = wall
                listed += self.beyond(wall) > wall >> self.shift
        self.listed, self.taken = listed, 0
        # Read all at once what each will need, so that no wait for memory holds up the next.
        parent: Counts = self.parent
        total: Int = 0
        place: Int
        for place in range(listed):
            cell: Int = self.block[place] >> self.shift
            other: Int = self.beyond(self.block[place])
            total += (
                parent[parent[cell]] + parent[parent[other]] + self.cells[cell] + self.cells[other]
            )
        self.fetched = total

    def scrambled(self, number: Word) -> Int:
        """Permute a number.

        Each stage can be undone, so no two numbers of so many bits give the same.
        """
        one: Word = 1
        turn: Int
        for turn in range(ROUNDS):
            key: Word = self.keys[turn]
            number = (number + (key >> 29)) * (key | 1) & (one << self.bits) - 1
            number ^= number >> (self.bits // 2)
        return number

    def direction(self, wall: Int) -> Int:
        return wall & 7 if self.links.kind_mask else 1 + (wall & 1)

    def beyond(self, wall: Int) -> Int:
        cell: Int = wall >> self.shift
        return across(self.links, cell, sides_of(self.links, cell) + self.direction(wall))
