"""Builds a maze as solids for STL and GLB: a floor, walls and any marks, in millimetres."""

from typing import Any, NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..drawing.linework import trace
from ..drawing.look import Look, make_look
from ..drawing.walls import outline_of
from ..errors import KuwindaError, warn
from ..grids import Grid
from ..limits import SOLID_CELLS
from ..recipes.values import PIXELS_PER

USUAL_CELL = 10  # millimetres; a picture's sizes would give walls too thin to print
USUAL_WALL = 0.16  # of a cell
FLOOR = 0.15  # of a cell, in depth
LIP = 0.02  # of a cell, by which the floor stands out beyond the walls
RELIEF = 0.12  # of the walls' height, for the solution and the ends


class Solid(NamedTuple):
    """A solid maze's parts, each a `Manifold`, with x to the right, y up the page and z up."""

    floor: Any
    walls: Any
    marks: Any


def _sizes(look: Look) -> tuple[float, float]:
    """Return a cell's size in millimetres, and a wall's width as a fraction of it."""
    cell = look.cell_size if "cell_size" in look.given else USUAL_CELL * PIXELS_PER["mm"]
    wall = look.wall_width / cell if "wall_width" in look.given else USUAL_WALL
    return cell / PIXELS_PER["mm"], wall


def check(grid: Grid, look: Look) -> None:
    SOLID_CELLS.check(grid.count, "width")
    if not 0.01 <= _sizes(look)[1] <= 0.9 * grid.pitch:
        raise KuwindaError(
            "`wall_width` must be from {least:.0%} to {most:.0%} of `cell_size` here",
            "wall_width",
            least=0.01,
            most=0.9 * grid.pitch,
        )


def make_solid(layout: Layout, look: Look) -> Solid:
    import shapely
    from manifold3d import CrossSection

    from ..drawing.footprints import footprint, polylines, rings, simplified

    if layout.woven:
        raise KuwindaError("a solid cannot hold crossings; use no `weave`", "weave")
    (cell, wall), height = _sizes(look), look.wall_height / PIXELS_PER["mm"]
    if cell < 3:
        warn(
            "cells of {size:.1f} mm are too small to print; give `cell_size` its unit, like 10mm",
            size=cell,
        )
    linework = trace(layout, make_look({"solution": look.solution}))
    walls = footprint(linework.walls, wall)
    outlines = shapely.union_all(polylines(outline_of(layout.grid, layout.cells())))
    ground = shapely.build_area(outlines)
    floor = simplified(shapely.union(ground, walls).buffer(LIP, join_style="mitre"))
    if shapely.get_num_geometries(floor) > 1:  # cells from a file need not all touch
        floor = floor.convex_hull
    shapes = zip(linework.marks.shapes, linework.doors, strict=False)
    marks = [shapely.Polygon(shape.points) for shape, door in shapes if not door]
    if path := linework.path():
        marks.append(footprint(path, 0.25 * (layout.grid.pitch - wall)))
    clear = ground.difference(walls.buffer(LIP, join_style="mitre")) if marks else ground

    def raised(area: Any, bottom: float, top: float) -> Any:
        clockwise = rings(area.normalize())  # and so anticlockwise, once y is turned over
        outlines = [(ring - (0, layout.grid.extent[1])) * (cell, -cell) for ring in clockwise]
        return CrossSection(outlines).extrude(top - bottom).translate((0, 0, bottom))

    # What stands on the floor begins within it, so that they join into one body.
    depth = FLOOR * cell
    return Solid(
        raised(floor, 0, depth),
        raised(walls, depth / 2, depth + height),
        raised(
            simplified(shapely.union_all(marks).intersection(clear)),
            depth / 2,
            depth + RELIEF * height,
        ),
    )


def to_mesh(body: Any) -> Any:
    from trimesh import Trimesh

    mesh = body.to_mesh()
    return Trimesh(np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts), process=False)
