"""Relaxes walls into smooth curves, after Pedersen and Singh's "Organic Labyrinths and Mazes".

Walls are springy wires that repel each other, and so are the middle lines of passages, which lie
between them. No step may bring two wires too close, or open a gap in one for another to slip
through. So every passage keeps its width, and no wall crosses another.

Lengths here are in passage widths.
"""

from typing import NamedTuple

import numpy as np

from ..grids.grid import BoolArray, FloatArray, IntArray
from .mesh import sum_at
from .strokes import Complexes, ranges

ROUNDS = 6  # each looks afresh for points that are near each other
STEPS = 8  # in a round
STRIDE = 0.07  # the longest step
LEEWAY = 0.3  # how far a point may go in a round
LONGEST = 0.68  # link of a wire
MOMENTUM = 0.8
SPRING = 0.3
STIFFNESS = 0.14, 0.03  # of walls, and of middle lines


class Spacing(NamedTuple):
    """How the points of two wires keep apart."""

    least: float
    reach: float  # of their repulsion
    strength: float


WALLS = Spacing(0.66, 1.26, 0.4)
MIDDLES = Spacing(0.33, 0.62, 0.35)  # between a wall and the middle of a passage
# Points that a short stretch of wall joins may be nearer, by these shares of its length.
JOINED = Spacing(0.55, 0.8, 0)


class Track(NamedTuple):
    """The border's rings laid end to end, along which its points slide."""

    points: Complexes
    distances: FloatArray

    def at(self, distances: FloatArray) -> Complexes:
        return np.asarray(np.interp(distances, self.distances, self.points), np.complex128)


class Wires(NamedTuple):
    """What is to be relaxed. Arrays of integers hold the numbers of points."""

    walls: IntArray
    middles: IntArray  # of passages
    wall_links: IntArray  # (2, n)
    middle_links: IntArray
    lengths: FloatArray  # that those links would like to have, the walls' first
    wall_bends: IntArray  # (3, n): points in a row
    middle_bends: IntArray
    free: BoolArray  # for each point
    sliding: IntArray  # along the border


def relax(
    points: Complexes, wires: Wires, track: Track, footing: FloatArray, drift: Complexes
) -> tuple[Complexes, FloatArray]:
    """Return the points at rest, and the sliding ones' distances along the track.

    `footing` has those distances at first. `drift` is where a current would carry each point.
    """
    velocity, joined = np.zeros_like(points), _joined_pairs(wires, len(points))
    linked = np.hstack([wires.wall_links, wires.middle_links])
    bends = np.hstack([wires.wall_bends, wires.middle_bends])
    stiffness = np.repeat(STIFFNESS, [len(wires.wall_bends.T), len(wires.middle_bends.T)])
    stirring = ROUNDS - 2  # and then the walls settle
    for round_number in range(ROUNDS):
        pairs, least, reach, strength = _neighbours(points, wires, *joined)
        current = drift * (round_number < stirring) * (1 - MOMENTUM) / (STEPS * stirring)
        origin = points
        for _ in range(STEPS):
            gaps = points.take(pairs[0]) - points.take(pairs[1])
            links = points.take(linked[0]) - points.take(linked[1])
            apart, lengths = abs(gaps) + 1e-9, abs(links) + 1e-9
            push = strength * np.maximum(reach - apart, 0) ** 2 / apart
            pull = SPRING * (wires.lengths / lengths - 1)
            force = _opposed(pairs, gaps * push, len(points))
            force += _opposed(linked, links * pull, len(points))
            force += _straightening(points, bends, stiffness) + current
            velocity = (MOMENTUM * velocity + force) * wires.free
            velocity *= STRIDE / np.maximum(abs(velocity), STRIDE)

            ahead = (track.at(footing + STRIDE) - track.at(footing - STRIDE)) / (2 * STRIDE)
            slide = (velocity[wires.sliding] * ahead.conj()).real
            velocity[wires.sliding] = slide * ahead
            share = (abs(points + velocity - origin) < LEEWAY).astype(np.float64)
            _hold_back(share, velocity, pairs, gaps, apart, apart - least)
            _hold_back(share, velocity, linked, -links, lengths, LONGEST - lengths)
            velocity *= share
            footing = footing + slide * share[wires.sliding]
            points = points + velocity
            points[wires.sliding] = track.at(footing)
    return points, footing


