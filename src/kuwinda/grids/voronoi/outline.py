"""Puts a corner on a shape's outline, in each triangle that the outline runs through."""

import numpy as np

from ..grid import BoolArray, IntArray
from .sites import Inside

RAYS = 32  # gaps between the rays that look for the outline
STEPS = 8  # along a ray, from its site to the far edge of the triangle
REACH = 20  # steps to look for a point of the shape, such as a star's, beyond that edge
SHARP = 14  # an outline that strays farther than this from straight has a corner of its own


def corners_on_outline(triangles: IntArray, is_in: BoolArray, inside: Inside) -> IntArray:
    """The outline's sharpest point in each of (t, 3, 2) triangles, or else its middle there.

    One site of each is alone on its side of the outline. Rays fan out from it, between the others.
    """
    is_alone_in = is_in.sum(axis=1) == 1
    rows, alone = np.arange(len(triangles)), (is_in == is_alone_in[:, None]).argmax(axis=1)
    site, left, right = (triangles[rows, (alone + n) % 3, None] for n in range(3))
    turns = np.arange(RAYS + 1)[:, None]
    rays = (left * (RAYS - turns) + right * turns) // RAYS - site

    def has_crossed(distance: IntArray | int) -> BoolArray:
        points = site + rays * np.asarray(distance)[..., None] // (32 * STEPS)
        return np.asarray(inside(points) != is_alone_in[:, None])

    distance = np.zeros(rays.shape[:2], np.int64)  # in 32nds of a step, or 0 if it never crosses
    for step in range(REACH, 0, -1):
        distance[has_crossed(32 * step) & (is_alone_in[:, None] | (step <= STEPS))] = 32 * step
    is_found = distance > 0
    distance[~is_found] = 32 * STEPS
    for half in 16, 8, 4, 2, 1:
        distance -= half * has_crossed(distance - half)
    hits = site + rays * distance[..., None] // (32 * STEPS)

    (x, y), (across, down) = (hits - hits[:, :1]).T, (hits[:, -1] - hits[:, 0]).T
    chord = np.sqrt(across**2 + down**2).astype(np.int64).clip(1, None)
    astray = (abs(x * down - y * across) // chord).T * is_found
    off_middle = abs(2 * (x * across + y * down) // chord - chord).T + 2**20 * ~is_found
    best = np.where(astray.max(axis=1) > SHARP, astray.argmax(axis=1), off_middle.argmin(axis=1))
    return np.asarray(hits[rows, best])
