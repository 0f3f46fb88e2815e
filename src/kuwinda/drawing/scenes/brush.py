"""Turns shapes into layers, in colour or as line art. Lengths are millimetres on a page of A4."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...grids.figures import CIRCLE
from ...recipes.colors import Rgba
from ..layers import Item, Layer, Picture
from ..look import Look, blend
from ..strokes import Complexes, Strokes
from .figures import Figure

OUTLINE, INNER_LINE, COLOR_OUTLINE = 0.55, 0.32, 0.22
SMALL = 13  # a figure under this size has finer lines
RING = np.append(CIRCLE, 1)
WHITE, DARK = (255, 255, 255, 255), (48, 36, 40, 255)

Shapes = Sequence[Complexes] | Complexes  # a list of lines, or an array with one to a row


class Placed(NamedTuple):
    """A figure on the page."""

    figure: Figure
    middle: complex
    size: float
    is_mirrored: bool = False

    def moved(self, points: Complexes) -> Complexes:
        return self.middle + self.size * (-points.conj() if self.is_mirrored else points)

    @property
    def body(self) -> Complexes:
        return self.moved(self.figure.body)

    @property
    def foot(self) -> complex:
        return self.middle + 0.5j * self.size * self.figure.size.imag


def ellipse(middle: complex, half_width: float, half_height: float) -> Complexes:
    return np.asarray(middle + half_width * RING.real + 1j * half_height * RING.imag)


class Brush:
    """Paints for a look, on a page where a cell is `pitch` wide."""

    def __init__(self, look: Look, pitch: float) -> None:
        self.look, self.pitch, self.is_ink = look, pitch, look.theme == "ink"
        self.ink, self.paper = (look.wall_color, look.shade(0)) if self.is_ink else (DARK, WHITE)

    def _strokes(self, shapes: Shapes) -> list[Strokes]:
        if not len(shapes):
            return []
        is_array = isinstance(shapes, np.ndarray)
        strokes = Strokes.from_rows(np.asarray(shapes)) if is_array else Strokes.through([*shapes])
        return [strokes._replace(points=strokes.points / self.pitch)]

    def _pen(self, width: float) -> float:
        return width / self.pitch * self.look.cell_size

    def fill(self, shapes: Shapes, color: Rgba, role: str = "art") -> Layer:
        return Layer(role, self._strokes(shapes), color, fill="nonzero")

    def line(self, shapes: Shapes, width: float, color: Rgba, role: str = "art") -> Layer:
        return Layer(role, self._strokes(shapes), color, self._pen(width))

    def area(self, shapes: Shapes, color: Rgba, width: float = INNER_LINE) -> Iterator[Layer]:
        """Yield closed shapes in a colour, or in line art as outlines that hide what is behind."""
        if self.is_ink:
            yield self.line(shapes, 2 * width, self.ink)
        yield self.fill(shapes, self.paper if self.is_ink else color)

    def gradient(self, low: complex, high: complex, colors: tuple[Rgba, Rgba]) -> Iterator[Layer]:
        """Yield a rectangle that changes colour downward, in bands too alike to tell apart."""
        steps = max(abs(one - other) for one, other in zip(*colors, strict=True)) // 2 + 1
        for step, top in enumerate(np.linspace(low.imag, high.imag, steps, endpoint=False)):
            bottom = min(high.imag, top + 2 * (high - low).imag / steps + 0.3)
            xs = np.array([low.real, high.real, high.real, low.real])
            band = xs + 1j * np.array([top, top, bottom, bottom])
            yield self.fill([band], blend(*colors, step / steps))

    def figures(self, placed: Sequence[Placed]) -> Iterator[Item]:
        """Yield figures that do not overlap. Copies of one share their layers."""
        kinds: dict[tuple[int, float, bool], list[Placed]] = {}
        for each in placed:
            kinds.setdefault((id(each.figure), each.size, each.is_mirrored), []).append(each)
        for copies in kinds.values():
            yield from self._copies(copies)

    def _copies(self, copies: list[Placed]) -> Iterator[Item]:
        figure, size = copies[0].figure, copies[0].size
        if figure.bitmap:
            extent = size * figure.size / self.pitch
            for each in copies:
                yield Picture("art", figure.bitmap, each.middle / self.pitch - extent / 2, extent)
            return

        def layer(shape: Strokes, color: Rgba, width: float = 0) -> Layer:
            points = [each.moved(shape.complexes) / self.pitch for each in copies]
            shapes = [shape._replace(points=at.view(np.float64).reshape(-1, 2)) for at in points]
            shapes *= bool(len(shape.points))
            if width:
                return Layer("art", shapes, color, self._pen(width))
            return Layer("art", shapes, color, fill="evenodd", repeats=len(shapes) > 1)

        weight = 0.65 if size < SMALL else 1
        if self.is_ink:
            yield layer(figure.silhouette, self.paper)
            yield layer(figure.darks, self.ink)
            yield layer(figure.lines, self.ink, INNER_LINE * weight)
            yield layer(figure.silhouette, self.ink, OUTLINE * weight * bool(figure.patches))
        else:
            if size >= SMALL and figure.patches:
                yield layer(figure.silhouette, DARK, 2 * COLOR_OUTLINE)
            yield from (layer(shape, color) for color, shape in figure.patches)
            yield from () if figure.patches else [layer(figure.darks, DARK)]
