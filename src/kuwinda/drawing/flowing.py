"""The layers of the organic style, whose curves `organic.py` works out."""

import numpy as np

from .curves import flowing
from .distances import BANDS, band_color, bands_of
from .layers import Layer
from .linework import Linework
from .look import Look
from .organic import Organic
from .strokes import Strokes


def organic_layers(linework: Linework, look: Look) -> list[Layer]:
    """Draw the walls and the solution as flowing curves."""
    organic, smooth = linework.organic, linework.smooth
    assert organic and smooth
    layers = _distance_layers(linework, organic) if look.distances else []
    layers += _solution_layers(linework, organic, look)
    heavier = look.wall_width + min(look.wall_width, look.cell_size / 14)
    return [
        *layers,
        Layer("walls", [organic.walls], look.wall_color, look.wall_width),
        Layer("walls", [smooth.border], look.wall_color, heavier),
    ]


def _distance_layers(linework: Linework, organic: Organic) -> list[Layer]:
    """Return a layer for each band of distance. Each extends under the next, to hide seams."""
    outlines, bands = organic.cell_outlines(), bands_of(linework.layout)[linework.layout.cells()]
    present, layers = sorted({*bands[bands >= 0].tolist()}), []
    for band, above in zip(present, [*present[1:], BANDS], strict=True):
        cells = [outlines[cell] for cell in np.flatnonzero((bands == band) | (bands == above))]
        layers.append(
            Layer("distances", [Strokes.through(cells)], band_color(band), fill="nonzero")
        )
    return layers


def _solution_layers(linework: Linework, organic: Organic, look: Look) -> list[Layer]:
    if linework.solution is None:
        return []
    if linework.figure():
        outlines = organic.cell_outlines()
        cells = [outlines[cell] for cell in organic.numbers[tuple(linework.solution.T)]]
        return [Layer("solution", [Strokes.through(cells)], look.solution_color, fill="nonzero")]
    before, after = ([complex(*door.middle)] if door else [] for door in linework.doors)
    points = np.concatenate([before, organic.route(linework.solution), after])
    points[1:-1] += np.diff(points, n=2) / 4  # takes the corner off each turn at a fork
    width = 0.8 * look.path_width * linework.layout.grid.pitch**0.5
    return [Layer("solution", [flowing(Strokes.through([points]))], look.solution_color, width)]
