"""Turns a maze's walls and passages into wires of evenly spaced points, ready to be relaxed."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from ..grids.grid import BoolArray, FloatArray, IntArray
from .mesh import ranges
from .strokes import Complexes


class Wire(NamedTuple):
    """Lines of points, laid end to end, and the mesh's points that lie on them."""

    numbers: IntArray  # of the points
    line: IntArray  # that each is on
    lengths: FloatArray  # that the link from each would like to have
    distances: FloatArray  # along the lines, at first
    riders: IntArray  # the mesh's points
    seats: FloatArray  # their distances

    def runs(self, length: int) -> IntArray:
        """Return the places of every `length` points that come in a row, as (length, n)."""
        firsts = np.flatnonzero(self.line[length - 1 :] == self.line[: 1 - length])
        return np.asarray(firsts + np.arange(length)[:, None])

    def carry(self, points: Complexes) -> None:
        """Put the mesh's points back on the wire, once it has moved."""
        if len(self.riders):
            points[self.riders] = np.interp(self.seats, self.distances, points[self.numbers])


def make_wire(
    lines: list[list[int]], points: Complexes, growth: float, spacing: float
) -> tuple[Wire, Complexes]:
    """Return a wire along lines of the mesh, and `points` with the wire's new ones added.

    Its points will be about `spacing` apart when it has grown by the factor `growth`. It keeps
    those of the mesh where lines end or meet.
    """
    riders = np.fromiter(chain(*lines), np.intp)
    line = np.arange(len(lines)).repeat([*map(len, lines)])
    if not lines:
        return Wire(riders, line, np.empty(0), np.empty(0), riders, np.empty(0)), points
    is_first, is_last = np.diff(line, prepend=-1) > 0, np.diff(line, append=len(lines)) > 0
    seats = np.where(is_first, 1, abs(np.diff(points[riders], prepend=0))).cumsum()
    knots = np.flatnonzero(is_first | is_last | (np.bincount(riders)[riders] > 1))
    spans = np.diff(seats[knots], append=0) * ~is_last[knots]
    pieces = np.ceil(spans * max(growth, 1) / spacing - 0.2).clip(1).astype(np.intp)
    knot, piece = ranges(0 * pieces, pieces)
    distances = seats[knots][knot] + piece * (spans / pieces)[knot]
    numbers, is_new = riders[knots][knot], piece > 0
    numbers[is_new] = len(points) + np.arange(is_new.sum())
    added = np.interp(distances[is_new], seats, points[riders])
    lengths = growth * (spans / pieces)[knot]
    return Wire(numbers, line[knots][knot], lengths, distances, riders, seats), np.append(
        points, added
    )


def twigs(walls: IntArray, border: IntArray, count: int) -> BoolArray:
    """Return which walls stand out from the side of another by only their own length."""
    ends = walls[:, [0, -1]]
    meeting = np.bincount(ends.ravel(), minlength=count)
    meeting[border] += 2
    is_twig = (meeting[ends].min(axis=1) == 1) & (meeting[ends].max(axis=1) > 2)
    # Where a wall ends in a fork of twigs, one of them is its tip.
    roots = np.where(meeting[ends[:, 0]] == 1, ends[:, 1], ends[:, 0])
    left = meeting - np.bincount(roots[is_twig], minlength=count)
    forked = np.flatnonzero(is_twig & (left[roots] < 2))
    is_twig[forked[np.unique(roots[forked], return_index=True)[1]]] = False
    return np.asarray(is_twig)


def chains(lines: IntArray, points: Complexes) -> list[list[int]]:
    """Join rows of points end to end. At a fork, the two longest branches become one chain."""
    ends = lines[:, [0, -1]].ravel()  # end e is of line e // 2, and its other end is e ^ 1
    other = np.arange(len(ends)) ^ 1
    # How many lines lie beyond each end's own, in the few steps that the eye takes in.
    beyond = np.zeros(len(ends))
    for _ in range(3):
        beyond = (1 + np.bincount(ends, beyond, len(points))[ends] - beyond)[other]
    heading = points[ends[other]] - points[ends]
    heading /= np.maximum(abs(heading), 1e-9)

    order = np.argsort(ends, kind="stable")
    meeting = np.hstack([[order[:-gap], order[gap:]] for gap in range(1, 6)])
    one, two = meeting[:, ends[meeting[0]] == ends[meeting[1]]]
    straightness = -(heading[one] * heading[two].conj()).real
    merit = (np.minimum(beyond[one], beyond[two]).clip(max=4) + 1.5 * straightness).round(6)
    onward = [-1] * len(ends)
    for a, b in np.stack([one, two], axis=1)[np.argsort(-merit, kind="stable")].tolist():
        if onward[a] < 0 and onward[b] < 0:
            onward[a], onward[b] = b, a

    rows, used, found = lines.tolist(), [False] * len(lines), []
    for end in sorted(range(len(ends)), key=lambda end: onward[end] >= 0):  # loops come last
        chain = [int(ends[end])]
        while end >= 0 and not used[end // 2]:
            used[end // 2] = True
            chain += rows[end // 2][-2::-1] if end % 2 else rows[end // 2][1:]
            end = onward[end ^ 1]
        if len(chain) > 1:
            found.append(chain)
    return found
