"""Which sides of a mask's cells face the outside, as against another cell or a hole."""

from functools import lru_cache

import numpy as np

from ..grids import Grid
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..grids.sides import each_side

SMALL_GRID = 10_000  # cells


def _boundary_sides(grid: Grid) -> ByteArray:
    """The bits of the sides that lead off the grid. A book asks about one small grid many times."""
    find = _find_boundary if grid.count <= SMALL_GRID else _find_boundary.__wrapped__
    return find(grid).copy()


@lru_cache(8)
def _find_boundary(grid: Grid) -> ByteArray:
    candidates = grid.by_rows.sides()
    if grid.round:
        candidates[:-1] = 0
    else:
        candidates[1:-1, 1:-1] = 0
    return facing(grid, candidates, np.broadcast_to(False, grid.shape))


def facing(grid: Grid, candidates: ByteArray, outside: BoolArray) -> ByteArray:
    """The bits of the candidate sides that lead off the grid, or to a place that is `outside`."""
    bits = np.zeros(grid.shape, np.uint8)
    for sides in each_side(grid, candidates):
        out = sides.beyond(outside, True)
        bits[sides.rows[out], sides.columns[out]] |= 1 << sides.direction
    return bits


def outer_sides(
    grid: Grid, mask: BoolArray | None, candidates: ByteArray | None = None
) -> IntArray:
    """The bits of the cells' sides that face the outside. To save time, name the `candidates`."""
    if not grid.in_rows:
        return _outer_on_graph(grid, mask)
    if mask is None:
        return _boundary_sides(grid)
    sides = grid.by_rows.sides() * mask if candidates is None else candidates
    return facing(grid, sides, _open_air(grid.flat, mask, _boundary_sides(grid.flat) != 0))


def _open_air(grid: Grid, mask: BoolArray, rim: BoolArray) -> BoolArray:
    """The places that a mask leaves out, but for its holes."""
    from .islands import label

    gaps, sizes = label(grid, grid.cells() & ~mask)
    is_open = np.zeros(len(sizes) + 1, np.bool_)
    is_open[gaps[rim]] = True
    is_open[0] = False
    return is_open[gaps]


def _outer_on_graph(grid: Grid, mask: BoolArray | None) -> IntArray:
    """Cells that are points have no outer side, so those that lie farthest out get a 1."""
    graph, cells = grid.graph(), grid.cells() if mask is None else mask
    bits = np.zeros(grid.shape, np.int64)
    if not grid.has_polygons:
        points = graph.centres[cells[0]]
        x, y = np.rint(256 * points.real), np.rint(256 * points.imag)
        reach = np.stack([7 * x, 7 * y, 5 * (x + y), 5 * (x - y)])
        spare = np.minimum(reach - reach.min(1)[:, None], reach.max(1)[:, None] - reach)
        bits[cells] = (spare <= 7 * 128).any(axis=0)
        return bits
    is_outer = graph.beyond < 0
    if mask is not None:
        rim = np.bincount(graph.cell[is_outer], minlength=graph.count)[None] > 0
        is_outer = (is_outer | _open_air(grid, mask, rim)[0, graph.beyond]) & mask[0, graph.cell]
    np.bitwise_or.at(bits[0], graph.cell[is_outer], np.int64(1) << graph.direction[is_outer] % 63)
    return bits


def edge_cells(grid: Grid, mask: BoolArray | None) -> BoolArray:
    """The cells that face the outside or a hole."""
    if mask is None or not grid.has_polygons:
        return outer_sides(grid, mask).astype(np.bool_)
    if grid.in_rows:
        return facing(grid, grid.by_rows.sides() * mask, ~mask).astype(np.bool_)
    graph, cells = grid.graph(mask), np.zeros(grid.shape, np.bool_)
    cells.flat[graph.places[graph.cell[graph.beyond < 0]]] = True
    return cells


def halfway_rows(grid: Grid, mask: BoolArray | None) -> tuple[IntArray, IntArray]:
    """The places of two rows of cells half the way round apart, for a maze with no outside."""
    if faces := grid.opposite_faces():
        return faces
    rows = np.arange(grid.height) if mask is None else np.flatnonzero(mask.any(axis=1))
    upper, lower = (
        row * grid.width + (np.arange(grid.width) if mask is None else np.flatnonzero(mask[row]))
        for row in rows[[len(rows) // 4, 3 * len(rows) // 4]]
    )
    return upper, lower
