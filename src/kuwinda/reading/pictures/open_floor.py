"""Finds the passages of a maze of any shape, and the outside of it, with SciPy."""

from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import BoolArray, FloatArray, IntArray
from ...masks.shapes import bounds
from .ends import Gap
from .locating import EIGHT_WAYS, hull, stroke_lengths
from .marks import Mark
from .tones import Inks, max_pool

PASSAGE = 9  # pixels; a large picture is shrunk until passages are about this wide
FEW_PIXELS = 400_000  # a smaller one is shrunk less, to keep its narrowest passages
FAINT = 0.7  # of the level of ink
NARROW = 0.5  # of a passage; a way that is narrower may be a slip of the pen
MOST_PIXELS = 6_000_000  # once shrunk


class Floor(NamedTuple):
    """The passages within a maze's outer wall, on a shrunk and cropped picture."""

    inks: Inks
    darkness: FloatArray  # 1 at the level of ink
    room: FloatArray  # from each pixel to the nearest wall
    open: BoolArray
    parts: IntArray  # each open pixel's, from 1
    outside: BoolArray
    half: float  # of a passage's usual width
    corner: FloatArray
    shrink: int
    is_maze: bool  # whether it looks like one
    is_enclosed: bool  # whether no more of the outer wall lies beyond its perimeter

    def from_inks(self, point: Any) -> FloatArray:
        return np.asarray((point - self.corner) / self.shrink - 0.5)

    def to_picture(self, points: Any) -> FloatArray:
        return np.asarray(((points + 0.5) * self.shrink + self.corner) * self.inks.scale)

    def pixel(self, point: Any) -> Cell:
        row, column = self.to_picture(point).astype(int).tolist()
        return row, column

    def holds(self, point: FloatArray) -> bool:
        """Whether one of the inks' pixels is within the outer wall."""
        row, column = self.from_inks(point).astype(int).clip(0, np.subtract(self.open.shape, 1))
        return not self.outside[row, column]

    def middle_room(self) -> Mark | None:
        """The open space at the middle, in the inks' pixels. A round maze's may be one cell."""
        inside = np.argwhere(~self.outside)
        middle = inside.mean(axis=0)
        room = self.room[tuple(middle.astype(int))]
        is_round = len(inside) > 0.93 * np.pi * np.hypot(*(inside - middle).T).max() ** 2
        if room < (0.7 if is_round else 1.6) * self.half:
            return None
        return Mark(self.to_picture(middle) / self.inks.scale, 1.3 * room * self.shrink)

    def free_walls(self) -> IntArray:
        """Number the pieces of wall that a way leads right round, and give 0 to all else."""
        walls = ndimage.label((self.room <= NARROW * self.half) | self.outside, EIGHT_WAYS)[0]
        is_free = stroke_lengths(walls) > 3 * self.half
        is_free[walls[0, 0]] = False
        return np.asarray(walls * is_free[walls])

    def has_loops(self) -> bool:
        return bool(self.free_walls().any())

    def gaps(self) -> list[Gap]:
        """Each way out of the maze, in row order and in the inks' pixels.

        A smaller part is most likely a bay in the perimeter, so it counts only if gaps are lacking.
        """
        sizes = np.bincount(self.parts[self.open])
        gaps = self._gaps_of(self.parts == sizes.argmax())
        return gaps if len(gaps) > 1 else self._gaps_of((sizes > sizes.max() / 12)[self.parts])

    def _gaps_of(self, main: BoolArray) -> list[Gap]:
        at_the_edge = main & ndimage.binary_dilation(self.outside)
        mouths = ndimage.label(ndimage.binary_dilation(at_the_edge, iterations=2))[0] * main
        widest = [
            np.transpose(mouth)[self.room[mouth].argmax()]
            for mouth in ndimage.value_indices(mouths, ignore_value=0).values()
        ]
        gaps, reach = [], int(self.half) + 3
        for at in np.array(widest, int):
            corner = np.maximum(0, at - reach)
            near = self.outside[tuple(map(slice, corner, at + reach + 1))]
            outward = np.argwhere(near).mean(axis=0) + corner - at
            middle = self.to_picture(at) / self.inks.scale
            gaps.append(Gap(middle, outward / max(1e-9, np.hypot(*outward))))
        return gaps


