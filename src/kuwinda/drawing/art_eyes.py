"""Keeps a colouring page's face apart from its walls, which are in the same ink.

A wall must meet an eye, or a way would open round it. So it stays whole, but turns pale.
"""

from collections.abc import Sequence

import numpy as np

from ..masks.art.laying import PlacedArt
from .art import on_grid
from .layers import Item, Layer
from .look import Look
from .relaxing import near_pairs
from .rims import Contours
from .strokes import Complexes, Strokes, ranges

REACH = 0.45  # cell sizes from an eye, within which a wall is pale
BRIDGE = 1.5  # cell sizes; the longest stretch between two pale ones that is pale too
STEP = 0.03  # cell sizes; the length of the pieces that a wall is judged in
PALE = 0.5  # of the way from the background to the walls' colour


def paled_near_eyes(walls: Sequence[Item], placed: PlacedArt, look: Look) -> list[Layer]:
    """Return layers that cover each wall's last stretch before a hole in the picture's figure."""
    if len(placed.art.figure) == 1:
        return []
    edge = Contours(on_grid(placed.art.figure, placed.corner, placed.scale))
    layers = []
    for layer in walls:
        if not isinstance(layer, Layer) or layer.fill or not layer.shapes:
            continue
        lines = np.concatenate([shape.lines(0.005) for shape in layer.shapes]).view(np.complex128)
        if stretches := _approaches(lines, edge, layer.width / look.cell_size):
            width = 1.2 * layer.width  # which hides the wall's soft edge too
            layers.append(Layer("art", [Strokes.through(stretches)], look.shade(PALE), width))
    return layers


def _approaches(lines: Complexes, edge: Contours, width: float) -> list[Complexes]:
    """Return the stretches of (n, 2) lines that lead to a hole, short of the wall round it."""
    tails, moves = lines[:, 0], lines[:, 1] - lines[:, 0]
    counts = np.ceil(abs(moves) / STEP).astype(np.intp)
    line, step = ranges(0 * counts, counts)
    moves = moves[line] / counts[line]
    middles = tails[line] + (step + 0.5) * moves
    count, points = len(middles), np.append(middles, edge.points)
    piece, near = near_pairs(points, np.arange(count), np.arange(count, len(points)), REACH)
    order = np.lexsort([abs(points[piece] - points[near]), piece])
    nearest = order[np.diff(piece[order], prepend=-1) > 0]
    piece, near = piece[nearest], near[nearest] - count
    along = edge.points[edge.next[near]] - edge.points[near]
    along /= abs(along)
    depth = ((middles[piece] - edge.points[near]) / along).imag
    is_across = abs((moves[piece] / along).imag) > 0.3 * abs(moves[piece])
    piece = piece[(edge.ring[near] > 0) & is_across & (depth > 1.2 * width) & (depth < REACH)]
    # A short wall between two eyes is pale throughout, or its middle would be a dot.
    is_apart = (np.diff(piece) > BRIDGE / STEP) | (np.diff(line[piece]) > 0)
    runs = np.split(piece, np.flatnonzero(is_apart) + 1)
    return [
        middles[run[[0, -1]]] + moves[run[0]] * np.array([-0.5, 0.5]) for run in runs if len(run)
    ]
