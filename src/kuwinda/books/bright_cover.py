"""The cover of a picture book: a sunny sky, hills or waves, and a title that bounces."""

from itertools import chain, cycle

import numpy as np

from ..drawing.glyph_polygons import text_outlines, text_width
from ..drawing.layers import Layer
from ..drawing.look import Look, blend
from ..drawing.paper import WHITE, Box, Placement
from ..drawing.strokes import Complexes, Strokes
from ..drawing.typesetting import Typesetter
from ..fonts import PLAYFUL
from ..recipes.colors import Rgba
from .cover import ICONS_IN_A_ROW, SAFE_MARGIN, Cover
from .front import draw_icons

SKIES = {  # by the theme
    "ocean": (92, 205, 250, 255),
    "forest": (150, 225, 235, 255),
    "candy": (255, 170, 210, 255),
    "sunset": (255, 190, 92, 255),
    "night": (170, 160, 250, 255),
}
YELLOW = 255, 214, 51, 255
LETTER_COLORS = YELLOW, (255, 107, 107, 255), WHITE, (140, 226, 90, 255), (255, 160, 60, 255)
HILLS = (156, 222, 98, 255), (108, 196, 78, 255)  # the far one and the near one
GROUNDS = {  # in place of those, by the theme
    "ocean": ((60, 176, 236, 255), (150, 222, 246, 255)),
    "candy": ((255, 214, 232, 255), (190, 240, 214, 255)),
    "sunset": ((250, 222, 150, 255), (236, 160, 84, 255)),
    "night": ((206, 200, 250, 255), (228, 226, 240, 255)),
}
RAYS = 18
TITLE_LEADING = 0.98  # ems from one line to the next
TRACKING = 0.025  # ems between letters, for their outlines
BOUNCE, TILT = 0.025, 0.045  # of a letter, in ems and in radians
HALOS = (0.24, WHITE), (0.13, None)  # round the letters: a width in ems, and a colour or the ink


