import contextvars
import pickle
from functools import cache, partial
from itertools import pairwise
from math import dist
from statistics import median

import forks
import networkx
import numpy as np
import puzzle
import pytest
import textbook
from hypothesis import given
from hypothesis import strategies as st
from readback import centre, pairs, written
from running import run

import kuwinda
from kuwinda import KuwindaError, generate
from kuwinda.system import progress

LEVELS = range(1, 6)
GRIDS = ["square", "hex", "triangle", "polar"]


def measures(maze):
    return puzzle.measures(maze.edges().tolist(), maze.start, maze.finish, maze.height, maze.width)


def medians(rows):
    return {name: median(row[name] for row in rows) for name in rows[0]}


@cache
def pages(level, count=21):
    return [generate(30, 40, level=level, seed=seed) for seed in range(count)]


@pytest.mark.slow
def test_each_level_meets_its_figures():
    found = {level: medians([*map(measures, pages(level))]) for level in LEVELS}
    easy, hard = found[1], found[5]
    assert easy["effort"] <= 0.2 and easy["on edge"] <= 0.1
    assert hard["effort"] >= 0.75 and hard["decoys"] >= 30 and hard["spread"] >= 0.93
    assert hard["on edge"] <= 0.08 and hard["length"] <= 0.4
    assert all(b["effort"] >= 1.2 * a["effort"] for a, b in pairwise(found.values()))


@pytest.mark.slow
def test_level_6_meets_its_figures():
    found = medians([*map(measures, pages(6, 101))])
    assert puzzle.fairness(found) >= 0.55 and abs(found["tell"]) <= 0.06
    assert found["deepest"] >= 110 and found["decoys"] >= 15
    assert found["length"] <= 0.4 and found["spread"] >= 0.93 and found["on edge"] <= 0.1


def test_the_deepest_wrong_turn_of_level_6_grows_with_the_maze():
    mazes = [generate(54, 70, level=6, seed=seed) for seed in range(5)]
    assert median(measures(maze)["deepest"] for maze in mazes) >= 220


@pytest.mark.slow
def test_a_classifier_learns_the_right_way_at_level_5_but_hardly_at_level_6():
    assert forks.accuracy(pages(5)[:10], pages(5)[10:]) >= 0.75
    assert forks.accuracy(pages(6, 101)[:50], pages(6, 101)[50:]) <= 0.65


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "shape",
    [
        {"width": 35, "grid": "hex"},
        {"width": 46, "height": 26, "grid": "triangle"},
        {"width": 20, "grid": "polar"},
        {"width": 42, "mask": "heart"},
        {"width": 44, "picture": "duck"},
        {"width": 30, "height": 40, "weave": 1},
    ],
    ids=str,
)
def test_level_6_is_long_and_has_deep_wrong_turns_on_other_grids_and_in_shapes(shape):
    def deepest(maze):
        ends, size = (maze.start, maze.finish), maze.passages.shape
        return puzzle.measures(maze.edges().tolist(), *ends, *size)["deepest"]

    fair, steered = ([generate(seed=n, level=level, **shape) for n in range(7)] for level in (6, 5))
    assert 0.3 <= median(len(maze.solve()) / maze.mask.sum() for maze in fair) <= 0.4
    assert median(map(deepest, fair)) >= 1.3 * median(map(deepest, steered))


@pytest.mark.parametrize("grid", GRIDS[:3])
@given(st.integers(4, 9), st.integers(5, 9), st.integers(0, 2**64 - 1))
def test_level_6_has_a_real_choice(grid, width, height, seed):
    maze = generate(width, height, grid=grid, level=6, seed=seed)
    around, path = puzzle.neighbours(pairs(maze)), [*map(tuple, maze.solve().tolist())]
    _, depth = puzzle.rooted(around, maze.start)
    assert any(depth[c] >= 2 for cell in path[1:-1] for c in around[cell] if c not in path)


@given(st.integers(1, 14), st.integers(1, 14), st.integers(0, 999))
def test_a_woven_level_6_is_a_perfect_maze_that_its_steps_replay(width, height, seed):
    options = {"level": 6, "weave": 1, "seed": seed}
    maze, steps = generate(width, height, **options), kuwinda.steps(width, height, **options)
    assert networkx.is_tree(maze.to_networkx())
    assert sorted(tuple(sorted(step[1:])) for step in steps if step.source) == pairs(maze)


