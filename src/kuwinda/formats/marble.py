"""Fits a maze round a marble."""

from bisect import bisect_left
from math import ceil

import numpy as np
import shapely

from ..analysis.ends import ends_of
from ..analysis.paths import regions
from ..drawing.look import Look
from ..errors import KuwindaError
from ..grids import Grid
from ..limits import MARBLE_CELLS
from .building import Blueprint, Sizes, millimetres, sizes_of

PLAY = 1.1  # a passage's least width, and the hole's, in marbles
LARGEST_CELL = 8  # in marbles and walls; no cell size is tried beyond it
CUP = 0.8  # of the hole's width


def check_marble(grid: Grid) -> None:
    if grid.has_seams:
        raise KuwindaError("a `marble` would roll off a maze that wraps round", "marble")
    if grid.floors > 1:
        raise KuwindaError("a `marble` cannot climb stairs; use one floor", "marble")
    MARBLE_CELLS.check(grid.count, "marble")


def hole_width(look: Look) -> float:
    """Return the width, in millimetres, that the look's marble passes through with ease."""
    return PLAY * millimetres(look.making.marble or 0)


def cup_and_hole(blueprint: Blueprint, look: Look, cell: float) -> list[tuple[complex, float]]:
    """Return the centre and the radius of each, in cells that are `cell` millimetres across."""
    start, finish = blueprint.centres([*ends_of(blueprint.linework.layout)])
    radius = hole_width(look) / 2 / cell
    return [(start, CUP * radius), (finish, radius)]


def marble_sizes(blueprint: Blueprint, look: Look) -> Sizes:
    """Return sizes at which the marble can reach every cell that the start leads to.

    Unless the look gives the cells' size, it is the fewest whole millimetres that will do.
    """
    blueprint.refuse_crossings()
    layout, hole, scale = blueprint.linework.layout, hole_width(look), blueprint.magnification
    region = regions(layout)[0]
    reached = np.argwhere(region == region[ends_of(layout)[0]]).tolist()
    centres = np.array(blueprint.centres([(row, column) for row, column in reached]))

    def fits(cell: float) -> bool:
        walls = blueprint.wall_area(sizes_of(look, cell, scale).wall)
        free = walls.envelope.difference(walls.buffer(hole / 2 / cell))  # to the marble's centre
        parts = shapely.get_parts(free)
        return any(shapely.contains_xy(part, centres.real, centres.imag).all() for part in parts)

    given = sizes_of(look, None, scale)
    if "cell_size" in look.given and fits(given.cell):
        return given
    least = ceil(hole + given.wall * given.cell * ("wall_width" in look.given))
    cells = range(least, ceil(LARGEST_CELL * least * scale))
    place = bisect_left(cells, True, key=fits)
    if place == len(cells):
        raise KuwindaError(
            "this shape has a neck too narrow for a `marble`; try more cells or another `outline`",
            "marble",
        )
    if "cell_size" in look.given:
        raise KuwindaError(
            "the `marble` cannot pass between these walls; try `cell_size` {size}mm",
            "marble",
            size=cells[place],
        )
    return sizes_of(look, cells[place], scale)
