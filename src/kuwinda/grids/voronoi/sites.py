"""Scatters the sites that cells grow round, and clears them from an outline.

IDs depend on all that this package does, so it counts in whole numbers. docs/algorithm.md has it.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from ...engine.primitives import draw, next_state
from ..grid import BoolArray, IntArray

Inside = Callable[[IntArray], BoolArray]  # whether each (x, y) along the last axis is in a shape

UNIT = 256  # steps to a cell size
MARGIN = 112  # between a site and the rectangle's edge
SMALLEST, LARGEST = 116, 180  # of the sites' radii
REACH = 416  # discs that are nearer than this may meet in the next few rounds
SEARCHES, ROUNDS = 4, 3  # for such pairs; of pushing, after each search
COMPASS = np.array([(x, y) for x, y in product(range(-5, 6), repeat=2) if x * x + y * y == 25])
FEELERS = np.array([6, 12, 18, 23, 28])[:, None, None] * COMPASS


def scatter(width: int, height: int, seed: int, inside: Inside | None = None) -> IntArray:
    """A site for each square of a rectangle, as (n, 2). None lies on the edge of `inside`.

    Each is thrown from its square far enough to hide the lattice, as a disc of its own size. Then
    the discs push each other apart.
    """
    # The stream is read backwards, so these draws are none of those that carve the maze.
    states = np.uint64(seed) - np.arange(width * height, dtype=np.uint64) * np.uint64(next_state(0))
    bits: Any = draw(states)  # type: ignore[arg-type]
    right, down, size = (
        (bits >> np.uint64(n) & np.uint64(511)).astype(np.int32) for n in (0, 9, 18)
    )
    radii = SMALLEST + (size * (LARGEST - SMALLEST) >> 9)
    limits = UNIT * np.array([width, height], np.int32)
    squares = np.indices((height, width), np.int32)[::-1].reshape(2, -1).T
    sites = UNIT * squares + np.stack([right, down], axis=1) - UNIT // 2
    sites = limits - abs(limits - abs(sites))  # one that was thrown out bounces back
    sites = _settled(sites, radii, limits, None)
    return (_settled(sites, radii, limits, inside) if inside else sites).astype(np.int64)


def _settled(sites: IntArray, radii: IntArray, limits: IntArray, inside: Inside | None) -> IntArray:
    near = inside and _near_outline(sites, inside)
    for _ in range(SEARCHES):
        ours, theirs = _near_pairs(sites)
        wanted = (radii[ours] + radii[theirs]) ** 2
        for _ in range(ROUNDS):
            # An odd distance is never 0, so two at one point still part.
            x, y = (at[theirs] - at[ours] | 1 for at in sites.T)
            squared = x * x + y * y
            strength = 128 * (wanted - squared).clip(0, None) // (squared + wanted // 8)
            for at, push in zip(sites.T, (x * strength >> 9, y * strength >> 9), strict=True):
                np.add.at(at, theirs, push)
                np.subtract.at(at, ours, push)
            if inside:
                sites[near] += _pushes_off_outline(sites[near], inside)
            sites = sites.clip(MARGIN, limits - MARGIN)
    return sites


def _near_pairs(sites: IntArray) -> tuple[IntArray, IntArray]:
    """Each two sites that are within `REACH`, the earlier first. It sorts them into square bins."""
    columns, rows = (sites // REACH).T.astype(np.int64)
    stride = columns.max() + 2
    order = (rows * stride + columns).argsort(kind="stable").astype(np.int32)
    bins, (x, y) = (rows * stride + columns)[order], sites[order].T
    starts = np.searchsorted(bins, np.arange(bins[-1] + stride + 3))
    pairs = [np.zeros((2, 0), np.int32)]
    # A site looks at the rest of its bin and the next, and then at the three bins below.
    beside = np.arange(1, len(sites) + 1), starts[bins + 2]
    for firsts, ends in beside, (starts[bins + stride - 1], starts[bins + stride + 2]):
        for offset in range((ends - firsts).max()):
            ours = np.flatnonzero(firsts + offset < ends)
            theirs = firsts[ours] + offset
            is_near = (x[ours] - x[theirs]) ** 2 + (y[ours] - y[theirs]) ** 2 < REACH**2
            pairs.append(order[np.stack([ours[is_near], theirs[is_near]])])
    one, other = np.concatenate(pairs, axis=1)
    return np.minimum(one, other), np.maximum(one, other)


def _near_outline(sites: IntArray, inside: Inside) -> BoolArray:
    own, near = inside(sites), np.zeros(len(sites), np.bool_)
    for feeler in *(30 * COMPASS), *(60 * COMPASS):
        near |= inside(sites + feeler) != own
    return near


def _pushes_off_outline(sites: IntArray, inside: Inside) -> IntArray:
    """Each site feels round itself, and moves away from whatever lies across the outline."""
    is_in = inside(sites)
    is_across = inside(sites[:, None, None] + FEELERS) != is_in[:, None, None]
    is_across[~is_in, -1] = False  # one outside may come nearer, to keep a notch open
    return np.asarray(-is_across.sum(axis=1) @ COMPASS * 3 // 2)
