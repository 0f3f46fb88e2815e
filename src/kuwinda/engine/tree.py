"""The ends and the solution of a perfect maze, from the order in which it was carved."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import Counts, Int, Ints, as_counts, as_ints

    SLOT = 0xFFFFF


class Tree:
    """Finds the start and finish farthest apart; on a tie, the earliest of each.

    Going back over the carving, each cell hands its parent the farthest start and finish below it.
    Each is one number, with the moves in its top bits and the slot, counted down, in bits of its
    own. So a start plus a finish is a pair, and the greatest pair is the answer.
    """

    def __init__(self, lattice: Any, starts: Any, finishes: Any, mazes: Int) -> None:
        """Make room for the solutions. The starts and finishes are places in the flattened grid."""
        self.size: Int = lattice.size
        self.count: Int = lattice.width * lattice.height
        slots = lattice.view(np.arange(self.size)).ravel()
        own = np.full((self.size, 2), -(2**61), np.int64)
        own[slots[starts], 0] = (SLOT - slots[starts]) * (SLOT + 1)
        own[slots[finishes], 1] = SLOT - slots[finishes]
        places = np.zeros(self.size, np.uint32)
        places[slots] = np.arange(self.count)
        below, ranks = own.copy(), np.zeros(self.size, np.uint32)
        self.paths = np.empty(mazes * self.count, np.uint32)  # places, end to end
        self.offsets = np.zeros(mazes + 1, np.int64)  # where each maze's path begins
        self.arrays = own, places, below, ranks
        self.own = as_ints(own)
        self.below = as_ints(below)
        self.place = as_counts(places)
        self.rank = as_counts(ranks)  # each slot's turn in the carving
        self.path = as_counts(self.paths)
        self.offset = as_ints(self.offsets)
        self.solved: Int = 0

    def solve(self, joined: Counts, parents: Counts, at: Int, base: Int) -> None:
        """Find one maze's ends and solution.

        From `at`, the lists have each cell and its parent, as slots that count from `base`.
        """
        below: Ints = self.below
        own: Ints = self.own
        rank: Counts = self.rank
        move: Int = SLOT + 1
        move *= move
        turn: Int
        for turn in range(2 * self.size):
            below[turn] = own[turn]
        root: Int = joined[at] - base
        best: Int = below[2 * root] + below[2 * root + 1]
        rank[root] = 0
        for turn in range(self.count - 1, 0, -1):
            cell: Int = joined[at + turn] - base
            parent: Int = parents[at + turn] - base
            start: Int = below[2 * cell] + move
            finish: Int = below[2 * cell + 1] + move
            best = max(best, start + below[2 * parent + 1], finish + below[2 * parent])
            below[2 * parent] = max(below[2 * parent], start)
            below[2 * parent + 1] = max(below[2 * parent + 1], finish)
            rank[cell] = turn

        # Climb from both ends until they meet. A parent always came before its child.
        one: Int = SLOT - (best // (SLOT + 1) & SLOT)
        other: Int = SLOT - (best & SLOT)
        first: Int = self.offset[self.solved]
        last: Int = first + best // move
        self.solved += 1
        self.offset[self.solved] = last + 1
        while one != other:
            if rank[one] > rank[other]:
                self.path[first] = self.place[one]
                one, first = parents[at + rank[one]] - base, first + 1
            else:
                self.path[last] = self.place[other]
                other, last = parents[at + rank[other]] - base, last - 1
        self.path[first] = self.place[one]
