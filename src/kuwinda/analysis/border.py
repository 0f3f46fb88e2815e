"""The doors that a maze's ends open in its outer wall, and the walls that are left."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import Any, NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids import Cell, Grid
from ..grids.floors import Floors
from ..grids.grid import BoolArray, ByteArray, FloatArray, IntArray
from ..grids.sides import each_wall
from ..masks.outside import outer_sides
from .layout import Layout

NARROWEST_DOOR = 0.45  # a shorter side is only a bend in an outline


class Door(NamedTuple):
    """The gap that an end makes in the outer wall, and where it lies on the page."""

    cell: Cell
    direction: int
    middle: FloatArray
    outward: FloatArray  # of length 1


def doors(layout: Layout, start: Cell, finish: Cell) -> tuple[Door | None, Door | None]:
    """The openings for the ends; None for an end with no outer wall.

    The start opens as nearly upward as it can, and the finish downward; on a round grid, both
    open away from the centre. A designed puzzle in a shape first looks for open space.
    """
    grid = layout.grid
    if not grid.has_polygons:
        return None, None
    candidates = np.zeros(grid.shape, np.uint8)
    if grid.in_rows:
        sides = grid.by_rows.sides()
        candidates[start], candidates[finish] = sides[start], sides[finish]
    outer = outer_sides(grid, layout.mask, candidates)
    found: list[Door | None] = []
    for cell, down in (start, -1), (finish, 1):
        bits = int(outer[cell])
        ways = [d for d in range(bits.bit_length()) if bits >> d & 1]
        wide = [d for d in ways if len(ways) == 1 or dist(*_posts(grid, cell, d)) >= NARROWEST_DOOR]
        choices = [_door(grid, cell, d) for d in wide or ways]
        # The slight lean settles a tie: in from the left, out to the right.
        best = np.array([0.01, 1]) * down
        if grid.round:
            best = best * 0.01 + grid.route(np.array([cell]))[0] - np.array(grid.extent) / 2
        if layout.mask is not None and layout.designed_ends and choices:
            crowds = [_cells_near_door(grid, layout.mask, door) for door in choices]
            choices = [door for door, n in zip(choices, crowds, strict=True) if n == min(crowds)]
        door = max(choices, key=lambda door: door.outward @ best, default=None)
        if door:
            outer[cell] ^= 1 << door.direction  # where one cell is both ends, each has its own
        found.append(door)
    return found[0], found[1]


def doorway(grid: Grid, cell: Cell, beside: Cell) -> Door:
    """The gap through which a cell leads to its neighbour."""
    pair = np.zeros(grid.shape, np.bool_)
    pair[cell] = pair[beside] = True
    graph = grid.graph(pair)
    side = (graph.beyond == graph.numbers(beside)).argmax()
    return _door(grid, cell, int(graph.direction[side]))


def _cells_near_door(grid: Grid, mask: BoolArray, door: Door) -> int:
    """How many cells lie where the door's arrow and picture would go."""
    x, y = grid.centres(*np.nonzero(mask))
    spot = door.middle + 2.5 * door.outward
    return int(np.count_nonzero(np.hypot(x - spot[0], y - spot[1]) < 2.4))


def _posts(grid: Grid, cell: Cell, direction: int) -> FloatArray:
    tail, head, _ = grid.side(direction, np.array([cell[0]]), np.array([cell[1]]))
    return grid.corners(np.concatenate([tail, head]))


def _door(grid: Grid, cell: Cell, direction: int) -> Door:
    points = _posts(grid, cell, direction)
    x, y = points[1] - points[0]
    half = np.hypot(x, y) / 2
    outward = np.array([y, -x]) / (2 * half)
    bends = grid.bends(points)
    radius = 0 if bends is None else bends[1]
    bulge = radius - np.sign(radius) * np.sqrt(max(radius**2 - half**2, 0))
    return Door(cell, direction, points.mean(axis=0) + bulge * outward, outward)


def closed_sides(layout: Layout, openings: Iterable[Door | None]) -> ByteArray:
    """The bits of the cells' sides that have neither a passage nor one of these doors."""
    closed = layout.grid.by_rows.sides() * layout.cells() & ~layout.passages
    for door in filter(None, openings):
        closed[door.cell] ^= 1 << door.direction
    return closed


def each_wall_of(
    layout: Layout, openings: Iterable[Door | None]
) -> Iterator[tuple[IntArray, IntArray, Any]]:
    """What `Grid.side` gives for each of a maze's walls, some at a time, on any grid."""
    grid = layout.grid
    if grid.in_rows:
        yield from each_wall(grid, layout.cells(), closed_sides(layout, openings))
        return
    graph = layout.graph()
    is_own = (graph.beyond < 0) | (graph.beyond > graph.cell) | graph.is_seam
    is_wall = ~layout.open_sides(graph) & is_own
    if isinstance(grid, Floors):
        is_wall &= ~grid.is_stair(graph)
    for door in filter(None, openings):
        is_wall[graph.first[graph.numbers(door.cell)] + door.direction] = False
    for direction in np.unique(graph.direction).tolist():
        cells = graph.cell[is_wall & (graph.direction == direction)]
        yield grid.side(direction, *grid.cells_at(graph.places[cells]).T)


def wall_segments(layout: Layout) -> FloatArray:
    """Each wall once, as (m, 2, 2): its two ends as (down, across). An end's door is no wall."""
    grid = layout.grid
    if grid.plan.round:
        raise KuwindaError("a polar maze's walls are arcs; save it as .svg or .dxf", "grid")
    if not grid.has_polygons:
        raise KuwindaError("a graph's cells are points, so it has no walls; use edges()", "grid")
    walls = each_wall_of(layout, doors(layout, *layout.ends) if layout.ends else ())
    corners = [np.stack([tail, head], axis=1) for tail, head, _ in walls]
    ends = grid.corners(np.concatenate(corners).ravel())
    return np.ascontiguousarray(ends.reshape(-1, 2, 2)[..., ::-1], np.float64)
