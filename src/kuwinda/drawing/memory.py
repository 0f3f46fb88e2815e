"""Keeps what a book would otherwise work out again and again."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any, TypeVar

from ..analysis.layout import Layout

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt

Result = TypeVar("Result")
MOST_CELLS = 1000  # a larger maze's results are not kept


def remembered(
    work: Callable[[], Result], layout: Layout, art: "PlacedArt | None", *more: Any
) -> Result:
    """Do some work, or return its last result for the same cells, picture and `more`.

    Whoever gets the result must not change it.
    """
    if layout.cell_count > MOST_CELLS:
        return work()
    digest = sha256(layout.cells().tobytes() + (art.inside.tobytes() if art else b"")).digest()
    grid = layout.grid
    kept = _place(
        (type(grid), grid.size, grid.wrap, grid.digest, digest, art and art.corner, *more)
    )
    if not kept:
        kept.append(work())
    result: Result = kept[0]
    return result


@lru_cache(128)
def _place(key: tuple[Any, ...]) -> list[Any]:
    return []
