"""Finds the passages of a maze of any shape, and the outside of it, with SciPy."""

from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import BoolArray, FloatArray, IntArray
from ...masks.shapes import bounds
from .ends import Gap
from .tones import Inks, max_pool

PASSAGE = 9  # pixels; the picture is shrunk until passages are about this wide
MOST_PIXELS = 6_000_000  # once shrunk


class Floor(NamedTuple):
    """The passages within a maze's outer wall, on a shrunk and cropped picture."""

    inks: Inks
    room: FloatArray  # from each pixel to the nearest wall
    open: BoolArray
    parts: IntArray  # each open pixel's, from 1
    outside: BoolArray
    half: float  # of a passage's usual width
    corner: FloatArray
    shrink: int

    def from_inks(self, point: Any) -> FloatArray:
        return np.asarray((point - self.corner) / self.shrink - 0.5)

    def to_picture(self, points: Any) -> FloatArray:
        return np.asarray(((points + 0.5) * self.shrink + self.corner) * self.inks.scale)

    def pixel(self, point: Any) -> Cell:
        row, column = self.to_picture(point).astype(int).tolist()
        return row, column

    def gaps(self) -> list[Gap]:
        """Each way out of the largest part, in row order and in the inks' pixels."""
        main = self.parts == 1 + np.bincount(self.parts.ravel())[1:].argmax()
        at_the_edge = main & ndimage.binary_dilation(self.outside)
        mouths, count = ndimage.label(ndimage.binary_dilation(at_the_edge, iterations=2))
        numbers = np.arange(1, count + 1)
        widest = ndimage.maximum_position(self.room * main, mouths, numbers) if count else []
        gaps, reach = [], int(self.half) + 3
        for at in np.array(widest, int):
            corner = np.maximum(0, at - reach)
            near = self.outside[tuple(map(slice, corner, at + reach + 1))]
            outward = np.argwhere(near).mean(axis=0) + corner - at
            middle = self.to_picture(at) / self.inks.scale
            gaps.append(Gap(middle, outward / max(1e-9, np.hypot(*outward))))
        return gaps


def find_floor(inks: Inks) -> Floor | None:
    """Find the passages that these inks show, or return None if they show no maze."""
    extent, block = inks.extent
    if inks.spacing < 3 or not extent.any():
        return None
    rows, columns = bounds(extent)
    top, left = (max(0, span.start - 1) * block for span in (rows, columns))
    box = np.s_[top : (rows.stop + 1) * block, left : (columns.stop + 1) * block]
    passage = float(inks.widths[:, 1].min())
    shrink = max(1, int(passage / PASSAGE))
    border = int(4 * passage / shrink) + 2
    strokes = _strokes(inks, box, shrink, border, least=passage / shrink)
    if not strokes.any():
        return None
    room = ndimage.distance_transform_edt(strokes == 0)
    ridges = room[(room == ndimage.maximum_filter(room, 3)) & (room > 1) & (room < border / 2)]
    half = float(np.median(ridges)) if len(ridges) else 0
    if not half or np.mean(abs(ridges / half - 1) < 0.45) <= 0.55:  # passages are of one width
        return None

    ball = min(2.2 * half, border - 1)
    depth, lengths = _depth(room, ball), _lengths(strokes)
    on_the_outside = np.unique(strokes[(strokes > 0) & (depth < 2)])
    if len(loose := on_the_outside[lengths[on_the_outside] < 6 * half]):  # an arrow or a letter
        strokes[np.isin(strokes, loose)] = 0
        room = ndimage.distance_transform_edt(strokes == 0)
        depth = _depth(room, ball)
    passable = (depth > 0) & (room > max(0.9, 0.3 * half))
    corner = np.array([top, left], float) - border * shrink
    floor = Floor(
        inks, room, passable, ndimage.label(passable)[0], depth <= 0, half, corner, shrink
    )
    return floor if passable.any() and _is_a_maze(floor, depth, lengths.max()) else None


def _strokes(inks: Inks, box: Any, shrink: int, border: int, least: float) -> IntArray:
    """Each stroke's number, or 0. One needs `least` pixels of firm ink, but the rest may be faint,
    so that a thin wall does not break."""
    ink = inks.wall[box] * (inks.wall[box] > 0.4 * inks.stain[box])  # without a solution's paint
    faint, firm = (max_pool(ink > share * inks.level, shrink) for share in (0.7, 1))
    if np.prod(np.add(faint.shape, 2 * border)) > MOST_PIXELS:
        raise KuwindaError("its passages are too many and too fine to solve on its pixels")
    labels, count = ndimage.label(faint, np.ones((3, 3)))
    is_firm = np.bincount(labels[firm], minlength=count + 1) > least
    return np.pad(labels * is_firm[labels], border)


def _lengths(strokes: IntArray) -> IntArray:
    """The length of each stroke, indexed by its number."""
    boxes = ndimage.find_objects(strokes)
    return np.array(
        [0, *(max(side.stop - side.start for side in box) if box else 0 for box in boxes)]
    )


def _depth(room: FloatArray, ball: float) -> FloatArray:
    """How far within the maze each pixel is. A ball too large for any gap is rolled round the maze,
    and all that it touches is outside."""
    return np.asarray(ndimage.distance_transform_edt(ndimage.label(room > ball)[0] != 1) - ball)


def _is_a_maze(floor: Floor, depth: FloatArray, longest_stroke: int) -> bool:
    parts = floor.parts
    sizes, walls, inside = np.bincount(parts.ravel())[1:], floor.room == 0, ~floor.outside
    return bool(
        sizes.max() > max(0.4 * sizes.sum(), 40 * floor.half**2, 0.12 * inside.sum())
        and 0.03 < walls[inside].mean() < 0.62
        and np.mean(depth[walls] > 1.5 * floor.half) > 0.25  # walls within, not only round it
        and longest_stroke > max(inside[bounds(inside)].shape) / 2  # as no letter is
        and np.mean(floor.room[parts == 1 + sizes.argmax()] > 2 * floor.half) < 0.2
    )
