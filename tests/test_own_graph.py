"""`generate(grid=G)` with a networkx graph."""

import collections
import json
import random
from pathlib import Path

import networkx
import numpy as np
import pytest
from graphs import squares, triangulation, with_positions
from running import run

import kuwinda
from kuwinda import KuwindaError

ALGORITHMS = [
    {"algorithm": name} for name in ("wilson", "kruskal", "prim", "aldous-broder", "growing-tree")
]
WAYS = [{"hunt": hunt} for hunt in ("rows", "columns", "random", "backtrack")] + ALGORITHMS


def placed(graph):
    return with_positions(graph, networkx.circular_layout(graph))


def passages(maze):
    return {*map(frozenset, maze.to_networkx().edges)}


ODD_GRAPHS = {
    "one node": placed(networkx.empty_graph(1)),
    "two nodes": placed(networkx.path_graph(2)),
    "complete": placed(networkx.complete_graph(80)),
    "star": placed(networkx.star_graph(300)),
    "wheel": placed(networkx.wheel_graph(100)),
    "repeats and loops": placed(networkx.MultiGraph([(0, 1), (0, 1), (1, 1), (1, 2), (2, 0)])),
    "all in one place": with_positions(networkx.cycle_graph(9), dict.fromkeys(range(9), (3, 3))),
    "mixed names": placed(networkx.cycle_graph([1, "b", (2, 3), 4.5, ("x", (1,))])),
}


@pytest.mark.parametrize("way", [*WAYS, {"level": 3}, {"level": 6}], ids=str)
@pytest.mark.parametrize("name", ODD_GRAPHS)
def test_the_maze_is_a_spanning_tree_of_the_graph(name, way):
    graph = ODD_GRAPHS[name]
    maze = kuwinda.generate(grid=graph, seed=3, **way).with_ends()
    tree = maze.to_networkx()
    assert set(tree) == set(graph) == set(maze.cells())
    assert networkx.is_tree(tree)
    assert all(graph.has_edge(*edge) for edge in tree.edges)
    assert maze.solve().tolist() == networkx.shortest_path(tree, maze.start, maze.finish)
    assert all(tree.nodes[node]["pos"] == tuple(graph.nodes[node]["pos"]) for node in graph)
    maze.save("maze.json")
    assert kuwinda.load("maze.json") == maze


def test_the_order_of_nodes_and_edges_does_not_matter():
    graph, shuffled = triangulation(100), networkx.Graph()
    shuffled.add_nodes_from(random.Random(1).sample([*graph.nodes(data=True)], len(graph)))
    shuffled.add_edges_from(edge[::-1] for edge in reversed([*graph.edges]))
    assert kuwinda.generate(grid=graph, seed=1) == kuwinda.generate(grid=shuffled, seed=1)


@pytest.mark.parametrize("hunt", ["rows", "columns"])
def test_a_hunt_takes_the_first_cell_that_a_scan_of_the_page_meets(hunt):
    graph, seen = triangulation(200), set()

    def place(node):
        x, y = graph.nodes[node]["pos"]
        return -y if hunt == "rows" else x

    for step in kuwinda.steps(grid=graph, seed=5, hunt=hunt):
        if step.kind == "hunt":
            assert step.cell == min(networkx.node_boundary(graph, seen), key=place)
        seen.add(step.cell)


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_a_uniform_algorithm_gives_each_spanning_tree_as_often(algorithm):
    graph = placed(networkx.complete_graph(4))
    mazes = kuwinda.batch(grid=graph, algorithm=algorithm, seeds=range(1600))
    counts = collections.Counter(maze.tobytes() for maze in mazes)
    assert len(counts) == 4**2  # Cayley's formula
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 38  # chi-squared, 0.1%


def test_braiding_opens_the_share_of_dead_ends_and_keeps_the_tree():
    graph = triangulation(400)
    perfect, half, whole = (kuwinda.generate(grid=graph, seed=2, braid=b) for b in (0, 0.5, 1))
    assert passages(perfect) < passages(half)
    assert abs(len(half.dead_ends()) - len(perfect.dead_ends()) / 2) <= 1.5
    assert len(whole.dead_ends()) == 0


