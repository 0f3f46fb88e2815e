"""A picture as plain arrays, whether Pillow decoded it or a browser did."""

import re
from typing import NamedTuple

import numpy as np

from ..grids.grid import BoolArray, ByteArray

# Netpbm's format for bare pixels, as web/hosted/pictures.js writes it.
PAM_HEADER = (
    rb"P7\nWIDTH (\d{1,9})\nHEIGHT (\d{1,9})\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
)
LUMA = 19595, 38470, 7471  # ITU-R 601, out of 2**16


class Channels(NamedTuple):
    """A picture's (height, width) arrays."""

    grey: ByteArray
    colors: tuple[ByteArray, ...]  # red, green and blue; none for a grey of 16 bits
    opaque: BoolArray | None  # None where the file has no transparency
    alpha: ByteArray | None = None  # how opaque, where the file has degrees of it


def read_pam(data: bytes) -> Channels | None:
    """Read the bare pixels that a browser sends, or return None for any other file."""
    if not (header := re.match(PAM_HEADER, data)):
        return None
    width, height = map(int, header.groups())
    pixels = np.frombuffer(data, np.uint8)[header.end() :]
    if not 0 < len(pixels) == 4 * width * height:
        return None
    return channels_of_rgba(pixels.reshape(height, width, 4))


def channels_of_rgba(rgba: ByteArray) -> Channels:
    *colors, alpha = np.moveaxis(rgba, 2, 0).copy()
    return Channels(luma(rgba), tuple(colors), opaque_part(alpha), alpha)


def luma(pixels: ByteArray) -> ByteArray:
    """The brightness of RGB or RGBA pixels, rounded as Pillow rounds it."""
    total = sum(pixels[..., index] * np.uint32(weight) for index, weight in enumerate(LUMA))
    return np.asarray((total + 2**15) >> 16, np.uint8)


def opaque_part(alpha: ByteArray) -> BoolArray:
    return np.asarray(alpha > alpha.max() // 2)
