"""Scales arrays of pixels. Masks depend on every rounding here, which is as in Pillow 13."""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from math import ceil
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..grids.grid import BoolArray, ByteArray, FloatArray

BITS = 22  # after the point, in the weights of pixels that are bytes


def box_resized(grey: ByteArray, side: int) -> ByteArray:
    """Scale a picture to a square, in which each pixel is the mean of those that it covers."""
    return _resized(grey, (side, side), _box_rows)


def bilinear_resized(levels: NDArray[np.float32], shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Scale a small picture smoothly to this (height, width)."""
    return _resized(levels, shape, _bilinear_rows)


def full_blocks(marked: BoolArray, side: int) -> BoolArray:
    """Which square blocks are marked all over, to within one part in 255."""
    counts: NDArray[Any] = marked
    for _ in range(2):
        counts = np.array(
            [counts[top : top + side].sum(0, np.int32) for top in range(0, len(counts), side)]
        ).T
    areas = np.outer(*(np.minimum(side, size - np.arange(0, size, side)) for size in marked.shape))
    share = (np.float32(2**24) / areas.astype(np.float32)).astype(np.int64)
    return np.asarray((255 * counts.astype(np.int64) + areas // 2) * share >> 24 == 255)


def _resized(
    pixels: NDArray[Any], shape: tuple[int, ...], scale_rows: Callable[[Any, int], NDArray[Any]]
) -> NDArray[Any]:
    """Scale the width and then the height, or the other way for a tall picture."""
    height, width = shape
    if len(pixels) - height > 2 * max(0, pixels.shape[1] - width):
        return scale_rows(scale_rows(pixels, height).T, width).T
    return scale_rows(scale_rows(pixels.T, width).T, height)


def _windows(size: int, count: int, radius: float) -> tuple[NDArray[np.intp], FloatArray]:
    """For each of `count` new rows: its first old row, and how far off the rows from there lie.

    Distances are in rows of the coarser picture, and infinite for rows that are out of reach.
    """
    scale = size / count
    reach, centres = radius * max(scale, 1), (np.arange(count) + 0.5) * scale
    first, last = ((centres + side + 0.5).astype(np.intp).clip(0, size) for side in (-reach, reach))
    rows = first[:, None] + np.arange(2 * ceil(reach) + 1)
    distances = (rows - centres[:, None] + 0.5) * (1 / max(scale, 1))
    return first, np.where(rows < last[:, None], distances, np.inf)


def _box_rows(grey: ByteArray, count: int) -> ByteArray:
    firsts, distances = _windows(len(grey), count, 0.5)
    scaled = np.zeros((count, grey.shape[1]), np.uint8)
    for row, first, inside in zip(
        scaled, firsts, (distances > -0.5) & (distances <= 0.5), strict=True
    ):
        if len(covered := first + np.flatnonzero(inside)):
            total = grey[covered[0] : covered[-1] + 1].sum(axis=0, dtype=np.uint32)
            weight = int(0.5 + 2**BITS / len(covered))
            row[:] = np.minimum(255, (total * weight + 2 ** (BITS - 1)) >> BITS)
    return scaled


def _bilinear_rows(levels: NDArray[np.float32], count: int) -> NDArray[np.float32]:
    firsts, distances = _windows(len(levels), count, 1)
    weights = np.maximum(0, 1 - abs(distances))
    weights /= weights.cumsum(axis=1)[:, -1:]  # added in order, which `sum` does not promise
    scaled = np.empty((count, levels.shape[1]), np.float32)
    # New rows that are mixed from the same old ones are made together.
    for top, bottom in pairwise([*np.flatnonzero(np.diff(firsts, prepend=-1)), count]):
        # Term by term, since a matrix product rounds differently from one processor to another.
        terms = zip(weights[top:bottom].T, levels[firsts[top] :], strict=False)
        scaled[top:bottom] = reduce(
            iadd, (np.outer(share, row) for share, row in terms if share.any())
        )
    return scaled
