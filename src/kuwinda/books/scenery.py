"""Puts a book's scenes on its paper: as backdrops, as answers and in small. Lengths are points."""

from collections.abc import Sequence

from ..analysis.layout import Layout
from ..drawing.glyph_polygons import shaper_for, text_outlines, text_width
from ..drawing.illustration import illustrate
from ..drawing.layers import Item, Label, Layer
from ..drawing.look import Look
from ..drawing.paper import WHITE, Box, Placement
from ..drawing.placing import paint
from ..drawing.scenes.lettering import Space
from ..drawing.scenes.page import SHORT_SIDE
from ..drawing.scenes.poster import Poster, paint_answer, paint_poster
from ..drawing.strokes import Strokes
from ..drawing.typesetting import LEADING, Typesetter
from ..fonts import face_for
from .puzzles import Puzzle

CARD_EDGE = 1.5


class Backdrop:
    """A scene's landscape that fills a box. What goes on it is planned, and then it is drawn."""

    def __init__(self, text: Typesetter, puzzle: Puzzle, look: Look, box: Box) -> None:
        assert puzzle.scene
        self.text, self.scene, self.look, self.box = text, puzzle.scene, look, box
        self.stands: list[Box] = []
        self.cards: list[Box] = []
        self.kept_clear: list[Box] = []
        self._bands: list[tuple[str, Box, float, str]] = []

    def band(self, words: str | None, room: Box, size: float, option: str) -> float:
        """Plan some words on a card that fits them, at the top of `room`, and return its height."""
        lines = [" ".join(line.split()) for line in (words or "").splitlines() if line.strip()]
        if not lines:
            return 0
        for line in lines:
            self.text.require(line, True, option)
        widest = max(self.text.measure(line, size, bold=True) for line in lines)
        width = min(room.width, widest + 2.5 * size)
        rows = sum(len(self.text.wrap(line, width - 2 * size, size, True)) for line in lines)
        height = min(room.height, size * (rows * LEADING + len(lines) / 2 + 0.3))
        card = Box(room.left + (room.width - width) / 2, room.top, width, height)
        self.cards.append(card)
        pad = min(0.4 * size, height / 6)
        inside = Box(card.left + size, card.top + pad, width - 2 * size, height - 2 * pad + 1)
        self._bands.append(("\n".join(lines), inside, size, option))
        return height

    def line_up(self, room: Box, count: int) -> None:
        """Plan a row of the cast, with every other one a little farther off."""
        width = room.width / count
        height = min(0.85 * room.height, 1.15 * width)
        for place in range(count):
            top = room.top + (room.height - height) * (0.25 if place % 2 else 0.85)
            self.stands.append(Box(room.left + (place + 0.04) * width, top, 0.92 * width, height))

    def draw(
        self,
        title: str,
        title_box: Box,
        horizon: float,
        seed: int,
        *,
        pages: int = 1,
        for_press: bool = False,
    ) -> None:
        """Draw it all. The box may be several `pages` side by side."""
        box, text = self.box, self.text
        scale = min(box.width / pages, box.height) / SHORT_SIDE

        def space(part: Box) -> Space:
            size = complex(part.width, part.height)
            corner = complex(part.left - box.left, part.top - box.top)
            return Space((corner + size / 2) / scale, size / scale)

        poster = Poster(
            space(box).size,
            (horizon - box.top) / scale,
            " ".join(title.split()),
            space(title_box),
            [*map(space, self.stands)],
            [*map(space, self.cards + self.kept_clear)],
            pages,
        )
        items = paint_poster(self.scene, self.look._replace(cell_size=scale), poster, seed)
        paint(text, items, Placement(box.left, box.top, scale, 0, box), for_press)
        for card in self.cards:
            draw_card(text, card)
        for words, inside, size, option in self._bands:
            text.paragraphs(words, inside, size, option, bold=True)


def draw_card(text: Typesetter, box: Box) -> None:
    """Draw a card for words, with an edge in the page's ink."""
    radius, page = min(box.height / 2, 16), text.paper.look
    text.paper.panel(box.within(-CARD_EDGE), page.wall_color, radius + CARD_EDGE)
    text.paper.panel(box, page.shade(0), radius)


def draw_answer(
    text: Typesetter, layout: Layout, look: Look, page: Box, box: Box, for_press: bool
) -> Box:
    """Draw the solved map of a scene that fills a `page`, atop a box, and return its bounds."""
    page_size = complex(page.width, page.height) * SHORT_SIDE / min(page.width, page.height)
    size, items = paint_answer(layout, look._replace(cell_size=1), page_size)
    scale = min(box.width / size.real, box.height / size.imag)
    width, height = scale * size.real, scale * size.imag
    used = Box(box.left + (box.width - width) / 2, box.top, width, height)
    items = [i._replace(width=i.width * scale) if isinstance(i, Layer) else i for i in items]
    paint(text, items, Placement(used.left, used.top, scale, 0, used), for_press)
    return used


def draw_small_page(text: Typesetter, layout: Layout, look: Look, box: Box) -> None:
    """Draw a scene's whole page in the middle of a box, with a white border like a photograph's."""
    picture, edge = illustrate(layout, look, None), min(box.width, box.height) / 40
    room = box.within(edge)
    cell = min(room.width / picture.size.real, room.height / picture.size.imag)
    width, height = cell * picture.size.real, cell * picture.size.imag
    left, top = room.left + (room.width - width) / 2, room.top + (room.height - height) / 2
    used = Box(left, top, width, height)
    text.paper.panel(used.within(-edge - CARD_EDGE), text.paper.look.wall_color, edge + CARD_EDGE)
    text.paper.panel(used.within(-edge), WHITE, edge)
    items = _lettered(picture.layers(look._replace(cell_size=cell)), look)
    paint(text, items, Placement(left, top, cell, 0, used))


def _lettered(items: Sequence[Item], look: Look) -> list[Item]:
    """Turn text into shapes, since as text it would be enlarged to stay legible."""
    shown: list[Item] = []
    for item in items:
        if not isinstance(item, Label):
            shown.append(item)
            continue
        words = item.paragraph or item.text
        shaper = shaper_for(face_for(words, look.font, item.is_bold))
        left = item.anchor - item.size * text_width(words, shaper, item.span) / 2 * (
            not item.is_left
        )
        if outlines := [left + item.size * at for at in text_outlines(words, shaper, item.span)]:
            shown.append(Layer(item.role, [Strokes.through(outlines)], item.color, fill="nonzero"))
    return shown
