"""Blurring and sampling a photo with NumPy alone, as a browser must. Lengths are in cell sizes."""

from typing import Any

import numpy as np

PIXELS = 4  # to a cell size


def blurred(image: Any, radius: float) -> Any:
    """Blur as a Gaussian of this deviation nearly would, by three running means each way."""
    reach = max(1, round(radius * PIXELS - 0.45))
    image = image.astype(np.result_type(image.dtype, np.float32))
    for _ in range(2 if radius * PIXELS < 1.3 else 6):
        sums = np.pad(image, ((reach + 1, reach), (0, 0)), "edge").cumsum(axis=0)
        image = ((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / (2 * reach + 1)).T
    return image


def sampled(image: Any, points: Any) -> Any:
    """The values at points, each from the four pixels round it."""
    height, width = image.shape
    y, x = (
        (points.imag * PIXELS - 0.5).clip(0, height - 1.001),
        (points.real * PIXELS - 0.5).clip(0, width - 1.001),
    )
    top, left = y.astype(np.intp), x.astype(np.intp)
    down, across = y - top, x - left
    upper, lower = (
        image[row, left] * (1 - across) + image[row, left + 1] * across for row in (top, top + 1)
    )
    return upper * (1 - down) + lower * down
