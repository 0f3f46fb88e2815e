"""Checks a maze that was stored. The engine follows passages without looking."""

from typing import Any

import numpy as np

from ..engine.lattice import Lattice
from ..engine.soundness import first_loose_end
from ..errors import KuwindaError
from ..grids.grid import IntArray, plain_bools
from .layout import Ends, Layout, existing_cell
from .weave import check_tunnels


def checked_layout(layout: Layout) -> Layout:
    """Check a stored layout, such as for a cell at both ends of each passage, and normalise it."""
    grid, passages, mask = layout.grid, layout.passages, layout.mask
    if passages.dtype != np.uint8 or passages.shape != grid.shape or not passages.size:
        raise KuwindaError("its passages do not fit its grid")
    if grid.wrap and (mask is not None or layout.woven or layout.rooms is not None):
        raise KuwindaError("it wraps round, so it can have no mask, tunnels or rooms")
    if mask is not None:
        if mask.shape != grid.shape or not mask.any() or mask[~grid.cells()].any():
            raise KuwindaError("its mask does not fit its grid")
        mask = plain_bools(mask)
    layout = layout._replace(passages=np.ascontiguousarray(passages), mask=mask)

    lattice = Lattice(grid.by_rows)
    slots = lattice.filled(255, mask)
    strays = passages & ~lattice.view(slots)
    if strays.any():
        cell = divmod(int(strays.argmax()), grid.width)
        raise KuwindaError("{cell} has a passage but is no cell", cell=cell)
    if layout.woven:
        check_tunnels(passages)
    lattice.view(slots)[...] = passages & 15 if grid.rectilinear else passages
    if (slot := first_loose_end(lattice, slots)) >= 0:
        raise KuwindaError("a passage from {cell} has no other end", cell=lattice.cell(slot))

    own = _checked_ends(layout, layout.designed_ends)
    return layout._replace(
        ends=_checked_ends(layout, layout.ends), designed_ends=own, rooms=_checked_rooms(layout)
    )


def _checked_rooms(layout: Layout) -> IntArray | None:
    if layout.rooms is None:
        return None
    mistake = KuwindaError("its rooms are not open rectangles within it")
    try:
        rooms = np.array(layout.rooms)
    except ValueError:
        raise mistake from None
    if rooms.dtype.kind != "i" or rooms.shape[1:] != (4,) or not layout.grid.rectilinear:
        raise mistake
    if (rooms < (0, 0, 2, 2)).any() or (rooms[:, 2:] > layout.grid.shape - rooms[:, :2]).any():
        raise mistake
    if rooms[:, 2:].prod(axis=1).sum() > layout.grid.count:
        raise mistake
    for top, left, height, width in rooms.tolist():
        inside = layout.passages[top : top + height, left : left + width]
        if not ((inside[:, :-1] & 2).all() and (inside[:-1] & 4).all()):
            raise mistake
    return rooms.astype(np.int64)


def _checked_ends(layout: Layout, ends: Any) -> Ends | None:
    if ends is None:
        return None
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise KuwindaError("its ends are not two cells")
    start, finish = (
        existing_cell(layout, name, () if end is None else end)
        for name, end in zip(("start", "finish"), ends, strict=True)
    )
    return start, finish