def test_level_6_tells_its_progress():
    shares = []
    context = contextvars.copy_context()
    context.run(progress.listener.set, lambda task: shares.append(task.done / (task.total or 1)))
    context.run(generate, 12, level=6)
    assert shares == sorted(shares) and len(set(shares)) > 10 and shares[-1] == 1


@pytest.mark.slow
def test_the_levels_rise_for_solvers_that_they_were_not_designed_against():
    found = [medians([*map(puzzle.other_efforts, pages(level))]) for level in (1, 3, 5)]
    plain = medians([puzzle.other_efforts(generate(30, 40, seed=n).with_ends()) for n in range(21)])
    for solver, usual in plain.items():
        easy, middling, hard = (efforts[solver] for efforts in found)
        assert easy < middling < hard and hard > 1.3 * usual


@given(st.integers(1, 14), st.integers(1, 14), st.integers(0, 999), st.sampled_from([None, 1, 5]))
def test_stats_are_what_a_simulated_solver_finds(width, height, seed, level):
    maze = generate(width + 1, height, seed=seed, level=level).with_ends(
        "auto" if level else "random"
    )
    found, stats = measures(maze), maze.stats()
    assert (stats.effort, stats.decoys, stats.spread) == (
        found["effort"],
        found["decoys"],
        found["spread"],
    )


def test_only_a_perfect_maze_has_an_effort():
    stats = generate(9, seed=1, braid=1).stats()
    assert (stats.effort, stats.decoys, stats.spread) == (None, None, None)
    assert "effort          only for a perfect maze" in run("stats 9-1-b1").stdout


def effort_by_centres(maze):
    around, ends = puzzle.neighbours(maze.edges().tolist()), (maze.start, maze.finish)
    entered = (
        puzzle.eager_solver(around, *way, place=partial(centre, maze)) for way in (ends, ends[::-1])
    )
    return min(entered) / len(around)


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "shape",
    [
        {"width": 35, "grid": "hex"},
        {"width": 46, "height": 26, "grid": "triangle"},
        {"width": 20, "grid": "polar"},
        {"width": 42, "mask": "heart"},
        {"width": 60, "mask": "star"},
    ],
    ids=str,
)
def test_level_5_is_far_harder_than_a_plain_maze_on_other_grids_and_in_shapes(shape):
    plain = [generate(seed=seed, **shape).with_ends() for seed in range(15)]
    hard = [generate(seed=seed, level=5, **shape) for seed in range(15)]
    efforts = [*map(effort_by_centres, hard)]
    assert median(efforts) >= 1.8 * median(map(effort_by_centres, plain))
    assert median(maze.stats().effort for maze in hard) == pytest.approx(median(efforts), abs=0.03)


