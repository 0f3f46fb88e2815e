from collections import Counter
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import kuwinda
from kuwinda.analysis.solvers import SOLVERS
from kuwinda.grids import GRIDS

PERFECT = [*({"grid": name} for name in GRIDS), {"floors": 3}, {"weave": 1}, {"wrap": "both"}]


def way_of(steps):
    return [steps[0].cell, *(step.cell for step in steps if step.kind == "path")]


@pytest.mark.parametrize("options", PERFECT, ids=str)
def test_each_solver_finds_the_one_way_and_keeps_to_the_passages(options):
    maze = kuwinda.generate(6, seed=2, **options).with_ends()
    graph = maze.to_networkx()
    for name in SOLVERS:
        steps = [*maze.search(name)]
        assert way_of(steps) == [*map(tuple, maze.solve().tolist())]
        assert all(graph.has_edge(step.cell, step.source) for step in steps[1:])


@pytest.mark.parametrize(
    "options", [{}, {"grid": "polar"}, {"weave": 1}, {"wrap": "both"}], ids=str
)
def test_among_loops_the_way_is_sound_and_three_find_the_shortest(options):
    for seed in range(10):
        maze = kuwinda.generate(8, seed=seed, braid=0.7, **options).with_ends("random")
        graph = maze.to_networkx()
        for name in SOLVERS.keys() - {"wall-follower"}:
            way = way_of([*maze.search(name)])
            assert nx.is_simple_path(graph, way)
            assert (way[0], way[-1]) == (maze.start, maze.finish)
            assert name in ("dfs", "tremaux") or len(way) == len(maze.solve())


def test_a_star_visits_fewer_cells_than_breadth_first():
    maze = kuwinda.generate(20, seed=1, braid=1).with_ends()
    assert len([*maze.search("astar")]) < len([*maze.search("bfs")])


def test_tremaux_walks_no_passage_three_times():
    steps = [*kuwinda.generate(12, seed=1, braid=1).search("tremaux")]
    walked = [step for step in steps if step.kind in ("visit", "back")]
    assert max(Counter(frozenset(step[1:]) for step in walked).values()) == 2
    assert all(one.cell == other.source for one, other in pairwise(walked))


def test_the_wall_follower_stops_where_it_would_go_round_for_ever():
    tiles = np.ones((11, 11), np.uint8)
    tiles[1:-1, 1:-1], tiles[::2, ::2] = 0, 1  # a field of posts, with no inner walls
    maze = kuwinda.from_tiles(tiles).with_ends(start=(0, 0), finish=(2, 2))
    with pytest.warns(UserWarning, match="round for ever"):
        assert [*maze.search("wall-follower")][-1].kind == "stuck"


def test_a_wrong_name_or_a_rule_is_refused_at_once():
    with pytest.raises(kuwinda.KuwindaError, match="did you mean tremaux"):
        kuwinda.generate(4).search("tremeaux")
    with pytest.raises(kuwinda.KuwindaError, match="has a rule"):
        kuwinda.from_id("8x8-7-keys_1").search()
