"""Reads each wall of a square maze from a picture, and says how sure the reading is."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from ...analysis.paths import regions
from ...analysis.tiles import beside
from ...errors import KuwindaError, warn
from ...grids import Cell
from ...grids.grid import BoolArray, IntArray
from ...limits import PICTURE_CELLS
from ...messages import Message
from ..enclosure import Walls
from ..found import Reading
from ..questions import CHOICE_OF_ENDS, NO_ENDS, SEVERAL_MAZES, which_ends
from .ends import SeenEnds, pixels_of
from .evidence import Evidence, gather
from .inked_grid import InkedGrid
from .square_ends import enclose_with_tips, marked_ends
from .tones import Inks, max_pool
from .wall_grid import ACROSS, fit_wall_grid

HALVED = 0.08  # with this share of bare corners, the grid may be twice too fine
CLEAN = 0.05  # a reading with fewer flaws is not bettered
FEWEST_CELLS = 9  # in a photo; fewer fit the edges of other things by chance


class Attempt(NamedTuple):
    reading: Reading
    flaws: float  # 0 for a maze in one piece, clearly seen
    unclear: list[Cell]  # the pixels of walls that may be there or not
    ends: SeenEnds
    bare: float  # the share of corners with no wall
    inked: InkedGrid
    sizes: IntArray  # of its regions

    @property
    def loops(self) -> int:
        layout = self.reading.layout
        passages = int(np.bitwise_count(layout.passages).sum()) // 2
        return passages - layout.cell_count + len(self.sizes)

    @property
    def may_be_misread(self) -> bool:
        """Whether it is nearly a perfect maze, as one misread wall would leave it."""
        is_nearly = len(self.sizes) > 1 or 0 < self.loops <= 1 + self.sizes.sum() // 200
        if self.inked.inks.is_flat:
            return bool(is_nearly and self.unclear)
        return bool(is_nearly or (self.unclear and self.loops))

    def misses_its_ends(self) -> bool:
        """Whether a mark lies between cells, as it may where the grid is not the maze's own."""
        ends = pixels_of(self.inked.inks, [end for end in self.ends[:2] if end is not None])
        away = (np.hypot(*(self.pixels() - end).T).min() for end in ends)
        return bool(
            max(away, default=0) > 0.47 * self.inked.pitch * self.inked.inks.scale and self.loops
        )

    def check_ends(self, given: int) -> None:
        """Ask for the ends unless they are clear. `given` is how many the user gave."""
        inks, ends = self.inked.inks, self.ends
        *_, second, first = 0, *np.sort(self.sizes)
        is_two = second > 0.6 * first and first + second > 0.85 * self.sizes.sum() > 12
        doubt = inks.doubt() or (SEVERAL_MAZES if is_two and ends.finish is None else None)
        choices = pixels_of(inks, ends.choices)
        if given < 2 and (doubt or len(choices) > 1 + given):
            raise which_ends(doubt or CHOICE_OF_ENDS, choices)
        # In a photo, or with one mark, an end may have been missed.
        if not given and (choices or (ends.finish is None and not inks.is_flat)):
            raise which_ends(NO_ENDS, choices)
        if not given and ends.start is not None and ends.finish is None:
            warn(
                "it has one gap and no mark, so the finish is suggested; "
                "set `start` and `finish` to choose"
            )

    def pixels(self) -> IntArray:
        """The middle of each cell."""
        return self.reading.positions(np.argwhere(self.reading.layout.cells()))

    def is_near(self, pixel: Cell) -> bool:
        return bool(np.hypot(*(self.pixels() - pixel).T).min() <= self.reading.reach)


def read_squares(inks: Inks) -> Attempt | None:
    """Read a square maze. Its flaws may be walls of another colour, if those leave it whole."""
    attempt = _best_fit(inks)
    is_flawed = inks.is_flat and (not attempt or attempt.flaws >= CLEAN)
    if not (is_flawed or (attempt and attempt.loops)):
        return attempt
    colored = inks.in_every_color()
    if not (other := colored and _best_fit(colored)):
        return attempt
    if not attempt or is_flawed:
        return other if other.flaws < CLEAN else attempt
    is_alike = np.array_equal(other.reading.layout.cells(), attempt.reading.layout.cells())
    is_whole = is_alike and len(other.sizes) <= len(attempt.sizes)
    return other if is_whole and other.loops < attempt.loops else attempt


def _best_fit(inks: Inks) -> Attempt | None:
    spacing, (extent, block) = inks.spacing, inks.extent
    if spacing < 2.5 or not extent.any():
        return None
    PICTURE_CELLS.check(int(extent.sum() * (block / spacing) ** 2))
    shrink = max(1, int(spacing / 18))
    # In a drawing a thin wall is as sure as a thick one, so shrinking must not fade it.
    image = Image.fromarray(max_pool(inks.wall, shrink) if inks.is_flat else inks.wall)
    image = image.reduce(1 if inks.is_flat else shrink)
    wall = np.asarray(image.filter(ImageFilter.BoxBlur(0.7)) if spacing >= 10 else image)
    across, down = inks.widths.sum(axis=1) / shrink
    pitch = spacing / shrink
    # A solution in the walls' own colour halves the spacing, and cells need not be square.
    skew = 0.02 if inks.is_flat else 0.12
    guesses = [(pitch, pitch, skew), (down, across, 1), (2 * pitch, 2 * pitch, skew)]
    guesses += [(pitch / 2, pitch / 2, skew)] * (inks.is_flat and pitch > 8)  # a tiny maze
    attempts: list[Attempt] = []
    for down, across, skew in guesses:
        if wall_grid := fit_wall_grid(wall, extent, block / shrink, (down, across), skew):
            attempts += filter(None, [_read(InkedGrid(inks, wall_grid, shrink, wall))])
        if attempts and attempts[-1].flaws < CLEAN and attempts[-1].bare < HALVED:
            break
    return min(attempts, key=lambda each: each.flaws + 0.05 * (each.bare >= HALVED), default=None)


