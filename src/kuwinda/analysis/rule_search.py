"""The search over (cell, state), which solves a maze under any `Rule`."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids import Cell, Grid
from ..grids.grid import IntArray
from ..limits import RULE_POSITIONS
from .graph import exits
from .layout import Layout
from .paths import shortest_path
from .rules import Rule, Side

Position = tuple[int, Hashable]  # a cell's place, and a state


class Attempt(NamedTuple):
    """A move that was tried in a state, and the state after it."""

    state: Hashable
    side: Side
    after: Hashable | None  # None if the rule refuses it


class RuleSearch:
    """A maze's open sides, and searches along them. A cell is its place in the flattened grid."""

    def __init__(self, layout: Layout) -> None:
        self.grid, self._exits = layout.grid, exits(layout)

    def _by_cell(self, values: list[Any]) -> list[list[Any]]:
        return [values[low:high] for low, high in pairwise(self._exits.first.tolist())]

    @cached_property
    def links(self) -> list[list[int]]:
        """The cells that each cell's passages lead to, in row order."""
        return self._by_cell(self._exits.to.tolist())

    @cached_property
    def sides(self) -> list[list[Side]]:
        """Each cell's open sides, in the same order."""
        first, beyond = self._exits
        cells = np.arange(len(first) - 1).repeat(np.diff(first))
        columns = cells.tolist(), beyond.tolist(), _headings(self.grid, cells, beyond).tolist()
        return self._by_cell([*map(Side, *columns)])

    def attempts(self, rule: Rule, origin: Position) -> Iterator[Attempt]:
        """Try every move from every position that can be reached, the nearest first."""
        queue, seen = [origin], {origin}
        for cell, state in queue:
            for side in rule.moves(cell, self.sides):
                after = rule.step(state, side)
                yield Attempt(state, side, after)
                if after is not None and (side.beyond, after) not in seen:
                    seen.add((side.beyond, after))
                    queue.append((side.beyond, after))
            RULE_POSITIONS.check_so_far(len(queue))

    def path(self, rule: Rule, start: int, finish: int, state: Hashable = None) -> list[int]:
        """The cells of a shortest way that obeys a rule. It is an error if there is none.

        `state` takes the place of the rule's start state.
        """
        origin = here = start, rule.start if state is None else state
        parents, attempts = {origin: origin}, self.attempts(rule, origin)
        while here[0] != finish or not rule.may_finish(here[1]):
            if (move := next(attempts, None)) is None:
                one, other = (
                    self.grid.name_of(divmod(end, self.grid.width)) for end in (start, finish)
                )
                raise KuwindaError(
                    "no path from {start} to {finish} obeys the maze's rule",
                    start=one,
                    finish=other,
                )
            if move.after is not None:
                here = move.side.beyond, move.after
                parents.setdefault(here, (move.side.cell, move.state))
        path = [finish]
        while here != origin:
            here = parents[here]
            path.append(here[0])
        return path[::-1]


def path_by_rule(layout: Layout, start: Cell, finish: Cell) -> IntArray:
    """The (k, 2) cells of a shortest path that obeys the rule of a maze's activity, if any."""
    grid, activity = layout.grid, layout.activity
    if not activity:
        return shortest_path(layout, start, finish)
    if (start, finish) == layout.ends:
        return activity.route.copy()
    path = RuleSearch(layout).path(activity.rule, grid.place_of(start), grid.place_of(finish))
    return grid.cells_at(np.array(path, np.int64))


def period(grid: Grid) -> tuple[float, float]:
    """The distances after which a grid that wraps repeats, across and down. 0 is for never."""
    if not grid.wrap:
        return 0, 0
    x, y = grid.centres(np.array([0, 0, grid.height]), np.array([0, grid.width, 0]))
    return float(x[1] - x[0]), float(y[2] - y[0]) * (grid.wrap == "both")


def _headings(grid: Grid, cells: IntArray, beyond: IntArray) -> IntArray:
    x, y = grid.centres(*grid.cells_at(cells).T)
    seen = grid.seen_from(cells, beyond)
    right, down = (
        steps - length * np.rint(steps / length) if length else steps
        for steps, length in zip((seen.real - x, seen.imag - y), period(grid), strict=True)
    )
    return np.asarray(np.rint(np.degrees(np.arctan2(right, -down))).astype(np.int64) % 360)
