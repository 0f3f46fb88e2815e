"""A cover for print on demand: back, spine and front on one page, as the guides to KDP set it."""

from collections.abc import Sequence
from math import ceil

from ..analysis.layout import Layout
from ..drawing.linework import trace
from ..drawing.look import Look, blend, make_look
from ..drawing.paper import WHITE, Box, Paper, Placement
from ..drawing.placing import draw_maze, is_dark, paint
from ..drawing.scene import make_layers
from ..drawing.typesetting import LEADING, SMALLEST_TEXT, Typesetter
from ..errors import warn
from ..generation import carve
from ..languages import words
from ..recipes.recipe import make_recipe
from ..recipes.themes import THEMES
from ..recipes.values import Rgba
from .binding import INCH
from .front import contents_line, draw_icons, icons_of, undecorated
from .options import SPINES, BookOptions
from .sections import Section

BLEED = 0.125 * INCH
SAFE_MARGIN = 0.5 * INCH  # from the trim to any text, of which the guides ask half
SPINE_MARGIN = 0.0625 * INCH
FEWEST_PAGES_FOR_SPINE_TEXT = 80
SPINE_INK = 1.1  # from the top of a letter to its tail, in font sizes
BARCODE = 2 * INCH, 1.2 * INCH
BARCODE_INSET = 0.25 * INCH


def make_cover(
    page: Look,
    options: BookOptions,
    sections: Sequence[Section],
    pages: int,
    theme: str | None,
    paper_type: type[Paper],
) -> bytes:
    """Make the cover's file, with a spine as thick as this many pages."""
    width, height = (max(page.page), min(page.page)) if page.landscape else page.page
    spine = (pages + pages % 2) * SPINES[options.paper] * INCH
    colors = THEMES["ocean" if theme in (None, "ink") else str(theme)]
    dark, light = colors["wall_color"], colors["background"]
    if is_dark(light):
        dark, light = light, dark
    size = 2 * (width + BLEED) + spine, height + 2 * BLEED
    look = page._replace(page=size, landscape=False, background=dark, wall_color=WHITE)
    text = Typesetter(look, paper_type)
    text.paper.backdrop = dark
    text.paper.start_page(0, 0, 0)
    cover = _Cover(text, options, sections, dark, light, colors["solution_color"])
    cover.pattern(Box(0, 0, *size))
    cover.back(Box(BLEED, BLEED, width, height))
    if pages >= FEWEST_PAGES_FOR_SPINE_TEXT:
        cover.spine(Box(BLEED + width, BLEED, spine, height))
    cover.front(Box(BLEED + width + spine, BLEED, width, height))
    (data,) = text.paper.finish(author=options.author or "")
    return data


