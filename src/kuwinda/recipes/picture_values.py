"""The types of the options that name a shape, a word to draw, a picture or an icon."""

import os
import re
from pathlib import Path
from typing import Any

from ..masks.emoji import ICONS
from ..masks.file_types import PNG_ADDRESS
from ..masks.shapes import GEOMETRIC, SHAPES, BuiltIn, is_built_in
from ..masks.subjects import PICTURES, SUBJECTS, art_name
from ..messages import Message, or_list
from ..spelling import UnknownName, closest
from .values import Text, ValueType

FIGURE_NAMES = tuple(dict.fromkeys([*SHAPES, *PICTURES]))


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


class FigureSource(MaskSource):
    """What a solution draws: a mask, or the name of a built-in picture."""

    def check(self, value: Any) -> Any:
        if is_picture_name(value) and not is_built_in(value) and _is_users_file(value):
            return Path(value)
        return super().check(value)

    def to_id(self, value: Any) -> str | None:
        return value if is_picture_name(value) else super().to_id(value)

    def from_id(self, text: str) -> str:
        return BuiltIn(text) if text in PICTURES else super().from_id(text)


def is_picture_name(value: Any) -> bool:
    return isinstance(value, str) and value in PICTURES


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
