"""Carves plain tilings, floors and cubes from a pattern, which spares listing their graphs."""

from collections.abc import Iterator

import numpy as np

from ..designs.design import Move
from ..engine.graphs.repeating import Repeating
from ..engine.lattice import Pattern
from ..grids.cube import Cube
from ..grids.floors import Floors
from ..grids.grid import ByteArray, Grid
from ..recipes.recipe import Recipe
from ..recipes.stairs import choose_stairs
from ..system.progress import Task
from .graphs import GraphCarving
from .rows import STRETCH


class RepeatingCarving:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    def passages(self, task: Task) -> ByteArray:
        grid, seed = self.recipe.grid, self.recipe.seed
        feet = choose_stairs(grid, None, seed, None) if isinstance(grid, Floors) else []
        carver = Repeating(grid.pattern() if isinstance(grid, Cube) else _pattern(grid, feet))
        carver.prepare(seed)
        while carver.remaining:
            carver.advance(STRETCH)
            task.done = carver.count - carver.remaining
        return np.asarray(carver.open_sides()[None])

    def moves(self) -> Iterator[Move]:
        return GraphCarving(self.recipe).moves()


def _pattern(grid: Grid, feet: list[int]) -> Pattern:
    """Each floor has a sample's cells as its models, and each end of a stair has its own."""
    width, height = grid.dimensions
    sample, repeats = grid.plan.sample()
    graph = sample.graph()
    rows = np.arange(height - 2 * repeats, dtype=np.int32)
    rows = np.concatenate([rows[:4], np.tile(rows[2:4], repeats), rows[4:]])
    floors = np.arange(grid.floors, dtype=np.int32)
    firsts = floors[:, None] * graph.count + rows * width
    models = (firsts[..., None] + np.arange(width, dtype=np.int32)).ravel()

    flat_degrees, inner = np.diff(graph.first), np.flatnonzero(graph.beyond >= 0)
    cell, beyond = graph.cell[inner], graph.beyond[inner]
    links = np.zeros((graph.count, flat_degrees.max() + 2, 2), np.int32)
    links[cell, inner - graph.first[cell]] = np.column_stack(
        [beyond - cell, graph.twin[inner] - graph.first[beyond]]
    )
    degrees = (flat_degrees + np.add(floors > 0, floors < floors[-1], dtype=int)[:, None]).ravel()

    # A cell's side up comes next after its flat ones, and its side down is last.
    ends = np.array(feet, np.intp)[:, None] + (0, grid.plan.count)
    stairs = links[models[ends] % graph.count]
    up, down = flat_degrees[models[ends[:, 0]] % graph.count], degrees[models[ends[:, 1]]] - 1
    for stair, foot, head in zip(stairs, up, down, strict=True):
        stair[0, foot], stair[1, head] = (grid.plan.count, head), (-grid.plan.count, foot)
    links = np.concatenate([*[links] * grid.floors, *stairs])
    degrees = np.append(degrees, degrees[models[ends]])
    models[ends.ravel()] = np.arange(len(links) - ends.size, len(links))
    return Pattern(models, degrees, links[np.arange(links.shape[1]) < degrees[:, None]])
