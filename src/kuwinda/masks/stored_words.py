"""A word as an ID holds it, so that its maze never depends on a version of HarfBuzz.

Most words are kept as their text, which is set a character at a time from the left. One that reads
from the right is shaped once, and its glyphs are kept.
"""

from functools import lru_cache
from itertools import islice
from struct import pack

import numpy as np

from ..fonts import DEJAVU
from ..fonts.shaping import PositionedGlyph, Shaper, is_right_to_left

SHAPED = b"\xff"  # begins the glyphs, and no text in UTF-8
NEW_LINE = PositionedGlyph(0, 0, 0, 0)
MAX_GLYPHS = 600  # three for each character of the longest word
GLYPH_COUNT = 6196  # in the built-in font
MAX_OFFSET = 4096  # in the font's units, that a glyph may be moved


class Unshaped(str):
    """Text from an ID. Release 1.0 set even Hebrew and Arabic from the left, and its IDs hold."""


class Glyphs(tuple[PositionedGlyph, ...]):
    """A word in the built-in font. Each `advance` is what shaping added to the glyph's own."""


def lines_of(text: str) -> list[str]:
    return text.strip().expandtabs(1).splitlines()


def shape_if_right_to_left(word: str | Glyphs) -> str | Glyphs:
    """A word as the built-in font is to set it: glyphs if it reads from the right, else text."""
    if isinstance(word, Glyphs | Unshaped) or not is_right_to_left(word):
        return word
    return shaped(word, _built_in_shaper())


@lru_cache(maxsize=1)
def _built_in_shaper() -> Shaper:
    return Shaper(DEJAVU.read_bytes())


def shaped(text: str, shaper: Shaper) -> Glyphs:
    glyphs = []
    for line in lines_of(text):
        # A word and a seed must give the same maze for ever, so brackets stay unpaired here.
        for placed in shaper.shape(line, kern=False, legacy=True):
            own = shaper.font.get_glyph_h_advance(placed.glyph)
            glyphs.append(placed._replace(advance=placed.advance - own))
        glyphs.append(NEW_LINE)
    return Glyphs(glyphs[:-1])


def to_bytes(word: str | Glyphs) -> bytes:
    """Encode a word for an ID.

    A glyph is two bytes, whose top bit says that three signed pairs follow to move it.
    """
    word = shape_if_right_to_left(word)
    if isinstance(word, str):
        return word.encode()
    return SHAPED + b"".join(
        pack(">Hhhh", glyph | 0x8000, *moves) if any(moves) else pack(">H", glyph)
        for glyph, *moves in word
    )


def from_bytes(data: bytes) -> str | Glyphs:
    if not data.startswith(SHAPED):
        return Unshaped(data.decode())
    glyphs, numbers = [], iter(np.frombuffer(data[1:], ">i2").tolist())
    for number in numbers:
        moves = [*islice(numbers, 3)] if number < 0 else [0, 0, 0]
        if len(moves) < 3 or max(map(abs, moves)) > MAX_OFFSET or number & 0x7FFF >= GLYPH_COUNT:
            raise ValueError
        glyphs.append(PositionedGlyph(number & 0x7FFF, *moves))
    if len(glyphs) > MAX_GLYPHS:
        raise ValueError
    return Glyphs(glyphs)
