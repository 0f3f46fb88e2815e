"""Glyphs as polygons, for icons and for text in a PNG."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen

from ..fonts import FONTS
from ..fonts.shaping import Shaper
from ..system.files import read_bytes
from .strokes import Complexes

_shipped_shaper = lru_cache(lambda path: Shaper(path.read_bytes()))


def shaper_for(font: str | Path) -> Shaper:
    return _shipped_shaper(font) if Path(font).parent == FONTS else Shaper(read_bytes(font, "font"))


def text_width(text: str, shaper: Shaper, line: slice = slice(None)) -> float:
    """Return the width of a text, or of one line of it, in ems."""
    return sum(placed.advance for placed in shaper.shape(text, line)) / shaper.em


def text_outlines(text: str, shaper: Shaper, line: slice = slice(None)) -> list[Complexes]:
    """Return a text's glyphs as polygons, in ems from the left end of its baseline, y down."""
    pen, advanced = _Polygons(shaper.em), 0
    for glyph, right, up, advance in shaper.shape(text, line):
        pen.origin = complex(advanced + right, up)
        shaper.font.draw_glyph_with_pen(glyph, pen)
        advanced += advance
    return [np.array(polygon).conj() / shaper.em for polygon in pen.polygons]


class _Polygons(BasePen):  # type: ignore[misc]
    def __init__(self, em: int) -> None:
        super().__init__()
        self.em, self.origin = em, 0j
        self.polygons: list[list[complex]] = []

    def _moveTo(self, point: Any) -> None:
        self.polygons.append([self.origin + complex(*point)])

    def _lineTo(self, point: Any) -> None:
        self.polygons[-1].append(self.origin + complex(*point))

    def _curveToOne(self, *points: Any) -> None:
        a, (b, c, d) = self.polygons[-1][-1], (self.origin + complex(*point) for point in points)
        bow = max(abs(a - 2 * b + c), abs(b - 2 * c + d)) / self.em
        pieces = 1 + int((700 * bow) ** 0.5)  # which keeps within a thousandth of an em
        for t in (n / pieces for n in range(1, pieces + 1)):
            self.polygons[-1].append(
                (1 - t) ** 3 * a + 3 * t * (1 - t) * (b + t * (c - b)) + t**3 * d
            )
