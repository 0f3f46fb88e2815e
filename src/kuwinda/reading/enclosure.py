"""From walls on a square grid to a maze: which places are its cells, and where its doors are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..analysis.paths import regions
from ..analysis.tiles import STEPS, beside, side_bits
from ..errors import KuwindaError
from ..grids import Cell
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..masks.shapes import bounds
from .found import MarkedEnds, label_components, square_layout, with_marked_ends


class Walls(NamedTuple):
    """Where the walls are on a square grid, as one array for each direction."""

    horizontal: BoolArray  # (height + 1, width): above each place, and below the last
    vertical: BoolArray  # (height, width + 1)

    def openings(self) -> ByteArray:
        across, down = ~self.horizontal, ~self.vertical
        return side_bits([across[:-1], down[:, 1:], across[1:], down[:, :-1]])

    def arms(self) -> ByteArray:
        """For each corner, the bits of the directions in which a wall leaves it."""
        across = np.pad(self.horizontal, ((0, 0), (1, 1)))
        down = np.pad(self.vertical, ((1, 1), (0, 0)))
        return side_bits([down[:-1], across[:, 1:], down[1:], across[:, :-1]])

    def posts(self) -> BoolArray:
        """The corners that a wall touches."""
        return self.arms().astype(np.bool_)


class Opening(NamedTuple):
    """A gap in the outer wall: the cell that it leads from, and in which direction."""

    cell: Cell
    direction: int

    @property
    def porch(self) -> Cell:
        """The place just outside the opening."""
        down, right = STEPS[self.direction]
        return self.cell[0] + down, self.cell[1] + right


class Enclosure(NamedTuple):
    """The cells that some walls enclose, and the doors in the outer wall.

    The arrays have a border of places that are never cells, and `to_layout` cuts that off.
    """

    openings: ByteArray
    cells: BoolArray
    doors: list[Opening]  # in row order
    gaps: list[Opening]  # the first of each run of doors with no post between them

    def passages(self) -> ByteArray:
        return passages_within(self.openings, self.cells)

    def to_layout(self, marks: MarkedEnds) -> tuple[Layout, tuple[slice, slice]]:
        """Return the maze, and the box that it fills.

        A mark outside the maze means the nearest door.
        """
        box = rows, columns = bounds(self.cells)

        def at_a_cell(place: Cell) -> list[Cell]:
            if self.cells[place]:
                return [place]
            away = {door.cell: np.hypot(*np.subtract(door.porch, place)) for door in self.doors}
            return [cell for cell in sorted(away, key=away.__getitem__)[:1] if away[cell] < 3]

        starts = at_a_cell(marks.start) if marks.start else []
        goals = [cell for goal in marks.goals for cell in at_a_cell(goal)]
        marks = MarkedEnds(starts[0] if starts else None, goals)

        def shifted(cell: Cell) -> Cell:
            return int(cell[0] - rows.start), int(cell[1] - columns.start)

        layout = square_layout(self.passages()[box], self.cells[box])
        gaps = [shifted(door.cell) for door in self.gaps]
        return with_marked_ends(layout, marks.moved(shifted), gaps), box


def passages_within(openings: ByteArray, places: BoolArray) -> ByteArray:
    """The bits of the openings that lead from one of these places to another."""
    return np.asarray(openings & side_bits(beside(places)) * places)


def _regions(openings: ByteArray, places: BoolArray) -> IntArray:
    return regions(square_layout(passages_within(openings, places), places))[0]


def places_at_corners(posts: BoolArray) -> BoolArray:
    """The places that have one of these posts at a corner.

    The result is one row and one column smaller than `posts`.
    """
    return np.asarray(posts[1:, 1:] | posts[1:, :-1] | posts[:-1, 1:] | posts[:-1, :-1])


def enclose(walls: Walls, inside: Sequence[Cell] = (), porches: Sequence[Cell] = ()) -> Enclosure:
    """Find the cells and doors within some walls, which must have a border of empty places.

    In a narrow notch of a shape, the outside looks like a passage. Places known to be `inside`,
    or to be `porches` just outside a door, settle where it ends.
    """
    if not (walls.horizontal.any() and walls.vertical.any()):
        raise KuwindaError("it has no walls that enclose anything")
    openings, bare = walls.openings(), ~walls.posts()
    cells, spacious = _rectangle(walls), places_at_corners(bare)
    if cells is None:
        cells = _cells_of_shape(openings, bare, inside, porches)
        holes = _holes(openings, cells, None)
    else:
        holes = _holes(openings, cells, spacious)
    cells &= ~holes
    for place in inside:
        cells[place] |= holes[place]
    if not cells.any():
        raise KuwindaError("it has no walls that enclose anything")
    ways_out = openings * cells & ~passages_within(openings, cells)
    doors = [
        Opening((row, column), direction)
        for row, column in np.argwhere(ways_out).tolist()
        for direction in range(4)
        if ways_out[row, column] >> direction & 1
    ]
    return Enclosure(openings, cells, doors, _one_for_each_gap(doors, bare))


def is_rectangle(walls: Walls) -> bool:
    return bool(walls.horizontal.any() and walls.vertical.any()) and _rectangle(walls) is not None


def _rectangle(walls: Walls) -> BoolArray | None:
    rows, columns = bounds(walls.posts())
    rows, columns = slice(rows.start, rows.stop - 1), slice(columns.start, columns.stop - 1)
    sides = [
        *(walls.horizontal[row, columns] for row in (rows.start, rows.stop)),
        *(walls.vertical[rows, column] for column in (columns.start, columns.stop)),
    ]
    rim = np.concatenate(sides)
    if np.count_nonzero(~rim) > 2:
        return None
    cells = np.zeros((len(walls.vertical), walls.horizontal.shape[1]), np.bool_)
    cells[rows, columns] = True
    return cells


def _cells_of_shape(
    openings: ByteArray, bare: BoolArray, inside: Sequence[Cell], porches: Sequence[Cell]
) -> BoolArray:
    outside = places_at_corners(
        label_components(np.pad(bare, 1, constant_values=True))[0][1:-1, 1:-1] == 1
    )
    for place in porches:
        outside[place] = True
    for place in inside:
        outside[place] = False
    if outside.all():
        return np.asarray(~outside)
    # What opens to the outside, but is not the maze itself, is a notch.
    labels = _regions(openings, ~outside)
    main = labels == np.bincount(labels[~outside]).argmax()
    exposed = ~outside & (openings & side_bits(beside(outside)) != 0)
    cells = ~outside & (main | ~np.isin(labels, labels[exposed]))
    for place in inside:
        cells |= labels == labels[place]
    return _without_notches(openings, cells, inside) if not porches else np.asarray(cells)


def _without_notches(openings: ByteArray, cells: BoolArray, ends: Sequence[Cell]) -> BoolArray:
    """Cut off a few places that lead from a marked end to the outside."""
    if not 0 < len(ends) <= 2:
        return cells
    rest = cells.copy()
    rest[tuple(np.array(ends).T)] = False
    if not rest.any():
        return cells
    labels = _regions(openings, rest)
    exposed = labels[rest & (openings & ~passages_within(openings, cells) != 0)]
    small = np.bincount(labels.ravel())[exposed] < np.count_nonzero(cells) / 8
    return np.asarray(cells & ~np.isin(labels, exposed[small]))


def _holes(openings: ByteArray, cells: BoolArray, spacious: BoolArray | None) -> BoolArray:
    """Find the holes: walled-off regions with no wall in them.

    In a rectangle, if all are small, they are taken for cells that are shut in.
    """
    if not cells.any():
        return cells
    labels = _regions(openings, cells)
    walled_within = np.zeros_like(cells)
    for direction, far in enumerate(beside(labels)):
        walled_within |= (far == labels) & (openings >> direction & 1 == 0)
    has_door = openings & ~passages_within(openings, cells) != 0
    kept = [*np.unique(labels[cells & (walled_within | has_door)])]
    holes = cells & ~np.isin(labels, kept or [np.bincount(labels[cells]).argmax()])
    return np.asarray(holes & (spacious is None or bool((holes & spacious).any())))


def _one_for_each_gap(doors: list[Opening], bare: BoolArray) -> list[Opening]:
    """Keep one door of each wide gap, dropping any that no post parts from the one before."""

    def continues(door: Opening) -> bool:
        (row, column), way = door
        before = (row - 1, column) if way % 2 else (row, column - 1)
        return Opening(before, way) in known and bool(bare[row + (way == 2), column + (way == 1)])

    known = {*doors}
    return [door for door in doors if not continues(door)]
