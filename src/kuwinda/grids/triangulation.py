"""Joins whole-number points in a rectangle into Delaunay triangles, alike on every machine."""

from math import isqrt
from typing import NamedTuple

import numpy as np

from ..engine.delaunay import Delaunay
from .grid import IntArray

LONGEST = 2**25  # of the rectangle's sides, so that the engine's products fit in 64 bits
LEFT, RIGHT, TOP, BOTTOM = 1, 2, 4, 8


class Triangulation(NamedTuple):
    """The triangles round some sites. They go on past the rectangle, to sites' mirror images.

    So every site has triangles all round it, and those at the edge are as well shaped as the rest.
    """

    points: IntArray  # (k, 2): the sites in their order, and then the images
    mirrors: IntArray  # for each point, the side that it is mirrored in, or 0 for a site
    triangles: IntArray  # (t, 3) points, clockwise with y down. Each has a site among them
    neighbours: IntArray  # (t, 3) triangles, across the edge from each point to the next, or -1


def triangulate(sites: IntArray, width: int, height: int) -> Triangulation:
    """Triangulate (n, 2) different points (x, y), which lie strictly inside a rectangle.

    >>> triangulate(np.array([[1, 1]]), 2, 2).triangles.shape
    (4, 3)
    """
    sites = np.asarray(sites, np.int64)
    is_inside = len(sites) and ((sites > 0) & (sites < (width, height))).all()
    if not is_inside or max(width, height) > LONGEST:
        raise ValueError(f"the sites must lie inside a rectangle whose sides are at most {LONGEST}")
    points, mirrors = _with_images(sites, width, height)
    order, far = _insertion_order(points), 4 * max(width, height)
    frame = np.array([[-far, -far], [far, -far], [far, far], [-far, far]])
    found = Delaunay(np.concatenate([frame, points[order]]))
    triangles = np.append([len(points)] * 4, order).astype(np.int32)[found.tails].reshape(-1, 3)
    kept = (triangles < len(sites)).any(axis=1)
    numbers = np.where(kept, kept.cumsum() - 1, -1).astype(np.int32)
    neighbours = numbers[found.twins.reshape(-1, 3)[kept] // 3]
    return Triangulation(points, mirrors, triangles[kept], neighbours)


def _with_images(sites: IntArray, width: int, height: int) -> tuple[IntArray, IntArray]:
    """Add the image, in each side, of every site that may be the nearest to a point of it."""
    points, spacing = [sites], isqrt(width * height // len(sites)) + 1
    for axis, line, length in (0, 0, height), (0, width, height), (1, 0, width), (1, height, width):
        depth = abs(sites[:, axis] - line)
        near = max(spacing, depth.min())
        widest_gap = np.diff(
            np.sort(sites[depth <= near, 1 - axis]), prepend=0, append=length
        ).max()
        images = sites[depth <= near + widest_gap]
        images[:, axis] = 2 * line - images[:, axis]
        points.append(images)
    mirrors = np.array([0, LEFT, RIGHT, TOP, BOTTOM], np.uint8).repeat([*map(len, points)])
    return np.concatenate(points), mirrors


def _insertion_order(points: IntArray) -> IntArray:
    """Go along a Z-order curve several times, taking four times as many points each time."""
    spread = points - points.min(axis=0)
    for shift in 16, 8, 4, 2, 1:  # put a 0 between each two bits
        spread = (spread | spread << shift) & (2**64 - 1) // (2**shift + 1)
    keys = spread[:, 0] | spread[:, 1] << 1
    along = keys.argsort()
    if not np.diff(keys[along]).all():
        raise ValueError("two sites are at one point")
    sparseness = np.zeros(len(points), np.int8)
    for power in range(1, 13):
        sparseness[:: 4**power] = power
    return np.asarray(along[(-sparseness).argsort(kind="stable")])
