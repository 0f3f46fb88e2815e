"""Shapes and layers for a logic maze's picture. Lengths are in cell sizes."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...grids.figures import CIRCLE
from ...recipes.colors import Rgba
from ..layers import ITEMS, Item, Label, Layer
from ..look import Look, blend
from ..strokes import Complexes, Strokes

EDGE = 0.028  # the width of an outline
RING = np.append(CIRCLE, 1)
HEAD = np.array([0.6, -0.5 + 0.55j, -0.25, -0.5 - 0.55j])

Shapes = Sequence[Complexes] | Complexes  # a list of lines, or an array with one to a row


def discs(middles: Sequence[complex] | Complexes, radius: float) -> Complexes:
    return np.asarray(np.reshape(middles, (-1, 1)) + radius * RING)


def rectangle(middle: complex, size: complex) -> Complexes:
    return np.asarray(
        middle + np.array([-size, size.conjugate(), size, -size.conjugate(), -size]) / 2
    )


def heads(points: Complexes, headings: Complexes, size: float) -> Complexes:
    """Return an arrowhead at each point."""
    return np.asarray(points[:, None] + size * HEAD * (headings / abs(headings))[:, None])


class Pen:
    def __init__(self, look: Look) -> None:
        self.look, self.ink, self.paper = look, look.wall_color, look.shade(0)

    def tint(self, color: Rgba, share: float, grey: float = 0) -> Rgba:
        """Return a colour at this strength, or in black ink a shade of grey."""
        return self.look.shade(grey) if self.look.is_colorless else blend(self.paper, color, share)

    def fill(self, role: str, shapes: Shapes, color: Rgba | None = None) -> Layer:
        return Layer(role, _strokes(shapes), color or self.ink, fill="nonzero")

    def line(self, role: str, shapes: Shapes, width: float, color: Rgba | None = None) -> Layer:
        return Layer(role, _strokes(shapes), color or self.ink, width * self.look.cell_size)

    def outlined(
        self, role: str, shapes: Shapes, color: Rgba, edge: float = EDGE
    ) -> Iterator[Item]:
        yield self.fill(role, shapes, color)
        yield self.line(role, shapes, edge)

    def text(self, text: str, middle: complex, size: float, role: str = ITEMS) -> Label:
        return Label(role, text, middle + 0.36j * size, size, self.ink)

    def arrow(self, role: str, points: Complexes, width: float) -> Iterator[Item]:
        """Yield a line that ends in a head."""
        yield self.line(role, [points], width)
        yield self.fill(role, heads(points[-1:], np.diff(points[-2:]), 3.6 * width))


def _strokes(shapes: Shapes) -> list[Strokes]:
    return [Strokes.through([np.asarray(each, np.complex128) for each in shapes])] * bool(
        len(shapes)
    )
