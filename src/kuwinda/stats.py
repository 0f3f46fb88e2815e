"""A maze in numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .analysis.difficulty import appraise, length_and_difficulty
from .analysis.ends import ANYWHERE, suggest
from .analysis.graph import passage_counts
from .analysis.layout import Layout
from .analysis.paths import distances, largest_region
from .analysis.rule_measures import measure_by_search
from .analysis.rule_search import RuleSearch


@dataclass(frozen=True, kw_only=True)
class Stats:
    """A maze's counts and measures.

    Lengths count moves.

    `solution_length` and `difficulty` are None if there is no path from start to finish, and the
    next three unless the maze is perfect.
    """

    cells: int
    passages: int
    dead_ends: int  # cells with one passage
    junctions: int  # cells with three or more
    loops: int  # passages that could be closed with no cell cut off
    longest_path: int  # with loops, an estimate that may be too low
    solution_length: int | None
    difficulty: float | None  # cells that a solver who guesses can expect to visit
    effort: float | None = None  # the share of cells entered by a solver who heads for the goal
    decoys: int | None = None  # branches off the solution that go on for ten cells or more
    spread: float | None = None  # the share of the maze's sixteenths that the solution enters
    # These are for a logic maze. A position is a cell, with what the rule remembers there.
    choices: int | None = None  # the solution's positions from which a false way goes on
    back_choices: int | None = None  # the same for one who works back from the finish
    false_positions: int | None = None  # those off the solution that can be reached


def measure(layout: Layout) -> Stats:
    """Work out a layout's `Stats`."""
    ways = passage_counts(layout)
    passages = int(ways.sum(dtype=np.int64)) // 2
    region, regions = largest_region(layout)
    start, finish = layout.ends or suggest(region, "auto")
    solution_length, difficulty = length_and_difficulty(layout, start, finish)
    if layout.activity:
        solution_length = len(layout.activity.route) - 1
    one, other = suggest(region, ANYWHERE)
    loops = passages - layout.cell_count + regions
    is_perfect = regions == 1 and not loops
    return Stats(
        cells=layout.cell_count,
        passages=passages,
        dead_ends=int(np.count_nonzero(ways == 1)),
        junctions=int(np.count_nonzero(ways >= 3)),
        loops=loops,
        longest_path=int(distances(layout, one)[other]),
        solution_length=solution_length,
        difficulty=difficulty,
        **(appraise(layout, start, finish)._asdict() if is_perfect else {}),
        **_under_its_rule(layout),
    )


def _under_its_rule(layout: Layout) -> dict[str, Any]:
    if not (layout.activity_options and layout.activity_options.get("logic") and layout.activity):
        return {}
    start, finish = map(layout.grid.place_of, layout.ends or ())
    measures = measure_by_search(RuleSearch(layout), layout.activity.rule, start, finish)._asdict()
    return {name: measures[name] for name in ("choices", "back_choices", "false_positions")}
