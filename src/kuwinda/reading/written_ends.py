"""Warns of ends that a file gives as coordinates, whose order cannot be told."""

import re

from ..errors import warn

END_NAME = re.compile("start|end|finish|goal|exit|entr|source|target|destination", re.IGNORECASE)
WRITTEN_END = re.compile(
    rf"\b(({END_NAME.pattern})[^\d\n]{{0,30}}|[SEFG] ?[:=][ (\[]*)\d+[^\d\n]{{1,12}}\d",
    re.IGNORECASE,
)
SEARCHED = 2000  # characters at the top of a file, and at the bottom


def warn_of_unread_ends() -> None:
    warn(
        "its own ends were not read, as they may be x,y or row,column; "
        "give them with `start_at` and `finish_at`"
    )


def check_for_written_ends(text: str) -> None:
    """Warn if there is a note such as `Start: (2, 2)` above or below the maze."""
    if WRITTEN_END.search(text[:SEARCHED]) or WRITTEN_END.search(text[-SEARCHED:]):
        warn_of_unread_ends()
