"""Tells ink from paper, whatever their colours and the light, and finds the maze among the ink."""

from copy import copy
from functools import cached_property, reduce
from math import ceil, sqrt
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from ...analysis.tiles import STEPS, beside
from ...grids.grid import BoolArray, ByteArray, FloatArray
from ...masks.shapes import bounds
from ...messages import Message
from ..found import label_components
from ..questions import SEVERAL_MAZES
from .marks import Mark, Scale, find_marks

WIDEST_INK = 0.12  # of the picture; anything dark and wider is a shadow or the table
QUICK_PIXELS = 2_500_000  # a picture is first looked at in about this size
GREY = 60  # of 255: channels that differ by no more show the walls' own colour
FAINTEST = 14  # of 255: less contrast than this is no ink


class Scan:
    """An opaque picture, in mode L or RGB."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._inks: dict[str, Inks] = {}

    @cached_property
    def colors(self) -> list[tuple[float, Any]]:
        """The fraction of the picture in each colour, greatest first, if it has few."""
        found = self.image.getcolors(1024) or []
        pixels = self.image.width * self.image.height
        return sorted(((count / pixels, color) for count, color in found), reverse=True)

    @cached_property
    def pixels(self) -> ByteArray:
        """As (height, width, channels)."""
        return np.atleast_3d(np.asarray(self.image))

    @property
    def is_flat(self) -> bool:
        """Whether it was drawn by a program, mostly in two colours."""
        return sum(share for share, _ in self.colors[:3]) > 0.85

    def scale_for(self, pixels: int) -> int:
        return ceil(sqrt(self.image.width * self.image.height / pixels))

    def inks(self, tone: str) -> "Inks":
        """The inks for "dark" or "light" walls, in the picture shrunk as far as its cells allow."""
        if tone not in self._inks:
            inks = Inks(self, tone, self.scale_for(QUICK_PIXELS))
            if inks.scale > 1 and inks.spacing < 11:
                inks = Inks(self, tone, max(1, int(inks.scale * inks.spacing / 14)))
            self._inks[tone] = inks.without_marks()
        return self._inks[tone]


class Inks:
    """A picture's ink, as two arrays.

    `stain` is how far each pixel is from the paper, and `wall` how far towards the walls' own
    colour, so that a solution in another colour is only a stain. Both are 0 to 255.
    """

    def __init__(self, scan: Scan, tone: str, scale: int) -> None:
        self.scan, self.scale, self.is_flat = scan, scale, scan.is_flat
        self.has_rival = False  # whether there is another maze as large
        self.has_every_color = False  # whether a line of any colour is wall
        self.is_unlike_a_maze = False
        self.marks: list[Mark] = []
        self.image = scan.image.reduce(scale) if scale > 1 else scan.image
        self.area = np.broadcast_to(True, self.image.size[::-1])  # the pixels that are looked at
        image = self.image if tone == "dark" else ImageChops.invert(self.image)
        if not self.is_flat and scale == 1:  # against grain, as shrinking does
            image = image.filter(ImageFilter.BoxBlur(0.5))
        self._measure(image, tone)
        self.strokes = self._find_strokes()

    def _measure(self, image: Image.Image, tone: str) -> None:
        channels = [np.asarray(band) for band in image.split()]
        self.is_even = self.is_flat or _is_evenly_lit(np.asarray(image.convert("L")))
        widest = 0 if self.is_even else widest_ink(image)
        depths = [below_the_paper(each, tone == "dark", widest) for each in channels]
        # Bands of rows, since every nth row could fall between all the walls.
        sample = np.arange(image.height) // 16 % ceil(sqrt(channels[0].size / 200_000)) == 0
        lead = depths[int(np.argmax([_busyness(channel[sample]) for channel in channels]))][sample]
        # Counted at the edges of strokes, so that a broad solution does not outvote thin walls.
        inked = lead > _otsu(lead)
        inked &= ~np.logical_and.reduce(beside(inked))
        color = [float(np.median(depth[sample][inked])) if inked.any() else 0 for depth in depths]
        self.wall, self.stain = wall_and_stain(depths, color)
        self.level = _ink_threshold(self.wall[sample])  # above it is ink

    def _find_strokes(self) -> BoolArray:
        """The ink that is in long strokes, as walls are and letters and specks are not.

        A frame round the page is rubbed out, or the way round the maze would be a passage.
        """
        ink = self.wall > self.level
        labels, sizes = label_components(ink)
        edges = np.bincount(labels[:, 1:][ink[:, 1:] & ~ink[:, :-1]], minlength=len(sizes) + 1)
        edges += np.bincount(labels[1:][ink[1:] & ~ink[:-1]], minlength=len(sizes) + 1)
        longest = [n for n in np.argsort(-edges)[:5] if edges[n] > 0.02 * edges.max()]
        for number in longest if len(longest) > 1 else ():
            if edges[number] < 2.1 * sum(ink.shape) and _is_frame(
                stroke := labels == number, edges[number]
            ):
                self.wall[_sliding_extreme(np.pad(stroke, 2), 5, np.maximum)] = edges[number] = 0
        return np.asarray((edges > 0.05 * edges.max())[labels])

    @cached_property
    def drawn(self) -> BoolArray:
        """The pixels that are not paper. In a drawing, that is any other colour, however pale."""
        if not self.is_flat:
            return np.asarray((self.stain > self.level) & self.area)
        paper = Image.new(self.image.mode, self.image.size, self.scan.colors[0][1])
        bands = map(np.asarray, ImageChops.difference(self.image, paper).split())
        drawn = (reduce(np.maximum, bands) > FAINTEST + 6) & self.area
        is_paper = drawn.sum() < 0.6 * self.area.sum()  # or the commonest colour is the walls'
        return np.asarray(drawn if is_paper else (self.stain > self.level) & self.area)

    def without_marks(self) -> "Inks":
        """Find the marks, and rub them out of the walls."""
        if self.passage > 5:
            scale = Scale(self.passage, float(self.widths[:, 0].min()), self.is_flat)
            self.marks, pixels = find_marks(self.wall > self.level, self.drawn, scale)
            self.wall = self.wall.copy()  # in a grey picture it may be the stain too
            for shift in (0, 0), *STEPS:  # with their soft edges
                at = tuple((pixels.T + shift).clip(0, np.subtract(self.wall.shape, 1)).T)
                self.wall[at], self.strokes[at] = 0, False
        return self

    def in_every_color(self) -> "Inks | None":
        """These inks with a line of any colour as a wall, or None if that changes nothing."""
        lines, walls = self.drawn.copy(), self.wall > self.level
        others = lines & ~_sliding_extreme(np.pad(walls, 2), 5, np.maximum)
        if not walls.any() or np.count_nonzero(others) < self.passage:
            return None
        other = copy(self)
        for measured in "widths", "extent":
            vars(other).pop(measured, None)
        lines &= ~_sliding_extreme(np.pad(self.stain > self.level, 1), 3, np.maximum)  # no halos
        other.wall = np.maximum(self.stain, lines * np.uint8(np.median(self.wall[walls])))
        other.stain = other.wall
        other.strokes, other.has_every_color = other._find_strokes(), True
        return other.without_marks()

    @cached_property
    def widths(self) -> FloatArray:
        """The usual width of a wall and of a passage, going across and going down."""
        return usual_widths(self.strokes)

    @property
    def passage(self) -> float:
        """The rough width of a passage."""
        return float(self.widths[:, 1].min())

    @property
    def spacing(self) -> float:
        """The pixels from one wall to the next, or 0 where there are none."""
        return float(self.widths.sum(axis=1).min())

    @cached_property
    def extent(self) -> tuple[BoolArray, int]:
        """The blocks that the maze covers, and their size in pixels."""
        size = ceil(1.3 * max(2, self.widths.sum(axis=1).min()))
        ink = self.wall > self.level
        busy = max_pool(ink, size) & max_pool(~ink, size)
        labels, sizes = label_components(busy)
        if not len(sizes):
            return busy, size
        strokes = max_pool(self.strokes, size) & busy
        inner = strokes & np.logical_and.reduce(beside(busy))
        votes = np.bincount(labels[inner if inner.any() else busy])
        self.has_rival = bool(np.count_nonzero(votes > max(12, votes.max() / 2)) > 1)
        return labels == votes.argmax(), size

    def doubt(self) -> Message | None:
        """Why its gaps cannot be trusted for the ends, if they cannot."""
        extent, size = self.extent
        strokes = (
            self.strokes & extent.repeat(size, 0).repeat(size, 1)[*map(slice, self.wall.shape)]
        )
        if self.has_rival or _is_parted(strokes, self.spacing):
            return SEVERAL_MAZES
        for edge in strokes[0], strokes[-1], strokes[:, 0], strokes[:, -1]:
            if edge.mean() < 0.4 and np.count_nonzero(edge[1:] & ~edge[:-1]) > 3:
                return Message("the maze runs off the picture")
        return None


def _is_parted(strokes: BoolArray, spacing: float) -> bool:
    """Whether a clear strip runs right across, between the outer walls of two mazes."""
    if not strokes.any():
        return False
    strokes, reach = strokes[bounds(strokes)], ceil(spacing / 3)
    for lines in strokes, strokes.T:
        inked = lines.any(axis=1)
        for first, last in np.flatnonzero(np.diff(inked)).reshape(-1, 2) + 1:
            sides = lines[max(0, first - reach) : first], lines[last : last + reach]
            is_wide = min(first, len(lines) - last) > max(2.5 * spacing, len(lines) / 5)
            if is_wide and all(side.any(axis=0).mean() > 0.72 for side in sides):
                return True
    return False


def _is_frame(stroke: BoolArray, edges: int) -> bool:
    """Whether a stroke is a large closed ring with no branch, which any line crosses only twice."""
    ring = stroke[bounds(stroke)]
    if edges > 2.1 * sum(ring.shape) or ring.size < stroke.size / 8:
        return False
    return bool(
        label_components(np.pad(~ring, 1, constant_values=True))[1][1:].sum() > ring.size / 3
    )


def max_pool(pixels: Any, size: int) -> Any:
    """The greatest value in each block."""
    for _ in range(2):
        lines = pixels[::size].copy()
        for offset in range(1, min(size, len(pixels))):
            others = pixels[offset::size]
            np.maximum(lines[: len(others)], others, out=lines[: len(others)])
        pixels = lines.T
    return pixels


def _sliding_extreme(levels: Any, width: int, choose: Any) -> Any:
    """The maximum or minimum in each square window of this width, found by doubling."""
    for _ in range(2):
        covered = 1
        while covered < width:
            step = min(covered, width - covered)
            levels, covered = choose(levels[:-step], levels[step:]), covered + step
        levels = levels.T
    return levels


def _is_evenly_lit(grey: ByteArray) -> bool:
    paper = max_pool(grey, max(2, max(grey.shape) // 10)).astype(int)
    middle, lightest = (int(grey.min()) + paper.max()) / 2, paper.max()
    return bool(np.mean(paper[paper >= middle] > lightest - 0.06 * (lightest - middle) - 4) > 0.9)


def widest_ink(image: Image.Image) -> int:
    return int(WIDEST_INK * sqrt(image.width * image.height)) + 2


def below_the_paper(channel: ByteArray, as_a_share: bool, width: int) -> ByteArray:
    """Measure how much darker than the paper each pixel is.

    The paper is the lightest within `width` pixels, or in all the picture if that is 0. Light that
    falls unevenly dims ink and paper alike, so dark ink is judged as a share.
    """
    if not width:
        return np.asarray(channel.max() - channel)
    wide = np.pad(channel, width - 1, mode="edge")
    paper = _sliding_extreme(_sliding_extreme(wide, width, np.maximum), width, np.minimum)
    depth = paper - channel
    if as_a_share:
        depth = depth * np.uint16(255) // np.maximum(paper, max(1, paper.max() // 2))
    return np.asarray(depth, np.uint8)


def wall_and_stain(depths: list[ByteArray], color: list[float]) -> tuple[ByteArray, ByteArray]:
    """Combine the channels' depths, given the depth of the walls' colour in each."""
    telling = [
        np.minimum(255, np.arange(256) * max(*color, 1) / max(part, 1)).astype(np.uint8)[depth]
        for part, depth in zip(color, depths, strict=True)
        if part >= max(color) / 2
    ]
    least, most = reduce(np.minimum, telling), reduce(np.maximum, telling)
    tint = np.maximum(most - least, GREY) - GREY  # so that dark paint is not a faint wall
    return np.maximum(least, tint) - tint, most


def _busyness(channel: ByteArray) -> float:
    return float(np.square(np.diff(channel.astype(np.float32), axis=1)).sum())


def _ink_threshold(depths: ByteArray) -> float:
    """The depth above which a pixel is ink.

    A little bold ink, as in a title, must not lift it above faint walls.
    """
    paper, bold = np.percentile(depths, (40, 97))
    return float(
        max(paper + FAINTEST, _otsu(np.minimum(depths, int(np.clip(bold, paper + 45, 255)))))
    )


def _otsu(levels: ByteArray) -> float:
    """The threshold that best parts these grey levels in two (Otsu's method)."""
    counts = np.bincount(levels.ravel(), minlength=256).astype(float)
    below, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    apart = (mass[-1] * below - mass * below[-1]) ** 2 / np.maximum(1, below * (below[-1] - below))
    return float(np.flatnonzero(apart >= apart.max() * 0.9999).mean())


def usual_widths(ink: BoolArray, narrowest: float = 0) -> FloatArray:
    """The usual run of ink and of paper, across and down. Gaps below `narrowest` do not count."""
    return np.array([_usual_runs(ink, narrowest), _usual_runs(ink.T, narrowest)])


def _usual_runs(ink: BoolArray, narrowest: float) -> tuple[float, float]:
    """Along rows: the commonest run of ink, and the shortest common run between two."""
    ink = ink[:: len(ink) // 400 | 1]
    rows, columns = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    lengths = np.diff(columns)
    gaps = lengths[1::2][np.diff(rows)[1::2] == 0]
    gaps = gaps[gaps >= narrowest]
    return (_usual(lengths[::2]), _usual(gaps)) if len(gaps) else (0, 0)


def _usual(lengths: Any) -> float:
    counts = np.bincount(lengths).cumsum()
    sizes = np.arange(1, len(counts))
    slack = np.rint(sizes * 0.12).astype(int)
    near = counts[np.minimum(sizes + slack, len(counts) - 1)] - counts[sizes - slack - 1]
    first = sizes[np.argmax(near >= 0.6 * near.max())]
    return float(np.median(lengths[(lengths >= 0.85 * first) & (lengths <= 1.3 * first + 0.8)]))
