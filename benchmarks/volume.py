"""Books, batches and data sets."""

import shutil
import time
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import peers
from measuring import (
    IMPORT_NUMPY,
    KUWINDA,
    Seconds,
    heading,
    number_from,
    per_cell,
    process,
    race,
    row,
)

import kuwinda
from kuwinda import batch, generate
from kuwinda.recipes.scenes import SCENES

ACTIVITIES = {
    "trail": ("--trail", "A..Z"),
    "quiz": ("--quiz", "times 7"),
    "collect": ("--collect", "carrot", "--color-icons"),
    "avoid": ("--avoid", "fox", "--color-icons"),
    "keys": ("--keys", 3),
}


def books() -> None:
    heading("Books")
    path = peers.SCRATCH / "book.pdf"
    book = partial(process, *KUWINDA, "book", "--size", "30x40", "--seed", 1, "-o", path, "--count")
    times = race({"numpy": process(*IMPORT_NUMPY), "long": book(1000), "short": book(100)}, 3)
    row(
        "100 mazes of 30x40 with answers, against `import numpy`",
        times["short"] / times["numpy"],
        f"{times['short']:.2f} s",
    )
    row("Its size", path.stat().st_size / 1e6, unit="MB")
    row("Ten times as many", times["long"] / times["short"], f"{times['long']:.1f} s")
    for style in "rounded", "tubes", "sketch":
        times = race({"lines": book(100), style: book(100, "--style", style)}, 3)
        ratio, seconds = times[style] / times["lines"], f"{times[style]:.2f} s"
        row(f"100 in `{style}`, against plain lines", ratio, seconds)
        book(100, "--style", style)()
        row("Its size", path.stat().st_size / 1e6, unit="MB")

    small = partial(process, *KUWINDA, "book", "--count", 100, "--seed", 1, "-o", path)
    organic = small("--size", 24, "--picture", "duck", "--style", "organic")
    times = race({"lines": small("--size", "17x18"), "organic": organic}, 3)
    ratio, seconds = times["organic"] / times["lines"], f"{times['organic']:.2f} s"
    row("100 organic picture mazes of 300 cells, against a plain book", ratio, seconds)
    organic()
    row("Its size", path.stat().st_size / 1e6, unit="MB")

    pupils = peers.SCRATCH / "class.csv"
    pupils.write_text("\n".join(["Name", *(f"Pupil {number}" for number in range(30))]))
    sheets = partial(process, *KUWINDA, "book", "--pupils", pupils, "--seed", 1, "-o", path)
    runs = {name: sheets(*flags) for name, flags in ACTIVITIES.items()}
    runs["practice"] = sheets("--practice", "times 2,5,10")
    times = race({"none": sheets(), **runs}, 3)
    for name in runs:
        ratio, seconds = times[name] / times["none"], f"{times[name]:.2f} s"
        row(f"A class of 30 with `{name}`, against the same book without", ratio, seconds)


def scenes() -> None:
    heading("Scenes")
    path = peers.SCRATCH / "scenes.pdf"
    seeds = count()  # a maze that was drawn before would come from a cache

    def pages(**options: Any) -> Seconds:
        began = time.process_time()
        kuwinda.book(path, count=10, seed=next(seeds), answers="none", title_page=False, **options)
        return Seconds((time.process_time() - began) / 10)

    scene = partial(pages, scene=[*SCENES], level=2)
    organic = partial(pages, picture="duck", grid="hex", style="organic")
    times = race({"scene": scene, "organic": organic}, 3)
    ratio, detail = times["scene"] / times["organic"], f"{times['scene'] * 1000:.0f} ms"
    row("A scene's page, against an organic picture maze's, in CPU time", ratio, detail)
    for theme, kind in (None, "colour"), ("ink", "ink"):
        kuwinda.book(path, scene=[*SCENES], level="1..4", count=40, seed=1, theme=theme)
        row(f"A book of 40 scenes with answers, in {kind}", path.stat().st_size / 1e6, unit="MB")


def datasets() -> None:
    heading("Batches and data sets")
    many = partial(batch, 32, 32, seeds=range(20_000))
    times = race(
        {"C": peers.yardstick(), "one": partial(many, threads=1), "two": partial(many, threads=2)},
        15,
    )
    each = times["one"] / 20_000 / 1024
    row("`batch`, 32x32, one thread, against C", each / (times["C"] / 1e6), per_cell(each, 1))
    row("Two threads against one", times["one"] / times["two"])

    folder = peers.SCRATCH / "data"

    def peak_of_run(count: int, cores: str = "", *flags: str) -> float:
        shutil.rmtree(folder, ignore_errors=True)
        arguments = [
            "",
            "dataset",
            "16x16",
            "--count",
            str(count),
            "--seed",
            "0",
            "-o",
            str(folder),
            *flags,
        ]
        return number_from(
            f"import os, sys; {cores}\n"
            f"sys.argv = {arguments}; atexit.register(lambda: print(peak()))\n"
            "from kuwinda.cli import main; main()"
        )

    count, one_core = 500_000, "os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})"
    times = race(
        {
            "C": lambda: min(peers.yardstick()() for _ in range(10)),
            "ours": partial(peak_of_run, count, one_core),
            "exact": partial(peak_of_run, count, one_core, "--solution-length", "10..60"),
        },
        3,
    )
    rate = count / times["ours"]
    row(
        "`dataset`, solved 16x16, to disk, one core, against C",
        1e6 / times["C"] / (256 * rate),
        f"{rate:,.0f} mazes a second",
    )
    exact = count / times["exact"]
    row("With `solution_length`", 1e6 / times["C"] / (256 * exact), f"{exact:,.0f} mazes a second")
    if theirs := peers.maze_dataset_rate():
        row("Its rate against maze-dataset's", rate / theirs, f"{theirs:,.0f} mazes a second")
    few, more = peak_of_run(200_000), peak_of_run(2_000_000)
    row("Peak memory at 2,000,000 mazes against 200,000", more / few, f"{more / 1e6:.0f} MB")


def games() -> None:
    import gymnasium

    heading("Learning and making")
    ours = gymnasium.make_vec("kuwinda.env:Kuwinda-v0", 1024, width=9)
    theirs = gymnasium.make("minigrid:MiniGrid-FourRooms-v0")
    actions = np.random.default_rng(0).integers(4, size=(1000, 1024))

    def vector_steps() -> None:
        ours.reset(seed=0)
        for each in actions:
            ours.step(each)

    def minigrid_steps() -> None:
        theirs.reset(seed=0)
        for action in actions[:, 0] % 3:
            if any(theirs.step(action)[2:4]):
                theirs.reset()

    times = race({"ours": vector_steps, "theirs": minigrid_steps}, 5)
    rate = f"{actions.size / times['ours']:,.0f} steps a second"
    ratio = 1024 * times["theirs"] / times["ours"]
    row("1,024 environments of 9x9, one core, against MiniGrid", ratio, rate)

    maze, small = generate(632, seed=1), generate(100, seed=1)
    files = {"svg": maze, "dxf": maze, "stl": small}
    times = race({s: partial(files[s].save, peers.SCRATCH / f"a.{s}") for s in files}, 3)
    row("DXF of 400,000 cells, against SVG", times["dxf"] / times["svg"], f"{times['dxf']:.2f} s")
    row(
        "STL of 10,000 cells, against that SVG",
        times["stl"] / times["svg"],
        f"{times['stl']:.2f} s",
    )
