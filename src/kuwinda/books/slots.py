"""Divides a page into slots for mazes. Lengths are in points."""

from ..drawing.paper import POINT, Box, Paper
from ..drawing.sheet import NAME_LINE
from .options import BookOptions, SectionOptions
from .word_layout import Area

GAP = 20  # between mazes on a page
PAGE_HEADING = 35
PUZZLE_TEXT, LONE_PUZZLE_TEXT = 32, 40  # for a puzzle's number and ID, on a shared page or its own
CAPTION = 36
GUTTER = 12  # what binding adds to the inside margin
FOOTER = 24  # kept for the page number
SCENE_FOOTER = 18


def puzzle_areas(
    paper: Paper, book: BookOptions, section: SectionOptions, has_title: bool
) -> list[Area]:
    """Estimate the space for one maze: on the page as it lies and, if it is alone, turned sideways.

    `has_title` says that the section has one. The pages are not yet counted, so the inside margin
    is a guess. The sizes of seeded books depend on these figures.
    """
    margins, alone = 2 * paper.look.page.margin * POINT, section.per_page == 1
    has_heading = (has_title and not book.section_openers) or bool(
        paper.look.page.title and not book.title_page
    )
    reserved = NAME_LINE * section.name_line + PAGE_HEADING * has_heading + FOOTER
    text = (LONE_PUZZLE_TEXT if alone else PUZZLE_TEXT) + CAPTION * (
        "caption" in section.look_lists
    )
    areas = []
    for width, height in (paper.size, paper.size[::-1])[: 1 + alone]:
        page = Box(0, 0, width - margins - GUTTER * book.binding, height - margins)
        slot = slots(page.below(reserved), section.per_page)[0].below(text)
        areas.append((max(slot.width, 1), max(slot.height, 1)))
    return areas


def scene_area(paper: Paper, book: BookOptions, section: SectionOptions, has_title: bool) -> Area:
    """Estimate the space for a scene. One that has a page to itself has no heading."""
    if section.per_page > 1:
        return puzzle_areas(paper, book, section, has_title)[0]
    (width, height), margins = paper.size, 2 * paper.look.page.margin * POINT
    reserved = NAME_LINE * section.name_line + SCENE_FOOTER
    return width - margins - GUTTER * book.binding, height - margins - reserved


def slots(box: Box, count: int) -> list[Box]:
    """Split a box into equal ones in reading order, with more along its longer side."""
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
