"""The pages that come before puzzles: title, copyright, instructions and sections' openers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..analysis.border import doors
from ..analysis.ends import ends_of, ensure_ends
from ..analysis.layout import Layout
from ..drawing.look import Look
from ..drawing.marks import Badge, badge_items
from ..drawing.paper import Box, Placement
from ..drawing.placing import draw_maze, is_dark, paint
from ..drawing.typesetting import SMALLEST_TEXT, Typesetter
from ..generation import carve
from ..languages import words
from ..masks.art import licence_paragraphs
from ..masks.subjects import PICTURES
from ..recipes.recipe import make_recipe
from . import binding
from .options import BookOptions
from .puzzles import Puzzle
from .routes import exits_of, true_exit
from .samples import sample_of, worksheet_sample
from .sections import Section
from .slots import slots


def _ends_inside(puzzle: Puzzle) -> list[bool]:
    """Whether the start, and then the finish, has no gap in the outer wall."""
    return [door is None for door in doors(puzzle.layout, *ends_of(puzzle.layout))]


def _uses_our_art(puzzle: Puzzle) -> bool:
    look = puzzle.look
    if puzzle.scene:
        return look.theme != "ink" and bool(look.start_icon or look.finish_icon or puzzle.activity)
    return puzzle.picture in PICTURES or look.colors_icons


# The lines of the instructions. Each is printed if any puzzle needs it.
RULES: dict[str, Callable[[Puzzle], bool]] = {
    "book.rules.arrow": lambda puzzle: not _ends_inside(puzzle)[0],
    "book.rules.inside": lambda puzzle: any(_ends_inside(puzzle)),
    "book.rules.other_marks": lambda puzzle: (
        (puzzle.look.has_badges or bool(puzzle.layout.activity)) and any(_ends_inside(puzzle))
    ),
    "book.rules": lambda puzzle: True,
    "book.rules.roads": lambda puzzle: puzzle.look.style == "tubes",
    "book.rules.bridges": lambda puzzle: puzzle.layout.woven,
    "book.rules.wrap": lambda puzzle: bool(puzzle.layout.grid.wrap),
    "book.stairs": lambda puzzle: puzzle.layout.grid.floors > 1,
    "book.rules.net": lambda puzzle: puzzle.layout.grid.folds,
    "book.rules.hidden": lambda puzzle: puzzle.layout.reveals,
    "book.rules.activity": lambda puzzle: bool(puzzle.layout.activity),
}


def undecorated(look: Look) -> Look:
    """Strip a look to its style and colours, for an answer or an ornament."""
    return look._replace(
        start_icon=None,
        finish_icon=None,
        labels=False,
        caption="",
        distances=False,
        given=look.given & {"outline"},
    )


def solved(puzzle: Puzzle, look: Look, in_black_ink: bool) -> Look:
    """Make a look show the solution of a maze like this puzzle, and no ornament."""
    if puzzle.logic and look.is_colorless:  # the theme would draw its answer in the walls' grey
        look = binding.answer_look(look)._replace(theme=None, in_black_ink=True)
    elif in_black_ink:
        look = binding.answer_look(look)
    return undecorated(look)._replace(solution=True)


def _one_of_each_logic(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    return [*{puzzle.logic: puzzle for puzzle in puzzles if puzzle.logic}.values()]


def contents_line(phrases: Mapping[str, str], puzzles: int, answers: bool) -> str:
    """The line that says how many puzzles a book has, and whether it has answers."""
    line = phrases["book.puzzles" if puzzles > 1 else "book.puzzle"].format(count=f"{puzzles:,}")
    return phrases["book.with_answers"].format(puzzles=line) if answers else line


def icons_of(section: Section) -> list[Any]:
    """The different icons that a section's puzzles use, in order."""
    looks = (puzzle.look for puzzle in section.puzzles)
    return [
        *dict.fromkeys(
            icon for look in looks for icon in (look.start_icon, look.finish_icon) if icon
        )
    ]


def pictures_of(section: Section) -> list[str]:
    """The emoji of the different built-in pictures that a section's mazes fill, in order."""
    names = dict.fromkeys(puzzle.picture for puzzle in section.puzzles)
    return [PICTURES[name] for name in names if name in PICTURES]


def draw_icons(
    text: Typesetter, icons: list[Any], look: Look, box: Box, for_press: bool = False
) -> None:
    """Draw icons in a row, as large as the box allows."""
    from ..drawing.icons import load_icon

    size = min(box.height, box.width / (1.4 * len(icons) - 0.4))
    first = box.left + box.width / 2 - 0.7 * size * (len(icons) - 1)
    for place, icon in enumerate(icons):
        at = Placement(first + 1.4 * size * place, box.top + box.height / 2, size, 0, box)
        paint(
            text,
            badge_items(
                Badge(0j, load_icon(icon, "start_icon", look.colors_icons), 1, "", 0), look
            ),
            at,
            for_press,
        )


