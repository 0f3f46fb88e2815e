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
ROUNDS = 12
# From a site's first square to those of the later sites that it may meet, as (down, right).
STEPS = [s for s in product(range(4), range(-3, 4)) if s > (0, 0) and s[0] ** 2 + s[1] ** 2 <= 10]
COMPASS = np.array([(x, y) for x, y in product(range(-5, 6), repeat=2) if x * x + y * y == 25])


def scatter(width: int, height: int, seed: int, inside: Inside | None = None) -> IntArray:
    """A site for each square of a rectangle, as (n, 2). None lies near the edge of `inside`.

    Each is thrown from its square far enough to hide the lattice, as a disc of its own size. Then
    the discs push each other apart.
    """
    # The stream is read backwards, so these draws are none of those that carve the maze.
    states = np.uint64(seed) - np.arange(width * height, dtype=np.uint64) * np.uint64(next_state(0))
    bits: Any = draw(states.reshape(height, width))  # type: ignore[arg-type]
    right, down, size = ((bits >> np.uint64(n) & np.uint64(511)).astype(np.int32) for n in (0, 9, 18))
    radii = SMALLEST + (size * (LARGEST - SMALLEST) >> 9)
    limits = UNIT * np.array([width, height], np.int32)[:, None, None]
    sites = UNIT * np.indices((height, width), np.int32)[::-1] + np.stack([right, down]) - UNIT // 2
    sites = limits - abs(limits - abs(sites))  # one that was thrown out bounces back
    for _ in range(ROUNDS):
        sites = (sites + _pushes(sites, radii)).clip(MARGIN, limits - MARGIN)
    if inside:
        near = _near_outline(sites.transpose(1, 2, 0), inside)
        for _ in range(ROUNDS):
            sites += _pushes(sites, radii)
            sites[:, near] += _pushes_off_outline(sites[:, near].T, inside).T
            sites = sites.clip(MARGIN, limits - MARGIN)
    return np.asarray(sites.reshape(2, -1).T, np.int64)


def _pushes(sites: IntArray, radii: IntArray) -> IntArray:
    """How far discs move each other, given as (2, height, width) by the squares they came from."""
    pushes, (height, width) = np.zeros_like(sites), radii.shape
    for down, right in STEPS:
        if down >= height or abs(right) >= width:
            continue
        before, after = max(0, -right), max(0, right)
        ours = np.s_[..., : height - down, before : width - after]
        theirs = np.s_[..., down:, after : width - before]
        apart = sites[theirs] - sites[ours] | 1  # so that two at one point still part
        squared, wanted = apart[0] ** 2 + apart[1] ** 2, (radii[ours] + radii[theirs]) ** 2
        strength = 128 * (wanted - squared).clip(0, None) // (squared + wanted // 8)
        push = apart * strength >> 9
        pushes[ours] -= push
        pushes[theirs] += push
    return pushes


def _near_outline(sites: IntArray, inside: Inside) -> BoolArray:
    own, near = inside(sites), np.zeros(sites.shape[:-1], np.bool_)
    for probe in *(30 * COMPASS), *(60 * COMPASS):
        near |= inside(sites + probe) != own
    return near


def _pushes_off_outline(sites: IntArray, inside: Inside) -> IntArray:
    """Each site feels round itself, and moves away from whatever lies across the outline."""
    probes = sites[:, None, None] + np.array([6, 12, 18, 23, 28])[:, None, None] * COMPASS
    is_across = inside(probes) != inside(sites)[:, None, None]
    return np.asarray(-is_across.sum(axis=1) @ COMPASS * 3 // 2)
