"""Where a maze's walls, solution and ends lie, in cell sizes and with no colours or pens yet."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.border import Door, doors
from ..analysis.ends import solution
from ..analysis.layout import Layout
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
    from .organic import Organic
    from .seams import Seams
    from .smoothing import SmoothBorder


class Linework(NamedTuple):
    """A maze's geometry, which a style turns into layers."""

    layout: Layout
    walls: Strokes
    doors: list[Door | None]  # the start's and the finish's
    marks: EndMarks
    smooth: "SmoothBorder | None"
    solution: IntArray | None
    floor: Strokes | None = None  # of a woven maze, whose passages lie apart
    art: "PlacedArt | None" = None  # the picture that the maze fills
    organic: "Organic | None" = None  # where the cells lie, if the style has moved them
    boxes: Boxes | None = None  # to write a word in
    seams: "Seams | None" = None  # where passages wrap round

    def path(self, route: FloatArray | None = None) -> Strokes | None:
        """Return the solution from door to door, by the grid's route or through the points in
        `route`.
        """
        if self.solution is None:
            return None
        grid = self.layout.grid
        before, after = ([door.middle] if door else [] for door in self.doors)
        points = np.vstack([*before, grid.route(self.solution) if route is None else route, *after])
        if self.floor:
            from .crossings import split_at_tunnels

            return _in_pieces(split_at_tunnels(points))
        if self.seams:
            from .seams import split_at_seams

            return _in_pieces(split_at_seams(points))
        bends = grid.bends(points)
        return Strokes.single(_corners_only(points) if bends is None else points, bends)

    def extras(self) -> Complexes:
        """Return points that bound what is drawn beside the walls, such as marks or a picture."""
        others = (each.corners() for each in (self.art, self.boxes, self.seams) if each)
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


def _in_pieces(lines: list[FloatArray]) -> Strokes:
    return Strokes.concatenate([Strokes.single(_corners_only(line)) for line in lines])


def _corners_only(points: FloatArray) -> FloatArray:
    """Return a line's points without those at which it goes straight on."""
    turns = abs(np.diff(points, n=2, axis=0)).sum(axis=1) > 1e-9
    return points[np.concatenate([[True], turns, [True]])] if len(points) > 2 else points


def trace(
    layout: Layout,
    look: Look,
    arrow_scale: float = 1,
    framed: bool = False,
) -> Linework:
    """Work out a maze's geometry. The maze must have ends if the look shows its solution."""
    grid = layout.grid
    openings: list[Door | None] = [*doors(layout, *layout.ends)] if layout.ends else [None, None]
    smooth, organic, art = None, None, art_of(layout)
    is_smooth = look.outline == "smooth" or (art and "outline" not in look.given)
    if STYLES[look.style].moves_cells:
        openings, smooth, organic = _relaxed(layout, openings, art)
        walls = Strokes.concatenate([organic.walls, smooth.border])
    elif is_smooth and not (layout.mask is None and (grid.rectilinear or grid.round)):
        walls, openings, smooth = _outlined(layout, openings, art)
    else:
        walls = walls_of(layout, openings)
    floor = None
    if layout.woven:
        from .crossings import weave_walls

        walls, floor = weave_walls(layout, openings)
        walls = Strokes.concatenate([walls, smooth.border]) if smooth else walls
    seams = None
    if grid.wrap:
        from .seams import find_seams

        seams = find_seams(layout)
    in_the_way = Strokes.concatenate([walls, seams.outlines()]) if seams else walls
    marks = mark_ends(layout, look, openings, in_the_way, arrow_scale, organic, framed)
    cells = solution(layout) if look.solution else None
    linework = Linework(
        layout, walls, openings, marks, smooth, cells, floor, art, organic, seams=seams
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

    return lay_art(load_art(read_id(layout.recipe_id)[0]["picture"]), layout.grid)[1]


def _relaxed(
    layout: Layout, doors: list[Door | None], art: "PlacedArt | None"
) -> tuple[list[Door | None], "SmoothBorder", "Organic"]:
    """Return an organic maze's doors, border and curves. A book asks again, for its answer."""
    from .memory import remembered
    from .organic import make_organic, prepared

    def relax() -> tuple[list[Door | None], "SmoothBorder", "Organic"]:
        _, moved, smooth = _outlined(prepared(layout), doors, art)
        return moved, smooth, make_organic(layout, smooth, moved)

    # A shape's edge is a function, and the same cells may have another edge or none.
    maze = layout.passages.tobytes(), layout.ends, layout.reveals, layout.edge, layout.recipe_id
    return remembered(relax, layout, art, *maze)


def _outlined(
    layout: Layout, doors: list[Door | None], art: "PlacedArt | None"
) -> tuple[Strokes, list[Door | None], "SmoothBorder"]:
    """Return the walls, the doors and the border, along a picture's outline or a shape's edge."""
    from .art_outline import art_outline
    from .smoothing import smooth_outline

    return art_outline(layout, doors, art) if art else smooth_outline(layout, doors)
