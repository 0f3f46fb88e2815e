"""Links that hang under a word's letters, where they cannot be taken for strokes.

A level link between two stems makes an H of them. IDs can name hooks too, so they are frozen.
"""

import numpy as np

from .chain import GRIP, Crossing, Letter, Linking, level_links
from .shapes import Point

DROP = 50  # from the baseline to a hook
TAIL_DROP = 32  # and at least this from a letter's tail
FLAT = 12  # a foot takes in all that is this near to being as low
EDGE = 6  # from the side and the sole of a foot to the end of a hook


def hooks(one: Letter, other: Letter) -> list[Crossing]:
    """The hook between two letters' feet. A mark such as a hyphen has no foot, and takes none."""
    if not (_stands(one) and _stands(other)):
        return level_links(one, other)
    (x0, y0), (x1, y1) = _foot(one, 1), _foot(other, -1)
    under = max(one.baseline + DROP, one.patch.bottom + TAIL_DROP, other.patch.bottom + TAIL_DROP)
    return [Crossing([(x0, y0 - EDGE), (x0, under), (x1, under), (x1, y1 - EDGE)])]


def _stands(letter: Letter) -> bool:
    return letter.bottom > letter.baseline - 2 * GRIP


def _foot(letter: Letter, side: int) -> Point:
    """A point near the right (1) or the left (-1) of the lowest part of a letter's body."""
    rows = np.flatnonzero(letter.body.any(axis=1))
    columns = np.flatnonzero(letter.body[rows[-FLAT:]].any(axis=0))[::-side]
    column = columns[min(EDGE, len(columns) // 2)]
    return letter.patch.left + int(column), letter.patch.top + int(rows[-1])


HOOKED = Linking(hooks, letter_gap=52, line_gap=190)
