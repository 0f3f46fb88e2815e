"""Turns an SVG or a PDF into a picture of its maze, by choosing the page and the size to draw.

Both are judged from the picture's edges, so that they depend on no option and on no colour.
"""

import io
import time
from math import sqrt
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..errors import KuwindaError, warn
from ..grids.grid import BoolArray
from ..limits import SCAN_PIXELS, VECTOR_BYTES
from ..masks.decoding import open_picture
from ..masks.rendering import render_pdf, render_svg, too_slow
from ..masks.shapes import bounds
from ..masks.signatures import vector_format
from ..messages import Message
from .found import label_components

MOST_PAGES = 10  # that are searched for a maze
SEARCH_SECONDS = 20  # after which no further page is drawn
FIRST_PIXELS = 1400  # on the longer side
CONTRAST = 16  # of 255, between two pixels that have an edge between them
BLOCK = 32  # pixels on a side of the squares in which edges are counted
CLEAR_DENSITY = 0.15  # the share of pixels on an edge, at about 20 pixels to a cell
CROWDED_DENSITY = 0.22  # and at about 14
SMALLEST_MAZE = 0.15  # of the page's longer side
FEWEST_CROSSINGS = 3.0
ONE_FLOOR = 0.3


class Outline(NamedTuple):
    """The longest connected edge in a picture. In a maze, that is the outline of its walls."""

    pixels: BoolArray  # cut to the box round it
    span: float  # that box's share of the picture's longer side

    @classmethod
    def of(cls, image: Image.Image) -> "Outline":
        edges = np.zeros((image.height, image.width), bool)
        for band in image.convert("LA" if image.has_transparency_data else "L").split():
            levels = np.asarray(band, np.int16)
            edges[1:] |= abs(np.diff(levels, axis=0)) > CONTRAST
            edges[:, 1:] |= abs(np.diff(levels, axis=1)) > CONTRAST
        labels, sizes = label_components(edges)
        if not len(sizes):
            return cls(edges, 0)
        longest = labels == sizes.argmax() + 1
        pixels = longest[bounds(longest)]
        return cls(pixels, max(pixels.shape) / max(image.size))

    @property
    def density(self) -> float:
        """The share of pixels that it covers, in the blocks that it passes through."""
        blocks = np.asarray(Image.fromarray(self.pixels).convert("L").reduce(BLOCK))
        return float(np.median(blocks[blocks > 0])) / 255 if blocks.any() else 0

    @property
    def crossings(self) -> float:
        """How often a line across its box meets it, on average. For a frame that is 2."""
        starts = (np.diff(self.pixels, axis=axis, prepend=False) & self.pixels for axis in (0, 1))
        return float(sum(map(np.count_nonzero, starts)) / sum(self.pixels.shape))

    @property
    def floor(self) -> float:
        sizes = label_components(~self.pixels)[1]
        return float(sizes.max() / sizes.sum()) if len(sizes) else 0

    def is_a_maze(self) -> bool:
        """Letters are too small, a frame is too simple, and a table has no one floor."""
        return (
            self.span > SMALLEST_MAZE
            and self.crossings > FEWEST_CROSSINGS
            and self.floor > ONE_FLOOR
        )


class Page(NamedTuple):
    image: Image.Image
    total: int  # the pages in its file


def render_maze(name: str | Message, data: bytes) -> Image.Image:
    """Draw an SVG, or the first page of a PDF that shows a maze, large enough to be read."""
    VECTOR_BYTES.check(len(data))
    deadline = time.monotonic() + SEARCH_SECONDS
    for index in range(MOST_PAGES):
        page = _render_clearly(name, data, index)
        if page.total == 1:
            return page.image
        if Outline.of(page.image).is_a_maze():
            warn(
                "page {page} of {total} was read, the first that shows a maze; "
                "to read another, save it as a PDF of its own",
                page=index + 1,
                total=page.total,
            )
            return page.image
        if index + 1 == page.total:
            break
        if time.monotonic() > deadline:
            raise too_slow(name, SEARCH_SECONDS)
    raise KuwindaError(
        "no maze was found on pages 1 to {last} of {file}; "
        "save the maze's page as a PDF of its own",
        last=index + 1,
        file=name,
    )


def _render_clearly(name: str | Message, data: bytes, index: int) -> Page:
    """Draw a page small, and then larger while its lines are crowded and the limit allows."""
    page = _render(name, data, index, FIRST_PIXELS)
    while True:
        width, height = page.image.size
        most = sqrt(SCAN_PIXELS.most / ((width + 1) * (height + 1)))
        if most < CROWDED_DENSITY / CLEAR_DENSITY:
            return page
        outline = Outline.of(page.image)
        if outline.span < SMALLEST_MAZE / 2 or outline.density < CROWDED_DENSITY:
            return page
        zoom = min(most, outline.density / CLEAR_DENSITY)
        page = _render(name, data, index, int(zoom * max(width, height)))


def _render(name: str | Message, data: bytes, index: int, pixels: int) -> Page:
    if vector_format(name, data) == "SVG":
        return Page(open_picture(name, render_svg(name, data, pixels), SCAN_PIXELS), 1)
    picture, total = render_pdf(name, data, pixels, index)
    return Page(Image.open(io.BytesIO(picture), formats=["PPM"]), total)
