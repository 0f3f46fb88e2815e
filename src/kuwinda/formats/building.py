"""What solids and DXF share: the sizes and the lines of a maze that is to be built."""

from typing import Any, NamedTuple

import numpy as np

from ..analysis.ends import solution
from ..analysis.layout import Layout
from ..drawing.compose import style_layers
from ..drawing.linework import Linework, trace
from ..drawing.look import Look, make_look
from ..drawing.strokes import Strokes
from ..errors import KuwindaError, require_installed, warn
from ..grids import Cell
from ..limits import OUTLINED_CELLS
from ..messages import Message, Name
from ..recipes.lengths import PIXELS_PER

USUAL_CELL = 10  # millimetres; a picture's sizes would give walls too thin to print
USUAL_WALL = 0.16  # of a cell
# In millimetres. A bare number of pixels that comes to less was surely meant as millimetres.
LEAST_MEANT = {"cell_size": 5, "wall_width": 1.5, "wall_height": 3}


class Sizes(NamedTuple):
    cell: float  # in millimetres
    wall: float  # its width, as a fraction of a cell


def millimetres(pixels: float) -> float:
    return pixels / PIXELS_PER["mm"]


def sizes_of(look: Look, cell: float | None = None, magnification: float = 1) -> Sizes:
    """Return the sizes that a look asks for, or those for cells of `cell` millimetres."""
    usual = USUAL_CELL * magnification
    cell = cell or (millimetres(look.cell_size) if "cell_size" in look.given else usual)
    if "wall_width" in look.given:
        return Sizes(cell, millimetres(look.wall_width) / cell)
    return Sizes(cell, USUAL_WALL / magnification)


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
    """Return the default look with this one's lines, whatever else it asks of other formats."""
    return make_look({name: getattr(look, name) for name in look.given & {"outline", "style"}})


class Blueprint(NamedTuple):
    """The lines to build or to cut, as a style draws them."""

    linework: Linework
    walls: Strokes  # their middles
    path: Strokes | None  # the solution
    is_round: bool  # whether walls have round ends and corners
    tubes: Strokes | None = None  # the middles of the passages, where those have their own walls
    floor: Any = None  # and the area that their walls go round

    @property
    def magnification(self) -> float:
        return self.linework.magnification if self.linework.corridors else 1

    def centres(self, cells: list[Cell]) -> list[complex]:
        """Return the middle of the floor in each of these cells."""
        centres = [*map(self.linework.centre, cells)]
        if not self.tubes:
            return centres
        from ..drawing.spots import on_tubes

        return [*on_tubes(np.array(centres, np.complex128), self.tubes).tolist()]

    def wall_area(self, width: float) -> Any:
        from ..drawing.footprints import footprint

        return footprint(self.walls, width, self.is_round)

    def refuse_crossings(self) -> None:
        if self.linework.layout.woven:
            raise KuwindaError("a solid cannot hold crossings; use no `weave`", "weave")
        if self.linework.corridors and len(self.linework.corridors.rails.points):
            raise KuwindaError(
                "a solid cannot hold passages that cross or touch, as some in this `grid` do",
                "grid",
            )


def make_blueprint(layout: Layout, look: Look) -> Blueprint:
    """Return a maze's lines in the look's style. A marble maze's outer wall has no gaps."""
    layout, plain = layout.without_activity(), plain_look(look)
    linework = trace(layout._replace(ends=None) if look.making.marble else layout, plain)
    linework = linework._replace(
        layout=layout, solution=solution(layout) if look.solution else None
    )
    # A figure that the solution draws is a filled area, and a line is wanted here.
    layers = style_layers(linework._replace(layout=layout._replace(reveals=False)), plain)
    path = next((layer.shapes[0] for layer in layers if layer.role == "solution"), None)
    pens = [layer for layer in layers if layer.role == "walls" and not layer.fill]
    floor = next((layer for layer in layers if layer.role == "floor"), None)
    area = tubes = None
    if floor:
        tubes = floor.shapes[0]
        (wide,) = (
            pen for pen in pens if pen.shapes and np.array_equal(pen.shapes[0].points, tubes.points)
        )
        rooms = [shape for layer in layers if layer.role == "paving" for shape in layer.shapes]
        width = (wide.width + floor.width) / 2 / plain.cell_size
        area, outline = _outlined(linework, tubes, width, rooms)
        pens = [pen._replace(shapes=[outline]) if pen is wide else pen for pen in pens]
    walls = Strokes.concatenate([shape for pen in pens for shape in pen.shapes])
    return Blueprint(linework, walls, path, bool(floor) or look.style != "lines", tubes, area)


def _outlined(
    linework: Linework, tubes: Strokes, width: float, rooms: list[Strokes]
) -> tuple[Any, Strokes]:
    """Return the area of a maze's tubes and rooms, and its outline, which is open at the gaps."""
    require_installed("shapely", Message("outlining passages in this `style`"), "style")
    OUTLINED_CELLS.check(linework.layout.grid.count, "style", Message("try a smaller maze"))
    import shapely

    from ..drawing.footprints import footprint, strokes_of

    outlines = (ring for each in rooms for ring in np.split(each.points, each.starts[1:-1]))
    paved = [shapely.Polygon(ring).buffer(width / 20) for ring in outlines]
    area = shapely.union_all([footprint(tubes, width, is_round=True), *paved])
    beyond = [[gap.middle, gap.middle + 0.55 * width * gap.outward] for gap in linework.gaps]
    mouths = shapely.MultiLineString(beyond).buffer(0.52 * width, cap_style="flat")
    return area, strokes_of([shapely.line_merge(area.boundary - mouths)])
