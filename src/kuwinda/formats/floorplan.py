"""A maze that is to be built, seen from above: the areas that its walls and its floor cover.

Areas are Shapely polygons, in cell sizes with y down.
"""

from typing import Any, NamedTuple

import numpy as np
import shapely

from ..analysis.layout import Layout
from ..drawing.footprints import footprint, polylines, simplified
from ..drawing.linework import Linework, trace
from ..drawing.look import Look
from ..drawing.walls import border_of
from ..grids import Cell
from .building import plain_look

LIP = 0.02  # of a cell, by which the floor stands out beyond the walls
PINCH = 0.0001  # of a cell; corners that are closer may be one point in a file
POCKET = 0.5  # of a cell's area; a smaller hole in a smooth floor is only a gap between walls


class FloorPlan(NamedTuple):
    linework: Linework
    walls: Any
    ground: Any  # what the outer wall goes round

    def floor(self) -> Any:
        """Return the one piece that all the walls stand on."""
        floor = simplified(shapely.union(self.ground, self.walls).buffer(LIP, join_style="mitre"))
        # Cells from a file need not all touch.
        return floor.convex_hull if shapely.get_num_geometries(floor) > 1 else floor


def make_plan(linework: Linework, look: Look, wall: float) -> FloorPlan:
    """Return the plan for walls that are `wall` of a cell wide."""
    return FloorPlan(linework, _unpinched(footprint(linework.walls, wall)), _ground(linework, look))


def centre_of(layout: Layout, cell: Cell) -> complex:
    return complex(*layout.grid.route(np.array([cell]))[0])


def _unpinched(area: Any) -> Any:
    """Swell an area whose outline touches itself, since no watertight solid stands on it."""
    is_pinched = not area.boundary.is_simple or area.minimum_clearance < PINCH
    return area.buffer(PINCH, join_style="mitre") if is_pinched else area


def _ground(linework: Linework, look: Look) -> Any:
    layout = linework.layout
    if not linework.smooth:
        outline = border_of(layout.grid.flat, layout.cells())
        return shapely.build_area(shapely.union_all(polylines(outline)))
    # A picture's border may touch itself, so the ground is found as the places that it shuts in.
    closed = trace(layout._replace(ends=None), plain_look(look)).smooth or linework.smooth
    border = footprint(closed.border, 2 * LIP)
    places = shapely.get_parts(border.envelope.buffer(1).difference(border))
    centres = layout.grid.centres(*np.nonzero(layout.cells()))
    inside = [p for p in places if p.area < POCKET or shapely.contains_xy(p, *centres).any()]
    return shapely.union_all([border, *inside])
