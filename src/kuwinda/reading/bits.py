"""A number for each cell, four of whose bits are its walls or its passages.

Two neighbours must say the same of the side that they share, which tells which bit is which
side. The outer wall tells whether a bit that is set is a wall or a passage.
"""

import re
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..analysis.paths import regions
from ..analysis.tiles import beside, side_bits
from ..errors import KuwindaError, warn
from ..grids import Cell
from ..grids.grid import BoolArray, ByteArray
from ..messages import Message, quoted
from .found import NO_MARKS, MarkedEnds, Reading, as_it_is, square_layout, with_marked_ends
from .micromouse import contest_ends
from .questions import Rival

SIDES = "NESW"
TURNED = "ESWN"  # how those look in a file that has a line for each column, from the bottom up
NAMED = re.compile(r"\s*(bits|open):(\w*)\s*", re.IGNORECASE)
MOST_DISPUTED = 0.05  # of the walls or the passages, whichever are fewer
CLOSE_CALL = 0.25  # between two values of `_plausibility`
WALLED = 0.7  # the share of the outer sides that makes an outer wall


class Code(NamedTuple):
    """What the bits mean."""

    order: str  # the side of each bit, from the lowest
    is_open: bool = False  # a bit that is set is a passage

    def __str__(self) -> str:
        return f"{'open' if self.is_open else 'bits'}:{self.order}"

    def openings(self, numbers: ByteArray) -> list[BoolArray]:
        """Which cells are open to the north, east, south and west.

        A side that has no bit is as the neighbour there says.
        """
        stored = {side: numbers >> bit & 1 == self.is_open for bit, side in enumerate(self.order)}
        return [
            stored[side] if side in stored else beside(stored[SIDES[way - 2]])[way]
            for way, side in enumerate(SIDES)
        ]


def named_code(walls: str | None) -> Code | None:
    """The code in a value of `walls` such as bits:NESW, or None for any other kind of value."""
    named = NAMED.fullmatch(walls or "")
    if not named:
        return None
    order = named[2].upper()
    if "".join(sorted(order)) not in ("ENSW", "EN", "ES", "NW", "SW"):
        raise KuwindaError(
            "{walls} should list the sides from the lowest bit: all four, as in bits:NESW, "
            "or two that meet, as in bits:ES",
            "walls",
            walls=quoted(walls),
        )
    return Code(order, named[1].lower() == "open")


def agreeing_orders(numbers: ByteArray) -> list[str]:
    """The orders of the bits on which neighbours agree best, if they nearly always do."""
    low = numbers & 15
    pairs = {("E", "W"): (low[:, :-1], low[:, 1:]), ("S", "N"): (low[:-1], low[1:])}
    counts = {
        sides: np.bincount((near << 4 | far).ravel(), minlength=256)
        for sides, (near, far) in pairs.items()
    }
    near, far = np.divmod(np.arange(256), 16)
    disputes = {
        order: sum(
            int(count @ ((near >> order.index(ours) ^ far >> order.index(theirs)) & 1))
            for (ours, theirs), count in counts.items()
        )
        for order in map("".join, permutations(SIDES))
    }
    fewest = min(disputes.values())
    set_bits = int(np.bitwise_count(low).sum())
    if fewest > MOST_DISPUTED * min(set_bits, 4 * low.size - set_bits):
        return []
    return [order for order in disputes if disputes[order] == fewest]


def read_bits(
    numbers: ByteArray, code: Code | None = None, marks: MarkedEnds = NO_MARKS
) -> Reading | None:
    """Read a maze from its cells' numbers. With no `code` and none that fits, return None."""
    numbers = _side_nibble(numbers)
    code, other = (code, None) if code else _guess_code(numbers)
    if code is None:
        return None
    openings = code.openings(numbers)
    layout = _layout(openings)
    doors = side_bits(_outward(openings))
    if (disputed := side_bits(openings) & ~doors != layout.passages).any():
        warn(
            "cell {cell} has a passage that the cell beside it lacks, so that was taken for wall",
            cell=divmod(int(disputed.argmax()), numbers.shape[1]),
        )
    gaps = [(row, column) for row, column in np.argwhere(doors).tolist()]
    layout = with_marked_ends(layout, marks, gaps if _walled_share(openings) > WALLED else ())
    ends = layout.ends or contest_ends(layout, is_turned=code.order == TURNED) or _corners(layout)
    layout = layout._replace(ends=ends)
    note = Message(
        "its numbers are {size} cells, read as {code}", size=layout.grid.size, code=str(code)
    )
    question = Message(
        "its numbers may be {code} or {other}, and the way depends on which; set `walls`",
        code=str(code),
        other=str(other),
    )
    rivals = [Rival(question, lambda: read_bits(numbers, other, marks))] if other else []
    return as_it_is(layout)._replace(note=note, rivals=rivals)


def _side_nibble(numbers: ByteArray) -> ByteArray:
    """The low four bits of each number, or the high four if only they draw a maze."""
    high, low = np.divmod(numbers, np.uint8(16))
    return high if _draws_a_maze(high) and not _draws_a_maze(low) else low


def _draws_a_maze(nibbles: ByteArray) -> bool:
    return bool(np.ptp(nibbles) and agreeing_orders(nibbles))


def _guess_code(numbers: ByteArray) -> tuple[Code | None, Code | None]:
    """Choose the likeliest of the codes that fit, and any other that is nearly as likely."""
    codes = [
        Code(order, is_open) for order in agreeing_orders(numbers) for is_open in (False, True)
    ]
    if not codes or not np.ptp(numbers):
        return None, None
    mazes: dict[bytes, tuple[float, Code]] = {}  # only a tiny or a plain maze fits several orders
    for code in codes:
        openings = code.openings(numbers)
        layout = _layout(openings)
        scored = _plausibility(layout, _walled_share(openings)), code
        key = layout.passages.tobytes()
        mazes[key] = max(mazes.get(key, scored), scored, key=lambda pair: pair[0])
    (score, best), *others = sorted(mazes.values(), key=lambda pair: -pair[0])
    if others and (
        score - others[0][0] < CLOSE_CALL or _walled_share(best.openings(numbers)) < WALLED
    ):
        return best, others[0][1]
    return best, None


def _plausibility(layout: Layout, walled: float) -> float:
    """Score a reading by its outer wall, and above that by whether it is in one piece."""
    return walled + 2 * (len(regions(layout)[1]) == 1)


def _layout(openings: list[BoolArray]) -> Layout:
    """The maze that has a passage wherever both neighbours are open."""
    ways = [side & beside(openings[way - 2])[way] for way, side in enumerate(openings)]
    return square_layout(side_bits(ways), np.ones_like(ways[0]))


def _outward(openings: list[BoolArray]) -> list[BoolArray]:
    """The openings that lead off the table."""
    edges = beside(np.zeros_like(openings[0]), True)
    return [side & edge for side, edge in zip(openings, edges, strict=True)]


def _walled_share(openings: list[BoolArray]) -> float:
    north, east, south, west = openings
    return 1 - float(np.concatenate([north[0], east[:, -1], south[-1], west[:, 0]]).mean())


def _corners(layout: Layout) -> tuple[Cell, Cell] | None:
    """The first and the last of the cells that have a passage."""
    places = np.flatnonzero(layout.passages)
    if not len(places):
        return None
    first, last = (divmod(int(place), layout.grid.width) for place in places[[0, -1]])
    return first, last
