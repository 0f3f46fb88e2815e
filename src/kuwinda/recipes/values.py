"""Types of value that options take. Each checks a value, reads typed text, and spells IDs."""

import math
import numbers
import operator
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import KuwindaError
from ..grids import Cell
from ..masks.emoji import ICONS
from ..masks.file_types import PNG_ADDRESS as PNG_ADDRESS
from ..masks.shapes import GEOMETRIC, BuiltIn, is_built_in
from ..masks.subjects import PICTURES, SUBJECTS, art_name
from ..messages import Chosen, Message, or_list, quoted
from ..spelling import UnknownName, closest
from .colors import parse_color

Rgba = tuple[int, int, int, int]

PIXELS_PER = {"px": 1.0, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}


class ValueType:
    """A type of option. `check` and `parse` raise a plain error, which `Option` words."""

    name = "text"  # which control shows it on the web page
    annotation = "Any"  # what a caller may pass, as source text for `tools/make_typed.py`
    expected = Message("text")
    numbers: tuple[int, ...] = ()  # how many numbers in a list would be one value
    explains = False  # its own `KuwindaError` says more than `expected` could, and is let through

    def check(self, value: Any) -> Any:
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        return text

    def split(self, value: Any) -> list[Any]:
        """The values that one stands for in a book, where a file may hold several."""
        return [value]

    def is_one(self, values: Sequence[Any]) -> bool:
        """Whether a list is one value: three or four numbers are a colour, and two a size."""
        return len(values) in self.numbers and all(isinstance(v, numbers.Integral) for v in values)

    def to_id(self, value: Any) -> str | None:
        """Spell a value in small letters and digits, or give None if no ID can hold it."""
        return None

    def from_id(self, text: str) -> Any:
        raise ValueError


class Integer(ValueType):
    name = "number"
    annotation = "int"

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self.expected = Message("a whole number from {low} to {high:,}", low=low, high=high)

    def check(self, value: Any) -> int:
        if getattr(value, "ndim", None) == 0:  # a tensor's own conversion stops at 2**63
            value = value.item()
        if isinstance(value, bool) or not self.low <= operator.index(value) <= self.high:
            raise ValueError
        return operator.index(value)

    def parse(self, text: str) -> int:
        grouped = re.fullmatch(r"\s*\d{1,3}(,\d{3})+\s*", text)
        return int(text.replace(",", "") if grouped else text)

    def to_id(self, value: int) -> str:
        return str(value)

    def from_id(self, text: str) -> int:
        return int(text)


class IntChoice(Integer):
    """One of a few whole numbers."""

    name = "choice"

    def __init__(self, *numbers: int) -> None:
        super().__init__(min(numbers), max(numbers))
        self.choices = tuple(map(str, numbers))
        self.expected = or_list(self.choices)

    def check(self, value: Any) -> int:
        if str(number := super().check(value)) not in self.choices:
            raise ValueError
        return number


class Fraction(ValueType):
    name = "share"
    annotation = "float"
    expected = Message("a number from 0 to 1")

    def check(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise TypeError
        if not 0 <= float(value) <= 1:
            raise ValueError
        return abs(float(value))  # no -0.0

    def parse(self, text: str) -> float:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)

    def to_id(self, value: float) -> str:
        return np.format_float_positional(value, trim="-").replace(".", "p")

    def from_id(self, text: str) -> float:
        return float(text.replace("p", "."))


class Choice(ValueType):
    name = "choice"

    def __init__(self, *choices: str) -> None:
        self.choices, self.expected = choices, or_list(map(Chosen, choices))
        self.annotation = f"Literal{[*choices]}".replace("'", '"')

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise TypeError
        if value not in self.choices:
            raise UnknownName(value, self.choices)
        return str(value)

    def parse(self, text: str) -> str:
        return text.strip().lower()

    def to_id(self, value: str) -> str:
        return re.sub("[-_]", "", value)

    def from_id(self, text: str) -> str:
        return {self.to_id(choice): choice for choice in self.choices}[text]