@pytest.mark.parametrize("level", [*LEVELS, 6])
@pytest.mark.parametrize("rings", [4, 9, 25])
def test_a_polar_solution_goes_round(level, rings):
    for seed in range(10):
        path = generate(rings, grid="polar", level=level, seed=seed).solve().tolist()
        assert (
            len({8 * (place + 0.5) // textbook.ring_length(ring) for ring, place in path if ring})
            >= 6
        )


@pytest.mark.parametrize("level", [*LEVELS, 6])
def test_ends_are_on_the_edge_far_apart_and_varied(level):
    ends = [(maze.start, maze.finish) for maze in pages(level)]
    assert all(row in (0, 39) or column in (0, 29) for pair in ends for row, column in pair)
    assert min(dist(*pair) for pair in ends) > 30
    assert all(len(set(cells)) > 12 for cells in zip(*ends, strict=True))


@pytest.mark.parametrize("grid", GRIDS[:3])
@given(st.integers(4, 9), st.integers(5, 9), st.integers(0, 2**64 - 1))
def test_every_level_has_a_real_choice_and_effort_never_falls(grid, width, height, seed):
    mazes = [generate(width, height, grid=grid, level=level, seed=seed) for level in LEVELS]
    efforts = [maze.stats().effort for maze in mazes]
    assert efforts == sorted(efforts)
    for maze in mazes[::2]:
        around, path = puzzle.neighbours(pairs(maze)), [*map(tuple, maze.solve().tolist())]
        _, depth = puzzle.rooted(around, maze.start)
        assert any(depth[c] >= 2 for cell in path[1:-1] for c in around[cell] if c not in path)


@pytest.mark.parametrize("grid", GRIDS)
@given(
    st.integers(1, 12), st.integers(1, 12), st.floats(0.3, 1), st.integers(1, 6), st.integers(0, 99)
)
def test_any_cells_give_a_perfect_maze_that_its_steps_replay(
    grid, width, height, share, level, seed
):
    size = [min(width, 6)] if grid == "polar" else [width + (grid == "triangle"), height]
    mask = np.random.default_rng(seed).random(generate(*size, grid=grid).mask.shape) < share
    mask[0, 0] = True
    options = {"grid": grid, "mask": mask, "level": level, "seed": seed}
    maze, steps = generate(*size, **options), [*kuwinda.steps(*size, **options)]
    assert networkx.is_tree(maze.to_networkx())
    assert sorted(tuple(sorted(step[1:])) for step in steps if step.wall) == pairs(maze)
    laid = [list(step.cell) for step in steps if step.kind in ("start", "solution")]
    assert laid == maze.solve().tolist()
    assert all(b.source == a.cell for a, b in pairwise(steps) if b.kind in ("walk", "solution"))


@pytest.mark.parametrize(
    "design",
    [
        {"level": 4},
        {"level": 2, "mask": np.tri(12, dtype=bool)},
        {"reveal": np.tri(12, dtype=bool)},
    ],
)
def test_a_puzzle_keeps_its_own_ends_wherever_it_is_kept(design):
    maze = generate(12, seed=1, **design)
    moved = maze.with_ends("corners")
    moved.save("maze.json")
    copies = [moved, kuwinda.load("maze.json"), pickle.loads(pickle.dumps(moved))]
    if maze.id:
        assert (maze.id, moved.id) == ("12x12-1-level_4", "12x12-1-level_4-e0_0_11_11")
        copies.append(kuwinda.from_id(moved.id))
    for copy in copies:
        assert copy == moved != maze == copy.with_ends()
        assert written(copy.with_ends(), "svg", solution=True) == written(
            maze, "svg", solution=True
        )


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("design", [{"level": 3}, {"level": 6}, {"reveal": "heart"}])
def test_batches_and_data_sets_hold_the_same_puzzles(design):
    ((name, value),) = design.items()
    for rule in "auto", "corners":
        run(f"dataset 10 --{name} {value} --count 9 --shard-size 4 --ends-rule {rule} -o {rule}")
        mazes = [*map(kuwinda.Dataset(rule).maze, range(9))]
        assert mazes == [generate(10, seed=maze.seed, **design).with_ends(rule) for maze in mazes]
    stack = kuwinda.batch(10, seeds=[maze.seed for maze in mazes], **design)
    assert np.array_equal(stack, [maze.passages for maze in mazes])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": 0}, "level must be 1, 2, 3, 4, 5 or 6"),
        ({"level": True}, "level must be"),
        ({"level": 1, "braid": 0.5}, "one solution"),
        ({"level": 1, "hunt": "random"}, "hunt cannot be used with level"),
        ({"level": 1, "hunt_when": max}, "hunt_when cannot be used with level"),
        ({"level": 1, "width": 1001}, "limit is 1,000,000 cells in a puzzle with a level"),
        ({"weave": 1, "reveal": "heart"}, "the figure decides"),
        ({"reveal": "heart", "grid": "hex"}, "blocks of four squares"),
        ({"reveal": "heart", "mask": "star"}, "reveal cannot be used with mask"),
        ({"reveal": "hart"}, "reveal must be circle"),
        ({"reveal": "heart", "width": 1}, "too fine for size"),
        ({"reveal_text": "A", "width": 600}, "limit is 250,000 cells"),
        ({"reveal_text": " "}, "reveal_text has no letters"),
    ],
)
def test_a_mix_that_cannot_work_is_refused_with_its_reason(options, message):
    with pytest.raises(KuwindaError, match=message):
        generate(**{"width": 20, **options})
