"""A maze as a mesh of points that can be moved, so that its cells take any shape."""

from typing import NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..analysis.weave import crossings
from ..grids.graph import Graph
from ..grids.grid import BoolArray, IntArray
from .strokes import Complexes, ranges
from .walls import side_ends

PIECES = 4  # to a side, and to a passage


class Mesh(NamedTuple):
    """Points, and their numbers along each side and passage. Point i is the centre of cell i."""

    points: Complexes
    sides: Graph  # of the maze as it lies on the page, where a seam is part of the border
    is_open: BoolArray  # for each side. Here a tunnel opens the four sides that it goes under
    along: IntArray  # a row for each side, from its tail to its head
    inward: IntArray  # a row for each side, from its middle to its cell's centre, if it is open
    leads: IntArray  # the cell that each side leads to, over a seam or through a tunnel, or -1
    tunnels: IntArray  # (n, 2): the sides through which each leaves the cell that it goes under

    @property
    def walls(self) -> IntArray:
        """A row of points for each wall between two cells."""
        return np.asarray(self.along[self.sides.shared[~self.is_open[self.sides.shared]]])

    @property
    def passages(self) -> IntArray:
        """A row of points for each passage, from centre to centre."""
        return self.through(self.sides.shared[self.is_open[self.sides.shared]])

    def through(self, sides: IntArray) -> IntArray:
        """Return a row of points for the way out through each of these open sides."""
        return np.hstack([self.inward[sides, :0:-1], self.inward[self.sides.twin[sides]]])

    def sides_between(self, near: IntArray, far: IntArray) -> IntArray:
        """Return the side by which each cell in `near` leads to the one in `far`."""
        pair, sides = ranges(self.sides.first[near], self.sides.first[near + 1])
        found, leads_there = np.empty(len(near), np.intp), self.leads[sides] == far[pair]
        found[pair[leads_there]] = sides[leads_there]
        return found


def make_mesh(layout: Layout) -> Mesh:
    """Return a maze's mesh, as its grid has it."""
    sides = layout.grid.flat.graph(layout.mask)
    is_open, tunnels = layout.open_sides(sides) & (sides.twin >= 0), np.empty((0, 2), np.intp)
    leads = np.where(layout.open_sides(sides), layout.graph().beyond, -1)
    if layout.woven:
        is_crossing = np.isin(sides.cell, sides.numbers(crossings(layout.passages)[0]))
        tunnels = np.flatnonzero(is_crossing & ~layout.open_sides(sides)).reshape(-1, 2)
        is_open[tunnels] = is_open[sides.twin[tunnels]] = True
        leads[sides.twin[tunnels]] = sides.beyond[tunnels[:, ::-1]]
    numbers = np.arange(len(sides.cell))
    firsts, corner = np.unique(_first_at_corner(sides), return_inverse=True)
    points = np.concatenate([sides.centres, side_ends(sides, firsts)[0]])
    tails = sides.count + corner

    along = np.empty((len(numbers), PIECES + 1), np.intp)
    own = (sides.twin < 0) | (sides.twin > numbers)
    points, along[own] = _divided(points, tails[own], tails[sides.following[own]], PIECES)
    along[~own] = along[sides.twin[~own], ::-1]
    points, inward = _divided(points, along[:, PIECES // 2], sides.cell, PIECES // 2)
    return Mesh(points, sides, is_open, along, inward, leads, tunnels)


def _first_at_corner(sides: Graph) -> IntArray:
    """Return, for each side, the lowest-numbered one that starts at the same corner.

    Cells that touch only at a point do not share it, since the border runs between them.
    """
    first = np.arange(len(sides.cell))
    shared = np.flatnonzero(sides.twin >= 0)
    beside = sides.following[sides.twin[shared]]
    while (first[shared] != first[beside]).any():
        first[shared] = np.minimum(first[shared], first[beside])
        first[beside] = np.minimum(first[shared], first[beside])
    return first


def _divided(
    points: Complexes, tails: IntArray, heads: IntArray, pieces: int
) -> tuple[Complexes, IntArray]:
    """Add points that cut lines into pieces. Return all points, and a row of numbers a line."""
    added = np.linspace(points[tails], points[heads], pieces + 1, axis=1)[:, 1:-1]
    numbers = len(points) + np.arange(added.size).reshape(added.shape)
    return np.append(points, added), np.column_stack([tails, numbers, heads])


def spread(mesh: Mesh, values: Complexes, fixed: IntArray, times: int) -> Complexes:
    """Blend values at the mesh's points into their neighbours', but for those at `fixed`."""
    held, corners, cells = values[fixed], mesh.along[:, 0], mesh.sides.cell
    ends, others = np.append(corners, cells), np.append(cells, corners)
    shares = 1 / np.bincount(ends)[ends]
    for _ in range(times):
        values = sum_at(ends, values[others] * shares, len(values))
        values[fixed] = held
    for lines in mesh.along, mesh.inward:
        straighten(values, lines)
        values[fixed] = held
    return values


def straighten(points: Complexes, lines: IntArray) -> None:
    """Space each row of points evenly between its first and its last."""
    points[lines] = np.linspace(points[lines[:, 0]], points[lines[:, -1]], len(lines.T), axis=1)


def sum_at(places: IntArray, values: Complexes, count: int) -> Complexes:
    """Return the sum of the values that belong to each of `count` places."""
    sums = np.zeros(count, np.complex128)
    np.add.at(sums, places, values)
    return sums