class Switch(ValueType):
    name = "switch"
    annotation = "bool"
    expected = Message("true or false")

    def check(self, value: Any) -> bool:
        if value not in (True, False):
            raise ValueError
        return bool(value)

    def parse(self, text: str) -> bool:
        words = ("false", "true", "0", "1", "no", "yes", "off", "on")
        return bool(words.index(text.lower()) % 2)

    def to_id(self, value: bool) -> str:
        return "" if value else "0"

    def from_id(self, text: str) -> bool:
        return {"": True, "0": False}[text]


class Text(ValueType):
    annotation = "str"

    def __init__(self, longest: int) -> None:
        self.longest = longest
        self.expected = Message("text of at most {count} characters", count=longest)

    def check(self, value: Any) -> str:
        if len(value) > 4 * self.longest:  # composing takes quadratic time, and joins four at most
            raise ValueError
        # Composed, so that a letter and its accent are one character however they were typed.
        text = unicodedata.normalize("NFC", value)
        if len(text) > self.longest:
            raise ValueError
        text.encode()  # refuses what a terminal could not decode
        return text


class MaskText(Text):
    """Text to be drawn in cells. An ID has it in base 32, as some file systems ignore case."""

    def __init__(self) -> None:
        super().__init__(200)

    def check(self, value: Any) -> Any:
        from ..masks.stored_words import Glyphs, Unshaped

        if isinstance(value, Glyphs):
            return value
        text = super().check(value)
        return Unshaped(text) if isinstance(value, Unshaped) else text

    def to_id(self, value: Any) -> str:
        from base64 import b32encode

        from ..masks.stored_words import to_bytes

        return b32encode(to_bytes(value)).decode().rstrip("=").lower()

    def from_id(self, text: str) -> Any:
        from base64 import b32decode

        from ..masks.stored_words import from_bytes

        return from_bytes(b32decode(text.upper() + "=" * (-len(text) % 8)))


class Symbol(ValueType):
    """What stands for wall in someone's file."""

    expected = Message("a value such as 1, a character such as #, dark, light or auto")

    def check(self, value: Any) -> str:
        if not isinstance(value, str | numbers.Real | np.bool_) or not 0 < len(str(value)) <= 200:
            raise TypeError
        word = str(value).strip().lower()
        return word if word in ("auto", "dark", "light") else str(value)


class Function(ValueType):
    annotation = "Callable[[Cell, int], bool]"
    expected = Message("a function of (cell, walk_length)")

    def check(self, value: Any) -> Any:
        if not callable(value):
            raise TypeError
        return value


class File(ValueType):
    name = "file"
    annotation = "FilePath"
    expected = Message("the path of a file")

    def check(self, value: Any) -> str:
        return os.fsdecode(value)


class Position(ValueType):
    name = "cell"
    annotation = "Sequence[int]"
    expected = Message("a cell as row,column, counting from 0")

    def check(self, value: Any) -> Cell:
        row, column = (Integer(0, 2**62).check(number) for number in value)
        return row, column

    def parse(self, text: str) -> list[int]:
        return [int(part) for part in text.strip("()[] ").split(",")]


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


class Color(ValueType):
    name = "color"
    annotation = "str | Sequence[int]"
    numbers = (3, 4)
    expected = Message("a colour like navy, #1a2b3c or transparent")

    def check(self, value: Any) -> Rgba:
        if isinstance(value, str):
            text = value.strip().lower()
            text = {"transparent": "#ffffff00", "none": "#ffffff00"}.get(text, text)
            if function := re.fullmatch(r"(rgb|hsl)a?\((.*)\)", text):
                *parts, last = re.split(r"\s*[,/]\s*|\s+", function[2].strip())
                parts, opacity = (parts, [_alpha(last)]) if len(parts) > 2 else ([*parts, last], [])
                value = (*parse_color(f"{function[1]}({','.join(parts)})"), *opacity)
            else:
                # A shell takes an unquoted # for a comment, so people leave it out.
                value = parse_color(f"#{text}" if re.fullmatch("[0-9a-f]{6}", text) else text)
        red, green, blue, alpha = (*value, 255) if len(value) == 3 else value
        byte = Integer(0, 255).check
        return byte(red), byte(green), byte(blue), byte(alpha)


def _alpha(text: str) -> int:
    """Parse an opacity: a fraction up to 1 as in CSS, or a whole number up to 255 as in Pillow."""
    if text.isdecimal() and int(text) > 1:
        return int(text)
    return int(255 * Fraction().check(Fraction().parse(text)) + 0.5)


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


