"""Makes a book's sections of puzzles from their plans."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count as count_from
from typing import NamedTuple

from ..drawing.paper import Paper
from ..errors import KuwindaError, warn
from ..limits import BOOK_CELLS, PUZZLES, VECTOR_CELLS
from ..system.progress import Task
from .class_list import Pupil
from .options import BookOptions, SectionOptions, make_section_options
from .plans import SectionPlan, locate_errors
from .pupils import dealt, locate_pupil, meant_for_others, warn_of_one_level
from .puzzles import Puzzle, choose_puzzles, choosing_work, defer_puzzles, with_swaps
from .slots import puzzle_areas, scene_area
from .specs import PuzzlePlanner
from .workload import drawing_work

DEFAULT_COUNT = 20
# A book that lists only these is sorted from easy to hard, as it was in the first release.
SORTED_LISTS = {"grid", "mask"}


class Section(NamedTuple):
    """A run of finished puzzles, and how its pages are laid out."""

    title: str
    description: str
    per_page: int
    name_line: bool
    puzzles: list[Puzzle]
    pupil: Pupil | None
    is_shared: bool  # other pupils may have the same puzzles


def make_sections(
    section_plans: Iterable[SectionPlan],
    book: BookOptions,
    paper: Paper,
    task: Task,
    *,
    fills: bool,
    is_preview: bool,
    check_limits: Callable[[int], None] | None,
) -> list[Section]:
    """Plan every section's puzzles, and then make them. The keywords are as `Book` takes them.

    This sets the total of `task`, which includes drawing the puzzles and their answers.
    """
    planned, total, cells = [], 0, 0
    for plan in section_plans:
        with locate_errors(plan.place), locate_pupil(plan.pupil):
            options = make_section_options(plan.given)
            count = _puzzle_count(options, options.per_page if plan.pupil else DEFAULT_COUNT)
            if plan.pupil:
                options = dealt(options, count)
                warn_of_one_level(options, count)
            PUZZLES.check(total := total + count, "count")
            in_order = bool(plan.place or plan.pupil or options.varying.keys() - SORTED_LISTS)
            areas = puzzle_areas(paper, book, options, bool(plan.title))
            if "scene" in options.recipe_lists:
                areas = [scene_area(paper, book, options, bool(plan.title))]
            planner = PuzzlePlanner(
                options,
                count,
                book,
                paper.look,
                areas,
                fits_words=in_order or fills,
                fills=fills,
                keeps_size=fills and bool(plan.pupil),
                optional=meant_for_others(plan, options),
            )
            specs = []
            for spec in map(planner.spec, range(count)):
                VECTOR_CELLS.check(spec.draft.recipe.grid.count, "size")
                BOOK_CELLS.check_so_far(cells := cells + spec.draft.recipe.grid.count, "count")
                specs.append(spec)
            planner.warn_of_enlarging()
        planned.append((plan, options, specs, in_order))
    swaps = Counter[int](book.swap or ())
    if (book.cover_maze or 0) > total:
        raise KuwindaError(
            "`cover_maze` is {number:,}, but the book ends at puzzle {count:,}",
            "cover_maze",
            number=book.cover_maze,
            count=total,
        )
    if max(swaps, default=0) > total:
        raise KuwindaError(
            "`swap` has {number:,}, but the book ends at puzzle {count:,}",
            "swap",
            number=max(swaps),
            count=total,
        )
    if check_limits:
        check_limits(cells)
    drawings = 1 if book.answers == "none" else 2
    task.total = sum(
        choosing_work(spec, options.difficulty) + drawings * drawing_work(spec.draft.recipe.grid)
        for _, options, specs, _ in planned
        for spec in specs
    )
    sections, numbers = [], count_from(1)
    for plan, options, specs, in_order in planned:
        with locate_errors(plan.place), locate_pupil(plan.pupil):
            # Sorting and grading take every puzzle. A preview does not wait for that where they
            # are slow to make, since their level or difficulty already gives their labels.
            is_slow = bool(options.difficulty) or all(spec.is_designed for spec in specs)
            can_defer = is_preview and (is_slow or (in_order and not book.show_level))
            deferred = defer_puzzles(specs, options.difficulty) if can_defer else None
            puzzles = deferred or choose_puzzles(specs, options.difficulty, in_order, task)
            times = [swaps[next(numbers)] for _ in puzzles]
            puzzles = with_swaps(puzzles, times, options.difficulty)
        sections.append(
            Section(
                plan.title,
                plan.description,
                options.per_page,
                options.name_line,
                puzzles,
                plan.pupil,
                options.same_sheet and bool(plan.pupil),
            )
        )
    return sections


def _puzzle_count(options: SectionOptions, usual: int) -> int:
    """How many puzzles a section has: as many as were asked for, or else one for each word."""
    words = options.word_count
    count = options.count or words or usual
    if count < words:
        warn("`count` leaves out the last {number:,} of the words", number=words - count)
    return count


def with_seeds(section_plans: Sequence[SectionPlan], seed: int) -> Iterator[SectionPlan]:
    """Give each section a seed from the book's and its own title, which no other can disturb."""
    seen = Counter[str]()
    for section_plan in section_plans:
        seen[section_plan.title] += 1
        digest = hashlib.sha256(
            f"{seed} {seen[section_plan.title]} {section_plan.title}".encode()
        ).digest()
        yield section_plan._replace(
            given={"seed": int.from_bytes(digest[:8]), **section_plan.given}
        )
