"""All that it takes to open the pickles of earlier releases. `tests/test_pickles.py` has some.

A pickle names each class by its module. When one of those moves, add a row to `MOVED`, and give
its old module this line:

    __getattr__ = moved_from(__name__)
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

MOVED = {"kuwinda.datasets.manifest:Entry": "kuwinda.datasets.manifest:ShardRecord"}


def moved_from(module: str) -> Callable[[str], object]:
    """Make a module's `__getattr__`, which finds what pickles still look for there."""

    def find(name: str) -> object:
        if home := MOVED.get(f"{module}:{name}"):
            return resolve_name(home)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


def restore_dataset(dataset: Any, state: dict[str, Any]) -> None:
    """`Dataset.__setstate__`. Up to release 1.4, a data set held the parts of its reader."""
    if manifest := state.pop("_manifest", None):
        parts = manifest, state.pop("_verify"), state.pop("_contents"), manifest.kinds
        state["_reader"] = resolve_name("kuwinda.datasets.reader:ShardReader")(*parts)
    vars(dataset).update(state)


def restore_walkers(walkers: Any, state: dict[str, Any]) -> None:
    """`Walkers.__setstate__`. Up to release 1.2, every maze of an environment had one recipe."""
    vars(walkers).update(state)
    if "source" in state:
        return
    recipe, is_fixed, suggester, pool = map(
        vars(walkers).pop, ("recipe", "is_fixed", "suggester", "_pool")
    )
    if isinstance(recipe.options, dict):  # release 1.1, whose plots were where the art now is
        options = resolve_name("kuwinda.recipes.recipe:RecipeOptions")
        recipe = recipe._replace(
            options=options(**recipe.options, picture=None), art=None, plots=recipe.art
        )
    walkers.source = resolve_name("kuwinda.env.sources:Generated")(recipe, is_fixed, suggester.rule)
    walkers.source.pool, walkers.grid = pool, recipe.grid
    walkers._allow_any_maze()
