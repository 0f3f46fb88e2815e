"""What solids and DXF share: the sizes and the lines of a maze that is to be built."""

from typing import NamedTuple

from ..analysis.ends import solution
from ..analysis.layout import Layout
from ..drawing.linework import Linework, trace
from ..drawing.look import Look, make_look
from ..recipes.values import PIXELS_PER

USUAL_CELL = 10  # millimetres; a picture's sizes would give walls too thin to print
USUAL_WALL = 0.16  # of a cell


class Sizes(NamedTuple):
    cell: float  # in millimetres
    wall: float  # its width, as a fraction of a cell


def millimetres(pixels: float) -> float:
    return pixels / PIXELS_PER["mm"]


def sizes_of(look: Look, cell: float | None = None) -> Sizes:
    """Return the sizes that a look asks for, or those for cells of `cell` millimetres."""
    cell = cell or (millimetres(look.cell_size) if "cell_size" in look.given else USUAL_CELL)
    wall = millimetres(look.wall_width) / cell if "wall_width" in look.given else USUAL_WALL
    return Sizes(cell, wall)


def plain_look(look: Look) -> Look:
    """Return the default look with this one's outline, whatever else it asks of other formats."""
    return make_look({"outline": look.outline if "outline" in look.given else None})


def trace_plain(layout: Layout, look: Look) -> Linework:
    """Return a maze's lines in the plain look. A marble maze's outer wall has no gaps."""
    linework = trace(layout._replace(ends=None) if look.marble else layout, plain_look(look))
    return linework._replace(layout=layout, solution=solution(layout) if look.solution else None)
