"""The simulated photos and their judge, on which the benchmark rests."""

import io

import numpy as np
import pytest
from judging import Truth, is_right
from PIL import Image
from snapshots import KINDS, snapshot


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("kind", KINDS)
def test_the_truth_lies_where_the_photo_shows_it(kind):
    data, truth = snapshot(kind, 1)
    grey = np.asarray(Image.open(io.BytesIO(data)).convert("L"))
    floor = grey[tuple(truth.way.round().astype(int).T)]
    assert np.median(grey[truth.walls]) < 0.75 * np.median(floor)
    assert is_right(truth, truth.way)


@pytest.mark.parametrize(
    ("path", "right"),
    [
        ([(10, 20), (20, 45), (40, 45), (50, 20)], True),
        ([(50, 20), (33, 42), (27, 42), (10, 20)], True),  # backwards, and close to the wall
        ([(10, 20), (50, 20)], False),  # through the wall
        ([(10, 20), (4, 20), (4, 4), (56, 4), (56, 20), (50, 20)], False),  # round the outside
        ([(10, 20), (20, 45)], False),  # half of the way
        ([], False),
    ],
)
def test_the_judge_takes_only_a_path_through_the_maze(path, right):
    walls = np.zeros((60, 60), bool)
    walls[10:51, [10, 50]] = walls[[10, 50], 30:51] = walls[30, 10:40] = True
    way = np.array([(10, 20), (20, 20), (20, 45), (40, 45), (40, 20), (50, 20)])
    assert is_right(Truth(way[0], way[-1], way, 20, walls), path) == right
