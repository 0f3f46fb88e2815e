"""Many mazes of one recipe, carved and solved on this thread."""

from typing import NamedTuple

import numpy as np

from .analysis import paths
from .analysis.ends import Suggester
from .carving import carving_of
from .carving.rows import carver_for
from .engine.batch import carve_batch
from .engine.lattice import Lattice
from .engine.lockstep import Lockstep
from .engine.tree import Tree
from .generation import designer_for
from .grids.grid import ByteArray, IntArray
from .recipes.recipe import Recipe
from .recipes.seeds import Seeds
from .system.progress import Task

MAX_LOCKSTEP_CELLS = 2**16  # cells; several mazes larger than this would not share the cache


class SolvedStack(NamedTuple):
    passages: ByteArray
    places: IntArray  # of all the solutions in the flattened grid, end to end
    offsets: IntArray  # where each begins


def carve_stack(recipe: Recipe, seeds: Seeds, out: ByteArray) -> None:
    """Fill `out` with the passages for each seed."""
    if recipe.designed:
        _design_stack(recipe, seeds, out)
    elif recipe.hunt_when or recipe.needs_graph:
        for row, seed in zip(out, seeds.tolist(), strict=True):
            row[...] = carving_of(recipe.with_seed(seed)).passages(Task("", None))
    elif _goes_in_lockstep(recipe) and len(seeds) > 2:
        Lockstep(Lattice(recipe.grid.by_rows)).carve_all(seeds, out, None)
    else:
        carve_batch(carver_for(recipe), recipe.options.braid, seeds, out)


def solve_stack(recipe: Recipe, suggester: Suggester, seeds: Seeds) -> SolvedStack:
    """Carve a maze for each seed, choose its ends, and solve it."""
    grid, rule = recipe.grid, suggester.rule
    passages = np.empty((len(seeds), *grid.passages_shape), np.uint8)
    if _goes_in_lockstep(recipe) and rule != "random":
        lattice = Lattice(grid.by_rows)
        tree = Tree(lattice, suggester.starts, suggester.finishes, len(seeds))
        Lockstep(lattice).carve_all(seeds, passages, tree)
        return SolvedStack(passages, tree.paths[: tree.offsets[-1]], tree.offsets)
    if recipe.designed and rule == "auto":
        ends = _design_stack(recipe, seeds, passages)
    else:
        carve_stack(recipe, seeds, passages)
        ends = suggester.ends(passages, seeds)
    if grid.in_rows:
        return SolvedStack(passages, *paths.search(grid, passages).paths(ends))
    found = [
        paths.search(grid, one).paths([pair])[0] for one, pair in zip(passages, ends, strict=True)
    ]
    return SolvedStack(passages, np.concatenate(found), np.cumsum([0, *map(len, found)]))


def _goes_in_lockstep(recipe: Recipe) -> bool:
    return recipe.is_plain and 1 < recipe.grid.count <= MAX_LOCKSTEP_CELLS


def _design_stack(recipe: Recipe, seeds: Seeds, out: ByteArray) -> IntArray:
    """Fill `out` with a designed puzzle for each seed, and return their ends as (n, 2) places."""
    design, ends = designer_for(recipe), np.empty((len(seeds), 2), np.int64)
    for row, seed in enumerate(seeds.tolist()):
        out[row], cells, _ = design(seed)
        ends[row] = [*map(recipe.grid.place_of, cells)]
    return ends
