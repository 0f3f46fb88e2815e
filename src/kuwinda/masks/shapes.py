"""Shapes that can be scaled to any grid, and the built-in ones.

An ID can name a built-in shape, so they use only arithmetic that every machine rounds alike.
"""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from ..grids.grid import BoolArray, FloatArray, IntArray
from .emoji import SILHOUETTES

BASELINE_BAR = 14  # pixels
Point = tuple[int, int]  # x and y
Edge = Callable[[FloatArray, FloatArray], BoolArray]  # whether points on a grid are in its shape


class Shape(NamedTuple):
    """An area that can be scaled to any grid.

    `covers(x, y, span)` tells whether cells `span` wide, at x and y from the middle, are in.
    """

    width: float
    height: float
    radius: float  # from the middle to the farthest point
    covers: Callable[[FloatArray, FloatArray, float], BoolArray]
    usual_width: int = 40  # cells across when no size is given
    coarsest: float = inf  # with wider cells than this, the shape's lines are lost
    filled: Callable[[], "Shape"] | None = None  # what to use then, if it is a line drawing
    baseline_gaps: tuple[tuple[float, float, float], ...] = ()  # a word's: left, right, baseline
    ends: tuple[tuple[float, float], ...] = ()  # a chain's start and finish, from the middle
    art: Any = None  # a picture's `Art`, which is laid on a grid by a rule of its own
    letters: "Shape | None" = None  # the word without its hooks, if it has any
    regular: str = ""  # its name in `REGULAR`, if it is one of those or a hole of that shape

    def joined_at_baseline(self) -> "Shape":
        """This word with a bar, a cell or more thick, across each gap between letters' bases."""

        def covers(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
            inside = self.covers(x, y, span)
            for left, right, baseline in self.baseline_gaps:
                top = baseline - max(1.3 * span, BASELINE_BAR)
                inside = inside | (
                    (y > top) & (y <= baseline) & (x > left - span) & (x < right + span)
                )
            return inside

        return self._replace(covers=covers)

    def inverted(self) -> "Shape":
        """What lies around the shape, with a frame to hold it together."""
        frame = 0.15 * min(self.width, self.height)
        return Shape(
            self.width + 2 * frame,
            self.height + 2 * frame,
            self.radius + frame,
            lambda x, y, span: ~self.covers(x, y, span),
            round(self.usual_width * (1 + 2 * frame / self.width)),
            regular=self.regular,
        )


def _circle(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    return x * x <= 1 - y * y


def _ring(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    return _circle(x, y, span) & (x * x >= 0.2 - y * y)


def _diamond(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    return np.abs(x) <= 1 + 1e-9 - np.abs(y)


LOBE = 0.5 + sqrt(0.5)


def _heart(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    """A diamond with a half circle on each upper side."""
    x, y = np.abs(x) - 0.5, y + (1 - LOBE) / 2 + 0.5
    return _diamond(x + 0.5, y - 0.5, span) | (x * x <= 0.5 - y * y)


COS_36, COS_72 = (sqrt(5) + 1) / 4, (sqrt(5) - 1) / 4
SIN_36, SIN_72 = sqrt(1 - COS_36 * COS_36), sqrt(1 - COS_72 * COS_72)


def _star(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    """Five lines cut it out, and a point of the star lies beyond one of them at most."""
    x, up = np.abs(x), (1 - COS_36) / 2 - y
    beyond = (up > COS_72).astype(np.uint8)
    for across, rise in (SIN_72, COS_72), (SIN_36, -COS_36):
        edge = (COS_72 - rise * up) / across
        beyond = beyond + (x > edge) + (-x > edge)
    return beyond <= 1


def _triangle(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    return (np.abs(x) <= 0.5 + 1e-9 + y / sqrt(3)) & (y <= sqrt(3) / 2)


def _hexagon(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    return (np.abs(x) <= 1 + 1e-9 - np.abs(y) / sqrt(3)) & (np.abs(y) <= sqrt(3) / 2)


GEOMETRIC = {
    "circle": Shape(2, 2, 1, _circle),
    "heart": Shape(2 * LOBE, 1 + LOBE, 1.35, _heart),
    "star": Shape(2 * SIN_72, 1 + COS_36, 1.09, _star),
    "diamond": Shape(2, 2, 1, _diamond),
    "ring": Shape(2, 2, 1, _ring),
}
REGULAR = {
    "triangle": Shape(2, sqrt(3), sqrt(1.75), _triangle, regular="triangle"),
    "hexagon": Shape(2, sqrt(3), 1, _hexagon, regular="hexagon"),
}
SHAPES = (*GEOMETRIC, *REGULAR, *SILHOUETTES)


class BuiltIn(str):
    """A name from an ID or a request, which never stands for a file."""


def is_built_in(mask: object) -> bool:
    return isinstance(mask, str) and mask in SHAPES


class PixelBlock(NamedTuple):
    """Pixels, and where their top left corner lies."""

    top: int
    left: int
    ink: BoolArray

    @property
    def bottom(self) -> int:
        return self.top + len(self.ink)

    @property
    def right(self) -> int:
        return self.left + int(self.ink.shape[1])


def merged(patches: Sequence[PixelBlock]) -> PixelBlock:
    """One patch with the ink of them all."""
    top, left = min(patch.top for patch in patches), min(patch.left for patch in patches)
    bottom, right = max(patch.bottom for patch in patches), max(patch.right for patch in patches)
    ink = np.zeros((bottom - top, right - left), np.bool_)
    for patch in patches:
        ink[patch.top - top : patch.bottom - top, patch.left - left : patch.right - left] |= (
            patch.ink
        )
    return PixelBlock(top, left, ink)


def bitmap(ink: BoolArray, usual_width: int) -> Shape:
    """The shape of the true pixels, with whatever margins they have."""
    return _pixels([PixelBlock(0, 0, ink)], *ink.shape)._replace(usual_width=usual_width)


def shape_from_patches(patches: Sequence[PixelBlock]) -> Shape:
    """The shape of patches that share no row and that each have ink, without margins."""
    tight = []
    for top, left, ink in patches:
        rows, columns = bounds(ink)
        tight.append(
            PixelBlock(top + int(rows.start), left + int(columns.start), ink[rows, columns])
        )
    top, left = min(patch.top for patch in tight), min(patch.left for patch in tight)
    moved = [PixelBlock(patch.top - top, patch.left - left, patch.ink) for patch in tight]
    return _pixels(moved, max(patch.bottom for patch in moved), max(patch.right for patch in moved))


def _pixels(patches: Sequence[PixelBlock], height: int, width: int) -> Shape:
    """The shape of some patches of ink. A cell is in it if the ink fills half of the cell."""
    counters = [*map(_SummedAreaTable, patches)]

    def covers(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
        reach = max(span, 1) / 2
        left, right, top, bottom = (
            np.floor(middle + 0.500001 + side).astype(np.int64)
            for middle in (x + width / 2, y + height / 2)
            for side in (-reach, reach)
        )
        near = (each for each in counters if each.top < bottom.max() and each.bottom > top.min())
        inked = sum(each.within(left, right, top, bottom) for each in near)
        return np.asarray(2 * inked >= (right - left) * (bottom - top))

    farthest = 1.0
    for patch in patches:
        rows = np.flatnonzero(patch.ink.any(axis=1))
        before = patch.left + patch.ink.argmax(axis=1)
        after = width - patch.right + patch.ink[:, ::-1].argmax(axis=1)
        aside = width / 2 - np.minimum(before, after)[rows]
        above = np.abs(patch.top + rows + 0.5 - height / 2) + 0.5
        farthest = (aside * aside + above * above).max(initial=farthest)
    return Shape(width, height, sqrt(farthest), covers)


class _SummedAreaTable:
    def __init__(self, patch: PixelBlock) -> None:
        self.top, self.left, self.bottom = patch.top, patch.left, patch.bottom
        self.height, self.width = patch.ink.shape
        self.totals = np.zeros((self.height + 1, self.width + 1), np.int32)  # above and to the left
        self.totals[1:, 1:] = patch.ink
        np.cumsum(self.totals, axis=1, out=self.totals)
        np.cumsum(self.totals, axis=0, out=self.totals)

    def within(self, left: IntArray, right: IntArray, top: IntArray, bottom: IntArray) -> IntArray:
        """The patch's ink in each of these boxes."""
        totals = self.totals
        left, right = ((x - self.left).clip(0, self.width).astype(np.intp) for x in (left, right))
        top, bottom = ((y - self.top).clip(0, self.height).astype(np.intp) for y in (top, bottom))
        if left.shape[0] == top.shape[-1] == 1 and len(top) <= self.height:
            # Cells in straight rows and columns: quicker.
            strips = totals[bottom.ravel()] - totals[top.ravel()]
            return np.asarray(
                strips.take(right.ravel(), axis=1) - strips.take(left.ravel(), axis=1)
            )
        inked = totals[bottom, right] - totals[top, right]
        return np.asarray(inked - totals[bottom, left] + totals[top, left])


def bounds(ink: BoolArray) -> tuple[slice, slice]:
    """The rows and columns within the blank margins. There must be some ink."""
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def trimmed(ink: BoolArray) -> BoolArray:
    return ink[bounds(ink)]
