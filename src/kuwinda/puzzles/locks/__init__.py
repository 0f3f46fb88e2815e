"""Levels for games, with locked doors that part them into zones.

The doors go in while the maze has no loops, and loops are then made only inside a zone, so no way
leads round a door. Each key lies at the end of a blind alley, which is kept blind.

A size is accepted only if it has a *spare*: a plan that fits it whatever the seed. A seed's own
plan is used if it has one, and the spare if not, so no seed can fail.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np

from ...analysis.ends import suggest
from ...analysis.layout import Layout
from ...analysis.locks import Lock
from ...carving import carving_of
from ...carving.reduced import Reduced
from ...carving.rows import room_boxes
from ...designs.design import Move
from ...engine.graphs.braider import Braider
from ...errors import KuwindaError, collecting_warnings
from ...grids import Cell
from ...grids.floors import Floors
from ...grids.graph import Graph
from ...grids.grid import BoolArray
from ...grids.own import OwnGraph
from ...limits import ACTIVITY_CELLS
from ...masks.plots import room_labels
from ...recipes.recipe import Recipe, make_recipe
from ...recipes.seeds import collection_seeds
from ...system.progress import Task
from ..puzzle import Built
from .level import LockedLevel, read
from .zones import Zones, find_zones

__all__ = ["build", "read"]

SPARE_SEEDS, OWN_SEEDS = 16, 128  # how many mazes to carve, at most, for each kind of plan
BRAID_STREAM = 2**61  # the bit of the seed that is flipped to start the stream for loops


class Plan(NamedTuple):
    """A maze with no loops but its rooms, and its zones."""

    recipe: Recipe  # that carves it
    layout: Layout
    zones: Zones


def build(recipe: Recipe) -> Built:
    grid, graph = recipe.grid, recipe.grid.graph(recipe.cells)
    if not (spare := _spare(recipe, graph)):
        raise _too_small(recipe)
    own_seeds = recipe.seed, *collection_seeds(recipe.seed, 0, OWN_SEEDS - 1).tolist()
    plan = _first_plan(recipe, graph, own_seeds) or spare

    def cell(number: int) -> Cell:
        return divmod(int(graph.places[number]), grid.width)

    is_open = plan.layout.open_sides(graph)
    loops = _braid(graph, is_open, plan.zones, recipe)
    layout = plan.layout._replace(passages=grid.passages(graph, is_open))
    level = LockedLevel(layout, [Lock(*map(cell, lock)) for lock in plan.zones.locks])

    def moves() -> Iterator[Move]:
        yield from carving_of(plan.recipe).moves()
        yield from (("braid", cell(to), cell(source)) for to, source in loops)

    assert layout.ends
    return Built(layout.passages, layout.mask, layout.ends, level, moves(), layout.rooms)


def _spare(recipe: Recipe, graph: Graph) -> Plan | None:
    """The plan that any seed can fall back on, or None if the size is too small."""
    count = recipe.options.locks
    if graph.count < 2 * (count + 1) * (count + 8):  # or too many seeds would share the spare
        return None
    return _first_plan(recipe, graph, range(SPARE_SEEDS))


def _first_plan(recipe: Recipe, graph: Graph, seeds: Iterable[int]) -> Plan | None:
    loopless = recipe._replace(options=recipe.options._replace(locks=0, braid=0.0))
    plans = (_plan(loopless._replace(seed=seed), graph, recipe.options.locks) for seed in seeds)
    return next(filter(None, plans), None)


def _plan(recipe: Recipe, graph: Graph, count: int) -> Plan | None:
    """Carve a maze, and part it into zones if it has the branches for `count` keys."""
    grid, rooms = recipe.grid, room_boxes(recipe)
    passages = carving_of(recipe).passages(Task("Carving", graph.count))
    layout = Layout(grid, passages, recipe.cells, seed=recipe.seed, connected=True, rooms=rooms)
    ends = recipe.ends or suggest(layout, "auto")
    start, finish = graph.numbers(ends).tolist()

    is_open = layout.open_sides(graph)
    beyond = graph.beyond[is_open].tolist()
    bounds = np.append(0, is_open.cumsum())[graph.first].tolist()
    links = [beyond[low:high] for low, high in pairwise(bounds)]
    taken = {*np.searchsorted(graph.places, layout.stairs.ravel()).tolist()}
    if rooms is not None:
        taken.update(np.flatnonzero(room_labels(grid, rooms).take(graph.places)).tolist())
    zones = find_zones(links, (start, finish), taken, count)
    return zones and Plan(recipe, layout._replace(ends=ends), zones)


def _braid(graph: Graph, is_open: BoolArray, zones: Zones, recipe: Recipe) -> list[tuple[int, int]]:
    """Open loops in `is_open`, each inside a zone, and list the cells that they join."""
    areas = np.array(zones.of_cell)
    areas[zones.alleys] = -1
    own = areas[graph.cell]
    may_open = (graph.beyond >= 0) & (own >= 0) & (own == areas[graph.beyond])
    if isinstance(graph.grid, Floors):
        may_open &= ~graph.grid.is_stair(graph)
    reduced = Reduced(graph, may_open)
    counts = np.bincount(graph.cell[is_open], minlength=graph.count)
    braider = Braider(reduced.network, is_open[reduced.sides], counts, recipe.options.braid)
    braider.prepare(recipe.seed ^ BRAID_STREAM)
    loops = []
    while braider.remaining:
        braider.advance(1)
        if braider.side >= 0:
            loops.append(reduced.cells_of(braider.side))
    is_open[reduced.sides] = braider.is_open
    return loops


def _too_small(recipe: Recipe) -> KuwindaError:
    if size := _size_that_fits(recipe):
        return KuwindaError(
            "this maze is too small for so many `locks`; try size {size}", "locks", size=size
        )
    return KuwindaError("this maze has too few side passages for so many `locks`", "locks")


def _size_that_fits(recipe: Recipe) -> str | None:
    """Grow the maze until it is accepted, unless its size is fixed."""
    grid, options = recipe.grid.plan, recipe.options._asdict()
    if isinstance(grid, OwnGraph) or recipe.options.mask_pixels:
        return None
    width, height = grid.dimensions
    width = height if grid.one_size else width
    aspect = Fraction(height, width)
    most = min(ACTIVITY_CELLS.most, 4 * width * height + 10_000)
    while width * height < most:
        step = isqrt(width * height) // 16 + 1
        if recipe.cells is not None or grid.one_size:  # a shape keeps its proportions
            width += step
            height = ceil(width * aspect)
        elif height < width:
            height += step
        else:
            width += step
        size = (height, None) if grid.one_size else (width, height)
        with suppress(KuwindaError), collecting_warnings():
            larger = make_recipe(*size, **options)
            if _spare(larger, larger.grid.graph(larger.cells)):
                return larger.grid.size
    return None
