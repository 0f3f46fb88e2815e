"""Fits any graph to the designers, whose cells have six sides at most. IDs depend on this."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..engine.lattice import MOST_SIDES, Network, Wiring
from ..engine.primitives import root_of, unite
from ..engine.search import Search
from ..grids import Cell
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray
from ..recipes.seeds import draws
from .design import Move


class Wired:
    """Six of each cell's sides, chosen so as to keep the cells together. The others stay walls.

    Round a hub that may not be possible. Then `mask` has the cells that are wired to the first of
    `ends`, or else the most that hang together, and the rest are joined on after the design.
    """

    def __init__(self, graph: Graph, ends: tuple[Cell, Cell] | None) -> None:
        self.graph, grid = graph, graph.grid
        self._near, self._far = graph.cell.tolist(), graph.beyond.tolist()
        shuffled = graph.shared[draws(0, 0, len(graph.shared)).argsort(kind="stable")].tolist()
        way = self._way_between(*graph.numbers(ends).tolist()) if ends else []
        self._used, self._parent = [0] * graph.count, np.arange(graph.count).data
        self._slots = np.full(len(graph.beyond), -1)  # which of its cell's six each side is
        spare = [side for side in (*way, *shuffled) if not self._wire(side, must_join=True)]
        for side in spare:
            self._wire(side, must_join=False)

        roots = np.array([root_of(self._parent, cell) for cell in range(graph.count)])
        root = roots[graph.numbers(ends[0])] if ends else np.bincount(roots).argmax()
        self.mask = np.zeros(grid.shape, np.bool_)
        self.mask.flat[graph.places] = roots == root
        self._wired = wired = np.flatnonzero(self._slots >= 0)
        neighbours, backs = np.full((2, grid.count, MOST_SIDES), -1)
        at = graph.places[graph.cell[wired]], self._slots[wired]
        neighbours[at], backs[at] = (
            graph.places[graph.beyond[wired]],
            self._slots[graph.twin[wired]],
        )
        self.lattice = Wiring(neighbours, np.maximum(backs, 0))
        self._joined_on = [*self._join_on((roots == root).tolist())]

    def bits(self, sides: BoolArray) -> ByteArray:
        """Turn some of the graph's sides into a bit for each that is wired."""
        graph, bits = self.graph, np.zeros(self.graph.grid.shape, np.uint8)
        wired = self._wired[sides[self._wired]]
        values = (1 << self._slots[wired]).astype(np.uint8)
        np.bitwise_or.at(bits[0], graph.places[graph.cell[wired]], values)
        return bits

    def passages(self, bits: ByteArray) -> ByteArray:
        """Turn a design's bits into the grid's passages."""
        graph, wired = self.graph, self._wired
        is_open = np.zeros(len(graph.beyond), np.bool_)
        is_open[wired] = bits.take(graph.places[graph.cell[wired]]) >> self._slots[wired] & 1
        is_open[self._joined_on] = is_open[graph.twin[self._joined_on]] = True
        return graph.grid.passages(graph, is_open)

    def last_steps(self) -> Iterator[Move]:
        places = self.graph.places.tolist()
        for side in self._joined_on:
            yield "hunt", (0, places[self._far[side]]), (0, places[self._near[side]])

    def _wire(self, side: int, *, must_join: bool) -> bool:
        near, far, used = self._near[side], self._far[side], self._used
        if max(used[near], used[far]) == MOST_SIDES or self._slots[side] >= 0:
            return True
        if not unite(self._parent, near, far) and must_join:
            return False
        self._slots[side], self._slots[self.graph.twin[side]] = used[near], used[far]
        used[near], used[far] = used[near] + 1, used[far] + 1
        return True

    def _way_between(self, start: int, finish: int) -> list[int]:
        """The sides along a shortest way between two cells."""
        graph = self.graph
        network = Network(graph.first, graph.beyond, graph.twin)
        cells, _ = Search(network, (graph.beyond >= 0).view(np.uint8)).paths([[start, finish]])
        return [self._far.index(far, graph.first[near]) for near, far in pairwise(cells.tolist())]

    def _join_on(self, is_joined: list[bool]) -> Iterator[int]:
        """Sides that join the other cells to these, one cell at a time."""
        queue = [cell for cell, joined in enumerate(is_joined) if joined]
        for cell in queue if len(queue) < len(is_joined) else ():
            for side in range(self.graph.first[cell], self.graph.first[cell + 1]):
                if (other := self._far[side]) >= 0 and not is_joined[other]:
                    is_joined[other] = True
                    queue.append(other)
                    yield side
