"""Keeps an activity's text large enough for a child to read."""

from collections.abc import Iterable
from math import floor, inf

from ..activities.sizes import scaled_size
from ..analysis.layout import Layout
from ..errors import warn
from .layers import ITEMS, Item, Label


def smallest_text(layout: Layout) -> int:
    """Return the size in points that a child needs for a maze's activity, or 0 if it has none."""
    return layout.activity.smallest_text if layout.activity else 0


def least_cell(layers: Iterable[Item], points: float) -> float:
    """Return the smallest cell, in points, at which a drawing's items are this size, or 0."""
    sizes = (item.size for item in layers if isinstance(item, Label) and item.role == ITEMS)
    return points / min(sizes, default=inf)


def warn_if_illegible(layout: Layout, cell: float, least: float) -> None:
    """Warn, and say what would do, if a maze's cells on a page are under `least` points."""
    if cell >= least:
        return
    needed = smallest_text(layout)
    sizes = {"points": floor(10 * needed * cell / least) / 10, "least": needed}
    if layout.activity_options and layout.activity_options.get("practice"):
        warn(
            "the worksheet's text is {points:.1f} pt, and a child needs {least} pt; "
            "try fewer `questions`, or a larger `page`",
            **sizes,
        )
    elif layout.activity_options and layout.activity_options.get("logic"):
        warn("the stones' numbers are small; try fewer `per_page`, or a larger `page`")
    else:
        warn(
            "the activity's text is {points:.1f} pt, and a child needs {least} pt; "
            "try size {size}, or a larger `page`",
            size=scaled_size(layout.grid, lambda side: max(1, int(0.93 * side * cell / least))),
            **sizes,
        )
