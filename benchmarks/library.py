"""Carving, solving and drawing, on every grid."""

import io
from functools import partial
from math import isqrt
from pathlib import Path
from typing import Any

import numpy as np
import peers
from measuring import IMPORT_NUMPY, KUWINDA, heading, number_from, per_cell, process, race, row
from PIL import Image, ImageDraw

from kuwinda import World, generate
from kuwinda.grids.own import OwnGraph

make = partial(generate, seed=1)


def engine() -> None:
    heading("Engine")
    times = race({"C": peers.yardstick(), "ours": partial(make, 1000)}, 60)
    ours = times["ours"]
    row("The C yardstick, 1000x1000", 1, per_cell(times["C"], 1e6))
    row("`generate`, against it", ours / times["C"], per_cell(ours, 1e6))
    window = partial(World(seed=1).passages, top=-500, left=-500, height=1000, width=1000)
    rivals = race({"C": peers.yardstick(), "world": window}, 60)
    row(
        "A world's window of 1000x1000, against it",
        rivals["world"] / rivals["C"],
        per_cell(rivals["world"], 1e6),
    )
    if mazelib := peers.mazelib():
        theirs = race({"mazelib": mazelib}, 5)["mazelib"]
        row(
            "mazelib at 100x100, against it per cell",
            100 * theirs / times["C"],
            per_cell(theirs, 1e4),
        )

    times = race(
        {"small": lambda: [make(1000) for _ in range(100)], "large": partial(make, 10_000)}, 3
    )
    row(
        "10,000x10,000 against 1000x1000, per cell",
        times["large"] / times["small"],
        per_cell(times["large"], 1e8),
    )
    whole = number_from("import kuwinda; kuwinda.generate(10_000); print(peak())")
    row("Peak memory at 10,000x10,000, whole process", whole / 1e8, unit="bytes a cell")

    rules: list[dict[str, Any]] = [
        {"hunt": "columns"},
        {"hunt": "backtrack"},
        {"hunt": "random"},
        {"hunt_chance": 0.2},
        {"hunt_chance": 1},
        {"max_walk": 5},
        {"braid": 1},
    ]
    named = {"`{}={}`".format(*next(iter(rule.items()))): rule for rule in rules}
    times = race({name: partial(make, 3000, **rule) for name, rule in {"": {}, **named}.items()}, 4)
    for name in named:
        row(
            f"{name} against the default, 3000x3000",
            times[name] / times[""],
            per_cell(times[name], 9e6),
        )


def algorithms() -> None:
    heading("Algorithms and textures, at 1000x1000")
    others = "wilson", "prim", "kruskal", "eller", "sidewinder", "division", "binary"
    cases: list[tuple[str, Any]] = [
        *(("algorithm", name) for name in others),
        ("algorithm", "growing-tree"),
        *(("bias", name) for name in ("horizontal", "vertical", "rings", "spiral")),
        ("straightness", 0.8),
        ("weave", 1),
        ("rooms", 500),
    ]
    most = 0.0
    for name, value in cases:
        times = race({"C": peers.yardstick(), "ours": partial(make, 1000, **{name: value})}, 12)
        row(
            f"`{name}={value}`, against C", times["ours"] / times["C"], per_cell(times["ours"], 1e6)
        )
        grown = number_from(
            f"from kuwinda import generate; generate(100, {name}={value!r})\n"
            f"before = new_peak(); generate(1000, {name}={value!r}); print(peak() - before)"
        )
        most = max(most, grown / 1e6)
    row("The most growth in peak memory of any of those", most, unit="bytes a cell")
    times = race({"C": peers.yardstick(), "thin": partial(make, 4, 250_000, algorithm="wilson")}, 3)
    row(
        "`wilson` at 4x250,000, against C", times["thin"] / times["C"], per_cell(times["thin"], 1e6)
    )


def patterns() -> None:
    heading("Labyrinths, symmetry and Aldous-Broder, at 1000x1000")
    for name, value in ("labyrinth", True), ("symmetry", "mirror"), ("algorithm", "aldous-broder"):
        times = race({"C": peers.yardstick(), "ours": partial(make, 1000, **{name: value})}, 3)
        row(
            f"`{name}={value}`, against C", times["ours"] / times["C"], per_cell(times["ours"], 1e6)
        )


def graphs() -> None:
    heading("Graphs, at a million cells")
    side = 1000
    cells = np.arange(side**2).reshape(side, side)
    positions = np.argwhere(cells >= 0) + np.random.default_rng(1).random((side**2, 2)) * 0.8
    sides = [(cells[:, :-1], cells[:, 1:]), (cells[:-1], cells[1:])]
    for name, pairs in ("four", sides), ("six", [*sides, (cells[:-1, :-1], cells[1:, 1:])]):
        edges = np.concatenate([np.stack(pair, axis=-1).reshape(-1, 2) for pair in pairs])
        graph = OwnGraph(range(side**2), positions, edges)  # what a networkx graph is turned into
        for algorithm in "hunt-and-kill", "wilson", "kruskal", "prim":
            ours = partial(make, grid=graph, algorithm=algorithm)
            times = race({"C": peers.yardstick(), "ours": ours}, 8)
            row(
                f"`{algorithm}` on uneven cells with {name} neighbours, against C",
                times["ours"] / times["C"],
                per_cell(times["ours"], 1e6),
            )


