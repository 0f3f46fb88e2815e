"""Data sets of floors, listed grids and logic mazes."""

import json
from pathlib import Path

import numpy as np
import pytest
from running import run

import kuwinda
from kuwinda.datasets.likeness import Likeness
from kuwinda.recipes.logic import LOGICS

GRAPHS = [
    *({"grid": name} for name in ("octagon", "cairo", "cube", "voronoi")),
    {"floors": 2},
    {"floors": 2, "level": 2, "grid": "hex"},
    {"grid": "voronoi", "mask": "circle", "floors": 2},
    {"grid": "cairo", "solution_length": 9},
]


@pytest.mark.parametrize("size", [6, "6..7"])
@pytest.mark.parametrize("options", GRAPHS, ids=str)
def test_an_item_is_the_graph_of_the_maze_that_its_id_names(options, size):
    data = kuwinda.dataset("data", size, count=4, seed=1, unique=True, **options)
    for index, item in enumerate(data):
        maze, edges = data.maze(index), item["edges"]
        assert maze == kuwinda.from_id(maze.id)
        cells = maze.cells()
        assert np.array_equal(cells[edges[edges[:, 0] >= 0]], maze.edges())
        assert np.array_equal(data.path(index), maze.solve())
        assert item["solution"][item["finish"]] == len(maze.solve()) - 1
    assert data[:]["edges"].shape[0] == 4


@pytest.mark.parametrize("logic", LOGICS)
def test_a_logic_maze_has_its_marks(logic):
    data = kuwinda.dataset("data", logic=logic, level=1, count=3, seed=1, unique=True)
    maze, item = data.maze(2), data[2]
    assert maze == kuwinda.from_id(maze.id)
    assert np.array_equal(item["passages"], maze.passages)
    assert np.array_equal(data.path(2), maze.solve())
    marks = item["marks"]
    counts = {"one-way": np.bitwise_count(marks), "colors": (marks & 3 > 0) * 1 + (marks > 3)}
    assert counts.get(logic, marks > 0).sum() == len(maze.items)


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("flags", ["3 --floors 2", "2 --grid cube", "--logic jump --level 1"])
def test_a_table_has_prompts_whose_answers_check(flags):
    run(f"dataset {flags} --count 3 --seed 0 -o data")
    for suffix in "jsonl", "parquet":
        run(f"export data -o data.{suffix} --prompts --prompt-kind edges")
    for row in map(json.loads, Path("data.jsonl").read_text().splitlines()):
        assert "Answer:" in row["prompt"]
        assert kuwinda.from_id(row["id"]).check(f"Answer: {row['path']}")


def test_a_cube_has_the_same_hash_however_it_is_turned():
    passages = kuwinda.batch(1, grid="cube", seeds=range(2000), algorithm="wilson")
    hashes = Likeness(kuwinda.generate(1, grid="cube")._layout.grid, None)(passages)
    assert len(set(hashes.tolist())) == 11  # as many as a cube has nets


def test_a_mask_of_your_own_is_refused():
    with pytest.raises(kuwinda.KuwindaError, match="have an ID"):
        kuwinda.dataset("data", floors=2, mask=np.ones((4, 4), bool))
