"""Logic mazes: small, and designed by search. Each rule is a file, and a row of `LOGICS`."""

import numpy as np

from ...analysis.layout import Layout
from ...recipes.logic import USUAL_LEVEL
from ...recipes.recipe import Recipe
from ..puzzle import Built
from .annealing import Annealer
from .maze import LogicMaze, kind_named, read

__all__ = ["build", "read"]


def build(recipe: Recipe) -> Built:
    grid, name = recipe.grid, str(recipe.options.logic)
    kind = kind_named(name, grid.width, grid.height)
    values = Annealer(kind, recipe.options.level or USUAL_LEVEL, recipe.seed).design()
    graph, joined = grid.graph(), kind.passages(values)
    is_joined = {*joined, *((other, one) for one, other in joined)}.__contains__
    sides = zip(graph.cell.tolist(), graph.beyond.tolist(), strict=True)
    passages = grid.passages(graph, np.array([*map(is_joined, sides)]))
    ends = divmod(kind.start, grid.width), divmod(kind.finish, grid.width)
    steps = [
        ("start", ends[0], None),
        *(("join", divmod(other, grid.width), divmod(one, grid.width)) for one, other in joined),
    ]
    puzzle = LogicMaze(name, Layout(grid, passages, ends=ends), kind.marks(values))
    return Built(passages, None, ends, puzzle, steps)
