"""Which stretches of a built-in picture's lines are drawn with its maze."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..grids.grid import BoolArray, IntArray
from ..masks.art import Art
from ..masks.art.laying import FINE, eroded, fill
from ..recipes.colors import Rgba
from .strokes import Complexes

PIXEL = 8  # of a picture's units, of which it has about 3,000 across
MARGIN = 4  # pixels round the picture
DOT_SPACING = 4  # pixels


class Zones(NamedTuple):
    """Parts of a picture, in pixels, and the colours that reach into its figure."""

    off_border: BoolArray  # all but a strip along the figure's rings
    bare_edge: BoolArray  # the drawing's edge, where no wall follows it
    floor_colors: set[Rgba]


@lru_cache(maxsize=32)
def zones_of(art: Art) -> Zones:
    canvas = [side // PIXEL + 2 * MARGIN for side in (art.height, art.width)]

    def area(rings: Sequence[IntArray]) -> BoolArray:
        return fill([FINE * ring // PIXEL + FINE * MARGIN for ring in rings], *canvas)

    figure, whole, colors = area(art.figure), area(art.figure[:1]), set()
    floor, beyond = eroded(figure, 4), eroded(~whole, 2)
    for color, rings in art.patches:
        whole |= (patch := area(rings))
        if (patch & floor).any():
            colors.add(color)
    return Zones(floor | eroded(~figure, 4), beyond & ~eroded(whole, 4), colors)


def lines_in(zone: BoolArray, rings: Sequence[IntArray], dotted: bool = False) -> list[Complexes]:
    """Return the stretches of some rings that lie in a zone, in the picture's units."""
    lines = []
    for ring in rings:
        corners = np.vstack([ring, ring[:1]]) @ (1, 1j)
        along = np.append(0, abs(np.diff(corners)).cumsum())
        steps = np.arange(0, along[-1], PIXEL)
        steps = steps if dotted else np.union1d(steps, along)
        points, is_corner = np.interp(steps, along, corners), np.isin(steps, along)
        y, x = ((at // PIXEL + MARGIN).astype(np.intp) for at in (points.imag, points.real))
        kept = zone[y, x]
        if dotted:
            kept &= np.arange(len(kept)) % DOT_SPACING < 2
        runs = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2)
        for first, after in runs[runs[:, 1] - runs[:, 0] > 1]:
            is_corner[[first, after - 1]] = True
            lines.append(points[first:after][is_corner[first:after]])
    return lines
