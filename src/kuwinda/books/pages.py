"""Lays out a book's pages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property, partial
from itertools import count, groupby
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ..analysis.layout import Layout
from ..drawing.illustration import Illustration, illustrate
from ..drawing.legibility import warn_if_illegible
from ..drawing.linework import Traced
from ..drawing.look import Look
from ..drawing.paper import POINT, WHITE, Box, Paper, Placement, require_room
from ..drawing.photo.paper import warn_if_narrow
from ..drawing.placing import draw_maze, is_wide_for, warn_if_cramped
from ..drawing.sheet import draw_name_line
from ..drawing.typesetting import LEADING, SMALLEST_TEXT, Typesetter
from ..languages import words
from ..maze import as_maze
from ..system.progress import Task
from . import binding
from .front import FrontMatter, contents_line, solved
from .marking import Entry, MarkingList, Strip
from .options import GRADES, BookOptions
from .pupils import locate_pupil, name_in_key, sharers_in_key
from .puzzles import Puzzle
from .routes import draw_route, true_exit
from .sections import Section
from .slots import FOOTER, SCENE_FOOTER, slots
from .workload import drawing_work

if TYPE_CHECKING:
    from .picture_pages import PicturePages

SMALLEST_ANSWER_CELL = 3.5  # the smallest cell for an answer
LANES_CELL, LANDINGS_CELL = 15, 24  # the same where it has lanes to follow, or numbered jumps
LOGIC_MARGINS = 0.2, 1.8  # cells, for a logic maze's labels and the key to its rule
ROUTES_PER_PAGE = 12  # of puzzles whose answers are in the marking list
UNDER_NAME = 9  # points of the name line that are blank, and that an illustration may have
KEY_HEADING = 32  # points
WIDEST_GUTTER = 45  # that binding can add to a margin, before the pages are counted
HEADING_GAP = 0.6  # ems kept clear under a puzzle's heading

Page = Callable[[], object]  # which begins the page, and fills it


class TitledPuzzle(NamedTuple):
    """A puzzle, and what it is called above itself and above its answer."""

    puzzle: Puzzle
    heading: str
    answer_heading: str
    section: Section


class Document:
    """One document: puzzles, answers, or both."""

    def __init__(
        self,
        look: Look,
        options: BookOptions,
        sections: Sequence[Section],
        paper_type: type[Paper],
        task: Task,
        *,
        puzzles: bool,
        answers: bool,
        asks_for_ids: bool,
    ) -> None:
        self.asks_for_ids = asks_for_ids
        self.options, self.has_puzzles, self.task = options, puzzles, task
        self.stock = options.paper  # what it is to be printed on
        self.bound = options.binding and puzzles
        self.bleed = binding.BLEED * (options.bleed and puzzles)
        across, down = (
            sorted(look.page.size, reverse=True) if look.page.landscape else look.page.size
        )
        self.trim = across, down
        look = binding.with_bleed(look, self.trim) if self.bleed else look
        self.text, self.words = Typesetter(look, paper_type), words(look.language)
        self.paper = self.text.paper
        self.margin = self.inside = look.page.margin * POINT
        self.smallest = inf, False  # a cell's size, and whether its maze is wide for its page
        self.illegible: list[tuple[Layout, Placement]] = []
        self.traced: Traced = {}
        self.illustrations: dict[int, Illustration] = {}  # by their layouts, for the key to reuse

        numbers = count(1)
        numbered = [[*self._titled(section, numbers)] for section in sections]
        everything = [each for titled in numbered for each in titled]
        self.has_levels = any(each.puzzle.level for each in everything)
        self.level_dots = max([5, *(each.puzzle.level or 0 for each in everything)])
        self.first_pupil = sections[0].pupil
        self.is_illustrated = not self.first_pupil and any(
            each.puzzle.is_illustrated for each in everything
        )
        self.pages: list[Page] = []
        self.scenes = [puzzle for puzzle, *_ in everything if puzzle.scene]
        self.scenes_added = 0
        if puzzles:
            front = FrontMatter(self.text, options, sections, self.bound)
            self._add_front_matter(front, answers)
            for section, titled in zip(sections, numbered, strict=True):
                self._add_section(front, section, titled)
                self.scenes_added += sum(bool(puzzle.scene) for puzzle in section.puzzles)
            if options.certificate:
                self._pad_to_right_page()
                self.pages.append(lambda: self._pictures.certificate(self._page(), front.puzzles))
        if answers:
            self._add_marking_list(everything)
            self._add_answers(self._once_each(everything))
        self._pad_to_right_page()
        if self.bound:
            kinds = {(id(p.look), bool(p.picture or p.scene)): p for p, *_ in everything}
            if any(binding.has_color(p.activity, p.look, key[1]) for key, p in kinds.items()):
                self.stock = binding.paper_for_color(self.stock, self.trim, len(self.pages))
            binding.warn_if_unprintable(*self.trim, len(self.pages), self.stock)
            self.inside = binding.inside_margin(len(self.pages), self.margin)

    def _titled(self, section: Section, numbers: Iterator[int]) -> Iterator[TitledPuzzle]:
        """Name a section's puzzles. A pupil's are numbered apart from the rest, if at all."""
        pupil = section.pupil
        for puzzle, number in zip(section.puzzles, count(1) if pupil else numbers, strict=False):
            is_numbered = not pupil or len(section.puzzles) > 1
            heading = self.words["book.maze"].format(number=number) if is_numbered else ""
            language = self.paper.look.language
            parts = (name_in_key(pupil, language), section.title, heading) if pupil else (heading,)
            yield TitledPuzzle(puzzle, heading, _joined(*parts), section)

    def _pad_to_right_page(self) -> None:
        """In a bound book, fill the back of a leaf so that what follows is on the right.

        It is blank, but in a book of scenes it has a picture.
        """
        if self.bound and len(self.pages) % 2:
            number, shown = len(self.pages), self.scenes[: max(1, self.scenes_added)][::-1]
            if shown:
                self.pages.append(lambda: self._pictures.interlude(self._page(), shown, number))
            else:
                self.pages.append(self._page)

    @cached_property
    def _pictures(self) -> "PicturePages":
        from .picture_pages import PicturePages

        return PicturePages(self.text, self.options, self.bound)

    def _add_front_matter(self, front: FrontMatter, answers: bool) -> None:
        puzzles = front.puzzles
        if self.options.title_page and any(puzzle.scene for puzzle in puzzles):
            line = contents_line(self.words, len(puzzles), answers)
            self.pages.append(lambda: self._pictures.title_page(self._page(), puzzles, line))
        elif self.options.title_page:
            self.pages.append(lambda: front.title_page(self._page(), len(puzzles), answers))
        if self.options.copyright:
            self.pages.append(lambda: front.copyright_page(self._page()))
        self._pad_to_right_page()
        if self.options.belongs_to:
            self.pages.append(lambda: self._pictures.belongs_to(self._page(), puzzles))
        if self.options.instructions:
            self.pages.append(lambda: front.instructions(self._numbered_page()))

    def _add_section(
        self, front: FrontMatter, section: Section, titled: list[TitledPuzzle]
    ) -> None:
        heading = "" if self.options.title_page else self.text.title
        if section.title and self.options.section_openers:
            if section.pupil is self.first_pupil:
                self._pad_to_right_page()
                self.pages.append(partial(self._opener, front, section))
        elif section.title:
            heading = section.title
        draw = self._pupil_page if section.pupil else self._puzzle_page
        for group in _batched(titled, section.per_page):
            page = partial(draw, section, heading, group)
            if any(each.puzzle.grid.folds for each in group):  # to be cut out, so it has its leaf
                self._pad_to_right_page()
                self.pages.append(page)
                self._pad_to_right_page()
            else:
                self.pages.append(page)

    def _opener(self, front: FrontMatter, section: Section) -> None:
        if section.puzzles[0].scene:
            self._pictures.opener(self._page(), section.puzzles, section.title, section.description)
        else:
            front.opener(self._page(), section)

    def _add_marking_list(self, titled: Sequence[TitledPuzzle]) -> None:
        language = self.paper.look.language
        entries = [
            Entry(
                section.title,
                _joined(name_in_key(section.pupil, language) if section.pupil else "", heading),
                puzzle.layout,
                self._answer_look(puzzle),
            )
            for puzzle, heading, _, section in titled
            if puzzle.is_built and true_exit(puzzle.layout)
        ]
        width, height = self.trim
        gutter = WIDEST_GUTTER * self.bound
        room = Box(0, 0, width - 2 * self.margin - gutter, height - 2 * self.margin)
        marking = MarkingList(self.text, room.below(KEY_HEADING + FOOTER), self.bound)
        if entries:
            self.pages += [partial(self._marking_page, page) for page in marking.pages(entries)]

    def _once_each(self, titled: Sequence[TitledPuzzle]) -> list[TitledPuzzle]:
        """Keep one of each puzzle that pupils share, and call it by their group or their names."""
        alike: dict[object, list[TitledPuzzle]] = {}
        for index, each in enumerate(titled):
            key: object = index
            if each.section.is_shared:
                layout = each.puzzle.layout
                answer = layout.activity and layout.activity.answer
                key = each.section.title, each.heading, layout.seed, as_maze(layout), answer
            alike.setdefault(key, []).append(each)
        kept = []
        for first, *others in alike.values():
            pupils = [each.section.pupil for each in (first, *others) if each.section.pupil]
            if others:
                owner = sharers_in_key(pupils, self.paper.look.language)
                heading = _joined(owner, first.section.title, first.heading)
                kept.append(first._replace(answer_heading=heading))
            else:
                kept.append(first)
        return kept

    def _add_answers(self, titled: Sequence[TitledPuzzle]) -> None:
        """Add the routes. Those in the marking list need no text, so more go on a page."""
        listed: dict[bool, list[TitledPuzzle]] = {True: [], False: []}
        for each in titled:
            listed[each.puzzle.is_built and bool(true_exit(each.puzzle.layout))].append(each)
        asked = self.options.answers_per_page
        routes, mazes = listed[True], listed[False]
        for group in _batched(routes, asked or ROUTES_PER_PAGE):
            self.pages.append(partial(self._route_page, group, asked or ROUTES_PER_PAGE))
        allowed = []  # for each answer, the most that its page may have
        for _, run in groupby(mazes, lambda each: id(each.section)):
            some = [*run]
            if some[0].puzzle.logic:
                most = self._fit_logic_answers(some, asked or 6)
            else:
                most = asked or self._fit_answers(some, some[0].section.per_page)
            allowed += [most] * len(some)
        first = 0
        while first < len(mazes):
            sizes = sorted({*allowed[first : first + allowed[first]]}, reverse=True)
            most = next(n for n in sizes if min(allowed[first : first + n]) >= n)
            self.pages.append(partial(self._answer_page, mazes[first : first + most], most))
            first += most

    def _fit_answers(self, titled: Sequence[TitledPuzzle], puzzles_per_page: int) -> int:
        """How many answers go on a page: as many as leave the largest maze legible."""
        extents = {each.puzzle.grid.extent for each in titled}
        for most in (6, 4, 2):
            slot = self._answer_slot(most)
            cell = min(min(slot.width / (w + 2), slot.height / (h + 2)) for w, h in extents)
            if (
                cell >= (2 * SMALLEST_ANSWER_CELL if most == 6 else SMALLEST_ANSWER_CELL)
                or most == puzzles_per_page
            ):
                return most
        return 1

    def _fit_logic_answers(self, titled: Sequence[TitledPuzzle], asked: int) -> int:
        """How many go on a page: no more than were asked for, or than can be followed."""

        def can_follow(puzzle: Puzzle, slot: Box) -> bool:
            (across, down), (beside, below) = puzzle.grid.extent, LOGIC_MARGINS
            cell = min(slot.width / (across + beside), slot.height / (down + below))
            return cell >= (LANDINGS_CELL if puzzle.logic == "jump" else LANES_CELL)

        for most in (12, 9, 6, 4, 2):
            slot = self._answer_slot(most)
            if most <= asked and all(can_follow(each.puzzle, slot) for each in titled):
                return most
        return 1

    def _answer_slot(self, per_page: int) -> Box:
        """Estimate the room for one answer, before the pages are counted."""
        width, height = self.trim
        page = Box(0, 0, width - 2 * self.margin - 36, height - 2 * self.margin - 60)
        return slots(page, per_page)[0].below(20)

    def write(self, keywords: str = "", *, first: int | None = None) -> list[bytes]:
        """Draw every page, or only the `first` so many, and return the paper's files."""
        face = self.text.playful() if self.is_illustrated else nullcontext()
        with face:
            for page in self.pages[:first]:
                page()
            warn_if_cramped(*self.smallest)
            for layout, place in self.illegible[:1]:
                warn_if_illegible(layout, place.cell, place.least_cell)
            return self.paper.finish(author=self.options.author or "", keywords=keywords)

    def _page(self, sideways: bool = False) -> Box:
        on_the_right = self.paper.pages % 2 == 0
        outer, is_cut = self.margin + self.bleed, self.bound or bool(self.bleed)
        left, right = (self.inside, outer) if on_the_right else (outer, self.inside)
        return self.paper.start_page(left, right, outer, sideways=sideways, bound=is_cut)

    def _numbered_page(self, sideways: bool = False) -> Box:
        box = self._page(sideways)
        self.text.write(str(self.paper.pages), box.below(box.height - 10 * LEADING), 10)
        return require_room(box.above(FOOTER))

    def _puzzle_page(self, section: Section, heading: str, titled: Sequence[TitledPuzzle]) -> None:
        first = titled[0].puzzle
        if first.fills_page:  # it needs the room, and has its own number
            box = self._page(first.sideways)
        else:
            box = self._numbered_page(first.sideways)
        if section.name_line:
            box = box.below(draw_name_line(self.text, box))
        self._fill(box, section, heading, titled)

    def _pupil_page(self, section: Section, heading: str, titled: Sequence[TitledPuzzle]) -> None:
        """Draw a pupil's sheet. It has no page number, and a face of its own, as others change."""
        assert section.pupil
        is_illustrated = any(puzzle.is_illustrated for puzzle in section.puzzles)
        with locate_pupil(section.pupil), self.text.playful() if is_illustrated else nullcontext():
            box = self._page(titled[0].puzzle.sideways)
            box = box.below(draw_name_line(self.text, box, section.pupil.name))
            self._fill(require_room(box), section, heading, titled)

    def _fill(
        self, box: Box, section: Section, heading: str, titled: Sequence[TitledPuzzle]
    ) -> None:
        """Draw a page's heading and its puzzles."""
        if section.per_page == 1 and titled[0].puzzle.scene:
            self._fill_with_scene(box, heading, titled[0])
            return
        if section.per_page == 1 and titled[0].puzzle.fills_page:
            box = box.below(-UNDER_NAME * section.name_line)
            self._fill_with_one(box, _joined(heading, titled[0].heading), titled[0].puzzle)
            return
        if heading:
            box = box.below(
                self.text.write(heading, box._replace(height=box.height / 9), 20, bold=True) + 8
            )
        for (puzzle, name, *_), slot in zip(titled, slots(box, section.per_page), strict=False):
            alone = section.per_page == 1
            size = min(18 if alone else 12, max(SMALLEST_TEXT, slot.width / 15))
            self.text.write(name, slot, size, bold=True, align=0)
            # At the right edge, the grade could be taken for the next maze's.
            label = 3.5 + self.level_dots if puzzle.level else 6
            width = self.text.measure(name, size, bold=True) + label * size
            if self._shows_grade(puzzle):
                self._grade(
                    puzzle, slot if alone else slot._replace(width=min(slot.width, width)), size
                )
            place = self._draw(puzzle, puzzle.look, slot.below(size * (LEADING + HEADING_GAP)))
            self._note_size(puzzle.layout, place, alone and is_wide_for(place, self.paper.size))

    def _fill_with_scene(self, box: Box, heading: str, titled: TitledPuzzle) -> None:
        """Draw a scene, which has its own title, over a line of small print."""
        puzzle, section, size = titled.puzzle, titled.section, 8
        room, look = require_room(box.above(SCENE_FOOTER)), puzzle.look
        if self.bleed and not section.name_line:
            look = look._replace(spill=binding.spill_from(room, self.paper.size))
        self._note_size(puzzle.layout, self._draw(puzzle, look, room), False)
        level = self.words["book.level"].format(level=puzzle.level) * self._shows_grade(puzzle)
        name = _joined(heading, titled.heading, level)
        number = "" if section.pupil else str(self.paper.pages)
        foot = box.below(box.height - 1.6 * size)
        outer = self.paper.pages % 2 if self.bound or self.bleed else 1
        for line, side in (name, 1 - outer), (number, outer):
            if line:
                width = min(
                    0.85 * foot.width, self.text.measure(line, size, bold=True) + 1.6 * size
                )
                tag = foot._replace(left=foot.left + side * (foot.width - width), width=width)
                if any(look.spill):
                    self.paper.panel(tag, WHITE, tag.height / 2)
                self.text.write(line, tag.below(0.1 * size), size, bold=True)

    def _fill_with_one(self, box: Box, heading: str, puzzle: Puzzle) -> None:
        """Draw an illustration under one short heading, which leaves its text the most room."""
        if heading:
            area = box._replace(height=2 * LEADING * 13)
            box = box.below(self.text.write(heading, area, 15, bold=True))
        self._note_size(puzzle.layout, self._draw(puzzle, puzzle.look, box), False)

    def _note_size(self, layout: Layout, place: Placement, is_wide: bool) -> None:
        if place.illustration:
            self.illustrations[id(layout)] = place.illustration
        if layout.photo:
            warn_if_narrow(layout, place.cell)
        else:
            self.smallest = min(self.smallest, (place.cell, is_wide))
        if place.cell < place.least_cell:
            self.illegible.append((layout, place))

    def _shows_grade(self, puzzle: Puzzle) -> bool:
        """Whether a puzzle is labelled. A book has one scale: levels if it has any, else grades."""
        mark = puzzle.level if self.has_levels else puzzle.grade
        is_true = not (puzzle.layout.has_moved_ends if puzzle.level else puzzle.layout.reveals)
        return self.options.show_level and mark is not None and is_true

    def _draw(self, puzzle: Puzzle, look: Look, box: Box) -> Placement:
        """Draw a maze and its ID. An ID that names a hidden figure goes only under the answer."""
        layout = puzzle.layout
        self.task.done += drawing_work(layout.grid)
        name = (
            layout.id if self.options.ids and layout.id and layout.reveals == look.solution else ""
        )
        draw = partial(
            draw_maze,
            self.text,
            layout,
            look,
            steady=True,
            is_key=look.solution,
            traced=self.traced,
        )
        if puzzle.fills_page and not (look.solution or self.asks_for_ids):
            name = ""  # a child's own page has no small print
        if (look.solution or puzzle.fills_page) and not name:
            return draw(box, self.bound)
        small_print = len(self.text.wrap(name, box.width, SMALLEST_TEXT)) * SMALLEST_TEXT * LEADING
        place = draw(box.above(small_print + 4), self.bound)
        under = place.box.top + place.box.height + 4 - box.top
        self.text.write(name, box.below(under), SMALLEST_TEXT, quiet=True)
        return place

    def _grade(self, puzzle: Puzzle, slot: Box, heading: float) -> None:
        """Show a puzzle's level or grade in words and in dots, on its heading's line."""
        size = max(SMALLEST_TEXT, 0.62 * heading)
        line = slot.below(1.07 * (heading - size))
        pitch, right = 0.85 * size, slot.left + slot.width
        if puzzle.level:
            word, filled, dots = (
                self.words["book.level"].format(level=puzzle.level),
                puzzle.level,
                self.level_dots,
            )
        else:
            grade = puzzle.grade or 0
            word, filled, dots = self.words[f"choice.{GRADES[grade]}"], grade + 1, len(GRADES)
        for dot in range(dots):
            x = right - (dots - 0.5 - dot) * pitch
            self.paper.dot(x, line.top + 0.72 * size, 0.28 * size, filled=dot < filled)
        self.text.write(
            word, line._replace(width=slot.width - (dots + 0.4) * pitch), size, align=1, quiet=True
        )

    def _key_page(self) -> Box:
        box = self._numbered_page()
        has_title = self.text.title and not self.has_puzzles
        heading = self.words["book.answers_to" if has_title else "book.answers"].format(
            title=self.text.title
        )
        return box.below(self.text.write(heading, box._replace(height=30), 18, bold=True) + 8)

    def _answer_look(self, puzzle: Puzzle) -> Look:
        if puzzle.scene:  # it keeps its cast, and in ink its way is as dark as its lines
            look = puzzle.look._replace(solution=True, caption="")
            is_grey = look.theme == "ink" and "solution_color" not in look.given
            return look._replace(solution_color=look.wall_color) if is_grey else look
        return solved(puzzle, puzzle.look, self.options.binding)

    def _marking_page(self, strips: Sequence[Strip]) -> None:
        box = self._key_page()
        for height, draw in strips:
            draw(box._replace(height=height))
            box = box.below(height)

    def _route_page(self, titled: Sequence[TitledPuzzle], per_page: int) -> None:
        boxes = slots(self._key_page(), per_page)
        for (puzzle, _, name, _), slot in zip(titled, boxes, strict=False):
            self.task.done += drawing_work(puzzle.grid)
            self.text.write(name, slot._replace(height=16), 10, bold=True)
            maze_id = puzzle.layout.id or "" if self.options.ids else ""
            lines = len(self.text.wrap(maze_id, slot.width, SMALLEST_TEXT)) if maze_id else 0
            room = require_room(slot.below(16).above(lines * SMALLEST_TEXT * LEADING))
            layout, look = puzzle.layout, self._answer_look(puzzle)
            picture = self.illustrations.get(id(layout)) or illustrate(layout, look, None)
            used = draw_route(self.text, layout, picture, look, room, self.bound)
            if maze_id:
                self.text.write(maze_id, slot.below(16 + used.height), SMALLEST_TEXT, quiet=True)

    def _answer_page(self, titled: Sequence[TitledPuzzle], per_page: int) -> None:
        boxes = slots(self._key_page(), per_page)
        for (puzzle, _, name, _), slot in zip(titled, boxes, strict=False):
            if puzzle.scene:
                top = self._scene_answer(puzzle, slot.below(16))
            else:
                top = self._draw(puzzle, self._answer_look(puzzle), slot.below(16)).box.top
            self.text.write(name, slot._replace(top=top - 16, height=16), 10, bold=True)

    def _scene_answer(self, puzzle: Puzzle, box: Box) -> float:
        """Draw a scene's answer, over its activity's and its ID if asked, and return its top."""
        from .scenery import draw_answer

        layout, look = puzzle.layout, self._answer_look(puzzle)
        self.task.done += drawing_work(puzzle.grid)
        answer = layout.activity and layout.activity.answer
        notes = _joined(
            self.words["book.answer"].format(answer=answer) if answer else "",
            (layout.id or "") * self.asks_for_ids,
        )
        lines = len(self.text.wrap(notes, box.width, SMALLEST_TEXT)) if notes else 0
        room = require_room(box.above(lines * SMALLEST_TEXT * LEADING))
        page = Box(0, 0, *self.trim).within(self.margin).above(SCENE_FOOTER)
        used = draw_answer(self.text, layout, look, page, room, self.bound)
        if notes:
            self.text.write(notes, box.below(used.height), SMALLEST_TEXT)
        return used.top


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _batched(titled: Sequence[TitledPuzzle], size: int) -> list[Sequence[TitledPuzzle]]:
    return [titled[first : first + size] for first in range(0, len(titled), size)]
