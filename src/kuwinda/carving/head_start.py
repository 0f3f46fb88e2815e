"""The passages that a graph has before it is carved: those of its rooms and its crossings."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..analysis.weave import EAST, NORTH, SOUTH, WEST
from ..engine.lattice import Network
from ..engine.regions import label_regions
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..masks.plots import room_labels
from ..recipes.recipe import Recipe
from ..recipes.seeds import draws
from .rows import engine_chance, room_boxes


class HeadStart(NamedTuple):
    """Sides that are settled in advance. Any algorithm can then join up what they leave apart."""

    graph: Graph
    in_rooms: BoolArray  # for each side
    over: IntArray  # (n, 2): each crossing's two open sides
    under: IntArray  # (n, 2): and the two that its tunnel goes under, north or east first

    @classmethod
    def of(cls, recipe: Recipe, graph: Graph) -> "HeadStart":
        rooms: IntArray = np.zeros(graph.count, np.int64)
        if (boxes := room_boxes(recipe)) is not None:
            rooms = room_labels(recipe.grid, boxes).take(graph.places)
        own = rooms[graph.cell]
        in_rooms = (own > 0) & (graph.beyond >= 0) & (own == rooms[graph.beyond]) & ~graph.is_seam
        cells, turns = _crossings(recipe, graph, rooms == 0)
        sides = graph.first[cells, None] + (0, 2)
        return cls(graph, in_rooms, sides + turns[:, None], sides + 1 - turns[:, None])

    def open_sides(self) -> BoolArray:
        return self.in_rooms | self._with_twins(self.over)

    def free_sides(self) -> BoolArray:
        """The sides that may be open: all that cells share, but for the rails of bridges."""
        return (self.graph.beyond >= 0) & ~self._with_twins(self.under)

    def mouths(self) -> IntArray:
        """The (n, 2) cells at the ends of the tunnels."""
        return self.graph.beyond[self.under]

    def groups(self) -> IntArray:
        """For each cell, a number that it shares with those to which it is already joined."""
        graph, rails = self.graph, self.graph.twin[self.under]
        beyond = graph.beyond.copy()
        beyond[rails] = self.mouths()[:, ::-1]
        is_open = self.open_sides().view(np.uint8)
        is_open[rails] = 1
        network = Network(graph.first, beyond, graph.twin)
        return np.asarray(label_regions(network, is_open, network.filled(1))[0] - 1, np.int64)

    def moves(self) -> Iterator[tuple[str, int, int]]:
        """Each passage as a step's kind, cell and source."""
        graph = self.graph
        for side in graph.shared[self.in_rooms[graph.shared]].tolist():
            yield "room", graph.beyond[side], graph.cell[side]
        for (one, other), mouths in zip(self.over.tolist(), self.mouths().tolist(), strict=True):
            yield "join", graph.cell[one], graph.beyond[one]
            yield "join", graph.beyond[other], graph.cell[other]
            yield "tunnel", mouths[0], mouths[1]

    def add_tunnels(self, passages: ByteArray) -> None:
        bits = np.array([[SOUTH, NORTH], [WEST, EAST]], np.uint8)
        tunnels = bits[self.graph.direction[self.under[:, 0]]]
        np.bitwise_or.at(passages.reshape(-1), self.graph.places[self.mouths()], tunnels)

    def _with_twins(self, sides: IntArray) -> BoolArray:
        marked = np.zeros(len(self.graph.beyond), np.bool_)
        marked[sides] = marked[self.graph.twin[sides]] = True
        return marked


def _crossings(recipe: Recipe, graph: Graph, is_free: BoolArray) -> tuple[IntArray, IntArray]:
    """Choose the cells in which passages cross, with 1 for each whose bridge runs east to west.

    The eight cells round a crossing are free and have none. So there is always a way round it, and
    the crossings cannot close a loop.
    """
    grid = recipe.grid
    if not recipe.options.weave:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    free = np.zeros(grid.shape, np.bool_)
    free.flat[graph.places] = is_free
    lots = draws(recipe.seed ^ 2**63, 0, grid.count).reshape(grid.shape)
    ranks = np.where(np.all(_around(free), axis=0), (lots >> 33) + 1, 0).astype(np.uint32)
    *before, own = (around := _around(ranks))[:5]
    is_first = np.all([own > other for other in (*before, *around[5:])], axis=0)
    places = np.flatnonzero(is_first & (lots & 0xFFFFFFFF < engine_chance(recipe.options.weave)))
    return np.searchsorted(graph.places, places), (lots.take(places) >> 32 & 1).astype(np.int64)


def _around(values: np.ndarray) -> list[np.ndarray]:
    """The array as seen from each place's eight neighbours and itself, with 0 off the edge."""
    padded, (height, width) = np.pad(values, 1), values.shape
    return [padded[down:, right:][:height, :width] for down, right in np.ndindex(3, 3)]
