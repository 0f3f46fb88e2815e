"""The value of `trail`: what the right way through a maze reads."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..messages import Message
from .values import Text, ValueType

MOST_ITEMS, LONGEST_ITEM = 500, 30
RANGE = re.compile(
    r"(-?[0-9]{1,9}|[a-z]) ?(?:\.{2,3}|[…–-]| to ) ?(-?[0-9]{1,9}|[a-z])(?: by -?([0-9]{1,9}))?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Trail:
    """The items that the right way reads, in order."""

    items: tuple[str, ...]
    kind: str  # "range", "word", "sentence" or "list"
    step: int = 1  # of a range


class TrailValue(ValueType):
    """A range, a word, a sentence or a list, which is checked into a `Trail`."""

    expected = Message(
        "a range like 1..20, 3..36 by 3 or A..Z, a word, a sentence or a list,"
        " with 2 to {count} items of at most {length} characters",
        count=MOST_ITEMS,
        length=LONGEST_ITEM,
    )

    def check(self, value: Any) -> Trail:
        if isinstance(value, Trail):
            return value
        if isinstance(value, str):
            trail = _read(Text(MOST_ITEMS * (LONGEST_ITEM + 2)).check(value).strip())
        elif isinstance(value, list | tuple | range) and len(value) <= MOST_ITEMS:
            trail = Trail(tuple(map(cell_text, value)), "list")
        else:
            raise TypeError
        if not 2 <= len(trail.items) <= MOST_ITEMS:
            raise ValueError
        if not all(0 < len(item) <= LONGEST_ITEM for item in trail.items):
            raise ValueError
        return trail

    def is_one(self, values: Sequence[Any]) -> bool:
        """A number or a letter is no trail by itself, so a list that starts with one is a trail."""
        return any(isinstance(v, Real) or (isinstance(v, str) and len(v) == 1) for v in values[:1])


def cell_text(value: Any) -> str:
    """A word or a number as one line of text."""
    if isinstance(value, bool) or not isinstance(value, str | Real):
        raise TypeError
    return " ".join(Text(1000).check(str(value)).split())


def _read(text: str) -> Trail:
    if found := RANGE.fullmatch(" ".join(text.split())):
        return _range(found[1], found[2], int(found[3] or 1))
    if re.fullmatch(r"\d+|\S*\w ?(\.{2,3}|…) ?[\w-]+( by.*)?|\d+ ?(\.{2,3}|…)( ?\d.*)?", text):
        raise ValueError  # surely meant as a range
    if len(lines := [line for line in text.splitlines() if line.strip()]) > 1:
        return Trail(tuple(map(cell_text, lines)), "list")
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) > 1 and all(len(part.split()) == 1 for part in parts):
        return Trail(tuple(parts), "list")
    if len(words := text.split()) > 1:
        has_words = any(len(word) > 1 and word[0].isalpha() for word in words)
        return Trail(tuple(words), "sentence" if has_words else "list")
    return Trail(_letters(text), "word")


def _range(first: str, last: str, step: int) -> Trail:
    if first.isalpha() and last.isalpha():
        last = last.upper() if first.isupper() else last.lower()
        start, stop = ord(first), ord(last)
    else:
        start, stop = int(first), int(last)
    numbers = range(start, stop + 1, step) if start < stop else range(start, stop - 1, -step)
    items = (chr(n) if first.isalpha() else str(n) for n in numbers[: MOST_ITEMS + 1])
    return Trail(tuple(items), "range", step)


def _letters(word: str) -> tuple[str, ...]:
    """A word's letters, each with its accents and vowel signs."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return tuple(letters)
