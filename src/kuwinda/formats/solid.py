"""Builds a maze as solids for STL and GLB: a floor, walls and any marks, in millimetres."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..drawing.look import Look
from ..errors import KuwindaError, warn
from ..grids import Cell, Grid
from ..grids.figures import DISC, STAR
from ..limits import CYLINDER_ROWS, SOLID_CELLS
from .building import Blueprint, Sizes, make_blueprint, millimetres, sizes_of, warn_of_missing_units

if TYPE_CHECKING:
    from .cube import Block
    from .cylinder import Cylinder
    from .floorplan import FloorPlan

SMALLEST_CELL = 3  # millimetres, for a printer
FLOOR = 0.15  # of a cell, in depth
HEIGHT = 0.5  # of a cell, for the walls
RELIEF = 0.12  # of the walls' height, for the solution and the ends
PATH = 0.25  # of the room between two walls, for the solution's width
GROOVE = 0.2  # of the floor's depth, for a marble maze's solution
CUP_SLOPE = 0.2  # so a marble leaves the cup when the tray is tilted by 11 degrees
FACETS = 64  # round the cup and the hole
HAIR = 0.001  # of a cell


class Solid(NamedTuple):
    """A solid maze, with x to the right, y up the page and z up, unless it is not flat."""

    parts: dict[str, Any]  # a `Manifold` for each of "floor", "walls" and "marks"
    cell: float  # in millimetres
    blueprint: Blueprint
    cylinder: "Cylinder | None" = None
    block: "Block | None" = None  # of a cube


def check(grid: Grid, look: Look) -> None:
    SOLID_CELLS.check(grid.count, "width")
    if grid.wrap == "both":
        raise KuwindaError("a solid can `wrap` only at its sides, as a cylinder", "wrap")
    if grid.wrap:
        CYLINDER_ROWS.check(grid.height, "height")
    if look.making.marble:
        from .marble import check_marble

        check_marble(grid)
        if look.making.wall_height and look.making.wall_height <= look.making.marble / 2:
            raise KuwindaError(
                "`wall_height` must be over half of `marble`, or it would roll over the walls",
                "wall_height",
            )
    else:  # a marble's cells have no size until it has been tried in them
        _check_wall(grid, sizes_of(look))


def _check_wall(grid: Grid, sizes: Sizes) -> None:
    if not 0.01 <= sizes.wall <= 0.9 * grid.pitch:
        raise KuwindaError(
            "`wall_width` must be from {least:.0%} to {most:.0%} of `cell_size` here",
            "wall_width",
            least=0.01,
            most=0.9 * grid.pitch,
        )


def make_solid(layout: Layout, look: Look) -> Solid:
    from .floorplan import make_plan

    blueprint = make_blueprint(layout, look)
    sizes = checked_sizes(blueprint, look)
    plan = make_plan(blueprint, sizes.wall)
    if look.making.marble:
        return _marble_tray(plan, look, sizes)
    ends = zip(layout.ends or (), blueprint.linework.doors, (DISC, STAR), strict=False)
    marks = marks_area(blueprint, sizes, [(end, figure) for end, door, figure in ends if not door])
    build = _cube if layout.grid.folds else _cylinder if layout.grid.wrap else make_tray
    return build(plan, look, sizes, marks)


def checked_sizes(blueprint: Blueprint, look: Look) -> Sizes:
    """Return the sizes to build at, or refuse what cannot be built."""
    from .marble import marble_sizes

    blueprint.refuse_crossings()
    sizes = sizes_of(look, None, blueprint.magnification)
    sizes = marble_sizes(blueprint, look) if look.making.marble else sizes
    _check_wall(blueprint.linework.layout.grid, sizes)
    warn_of_missing_units(look, "cell_size", "wall_width", "wall_height")
    if sizes.cell < SMALLEST_CELL and "cell_size" not in look.making.bare:
        warn("cells of {size:.1f} mm are too small to print", size=sizes.cell)
    return sizes


def _wall_height(look: Look, usual: float) -> float:
    return millimetres(look.making.wall_height) if look.making.wall_height else usual


def make_tray(plan: "FloorPlan", look: Look, sizes: Sizes, marks: Any) -> Solid:
    from ..drawing.footprints import simplified
    from .floorplan import LIP

    if not marks.is_empty:
        marks = simplified(marks & (plan.ground - plan.walls.buffer(LIP, join_style="mitre")))
    depth = FLOOR * sizes.cell
    height = _wall_height(look, HEIGHT * sizes.cell / plan.blueprint.magnification)
    # What stands on the floor begins within it, so that they join into one body.
    parts = {
        "floor": _raised(plan.floor(), plan, sizes, 0, depth),
        "walls": _raised(plan.walls, plan, sizes, depth / 2, depth + height),
        "marks": _raised(marks, plan, sizes, depth / 2, depth + RELIEF * height),
    }
    return Solid(parts, sizes.cell, plan.blueprint)


def _marble_tray(plan: "FloorPlan", look: Look, sizes: Sizes) -> Solid:
    """Build a tray with nothing in a marble's way: its ends and its solution are sunk."""
    from manifold3d import Manifold

    from .marble import cup_and_hole, hole_width

    layout, cell, depth = plan.blueprint.linework.layout, sizes.cell, FLOOR * sizes.cell
    height = _wall_height(look, hole_width(look))
    (start, cup), (finish, hole) = cup_and_hole(plan.blueprint, look, cell)
    groove = marks_area(plan.blueprint, sizes, [])
    floor = _raised(plan.floor(), plan, sizes, 0, depth)
    if not groove.is_empty:  # Manifold 4.0 crashes on an empty cutter that has been moved
        floor -= _raised(groove, plan, sizes, (1 - GROOVE) * depth, 2 * depth)
    # Each cutter reaches as far above the floor as below it.
    for at, reach, radii in (start, CUP_SLOPE * cup, (0, 2 * cup)), (finish, 1, (hole, hole)):
        cutter = Manifold.cylinder(2 * reach, *radii, FACETS)
        cutter = cutter.translate((at.real, layout.grid.extent[1] - at.imag, FLOOR - reach))
        floor -= cutter.scale((cell,) * 3)
    walls = _raised(plan.walls, plan, sizes, depth / 2, depth + height)
    return Solid({"floor": floor, "walls": walls}, cell, plan.blueprint)


