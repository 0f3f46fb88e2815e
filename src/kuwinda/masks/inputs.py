"""Reads a mask from whatever was given: a name, a word, a file, a picture or an array."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids.grid import BoolArray, plain_bools
from ..limits import MASK_LINES, MASK_PADDING, MAZE_CELLS
from ..messages import Message, Name, quoted
from ..spelling import did_you_mean
from ..system.files import decode, expand_path, read_bytes
from .drawn import Drawn
from .shapes import GEOMETRIC, REGULAR, SHAPES, Shape, is_built_in
from .subjects import PICTURES

CELLS = bytes.maketrans(b"#Xx. ", b"\1\1\1\0\0")


class Upload(NamedTuple):
    """A mask file that is already in memory."""

    name: str | Message
    data: bytes


def read_word(option: str, text: Any, font: str | None, invert: bool, islands: str) -> Shape:
    from .words import word_shape

    shape = word_shape(text, font, option, "join" if invert else islands)
    return shape.inverted() if invert else shape


def read_mask(option: str, mask: Any, invert: bool, pixels: bool) -> Shape | Drawn:
    """Read a mask as a shape to scale, or as cells that may be used cell for cell.

    With `pixels`, a picture gives a cell for each pixel.
    """
    if is_built_in(mask):
        shape = _built_in(mask)
        return shape.inverted() if invert else shape
    if isinstance(mask, str | os.PathLike):
        if not Path(mask).suffix and not os.path.exists(expand_path(mask)):  # noqa: PTH110 (never raises)
            choices = Message(
                "circle, heart, another shape from kuwinda list, or a file that exists"
            )
            message = Message(
                "{name} must be {expected}, not {value}",
                name=Name(option),
                expected=choices,
                value=quoted(os.fspath(mask)),
            )
            names = [*SHAPES, *PICTURES] if option == "reveal" else SHAPES
            advice = did_you_mean(os.fspath(mask), names)
            raise KuwindaError(message.advising(advice) if advice else message, option)
        mask = Upload(os.fspath(mask), read_bytes(mask, "mask"))
    if hasattr(mask, "getbands") or isinstance(mask, Upload):  # in Pillow's pictures, True is white
        from .file_types import is_picture
        from .pictures import picture_shape, read_channels

        if not isinstance(mask, Upload):
            from .decoding import apply_orientation, channels_of

            name = getattr(mask, "filename", "") or Message("the picture")
            return picture_shape(name, channels_of(apply_orientation(name, mask)), invert, pixels)
        if is_picture(*mask):
            return picture_shape(mask.name, read_channels(*mask), invert, pixels)
        drawn = Drawn(_typed_cells(*mask))
    else:
        drawn = mask if isinstance(mask, Drawn) else Drawn(_array_cells(option, mask))
    return drawn.inverted() if invert else drawn


def _built_in(name: str) -> Shape:
    if shape := GEOMETRIC.get(name) or REGULAR.get(name):
        return shape
    from .silhouettes import silhouette

    return silhouette(name)


def _array_cells(option: str, mask: Any) -> BoolArray:
    try:
        array = np.asarray(mask)
    except ValueError:
        raise KuwindaError("the mask's rows must all have the same length", "mask") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise KuwindaError(
            "{name} must be a name, a file or a two-dimensional bool array, not {value}",
            option,
            name=Name(option),
            value=quoted(mask),
        )
    if array.dtype != np.bool_ and not np.isin(array, (0, 1)).all():
        raise KuwindaError("a mask array holds True and False, or 1 and 0", "mask")
    return plain_bools(array)


def _typed_cells(name: str | Message, data: bytes) -> BoolArray:
    """Read text in which # or X is a cell, and a dot or a space is none."""
    lines = decode(data).splitlines()
    MASK_LINES.check(len(lines), "mask")
    lines = [line.expandtabs().replace("\xa0", " ").rstrip() for line in lines]
    for number, line in enumerate(lines, 1):
        if strange := line.lstrip("#Xx. "):
            raise KuwindaError(
                "{file} is neither a picture nor a text mask: line {line} has "
                "{found}, where # or X is a cell and . or a space is none",
                "mask",
                file=name,
                line=number,
                found=repr(strange[0]),
            )
    lines = "\n".join(lines).strip("\n").split("\n")
    width = max(map(len, lines))
    MAZE_CELLS.check(width * len(lines), "mask")
    if width * len(lines) > 4 * len(data):  # so the work never far outgrows the file
        MASK_PADDING.check(width * len(lines) - len(data), "mask")
    if not width:
        raise KuwindaError("{file} is empty; mark its cells with # or X", "mask", file=name)
    padded = "".join(line.ljust(width) for line in lines).encode()
    return np.frombuffer(padded.translate(CELLS), np.bool_).reshape(-1, width)
