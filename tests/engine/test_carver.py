import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import networkx
import numpy as np
import pytest
import textbook
from hypothesis import given
from hypothesis import strategies as st
from readback import cells_of, pairs

import kuwinda
from kuwinda.engine.carver import COMPILED

TESTS = Path(__file__).parents[1]
VECTORS = [json.loads(line) for line in (TESTS / "seed-vectors.jsonl").read_text().splitlines()]
GRIDS = ["square", "hex", "triangle", "polar"]


@st.composite
def rules(draw):
    options = {
        "seed": draw(st.integers(0, 2**64 - 1)),
        "hunt": draw(st.sampled_from(["rows", "columns", "random", "backtrack"])),
        "braid": draw(st.sampled_from([0, 0, 0.3, 1])),
    }
    if options["hunt"] != "backtrack":
        options["hunt_chance"] = draw(st.sampled_from([0, 0, 0.2, 1]))
        options["max_walk"] = draw(st.none() | st.integers(1, 6))
        options["hunt_when"] = draw(st.sampled_from([None, None, lambda cell, n: n > cell[0]]))
    return options


def check_against_textbook(size, cells, options, **shape):
    moves = textbook.moves(cells, **options)
    maze = kuwinda.generate(*size, **options, **shape)
    assert list(kuwinda.steps(*size, **options, **shape)) == moves
    assert pairs(maze) == textbook.passages_of(moves)
    opening = (step for step in kuwinda.steps(*size, **options, **shape) if step.wall == "opens")
    assert sorted(tuple(sorted(step[1:])) for step in opening) == pairs(maze)
    expected = np.zeros_like(maze.passages)
    for edge in textbook.passages_of(moves):
        for one, other in edge, edge[::-1]:
            expected[one] |= 1 << textbook.around(maze.grid, *one).index(other)
    assert maze.passages.tolist() == expected.tolist()
    graph = maze.to_networkx()
    assert sorted(graph) == cells
    assert networkx.is_connected(graph) if options.get("braid") else networkx.is_tree(graph)


def test_all_75_seed_vectors_match():
    assert len(VECTORS) == 75
    for vector in VECTORS:
        maze = kuwinda.generate(
            vector["width"], vector["height"], seed=int(vector["seed"]), hunt=vector["hunt"]
        )
        assert [row.tobytes().hex()[1::2] for row in maze.passages] == vector["passages"]


@pytest.mark.parametrize("grid", GRIDS)
@given(st.integers(1, 13), st.integers(1, 13), rules())
def test_every_option_gives_the_textbook_maze(grid, width, height, options):
    width = max(width, 2) if grid == "triangle" else width
    size = [min(width, 8)] if grid == "polar" else [width, height]
    cells = textbook.all_cells(grid, size[0], height)
    check_against_textbook(size, cells, {**options, "grid": grid})


@pytest.mark.parametrize("grid", GRIDS)
@given(st.integers(0, 999), rules())
def test_random_masks_give_the_textbook_maze(grid, pattern, options):
    size = [7] if grid == "polar" else [13, 9]
    shape = kuwinda.generate(*size, grid=grid).passages.shape
    mask = np.random.default_rng(pattern).random(shape) < 0.6
    cells = cells_of(kuwinda.generate(*size, grid=grid, mask=mask))
    check_against_textbook(size, cells, {**options, "grid": grid}, mask=mask)


