"""Grids whose cells are listed one by one, so that each may have any number of sides."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.lattice import Lattice, Network
from ..engine.regions import label_regions
from ..errors import KuwindaError
from ..messages import Name, quoted
from .graph import Graph
from .grid import BoolArray, ByteArray, Cell, FloatArray, Grid, IntArray


class ListedGrid(Grid):
    """A grid that holds its graph, where the others work theirs out from rows and columns.

    Inside Kuwinda its cells lie in one row, so that cell i is (0, i). Users know each by its
    name. A maze's passages are one row too, with a 1 for each open side of the whole graph.
    """

    in_rows = False

    @property
    @abstractmethod
    def names(self) -> Sequence[Hashable]:
        """What users call each cell."""

    @property
    @abstractmethod
    def points(self) -> FloatArray:
        """The (n, 2) centres of the cells."""

    @property
    @abstractmethod
    def whole(self) -> Graph:
        """The graph of all its cells."""

    @property
    def passages_shape(self) -> tuple[int, int]:
        return 1, len(self.whole.beyond)

    @property
    def connected(self) -> bool:
        return len(self.pieces(self.cells())[1]) == 1

    def pieces(self, mask: BoolArray) -> tuple[IntArray, IntArray]:
        """Each cell's piece of a mask, from 1 or 0 for none, and the size of each piece."""
        beyond, exists = self.whole.beyond, mask.view(np.uint8)
        is_open = (beyond >= 0) & mask[0, beyond]
        labels, sizes = label_regions(self.lattice(), is_open.view(np.uint8), exists)
        return labels[None], sizes

    def lattice(self) -> Lattice:
        return Network(self.whole.first, self.whole.beyond, self.whole.twin)

    def centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        return self.points[columns, 0], self.points[columns, 1]

    def graph(self, mask: BoolArray | None = None) -> Graph:
        return self.whole if mask is None else self.whole.within(mask[0])

    def open_sides(self, graph: Graph, passages: ByteArray) -> BoolArray:
        return np.asarray(passages[0, self._in_whole(graph)] != 0)

    def passages(self, graph: Graph, is_open: BoolArray) -> ByteArray:
        if graph is self.whole:
            return is_open.view(np.uint8)[None]
        passages = np.zeros((1, len(self.whole.beyond)), np.uint8)
        passages[0, self._in_whole(graph)] = is_open
        return passages

    def _in_whole(self, graph: Graph) -> IntArray | slice:
        if graph is self.whole:
            return slice(None)
        return np.asarray(self.whole.first[graph.places[graph.cell]] + graph.direction)

    def name_of(self, cell: Cell) -> Any:
        return self.names[cell[1]]

    def names_of(self, cells: IntArray) -> Any:
        return self.name_array[cells[..., 1]]

    @cached_property
    def name_array(self) -> Any:
        """The `names` as an array."""
        return np.fromiter(self.names, object, self.count)

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {name: number for number, name in enumerate(self.names)}

    def cell_named(self, name: Any, option: str) -> Any:
        try:
            return 0, self._numbers[tuple(name) if isinstance(name, list | np.ndarray) else name]
        except (KeyError, TypeError):
            raise KuwindaError(
                "{end} {cell} is not a cell of this maze's shape",
                option,
                end=Name(option),
                cell=quoted(name),
            ) from None


def join_sides(grid: Grid, cell: IntArray, tails: IntArray, heads: IntArray) -> Graph:
    """Make the graph of sides that are listed cell by cell, each from one number to another.

    A side's twin is the one that runs back between the same two numbers.
    """
    span = int(max(tails.max(initial=0), heads.max(initial=0))) + 1
    keys, wanted = tails.astype(np.int64) * span + heads, heads.astype(np.int64) * span + tails
    order = keys.argsort()
    twin = order.take(np.searchsorted(keys, wanted, sorter=order), mode="clip")
    twin = np.where(keys[twin] == wanted, twin, -1).astype(np.int32)
    first = np.searchsorted(cell, np.arange(grid.count + 1))
    beyond = np.where(twin >= 0, cell[twin], -1).astype(np.int32)
    direction = (np.arange(len(cell)) - first[cell]).astype(np.int32)
    return Graph(grid, np.arange(grid.count), first, beyond, twin, direction)


def reading_order(points: FloatArray) -> IntArray:
    """The order of (n, 2) points from the top, and then from the left. Rounding hides noise."""
    x, y = np.rint(points * 4096).T
    return np.lexsort((x, y))
