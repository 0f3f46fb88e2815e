"""Reads each wall of a square maze from a picture, and says how sure the reading is."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from ...analysis.layout import Layout
from ...analysis.paths import regions
from ...analysis.tiles import beside
from ...errors import KuwindaError, warn
from ...grids import Cell
from ...grids.grid import BoolArray, FloatArray, IntArray
from ...limits import PICTURE_CELLS
from ...messages import Message
from ..enclosure import Walls
from ..found import Reading
from .evidence import Evidence, gather
from .sheet import Sheet
from .signs import enclose_with_tips, marked_ends
from .tones import Inks, max_pool
from .wall_grid import ACROSS, fit_wall_grid

HALVED = 0.08  # with this share of bare corners, the grid may be twice too fine
CLEAN = 0.05  # a reading with fewer flaws is not bettered
# Where ink is looked for on a step between two cells: along it, and in lanes from wall to wall.
ALONG, LANES = np.linspace(-0.6, 0.6, 45), np.linspace(-0.4, 0.4, 9)


class Attempt(NamedTuple):
    reading: Reading
    flaws: float  # 0 for a maze in one piece, clearly seen
    doubts: list[Message]  # about the walls
    end_doubts: list[Message]
    bare: float  # the share of corners with no wall
    sheet: Sheet

    def warn(self, has_ends: bool) -> None:
        """Issue the doubts. `has_ends` says that the user gave both, so they are not in doubt."""
        for doubt in self.doubts + ([] if has_ends else self.end_doubts):
            warn(doubt)

    def pixels(self) -> IntArray:
        """The middle of each cell."""
        return self.reading.positions(np.argwhere(self.reading.layout.cells()))

    def is_near(self, pixel: Cell) -> bool:
        return bool(np.hypot(*(self.pixels() - pixel).T).min() <= self.reading.reach)

    def crossings(self, path: IntArray, lanes: FloatArray = LANES) -> IntArray:
        """The pixels at which a path of cells meets ink that bars all of these lanes."""
        places = np.column_stack([self.reading.rows[path[:, 0]], self.reading.columns[path[:, 1]]])
        middles, is_across = (places[1:] + places[:-1]) / 2, np.diff(path[:, 1]) != 0
        inks, is_barred = self.sheet.inks, np.zeros(len(middles), np.bool_)
        sheet = self.sheet._replace(wall=max_pool(inks.wall, self.sheet.shrink))  # to miss no line
        for axis, offsets in enumerate([(ALONG, lanes), (lanes, ALONG)]):
            steps = is_across == axis
            ink = sheet.sample(sheet.wall, middles[steps], 0, *offsets) > inks.level
            bars: Any = sliding_window_view(ink.mT if axis else ink, len(ALONG) // 4, 1)
            is_barred[steps] = bars.any(axis=3).all(axis=2).any(axis=1)
        return (self.sheet.pixels(middles[is_barred]) * inks.scale).astype(np.int64)


def read_squares(inks: Inks) -> Attempt | None:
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
            attempts += filter(None, [_read(Sheet(inks, wall_grid, shrink, wall))])
        if attempts and attempts[-1].flaws < CLEAN and attempts[-1].bare < HALVED:
            break
    return min(attempts, key=lambda each: each.flaws + 0.05 * (each.bare >= HALVED), default=None)


def _read(sheet: Sheet) -> Attempt | None:
    if np.prod(sheet.shape) > 2 * PICTURE_CELLS.most or not (evidence := gather(sheet)):
        return None
    walls = evidence.walls(is_photo=not sheet.inks.is_flat)
    try:
        enclosure, tips = enclose_with_tips(sheet, walls, evidence.solid)
    except KuwindaError:
        return None
    cells, count = enclosure.cells, int(enclosure.cells.sum())
    unclear = evidence.unclear(cells)
    bare = float((~walls.posts())[1:, 1:][cells].mean())  # the share of corners with no wall
    if len(unclear) > 1 + 0.12 * count or bare > 0.6 or not enclosure.passages().any():
        return None
    if not _accounts_for_the_ink(sheet, evidence, walls, cells):
        return None

    marks, end_doubts = marked_ends(sheet, enclosure, tips)
    layout, box = enclosure.to_layout(marks)
    sizes, extra_doors = regions(layout)[1], max(0, len(enclosure.gaps) - 2)
    flaws = [
        1 - sizes.max() / count,
        min(1, extra_doors / 8),
        (len(unclear) + evidence.cluttered[cells].sum() / 4) / count,
        max(0, bare - 0.3),
        max(0, sheet.thickness - 0.55),  # as when the passages are taken for the walls
    ]
    if sum(flaws) > 0.75:
        return None
    scale = sheet.inks.scale
    reading = Reading(
        layout,
        np.arange(box[0].start, box[0].stop) + 0.5,
        np.arange(box[1].start, box[1].stop) + 0.5,
        reach=3 * sheet.pitch * scale,
        note=Message("it shows {size} cells", size=layout.grid.size),
        warp=lambda places: sheet.pixels(places) * scale,
        doors=[(row - box[0].start, column - box[1].start) for (row, column), _ in enclosure.doors],
    )
    doubts = _doubts(
        layout, sheet.pixels(unclear) * scale, len(sizes), extra_doors, sheet.inks.is_flat
    )
    return Attempt(
        reading, float(sum(flaws)), sheet.inks.doubts() + doubts, end_doubts, bare, sheet
    )


def _accounts_for_the_ink(sheet: Sheet, evidence: Evidence, walls: Walls, cells: BoolArray) -> bool:
    """Whether all the ink lies on the wall grid, as it does only in a square maze."""
    extent, block = sheet.inks.extent
    inked_area = (extent & np.logical_and.reduce(beside(extent))).sum() * block**2
    cell_area = abs(np.linalg.det(sheet.wall_grid.basis)) * sheet.shrink**2
    down, across = sheet.wall_grid.basis
    shear = abs(down @ across) / (np.hypot(*down) * np.hypot(*across))
    return bool(
        (cells.sum() + evidence.solid.sum()) * cell_area >= 0.6 * inked_area
        and evidence.cluttered[cells].sum() <= 2 + 0.15 * cells.sum()
        and _stray_ink(sheet, cells) <= min(0.3, 0.5 - shear)  # triangles fit a sheared grid
        and _slant(sheet, walls) <= 0.25
    )


def _stray_ink(sheet: Sheet, cells: BoolArray) -> float:
    """The ink where no square maze has any, against the ink overall. Slanted walls give about 1."""
    places, faint = np.argwhere(cells)[:: int(cells.sum()) // 1000 + 1], sheet.inks.level / 2

    def ink_at(spots: Any) -> float:
        return float(sheet.sample(sheet.wall, places, 0.5, spots, spots).clip(faint).mean() - faint)

    quarters = np.outer((-1, 1), np.linspace(0.45, 1.1, 4) * sheet.clear).ravel()
    return ink_at(quarters) / max(ink_at(np.linspace(-0.5, 0.5, 12, endpoint=False)), 1e-9)


def _slant(sheet: Sheet, walls: Walls) -> float:
    """How steeply the usual wall leaves its line. Hexagons lie like bricks, but zigzag."""
    slants, clear, steps = [0.0], sheet.clear, np.hypot(*sheet.wall_grid.basis.T)
    for axis, present in enumerate(walls if clear > 0.1 else ()):
        places = np.argwhere(present)[:: int(present.sum()) // 1000 + 1]
        offsets = ((-clear, clear), ACROSS) if axis else (ACROSS, (-clear, clear))
        profiles = sheet.sample(sheet.wall, places, np.roll([0, 0.5], axis), *offsets)
        one, other = (profiles if axis else profiles.mT).swapaxes(0, 1) @ np.exp(
            2j * np.pi * ACROSS
        )
        aside = np.median(abs(np.angle(one * other.conj()))) / (2 * np.pi)
        slants.append(aside * steps[axis] / (2 * clear * steps[1 - axis]))
    return max(slants)


def _doubts(
    layout: Layout, unclear: FloatArray, parts: int, extra_doors: int, is_flat: bool
) -> list[Message]:
    if len(unclear):
        row, column = unclear[0].astype(int).tolist()
        return [
            Message(
                "the reading is unsure: {count} of the walls could not be seen clearly, the first "
                "at pixel {place}; check the answer against the picture",
                count=len(unclear),
                place=(row, column),
            )
        ]
    passages = int(np.bitwise_count(layout.passages).sum()) // 2
    loops = passages - layout.cell_count + parts
    # One wall misread leaves a perfect maze with a loop, a shut part or another way out.
    if not is_flat and (parts > 1 or extra_doors or 0 < loops <= 1 + layout.cell_count // 200):
        return [
            Message(
                "the reading is unsure: it has a loop, a shut part or a third gap, as a misread "
                "wall would give; check the answer against the picture"
            )
        ]
    return []
