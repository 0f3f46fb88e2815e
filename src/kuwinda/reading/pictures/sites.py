"""The place in a picture where a maze was found, and the ink as it is measured there alone."""

from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from ...grids import Cell
from ...grids.grid import BoolArray, ByteArray, FloatArray
from ...masks.shapes import bounds
from .glare import without_glare
from .tones import (
    FAINTEST,
    QUICK_PIXELS,
    Inks,
    Scan,
    below_the_paper,
    max_pool,
    usual_widths,
    wall_and_stain,
    widest_ink,
)

MARGIN = 4  # passages beyond a maze, within which its arrows and marks lie
NARROWEST = 0.6  # of a passage; a narrower gap between strokes is only their texture
SURE_SCORE = 0.035  # photos of other things did not score as much


class Site(NamedTuple):
    """Where in a picture a maze seems to be."""

    tone: str  # of its walls
    area: BoolArray  # in blocks
    block: int  # pixels
    passage: float  # its rough width, in pixels
    floor: int  # the pixels of passage that it was found by
    score: float  # how large it is, and how like a maze
    has_rival: bool = False

    def holds(self, pixels: Any) -> Any:
        blocks = np.clip(pixels // self.block, 0, np.subtract(self.area.shape, 1))
        return self.area[tuple(blocks.T)]

    def rules_out(self, tone: str) -> bool:
        """Whether walls cannot be of this tone. Thick ones may have been taken for the floor."""
        return bool(tone != self.tone and self.floor > 0.62 * self.area.sum() * self.block**2)

    def share_of(self, other: "Site") -> float:
        """How much of another site lies in this one."""
        return float(self.holds(np.argwhere(other.area)[::5] * other.block).mean())

    def joined(self, other: "Site") -> "Site":
        blocks = np.indices(self.area.shape).T * self.block
        return self._replace(area=self.area | other.holds(blocks))

    def is_near(self, pixel: Cell) -> bool:
        away = np.hypot(*((np.argwhere(self.area) + 0.5) * self.block - pixel).T).min()
        return bool(away < MARGIN * self.passage)

    def inks(self, scan: Scan) -> Inks:
        return SiteInks(scan, self).without_marks()


class SiteInks(Inks):
    """The inks of one site. All that lies beyond it is left blank."""

    def __init__(self, scan: Scan, site: Site) -> None:
        self.site = site
        scale = min(scan.scale_for(QUICK_PIXELS), max(1, int(site.passage / 12)))
        super().__init__(scan, site.tone, scale)
        self.has_rival, self.is_unlike_a_maze = site.has_rival, site.score < SURE_SCORE

    def _measure(self, image: Image.Image, tone: str) -> None:
        rows, columns = (np.arange(n) * self.scale // self.site.block for n in image.size[::-1])
        self.area = area = self.site.area[rows][:, columns]
        box = grown(bounds(area), ceil(MARGIN * self.passage))
        area, widest = area[box], max(widest_ink(image), ceil(2 * self.passage))
        depths = [
            below_the_paper(np.asarray(band)[box], tone == "dark", widest) for band in image.split()
        ]
        # Nearly every block as wide as a passage holds a wall, so its darkest pixel is the walls'.
        block = ceil(1.2 * self.passage)
        inner = ~max_pool(~area, block)
        blocks = inner if inner.any() else max_pool(area, block)
        color = [float(np.median(max_pool(depth, block)[blocks])) for depth in depths]
        if tone == "dark" and not self.is_flat:
            grey = np.asarray(image.convert("L"))[box]
            depths = without_glare(depths, grey, area, self.passage, max(color))
        wall, stain = wall_and_stain(depths, color)
        paper = float(np.percentile(wall[area], 30))
        self.is_even, self.level = False, paper + max(FAINTEST, 0.4 * (max(color) - paper))
        self.wall, self.stain = np.zeros((2, image.height, image.width), np.uint8)
        self.wall[box] = area * (wall if self.is_flat else self._evened(wall, area))
        self.stain[box] = np.maximum(stain, self.wall[box])

    def _evened(self, wall: ByteArray, area: BoolArray) -> ByteArray:
        """Fill in thick walls that were shaded with a pen, and rub out thin lines beside them."""
        if np.mean(wall[area] > self.level) < 0.2:
            return wall
        filled = ndimage.uniform_filter(wall, ceil(self.passage / 10) | 1)
        thickness = usual_widths(area & (filled > self.level))[:, 0].min()
        return np.asarray(ndimage.grey_opening(filled, int(thickness / 3) | 1))

    @property
    def passage(self) -> float:
        return self.site.passage / self.scale

    @cached_property
    def widths(self) -> FloatArray:
        return usual_widths(self.strokes, NARROWEST * self.passage)

    @cached_property
    def extent(self) -> tuple[BoolArray, int]:
        size = ceil(1.3 * max(self.spacing, self.passage))
        return ndimage.binary_fill_holes(max_pool(self.strokes, size)), size


def grown(box: tuple[slice, slice], margin: int) -> tuple[slice, ...]:
    return tuple(slice(max(0, side.start - margin), side.stop + margin) for side in box)
