"""Moves corners until cells have room for a pencil, and no wall is short enough to miss."""

from typing import NamedTuple

import numpy as np

from ..grid import BoolArray, IntArray
from .cells import Cells
from .sites import UNIT

SHORTEST = 128  # a side that may be opened is stretched towards this length
SHORTEST_BEND = 16  # and any other, which is only a bend in the outline
NEAREST = 72  # a side that is nearer than this to its cell's centre is moved out
SLACK = 16  # by which a side may miss any of those
ROUNDS, TRIES = 8, 40


class _Sides(NamedTuple):
    tails: IntArray
    heads: IntArray
    centres: IntArray  # of their cells

    def measure(self, corners: IntArray) -> tuple[IntArray, IntArray, IntArray]:
        """The sides as vectors, their lengths, and how far within them the centres lie."""
        along = corners[self.heads] - corners[self.tails]
        (x, y), (right, down) = along.T, (self.centres - corners[self.tails]).T
        # Every machine's square root is the same.
        length = np.sqrt(x * x + y * y).astype(np.int64).clip(1, None)
        return along, length, (x * down - y * right) // length


def widened(cells: Cells, is_shared: BoolArray, kept: BoolArray, limits: tuple[int, int]) -> Cells:
    """Make room in the `kept` cells, and in each side that two of them share.

    Where stretching cannot, as at a detail that is finer than a cell, the outline is rounded off.
    """
    mesh, corners = cells.mesh(), cells.corners.copy()
    ours = kept[mesh.cell]
    cell, tails, heads = mesh.cell[ours], mesh.rings[ours], mesh.heads[ours]
    is_shared = is_shared[ours]
    on_border = np.zeros(len(corners), np.bool_)
    on_border[tails[~is_shared]] = True
    is_free = (corners > 0) & (corners < limits)  # one on the rectangle may only slide along it
    for tries_left in range(TRIES, -1, -1):
        centres = (cells._replace(corners=corners).mesh().centres * UNIT).astype(np.int64)
        sides = _Sides(tails, heads, centres[cell])
        _, length, room = sides.measure(corners)
        doors = np.zeros(len(kept), np.int64)  # each cell's longest side on the border
        np.maximum.at(doors, cell[~is_shared], length[~is_shared])
        wanted = np.where(is_shared | (length == doors[cell]), SHORTEST, SHORTEST_BEND)
        is_tight = (length < wanted - SLACK // 2) | (room < NEAREST - SLACK)
        if not (is_tight.any() and tries_left):
            break
        if tries_left < TRIES - 1:
            stuck = np.union1d(tails[is_tight], heads[is_tight])
            is_free[stuck] |= not kept.all()  # a shape need not keep to the rectangle
            corners[stuck] += _smoothing(corners, mesh.rings, mesh.heads)[stuck] * is_free[stuck]
        watched = (length < wanted + 2 * SLACK) | (room < NEAREST + SLACK)
        sides = _Sides(*(part[watched] for part in sides))
        for _ in range(ROUNDS):
            corners += _stretching(corners, sides, wanted[watched], on_border) * is_free
            corners = corners.clip(0, limits)
    return cells._replace(corners=corners)


def _stretching(
    corners: IntArray, sides: _Sides, wanted: IntArray, on_border: BoolArray
) -> IntArray:
    """How far each corner moves in a round. A side stretches at its inner end, if it has one."""
    along, length, room = sides.measure(corners)
    stretch = along * ((wanted - length).clip(0, None) * 64 // length)[:, None]
    lack = (NEAREST - room).clip(0, None) * (room > 0)
    outward = along[:, ::-1] * (1, -1) * (lack * 128 // length)[:, None]
    moves = np.zeros_like(corners)
    for end, other, way in (sides.tails, sides.heads, -1), (sides.heads, sides.tails, 1):
        share = 1 + on_border[other].astype(np.int64) - on_border[end]
        np.add.at(moves, end, way * stretch * share[:, None] + outward)
    return moves + 128 >> 8


def _smoothing(corners: IntArray, tails: IntArray, heads: IntArray) -> IntArray:
    """Half the way from each corner to the mean of those that it is joined to."""
    ends, others = np.append(tails, heads), np.append(heads, tails)
    sums = np.zeros_like(corners)
    np.add.at(sums, ends, corners[others] - corners[ends])
    counts = np.bincount(ends, minlength=len(corners)).clip(1, None)
    return np.asarray(sums // (2 * counts[:, None]))
