"""The icon of an activity, and how any activity's value is kept in a maze file or a pickle."""

import base64
import re
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ..limits import ICON_BYTES
from ..masks.emoji import ICONS
from ..masks.shapes import BuiltIn
from ..masks.subjects import PICTURES
from ..system.files import read_bytes
from .picture_values import Icon, is_emoji
from .values import ValueType


class OwnIcon(NamedTuple):
    """A user's picture, as its file was read."""

    name: str
    data: bytes


class ItemIcon(Icon):
    """An icon in a maze's cells. An ID has its name, or else its code points: `u1f98a`."""

    def check(self, value: Any) -> Any:
        return value if isinstance(value, OwnIcon) else super().check(value)

    def to_id(self, value: Any) -> str | None:
        if not emoji_of(value):
            return None
        names = (name for name, emoji in (ICONS | PICTURES).items() if emoji == value)
        return next(names, "".join(f"u{ord(character):x}" for character in value))

    def from_id(self, text: str) -> str:
        if re.fullmatch("(u[0-9a-f]{1,5})+", text):
            text = "".join(chr(int(code, 16)) for code in text.split("u")[1:])
            text.encode()  # refuses half of a surrogate pair
        return BuiltIn(text)

    def from_stored(self, stored: dict[str, Any]) -> OwnIcon:
        return OwnIcon(PurePath(stored["name"]).name, base64.b64decode(stored["base64"]))


def emoji_of(icon: Any) -> str:
    """The emoji that an icon is, or "" for a user's own picture."""
    return icon if isinstance(icon, str) and is_emoji(icon) else ""


def with_file_read(value: Any, option: str) -> Any:
    """A checked value that no longer depends on a file."""
    if not isinstance(value, Path):
        return value
    data = read_bytes(value, option)
    ICON_BYTES.check(len(data), option)
    return OwnIcon(value.name, data)


def to_stored(value: Any) -> Any:
    """A checked value as JSON. One that is not plain has `stored`, and its type `from_stored`."""
    if isinstance(value, OwnIcon):
        return {"name": value.name, "base64": base64.b64encode(value.data).decode()}
    if hasattr(value, "stored"):
        return value.stored()
    return str.__str__(value) if isinstance(value, str) else value


def from_stored(kind: ValueType, stored: Any) -> Any:
    """The value to check for what `to_stored` gave. It never names a file."""
    if isinstance(stored, dict):
        return kind.from_stored(stored)  # type: ignore[attr-defined]
    return BuiltIn(stored) if isinstance(stored, str) else stored
