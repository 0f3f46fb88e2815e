"""What solids and DXF share: the sizes and the lines of a maze that is to be built."""

from typing import NamedTuple

from ..analysis.ends import solution
from ..analysis.layout import Layout
from ..drawing.linework import Linework, trace
from ..drawing.look import Look, make_look
from ..errors import warn
from ..messages import Name
from ..recipes.values import PIXELS_PER

USUAL_CELL = 10  # millimetres; a picture's sizes would give walls too thin to print
USUAL_WALL = 0.16  # of a cell
# In millimetres. A bare number of pixels that comes to less was surely meant as millimetres.
LEAST_MEANT = {"cell_size": 5, "wall_width": 1.5, "wall_height": 3}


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


def warn_of_missing_units(look: Look, *names: str) -> None:
    """Warn of each of these lengths that has no unit, and is tiny as a number of pixels."""
    for name in names:
        pixels = (look._asdict() | look.making._asdict())[name]
        if name in look.making.bare and millimetres(pixels) < LEAST_MEANT[name]:
            warn(
                "{name} is only {size:.2g} mm, since a bare number is pixels; "
                "give its unit, like {number:g}mm",
                name=Name(name),
                size=millimetres(pixels),
                number=pixels,
            )


def plain_look(look: Look) -> Look:
    """Return the default look with this one's outline, whatever else it asks of other formats."""
    return make_look({"outline": look.outline if "outline" in look.given else None})


def trace_plain(layout: Layout, look: Look) -> Linework:
    """Return a maze's lines in the plain look. A marble maze's outer wall has no gaps."""
    bare = layout.without_activity()
    linework = trace(bare._replace(ends=None) if look.making.marble else bare, plain_look(look))
    return linework._replace(layout=bare, solution=solution(bare) if look.solution else None)
