"""A cover for print on demand: back, spine and front on one page, as the guides to KDP set it."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from math import ceil
from typing import Any

from ..analysis.layout import Layout
from ..drawing.compose import make_layers
from ..drawing.icons import load_bitmap
from ..drawing.linework import trace
from ..drawing.look import Look, blend, make_look
from ..drawing.paper import WHITE, Box, Paper, Placement
from ..drawing.placing import draw_maze, is_dark, paint
from ..drawing.typesetting import LEADING, SMALLEST_TEXT, Typesetter
from ..errors import warn
from ..generation import carve
from ..languages import words
from ..recipes.colors import Rgba
from ..recipes.recipe import make_recipe
from ..recipes.themes import THEMES
from ..system.files import FilePath
from .binding import BLEED, INCH
from .front import contents_line, draw_icons, icons_of, pictures_of, undecorated
from .options import SPINES, BookOptions
from .sections import Section

SAFE_MARGIN = 0.5 * INCH  # from the trim to any text, of which the guides ask half
SPINE_MARGIN = 0.0625 * INCH
FEWEST_PAGES_FOR_SPINE_TEXT = 80
SPINE_INK = 1.1  # from the top of a letter to its tail, in font sizes
BARCODE = 2 * INCH, 1.2 * INCH
BARCODE_INSET = 0.25 * INCH
ART_PIXELS = 3000  # on the longer side, which is 300 to the inch on the largest page
ICONS_IN_A_ROW = 6
LEAST_DPI = 200


class Cover:
    """A cover in a theme's three colours, with a spine as thick as the book's pages."""

    def __init__(
        self,
        page: Look,
        options: BookOptions,
        sections: Sequence[Section],
        pages: int,
        theme: str | None,
        paper_type: type[Paper],
    ) -> None:
        self.options, self.sections, self.pages = options, sections, pages
        self.trim = (
            (max(page.page.size), min(page.page.size)) if page.page.landscape else page.page.size
        )
        self.thickness = (pages + pages % 2) * SPINES[options.paper] * INCH
        self.theme = theme
        theme = "ocean" if theme in (None, "ink") else str(theme)
        colors = THEMES[theme]
        self.dark, self.light = colors["wall_color"], colors["background"]
        if is_dark(self.light):
            self.dark, self.light = self.light, self.dark
        self.accent = colors["solution_color"]
        self.ground, ink = self._colors(theme)
        size = 2 * (self.trim[0] + BLEED) + self.thickness, self.trim[1] + 2 * BLEED
        sheet = page.page._replace(size=size, landscape=False)
        look = page._replace(page=sheet, background=self.ground, wall_color=ink)
        self.text = Typesetter(look, paper_type)
        self.words = words(look.language)
        self.title = self.text.title or self.words["book.title"]
        self.puzzles = [puzzle for section in sections for puzzle in section.puzzles]
        pictures = (puzzle for puzzle in self.puzzles if puzzle.picture)
        self.featured = (
            self.puzzles[options.cover_maze - 1]
            if options.cover_maze
            else next(pictures, sections[0].puzzles[-1])
        )

    def _colors(self, theme: str) -> tuple[Rgba, Rgba]:
        """The colours of the sheet and of its text."""
        return self.dark, WHITE

    def write(self) -> bytes:
        """Draw the whole cover, and return its file."""
        paper, back = self.text.paper, Box(BLEED, BLEED, *self.trim)
        front = back._replace(left=BLEED + back.width + self.thickness)
        paper.backdrop = self.ground
        paper.start_page(0, 0, 0)
        self._draw(back, back._replace(left=BLEED + back.width, width=self.thickness), front)
        (data,) = paper.finish(author=self.options.author or "")
        return data

    def _draw(self, back: Box, spine: Box, front: Box) -> None:
        self.pattern(Box(0, 0, *self.text.paper.size), front)
        self.back(back)
        self.spine(spine)
        self.front(front)

    def _barcode(self, back: Box) -> Box:
        right, bottom = back.left + back.width, back.top + back.height
        return Box(
            right - BARCODE_INSET - BARCODE[0], bottom - BARCODE_INSET - BARCODE[1], *BARCODE
        )

    def _behind_spine_text(self, strip: Box) -> None:
        """Draw whatever the spine's text needs to be read against."""

    def _colored(self, look: Look) -> Look:
        return look._replace(
            wall_color=self.dark,
            solution_color=self.accent,
            background=self.light,
            caption="",
            in_black_ink=False,
            given=frozenset(),
        )

    def _icons(self) -> list[Any]:
        """The book's different icons and pictures, taken from each section in turn."""
        each = ([*icons_of(section), *pictures_of(section)] for section in self.sections)
        return [*dict.fromkeys(filter(None, chain(*zip_longest(*each))))]

    def _card(self, box: Box) -> Box:
        """Draw a light card, and return the space on it."""
        edge = min(box.width, box.height) / 30
        self.text.paper.panel(box, self.light, edge)
        return box.within(edge / 2)

    def _panel(self, layout: Layout, look: Look, box: Box) -> None:
        self.text.paper.backdrop = self.light
        draw_maze(self.text, layout, self._colored(look), self._card(box))
        self.text.paper.backdrop = self.ground

    def _art(self, path: FilePath, box: Box) -> Box:
        """Draw the author's picture whole, on a card that fits it, and return the card."""
        image = load_bitmap(path, "cover_art", ART_PIXELS)
        edge = min(box.width, box.height) / 25
        room = box.within(edge)
        scale = min(room.width / image.width, room.height / image.height)
        if INCH / scale < LEAST_DPI:
            warn(
                "`cover_art` has {dpi:.0f} pixels to the inch, and may print blurred; "
                "use one that is {width:,} pixels wide",
                dpi=INCH / scale,
                width=ceil(image.width * scale / INCH * 300),
            )
        width, height = image.width * scale, image.height * scale
        spot = Box(
            room.left + (room.width - width) / 2,
            room.top + (room.height - height) / 2,
            width,
            height,
        )
        self._card(spot.within(-edge))
        self.text.paper.backdrop = self.light
        self.text.paper.picture(image, spot, in_grey=False)
        self.text.paper.backdrop = self.ground
        return spot.within(-edge)

    def _showpiece(self, box: Box, unit: float, tag_color: Rgba) -> None:
        """Draw the author's art or one of the mazes, above a tag with the number of puzzles."""
        text, options = self.text, self.options
        line = contents_line(self.words, len(self.puzzles), options.answers == "back")
        size = max(SMALLEST_TEXT, 0.42 * unit)
        width, height = text.measure(line, size, bold=True) + 2 * size, 1.9 * size
        panel, maze = box.above(height * 1.3), (self.featured.layout, self.featured.look)
        if options.cover_art:
            panel = self._art(options.cover_art, panel)
            if options.cover_maze:  # it goes over a corner of the art
                side = 0.42 * min(box.width, box.height)
                self._panel(
                    *maze,
                    Box(box.left + box.width - side, panel.top + panel.height - side, side, side),
                )
        else:
            spare = max(0, panel.width - 1.2 * panel.height)
            panel = panel._replace(left=panel.left + spare / 2, width=panel.width - spare)
            self._panel(*maze, panel)
        top = panel.top + panel.height + 0.3 * height
        tag = Box(box.left + (box.width - width) / 2, top, width, height)
        text.paper.panel(tag, tag_color, height / 2)
        text.write(line, tag.below((height - size * LEADING) / 2), size, bold=True)

    def _blurb(self, box: Box, size: float) -> float:
        return self.text.paragraphs(self.options.blurb or "", box, size, "blurb", color=self.light)

    def pattern(self, sheet: Box, front: Box) -> None:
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
        self._showpiece(box, unit, self.accent)

    def back(self, trim: Box) -> None:
        """Draw the back cover: blurb, sample mazes and a space for the barcode."""
        text, box = self.text, trim.within(1.3 * SAFE_MARGIN)
        unit = min(box.width, box.height) / 12
        barcode = self._barcode(trim)
        text.paper.panel(barcode.within(-2), WHITE)
        box = box._replace(height=barcode.top - unit / 2 - box.top)
        area = box._replace(height=box.height / 6)
        box = box.below(text.write(self.title, area, 0.8 * unit, bold=True) + unit / 2)
        area = box._replace(height=box.height * 0.55)
        box = box.below(self._blurb(area, 0.42 * unit) + unit * 0.7)

        icons = self._icons()[: ICONS_IN_A_ROW * 2][-ICONS_IN_A_ROW:]  # not the front's, if it can
        look = self._colored(self.sections[0].puzzles[0].look)._replace(
            wall_color=text.paper.look.wall_color
        )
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
        if self.pages < FEWEST_PAGES_FOR_SPINE_TEXT:
            return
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
        self._behind_spine_text(strip)
        with text.paper.turned(strip.left + strip.width / 2, text.paper.height / 2):
            text.write(line, Box(-length / 2, -0.79 * size, length, 2 * size), size, bold=True)
