"""Activities on grids that list their cells: a user's graph, and one made of polygons."""

import json
import pickle
from pathlib import Path

import networkx as nx
import pytest
from graphs import Bricks, triangulation
from readback import written

import kuwinda
from kuwinda import KuwindaError

ACTIVITIES = {"trail": "1..6", "quiz": "add 20", "collect": "carrot", "avoid": "fox", "keys": 2}


@pytest.fixture(params=["graph", "bricks"])
def recipe(request, monkeypatch):
    if request.param == "graph":
        return {"grid": triangulation(100), "seed": 2}
    Bricks.add_to(monkeypatch)
    return {"width": 10, "height": 10, "grid": "bricks", "seed": 2}


@pytest.mark.parametrize("name", ACTIVITIES)
def test_an_activity_is_laid_solved_and_kept_in_the_users_own_cells(recipe, name):
    plain = kuwinda.generate(**recipe, braid=0.5 * (name == "avoid"))
    plain.save("sheet.json", **{name: ACTIVITIES[name]})
    maze, graph = kuwinda.load("sheet.json"), plain.to_networkx()
    path = [tuple(cell) if isinstance(cell, list) else cell for cell in maze.solve().tolist()]
    assert nx.is_path(graph, path) and maze.check(path)
    assert maze.items and all(item.cell in graph for item in maze.items)
    for item in maze.items:
        if item.role in ("wrong", "avoid", "key", "door"):
            assert (item.cell in path) == (item.role in ("key", "door"))
    assert pickle.loads(pickle.dumps(maze)).items == maze.items
    assert written(maze, "svg") == written(plain, "svg", **{name: ACTIVITIES[name]})
    stored = json.loads(Path("sheet.json").read_text())
    assert len(stored["items"]) == len(maze.items)


def test_a_graph_that_is_too_small_is_told_how_many_nodes_would_do():
    with pytest.raises(KuwindaError, match=r"try size \d+ nodes"):
        kuwinda.generate(grid=triangulation(9), seed=1).activity(trail="1..12")
