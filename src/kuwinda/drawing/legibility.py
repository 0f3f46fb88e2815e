"""Keeps an activity's text large enough for a child to read."""

from collections.abc import Iterable
from math import floor, inf

from ..activities.sizes import scaled_size
from ..errors import warn
from ..grids import Grid
from .layers import ITEMS, Item, Label

SMALLEST_ITEM = 10  # points


def least_cell(layers: Iterable[Item]) -> float:
    """Return the smallest cell, in points, at which a drawing's items can be read. It may be 0."""
    sizes = (item.size for item in layers if isinstance(item, Label) and item.role == ITEMS)
    return SMALLEST_ITEM / min(sizes, default=inf)


def warn_if_illegible(grid: Grid, cell: float, least: float) -> None:
    """Warn, with a size of maze that would do, if cells on a page are under `least` points."""
    if cell < least:
        warn(
            "the activity's text is {points:.1f} pt, and a child needs {least} pt; "
            "try size {size}, or a larger `page`",
            points=floor(10 * SMALLEST_ITEM * cell / least) / 10,
            least=SMALLEST_ITEM,
            size=scaled_size(grid, lambda side: max(1, int(0.93 * side * cell / least))),
        )
