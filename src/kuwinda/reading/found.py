"""What a reader finds: a maze, the marks for its ends, and where its cells lie in the file."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..analysis.ends import apply_ends, choose_ends, ensure_ends, solution
from ..analysis.layout import Layout
from ..analysis.paths import distances
from ..analysis.tiles import beside
from ..errors import KuwindaError, collecting_warnings
from ..grids import Cell
from ..grids.grid import BoolArray, ByteArray, FloatArray, IntArray
from ..grids.square import Square
from ..messages import Message, Name
from ..recipes.options import READING
from .questions import Rival, Unclear

Warp = Callable[[FloatArray], FloatArray]


class NoPath(KuwindaError):
    """The file was read, but its maze has no way through."""


class MarkedEnds(NamedTuple):
    """The start and the goals that a file marks, such as with S and F."""

    start: Cell | None = None
    goals: Sequence[Cell] = ()
    others: Sequence[Cell] = ()  # symbols that lie in its passages, and have no known meaning

    def moved(self, move: Callable[[Cell], Cell]) -> "MarkedEnds":
        return MarkedEnds(
            self.start and move(self.start), [*map(move, self.goals)], [*map(move, self.others)]
        )

    @property
    def places(self) -> list[Cell]:
        return [*filter(None, [self.start]), *self.goals]


NO_MARKS = MarkedEnds()


class Reading(NamedTuple):
    """A maze read from a file, with the map from its cells back to the file's positions."""

    layout: Layout
    rows: Any  # where each row of cells lies in the file
    columns: Any
    reach: float = 0  # how far from a cell a position may be, and still mean that cell
    note: Message | None = None  # how the file became cells
    warp: Warp | None = None  # for a picture, from those rows and columns to its pixels
    doors: Sequence[Cell] = ()  # and the cells that a pixel outside its walls may mean
    # Where walls are tiles between cells: how many tiles down and right of its cell each end is.
    end_offsets: tuple[Cell, Cell] | None = None
    rivals: Sequence[Rival] = ()  # other ways to read it
    unsure_ends: Callable[[], Unclear] | None = None  # the question, unless the user gives both
    kept: Mapping[str, Any] = {}  # what else it has, as options for writing a file of its kind

    def positions(self, cells: IntArray) -> IntArray:
        """The file's own (row, column) for each of these cells."""
        places = np.stack([self.rows[cells[:, 0]], self.columns[cells[:, 1]]], axis=1)
        return np.asarray(self.warp(places) if self.warp else places).astype(np.int64)

    def cell_at(self, position: Cell, option: str) -> Cell:
        cells = np.argwhere(self.layout.cells())
        away = np.hypot(*(self.positions(cells) - np.array(position, float)).T)
        if self.warp and not self._covers(cells[away.argmin()], position):
            cells = np.array(self.doors, np.int64).reshape(-1, 2)
            away = np.hypot(*(self.positions(cells) - np.array(position, float)).T)
        if away.min(initial=np.inf) > self.reach:
            raise outside_the_maze(option, position)
        row, column = cells[away.argmin()].tolist()
        return row, column

    def _covers(self, cell: IntArray, pixel: Cell) -> bool:
        """Whether a pixel lies in a cell or on one of its walls."""
        assert self.warp
        place = np.array([self.rows[cell[0]], self.columns[cell[1]]])
        middle, *beside = self.warp(place + np.array([(0, 0), (1, 0), (0, 1)]))
        return bool(abs(np.linalg.solve((beside - middle).T, pixel - middle)).max() < 0.8)

    def tile_length(self, path: IntArray) -> int | None:
        """A path's moves from tile to tile, if tiles became cells with walls between them."""
        if self.end_offsets is None or not len(path):
            return None
        start, finish = 2 * path[[0, -1]] + self.end_offsets
        # An end in a doorway may lie past its own cell, so the way goes straight to the next.
        way = np.concatenate([[start], 2 * path[1:-1], [finish]])
        return int(abs(np.diff(way, axis=0)).sum())

    def _offset(self, position: Cell, cell: Cell) -> Cell:
        """How many tiles a position in the file is from a cell."""
        if self.warp:
            return 0, 0
        down, right = (
            round(2 * (at - lines[index]) / np.diff(lines).max(initial=2))
            for at, index, lines in zip(position, cell, (self.rows, self.columns), strict=True)
        )
        return down, right

    def with_ends_at(self, given: Mapping[str, Any]) -> "Reading":
        """This reading with the ends that `start_at` and `finish_at` give.

        An end that is left out stays as it was.
        """
        places = {name: READING[name].check(given.get(name)) for name in ("start_at", "finish_at")}
        start, finish = (at and self.cell_at(at, name) for name, at in places.items())
        if not (start or finish):
            return self
        marks = MarkedEnds(start, [finish] if finish else [])
        layout = with_marked_ends(self.layout, marks, self.layout.ends or ())
        if not (self.end_offsets and layout.ends):
            return self._replace(layout=layout)
        kept = dict(zip(self.layout.ends or (), self.end_offsets, strict=False))
        first, last = (
            self._offset(at, cell) if at else kept.get(cell, (0, 0))
            for at, cell in zip(places.values(), layout.ends, strict=True)
        )
        return self._replace(layout=layout, end_offsets=(first, last))


