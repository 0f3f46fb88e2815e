"""Draws a worksheet as a garden: boxes are clearings in a hedge, and answers signs on the paths.

All that a pupil needs is in black lines, so a photocopier may lose every tint.
"""

import zlib
from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np

from ...analysis.layout import Layout
from ...errors import warn
from ...fonts import face_for, require_characters
from ...languages import words
from ...messages import Name
from ...puzzles.practice.spacing import (
    BOX_PADDING,
    EXIT_WIDTH,
    LEAST_SIGN,
    NUMBERED_BOX,
    SIGN_PADDING,
    Spacing,
    Way,
)
from ...puzzles.practice.worksheet import SMALLEST_TEXT, Worksheet
from ..illustration import Illustration, Plate
from ..layers import Item, Stamp
from ..look import Look, blend
from ..strokes import Complexes
from . import UNUSED_LOOK
from .hedge import hedge_outline, leaves
from .lists import GUTTER, LINE, NUMBER, WIDE_GUTTER, PlacedEntry, Texts
from .pen import EDGE, EM, Pen, circles, in_cells, rounded
from .placing import BOX_HEIGHT, HEAD, POINTS, SIGN_HEIGHT, WAY_WIDTH, least_height, place

USUAL_ROOM = 523 + 680j  # points; what a page of A4 has for it
LARGEST_TEXT = 24  # points
ROOMY = 0.8  # text that could be large takes this share of that size, and the paths get the rest
TRIM = 0.13  # off a sign's width, and twice that off a box's, before text gets too small
WALL, FINE = 0.13, 0.075  # widths of lines
START = 1.3  # the size of its label
BASELINE = 0.36j  # below the middle of a line of text
HEDGE, BOX, SIGN = (112, 190, 92, 255), (80, 160, 235, 255), (255, 205, 60, 255)
ARROW = np.array([0.36, -0.3 + 0.36j, -0.14, -0.3 - 0.36j])


def illustrate(layout: Layout, look: Look, room: complex | None) -> Illustration:
    room = room or USUAL_ROOM
    sheet = layout.activity_options
    assert isinstance(sheet, Worksheet)
    for name in sorted(look.given & UNUSED_LOOK):
        warn("{name} does nothing on a worksheet", name=Name(name))
    garden = Garden(sheet, look.font, room, zlib.crc32(layout.passages.tobytes()))
    centres = np.full(layout.grid.count, -100j)
    centres[[*garden.stops]] = [*garden.stops.values()]
    ways = {way: in_cells(curve) for way, curve in garden.ways.items()}
    size = EM * (garden.size + 1j * garden.list_height + 2 * EDGE * (1 + 1j))
    cell = room.real / size.real
    return Illustration(
        size, in_cells(centres), ways, EM * WAY_WIDTH, garden.layers, cell, *garden.plates()
    )


