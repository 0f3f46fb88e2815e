"""Puts the letters of a line in their order on the page, and joins them, with HarfBuzz."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from .bidi import visual_runs


class PositionedGlyph(NamedTuple):
    """A glyph and, in the font's units, its offset from the pen and how far it moves the pen."""

    glyph: int
    right: int
    up: int
    advance: int


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def joins_or_reorders(text: str) -> bool:
    """Whether a text needs shaping: it is right-to-left, or in a script such as Devanagari.

    The ranges are those from Devanagari to Myanmar, and from Khmer to Mongolian.
    """
    if text.isascii():
        return False
    return is_right_to_left(text) or any(
        "\u0900" <= character < "\u10a0" or "\u1780" <= character < "\u18b0" for character in text
    )


def is_control(character: str) -> bool:
    """Whether a character is an invisible mark of direction or joining, as pasted text has."""
    return bool(re.fullmatch("[\u061c\u200c-\u200f\u202a-\u202e\u2066-\u2069]", character))


def runs(
    paragraph: str, line: slice = slice(None), *, legacy: bool = False
) -> Iterator[tuple[str, bool]]:
    """Yield a line's runs from left to right: each as typed, and whether it is right-to-left."""
    for text, level in visual_runs(paragraph, line, legacy=legacy):
        order = -1 if level % 2 else 1
        scripts = groupby(_with_scripts(text), lambda pair: pair[0])
        stretches = ["".join(character for _, character in pairs) for _, pairs in scripts]
        yield from ((stretch, order < 0) for stretch in stretches[::order])


def _with_scripts(text: str) -> Iterator[tuple[str, str]]:
    """Pair each character with its script, since HarfBuzz takes one script at a time.

    Accents and punctuation take the script of the letters beside them.
    """
    from fontTools.unicodedata import script

    scripts = [None if (found := script(each)) in ("Zinh", "Zyyy") else found for each in text]
    current = next(filter(None, scripts), "")
    for own, character in zip(scripts, text, strict=True):
        current = own or current
        yield current, character


class Shaper:
    """Turns text into positioned glyphs of one font."""

    def __init__(self, data: bytes) -> None:
        import uharfbuzz

        self._harfbuzz = uharfbuzz
        self.font: Any = uharfbuzz.Font(uharfbuzz.Face(data))
        self.em: int = self.font.face.upem

    def shape(
        self, paragraph: str, line: slice = slice(None), *, kern: bool = True, legacy: bool = False
    ) -> list[PositionedGlyph]:
        """Return the glyphs of a paragraph, or of one line of it, from left to right."""
        placed = []
        for text, from_the_right in runs(paragraph, line, legacy=legacy):
            buffer = self._harfbuzz.Buffer()
            buffer.add_str(text)
            buffer.language = "und"  # and not this machine's
            buffer.direction = "rtl" if from_the_right else "ltr"
            buffer.guess_segment_properties()
            self._harfbuzz.shape(self.font, buffer, {"kern": kern})
            placed += [
                PositionedGlyph(info.codepoint, at.x_offset, at.y_offset, at.x_advance)
                for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
            ]
        return placed
