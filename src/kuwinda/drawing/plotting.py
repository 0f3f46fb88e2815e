"""Draws a maze on Matplotlib's axes, in cell sizes from its top left corner."""

from typing import Any

import numpy as np

from ..analysis.layout import Layout, existing_cell
from ..errors import KuwindaError, import_extra
from ..limits import PLOT_CELLS
from .compose import make_drawing
from .look import make_look
from .raster import Raster

PIXELS = 1600  # along the longer side of the walls' picture, roughly
ALPHA = 0.7  # of the values, so that walls show against the darkest
DISC, OVER_A_PICTURE = 0.6, 0.45  # cell sizes across, for a value that fills no polygon


def plot(layout: Layout, ax: Any, path: Any, values: Any) -> Any:
    """The maze itself is a picture, which goes over the values unless it would hide them."""
    PLOT_CELLS.check(layout.cell_count)
    if ax is None:
        ax = import_extra("matplotlib.pyplot", "plot").gca()
    elif not hasattr(ax, "imshow"):
        raise KuwindaError("ax must be Matplotlib's axes; give a path as path=maze.solve()")
    cell = min(96, max(4, int(PIXELS / max(layout.grid.extent))))
    given = {"cell_size": cell, "background": "transparent"}
    given |= {} if layout.illustrator else {"wall_width": max(1, cell // 10)}
    frame, _, _, linework = drawing = make_drawing(layout, look := make_look(given))
    assert linework
    if values is not None:
        is_opaque = bool(layout.illustrator or layout.woven or linework.art or linework.corridors)
        ax.add_collection(cells := _cells(layout, linework.centre, ax, is_opaque))
        cells.set(alpha=1 if is_opaque else ALPHA, zorder=2.5 if is_opaque else 1)
        cells.set_array(_each_cell(layout, values))
    left, top = -frame.left / cell, -frame.top / cell
    extent = left, left + frame.width / cell, top + frame.height / cell, top
    ax.imshow(np.vstack([*Raster(drawing, look).strips()]), extent=extent, zorder=2)
    if path is not None:
        names = path.tolist() if isinstance(path, np.ndarray) else path
        points = np.array([linework.centre(existing_cell(layout, "path", n)) for n in names])
        leaps = np.flatnonzero(abs(np.diff(points)) > layout.grid.longest_step)
        points = np.insert(points, leaps + 1, np.nan)
        ax.plot(points.real, points.imag, color="tab:red", solid_capstyle="round", zorder=3)
    ax.set_axis_off()
    return ax


def _each_cell(layout: Layout, values: Any) -> Any:
    values, exists = np.asanyarray(values), layout.cells()
    if values.dtype.kind in "biuf" and values.shape in (exists.shape, (layout.cell_count,)):
        return values[exists] if values.ndim == 2 else values
    raise KuwindaError(
        "values must be a number for each of the {count:,} cells, as `distances` gives them",
        count=layout.cell_count,
    )


def _cells(layout: Layout, centre: Any, ax: Any, is_opaque: bool) -> Any:
    from matplotlib.collections import EllipseCollection, PolyCollection

    grid, graph = layout.grid, layout.graph()
    if grid.has_polygons and grid.floors == 1 and not (grid.round or is_opaque):
        corners = np.split(grid.corners(graph.corners[:, 0]), graph.first[1:-1])
        return PolyCollection(corners, edgecolors="face", linewidths=0.2)
    points = np.array([centre(tuple(cell)) for cell in np.argwhere(layout.cells()).tolist()])
    offsets = np.stack([points.real, points.imag], axis=1)
    disc = (OVER_A_PICTURE if is_opaque else DISC) * min(1, grid.pitch)
    return EllipseCollection(
        [disc], [disc], [0], units="xy", offsets=offsets, offset_transform=ax.transData
    )
