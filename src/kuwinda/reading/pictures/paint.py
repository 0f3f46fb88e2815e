"""Green and red spots, which may mark the ends in a picture."""

from typing import Any

import numpy as np

from ...grids.grid import BoolArray, FloatArray
from ...masks.shapes import bounds
from ..found import label_components
from .marks import Mark
from .tones import Inks, max_pool

DULLEST = 18  # of 255: a spot is at least this much greener or redder than the paper
SMALLEST, LONGEST = 1 / 60, 4  # a spot's area and its length, in cells
MOST_SPOTS = 8  # of a colour; so many are a pattern, or a dotted solution


def hues(colors: Any) -> tuple[Any, Any]:
    """Measure how green each of these colours is, and how red. Any other hue gives 0 or less."""
    red, green, blue = np.moveaxis(colors.astype(np.int16), -1, 0)
    return (
        np.minimum(green - red, 3 * (green - blue)),
        red - np.maximum(green, blue) - abs(green - blue) // 2,
    )


def spots(inks: Inks, spacing: float) -> tuple[list[Mark], list[Mark]]:
    """Find the green spots and the red, on or beside the maze, largest first."""
    extent, block = inks.extent
    if inks.image.mode != "RGB" or not extent.any():
        return [], []
    step = max(1, int(spacing / 10))
    box = tuple(
        slice(max(0, side.start - 2) * block, (side.stop + 2) * block, step)
        for side in bounds(extent)
    )
    colors, stain, wall = (each[box] for each in (np.asarray(inks.image), inks.stain, inks.wall))
    is_bare = stain <= inks.level / 2
    painted = ~is_bare & (wall < stain - stain // 10)
    painted &= ~_from_beyond(painted, box, inks.wall.shape)
    if not (painted.any() and is_bare.any() and inks.strokes[box].any()):
        return [], []
    paper = np.median(_some(colors, is_bare), axis=0)
    of_paint = hues(_without_tint(colors[painted], paper))
    of_walls = hues(_without_tint(_some(colors, inks.strokes[box]), paper))
    points, corner = np.argwhere(painted), np.array([side.start for side in box])
    is_firm = (stain[painted] > inks.level) & ~inks.strokes[box][painted]
    found = []
    for paint, walls in zip(of_paint, of_walls, strict=True):
        # Walls have a hue or coloured fringes, and a bright mark may have a pale halo.
        least = max(DULLEST, DULLEST / 2 + 1.5 * np.percentile(walls, 95), 0.35 * paint.max())
        patches = _patches(points[paint > least], SMALLEST * (spacing / step) ** 2)
        # A thin solution keeps little of its colour, and would otherwise fall into spots.
        lines = patches and _patches(points[(paint > DULLEST) & is_firm], 0) + patches
        if len(patches) == MOST_SPOTS or any(
            _length(line) * step > LONGEST * spacing for line in lines
        ):
            patches = []
        patches = [patch for patch in patches if not _is_art(colors, patch, spacing / step)]
        middles = (corner + patch.mean(axis=0) * step + 0.5 for patch in patches)
        found.append([*map(Mark, middles, (_length(patch) * step / 2 for patch in patches))])
    return found[0], found[1]


def _from_beyond(painted: BoolArray, box: tuple[slice, ...], shape: tuple[int, ...]) -> BoolArray:
    """The paint that runs out of a box into the rest of the picture, as a tablecloth's does."""
    labels, sizes = label_components(painted)
    runs_out = np.zeros(len(sizes) + 1, np.bool_)
    for lines, side, length in zip((labels, labels.T), box, shape, strict=True):
        runs_out[lines[0]] |= side.start > 0
        runs_out[lines[-1]] |= side.stop < length
    return np.asarray(runs_out[labels])


def _is_art(colors: Any, patch: Any, spacing: float) -> bool:
    """Whether a patch's colour covers many cells, as a picture's does beneath a maze."""
    stride = max(1, int(spacing / 2))
    color = np.median(colors[tuple(patch.T)], axis=0).astype(np.int16)
    alike = (abs(colors[::stride, ::stride] - color) < DULLEST / 2).all(axis=2)
    return bool(alike.sum() * stride**2 > (LONGEST * spacing) ** 2)


def _length(points: Any) -> int:
    return int(np.ptp(points, axis=0).max()) + 1


def _some(colors: Any, wanted: Any) -> Any:
    """A few thousand of the wanted pixels' colours."""
    places = np.flatnonzero(wanted)
    return colors[np.unravel_index(places[:: len(places) // 4000 + 1], wanted.shape)]


def _without_tint(colors: Any, paper: FloatArray) -> Any:
    """Take from these colours the tint that the paper, or the light on it, gives them."""
    share = np.minimum(1, colors.mean(axis=1, keepdims=True) / max(1, paper.mean()))
    return colors - share * (paper - paper.mean())


def _patches(points: Any, least: float) -> list[Any]:
    """Group the points that touch or nearly do, largest group first, and leave out the specks."""
    if not len(points):
        return []
    paint = np.zeros(points.max(axis=0) + 1, np.bool_)
    paint[tuple(points.T)] = True
    numbers = label_components(max_pool(paint, 2))[0][tuple((points // 2).T)]
    areas = np.bincount(numbers)
    return [
        points[numbers == number]
        for number in np.argsort(-areas, kind="stable")[:MOST_SPOTS]
        if areas[number] >= max(4, least, areas.max() / 8)
    ]
