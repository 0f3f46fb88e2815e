"""The mazes of a data set that are more than walls in rows: floors, other grids and logic mazes.

The manifest holds the ID of their recipe, from which a reader makes each one's grid or rule again.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..analysis.ends import choose_ends, solution
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..analysis.tiles import STEP_BITS
from ..errors import KuwindaError
from ..generation import carve, layout_of
from ..grids.grid import ByteArray, IntArray
from ..recipes.ids import read_id
from ..recipes.recipe import Recipe, make_recipe
from ..recipes.seeds import Seeds
from ..stacks import SolvedStack

VORONOI_SIDES = 14  # bytes that are kept for each square of a Voronoi floor, which is ample


def is_named(recipe: Recipe) -> bool:
    return not recipe.grid.in_rows or bool(recipe.options.logic)


def is_made_singly(recipe: Recipe) -> bool:
    """Whether more than its passages follows from the seed."""
    return recipe.grid.plan.seed is not None or bool(recipe.options.logic)


def stored_shape(recipe: Recipe) -> tuple[int, int]:
    """The shape of the array that any seed's passages fit in."""
    grid, (width, height) = recipe.grid, recipe.grid.dimensions
    if grid.plan.seed is None:
        return grid.passages_shape
    return 1, VORONOI_SIDES * (width + 1) * (height + 1) * grid.floors


def described(recipe: Recipe) -> dict[str, Any]:
    """What a manifest has for such a kind, in place of its mask."""
    if (name := recipe._replace(seed=0).id) is None:
        raise KuwindaError(
            "a data set on this `grid`, or with `floors`, takes only mazes that have an ID", "grid"
        )
    width, height = recipe.grid.dimensions
    shape = [*stored_shape(recipe)]
    return {"width": width, "height": height, "mask": None, "id": name, "shape": shape}


@lru_cache(64)
def named_recipe(name: str) -> Recipe:
    return make_recipe(**read_id(name)[0])


def solve_singly(recipe: Recipe, rule: str, seeds: Seeds) -> SolvedStack:
    passages, ways = np.zeros((len(seeds), *stored_shape(recipe)), np.uint8), []
    for row, seed in zip(passages, seeds.tolist(), strict=True):
        layout = carve(recipe.with_seed(seed))
        layout = layout._replace(ends=choose_ends(layout, rule))
        row[:, : layout.passages.shape[1]] = layout.passages
        if recipe.options.logic:
            row |= marks_of(layout) << 4
        ways.append(solution(layout) @ (layout.grid.width, 1))
    return SolvedStack(passages, np.concatenate(ways), np.cumsum([0, *map(len, ways)]))


def marks_of(layout: Layout) -> ByteArray:
    """A logic maze's items, in four bits a cell. `docs/datasets.md` explains them."""
    assert layout.activity
    marks = np.zeros(layout.grid.shape, np.uint8)
    for cell, text, role, _, before in layout.activity.items:
        if before is None:
            marks[cell] = int(text)
        elif role == "arrow":
            marks[cell] |= STEP_BITS[before[0] - cell[0], before[1] - cell[1]]
        else:
            marks[min(cell, before)] |= int(text) << 2 * (cell[1] == before[1])
    return marks


def named_layout(kind: dict[str, Any], seed: int, padded: ByteArray, path: IntArray) -> Layout:
    recipe = named_recipe(kind["id"]).with_seed(seed)
    if recipe.options.logic:
        return carve(recipe)
    start, finish = map(tuple, path[[0, -1]].tolist())
    layout = layout_of(recipe, padded[:, : recipe.grid.passages_shape[1]].copy())
    own = (start, finish) if recipe.designed and kind["ends_rule"] == "auto" else None
    return layout._replace(ends=(start, finish), designed_ends=own or layout.designed_ends)


def as_graphs(layouts: Sequence[Layout], paths: Sequence[IntArray], sides: int) -> dict[str, Any]:
    """Items for mazes of at most so many sides, in which a cell is its row in `Maze.cells`."""
    pairs = np.full((len(layouts), sides // 2, 2), -1, np.int32)
    steps = np.full((len(layouts), sides // 3), -1, np.int32)
    ends = np.empty((len(layouts), 2), np.int64)
    for row, (layout, path) in enumerate(zip(layouts, paths, strict=True)):
        numbers = layout.cells()[0].cumsum() - 1
        joined, way = numbers[edges(layout)[..., 1]], numbers[path[:, 1]]
        pairs[row, : len(joined)], steps[row, way], ends[row] = (
            joined,
            np.arange(len(way)),
            way[[0, -1]],
        )
    return {"edges": pairs, "start": ends[:, 0], "finish": ends[:, 1], "solution": steps}
