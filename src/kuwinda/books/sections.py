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
from .plans import Part, at
from .puzzles import Puzzle, choose_puzzles
from .slots import rooms_for_a_puzzle
from .specs import LISTS, Planner

USUAL_COUNT = 20


class Section(NamedTuple):
    title: str
    description: str
    per_page: int
    name_line: bool
    puzzles: list[Puzzle]


def make_sections(
    parts: Sequence[Part],
    whole: Mapping[str, Any],
    paper: Paper,
    check_limits: Callable[[int], None] | None,
) -> list[Section]:
    """`check_limits` may refuse the number of cells in all the puzzles, before any is made."""
    planned, total = [], 0
    for part in parts:
        with at(part.place):
            options = check_options(SECTION, part.given)
            refuse_conflicts(SECTION_ONLY, options)
            listed = [name for name in LISTS if len(options[name] or ()) > 1]
            words = max(
                (len(options[name]) for name in listed if name.endswith("_text")), default=0
            )
            options["count"] = options["count"] or words or USUAL_COUNT
            if options["count"] < words:
                warn(
                    "`count` leaves out the last {number:,} of the words",
                    number=words - options["count"],
                )
            PUZZLES.check(total := total + options["count"], "count")
            # Books of grids and masks alone are as old as the first release, and keep its order.
            in_order = bool(part.place or {*listed} - {"grid", "mask"})
            headed = bool(part.title and not whole["section_openers"])
            rooms = rooms_for_a_puzzle(paper, {**whole, **options}, headed)
            planner = Planner(options, whole, rooms, fits_words=in_order)
            turns = [*map(planner.turn, range(options["count"]))]
            VECTOR_CELLS.check(max(turn.draft.recipe.grid.count for turn in turns), "size")
        planned.append((part, options, turns, in_order))
    if check_limits:
        check_limits(
            sum(turn.draft.recipe.grid.count for _, _, turns, _ in planned for turn in turns)
        )
    sections = []
    for part, options, turns, in_order in planned:
        with at(part.place):
            puzzles = choose_puzzles(turns, options["difficulty"], in_order)
        sections.append(
            Section(
                part.title, part.description, options["per_page"], options["name_line"], puzzles
            )
        )
    return sections


def seeded(parts: Sequence[Part], seed: int) -> Iterator[Part]:
    """Each section's seed follows from the book's and its own title, so no other can disturb it."""
    seen = Counter[str]()
    for part in parts:
        seen[part.title] += 1
        digest = hashlib.sha256(f"{seed} {seen[part.title]} {part.title}".encode()).digest()
        yield part._replace(given={"seed": int.from_bytes(digest[:8]), **part.given})
