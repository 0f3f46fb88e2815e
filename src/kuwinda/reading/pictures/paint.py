"""Green and red spots, which mark the ends in a picture."""

from typing import Any

import numpy as np

from ...grids.grid import BoolArray, FloatArray
from ..found import label_components
from .tones import Inks, max_pool


def hues(colors: Any) -> tuple[BoolArray, BoolArray]:
    """Tell which of these colours are green, and which red."""
    red, green, blue = np.moveaxis(colors.astype(np.int16), -1, 0)
    return (
        (green - red > 20 + green // 6) & (green - blue > 10),
        red - np.maximum(green, blue) > 25 + red // 4,
    )


def spots(inks: Inks, spacing: float) -> tuple[list[FloatArray], list[FloatArray]]:
    """The middles of the green spots and of the red, on or beside the maze, largest first."""
    if inks.image.mode != "RGB":
        return [], []
    step = max(1, int(spacing / 6))
    some = np.s_[::step, ::step]
    painted = (inks.stain[some] > inks.level) & (inks.wall[some] < 0.8 * inks.stain[some])
    extent, size = inks.extent
    blocks = np.argwhere(extent)
    low, high = (blocks.min(axis=0) - 2) * size, (blocks.max(axis=0) + 3) * size
    found: list[list[FloatArray]] = []
    colors = np.asarray(inks.image)[some]
    walls = colors[inks.strokes[some]]
    for hue, of_walls in zip(hues(colors[painted]), hues(walls), strict=True):
        paint = np.zeros_like(painted)
        paint[painted] = hue & (of_walls.sum() < len(walls) / 10)  # or any speck of one would do
        labels, _ = label_components(max_pool(paint, 2))
        points = np.argwhere(paint)
        spot = labels[tuple((points // 2).T)]
        areas = np.bincount(spot, minlength=1)
        found.append([])
        for number in np.argsort(-areas, kind="stable")[:8]:
            if areas[number] * step**2 < max(
                3 * step**2, spacing**2 / 16, areas.max() * step**2 / 8
            ):
                break
            pixels = points[spot == number] * step + 0.5
            if (low < pixels.mean(axis=0)).all() and (pixels.mean(axis=0) < high).all():
                if np.ptp(pixels, axis=0).max() > 4 * spacing:  # a solution, or the walls
                    found[-1] = []
                    break
                found[-1].append(pixels.mean(axis=0))
    return found[0], found[1]
