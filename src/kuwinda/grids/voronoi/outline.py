"""Puts a corner on a shape's outline, in each triangle that the outline runs through."""

import numpy as np

from ..grid import BoolArray, IntArray
from .sites import Inside

RAYS = 32  # gaps between the rays that look for the outline
SPARE = 12  # more rays on each side, without which a corner near a triangle's edge looks blunt
STEPS = 8  # along a ray, from its site to the far edge of the triangle
POINT, NOTCH = 20, 11  # steps to look for the tip of either, which may lie beyond that edge
SHARP = 20  # an outline that strays farther than this from straight has a corner of its own


def corners_on_outline(triangles: IntArray, is_in: BoolArray, inside: Inside) -> IntArray:
    """The outline's sharpest point in each of (t, 3, 2) triangles, or else its middle there.

    One site of each is alone on its side of the outline. Rays fan out from it, between the others.
    """
    is_alone_in = is_in.sum(axis=1) == 1
    rows, alone = np.arange(len(triangles)), (is_in == is_alone_in[:, None]).argmax(axis=1)
    site, left, right = (triangles[rows, (alone + n) % 3, None] for n in range(3))
    turns = np.arange(-SPARE, RAYS + SPARE + 1)[:, None]
    rays = (left * (RAYS - turns) + right * turns) // RAYS - site

    def has_crossed(distance: IntArray | int) -> BoolArray:
        points = site + rays * np.asarray(distance)[..., None] // (32 * STEPS)
        return np.asarray(inside(points) != is_alone_in[:, None])

    distance = np.zeros(rays.shape[:2], np.int64)  # in 32nds of a step, or 0 if it never crosses
    for step in range(POINT, 0, -1):
        distance[has_crossed(32 * step) & (is_alone_in[:, None] | (step <= NOTCH))] = 32 * step
    is_found = distance > 0
    distance[~is_found] = 32 * STEPS
    for half in 16, 8, 4, 2, 1:
        distance -= half * has_crossed(distance - half)
    hits = site + rays * distance[..., None] // (32 * STEPS)
    return np.asarray(hits[rows, _best_rays(hits, is_found)])


def _best_rays(hits: IntArray, is_found: BoolArray) -> IntArray:
    """The ray whose hit lies farthest from the line between the outer ones, or the middle one."""
    rows = np.arange(len(hits))
    first, last = (
        hits[rows, is_found.argmax(axis=1)],
        hits[rows, -1 - is_found[:, ::-1].argmax(axis=1)],
    )
    (x, y), (across, down) = (hits - first[:, None]).T, (last - first).T
    chord = np.sqrt(across**2 + down**2).astype(np.int64).clip(1, None)
    astray = (abs(x * down - y * across) // chord).T * is_found
    sharpest = astray.argmax(axis=1)
    is_corner = (astray.max(axis=1) > SHARP) & (sharpest >= SPARE) & (sharpest < SPARE + RAYS)
    middle = (hits[:, SPARE] + hits[:, SPARE + RAYS]) // 2
    off_middle = ((hits - middle[:, None]) ** 2).sum(axis=2) + 2**30 * ~is_found
    nearest = SPARE + off_middle[:, SPARE:-SPARE].argmin(axis=1)
    return np.asarray(np.where(is_corner, sharpest, nearest))
