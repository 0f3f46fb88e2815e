"""Floors of one flat grid, one above another. A stair is a side that leads up or down."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import ceil, isqrt
from typing import Any

import numpy as np

from .graph import Graph
from .grid import BoolArray, ByteArray, Cell, FloatArray, Grid, IntArray
from .listed import ListedGrid

MOST_FLOORS = 16
SCREEN = 4 + 3j  # the proportions that the floors are arranged for, unless there is a page


class Floors(ListedGrid):
    """Copies of a flat grid, the `plan`, that lie side by side on the page.

    Cells are numbered floor by floor, and each has its name on the plan after its floor. A cell's
    sides are those that it has on the plan, then one up and one down where there is a floor. A
    maze opens few of those, and they are its stairs.

    >>> from kuwinda.grids import make_grid
    >>> Floors(make_grid("square", 3, 2), 2).name_of((0, 10))
    (1, 1, 1)
    """

    def __init__(self, plan: Grid, floors: int, room: complex = SCREEN) -> None:
        self._plan, self.floors, self._room = plan, floors, room
        self.name, self.pitch = plan.name, plan.pitch  # type: ignore[misc]
        self.one_size, self.stretch = plan.one_size, plan.stretch  # type: ignore[misc]
        self.per_floor, self.seed = plan.count, plan.seed
        super().__init__(floors * plan.count, 1)

    @property
    def plan(self) -> Grid:
        return self._plan

    @property
    def dimensions(self) -> tuple[int, int]:
        return self.plan.dimensions

    @property
    def size(self) -> str:
        return self.plan.size

    @property
    def connected(self) -> bool:
        return self.plan.connected

    @property
    def digest(self) -> bytes:  # type: ignore[override]
        return self.plan.digest

    def with_seed(self, seed: int) -> "Floors":
        return self if self.seed is None else Floors(self.plan.with_seed(seed), self.floors)

    @cached_property
    def plan_graph(self) -> Graph:
        return self.plan.graph()

    @cached_property
    def _places(self) -> IntArray:
        """Where each cell of a floor is in the plan's flattened array."""
        return np.flatnonzero(self.plan.cells())

    def stacked(self, mask: BoolArray | None) -> BoolArray | None:
        """The mask that gives every floor this mask of the plan."""
        return None if mask is None else np.tile(mask.take(self._places), (1, self.floors))

    def on_floor(self, values: Any, floor: int) -> Any:
        """One floor's part of an array that has a value for each cell, in the plan's shape."""
        part = np.zeros(self.plan.shape, values.dtype)
        part.flat[self._places] = values.reshape(self.floors, -1)[floor]
        return part

    def lifted(self, cell: Cell, floor: int) -> Cell:
        """The cell that is at a cell of the plan, on a floor."""
        number = int(np.searchsorted(self._places, self.plan.place_of(cell)))
        return 0, floor * self.per_floor + number

    def lowered(self, numbers: IntArray) -> tuple[IntArray, IntArray]:
        """The floors of the cells with these numbers, and their (row, column) on the plan."""
        floors, numbers = np.divmod(numbers, self.per_floor)
        return floors, self.plan.cells_at(self._places[numbers])

    @property
    def names(self) -> Sequence[Hashable]:
        return [*map(tuple, self.names_of(self.cells_at(np.arange(self.count))).tolist())]

    def name_of(self, cell: Cell) -> Any:
        return tuple(self.names_of(np.array(cell)).tolist())

    def names_of(self, cells: IntArray) -> Any:
        floors, on_plan = self.lowered(cells[..., 1].ravel())
        names = np.column_stack([floors, self.plan.names_of(on_plan)])
        return names.reshape(*cells.shape[:-1], names.shape[1])

    def _stair_counts(self) -> list[int]:
        """How many sides up or down the cells of each floor have."""
        return [1, *[2] * (self.floors - 2), 1]

    @property
    def passages_shape(self) -> tuple[int, int]:
        flat_sides = self.floors * len(self.plan_graph.beyond)
        return 1, flat_sides + sum(self._stair_counts()) * self.per_floor

    @cached_property
    def whole(self) -> Graph:
        plan, count = self.plan_graph, self.per_floor
        degrees = (np.diff(plan.first) + np.array(self._stair_counts())[:, None]).ravel()
        first = np.append(0, degrees.cumsum())
        beyond, twin = np.empty((2, first[-1]), np.int32)
        is_border, cells = plan.beyond < 0, np.arange(count)
        for floor in range(self.floors):
            sides = self._flat_sides(floor)
            beyond[sides] = np.where(is_border, -1, plan.beyond + floor * count)
            twin[sides] = np.where(is_border, -1, sides[plan.twin])
            if floor:
                below, above = cells + (floor - 1) * count, cells + floor * count
                up, down = first[below + 1] - 1 - (floor > 1), first[above + 1] - 1
                beyond[up], beyond[down], twin[up], twin[down] = above, below, down, up
        direction = np.arange(first[-1], dtype=np.int32) - first[:-1].astype(np.int32).repeat(
            degrees
        )
        return Graph(self, np.arange(self.count), first, beyond, twin, direction)

    def _flat_sides(self, floor: int) -> IntArray:
        """The numbers that the plan's sides have on a floor."""
        plan, counts = self.plan_graph, self._stair_counts()
        before = floor * len(plan.beyond) + sum(counts[:floor]) * self.per_floor
        return np.asarray(before + np.arange(len(plan.beyond)) + counts[floor] * plan.cell)

    def is_stair(self, graph: Graph) -> BoolArray:
        """Which sides of one of its graphs lead up or down."""
        floors = graph.places // self.per_floor
        return np.asarray((graph.beyond >= 0) & (floors[graph.cell] != floors[graph.beyond]))

    def _feet(self, passages: ByteArray) -> IntArray:
        """The number of the cell at the foot of each of a maze's stairs, in order."""
        last = self.whole.first[1 : 1 + self.count - self.per_floor] - 1
        last[self.per_floor :] -= 1  # past the side that leads down
        return np.flatnonzero(passages[0, last])

    def stair_cells(self, passages: ByteArray) -> IntArray:
        """The numbers of the cells at the foot and the head of each stair, as (n, 2)."""
        return self._feet(passages)[:, None] + (0, self.per_floor)

    def floor_passages(self, passages: ByteArray, floor: int) -> ByteArray:
        """A floor of a maze, as passages of the plan."""
        return self.plan.passages(self.plan_graph, passages[0, self._flat_sides(floor)] != 0)

    def arranged(self, room: complex) -> "Floors":
        """The same grid, with its floors in the rows and columns that best fill this room."""
        return Floors(self.plan, self.floors, room)

    @property
    def gap(self) -> int:
        """The space between two floors on the page, which has room for a name and an arrow."""
        return max(2, (isqrt(self.per_floor) + 8) // 6)

    @cached_property
    def offsets(self) -> FloatArray:
        """The (floors, 2) positions of the floors' top left corners. They are whole numbers."""
        across, down = (ceil(round(length, 3)) + self.gap for length in self.plan.extent)

        def cell_size(columns: int) -> float:
            rows = -(-self.floors // columns)
            return min(self._room.real / (columns * across), self._room.imag / (rows * down))

        rows = -(-self.floors // max(range(self.floors, 0, -1), key=cell_size))
        row, column = np.divmod(np.arange(self.floors), -(-self.floors // rows))
        return np.stack([column * across, row * down + self.gap // 2], axis=1, dtype=np.float64)

    @property
    def extent(self) -> tuple[float, float]:
        across, down = (self.offsets.max(axis=0) + self.plan.extent).tolist()
        return across, down

    @cached_property
    def points(self) -> FloatArray:
        centres = np.stack(self.plan.centres(*self.plan.cells_at(self._places).T), axis=1)
        return np.asarray(self.offsets[:, None] + centres).reshape(-1, 2)

    @property
    def corner_count(self) -> int:
        return self.floors * self.plan.corner_count

    def corners(self, numbers: IntArray) -> FloatArray:
        floors, numbers = np.divmod(numbers, self.plan.corner_count)
        return np.asarray(self.plan.corners(numbers) + self.offsets[floors])

    def side(
        self, direction: int, rows: IntArray, columns: IntArray
    ) -> tuple[IntArray, IntArray, IntArray]:
        """A side's corners and heading. One that leads up or down has no length."""
        plan, (floors, cells) = self.plan_graph, np.divmod(columns, self.per_floor)
        is_flat = plan.first[cells] + direction < plan.first[cells + 1]
        sides = plan.first[cells] + direction * is_flat
        tails, heads = plan.corners[sides].T + floors * self.plan.corner_count
        return tails, np.where(is_flat, heads, tails), self._headings[sides]

    @cached_property
    def _headings(self) -> IntArray:
        plan, headings = self.plan_graph, np.zeros(len(self.plan_graph.beyond), np.int64)
        for direction in range(int(plan.direction.max()) + 1):
            ours = plan.direction == direction
            cells = self.plan.cells_at(plan.places[plan.cell[ours]])
            headings[ours] = self.plan.side(direction, *cells.T)[2]
        return headings

    def bends(self, points: FloatArray) -> FloatArray | None:
        if not self.plan.round:
            return None
        middles = (self.offsets + np.divide(self.plan.extent, 2)) @ (1, 1j)
        floors = abs((points @ (1, 1j))[:, None] - middles).argmin(axis=1)
        return self.plan.bends(points - self.offsets[floors])
