"""Works out how much of each pixel a layer covers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..engine.pixels import SUBPIXELS, draw_lines, fill_boxes
from ..grids.grid import ByteArray, FloatArray
from .layers import Layer

TOLERANCE = 0.05  # pixels that a flattened arc may stray
FILL_PIXELS = 2**22  # filled at a time


class BitField(NamedTuple):
    """The bits of a pixel's byte that hold the coverage."""

    shift: int = 0
    bits: int = 8

    @property
    def full(self) -> int:
        return (1 << self.bits) - 1


class FlatLayer(NamedTuple):
    """A layer as arrays of straight lines (x, y, x, y) in pixels. A filled shape is one array."""

    layer: Layer
    lines: Iterable[FloatArray]
    width: float
    corners: FloatArray = np.zeros((2, 2))  # of the box that it reaches, once that is worked out

    def paint(self, pixels: ByteArray, field: BitField, corner: tuple[int, int] = (0, 0)) -> None:
        """Add the coverage to the part of a picture that has this top left corner."""
        for lines in self.lines:
            rows, reach = lines[:, 1::2] - corner[1], self.width + 2
            if rows.size and rows.max() + reach > 0 and rows.min() - reach < len(pixels):
                self._paint(pixels, field, lines - 2 * corner if any(corner) else lines)

    def _paint(self, pixels: ByteArray, field: BitField, lines: FloatArray) -> None:
        if self.layer.fill:
            _fill(pixels, field, lines, self.layer.fill == "evenodd")
        elif self.layer.square:
            _boxes(pixels, field, lines, max(1, round(self.width)))
        else:
            width = max(1, self.width) if self.layer.role == "walls" else self.width
            subpixels = (lines * SUBPIXELS).round().astype(np.int64)
            draw_lines(pixels, subpixels, width / 2, field.shift, field.full)


def flatten(layer: Layer, cell: float, origin: FloatArray, zoom: float) -> FlatLayer:
    """Scale a layer to `cell` pixels a cell. The lines are made as they are read, once."""

    def in_cells() -> Iterator[FloatArray]:
        for shape in layer.shapes:
            if layer.fill:
                first, last = shape.points[shape.starts[:-1]], shape.points[shape.starts[1:] - 1]
                yield np.concatenate([shape.lines(TOLERANCE / cell), np.hstack([last, first])])
            else:
                yield from (batch.lines(TOLERANCE / cell) for batch in shape.batches(2**15))

    in_pixels = (lines * cell + np.tile(origin, 2) for lines in in_cells())
    return FlatLayer(layer, in_pixels, layer.width * zoom)


def _boxes(pixels: ByteArray, field: BitField, lines: FloatArray, width: int) -> None:
    """Draw lines on whole pixels, all equally thick, so that they print sharp."""
    corners = np.floor(lines + (0.5 - width / 2)).astype(np.int64)
    tail, head = corners[:, :2], corners[:, 2:]
    boxes = np.concatenate([np.minimum(tail, head), np.maximum(tail, head) + width], axis=1)
    fill_boxes(pixels, boxes.clip(0, pixels.shape[::-1] * 2), field.full << field.shift)


def _fill(pixels: ByteArray, field: BitField, lines: FloatArray, evenodd: bool) -> None:
    points = lines.reshape(-1, 2)
    low, high = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))
    fine = 8 if np.prod(high - low) < 2**16 else 1  # drawn large and reduced, for a smooth edge
    (left, top), (right, bottom) = np.clip([low, high], 0, pixels.shape[::-1]).astype(int)
    if left == right:
        return
    depth = max(1, FILL_PIXELS // (right - left))
    for row in range(top, bottom, depth):
        patch = pixels[row : min(row + depth, bottom), left:right]
        winding = _winding((lines - (left, row) * 2) * fine, *np.multiply(patch.shape, fine))
        inside = (winding & 1 if evenodd else winding) != 0
        cover = np.asarray(Image.fromarray(inside * np.uint8(field.full)).reduce(fine))
        beneath = patch & ((1 << field.shift) - 1)
        np.maximum(patch, cover << field.shift | beneath, out=patch)


def _winding(lines: FloatArray, height: int, width: int) -> np.ndarray:
    """Return each pixel's winding number: lines going down on its left, less those going up."""
    x0, y0, x1, y1 = lines.T
    first, after = (
        np.ceil(end(y0, y1) - 0.5).clip(0, height).astype(np.intp)
        for end in (np.minimum, np.maximum)
    )
    counts = after - first
    line = np.arange(len(lines)).repeat(counts)
    rows = np.arange(len(line)) + (first - counts.cumsum() + counts)[line]
    fall = (y1 - y0)[line]
    x = x0[line] + (rows + 0.5 - y0[line]) * (x1 - x0)[line] / fall
    crossings = np.zeros((height, width + 1), np.int8)
    np.add.at(
        crossings, (rows, np.rint(x).clip(0, width).astype(np.intp)), np.sign(fall).astype(np.int8)
    )
    return crossings.cumsum(axis=1, dtype=np.int8)[:, :-1]
