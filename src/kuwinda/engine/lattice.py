"""A grid as the engine sees it: numbered slots, and a table that leads to their neighbours."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

MOST_SIDES = 6  # a cell is one byte: a bit for each side, and two flags


class Link(NamedTuple):
    """The step from (row, column) to its neighbour at (row + down, column * scale + right).

    The new column is always a whole number.
    """

    down: int
    right: float
    back: int  # the direction that returns
    scale: float = 1


class CellKind(NamedTuple):
    """Cells whose neighbours lie alike: one link per direction, or None for no such side."""

    links: Sequence[Link | None]
    row: int = 0  # where a link scales the column, the one row that these cells are in


class Tiling(Protocol):
    """What the engine needs of a grid."""

    @property
    def shape(self) -> tuple[int, int]: ...

    @property
    def rectilinear(self) -> bool: ...

    @property
    def kinds(self) -> Sequence[CellKind]: ...

    def paint_kinds(self, out: NDArray[np.uint8]) -> None:
        """Write each cell's kind, counting from 1, into an array of zeros."""


def _choices() -> NDArray[np.uint8]:
    """For each sixtieth of a draw's range and each set of ways, the direction picked."""
    closed = 1 - (np.arange(64)[:, None] >> np.arange(6) & 1)
    open_first = np.argsort(closed, axis=1, kind="stable")
    nth = np.arange(60)[:, None] * (6 - closed.sum(axis=1)) // 60
    return np.ascontiguousarray(open_first[np.arange(64), nth], np.uint8)


