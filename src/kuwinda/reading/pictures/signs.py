"""Where a square maze in a picture starts and finishes."""

from collections.abc import Sequence

import numpy as np

from ...analysis.tiles import STEPS
from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import BoolArray, FloatArray
from ...masks.shapes import bounds
from ...messages import Message
from ..enclosure import Enclosure, Opening, Walls, enclose
from ..found import MarkedEnds
from .ends import Ends, Gap, find_ends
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


Tips = dict[Cell, int | str | None]  # marked places, and any sign that is drawn there


def enclose_with_tips(sheet: Sheet, walls: Walls, solid: BoolArray) -> tuple[Enclosure, Tips]:
    """Find the maze's cells, and the places that may be marked as its ends."""

    def enclosure(porches: list[Cell]) -> Enclosure:
        found = enclose(walls, porches=porches)
        cells = found.cells & ~(solid & (found.openings == 0))
        if not cells.any():
            raise KuwindaError("it has no walls that enclose anything")
        return found._replace(cells=cells)

    found = enclosure([])
    tips = _tips(sheet, walls)
    if notched := [at for at, sign in tips.items() if isinstance(sign, int) and found.cells[at]]:
        cut = enclosure(notched)  # an arrow in a notch is outside, but one in the maze is not
        if len(cut.gaps) == len(found.gaps) and cut.cells.sum() > 0.9 * found.cells.sum():
            found = cut
    return found, tips


def marked_ends(sheet: Sheet, found: Enclosure, tips: Tips) -> tuple[MarkedEnds, list[Message]]:
    """Find the maze's ends, and any doubts about them."""
    middles = sheet.pixels(np.argwhere(np.ones(sheet.shape)) + 0.5)

    def place_of(point: FloatArray) -> Cell:
        return divmod(int(np.hypot(*(middles - point).T).argmin()), sheet.shape[1])

    gaps = [_gap(sheet, door, found.gaps) for door in found.gaps]
    within = {place: sign for place, sign in tips.items() if found.cells[place]}
    signs = _ends_within(sheet, within) if within and len(within) + len(gaps) == 2 else None
    start, goals, doubts = find_ends(
        sheet.inks, sheet.pitch, gaps, lambda point: bool(found.cells[place_of(point)]), signs
    )
    marks = MarkedEnds(None if start is None else place_of(start), [*map(place_of, goals)])
    return marks, doubts


def _gap(sheet: Sheet, door: Opening, doors: Sequence[Opening]) -> Gap:
    cell, porch = sheet.pixels(np.array([door.cell, door.porch]) + 0.5)
    outward = (porch - cell) / np.hypot(*(porch - cell))
    return Gap((cell + porch) / 2, outward, _inwardness_if_shared(sheet, door, doors))


def _ends_within(sheet: Sheet, tips: Tips) -> Ends:
    """Tell which of one or two marked cells is the start: a disc is, and a star is not."""
    places = sorted(tips, key=lambda place: (tips[place] == "star") - (tips[place] == "disc"))
    points = [sheet.pixels(np.add(place, 0.5)) for place in places]
    has_start = len(places) == 2 or "disc" in tips.values()
    return Ends(points.pop(0) if has_start else None, points, [])


def _patches(sheet: Sheet, places: np.ndarray) -> BoolArray:
    patches = sheet.sample(sheet.inks.stain, places, 0.5, PATCH, PATCH)
    firmest = patches[:, 5:8, 5:8].max(axis=(1, 2), keepdims=True, initial=0)
    return np.asarray(patches > np.maximum(firmest / 2, 0.5 * sheet.inks.level))


def _inwardness_if_shared(sheet: Sheet, door: Opening, doors: Sequence[Opening]) -> int:
    """Where two doors' arrows lie on each other, return 1 if this one's points in, or else -1."""
    for other in doors:
        if other != door and other.porch == door.porch:
            (patch,) = _patches(sheet, np.array([door.porch]))
            inward = SIGNS[(door.direction + 2) % 4] | SIGNS[other.direction]
            outward = SIGNS[door.direction] | SIGNS[(other.direction + 2) % 4]
            return int(np.sign((patch != outward).sum() - (patch != inward).sum()))
    return 0


def _tips(sheet: Sheet, walls: Walls) -> Tips:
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
