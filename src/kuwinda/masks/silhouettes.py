"""The built-in shapes that are emoji, filled in."""

from functools import lru_cache

from ..fonts import EMOJI
from .emoji import SILHOUETTES
from .glyphs import Typeface
from .ink import filled
from .shapes import Shape, bitmap


@lru_cache(maxsize=16)
def silhouette(name: str) -> Shape:
    typeface = Typeface(EMOJI, "mask")
    return bitmap(filled(typeface.rasterize(typeface.number(SILHOUETTES[name])).ink), 44)
