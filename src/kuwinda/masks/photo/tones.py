"""Reads a photo, and turns its tones into the few that walls can draw."""

import base64
import binascii
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import KuwindaError, is_installed, warn
from ...grids.grid import ByteArray
from ...limits import ART_PIXELS, PHOTO_BYTES
from ...messages import Message
from ...system.files import read_bytes
from ..channels import luma
from ..file_types import PNG_ADDRESS
from ..resampling import bilinear_resized
from .filters import PIXELS, blurred

LONGEST = 2400  # pixels, which is more than the largest maze can show
SUBJECT, DIMMEST = 0.5, 0.78  # the tone that a dark subject is lifted to, by no lower a power
EVENING = 0.35  # the share of a tone that comes from its rank, which opens up shadows
DETAIL, SHADING = 1.3, 0.35  # how much more contrast each has, at the middle of the picture


def read_grey(value: str | Path) -> ByteArray:
    """A photo's brightness, upright and on white, from a file or a PNG's data address."""
    name: str | Message = Message("the photo")
    try:
        if isinstance(value, Path):
            name, data = str(value), read_bytes(value, "photo")
        else:
            data = base64.b64decode(value.removeprefix(PNG_ADDRESS))
        PHOTO_BYTES.check(len(data))
        pixels = _decoded(name, data)
    except binascii.Error as error:
        raise KuwindaError(
            "{file} is a damaged picture: {reason}", "photo", file=name, reason=str(error)
        ) from None
    except KuwindaError as error:
        error.option = "photo"
        raise
    grey = 255 - (255 - luma(pixels).astype(np.float32)) * (pixels[..., 3] / np.float32(255))
    if np.ptp(grey) < 2:
        warn("{file} is all one shade, so the maze shows nothing", file=name)
    return np.asarray(grey.round().astype(np.uint8))


def _decoded(name: str | Message, data: bytes) -> ByteArray:
    if not is_installed("PIL"):  # in a browser, where the page has made it a small PNG
        from ..pictures import read_small_png

        return read_small_png(name, data)
    from PIL import Image

    from ..decoding import open_picture

    image = open_picture(name, data, ART_PIXELS)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        levels = np.asarray(image)
        image = Image.fromarray(
            (levels >> max(0, int(levels.max()).bit_length() - 8)).astype(np.uint8)
        )
    image = image.convert("RGBA" if image.has_transparency_data else "L")
    return np.asarray(image.reduce(ceil(max(image.size) / LONGEST)).convert("RGBA"))


def tones_shape(extent: tuple[float, float]) -> tuple[int, int]:
    """The rows and columns of the pixels that are kept for a maze of this extent."""
    width, height = (max(2, round(PIXELS * length)) for length in extent)
    return height, width


def darkness_of(grey: ByteArray, extent: tuple[float, float]) -> ByteArray:
    """How dark a maze of this extent should be at each pixel. The photo is cropped to fill it."""
    height, width = tones_shape(extent)
    scale = min(grey.shape[1] / width, grey.shape[0] / height)
    rows, columns = max(1, round(scale * height)), max(1, round(scale * width))
    top, left = (grey.shape[0] - rows) // 2, (grey.shape[1] - columns) // 2
    tones = bilinear_resized(
        grey[top : top + rows, left : left + columns].astype(np.float32), (height, width)
    )
    focus = _focus(height, width)
    tones = _exposed(_spread(tones, focus), focus)
    near, wide = blurred(tones, 1.8), blurred(tones, max(extent) / 10)
    # Towards the edges, where the background usually is, detail fades in place of growing.
    tones = near + (0.45 + (0.55 + DETAIL) * focus) * (tones - near) + SHADING * (near - wide)
    dark = (1 - tones).clip(0, 1)
    return np.asarray(np.rint(255 * (dark + dark * dark * (3 - 2 * dark)) / 2).astype(np.uint8))


def _focus(height: int, width: int) -> Any:
    """From 1 where a subject usually is, a little above the middle, to 0 at the corners."""
    y, x = np.linspace(-0.85, 1.15, height)[:, None], np.linspace(-1, 1, width)
    return (2.4 - 2 * np.hypot(x, 0.9 * y)).clip(0, 1)


def _spread(tones: Any, focus: Any) -> Any:
    """Stretch the tones from 0 to 1, and give more of that to those that the subject has."""
    low, high = np.percentile(tones, [0.5, 99.5])
    stretched = ((tones - low) / max(high - low, 1)).clip(0, 1)
    levels = (stretched * 255).astype(np.intp)
    counts = np.bincount(levels.ravel(), (0.1 + focus**2).ravel(), 256)
    counts = counts.clip(max=6 * counts.mean())  # or a plain wall would take them all
    ranks = (counts.cumsum() - counts / 2) / counts.sum()
    evened = np.interp(stretched * 255, np.arange(256), ranks)
    return (1 - EVENING) * stretched + EVENING * evened


def _exposed(tones: Any, focus: Any) -> Any:
    """Lighten a dark subject, since a feature shows only where the walls round it are thin."""
    height, width = tones.shape
    middle = tones[height // 4 : 5 * height // 8 + 1, 3 * width // 8 : 5 * width // 8 + 1]
    power = np.log(SUBJECT) / np.log(np.percentile(middle, 55).clip(0.01, SUBJECT))
    return tones ** (1 - (1 - max(power, DIMMEST)) * blurred(focus, 2))