def find_floor(inks: Inks, level: float) -> Floor | None:
    """Find the passages between the ink that is above this level, if there are any."""
    extent, block = inks.extent
    passage = inks.passage
    if inks.spacing < 3 or not extent.any():
        return None
    rows, columns = bounds(extent)
    top, left = (max(0, span.start - 1) * block for span in (rows, columns))
    box = np.s_[top : (rows.stop + 1) * block, left : (columns.stop + 1) * block]
    ink = inks.wall[box] * (inks.wall[box] > 0.4 * inks.stain[box])  # without a solution's paint
    shrink = int(np.clip(np.sqrt(ink.size / FEW_PIXELS), passage / PASSAGE / 3, passage / PASSAGE))
    shrink = max(1, shrink)
    border = int(4 * passage / shrink) + 2
    if np.prod(np.array(ink.shape) / shrink + 2 * border) > MOST_PIXELS:
        raise KuwindaError("its passages are too many and too fine to solve on its pixels")
    darkness = np.pad(max_pool(ink, shrink), border) / np.float32(level)
    strokes = _strokes(darkness, least=passage / shrink)
    if not strokes.any():
        return None
    room = ndimage.distance_transform_edt(strokes == 0)
    middles = room[(room == ndimage.maximum_filter(room, 3)) & (room > 1) & (room < border / 2)]
    if not len(middles):
        return None
    half = float(np.median(middles[middles > min(passage / shrink / 4, middles.max() - 1)]))

    ball = min((2.2 if inks.is_flat else 3.2) * half, border - 1)  # a pen leaves wider gaps
    depth = _depth(room, ball)
    seen = np.pad(max_pool(inks.area[box], shrink), border)
    beyond = _not_walls(strokes, depth, half, seen)
    left_out = beyond & (stroke_lengths(strokes) > 2.5 * half)[strokes]
    if beyond.any():
        strokes[beyond] = 0
        room = ndimage.distance_transform_edt(strokes == 0)
        depth = _depth(room, ball)
    passable = (depth > 0) & (room > max(0.9, 0.3 * half))
    if not passable.any() or not strokes.any():
        return None
    parts = ndimage.label(passable)[0]
    corner = np.array([top, left], float) - border * shrink
    is_maze = _is_a_maze(parts, room, depth, half, middles, stroke_lengths(strokes).max())
    # A long stroke just beyond the perimeter, with no others round the rest of it, is outer wall.
    beside = np.count_nonzero(left_out & (room < 2.6 * half)) / np.count_nonzero(strokes)
    is_enclosed = not 0.03 < beside < 0.5
    if inks.is_unlike_a_maze:  # then a bay in its perimeter is more likely a part that was missed
        is_enclosed &= not inks.doubt() and bool(
            (depth > 0).sum() > 0.93 * hull(depth > 0, 0.5).sum()
        )
    return Floor(
        inks,
        darkness,
        room,
        passable,
        parts,
        depth <= 0,
        half,
        corner,
        shrink,
        is_maze,
        is_enclosed,
    )


def _strokes(darkness: FloatArray, least: float) -> IntArray:
    """Each stroke's number, or 0. One needs `least` pixels of firm ink, but the rest may be faint,
    so that a thin wall does not break."""
    labels, count = ndimage.label(darkness > FAINT, EIGHT_WAYS)
    is_firm = np.bincount(labels[darkness > 1], minlength=count + 1) > least
    return np.asarray(labels * is_firm[labels])


def _depth(room: FloatArray, ball: float) -> FloatArray:
    """How far within the maze each pixel is. A ball too large for any gap is rolled round the maze,
    and all that it touches is outside."""
    return np.asarray(ndimage.distance_transform_edt(ndimage.label(room > ball)[0] != 1) - ball)


def _not_walls(strokes: IntArray, depth: FloatArray, half: float, seen: BoolArray) -> BoolArray:
    """The strokes that stand free of the walls: dots and letters within a maze, and round it
    arrows, words, a frame or the paper's edge.

    A frame has no branch that leads in. Nor may a piece of the outer wall, but that neither goes
    all the way round nor runs out of sight.
    """
    inked, count = strokes > 0, int(strokes.max()) + 1

    def pixels_in(places: BoolArray) -> IntArray:
        return np.bincount(strokes[inked & places], minlength=count)

    on_perimeter, lengths = pixels_in(depth < 2), stroke_lengths(strokes)
    is_shallow = pixels_in(depth > 1.5 * half) <= 0.05 * pixels_in(inked)
    longest = max(lengths[~is_shallow], default=np.inf)
    is_long = lengths > min(6 * half, 0.45 * longest)  # a tiny maze has only short walls
    is_wall = is_long & ~is_shallow
    is_joined = is_wall
    for _ in range(3):  # a wall that was drawn by hand may be several short strokes in a row
        near = ndimage.maximum_filter(is_joined[strokes], 2 * round(0.6 * half) + 1)
        is_joined = pixels_in(near) > 0
    runs_off = pixels_in(ndimage.maximum_filter(~seen, 2 * round(0.3 * half) + 3)) > 0
    goes_round = on_perimeter[is_shallow].sum() > 0.9 * on_perimeter.sum()
    is_frame = (goes_round | runs_off & ~runs_off[is_wall].any()) & is_wall.any()
    is_round_it = (on_perimeter > 0) & is_shallow & (~is_long | is_frame)
    return np.asarray((~is_joined & (is_round_it | (lengths < 1.1 * half)))[strokes] & inked)


def _is_a_maze(
    parts: IntArray,
    room: FloatArray,
    depth: FloatArray,
    half: float,
    middles: FloatArray,
    longest_stroke: int,
) -> bool:
    sizes, walls, inside = np.bincount(parts.ravel())[1:], room == 0, depth > 0
    widths = middles[middles > half / 3] / half
    return bool(
        np.mean(abs(widths - 1) < 0.45) > 0.55  # passages are of one width
        and sizes.max() > max(0.4 * sizes.sum(), 20 * half**2, 0.12 * inside.sum())
        and 0.015 < walls[inside].mean() < 0.7
        and np.mean(depth[walls] > 1.5 * half) > 0.15  # walls within, not only round it
        and longest_stroke > max(inside[bounds(inside)].shape) / 3  # as no letter is
        and np.mean(room[parts == 1 + sizes.argmax()] > 2 * half) < 0.2
    )
