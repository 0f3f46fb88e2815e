"""`kuwinda.dataset`, `solution_length`, and splits that share no turned or mirrored maze."""

import json
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from running import run

import kuwinda
from kuwinda.datasets import tile_images
from kuwinda.datasets.likeness import Likeness
from kuwinda.grids import make_grid

GOLDEN = Path(__file__).parents[1] / "golden"


def test_python_writes_what_the_command_does():
    run("dataset 4x4..5x5 --algorithm wilson,prim --count 30 --seed 1 -o command")
    data = kuwinda.dataset("python", "4x4..5x5", algorithm=["wilson", "prim"], count=30, seed=1)
    assert len(data) == 30
    for path in Path("command").iterdir():
        assert path.read_bytes() == (data.folder / path.name).read_bytes()


@pytest.mark.parametrize(
    "options", [{}, {"braid": 0.5}, {"grid": "hex"}, {"mask": "heart"}, {"weave": 1}], ids=str
)
def test_each_solution_has_exactly_the_length_asked_for(options):
    data = kuwinda.dataset("data", 16, count=40, seed=1, solution_length=10, **options)
    for index in range(40):
        assert len(data.path(index)) == len(data.maze(index).solve()) == 11
    assert len({data.maze(index).start for index in range(40)}) > 25


@pytest.mark.parametrize("lengths", ["10..29", range(10, 30), (10, 29)])
def test_a_range_is_spread_evenly_even_where_few_mazes_have_it(lengths):
    data = kuwinda.dataset("data", "6x6", count=200, seed=0, solution_length=lengths)
    assert Counter(data[:]["solution"].max(axis=(1, 2)).tolist()) == dict.fromkeys(
        range(10, 30), 10
    )
    assert all(kuwinda.from_id(data.maze(n).id) == data.maze(n) for n in range(20))


def test_the_bytes_do_not_depend_on_the_threads():
    given = {"count": 300, "seed": 0, "solution_length": "20..28", "shard_size": 70}
    one, two = (kuwinda.dataset(f"on-{n}", 6, threads=n, **given).folder for n in (1, 2))
    assert (one / "manifest.json").read_text() == (two / "manifest.json").read_text()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"solution_length": 36}, "35 moves at most"),
        ({"solution_length": 35, "algorithm": "prim"}, "had a way of 35 moves"),
        ({"solution_length": "9..3"}, "a range such as"),
        ({"solution_length": 9, "level": 2}, "how far apart"),
        ({"solution_length": 9, "max_solution": 12}, "how far apart"),
        ({"solution_lenght": 9}, "did you mean"),
    ],
)
def test_what_cannot_be_met_is_refused(options, reason):
    with pytest.raises(kuwinda.KuwindaError, match=reason):
        kuwinda.dataset("data", 6, count=3, seed=0, **options)


def forms(data):
    """Each maze as the least of its eight turns and mirror images."""
    pictures = (tile_images(data.maze(index).passages) for index in range(len(data)))
    return [
        min(str(np.rot90(side, n).tolist()) for side in (each, each.T) for n in range(4))
        for each in pictures
    ]


@pytest.mark.parametrize(("size", "other"), [("4x4", "4x4"), ("4x3", "3x4"), ("3x3..4x4", "4x4")])
def test_no_test_maze_is_a_turn_or_a_mirror_image_of_a_training_maze(size, other):
    count = 300 if size == "4x4" else 40
    train = kuwinda.dataset("train", size, count=count, seed=0, unique=True)
    test = kuwinda.dataset("test", other, count=count, seed=1, exclude=train)
    assert len(set(forms(train))) == count
    assert set(forms(train)).isdisjoint(forms(test))
    assert json.loads(Path("test/manifest.json").read_text())["version"] == 4


def test_only_turns_and_mirror_images_share_a_hash():
    data = kuwinda.dataset("data", 3, count=3000, seed=0, algorithm="wilson")
    hashes = Likeness(make_grid("square", 3, 3), None)(data[:]["passages"])
    assert len(set(hashes.tolist())) == 28  # of the 192 spanning trees


def test_hexagons_turn_too():
    passages = kuwinda.batch(2, grid="hex", seeds=range(200), algorithm="wilson")
    hashes = Likeness(make_grid("hex", 2, 2), None)(passages)
    assert len(set(hashes.tolist())) == 3  # of the 8 spanning trees of two triangles


def test_a_stored_data_set_with_lengths_is_made_again_to_the_byte():
    shutil.copytree(GOLDEN / "dataset-lengths", "data")
    Path("data/shard-00001.npz").unlink()
    kuwinda.dataset("data", 3, count=20, unique=True, solution_length="2..6", shard_size=10)
    for path in (GOLDEN / "dataset-lengths").iterdir():
        assert path.read_bytes() == Path("data", path.name).read_bytes()
