"""Locked doors on the solution, each with a key that can be reached before it."""

from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids import Cell
from .ends import solution
from .layout import Layout
from .paths import distances, regions


class Lock(NamedTuple):
    before: Cell  # the door is between these two
    after: Cell
    key: Cell


def place_locks(layout: Layout, count: int) -> list[Lock]:
    """Place locked doors on a square maze's solution.

    No way leads round a door, even in a maze with loops.

    The doors part the maze into zones, and each key lies as far from the solution as the zone
    before its door allows.
    """
    path = solution(layout)
    on_path, steps = tuple(path.T), np.diff(path, axis=0)
    # Without the solution's own passages, the maze falls into the branches that hang from it.
    direction = np.where(steps[:, 0], 1 + steps[:, 0], 2 - steps[:, 1]).astype(np.uint8)
    rest = layout.passages.copy()
    rest[tuple(path[:-1].T)] ^= 1 << direction
    rest[tuple(path[1:].T)] ^= 1 << (direction ^ 2)
    branch, sizes = regions(layout._replace(passages=rest))
    first, last = np.full(len(sizes) + 1, len(path)), np.zeros(len(sizes) + 1, int)
    np.minimum.at(first, branch[on_path], np.arange(len(path)))
    np.maximum.at(last, branch[on_path], np.arange(len(path)))

    # A door may follow any cell, but the start, that no branch reaches past.
    spots = np.flatnonzero(np.maximum.accumulate(last[branch[on_path]]) == np.arange(len(path)))
    spots = spots[(spots > 0) & (spots < len(path) - 1)]
    if len(spots) < count:
        raise KuwindaError(
            "the solution has room for only {most} doors that no way leads round; lower `keys`",
            "keys",
            most=len(spots),
        )
    doors = spots[(np.arange(1, count + 1) * (len(spots) + 1)) // (count + 1) - 1]

    joins_at = first[branch].ravel()
    detour = distances(layout, (path[0, 0], path[0, 1])).ravel().astype(np.int64) - joins_at
    zone = np.searchsorted(doors, joins_at)
    zone[np.ravel_multi_index(path[0], branch.shape)] = count
    order = np.lexsort((-detour, zone))
    keys = layout.grid.cells_at(order[np.searchsorted(zone[order], np.arange(count))])
    rows = np.stack([path[doors], path[doors + 1], keys], axis=1).tolist()
    return [Lock(*map(tuple, row)) for row in rows]