class FrontMatter:
    """Draws the pages that have no puzzles, in the look of the first puzzle."""

    def __init__(
        self, text: Typesetter, options: BookOptions, sections: Sequence[Section], for_press: bool
    ) -> None:
        self.text, self.options, self.for_press = text, options, for_press
        self.puzzles = [puzzle for section in sections for puzzle in section.puzzles]
        self.look = self.puzzles[0].look
        self.words = words(self.look.language)

    @property
    def walled(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.puzzles if not puzzle.layout.illustrator]

    def title_page(self, page: Box, puzzles: int, answers: bool) -> None:
        text, options = self.text, self.options
        box = _column(page).below(page.height / 9)
        unit = min(box.width, box.height) / 12
        title = text.title or self.words["book.title"]
        box = box.below(
            text.write(title, box._replace(height=box.height / 3), max(14, 1.3 * unit), bold=True)
            + unit / 3
        )
        if options.subtitle:
            area = box._replace(height=box.height / 4)
            box = box.below(
                text.paragraphs(options.subtitle, area, max(9, 0.56 * unit), "subtitle") + unit / 3
            )
        line = contents_line(self.words, puzzles, answers)
        box = box.below(text.write(line, box, max(8, 0.42 * unit), quiet=True) + unit)
        if options.author:
            text.paragraphs(
                options.author,
                box.below(box.height - 2 * unit),
                max(9, 0.6 * unit),
                "author",
                bold=True,
            )
            box = box.above(2 * unit)
        if box.height > 60:
            emblem = ensure_ends(carve(make_recipe(7, grid="polar", seed=options.seed)))
            side = min(8 * unit, box.height - unit)
            spot = Box(
                box.left + (box.width - side) / 2, box.top + (box.height - side) / 4, side, side
            )
            self._draw(
                emblem, self._on_the_page(undecorated(self.look))._replace(solution=True), spot
            )

    def copyright_page(self, page: Box) -> None:
        notice = self.options.copyright
        if not isinstance(notice, str):
            owner = self.options.author or self.text.title or self.words["book.title"]
            notice = self.words["book.copyright"].format(owner=owner)
        box = _column(page).below(page.height * (0.78 if len(notice) < 400 else 0.4))
        if any(puzzle.scene for puzzle in self.puzzles):
            notice += "\n" + self.words["book.scene_art"]
            box = box.below(-page.height / 10)
        if not any(map(_uses_our_art, self.puzzles)):
            self.text.paragraphs(notice, box, 10, "copyright", align=0)
            return
        # The MIT licence asks that its notice go with every copy.
        box = page.below(page.height * (0.45 if len(notice) < 400 else 0) * (page.height > 500))
        box = box.below(self.text.paragraphs(notice, box, 10, "copyright", align=0) + 14)
        terms = "\n".join([self.words["book.art"], *licence_paragraphs()])
        self.text.paragraphs(terms, box, SMALLEST_TEXT, "copyright", align=0)

    def instructions(self, page: Box) -> None:
        box, unit = _column(page).below(page.height / 20), min(page.width, page.height) / 12
        box = box.below(
            self.text.write(self.words["book.how"], box, max(12, 0.7 * unit), bold=True) + unit / 2
        )
        own = self.options.instructions
        needed = [key for key, applies in RULES.items() if any(map(applies, self.walled))]
        scenes = [puzzle for puzzle in self.puzzles if puzzle.scene]
        needed += ["book.rules.also_scene" if needed else "book.rules.scene"] * bool(scenes)
        logics = _one_of_each_logic(self.puzzles)
        needed += ["book.rules.logic"] * bool(logics)
        needed += ["book.rules.practice"] * any(
            true_exit(each.layout) is not None for each in self.puzzles
        )
        usual = "\n".join(self.words[key] for key in needed)
        rules = own if isinstance(own, str) else usual
        area = box._replace(height=box.height * 0.55)
        box = box.below(
            self.text.paragraphs(rules, area, max(9, 0.35 * unit), "instructions", align=0) + unit
        )
        if box.height > 90 and scenes:
            self._scene_example(scenes[0], page, box.above(unit / 2))
        elif box.height > 90 and logics and not self.walled:
            self._worked_examples(logics, box.below(-unit / 2))
        elif box.height > 90:
            self._draw(*self._example(), box.above(unit / 2))

    def _scene_example(self, puzzle: Puzzle, page: Box, box: Box) -> None:
        from .scenery import draw_answer

        layout = carve(make_recipe(7, 8, scene=puzzle.scene, level=1, seed=self.options.seed))
        square = page._replace(height=1.2 * page.width)
        draw_answer(self.text, layout, undecorated(puzzle.look), square, box, self.for_press)

    def _example(self) -> tuple[Layout, Look]:
        """Return a small solved maze, which goes under a bridge or over a seam if a puzzle can."""
        look = self.look._replace(solution=True, labels=True, caption="", given=frozenset())
        if not self.walled:
            return worksheet_sample(), look
        for puzzle in self.puzzles:
            if puzzle.layout.woven:
                return _woven_example(), look._replace(style=puzzle.look.style)
        for puzzle in self.puzzles:
            if wrap := puzzle.grid.wrap:  # a label would hide the dot or the star
                look = look._replace(style=puzzle.look.style, labels=wrap != "both")
                return _wrapped_example(wrap), look
        return carve(make_recipe(7, 6, level=2, seed=self.options.seed)), look

    def opener(self, page: Box, section: Section) -> None:
        """Draw the page that opens a section: its title, description and a maze of its kind."""
        logics, unit = _one_of_each_logic(section.puzzles), min(page.width, page.height) / 12
        box = _column(page).below(page.height / (30 if len(logics) > 1 else 10 if logics else 5))
        area = box._replace(height=box.height / 3)
        box = box.below(
            self.text.paragraphs(section.title, area, max(14, 1.15 * unit), "title", bold=True)
            + unit / 3
        )
        area = box._replace(height=box.height / 3)
        box = box.below(
            self.text.paragraphs(section.description, area, max(9, 0.45 * unit), "description")
            + unit
        )
        if logics:
            self._worked_examples(logics, box.below(-unit / 2))
            return
        first = section.puzzles[0]
        look, spot = self._on_the_page(first.look), box._replace(height=min(box.height, 5 * unit))
        icons = icons_of(section)[:4]
        if not icons and look.theme != "ink":
            icons, look = pictures_of(section)[:4], look._replace(color_icons=True)
        if not icons and (exits := sorted(exits_of(first.layout).values())):
            icons, look = exits[:4], look._replace(color_icons=not look.is_colorless)
        if icons:
            draw_icons(
                self.text, icons, look, spot._replace(height=spot.height * 0.6), self.for_press
            )
        elif spot.height > 60:
            self._sample(first, look, box._replace(height=min(box.height, 6.5 * unit)))

    def _sample(self, puzzle: Puzzle, look: Look, box: Box) -> None:
        """Draw a small maze of a puzzle's kind. One that hides a picture is solved, to show it."""
        layout = sample_of(puzzle, self.puzzles)
        look = undecorated(look)
        if layout.reveals:
            look = solved(puzzle, look, self.options.binding)
        draw_maze(self.text, layout, look, box, self.for_press)

    def _worked_examples(self, puzzles: Sequence[Puzzle], box: Box) -> None:
        """Draw a small solved maze of each puzzle's logic, under its rule in words."""
        is_alone = len(puzzles) == 1
        spots = slots(box, 4 if len(puzzles) > 2 else len(puzzles))
        for puzzle, spot in zip(puzzles, spots, strict=False):
            size = max(SMALLEST_TEXT, min(14, spot.width / 24, spot.height / 24))
            name = self.words["book.example" if is_alone else f"choice.{puzzle.logic}"]
            spot = spot.below(self.text.write(name, spot, 1.2 * size, bold=True) + size / 3)
            rule = self.words[f"book.example.{puzzle.logic}"]
            spot = spot.below(self.text.paragraphs(rule, spot, size, "page") + size)
            look = solved(puzzle, self._on_the_page(puzzle.look), self.options.binding)
            if puzzle.logic == "colors" and look.is_colorless:  # its patterns are the lesson
                look = look._replace(wall_color=self.text.paper.look.wall_color)
            if spot.height > 60:
                spot = spot._replace(height=min(spot.height, 0.85 * box.width))
                self._draw(sample_of(puzzle, self.puzzles), look, spot)

    def _on_the_page(self, look: Look) -> Look:
        """Give a look the page's background, and the page's ink if its own was for a dark one."""
        page = self.text.paper.look
        return (
            look._replace(wall_color=page.wall_color, background=page.background)
            if is_dark(look.background)
            else look._replace(background=page.background)
        )

    def _draw(self, layout: Layout, look: Look, box: Box) -> None:
        shown = layout if layout.is_built else layout.without_activity()
        draw_maze(self.text, shown, look, box, self.for_press)


def _woven_example() -> Layout:
    """A small puzzle whose solution goes under a bridge."""
    return carve(make_recipe(7, 6, level=2, weave=1, seed=0))


def _wrapped_example(wrap: str) -> Layout:
    """A small puzzle whose solution crosses a seam."""
    return ensure_ends(carve(make_recipe(6, 5, wrap=wrap, seed=1)))


def _column(page: Box) -> Box:
    return Box(page.left + page.width / 16, page.top, page.width * 7 / 8, page.height)
