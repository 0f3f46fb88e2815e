"""Runs the user's own `hunt` and `algorithm`, which are plain Python."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from random import Random
from types import MappingProxyType
from typing import Any

import numpy as np

from ..engine.graphs.carver import GraphCarver
from ..engine.primitives import FRONTIER, VISITED, draw, next_state
from ..errors import KuwindaError
from ..grids.graph import Graph
from ..messages import quoted
from .reduced import Reduced


class StreamRandom(Random):
    """A `random.Random` that draws from a carver's stream."""

    def __init__(self, carver: GraphCarver) -> None:
        super().__init__(0)
        self._carver = carver

    def _draw(self) -> int:
        self._carver.stream = next_state(self._carver.stream)
        return draw(self._carver.stream)

    def random(self) -> float:
        return (self._draw() >> 11) / 2**53

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 64):
            bits = bits << 64 | self._draw()
        return bits >> -k % 64


def _names(graph: Graph) -> tuple[list[Hashable], dict[Hashable, int]]:
    """What the user calls each cell, and the number of the cell that has each name."""
    grid = graph.grid
    names = [grid.name_of(divmod(place, grid.width)) for place in graph.places.tolist()]
    return names, {name: number for number, name in enumerate(names)}


def _number_of(numbers: dict[Hashable, int], name: Any) -> int | None:
    try:
        return numbers.get(tuple(name) if isinstance(name, list | np.ndarray) else name)
    except TypeError:
        return None


class Frontier(Sequence[Hashable]):
    """The read-only frontier that the user's function gets. `hunt` asks it where to go on."""

    def __init__(self, choose: Callable[..., Any], reduced: Reduced, carver: Any) -> None:
        self._choose, self._reduced, self._carver = choose, reduced, carver
        self._random = StreamRandom(carver)
        self._names, self._numbers = _names(reduced.graph)

    def hunt(self) -> None:
        chosen = self._choose(self, self._random)
        if (node := self._node_of(chosen)) is None:
            raise KuwindaError(
                "your `hunt` returned {value}, which is not one of the frontier's cells",
                "hunt",
                value=quoted(chosen),
            )
        self._carver.hunt_at(node)

    def __len__(self) -> int:
        return int(self._carver.frontier_size())

    def __getitem__(self, index: Any) -> Any:
        if isinstance(places := range(len(self))[index], range):
            return [self[place] for place in places]
        node = self._carver.frontier_cell(places)
        if self._reduced.nodes is None:
            return self._names[node]
        # A room is one node. Name a cell of it that is beside a visited one.
        network = self._reduced.network
        first, end = network.first[node : node + 2]
        side = first + (self._carver.slots[network.beyond[first:end]] == VISITED).argmax()
        return self._names[self._reduced.cells_of(side)[1]]

    def __contains__(self, name: object) -> bool:
        return self._node_of(name) is not None

    def __repr__(self) -> str:
        return repr(self[:])

    def _node_of(self, name: Any) -> int | None:
        if (
            node := _number_of(self._numbers, name)
        ) is not None and self._reduced.nodes is not None:
            node = int(self._reduced.nodes[node])
        return node if node is not None and self._carver.slots[node] == FRONTIER else None


def own_joins(
    algorithm: Callable[..., Any], graph: Graph, carver: GraphCarver
) -> Iterator[tuple[str, int, int | None]]:
    """Open the passages that the user's algorithm yields, and yield each as a step."""
    names, numbers = _names(graph)
    network = carver.lattice
    beyond = network.beyond.tolist()
    sides = [
        {beyond[side]: side for side in range(*ends)} for ends in pairwise(network.first.tolist())
    ]
    around = {
        name: tuple(names[other] for other in own) for name, own in zip(names, sides, strict=True)
    }
    pairs = algorithm(MappingProxyType(around), StreamRandom(carver))
    if not hasattr(pairs, "__iter__"):
        raise KuwindaError(
            "your `algorithm` must yield pairs of cells, but it returned {value}",
            "algorithm",
            value=quoted(pairs),
        )
    has_started = False
    for pair in pairs:
        source, cell = _cells_of(pair, numbers)
        if (side := sides[source].get(cell)) is None:
            raise KuwindaError(
                "your `algorithm` joined {one} and {other}, which are not neighbours",
                "algorithm",
                one=quoted(names[source]),
                other=quoted(names[cell]),
            )
        if not has_started:
            has_started = True
            yield "start", source, None
        if not carver.is_open[side]:
            carver.is_open[side] = carver.is_open[network.twin[side]] = 1
            yield "join", cell, source
    if not has_started and len(names) > 1:
        raise KuwindaError("your `algorithm` yielded no pair of cells", "algorithm")
    if not has_started:
        yield "start", 0, None


def _cells_of(pair: Any, numbers: dict[Hashable, int]) -> tuple[int, int]:
    is_pair = isinstance(pair, tuple | list | np.ndarray) and len(pair) == 2
    source, cell = (_number_of(numbers, name) for name in pair) if is_pair else (None, None)
    if source is None or cell is None:
        raise KuwindaError(
            "your `algorithm` yielded {value}, which is not a pair of the maze's cells",
            "algorithm",
            value=quoted(pair),
        )
    return source, cell
