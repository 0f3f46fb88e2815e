"""Carves plain floors of squares with the byte engine. The maze is the one that a graph gives."""

from collections.abc import Iterator

import numpy as np

from ..designs.design import Move
from ..engine.algorithms.hunt_and_kill import HuntAndKill
from ..engine.lattice import CellKind, Lattice, Link
from ..grids.floors import Floors
from ..grids.grid import ByteArray
from ..grids.square import Square
from ..recipes.recipe import Recipe
from ..recipes.stairs import choose_stairs
from ..system.progress import Task
from .rows import NO_WALK_LIMIT, STRETCH

STAIR = 4  # its direction, after those of a square


class _Tower:
    """The floors as one tall grid, with an empty row after each. A stair is a long step in it."""

    rectilinear = False

    def __init__(self, grid: Floors, feet: list[int]) -> None:
        (square,), self._depth = Square.kinds, grid.plan.height + 1
        self.shape = grid.floors * self._depth, grid.plan.width
        stairs = None, Link(self._depth, 0, STAIR), Link(-self._depth, 0, STAIR)
        self.kinds = [CellKind([*square.links, stair]) for stair in stairs]
        floors, cells = grid.lowered(np.array(feet))
        self.rows, self.columns = floors * self._depth + cells[:, 0], cells[:, 1]

    def paint_kinds(self, out: ByteArray) -> None:
        out[...] = 1
        out[self.rows, self.columns], out[self.rows + self._depth, self.columns] = 2, 3


class FloorCarving:
    def __init__(self, recipe: Recipe, grid: Floors) -> None:
        self.recipe, self.grid = recipe, grid

    def passages(self, task: Task) -> ByteArray:
        grid, seed = self.grid, self.recipe.seed
        feet = choose_stairs(grid, None, seed, None)
        tower = _Tower(grid, feet)
        cells = np.ones(tower.shape, np.bool_)
        cells[grid.plan.height :: grid.plan.height + 1] = False
        carver = HuntAndKill(Lattice(tower), cells, "rows", -1, NO_WALK_LIMIT)
        carver.prepare(seed)
        while carver.remaining:
            carver.advance(STRETCH)
            task.done = carver.count - carver.remaining
        bits = np.asarray(carver.passages())
        is_taken = bits[tower.rows, tower.columns] >> STAIR & 1 != 0
        floors = bits.reshape(grid.floors, -1)[:, : grid.per_floor]
        return _as_sides(floors, np.array(feet)[is_taken].tolist())

    def moves(self) -> Iterator[Move]:
        from .graphs import GraphCarving

        return GraphCarving(self.recipe).moves()


def _as_sides(floors: ByteArray, feet: list[int]) -> ByteArray:
    """Turn each floor's bits into a byte for each side, as `Floors` lists them."""
    sides = []
    for number, bits in enumerate(floors):
        count = STAIR + (number > 0) + (number < len(floors) - 1)
        table = np.zeros((256, count), np.uint8)
        table[:, :STAIR] = np.arange(256)[:, None] >> np.arange(STAIR) & 1
        sides.append(table.take(bits, axis=0))
    for floor, cell in (divmod(foot, floors.shape[1]) for foot in feet):
        sides[floor][cell, STAIR] = sides[floor + 1][cell, -1] = 1
    return np.concatenate(sides, axis=None)[None]
