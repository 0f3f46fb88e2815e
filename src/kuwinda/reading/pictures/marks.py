"""Finds what lies in a picture's passages and is neither wall nor floor: dots, rings, words."""

from math import ceil
from typing import NamedTuple

import numpy as np

from ...grids.grid import BoolArray, FloatArray, IntArray
from ..found import label_components, touching

MOST_PIECES = 3000  # more small pieces of ink than this are texture or text
LONGEST = 4  # passages, for a word


class Mark(NamedTuple):
    """Something drawn in or beside a maze, in the inks' pixels."""

    middle: FloatArray
    radius: float


class Scale(NamedTuple):
    """How large a maze's parts are, in pixels."""

    passage: float
    wall: float
    is_exact: bool  # a program drew it, so even a speck is meant


def find_marks(walls: BoolArray, stains: BoolArray, scale: Scale) -> tuple[list[Mark], IntArray]:
    """Find the marks among the ink of the walls' colour, and of any colour.

    Also returns the (2, n) pixels that they cover.
    """
    dark = _small_pieces(walls, (0.95 if scale.is_exact else 0.72) * scale.passage)
    paint = _small_pieces(stains & ~walls & ~touching(walls), 1.2 * (scale.passage + scale.wall))
    if dark.shape[1] > 0.4 * np.count_nonzero(walls):  # the walls are themselves dashes or dots
        dark = dark[:, :0]
    points = np.hstack([dark, paint])
    if not points.size:
        return [], points
    # The letters of a word, and the lines of an icon, lie within a block of each other.
    block = ceil(scale.passage / 7)
    blocks = np.zeros(points.max(axis=1) // block + 2, np.bool_)
    rows, columns = points // block
    blocks[rows, columns] = blocks[rows + 1, columns] = blocks[rows, columns + 1] = True
    groups = label_components(blocks)[0][rows, columns]
    order = np.argsort(groups, kind="stable")
    marks, kept = [], [order[:0]]
    for members in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
        own = points[:, members]
        is_paint = members[0] >= dark.shape[1]
        if _is_a_mark(own, scale, is_paint) and (scale.is_exact or _is_clear(own, walls, scale)):
            low, high = own.min(axis=1), own.max(axis=1) + 1
            marks.append(Mark((low + high) / 2, float((high - low).max()) / 2))
            kept.append(members)
    return marks, points[:, np.concatenate(kept)]


def _small_pieces(ink: BoolArray, longest: float) -> IntArray:
    """The (2, n) pixels of the pieces of ink that fit in a square of this side."""
    if not ink.any():
        return np.empty((2, 0), np.int64)
    labels, sizes = label_components(ink | _corners_between(ink))
    is_small = np.append(False, (sizes >= 3) & (sizes <= longest**2))
    if not 0 < is_small.sum() <= MOST_PIECES:
        return np.empty((2, 0), np.int64)
    points = np.array(np.nonzero(is_small[labels]))
    numbers = labels[tuple(points)]
    for along in points:
        low, high = np.full(len(is_small), along.max()), np.zeros(len(is_small), np.int64)
        np.minimum.at(low, numbers, along)
        np.maximum.at(high, numbers, along)
        is_small &= high - low < longest
    return np.asarray(points[:, is_small[numbers]])


def _corners_between(ink: BoolArray) -> BoolArray:
    """Pixels that join ink which meets only at a corner, as in a thin slanting line."""
    joints = np.zeros_like(ink)
    joints[:-1, 1:] = ink[:-1, :-1] & ink[1:, 1:]
    joints[:-1, :-1] |= ink[:-1, 1:] & ink[1:, :-1]
    return joints


def _is_clear(points: IntArray, walls: BoolArray, scale: Scale) -> bool:
    """Whether some ink stands clear of the walls, as their fringes and smudges do not."""
    margin = ceil(scale.passage / 14)
    low, high = np.maximum(0, points.min(axis=1) - margin), points.max(axis=1) + margin + 1
    near = walls[low[0] : high[0], low[1] : high[1]]
    return bool(np.count_nonzero(near) - np.count_nonzero(walls[tuple(points)]) < 3)


def _is_a_mark(points: IntArray, scale: Scale, is_paint: bool) -> bool:
    """Whether some ink is a blot, and not a speck, a post or a scrap of wall."""
    points = points - points.min(axis=1, keepdims=True)
    short, long = sorted(points.max(axis=1) + 1)
    least = max(3, scale.passage * (0.1 if scale.is_exact else 0.2))
    if short < least or long > LONGEST * scale.passage:
        return False
    if not is_paint and 0.6 * scale.wall < short < (1.6 if scale.is_exact else 2.2) * scale.wall:
        return False
    ink = np.zeros(points.max(axis=1) + 1, np.bool_)
    ink[tuple(points)] = True
    across, down = (
        np.maximum.accumulate(ink, axis)
        & np.flip(np.maximum.accumulate(np.flip(ink, axis), axis), axis)
        for axis in (0, 1)
    )
    return bool((across | down).mean() > (0.4 if scale.is_exact else 0.6))
