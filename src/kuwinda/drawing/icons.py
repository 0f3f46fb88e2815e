"""The pictures at the ends: an emoji's outlines, or the user's own as pixels."""

import base64
import binascii
import io
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from ..errors import KuwindaError, warn
from ..fonts import EMOJI
from ..limits import ICON_BYTES
from ..masks.decoding import format_of, open_picture
from ..messages import Message
from ..recipes.values import PNG_ADDRESS
from ..system.files import read_bytes
from .outlines import shaper_for, text_outlines
from .strokes import Complexes

PIXELS = 600  # on the longer side: 300 to the inch at the largest that a page shows one


def load_icon(value: str | Path, option: str) -> list[Complexes] | Image.Image:
    """Load an icon: a picture, or an emoji's outlines within the square from -0.5 to 0.5."""
    try:
        if isinstance(value, Path):
            return _picture(str(value), read_bytes(value))
        if value.startswith(PNG_ADDRESS):
            return _picture("", base64.b64decode(value.removeprefix(PNG_ADDRESS)))
        return _emoji(value)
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


@lru_cache(maxsize=64)
def _emoji(text: str) -> list[Complexes]:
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
def _picture(path: str, data: bytes) -> Image.Image:
    """Decode an icon. One with no path came as a data URL, which may not hold an SVG."""
    name = path or Message("the picture")
    ICON_BYTES.check(len(data))
    if path and (format_of(data) == "SVG" or path.lower().endswith(".svg")):
        from ..masks.rendering import render_svg

        # As pixels, so that none of its scripts or links can end up in a file of ours.
        data = render_svg(path, data, PIXELS)
    image = open_picture(name, data)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    image = image.crop(image.getbbox())
    if not image.getchannel("A").getbbox():
        warn("{file} is blank: all of it is transparent", file=name)
    image.thumbnail((PIXELS, PIXELS))
    return image


def png_address(image: Image.Image) -> str:
    """Return an image as a PNG in a data URL."""
    image.save(file := io.BytesIO(), "PNG")
    return PNG_ADDRESS + base64.b64encode(file.getvalue()).decode()
