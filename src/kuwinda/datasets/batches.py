"""Many mazes in one array, on all cores."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex, Unpack

import numpy as np

from ..errors import KuwindaError, wrap_memory_errors
from ..grids.grid import ByteArray
from ..messages import quoted
from ..recipes.options import ARRAY_RECIPE, PYTHON_ONLY, RECIPE, SIZE
from ..recipes.recipe import make_recipe
from ..recipes.schema import without
from ..recipes.seeds import Seeds
from ..recipes.signatures import takes_options
from ..stacks import carve_stack
from ..system.threads import count_cores, threaded_map
from .options import THREADS

if TYPE_CHECKING:
    from ..recipes.typed import BatchKeywords

BATCH = {**SIZE, "threads": THREADS, **without(ARRAY_RECIPE, "seed"), **PYTHON_ONLY}
CHUNK_CELLS = 2**21  # cells to a thread at a time: few enough to share out evenly and to interrupt


@takes_options(BATCH)
def batch(
    width: int | str | None = None,
    height: int | None = None,
    *,
    seeds: Iterable[SupportsIndex],
    threads: int | None = None,
    **options: "Unpack[BatchKeywords]",
) -> ByteArray:
    """An (n, height, width) array whose row i is `generate(seed=seeds[i], ...).passages`.

    `seeds` is any iterable of whole numbers, one for each maze.

    >>> batch(4, 3, seeds=range(100)).shape
    (100, 3, 4)
    """
    recipe = make_recipe(width, height, **options)
    if recipe.grid.seed is not None:
        raise KuwindaError("a batch needs a `grid` whose cells are the same for every seed", "grid")
    threads = THREADS.check(threads) or count_cores()
    with wrap_memory_errors("hold this batch"):
        seeds = _checked_seeds(seeds)
        if len(seeds) * recipe.grid.width * recipe.grid.height >= 2**62:
            raise MemoryError
        out = np.empty((len(seeds), *recipe.grid.passages_shape), np.uint8)
    if recipe.has_own_code:  # which may not expect threads
        threads = 1
    size = max(1, min(CHUNK_CELLS // recipe.cost, -(-len(seeds) // threads)))
    chunks = [slice(first, first + size) for first in range(0, len(seeds), size)]
    with threaded_map(min(threads, len(chunks))) as mapped:
        list(mapped(lambda part: carve_stack(recipe, seeds[part], out[part]), chunks))
    return out


def _checked_seeds(seeds: Any) -> Seeds:
    check = partial(RECIPE["seed"].check, called="each of seeds")
    if isinstance(seeds, range) and seeds:
        check(seeds[0]), check(seeds[-1])
        count = (seeds[-1] - seeds[0]) // seeds.step + 1
        if count >= 2**59:
            raise MemoryError
        return np.arange(count, dtype=np.uint64) * (seeds.step % 2**64) + seeds[0]
    if isinstance(seeds, np.ndarray) and seeds.ndim == 1 and seeds.dtype.kind in "iu":
        check(int(seeds.min(initial=0)))
        return np.ascontiguousarray(seeds, np.uint64)
    try:
        return np.array([check(seed) for seed in seeds], np.uint64)
    except TypeError:
        raise KuwindaError(
            "`seeds` must be whole numbers, such as range(1000), not {value}",
            "seeds",
            value=quoted(seeds),
        ) from None
