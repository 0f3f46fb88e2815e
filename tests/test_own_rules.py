"""A user's own function for `hunt` or `algorithm`."""

import random

import networkx
import pytest
from graphs import random_walk, triangulation

import kuwinda
from kuwinda import KuwindaError
from kuwinda.grids import GRIDS


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    "more", [{}, {"mask": "ring"}, {"braid": 0.5, "hunt_chance": 0.1}], ids=str
)
def test_taking_the_frontiers_first_cell_is_the_hunt_by_rows(grid, more):
    if grid == "cube" and "mask" in more:
        pytest.skip("a cube takes no mask")
    options = {"grid": grid, "seed": 9, **more}
    own = {"hunt": lambda frontier, random: frontier[0]}
    assert kuwinda.generate(14, **options, **own) == kuwinda.generate(14, **options)
    assert [*kuwinda.steps(14, **options, **own)] == [*kuwinda.steps(14, **options)]


def test_the_frontier_is_every_unvisited_cell_beside_a_visited_one():
    graph, seen, asked = triangulation(100), set(), []

    def last(frontier, random):
        assert set(frontier) == networkx.node_boundary(graph, seen)
        assert frontier[-1] in frontier
        assert next(iter(seen)) not in frontier
        asked.append(frontier[::-1][0])
        return frontier[-1]

    for step in kuwinda.steps(grid=graph, seed=1, hunt=last):
        seen.add(step.cell)
        assert step.kind != "hunt" or step.cell == asked[-1]
    assert len(asked) > 3


@pytest.mark.parametrize("own", [{"hunt": lambda f, r: r.choice(f)}, {"algorithm": random_walk}])
def test_the_seed_decides_the_maze_but_no_id_names_it(own):
    one, again, other = (kuwinda.generate(9, seed=seed, **own) for seed in (1, 1, 2))
    assert one == again != other
    assert (one.id, one.seed) == (None, 1)


def test_random_draws_from_the_seeds_stream():
    drawn = []

    def note(graph, generator):
        assert isinstance(generator, random.Random)
        drawn.extend([generator.getrandbits(64), generator.random(), generator.getrandbits(4)])
        return [((0, 0), (0, 1))]

    kuwinda.generate(2, seed=0, algorithm=note)
    assert drawn == [0xE220A8397B1DCDAF, (0x6E789E6AA1B965F4 >> 11) / 2**53, 0]  # SplitMix64's


def test_an_algorithm_gets_a_read_only_graph_and_may_leave_loops_and_gaps():
    def ring(graph, random):
        assert graph[0, 0] == ((0, 1), (1, 0))
        with pytest.raises(TypeError):
            graph[0, 0] = ()
        corners = (0, 0), (0, 1), (1, 1), (1, 0)
        yield from zip(corners * 2, corners[1:] + corners, strict=False)

    maze = kuwinda.generate(3, 2, algorithm=ring)
    assert maze.passages.tolist() == [[6, 12, 0], [3, 9, 0]]
    assert maze.stats().loops == 1
    assert [step.kind for step in kuwinda.steps(3, 2, algorithm=ring)] == ["start"] + ["join"] * 4


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (
            {"algorithm": lambda *_: [((0, 0), (1, 1))]},
            r"\(0, 0\) and \(1, 1\), which are not neigh",
        ),
        ({"algorithm": lambda *_: [((0, 0), (0, 0))]}, "not neighbours"),
        ({"algorithm": lambda *_: [((0, 0), (0, -1))]}, "not a pair of the maze's cells"),
        ({"algorithm": lambda *_: [(0, 0)]}, r"yielded \(0, 0\), which is not a pair"),
        ({"algorithm": lambda *_: None}, "must yield pairs of cells, but it returned None"),
        ({"algorithm": lambda *_: []}, "yielded no pair"),
        ({"algorithm": random_walk({}, None)}, "pass it without calling it"),
        ({"hunt": lambda frontier: 0}, r"must take \(frontier, random\)"),
        ({"hunt": lambda *_: None}, "returned None, which is not one of the frontier's cells"),
        ({"hunt": lambda *_: {}}, "not one of the frontier's cells"),
    ],
)
def test_a_mistake_is_a_clear_error(own, words):
    with pytest.raises(KuwindaError, match=words):
        kuwinda.generate(8, seed=1, **own)
