"""Narrows a walk's choice of ways, to give a maze a grain."""

from typing import Any

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import Int, Ints, across, as_counts, links_of, sides_of
    from .ruler import Ruler


class Steering:
    """Narrows a walk's ways by bias and straightness.

    A biased walk keeps to one height, as a path follows a contour. For each slot, `heights` has the
    height in its lower 16 bits, and above them how far a walk may stray from it.

    `strength` and `straightness` are chances out of 2**32, or negative for no such rule.
    """

    def __init__(
        self,
        lattice: Any,
        heights: Any,
        strength: Int,
        straightness: Int,
        ruler: Ruler,
    ) -> None:
        self.arrays = lattice, heights
        self.links, self.ruler = links_of(lattice), ruler
        self.heights = as_counts(heights)
        self.strength, self.straightness = strength, straightness

    def set_out(self, cell: Int) -> None:
        """Forget the walk so far."""
        self.last = self.before = -1
        if self.strength >= 0:
            self.contour = self.heights[cell]

    def moved(self, source: Int, cell: Int, direction: Int) -> None:
        self.before, self.last, self.direction = self.last, source, direction
        if self.strength >= 0:
            height: Int = self.heights[cell]
            self.contour += (self.off_contour(cell) > height >> 16) * (height - self.contour)

    def ahead(self, cell: Int) -> Int:
        """The way that leads farthest from the last cell, or a triangle's last but one."""
        if self.last < 0:
            return 0
        if self.ruler.stride:  # the cells are squares
            return 1 << self.direction
        behind: Int = self.before if self.links.degree == 4 and self.before >= 0 else self.last
        best: Int = 0
        farthest: Int = -1
        direction: Int
        for direction in range(self.links.degree):
            other: Int = across(self.links, cell, sides_of(self.links, cell) + direction)
            if self.links.kinds[other] and self.ruler.gap(behind, other) > farthest:
                best, farthest = 1 << direction, self.ruler.gap(behind, other)
        return best

    def most_level(self, around: Ints, ways: Int) -> Int:
        """Those of the ways that keep nearest to the contour. `around` has their slots."""
        # With a constant argument, the C compiler makes a straight run of code for each case.
        return (
            self.nearest(around, ways, 4)
            if self.links.degree == 4
            else self.nearest(around, ways, 6)
        )

    def nearest(self, around: Ints, ways: Int, degree: Int) -> Int:
        best: Int = 0
        least: Int = 0x10000
        direction: Int
        for direction in range(degree):
            least = min(least, self.off_contour(around[direction]) | (~ways >> direction & 1) << 16)
        for direction in range(degree):
            best |= (self.off_contour(around[direction]) == least) << direction
        return best & ways

    def off_contour(self, cell: Int) -> Int:
        rise: Int = (self.heights[cell] - self.contour) & 0xFFFF
        return min(rise, 0x10000 - rise)
