"""The type of an option that takes several values of another type."""

import os
from typing import Any

from ..masks.file_types import PNG_ADDRESS
from ..messages import Message
from ..system.files import expand_path
from .picture_values import Artwork, Icon, MaskSource
from .values import Choice, ValueType


class ListOf(ValueType):
    """Values to use in turn: one, or a list. Names and choices may also have commas between."""

    def __init__(self, item: ValueType) -> None:
        self.item, self.name, self.choices = item, item.name, getattr(item, "choices", None)
        self.expected = Message("{one}, or a list of those", one=item.expected)
        self.explains = item.explains
        self.takes_commas = isinstance(item, Choice | Icon | MaskSource | Artwork)

    def parse(self, text: str) -> list[Any]:
        is_file = os.path.isfile(expand_path(text))  # noqa: PTH113 (never raises)
        is_one = is_file or not self.takes_commas or text.startswith(PNG_ADDRESS)
        return (
            [self.item.parse(text)]
            if is_one
            else [self.item.parse(part.strip()) for part in text.split(",")]
        )

    def check(self, value: Any) -> list[Any]:
        """Check each value, but return them as given, since each is checked again in use."""
        if isinstance(value, str) and self.takes_commas:
            value = self.parse(value)
        values = (
            [*value] if isinstance(value, list | tuple) and not self.item.is_one(value) else [value]
        )
        values = [part for each in values for part in self.item.split(each)]
        if not values:
            raise ValueError
        for each in values:
            self.item.check(each)
        return values
