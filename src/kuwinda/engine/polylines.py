"""Joins walls end to end into as few polylines as possible, so that a pen is seldom lifted."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import Counts, Int, as_bytes, as_counts

    USED = 255  # written over the heading of a wall that is in a polyline


class Polylines:
    """Trail i runs through `corners[starts[i]:starts[i + 1]]`, and each wall is in one polyline.

    Wall w has the ends 2w and 2w + 1, which lie at the corners `walls[w]`. Walls that meet and
    have the same heading continue each other, and with `merge` the corner between is left out.
    """

    def __init__(self, walls: Any, headings: Any, corner_count: Int, merge: Any = True) -> None:
        self.merge = merge
        end_count: Int = 2 * len(walls)
        # Each corner has a linked list of its ends. Links count from 1, and 0 ends a list.
        first_ends, next_ends = np.zeros(corner_count, np.uint32), np.empty(end_count, np.uint32)
        degrees = np.zeros(corner_count, np.uint8)
        corners, starts = np.empty(end_count, np.uint32), np.empty(len(walls) + 1, np.uint32)
        self.corner_at, self.heading = as_counts(walls), as_bytes(headings)
        self.first_end, self.next_end = as_counts(first_ends), as_counts(next_ends)
        self.degree, self.out = as_bytes(degrees), as_counts(corners)
        self.written: Int = 0
        start: Counts = as_counts(starts)
        count: Int = 0
        end: Int
        corner: Int
        lap: Int
        with cython.nogil:
            for end in range(end_count):
                corner = self.corner_at[end]
                self.next_end[end] = self.first_end[corner]
                self.first_end[corner] = end + 1
                self.degree[corner] += 1
            # A polyline must end where an odd number of walls meet. What is left are rings.
            for lap in range(2):
                for corner in range(corner_count):
                    if self.degree[corner] & 1 or (lap and self.degree[corner]):
                        start[count] = self.written
                        count += 1
                        self.follow(corner)
            start[count] = self.written
        self.corners, self.starts = corners[: self.written], starts[: count + 1].astype(np.intp)

    def follow(self, corner: Int) -> None:
        heading: Int = -1
        while self.degree[corner]:
            end: Int = self.next_wall(corner, heading)
            self.out[self.written] = corner
            self.written += self.heading[end >> 1] != heading or not self.merge
            heading = self.heading[end >> 1]
            self.heading[end >> 1] = USED
            self.degree[corner] -= 1
            corner = self.corner_at[end ^ 1]
            self.degree[corner] -= 1
        self.out[self.written] = corner
        self.written += 1

    def next_wall(self, corner: Int, heading: Int) -> Int:
        """The near end of an unused wall at this corner, straight on if there is one."""
        taken: Int = -1
        link: Int = self.first_end[corner]
        while link:
            end: Int = link - 1
            if self.heading[end >> 1] != USED and (taken < 0 or self.heading[end >> 1] == heading):
                taken = end
            link = self.next_end[end]
        return taken
