"""A word whose letters stand apart, each linked to the next, so that the way must cross them all.

Lengths are whole pixels, with 256 to the em. An ID can name a chain, so all of this is frozen.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from ..grids.grid import BoolArray, FloatArray, IntArray
from ..grids.square import Square
from .glyphs import BASELINE, GlyphBitmap
from .islands import label
from .shapes import PixelBlock, Point, Shape, merged, shape_from_patches

WORD_GAP = 130  # from ink to ink
LINK = 14  # a link's thickness, unless a cell is thicker
INSET = 16  # the least ink above and below the place where a link meets a letter
GRIP = 20  # how far a link reaches into a letter
ROW_STEP = 4  # between the heights at which a link is tried
CLEARANCE = 38  # a link nearer than this to a letter's top or foot looks like one of its strokes
LIFT = 24  # added under a dot or an accent, which would else merge with its letter
END_REACH = 110  # the farthest that an end may be from its end of the word
OVERSHOOT = 32  # an end is looked for above or below its letter, so not in the mouth of an e
CLIMB_WEIGHT = 120  # see `_best_crossings`


class Letter:
    """A letter's ink, marks and all. Links meet its body, which is its largest piece."""

    def __init__(self, patch: PixelBlock, follows_space: bool) -> None:
        labels, sizes = label(Square(*patch.ink.shape[::-1]), patch.ink)
        body = labels == 1 + sizes.argmax()
        head = int(body.any(axis=1).argmax())
        self.is_crowned = head > 0 and not patch.ink[head - 1].any()  # by a dot or an accent
        if self.is_crowned:
            ink, body = (np.insert(each, [head] * LIFT, False, 0) for each in (patch.ink, body))
            patch = PixelBlock(patch.top - LIFT, patch.left, ink)
        self.patch, self.body, self.follows_space = patch, body, follows_space
        self.baseline = BASELINE
        rows = np.flatnonzero(body.any(axis=1))
        inset = min(INSET, (len(rows) - 1) // 2)
        self.top, self.bottom = patch.top + int(rows[inset]), patch.top + int(rows[-1 - inset])
        self._lefts = body.argmax(axis=1)
        self._rights = body.shape[1] - body[:, ::-1].argmax(axis=1)

    def move(self, right: int, down: int) -> None:
        self.patch = self.patch._replace(top=self.patch.top + down, left=self.patch.left + right)
        self.top, self.bottom = self.top + down, self.bottom + down
        self.baseline += down

    def left_side(self, y: int) -> Point:
        """A point in the body's first stroke at this height."""
        return self.patch.left + int(self._near(self._lefts, y).max()) + GRIP, y

    def right_side(self, y: int) -> Point:
        """A point in the body's last stroke at this height."""
        return self.patch.left + int(self._near(self._rights, y).min()) - GRIP, y

    def necks(self) -> Iterator[list[Point]]:
        """Yield an upright line from the middle of each dot or accent to the body below it."""
        top, left, ink = self.patch
        gap = int(ink.any(axis=1).argmin()) if self.is_crowned else 0
        edges = np.flatnonzero(np.diff(ink[:gap].any(axis=0), prepend=False, append=False))
        for first, stop in edges.reshape(-1, 2).tolist():
            x = (first + stop) // 2
            mark, body = np.flatnonzero(ink[:gap, x]), gap + np.flatnonzero(ink[gap:, x])
            if len(body) and body[0] <= self.top - top + INSET:
                yield [
                    (left + x, top + int(mark[-1]) - INSET),
                    (left + x, top + int(body[0]) + INSET),
                ]

    def above(self, point: Point) -> Point:
        """Where to look for an end that is at the top: over this point, and over any dot."""
        return point[0], (self.patch.top if self.is_crowned else point[1]) - OVERSHOOT

    def crowding(self, y: int) -> int:
        """How far a link at this height is within the clearance of the body's top or foot."""
        return max(0, CLEARANCE - INSET - min(y - self.top, self.bottom - y))

    def outermost(self, side: Callable[[int], Point], sign: int) -> list[Point]:
        """The points of a side, from the top down, that are near its far left (-1) or right (1)."""
        points = [*map(side, range(self.top, self.bottom + 1))]
        farthest = max(sign * x for x, _ in points)
        return [(x, y) for x, y in points if sign * x >= farthest - END_REACH]

    def _near(self, sides: IntArray, y: int) -> IntArray:
        """The sides of the rows that a link at this height may fall on, once it is in cells."""
        reach = min(INSET // 2, self.bottom - self.top)
        row = y - self.patch.top
        return sides[max(0, row - reach) : row + reach + 1]


class Crossing(NamedTuple):
    """One way to get from a letter to the next, or into the first or out of the last."""

    corners: Sequence[Point]  # of a line whose every part is level or upright
    cost: int = 0


class Linking(NamedTuple):
    """One way to link letters, with the room that it needs from ink to ink."""

    links: Callable[[Letter, Letter], list[Crossing]]
    letter_gap: int
    line_gap: int


def chained(
    lines: Sequence[Sequence[GlyphBitmap]], joins: bool, from_right: bool, linking: Linking
) -> Shape | None:
    """The chain of these lines of glyphs, or None if they have no ink.

    With `joins`, glyphs that touch stay together as one letter, as Arabic needs.
    """
    rows = [letters for line in lines if (letters := _letters(line, joins, from_right))]
    if not rows:
        return None
    _space_out(rows, linking)
    start, *links, finish = _best_crossings([*_choices(rows, linking)])
    bands = [merged([letter.patch for letter in row]) for row in rows]
    if linking is not LEVEL:  # its links may lie outside the letters, so specks mark their room
        corners = (corner for link in links for corner in link.corners[1:-1])
        bands += [PixelBlock(y + LINK // 2, x, np.ones((1, 1), np.bool_)) for x, y in corners]
    word = shape_from_patches(bands)
    middle = (
        (min(band.left for band in bands) + max(band.right for band in bands)) / 2,
        (min(band.top for band in bands) + max(band.bottom for band in bands)) / 2,
    )
    wires = [link.corners for link in links]
    wires += [neck for row in rows for letter in row for neck in letter.necks()]
    parts = [part for wire in wires for part in pairwise(wire)]
    bars = np.sort(np.reshape(parts, (-1, 2, 2)), axis=1) - middle  # top left, and bottom right
    sign = -1 if from_right else 1

    def covers(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
        x, half = sign * x, max(span, LINK) / 2
        inside = word.covers(x, y, span)
        for (left, top), (right, bottom) in bars[
            (bars[:, 0, 1] - half < y.max()) & (bars[:, 1, 1] + half >= y.min())
        ]:
            inside |= ((y > top - half) & (y <= bottom + half)) & (
                (x > left - half) & (x <= right + half)
            )
        return inside

    (x0, y0), (x1, y1) = (np.subtract(end.corners[0], middle).tolist() for end in (start, finish))
    ends = (sign * x0, y0), (sign * x1, y1)
    bare = word._replace(covers=lambda x, y, span: word.covers(sign * x, y, span))
    return word._replace(covers=covers, ends=ends, letters=None if linking is LEVEL else bare)


def _letters(line: Sequence[GlyphBitmap], joins: bool, from_right: bool) -> list[Letter]:
    """Group a line's glyphs into letters, in reading order. A line from the right is mirrored."""
    glyphs, marks, pen = list[PixelBlock | None](), [], 0  # None is a space
    for ink, right, down, advance in line:
        patch = PixelBlock(down, pen + right, ink)
        if from_right:
            patch = PixelBlock(down, -patch.right, ink[:, ::-1])
        if advance > 0:
            glyphs.append(patch if ink.size else None)
        elif ink.size:
            marks.append(patch)
        pen += advance
    groups: list[list[PixelBlock]] = []
    spaced = []
    for before, glyph in pairwise([None, *(glyphs[::-1] if from_right else glyphs)]):
        if glyph and before and joins and _touch(before, glyph):
            groups[-1].append(glyph)
        elif glyph:
            groups.append([glyph])
            spaced.append(before is None)
    for mark in marks if groups else ():
        min(groups, key=lambda group: min(_offset(mark, each) for each in group)).append(mark)
    return [Letter(merged(group), space) for group, space in zip(groups, spaced, strict=True)]


def _offset(one: PixelBlock, other: PixelBlock) -> int:
    return abs(one.left + one.right - other.left - other.right)


def _touch(one: PixelBlock, other: PixelBlock) -> bool:
    """Whether two glyphs' ink would overlap if the second were two pixels nearer."""
    both = merged([one, other._replace(left=other.left - 2)])
    return bool(both.ink.sum() < one.ink.sum() + other.ink.sum())


def _shared_heights(one: Letter, other: Letter) -> range:
    return range(min(one.bottom, other.bottom), max(one.top, other.top) - 1, -ROW_STEP)


def _space_out(rows: Sequence[Sequence[Letter]], linking: Linking) -> None:
    """Move the letters apart, and centre each line below the one before."""
    bottom = 0
    for row in rows:
        for before, letter in pairwise(row):
            is_wide = letter.follows_space or not _shared_heights(before, letter)
            gap = WORD_GAP if is_wide else linking.letter_gap
            letter.move(before.patch.right + gap - letter.patch.left, 0)
        right = -(row[0].patch.left + row[-1].patch.right) // 2
        down = bottom + linking.line_gap - min(letter.patch.top for letter in row)
        for letter in row:
            letter.move(right, down)
        bottom = max(letter.patch.bottom for letter in row)


def _choices(rows: Sequence[Sequence[Letter]], linking: Linking) -> Iterator[list[Crossing]]:
    """Yield the choices for the start, for each link in turn, and for the finish."""
    first, last = rows[0][0], rows[-1][-1]
    yield [Crossing([first.above(first.outermost(first.left_side, -1)[0])])]
    for row, below in pairwise([*rows, ()]):
        for one, other in pairwise(row):
            yield linking.links(one, other)
        if below:
            between = max(letter.patch.bottom for letter in row) + linking.line_gap // 2
            out, into = row[-1].right_side(row[-1].bottom), below[0].left_side(below[0].top)
            yield [Crossing([out, (out[0], between), (into[0], between), into])]
    points = last.outermost(last.right_side, 1)
    foot = Crossing([(points[-1][0], points[-1][1] + OVERSHOOT)])
    # The top of a lower line has no room for an arrow.
    yield [foot] if len(rows) > 1 else [foot, Crossing([last.above(points[0])])]


def level_links(one: Letter, other: Letter) -> list[Crossing]:
    """The level links between two letters or, if there are none, one with a step in it."""
    if heights := _shared_heights(one, other):
        return [_level_link(one, other, y) for y in heights]
    rises = other.bottom < one.top
    out = one.right_side(one.top if rises else one.bottom)
    into = other.left_side(other.bottom if rises else other.top)
    between = one.patch.right + WORD_GAP // 2
    return [Crossing([out, (between, out[1]), (between, into[1]), into])]


def _level_link(one: Letter, other: Letter, y: int) -> Crossing:
    out, into = one.right_side(y), other.left_side(y)
    return Crossing([out, into], into[0] - out[0] + 2 * (one.crowding(y) + other.crowding(y)))


def _best_crossings(choices: Sequence[Sequence[Crossing]]) -> list[Crossing]:
    """Choose one of each, so that links are short and the way climbs or drops within each letter.

    A letter scores the square root of its climb, so that none is passed by for another's sake.
    """
    chains = [(0, [crossing]) for crossing in choices[0]]
    for crossings in choices[1:]:
        extended = []
        for crossing in crossings:
            y = crossing.corners[0][1]
            scores = [
                score + isqrt(CLIMB_WEIGHT * abs(int(y - chain[-1].corners[-1][1])))
                for score, chain in chains
            ]
            best = scores.index(max(scores))
            extended.append((scores[best] - crossing.cost, [*chains[best][1], crossing]))
        chains = extended
    return max(chains, key=lambda chain: chain[0])[1]


LEVEL = Linking(level_links, letter_gap=72, line_gap=110)
