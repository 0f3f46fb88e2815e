"""A user's own graph as a grid."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from ..errors import KuwindaError
from ..limits import GRAPH_CELLS, GRAPH_EDGES
from ..messages import quoted
from .graph import Graph
from .grid import FloatArray, IntArray
from .listed import ListedGrid, join_sides, reading_order

FARTHEST = 10**6  # cell sizes across, so that whole numbers can measure it


class OwnGraph(ListedGrid):
    """Nodes at their own positions, and the pairs of them that a passage may join.

    Its cells are points with no polygons, and its edges may cross. The median edge is one cell size
    long. The maze does not depend on the order in which the nodes and edges are given.
    """

    name = "graph"
    has_polygons = False

    def __init__(self, nodes: Sequence[Hashable], positions: Any, pairs: Any) -> None:
        """`positions` has each node's x and y, with y upward. `pairs` has indexes into `nodes`."""
        GRAPH_CELLS.check(len(nodes), "grid")
        GRAPH_EDGES.check(len(pairs), "grid")
        if not len(nodes):
            raise KuwindaError("the graph has no nodes", "grid")
        super().__init__(len(nodes), 1)
        positions = _checked_positions(nodes, positions)
        pairs = _each_once(np.asarray(pairs, np.int64).reshape(-1, 2), len(nodes))
        points = _in_cell_sizes(positions, pairs)
        order = reading_order(points)
        self._names = [nodes[number] for number in order.tolist()]
        self._points = points[order]
        self.positions = positions[order]
        self.pairs = _each_once(order.argsort()[pairs], len(nodes))
        labels, sizes = self.pieces(self.cells())
        if len(sizes) > 1:
            raise KuwindaError(
                "the graph is in {count:,} pieces, and nothing joins {one} to {other}; "
                "add edges, or give one piece",
                "grid",
                count=len(sizes),
                one=quoted(self._names[0]),
                other=quoted(self._names[(labels[0] == 2).argmax()]),
            )

    @classmethod
    def from_networkx(cls, graph: Any) -> Self:
        GRAPH_CELLS.check(len(graph), "grid")
        if graph.is_directed():
            raise KuwindaError(
                "a passage leads both ways, so `grid` takes no directed graph; "
                "give its to_undirected()",
                "grid",
            )
        numbers = {node: number for number, node in enumerate(graph)}
        ends = map(numbers.__getitem__, chain.from_iterable(graph.edges()))
        pairs = np.fromiter(ends, np.int64).reshape(-1, 2)
        return cls(list(numbers), [position for _, position in graph.nodes(data="pos")], pairs)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._names, self.positions, self.pairs)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, OwnGraph)
            and self._names == other._names
            and np.array_equal(self.positions, other.positions)
            and np.array_equal(self.pairs, other.pairs)
        )

    def __hash__(self) -> int:
        return hash(self.count)

    @property
    def names(self) -> list[Hashable]:
        return self._names

    @property
    def points(self) -> FloatArray:
        return np.asarray(self._points)

    @property
    def connected(self) -> bool:
        return True

    @property
    def size(self) -> str:
        return f"{self.count}-node"

    @cached_property
    def whole(self) -> Graph:
        keys = np.sort(np.append(self.pairs @ (self.count, 1), self.pairs @ (1, self.count)))
        cell, beyond = np.divmod(keys, self.count)
        return join_sides(self, cell, cell, beyond)

    @property
    def extent(self) -> tuple[float, float]:
        across, down = (self._points.max(axis=0) + 0.5).tolist()
        return across, down


def _checked_positions(nodes: Sequence[Hashable], given: Any) -> FloatArray:
    def as_points(values: Any) -> FloatArray | None:
        try:
            points = np.array(values)
        except ValueError:
            return None
        is_fit = points.dtype.kind in "iuf" and points.shape[1:] == (2,)
        return points.astype(np.float64) if is_fit and np.isfinite(points).all() else None

    if (points := as_points(given)) is not None:
        return points
    node, position = next(
        pair for pair in zip(nodes, given, strict=True) if as_points([pair[1]]) is None
    )
    raise KuwindaError(
        "each node of a `grid` needs a pos of two numbers, and {node} has {position}; "
        'set them with networkx.set_node_attributes(graph, positions, "pos")',
        "grid",
        node=quoted(node),
        position=quoted(position),
    )


def _each_once(pairs: IntArray, count: int) -> IntArray:
    """Sort pairs, each with its lower number first, and drop repeats and loops."""
    keys = np.sort(np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1) @ (count, 1))
    return np.stack(np.divmod(keys[np.diff(keys, prepend=-1) != 0], count), axis=1)


def _in_cell_sizes(positions: FloatArray, pairs: IntArray) -> FloatArray:
    """Scale positions to the page, by steps that IEEE 754 fixes to the last bit."""
    points = positions / (abs(positions).max() or 1) * (1, -1)
    points -= points.min(axis=0)
    x, y = (points[pairs[:, 0]] - points[pairs[:, 1]]).T
    lengths = np.sqrt(x * x + y * y)
    lengths = lengths[lengths > 0]
    usual = np.partition(lengths, len(lengths) // 2)[len(lengths) // 2] if len(lengths) else 1
    return np.asarray(points / max(usual, points.max() / FARTHEST) + 0.5)
