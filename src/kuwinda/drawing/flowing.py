"""The layers of the organic style, whose curves `organic.py` works out."""

import numpy as np

from .curves import flowing
from .layers import Layer
from .linework import Linework
from .look import Look
from .organic import Organic
from .relaxing import near_pairs
from .strokes import Complexes, Strokes

CLEAR = 0.42  # cell sizes; easing takes the solution no nearer than this to a wall


def organic_layers(linework: Linework, look: Look) -> list[Layer]:
    """Draw the walls and the solution as flowing curves."""
    organic, smooth = linework.organic, linework.smooth
    assert organic and smooth
    inner = [organic.walls] if len(organic.walls.points) else []
    heavier = look.wall_width + min(look.wall_width, look.cell_size / 14) * (not linework.art)
    return [
        *_solution_layers(linework, organic, smooth.rings, look),
        Layer("walls", inner, look.wall_color, look.wall_width),
        Layer("walls", [smooth.border], look.wall_color, heavier),
    ]


def _solution_layers(
    linework: Linework, organic: Organic, rings: list[Complexes], look: Look
) -> list[Layer]:
    if linework.solution is None:
        return []
    if linework.figure():
        outlines = organic.cell_outlines()
        cells = [outlines[cell] for cell in organic.numbers[tuple(linework.solution.T)]]
        return [Layer("solution", [Strokes.through(cells)], look.solution_color, fill="nonzero")]
    before, after = ([complex(*door.middle)] if door else [] for door in linework.doors)
    lines = organic.route(linework.solution)
    walls = np.concatenate([organic.walls.complexes, *rings])
    lines[0] = np.append(before, lines[0])
    lines[-1] = np.append(lines[-1], after)
    eased = (_eased(line, walls) for line in lines)
    path = flowing(Strokes.through([np.append(line[:-1:2], line[-1]) for line in eased]))
    width = 0.8 * look.path_width * linework.layout.grid.pitch**0.5
    return [Layer("solution", [path], look.solution_color, width)]


def _eased(route: Complexes, walls: Complexes) -> Complexes:
    """Return a route with the corners taken off its turns, as far as the walls' points allow."""
    points, ours = np.append(route, walls), np.arange(len(route))
    wall, own = near_pairs(points, np.arange(len(route), len(points)), ours, 1.2)
    least = np.minimum(abs(points[wall] - route[own]), CLEAR)
    for _ in range(10):
        eased = route + np.pad(np.diff(route, n=2), 1)[: len(route)] / 3
        blocked = own[abs(points[wall] - eased[own]) < least]
        eased[blocked] = route[blocked]
        route = eased
    return route
