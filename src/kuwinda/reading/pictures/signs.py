"""Where a square maze in a picture starts and finishes."""

from collections.abc import Sequence

import numpy as np

from ...analysis.tiles import STEPS
from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import BoolArray
from ...masks.shapes import bounds
from ..enclosure import Enclosure, Opening, Walls, enclose
from ..found import MarkedEnds
from .paint import spots
from .sheet import Sheet

PATCH = np.linspace(-0.42, 0.42, 13)  # where a sign is looked at, in cells


def _signs() -> dict[int | str, BoolArray]:
    """An arrow in each direction, a disc and a star, as we draw them."""
    down, across = np.meshgrid(PATCH, PATCH, indexing="ij")
    shaft = (abs(down) < 0.1) & (abs(across + 0.2) < 0.17)
    arrow = shaft | (across > -0.06) & (abs(down) < 0.72 * (0.38 - across))
    radius, turn = np.hypot(down, across), np.arctan2(across, -down) * 5 / (2 * np.pi)
    star = radius < 0.19 + 0.24 * abs(2 * (turn % 1) - 1) ** 1.6
    arrows: dict[int | str, BoolArray] = {way: np.rot90(arrow, 1 - way) for way in range(4)}
    return {**arrows, "disc": radius < 0.3, "star": star}


SIGNS = _signs()


def enclose_with_ends(sheet: Sheet, walls: Walls, solid: BoolArray) -> tuple[Enclosure, MarkedEnds]:
    """Find the maze's cells and its ends.

    Green and red marks come first, then gaps with their arrows, then marks within.
    """

    def enclosure(porches: list[Cell]) -> Enclosure:
        found = enclose(walls, porches=porches)
        cells = found.cells & ~(solid & (found.openings == 0))
        if not cells.any():
            raise KuwindaError("it has no walls that enclose anything")
        return found._replace(cells=cells)

    found = enclosure([])
    green, red = spots(sheet.inks, sheet.pitch)
    if green:
        start, *goals = _places_of(sheet, green[:1] + red)
        return found, MarkedEnds(start, goals)

    tips = _tips(sheet, walls)
    if notched := [at for at, sign in tips.items() if isinstance(sign, int) and found.cells[at]]:
        cut = enclosure(notched)  # an arrow in a notch is outside, but one in the maze is not
        if len(cut.gaps) == len(found.gaps) and cut.cells.sum() > 0.9 * found.cells.sum():
            found = cut
    ways = {door: _inwardness(sheet, door, found.doors[:16]) for door in found.doors[:16]}
    entrances = [door.cell for door in ways if ways[door] > 0.25]
    exits = [door.cell for door in ways if ways[door] < -0.25]
    inside = [place for place in tips if found.cells[place]]
    if len(entrances) > 1 or len(exits) > 1:
        entrances, exits = [], []
    if len(entrances + exits) < 2 and len(inside) + len(found.gaps) == 2:
        inside.sort(key=lambda place: (tips[place] == "star") - (tips[place] == "disc"))
        if inside and not entrances and (tips[inside[0]] == "disc" or exits or len(inside) == 2):
            entrances = [inside.pop(0)]
        exits += inside
    elif not exits and len(red) == 1 and len(found.gaps) < 2:
        exits = _places_of(sheet, red)
    return found, MarkedEnds(entrances[0] if entrances else None, exits)


def _places_of(sheet: Sheet, pixels: list[np.ndarray]) -> list[Cell]:
    middles = sheet.pixels(np.argwhere(np.ones(sheet.shape)) + 0.5)
    return [divmod(int(np.hypot(*(middles - at).T).argmin()), sheet.shape[1]) for at in pixels]


def _patches(sheet: Sheet, places: np.ndarray) -> BoolArray:
    patches = sheet.sample(sheet.inks.stain, places, 0.5, PATCH, PATCH)
    firmest = patches[:, 5:8, 5:8].max(axis=(1, 2), keepdims=True, initial=0)
    return np.asarray(patches > np.maximum(firmest / 2, 0.5 * sheet.inks.level))


def _inwardness(sheet: Sheet, door: Opening, doors: Sequence[Opening]) -> float:
    """Score the arrow at a door: from 1 if it points in, to -1 if it points out."""
    (patch,) = _patches(sheet, np.array([door.porch]))
    inward, outward = SIGNS[(door.direction + 2) % 4], SIGNS[door.direction]
    for other in doors:
        if other != door and other.porch == door.porch:  # their arrows lie on each other
            inward, outward = (
                inward | SIGNS[other.direction],
                outward | SIGNS[(other.direction + 2) % 4],
            )
            return float(np.sign((patch != outward).sum() - (patch != inward).sum()))
    return float(patch[inward & ~outward].mean() - patch[outward & ~inward].mean())


def _tips(sheet: Sheet, walls: Walls) -> dict[Cell, int | str | None]:
    """The places with a mark or the end of a solution, and any sign that is drawn there."""
    stain, level, openings = sheet.inks.stain, 0.6 * sheet.inks.level, walls.openings()
    marked = np.zeros(sheet.shape, np.bool_)
    marked[bounds(openings != 15)] = True
    marked &= (sheet.sample(stain, sheet.shape, 0.5, [0], [0])[..., 0, 0] > level) & (openings != 0)
    places = np.argwhere(marked)
    crossed = np.zeros(len(places), int)
    for direction, step in enumerate(np.array(STEPS)):
        drawn = sheet.sample(stain, places, 0.5 + step / 2, [0], [0])[:, 0, 0] > level
        crossed += drawn & (openings[marked] >> direction & 1 == 1)
    places = places[crossed <= 1][:64]
    return {
        (row, column): _sign_of(patch)
        for (row, column), patch in zip(places.tolist(), _patches(sheet, places), strict=True)
    }


def _sign_of(patch: BoolArray) -> int | str | None:
    likeness = {name: (patch & sign).sum() / (patch | sign).sum() for name, sign in SIGNS.items()}
    best = max(likeness, key=likeness.__getitem__)
    return best if likeness[best] > 0.5 else None
