"""`ValueType`, and the plain types of value that options take: numbers, choices and text.

Each checks a value, reads typed text, and spells IDs. `lengths`, `colors` and `picture_values`
have more.
"""

import numbers
import operator
import os
import re
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from ..errors import KuwindaError
from ..messages import Chosen, Message, or_list, quoted
from ..spelling import UnknownName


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

    def __init__(self, most_numbers: int = 2) -> None:
        self.most_numbers = most_numbers  # some grids name a cell by more than two

    def check(self, value: Any) -> tuple[int, ...]:
        cell = tuple(map(Integer(0, 2**62).check, islice(value, self.most_numbers + 1)))
        if not 2 <= len(cell) <= self.most_numbers:
            raise ValueError
        return cell

    def parse(self, text: str) -> list[int]:
        return [int(part) for part in text.strip("()[] ").split(",")]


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
    if storeyed := re.fullmatch(r"(\d+x\d+)x(\d+)", text):
        size, floors = storeyed.groups()
        raise KuwindaError(
            "a size has two numbers at most; try {size} with `floors` {floors}",
            "size",
            size=size,
            floors=floors,
        )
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
