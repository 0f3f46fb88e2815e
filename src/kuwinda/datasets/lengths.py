"""Places ends so that each solution has the number of moves that is asked for.

Data sets resume by these draws, so they are frozen.
"""

from typing import Any

import numpy as np

from ..analysis import paths
from ..errors import KuwindaError
from ..grids.grid import ByteArray, IntArray
from ..messages import Message
from ..recipes.recipe import Recipe
from ..recipes.seeds import Seeds, draws
from ..recipes.values import Integer, ValueType, split_range
from ..stacks import SolvedStack, carve_stack

MOVES = Integer(1, 10**9)
MOST_TRIES, MOST_TRIED_CELLS = 5000, 10**8  # for one maze of a data set


class Lengths(ValueType):
    """A number of moves, or a range of them with both of its ends. It is held as text."""

    annotation = "int | str | range | tuple[int, int]"
    expected = Message("a number of moves, or a range such as 10..20")

    def check(self, value: Any) -> str:
        if isinstance(value, range) and value and value.step == 1:
            value = f"{value[0]}..{value[-1]}"
        elif isinstance(value, tuple | list) and len(value) == 2:
            value = "{}..{}".format(*value)
        ends = map(MOVES.parse, split_range(value)) if isinstance(value, str) else (value, value)
        least, most = map(MOVES.check, ends)
        if most < least:
            raise ValueError
        return f"{least}..{most}"


def lengths_in(text: str) -> range:
    least, most = map(int, split_range(text))
    return range(least, most + 1)


def solve_to_length(recipe: Recipe, seeds: Seeds, moves: IntArray) -> SolvedStack:
    """Carve a maze for each seed, with a solution of so many moves.

    Where a maze has no way so long, its seed is changed in place for another.
    """
    passages = np.empty((len(seeds), *recipe.grid.passages_shape), np.uint8)
    offsets = np.append(0, (moves + 1).cumsum())
    places, left = np.empty(offsets[-1], np.uint32), np.arange(len(seeds))
    for tries in range(1, MOST_TRIES + 1):
        carved = passages if tries == 1 else np.empty_like(passages[: len(left)])
        carve_stack(recipe, seeds[left], carved)
        passages[left] = carved
        left = left[~_trace(recipe, carved, seeds[left], moves[left], places, offsets[left])]
        if not len(left):
            return SolvedStack(passages, places, offsets)
        if tries * recipe.cost > MOST_TRIED_CELLS:
            break
        seeds[left] = draws(~seeds[left], 2, 1)
    raise KuwindaError(
        "none of {tries:,} mazes of size {size} had a way of {moves:,} moves;"
        " lower `solution_length`, or try a larger maze",
        "solution_length",
        tries=tries,
        size=recipe.grid.size,
        moves=int(moves[left].min()),
    )


def _trace(
    recipe: Recipe,
    passages: ByteArray,
    seeds: Seeds,
    moves: IntArray,
    places: Any,
    offsets: IntArray,
) -> Any:
    """Write each maze's solution to `places` from its offset, and say which have one."""
    grid = recipe.grid
    cells = np.flatnonzero(grid.cells() if recipe.cells is None else recipe.cells)
    first, second = ((draws(~seeds, turn, 1) >> 32).astype(np.int64) for turn in (0, 1))
    asked = np.stack([cells[first % len(cells)], second, moves, offsets], axis=1)
    if grid.in_rows:
        return paths.search(grid, passages).paths_of_length(asked, places)
    mazes = zip(passages, asked[:, None], strict=True)
    return np.concatenate(
        [paths.search(grid, one).paths_of_length(row, places) for one, row in mazes]
    )