def _cylinder(plan: "FloorPlan", look: Look, sizes: Sizes, marks: Any) -> Solid:
    from .cylinder import Cylinder

    grid = plan.blueprint.linework.layout.grid
    left, right = grid.centres(np.array(0), np.array([0, 2]))[0]  # its pattern repeats in two
    around = float(right - left) / 2 * grid.width
    # The tube ends within the outer walls, so that it stands flat on a printer's bed.
    _, top, _, bottom = plan.walls.bounds
    height = _wall_height(look, HEIGHT * sizes.cell) / sizes.cell
    cylinder = Cylinder(around, top + HAIR, bottom - HAIR)
    parts = {
        "floor": cylinder.tube(-FLOOR, 0),
        "walls": cylinder.raised(plan.walls, -HAIR, height),
        "marks": cylinder.raised(marks, -HAIR, RELIEF * height),
    }
    scaled = {name: part.scale((sizes.cell,) * 3) for name, part in parts.items()}
    return Solid(scaled, sizes.cell, plan.blueprint, cylinder)


def _cube(plan: "FloorPlan", look: Look, sizes: Sizes, marks: Any) -> Solid:
    from .cube import Block

    block = Block(plan.blueprint.linework.layout.grid.dimensions[0])
    height = _wall_height(look, HEIGHT * sizes.cell) / sizes.cell
    parts = {
        "floor": block.body(),
        "walls": block.raised(plan.walls, height),
        "marks": block.raised(marks, RELIEF * height),
    }
    scaled = {name: part.scale((sizes.cell,) * 3) for name, part in parts.items()}
    return Solid(scaled, sizes.cell, plan.blueprint, block=block)


def marks_area(blueprint: Blueprint, sizes: Sizes, ends: list[tuple[Cell, Any]]) -> Any:
    """Return the area of the solution, and of a figure in the cell of each of these ends."""
    import shapely

    from ..drawing.footprints import footprint

    linework, path, scale = blueprint.linework, blueprint.path, blueprint.magnification
    marks = [
        shapely.Polygon([(at.real, at.imag) for at in blueprint.centres([end])[0] + figure / scale])
        for end, figure in ends
    ]
    if path and len(path.points) > 1:
        width = PATH * (linework.layout.grid.pitch / scale - sizes.wall)
        marks.append(footprint(path, width, blueprint.is_round))
    return shapely.union_all(marks)


def _raised(area: Any, plan: "FloorPlan", sizes: Sizes, bottom: float, top: float) -> Any:
    """Return an area of the plan as a prism between two heights."""
    from manifold3d import CrossSection

    from ..drawing.footprints import rings

    corner = 0, plan.blueprint.linework.layout.grid.extent[1]
    clockwise = rings(area.normalize())  # and so anticlockwise, once y is turned over
    outlines = [(ring - corner) * (sizes.cell, -sizes.cell) for ring in clockwise]
    return CrossSection(outlines).extrude(top - bottom).translate((0, 0, bottom))