class MaskSource(ValueType):
    """A mask as given. `masks` looks inside it."""

    name = "mask"
    expected = Message("a shape's name, a file or a two-dimensional bool array")

    def check(self, value: Any) -> Any:
        """Tell a shape's name from a file's. Only a geometric shape hides a file of its name."""
        is_newer = is_built_in(value) and value not in GEOMETRIC
        return Path(value) if is_newer and _is_users_file(value) else value

    def to_id(self, value: Any) -> str | None:
        return value if is_built_in(value) else None

    def from_id(self, text: str) -> str:
        """Read a shape's name from an ID, which never leads to a file."""
        if not is_built_in(text):
            raise ValueError
        return BuiltIn(text)


def _is_users_file(name: str) -> bool:
    return not isinstance(name, BuiltIn) and Path(name).is_file()


class UnknownPicture(UnknownName):
    def advice(self, option: str) -> Message | None:
        if (subject := closest(self.word, self.names) or "") not in SUBJECTS:
            return super().advice(option)
        return Message(
            "{subject} is a subject, and a maze fills one picture; try {known}",
            subject=subject,
            known=or_list(SUBJECTS[subject]),
        )


class Artwork(ValueType):
    """A built-in picture's name, a file, or a PNG as a `data:` address."""

    name = "picture"
    annotation = "FilePath"
    choices = tuple(PICTURES)
    unknown: type[UnknownName] = UnknownPicture
    expected = Message("a name from kuwinda list, such as duck, its emoji, or a PNG or SVG file")

    def check(self, value: Any) -> str | Path:
        if not isinstance(value, str):
            return Path(value)
        if value.startswith(PNG_ADDRESS):
            return value
        name = art_name(value.strip()) or value.lower()
        if name in PICTURES and not _is_users_file(value):
            return BuiltIn(name)
        if isinstance(value, BuiltIn) or not (Path(value).suffix or os.path.exists(value)):  # noqa: PTH110
            raise self.unknown(value, [*PICTURES, *SUBJECTS])
        return Path(value)

    def to_id(self, value: Any) -> str | None:
        return value if value in PICTURES else None

    def from_id(self, text: str) -> str:
        return BuiltIn(text)


class Icon(ValueType):
    """An emoji, a path, or a PNG as a `data:` address. `drawing.icons` looks inside it."""

    name = "icon"
    annotation = "FilePath"
    choices = tuple(sorted(ICONS))
    expected = Message("a name from kuwinda list, such as mouse, an emoji, or a PNG or SVG file")

    def check(self, value: Any) -> str | Path:
        if not isinstance(value, str):
            return Path(value)
        if value.startswith(PNG_ADDRESS):
            return value
        if (emoji := (PICTURES | ICONS).get(value.lower())) and not _is_users_file(value):
            return emoji
        if is_emoji(value.strip()):
            return value.strip()
        if isinstance(value, BuiltIn) or not (Path(value).suffix or os.path.exists(value)):  # noqa: PTH110
            raise UnknownName(value, PICTURES | ICONS)
        return Path(value)


def is_emoji(text: str) -> bool:
    return 0 < len(text) <= 12 and not text.isascii() and not re.search(r"[./\\]|[^\W\d]{2}", text)


def split_range(text: str) -> tuple[str, str]:
    """The two ends of a range as people type it. One value is both.

    >>> split_range("5x5..9x9"), split_range("5…9"), split_range("5")
    (('5x5', '9x9'), ('5', '9'), ('5', '5'))
    """
    ends = re.split(r"\.{2,3}|…", text, maxsplit=1)
    return ends[0], ends[-1]


def parse_size(text: str) -> tuple[int, int | None]:
    """Read a size as people type it. The height is None if only one number is given.

    >>> parse_size("30×20"), parse_size("30")
    ((30, 20), (30, None))
    """
    try:
        width, *rest = (
            Integer(1, 10**9).parse(part) for part in re.split("[xX×*]", text, maxsplit=1)
        )
        if min([width, *rest]) < 1:
            raise ValueError
    except ValueError:
        raise KuwindaError(
            "a size is whole numbers from 1 up, like 30x20 or 30, not {value}",
            "size",
            value=quoted(text),
        ) from None
    return width, rest[0] if rest else None
