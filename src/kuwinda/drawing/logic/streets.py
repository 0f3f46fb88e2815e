"""A town's streets, for the rules about turning and about one-way streets."""

from collections.abc import Iterator
from random import Random

import numpy as np

from ..layers import Item
from .board import Board
from .pen import EDGE, Pen, discs, heads, rectangle

WIDTH = 0.44
GRASS, TREE = (120, 190, 96, 255), (52, 140, 72, 255)
ROOFS = (222, 104, 76, 255), (240, 180, 70, 255), (110, 140, 190, 255)
SIGN = 0.3  # the radius of one in the key
TURN = 0.16 * np.exp(0.5j * np.pi * np.linspace(2, 3, 7)) + 0.1 + 0.06j


def town(pen: Pen, board: Board) -> Iterator[Item]:
    yield from pen.outlined("ground", [board.frame], pen.tint(GRASS, 0.4, grey=0.1))
    yield from _blocks(pen, board)
    yield pen.line("walls", board.ways, WIDTH + 2 * EDGE)
    yield pen.line("paths", board.ways, WIDTH, pen.paper)
    arrows = np.array([[board.at(item.before), board.at(item.cell)] for item in board.items])
    if len(arrows):
        middles, moves = arrows.mean(axis=1), arrows[:, 1] - arrows[:, 0]
        color = pen.look.shade(0.4) if pen.look.solution else pen.ink
        yield pen.line("arrows", middles[:, None] + moves[:, None] * [-0.18, 0.05], 0.07, color)
        yield pen.fill("arrows", heads(middles + 0.09 * moves, moves, 0.22), color)
    elif not pen.look.solution:
        tails, moves = board.ways[:, :1], np.diff(board.ways)
        dashes = np.vstack([tails + moves * [0.28, 0.42], tails + moves * [0.58, 0.72]])
        yield pen.line("paths", dashes, 0.018, pen.look.shade(0.35))


def _blocks(pen: Pen, board: Board) -> Iterator[Item]:
    """Yield a house or some trees, seen from above, between each four crossings."""
    random = Random(board.seed)
    roofs: list[list[np.ndarray]] = [[] for _ in ROOFS]
    ridges, trees = [], []
    for row, column in np.ndindex(board.layout.grid.height - 1, board.layout.grid.width - 1):
        middle, turn = board.at((row, column)) + 0.5 + 0.5j, 1j ** random.randrange(4)
        if random.random() < 0.3:
            trees += [middle + turn * (0.08 + 0.07j), middle - turn * (0.09 + 0.08j)]
            continue
        corners = rectangle(0j, 0.38 + 0.28j)
        random.choice(roofs).append(middle + turn * corners)
        ridge = [corners[0], -0.08, corners[3], -0.08, 0.08, corners[1], 0.08, corners[2]]
        ridges.append(middle + turn * np.array(ridge))
    for color, shapes in zip(ROOFS, roofs, strict=True):
        yield from pen.outlined("ground", shapes, pen.tint(color, 0.75), EDGE / 2)
    yield pen.line("ground", ridges, EDGE / 2)
    yield from pen.outlined("ground", discs(trees, 0.11), pen.tint(TREE, 0.7, grey=0.3), EDGE / 2)


def _sign(pen: Pen, middle: complex, arrow: np.ndarray, is_barred: bool) -> Iterator[Item]:
    yield from pen.outlined("key", discs([middle], SIGN), pen.paper)
    yield from pen.arrow("key", middle + arrow, 0.05)
    if is_barred:
        color = pen.ink if pen.look.is_colorless else (214, 40, 40, 255)
        bar = middle + SIGN * 0.7 * np.array([-1 - 1j, 1 + 1j])
        yield pen.line("key", [*discs([middle], SIGN), bar], 0.055, color)


def turning_key(pen: Pen, middle: complex) -> Iterator[Item]:
    """Yield road signs: straight on and right are allowed, and left and turning back are not."""
    right = np.r_[-0.06 + 0.19j, TURN - 0.0j, 0.12 - 0.1j]
    back = np.r_[
        -0.1 + 0.17j, 0.1 * np.exp(1j * np.linspace(np.pi, 2 * np.pi, 9)) - 0.06j, 0.1 + 0.08j
    ]
    arrows = np.array([0.19j, -0.1j]), right, -right.conj(), back
    for number, arrow in enumerate(arrows):
        yield from _sign(pen, middle + 0.8 * (number - 1.5), arrow, number > 1)


def one_way_key(pen: Pen, middle: complex) -> Iterator[Item]:
    """Yield a one-way street, with the way along it allowed and the way against it barred."""
    street = np.array([[middle - 0.4, middle + 0.4]])
    yield pen.line("key", street, WIDTH + 2 * EDGE)
    yield pen.line("key", street, WIDTH, pen.paper)
    yield from pen.arrow("key", middle + np.array([-0.18, 0.09]), 0.065)
    for side in -1, 1:
        yield from _sign(pen, middle + 1.1 * side, side * np.array([0.18, -0.08]), side > 0)
