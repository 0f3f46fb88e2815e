"""Shapes and layers for a drawing that is laid out in ems."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...grids.figures import CIRCLE
from ...recipes.colors import Rgba
from ..art import icon_layers
from ..icons import load_icon
from ..layers import ITEMS, Item, Label, Layer, Stamp
from ..look import Look, blend
from ..marks import Badge, badge_items
from ..strokes import Complexes, Strokes

EM = 0.2  # cell sizes
EDGE = 0.15  # round the picture, for the lines' own width
DARK, LIGHT = 55, 175  # brightnesses
QUARTER = np.exp(0.5j * np.pi * np.linspace(0, 1, 5))


def in_cells(points: Complexes | complex) -> Complexes:
    return np.asarray(EM * (points + EDGE * (1 + 1j)))


def rounded(
    middles: Sequence[complex], widths: Sequence[float], height: float, radius: float
) -> Complexes:
    """Return a row of points round each of some boxes with round corners."""
    halves = np.array(widths)[:, None] / 2 - radius + 1j * (height / 2 - radius)
    corners = halves, -halves.conj(), -halves, halves.conj()
    ring = np.hstack([corner + radius * QUARTER * 1j**n for n, corner in enumerate(corners)])
    return np.asarray(np.array(middles)[:, None] + np.hstack([ring, ring[:, :1]]))


def circles(middles: Sequence[complex], width: float) -> Complexes:
    return np.asarray(np.array(middles)[:, None] + width / 2 * np.append(CIRCLE, 1))


@lru_cache(maxsize=64)
def _colored(emoji: str, size: float) -> list[Layer]:
    """Return the layers of a picture whose middle is at 0, after a line round all of them."""
    art: Any = load_icon(emoji, "practice", in_color=True)
    patches = icon_layers(art, 0j, size)
    edge = Strokes.concatenate([patch.shapes[0] for patch in patches])
    lightened = (patch._replace(color=_lightened(patch.color)) for patch in patches)
    return [Layer("art", [edge], patches[0].color), *lightened]


def _lightened(color: Rgba) -> Rgba:
    """Return a colour that a photocopier does not turn black, unless it is as dark as an eye."""
    brightness = 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2]
    share = max(0, LIGHT - brightness) / (256 - brightness) * (brightness > DARK)
    return blend(color, (255, 255, 255, 255), share)


def _moved(shape: Strokes, by: complex) -> Strokes:
    return shape._replace(points=shape.points + np.array([by.real, by.imag]))


class Pen:
    """Makes layers from shapes that are in ems, one to a row of an array."""

    def __init__(self, look: Look) -> None:
        self.look, self.ink, self.paper = look, look.wall_color, look.shade(0)

    def tint(self, color: Rgba, share: float, grey: float = 0) -> Rgba:
        return self.look.shade(grey) if self.look.is_colorless else blend(self.paper, color, share)

    def fill(self, role: str, shapes: Complexes, color: Rgba) -> Layer:
        return Layer(role, [Strokes.from_rows(in_cells(shapes))], color, fill="nonzero")

    def line(self, role: str, shapes: Complexes, width: float, color: Rgba | None = None) -> Layer:
        strokes = [Strokes.from_rows(in_cells(shapes))]
        return Layer(role, strokes, color or self.ink, width * EM * self.look.cell_size)

    def text(
        self, text: str, anchor: complex, is_bold: bool = True, is_left: bool = False
    ) -> Label:
        at = EM * (anchor + EDGE * (1 + 1j))
        return Label(ITEMS, text, at, EM, self.ink, is_bold=is_bold, is_left=is_left)

    def icon(self, value: Any, option: str, middle: complex, size: float) -> Iterator[Item]:
        return self._badge(load_icon(value, option, self.look.colors_icons), middle, size)

    def picture(self, emoji: str, middle: complex, size: float, outline: float) -> Iterator[Item]:
        """Return a picture in colour, with a line round it for a photocopy, or else in ink."""
        at, look = complex(in_cells(middle)), self.look
        icon = load_icon(emoji, "practice", not look.is_colorless)
        if not hasattr(icon, "patches"):
            return self._badge(icon, middle, size)
        stamp = Stamp((emoji, size, outline, self.ink), at)
        edge, *patches = _colored(emoji, EM * size)
        edge = edge._replace(color=self.ink, width=2 * outline * EM * look.cell_size)
        return (
            layer._replace(shapes=[_moved(layer.shapes[0], at)], stamp=stamp)
            for layer in (edge, *patches)
        )

    def _badge(self, icon: Any, middle: complex, size: float) -> Iterator[Item]:
        return badge_items(Badge(complex(in_cells(middle)), icon, EM * size, "", 0), self.look)
