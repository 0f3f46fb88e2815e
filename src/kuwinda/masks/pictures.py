"""The shape in a picture."""

from itertools import islice

import numpy as np

from ..errors import KuwindaError, is_installed, warn
from ..grids.grid import ByteArray
from ..limits import ART_PIXELS, ICON_PIXELS
from ..messages import Message
from .channels import Channels, read_pam
from .drawn import Drawn
from .file_types import format_of
from .ink import border_pixels, filled, find_ink, without_specks
from .shapes import Shape, bitmap, trimmed

PIXEL_ART = 100  # in a picture no larger than this, every pixel is meant


def read_channels(name: str | Message, data: bytes, longest: int | None = None) -> Channels:
    """Read a picture file. In a browser there is no Pillow, and the page sends bare pixels.

    With `longest`, Pillow keeps only every nth row and column, so that no side is longer.
    """
    if channels := read_pam(data):
        return channels
    if format_of(data) == "PAM" or not is_installed("PIL"):
        raise KuwindaError(
            "{file} cannot be opened as a picture here; save it as PNG or JPEG", "mask", file=name
        )
    from .decoding import channels_of, open_picture, thinned

    if longest:
        return channels_of(thinned(open_picture(name, data, ART_PIXELS), longest))
    return channels_of(open_picture(name, data))


def read_small_png(name: str | Message, data: bytes) -> ByteArray:
    """Decode a PNG as RGBA with no Pillow, as a browser must for one that is in a link."""
    import png

    try:
        width, height, rows, info = png.Reader(bytes=data).asRGBA()
        ICON_PIXELS.check(width * height, advice=Message("scale {file} down", file=name))
        levels = np.array([*islice(rows, height)], np.uint32).reshape(height, width, 4)
        pixels = (levels * 255 // (2 ** info["bitdepth"] - 1)).astype(np.uint8)
    except KuwindaError:
        raise
    except Exception as error:  # whatever the bad bytes happen to cause
        raise KuwindaError(
            "{file} is a damaged picture: {reason}", file=name, reason=str(error)
        ) from None
    return np.asarray(pixels)


def picture_shape(
    name: str | Message, picture: Channels, invert: bool, pixels: bool
) -> Shape | Drawn:
    """The dark part, or the other part, without specks or margins; or all of it, as `pixels`."""
    ink = find_ink(picture) ^ invert
    if not ink.any():
        raise KuwindaError(
            "{file} has no light area to fill"
            if invert
            else "{file} has no dark area to fill; try `invert_mask`",
            "mask",
            file=name,
        )
    if pixels:
        return Drawn(ink)
    if not invert and border_pixels(ink).mean() > 0.95 and ink.mean() < 0.99:
        warn(
            "the dark part of {file} surrounds a light shape, so the background is filled; "
            "to fill the shape, use `invert_mask`",
            file=name,
        )
    if max(ink.shape) <= PIXEL_ART:
        return bitmap(trimmed(ink), 60)
    ink = trimmed(without_specks(ink))
    # How thick the ink is, on average: twice its area over the length of its edge.
    edge = sum(
        np.count_nonzero(np.diff(ink, axis=axis, prepend=False, append=False)) for axis in (0, 1)
    )
    thickness = 2 * np.count_nonzero(ink) / edge
    return bitmap(ink, 60)._replace(
        coarsest=1.6 * thickness, filled=lambda: bitmap(filled(ink), 60)
    )
