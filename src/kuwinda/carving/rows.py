"""Carves a grid of rows with the byte engine, which takes a byte a cell and builds no graph."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ..designs.design import Move
from ..engine.algorithms.hunt_and_kill import HuntAndKill
from ..engine.carver import Carver
from ..engine.lattice import Lattice
from ..grids.grid import ByteArray, IntArray
from ..recipes.recipe import Recipe
from ..system.progress import Task

if TYPE_CHECKING:
    from ..engine.rooms import Rooms

STRETCH = 2**21  # steps between looks at Ctrl-C and the progress bar
NO_WALK_LIMIT = 2**62
WILSON_REACH = 32  # times its breadth that Wilson's walk may stray along a long thin grid


class RowCarving:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.carver = recipe, carver_for(recipe)
        self.carver.prepare(recipe.seed)

    def passages(self, task: Task) -> ByteArray:
        carver = self.carver
        for _ in self._single_moves() if self.recipe.hunt_when else ():
            pass
        while carver.remaining:
            carver.advance(STRETCH)
            task.done = max(0, carver.count - carver.remaining)
        for _ in self._braid(STRETCH):
            pass
        return np.asarray(carver.passages())

    def moves(self) -> Iterator[Move]:
        yield self._latest_move()
        if self.recipe.algorithm.starts_open:  # its start opens every wall at once
            for row, column in np.ndindex(self.recipe.grid.shape):
                behind = (row, column - 1), (row - 1, column)
                yield from (("clear", (row, column), other) for other in behind if min(other) >= 0)
        yield from self._single_moves()
        yield from self._braid(1)

    def _latest_move(self) -> Move:
        carver, cell = self.carver, self.carver.lattice.cell
        source = None if carver.source < 0 else cell(carver.source)
        return self.recipe.algorithm.steps[carver.kind], cell(carver.cell), source

    def _single_moves(self) -> Iterator[Move]:
        """Carve a step at a time, asking the user's `hunt_when` after each."""
        hunt_when, walk_length = self.recipe.hunt_when, 0
        while self.carver.remaining:
            self.carver.advance(1)
            kind, cell, _ = move = self._latest_move()
            walk_length = walk_length + 1 if kind in ("walk", "tunnel") else 0
            if hunt_when and walk_length and hunt_when(cell, walk_length):
                cast(Any, self.carver).end_walk()
            yield move

    def _braid(self, stretch: int) -> Iterator[Move]:
        """Braid the finished maze, yielding the last move of each stretch."""
        if self.recipe.options.braid:
            from ..engine.braider import Braider

            braider, cell = (
                Braider(self.carver, self.recipe.options.braid),
                self.carver.lattice.cell,
            )
            braider.prepare()
            while braider.advance(stretch):
                yield "braid", cell(braider.cell), cell(braider.source)


def engine_chance(share: float | None) -> int:
    """A chance as the engine takes it: out of 2**32, or -1 where there is no such rule."""
    return -1 if share is None else int(share * 2**32)


def carver_for(recipe: Recipe) -> Carver:
    """A carver of the recipe's algorithm, ready for any seed."""
    carver_class = recipe.algorithm.carver_class()
    if set_up := SET_UPS.get(carver_class.__name__):
        return set_up(recipe)
    carver: Carver = carver_class(Lattice(recipe.grid.by_rows), recipe.cells)
    return carver


def _hunt_and_kill(recipe: Recipe) -> Carver:
    options = recipe.options
    lattice = Lattice(recipe.grid.by_rows, by_columns=options.hunt == "columns")
    rules = (
        options.hunt,
        engine_chance(options.hunt_chance or None),
        options.max_walk or NO_WALK_LIMIT,
    )
    if options.bias or options.weave or options.rooms or options.straightness is not None:
        return _textured(recipe, lattice, rules)
    return HuntAndKill(lattice, recipe.cells, *rules)


def _rooms_for(recipe: Recipe) -> "Rooms":
    from ..engine.rooms import Rooms

    corners, side = recipe.plots or ([], 0)
    return Rooms(corners, side, recipe.options.rooms)


def room_boxes(recipe: Recipe) -> IntArray | None:
    """Each room's top, left, height and width, or None if there are no rooms."""
    if not recipe.plots:
        return None
    from ..masks.plots import chart_scale

    return np.asarray(_rooms_for(recipe).for_seed(recipe.seed) * (chart_scale(recipe.grid) * 2))


def _textured(recipe: Recipe, lattice: Lattice, rules: tuple[Any, int, int]) -> Carver:
    from ..analysis.difficulty import make_ruler
    from ..designs.contours import contours
    from ..engine.algorithms.textured import Textured
    from ..engine.ruler import Ruler
    from ..engine.steering import Steering

    grid, options = recipe.grid, recipe.options
    straightness = options.straightness
    if straightness is None and options.weave and not options.bias:
        straightness = 0.5  # since only a straight passage can be gone under
    steering = Steering(
        lattice,
        contours(grid, lattice, options.bias),
        engine_chance(options.bias_strength if options.bias else None),
        engine_chance(straightness),
        Ruler(lattice, None) if straightness is None else make_ruler(grid, lattice),
    )
    weave = engine_chance(options.weave or None)
    return Textured(lattice, recipe.cells, *rules, weave, _rooms_for(recipe), steering)


def _wilson(recipe: Recipe) -> Carver:
    from ..analysis.wandering import refuse_long_walks
    from ..engine.algorithms.wilson import Wilson

    grid = recipe.grid
    if recipe.cells is not None:
        refuse_long_walks(grid, recipe.cells)
    breadth, length = sorted(grid.shape)
    if recipe.cells is not None or grid.round or length <= 2 * WILSON_REACH * breadth:
        return Wilson(Lattice(grid.by_rows), recipe.cells, 0)
    lattice = Lattice(grid.by_rows, by_columns=grid.width > grid.height)
    return Wilson(lattice, None, WILSON_REACH * breadth * lattice.stride)


def _aldous_broder(recipe: Recipe) -> Carver:
    from ..analysis.wandering import refuse_long_walks
    from ..engine.algorithms.aldous_broder import AldousBroder

    refuse_long_walks(recipe.grid, recipe.cells, covers=True)
    return AldousBroder(Lattice(recipe.grid.by_rows), recipe.cells)


# The carvers that need more than a lattice and a mask.
SET_UPS = {"HuntAndKill": _hunt_and_kill, "Wilson": _wilson, "AldousBroder": _aldous_broder}