def floors() -> None:
    heading("Floors, at a million cells")
    for name in "square", "hex", "triangle":
        ours = partial(make, 500, grid=name, floors=4)
        times = race({"C": peers.yardstick(), "ours": ours}, 12)
        ratio, time = times["ours"] / times["C"], per_cell(times["ours"], 1e6)
        row(f"Four `{name}` floors of 500x500, against C", ratio, time)
        grown = number_from(
            f"from kuwinda import generate; generate(9, grid={name!r}, floors=2)\n"
            f"before = new_peak(); generate(500, grid={name!r}, floors=4); print(peak() - before)"
        )
        row("Their growth in peak memory", grown / 1e6, unit="bytes a cell")


def tilings() -> None:
    heading("Tilings, at a million cells")
    for name in "octagon", "cairo":
        times = race({"C": peers.yardstick(), "ours": partial(make, 1000, grid=name)}, 12)
        row(f"`{name}`, against C", times["ours"] / times["C"], per_cell(times["ours"], 1e6))
        grown = number_from(
            f"from kuwinda import generate; generate(20, grid={name!r})\n"
            f"before = new_peak(); generate(1000, grid={name!r}); print(peak() - before)"
        )
        row(f"`{name}`, growth in peak memory", grown / 1e6, unit="bytes a cell")


def cube() -> None:
    heading("The cube, at a million cells")
    edge = 408
    cells = 6 * edge**2
    times = race({"C": peers.yardstick(), "ours": partial(make, edge, grid="cube")}, 30)
    ratio = times["ours"] / cells / (times["C"] / 1e6)
    row("`cube`, against C", ratio, per_cell(times["ours"], cells))
    grown = number_from(
        "from kuwinda import generate; generate(8, grid='cube')\n"
        f"before = new_peak(); generate({edge}, grid='cube'); print(peak() - before)"
    )
    row("`cube`, growth in peak memory", grown / cells, unit="bytes a cell")


def drawing() -> None:
    heading("Solving and drawing")
    maze = make(1000)
    ended = maze.with_ends()
    work = {
        "`solve`, corner to corner": partial(maze.solve, (0, 0), (999, 999)),
        "SVG": lambda: maze.save(io.BytesIO(), format="svg"),
        "SVG with the solution": lambda: ended.save(io.BytesIO(), True, format="svg"),
        "PNG at 10 pixels a cell": lambda: maze.save(io.BytesIO(), format="png", cell_size=10),
        "PNG with the solution": lambda: ended.save(io.BytesIO(), True, format="png", cell_size=10),
    }
    times = race({"": partial(make, 1000), **work})
    for name in work:
        row(
            f"{name}, against `generate`, 1000x1000",
            times[name] / times[""],
            f"{times[name] * 1000:.0f} ms",
        )
    times = race({"numpy": process(*IMPORT_NUMPY), "ours": process(*KUWINDA, "make", "20x20")}, 20)
    row(
        "`kuwinda make 20x20` against `import numpy`",
        times["ours"] / times["numpy"],
        f"{times['ours'] * 1000:.0f} ms",
    )


def spiral(side: int) -> np.ndarray:
    """A corridor 8 cells wide that winds inward between walls of 2."""
    mask = np.zeros((side, side), bool)
    for inset in range(0, side // 2 - 20, 10):
        far = side - inset
        mask[inset : inset + 8, max(0, inset - 10) : far] = mask[inset:far, far - 8 : far] = True
        mask[far - 8 : far, inset:far] = mask[inset + 10 : far, inset : inset + 8] = True
    return mask


def islands(side: int) -> np.ndarray:
    """Squares of 18 cells, 2 apart: about 3,000 at a million cells."""
    stripes = np.arange(side) % 20 < 18
    return stripes[:, None] & stripes


def oval() -> Image.Image:
    picture = Image.new("L", (300, 200), "white")
    ImageDraw.Draw(picture).ellipse((10, 10, 290, 190), fill="black")
    return picture


def shape(name: str, cells: int) -> dict[str, Any]:
    """Arguments that give about this many cells."""
    side = isqrt(cells)
    if name in ("spiral", "islands"):
        return {"mask": {"spiral": spiral, "islands": islands}[name](int(side * 1.115))}
    return {
        "hex": {"width": side, "grid": "hex"},
        "triangle": {"width": side, "grid": "triangle"},
        "polar": {"width": int(side * 0.58), "grid": "polar"},
        "circle": {"width": int(side * 1.128), "mask": "circle"},
        "picture": {"width": int(side * 1.41), "mask": oval()},
        "word": {"width": int(side * 3.06), "mask_text": "AMANI"},
    }[name]


def shapes() -> None:
    heading("Grids and masks, at a million cells")
    for name in "hex", "triangle", "polar", "circle", "spiral", "islands", "picture", "word":
        small, large = (partial(make, **shape(name, cells)) for cells in (10**6, 10**7))
        cells, more = (int(job().mask.sum()) for job in (small, large))
        times = race({"plain": partial(make, 1000), "small": small}, 15)
        each = times["small"] / cells
        row(
            f"{name}, against the plain square per cell",
            each / (times["plain"] / 1e6),
            per_cell(each, 1),
        )
        times = race({"small": lambda job=small: [job() for _ in range(10)], "large": large}, 3)
        row(
            f"{name}, at ten times the cells", times["large"] / more / (times["small"] / 10 / cells)
        )
        grown = number_from(
            f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); import library\n"
            f"library.make(**library.shape({name!r}, 10**4))\n"
            f"arguments = library.shape({name!r}, 10**6)\n"
            "before = new_peak(); library.make(**arguments); print(peak() - before)"
        )
        row(f"{name}, growth in peak memory", grown / cells, unit="bytes a cell")
