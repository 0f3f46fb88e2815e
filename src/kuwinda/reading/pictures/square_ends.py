"""Where a square maze in a picture starts and finishes."""

from collections.abc import Sequence

import numpy as np

from ...analysis.tiles import STEPS
from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import BoolArray, FloatArray
from ...masks.shapes import bounds
from ..enclosure import Enclosure, Opening, Walls, enclose
from ..found import MarkedEnds
from .ends import Clues, Gap, SeenEnds, find_ends
from .inked_grid import InkedGrid
from .marks import Mark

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


def enclose_with_tips(inked: InkedGrid, walls: Walls, solid: BoolArray) -> tuple[Enclosure, Tips]:
    """Find the maze's cells, and the places that may be marked as its ends."""

    def enclosure(porches: list[Cell]) -> Enclosure:
        found = enclose(walls, porches=porches)
        cells = found.cells & ~(solid & (found.openings == 0))
        if not cells.any():
            raise KuwindaError("it has no walls that enclose anything")
        return found._replace(cells=cells)

    found = enclosure([])
    tips = _tips(inked, walls)
    if notched := [at for at, sign in tips.items() if isinstance(sign, int) and found.cells[at]]:
        cut = enclosure(notched)  # an arrow in a notch is outside, but one in the maze is not
        if len(cut.gaps) == len(found.gaps) and cut.cells.sum() > 0.9 * found.cells.sum():
            found = cut
    return found, tips


def marked_ends(inked: InkedGrid, found: Enclosure, tips: Tips) -> tuple[MarkedEnds, SeenEnds]:
    """Find the maze's ends: as places, and as they lie in the inks."""
    middles = inked.pixels(np.argwhere(np.ones(inked.shape)) + 0.5)

    def place_of(point: FloatArray) -> Cell:
        return divmod(int(np.hypot(*(middles - point).T).argmin()), inked.shape[1])

    gaps = [_gap(inked, door, found.gaps) for door in found.gaps]
    within = [place for place in tips if found.cells[place]]
    within.sort(key=lambda place: (tips[place] == "star") - (tips[place] == "disc"))
    clues = Clues(
        inked.pitch,
        gaps,
        lambda point: bool(found.cells[place_of(point)]),
        _room(inked, found),
        [inked.pixels(np.add(place, 0.5)) for place in within if len(within) + len(gaps) == 2],
    )
    ends = find_ends(inked.inks, clues)
    start, finish = (None if end is None else place_of(end) for end in (ends.start, ends.finish))
    return MarkedEnds(start, [finish] if finish else []), ends


def _room(inked: InkedGrid, found: Enclosure) -> Mark | None:
    """The one open space in a maze, if it lies at its middle."""
    passages = found.passages()
    # The corners with no wall are those that a way leads right round.
    corners = np.argwhere((passages[:-1, :-1] & 6 == 6) & (passages[1:, 1:] & 9 == 9)) + 1
    if not len(corners) or len(corners) < np.prod(np.ptp(corners, axis=0) + 1) * 0.8:
        return None
    middle, reach = corners.mean(axis=0), np.ptp(corners, axis=0).max() / 2 + 1
    if abs(np.argwhere(found.cells).mean(axis=0) + 0.5 - middle).max() > reach:
        return None
    return Mark(inked.pixels(middle), 1.3 * reach * inked.pitch)


def _gap(inked: InkedGrid, door: Opening, doors: Sequence[Opening]) -> Gap:
    cell, porch = inked.pixels(np.array([door.cell, door.porch]) + 0.5)
    outward = (porch - cell) / np.hypot(*(porch - cell))
    return Gap((cell + porch) / 2, outward, _inwardness_if_shared(inked, door, doors))


def _patches(inked: InkedGrid, places: np.ndarray) -> BoolArray:
    patches = inked.sample(inked.inks.stain, places, 0.5, PATCH, PATCH)
    firmest = patches[:, 5:8, 5:8].max(axis=(1, 2), keepdims=True, initial=0)
    return np.asarray(patches > np.maximum(firmest / 2, 0.5 * inked.inks.level))


def _inwardness_if_shared(inked: InkedGrid, door: Opening, doors: Sequence[Opening]) -> int:
    """Where two doors' arrows lie on each other, return 1 if this one's points in, or else -1."""
    for other in doors:
        if other != door and other.porch == door.porch:
            (patch,) = _patches(inked, np.array([door.porch]))
            inward = SIGNS[(door.direction + 2) % 4] | SIGNS[other.direction]
            outward = SIGNS[door.direction] | SIGNS[(other.direction + 2) % 4]
            return int(np.sign((patch != outward).sum() - (patch != inward).sum()))
    return 0


def _tips(inked: InkedGrid, walls: Walls) -> Tips:
    """The places with a mark or the end of a solution, and any sign that is drawn there."""
    stain, level, openings = inked.inks.stain, 0.6 * inked.inks.level, walls.openings()
    marked = np.zeros(inked.shape, np.bool_)
    marked[bounds(openings != 15)] = True
    marked &= (inked.sample(stain, inked.shape, 0.5, [0], [0])[..., 0, 0] > level) & (openings != 0)
    places = np.argwhere(marked)
    crossed = np.zeros(len(places), int)
    for direction, step in enumerate(np.array(STEPS)):
        drawn = inked.sample(stain, places, 0.5 + step / 2, [0], [0])[:, 0, 0] > level
        crossed += drawn & (openings[marked] >> direction & 1 == 1)
    places = places[crossed <= 1][:64]
    return {
        (row, column): _sign_of(patch)
        for (row, column), patch in zip(places.tolist(), _patches(inked, places), strict=True)
    }


def _sign_of(patch: BoolArray) -> int | str | None:
    likeness = {name: (patch & sign).sum() / (patch | sign).sum() for name, sign in SIGNS.items()}
    best = max(likeness, key=likeness.__getitem__)
    return best if likeness[best] > 0.5 else None