def test_it_is_measured_as_the_same_maze_in_rows_is():
    in_rows = kuwinda.generate(20, 20, seed=4).with_ends("corners")
    graph = squares(20, 20)
    own = kuwinda.generate(grid=graph, algorithm=lambda *_: in_rows.to_networkx().edges)
    own = own.with_ends(start=(0, 0), finish=(19, 19))
    assert own.stats() == in_rows.stats()
    assert np.array_equal(own.distances(), in_rows.distances().ravel())
    assert {*own.dead_ends()} == {*map(tuple, in_rows.dead_ends().tolist())}


def test_levels_rise_on_a_graph_and_keep_to_its_nodes():
    graph = triangulation(400)
    options = {"grid": graph, "between": ("n0", "n399")}
    mazes = [[kuwinda.generate(**options, level=n, seed=s) for s in range(4)] for n in (1, 3, 5)]
    easy, middling, hard = (np.mean([maze.stats().effort for maze in row]) for row in mazes)
    assert easy + 0.1 < middling < hard - 0.1
    assert {(maze.start, maze.finish) for row in mazes for maze in row} == {("n0", "n399")}


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        (networkx.Graph(), "the graph has no nodes"),
        (networkx.path_graph(3), "needs a pos of two numbers, and 0 has None"),
        (with_positions(networkx.path_graph(2), {0: (0, 0), 1: (1, np.nan)}), r"1 has \(1, nan\)"),
        (with_positions(networkx.path_graph(2), {0: (0, 0), 1: (1, 2, 3)}), r"1 has \(1, 2, 3\)"),
        (placed(networkx.Graph([(0, 1), (2, 3)])), "in 2 pieces, and nothing joins"),
        (placed(networkx.DiGraph([(0, 1)])), "no directed graph"),
    ],
)
def test_a_graph_that_cannot_be_a_maze_is_refused(graph, words):
    with pytest.raises(KuwindaError, match=words):
        kuwinda.generate(grid=graph)


def test_what_a_graph_lacks_is_refused():
    graph = triangulation(25)
    with pytest.raises(KuwindaError, match="a graph has its own size"):
        kuwinda.generate(5, grid=graph)
    with pytest.raises(KuwindaError, match="start 'n99' is not a cell"):
        kuwinda.generate(grid=graph).with_ends(start="n99")
    with pytest.raises(KuwindaError, match="too long and thin"):
        kuwinda.generate(grid=squares(40_000, 1), algorithm="wilson")


@pytest.mark.parametrize(
    "damage",
    [
        {"passages": [[0, 24]]},
        {"passages": [[0, 99]]},
        {"passages": "0a"},
        {"edges": [[0, 1], [2]]},
        {"edges": []},
        {"nodes": ["a"] * 25},
        {"nodes": [{}] * 25},
        {"positions": [[0, "x"]] * 25},
        {"positions": None},
        {"start": [0, 25]},
        {"rooms": [[0, 0, 3, 3]]},
    ],
    ids=str,
)
def test_a_damaged_file_is_refused(damage):
    kuwinda.generate(grid=triangulation(25), seed=1).with_ends().save("maze.json")
    Path("maze.json").write_text(json.dumps(json.loads(Path("maze.json").read_text()) | damage))
    with pytest.raises(KuwindaError, match=r"maze\.json is damaged"):
        kuwinda.load("maze.json")


def test_a_book_can_be_made_of_a_graph():
    kuwinda.book("book.pdf", count=2, seed=1, grid=triangulation(64), level=2)
    assert kuwinda.load("book-2.json").stats().cells == 64


def test_the_command_solves_a_saved_graph_in_its_own_nodes():
    (maze := kuwinda.generate(grid=triangulation(25), seed=1).with_ends()).save("maze.json")
    assert json.loads(run("solve maze.json --json").stdout)["path"] == maze.solve().tolist()
    assert f"from {maze.start} to {maze.finish}" in run("solve maze.json").stdout
