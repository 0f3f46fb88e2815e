"""Carves the maze that a recipe asks for: in rows of bytes where it can, or else on a graph."""

from collections.abc import Iterator
from typing import Protocol

from ..designs.design import Move
from ..grids.grid import ByteArray
from ..recipes.recipe import Recipe
from ..system.progress import Task


class Carving(Protocol):
    """One maze that is yet to be carved. Call one of the two methods, once."""

    def passages(self, task: Task) -> ByteArray: ...

    def moves(self) -> Iterator[Move]: ...


def carving_of(recipe: Recipe) -> Carving:
    grid = recipe.grid
    has_pattern = grid.folds or (grid.plan.repeats and not grid.in_rows)
    if has_pattern and recipe.is_plain_but_for("grid", "floors"):
        from .repeating import RepeatingCarving

        return RepeatingCarving(recipe)
    if recipe.needs_graph:
        from .graphs import GraphCarving

        return GraphCarving(recipe)
    from .rows import RowCarving

    return RowCarving(recipe)
