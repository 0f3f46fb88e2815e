"""The islands in a set of cells, found a run of cells at a time."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        Bytes,
        Int,
        Ints,
        Labels,
        across,
        as_bytes,
        as_counts,
        as_ints,
        as_labels,
        check_signals,
        links_of,
        set_label,
        sides_of,
        unite,
    )


class Islands:
    """Finds a mask's islands.

    They count from 1 in slot order, and island n has `sizes[n - 1]` cells.

    On every grid the cells of a row touch in turn, so a run of them lies in one island. Where two
    runs touch, one does so with its first cell or, among triangles, its second.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        slots = lattice.filled(1, mask)
        bounds = np.flatnonzero(slots[1:] != slots[:-1]).astype(np.int64, copy=False)
        bounds += 1
        self.runs: Int = len(bounds) // 2
        islands = np.arange(self.runs, dtype=np.uint32)
        self.lattice, self.arrays = lattice, (bounds, islands)
        self.links = links_of(lattice)
        self.bounds = as_ints(bounds)  # each run's first slot, and the one after its last
        self.island = as_counts(islands)  # each run's parent at first, and in the end its island
        cells: Bytes = as_bytes(slots)
        sizes = np.zeros(self.runs, np.int64)
        size: Ints = as_ints(sizes)
        count: Int
        with cython.nogil:
            self.merge_runs(cells)
            count = self.number(size)
        self.sizes = sizes[:count].copy()

    def labels(self) -> Any:
        """Each slot's island or 0, in the smallest type that holds them."""
        array = np.zeros(self.lattice.size, np.min_scalar_type(len(self.sizes)))
        labels: Labels = as_labels(array)
        run: Int
        cell: Int
        with cython.nogil:
            for run in range(self.runs):
                island: Int = self.island[run]
                for cell in range(self.bounds[2 * run], self.bounds[2 * run + 1]):
                    set_label(labels, cell, island)
        return array

    def merge_runs(self, cells: Bytes) -> None:
        above: Int = 0
        below: Int = 0
        run: Int
        cell: Int
        direction: Int
        for run in range(self.runs):
            if not ~run & 0xFFFFF:
                check_signals()
            first: Int = self.bounds[2 * run]
            after: Int = self.bounds[2 * run + 1]
            for cell in range(first, min(after, first + 2) if self.links.kind_mask else first + 1):
                sides: Int = sides_of(self.links, cell)
                for direction in range(self.links.degree):
                    neighbour: Int = across(self.links, cell, sides + direction)
                    if cells[neighbour] and neighbour < first:
                        above = self.run_at(neighbour, above)
                        unite(self.island, run, above)
                    elif cells[neighbour] and neighbour >= after:
                        below = self.run_at(neighbour, below)
                        unite(self.island, run, below)

    def run_at(self, cell: Int, near: Int) -> Int:
        """The run that holds a cell, looked for from one nearby."""
        while self.bounds[2 * near + 1] <= cell:
            near += 1
        while self.bounds[2 * near] > cell:
            near -= 1
        return near

    def number(self, size: Ints) -> Int:
        """Turn parents into islands, and count those. A parent is always numbered first."""
        count: Int = 0
        run: Int
        for run in range(self.runs):
            parent: Int = self.island[run]
            count += parent == run
            self.island[run] = count if parent == run else self.island[parent]
            size[self.island[run] - 1] += self.bounds[2 * run + 1] - self.bounds[2 * run]
        return count
