"""Activities: things to read, count or avoid, which are put in the cells of a finished maze.

An activity's items are frozen. They follow from the passages, the ends and the options alone, by
the draws that docs/algorithm.md describes.
"""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from ..analysis.ends import ensure_ends
from ..analysis.layout import Layout
from ..errors import KuwindaError
from ..limits import ACTIVITY_CELLS
from ..recipes.options import ACTIVITIES, LOOK
from ..recipes.schema import check_needs, check_options
from .activity import Activity, ActivityOptions, Item
from .avoid import lay_dangers
from .collect import lay_treasures
from .keys import lay_keys
from .quiz import lay_quiz
from .trail import lay_trail
from .ways import Ways

__all__ = ["Activity", "ActivityOptions", "Item", "activity_of", "asked_activity", "has_activity"]


def has_activity(options: ActivityOptions) -> bool:
    return any(getattr(options, name) for name in ACTIVITIES)


def activity_of(layout: Layout, options: ActivityOptions) -> Activity | None:
    """The activity that a `Look` asks for, or None. A maze with no ends gets the suggested ones.

    A maze that cannot hold it is refused with a `KuwindaError`.
    """
    if not has_activity(options):
        return None
    ACTIVITY_CELLS.check(layout.grid.count, "width")
    ways = Ways(ensure_ends(layout))
    if options.trail:
        return lay_trail(ways, options.trail)
    if options.quiz:
        return lay_quiz(ways, options.quiz)
    if options.keys:
        return lay_keys(ways, options.keys)
    dangers = lay_dangers(ways, options.avoid) if options.avoid else None
    return lay_treasures(ways, options.collect, dangers) if options.collect else dangers


def asked_activity(layout: Layout, given: Mapping[str, Any]) -> Activity:
    """Check the options that a user gave, and make the activity that they must ask for."""
    rows = {name: LOOK[name] for name in ACTIVITIES}
    values = check_options(rows, given)
    check_needs(rows, values)
    if activity := activity_of(layout, SimpleNamespace(**values)):
        return activity
    raise KuwindaError("an activity needs `trail`, `quiz`, `collect`, `avoid` or `keys`")
