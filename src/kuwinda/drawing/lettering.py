"""Sets an activity's short texts in circles. Lengths are in ems."""

import textwrap
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from ..fonts import face_for

CAPITAL, DESCENDER, LEADING = 0.74, 0.24, 1.08
DESCENDING = frozenset("gjpqyJQ,;()")
SIGNS = "+−-×÷"
MOST_LINES = 4


class Block(NamedTuple):
    """A text's lines, each with its baseline below the middle, and the circle that holds them."""

    lines: list[tuple[str, float]]
    radius: float


@lru_cache(maxsize=4096)
def set_in_circle(text: str, font: str | None) -> Block:
    """Break a text into the lines that need the smallest circle. A sum stays on one."""
    words = text.split() or [""]
    text = " ".join(words)
    if len(words) == 3 and words[1] in SIGNS and words[0].isdigit():
        return _block(["".join(words)], font)
    widths = {max(1, len(text) // count + spare) for count in range(1, 5) for spare in (0, 2, 4)}
    ways = (textwrap.wrap(text, width, break_long_words=False) for width in sorted(widths))
    blocks = (_block(lines or [""], font) for lines in ways if len(lines) <= MOST_LINES)
    return min(blocks, key=lambda block: block.radius)


def _block(lines: list[str], font: str | None) -> Block:
    from .glyph_polygons import shaper_for, text_width

    shaper = shaper_for(face_for(" ".join(lines), font, bold=True))
    # An accent or another script may reach both higher and lower than plain letters do.
    above = [CAPITAL if _is_plain(line) else 0.95 for line in lines]
    below = [DESCENDER * (not _is_plain(line) or not DESCENDING.isdisjoint(line)) for line in lines]
    first = (above[0] - LEADING * (len(lines) - 1) - below[-1]) / 2
    placed = [(line, first + LEADING * index) for index, line in enumerate(lines)]
    corners = (
        hypot(text_width(line, shaper) / 2, max(up - y, y + down))
        for (line, y), up, down in zip(placed, above, below, strict=True)
    )
    return Block(placed, max(corners))


def _is_plain(line: str) -> bool:
    return all(character.isascii() or character in SIGNS for character in line)
