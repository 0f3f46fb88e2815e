"""Checks a maze that was stored. The engine follows passages without looking."""

from typing import Any

import numpy as np

from ..engine.lattice import Lattice
from ..engine.soundness import first_loose_end
from ..errors import KuwindaError
from ..grids.floors import Floors
from ..grids.grid import IntArray, plain_bools
from ..grids.square import Square
from ..masks.plots import chart_scale, floor_depth, room_labels
from ..recipes.own import cell_on
from .layout import Ends, Layout
from .weave import check_tunnels


def checked_layout(layout: Layout) -> Layout:
    """Check a stored layout, such as for a cell at both ends of each passage, and normalise it."""
    grid, passages, mask = layout.grid, layout.passages, layout.mask
    if passages.dtype != np.uint8 or passages.shape != grid.passages_shape or not grid.count:
        raise KuwindaError("its passages do not fit its grid")
    if mask is not None:
        if mask.shape != grid.shape or not mask.any() or mask[~grid.cells()].any():
            raise KuwindaError("its mask does not fit its grid")
        mask = plain_bools(mask)
    layout = layout._replace(passages=np.ascontiguousarray(passages), mask=mask)
    (_check_rows if grid.in_rows else _check_sides)(layout)
    own = _checked_ends(layout, layout.designed_ends)
    return layout._replace(
        ends=_checked_ends(layout, layout.ends), designed_ends=own, rooms=_checked_rooms(layout)
    )


def _check_rows(layout: Layout) -> None:
    grid, passages = layout.grid.by_rows, layout.passages
    lattice = Lattice(grid)
    slots = lattice.filled(255, layout.mask)
    strays = passages & ~lattice.view(slots)
    if strays.any():
        cell = divmod(int(strays.argmax()), grid.width)
        raise KuwindaError("{cell} has a passage but is no cell", cell=cell)
    if layout.woven:
        check_tunnels(passages)
    lattice.view(slots)[...] = passages & 15 if grid.rectilinear else passages
    if (slot := first_loose_end(lattice, slots)) >= 0:
        raise KuwindaError("a passage from {cell} has no other end", cell=lattice.cell(slot))


def _check_sides(layout: Layout) -> None:
    graph, is_open, cells = layout.grid.graph(), layout.passages[0], layout.cells()[0]
    is_sound = (graph.twin >= 0) & (is_open[graph.twin] == 1) & cells[graph.beyond]
    if (is_loose := is_open > is_sound).any():
        cell = layout.grid.name_of((0, graph.cell[is_loose.argmax()]))
        raise KuwindaError("a passage from {cell} has no other end", cell=cell)
    floors = cells.reshape(layout.grid.floors, -1)
    if (floors != floors[0]).any():
        raise KuwindaError("its mask does not fit its grid")
    if np.bincount(layout.stairs.ravel()).max(initial=0) > 1:
        raise KuwindaError("one of its cells has two stairs")


def _checked_rooms(layout: Layout) -> IntArray | None:
    if layout.rooms is None:
        return None
    mistake = KuwindaError("its rooms are not open rectangles within it")
    try:
        rooms = np.array(layout.rooms)
    except ValueError:
        raise mistake from None
    grid = layout.grid
    bounds = np.array(
        grid.shape if grid.in_rows else np.ceil(grid.extent[::-1]) + chart_scale(grid)
    )
    if isinstance(grid, Floors):
        across = grid.plan.width if grid.plan.in_rows else bounds[1]
        bounds = np.array([grid.floors * floor_depth(grid), across])
    if rooms.dtype.kind != "i" or rooms.shape[1:] != (4,):
        raise mistake
    if (rooms < (0, 0, 2, 2)).any() or (rooms[:, 2:] > bounds - rooms[:, :2]).any():
        raise mistake
    if rooms[:, 2:].prod(axis=1).sum() > bounds.prod():
        raise mistake
    labels = room_labels(grid, rooms)
    if labels[~layout.cells()].any():
        raise mistake
    graph = grid.graph(labels > 0)
    own = labels.take(graph.places)
    is_inner = (graph.beyond >= 0) & (own[graph.cell] == own[graph.beyond]) & ~graph.is_seam
    if (is_inner & ~layout.open_sides(graph)).any():
        raise mistake
    return rooms.astype(np.int64)


def _checked_ends(layout: Layout, ends: Any) -> Ends | None:
    return None if ends is None else stored_ends(layout, ends)


def stored_ends(layout: Layout, ends: Any) -> Ends:
    """Check two cells as a file or an ID has them: by (row, column), and never by name."""
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise KuwindaError("its ends are not two cells")
    grid = layout.grid if layout.grid.in_rows else Square(layout.grid.count, 1)
    start, finish = (
        cell_on(grid, layout.mask, name, () if end is None else end)
        for name, end in zip(("start", "finish"), ends, strict=True)
    )
    return start, finish
