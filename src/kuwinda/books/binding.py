"""The rules for print on demand, as guides to Amazon KDP give them. Lengths are in points."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..drawing.bitmaps import Bitmap
from ..drawing.icons import load_icon
from ..drawing.look import Look, make_look
from ..drawing.paper import POINT, WHITE, Box
from ..drawing.placing import THINNEST_LINE
from ..errors import KuwindaError, warn
from ..masks.art import Art
from ..messages import Name
from ..recipes.options import ICONS
from ..recipes.themes import COLORS, THEMES

INCH = 72
BLEED = 0.125 * INCH  # which is trimmed off
GREY = 12  # of 255; channels that differ by no more need no colour ink
LEAST_MARGIN = 0.25 * INCH
WIDTHS, HEIGHTS = (4, 8.5), (6, 11.69)  # of the page, in inches
FEWEST_PAGES = 24
MOST_PAGES = {  # by the paper, and then by the least width in inches
    "white": {0: 828, 8.25: 800, 8.27: 780, 8.5: 590},
    "cream": {0: 776, 8.25: 750, 8.27: 730, 8.5: 550},
    "premium": {0: 828, 8.25: 800, 8.27: 590},
}
STANDARD_COLOR_PAGES = range(72, 601)
A4 = 8.27, 11.69
INSIDE_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # most pages: inches


def black_ink_look(given: Mapping[str, Any]) -> Look:
    """Make a puzzle's look without its theme, which is for the cover. Given colours stay,
    and so do those of pictures, unless the theme is "ink".
    """
    look = make_look({**given, "theme": "ink"})
    check(look)
    return look._replace(theme=given.get("theme"), in_black_ink=True)


def answer_look(look: Look) -> Look:
    """Make the walls grey and the solution black or as given: a line is lost among black walls."""
    named = look.given.intersection(COLORS)
    if named == {"solution_color"}:
        return look._replace(wall_color=THEMES["ink"]["solution_color"])
    if named:
        return look
    return look._replace(wall_color=look.solution_color, solution_color=look.wall_color)


def check(look: Look) -> None:
    """Refuse a look that print on demand would reject."""
    if look.page.margin * POINT < LEAST_MARGIN:
        raise KuwindaError("with `binding`, `page_margin` must be at least 0.25in", "page_margin")
    if "wall_width" in look.given and look.wall_width * POINT < THINNEST_LINE - 1e-9:
        raise KuwindaError("with `binding`, `wall_width` must be at least 0.75pt", "wall_width")
    for name in COLORS:
        alpha = getattr(look, name)[3]
        if alpha < 255 and (alpha or name != "background"):
            raise KuwindaError(
                "with `binding`, {name} cannot be transparent", name, name=Name(name)
            )
    if look.background[3] and look.background[:3] != (255, 255, 255):
        raise KuwindaError(
            "with `binding`, `background` would put ink in the margins", "background"
        )


def has_color(activity: Mapping[str, Any], look: Look, has_picture: bool) -> bool:
    """Whether a puzzle of a bound book needs more than black ink."""
    icons = {name: getattr(look, name, None) or activity.get(name) for name in ICONS}
    pictures = (load_icon(icon, name, look.colors_icons) for name, icon in icons.items() if icon)
    return any(len({*getattr(look, name)[:3]}) > 1 for name in COLORS) or (
        look.theme != "ink" and (has_picture or any(map(_is_in_color, pictures)))
    )


def _is_in_color(picture: object) -> bool:
    if isinstance(picture, Bitmap):
        return bool(np.ptp(picture.flattened(WHITE).pixels, axis=2).max() > GREY)
    return isinstance(picture, Art)


def paper_for_color(asked: str, size: tuple[float, float], pages: int) -> str:
    """The paper for pages in colour: as asked, or premium where standard colour is not on offer."""
    if asked == "cream":
        raise KuwindaError(
            "print on demand has colour only on white `paper`, and this book has colour; "
            "choose white or premium; or set `theme` to ink",
            "paper",
        )
    is_a4 = tuple(round(side / INCH, 2) for side in size) == A4
    if asked == "white" and (is_a4 or pages not in STANDARD_COLOR_PAGES):
        warn(
            "standard colour needs 72 to 600 pages and has no A4, so this book is for premium "
            "colour; set `paper` to premium to confirm it; or set `theme` to ink"
        )
        return "premium"
    return asked


def warn_if_unprintable(width: float, height: float, pages: int, paper: str) -> None:
    """Warn of a page size or a number of pages that print on demand does not take."""
    width, height = round(width / INCH, 2), round(height / INCH, 2)
    if not (WIDTHS[0] <= width <= WIDTHS[1] and HEIGHTS[0] <= height <= HEIGHTS[1]):
        warn(
            "the page is {width:g} by {height:g} inches, "
            "and print on demand takes {widths} wide by {heights} high",
            width=width,
            height=height,
            widths="{}-{}".format(*WIDTHS),
            heights="{}-{}".format(*HEIGHTS),
        )
    most = min(most for least, most in MOST_PAGES[paper].items() if width >= least)
    if not FEWEST_PAGES <= pages <= most:
        warn(
            "the book has {pages:,} pages, "
            "and at this size print on demand takes {fewest} to {most}",
            pages=pages,
            fewest=FEWEST_PAGES,
            most=most,
        )


def with_bleed(look: Look, trim: tuple[float, float]) -> Look:
    """Grow a page at its top, its foot and its outer edge. The edge in the spine is not cut."""
    size = trim[0] + BLEED, trim[1] + 2 * BLEED
    return look._replace(page=look.page._replace(size=size, landscape=False))


def spill_from(box: Box, page: tuple[float, float]) -> tuple[float, float, float, float]:
    """How far a backdrop must run past each side of a box to cover the page, with some to spare."""
    right, bottom = page[0] - box.left - box.width, page[1] - box.top - box.height
    return box.left + BLEED, box.top + BLEED, right + BLEED, bottom + BLEED


def inside_margin(pages: int, margin: float) -> float:
    """The rule's inside margin, widened by as much as the other margins exceed theirs."""
    most = max(INSIDE_MARGINS)
    inches = INSIDE_MARGINS[min(limit for limit in INSIDE_MARGINS if limit >= min(pages, most))]
    return inches * INCH + margin - LEAST_MARGIN
