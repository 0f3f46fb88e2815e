"""Choosing a start and a finish."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..engine.search import UNREACHED
from ..errors import KuwindaError
from ..grids import Cell, Grid
from ..grids.floors import Floors
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..grids.sides import each_side
from ..masks.outside import halfway_rows, outer_sides
from ..messages import Name
from ..recipes.options import ENDS, NEEDING_ENDS
from ..recipes.seeds import Stream, draws
from . import paths
from .layout import Ends, Layout, existing_cell

ANYWHERE = "anywhere"  # the rule "longest", but with the ends on any floor


def apply_ends(layout: Layout, given: Mapping[str, Any]) -> Layout:
    """Give a layout the ends that the command's or the page's options ask for, if any."""
    rule, start, finish = (given.get(name) for name in ("ends_rule", "start", "finish"))
    if rule or start is not None or finish is not None:
        return layout._replace(ends=choose_ends(layout, rule, start, finish))
    return ensure_ends(layout) if any(map(given.get, NEEDING_ENDS)) else layout


def ends_of(layout: Layout) -> Ends:
    """A layout's own ends, or else the suggested ones."""
    return layout.ends or choose_ends(layout)


def ensure_ends(layout: Layout) -> Layout:
    return layout._replace(ends=ends_of(layout))


def solution(layout: Layout) -> IntArray:
    """The (k, 2) cells of a shortest path between a layout's own or suggested ends.

    It obeys the rule of any activity.
    """
    if activity := layout.activity:
        return activity.route
    return paths.shortest_path(layout, *ends_of(layout))


def choose_ends(layout: Layout, rule: Any = None, start: Any = None, finish: Any = None) -> Ends:
    """Choose the ends by a rule, or from the cells given. A lone end gets the farthest cell."""
    rule = ENDS["ends_rule"].check(rule, "rule") or "auto"
    if (layout.is_built or layout.scene) and (rule, start, finish) != ("auto", None, None):
        option = "ends_rule" if rule != "auto" else "finish" if start is None else "start"
        raise KuwindaError("this puzzle is built round its own start and finish", option)
    if start is None and finish is None:
        if rule == "auto" and layout.designed_ends:
            return layout.designed_ends
        return suggest(paths.largest_region(layout)[0], rule)
    if rule != "auto":
        raise KuwindaError("give a rule for the ends or your own cells, not both", "ends_rule")
    if start is None:
        finish = _own_end(layout, "finish", finish)
        return _farthest(layout, finish), finish
    start = _own_end(layout, "start", start)
    if finish is None:
        return start, _farthest(layout, start)
    return start, _own_end(layout, "finish", finish)


def _own_end(layout: Layout, option: str, name: Any) -> Cell:
    cell = existing_cell(layout, option, name)
    if layout.grid.place_of(cell) in layout.stairs:
        raise KuwindaError(
            "{end} {cell} has a stair; choose another cell",
            option,
            end=Name(option),
            cell=layout.grid.name_of(cell),
        )
    return cell


def suggest(region: Layout, rule: str) -> Ends:
    """Choose the ends of a connected layout by a rule."""
    seeds = np.array([region.seed or 0], np.uint64)
    places = Suggester(region.grid, region.mask, rule).ends(region.passages, seeds)
    start, finish = map(tuple, region.grid.cells_at(places[0]).tolist())
    return start, finish


def _farthest(layout: Layout, cell: Cell) -> Cell:
    distances = paths.distances(layout, cell)
    ranks = np.where(distances == UNREACHED, 0, distances + 1)
    ranks.flat[layout.stairs] = 0
    return divmod(int(ranks.argmax()), layout.grid.width)


