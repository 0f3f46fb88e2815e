"""The pages round a child's puzzles: a title over a scene, an owner's name and a certificate."""

from collections.abc import Sequence

from ..drawing.paper import Box
from ..drawing.typesetting import LEADING, SMALLEST_TEXT, Typesetter
from ..languages import words
from ..recipes.seeds import seed_from
from .binding import spill_from
from .options import BookOptions
from .puzzles import Puzzle
from .scenery import Backdrop, draw_card

HORIZON = 0.4  # of the way down a page


class PicturePages:
    """Draws each on a scene from among some puzzles, or on plain paper if they have none."""

    def __init__(self, text: Typesetter, options: BookOptions, for_press: bool) -> None:
        self.text, self.options, self.for_press = text, options, for_press
        self.words = words(text.paper.look.language)
        self.title = text.title or self.words["book.title"]

    def title_page(self, page: Box, puzzles: Sequence[Puzzle], contents: str) -> None:
        foot = " · ".join(filter(None, (self.options.author, contents)))
        featured = puzzles[(self.options.cover_maze or 1) - 1]
        self._poster(
            page, [featured, *puzzles], self.title, ("subtitle", self.options.subtitle), foot
        )

    def opener(self, page: Box, puzzles: Sequence[Puzzle], title: str, description: str) -> None:
        self._poster(page, puzzles, title, ("description", description), "")

    def interlude(self, page: Box, puzzles: Sequence[Puzzle], number: int) -> None:
        """Draw the first puzzle's scene with its cast, and no words."""
        backdrop = self._backdrop(page, puzzles)
        ground = page.within(page.width / 24).below(0.42 * page.height)
        backdrop.line_up(ground.below(0.45 * ground.height), 2)
        backdrop.line_up(ground._replace(height=0.45 * ground.height), 3)
        self._draw(backdrop, "", page._replace(height=1), f"page {number}")

    def belongs_to(self, page: Box, puzzles: Sequence[Puzzle]) -> None:
        # A later puzzle's scene, since the pages on either side have the first one's.
        card = self._card(page, [*puzzles[1:], *puzzles], "", 0.2, 0.3)
        self._line(self.words["book.belongs_to"], card, 0.12, 0.3, 0.8)
        self._rule(card, 0.78)

    def certificate(self, page: Box, puzzles: Sequence[Puzzle]) -> None:
        # The last scene that is in the open air, since soil makes a drab prize.
        outdoors = sorted(puzzles, key=lambda puzzle: puzzle.scene != "burrow")[::-1]
        card = self._card(page, outdoors, self.words["book.well_done"], 0.24, 0.44)
        self._line(self.words["book.certificate"], card, 0.06, 0.16, 0.75)
        self._rule(card, 0.4)
        self._line(self.words["book.solved"], card, 0.44, 0.12, 0.45)
        self._line(self.title, card, 0.56, 0.17, 0.6)
        self._rule(card._replace(left=card.left + card.width / 4, width=card.width / 2), 0.86)
        self._line(self.words["book.date"], card, 0.87, 0.1, 0.3)

    def _line(self, line: str, card: Box, top: float, height: float, size: float) -> None:
        """Write between shares of a card's height. `size` is in tenths of its width."""
        room = card.within(card.width / 20)._replace(top=card.top + top * card.height)
        size = max(SMALLEST_TEXT, size * card.width / 10)
        self.text.write(line, room._replace(height=height * card.height), size, bold=True)

    def _rule(self, card: Box, down: float) -> None:
        left, y = card.left + card.width / 10, card.top + down * card.height
        self.text.paper.rule(left, left + 0.8 * card.width, y)

    def _backdrop(self, page: Box, puzzles: Sequence[Puzzle]) -> Backdrop:
        puzzle, look = next((each, each.look) for each in puzzles if each.scene)
        if self.options.bleed:
            look = look._replace(spill=spill_from(page, self.text.paper.size))
        return Backdrop(self.text, puzzle, look, page)

    def _draw(self, backdrop: Backdrop, title: str, box: Box, purpose: str) -> None:
        horizon = backdrop.box.top + HORIZON * backdrop.box.height
        seed = seed_from(self.options.seed, title, purpose)
        backdrop.draw(title, box, horizon, seed, for_press=self.for_press)

    def _poster(
        self,
        page: Box,
        puzzles: Sequence[Puzzle],
        title: str,
        under_title: tuple[str, str | None],
        foot: str,
    ) -> None:
        backdrop, unit = self._backdrop(page, puzzles), min(page.width, page.height) / 12
        box, (option, line) = page.within(unit / 2), under_title
        heading = box._replace(height=0.23 * box.height)
        room = box.below(heading.height + unit / 4)._replace(height=0.16 * box.height)
        backdrop.band(line, room, max(SMALLEST_TEXT, 0.45 * unit), option)
        size = max(SMALLEST_TEXT, 0.4 * unit)
        backdrop.band(foot, box.below(box.height - size * (LEADING + 0.9)), size, "author")
        ground = box.below(0.44 * box.height).above(1.2 * unit * bool(foot))
        backdrop.line_up(ground.below(0.42 * ground.height), 2)
        backdrop.line_up(ground._replace(height=0.42 * ground.height), 3)
        self._draw(backdrop, title, heading, option)

    def _card(
        self, page: Box, puzzles: Sequence[Puzzle], title: str, top: float, height: float
    ) -> Box:
        """Draw a card between shares of a page's height, with a title above, and return it."""
        box = page.within(min(page.width, page.height) / 14)
        card = box._replace(top=page.top + top * page.height, height=height * page.height)
        heading = box._replace(height=0.15 * page.height)
        if any(puzzle.scene for puzzle in puzzles):
            backdrop = self._backdrop(page, puzzles)
            backdrop.cards.append(card)
            backdrop.line_up(box.below(card.top + 1.08 * card.height - box.top), 3 if title else 2)
            self._draw(backdrop, title, heading, "card")
        else:
            self.text.write(title, heading, max(SMALLEST_TEXT, box.width / 8), bold=True)
            draw_card(self.text, card)
        return card
