"""Makes a cell round each site, with a corner in each of the site's triangles.

A true Voronoi cell has its corners at the circumcentres, and so some sides of almost no length.
These are at the centroids, which keeps the same neighbours and evens out the sides.
"""

from typing import NamedTuple

import numpy as np

from ..grid import BoolArray, IntArray
from ..meshed import Mesh
from ..triangulation import BOTTOM, LEFT, RIGHT, TOP, Triangulation, triangulate
from .outline import corners_on_outline
from .sites import UNIT, Inside


class Cells(NamedTuple):
    """A `Mesh` in whole numbers, of which `UNIT` make a cell size."""

    corners: IntArray
    first: IntArray
    rings: IntArray

    def mesh(self) -> Mesh:
        return Mesh(self.corners / UNIT, self.first, self.rings)


def in_rows(sites: IntArray, width: int) -> IntArray:
    """Sort sites into rows of this many from the top, each from the left."""
    sites = sites[np.lexsort(sites.T)]
    return sites[np.lexsort((sites[:, 0], np.arange(len(sites)) // width))]


def cells_round(sites: IntArray, width: int, height: int, inside: Inside | None = None) -> Cells:
    """A cell for each site, in their order. They fill a rectangle, and meet on any outline."""
    found = triangulate(sites, width, height)
    corners, is_corner = _corners(found, width, height)
    if inside:
        is_in = (found.mirrors == 0) & inside(found.points)
        votes = is_in[found.triangles].sum(axis=1)
        crossed = (votes == 1) | (votes == 2)
        triangles = found.triangles[crossed]
        corners[crossed] = corners_on_outline(found.points[triangles], is_in[triangles], inside)
        is_corner |= crossed
    cell, rings = _fans(found, len(sites))
    cell, rings = cell[is_corner[rings]], rings[is_corner[rings]]
    first = np.searchsorted(cell, np.arange(len(sites) + 1)).astype(np.int64)
    numbers = is_corner.cumsum(dtype=np.int32) - 1
    return Cells(corners[is_corner].clip(0, (width, height)), first, numbers[rings])


def _corners(found: Triangulation, width: int, height: int) -> tuple[IntArray, BoolArray]:
    """Each triangle's corner, and whether it is needed: one in the middle of a side is not."""
    is_site = found.mirrors[found.triangles] == 0
    count = is_site.sum(axis=1, keepdims=True)
    corners = (
        sum(found.points[found.triangles[:, n]] * is_site[:, n, None] for n in range(3)) // count
    )
    mirrors = np.bitwise_or.reduce(found.mirrors[found.triangles], axis=1)
    for mirror, axis, line in (LEFT, 0, 0), (RIGHT, 0, width), (TOP, 1, 0), (BOTTOM, 1, height):
        corners[mirrors & mirror != 0, axis] = line
    return corners, (count[:, 0] > 1) | (mirrors & (mirrors - 1) != 0)


def _fans(found: Triangulation, count: int) -> tuple[IntArray, IntArray]:
    """Each site as often as it has triangles, and those triangles in clockwise order."""
    tails = found.triangles.ravel()
    degrees = np.bincount(tails)[:count]
    edges = np.zeros(len(found.points), np.int64)
    np.maximum.at(edges, tails, np.arange(len(tails)))
    fans, first = np.empty(degrees.sum(), np.int32), degrees.cumsum() - degrees
    sites, triangles = np.arange(count), edges[:count] // 3
    for turn in range(degrees.max()):
        sites, triangles = (each[degrees[sites] > turn] for each in (sites, triangles))
        fans[first[sites] + turn] = triangles
        place = (found.triangles[triangles] == sites[:, None]).argmax(axis=1)
        triangles = found.neighbours[triangles, place - 1]
    return np.arange(count, dtype=np.int32).repeat(degrees), fans
