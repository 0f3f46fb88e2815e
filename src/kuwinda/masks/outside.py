"""Which sides of a mask's cells face the outside, as against another cell or a hole."""

import numpy as np

from ..grids import Grid
from ..grids.grid import BoolArray, ByteArray
from ..grids.sides import each_side


def _boundary_sides(grid: Grid) -> ByteArray:
    """The bits of the sides that lead off the grid."""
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
) -> ByteArray:
    """The bits of the cells' sides, or of those candidates, that face the outside."""
    rim = _boundary_sides(grid)
    if mask is None:
        return rim
    from .islands import label

    gaps, sizes = label(grid, grid.cells() & ~mask)
    open_air = np.zeros(len(sizes) + 1, np.bool_)
    open_air[gaps[rim != 0]] = True
    open_air[0] = False
    return facing(
        grid, grid.by_rows.sides() * mask if candidates is None else candidates, open_air[gaps]
    )


def edge_cells(grid: Grid, mask: BoolArray | None) -> BoolArray:
    """The cells that face the outside or a hole."""
    sides = (
        _boundary_sides(grid) if mask is None else facing(grid, grid.by_rows.sides() * mask, ~mask)
    )
    return sides.astype(np.bool_)
