"""The classic algorithms, and Hunt-and-Kill's textures."""

from collections import Counter
from types import SimpleNamespace

import networkx
import numpy as np
import pytest
import readback
import textbook
from readback import centre, pairs

import kuwinda
from kuwinda import KuwindaError, batch, generate
from kuwinda.engine.lattice import CellKind, Lattice, Link
from kuwinda.languages import LANGUAGES, words
from kuwinda.recipes.algorithms import ALGORITHMS, HUNT_AND_KILL, STEP_KINDS

ANYWHERE = ["wilson", "kruskal", "prim", "aldous-broder", "growing-tree"]
RECTANGLES = ["eller", "sidewinder", "binary", "division"]
GRIDS = {"square": (30,), "hex": (30,), "triangle": (45, 26), "polar": (16,)}


def census(*size, count=40_000, **options):
    return Counter(map(bytes, batch(*size, seeds=range(count), **options).reshape(count, -1)))


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (2, 2), (9, 4), (2, 150), (150, 2)])
@pytest.mark.parametrize("algorithm", ANYWHERE + RECTANGLES)
def test_each_is_perfect_and_the_same_in_steps_and_batches(algorithm, size):
    for seed, passages in enumerate(batch(*size, seeds=range(4), algorithm=algorithm)):
        maze = generate(*size, seed=seed, algorithm=algorithm)
        assert networkx.is_tree(maze.to_networkx())
        assert np.array_equal(maze.passages, passages)
    assert textbook.passages_of(kuwinda.steps(*size, seed=3, algorithm=algorithm)) == pairs(maze)


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_a_uniform_one_makes_all_192_mazes_equally_often(algorithm):
    counts = np.array([*census(3, algorithm=algorithm).values()])
    assert len(counts) == 192
    assert ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 257  # 191 degrees, p = 0.001
    assert len(census(3)) == 111


@pytest.mark.parametrize(
    ("algorithm", "count"), [("kruskal", 192), ("eller", 176), ("binary", 16), ("sidewinder", 64)]
)
def test_each_reaches_the_mazes_that_it_should(algorithm, count):
    """Eller's misses those whose last row would pass over a wall that it could open."""
    assert len(census(3, algorithm=algorithm)) == count


@pytest.mark.parametrize(
    ("algorithm", "share"), [("wilson", 0.2945), ("kruskal", 0.306), ("binary", 0.25)]
)
def test_dead_ends_are_as_common_as_theory_says(algorithm, share):
    passages = generate(600, seed=1, algorithm=algorithm).passages
    assert (np.bitwise_count(passages) == 1).mean() == pytest.approx(share, abs=0.002)


@pytest.mark.parametrize("size", [(2, 20_000), (20_000, 2)])
def test_wilson_on_a_ladder_has_the_uniform_share_of_rungs(size):
    passages = generate(*size, seed=1, algorithm="wilson").passages
    rungs = np.count_nonzero(passages & (2 if size[0] == 2 else 4))
    assert rungs / 20_000 == pytest.approx(3**-0.5, abs=0.01)


@pytest.mark.parametrize("size", [(30_000, 30_000), (100_000, 2)])
def test_aldous_broder_refuses_a_grid_that_would_take_too_long(size):
    with pytest.raises(KuwindaError, match="too large, or too long and thin"):
        generate(*size, algorithm="aldous-broder")


def test_the_growing_tree_lies_between_the_backtracker_and_prim():
    ways = {"hunt": "backtrack"}, {"algorithm": "growing-tree"}, {"algorithm": "prim"}
    few, some, many = (generate(100, seed=1, **way).stats().dead_ends for way in ways)
    assert 1.2 * few < some < many / 1.2


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_a_random_walk_refuses_a_mask_that_would_take_hours(algorithm):
    snake = np.zeros((601, 600), bool)
    snake[::2] = snake[1::4, 0] = snake[3::4, -1] = True
    with pytest.raises(KuwindaError, match="long and thin"):
        generate(mask=snake, algorithm=algorithm)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"algorithm": "eller", "grid": "hex"}, "full rectangle of squares"),
        ({"algorithm": "binary", "mask": "heart"}, "full rectangle of squares"),
        ({"algorithm": "prim", "hunt": "random"}, "only Hunt-and-Kill walks"),
        ({"algorithm": "eller", "bias": "rings"}, "its own fixed rule"),
        ({"algorithm": "prim", "level": 2}, "by its own rules"),
        ({"bias_strength": 0.5}, "without bias"),
        ({"weave": 1, "grid": "polar"}, "only in a square"),
        ({"rooms": 1, "level": 1}, "one solution"),
        ({"rooms": 10}, "at most 9 in this maze, not 10"),
    ],
)
def test_a_mix_that_cannot_work_says_why(options, reason):
    with pytest.raises(KuwindaError, match=reason):
        generate(9, **options)


def moves(grid, **options):
    """Each passage's middle, from the maze's, and its heading."""
    maze = generate(*GRIDS[grid], grid=grid, seed=1, **options)
    middle = np.mean([complex(*centre(maze, *cell)) for cell in readback.cells_of(maze)])
    ends = np.array([[complex(*centre(maze, *cell)) for cell in pair] for pair in pairs(maze)])
    return ends.mean(axis=1) - middle, np.diff(ends)[:, 0] / abs(np.diff(ends)[:, 0])


@pytest.mark.parametrize("grid", GRIDS)
def test_each_bias_turns_the_passages_its_own_way(grid):
    def grain(bias, radial):
        places, headings = moves(grid, bias=bias)
        return np.mean((headings / (np.exp(1j * np.angle(places)) if radial else 1)) ** 2)

    assert grain("horizontal", False).real > 0.15
    assert grain("vertical", False).real < -0.15
    assert grain("rings", True).real < -0.15
    assert abs(grain("rings", True).imag) < 0.05
    assert grid == "polar" or abs(grain("spiral", True).imag) > 0.12


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_seven_in_ten_passages_of_a_horizontal_maze_keep_to_their_row(grid):
    for seed in range(20):
        rows = generate(30, grid=grid, seed=seed, bias="horizontal").edges()[..., 0]
        assert np.mean(rows[:, 0] == rows[:, 1]) >= 0.7


@pytest.mark.parametrize("straightness", [0, 1])
def test_straightness_goes_on_or_turns_whenever_it_can(straightness):
    visited, heading = set(), None
    for kind, cell, source in kuwinda.steps(15, seed=1, straightness=straightness):
        if kind == "walk" and heading is not None:
            ways = {c for c in textbook.around("square", *source) if 0 <= min(c) <= max(c) < 15}
            ways, ahead = ways - visited, tuple(source + heading)
            if ahead in ways and len(ways) > 1:
                assert (cell == ahead) == straightness
        visited.add(cell)
        heading = source and np.subtract(cell, source)


def test_no_two_rows_carve_alike():
    assert len({generate(9, seed=1, algorithm=name) for name in ALGORITHMS}) == len(ALGORITHMS)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_row_names_its_steps_and_the_page_has_words_for_it(name):
    assert {*ALGORITHMS[name].steps} <= STEP_KINDS.keys()
    needed = {f"choice.{name}"} | ({f"explain.{name}"} if name != HUNT_AND_KILL else set())
    assert all(needed <= words(language).keys() for language in LANGUAGES)


def test_a_grid_with_more_than_six_sides_is_refused():
    octagons = SimpleNamespace(shape=(2, 2), kinds=[CellKind([Link(0, 1, 0)] * 8)])
    with pytest.raises(ValueError, match="6 sides at most, not 8"):
        Lattice(octagons)
