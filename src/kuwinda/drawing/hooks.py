"""Draws the hooks between a word's letters in fine lines, so that only the letters are read."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..grids.grid import BoolArray
from ..masks.shapes import Edge
from .layers import Layer
from .strokes import Strokes, point_on_arc, ranges

FINE = 0.45  # of the walls' usual width
AROUND = 0.62 * np.exp(2j * np.pi * np.arange(8) / 8)  # a wall this near a letter belongs to it


def with_fine_hooks(layers: Sequence[Layer], letters: Edge, wall_width: float) -> Iterator[Layer]:
    """Yield a style's layers, with the walls that are away from the letters made fine."""
    for layer in layers:
        if layer.role != "walls" or layer.fill or layer.width > 3 * wall_width or not layer.shapes:
            yield layer
            continue
        pieces = _in_short_pieces(Strokes.concatenate(layer.shapes))
        points = pieces.complexes
        samples = (points + np.roll(points, 1))[:, None] / 2 + AROUND
        is_near = np.asarray(letters(samples.real, samples.imag).any(axis=1))
        fine = layer._replace(width=FINE * wall_width, square=False)
        for kept, pen in (~is_near, fine), (is_near, layer):
            if (kept & pieces.drawn).any():
                yield pen._replace(shapes=[_only(pieces, kept).corners_only()])


def _in_short_pieces(strokes: Strokes) -> Strokes:
    """The same strokes, with a point at least once in each cell size."""
    heads = strokes.complexes
    tails = np.roll(heads, 1)
    counts = np.where(strokes.drawn, np.ceil(abs(heads - tails)).clip(1), 1).astype(np.int64)
    line, piece = ranges(0 * counts, counts)
    share = (piece + 1) / counts[line]
    points = point_on_arc(tails[line], heads[line], strokes.sweeps()[line], share).round(9)
    bends = None if strokes.bends is None else strokes.bends[line]
    starts = np.append(0, counts.cumsum())[strokes.starts]
    return Strokes(points.view(np.float64).reshape(-1, 2), starts, bends)


def _only(strokes: Strokes, kept: BoolArray) -> Strokes:
    """The parts of some strokes that arrive at the points which are kept."""
    arrives = kept & strokes.drawn
    used = arrives | np.roll(arrives, -1)
    starts = np.append(np.flatnonzero(~arrives[used]), np.count_nonzero(used))
    bends = None if strokes.bends is None else strokes.bends[used]
    return Strokes(strokes.points[used], starts, bends)
