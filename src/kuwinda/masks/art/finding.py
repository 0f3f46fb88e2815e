"""Reads a picture for a maze to fill: a built-in one, or the user's own."""

import base64
import binascii
from dataclasses import replace
from math import pi, sqrt
from pathlib import Path

import numpy as np

from ...errors import KuwindaError, is_installed
from ...grids import Grid
from ...grids.grid import BoolArray, FloatArray
from ...messages import Message
from ...system.files import read_bytes
from ..channels import Channels, channels_of_rgba
from ..file_types import PNG_ADDRESS, format_of
from ..shapes import Shape
from . import Art, load_art
from .laying import diameter, lay_art

USUAL_WIDTH = 26  # cells across a picture that is as high as it is wide
SAMPLE_SIDE = 40  # of a grid that is measured for the proportions of its cells
UNUSED_STRIP = 0.3  # cell sizes


def read_art(value: str | Path) -> Shape:
    """A picture as the shape that sizes its grid. `lay_art` finds its cells."""
    is_own = isinstance(value, Path) or value.startswith(PNG_ADDRESS)
    art = own_art(value) if is_own else load_art(str(value))
    usual_width = max(1, USUAL_WIDTH * art.width // max(art.width, art.height))
    return Shape(art.width, art.height, diameter(art) / 2, _everywhere, usual_width, art=art)


def width_for_cells(art: Art, grid_type: type[Grid], wanted: float) -> int:
    """The width at which a picture has about so many cells. A book's seed depends on it."""

    def count(width: int) -> int:
        grid = grid_type.fitting(width, art.height / art.width)
        return int(np.count_nonzero(lay_art(art, grid)[0]))

    sample = grid_type(SAMPLE_SIDE, SAMPLE_SIDE)
    across, down = sample.extent
    room = wanted * across * down / sample.count * (pi / 4 if grid_type.round else 1)
    area = edge = 0
    for ring in art.figure:
        (x, y), (right, lower) = ring.T, (np.roll(ring, -1, axis=0) - ring).T
        area += int((x * lower - y * right).sum()) // 2
        edge += int(np.sqrt(right * right + lower * lower).round().sum())
    # The cells fill the figure but for a strip along its edge, which is a quadratic in their size.
    strip = UNUSED_STRIP * edge
    cell = (sqrt(strip * strip + 4 * room * area) - strip) / (2 * room)
    span = diameter(art) if grid_type.round else art.width
    width = max(2, round(span / cell * SAMPLE_SIDE / across))
    while count(width) < 0.8 * wanted and width < wanted:  # a neck may still be too narrow
        width += 1
    return width


def _everywhere(x: FloatArray, y: FloatArray, span: float) -> BoolArray:
    return np.ones(np.broadcast(x, y).shape, np.bool_)


def own_art(value: str | Path, literal: bool = False) -> Art:
    """A user's picture, from a file or a data address. `trace_art` explains `literal`."""
    from .tracing import LONGEST, trace_art

    if isinstance(value, Path):
        data = read_bytes(value, "picture")
        if format_of(data) == "SVG" or value.suffix.lower() == ".svg":
            from ..rendering import render_svg

            data = render_svg(str(value), data, LONGEST)
        return replace(trace_art(str(value), _decoded(str(value), data), literal), source=data)
    name = Message("the picture")
    try:
        data = base64.b64decode(value.removeprefix(PNG_ADDRESS))
    except binascii.Error as error:
        raise KuwindaError(
            "{file} is a damaged picture: {reason}", file=name, reason=str(error)
        ) from None
    return replace(trace_art(name, _decoded(name, data), literal), source=data)


def _decoded(name: str | Message, data: bytes) -> Channels:
    from ..pictures import read_channels, read_small_png
    from .tracing import LONGEST

    if format_of(data) == "PNG" and not is_installed("PIL"):
        return channels_of_rgba(read_small_png(name, data))
    return read_channels(name, data, 2 * LONGEST)
