"""Turns an SVG or a PDF into a picture of its maze, by choosing the page and the size to draw.

Neither choice depends on an option, so a position in that picture always means the same place.
"""

import io
import time
from collections.abc import Iterator
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ..errors import KuwindaError, warn
from ..limits import SCAN_PIXELS, VECTOR_BYTES
from ..masks.decoding import open_picture
from ..masks.file_types import vector_format
from ..masks.rendering import render_pdf, render_svg, too_slow
from ..messages import Message
from .contours import find_contours, is_ruled, share_in_mazes

MOST_PAGES = 10  # that are searched for a maze
SEARCH_SECONDS = 20  # after which no further page is drawn
FULL_SIZE = 0.56  # of a page's width or height; a title page's ornament is smaller
FIRST_PIXELS = 1400  # on the longer side
MARGIN = 2  # percent of an SVG's size
CLEAR_DENSITY = 0.17  # the share of pixels on a contour, at about 16 pixels to a cell
CROWDED_DENSITY = 0.22  # and at about 13


class PdfPage(NamedTuple):
    image: Image.Image
    number: int  # from 1
    total: int  # the pages in its file


def render_maze(name: str | Message, data: bytes) -> Image.Image:
    """Draw an SVG, or the page of a PDF that shows a maze, large enough to be read."""
    VECTOR_BYTES.check(len(data))
    image = (_draw_svg if vector_format(name, data) == "SVG" else _draw_pdf)(name, data)
    if is_ruled(image):
        raise KuwindaError("{file} shows only ruled lines, and no maze", file=name)
    return image


def _draw_svg(name: str | Message, data: bytes) -> Image.Image:
    def draw(pixels: int, margin: int) -> Image.Image:
        png = render_svg(name, data, pixels, margin)
        return open_picture(name, png, SCAN_PIXELS).convert("RGBA")

    image = draw(FIRST_PIXELS, 0)
    # Many programs centre the outer wall on the drawing's edge, which cuts off half of it.
    paper = _commonest_color(image)
    margin = MARGIN if _has_a_wall_on_its_edge(image, paper) else 0
    if margin:
        image = draw(FIRST_PIXELS, margin)
    while pixels := _better_size(image):
        image = draw(pixels, margin)
    return Image.alpha_composite(Image.new("RGBA", image.size, paper), image) if margin else image


def _commonest_color(image: Image.Image) -> Any:
    return max(image.getcolors(image.width * image.height) or [])[1]


def _has_a_wall_on_its_edge(image: Image.Image, paper: Any) -> bool:
    pixels = np.asarray(image)
    sides = pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]
    return any((side != paper).any(axis=1).mean() > 0.5 for side in sides)


def _draw_pdf(name: str | Message, data: bytes) -> Image.Image:
    chosen = None
    for page in _pages(name, data):
        if page.total == 1:
            return page.image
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


def _pages(name: str | Message, data: bytes) -> Iterator[PdfPage]:
    """The pages of a PDF that are searched, each drawn only when it is asked for."""
    deadline = time.monotonic() + SEARCH_SECONDS
    for number in range(1, MOST_PAGES + 1):
        picture, total = render_pdf(name, data, FIRST_PIXELS, number - 1)
        image = _open_ppm(picture)
        while pixels := _better_size(image):
            image = _open_ppm(render_pdf(name, data, pixels, number - 1)[0])
        yield PdfPage(image, number, total)
        if number == total:
            return
        if time.monotonic() > deadline:
            raise too_slow(name, SEARCH_SECONDS)


def _open_ppm(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=["PPM"])


def _better_size(image: Image.Image) -> int | None:
    """A longer side at which crowded lines would be clear, if the limit on pixels leaves room."""
    most = sqrt(SCAN_PIXELS.most / ((image.width + 1) * (image.height + 1)))  # sides round up
    if most < CROWDED_DENSITY / CLEAR_DENSITY or is_ruled(image):
        return None
    if not (contours := find_contours(image)):
        return None
    density = contours[0].density()
    zoom = min(most, density / CLEAR_DENSITY)
    return int(zoom * max(image.size)) if density > CROWDED_DENSITY else None
