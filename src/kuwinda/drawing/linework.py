"""Where a maze's walls, solution and ends lie, in cell sizes and with no colours or pens yet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.border import Door, doors
from ..analysis.ends import solution
from ..analysis.floors import locate
from ..analysis.layout import Layout
from ..grids import Cell
from ..grids.floors import Floors
from ..grids.grid import FloatArray, IntArray
from ..recipes.ids import read_id
from ..recipes.options import RECIPE
from ..recipes.styles import STYLES
from .boxes import Boxes, boxes_below
from .look import Look
from .marks import EndMarks, mark_ends
from .strokes import Complexes, Strokes
from .walls import border_of, walls_of

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt
    from .corridors import Corridors
    from .illustration import Illustration
    from .net import NetGuides
    from .organic import Organic
    from .seams import Seams
    from .smoothing import SmoothBorder

USUAL_CELL = 15  # points
SURFACING = 0.42  # from a mouth's centre to where a line through the tunnel is lost to sight


class Linework(NamedTuple):
    """A maze's geometry, which a style turns into layers."""

    layout: Layout
    inner: Strokes  # the walls, but for a smooth border
    doors: list[Door | None]  # the start's and the finish's
    marks: EndMarks = EndMarks([], [], [])
    smooth: "SmoothBorder | None" = None
    solution: IntArray | None = None
    floor: Strokes | None = None  # of a woven maze, whose passages lie apart
    art: "PlacedArt | None" = None  # the picture that the maze fills
    organic: "Organic | None" = None  # where the cells lie, if the style has moved them
    boxes: Boxes | None = None  # to write a word in
    seams: "Seams | None" = None  # where passages wrap round
    corridors: "Corridors | None" = None  # which are drawn in place of the walls
    illustration: "Illustration | None" = None  # which is drawn in place of all else
    storeys: "Storeys | None" = None  # each floor's own linework, if there are several
    bands: IntArray | None = None  # of distance, where this is only one floor of a maze

    @property
    def walls(self) -> Strokes:
        return Strokes.concatenate([self.inner, self.smooth.border]) if self.smooth else self.inner

    @property
    def net(self) -> "NetGuides | None":
        """Where to cut, fold and glue, if the maze is a cube's."""
        if not self.layout.grid.folds:
            return None
        from .net import NetGuides

        return NetGuides(self.layout.grid.dimensions[0])

    @property
    def gaps(self) -> list[Door]:
        """The gaps in the outer wall: the ends' doors, and where passages wrap round."""
        return [*filter(None, self.doors), *(self.seams.gaps if self.seams else ())]

    @property
    def magnification(self) -> float:
        """How much larger than usual the cells must be, for thin corridors or small seam discs."""
        if self.illustration:
            return self.illustration.cell / USUAL_CELL
        if self.storeys:  # for the stairs' letters
            return 1.4
        if self.corridors and not self.organic:
            return max(1, round(0.27 / self.corridors.half, 1))
        return round(1 / self.seams.scale, 1) if self.seams else 1

    def centre(self, cell: Cell) -> complex:
        if self.storeys:
            return self.storeys.centre(cell)
        if self.organic:
            return self.organic.centre(cell)
        if self.corridors and self.corridors.centres is not None:
            return complex(self.corridors.centres[self.layout.grid.place_of(cell)])
        return complex(*self.layout.grid.route(np.array([cell]))[0])

    def path(self, route: FloatArray | None = None) -> Strokes | None:
        """Return the solution from door to door, by the grid's route or through the points in
        `route`.
        """
        if self.solution is None:
            return None
        grid = self.layout.grid
        before, after = ([door.middle] if door else [] for door in self.doors)
        points = np.vstack([*before, grid.route(self.solution) if route is None else route, *after])
        if not (self.floor or self.seams):
            return Strokes.single(points, grid.bends(points)).corners_only()
        crossed = self.seams.crossed(self.solution) if self.seams else {}
        is_jump = (abs(np.diff(self.solution, axis=0)).max(axis=1) > 1) & grid.in_rows
        is_jump[[*crossed]] = True
        jumps = np.flatnonzero(is_jump)
        after_jumps, ends = jumps + len(before) + 1, []
        for jump, near, far in zip(
            jumps, points[after_jumps - 1], points[after_jumps], strict=True
        ):
            reach = (far - near) * SURFACING / 2
            gaps = crossed.get(int(jump))
            ends += [gap.middle for gap in gaps] if gaps else [near + reach, far - reach]
        points = np.insert(points, after_jumps.repeat(2), np.reshape(ends, (-1, 2)), axis=0)
        starts = np.r_[0, after_jumps + 1 + 2 * np.arange(len(jumps)), len(points)]
        return Strokes(points, starts).corners_only()

    def extras(self) -> Complexes:
        """Return points that bound what is drawn beside the walls, such as marks or a picture."""
        beside = self.art, self.boxes, self.seams, self.net, self.storeys
        others = (each.corners() for each in beside if each)
        return np.concatenate([self.marks.points(), *others])

    def figure(self) -> Strokes | None:
        """Return the outline of the solution's cells, if the solution was designed to draw
        something.
        """
        layout = self.layout
        if self.solution is None or not layout.reveals or layout.ends != layout.designed_ends:
            return None
        cells = np.zeros(layout.grid.shape, np.bool_)
        cells[tuple(self.solution.T)] = True
        return border_of(layout.grid, cells)


