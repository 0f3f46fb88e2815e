"""A sheet: one maze on a page of its own, under any title and line for a name."""

from typing import NamedTuple

from ..analysis.layout import Layout
from ..errors import KuwindaError
from ..languages import words
from .legibility import warn_if_illegible
from .look import Look
from .paper import POINT, Box, Paper
from .photo.paper import turned_for, warn_if_narrow
from .placing import draw_maze, is_wide_for, warn_if_cramped
from .typesetting import LEADING, SMALLEST_TEXT, Typesetter
from .wrapping import ASCENT

NAME_LINE = 34  # points, for a pupil's name and the date
BLANK_SIZE = 12  # points, for the word before a blank
NAME_SIZE = 16  # points, for a name that is filled in


class Sheet(NamedTuple):
    """A finished sheet's file, and the sizes of its page and its cells in points."""

    data: bytes
    size: tuple[float, float]
    cell: float
    is_wide: bool  # its maze would be larger with the page on its side
    least_cell: float  # at which its activity's text could be read
    layout: Layout

    def warn_if_small(self) -> None:
        warn_if_illegible(self.layout, self.cell, self.least_cell)
        if self.layout.photo:
            warn_if_narrow(self.layout, self.cell)
        else:
            warn_if_cramped(self.cell, self.is_wide)


def make_sheet(
    layout: Layout,
    look: Look,
    paper_type: type[Paper],
    *,
    name_line: bool = False,
    is_word: bool = False,
) -> Sheet:
    """Draw a maze as large as the margins allow. `is_word` is as `draw_maze` takes it."""
    if look.font and not (
        look.page.title or look.caption or look.labels or layout.activity or layout.scene
    ):
        raise KuwindaError("`font` would do nothing without a `title` or a `caption`", "font")
    look = turned_for(layout, look) if layout.photo else look
    text, margin = Typesetter(look, paper_type), look.page.margin * POINT
    box = text.paper.start_page(margin, margin, margin)
    if name_line:
        box = box.below(draw_name_line(text, box))
    if text.title and not layout.scene:  # a scene has it in its sky
        depth = text.write(text.title, box._replace(height=box.height / 7), 26, bold=True)
        box = box.below(depth + 10)
    name = layout.id_to_show(look.solution) or ""
    # A picture cannot be solved by its rule, but its ID can. A child's own page has no small print.
    if name and layout.activity and not layout.illustrator:
        depth = len(text.wrap(name, box.width, SMALLEST_TEXT)) * SMALLEST_TEXT * LEADING
        text.write(name, box.below(box.height - depth), SMALLEST_TEXT, quiet=True)
        box = box.above(depth + 4)
    place = draw_maze(text, layout, look, box, is_word=is_word)
    (data,) = text.paper.finish(subject=name)
    is_wide = is_wide_for(place, text.paper.size)
    return Sheet(data, text.paper.size, place.cell, is_wide, place.least_cell, layout)


def draw_name_line(text: Typesetter, box: Box, name: str = "") -> float:
    """Draw blanks for a name and a date at the top of a box, and return the height used.

    A `name` is written in its blank.
    """
    phrases = words(text.paper.look.language)
    needed = text.measure(f"{phrases['book.name']}  {name}", BLANK_SIZE, True, name) / 0.95
    split = min(max(0.62, needed / box.width), 0.76)  # a long name takes some of the date's room
    for key, first, last in ("book.name", 0, split), ("book.date", split + 0.04, 1):
        field = Box(box.left + first * box.width, box.top + 6, (last - first) * box.width, 20)
        text.write(phrases[key], field, BLANK_SIZE, align=0)
        start = field.left + text.measure(f"{phrases[key]}  ", BLANK_SIZE)
        text.paper.rule(start, field.left + field.width, field.top + 13)
        if name and key == "book.name":
            width = field.left + field.width - start
            size = max(SMALLEST_TEXT, min(NAME_SIZE, 0.95 * width / text.measure(name, 1, True)))
            blank = Box(start, field.top + 10 - ASCENT * size, width, 2 * size)
            text.write(name, blank, size, bold=True, align=0)
    return NAME_LINE
