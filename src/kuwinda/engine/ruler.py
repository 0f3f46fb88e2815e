"""How far apart cells lie on the page, in whole numbers, so that every machine agrees."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        Int,
        Ints,
        as_counts,
        as_ints,
    )


class Ruler:
    """Measures straight-line distances between slots.

    `centres` has the x and the y of each slot, or is None for squares, which need neither.
    """

    def __init__(self, lattice: Any, centres: Any) -> None:
        self.stride: Int = lattice.stride if centres is None else 0
        self.arrays = np.zeros((2, 1), np.uint32) if centres is None else centres
        self.x, self.y = as_counts(self.arrays[0]), as_counts(self.arrays[1])

    def gap(self, one: Int, other: Int) -> Int:
        """The square of the distance between two slots."""
        right: Int
        down: Int
        if self.stride:
            down = one // self.stride - other // self.stride
            right = one - other - down * self.stride
        else:
            right, down = self.x[one], self.y[one]
            right -= self.x[other]
            down -= self.y[other]
        return right * right + down * down

    def gaps(self, one: Int, others: Any) -> Any:
        """The `gap` from one slot to each of an array of slots."""
        found = np.array(others, np.int64)
        gap: Ints = as_ints(found)
        count: Int = len(found)
        place: Int
        for place in range(count):
            gap[place] = self.gap(one, gap[place])
        return found
