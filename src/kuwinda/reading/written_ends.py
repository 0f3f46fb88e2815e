"""Ends that a file gives as coordinates, which may be x,y or row,column, and from 0 or from 1."""

import re

import numpy as np

from ..messages import Message
from .found import Reading
from .questions import which_ends

END_NAME = re.compile("start|end|finish|goal|exit|entr|source|target|destination", re.IGNORECASE)
WRITTEN_END = re.compile(
    rf"\b(({END_NAME.pattern})[^\d\n]{{0,30}}|[SEFG] ?[:=][ (\[]*)"
    r"(?P<one>\d{1,9})[^\d\n]{1,12}(?P<other>\d{1,9})",
    re.IGNORECASE,
)
SEARCHED = 2000  # characters at the top of a file, and at the bottom


def with_written_ends(reading: Reading, text: str) -> Reading:
    """Ask for the ends if a note such as `Start: (2, 2)` puts one where the maze does not."""
    notes = [*WRITTEN_END.finditer(text[:SEARCHED]), *WRITTEN_END.finditer(text[-SEARCHED:])]
    if not notes:
        return reading
    written = np.array([(int(note["one"]), int(note["other"])) for note in notes])
    if reading.layout.ends:
        cells = np.array(reading.layout.ends)
        places = reading.positions(cells)
        for own in cells, places, places - (reading.rows[0], reading.columns[0]) + 1:
            for order in written, written[:, ::-1]:
                if (abs(order[:, None] - own).max(axis=2).min(axis=1) <= 1).all():
                    return reading
    cause = Message("it gives its ends as numbers that may be x,y or row,column")
    return reading._replace(unsure_ends=lambda: which_ends(cause))
