"""A maze as a mesh of points that can be moved, so that its cells take any shape."""

from typing import NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..grids.grid import BoolArray, IntArray
from ..grids.sides import each_side
from .strokes import Complexes

PIECES = 4  # to a side, and to a passage


class Sides(NamedTuple):
    """Every side of every cell, clockwise round each. One that two cells share comes twice."""

    cell: IntArray  # counting the maze's cells in row order
    direction: IntArray
    twin: IntArray  # the same side as the cell across it has it, or -1 on the border
    following: IntArray  # the cell's next side
    is_open: BoolArray
    tail: Complexes


class Mesh(NamedTuple):
    """Points, and their numbers along each side and passage. Point i is the centre of cell i."""

    points: Complexes
    sides: Sides
    along: IntArray  # a row for each side, from its tail to its head
    inward: IntArray  # a row for each side, from its middle to its cell's centre, if it is open

    @property
    def walls(self) -> IntArray:
        """A row of points for each wall between two cells."""
        return np.asarray(self.along[self._once & ~self.sides.is_open])

    @property
    def passages(self) -> IntArray:
        """A row of points for each passage, from centre to centre."""
        return self.through(np.flatnonzero(self._once & self.sides.is_open))

    @property
    def _once(self) -> BoolArray:
        return np.asarray(self.sides.twin > np.arange(len(self.along)))

    def through(self, sides: IntArray) -> IntArray:
        """Return a row of points for the way out through each of these open sides."""
        return np.hstack([self.inward[sides, :0:-1], self.inward[self.sides.twin[sides]]])


def make_mesh(layout: Layout) -> Mesh:
    """Return a maze's mesh, as its grid has it."""
    sides = _list_sides(layout)
    x, y = layout.grid.centres(*np.nonzero(layout.cells()))
    numbers = np.arange(len(sides.cell))
    firsts, corner = np.unique(_first_at_corner(sides), return_inverse=True)
    points = np.concatenate([x + 1j * y, sides.tail[firsts]])
    tails = len(x) + corner

    along = np.empty((len(numbers), PIECES + 1), np.intp)
    own = (sides.twin < 0) | (sides.twin > numbers)
    points, along[own] = _divided(points, tails[own], tails[sides.following[own]], PIECES)
    along[~own] = along[sides.twin[~own], ::-1]
    points, inward = _divided(points, along[:, PIECES // 2], sides.cell, PIECES // 2)
    return Mesh(points, sides, along, inward)


def _list_sides(layout: Layout) -> Sides:
    grid, cells = layout.grid, layout.cells()
    bits = grid.by_rows.sides() * cells
    present = (bits[..., None] >> np.arange(grid.by_rows.degree, dtype=np.uint8) & 1).astype(
        np.bool_
    )
    rows, columns, direction = np.nonzero(present)
    numbers = np.full(present.shape, -1, np.int32)
    numbers[present] = np.arange(len(rows))
    twin, tail = np.full(len(rows), -1), np.empty(len(rows), np.complex128)
    for sides in each_side(grid, bits):
        ours, shared = (
            numbers[sides.rows, sides.columns, sides.direction],
            sides.beyond(cells, False),
        )
        across = sides.far_rows[shared], sides.far_columns[shared], sides.back[shared]
        twin[ours[shared]] = numbers[across]
        corners = grid.side(sides.direction, sides.rows, sides.columns)[0]
        tail[ours] = grid.corners(corners) @ (1, 1j)
    counts = np.bitwise_count(bits[cells]).astype(np.intp)
    following = np.arange(1, len(rows) + 1)
    following[counts.cumsum() - 1] -= counts
    is_open = (layout.passages[rows, columns] >> direction & 1).astype(np.bool_)
    return Sides(np.arange(len(counts)).repeat(counts), direction, twin, following, is_open, tail)


def _first_at_corner(sides: Sides) -> IntArray:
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


def ranges(firsts: IntArray, stops: IntArray) -> tuple[IntArray, IntArray]:
    """Return which range each member of many ranges is from, and the members."""
    counts = stops - firsts
    source = np.arange(len(counts)).repeat(counts)
    return source, np.arange(len(source)) + (stops - counts.cumsum())[source]
