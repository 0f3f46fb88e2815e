"""Finds the activity that is drawn with a maze."""

from typing import TYPE_CHECKING

from ..analysis.layout import Layout
from ..recipes.options import ACTIVITIES
from .look import Look

if TYPE_CHECKING:
    from ..activities import Activity


def find_activity(layout: Layout, look: Look) -> "Activity | None":
    if not look.has_activity:
        return None
    from ..activities import activity_of
    from .memory import remembered

    # A book lays it to choose the maze, to draw the puzzle, and to draw the answer.
    maze, options = (layout.passages.tobytes(), layout.ends), (getattr(look, n) for n in ACTIVITIES)
    return remembered(lambda: activity_of(layout, look), layout, None, *maze, *options)
