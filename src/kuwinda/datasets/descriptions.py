"""A data set's recipe as its manifest holds it."""

import json
from typing import Any

import numpy as np

from ..errors import KuwindaError
from ..grids.grid import BoolArray
from ..recipes.algorithms import HUNT_AND_KILL
from ..recipes.options import RECIPE
from ..recipes.recipe import Recipe
from ..recipes.schema import non_defaults
from .manifest import Manifest
from .mixes import common_shape
from .named import described, is_named
from .options import DatasetOptions

PER_KIND_KEYS = ("size", "width", "height", "algorithm", "hunt", "mask", "figure", "id", "shape")


def describe_recipes(
    recipes: list[Recipe], options: DatasetOptions, others: list[Manifest]
) -> dict[str, Any]:
    """Make a manifest's recipe. A mixed set has its largest shape, and lists each kind."""
    kinds = [_describe(recipe, options, others) for recipe in recipes]
    if len(kinds) == 1:
        return kinds[0]
    height, width = common_shape(recipes)
    first, last = kinds[0]["size"], kinds[-1]["size"]
    return {
        **{name: value for name, value in kinds[0].items() if name not in PER_KIND_KEYS},
        "size": first if first == last else f"{first}..{last}",
        "width": width,
        "height": height,
        **({"shape": [height, width]} if "id" in kinds[0] else {}),
        "shard_size": min(kind["shard_size"] for kind in kinds),
        "mix": [
            {
                "algorithm": HUNT_AND_KILL,
                **{name: kind[name] for name in PER_KIND_KEYS if name in kind},
            }
            for kind in kinds
        ],
    }


def _describe(recipe: Recipe, options: DatasetOptions, others: list[Manifest]) -> dict[str, Any]:
    """Describe all that decides one kind's bytes. Masks and other sets go by content, not path."""
    is_carved = bool(recipe.symmetry) or not recipe.designed
    hunts = is_carved and recipe.options.algorithm == HUNT_AND_KILL
    return {
        "grid": recipe.grid.name,
        "size": recipe.grid.size,
        "width": recipe.grid.width,
        "height": recipe.grid.height,
        "seed": str(recipe.seed),
        **_carving_options(recipe),
        "count": options.count,
        "ends_rule": options.ends_rule,
        "min_solution": options.min_solution,
        "unique": options.unique,
        **({} if options.max_solution is None else {"max_solution": options.max_solution}),
        **({"solution_length": options.solution_length} if options.solution_length else {}),
        **({"turns_repeat": True} if options.unique or others else {}),
        "shard_size": options.shard_size
        or max(1, min(2**24 // max(recipe.grid.count, is_named(recipe) * recipe.cost), 2**20)),
        "exclude": sorted({other.digest for other in others}),
        "mask": None if recipe.cells is None else _rows(recipe.cells),
        **({} if recipe.figure is None else {"figure": _rows(recipe.figure)}),
        # No hunting rule applies. Saying so also keeps release 1.0 from adding its own mazes.
        **({} if hunts else {"hunt": None}),
        **(described(recipe) if is_named(recipe) else {}),
    }


def _rows(cells: BoolArray) -> list[str]:
    return [row.tobytes().decode() for row in np.where(cells, b"#", b".")]


def _carving_options(recipe: Recipe) -> dict[str, Any]:
    """The options that a manifest lists: always those with a letter, and the rest if set."""
    values = recipe.options._asdict()
    wanted = non_defaults(RECIPE, values)
    return {
        name: json.loads(json.dumps(value))  # as it will be read back
        for name, value in values.items()
        if (RECIPE[name].letter or name in wanted) and not RECIPE[name].shapes_cells
    }


def refuse_another_recipe(earlier: Manifest, wanted: Manifest) -> None:
    """Refuse to go on with a folder whose data set was begun with other options."""
    usual = {name: option.default for name, option in RECIPE.items()}
    # One that was begun before turns counted as repeats goes on as it began.
    names = [name for name in {**wanted.recipe, **earlier.recipe} if name != "turns_repeat"]
    for name in sorted(names, key=lambda name: name == "hunt"):  # which may only follow another
        before, value = (each.recipe.get(name, usual.get(name)) for each in (earlier, wanted))
        if before != value:
            is_long = name in ("mask", "figure", "exclude", "mix")
            how = "differs" if is_long else f"is {before}, not {value}"
            raise KuwindaError(
                "{folder} holds a different recipe (its {name} {how}); use another folder",
                folder=earlier.folder,
                name=name,
                how=how,
            )