class Storeys(NamedTuple):
    """The linework of each floor, as if it lay alone."""

    grid: Floors
    floors: list[Linework]

    @property
    def shifts(self) -> Complexes:
        """How far each floor is moved."""
        return np.asarray(self.grid.offsets @ (1, 1j))

    def centre(self, cell: Cell) -> complex:
        floor, on_plan = locate(self.grid, cell)
        return self.floors[floor].centre(on_plan) + complex(self.shifts[floor])

    def corners(self) -> Complexes:
        """Return enough points to give the bounding box of the floors and their names."""
        top = self.shifts[0] - 0.55j * self.grid.gap
        return np.array([top, complex(*self.grid.extent)])


# The walls and doors of mazes that were drawn once, by the maze and by what shapes them in a look.
Traced = dict[tuple[int, str, str, bool], Linework]


def trace(
    layout: Layout,
    look: Look,
    arrow_scale: float = 1,
    framed: bool = False,
    room: complex | None = None,
    traced: Traced | None = None,
) -> Linework:
    """Work out a maze's geometry. The maze must have ends if the look shows its solution.

    An illustration or several floors are laid out to fill a `room`, in points across and down.
    The walls are kept in `traced` until the maze is next drawn, as a puzzle is for its answer.
    """
    if layout.illustrator:
        return _illustrated(layout, look, room)
    if layout.grid.floors > 1:
        linework = _with_floors(layout, look, room)
    elif layout.grid.has_polygons:
        linework = _on_one_floor(layout, look, {} if traced is None else traced)
    else:
        linework = _without_walls(layout, look)
    layout = linework.layout
    ends = [*zip(map(linework.centre, layout.ends or ()), linework.doors, strict=False)]
    walls, seams, corridors = linework.walls, linework.seams, linework.corridors
    in_the_way = Strokes.concatenate([walls, seams.outlines()]) if seams else walls
    corridor = 2 * corridors.half if corridors else None
    linework = linework._replace(
        marks=mark_ends(
            layout, look, ends, in_the_way, corridor, arrow_scale, framed, linework.art
        ),
        solution=solution(layout) if look.solution else None,
    )
    return _with_boxes(linework)


def _with_boxes(linework: Linework) -> Linework:
    """Add the boxes to write a word in, if the maze's activity has them."""
    activity, extent = linework.layout.activity, linework.layout.grid.extent
    if not (activity and activity.boxes):
        return linework
    letters = [item.text for item in activity.items[: activity.boxes]]
    return linework._replace(boxes=boxes_below(letters, linework.extras(), extent))


def art_of(layout: Layout) -> "PlacedArt | None":
    """Return the picture that a maze fills, if any. A pickle holds only its name, in the ID."""
    if layout.art or f"-{RECIPE['picture'].prefix}" not in (layout.recipe_id or ""):
        return layout.art
    from ..masks.art import load_art
    from ..masks.art.laying import lay_art

    return lay_art(load_art(read_id(layout.recipe_id)[0]["picture"]), layout.grid.plan)[1]


