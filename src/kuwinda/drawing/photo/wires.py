"""Smooths a photo's maze: its walls and its passages' middles are wires that keep each other off.

Lengths are in cell sizes.
"""

import numpy as np

from ...grids.grid import BoolArray, FloatArray, IntArray
from ..mesh import sum_at
from ..relaxing import near_pairs
from ..strokes import Complexes

ROUNDS, STEPS = 3, 6
MOST_ROUNDS = 20  # of widening the last tight places
REACH = 0.95  # within which two points may meet in a round
SMOOTHING = 0.1, 0.55, 0.22  # how far a point goes towards one neighbour, two, or more
PUSH = 0.3
STRIDE, NUDGE = 0.1, 0.012  # the longest steps, at first and at the end


class Wires:
    """Lines between shared points. `rows` has the numbers of the points along each."""

    def __init__(self, points: Complexes, pairs: IntArray, is_fixed: BoolArray) -> None:
        """A line stays where it is if it `is_fixed`, and so do its ends."""
        used, numbers = np.unique(pairs, return_inverse=True)
        self.points, self.rows = points[used], numbers.reshape(-1, 2)
        self.is_fixed = is_fixed
        self.halve()

    def halve(self) -> None:
        """Put a point between each two along every line."""
        middles = (self.points[self.rows[:, 1:]] + self.points[self.rows[:, :-1]]) / 2
        rows = self.rows.repeat(2, axis=1)[:, :-1]
        rows[:, 1::2] = len(self.points) + np.arange(middles.size).reshape(middles.shape)
        self.points, self.rows = np.append(self.points, middles), rows
        tails, heads = rows[:, :-1].ravel(), rows[:, 1:].ravel()
        self.near, self.far = np.append(tails, heads), np.append(heads, tails)
        self.degrees = np.bincount(self.near)
        self.is_free = np.ones(len(self.points), np.bool_)
        self.is_free[rows[self.is_fixed]] = False

    def averaged(self, values: Complexes) -> Complexes:
        """Return the mean of each point's neighbours' values."""
        return np.asarray(sum_at(self.near, values[self.far], len(values)) / self.degrees)

    def mean_over_links(self, values: FloatArray) -> FloatArray:
        """Return each point's mean of real values, which are given for each link from `near`."""
        return np.asarray(np.bincount(self.near, values) / self.degrees)

    def link_lengths(self) -> FloatArray:
        """Return the mean distance from each point to its neighbours."""
        return self.mean_over_links(np.abs(self.points[self.near] - self.points[self.far]))

    def smooth(self, which: IntArray | slice = slice(None)) -> None:
        shares = np.take(SMOOTHING, self.degrees - 1, mode="clip") * self.is_free
        self.points[which] += (shares * (self.averaged(self.points) - self.points))[which]

    def push(self, numbers: IntArray, moves: Complexes, most: float) -> None:
        """Move points, each by no more than `most`, so that none jumps over another wire."""
        sums = self.is_free * sum_at(numbers, moves, len(self.points))
        self.points += sums * (most / abs(sums).clip(most))


def facing(walls: Wires, middles: Wires, reach: float) -> IntArray:
    """Return, as (2, n), each point of a wall with each of a passage that is within reach."""
    points, count = np.append(walls.points, middles.points), len(walls.points)
    pairs = near_pairs(points, np.arange(count), np.arange(count, len(points)), reach)
    return np.asarray(pairs - [[0], [count]])


def relax(walls: Wires, middles: Wires, halves: FloatArray, least: float) -> None:
    """Smooth both, keeping each passage's point its own half-width from the walls.

    Then halve their links, and leave no wall nearer to a passage's middle than `least`.
    """
    for _ in range(ROUNDS):
        one, other = facing(walls, middles, REACH * max(1, 1.6 * halves.mean()))
        for _ in range(STEPS):
            walls.smooth()
            middles.smooth()
            gaps = walls.points[one] - middles.points[other]
            pushes = PUSH * gaps * (halves[other] / (abs(gaps) + 1e-9) - 1).clip(0)
            walls.push(one, pushes, STRIDE)
            middles.push(other, -pushes, STRIDE)
    for wires in walls, middles:
        wires.halve()
        wires.smooth()
        wires.smooth()
    for _ in range(MOST_ROUNDS):
        one, other = facing(walls, middles, least + 0.1)
        is_tight = abs(walls.points[one] - middles.points[other]) < least - 0.005
        if not is_tight.any():
            break
        walls.smooth(one[is_tight])  # or a wall's end could stay caught between two points
        middles.smooth(other[is_tight])
        for _ in range(2 * STEPS):
            gaps = walls.points[one] - middles.points[other]
            pushes = PUSH * gaps * ((least + 0.015) / (abs(gaps) + 1e-9) - 1).clip(0)
            walls.push(one, pushes, NUDGE)
            middles.push(other, -pushes, NUDGE)
