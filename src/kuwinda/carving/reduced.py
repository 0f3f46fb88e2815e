"""A graph cut down to what a carver is to join."""

from typing import Any

import numpy as np

from ..engine.lattice import Network
from ..grids.graph import Graph
from ..grids.grid import BoolArray, IntArray


class Reduced:
    """A graph as a carver sees it: with some of its sides, and each group of cells as one node.

    With None for `kept`, all sides stay, even the border's, and nothing is copied.
    """

    def __init__(self, graph: Graph, kept: BoolArray | None, nodes: IntArray | None = None) -> None:
        self.graph, self.nodes = graph, nodes
        if kept is None or (nodes is None and kept.all()):
            self.sides: Any = slice(None)
            self.network = Network(graph.first, graph.beyond, graph.twin)
            return
        near, far = (
            (graph.cell, graph.beyond) if nodes is None else nodes[[graph.cell, graph.beyond]]
        )
        sides = np.flatnonzero(kept & (near != far))
        self.sides = sides if nodes is None else sides[near[sides].argsort(kind="stable")]
        numbers = np.empty(len(kept), np.int32)
        numbers[self.sides] = np.arange(len(sides))
        count = graph.count if nodes is None else int(nodes.max()) + 1
        first = np.append(0, np.bincount(near[sides], minlength=count).cumsum())
        self.network = Network(first, far[self.sides], numbers[graph.twin[self.sides]])

    def cells_of(self, side: int) -> tuple[int, int]:
        """The cell that one of the network's sides leads to, and the one that it leads from."""
        side = side if isinstance(self.sides, slice) else self.sides[side]
        return int(self.graph.beyond[side]), int(self.graph.cell[side])

    def first_cells(self) -> IntArray:
        """The first cell of each node."""
        if self.nodes is None:
            return np.arange(self.graph.count)
        return np.asarray(np.unique(self.nodes, return_index=True)[1])
