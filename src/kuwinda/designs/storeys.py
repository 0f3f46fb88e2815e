"""Lays out the floors of a level so that its way must go down as well as up.

The plan is cut into a near, a middle and a far part. On one floor a wall shuts off the near part,
and on the next the far part. The way between those floors is then up in the near part, down in the
middle and up in the far one. An ID can name a level, so all of this is frozen.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ..analysis import paths
from ..analysis.difficulty import make_ruler
from ..analysis.ends import suggest
from ..analysis.layout import Ends, Layout
from ..errors import KuwindaError
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import BoolArray, IntArray
from ..masks.outside import edge_cells
from ..recipes.seeds import Stream
from ..recipes.stairs import stair_graph, stair_stream, stairs_wanted
from .end_picker import EndPicker

NEAR, MIDDLE, FAR = range(3)
TRIES = 4  # cells for each stair, of which it takes the one that is farthest from the others
SHORTEST_WAY = 5  # cells across the plan: an end and a stair in two parts, and a stair in the third


class Storeys(NamedTuple):
    graph: Graph  # the sides that the design may open
    ends: Ends


def lay_out_storeys(
    grid: Floors, mask: BoolArray | None, seed: int, ends: Ends | None, is_a_word: bool
) -> Storeys:
    """Choose a level's ends, unless they are given, and its stairs."""
    stream, count = stair_stream(seed), grid.per_floor
    on_plan = None if mask is None else grid.on_floor(mask, 0)
    way = _way_across(grid, on_plan, ends, is_a_word, stream)
    parts = _three_parts(
        grid.plan_graph, np.ones(count, np.bool_) if mask is None else mask[0, :count], way, stream
    )
    ends = (0, way[0]), (0, way[-1] + grid.count - count)
    lower = stream.pick(grid.floors - 1)
    is_inland = ~edge_cells(grid.plan, on_plan).take(grid.plan_graph.places)
    is_taken, feet = np.zeros((grid.floors, count), np.bool_), list[int]()
    is_taken.flat[[end for _, end in ends]] = True
    for floor, part in _stairs_to_place(grid.floors, lower, int((parts >= 0).sum())):
        in_the_way = is_taken[floor] | is_taken[floor + 1]
        is_free = (parts >= 0 if part is None else parts == part) & ~in_the_way
        sites = np.flatnonzero(is_free & is_inland if (is_free & is_inland).any() else is_free)
        if len(sites):
            tried = sites[[stream.pick(len(sites)) for _ in range(TRIES)]]
            site = _loneliest(grid, tried, in_the_way)
            is_taken[floor : floor + 2, site] = True
            feet.append(floor * count + site)
    sides = np.zeros((grid.floors, count), np.bool_)
    sides[lower], sides[lower + 1] = parts == NEAR, parts == FAR
    return Storeys(stair_graph(grid, mask, feet, sides.ravel()), ends)


def _stairs_to_place(floors: int, lower: int, cells: int) -> Iterator[tuple[int, int | None]]:
    """Yield the floor at each stair's foot, and its part or None for any.

    Those that the way needs come first, beginning with those that have the least choice.
    """
    wanted = stairs_wanted(cells)
    needed = {lower - 1: [NEAR], lower + 1: [FAR], lower: [NEAR, MIDDLE, FAR]}
    order = sorted(range(floors - 1), key=lambda floor: (floor not in needed, floor == lower))
    for turn, floor in product(range(wanted), order):
        if floor not in needed:
            yield floor, None
        elif turn < 2 or 3 * turn + 1 < wanted:  # a second of each, so that some can be false
            yield from ((floor, part) for part in needed[floor])


def _loneliest(grid: Floors, sites: IntArray, is_taken: BoolArray) -> int:
    """The first of these cells of the plan that is farthest from any that is taken."""
    points = np.rint(256 * grid.points[: grid.per_floor]).astype(np.int64)
    gaps = ((points[sites, None] - points[is_taken]) ** 2).sum(axis=2)
    return int(sites[gaps.min(axis=1, initial=2**62).argmax()])


def _way_across(
    grid: Floors, mask: BoolArray | None, ends: Ends | None, is_a_word: bool, stream: Stream
) -> list[int]:
    """The numbers of the plan's cells along a shortest way from the start's to the finish's."""
    plan, graph = grid.plan, grid.plan.graph(mask)
    if ends:
        start, finish = map(tuple, grid.lowered(np.array(ends)[:, 1])[1].tolist())
    else:
        lattice = plan.lattice()
        picker = EndPicker(plan, mask, lattice, make_ruler(plan, lattice), is_a_word)
        start, finish = map(lattice.cell, picker.pick(stream, downward=True))
    unwalled = Layout(plan, plan.passages(graph, graph.beyond >= 0), mask)
    if len(way := paths.shortest_path(unwalled, start, finish)) < SHORTEST_WAY:
        way = paths.shortest_path(unwalled, *suggest(unwalled, "longest"))
    if len(way) < SHORTEST_WAY:
        raise KuwindaError(
            "these `floors` are too small for a `level`; try a larger maze", "floors"
        )
    return list(grid.plan_graph.numbers(way).tolist())


def _three_parts(graph: Graph, exists: BoolArray, way: list[int], stream: Stream) -> IntArray:
    """Each cell's part, or -1. The parts grow at random from the thirds of a way across."""
    parts = np.where(exists, -2, -1).tolist()
    for step, cell in enumerate(way):
        parts[cell] = (
            NEAR if 3 * step < len(way) else FAR if 3 * (len(way) - 1 - step) < len(way) else MIDDLE
        )
    beyond = graph.beyond.tolist()
    around = [beyond[first:after] for first, after in pairwise(graph.first.tolist())]
    growing = [*way]
    while growing:
        at = stream.pick(len(growing))
        cell, growing[at] = growing[at], growing[-1]
        growing.pop()
        for other in around[cell]:
            if other >= 0 and parts[other] == -2:
                parts[other] = parts[cell]
                growing.append(other)
    return np.array(parts)
