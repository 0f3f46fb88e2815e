"""A book whose puzzles are made, and the documents that can be drawn from it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..drawing.look import make_look
from ..drawing.paper import Paper
from ..drawing.typesetting import Typesetter
from ..errors import warn
from ..recipes.options import LOOK
from ..recipes.schema import check_options, options_in
from ..recipes.seeds import fresh_seed
from ..system.progress import Task
from . import binding
from .class_list import Pupil
from .groups import check_groups
from .options import BOOK_WIDE, SECTION, make_book_options
from .pages import Document
from .plans import SectionPlan
from .pupils import CLASS_DEFAULTS, plans_for_class, printable, with_title_in_scenes
from .sections import make_sections
from .suiting import with_suitable_options

PAGE_COLORS = "wall_color", "background"  # of a page's text, and of the page


class Book:
    """Checks a book's options and makes its puzzles, to be drawn on paper of the given type.

    With `pupils`, each of them gets every section. `check_limits` may refuse the number of cells.
    `task` advances as the puzzles are made, and then as they are drawn.

    `fills` is for the web page. Mazes are sized for their place on the paper: a plain one takes
    its proportions, and a mask given cell by cell may shrink. A pupil's keeps its size, as on the
    screen. With `is_preview`, a maze is carved only when a page needs it, so puzzles of one level
    or difficulty are not sorted.
    """

    def __init__(
        self,
        given: Mapping[str, Any],
        section_plans: Sequence[SectionPlan],
        paper_type: type[Paper],
        *,
        pupils: Sequence[Pupil] = (),
        fills: bool,
        check_limits: Callable[[int], None] | None,
        is_preview: bool = False,
        task: Task | None = None,
    ) -> None:
        self.paper_type, self.task = paper_type, task or Task("", None)
        given = {**CLASS_DEFAULTS, **given} if pupils else given
        self.options = make_book_options({"seed": fresh_seed(), **given})
        self.asks_for_ids = bool(given.get("ids"))
        lists = check_options(SECTION, options_in(SECTION, given))
        # A colour that all the puzzles share is the pages' too.
        colors = {name: lists[name][0] for name in PAGE_COLORS if len(lists[name] or ()) == 1}
        plans = section_plans or [
            SectionPlan({**options_in(SECTION, given), "seed": self.options.seed})
        ]
        if pupils:
            given, plans = with_title_in_scenes(given, plans, pupils)
        self.look = make_look(options_in(LOOK, options_in(BOOK_WIDE, given)) | colors)
        if self.options.binding:
            binding.check(self.look)
        # This refuses a bad font or title before the long part.
        text = Typesetter(self.look, paper_type)
        pupils = [printable(pupil, self.look.font) for pupil in pupils]
        check_groups(plans, pupils)
        if not pupils and any(plan.given.get("same_sheet") for plan in plans):
            warn("`same_sheet` does nothing without `pupils`")
        copies = with_suitable_options([*plans_for_class(plans, pupils)] if pupils else plans)
        self.sections = make_sections(
            copies,
            self.options,
            text.paper,
            self.task,
            fills=fills,
            is_preview=is_preview,
            check_limits=check_limits,
        )
        themes = lists["theme"] or check_options(SECTION, plans[0].given)["theme"] or [None]
        self._cover_theme = themes[0]

    def inside(self, paper_type: type[Paper] | None = None) -> Document:
        """The puzzles, and the answers if they go at the back."""
        return self._document(paper_type, puzzles=True, answers=self.options.answers == "back")

    def answer_key(self, paper_type: type[Paper] | None = None) -> Document:
        """The answers alone."""
        return self._document(paper_type, puzzles=False, answers=True)

    def cover(self, inside: Document) -> bytes:
        """Draw the cover for this inside."""
        from .bright_cover import BrightCover
        from .cover import Cover

        options, pages = self.options._replace(paper=inside.stock), len(inside.pages)
        puzzles = [puzzle for section in self.sections for puzzle in section.puzzles]
        cover_type = BrightCover if any(puzzle.is_illustrated for puzzle in puzzles) else Cover
        if any(puzzle.scene for puzzle in puzzles):
            from .scene_cover import SceneCover

            cover_type = SceneCover
        return cover_type(
            self.look, options, self.sections, pages, self._cover_theme, self.paper_type
        ).write()

    def _document(
        self, paper_type: type[Paper] | None, *, puzzles: bool, answers: bool
    ) -> Document:
        return Document(
            self.look,
            self.options,
            self.sections,
            paper_type or self.paper_type,
            self.task,
            puzzles=puzzles,
            answers=answers,
            asks_for_ids=self.asks_for_ids,
        )
