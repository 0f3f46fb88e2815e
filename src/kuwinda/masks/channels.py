"""A picture as plain arrays, whether Pillow decoded it or a browser did."""

import re
from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError, is_installed
from ..grids.grid import BoolArray, ByteArray
from ..messages import Message

# Netpbm's format for bare pixels, as page/hosted/pictures.js writes it.
PAM_HEADER = (
    rb"P7\nWIDTH (\d{1,9})\nHEIGHT (\d{1,9})\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
)
LUMA = 19595, 38470, 7471  # ITU-R 601, out of 2**16


class Channels(NamedTuple):
    """A picture's (height, width) arrays."""

    grey: ByteArray
    colors: tuple[ByteArray, ...]  # red, green and blue; none for a grey of 16 bits
    opaque: BoolArray | None  # None where the file has no transparency


def read_channels(name: str | Message, data: bytes) -> Channels:
    """Read a picture file. In a browser there is no Pillow, and the page sends bare pixels."""
    if header := re.match(PAM_HEADER, data):
        width, height = map(int, header.groups())
        pixels = np.frombuffer(data, np.uint8)[header.end() :]
        if 0 < len(pixels) == 4 * width * height:
            rgba = pixels.reshape(height, width, 4)
            *colors, alpha = np.moveaxis(rgba, 2, 0).copy()
            return Channels(luma(rgba), tuple(colors), opaque_part(alpha))
    elif is_installed("PIL"):
        from .decoding import channels_of, open_picture

        return channels_of(open_picture(name, data))
    raise KuwindaError(
        "{file} cannot be opened as a picture here; save it as PNG or JPEG", "mask", file=name
    )


def luma(pixels: ByteArray) -> ByteArray:
    """The brightness of RGB or RGBA pixels, rounded as Pillow rounds it."""
    total = sum(pixels[..., index] * np.uint32(weight) for index, weight in enumerate(LUMA))
    return np.asarray((total + 2**15) >> 16, np.uint8)


def opaque_part(alpha: ByteArray) -> BoolArray:
    return np.asarray(alpha > alpha.max() // 2)
