"""A worksheet's exit and its route, as a key shows them. Lengths are in points."""

from itertools import pairwise

import numpy as np

from ..analysis.layout import Layout
from ..drawing.illustration import Illustration
from ..drawing.layers import Layer
from ..drawing.look import Look
from ..drawing.paper import Box, Placement
from ..drawing.placing import paint
from ..drawing.strokes import Complexes, Strokes
from ..drawing.typesetting import Typesetter
from ..drawing.worksheet.pen import EDGE, EM, Pen
from ..grids import Cell

PICTURE, PICTURE_LINE = 18, 0.45
WAY, ROUTE, STOP, STOP_ON_ROUTE = 0.75, 3, 3.5, 6  # the widths of lines and of dots


def exits_of(layout: Layout) -> dict[Cell, str]:
    """The emoji at each exit of a puzzle that has several."""
    items = layout.activity.items if layout.is_built and layout.activity else ()
    return {item.cell: item.text for item in items if item.role == "exit"}


def true_exit(layout: Layout) -> str | None:
    return exits_of(layout).get(layout.ends[1]) if layout.ends else None


def draw_exit(
    text: Typesetter, layout: Layout, look: Look, middle: complex, for_press: bool
) -> None:
    """Draw the true exit's picture as the sheet has it."""
    pen = Pen(look._replace(cell_size=1 / EM))  # so that its em is a point
    picture = pen.picture(true_exit(layout) or "", 0j, PICTURE, PICTURE_LINE)
    at = Placement(middle.real - EDGE, middle.imag - EDGE, 1 / EM, 0, Box(0, 0, 0, 0))
    paint(text, picture, at, for_press)


def draw_route(
    text: Typesetter, layout: Layout, picture: Illustration, look: Look, box: Box, for_press: bool
) -> Box:
    """Draw a sheet's ways as a small map with the right one in bold, and return its bounds."""
    assert layout.activity
    room = box.within(PICTURE / 2)
    ways = np.array([*picture.ways.values()])
    low = complex(ways.real.min(), ways.imag.min())
    width, height = np.ptp(ways.real), np.ptp(ways.imag)
    cell = min(room.width / width, room.height / height)
    corner = complex(room.left + (room.width - cell * width) / 2, room.top)
    origin = corner - cell * low
    route = [layout.grid.place_of((row, column)) for row, column in layout.activity.route.tolist()]
    stops = sorted({stop for way in picture.ways for stop in way})

    def lines(rows: Complexes, width: float, is_right: bool = False) -> Layer:
        color = look.solution_color if is_right else look.shade(0.7)
        return Layer("solution" if is_right else "walls", [Strokes.from_rows(rows)], color, width)

    def dots(places: list[int]) -> Complexes:
        return np.asarray(picture.centres[places][:, None] + np.array([0, 0.002]))

    layers = (
        lines(ways, WAY),
        lines(dots(stops), STOP),
        lines(np.array([picture.ways[way] for way in pairwise(route)]), ROUTE, is_right=True),
        lines(dots(route[:-1]), STOP_ON_ROUTE)._replace(color=look.wall_color),
        lines(dots(route[-1:]), PICTURE)._replace(color=look.shade(0)),  # behind the exit's picture
    )
    paint(text, layers, Placement(origin.real, origin.imag, cell, 0, box), for_press)
    draw_exit(text, layout, look, origin + cell * picture.centres[route[-1]], for_press)
    return box._replace(height=cell * height + PICTURE)