class _Cover:
    """Draws the parts of a cover in a theme's three colours."""

    def __init__(
        self,
        text: Typesetter,
        options: BookOptions,
        sections: Sequence[Section],
        dark: Rgba,
        light: Rgba,
        accent: Rgba,
    ) -> None:
        self.text, self.options, self.sections = text, options, sections
        self.dark, self.light, self.accent = dark, light, accent
        self.words = words(text.paper.look.language)
        self.title = text.title or self.words["book.title"]

    def _colored(self, look: Look) -> Look:
        return look._replace(
            wall_color=self.dark,
            solution_color=self.accent,
            background=self.light,
            caption="",
            given=frozenset(),
        )

    def _panel(self, layout: Layout, look: Look, box: Box) -> None:
        edge = min(box.width, box.height) / 30
        self.text.paper.panel(box, self.light, edge)
        self.text.paper.backdrop = self.light
        draw_maze(self.text, layout, self._colored(look), box.within(edge / 2))
        self.text.paper.backdrop = self.dark

    def pattern(self, sheet: Box) -> None:
        """Draw one faint maze behind everything, running off every edge."""
        cell = sheet.height / 17
        layout = carve(make_recipe(int(sheet.width / cell) + 3, 19, seed=self.options.seed))
        ink = blend(self.dark, self.light, 0.07)
        look = make_look({"style": "rounded"})._replace(
            wall_color=ink, cell_size=cell, wall_width=0.3 * cell
        )
        layers = make_layers(trace(layout, look), look)
        paint(self.text, layers, Placement(-cell, -cell, cell, 0, sheet))

    def front(self, trim: Box) -> None:
        """Draw the front cover: title, author, a maze and the number of puzzles."""
        text, options, box = self.text, self.options, trim.within(SAFE_MARGIN)
        unit = min(box.width, box.height) / 12
        area = box._replace(height=box.height * 0.27)
        box = box.below(text.write(self.title, area, 1.45 * unit, bold=True) + unit / 8)
        if options.subtitle:
            area = box._replace(height=box.height * 0.14)
            box = box.below(
                text.paragraphs(options.subtitle, area, 0.55 * unit, "subtitle", color=self.light)
            )
        box = box.below(unit / 2)
        if options.author:
            text.paragraphs(
                options.author,
                box.below(box.height - 0.9 * unit),
                0.6 * unit,
                "author",
                bold=True,
            )
            box = box.above(1.3 * unit)

        count = sum(len(section.puzzles) for section in self.sections)
        line = contents_line(self.words, count, options.answers == "back")
        size = max(SMALLEST_TEXT, 0.42 * unit)
        width, height = text.measure(line, size, bold=True) + 2 * size, 1.9 * size
        # The maze is one of the book's own, from the end of its first section.
        featured = self.sections[0].puzzles[-1]
        panel = box.above(height * 1.3)
        spare = max(0, panel.width - 1.1 * panel.height)
        panel = panel._replace(left=panel.left + spare / 2, width=panel.width - spare)
        self._panel(featured.layout, featured.look, panel)
        tag = Box(
            box.left + (box.width - width) / 2,
            panel.top + panel.height + 0.3 * height,
            width,
            height,
        )
        text.paper.panel(tag, self.accent, height / 2)
        text.write(line, tag.below((height - size * LEADING) / 2), size, bold=True)

    def back(self, trim: Box) -> None:
        """Draw the back cover: blurb, sample mazes and a space for the barcode."""
        text, box = self.text, trim.within(1.3 * SAFE_MARGIN)
        unit = min(box.width, box.height) / 12
        right, bottom = (
            trim.left + trim.width - BARCODE_INSET,
            trim.top + trim.height - BARCODE_INSET,
        )
        barcode = Box(right - BARCODE[0], bottom - BARCODE[1], *BARCODE)
        text.paper.panel(barcode.within(-2), WHITE)
        box = box._replace(height=barcode.top - unit / 2 - box.top)
        area = box._replace(height=box.height / 6)
        box = box.below(text.write(self.title, area, 0.8 * unit, bold=True) + unit / 2)
        area = box._replace(height=box.height * 0.55)
        box = box.below(
            text.paragraphs(self.options.blurb or "", area, 0.42 * unit, "blurb", color=self.light)
            + unit * 0.7
        )

        icons = [*dict.fromkeys(icon for section in self.sections for icon in icons_of(section))][
            :6
        ]
        look = self._colored(self.sections[0].puzzles[0].look)._replace(wall_color=self.light)
        if icons and box.height > 5 * unit:
            draw_icons(text, icons, look, box.below(box.height - 1.2 * unit))
            box = box.above(1.8 * unit)
        shown = [
            section.puzzles[len(section.puzzles) // 2]
            for section in self.sections[1:] or self.sections
        ]
        shown = shown[-3:] if len(shown) > 1 else self.sections[-1].puzzles[:3]
        pitch = (box.width + unit / 3) / len(shown)
        for place, puzzle in enumerate(shown if box.height > 60 else ()):
            height = min(box.height, 1.25 * pitch)
            slot = Box(
                box.left + place * pitch,
                box.top + (box.height - height) / 2,
                pitch - unit / 3,
                height,
            )
            self._panel(puzzle.layout, undecorated(puzzle.look), slot)

    def spine(self, strip: Box) -> None:
        """Write the title and author downward, or warn that they would be too small to print."""
        text, line = self.text, " · ".join(filter(None, (self.title, self.options.author)))
        length, thickness = strip.height - 2 * SAFE_MARGIN, strip.width - 2 * SPINE_MARGIN
        if thickness / SPINE_INK < SMALLEST_TEXT:
            least = (SMALLEST_TEXT * SPINE_INK + 2 * SPINE_MARGIN) / INCH
            warn(
                "the spine is left blank, since text of {size} pt needs {pages} pages",
                size=SMALLEST_TEXT,
                pages=2 * ceil(least / SPINES[self.options.paper] / 2),
            )
            return
        size = min(thickness / SPINE_INK, 24, 0.95 * length / text.measure(line, 1, bold=True))
        if size < SMALLEST_TEXT:
            warn(
                "the spine is left blank, since its text would be under {size} pt; "
                "shorten `title` or `author`",
                size=SMALLEST_TEXT,
            )
            return
        with text.paper.turned(strip.left + strip.width / 2, text.paper.height / 2):
            text.write(line, Box(-length / 2, -0.79 * size, length, 2 * size), size, bold=True)
