"""A worksheet's texts: those in the maze, and the numbered list below it. Lengths are in ems."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from ...fonts import face_for
from ...puzzles.practice.spacing import Way
from ...puzzles.practice.worksheet import Worksheet
from ..glyph_polygons import shaper_for, text_width
from ..wrapping import wrap

NUMBER = 1.9  # the room for an entry's number
LINE, WRITING_LINE, BETWEEN = 1.22, 1.75, 0.16
GUTTER, WIDE_GUTTER = 0.6, 1.5  # the least between columns; the same, where there is room
HANDWRITING = 1.2  # times as wide as print
UNBROKEN = "\u00a0"


class Entry(NamedTuple):
    number: str
    text: str
    word: str = ""  # which the pupil writes on a line after the text


class PlacedEntry(NamedTuple):
    entry: Entry
    lines: list[str]
    corner: complex  # the left end of its first baseline, before the number
    right: float


@lru_cache(maxsize=4096)
def measure(text: str, font: str | None, bold: bool) -> float:
    return text_width(text, shaper_for(face_for(text, font, bold)))


class Texts:
    """What each box and each sign of a worksheet shows, and what is listed below it."""

    def __init__(self, sheet: Worksheet, font: str | None) -> None:
        self.font, self.is_spelling = font, sheet.subject == "spelling"
        self.is_numbered = self.is_spelling or sheet.form != "plain"
        # In the order of the page, since that of the route would give it away.
        boxes = dict(sorted(sheet.boxes.items()))
        offered: dict[str, set[str]] = {}
        for box in boxes.values():
            offered.setdefault(box.question, set()).update(box.answers.values())
        numbers = {text: text if self.is_spelling else str(n) for n, text in enumerate(offered, 1)}
        letters = {
            question: dict(zip(sorted(answers, key=_by_size), ascii_uppercase, strict=False))
            for question, answers in offered.items()
            if sheet.form == "lettered"
        }
        self.questions = {
            place: numbers[box.question] if self.is_numbered else _typeset(box.question)
            for place, box in boxes.items()
        }
        self.answers: dict[Way, str] = {
            (place, to): letters[box.question][text] if letters else _typeset(text)
            for place, box in boxes.items()
            for to, text in sorted(box.answers.items())
        }
        words = {box.question: box.answers[box.onward] for box in boxes.values()}
        self.entries = []
        for question in sorted(offered, key=lambda text: _by_size(numbers[text])):
            choices = letters.get(question, {}).items()
            parts = [f"{letter}) {text}".replace(" ", UNBROKEN) for text, letter in choices]
            text = f"{UNBROKEN * 2} ".join(parts if self.is_spelling else [question, *parts])
            word = words[question] if self.is_spelling else ""
            self.entries += [Entry(numbers[question], _typeset(text), word)] * self.is_numbered

    def width(self, text: str, bold: bool = False) -> float:
        return measure(text, self.font, bold)

    def place_list(
        self, width: float, gutter: float = GUTTER, spare: float = 0
    ) -> tuple[list[PlacedEntry], float]:
        """Lay the entries out in as many columns as fit, and return the height too.

        Some `spare` height may go between them.
        """
        if not self.entries:
            return [], 0
        blank = self.is_spelling * HANDWRITING * max(4, *(self.width(e.word) for e in self.entries))
        widest = max(self.width(entry.text) for entry in self.entries) + NUMBER + blank + gutter
        rows = ceil(len(self.entries) / max(1, int(width // widest)))
        across = width / ceil(len(self.entries) / rows)
        placed, height = [], 0.0
        for first in range(0, len(self.entries), rows):
            left, y = first // rows * across, 0.5
            for entry in self.entries[first : first + rows]:
                lines = [*self._lines(entry.text, across - NUMBER - blank)]
                y += (WRITING_LINE if entry.word else LINE + BETWEEN) + min(0.6, spare / rows)
                placed.append(PlacedEntry(entry, lines, complex(left, y), left + across - 0.5))
                y += LINE * max(0, len(lines) - 1)
            height = max(height, y + 0.4)
        return placed, height

    def _lines(self, text: str, width: float) -> Iterator[str]:
        yield from filter(None, wrap(text, max(width, 8), self.width))


def _by_size(text: str) -> tuple[int, str]:
    """Sort whole numbers by their size, and words by their letters."""
    return len(text) * text.isdecimal(), text


def _typeset(text: str) -> str:
    return text.replace("−", "–")  # the usual font has a dash of the same shape, but no minus
