"""A maze's walls as a few long strokes."""

from collections.abc import Sequence

import numpy as np

from ..analysis.border import Door, closed_sides
from ..analysis.layout import Layout
from ..engine.polylines import Polylines
from ..grids import Grid
from ..grids.grid import BoolArray, ByteArray
from ..grids.sides import each_side, each_wall
from .strokes import Strokes


def walls_of(layout: Layout, doors: Sequence[Door | None]) -> Strokes:
    return joined_sides(layout.grid, layout.cells(), closed_sides(layout, doors))


def border_of(grid: Grid, cells: BoolArray) -> Strokes:
    """Return closed rings round these cells and round the holes among them."""
    return joined_sides(grid, cells, border_sides(grid, cells))


def border_sides(grid: Grid, cells: BoolArray) -> ByteArray:
    """Return, as bits for each of these cells, its sides that face none of the others."""
    bits = np.zeros(grid.shape, np.uint8)
    for sides in each_side(grid.flat, grid.by_rows.sides() * cells):
        out = ~sides.beyond(cells, False)
        bits[sides.rows[out], sides.columns[out]] |= 1 << sides.direction
    return bits


def joined_sides(grid: Grid, cells: BoolArray, closed: ByteArray, merge: bool = True) -> Strokes:
    """Return these sides as strokes. With `merge`, a straight run has no corners along it."""
    walls, headings = [], []
    for tail, head, heading in each_wall(grid, cells, closed):
        walls.append(np.stack([tail, head], axis=1).astype(np.uint32))
        headings.append(np.broadcast_to(heading, len(tail)).astype(np.uint8))
    polylines = Polylines(np.concatenate(walls), np.concatenate(headings), grid.corner_count, merge)
    points = grid.corners(polylines.corners)
    return Strokes(points, polylines.starts, grid.bends(points))
