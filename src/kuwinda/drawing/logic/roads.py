"""Roads in three colours, each with a pattern that tells it without its colour."""

from collections.abc import Iterator

import numpy as np

from ..layers import Item
from ..strokes import Complexes
from .board import Board
from .pen import EDGE, Pen, discs

WIDTH, ROUNDABOUT = 0.22, 0.2
# Okabe and Ito's blue, orange and green, which the colour-blind tell apart; and each one's grey.
COLORS = ((0, 114, 178, 255), 0.75), ((240, 170, 20, 255), 0), ((60, 190, 140, 255), 0.18)
ALONG = np.array([0.32, 0.5, 0.68])


def _roads(pen: Pen, roads: Complexes, number: int) -> Iterator[Item]:
    """Yield roads of one colour: the first is solid, the second striped and the third dotted."""
    strength = 0.35 if pen.look.solution else 1  # an answer must show on them
    (color, grey), ink = COLORS[number], pen.look.shade(strength)
    yield pen.line("walls", roads, WIDTH + 2 * EDGE, ink)
    yield pen.line("paths", roads, WIDTH, pen.tint(color, strength, grey * strength))
    moves = np.diff(roads)
    spots = roads[:, :1] + moves * ALONG
    if number == 1:
        across = (0.5j * WIDTH * moves / abs(moves))[..., None] * [-1, 1]
        yield pen.line("paths", (spots[..., None] + across).reshape(-1, 2), 0.055, ink)
    elif number == 2:
        yield pen.fill("paths", discs(spots, 0.048), ink)


def colored_roads(pen: Pen, board: Board) -> Iterator[Item]:
    for number in range(len(COLORS)):
        items = (item for item in board.items if item.text == str(number + 1))
        roads = np.array([[board.at(item.before), board.at(item.cell)] for item in items], complex)
        yield from _roads(pen, roads.reshape(-1, 2), number)
    yield from pen.outlined("paths", discs(board.centres, ROUNDABOUT), pen.paper)


def order_key(pen: Pen, middle: complex) -> Iterator[Item]:
    """Yield the three colours in their order, and an arrow back to the first."""
    pen = Pen(pen.look._replace(solution=False))
    stops = middle + np.arange(4) - 1.5 - 0.12j
    for number in range(len(COLORS)):
        yield from _roads(pen, stops[None, number : number + 2], number)
        yield pen.text(str(number + 1), stops[number] + 0.5 - 0.3j, 0.24, "key")
    yield from pen.outlined("key", discs(stops, ROUNDABOUT), pen.paper)
    back = np.array([0.24j, 0.36j, -3 + 0.36j, -3 + 0.3j])
    yield from pen.arrow("key", stops[-1] + back, 0.03)
