"""Chooses where a maze of several floors may have stairs. IDs depend on this, so it is frozen."""

from collections.abc import Iterable
from math import isqrt

import numpy as np

from ..grids import Cell
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import BoolArray
from ..masks.outside import edge_cells
from .seeds import Stream

MOST_STAIRS = 8  # between two floors


def stair_stream(seed: int) -> Stream:
    return Stream(seed ^ 2**62)


def stairs_wanted(cells: int) -> int:
    """How many stairs to offer between two floors of so many cells."""
    return max(1, min(MOST_STAIRS, 2 + isqrt(cells) // 4, cells // 6))


def choose_stairs(
    grid: Floors, mask: BoolArray | None, seed: int, ends: tuple[Cell, Cell] | None
) -> list[int]:
    """The number of the cell at the foot of each stair that a carver may take.

    No cell has two, and none is at one of `ends`.
    """
    on_plan = None if mask is None else grid.on_floor(mask, 0)
    exists = (grid.plan.cells() if on_plan is None else on_plan)[grid.plan.cells()]
    count = stairs_wanted(int(np.count_nonzero(exists)))
    exists[[end % grid.per_floor for _, end in ends or ()]] = False
    sites = np.flatnonzero(exists & ~edge_cells(grid.plan, on_plan)[grid.plan.cells()])
    sites = sites if len(sites) >= 4 * count else np.flatnonzero(exists)
    stream, feet = stair_stream(seed), list[int]()
    for floor in range(grid.floors - 1):
        while len(feet) < (floor + 1) * count:
            foot = floor * grid.per_floor + int(sites[stream.pick(len(sites))])
            if foot not in feet and foot - grid.per_floor not in feet:
                feet.append(foot)
    return feet


def stair_graph(
    grid: Floors, mask: BoolArray | None, feet: Iterable[int], parts: BoolArray | None = None
) -> Graph:
    """The graph of a maze's floors, with no sides up or down but these stairs.

    `parts` splits each floor in two. Cells of a floor are neighbours only if they match there.
    """
    graph = grid.graph(mask)
    near, far = graph.places[graph.cell], graph.places[graph.beyond]
    is_stair = grid.is_stair(graph)
    is_kept = ~is_stair if parts is None else ~is_stair & (parts[near] == parts[far])
    is_foot = np.zeros(grid.count, np.bool_)
    is_foot[[*feet]] = True
    return graph.with_sides(is_kept | (is_stair & is_foot[np.minimum(near, far)]))