class Garden:
    """A worksheet laid out in ems, to fill a room of so many points."""

    def __init__(self, sheet: Worksheet, font: str | None, room: complex, seed: int) -> None:
        self.sheet, self.texts = sheet, Texts(sheet, font)
        texts = self.texts
        shown = *texts.questions.values(), *texts.answers.values(), *(e.text for e in texts.entries)
        faces = {text: face_for(text, font, bold=False) for text in shown}
        for face in dict.fromkeys(faces.values()):
            letters = "".join(text for text in faces if faces[text] == face)
            require_characters(face, letters, "practice", "font")
        for trim in 0, TRIM:
            self.boxes, self.sign_widths = self._box_widths(2 * trim), self._sign_widths(trim)
            spacing = Spacing(sheet.grid.width, self.boxes, self.sign_widths, sheet.exits)
            if SMALLEST_TEXT * (spacing.least_width + 2 * EDGE) <= room.real:
                break
        across, down = self._room_in_ems(spacing, room)
        for gutter in WIDE_GUTTER, GUTTER:
            if (spare := down - least_height(spacing) - texts.place_list(across, gutter)[1]) >= 0:
                break
        self.entries, self.list_height = texts.place_list(across, gutter, spare / 4)
        tallest = 1.9 * least_height(spacing)
        self.size = complex(across, min(down - self.list_height, tallest))
        self.stops, self.signs, self.ways = place(spacing, self.size, Random(seed))

    def _box_widths(self, trim: float) -> dict[int, float]:
        texts = self.texts
        return {
            stop: (NUMBERED_BOX if texts.is_numbered else texts.width(text, True) + BOX_PADDING)
            - trim
            for stop, text in texts.questions.items()
        }

    def _sign_widths(self, trim: float) -> dict[Way, float]:
        is_bold = self.sheet.subject == "sums"
        return {
            way: max(LEAST_SIGN, self.texts.width(text, is_bold) + SIGN_PADDING - trim)
            for way, text in self.texts.answers.items()
        }

    def _room_in_ems(self, spacing: Spacing, room: complex) -> tuple[float, float]:
        def in_ems(points: float) -> tuple[float, float]:
            return room.real / points - 2 * EDGE, room.imag / points - 2 * EDGE

        points = room.real / (spacing.least_width + 2 * EDGE)
        points = min(points, room.imag / (least_height(spacing) + 2 * EDGE), LARGEST_TEXT / ROOMY)
        while True:
            across, down = in_ems(points)
            if least_height(spacing) + self.texts.place_list(across)[1] <= down + 1e-9:
                break
            points *= 0.99
        across, down = in_ems(max(ROOMY * points, min(points, SMALLEST_TEXT + 0.5)))
        return min(across, 2.2 * spacing.least_width + 10), down

    def plates(self) -> tuple[dict[int, Plate], dict[tuple[int, int], Plate]]:
        """Return where the boxes and the signs are, in cell sizes."""

        def plate(middle: complex, width: float, height: float, note: str = "") -> Plate:
            return Plate(EM * (middle + EDGE * (1 + 1j)), EM * complex(width, height), note)

        notes = {entry.number: entry.text for entry in self.texts.entries}
        boxes = {
            stop: plate(self.stops[stop], self.boxes[stop], BOX_HEIGHT, notes.get(text, ""))
            for stop, text in self.texts.questions.items()
        }
        widths = self.sign_widths
        return boxes, {way: plate(at, widths[way], SIGN_HEIGHT) for way, at in self.signs.items()}

    def layers(self, look: Look) -> list[Item]:
        pen = Pen(look)
        return [
            *self._hedge(pen),
            *self._paths(pen),
            *self._signs(pen),
            *self._boxes(pen),
            *self._ends(pen),
            *(item for entry in self.entries for item in self._entry(pen, entry)),
        ]

    def _hedge(self, pen: Pen) -> Iterator[Item]:
        low = complex(EXIT_WIDTH / 3, HEAD - BOX_HEIGHT / 2 - 0.5)
        high = self.size - EXIT_WIDTH * (1 / 3 + 0.5j)
        outline = hedge_outline(low, high)
        yield pen.fill("hedge", outline, pen.tint(HEDGE, 0.36))
        leaf = pen.tint(HEDGE, 0.85, grey=0.45)
        marks = leaves(low, high)
        stamp = Stamp((marks.tobytes(), leaf), 0j)
        yield pen.line("hedge", marks, FINE, leaf)._replace(stamp=stamp)
        yield pen.line("walls", outline, WALL)

    def _paths(self, pen: Pen) -> Iterator[Item]:
        start = self.stops[self.sheet.start]
        ways = np.array([*self.ways.values(), np.linspace(start.real + 1.5j, start, POINTS)])
        exits = circles([self.stops[stop] for stop in self.sheet.exits], EXIT_WIDTH - 2 * WALL)
        yield pen.line("walls", ways, WAY_WIDTH + 2 * WALL)
        yield pen.line("walls", exits, 2 * WALL)
        ways[-1, 0] -= 0.4j  # which opens the way in
        yield pen.line("paths", ways, WAY_WIDTH, pen.paper)
        if pen.look.solution:
            route = self.sheet.route
            taken = np.array([self.ways[way] for way in pairwise(route)])
            yield pen.line("solution", taken, WAY_WIDTH, pen.look.solution_color)
        yield pen.fill("paths", exits, pen.paper)
        yield pen.fill("arrows", self._arrows(ways), pen.ink)

    def _clearings(self) -> Complexes:
        middles = [self.stops[stop] for stop in self.boxes]
        return rounded(middles, [*self.boxes.values()], BOX_HEIGHT, 0.3)

    def _arrows(self, ways: Complexes) -> Complexes:
        """Return an arrowhead on each way, just before what it leads to."""
        targets = [*(to for _, to in self.ways), self.sheet.start]
        halves = np.array(
            [complex(self.boxes[to], BOX_HEIGHT) / 2 if to in self.boxes else 0 for to in targets]
        )[:, None]
        shares = np.linspace(0, 1, 4, endpoint=False)
        points = (ways[:, :-1, None] + np.diff(ways)[..., None] * shares).reshape(len(ways), -1)
        apart = points - ways[:, -1:]
        outside = np.hypot(
            np.maximum(0, abs(apart.real) - halves.real),
            np.maximum(0, abs(apart.imag) - halves.imag),
        )
        at = (outside > np.where(halves == 0, EXIT_WIDTH / 2, 0) + 0.42).sum(axis=1)
        rows = np.arange(len(ways))
        heading = points[rows, at + 1] - points[rows, np.maximum(0, at - 2)]
        return np.asarray(points[rows, at - 1, None] + ARROW * (heading / abs(heading))[:, None])

    def _signs(self, pen: Pen) -> Iterator[Item]:
        widths = [self.sign_widths[way] for way in self.signs]
        signs = rounded([*self.signs.values()], widths, SIGN_HEIGHT, 0.55)
        yield pen.fill("discs", signs, pen.tint(SIGN, 0.3))
        yield pen.line("discs", signs, FINE)
        for way, middle in self.signs.items():
            yield pen.text(
                self.texts.answers[way], middle + 0.33j, is_bold=self.sheet.subject == "sums"
            )

    def _boxes(self, pen: Pen) -> Iterator[Item]:
        """A number is white on black, so that it is not taken for an answer."""
        floors, is_numbered = self._clearings(), self.texts.is_numbered
        yield pen.fill("boxes", floors, pen.ink if is_numbered else pen.tint(BOX, 0.22))
        if pen.look.solution:
            passed = floors[np.isin([*self.boxes], self.sheet.route)]
            color = blend(pen.paper, pen.look.solution_color, 1 if is_numbered else 0.35)
            yield pen.fill("solution", passed, color)
        yield pen.line("boxes", floors, WALL)
        for stop, text in self.texts.questions.items():
            label = pen.text(text, self.stops[stop] + BASELINE)
            yield label._replace(color=pen.paper) if is_numbered else label

    def _ends(self, pen: Pen) -> Iterator[Item]:
        look = pen.look
        if look.solution:
            ring = circles([self.stops[self.sheet.route[-1]]], EXIT_WIDTH)
            yield pen.line("solution", ring, 2 * EDGE, look.solution_color)
        for stop, emoji in sorted(self.sheet.exits.items()):
            yield from pen.picture(emoji, self.stops[stop], 0.66 * EXIT_WIDTH, FINE)
        label, x = words(look.language)["label.start"], self.stops[self.sheet.start].real
        yield pen.text(label, x + 0.95j)._replace(size=START * EM)
        if look.start_icon:
            side = -1 if x > self.size.real / 2 else 1
            middle = x + side * (START * self.texts.width(label, True) / 2 + 1.1) + 0.65j
            yield from pen.icon(look.start_icon, "start_icon", middle, 1.5)

    def _entry(self, pen: Pen, placed: PlacedEntry) -> Iterator[Item]:
        (number, text, word), lines, corner, right = placed
        corner += 1j * self.size.imag
        yield pen.text(f"{number}.", corner, is_left=True)
        end = 0
        for index, line in enumerate(lines):
            start = text.index(line, end)
            end = start + len(line)
            label = pen.text(line, corner + NUMBER + 1j * LINE * index, is_bold=False, is_left=True)
            yield label._replace(paragraph=text, start=start)
        if word:
            below = corner + 1j * (LINE * max(0, len(lines) - 1) + 0.15)
            left = below + NUMBER + (self.texts.width(lines[-1]) + 0.4 if lines else 0)
            yield pen.line("boxes", np.array([[left, complex(right, left.imag)]]), FINE)
            if pen.look.solution:
                yield pen.text(word, left + 0.2 - 0.25j, is_left=True)
