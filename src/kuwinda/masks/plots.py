"""Marks out square plots for rooms, a cell apart. IDs depend on this, so it is frozen."""

from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids import Grid
from ..grids.floors import Floors
from ..grids.grid import BoolArray, IntArray

MAX_PLOT_SIDE = 12  # cells along a plot's side


class Plots(NamedTuple):
    corners: IntArray  # (n, 2): top and left on the chart, in row order
    side: int


def mark_out(grid: Grid, mask: BoolArray | None, rooms: int) -> Plots:
    """Choose the plots in which rooms may lie.

    They are of the largest size that gives half as many again as `rooms`, or else the most that
    fit.
    """
    plots = (
        _mark_out_floors(grid, mask, rooms)
        if isinstance(grid, Floors)
        else _plots(grid, mask, rooms)
    )
    if len(plots.corners) < rooms:
        raise KuwindaError(
            "`rooms` can be at most {most:,} in this maze, not {count:,}; "
            "ask for fewer, or make it larger",
            "rooms",
            most=len(plots.corners),
            count=rooms,
        )
    return plots


def _plots(grid: Grid, mask: BoolArray | None, rooms: int) -> Plots:
    chart = _chart(grid, mask)
    for side in range(min(MAX_PLOT_SIDE, *chart.shape), 2, -1):
        top, left = ((length + 1) % (side + 1) // 2 for length in chart.shape)
        if grid.round:  # where few plots have rings that are all of one length
            counts = [_complete_plots(grid, chart, side, at, left).sum() for at in range(side + 1)]
            top = int(np.argmax(counts))
        if (
            2 * np.count_nonzero(whole := _complete_plots(grid, chart, side, top, left))
            >= 3 * rooms
        ):
            return Plots(np.argwhere(whole) * (side + 1) + (top, left), side)
    corner = max(
        product(range(3), repeat=2),
        key=lambda at: np.count_nonzero(_complete_plots(grid, chart, 2, *at)),
    )
    corners = np.argwhere(_complete_plots(grid, chart, 2, *corner)) * 3 + corner
    return Plots(corners, 2)


def _mark_out_floors(grid: Floors, mask: BoolArray | None, rooms: int) -> Plots:
    """Give each floor the plots for its share of the rooms. Its chart is below the last one's."""
    on_plan = None if mask is None else grid.on_floor(mask, 0)
    corners, side = _plots(grid.plan, on_plan, -(-rooms // grid.floors))
    tops = np.arange(grid.floors) * floor_depth(grid) // chart_scale(grid)[0]
    return Plots(np.concatenate([np.add(corners, (top, 0)) for top in tops.tolist()]), side)


def floor_depth(grid: Floors) -> int:
    """How far down from one floor's rooms the next floor's are counted."""
    plan, scale = grid.plan, chart_scale(grid)[0]
    return plan.height if plan.in_rows else (int(round(plan.extent[1], 3)) // scale + 1) * scale


def rooms_by_floor(grid: Floors, rooms: IntArray) -> IntArray:
    """Each room's floor, and its top, left, height and width there."""
    return np.column_stack([*np.divmod(rooms[:, 0], floor_depth(grid)), rooms[:, 1:]])


def chart_scale(grid: Grid) -> tuple[int, int]:
    """The height and width of a square of the chart on which plots are marked.

    They count rows and columns, or cell sizes where the grid has neither.
    """
    grid = grid.plan
    if grid.in_rows:
        return 1, grid.stretch
    side = max(1, int(sqrt(grid.area / grid.count) + 0.75))
    return side, side


def room_labels(grid: Grid, rooms: IntArray) -> IntArray:
    """Each cell's room, counting from 1 or 0 for none, given their top, left, height and width."""
    if isinstance(grid, Floors):
        boxes, cells = rooms_by_floor(grid, rooms), grid.plan.cells()
        each = (room_labels(grid.plan, boxes[boxes[:, 0] == n, 1:]) for n in range(grid.floors))
        before = range(0, grid.floors * len(rooms), len(rooms))
        return np.hstack(
            [(own + n * (own > 0))[cells] for n, own in zip(before, each, strict=True)]
        )[None]
    scale = (1, 1) if grid.in_rows else chart_scale(grid)
    squares = None if grid.in_rows else _squares(grid)
    labels = np.zeros(grid.shape if squares is None else squares.max(axis=1) + 1, np.uint32)
    for number, (top, left, height, width) in enumerate((rooms // (scale * 2)).tolist(), 1):
        labels[top : top + height, left : left + width] = number
    return labels if squares is None else labels[tuple(squares)][None]


def _squares(grid: Grid) -> IntArray:
    """The chart's row and column for each cell of a grid that lists them, as (2, n)."""
    centres = grid.graph().centres
    steps = np.rint(4096 * np.stack([centres.imag, centres.real])).astype(np.int64)
    return steps // (4096 * chart_scale(grid)[0])


def _chart(grid: Grid, mask: BoolArray | None) -> BoolArray:
    """Which squares of the chart a room may cover."""
    if not grid.in_rows:
        squares = _squares(grid)
        chart = np.zeros(squares.max(axis=1) + 1, np.bool_)
        chart[tuple(squares)] = True
        for lines in chart, chart.T:  # uneven cells leave a square empty here and there
            lines[1:-1] |= lines[:-2] & lines[2:]
        chart[tuple(squares[:, [] if mask is None else ~mask[0]])] = False
        return chart
    cells = np.broadcast_to(True, grid.shape) if mask is None else mask
    if grid.round:  # without each ring's last cell, so that two rooms cannot meet behind it
        cells = cells & np.pad(grid.cells()[:, 1:], ((0, 0), (0, 1)))
    if grid.stretch == 1:
        return cells
    width = grid.width // grid.stretch
    return np.asarray(
        cells[:, : width * grid.stretch].reshape(grid.height, width, grid.stretch).all(axis=2)
    )


def _complete_plots(grid: Grid, chart: BoolArray, side: int, top: int, left: int) -> BoolArray:
    """For each plot from that corner on, whether all its cells exist."""
    height, width = chart.shape
    rows, columns = (max(0, room + 1) // (side + 1) for room in (height - top, width - left))
    whole = np.ones((rows, columns), np.bool_)
    for down, right in () if chart.all() else product(range(side), repeat=2):
        whole &= chart[top + down :: side + 1, left + right :: side + 1][:rows, :columns]
    if grid.round:  # cells line up only where their rings are of one length
        lengths = grid.cells().sum(axis=1)
        whole &= (lengths[top :: side + 1][:rows] == lengths[top + side - 1 :: side + 1])[:, None]
    return whole
