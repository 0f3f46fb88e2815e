"""From options, and perhaps a plan's parts, to sections of puzzles."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..drawing.paper import Paper
from ..errors import warn
from ..limits import PUZZLES, VECTOR_CELLS
from ..recipes.schema import check_options, refuse_conflicts
from .options import SECTION, SECTION_ONLY
from .plans import SectionPlan, locate_errors
from .puzzles import Puzzle, choose_puzzles
from .slots import puzzle_areas
from .specs import LISTS, PuzzlePlanner

DEFAULT_COUNT = 20


class Section(NamedTuple):
    title: str
    description: str
    per_page: int
    name_line: bool
    puzzles: list[Puzzle]


def make_sections(
    section_plans: Sequence[SectionPlan],
    whole: Mapping[str, Any],
    paper: Paper,
    check_limits: Callable[[int], None] | None,
) -> list[Section]:
    """`check_limits` may refuse the number of cells in all the puzzles, before any is made."""
    planned, total = [], 0
    for section_plan in section_plans:
        with locate_errors(section_plan.place):
            options = check_options(SECTION, section_plan.given)
            refuse_conflicts(SECTION_ONLY, options)
            listed = [name for name in LISTS if len(options[name] or ()) > 1]
            words = max(
                (len(options[name]) for name in listed if name.endswith("_text")), default=0
            )
            options["count"] = options["count"] or words or DEFAULT_COUNT
            if options["count"] < words:
                warn(
                    "`count` leaves out the last {number:,} of the words",
                    number=words - options["count"],
                )
            PUZZLES.check(total := total + options["count"], "count")
            # Books of grids and masks alone are as old as the first release, and keep its order.
            in_order = bool(section_plan.place or {*listed} - {"grid", "mask"})
            has_heading = bool(section_plan.title and not whole["section_openers"])
            areas = puzzle_areas(paper, {**whole, **options}, has_heading)
            planner = PuzzlePlanner(options, whole, areas, fits_words=in_order)
            specs = [*map(planner.spec, range(options["count"]))]
            VECTOR_CELLS.check(max(spec.draft.recipe.grid.count for spec in specs), "size")
        planned.append((section_plan, options, specs, in_order))
    if check_limits:
        check_limits(
            sum(spec.draft.recipe.grid.count for _, _, specs, _ in planned for spec in specs)
        )
    sections = []
    for section_plan, options, specs, in_order in planned:
        with locate_errors(section_plan.place):
            puzzles = choose_puzzles(specs, options["difficulty"], in_order)
        sections.append(
            Section(
                section_plan.title,
                section_plan.description,
                options["per_page"],
                options["name_line"],
                puzzles,
            )
        )
    return sections


def with_seeds(section_plans: Sequence[SectionPlan], seed: int) -> Iterator[SectionPlan]:
    """Each section's seed follows from the book's and its own title, so no other can disturb it."""
    seen = Counter[str]()
    for section_plan in section_plans:
        seen[section_plan.title] += 1
        digest = hashlib.sha256(
            f"{seed} {seen[section_plan.title]} {section_plan.title}".encode()
        ).digest()
        yield section_plan._replace(
            given={"seed": int.from_bytes(digest[:8]), **section_plan.given}
        )
