"""The classic solvers, a step at a time, to watch and to learn from. `paths` is the fast one.

Each yields (kind, place, source), and returns the way that it found, or None.
"""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError, warn
from ..grids import Cell
from ..limits import SOLVER_CELLS
from ..recipes.schema import Option
from ..recipes.values import Choice
from .ends import ends_of
from .graph import neighbours
from .layout import Layout
from .paths import shortest_path

Steps = Generator[tuple[str, int, int], None, list[int] | None]


class Task(NamedTuple):
    """A maze as the solvers see it. Cells are their places."""

    ways: dict[int, list[int]]  # where each cell's passages lead, clockwise
    start: int
    finish: int
    least_moves: Callable[[int], float]  # from a cell to the finish, if there were no walls


def _way_back(came_from: dict[int, int], cell: int) -> list[int]:
    way = [cell]
    while came_from[way[-1]] != way[-1]:
        way.append(came_from[way[-1]])
    return way[::-1]


def breadth_first(task: Task) -> Steps:
    """Visit every cell at one distance from the start before any that is farther."""
    came_from, queue = {task.start: task.start}, deque([task.start])
    while task.finish not in came_from:
        cell = queue.popleft()
        for other in task.ways[cell]:
            if other not in came_from and task.finish not in came_from:
                came_from[other] = cell
                queue.append(other)
                yield "visit", other, cell
    return _way_back(came_from, task.finish)


def depth_first(task: Task) -> Steps:
    """Go on while there is a new cell to go to, and otherwise go back one."""
    way, seen = [task.start], {task.start}
    while (cell := way[-1]) != task.finish:
        other = next((other for other in task.ways[cell] if other not in seen), None)
        if other is None:
            way.pop()
            yield "back", way[-1], cell
        else:
            way.append(other)
            seen.add(other)
            yield "visit", other, cell
    return way


def a_star(task: Task) -> Steps:
    """Visit next the cell with the fewest moves so far plus the fewest that could remain."""
    came_from: dict[int, int] = {}
    waiting = [(0.0, 0, task.start, task.start)]  # of two that are equal, the one farther on wins
    while task.finish not in came_from:
        _, minus_moves, cell, source = heappop(waiting)
        if cell in came_from:
            continue
        came_from[cell], moves = source, 1 - minus_moves
        if cell != source:
            yield "visit", cell, source
        for other in task.ways[cell]:
            heappush(waiting, (moves + task.least_moves(other), -moves, other, cell))
    return _way_back(came_from, task.finish)


def wall_follower(task: Task) -> Steps:
    """Keep the left hand on the wall."""
    cell, other = first = task.start, task.ways[task.start][0]
    way, taken = {task.start: None}, set()  # the way is in order, with its loops cut out
    while cell != task.finish:
        yield "back" if (other, cell) in taken else "visit", other, cell
        taken.add((cell, other))
        way[other] = None
        while next(reversed(way)) != other:
            way.popitem()
        ways = task.ways[other]
        cell, other = other, ways[(ways.index(cell) + 1) % len(ways)]
        if (cell, other) == first:
            warn(
                "the wall follower is back where it began, and would go round for ever:"
                " the wall under its hand does not reach the finish"
            )
            return None
    return [*way]


def dead_end_filling(task: Task) -> Steps:
    """Fill in every dead end. What is left is the way, and any loops."""
    left, ends = {cell: [*ways] for cell, ways in task.ways.items()}, (task.start, task.finish)
    for cell in [cell for cell, ways in left.items() if len(ways) == 1]:
        while cell not in ends and len(left[cell]) == 1:
            other = left[cell].pop()
            left[other].remove(cell)
            yield "fill", cell, other
            cell = other
    return _outcome(breadth_first(task._replace(ways=left)))


def tremaux(task: Task) -> Steps:
    """Mark each passage as it is walked, and never walk one a third time."""
    marks: Counter[frozenset[int]] = Counter()
    way, seen = [task.start], {task.start}
    while (cell := way[-1]) != task.finish:
        fresh = [other for other in task.ways[cell] if not marks[frozenset((cell, other))]]
        other = fresh[0] if fresh else way[-2]
        marks[frozenset((cell, other))] += 1
        yield "visit" if fresh else "back", other, cell
        if not fresh:
            way.pop()
        elif other in seen:  # a new passage to an old place, so turn round
            marks[frozenset((cell, other))] += 1
            yield "back", cell, other
        else:
            way.append(other)
            seen.add(other)
    return way


SOLVERS = {
    "bfs": breadth_first,
    "dfs": depth_first,
    "astar": a_star,
    "wall-follower": wall_follower,
    "dead-ends": dead_end_filling,
    "tremaux": tremaux,
}
SOLVER = Option("solver", Choice(*SOLVERS), "The way to search for the finish.", "bfs")


def _outcome(steps: Steps) -> list[int] | None:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return [*end.value] if end.value else None


def _ways(layout: Layout) -> dict[int, list[int]]:
    graph = layout.graph()
    ways: dict[int, list[int]] = {place: [] for place in graph.places.tolist()}
    if layout.woven:
        beyond = neighbours(layout).reshape(-1, 4)
        pairs = zip(np.nonzero(beyond >= 0)[0].tolist(), beyond[beyond >= 0].tolist(), strict=True)
    else:
        is_open = layout.open_sides(graph)
        near, far = graph.places[graph.cell[is_open]], graph.places[graph.beyond[is_open]]
        pairs = zip(near.tolist(), far.tolist(), strict=True)
    for one, other in pairs:
        ways[one].append(other)
    return ways


def _task(layout: Layout) -> Task:
    grid, ways = layout.grid, _ways(layout)
    start, finish = map(grid.place_of, ends_of(layout))
    x, y = grid.centres(*grid.cells_at(np.array([*ways])).T)
    points = dict(zip(ways, (x + 1j * y).tolist(), strict=True))

    def apart(one: int, other: int) -> float:
        gap = points[one] - points[other]
        return float(abs(gap.real) + abs(gap.imag) if grid.rectilinear else abs(gap))

    # No move gains more than the longest, so A* is never misled by a seam, a stair or a tunnel.
    longest = max((apart(cell, other) for cell in ways for other in ways[cell]), default=0) or 1
    return Task(ways, start, finish, lambda cell: apart(cell, finish) / longest)


def search(layout: Layout, name: str) -> Iterator[tuple[str, Cell, Cell | None]]:
    """A solver's steps from "start", and then the "path" that it found, or else "stuck"."""
    solver = SOLVERS[SOLVER.check(name)]
    SOLVER_CELLS.check(layout.cell_count)
    if layout.activity:
        raise KuwindaError("the solvers know only walls, and this maze has a rule as well")
    shortest_path(layout, *ends_of(layout))  # which refuses ends that are walled apart
    task, width = _task(layout), layout.grid.width

    def steps() -> Steps:
        way = [task.start] if task.start == task.finish else (yield from solver(task))
        yield from (("path", cell, source) for source, cell in pairwise(way or ()))
        if not way:
            yield "stuck", task.start, task.start
        return way

    def moves() -> Iterator[tuple[str, Cell, Cell | None]]:
        yield "start", divmod(task.start, width), None
        for kind, cell, source in steps():
            yield kind, divmod(cell, width), divmod(source, width)

    return moves()
