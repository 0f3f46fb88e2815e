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
        Bytes,
        Counts,
        Int,
        Ints,
        Links,
        Word,
        across,
        as_counts,
        as_ints,
        as_words,
        beside,
        draw,
        fetch_byte,
        fetch_count,
        next_state,
        root_of,
        sides_of,
        way_back,
    )

    ROUNDS = 3
    BLOCK = 1024
    AHEAD = 12  # walls


class Kruskal(Carver):
    """Carves by Kruskal's algorithm, with a union-find of the cells.

    The walls are numbered by slot and direction. A scrambled counter shuffles the numbers without a
    list of them all, and hands them over a block at a time.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)
        self.shift: Int = 1 if lattice.uniform else 3  # a square has only its east and south walls
        self.bits: Int = max(4, ((lattice.size << self.shift) - 1).bit_length())
        self.numbers: Int = 2 ** int(self.bits)
        parents, keys = np.empty(lattice.size, np.uint32), np.zeros(ROUNDS, np.uint64)
        walls, others = np.zeros((2, BLOCK + 2 * AHEAD), np.int64)
        self.arrays = parents, keys, walls, others
        self.parent, self.keys = as_counts(parents), as_words(keys)
        self.walls = as_ints(walls)
        self.others = as_ints(others)  # the slot beyond each wall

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
                self.list_more(not self.links.kind_mask)
                steps = max(1, steps - BLOCK)  # the last steps are slow, and Ctrl-C must get in
            # With a constant argument, the C compiler makes a loop for each case.
            steps -= self.join(steps, False) if self.links.kind_mask else self.join(steps, True)

    def join(self, steps: Int, uniform: Any) -> Int:
        """Try the listed walls until `steps` of them are opened. Returns how many were."""
        # Locals stay in registers; fields would be read again after each store to a cell.
        cells: Bytes = self.cells
        parent: Counts = self.parent
        walls: Ints = self.walls
        others: Ints = self.others
        shift: Int = 1 if uniform else 3
        taken: Int = self.taken
        listed: Int = self.listed
        left: Int = min(steps, self.remaining)
        steps = left
        while left and taken < listed:
            self.fetch(taken, shift)
            cell: Int = walls[taken] >> shift
            other: Int = others[taken]
            direction: Int = 1 + (walls[taken] & 1) if uniform else walls[taken] & 7
            back: Int = direction ^ 2
            if not uniform:
                back = way_back(self.links, sides_of(self.links, cell) + direction)
            taken += 1
            if not (cells[cell] and cells[other]):
                continue
            one: Int = self.region(parent, cell)
            another: Int = self.region(parent, other)
            # Arithmetic, not `if is_apart`: the processor could not predict that branch.
            is_apart: Int = one != another
            parent[max(one, another)] = min(one, another)
            cells[cell] |= is_apart << direction
            cells[other] |= is_apart << back
            left -= is_apart
        if not left:
            self.kind, self.source, self.cell = 1, walls[taken - 1] >> shift, others[taken - 1]
        self.taken = taken
        self.remaining -= steps - left
        return steps - left

    def fetch(self, place: Int, shift: Int) -> None:
        """Start to load what later walls in the list will need: their cells, then their parents."""
        cell: Int = self.walls[place + 2 * AHEAD] >> shift
        other: Int = self.others[place + 2 * AHEAD]
        fetch_count(self.parent, cell)
        fetch_count(self.parent, other)
        fetch_byte(self.cells, cell)
        fetch_byte(self.cells, other)
        fetch_count(self.parent, self.parent[self.walls[place + AHEAD] >> shift])
        fetch_count(self.parent, self.parent[self.others[place + AHEAD]])

    def region(self, parent: Counts, cell: Int) -> Int:
        """Find the root of a cell's region.

        Five links nearly always reach it, and following so many takes no branch.
        """
        near: Int = parent[cell]
        root: Int = root_of(parent, parent[parent[parent[parent[near]]]])
        parent[cell] = parent[near] = root
        return root

    def list_more(self, uniform: Any) -> None:
        """List the next block of walls, each of which belongs to the earlier of its two slots."""
        links: Links = self.links
        walls: Ints = self.walls
        others: Ints = self.others
        shift: Int = 1 if uniform else 3
        count: Int = min(BLOCK, self.numbers - self.counter)
        listed: Int = 0
        place: Int
        self.scramble(count)
        for place in range(count):
            wall: Int = walls[place]
            cell: Int = wall >> shift
            if self.origin <= cell < self.size - self.origin:
                other: Int = (
                    beside(links, cell, 1 + (wall & 1))
                    if uniform
                    else across(links, cell, sides_of(links, cell) + (wall & 7))
                )
                walls[listed], others[listed] = wall, other
                listed += other > cell
        for place in range(listed, listed + 2 * AHEAD):  # so that `fetch` stays within the slots
            walls[place] = others[place] = 0
        self.listed, self.taken = listed, 0

    def scramble(self, count: Int) -> None:
        """Permute the counter's next numbers into `walls`.

        Each stage can be undone, so no two numbers of so many bits give the same.
        """
        walls: Ints = self.walls
        first: Int = self.counter
        mask: Word = self.numbers - 1
        half: Int = self.bits // 2
        place: Int
        turn: Int
        for place in range(count):
            walls[place] = first + place
        for turn in range(ROUNDS):
            key: Word = self.keys[turn]
            for place in range(count):
                number: Word = walls[place]
                number = (number + (key >> 29)) * (key | 1) & mask
                walls[place] = number ^ number >> half
        self.counter += count
