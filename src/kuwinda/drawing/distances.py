"""Colours cells by their distance from the start."""

import numpy as np

from ..analysis.ends import ends_of
from ..analysis.layout import Layout
from ..analysis.paths import distances
from ..engine.search import UNREACHED
from ..grids.grid import IntArray
from ..recipes.colors import Rgba
from .layers import Layer
from .linework import Linework
from .look import Look
from .strokes import Strokes
from .walls import border_of

BANDS = 32
# From yellow through green to violet, and steadily darker, so that the order shows in grey too.
STOPS = (255, 244, 170), (176, 226, 150), (104, 200, 180), (96, 160, 214), (138, 108, 200)


def bands_of(layout: Layout) -> IntArray:
    """Return each cell's band of distance from the start, or -1 if it cannot be reached."""
    moves = distances(layout, ends_of(layout)[0]).astype(np.int64)
    reached = moves != UNREACHED
    return np.where(reached, moves * BANDS // (moves[reached].max() + 1), -1).astype(np.int8)


def bands_in(linework: Linework) -> IntArray:
    return bands_of(linework.layout) if linework.bands is None else linework.bands


def band_color(band: int) -> Rgba:
    at = band / (BANDS - 1) * (len(STOPS) - 1)
    red, green, blue = (
        round(np.interp(at, range(len(STOPS)), part)) for part in np.transpose(STOPS)
    )
    return red, green, blue, 255


def distance_layers(linework: Linework, look: Look) -> list[Layer]:
    """Return a layer for each band of distance. Each extends under the next, to hide seams."""
    grid, bands, smooth = linework.layout.grid, bands_in(linework), linework.smooth
    present, layers = np.unique(bands[bands >= 0]).tolist(), []
    outlines = linework.organic.cell_outlines() if linework.organic else []
    for band, above in zip(present, [*present[1:], BANDS], strict=True):
        cells, color = (bands == band) | (bands == above), band_color(band)
        if outlines:
            ours = [outlines[cell] for cell in np.flatnonzero(cells[linework.layout.cells()])]
            layers.append(Layer("distances", [Strokes.through(ours)], color, fill="nonzero"))
            continue
        layers.append(Layer("distances", [border_of(grid, cells)], color, fill="evenodd"))
        if smooth and (margins := [polygon for cell, polygon in smooth.margins if cells[cell]]):
            layers.append(Layer("distances", [Strokes.through(margins)], color, fill="nonzero"))
    if smooth and look.background[3] == 255:  # hides the corners of cells that the outline cuts off
        points = np.concatenate([*smooth.rings, *(polygon for _, polygon in smooth.margins)])
        x, y = (np.array([part.min(), part.max()]) for part in (points.real, points.imag))
        outside = Strokes.through([x[[0, 1, 1, 0]] + 1j * y[[0, 0, 1, 1]], *smooth.rings])
        layers.append(Layer("outside", [outside], look.background, fill="evenodd"))
    return layers
