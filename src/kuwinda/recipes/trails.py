"""The value of `trail`: what the right way through a maze reads."""

import base64
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from numbers import Real
from typing import Any

from ..errors import KuwindaError
from ..limits import LONGEST_ITEM
from ..masks.shapes import BuiltIn
from ..messages import Message, quoted
from .values import Choice, Integer, Text, ValueType

MOST_ITEMS = 500
JOINERS = {"word": "", "sentence": " ", "list": "\n"}  # of the items in an ID
LONGEST_IN_ID = 60  # bytes of text, which take 96 characters there
RANGE_IN_ID = re.compile(r"(caps)?(m?\d{1,9}|[a-z])to(m?\d{1,9}|[a-z])(?:by(\d{1,9}))?")
RANGE = re.compile(
    r"(-?[0-9]{1,9}|[a-z]) ?(?:\.{2,3}|[…–-]| to ) ?(-?[0-9]{1,9}|[a-z])(?: by -?([0-9]{1,9}))?",
    re.IGNORECASE | re.ASCII,
)
MEANT_AS_RANGE = re.compile(
    r"\d+|\S*\w ?(\.{2,3}|…) ?[\w-]+( by.*)?|\d+ ?(\.{2,3}|…)( ?\d.*)?|.*\d(\.\.|…)\d.*"
    r"|\d[\d,.]* to \d[\d,.]*( (by|in|step).*)?"
)
# We read only the first four, but a name that ends in any of these is surely a file's.
DOCUMENT = re.compile(r"\.(csv|tsv|txt|xlsx|xlsm?|ods|numbers|docx?|odt|rtf|pages|pdf|md|json)$")


@dataclass(frozen=True)
class Trail:
    """The items that the right way reads, in order."""

    items: tuple[str, ...]
    kind: str  # "range", "word", "sentence" or "list"
    step: int = 1  # of a range

    def stored(self) -> dict[str, Any]:
        return asdict(self)


class TrailValue(ValueType):
    """A range, a word, a sentence, a list or a file of words, which is checked into a `Trail`."""

    explains = True
    expected = Message(
        "a range like 1..20, 3..36 by 3 or A..Z, a word, a sentence or a list,"
        " with 2 to {count} items of at most {length} characters",
        count=MOST_ITEMS,
        length=LONGEST_ITEM,
    )

    def check(self, value: Any) -> Trail:
        if isinstance(value, Trail):
            return value
        if is_table_file(value):
            words = self.split(value)
            value = words[0] if len(words) == 1 else words
        if isinstance(value, str):
            trail = _read(Text(MOST_ITEMS * (LONGEST_ITEM + 2)).check(value).strip())
        elif isinstance(value, list | tuple | range) and len(value) <= MOST_ITEMS:
            trail = Trail(tuple(map(cell_text, value)), "list")
        else:
            raise TypeError
        return _within_limits(trail)

    def to_id(self, value: Trail) -> str | None:
        """Spell a range as `3to36by3` or `capsatoz`, and other text in base 32 after its kind."""
        if value.kind == "range":
            ends = f"{value.items[0]}to{value.items[-1]}".replace("-", "m").lower()
            return "caps" * value.items[0].isupper() + ends + f"by{value.step}" * (value.step > 1)
        text = JOINERS[value.kind].join(value.items).encode()
        if len(text) > LONGEST_IN_ID:
            return None
        return value.kind + base64.b32encode(text).decode().rstrip("=").lower()

    def from_id(self, text: str) -> Trail:
        if found := RANGE_IN_ID.fullmatch(text):
            first, last = (re.sub(r"m(?=\d)", "-", end) for end in found.group(2, 3))
            step = int(found[4] or 1)
            return _within_limits(_range(first.upper() if found[1] else first, last, step))
        if not (found := re.fullmatch(f"({'|'.join(JOINERS)})(.+)", text)):
            raise ValueError
        kind, code = found.groups()
        joined = base64.b32decode(code.upper() + "=" * (-len(code) % 8)).decode()
        items = _letters(joined) if kind == "word" else joined.split(JOINERS[kind])
        return self.from_stored({"items": items, "kind": kind, "step": 1})

    def from_stored(self, stored: dict[str, Any]) -> Trail:
        items = tuple(map(cell_text, stored["items"]))
        step = Integer(1, 10**9).check(stored["step"])
        trail = _within_limits(Trail(items, Choice("range", *JOINERS).check(stored["kind"]), step))
        if trail.kind == "range" and trail != _range(items[0], items[-1], step):
            raise ValueError
        return trail

    def split(self, value: Any) -> list[Any]:
        """In a book, each word of a file is a trail to spell."""
        if not is_table_file(value):
            return [value]
        from .word_lists import read_word_list

        words = read_word_list(value, "trail")
        is_one_trail = all(len(word) == 1 or not any(map(str.isalpha, word)) for word in words)
        return [words] if is_one_trail and len(words) > 1 else [*map(BuiltIn, words)]

    def is_one(self, values: Sequence[Any]) -> bool:
        """A number or a letter is no trail by itself, so a list that starts with one is a trail."""
        return any(isinstance(v, Real) or (isinstance(v, str) and len(v) == 1) for v in values[:1])


