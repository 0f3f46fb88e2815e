"""The pictures at the ends: an emoji's outlines, or the user's own as pixels."""

import base64
import binascii
from functools import lru_cache
from math import ceil
from pathlib import Path

import numpy as np

from ..errors import KuwindaError, is_installed, warn
from ..fonts import EMOJI
from ..grids.grid import ByteArray
from ..limits import ART_PIXELS, ICON_BYTES
from ..masks.art import Art, load_art
from ..masks.file_types import PNG_ADDRESS, format_of
from ..masks.shapes import bounds
from ..masks.subjects import art_name
from ..messages import Message
from ..recipes.activity_values import OwnIcon
from ..system.files import FilePath, read_bytes
from .bitmaps import Bitmap
from .strokes import Complexes

PIXELS = 600  # on the longer side: 300 to the inch at the largest that a page shows one
LONGEST_DECODED = 5000  # pixels; a larger picture is thinned before it is copied


def load_icon(
    value: str | Path | OwnIcon, option: str, in_color: bool = False
) -> list[Complexes] | Bitmap | Art:
    """Load an icon: a picture, or an emoji's outlines within the square from -0.5 to 0.5.

    With `in_color`, an emoji that we have art for comes as that.
    """
    try:
        if isinstance(value, OwnIcon):
            return _picture(*value)
        if isinstance(value, Path):
            return _picture(str(value), read_bytes(value))
        if value.startswith(PNG_ADDRESS):
            return _picture("", base64.b64decode(value.removeprefix(PNG_ADDRESS)))
        return load_art(name) if in_color and (name := art_name(value)) else _emoji(value)
    except binascii.Error as error:
        raise KuwindaError(
            "{file} is a damaged picture: {reason}",
            option,
            file=Message("the picture"),
            reason=str(error),
        ) from None
    except KuwindaError as error:
        error.option = option
        raise


def load_bitmap(path: FilePath, option: str, longest: int) -> Bitmap:
    """Load any picture as an icon is loaded, with at most so many pixels on its longer side."""
    try:
        return _decode(str(path), read_bytes(path), longest)
    except KuwindaError as error:
        error.option = option
        raise


@lru_cache(maxsize=64)
def _emoji(text: str) -> list[Complexes]:
    from .glyph_polygons import shaper_for, text_outlines

    shaper = shaper_for(EMOJI)
    outlines = text_outlines(text, shaper)
    if not outlines or not all(placed.glyph for placed in shaper.shape(text)):
        raise KuwindaError(
            "there is no icon for {text}; try another emoji, or a picture", text=text
        )
    points = np.concatenate(outlines)
    low, high = (complex(end(points.real), end(points.imag)) for end in (np.min, np.max))
    size = max((high - low).real, (high - low).imag)
    return [(outline - (low + high) / 2) / size for outline in outlines]


@lru_cache(maxsize=16)
def _picture(path: str, data: bytes) -> Bitmap:
    """Decode an icon. One with no path came as a data URL, which may not hold an SVG."""
    ICON_BYTES.check(len(data))
    return _decode(path, data, PIXELS)


def _decode(path: str, data: bytes, longest: int) -> Bitmap:
    name = path or Message("the picture")
    if path and (format_of(data) == "SVG" or path.lower().endswith(".svg")):
        from ..masks.rendering import render_svg

        # As pixels, so that none of its scripts or links can end up in a file of ours.
        data = render_svg(path, data, longest)
    pixels = (_with_pillow if is_installed("PIL") else _with_pypng)(name, data, longest)
    if not pixels[..., 3].any():
        warn("{file} is blank: all of it is transparent", file=name)
    return Bitmap(pixels)


def _with_pillow(name: str | Message, data: bytes, longest: int) -> ByteArray:
    """Decode any picture as RGBA, trimmed, and no larger than `longest`."""
    from PIL import Image

    from ..masks.decoding import open_picture, thinned

    image = thinned(open_picture(name, data, ART_PIXELS), LONGEST_DECODED)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    image = image.crop(image.getbbox())
    image.thumbnail((longest, longest))
    return np.asarray(image)


def _with_pypng(name: str | Message, data: bytes, longest: int) -> ByteArray:
    """Do the same for a PNG in a browser, where the page has already made it small."""
    from ..masks.pictures import read_small_png

    pixels = read_small_png(name, data)
    if pixels[..., 3].any():
        pixels = pixels[bounds(pixels[..., 3] > 0)]
    step = ceil(max(pixels.shape) / longest)
    return np.asarray(pixels[::step, ::step])
