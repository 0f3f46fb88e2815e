"""Brings back the ink that glare has faded, as on a whiteboard or glossy paper."""

from math import ceil

import numpy as np
from PIL import Image
from scipy import ndimage

from ...grids.grid import BoolArray, ByteArray
from .tones import max_pool

WHITE = 270  # the lightness of glare, which is past what the camera can show
MOST_GAIN = 4  # with more, the grain would pass for ink


def without_glare(
    depths: list[ByteArray], grey: ByteArray, area: BoolArray, passage: float, walls: float
) -> list[ByteArray]:
    """Deepen the ink of each channel where glare lies on it. `walls` is their usual depth.

    Glare veils paper and ink alike in white, so paper that is lighter than the rest may be under
    it. But that paper may only be out of a shadow, so ink is never made deeper than `walls`.
    """
    block = ceil(passage / 4)
    paper = ndimage.grey_closing(max_pool(grey, block), 3).astype(np.float32)
    usual = max(1, np.median(paper[max_pool(area, block)]))
    veil = paper / usual * (WHITE - usual) / (WHITE - paper)
    deepest = ndimage.maximum_filter(np.max([max_pool(each, block) for each in depths], axis=0), 3)
    coarse = np.minimum(veil, walls / deepest.clip(1), dtype=np.float32).clip(1, MOST_GAIN)
    height, width = grey.shape
    box = (0, 0, width / block, height / block)
    gain = np.asarray(
        Image.fromarray(coarse).resize((width, height), Image.Resampling.BILINEAR, box)
    )
    return [np.minimum(255, each * gain).astype(np.uint8) for each in depths]