def _within_limits(trail: Trail) -> Trail:
    if not 2 <= len(trail.items) <= MOST_ITEMS:
        raise ValueError
    if not all(0 < len(item) <= LONGEST_ITEM for item in trail.items):
        raise ValueError
    return trail


def is_table_file(value: Any) -> bool:
    """Whether a value names a file: a path, or a line that ends as a document's name does.

    Text that is marked `BuiltIn` never does.
    """
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    return not isinstance(value, BuiltIn) and _is_file_name(value)


def _is_file_name(text: str) -> bool:
    return "\n" not in text and bool(DOCUMENT.search(text.lower()))


def cell_text(value: Any) -> str:
    """A word or a number as one line of text."""
    if isinstance(value, bool) or not isinstance(value, str | Real):
        raise TypeError
    return " ".join(Text(1000).check(str(value)).split())


def _read(text: str) -> Trail:
    if found := RANGE.fullmatch(re.sub(r"(?<=\d),(?=\d{3}\b)", "", " ".join(text.split()))):
        return _range(found[1], found[2], int(found[3] or 1))
    if len(lines := [line for line in text.splitlines() if line.strip()]) > 1:
        return Trail(tuple(map(cell_text, lines)), "list")
    if MEANT_AS_RANGE.fullmatch(text) or _is_file_name(text):
        raise ValueError
    parts = _listed(text)
    if len(parts) > 1 and all(len(part.split()) == 1 for part in parts):
        return Trail(tuple(parts), "list")
    if len(words := text.split()) > 1:
        has_words = any(len(word) > 1 and word[0].isalpha() for word in words)
        return Trail(tuple(words), "sentence" if has_words else "list")
    return Trail(_letters(text), "word")


def _listed(text: str) -> list[str]:
    """Split a list at its commas or semicolons, but not at a comma that is inside a number."""

    def split(separator: str) -> list[str]:
        return [part.strip() for part in re.split(separator, text) if part.strip()]

    from ..tables.table import THOUSANDS

    if ";" in text:
        return split(";")
    pieces, spaced = split(","), split(r",?\s+|,$")
    joined = [part for part in spaced if re.search(r"\d,\d", part)]
    if not joined or any(map(str.isalpha, text)):
        return pieces
    if len(spaced) > 1 and (", " not in text or all(map(THOUSANDS.fullmatch, joined))):
        return spaced
    numbers = [float(piece) for piece in pieces if re.fullmatch(r"-?[\d]+(\.\d+)?", piece)]
    in_order = len({one < other for one, other in pairwise(numbers)}) < 2
    if re.search(r"\d,0\d\d", text) or (len(spaced) > 1 and not in_order):
        raise KuwindaError(
            "it is not clear which commas of {value} are inside numbers; "
            "put a semicolon between the items of `trail`",
            "trail",
            value=quoted(text),
        )
    return pieces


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
