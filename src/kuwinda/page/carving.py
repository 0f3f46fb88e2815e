"""Keeps the last few mazes, since the page asks for each as a view, a board and a sheet."""

from dataclasses import dataclass, field
from functools import lru_cache

from ..analysis.layout import Layout
from ..errors import collecting_warnings, warn
from ..generation import carve
from ..messages import Message
from ..recipes.recipe import Recipe
from . import query


@dataclass(frozen=True)
class _Job:
    """A recipe, which holds arrays and so is compared by the options that it was made from."""

    options: frozenset[tuple[str, str]]
    shape: tuple[int, int]  # which for a scene depends on the paper too
    recipe: Recipe = field(compare=False)


def carve_once(recipe: Recipe, pairs: query.Pairs) -> Layout:
    """Carve a recipe, or recall its maze and warnings. `pairs` must decide the recipe wholly."""
    options = {name: text for name, text in pairs if text and name in query.MAKING}
    layout, warnings = _carved(_Job(frozenset(options.items()), recipe.grid.shape, recipe))
    for warning in warnings:
        warn(warning)
    return layout


@lru_cache(maxsize=4)
def _carved(job: _Job) -> tuple[Layout, list[Message]]:
    with collecting_warnings() as warnings:
        return carve(job.recipe), warnings
