import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from readback import written
from running import run

from kuwinda import from_tiles, generate, load

pytestmark = pytest.mark.filterwarnings("error")


def read(text):
    Path("a.txt").write_text(text, "utf-8")
    return load("a.txt")


def without_dots(maze, ascii):
    """As release 1.0 wrote it."""
    return written(maze, "txt", ascii=ascii).decode().replace(".", " ").replace("·", " ")


@st.composite
def mazes(draw):
    width, height, seed = draw(st.integers(1, 9)), draw(st.integers(1, 9)), draw(st.integers(0, 99))
    random = np.random.default_rng(seed)
    mask = random.random((height, width)) < draw(st.sampled_from([1, 0.9, 0.7, 0.4]))
    mask[random.integers(height), random.integers(width)] = True
    options = {"braid": draw(st.sampled_from([0, 0.5, 1]))}
    with warnings.catch_warnings(action="ignore"):
        if not mask.all():
            options |= {"mask": mask, "islands": draw(st.sampled_from(["join", "largest"]))}
        maze = generate(width, height, seed=seed, **options)
    ends = draw(st.sampled_from(["none", "suggested", "anywhere"]))
    if ends == "none":
        return maze
    maze = maze.with_ends()
    if ends == "suggested":
        return maze
    start, finish = map(tuple, random.choice(maze.solve(), 2).tolist())
    return maze.with_ends(start=start, finish=finish)


@given(mazes(), st.booleans(), st.booleans())
def test_our_text_reads_back_as_the_same_maze(maze, ascii, solution):
    maze.save("a.txt", ascii=ascii, solution=solution and bool(maze.start))
    assert load("a.txt") == maze


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(
    "command",
    [
        "make 2x2 --braid 1 --seed 0 --ends",
        "make 1x4 --seed 1 --ends",
        "make 4x1 --seed 1 --ends",
        "make 1x1 --seed 1 --ends",
        "draw 7x8-1-mring-n-b1-algorithm_prim",
    ],
)
@pytest.mark.parametrize("flag", ["", "--ascii"])
def test_small_and_open_mazes_read_back_under_a_title(command, flag):
    run(f"{command} -o a.json")
    text = run(f"{command} {flag}").stdout
    assert read(text) == read(f"Level 1\n\n{text}Good luck!\n") == load("a.json")


@pytest.mark.parametrize("ascii", [False, True])
def test_a_wide_hole_needs_no_dot(ascii):
    maze = generate(7, 8, seed=1, mask="ring", braid=1, algorithm="prim")
    assert read(without_dots(maze, ascii)) == maze


@pytest.mark.parametrize("ascii", [False, True])
def test_a_narrow_hole_with_no_dot_is_a_hole_with_a_warning(ascii):
    maze = generate(3, seed=1, mask=np.pad([[False]], 1, constant_values=True)).with_ends()
    with pytest.warns(UserWarning, match="line 4, column 7, was taken for a hole"):
        assert read(without_dots(maze, ascii)) == maze


def test_a_finish_with_two_doors_is_the_start_too():
    assert read("╷   ╷\n│ F │\n╵   ╵\n") == generate(1, 1).with_ends()


def test_a_lone_finish_may_be_the_start_too_so_it_gets_a_warning():
    maze = generate(3, seed=1)
    text = str(maze.with_ends(start=(1, 1), finish=(1, 1)))
    with pytest.warns(UserWarning, match="an F but no S"):
        assert read(text.replace("S", " ")) == maze.with_ends(finish=(1, 1))
    assert read(text.replace("F", " ")) == maze.with_ends(start=(1, 1))


def test_empty_rows_with_no_dot_are_left_out_with_a_warning():
    maze = generate(2, 3, seed=1, mask=np.array([[0, 0], [1, 0], [1, 1]], bool))
    with pytest.warns(UserWarning, match="could be empty rows or columns"):
        assert np.array_equal(read(without_dots(maze, False)).passages, maze.passages[1:])


def test_a_walled_in_cell_stays_a_cell():
    tiles = np.pad(np.pad(np.pad([[0]], 1, constant_values=1), 1), 1, constant_values=1)
    maze = from_tiles(tiles)
    assert maze.mask.all() and read(str(maze)) == maze


def test_two_mazes_in_a_file_are_not_taken_for_one():
    large, small = generate(5, seed=1), generate(3, seed=1)
    with pytest.warns(UserWarning, match="stands apart from the maze"):
        assert read(f"{str(large).rstrip()}\n\n{small}") == large
