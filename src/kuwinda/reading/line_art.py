"""Walls drawn as lines of characters: `+--+`, `o---o`, box drawing, or `|_`."""

import unicodedata
from functools import cache
from typing import Any

import numpy as np

from ..analysis.tiles import EAST, NORTH, SOUTH, WEST
from ..errors import KuwindaError
from ..grids import Cell
from ..grids.grid import BoolArray, IntArray
from ..messages import Message
from .enclosure import Walls, enclose
from .found import Reading
from .symbols import SymbolTable, marked_ends
from .text_art import TextArt

HORIZONTAL, VERTICAL = EAST | WEST, NORTH | SOUTH
DIRECTION_WORDS = {"UP": NORTH, "RIGHT": EAST, "DOWN": SOUTH, "LEFT": WEST}
DIRECTION_WORDS |= {"HORIZONTAL": HORIZONTAL, "VERTICAL": VERTICAL}
OVER_TUNNELS = "┄┆~:"  # the dashed walls in our own text


@cache
def _arms(character: str) -> int:
    """The directions in which a character's lines leave it."""
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS") and "DIAGONAL" not in name:
        return sum({DIRECTION_WORDS.get(word, 0) for word in name.split()}) & 15
    return HORIZONTAL if character in "-–—=~" else VERTICAL if character in "|¦:" else 0


def is_line_art(table: SymbolTable) -> bool:
    """Whether a drawing is mostly in line characters, as against blocks such as #."""
    counts = table.counts()
    drawn = sum(count for symbol, count in counts.items() if symbol not in " .·•*")
    lines = {symbol: n for symbol, n in counts.items() if _arms(symbol) or symbol in "_+o"}
    has_verticals = any(_arms(symbol) & VERTICAL for symbol in lines)
    return has_verticals and sum(lines.values()) > 0.6 * drawn


def read_line_art(art: TextArt, table: SymbolTable) -> Reading:
    """Read a maze whose walls are drawn in line characters."""
    arms = np.array([*map(_arms, table.symbols)], np.uint8)[table.codes]
    if art.holds(OVER_TUNNELS).any() and art.holds("|│").any() and art.holds("-─").any():
        raise KuwindaError("it has passages that cross, and only a .json file gives those back")
    marks = marked_ends(table)
    if np.count_nonzero(art.holds("_")) > np.count_nonzero(arms & HORIZONTAL):
        walls, rows, columns = _walls_from_underscores(art, arms)
    else:
        walls, rows, columns = _walls_between_posts(art, arms)

    def place_of(position: Cell) -> Cell:
        """The place nearest to a character, counting the border that `enclose` needs."""
        row, column = (
            int(abs(lines - index).argmin()) + 1
            for lines, index in zip((rows, columns), position, strict=True)
        )
        return row, column

    marks = marks.moved(place_of)
    enclosure = enclose(Walls(*(np.pad(part, 1) for part in walls)), marks.places)
    layout, (down, across) = enclosure.to_layout(marks)
    rows, columns = (
        np.pad(lines, 1, mode="edge")[span] for lines, span in ((rows, down), (columns, across))
    )
    reach = max(np.diff(lines).max(initial=2) for lines in (rows, columns)) * 0.75
    note = Message("its lines make {size} cells", size=layout.grid.size)
    return Reading(layout, rows + art.top, columns + art.left, reach, note)


def _grid_lines(used: BoolArray, usual: int = 0) -> IntArray:
    """Find evenly spaced grid lines that include all that are `used`.

    With very few, the `usual` spacing is a better guess.
    """
    lines = np.flatnonzero(used)
    if len(lines) < 2:
        raise KuwindaError("it has no walls that enclose anything")
    pitch = int(np.gcd.reduce(np.diff(lines)))
    if usual and len(lines) <= 3 and pitch % usual == 0:
        pitch = usual
    return np.arange(lines[0], lines[-1] + 1, pitch)


def _walls_between_posts(art: TextArt, arms: Any) -> tuple[Walls, IntArray, IntArray]:
    """Read walls drawn as `+--+` or with box drawing, and the rows and columns of the cells."""
    is_boxes = bool((art.points >> 7 == 0x2500 >> 7).any())
    posts = art.holds("+") | ~np.isin(arms, (0, HORIZONTAL, VERTICAL))
    if not posts.any():
        posts = art.holds("o")
    used_rows = (posts | (arms == HORIZONTAL)).any(axis=1)
    used_columns = (posts | (arms == VERTICAL)).any(axis=0)
    rows, columns = _grid_lines(used_rows), _grid_lines(used_columns)
    if (is_boxes or not posts[rows][:, columns].all()) and (rows[1] - rows[0]) % 2 == 0:
        rows, columns = _grid_lines(used_rows, 2), _grid_lines(used_columns, 4)  # as we write them
    if not is_boxes and min(rows[1] - rows[0], columns[1] - columns[0]) == 1:
        crooked = int(np.flatnonzero(_misaligned_lines(arms, posts))[0])
        raise KuwindaError(
            "the walls on line {line} are out of step with the others", line=art.top + crooked + 1
        )
    horizontal = _between(arms[rows], columns, EAST, WEST)
    vertical = _between(arms.T[columns], rows, SOUTH, NORTH).T
    return (
        Walls(horizontal, vertical),
        (rows[1:] + rows[:-1]) // 2,
        (columns[1:] + columns[:-1]) // 2,
    )


def _misaligned_lines(arms: Any, posts: BoolArray) -> BoolArray:
    """The lines with a post or a vertical wall where few others have one; or else every line."""
    vertical = posts | (arms & VERTICAL != 0)
    rare = vertical.sum(axis=0) <= max(1, len(vertical) // 8)
    crooked = (vertical & rare).any(axis=1)
    return np.asarray(crooked | ~crooked.any())


def _between(arms: Any, posts: IntArray, onward: int, back: int) -> BoolArray:
    """Whether a wall joins each post to the next, along each of these lines."""
    pitch = posts[1] - posts[0]
    if pitch == 1:
        return np.asarray((arms[:, posts[:-1]] & onward != 0) & (arms[:, posts[1:]] & back != 0))
    spans = arms[:, posts[0] : posts[-1]].reshape(len(arms), -1, pitch)[:, :, 1:]
    return np.asarray((spans & (onward | back) != 0).any(axis=2))


def _walls_from_underscores(art: TextArt, arms: Any) -> tuple[Walls, IntArray, IntArray]:
    """Read walls drawn as `|_`, and the rows and columns of the cells.

    Each line is a row of cells with their south walls, but the first is only the top wall.
    """
    verticals, floors = arms & VERTICAL != 0, art.holds("_")
    columns = _grid_lines(verticals.any(axis=0), 2)
    if verticals[0].any() or len(arms) < 2 or columns[1] - columns[0] == 1:
        raise KuwindaError(
            "the walls on line {line} are out of step with the others", line=art.top + 1
        )
    middles = (columns[1:] + columns[:-1]) // 2
    return Walls(floors[:, middles], verticals[1:, columns]), np.arange(1, len(arms)), middles
