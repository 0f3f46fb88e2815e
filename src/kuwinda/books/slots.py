"""The places for mazes on a page."""

from collections.abc import Mapping
from typing import Any

from ..drawing.paper import POINT, Box, Paper
from .fitting import Area

GAP = 20  # between mazes on a page
NAME_LINE = 34
FOOTER = 24  # kept for the page number


def puzzle_areas(paper: Paper, options: Mapping[str, Any], has_heading: bool) -> list[Area]:
    """On the page as it lies and, for one puzzle alone, sideways. The pages are not yet counted."""
    margins = 2 * paper.look.page_margin * POINT
    has_heading = has_heading or bool(options["title"] and not options["title_page"])
    above = NAME_LINE * options["name_line"] + 35 * has_heading + FOOTER
    areas = []
    for width, height in (paper.size, paper.size[::-1])[: 1 + (options["per_page"] == 1)]:
        page = Box(0, 0, width - margins - 12 * options["binding"], height - margins)
        slot = slots(page.below(above), options["per_page"])[0]
        slot = slot.below((40 if options["per_page"] == 1 else 32) + 36 * bool(options["caption"]))
        areas.append((max(slot.width, 1), max(slot.height, 1)))
    return areas


def slots(box: Box, count: int) -> list[Box]:
    """Equal boxes in reading order, with more of them along the page's longer side."""
    columns = 3 if count > 6 else 2 if count > 2 else 1
    rows = count // columns
    if box.width > box.height:
        rows, columns = columns, rows
    width, height = (box.width + GAP) / columns, (box.height + GAP) / rows
    return [
        Box(box.left + column * width, box.top + row * height, width - GAP, height - GAP)
        for row in range(rows)
        for column in range(columns)
    ]
