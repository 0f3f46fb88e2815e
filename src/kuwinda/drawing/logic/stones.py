"""Stepping stones in a pond, and the jumps between them."""

from collections.abc import Iterator
from random import Random

import numpy as np

from ..layers import Item, Label
from ..strokes import Complexes
from .board import Board
from .pen import EDGE, RING, Pen, discs, heads

RADIUS, NUMBER = 0.37, 0.42
WATER, STONE = (70, 170, 226, 255), (214, 200, 176, 255)
MOST_ARCS = 7  # more would be a tangle, so each jump then has only a short arrow
ALONG = np.linspace(0, 1, 17)
RIPPLE = np.linspace(-0.11, 0.11, 9) + 0.022j * np.sin(np.linspace(-np.pi, np.pi, 9))


def _stones(middles: Complexes, radius: float, random: Random) -> Complexes:
    turns = np.array([[7 * random.random() for _ in range(2)] for _ in middles])
    bumps = sum(0.04 * np.sin(n * np.angle(RING) + turns[:, n - 2, None]) for n in (2, 3))
    return np.asarray(middles[:, None] + radius * (1 + bumps) * RING)


def _hops(tails: Complexes, ends: Complexes, clear: float) -> Complexes:
    """Return an arc for each jump, which bows to its left and stops `clear` of each middle."""
    moves = (ends - tails)[:, None]
    shares = clear / abs(moves) + ALONG * (1 - 2 * clear / abs(moves))
    bow = (0.16 + 0.07 * abs(moves)) * 4 * shares * (1 - shares)
    return np.asarray(tails[:, None] + moves * shares - 1j * bow * moves / abs(moves))


def pond(pen: Pen, board: Board) -> Iterator[Item]:
    yield from pen.outlined("ground", [board.frame], pen.tint(WATER, 0.42, grey=0.1))
    between = board.centres.reshape(board.layout.grid.shape)[1:, 1:].reshape(-1, 1) - 0.5 - 0.5j
    yield pen.line("ground", between + RIPPLE, 0.02, pen.tint(WATER, 0.9, grey=0.45))
    stones = _stones(board.centres, RADIUS, Random(board.seed))
    yield pen.fill("ground", stones + 0.045j, pen.tint(WATER, 0.85, grey=0.35))
    yield from pen.outlined("walls", stones, pen.tint(STONE, 0.35))
    for item in board.items:
        yield pen.text(item.text, board.at(item.cell), NUMBER)


def jumps(pen: Pen, board: Board) -> Iterator[Item]:
    """Yield the answer: each landing's place in the order, and the jump from it."""
    route, color = board.route, pen.look.solution_color
    hops = _hops(route[:-1], route[1:], 0.3)
    if len(hops) > MOST_ARCS:
        headings = np.diff(route) / abs(np.diff(route))
        hops = route[:-1, None] + headings[:, None] * (0.24, 0.4)
    yield pen.line("solution", hops, 0.028, color)
    yield pen.fill("solution", heads(hops[:, -1], hops[:, -1] - hops[:, -2], 0.14), color)
    tags = route[1:-1] + 0.32 - 0.32j
    yield pen.fill("solution", discs(tags, 0.2), color)
    for number, tag in enumerate(tags.tolist(), 1):
        yield Label("order", str(number), tag + 0.09j, 0.26, pen.paper)


def jump_key(pen: Pen, middle: complex) -> Iterator[Item]:
    """Yield a jump of two from a stone that says so."""
    middles = middle + 0.12j + 0.75 * np.arange(-1, 2)
    yield from pen.outlined("key", _stones(middles, 0.26, Random(0)), pen.tint(STONE, 0.35))
    yield pen.text("2", middles[0], 0.3, "key")
    yield from pen.arrow("key", _hops(middles[:1], middles[2:], 0.1)[0] - 0.24j, 1.2 * EDGE)
