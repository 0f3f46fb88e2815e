"""Relaxes a maze's passages into winding paths, so that its grid no longer shows."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from ...grids.grid import IntArray
from ..mesh import sum_at
from ..relaxing import WALLS, Track, Wires, near_pairs, relax
from ..strokes import Complexes

PIECES = 4  # to a passage, while it relaxes
UNIT = 1.22  # cell sizes to one of `relax`'s units, so that two paths stay 0.8 of a cell apart
APART = WALLS.least * UNIT
SLACK = 0.92  # of its length that a path would like to have, so that it does not crinkle
IRONINGS = 7
SWIRL = 0.5  # cell sizes by which a current would carry them


class Disc(NamedTuple):
    middle: complex
    radius: float


def wind(
    points: Complexes,
    pairs: Sequence[tuple[int, int]],
    fixed: Sequence[int],
    discs: Sequence[Disc],
    corners: tuple[complex, complex],
    random: Random,
) -> Complexes:
    """Return a row of points for the path between each pair of these points, in cell sizes.

    The paths' middles keep out of the discs and between the corners, but for the `fixed` points.
    """
    ends = np.array(pairs)
    added = np.linspace(points[ends[:, 0]], points[ends[:, 1]], PIECES + 1, axis=1)[:, 1:-1]
    numbers = len(points) + np.arange(added.size).reshape(added.shape)
    rows = np.column_stack([ends[:, 0], numbers, ends[:, 1]])
    spurs = added[np.isin(ends, fixed).any(axis=1)].ravel()
    fences = _fences(discs, corners)
    fences = fences[abs(fences[:, None] - np.append(spurs, points[fixed])).min(axis=1) > 1.1]
    everything = np.concatenate([points, added.ravel(), fences])

    links = np.stack([rows[:, :-1].ravel(), rows[:, 1:].ravel()])
    onward = _onward(rows)
    inner = np.stack([rows[:, :-2], rows[:, 1:-1], rows[:, 2:]]).reshape(3, -1)
    through = np.array(
        [(before, at, after) for (at, after), before in onward.items() if before < after]
    )
    free = np.zeros(len(everything), np.bool_)
    free[rows], free[fixed] = True, False
    none = np.zeros((3, 0), np.intp)
    wires = Wires(
        np.r_[np.flatnonzero(free), fixed, len(everything) - len(fences) : len(everything)],
        none[0],
        links,
        none[:2],
        SLACK * abs(np.subtract(*everything[links])) / UNIT,
        np.hstack([inner, through.reshape(-1, 3).T.astype(np.intp)]),
        none,
        free,
        none[0],
    )
    track = Track(np.zeros(1, np.complex128), np.zeros(1))
    drift = SWIRL * _current(everything, random) / UNIT
    rested = UNIT * relax(everything / UNIT, wires, track, np.zeros(0), drift)[0]
    return _smoothed(_ironed(rested, rows, wires), rows, onward)


def _ironed(points: Complexes, rows: IntArray, wires: Wires) -> Complexes:
    """Smooth out the last wrinkles, and ease apart any paths that this brings too close."""
    places = np.arange(rows.size)
    one, other = near_pairs(points[rows].ravel(), places, places, 1.2)
    cells = rows[:, [0, -1]].repeat(rows.shape[1], axis=0)
    are_joined = (cells[one, :, None] == cells[other, None, :]).any(axis=(1, 2))
    one, other = rows.take([one[~are_joined], other[~are_joined]])
    least, (before, at, after) = abs(points[one] - points[other]).clip(max=APART), wires.wall_bends
    for _ in range(IRONINGS):
        points[at] = (points[before] + 2 * points[at] + points[after]) / 4
        for _ in range(3):
            gaps = points[one] - points[other]
            close = np.flatnonzero(abs(gaps) < least)
            pushes = gaps[close] * (least[close] / abs(gaps[close]) - 1) / 2
            counts = np.bincount(one[close], minlength=len(points)).clip(1)
            points += wires.free * sum_at(one[close], pushes, len(points)) / counts
    return points


def _fences(discs: Sequence[Disc], corners: tuple[complex, complex]) -> Complexes:
    """Return fixed points, from which the paths keep as far as they do from each other."""
    low, high = corners[0] - APART * (1 + 1j), corners[1] + APART * (1 + 1j)
    frame = low, complex(high.real, low.imag), high, complex(low.real, high.imag), low
    sides = (np.linspace(a, b, int(3 * abs(b - a))) for a, b in pairwise(frame))
    rings = []
    for middle, radius in discs:
        inner = max(0.05, radius - APART)
        rings.append(middle + inner * np.exp(2j * np.pi * np.linspace(0, 1, int(3 + 19 * inner))))
    return np.concatenate([*sides, *rings])


def _onward(rows: IntArray) -> Mapping[tuple[int, int], int]:
    """For each cell that a path runs straight through and a point next to it, the opposite one."""
    beside: dict[int, list[int]] = {}
    for cell, point in (*rows[:, :2].tolist(), *rows[:, :-3:-1].tolist()):
        beside.setdefault(cell, []).append(point)
    return {
        (cell, each[n]): each[1 - n]
        for cell, each in beside.items()
        if len(each) == 2
        for n in (0, 1)
    }


def _current(points: Complexes, random: Random) -> Complexes:
    """Return a smooth flow, of a few waves that each push along their own crests."""
    headings = (np.exp(2j * np.pi * random.random()) for _ in range(4))
    return np.asarray(
        sum(1j * way * np.sin(1.3 * (points / way).real + 7 * random.random()) for way in headings)
    )


def _smoothed(
    points: Complexes, rows: IntArray, onward: Mapping[tuple[int, int], int]
) -> Complexes:
    """Put a point between each two of a row's, on the curve through those either side."""
    ends = []
    for at, beside in rows[:, :2].T, rows[:, :-3:-1].T:
        found = np.array(
            [onward.get(pair, -1) for pair in zip(at.tolist(), beside.tolist(), strict=True)]
        )
        ends.append(np.where(found < 0, 2 * points[at] - points[beside], points[found]))
    padded = np.column_stack([ends[0], points[rows], ends[1]])
    smooth = np.empty((len(rows), 2 * PIECES + 1), np.complex128)
    smooth[:, ::2] = points[rows]
    smooth[:, 1::2] = (
        9 * (padded[:, 1:-2] + padded[:, 2:-1]) - padded[:, :-3] - padded[:, 3:]
    ) / 16
    return smooth
