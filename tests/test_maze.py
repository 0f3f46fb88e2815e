import pickle
import re
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kuwinda
from kuwinda import KuwindaError, generate


def test_mazes_compare_hash_and_pickle_with_their_ends():
    maze = generate(6, seed=1, hunt_when=lambda cell, length: False)
    same, ended = generate(6, seed=1), maze.with_ends()
    assert len({maze, same, ended, generate(6, seed=2)}) == 3
    copy = pickle.loads(pickle.dumps(ended))
    assert (copy, copy.seed, copy.start) == (ended, 1, ended.start)
    assert not copy.passages.flags.writeable


def test_a_maze_cannot_be_changed():
    mask = np.ones((3, 3), bool)
    maze = generate(mask=mask)
    mask[0, 0] = False
    assert maze.mask.all()
    for array in maze.passages, maze.mask:
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    with pytest.raises(AttributeError):
        maze.start = (0, 0)


def test_a_drawn_seed_makes_the_maze_again():
    maze = generate(12)
    assert generate(12, seed=maze.seed) == maze != generate(12)


def test_numpy_numbers_count_as_numbers():
    maze = generate(np.int8(100), np.uint64(3), seed=np.uint64(2**63), braid=np.float32(0.5))
    assert (
        maze.with_ends(start=np.array([0, 1]), finish=(np.int16(2), 9)).id
        == f"100x3-{2**63}-b0p5-e0_1_2_9"
    )


@given(
    st.sampled_from(["square", "hex", "triangle", "polar"]),
    st.floats(0, 1),
    st.sampled_from(
        [{}, {"mask": "heart", "invert_mask": True}, {"mask_text": "É/ß", "islands": "largest"}]
    ),
    st.integers(0, 2**64 - 1),
)
def test_an_id_is_safe_anywhere_and_gives_the_maze_back(grid, share, shape, seed):
    maze = generate(14, grid=grid, seed=seed, hunt_chance=share, max_walk=9, **shape).with_ends(
        "random"
    )
    assert re.fullmatch(r"\d[a-z0-9_-]+", maze.id)
    again = kuwinda.from_id(f" {maze.id.upper()}\n")
    assert (again, again.id) == (maze, maze.id)


@pytest.mark.parametrize("options", [{"hunt_when": max}, {"mask": np.ones((2, 2), bool)}])
def test_what_no_id_can_rebuild_has_none(options):
    assert generate(1, **options).with_ends().id is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "5x5-7-z9",
        "5x5-7-myeti",
        "5x5-7-ghex-ghex",
        "5x5-7-e1_2",
        "5x5-7-t1",
        "5x5-7-nx",
        None,
    ],
)
def test_a_bad_id_is_refused(text):
    with pytest.raises(KuwindaError, match="ID"):
        kuwinda.from_id(text)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"width": 0}, "width must be a whole number from 1"),
        ({"width": -3}, "width must"),
        ({"width": 2.5}, "width must"),
        ({"width": True}, "width must"),
        ({"width": "five"}, "a size is whole numbers"),
        ({"width": 10**5000}, "width must"),
        ({"width": None}, "needs a width"),
        ({"width": 10**6}, "limit is 1,000,000,000 cells"),
        ({"width": 10**9, "grid": "polar"}, "limit is 1,000,000,000 cells"),
        ({"height": 5, "grid": "polar"}, "its size is one number"),
        ({"width": 1, "height": 3, "grid": "triangle"}, "do not all touch"),
        ({"seed": -1}, "seed must"),
        ({"seed": 2**64}, "seed must"),
        ({"hunt": "row"}, "hunt must be rows, columns, random or backtrack, not 'row'"),
        ({"hunt_chance": float("nan")}, "from 0 to 1"),
        ({"max_walk": 0}, "max_walk must"),
        ({"hunt_when": 3}, "must be a function"),
        ({"hunt": "backtrack", "hunt_chance": 0.1}, "would do nothing"),
        ({"hunt": "backtrack", "hunt_when": max}, "would do nothing"),
        ({"invert_mask": True}, "would do nothing"),
        ({"mask_font": "a.ttf"}, "would do nothing"),
        ({"mask": "star", "mask_text": "A"}, "one shape"),
    ],
)
def test_bad_options_are_refused_at_once_by_name(arguments, message):
    for make in generate, kuwinda.steps:
        with pytest.raises(KuwindaError, match=message):
            make(**{"width": 5, **arguments})


@pytest.mark.parametrize("cell", [(9, 0), (-1, 0), (0.5, 1), (1,), "a1", 3, (0, 0)])
def test_a_cell_that_is_not_in_the_maze_is_refused(cell):
    with pytest.raises(KuwindaError, match="start"):
        generate(9, mask="circle").solve(cell, (4, 4))


def test_a_notebook_gets_a_picture_unless_the_maze_is_huge():
    small, large, huge = generate(10), generate(200), generate(1000, seed=1)
    assert small._repr_svg_().startswith("<svg")
    assert large._repr_svg_() is None
    assert large._repr_png_().startswith(b"\x89PNG")
    assert (huge._repr_svg_(), huge._repr_png_(), repr(huge)) == (None, None, "<Maze 1000x1000-1>")


def test_a_missing_extra_gets_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(KuwindaError, match=r"needs networkx; run: pip install networkx$"):
        generate(3).to_networkx()


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
def test_a_pickle_with_any_bit_of_its_passages_flipped_is_refused(grid):
    maze = generate(4, grid=grid, mask="heart", seed=1).with_ends()
    data = pickle.dumps(maze)
    first = data.index(maze.passages.tobytes())
    for place, bit in product(range(first, first + maze.passages.size), range(8)):
        with pytest.raises(KuwindaError, match="pickled maze is damaged"):
            pickle.loads(data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :])


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (0, "squard"),
        (0, "polar"),
        (1, np.zeros((3, 3), np.int64)),
        (1, np.zeros(9, np.uint8)),
        (2, np.ones((2, 2), bool)),
        (2, np.eye(3, dtype=bool)),
        (3, -1),
        (4, "<b>"),
        (5, ((0, 0), (9, 9))),
    ],
)
def test_a_pickle_whose_parts_do_not_fit_is_refused(place, value):
    rebuild, parts = generate(3).__reduce__()
    with pytest.raises(KuwindaError, match="pickled maze is damaged"):
        rebuild(*parts[:place], value, *parts[place + 1 :])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_reshaping_a_mazes_arrays_leaves_the_maze_alone():
    maze = generate(6, 4, mask="diamond", seed=1)
    maze.passages.shape = maze.mask.shape = (6, 4)
    maze.passages.dtype = np.int8
    assert (maze.passages.shape, maze.mask.shape, maze.passages.dtype) == ((4, 6), (4, 6), np.uint8)