class Suggester:
    """Chooses ends by one rule, for any number of connected mazes that have the same cells."""

    def __init__(
        self, grid: Grid, mask: BoolArray | None, rule: str, fixed: Ends | None = None
    ) -> None:
        self.grid, self.rule, self.mask = grid, rule, mask
        if rule == "auto" and fixed:
            self.starts, self.finishes = (np.array([grid.place_of(cell)]) for cell in fixed)
        elif isinstance(grid, Floors) and rule != ANYWHERE:
            self.starts, self.finishes = _first_and_last_floors(grid, mask, rule)
        elif rule == "auto":
            self.starts, self.finishes = _top_and_bottom(grid, mask)
        elif rule == "corners":
            cells = (grid.cells() if mask is None else mask).ravel()
            self.starts = np.array([cells.argmax()])
            self.finishes = np.array([cells.size - 1 - cells[::-1].argmax()])
        else:
            self.starts = self.finishes = np.flatnonzero(grid.cells() if mask is None else mask)

    def ends(self, passages: ByteArray, seeds: Any) -> IntArray:
        """The ends of a stack of mazes with these seeds, as (n, 2) places in the flattened grid."""
        if isinstance(self.grid, Floors) and self.rule != ANYWHERE:
            mazes = zip(passages.reshape(len(seeds), 1, -1), seeds, strict=True)
            return np.array([self._off_the_stairs(self.grid, *maze) for maze in mazes])
        if self.rule == "corners":
            return np.tile([self.starts[0], self.finishes[0]], (len(seeds), 1))
        if self.rule == "random":
            return self.starts[_two_picks(seeds, len(self.starts))]
        if passages.ndim == 3 and not self.grid.in_rows:
            return np.concatenate([self.ends(one, seeds[:1]) for one in passages])
        searcher = paths.search(self.grid, passages)
        return np.asarray(searcher.longest(self.starts, self.finishes, len(seeds)))

    def _off_the_stairs(self, grid: Floors, passages: ByteArray, seed: int) -> Any:
        """The ends of one maze of several floors."""
        stairs, cells = grid.stair_cells(passages), grid.cells() if self.mask is None else self.mask
        starts, finishes = (
            free
            if len(free := np.setdiff1d(wanted, stairs))
            else np.setdiff1d(np.flatnonzero(cells), stairs)
            for wanted in (self.starts, self.finishes)
        )
        if self.rule == "corners":
            return starts[0], finishes[-1]
        if self.rule == "random":
            stream = Stream(int(seed) ^ 2**64 - 1)
            return starts[stream.pick(len(starts))], finishes[stream.pick(len(finishes))]
        return paths.search(grid, passages).longest(starts, finishes, 1)[0]


def _first_and_last_floors(
    grid: Floors, mask: BoolArray | None, rule: str
) -> tuple[IntArray, IntArray]:
    """The places where a rule may start and finish among floors."""
    cells = np.flatnonzero(grid.cells() if mask is None else mask)
    found = []
    for end, floor in enumerate((cells[[0, -1]] // grid.per_floor).tolist()):
        if rule == "auto":
            on_plan = None if mask is None else grid.on_floor(mask, floor)
            places = _top_and_bottom(grid.plan, on_plan)[end]
            found.append(np.searchsorted(grid.plan_graph.places, places) + floor * grid.per_floor)
        else:
            found.append(cells[cells // grid.per_floor == floor])
    return found[0], found[1]


def _two_picks(seeds: Any, count: int) -> IntArray:
    """Two different numbers below `count` from the stream whose state is the seed's complement."""
    first, second = (
        ((draws(~seeds, turn, 1) >> 32) * (count - turn) >> 32).astype(np.int64) for turn in (0, 1)
    )
    return np.stack([first, (second + (second >= first)) % count], axis=1)


def _top_and_bottom(grid: Grid, mask: BoolArray | None) -> tuple[IntArray, IntArray]:
    """The places where "auto" may start and finish."""
    outer = outer_sides(grid, mask)
    places = np.flatnonzero(outer)
    if not len(places):
        return halfway_rows(grid, mask)
    rows = places // grid.width
    if not grid.in_rows:
        y = np.rint(256 * grid.centres(rows, places)[1])
        margin = 160 if mask is None and grid.has_polygons else np.ptp(y) / 4
        return places[y <= y.min() + margin], places[y >= y.max() - margin]
    if grid.round:
        cells = grid.cells() if mask is None else mask
        innermost = int(cells.any(axis=1).argmax())
        return places, innermost * grid.width + np.flatnonzero(cells[innermost])
    if mask is not None:
        quarter = (rows[-1] - rows[0]) // 4
        return places[rows <= rows[0] + quarter], places[rows >= rows[-1] - quarter]
    # A triangle that only touches the top or the bottom with its point has no door there.
    sides = []
    for row, beyond in (0, -1), (grid.height - 1, grid.height):
        columns = np.arange(grid.width)
        bits = np.zeros(grid.shape, np.uint8)
        bits[row] = outer[row]
        found = [s.columns[s.far_rows == beyond] for s in each_side(grid, bits)]
        # Not `np.unique`, which imports all of `np.ma`.
        facing = np.flatnonzero(np.bincount(np.concatenate(found).astype(np.intp)))
        sides.append(row * grid.width + (facing if len(facing) else columns).astype(np.int64))
    return sides[0], sides[1]