def spiral(size):
    mask = np.zeros((size, size), bool)
    for inset in range(0, size // 2 - 3, 4):
        mask[inset : size - inset, inset : size - inset] = True
        mask[inset + 2 : size - inset - 2, inset + 2 : size - inset - 2] = False
        mask[inset + 2 : inset + 4, inset : inset + 2] = False
        mask[inset + 4 : inset + 6, inset : inset + 4] = True
    return mask


COMB = (np.arange(45) % 3 < 2) | (np.arange(30)[:, None] > 27)


@pytest.mark.parametrize("hunt", ["rows", "columns", "random"])
@pytest.mark.parametrize("mask", [spiral(44), COMB, COMB.T, COMB[::-1], np.ones((3, 600), bool)])
def test_hunt_finds_the_same_cell_as_a_full_scan(mask, hunt):
    cells = list(map(tuple, np.argwhere(mask).tolist()))
    check_against_textbook([], cells, {"seed": 5, "hunt": hunt}, mask=mask, islands="refuse")


@pytest.mark.parametrize("hunt", ["rows", "columns"])
def test_the_cursor_and_the_frontier_agree_on_a_maze_of_several_stretches(hunt):
    plain = kuwinda.generate(1700, 1300, seed=3, hunt=hunt)
    assert plain == kuwinda.generate(mask=plain.mask, seed=3, hunt=hunt)


@pytest.mark.parametrize(
    ("options", "share"),
    [
        ({}, 9.4),
        ({"hunt": "random"}, 11.2),
        ({"hunt": "backtrack"}, 10.1),
        ({"hunt_chance": 0.2}, 17.2),
        ({"hunt_chance": 1}, 25.1),
    ],
)
def test_dead_ends_are_as_common_as_in_the_textbook(options, share):
    passages = kuwinda.batch(100, seeds=range(20), **options)
    assert 100 * (np.bitwise_count(passages) == 1).mean() == pytest.approx(share, abs=0.3)


@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_braid_opens_its_share_of_the_dead_ends(share):
    before, after = (kuwinda.generate(40, seed=1, braid=b).stats().dead_ends for b in (0, share))
    assert after == pytest.approx(before * (1 - share), abs=1.5)


def test_steps_are_made_only_when_asked_for():
    asked = []
    moves = kuwinda.steps(1000, seed=1, hunt_when=lambda *arguments: asked.append(arguments))
    first = [next(moves) for _ in range(4)]
    assert asked == [(step.cell, length) for length, step in enumerate(first[1:], 1)]


def test_the_global_generators_are_left_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    kuwinda.generate(9).with_ends("random")
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI is sure to have a compiler")
def test_the_engine_is_compiled():
    assert COMPILED


SAMPLE = """
import hashlib, io, json, sys
if sys.argv[1] == "bare":
    sys.modules["cython"] = None
import kuwinda
from kuwinda.engine.carver import COMPILED
made = []
for v in map(json.loads, open(sys.argv[2])):
    maze = kuwinda.generate(v["width"], v["height"], seed=int(v["seed"]), hunt=v["hunt"])
    assert [row.tobytes().hex()[1::2] for row in maze.passages] == v["passages"]
rules = {"hunt": "random", "braid": 0.5}, {"hunt_chance": 0.3, "mask_text": "i!"}, {"level": 2}
for grid in "square", "hex", "triangle", "polar":
    squares = [{"level": 5}, {"level": 6, "weave": 1}, {"reveal": "heart"}] * (grid == "square")
    for options in *rules, *squares, *[{"level": 6}] * (grid == "hex"):
        maze, file = kuwinda.generate(8, seed=1, grid=grid, **options), io.BytesIO()
        maze.save(file, True, format="png", cell_size=8)
        batch = kuwinda.batch(8, seeds=[1, 2], grid=grid, **options)
        made.append([str(maze.stats()), hashlib.md5(file.getvalue() + batch.tobytes()).hexdigest()])
for options in {}, {"hunt": "backtrack", "braid": 0.5}, {"hunt": "random", "bias": "vertical"}:
    for top in -9, -(2**62):
        made.append(kuwinda.World(2**64 - 1, 6, **options).passages(top, -9, 18, 18).tolist())
import numpy as np
from kuwinda.analysis.ends import Suggester
from kuwinda.recipes.recipe import make_recipe
from kuwinda.stacks import solve_stack
plain = make_recipe(5, 4)
solved = solve_stack(plain, Suggester(plain.grid, None, "auto"), np.arange(6, dtype=np.uint64))
made.append([array.tolist() for array in solved])
print(json.dumps([COMPILED, made]))
"""


@pytest.mark.slow
def test_the_interpreted_engine_gives_the_same_results(tmp_path):
    ignored = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(kuwinda.__file__).parent, tmp_path / "bare" / "kuwinda", ignore=ignored)
    results = {}
    for engine in "bare", "installed":
        command = [sys.executable, "-c", SAMPLE, engine, TESTS / "seed-vectors.jsonl"]
        folder = tmp_path / "bare" if engine == "bare" else tmp_path
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True, text=True)
        results[engine] = json.loads(done.stdout)
        assert done.stderr.count("designing puzzles will be slow") == (not results[engine][0])
    assert results["bare"] == [False, results["installed"][1]]
