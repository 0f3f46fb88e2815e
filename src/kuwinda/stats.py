"""A maze in numbers."""

from dataclasses import dataclass

import numpy as np

from .analysis.difficulty import appraise, length_and_difficulty
from .analysis.ends import ANYWHERE, suggest
from .analysis.graph import passage_counts
from .analysis.layout import Layout
from .analysis.paths import distances, largest_region


@dataclass(frozen=True, kw_only=True)
class Stats:
    """A maze's counts and measures.

    Lengths count moves.

    `solution_length` and `difficulty` are None if there is no path from start to finish, and the
    last three unless the maze is perfect.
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
    )