class BrightCover(Cover):
    """A cover for a book with pictures."""

    def _colors(self, theme: str) -> tuple[Rgba, Rgba]:
        self.light = WHITE
        return SKIES[theme], self.dark

    def _colored(self, look: Look) -> Look:
        """A colouring book's cover shows its pictures in colour too."""
        return super()._colored(look)._replace(theme=None, color_icons=True)

    def pattern(self, sheet: Box, front: Box) -> None:
        """Draw rays that spread from behind the front's maze, and hills or waves along the foot."""
        sun = complex(front.left + front.width / 2, front.top + 0.6 * front.height)
        edges = sheet.width * 2 * np.exp(1j * np.pi * (np.arange(2 * RAYS) + 0.5) / RAYS)
        rays = [sun + np.append(pair, 0) for pair in edges.reshape(-1, 2)]
        self._paint(rays, blend(self.ground, WHITE, 0.25))
        x = np.linspace(0, sheet.width, 480)
        corners = np.array([sheet.width, 0]) + 1j * sheet.height
        colors = GROUNDS.get(self.theme or "", HILLS)
        for color, height, phase in zip(colors, (0.79, 0.87), (0, 2.4), strict=True):
            along = 7 * x / front.width + phase
            dips = abs(np.sin(3 * along)) if self.theme == "ocean" else np.sin(along)
            y = sheet.height * (height + 0.025 * dips)
            self._paint([np.append(x + 1j * y, corners)], color)

    def front(self, trim: Box) -> None:
        text, options, box = self.text, self.options, trim.within(SAFE_MARGIN)
        unit = min(box.width, box.height) / 12
        box = box.below(self._title(box._replace(height=0.27 * box.height), 2.3 * unit) + unit / 4)
        with text.playful():
            if options.subtitle:
                area = box._replace(height=box.height * 0.12)
                box = box.below(
                    text.paragraphs(options.subtitle, area, 0.66 * unit, "subtitle", bold=True)
                )
            if options.author:
                area = box.below(box.height - 0.9 * unit)
                text.paragraphs(options.author, area, 0.64 * unit, "author", bold=True)
                box = box.above(unit)
            box = box.below(unit / 2)
            icons = self._icons()[:ICONS_IN_A_ROW]
            if len(icons) > 2 and box.height > 6 * unit:
                self._parade(icons, box.below(box.height - 1.3 * unit))
                box = box.above(1.55 * unit)
            self._showpiece(box, unit, YELLOW)

    def back(self, trim: Box) -> None:
        with self.text.playful():
            super().back(trim)

    def _blurb(self, box: Box, size: float) -> float:
        return self.text.paragraphs(self.options.blurb or "", box, 1.2 * size, "blurb", bold=True)

    def _card(self, box: Box) -> Box:
        edge = min(box.width, box.height) / 70
        self.text.paper.panel(box, self.dark, 3.3 * edge)
        return super()._card(box.within(edge))

    def _parade(self, icons: list[str], box: Box) -> None:
        """Draw icons in a row, each on a white disc so that none is lost against the hills."""
        size = min(box.height, box.width / (1.2 * len(icons)))
        pitch = min(1.5 * size, (box.width - size) / max(1, len(icons) - 1))
        left = box.left + (box.width - size - pitch * (len(icons) - 1)) / 2
        self.text.paper.backdrop = WHITE
        for place, icon in enumerate(icons):
            disc = Box(left + place * pitch, box.top, size, size)
            self.text.paper.panel(disc, WHITE, size / 2)
            draw_icons(self.text, [icon], self._colored(self.featured.look), disc.within(size / 7))
        self.text.paper.backdrop = self.ground

    def _title(self, box: Box, size: float) -> float:
        """Draw the title as large as fits, a colour to a letter, and return the height used."""
        text = self.text
        with text.playful():
            if text.font_for(self.title, bold=True).file != PLAYFUL:
                return text.write(self.title, box, 0.63 * size, bold=True)
            lines, size = _fit_title(text, self.title, box, size)
        first = complex(box.left + box.width / 2, box.top + 0.8 * size)
        letters = [
            letter
            for row, line in enumerate(lines)
            for letter in _bouncing(text, line, first + 1j * row * TITLE_LEADING * size, size)
        ]
        for width, color in HALOS:
            self._paint([*chain(*letters)], color or self.dark, width * size)
        for letter, color in zip(letters, cycle(LETTER_COLORS)):
            self._paint(letter, color)
        return len(lines) * size * TITLE_LEADING

    def _paint(self, polygons: list[Complexes], color: Rgba, pen: float = 0) -> None:
        """Fill polygons that are in points on the page or, with a `pen`, draw round them."""
        closed = Strokes.through([np.append(polygon, polygon[0]) for polygon in polygons])
        layer = Layer("ornament", [closed], color, pen, None if pen else "nonzero")
        self.text.paper.layer(layer, Placement(0, 0, 1, 0, Box(0, 0, 0, 0)))


def _fit_title(text: Typesetter, title: str, box: Box, size: float) -> tuple[list[str], float]:
    """The title's lines, and the largest size up to this one at which they fit the box."""
    while True:
        lines = text.wrap(title, 0.92 * box.width, size, bold=True)
        splits_a_word = len(" ".join(lines)) > len(title)
        if len(lines) * size * TITLE_LEADING <= box.height and not (splits_a_word and size > 14):
            return lines, size
        size *= 0.96


def _bouncing(text: Typesetter, line: str, middle: complex, size: float) -> list[list[Complexes]]:
    """Each letter's polygons, for a line whose baseline has this middle."""
    shaper = text.paper.shaper(PLAYFUL)
    widths = [text_width(letter, shaper) + TRACKING for letter in line]
    centres = np.cumsum(widths) - np.divide(widths, 2) - sum(widths) / 2
    letters = []
    for letter, width, centre, sway in zip(line, widths, centres, cycle((1, -1, 0.4, -0.6))):
        turn, place = np.exp(-1j * TILT * sway), centre + 1j * BOUNCE * sway
        outlines = text_outlines(letter, shaper)
        letters.append([middle + size * (place + turn * (each - width / 2)) for each in outlines])
    return [letter for letter in letters if letter]
