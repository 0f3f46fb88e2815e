"""Opens a picture, however it was saved, the right way up and in a mode that can be read."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from math import ceil

import numpy as np
from PIL import ExifTags, Image, features

from ..errors import KuwindaError
from ..limits import MASK_PIXELS, Limit
from ..messages import Message, or_list
from .channels import Channels, opaque_part
from .file_types import format_of

PLUGINS = {"PNG": "Png", "JPEG": "Jpeg", "GIF": "Gif", "BMP": "Bmp", "WebP": "WebP"}
if "avif" in features.get_supported_modules():
    PLUGINS["AVIF"] = "Avif"

# By the value of EXIF's orientation.
EXIF_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def open_picture(name: str | Message, data: bytes, limit: Limit = MASK_PIXELS) -> Image.Image:
    """Decode a picture file, refusing a format that is not read or a size over the limit."""
    format, readable = format_of(data), or_list(PLUGINS)
    if format is None:
        raise KuwindaError(
            "{file} is not a {readable} picture", "mask", file=name, readable=readable
        )
    if format not in PLUGINS:
        raise KuwindaError(
            "{file} is in {format} format, which cannot be read; save it as {readable}",
            "mask",
            file=name,
            format=format,
            readable=readable,
        )
    # By class, because `Image.open` applies Pillow's own size limit before ours can be named.
    plugin = PLUGINS[format]
    reader = getattr(import_module(f"PIL.{plugin}ImagePlugin"), f"{plugin}ImageFile")
    with _wrap_decoding_errors(name):
        image = reader(io.BytesIO(data))
    return apply_orientation(name, image, limit)


def apply_orientation(
    name: str | Message, image: Image.Image, limit: Limit = MASK_PIXELS
) -> Image.Image:
    """Load a picture, and turn it as its EXIF data says. The caller's is left as it is."""
    limit.check(image.width * image.height, "mask", Message("scale {file} down", file=name))
    with _wrap_decoding_errors(name):
        if not image.width * image.height:
            raise ValueError("it has no pixels")
        image.load()
        turn = None
        with suppress(Exception):  # damaged EXIF data does the pixels no harm
            turn = EXIF_TRANSPOSES.get(int(image.getexif().get(ExifTags.Base.Orientation, 1)))
        image = _in_a_plain_mode(image)
        return image if turn is None else image.transpose(turn)


def thinned(image: Image.Image, longest: int) -> Image.Image:
    """Keep every nth row and column of a picture, from the first, so that no side is longer."""
    step = ceil(max(image.size) / longest)
    size, shift = (ceil(image.width / step), ceil(image.height / step)), (1 - step) / 2
    return image.transform(size, Image.Transform.AFFINE, (step, 0, shift, 0, step, shift))


def channels_of(image: Image.Image) -> Channels:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        levels = np.asarray(image)
        grey = (levels >> max(0, int(levels.max()).bit_length() - 8)).astype(np.uint8)
        return Channels(grey, (), levels != image.info.get("transparency", -1))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        *colors, alpha = map(np.asarray, image.split())
        return Channels(np.asarray(image.convert("L")), tuple(colors), opaque_part(alpha), alpha)
    grey = np.asarray(image.convert("L"))
    if image.mode in ("1", "L"):
        return Channels(grey, (grey,) * 3, None)
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return Channels(grey, tuple(map(np.asarray, rgb.split())), None)


def _in_a_plain_mode(image: Image.Image) -> Image.Image:
    if image.mode == "LAB":
        return image.getchannel("L")
    if image.mode in ("La", "RGBa"):
        return image.convert(image.mode.upper())
    if image.mode in ("F", "I", "L"):  # made from an array, it may run from 0 to 1 or to anything
        levels = np.asarray(image)
        known = np.isfinite(levels) if image.mode == "F" else True
        low, high = (float(end(where=known, initial=0)) for end in (levels.min, levels.max))
        if high > low and (high <= 1 or low < 0 or (high > 255 and image.mode == "F")):
            scaled = (np.nan_to_num(levels, nan=high).clip(low, high) - low) * (255 / (high - low))
            return Image.fromarray(scaled.round().astype(np.uint8))
    return image


@contextmanager
def _wrap_decoding_errors(name: str | Message) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about odd EXIF data
            yield
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders raise a dozen unrelated types
        raise KuwindaError(
            "{file} is a damaged picture: {reason}", "mask", file=name, reason=str(error)
        ) from None
