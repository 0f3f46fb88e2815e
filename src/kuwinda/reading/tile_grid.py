"""Finds the maze within a table of tiles: its margins, its scale, and which tiles are cells."""

from math import gcd
from typing import Any, NamedTuple

import numpy as np

from ..analysis.tiles import beside, widened
from ..errors import KuwindaError
from ..grids import Cell
from ..grids.grid import BoolArray, IntArray
from ..masks.shapes import bounds
from .found import NO_MARKS, MarkedEnds, label_components, touching


class Tiles(NamedTuple):
    """A table of wall and floor, and the file's row and column for each of its own."""

    floor: BoolArray
    rows: IntArray  # which of the file's each one is
    columns: IntArray

    @classmethod
    def whole(cls, floor: BoolArray) -> "Tiles":
        if not floor.any():
            raise KuwindaError("the tiles are all wall, with no floor")
        return cls(floor, np.arange(floor.shape[0]), np.arange(floor.shape[1]))

    def only(self, rows: Any, columns: Any) -> "Tiles":
        return Tiles(self.floor[rows][:, columns], self.rows[rows], self.columns[columns])

    def nearest(self, place: Cell) -> Cell:
        return int(abs(self.rows - place[0]).argmin()), int(abs(self.columns - place[1]).argmin())


def _sides(floor: BoolArray) -> list[BoolArray]:
    return [floor[0], floor[-1], floor[:, 0], floor[:, -1]]


def open_edge_fraction(floor: BoolArray) -> float:
    """The fraction of the tiles round the edge that are floor."""
    return float(np.concatenate([floor[0], floor[-1], floor[1:-1, 0], floor[1:-1, -1]]).mean())


def has_outer_wall(floor: BoolArray) -> bool:
    """Whether most of the table's edge is wall."""
    return open_edge_fraction(floor) < 0.5 and sum(side.mean() > 0.7 for side in _sides(floor)) < 2


def outside_of(floor: BoolArray, marks: MarkedEnds = NO_MARKS) -> BoolArray | None:
    """The floor that lies beyond the outer wall, if there is such a wall and such floor."""
    if floor.all() or not any(side.mean() > 0.7 for side in _sides(floor)):
        return None
    outside = _margin(floor)
    if outside is None:
        outside = _outside_of_shape(floor)
    if outside is None:
        return None
    by_the_maze = touching(floor & ~outside)
    near_a_gap = touching(by_the_maze) | by_the_maze | ~outside
    return outside if all(near_a_gap[place] for place in marks.places) else None


def _margin(floor: BoolArray) -> BoolArray | None:
    box = bounds(~floor)
    inner = floor[box]
    if inner.shape == floor.shape or not inner[1:-1, 1:-1].any() or open_edge_fraction(inner) > 0.2:
        return None
    outside = np.ones_like(floor)
    outside[box] = False
    return outside


def _outside_of_shape(floor: BoolArray) -> BoolArray | None:
    """The floor outside a shaped maze: all that a 3 x 3 block can reach from beyond the edge."""
    around = np.pad(floor, 3, constant_values=True)
    for _ in range(2):
        around = (around[:-2] & around[1:-1] & around[2:]).T
    outside = np.pad(label_components(around)[0] == 1, 1)
    for _ in range(2):
        outside = (outside[:-2] | outside[1:-1] | outside[2:]).T
    outside = outside[2:-2, 2:-2]
    labels, sizes = label_components(floor & ~outside)
    if not len(sizes) or sizes.max() < max(20, np.count_nonzero(~floor) / 2):
        return None
    inside = labels == 1 + sizes.argmax()
    if np.count_nonzero(inside & touching(outside, True)) > 4:
        return None
    notches = np.isin(labels, labels[touching(outside, True)]) & floor & ~inside
    if np.count_nonzero(notches & ~outside) > np.count_nonzero(inside) / 4:
        return None  # a field of obstacles, not a shape
    return np.asarray(outside | notches)


def has_cells_at_odd_tiles(floor: BoolArray) -> bool:
    """Whether the floor is fully described by cells at the odd rows and columns."""
    if not (floor.shape[0] % 2 and floor.shape[1] % 2 and floor[1::2, 1::2].any()):
        return False
    north, east, south, west = beside(floor)
    # A post may be missing only within a room or a wide gap, and a doorway must lead to a cell.
    in_room = np.pad(floor, 1, mode="edge")
    in_room = in_room[:-2, 1:-1] & in_room[2:, 1:-1] & in_room[1:-1, :-2] & in_room[1:-1, 2:]
    return not (
        (floor & ~in_room)[::2, ::2].any()
        or (floor & ~north & ~south)[::2, 1::2].any()
        or (floor & ~east & ~west)[1::2, ::2].any()
    )


