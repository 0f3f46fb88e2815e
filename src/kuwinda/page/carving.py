"""Keeps the last few mazes, since the page asks for each as a view, a board and a sheet."""

from collections.abc import Callable, Hashable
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
    """A recipe, which holds arrays and so is compared by what it is made from."""

    options: frozenset[tuple[str, str]]
    rest: Hashable
    recipe: Callable[[], Recipe] = field(compare=False)


def carve_once(recipe: Callable[[], Recipe], pairs: query.Pairs, rest: Hashable) -> Layout:
    """Carve a recipe, or recall its maze and warnings. `pairs` and `rest` must decide it wholly."""
    options = {name: text for name, text in pairs if text and name in query.MAKING}
    layout, warnings = _carved(_Job(frozenset(options.items()), rest, recipe))
    for warning in warnings:
        warn(warning)
    return layout


@lru_cache(maxsize=4)
def _carved(job: _Job) -> tuple[Layout, list[Message]]:
    with collecting_warnings() as warnings:
        return carve(job.recipe()), warnings
