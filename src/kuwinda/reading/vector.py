"""Turns an SVG or a PDF into a picture of its maze, by choosing the page and the size to draw.

Neither choice depends on an option, so a position in that picture always means the same place.
"""

import io
import time
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from PIL import Image

from ..errors import KuwindaError, warn
from ..limits import SCAN_PIXELS, VECTOR_BYTES
from ..masks.decoding import open_picture
from ..masks.rendering import render_pdf, render_svg, too_slow
from ..masks.signatures import vector_format
from ..messages import Message
from .outlines import find_outlines, share_in_mazes

MOST_PAGES = 10  # that are searched for a maze
SEARCH_SECONDS = 20  # after which no further page is drawn
FULL_SIZE = 0.56  # of a page's width or height; a title page's ornament is smaller
FIRST_PIXELS = 1400  # on the longer side
CLEAR_DENSITY = 0.17  # the share of pixels on an outline, at about 16 pixels to a cell
CROWDED_DENSITY = 0.22  # and at about 13


class Page(NamedTuple):
    image: Image.Image
    number: int  # from 1
    total: int  # the pages in its file


def render_maze(name: str | Message, data: bytes) -> Image.Image:
    """Draw an SVG, or the page of a PDF that shows a maze, large enough to be read."""
    VECTOR_BYTES.check(len(data))
    first = _render_clearly(name, data, 1)
    if first.total == 1:
        return first.image
    chosen = None
    for page in _pages(name, data, first):
        share = share_in_mazes(page.image)
        if share >= FULL_SIZE or (share and not chosen):
            chosen = page
        if share >= FULL_SIZE:
            break
    if not chosen:
        raise KuwindaError(
            "no maze was found on pages 1 to {last} of {file}; "
            "save the maze's page as a PDF of its own",
            last=page.number,
            file=name,
        )
    warn(
        "page {page} of {total} was read; to read another, save it as a PDF of its own",
        page=chosen.number,
        total=chosen.total,
    )
    return chosen.image


def _pages(name: str | Message, data: bytes, first: Page) -> Iterator[Page]:
    """The pages to search, each drawn only when it is asked for."""
    deadline = time.monotonic() + SEARCH_SECONDS
    yield first
    for number in range(2, min(first.total, MOST_PAGES) + 1):
        if time.monotonic() > deadline:
            raise too_slow(name, SEARCH_SECONDS)
        yield _render_clearly(name, data, number)


def _render_clearly(name: str | Message, data: bytes, number: int) -> Page:
    """Draw a page small, and then larger for as long as its lines are crowded."""
    page = _render(name, data, number, FIRST_PIXELS)
    while (zoom := _zoom_needed(page.image)) > 1:
        page = _render(name, data, number, int(zoom * max(page.image.size)))
    return page


def _zoom_needed(image: Image.Image) -> float:
    """How many times larger to draw it, within the limit, or 1 if that would gain little."""
    most = sqrt(SCAN_PIXELS.most / ((image.width + 1) * (image.height + 1)))  # sides round up
    if most < CROWDED_DENSITY / CLEAR_DENSITY or not (outlines := find_outlines(image)):
        return 1
    density = outlines[0].density()
    return min(most, density / CLEAR_DENSITY) if density > CROWDED_DENSITY else 1


def _render(name: str | Message, data: bytes, number: int, pixels: int) -> Page:
    if vector_format(name, data) == "SVG":
        return Page(open_picture(name, render_svg(name, data, pixels), SCAN_PIXELS), 1, 1)
    picture, total = render_pdf(name, data, pixels, number - 1)
    return Page(Image.open(io.BytesIO(picture), formats=["PPM"]), number, total)