def _read(inked: InkedGrid) -> Attempt | None:
    if np.prod(inked.shape) > 2 * PICTURE_CELLS.most or not (evidence := gather(inked)):
        return None
    walls = evidence.walls(is_photo=not inked.inks.is_flat)
    try:
        enclosure, tips = enclose_with_tips(inked, walls, evidence.solid)
    except KuwindaError:
        return None
    cells, count = enclosure.cells, int(enclosure.cells.sum())
    if count < FEWEST_CELLS and not inked.inks.is_flat:
        return None
    unclear = evidence.unclear(cells)
    bare = float((~walls.posts())[1:, 1:][cells].mean())  # the share of corners with no wall
    if len(unclear) > 1 + 0.12 * count or bare > 0.6 or not enclosure.passages().any():
        return None
    if not _accounts_for_the_ink(inked, evidence, walls, cells):
        return None

    marks, ends = marked_ends(inked, enclosure, tips)
    # A filled cell, or one with ink that touches its walls, may be an end that was not seen.
    blots = np.argwhere(cells & (evidence.solid | evidence.cluttered)) + 0.5
    if ends.finish is None and not ends.choices and 0 < len(blots) < 3:
        ends = SeenEnds(
            choices=[*([] if ends.start is None else [ends.start]), *inked.pixels(blots)]
        )
    layout, box = enclosure.to_layout(marks)
    sizes, extra_doors = regions(layout)[1], max(0, len(enclosure.gaps) - 2)
    flaws = [
        1 - sizes.max() / count,
        min(1, extra_doors / 8),
        (len(unclear) + evidence.cluttered[cells].sum() / 4) / count,
        max(0, bare - 0.3),
        max(0, inked.thickness - 0.55),  # as when the passages are taken for the walls
    ]
    if sum(flaws) > 0.75:
        return None
    scale = inked.inks.scale
    reading = Reading(
        layout,
        np.arange(box[0].start, box[0].stop) + 0.5,
        np.arange(box[1].start, box[1].stop) + 0.5,
        reach=3 * inked.pitch * scale,
        note=Message("it shows {size} cells", size=layout.grid.size),
        warp=lambda places: inked.pixels(places) * scale,
        doors=[(row - box[0].start, column - box[1].start) for (row, column), _ in enclosure.doors],
    )
    faint = pixels_of(inked.inks, [*inked.pixels(unclear)])
    return Attempt(reading, float(sum(flaws)), faint, ends, bare, inked, sizes)


def _accounts_for_the_ink(
    inked: InkedGrid, evidence: Evidence, walls: Walls, cells: BoolArray
) -> bool:
    """Whether all the ink lies on the wall grid, as it does only in a square maze."""
    extent, block = inked.inks.extent
    inked_area = (extent & np.logical_and.reduce(beside(extent))).sum() * block**2
    cell_area = abs(np.linalg.det(inked.wall_grid.basis)) * inked.shrink**2
    down, across = inked.wall_grid.basis
    shear = abs(down @ across) / (np.hypot(*down) * np.hypot(*across))
    return bool(
        (cells.sum() + evidence.solid.sum()) * cell_area >= 0.6 * inked_area
        and evidence.cluttered[cells].sum() <= 2 + 0.15 * cells.sum()
        and _stray_ink(inked, cells) <= min(0.3, 0.5 - shear)  # triangles fit a sheared grid
        and _slant(inked, walls) <= 0.25
    )


def _stray_ink(inked: InkedGrid, cells: BoolArray) -> float:
    """The ink where no square maze has any, against the ink overall. Slanted walls give about 1."""
    places, faint = np.argwhere(cells)[:: int(cells.sum()) // 1000 + 1], inked.inks.level / 2

    def ink_at(spots: Any) -> float:
        return float(inked.sample(inked.wall, places, 0.5, spots, spots).clip(faint).mean() - faint)

    quarters = np.outer((-1, 1), np.linspace(0.45, 1.1, 4) * inked.clear).ravel()
    return ink_at(quarters) / max(ink_at(np.linspace(-0.5, 0.5, 12, endpoint=False)), 1e-9)


def _slant(inked: InkedGrid, walls: Walls) -> float:
    """How steeply the usual wall leaves its line. Hexagons lie like bricks, but zigzag."""
    slants, clear, steps = [0.0], inked.clear, np.hypot(*inked.wall_grid.basis.T)
    for axis, present in enumerate(walls if clear > 0.1 else ()):
        places = np.argwhere(present)[:: int(present.sum()) // 1000 + 1]
        offsets = ((-clear, clear), ACROSS) if axis else (ACROSS, (-clear, clear))
        profiles = inked.sample(inked.wall, places, np.roll([0, 0.5], axis), *offsets)
        one, other = (profiles if axis else profiles.mT).swapaxes(0, 1) @ np.exp(
            2j * np.pi * ACROSS
        )
        aside = np.median(abs(np.angle(one * other.conj()))) / (2 * np.pi)
        slants.append(aside * steps[axis] / (2 * clear * steps[1 - axis]))
    return max(slants)
