"""Locked doors on the solution, each with a key that can be reached before it."""

from typing import NamedTuple

import numpy as np

from ..errors import KuwindaError
from ..grids import Cell
from ..grids.grid import ByteArray, IntArray
from .ends import ends_of
from .layout import Layout
from .paths import distances, regions, shortest_path
from .weave import crossings


class Lock(NamedTuple):
    before: Cell  # the door is between these two
    after: Cell
    key: Cell


def branches(layout: Layout, path: IntArray) -> tuple[IntArray, IntArray]:
    """Label the regions that a maze falls into without a path's own passages, with their sizes."""
    if not layout.grid.in_rows:
        graph = layout.grid.graph()
        order = np.full(graph.count, -2)  # along the path, which being shortest has no short cut
        order[graph.numbers(path)] = np.arange(len(path))
        is_kept = layout.open_sides(graph) & (abs(order[graph.cell] - order[graph.beyond]) != 1)
        return regions(layout._replace(passages=layout.grid.passages(graph, is_kept)))
    rest = layout.passages.copy()
    rest[tuple(path[:-1].T)] ^= _bits_towards(layout, path[:-1], path[1:])
    rest[tuple(path[1:].T)] ^= _bits_towards(layout, path[1:], path[:-1])
    return regions(layout._replace(passages=rest))


def locks_of(layout: Layout) -> list[Lock]:
    """The locks of a maze that has `locks` or `keys`. It needs no search, so any size will do."""
    asked = layout.activity_options
    if asked and (level := asked.get("locks")):
        return list(level.locks)
    count = asked and asked.get("keys")
    return place_locks(layout, count) if count else []


def place_locks(layout: Layout, count: int) -> list[Lock]:
    """Place locked doors on a maze's solution.

    No way leads round a door, even in a maze with loops.

    The doors part the maze into zones, and each key lies as far from the solution as the zone
    before its door allows.
    """
    path = shortest_path(layout, *ends_of(layout))
    on_path = tuple(path.T)
    branch, sizes = branches(layout, path)
    first, last = np.full(len(sizes) + 1, len(path)), np.zeros(len(sizes) + 1, int)
    np.minimum.at(first, branch[on_path], np.arange(len(path)))
    np.maximum.at(last, branch[on_path], np.arange(len(path)))

    # A door may follow any cell, but the start, that no branch reaches past.
    spots = np.flatnonzero(np.maximum.accumulate(last[branch[on_path]]) == np.arange(len(path)))
    spots = spots[(spots > 0) & (spots < len(path) - 1)]
    bridges = np.zeros(layout.grid.shape, np.bool_)
    if layout.woven:  # a door or a key at a crossing would seem to be in both of its passages
        bridges[tuple(crossings(layout.passages)[0].T)] = True
        spots = spots[_bits_towards(layout, path[spots], path[spots + 1]) <= 15]  # not a tunnel
    bridges.flat[layout.stairs] = True  # nor is there room for one on a stair
    spots = spots[~(bridges[tuple(path[spots].T)] | bridges[tuple(path[spots + 1].T)])]
    if len(spots) < count:
        raise KuwindaError(
            "the solution has room for only {most} of those doors; lower `keys`",
            "keys",
            most=len(spots),
        )
    doors = spots[(np.arange(1, count + 1) * (len(spots) + 1)) // (count + 1) - 1]

    joins_at = first[branch].ravel()
    detour = distances(layout, (path[0, 0], path[0, 1])).ravel().astype(np.int64) - joins_at
    zone = np.searchsorted(doors, joins_at)
    zone[np.ravel_multi_index(path[0], branch.shape)] = count
    zone[bridges.ravel()] = count
    order = np.lexsort((-detour, zone))
    keys = layout.grid.cells_at(order[np.searchsorted(zone[order], np.arange(count))])
    rows = np.stack([path[doors], path[doors + 1], keys], axis=1).tolist()
    return [Lock(*map(tuple, row)) for row in rows]


def _bits_towards(layout: Layout, cells: IntArray, others: IntArray) -> ByteArray:
    """For each cell, the bit of its passage or tunnel to the other cell."""
    grid, (rows, columns) = layout.grid, cells.T
    kinds, passages = grid.by_rows.kind_map()[rows, columns], layout.passages[rows, columns]
    bits = np.zeros(len(cells), np.uint8)
    for direction in range(grid.by_rows.degree):
        beside = np.stack(grid.by_rows.neighbours(direction, rows, columns, kinds)[:2], axis=1)
        bits[(beside == others).all(axis=1)] |= 1 << direction
        if grid.rectilinear:
            bits[((2 * beside - cells) % grid.shape == others).all(axis=1)] |= 16 << direction
    bits &= passages
    return bits
