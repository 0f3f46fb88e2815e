"""A font's glyphs as pixels. IDs depend on these, so they owe nothing to a version of FreeType."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from fontTools.pens.basePen import BasePen

from ..fonts import open_font
from ..grids.grid import BoolArray
from .shapes import bounds

EM = 256  # pixels
BASELINE = 384  # how far down a glyph's box it lies


class GlyphBitmap(NamedTuple):
    """A glyph's ink, its offset from the pen, and how far it moves the pen."""

    ink: BoolArray
    right: int
    down: int
    advance: int


class Typeface:
    """A font whose glyphs can be turned into pixels.

    It must not be shared between threads, since a font's tables load lazily and unlocked.
    """

    def __init__(self, path: str | Path, option: str) -> None:
        self._font = open_font(path, option)
        self._glyphs = self._font.getGlyphSet()
        self.scale: float = EM / self._font["head"].unitsPerEm

    def number(self, character: str) -> int:
        return int(self._font.getGlyphID(self._font.getBestCmap()[ord(character)]))

    def rasterize(self, number: int) -> GlyphBitmap:
        """Draw a glyph in a box 4 ems wide and 2 high, and trim it."""
        glyph, pen = self._glyphs[self._font.getGlyphName(number)], _OutlinePen(self._glyphs)
        glyph.draw(pen)
        x0, y0, x1, y1 = np.array(pen.edges).reshape(-1, 4).T * self.scale
        # A pixel is in where the edges that cross its row, to its left, do not cancel out.
        heights = 1.5 * EM - 0.5 - np.arange(2 * EM)
        rows, edges = np.nonzero((y0 < heights[:, None]) != (y1 < heights[:, None]))
        rise = (y1 - y0)[edges]
        x = x0[edges] + (heights[rows] - y0[edges]) * (x1 - x0)[edges] / rise
        winding = np.zeros((2 * EM, 4 * EM), np.int16)
        columns = (x + EM + 0.5).astype(int).clip(0, 4 * EM - 1)
        np.add.at(winding, (rows, columns), np.sign(rise).astype(np.int16))
        ink = winding.cumsum(axis=1, dtype=np.int16) != 0
        down, across = bounds(ink) if ink.any() else (slice(0, 0), slice(0, 0))
        advance = int(glyph.width * self.scale)
        return GlyphBitmap(ink[down, across].copy(), int(across.start), int(down.start), advance)


class _OutlinePen(BasePen):  # type: ignore[misc]
    """Collects a glyph's outline as straight edges."""

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.edges: list[tuple[float, ...]] = []

    def _moveTo(self, point: Any) -> None:
        self.first = self.last = point

    def _lineTo(self, point: Any) -> None:
        self.edges.append((*self.last, *point))
        self.last = point

    def _qCurveToOne(self, control: Any, end: Any) -> None:
        t = np.arange(1, 9)[:, None] / 8
        for point in (1 - t) * (1 - t) * self.last + 2 * t * (1 - t) * control + t * t * end:
            self._lineTo(tuple(point))

    def _curveToOne(self, first: Any, second: Any, end: Any) -> None:
        t = np.arange(1, 9)[:, None] / 8
        inner = 3 * t * (1 - t) * ((1 - t) * first + t * second)
        for point in (1 - t) ** 3 * self.last + inner + t**3 * end:
            self._lineTo(tuple(point))

    def _closePath(self) -> None:
        self._lineTo(self.first)
