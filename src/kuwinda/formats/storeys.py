"""Builds each floor of a maze as a solid: with a spiral for each stair, and a hole above it."""

from typing import Any

import numpy as np

from ..analysis.ends import solution
from ..analysis.floors import landings, locate
from ..analysis.layout import Layout
from ..drawing.compose import style_layers
from ..drawing.floors import solution_line, solved_parts
from ..drawing.linework import trace
from ..drawing.look import Look
from ..drawing.strokes import Strokes
from ..grids.figures import DISC, STAR
from .building import make_blueprint, plain_look
from .solid import FLOOR, Solid, checked_sizes, make_tray, marks_area

WELL = 0.36  # a stairwell's radius, as a share of the room between two walls
POLE = 0.16  # of that radius
STEPS, STEP_TURN = 10, 30  # in a flight, and the degrees from each to the next
FACETS = 24


def make_storeys(layout: Layout, look: Look) -> tuple[list[Solid], float]:
    """Return a solid for each floor, and the millimetres from one to the next.

    The ends make no gap in the outer wall, through which a player would fall.
    """
    from manifold3d import Manifold

    from .floorplan import make_plan

    layout, plain, solids = layout.without_activity(), plain_look(look), []
    whole = trace(layout._replace(ends=None), plain)
    whole = whole._replace(solution=solution(layout) if look.solution else None)
    assert whole.storeys
    ends = [
        (*locate(layout.grid, end), figure)
        for end, figure in zip(layout.ends or (), (DISC, STAR), strict=False)
    ]
    for number, floor in enumerate(whole.storeys.floors):
        blueprint = make_blueprint(floor.layout, look._replace(solution=False))
        parts = solved_parts(whole, whole.storeys, number)
        paths = [path for part in parts if (path := solution_line(part, plain, style_layers))]
        blueprint = blueprint._replace(path=Strokes.concatenate(paths) if paths else None)
        sizes = checked_sizes(blueprint, look)
        marks = marks_area(blueprint, sizes, [end[1:] for end in ends if end[0] == number])
        solid = make_tray(make_plan(blueprint, sizes.wall), look, sizes, marks)
        height, depth = solid.parts["walls"].bounding_box()[5], FLOOR * sizes.cell
        radius = WELL * (layout.grid.pitch - sizes.wall) * sizes.cell
        flights = Manifold()
        for end in (end for end in landings(layout) if end.floor == number):
            (at,) = blueprint.centres([end.on_plan])
            x, y = at.real * sizes.cell, (floor.layout.grid.extent[1] - at.imag) * sizes.cell
            if end.is_up:
                flights += _spiral(radius, depth, height).translate((x, y, 0))
                continue
            well = Manifold.cylinder(2 * height, radius, radius, FACETS).translate((x, y, -depth))
            for name in "floor", "marks":
                solid.parts[name] -= well
        solid.parts["stairs"] = flights
        solids.append(solid)
    return solids, height


def _spiral(radius: float, depth: float, height: float) -> Any:
    """Return steps round a pole, from a slab of this depth to the top of the next one."""
    from manifold3d import CrossSection, Manifold

    # It is a little narrower than its well, so that printed floors can be stacked.
    rim = 0.94 * radius * np.exp(1j * np.radians(np.linspace(-0.6, 0.6, 4) * STEP_TURN))
    tread = CrossSection([[(-POLE * radius / 2, 0), *zip(rim.real, rim.imag, strict=True)]])
    flight = Manifold.cylinder(height + depth / 2, POLE * radius, POLE * radius, FACETS)
    for step in range(STEPS):
        block = tread.extrude(depth / 2 + height * (step + 1) / STEPS)
        flight += block.rotate((0, 0, STEP_TURN * step))
    return flight.translate((0, 0, depth / 2))