def settled(reading: Reading, given: Mapping[str, Any]) -> Reading:
    """Give a reading the ends in `start_at` and `finish_at`, and ask if a guess decides its way."""
    main = reading.with_ends_at(given)
    if reading.unsure_ends and count_given(given) < 2:
        raise reading.unsure_ends()
    for question, read in reading.rivals:
        try:
            with collecting_warnings():
                other = read().with_ends_at(given)
        except KuwindaError:
            continue
        if (theirs := _answer(other, given)) and theirs != _answer(main, given):
            raise Unclear(question)
    return main


def count_given(given: Mapping[str, Any]) -> int:
    """How many of the two ends the user chose."""
    names = ("start", "start_at", "ends_rule"), ("finish", "finish_at", "ends_rule")
    return sum(any(given.get(name) is not None for name in each) for each in names)


def _answer(reading: Reading, given: Mapping[str, Any]) -> set[Cell] | None:
    """The file's positions that the solution passes, or None if there is none."""
    try:
        path = solution(ensure_ends(apply_ends(reading.layout, given)))
    except KuwindaError:
        return None
    places = reading.positions(path)
    between = (places[1:] + places[:-1]) // 2  # where one reading has cells, and another walls
    return {(row, column) for row, column in np.vstack([places, between]).tolist()}


def outside_the_maze(option: str, place: Cell) -> KuwindaError:
    return KuwindaError(
        "{end} {place} is in a wall or outside the maze", option, end=Name(option), place=place
    )


def as_it_is(layout: Layout) -> Reading:
    """Wrap a layout as a `Reading`, for a file whose positions are the cells themselves."""
    return Reading(layout, np.arange(layout.grid.height), np.arange(layout.grid.width))


def square_layout(passages: ByteArray, cells: BoolArray) -> Layout:
    grid = Square(cells.shape[1], cells.shape[0])
    return Layout(grid, np.ascontiguousarray(passages), None if cells.all() else cells.copy())


def with_marked_ends(layout: Layout, marks: MarkedEnds, gaps: Sequence[Cell]) -> Layout:
    """Give a layout its ends: from marks, else the first and last gap, else the farthest cell."""
    start, goals, _ = marks
    spare = [gap for gap in gaps if gap != start and gap not in goals]
    if start is None and spare:
        start = spare.pop(0)
    goals = goals or spare[-1:]
    if start is None and not goals:
        return layout
    if not all(layout.cells()[cell] for cell in (start, *goals) if cell):
        raise KuwindaError("an end that it marks lies in a wall")
    if start and len(goals) > 1:
        goals = [goals[int(distances(layout, start)[tuple(np.array(goals).T)].argmin())]]
    return layout._replace(ends=choose_ends(layout, None, start, goals[0] if goals else None))


def label_components(places: BoolArray) -> tuple[IntArray, IntArray]:
    """Label the connected components of the true places, and return their sizes too.

    Labels count from 1 in row order, and 0 is for a false place.
    """
    from ..masks.islands import label

    return label(Square(places.shape[1], places.shape[0]), np.ascontiguousarray(places))


def touching(places: BoolArray, beyond: bool = False) -> BoolArray:
    """The places that share a side with a true one. Off the array, all is as `beyond`."""
    north, east, south, west = beside(places, beyond)
    return np.asarray(north | east | south | west)
