"""Designed puzzles: how fast they are made, and how good they are."""

import sys
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import peers
from measuring import IMPORT_NUMPY, KUWINDA, heading, process, race, row

from kuwinda import generate
from kuwinda.recipes.logic import LOGICS

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import forks
import puzzle

SEEDS = range(101)


def levels() -> None:
    heading("Designed puzzles")
    times = race(
        {
            "C": peers.yardstick(),
            "page": lambda: [generate(30, 40, level=5, seed=seed) for seed in range(20)],
            "large": partial(generate, 300, level=5, seed=1),
            "fair page": lambda: [generate(30, 40, level=6, seed=seed) for seed in range(20)],
            "fair large": partial(generate, 300, level=6, seed=1),
            "reveal": partial(generate, 60, reveal="heart", seed=1),
        }
    )
    c = times["C"] / 1e6
    for level, page, large in (
        (5, times["page"] / 20, times["large"]),
        (6, times["fair page"] / 20, times["fair large"]),
    ):
        row(f"Level {level} at 30x40, against C", page / 1200 / c, f"{page * 1000:.1f} ms")
        row(
            "At 300x300 against that, per cell",
            large / 90_000 / (page / 1200),
            f"{large * 1000:.0f} ms",
        )
    row(
        "`reveal=heart` at 60x60, against C",
        times["reveal"] / 3600 / c,
        f"{times['reveal'] * 1000:.0f} ms",
    )
    book = process(
        *KUWINDA,
        "book",
        "--level",
        5,
        "--count",
        100,
        "--seed",
        1,
        "-o",
        peers.SCRATCH / "book.pdf",
    )
    times = race({"numpy": process(*IMPORT_NUMPY), "book": book}, 5)
    row(
        "A book of 100 at level 5, against `import numpy`",
        times["book"] / times["numpy"],
        f"{times['book']:.2f} s",
    )


def logic() -> None:
    heading("Logic mazes")

    def twenty(*size: int, **options: Any) -> None:
        for seed in range(20):
            generate(*size, seed=seed, **options)

    jobs = {name: partial(twenty, logic=name, level=5) for name in LOGICS}
    times = race({"fair": partial(twenty, 30, 40, level=6), **jobs}, 3)
    for name in LOGICS:
        label = f"`{name}` at level 5, against level 6 at 30x40"
        row(label, times[name] / times["fair"], f"{times[name] * 50:.0f} ms")


def quality() -> None:
    """The table of docs/puzzles.md."""
    columns = []
    for level in None, 1, 2, 3, 4, 5, 6:
        mazes = [generate(30, 40, level=level, seed=seed).with_ends() for seed in SEEDS]
        rows = [
            puzzle.measures(maze.edges().tolist(), maze.start, maze.finish, 40, 30)
            | {f"effort with {solver}": e for solver, e in puzzle.other_efforts(maze).items()}
            for maze in mazes
        ]
        medians = {name: median(row[name] for row in rows) for name in rows[0]}
        columns.append(
            {name: value for name, value in medians.items() if " from the " not in name}
            | {"fairness": puzzle.fairness(medians)}
            | {"classifier": forks.accuracy(mazes[:50], mazes[50:])}
        )
    print("\n| | Plain | Level 1 | 2 | 3 | 4 | 5 | 6 |\n" + "|---" * 8 + "|")
    for name in columns[0]:
        digits = 0 if name in ("decoys", "deepest") else 2
        figures = (f"{column[name]:.{digits}f}" for column in columns)
        print(f"| {name.capitalize()} | {' | '.join(figures)} |")