def _on_one_floor(layout: Layout, look: Look, traced: Traced) -> Linework:
    """Take a maze's walls and doors out of `traced`, or else work them out and put them in."""
    key = id(layout), look.style, look.outline, "outline" in look.given
    if key in traced:
        return traced.pop(key)
    traced[key] = _walled(layout, look, doors(layout, *layout.ends) if layout.ends else [None] * 2)
    return traced[key]


def _walled(layout: Layout, look: Look, openings: Sequence[Door | None]) -> Linework:
    """Return the walls and the gaps of a maze whose cells are polygons."""
    grid, art = layout.grid, art_of(layout)
    ends = [*openings]
    seams = smooth = organic = floor = corridors = None
    if grid.has_seams:
        from .seams import find_seams

        seams = find_seams(layout)
    gaps = seams.gaps if seams else []
    is_smooth = look.outline == "smooth" or (art and "outline" not in look.given)
    if STYLES[look.style].moves_cells:
        from .organic import make_organic

        smooth, organic = make_organic(layout, ends, gaps, art)
    elif is_smooth and not (layout.mask is None and (grid.rectilinear or grid.round or grid.folds)):
        from .smoothing import smooth_border

        smooth = smooth_border(layout, ends, gaps, art)
    if smooth:
        ends, gaps = smooth.gaps[:2], [*filter(None, smooth.gaps[2:])]
        seams = seams and seams._replace(gaps=gaps)
    if organic:
        walls, corridors = organic.walls, organic.corridors
    elif layout.woven:
        from .crossings import weave_walls

        walls, floor = weave_walls(layout, [*ends, *gaps])
    else:
        walls = smooth.walls if smooth else walls_of(layout, ends)
    linework = Linework(layout, walls, ends, smooth=smooth, floor=floor, art=art, organic=organic)
    return linework._replace(seams=seams, corridors=corridors)


def _with_floors(layout: Layout, look: Look, room: complex | None) -> Linework:
    """Return the walls and the doors of all the floors, arranged to fill a room if there is one."""
    assert isinstance(layout.grid, Floors)
    grid = layout.grid.arranged(room) if room else layout.grid
    layout, ends = layout._replace(grid=grid), [locate(grid, end) for end in layout.ends or ()]
    art = art_of(layout)
    floors = []
    for number in range(grid.floors):
        flat = layout.floor(number)._replace(art=art)
        own: list[Door | None] = [None, None]
        if any(floor == number for floor, _ in ends):
            (_, start), (_, finish) = ends
            designed = layout.designed_ends and (start, finish)
            flat = flat._replace(ends=(start, finish), designed_ends=designed)
            found = zip(doors(flat, start, finish), ends, strict=True)
            own = [door if floor == number else None for door, (floor, _) in found]
        floors.append(_walled(flat, look, own))
    storeys = Storeys(grid, floors)
    gaps: list[Door | None] = [None, None]
    for end, ((floor, _), cell) in enumerate(zip(ends, layout.ends or (), strict=True)):
        if door := floors[floor].doors[end]:
            gaps[end] = door._replace(cell=cell, middle=door.middle + grid.offsets[floor])
    walls = Strokes.concatenate(
        [*map(Strokes.moved, (each.walls for each in floors), storeys.shifts)]
    )
    return Linework(layout, walls, gaps, storeys=storeys)


def _without_walls(layout: Layout, look: Look) -> Linework:
    """Return the corridors of a maze whose cells are points.

    The corners of its extent stand for its walls, so that it can be fitted to a page.
    """
    from .overpasses import corridors_between_points

    corners = Strokes.from_rows(np.outer([0, complex(*layout.grid.extent)], [1, 1]))
    corridors = corridors_between_points(layout, STYLES[look.style])
    return Linework(layout, corners, [None, None], art=art_of(layout), corridors=corridors)


def _illustrated(layout: Layout, look: Look, room: complex | None) -> Linework:
    """Return the linework of a maze that has its own picture, whose corners stand for its walls."""
    from .illustration import illustrate

    picture = illustrate(layout, look, room)
    corners = Strokes.from_rows(np.outer([0, picture.size], [1, 1]))
    return Linework(
        layout, corners, [None, None], corridors=picture.corridors(), illustration=picture
    )
