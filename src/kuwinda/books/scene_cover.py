"""The cover of a book of scenes: one of its landscapes, from the back round to the front."""

from ..drawing.look import Look
from ..drawing.paper import WHITE, Box
from ..recipes.colors import Rgba
from .cover import BARCODE, SAFE_MARGIN, Cover
from .front import contents_line
from .puzzles import Puzzle
from .scenery import Backdrop, draw_card, draw_small_page

HORIZON = 0.37  # of the way down
SAMPLES = 3  # pages on the back


class SceneCover(Cover):
    """It is in colour even if the pages are line art, and shows them as they are."""

    def _colors(self, theme: str) -> tuple[Rgba, Rgba]:
        self.light = WHITE
        return WHITE, self.dark

    def _colored(self, look: Look) -> Look:
        return super()._colored(look)._replace(theme=None, color_icons=True)

    def _draw(self, back: Box, spine: Box, front: Box) -> None:
        scenes = [puzzle for puzzle in self.puzzles if puzzle.scene]
        featured = self.featured if self.options.cover_maze else scenes[0]
        source = featured if featured.scene else scenes[0]
        sheet = Box(0, 0, *self.text.paper.size)
        backdrop = Backdrop(self.text, source, self._colored(source.look), sheet)
        with self.text.playful():
            title, showpiece = self._plan_front(backdrop, front.within(SAFE_MARGIN))
            samples = self._plan_back(backdrop, back)
            backdrop.kept_clear += [showpiece, samples, self._barcode(back), spine]
            backdrop.draw(
                self.title,
                title,
                HORIZON * sheet.height,
                self.options.seed,
                pages=2,
            )
            if self.options.cover_art:
                self._art(self.options.cover_art, showpiece)
            else:
                self._sample(featured, showpiece, in_color=True)
            others = [puzzle for puzzle in scenes if puzzle is not featured] or scenes
            count = min(SAMPLES, len(others))
            width = samples.width / count
            for place in range(count):
                slot = samples._replace(left=samples.left + place * width, width=width)
                self._sample(others[(2 * place + 1) * len(others) // (2 * count)], slot.within(5))
            self.text.paper.panel(self._barcode(back).within(-2), WHITE)
            self.spine(spine)

    def _behind_spine_text(self, strip: Box) -> None:
        self.text.paper.panel(Box(strip.left, 0, strip.width, self.text.paper.height), WHITE)

    def _sample(self, puzzle: Puzzle, box: Box, in_color: bool = False) -> None:
        if not puzzle.scene:
            draw_card(self.text, box)
            self._panel(puzzle.layout, puzzle.look, box.within(4))
            return
        look = puzzle.look._replace(theme=None) if in_color else puzzle.look
        draw_small_page(self.text, puzzle.layout, look, box)

    def _plan_front(self, backdrop: Backdrop, box: Box) -> tuple[Box, Box]:
        """Plan its words and its cast, and return the boxes for the title and for a page."""
        options, unit = self.options, min(box.width, box.height) / 12
        title = box._replace(height=0.23 * box.height)
        rest = box.below(title.height + unit / 6)
        room = rest._replace(height=2 * unit)
        rest = rest.below(backdrop.band(options.subtitle, room, 0.5 * unit, "subtitle") + unit / 2)
        line = contents_line(self.words, len(self.puzzles), options.answers == "back")
        foot = " · ".join(filter(None, (options.author, line)))
        backdrop.band(foot, rest.below(rest.height - unit), max(7, 0.42 * unit), "author")
        rest = rest.above(1.4 * unit)
        side = 0.25 * rest.width
        showpiece = Box(rest.left + side, rest.top, rest.width - 2 * side, rest.height)
        ground = rest.below(max(0, HORIZON * self.text.paper.height - rest.top))
        for row in 1, 0:
            for left in rest.left - unit / 3, rest.left + rest.width - side + unit / 6:
                top = ground.top + (row + 0.05) * ground.height / 2
                backdrop.stands.append(Box(left, top, side + unit / 6, 0.38 * ground.height))
        return title.within(unit / 5), showpiece

    def _plan_back(self, backdrop: Backdrop, trim: Box) -> Box:
        """Plan its words and its cast, and return the box for a row of pages."""
        box, unit = trim.within(1.3 * SAFE_MARGIN), min(self.trim) / 13
        room = box._replace(height=0.3 * box.height).below(unit / 2)
        backdrop.band(self.options.blurb or self.title, room, max(7, 0.42 * unit), "blurb")
        foot = box.below(0.76 * box.height)
        backdrop.line_up(foot._replace(width=max(unit, foot.width - BARCODE[0])), 2)
        return box._replace(top=box.top + 0.38 * box.height, height=0.36 * box.height)
