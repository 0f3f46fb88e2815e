"""The list that a teacher marks worksheets from: exits and answers. Lengths are in points."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..analysis.layout import Layout
from ..drawing.look import Look
from ..drawing.paper import Box
from ..drawing.typesetting import LEADING, Typesetter
from ..languages import words
from .routes import PICTURE, draw_exit

SIZE, HEADING_SIZE = 11, 13
ROW = 20.5  # so that 30 pupils and a heading fit on a page of Letter
NAME_WIDTH, GAP = 170, 8  # a name's width includes the picture before it


class Entry(NamedTuple):
    """One sheet to mark."""

    section: str
    name: str
    layout: Layout
    look: Look

    @property
    def answer(self) -> str:
        return self.layout.activity.answer if self.layout.activity else ""


class Strip(NamedTuple):
    """A part of the list that stays on one page."""

    height: float
    draw: Callable[[Box], object]


class MarkingList:
    """Sets entries in rows. Sheets with the same answers have them once, above their names."""

    def __init__(self, text: Typesetter, room: Box, for_press: bool) -> None:
        self.text, self.room, self.for_press = text, room, for_press
        self.name_width = min(NAME_WIDTH, room.width / 2)

    def pages(self, entries: Sequence[Entry]) -> list[list[Strip]]:
        """Fill pages. A section begins a new one unless all of it fits where the last ended."""
        pages: list[list[Strip]] = []
        free = 0.0
        for title, section in groupby(entries, lambda entry: entry.section):
            heading = [self._heading(title)] if title else []
            strips = [*self._strips([*section])]
            if sum(strip.height for strip in heading + strips) > free:
                free = 0
            for index, strip in enumerate(strips):
                is_new = strip.height > free
                if is_new:
                    pages.append([])
                    free = self.room.height
                added = [*heading, strip] if is_new or not index else [strip]
                pages[-1] += added
                free -= sum(each.height for each in added)
        return pages

    def _strips(self, entries: Sequence[Entry]) -> Iterator[Strip]:
        alike: dict[str, list[Entry]] = {}
        for entry in entries:
            alike.setdefault(entry.answer, []).append(entry)
        for answer, (entry, *others) in alike.items():
            if not others:
                yield Strip(self._depth(answer), partial(self._row, entry))
        columns = int(self.room.width // self.name_width)
        for answer, same in alike.items():
            if len(same) > 1:
                depth = self._depth(answer)
                yield Strip(depth + ROW, partial(self._shared, answer, same[:columns]))
                for first in range(columns, len(same), columns):
                    yield Strip(ROW, partial(self._names, same[first : first + columns]))

    def _depth(self, answer: str) -> float:
        lines = len(self.text.wrap(answer, self.room.width - self.name_width, SIZE))
        return min(ROW + (lines - 1) * SIZE * LEADING, self.room.height - 3 * ROW)

    def _heading(self, title: str) -> Strip:
        def draw(box: Box) -> None:
            self.text.write(title, box.below(GAP), HEADING_SIZE, bold=True, align=0)

        return Strip(ROW + GAP, draw)

    def _row(self, entry: Entry, box: Box) -> None:
        self._names([entry], box)
        self._answer(entry.answer, box)

    def _answer(self, answer: str, box: Box) -> None:
        self.text.paper.rule(box.left, box.left + box.width, box.top)
        rest = box._replace(left=box.left + self.name_width, width=box.width - self.name_width)
        self.text.write(answer, rest.below(2), SIZE, align=0)

    def _shared(self, answer: str, entries: Sequence[Entry], box: Box) -> None:
        label = words(self.text.paper.look.language)["book.for_all"]
        self.text.write(label, Box(box.left, box.top + 2, self.name_width, ROW), SIZE, align=0)
        self._answer(answer, box.above(ROW))
        self._names(entries, box.below(box.height - ROW - 1))

    def _names(self, entries: Sequence[Entry], box: Box) -> None:
        """Draw each entry's exit and then its name, side by side."""
        for column, entry in enumerate(entries):
            left = box.left + column * self.name_width
            middle = complex(left + PICTURE / 2, box.top + ROW / 2)
            draw_exit(self.text, entry.layout, entry.look, middle, self.for_press)
            width = self.name_width - PICTURE - 2 * GAP
            spot = Box(left + PICTURE + GAP, box.top + 2, width, ROW - 2)
            self.text.write(entry.name, spot, SIZE, bold=True, align=0)
