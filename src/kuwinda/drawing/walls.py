"""A maze's walls as a few long strokes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..analysis.border import Door, each_wall_of
from ..analysis.layout import Layout
from ..engine.polylines import Polylines
from ..grids import Cell, Grid
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..grids.sides import each_side, each_wall
from .strokes import Complexes, Strokes


def walls_of(layout: Layout, doors: Sequence[Door | None]) -> Strokes:
    return joined_walls(layout.grid, each_wall_of(layout, doors))


def border_of(grid: Grid, cells: BoolArray) -> Strokes:
    """Return closed rings round these cells and round the holes among them."""
    if grid.in_rows:  # which is quicker from bytes, and takes far less memory
        return joined_walls(grid, each_wall(grid, cells, border_bits(grid, cells)))
    graph = grid.flat.graph(cells)
    return joined_sides(graph, np.flatnonzero(graph.beyond < 0))


def border_bits(grid: Grid, cells: BoolArray) -> ByteArray:
    """Return, as bits for each of these cells, its sides that face none of the others."""
    bits = np.zeros(grid.shape, np.uint8)
    for sides in each_side(grid.flat, grid.by_rows.sides() * cells):
        out = ~sides.beyond(cells, False)
        bits[sides.rows[out], sides.columns[out]] |= 1 << sides.direction
    return bits


def side_counts(grid: Grid) -> set[int]:
    """Return the numbers of sides that a grid's cells have."""
    if grid.in_rows:
        return {sum(map(bool, kind.links)) for kind in grid.by_rows.kinds}
    return {*np.diff(grid.graph().first).tolist()}


def side_of(graph: Graph, gap: Door) -> int:
    """Return the number of the side that a gap is in."""
    first, after = graph.first[graph.numbers(gap.cell) + np.arange(2)]
    return int(first + np.searchsorted(graph.direction[first:after], gap.direction))


def gap_between(cell: Cell, direction: int, tail: complex, head: complex) -> Door:
    """Return the gap in a cell's side, between two posts that are in clockwise order."""
    middle, outward = (tail + head) / 2, -1j * (head - tail) / abs(head - tail)
    return Door(cell, direction, *(np.array([at.real, at.imag]) for at in (middle, outward)))


def side_ends(graph: Graph, sides: IntArray | slice) -> Complexes:
    """Return, as (2, n), the points that these sides run from and to."""
    return np.asarray(graph.grid.corners(graph.corners[sides].ravel()) @ (1, 1j)).reshape(-1, 2).T


def joined_sides(graph: Graph, sides: IntArray) -> Strokes:
    """Return these sides of a graph as strokes, with a point at every corner."""
    tails, heads = side_ends(graph, sides)
    headings = np.rint(np.angle(heads - tails) * 12 / np.pi) % 12
    return joined_walls(graph.grid, [(*graph.corners[sides].T, headings)], merge=False)


def joined_walls(grid: Grid, walls: Iterable[tuple[Any, Any, Any]], merge: bool = True) -> Strokes:
    """Join what `Grid.side` gives into strokes. With `merge`, a straight run has no corners."""
    ends, headings = [], []
    for tail, head, heading in walls:
        ends.append(np.stack([tail, head], axis=1).astype(np.uint32))
        headings.append(np.broadcast_to(heading, len(tail)).astype(np.uint8))
    polylines = Polylines(np.concatenate(ends), np.concatenate(headings), grid.corner_count, merge)
    points = grid.corners(polylines.corners)
    return Strokes(points, polylines.starts, grid.bends(points))
