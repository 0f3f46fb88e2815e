"""A data set of several sizes or algorithms. Maze n of the collection is of kind n % kinds."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..grids.grid import ByteArray
from ..limits import KINDS
from ..recipes.recipe import Recipe, make_recipe, unstated_width
from ..recipes.values import parse_size, split_range
from .named import stored_shape

Size = tuple[int | None, int | None]


def sizes_between(text: str) -> list[Size]:
    """List the sizes in a range. The side that changes more goes by ones; the other keeps pace.

    >>> sizes_between("4x3..6x4")
    [(4, 3), (5, 4), (6, 4)]
    """
    first, last = map(parse_size, split_range(text))
    ends = [(width, height or width) for width, height in (first, last)]
    steps = max(abs(high - low) for low, high in zip(*ends, strict=True))
    KINDS.check(steps + 1, "size")
    widths, heights = (
        [low + (2 * step * (high - low) + steps) // (2 * steps or 1) for step in range(steps + 1)]
        for low, high in zip(*ends, strict=True)
    )
    has_height = first[1] or last[1]  # without one, a mask or a polar grid decides it
    return [(w, h if has_height else None) for w, h in zip(widths, heights, strict=True)]


def read_sizes(size: str | None, options: Mapping[str, Any]) -> list[Size]:
    """A data set's one size or range of them. With none, any shape decides it."""
    if size is not None:
        return sizes_between(size) if ".." in size else [parse_size(size)]
    return [(unstated_width(options), None)]


def mixed_recipes(sizes: Sequence[Size], options: Mapping[str, Any]) -> list[Recipe]:
    """Make a recipe for each size and each of a list of algorithms, all with one seed."""
    recipes: list[Recipe] = []
    algorithms = [*dict.fromkeys(options.get("algorithm") or [None])]
    KINDS.check(len(sizes) * len(algorithms), "size")
    for algorithm in algorithms:
        for size in sizes:
            seed = recipes[0].seed if recipes else options.get("seed")
            recipes.append(make_recipe(*size, **{**options, "algorithm": algorithm, "seed": seed}))
    return recipes


def common_shape(recipes: Sequence[Recipe]) -> tuple[int, int]:
    """The least height and width that hold a maze of any of these recipes."""
    heights, widths = zip(*map(stored_shape, recipes), strict=True)
    return max(heights), max(widths)


def pad_to_shape(passages: ByteArray, shape: tuple[int, int]) -> ByteArray:
    """Pad a stack of mazes to this shape, and drop those that do not fit in it."""
    if passages.shape[1:] == shape:
        return passages
    height, width = shape
    fit = ~(passages[:, height:].any(axis=(1, 2)) | passages[:, :, width:].any(axis=(1, 2)))
    kept = passages[fit, :height, :width]
    return np.pad(kept, ((0, 0), (0, height - kept.shape[1]), (0, width - kept.shape[2])))
