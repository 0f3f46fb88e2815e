"""A maze that is to be built, seen from above: the areas that its walls and its floor cover.

Areas are Shapely polygons, in cell sizes with y down.
"""

from typing import Any, NamedTuple

import numpy as np
import shapely

from ..drawing.footprints import footprint, polylines, simplified, without_pinholes
from ..drawing.walls import border_of
from ..errors import KuwindaError
from .building import Blueprint

LIP = 0.02  # of a cell, by which the floor stands out beyond the walls
PINCH = 0.0001  # of a cell; corners that are closer may be one point in a file
POCKET = 0.5  # of a cell's area; a smaller hole in a smooth floor is only a gap between walls


class FloorPlan(NamedTuple):
    blueprint: Blueprint
    walls: Any
    ground: Any  # what the outer wall goes round

    def floor(self) -> Any:
        """Return the one piece that all the walls stand on."""
        floor = simplified(shapely.union(self.ground, self.walls).buffer(LIP, join_style="mitre"))
        # Cells from a file need not all touch.
        return (
            floor.convex_hull if shapely.get_num_geometries(floor) > 1 else without_pinholes(floor)
        )


def make_plan(blueprint: Blueprint, wall: float) -> FloorPlan:
    """Return the plan for walls that are `wall` of a cell wide."""
    return FloorPlan(blueprint, _unpinched(blueprint.wall_area(wall)), _ground(blueprint))


def passage_area(blueprint: Blueprint, wall: float) -> Any:
    """Return the floor that walls of this width leave bare."""
    corridors = blueprint.linework.corridors
    if blueprint.linework.layout.woven or (corridors and len(corridors.rails.points)):
        raise KuwindaError(
            "passages that cross cannot be cut from one sheet; leave out `cut_passages`",
            "cut_passages",
        )
    ground = _ground(blueprint) if blueprint.floor is None else blueprint.floor
    parts = shapely.get_parts(simplified(ground.difference(blueprint.wall_area(wall))))
    # Where walls curve, they leave scraps of the ground outside them or between them.
    areas = shapely.area(parts)
    return shapely.MultiPolygon([*parts[areas >= min(POCKET, areas.max(initial=0))]])


def _unpinched(area: Any) -> Any:
    """Swell an area whose outline touches itself, since no watertight solid stands on it."""
    is_pinched = not area.boundary.is_simple or area.minimum_clearance < PINCH
    return area.buffer(PINCH, join_style="mitre") if is_pinched else area


def _ground(blueprint: Blueprint) -> Any:
    linework, layout = blueprint.linework, blueprint.linework.layout
    if not layout.grid.has_polygons:
        # A plate under all the corridors is far stronger than their own floors.
        return shapely.convex_hull(blueprint.floor)
    if not linework.smooth:
        outline = border_of(layout.grid.flat, layout.cells())
        return shapely.build_area(shapely.union_all(polylines(outline)))
    # A picture's border may touch itself, so the ground is found as the places that it shuts in.
    border = footprint(linework.smooth.closed, 2 * LIP)
    places = shapely.get_parts(border.envelope.buffer(1).difference(border))
    centres = layout.grid.centres(*np.nonzero(layout.cells()))
    inside = [p for p in places if p.area < POCKET or shapely.contains_xy(p, *centres).any()]
    return shapely.union_all([border, *inside])