class Lattice:
    """Numbers a grid's cells by rows, or by columns so that a hunt by columns also scans forward.

    A border of empty slots lets a loop look at any neighbour without a bounds check. Loops that
    only follow passages need none, and then a slot is an index into the flattened grid.
    """

    choices = _choices()
    slot_mask = 0  # -1 where each slot has a row of the table to itself
    is_graph = False  # or else it is a `Network`, and has these three
    first: NDArray[np.int64] = np.zeros(1, np.int64)
    beyond: NDArray[np.int32] = np.zeros(1, np.int32)
    twin: NDArray[np.int32] = beyond

    def __init__(
        self,
        tiling: Tiling,
        *,
        border: bool = True,
        by_columns: bool = False,
        tunnels: bool = False,
    ) -> None:
        self.height, self.width = tiling.shape
        self.by_columns = by_columns
        lines, length = tiling.shape[::-1] if by_columns else tiling.shape
        self.stride = length + border  # one empty slot serves a line's end and the next's start
        self.origin = (self.stride + 1) * border
        self.size = lines * self.stride + 2 * self.origin
        self.row_step, self.column_step = (1, self.stride) if by_columns else (self.stride, 1)

        kinds = tiling.kinds
        self.degree = max(len(kind.links) for kind in kinds)
        if self.degree > MOST_SIDES:
            raise ValueError(f"a cell may have {MOST_SIDES} sides at most, not {self.degree}")
        self.table = self._tabulate(kinds)
        if tiling.rectilinear and (len(kinds) == 1 or tunnels or not border):
            # Directions 4 to 7 are tunnels, two cells long. None crosses a seam.
            steps = -self.row_step, self.column_step, self.row_step, -self.column_step
            self.table[1:, 4:, :3] = [(2, 4 * step, 4 + (d ^ 2)) for d, step in enumerate(steps)]
        self.table[0, :, 3] = self.table[1, :, 1] // 2  # no cell has kind 0, so `beside` may use it
        self.uniform = len(kinds) == 1 and self.degree == 4
        self.kind_mask = 0 if self.uniform else -1  # all cells then share the kind in slot 0
        self.kinds = np.ones(1, np.uint8) if self.uniform else self.blank()
        if not self.uniform:
            tiling.paint_kinds(self.view(self.kinds))

    def _tabulate(self, kinds: Sequence[CellKind]) -> NDArray[np.int64]:
        """Turn each link into `slot -> (slot * a + b) / 2`. A missing side leads to slot 0."""
        table = np.zeros((len(kinds) + 1, 8, 4), np.int64)
        for number, kind in enumerate(kinds, 1):
            first = self.slot(kind.row, 0)
            for direction, link in enumerate(kind.links):
                if link:
                    shift = link.down * self.row_step + link.right * self.column_step
                    shift += first * (1 - link.scale)
                    table[number, direction, :3] = 2 * link.scale, 2 * shift, link.back
            table[number, 0, 3] = len(kind.links)
        return table

    def kind_offsets(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """What `square_offsets` gives, but for each kind of cell, and sets of six directions.

        A missing side's offset is 0. A kind has eight places, and its last is 1 if it has a link
        that scales the column, so that offsets cannot serve.
        """
        scales, offsets = self.table[..., 0], self.table[..., 1] // 2
        is_side = self.table[:, :6, :2].any(axis=2)
        offsets[:, 7] = (is_side & (scales[:, :6] != 2)).any(axis=1)
        sets = np.arange(64)[:, None] >> np.arange(6) & 1
        return offsets, np.where(sets, offsets[:, None, :6], 2**40).min(axis=2)

    def square_offsets(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """How far a square's neighbours' slots are: by direction, and the least of each set.

        A set of directions is four bits. The empty set's offset is beyond any slot.
        """
        offsets = self.table[1, :4, 1] // 2
        sets = np.arange(16)[:, None] >> np.arange(4) & 1
        return offsets, np.where(sets, offsets, 2**40).min(axis=1)

    def blank(self) -> NDArray[np.uint8]:
        return np.zeros(self.size, np.uint8)

    def filled(self, value: int, mask: NDArray[np.bool_] | None = None) -> NDArray[np.uint8]:
        """One byte a slot: `value` where there is a cell and 0 elsewhere."""
        slots = self.blank()
        if mask is not None:
            self.view(slots)[...] = mask
        elif self.uniform:
            self.view(slots)[...] = value
            return slots
        else:
            np.not_equal(self.kinds, 0, out=slots.view(np.bool_))
        slots *= value
        return slots

    def view(self, slots: NDArray[Any]) -> NDArray[Any]:
        """The (height, width) array that lies within the slots."""
        lines = slots[self.origin : self.size - self.origin].reshape(-1, self.stride)
        return lines[:, : self.height].T if self.by_columns else lines[:, : self.width]

    def slot(self, row: int, column: int) -> int:
        return self.origin + row * self.row_step + column * self.column_step

    def cell(self, slot: int) -> tuple[int, int]:
        line, place = divmod(slot - self.origin, self.stride)
        return (place, line) if self.by_columns else (line, place)


class Network(Lattice):
    """A graph of any degree, whose cells are one row of slots.

    Cell i has the sides from `first[i]` up to `first[i + 1]`. A maze's passages on it are a byte
    for each side, where a lattice has one for each cell.
    """

    is_graph = uniform = True
    by_columns = False
    height = column_step = 1
    origin = kind_mask = 0
    kinds, table = np.zeros(1, np.uint8), np.zeros(1, np.int64)

    def __init__(self, first: NDArray[Any], beyond: NDArray[Any], twin: NDArray[Any]) -> None:
        self.size = self.width = self.stride = self.row_step = len(first) - 1
        self.degree = int(np.diff(first).max())
        self.first = np.asarray(first, np.int64)
        self.beyond, self.twin = np.asarray(beyond, np.int32), np.asarray(twin, np.int32)


class Pattern(Network):
    """A graph in which each cell has the sides of one of a few models.

    `links` has a row for each side of each model in turn: how much later the cell beyond it is, or
    0 for none, and which of that cell's sides leads back. Those are its `beyond` and its `twin`.
    """

    def __init__(self, models: NDArray[Any], degrees: NDArray[Any], links: NDArray[Any]) -> None:
        super().__init__(np.append(0, degrees.cumsum()), *links.T.copy())
        self.models = models
        self.size = self.width = self.stride = self.row_step = len(models)

    def side_count(self) -> int:
        return int(np.diff(self.first).astype(np.uint8)[self.models].sum())


class Wiring(Lattice):
    """A graph whose cells have six sides at most, in a form that the loops for rows can use.

    `neighbours` has six cells or -1 for each cell, and `backs` the direction that returns.
    """

    uniform = by_columns = False
    height = origin = column_step = 1
    kind_mask = slot_mask = -1
    degree = MOST_SIDES

    def __init__(self, neighbours: NDArray[Any], backs: NDArray[Any]) -> None:
        self.width = self.stride = self.row_step = len(neighbours)
        self.size = self.width + 2
        self.kinds = np.pad(np.ones(self.width, np.uint8), 1)
        self.table = np.zeros((self.size, 8, 4), np.int64)
        self.table[2:, :MOST_SIDES, 1], self.table[2:, :MOST_SIDES, 2] = 2 * neighbours + 2, backs
        self.table[2:, 0, 3] = MOST_SIDES
