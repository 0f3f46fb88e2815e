"""Logic mazes, proved with a graph library from their public passages and items."""

import json
import pickle
import re
from functools import cache

import networkx as nx
import numpy as np
import pytest

import kuwinda
from kuwinda import KuwindaError
from kuwinda.recipes.logic import LOGICS

MEASURES = "solution_length", "choices", "back_choices", "false_positions"


@cache
def made(logic, level, seed=0, size=None):
    return kuwinda.generate(size, logic=logic, level=level, seed=seed)


def positions(logic, maze):
    """The graph of (cell, state), by the rules as the docs give them. The finish is "end"."""
    moves = [
        (a, b) for one, other in maze.to_networkx().edges for a, b in ((one, other), (other, one))
    ]
    if logic == "no-left-turn":
        arcs = [
            ((a, before), (b, way))
            for a, b in moves
            for way in [complex(b[1] - a[1], b[0] - a[0])]
            for before in (way, way * -1j)
        ]
    elif logic == "one-way":
        barred = {(item.cell, item.before) for item in maze.items}
        arcs = [((a, 0), (b, 0)) for a, b in moves if (a, b) not in barred]
    elif logic == "colors":
        colors = {frozenset((item.cell, item.before)): int(item.text) for item in maze.items}
        arcs = [
            ((a, colors[frozenset((a, b))] - 1), (b, colors[frozenset((a, b))] % 3))
            for a, b in moves
        ]
    else:
        arcs = [
            ((item.cell, 0), (cell, 0))
            for item in maze.items
            for cell in map(tuple, maze.cells().tolist())
            if sorted(abs(np.subtract(cell, item.cell))) == [0, int(item.text)]
        ]
    graph = nx.DiGraph(
        (a, "end" if b[0] == maze.finish else b) for a, b in arcs if a[0] != maze.finish
    )
    return graph, (maze.start, 1j if logic == "no-left-turn" else 0)


def prove(logic, maze):
    graph, start = positions(logic, maze)
    (way,) = nx.all_shortest_paths(graph, start, "end")
    assert [*(cell for cell, _ in way[:-1]), maze.finish] == [*map(tuple, maze.solve().tolist())]
    assert graph.out_degree(start) == 1
    assert maze.stats().false_positions == len(nx.descendants(graph, start)) + 1 - len(way)
    assert nx.is_connected(plain := maze.to_networkx())
    if logic != "jump":
        assert nx.shortest_path_length(plain, maze.start, maze.finish) < len(way) - 1


@pytest.mark.parametrize("logic", LOGICS)
@pytest.mark.parametrize("level", [1, 3, 5])
def test_it_has_one_shortest_solution_which_needs_the_rule(logic, level):
    for seed in range(3):
        prove(logic, made(logic, level, seed))


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("logic", LOGICS)
@pytest.mark.parametrize("size", ["4x4", "4x16", "16x4", "5x4", "9x6", "16x16"])
def test_any_size_that_is_accepted_works(logic, size):
    for level in 1, 5:
        prove(logic, made(logic, level, 1, size))


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("logic", "side", "moves"),
    [("jump", 7, 24), ("one-way", 10, 40), ("no-left-turn", 8, 60), ("colors", 7, 26)],
)
def test_levels_rise_in_every_measure_to_their_target(logic, side, moves):
    stats = [[made(logic, level, seed).stats() for seed in range(9)] for level in range(1, 6)]
    medians = np.median(
        [[[getattr(s, name) for name in MEASURES] for s in row] for row in stats], 1
    )
    assert (np.diff(medians, axis=0) > 0).all(), medians
    assert made(logic, 5).width == side and medians[-1, 0] >= moves
    assert min(each.choices for each in stats[-1]) >= 12 and medians[-1, 2] >= 12


@pytest.mark.parametrize("logic", LOGICS)
def test_it_survives_its_id_its_file_and_its_pickle(logic, tmp_path):
    maze = made(logic, 2)
    maze.save(path := tmp_path / "maze.json")
    copies = [kuwinda.from_id(maze.id), kuwinda.load(path), pickle.loads(pickle.dumps(maze))]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"id": None}))
    for copy in *copies, kuwinda.load(path):
        assert (copy, copy.items, copy.solve().tolist()) == (
            maze,
            maze.items,
            maze.solve().tolist(),
        )


@pytest.mark.parametrize("marks", [[], [[0, "9", 1]], [[99, "1", None]], [[0, 1, None]], "abc"])
@pytest.mark.parametrize("logic", ["colors", "jump"])
def test_a_damaged_file_is_refused(logic, marks, tmp_path):
    made(logic, 1).save(path := tmp_path / "maze.json")
    file = json.loads(path.read_text()) | {"id": None, "items": None}
    file["activity"]["logic"]["marks"] = marks
    path.write_text(json.dumps(file))
    with pytest.raises(KuwindaError, match="damaged"):
        kuwinda.load(path)


@pytest.mark.parametrize("logic", LOGICS)
def test_check_refuses_the_way_that_ignores_the_rule(logic):
    maze = made(logic, 3)
    assert maze.check(maze.solve().tolist())
    assert not maze.check(nx.shortest_path(maze.to_networkx(), maze.start, maze.finish))


@pytest.mark.parametrize("logic", LOGICS)
def test_the_sheet_shows_no_answer_and_needs_no_colour(logic, tmp_path):
    made(logic, 2).save(path := tmp_path / "maze.svg", theme="ink")
    colors = re.findall(r'"#(..)(..)(..)"', svg := path.read_text())
    assert colors and all(len({*color}) == 1 for color in colors)
    assert 'class="solution"' not in svg and 'class="key"' in svg


def test_what_it_cannot_take_is_refused():
    for options, reason in [
        ({"level": 6}, "its levels are 1 to 5"),
        ({"grid": "hex"}, "designed round its rule"),
        ({"width": 3}, "from 4 to 16"),
    ]:
        with pytest.raises(KuwindaError, match=reason):
            kuwinda.generate(logic="jump", **options)
