"""What every grid tells: its cells, their neighbours, and where they lie on the page."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ..engine.lattice import CellKind, Lattice
from ..errors import KuwindaError
from .graph import Graph

Cell = tuple[int, int]
IntArray = NDArray[np.integer[Any]]
FloatArray = NDArray[np.float64]
BoolArray = NDArray[np.bool_]
ByteArray = NDArray[np.uint8]

SAMPLE_ROWS = 6  # a pair of rows that repeats, with a pair above it and a pair below


def plain_bools(array: NDArray[Any]) -> BoolArray:
    """Convert to bools whose True is the byte 1.

    Pillow's is 255, and NumPy copies that as it is.
    """
    if array.dtype == np.bool_:
        array = array.view(np.uint8)
        if array.max(initial=0) <= 1:
            return array.view(np.bool_)
    return np.asarray(array != 0)


class Grid(ABC):
    """Cells of a given number and arrangement. `graph` lists them with their sides.

    Directions go clockwise round a cell. Positions are in cell sizes, x to the right and y down.
    Methods take arrays of rows and columns.
    """

    name: ClassVar[str]
    in_rows: ClassVar[bool] = True  # it is a `RowGrid`, whose mazes the byte engine can carve
    has_polygons: ClassVar[bool] = True  # or else its cells are points, and it has no walls
    rectilinear: ClassVar[bool] = False  # cells are squares, so the maze is also an array of tiles
    pitch: float = 1  # the least distance between two cells' centres
    round: ClassVar[bool] = False  # rows are rings
    folds: ClassVar[bool] = False  # it lies on the page as the net of a solid
    repeats: ClassVar[bool] = False  # each row's cells lie as those two rows before it do
    one_size: ClassVar[bool] = False  # its size is one number, n
    cells_per_square: ClassVar[int] = 1  # it then has about this many times n² cells
    stretch: ClassVar[int] = 1  # how many columns are about as wide as a row is high
    seed: int | None = None  # what its cells follow from, if they are random
    digest: bytes = b""  # tells it from any other grid of its name and size
    floors: int = 1  # with more, it is a `Floors`
    wrap: str | None = None  # which of its opposite edges are joined: one of `WRAPS`

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    @classmethod
    def fitting(cls, width: int, aspect: float) -> Self:
        """The grid of this width whose height on the page is nearest `aspect` times its width."""
        across, one_row = cls(width, 1).extent
        pitch = cls(width, 2).extent[1] - one_row
        return cls(width, max(1, int((across * aspect - one_row) / pitch + 1.5)))

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def passages_shape(self) -> tuple[int, int]:
        return self.shape

    @property
    def dimensions(self) -> tuple[int, int]:
        """The width and height that make this grid."""
        return self.width, self.height

    @property
    def size(self) -> str:
        """The size as it is typed."""
        return "{}x{}".format(*self.dimensions)

    @property
    def count(self) -> int:
        return self.width * self.height

    @property
    def connected(self) -> bool:
        return True

    @property
    def flat(self) -> "Grid":
        """The grid as it lies on the page, where no edge is joined to another."""
        return self

    def with_seed(self, seed: int) -> "Grid":
        """The grid for a maze of this seed. Most are the same for every seed."""
        return self

    @property
    def has_seams(self) -> bool:
        """Whether any cells are neighbours over a seam, and so lie apart on the page."""
        return bool(self.wrap) or self.folds

    @property
    def longest_step(self) -> float:
        """In cell sizes on the page. A move that is longer takes a seam or a stair."""
        return 2.1 if self.has_seams or self.floors > 1 else np.inf

    def seam_sides(self, graph: Graph) -> BoolArray:
        """Which sides of one of its graphs lead over a seam."""
        return np.zeros(len(graph.beyond), np.bool_)

    def opposite_faces(self) -> tuple[IntArray, IntArray] | None:
        """The places where a solid's start may be, and those where its finish may."""
        return None

    def seen_from(self, cells: IntArray, neighbours: IntArray) -> Any:
        """Where neighbours seem to lie from some cells, as x + yj. Both are given as places."""
        x, y = self.centres(*self.cells_at(neighbours).T)
        return x + 1j * y

    @property
    def area(self) -> float:
        """How much of the page its cells take, nearly enough."""
        across, down = self.extent
        return across * down

    @property
    def plan(self) -> "Grid":
        """The grid of one floor."""
        return self

    def sample(self) -> tuple[Self, int]:
        """A grid that `repeats`, cut short, and how many more copies of rows 2 and 3 it has whole.

        Those two rows touch no cell that the top or the bottom has changed.
        """
        width, height = self.dimensions
        repeats = max(0, (height - SAMPLE_ROWS) // 2)
        return type(self)(width, height - 2 * repeats) if repeats else self, repeats

    def cells(self) -> BoolArray:
        """Which places in the (height, width) array are cells."""
        return np.ones(self.shape, np.bool_)

    def place_of(self, cell: Cell) -> int:
        """A cell's place in the flattened array."""
        return cell[0] * self.width + cell[1]

    def cells_at(self, places: IntArray, dtype: Any = np.int64) -> IntArray:
        """The (row, column), along a new last axis, of places in the flattened array."""
        rows = places // self.width
        return np.stack([rows, places - rows * self.width], axis=-1, dtype=dtype, casting="unsafe")

    def name_of(self, cell: Cell) -> Any:
        """What users call a cell."""
        return cell

    def names_of(self, cells: IntArray) -> Any:
        """What users call each (row, column) along an array's last axis."""
        return cells

    def cell_named(self, name: Any, option: str) -> Any:
        """The (row, column), unchecked, of the cell that a user names for this option."""
        return name

    @property
    def by_rows(self) -> "RowGrid":
        """This grid, for work on rows and columns. A grid that has none is refused."""
        raise KuwindaError("this needs a `grid` whose cells are in rows and columns", "grid")

    @abstractmethod
    def lattice(self) -> Lattice:
        """The engine's view of it, for following passages. A slot is a cell's place."""

    @abstractmethod
    def graph(self, mask: BoolArray | None = None) -> Graph:
        """The graph of its cells, or of a mask's."""

    @abstractmethod
    def open_sides(self, graph: Graph, passages: ByteArray) -> BoolArray:
        """Which sides of one of its graphs a maze's passages go through."""

    @abstractmethod
    def passages(self, graph: Graph, is_open: BoolArray) -> ByteArray:
        """The passages of the maze in which these sides of one of its graphs are open."""

    @property
    @abstractmethod
    def extent(self) -> tuple[float, float]:
        """The width and height on the page."""

    @abstractmethod
    def centres(self, rows: IntArray, columns: IntArray) -> tuple[FloatArray, FloatArray]:
        """The x and y of these cells' centres. The arguments may broadcast."""

    def centres_in_bands(self) -> Iterator[tuple[slice, FloatArray, FloatArray]]:
        """Every place's x and y, some rows at a time to keep the floats few. They may broadcast."""
        columns, band = np.arange(self.width)[None, :], max(1, 2**16 // self.width)
        for top in range(0, self.height, band):
            rows = np.arange(top, min(top + band, self.height))[:, None]
            yield slice(top, top + band), *self.centres(rows, columns)

    @property
    def corner_count(self) -> int:
        """The number that every corner's own is below."""
        return 0

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, IntArray | int]:
        """The corners that a side runs from and to, clockwise, and its heading.

        Sides that meet with the same heading are one line or one arc.
        """
        raise TypeError(f"the cells of a {self.name} are not polygons")

    def corners(self, numbers: IntArray) -> FloatArray:
        """The (n, 2) positions of these corners."""
        return np.zeros((0, 2))[numbers]

    def bends(self, points: FloatArray) -> FloatArray | None:
        """The radius of the arc that arrives at each point, or None if all lines are straight.

        A radius is positive for clockwise and 0 for straight. No arc is over a sixth of a circle.
        """
        return None

    def route(self, cells: IntArray) -> FloatArray:
        """The points of a line along a path of (k, 2) cells."""
        return np.stack(self.centres(cells[:, 0], cells[:, 1]), axis=1)


class RowGrid(Grid):
    """A grid that works out each cell's neighbours from its row and column, and so stores nothing.

    A cell has at most six sides. Direction d is bit d of its byte in a maze's passages.
    """

    degree: ClassVar[int]  # how many directions there are
    kinds: Sequence[CellKind]  # the ways in which a cell's neighbours can lie

    @property
    def by_rows(self) -> Self:
        return self

    @abstractmethod
    def paint_kinds(self, out: ByteArray) -> None:
        """Write each cell's kind, counting from 1, into an array of zeros."""

    def kind_map(self) -> ByteArray:
        kinds = np.zeros(self.shape, np.uint8)
        self.paint_kinds(kinds)
        return kinds

    def sides(self) -> ByteArray:
        """For each cell, the bits of the directions in which it has a side."""
        bits = [sum(1 << d for d, link in enumerate(kind.links) if link) for kind in self.kinds]
        return np.array([0, *bits], np.uint8)[self.kind_map()]

    @cached_property
    def _links(self) -> NDArray[np.int32]:
        links = np.zeros((self.degree, 4, len(self.kinds) + 1), np.int32)
        for number, kind in enumerate(self.kinds, 1):
            for direction, link in enumerate(kind.links):
                if link:
                    entry = link.down, 2 * link.scale, 2 * link.right, link.back
                    links[direction, :, number] = entry
        return links

    def neighbours(
        self, direction: int, rows: IntArray, columns: IntArray, kinds: ByteArray
    ) -> tuple[IntArray, IntArray, IntArray]:
        """The row and column across a side of cells of these kinds, and the direction back.

        The place may be off the grid.
        """
        down, scale, right, back = self._links[direction].take(kinds, axis=1)
        return rows + down, (columns * scale + right) >> 1, back

    def lattice(self) -> Lattice:
        return Lattice(self, border=False)

    def graph(self, mask: BoolArray | None = None) -> Graph:
        places = np.flatnonzero(self.cells() if mask is None else mask)
        rows, columns = np.divmod(places, self.width)
        kinds, bits = self.kind_map().take(places), self.sides().take(places)
        numbers = np.full(self.height * self.width, -1, np.int32)
        numbers[places] = np.arange(len(places))
        beyond, back = np.empty((2, len(places), self.degree), np.int32)
        for way in range(self.degree):
            down, right, back[:, way] = self.neighbours(way, rows, columns, kinds)
            inside = (down >= 0) & (down < self.height) & (right >= 0) & (right < self.width)
            beyond[:, way] = np.where(
                inside, numbers.take(down * self.width + right, mode="clip"), -1
            )
        present = bits[:, None] >> np.arange(self.degree, dtype=np.uint8) & 1 != 0
        sides = present.cumsum(dtype=np.int32).reshape(present.shape) - 1
        across = beyond[present]
        twin = np.where(across >= 0, sides[across, back[present]], -1)
        first = np.append(0, sides[:, -1] + 1).astype(np.int64)
        return Graph(self, places, first, across, twin, np.nonzero(present)[1].astype(np.uint8))

    def open_sides(self, graph: Graph, passages: ByteArray) -> BoolArray:
        return np.asarray(passages.take(graph.places)[graph.cell] >> graph.direction & 1 != 0)

    def passages(self, graph: Graph, is_open: BoolArray) -> ByteArray:
        passages = np.zeros(self.shape, np.uint8)
        bits = is_open.view(np.uint8) << graph.direction
        starts = graph.first[:-1].astype(np.intp)  # 32-bit NumPy takes no wider indexes here
        passages.flat[graph.places] = np.add.reduceat(bits, starts, dtype=np.uint8)
        return passages