def _joined_pairs(wires: Wires, count: int) -> tuple[IntArray, FloatArray]:
    """Return a sorted key for each two points that a short wall joins, and that wall's length."""
    tails, heads = np.hstack([wires.wall_links, wires.wall_links[::-1]])
    order = np.argsort(tails, kind="stable")
    tails, heads, lengths = (
        tails[order],
        heads[order],
        np.tile(wires.lengths[: len(tails) // 2], 2)[order],
    )
    firsts = np.searchsorted(tails, np.arange(count + 1))
    start, link, walked = tails, np.arange(len(tails)), lengths
    keys, stretches = [np.array([count * count], np.int64)], [np.array([np.inf])]
    while len(link):
        at = heads[link]
        keys.append((start.astype(np.int64) * count + at)[start < at])
        stretches.append(walked[start < at])
        walk, onward = ranges(firsts[at], firsts[at + 1])
        walked = walked[walk] + lengths[onward]
        goes_on = (heads[onward] != tails[link][walk]) & (walked < WALLS.reach / JOINED.reach)
        start, link, walked = start[walk[goes_on]], onward[goes_on], walked[goes_on]
    order = np.argsort(np.concatenate(keys), kind="stable")
    return np.concatenate(keys)[order], np.concatenate(stretches)[order]


def _neighbours(
    points: Complexes, wires: Wires, keys: IntArray, stretches: FloatArray
) -> tuple[IntArray, FloatArray, FloatArray, FloatArray]:
    """Return the pairs of points that could meet in a round, and each part of their spacing."""
    walls = near_pairs(points, wires.walls, wires.walls, WALLS.least + 2 * LEEWAY)
    walls = walls.compress(walls[0] < walls[1], axis=1)
    wanted = walls[0].astype(np.int64) * len(points) + walls[1]
    found = np.searchsorted(keys, wanted)
    stretch = np.where(keys[found] == wanted, stretches[found], np.inf)
    middles = near_pairs(points, wires.walls, wires.middles, MIDDLES.least + 2 * LEEWAY)
    counts = len(stretch), middles.shape[1]
    least, reach, strength = np.transpose([WALLS, MIDDLES]).repeat(counts, axis=1)
    least[: len(stretch)] = np.minimum(WALLS.least, JOINED.least * stretch)
    reach[: len(stretch)] = np.minimum(WALLS.reach, JOINED.reach * stretch)
    return np.hstack([walls, middles]), least, reach, strength


def _opposed(pairs: IntArray, forces: Complexes, count: int) -> Complexes:
    """Return the total on each point, of forces on the first of each pair and their reactions."""
    return sum_at(pairs[0], forces, count) - sum_at(pairs[1], forces, count)


def _straightening(points: Complexes, bends: IntArray, stiffness: FloatArray) -> Complexes:
    before, at, after = bends
    kink = stiffness * (points[before] + points[after] - 2 * points[at])
    return sum_at(bends.ravel(), np.concatenate([-kink, 2 * kink, -kink]), len(points))


def _hold_back(
    share: FloatArray,
    steps: Complexes,
    pairs: IntArray,
    gaps: Complexes,
    lengths: FloatArray,
    room: FloatArray,
) -> None:
    """Lower the share of its step that each point takes, so that no gap closes by over `room`."""
    tight = np.flatnonzero(room < 2 * STRIDE)
    if len(tight):
        ends, way = pairs[:, tight], gaps[tight].conj() / lengths[tight]
        closing = (steps[ends] * way).real * [[-1], [1]]
        allowed = np.maximum(room[tight], 1e-6) / 2 / np.maximum(closing, 1e-9)
        np.minimum.at(share, ends.ravel(), allowed.ravel())


def near_pairs(points: Complexes, these: IntArray, those: IntArray, reach: float) -> IntArray:
    """Return, as (2, n), each of these points with each of those that is within `reach` of it."""
    column, row = (((v - v.min()) / reach).astype(np.intp) + 1 for v in (points.real, points.imag))
    width = column.max() + 2
    bucket = row * width + column
    these = these[np.argsort(bucket[these], kind="stable")]
    around = (bucket[those] + width * np.array([[-1], [0], [1]])).ravel()
    query, found = ranges(*np.searchsorted(bucket[these], [around - 1, around + 2]))
    one, other = these[found], np.tile(those, 3)[query]
    near = np.flatnonzero(abs(points[one] - points[other]) < reach)
    return np.stack([one[near], other[near]])
