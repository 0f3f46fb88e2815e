"""Graphs, a grid and an algorithm, as a user would write them."""

import networkx
import numpy as np
from scipy.spatial import Delaunay

from kuwinda.grids import GRIDS
from kuwinda.grids.polygons import PolygonGrid
from kuwinda.recipes.options import RECIPE


def with_positions(graph, positions):
    networkx.set_node_attributes(graph, positions, "pos")
    return graph


def squares(width, height):
    """The square grid, with its cells' own names."""
    graph = networkx.grid_2d_graph(height, width)
    return with_positions(graph, {(row, column): (column, -row) for row, column in graph})


def triangulation(count, seed=0):
    """Uneven cells with up to ten neighbours or so, whose nodes are words."""
    side = int(count**0.5)
    points = np.argwhere(np.ones((side, side))) + np.random.default_rng(seed).random((side**2, 2))
    graph = networkx.Graph()
    for corners in Delaunay(points).simplices:
        if np.ptp(points[corners], axis=0).max() < 2.5:
            networkx.add_cycle(graph, [f"n{corner}" for corner in corners])
    return with_positions(graph, {node: points[int(node[1:])] for node in graph})


class Bricks(PolygonGrid):
    """Each brick has a corner in the middle of its long sides, and so six neighbours."""

    name = "bricks"

    def polygons(self, width, height):
        corners = (0, 0), (0.6, 0), (1.2, 0), (1.2, 0.9), (0.6, 0.9), (0, 0.9)
        return {
            (row, column): [(x + 1.2 * column + row % 2 * 0.6, y + 0.9 * row) for x, y in corners]
            for row in range(height)
            for column in range(width)
        }

    @classmethod
    def add_to(cls, monkeypatch):
        """Do what a row in `GRIDS` would have done on import."""
        monkeypatch.setitem(GRIDS, cls.name, cls)
        choice = RECIPE["grid"].type
        monkeypatch.setattr(choice, "choices", (*choice.choices, cls.name))
        for option in RECIPE.values():
            for need in option.needs:
                if "graph" in need.barred.get("grid", ()):
                    monkeypatch.setitem(need.barred, "grid", (*need.barred["grid"], cls.name))


def random_walk(graph, random):
    """Aldous-Broder."""
    cell = random.choice(list(graph))
    seen = {cell}
    while len(seen) < len(graph):
        source, cell = cell, random.choice(graph[cell])
        if cell not in seen:
            seen.add(cell)
            yield source, cell
