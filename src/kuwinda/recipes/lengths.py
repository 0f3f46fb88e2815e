"""The types of the options that are lengths or sizes of paper, in any unit."""

import math
import re
from typing import Any

from ..messages import Message
from ..spelling import UnknownName
from .values import ValueType

PIXELS_PER = {"px": 1.0, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}


def has_unit(length: Any) -> bool:
    return str(length).strip()[-1:].isalpha()


def unit_of(length: Any) -> str:
    unit = str(length).strip().lower()[-2:]
    return unit if unit in PIXELS_PER else "px"


class Length(ValueType):
    """A length with any unit. It is checked into pixels, at 96 to the inch."""

    name = "length"
    annotation = "float | str"

    def __init__(self, *, zero: bool = False) -> None:
        self.least = 0 if zero else 0.01
        self.expected = Message(
            "a length of 0 or more, like 20, 5mm or 0.25in"
            if zero
            else "a length above 0, like 20, 5mm or 0.25in"
        )

    def check(self, value: Any) -> float:
        if isinstance(value, bool):
            raise TypeError
        if isinstance(value, str):
            value = re.sub(r"(?<=\d) ?m$", "e2cm", value.strip())  # metres
            unit = unit_of(value)
            value = float(value.strip().lower().removesuffix(unit)) * PIXELS_PER[unit]
        if not (math.isfinite(value) and self.least <= value <= 10**6):
            raise ValueError
        return float(value)


class RealLength(Length):
    """The length of a real thing, for which a bare number of pixels is surely a mistake."""

    annotation = "str"

    def __init__(self) -> None:
        super().__init__()
        self.expected = Message("a length with its unit, like 0.5in or 12mm")

    def check(self, value: Any) -> float:
        if not has_unit(value):
            raise ValueError
        return super().check(value)


class PageMargin(Length):
    """A length that refuses a small bare number, which was surely meant as inches."""

    def __init__(self) -> None:
        super().__init__(zero=True)
        self.expected = Message("a length with its unit, like 0.5in or 12mm")

    def check(self, value: Any) -> float:
        pixels = super().check(value)
        if 0 < pixels < 4 and not str(value).strip()[-1].isalpha():
            raise ValueError
        return pixels


PAGES = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "letter": "8.5x11",
    "legal": "8.5x14",
}
PAGE_SPELLINGS = {  # patterns for what people type, and the plain form of each
    r"^us[-_]?(?=letter|legal)": "",
    r"inch(es)?|[\"“”″]|['‘’′]{2}": "in",
    r"by|×": "x",
    r",": ".",
}


class PageSize(ValueType):
    """A page's width and height in points."""

    name = "page"
    annotation = "str"
    choices = ("a4", "a5", "letter", "6x9", "8x10", "8.5x11")
    expected = Message("a3, a4, a5, letter, or a size from 2 to 200 inches like 6x9 or 148x210mm")

    def check(self, value: Any) -> tuple[float, float]:
        text = "".join(str.lower(value).split())
        for typed, plain in PAGE_SPELLINGS.items():
            text = re.sub(typed, plain, text)
        match = re.fullmatch(r"([\d.]+)(mm|cm|in)?x([\d.]+)(mm|cm|in)?", PAGES.get(text, text))
        if not match:
            raise UnknownName(value, PAGES)
        width = Length().check(match[1] + (match[2] or match[4] or "in")) * 0.75
        height = Length().check(match[3] + (match[4] or match[2] or "in")) * 0.75
        if not (min(width, height) >= 2 * 72 and max(width, height) <= 200 * 72):
            raise ValueError
        return width, height
