"""A user's own picture, prepared to lie beneath its maze."""

import numpy as np

from ..grids.grid import BoolArray, ByteArray
from ..masks.art.laying import eroded
from ..masks.channels import luma
from ..masks.ink import filled

# These are shares of the picture's longer side.
WIDEST_OUTLINE = 0.035
FRINGE = 0.005  # by which the figure's edge may miss the picture's
OUTLINE_DARK = 110  # the brightness of a drawn outline, at most


def within(pixels: BoolArray, reach: int) -> BoolArray:
    """Return the pixels that are at most `reach` from a true one."""
    return ~eroded(~np.pad(pixels, reach), reach * reach)[reach:-reach, reach:-reach]


def rim(floor: BoolArray, reach: int) -> BoolArray:
    """Return the pixels on either side of a figure's outer edge."""
    whole = np.pad(filled(floor), 1)
    return (within(whole, reach) & within(~whole, reach))[1:-1, 1:-1]


def without_outline(pixels: ByteArray, floor: BoolArray) -> ByteArray:
    """Return a picture without the dark line round it, which would run across the maze's doors."""
    width, fringe = (1 + int(share * max(floor.shape)) for share in (WIDEST_OUTLINE, FRINGE))
    pixels, band = pixels.copy(), rim(floor, width)
    beyond = (pixels[..., 3] > 0) & ~floor
    thick = within(~within(~beyond, fringe), 2 * fringe)
    pixels[beyond & ~thick & rim(floor, 2 * fringe), 3] = 0
    line = within(band & (luma(pixels) < OUTLINE_DARK), fringe) & band & floor
    _paint_over(pixels, line, floor & ~line & ~rim(floor, 2 * fringe))
    return pixels


def _paint_over(pixels: ByteArray, unknown: BoolArray, known: BoolArray) -> None:
    """Spread the colours of the known pixels over the unknown ones, a pixel at a time."""
    (rows, columns), known, left = np.nonzero(unknown), np.pad(known, 1), -1
    while len(rows) != left:
        left = len(rows)
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            reached = known[rows + 1 + down, columns + 1 + right]
            y, x = rows[reached], columns[reached]
            pixels[y, x, :3], known[y + 1, x + 1] = pixels[y + down, x + right, :3], True
            rows, columns = rows[~reached], columns[~reached]
