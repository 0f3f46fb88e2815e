"""A logic maze's whole picture: the maze, its ends, its answer, and a small key to its rule."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...analysis.layout import Layout
from ...errors import warn
from ...grids.figures import STAR
from ...languages import words
from ...messages import Name
from ...puzzles.logic.maze import LogicMaze
from ..curves import rounded
from ..illustration import Illustration
from ..layers import Item, Layer
from ..look import Look
from ..strokes import Strokes
from . import roads, stones, streets
from .board import Board
from .pen import Pen, discs, heads

KEY = 0.95  # the height of the key, in cell sizes
USUAL_CELL = 48  # points
LANE = 0.105  # from a street's middle
GO = 30, 150, 84, 255


def _lanes(pen: Pen, board: Board) -> Iterator[Item]:
    """Yield the answer as a line that keeps to the right, with its direction at every move.

    Two right turns at one junction then hug their own corners, and do not meet.
    """
    route, color = board.route, pen.look.solution_color
    moves = np.diff(route)
    before, after = np.append(moves[0], moves), np.append(moves, moves[-1])
    corners = route + 1j * LANE * (before + after) / (1 + (before * after.conj()).real)
    line = rounded(Strokes.through([corners]).corners_only(), 0.2)
    yield Layer("solution", [line], color, 0.055 * pen.look.cell_size)
    yield pen.fill("solution", heads(route[:-1] + moves * (0.5 + 1j * LANE), moves, 0.16), color)


class Appearance(NamedTuple):
    maze: Callable[[Pen, Board], Iterator[Item]]
    key: Callable[[Pen, complex], Iterator[Item]]
    answer: Callable[[Pen, Board], Iterator[Item]] = _lanes
    way_width: float = streets.WIDTH


APPEARANCES = {
    "no-left-turn": Appearance(streets.town, streets.turning_key),
    "one-way": Appearance(streets.town, streets.one_way_key),
    "colors": Appearance(roads.colored_roads, roads.order_key),
    "jump": Appearance(stones.pond, stones.jump_key, stones.jumps),
}


def illustrate(layout: Layout, look: Look, room: complex | None) -> Illustration:
    assert isinstance(layout.activity_options, LogicMaze)
    for name in sorted(look.given & {"style", "outline", "distances", "wall_width"}):
        warn("{name} does nothing in a logic maze", name=Name(name))
    board, appearance = Board(layout), APPEARANCES[layout.activity_options.name]
    places = (board.pairs @ (layout.grid.width, 1)).tolist()
    ways = {(one, other): way for (one, other), way in zip(places, board.ways, strict=True)}
    size, layers = board.size + 1j * KEY, partial(_layers, board, appearance)
    return Illustration(size, board.centres, ways, appearance.way_width, layers, USUAL_CELL)


def _layers(board: Board, appearance: Appearance, look: Look) -> list[Item]:
    pen = Pen(look._replace(solution_color=look.wall_color) if look.theme == "ink" else look)
    items = [
        *appearance.maze(pen, board),
        *(appearance.answer(pen, board) if look.solution else ()),
        *_ends(pen, board),
        *appearance.key(pen, complex(board.size.real / 2, board.size.imag + KEY / 2)),
    ]
    return [item for item in items if getattr(item, "shapes", True)]


def _ends(pen: Pen, board: Board) -> Iterator[Item]:
    """Yield a star at the finish, and at the start its one way out, or else a ring."""
    (start, second), finish = board.route[:2], board.route[-1]
    color = pen.ink if pen.look.is_colorless else GO
    if any(board.at(item.cell) == start and not item.before for item in board.items):
        yield pen.line("ends", discs([start], stones.RADIUS + 0.04), 0.09, color)
    else:
        yield pen.fill("ends", discs([start], 0.27), color)
        yield pen.fill(
            "ends", heads(np.array([start]), np.array([second - start]), 0.27), pen.paper
        )
    yield from pen.outlined("ends", discs([finish], 0.29), pen.paper)
    yield pen.fill("ends", [finish + 0.6 * STAR], pen.look.solution_color)
    for end, centre, y in ("start", start, 0.2), ("finish", finish, board.size.imag - 0.2):
        text = words(pen.look.language)[f"label.{end}"]
        yield pen.text(text, complex(centre.real, y), 0.27, "label")
