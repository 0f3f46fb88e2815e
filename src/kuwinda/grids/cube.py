"""The six faces of a cube. On the page they lie as a net, and have these numbers:

      0          0 top
    1 2 3        1 left, 2 front, 3 right
      5          5 bottom
      4          4 back

A cell is (face, row, column), with its row and column as they are in the net. Directions are a
square's: north, east, south, west. IDs depend on all this, so it is frozen.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np

from ..engine.lattice import Pattern
from ..limits import GRAPH_CELLS
from .graph import Graph
from .grid import BoolArray, Cell, FloatArray, IntArray
from .listed import ListedGrid
from .square import Square

TOP, LEFT, FRONT, RIGHT, BACK, BOTTOM = range(6)
NORTH, EAST, SOUTH, WEST = range(4)
STEPS = np.array([-1j, 1, 1j, -1])  # on the page, by direction
IN_NET = np.array([(0, 1), (1, 0), (1, 1), (1, 2), (3, 1), (2, 1)])  # each face's row and column

# The twelve edges, each as a side of two faces. The first face of a cut edge has its glue tab.
FOLDS = (
    ((FRONT, NORTH), (TOP, SOUTH)),
    ((FRONT, WEST), (LEFT, EAST)),
    ((FRONT, EAST), (RIGHT, WEST)),
    ((FRONT, SOUTH), (BOTTOM, NORTH)),
    ((BOTTOM, SOUTH), (BACK, NORTH)),
)
CUTS = (
    ((TOP, WEST), (LEFT, NORTH)),
    ((TOP, NORTH), (BACK, SOUTH)),
    ((TOP, EAST), (RIGHT, NORTH)),
    ((BOTTOM, EAST), (RIGHT, SOUTH)),
    ((BACK, EAST), (RIGHT, EAST)),
    ((BACK, WEST), (LEFT, WEST)),
    ((BOTTOM, WEST), (LEFT, SOUTH)),
)


class Net(ListedGrid):
    """A cube that has been cut open and laid flat, so that its cut edges are a border."""

    name = "cube"
    one_size = True
    cells_per_square = 6
    joined: tuple[Any, ...] = FOLDS

    def __init__(self, width: int, height: int) -> None:
        """`height` is the number of cells along an edge, and `width` is not used."""
        GRAPH_CELLS.check(6 * height * height, "width")
        super().__init__(6 * height * height, 1)
        self.edge, self._sheet = height, Square(3 * height, 4 * height)

    @classmethod
    def fitting(cls, width: int, aspect: float) -> Self:
        return cls(width, width)

    @property
    def dimensions(self) -> tuple[int, int]:
        return self.edge, self.edge

    @property
    def size(self) -> str:
        return str(self.edge)

    @property
    def connected(self) -> bool:
        return True

    @property
    def extent(self) -> tuple[float, float]:
        return self._sheet.extent

    @property
    def area(self) -> float:
        return self.count

    @cached_property
    def names(self) -> list[tuple[int, int, int]]:
        return [*product(range(6), range(self.edge), range(self.edge))]

    def name_of(self, cell: Cell) -> Any:
        return tuple(self.names_of(np.array(cell)).tolist())

    def names_of(self, cells: IntArray) -> Any:
        face, rest = np.divmod(cells[..., 1], self.edge**2)
        return np.stack([face, *np.divmod(rest, self.edge)], axis=-1)

    @cached_property
    def points(self) -> FloatArray:
        rows, columns = self._on_sheet(np.arange(self.count))
        return np.stack(self._sheet.centres(rows, columns), axis=1)

    def _on_sheet(self, cells: IntArray) -> tuple[IntArray, IntArray]:
        """The rows and columns of these cells in the rectangle that the net is cut from."""
        face, rest = np.divmod(cells, self.edge**2)
        rows, columns = np.divmod(rest, self.edge)
        return rows + self.edge * IN_NET[face, 0], columns + self.edge * IN_NET[face, 1]

    @cached_property
    def whole(self) -> Graph:
        """Cell i has the sides from 4i, by direction."""
        row = 4 * self.edge  # sides
        # Fresh memory is most of the cost, and one large block is the likeliest to be reused.
        beyond, twin = np.empty((2, 4 * self.count), np.int32)
        within = np.add.outer(np.arange(0, row, 4), (SOUTH - row, WEST + 4, NORTH + row, EAST - 4))
        starts = np.arange(0, len(twin), row, dtype=np.int32)
        np.add.outer(starts, within.astype(np.int32).ravel(), out=twin.reshape(-1, row))
        for one, other in self._facing(CUTS):
            twin[one] = twin[other] = -1
        for one, other in self._facing(self.joined):
            twin[one], twin[other] = other, one
        np.right_shift(twin, 2, out=beyond)
        first = np.arange(0, len(twin) + 1, 4, dtype=np.int64)
        directions = np.tile(np.arange(row).astype(np.uint8) % 4, len(starts))
        return Graph(self, np.arange(self.count, dtype=np.int32), first, beyond, twin, directions)

    def _facing(self, edges: tuple[Any, ...]) -> Iterator[tuple[IntArray, IntArray]]:
        """For each edge, the sides along it on one face, and their twins on the other."""
        for one, other in edges:
            yield self._along(*one), self._along(*other)[::-1]

    def _along(self, face: int, direction: int) -> IntArray:
        """The sides that make up one side of a face, clockwise."""
        up, last = np.arange(self.edge), self.edge - 1
        rows, columns = ((0, up), (up, last), (last, up[::-1]), (up[::-1], 0))[direction]
        return np.asarray(4 * ((face * self.edge + rows) * self.edge + columns) + direction)

    @property
    def corner_count(self) -> int:
        return self._sheet.corner_count

    def corners(self, numbers: IntArray) -> FloatArray:
        return self._sheet.corners(numbers)

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, int]:
        return self._sheet.side(direction, *self._on_sheet(columns))


class Cube(Net):
    """A net whose cut edges are joined again, as seams."""

    joined = *FOLDS, *CUTS
    folds = True

    @cached_property
    def flat(self) -> Net:
        return Net(*self.dimensions)

    @cached_property
    def cut_sides(self) -> IntArray:
        """The (7 × edge, 2) twins that face each other over the cuts, going round the net."""
        return np.concatenate([np.stack(pair, axis=1) for pair in self._facing(CUTS)])

    def pattern(self) -> Pattern:
        """Its graph in brief. The cells that are on no edge all share the first model."""
        pairs = np.hstack([np.stack(pair) for pair in self._facing(self.joined)])
        sides, twins = np.hstack([pairs, pairs[::-1]])
        rim, which = np.unique(sides // 4, return_inverse=True)
        inner = (-self.edge, SOUTH), (1, WEST), (self.edge, NORTH), (-1, EAST)
        links = np.tile(inner, (len(rim) + 1, 1, 1))
        links[which + 1, sides % 4] = np.column_stack([twins // 4 - sides // 4, twins % 4])
        models = np.zeros(self.count, np.int32)
        models[rim] = np.arange(1, len(links))
        return Pattern(models, np.full(len(links), 4), links.reshape(-1, 2))

    def seam_sides(self, graph: Graph) -> BoolArray:
        sides = 4 * graph.places[graph.cell] + graph.direction
        return np.asarray((graph.beyond >= 0) & np.isin(sides, self.cut_sides))

    def seen_from(self, cells: IntArray, neighbours: IntArray) -> Any:
        ways = self.whole.beyond.reshape(-1, 4)[cells] == neighbours[:, None]
        return self.whole.centres[cells] + STEPS[ways.argmax(axis=1)]

    def opposite_faces(self) -> tuple[IntArray, IntArray]:
        """The cells of the top and of the bottom, but for those on an edge if there are others.

        The bottom's come last row first, so that a level's two ends lie far apart.
        """
        inner = slice(1, -1) if self.edge > 2 else slice(None)
        faces = np.arange(self.count).reshape(6, self.edge, self.edge)[:, inner, inner]
        return faces[TOP].ravel(), faces[BOTTOM, ::-1].ravel()
