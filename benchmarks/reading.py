"""Reading pictures: how fast, and how often every wall is right."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import peers
from measuring import IMPORT_NUMPY, KUWINDA, heading, number_from, process, race, row
from PIL import Image

from kuwinda import KuwindaError, generate, load
from kuwinda.formats.solving import solve_file

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import judging
from photos import photo, picture
from snapshots import KINDS, snapshot

SNAPSHOT_SEEDS = range(6000, 6030)


def reading() -> None:
    heading("Reading pictures")
    path, solved = peers.SCRATCH / "maze.jpg", peers.SCRATCH / "solved.png"

    def timed(measure: str, path: Path) -> None:
        solve = process(*KUWINDA, "solve", path, "-o", solved)
        times = race({"numpy": process(*IMPORT_NUMPY), "solve": solve}, 3)
        ratio, seconds = times["solve"] / times["numpy"], f"{times['solve']:.2f} s"
        row(f"`solve` {measure}, against `import numpy`", ratio, seconds)

    for name, maze, cell in (
        ("40x30", generate(40, 30, seed=1), 66),
        ("18 rings", generate(18, grid="polar", seed=1), 64),
        ("210x158", generate(210, 158, seed=1), 13),
    ):
        page = picture(maze.with_ends(), cell_size=cell, wall_width=max(2, cell // 10))
        path.write_bytes(photo(page, 3)[0])
        timed(f"a photo of {name} in {np.prod(Image.open(path).size) / 1e6:.0f} megapixels", path)
    code = f"from kuwinda import load; load({str(path)!r}); print(peak())"
    row("Peak memory to read the last", number_from(code) / 1e6, unit="MB")
    tiles = generate(1000, seed=1).with_ends().to_tiles()
    Image.fromarray(tiles == 0).save(peers.SCRATCH / "tiles.png")
    timed("2001x2001 pixels, a tile each", peers.SCRATCH / "tiles.png")

    right = wrong = 0
    for seed in range(1000, 1100):
        chance = np.random.default_rng(seed)
        width = int(chance.integers(8, 40))
        maze = generate(width, int(width * chance.uniform(0.7, 1.4)), seed=seed).with_ends()
        look = {"cell_size": chance.choice([12, 12, 16, 24]), "wall_width": chance.integers(1, 4)}
        path.write_bytes(photo(picture(maze, **look), seed)[0])
        try:
            is_right = np.array_equal(load(path).passages, maze.passages)
        except KuwindaError:
            continue
        right, wrong = right + is_right, wrong + (not is_right)
    row("Simulated photos with every wall right", right, unit="of 100")
    row("Those read wrongly", wrong, unit="of 100")
    for kind in KINDS:
        snapshots(kind)


def outcome(data: bytes, truth: judging.Truth, options: dict) -> str:
    try:
        path = solve_file("photo.jpg", data, options).positions
    except KuwindaError:
        return "asked"
    return "right" if judging.is_right(truth, path) else "wrong"


def snapshots(kind: str) -> None:
    """Solve each photo of one kind twice: with its ends given, and with no options."""
    given, plain = Counter(), Counter()
    for seed in SNAPSHOT_SEEDS:
        data, truth = snapshot(kind, seed)
        ends = {"start_at": truth.start.tolist(), "finish_at": truth.finish.tolist()}
        given[outcome(data, truth, ends)] += 1
        plain[outcome(data, truth, {})] += 1
    count, name = len(SNAPSHOT_SEEDS), f"Simulated {kind} photos"
    row(f"{name}, right with ends given", 100 * given["right"] / count, unit="%")
    row(f"{name}, right with no options", 100 * plain["right"] / count, unit="%")
    row(f"{name}, wrong", 50 * (given + plain)["wrong"] / count, unit="%")