def narrow_corridors(tiles: Tiles, *, rooms: bool = False) -> Tiles:
    """Undo `corridor`, where the tiles are exactly what some width of it gives.

    Only with `rooms` may a post be missing.
    """
    height, width = tiles.floor.shape
    span = gcd(height - 1, width - 1)
    if height > 2 and not np.array_equal(tiles.floor[1], tiles.floor[2]):
        return tiles
    for pitch in range(min(span, 65), 2, -1):
        if span % pitch == 0 and (rooms or not tiles.floor[::pitch, ::pitch].any()):
            narrow = tiles.only(np.arange(height) % pitch < 2, np.arange(width) % pitch < 2)
            if not has_cells_at_odd_tiles(narrow.floor) and tiles.floor[::pitch, ::pitch].any():
                continue
            if narrow.floor.size > 9 and np.array_equal(
                widened(narrow.floor, pitch - 1), tiles.floor
            ):
                return narrow._replace(
                    rows=narrow.rows + np.arange(len(narrow.rows)) % 2 * (pitch // 2 - 1),
                    columns=narrow.columns + np.arange(len(narrow.columns)) % 2 * (pitch // 2 - 1),
                )
    return tiles


def fit_tiles(tiles: Tiles, marks: MarkedEnds = NO_MARKS) -> Tiles:
    """Cut the margins, and shrink each wall and passage to one tile where they are regular."""
    outside = outside_of(tiles.floor, marks.moved(tiles.nearest))
    if outside is not None:
        tiles = tiles._replace(floor=tiles.floor & ~outside)
    tiles = _cropped(tiles)
    if has_cells_at_odd_tiles(
        (narrow := narrow_corridors(tiles, rooms=has_outer_wall(tiles.floor))).floor
    ):
        return narrow
    runs = run_lengths(tiles.floor), run_lengths(tiles.floor.T)
    if all(len({*run[1:-1:2]}) == 1 >= len({*run[2:-1:2]}) for run in runs):
        collapsed = _cropped(tiles.only(*(run.cumsum() - (run + 1) // 2 for run in runs)))
        if has_cells_at_odd_tiles(collapsed.floor) and has_outer_wall(collapsed.floor):
            return collapsed
    return _cropped(tiles.only(*map(block_middles, runs)))


def run_lengths(lines: Any) -> IntArray:
    """The lengths of the runs of equal rows."""
    changes = np.flatnonzero((lines[1:] != lines[:-1]).any(axis=1)) + 1
    return np.diff(changes, prepend=0, append=len(lines))


def block_middles(runs: IntArray, slack: float = 0) -> IntArray:
    """The index of the middle line of each block, if the runs are whole blocks.

    A run may be out by `slack`. If the runs are not blocks, every line is kept.
    """
    inner = runs[1:-1]
    if len(inner) >= 3 and inner.min() > 1:
        block = inner[inner <= inner.min() + (slack if inner.min() > 2 else 0)].mean()
        counts = np.maximum(1, np.rint(runs / block)).astype(np.intp)
        if abs(runs - counts * block)[1:-1].max() <= (slack if block % 1 else 0):
            place = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts) + 0.5
            middles = (runs.cumsum() - runs).repeat(counts) + place * (runs / counts).repeat(counts)
            return np.asarray(middles, np.int64)
    return np.arange(runs.sum())


def _cropped(tiles: Tiles) -> Tiles:
    """Crop the tiles to one line of wall round the floor."""
    rows, columns = bounds(tiles.floor)
    inner = tiles.floor[rows, columns]
    above, below, left, right = (
        not _is_outer_wall(lines) for lines in (inner, inner[::-1], inner.T, inner.T[::-1])
    )
    return tiles.only(
        slice(max(0, rows.start - above), rows.stop + below),
        slice(max(0, columns.start - left), columns.stop + right),
    )


def _is_outer_wall(lines: BoolArray) -> bool:
    """Whether the first line is wall with a gap or two, before a line of passages."""
    gaps = np.count_nonzero(np.diff(lines[0], prepend=False, append=False)) // 2
    return bool(len(lines) > 1 and gaps <= 2 and lines[0].mean() <= 0.4 and lines[1].mean() >= 0.5)
