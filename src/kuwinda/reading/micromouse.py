"""The customs of micromouse contests: a mouse runs from a corner to the four middle cells."""

from ..analysis.layout import Ends, Layout
from ..analysis.tiles import EAST, NORTH, SOUTH, WEST
from .found import MarkedEnds, with_marked_ends

CONTEST_SIDES = range(12, 33, 2)


def contest_marks(height: int, width: int) -> MarkedEnds:
    """The bottom left corner, and the middle cells."""
    rows, columns = (sorted({(side - 1) // 2, side // 2}) for side in (height, width))
    return MarkedEnds((height - 1, 0), [(row, column) for row in rows for column in columns])


def contest_ends(layout: Layout, *, is_turned: bool = False) -> Ends | None:
    """The customary ends, if the maze has a contest's size, middle room and starting corner.

    A file with a line for each column shows the maze turned, with that corner at the top left.
    """
    height, width = layout.grid.shape
    if height != width or height not in CONTEST_SIDES or layout.mask is not None:
        return None
    marks = contest_marks(height, width)
    room = EAST | SOUTH, SOUTH | WEST, NORTH | EAST, NORTH | WEST
    if any(
        layout.passages[cell] & ways != ways for cell, ways in zip(marks.goals, room, strict=True)
    ):
        return None
    start, way_out = ((0, 0), EAST) if is_turned else ((height - 1, 0), NORTH)
    if layout.passages[start] != way_out:
        return None
    return with_marked_ends(layout, marks._replace(start=start), ()).ends
