"""The text that we write for a square maze, read back exactly.

Other people's line art needs guesses about its spacing and its shape. Ours needs none: a cell
is four characters by two lines, only a cell has walls, and only an end has a door.
"""

import re
from typing import Any

import numpy as np

from ..analysis.layout import Layout
from ..analysis.paths import regions
from ..analysis.tiles import beside, side_bits
from ..errors import warn
from ..grids import Cell
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..limits import TEXT_PLACES
from ..masks.shapes import bounds
from ..messages import Message
from .enclosure import Walls, passages_within
from .found import MarkedEnds, Reading, label_components, square_layout, touching, with_marked_ends
from .own_marks import ASCII_POSTS, NO_CELL, POSTS, SHUT_CELL
from .text_art import INVISIBLE_CHARACTERS, TextArt

CORNERS = "".join({*POSTS, *ASCII_POSTS} - {*" │─|-"})
OUR_LINE = re.compile(f"[{re.escape(POSTS + ASCII_POSTS + NO_CELL + SHUT_CELL)}•*SF]+")
HAS_WALLS = re.compile("[│┄┆|]|[─-]{3}")
DEEPEST_NESTING = 32  # of islands within holes


def narrow_holes(cells: BoolArray) -> BoolArray:
    """The holes that are nowhere two places wide, which walls alone cannot tell from cells."""
    gaps = np.pad(~cells, 2, constant_values=True)
    labels = label_components(gaps)[0]
    wide = gaps[1:, 1:] & gaps[1:, :-1] & gaps[:-1, 1:] & gaps[:-1, :-1]
    return np.asarray(gaps & ~_whole_regions(labels, np.pad(wide, (0, 1))))[2:-2, 2:-2]


def read_own_text(lines: list[str]) -> Reading | None:
    """The maze in these lines, or None if we would not have drawn it so."""
    art = _drawing(lines)
    walls = art and _walls(art)
    ends = art and _marked_ends(art)
    if art is None or walls is None or ends is None:
        return None
    middles = art._replace(points=art.points[1::2, 2::4])
    openings, dotted = walls.openings(), middles.holds(NO_CELL)
    cells = _cells(openings, ends, middles.holds(SHUT_CELL))
    passages = passages_within(openings, cells)
    doors = np.bitwise_count(openings * cells & ~passages)
    if len(ends) == 1 and doors[ends[0]] == 2:  # release 1.0 drew the finish over the start
        ends *= 2
    for end in ends:
        doors[end] -= doors[end] > 0
    stray_walls = ~openings & side_bits(beside(~cells)) * ~cells
    if doors.any() or stray_walls.any() or not cells.any():
        return None

    box = down, across = bounds(cells | dotted)
    if not (cells | dotted)[down].any(axis=1).all():  # it may be several mazes
        return None
    rows = art.top + 1 + 2 * np.arange(down.start, down.stop)
    columns = art.left + 2 + 4 * np.arange(across.start, across.stop)
    layout = square_layout(passages[box], cells[box])
    ends = [(row - int(down.start), column - int(across.start)) for row, column in ends]
    layout = _with_ends(layout, ends, has_start=bool(art.holds("S").any()))
    _warn_of_unmarked_holes(layout, dotted[box], rows, columns)
    if layout.mask is not None and not dotted.any() and _has_margin(lines, rows, columns):
        warn("the blank space round it was left out, but could be empty rows or columns")
    note = Message("its lines make {size} cells", size=layout.grid.size)
    return Reading(layout, rows, columns, reach=3, note=note)


def _drawing(lines: list[str]) -> TextArt | None:
    """Cut out the drawing between any title and caption, and pad it to a border of whole cells."""
    lines = [line.translate(INVISIBLE_CHARACTERS).expandtabs().rstrip() for line in lines]
    drawn = [index for index, line in enumerate(lines) if OUR_LINE.fullmatch(line)]
    if not drawn:
        return None
    if any(map(HAS_WALLS.search, lines[: drawn[0]] + lines[drawn[-1] + 1 :])):
        return None
    lines = lines[drawn[0] : drawn[-1] + 1]
    corners = (re.search(f"[{CORNERS}]", line) for line in lines)
    row, corner = next(((row, found) for row, found in enumerate(corners) if found), (0, None))
    if corner is None or sum(map(bool, lines)) != len(drawn):
        return None
    above, before = 2 + row % 2, 4 + -corner.start() % 4
    height = (above + len(lines) + 2) // 2 * 2 + 1
    width = (before + max(map(len, lines)) + 6) // 4 * 4 + 1
    TEXT_PLACES.check(len(lines) * max(map(len, lines)))
    text = "".join((" " * before + line).ljust(width) for line in [""] * above + lines)
    points = np.frombuffer(text.ljust(height * width).encode("utf-32-le"), "<u4")
    return TextArt(points.reshape(height, width), drawn[0] - above, -before)


def _walls(art: TextArt) -> Walls | None:
    """The walls, if every line and post is where we would put it."""
    horizontal, vertical = art.holds("─-"), art.holds("│|")
    walls = Walls(horizontal[::2, 2::4], vertical[1::2, ::4])
    meeting = walls.arms()
    has_our_posts = any(
        np.array_equal(np.array([*map(ord, posts)], np.uint32)[meeting], art.points[::2, ::4])
        for posts in (POSTS, ASCII_POSTS)
    )
    is_whole = all(np.array_equal(horizontal[::2, side::4], walls.horizontal) for side in (1, 3))
    strays = horizontal | vertical | art.holds(CORNERS)
    strays[::2, ::4] = False
    expected = 3 * np.count_nonzero(walls.horizontal) + np.count_nonzero(walls.vertical)
    return walls if has_our_posts and is_whole and np.count_nonzero(strays) == expected else None


def _marked_ends(art: TextArt) -> list[Cell] | None:
    """The places of S and F, unless one is on a wall's line or is there twice."""
    found = [np.argwhere(art.points == ord(letter)) for letter in "SF"]
    if max(map(len, found)) > 1:
        return None
    marks = np.concatenate(found).tolist()
    if not all(row % 2 and column % 4 for row, column in marks):
        return None
    return [(row // 2, column // 4) for row, column in marks]


def _whole_regions(labels: IntArray, places: Any) -> BoolArray:
    """Every region that has one of these places."""
    chosen = np.zeros(labels.max() + 2, np.bool_)
    chosen[labels[places]] = True
    return np.asarray(chosen[labels])


def _cells(openings: ByteArray, ends: list[Cell], shut: BoolArray) -> BoolArray:
    """Tell cells from the outside and from holes.

    Working inwards, a wall leads from the outside to cells, and from cells to a hole.
    """
    is_end = np.zeros(openings.shape, np.bool_)
    for end in ends:
        is_end[end] = True
    labels = regions(square_layout(passages_within(openings, ~is_end), ~is_end))[0]
    empty = (labels == labels[0, 0]) & ~is_end
    labels = regions(square_layout(passages_within(openings, ~empty), ~empty))[0]
    has_inner_wall = ~openings & side_bits([far == labels for far in beside(labels, -2)]) != 0
    cells = _whole_regions(labels, ~empty & (is_end | shut | has_inner_wall))
    for _ in range(DEEPEST_NESTING):
        cells |= _whole_regions(labels, touching(empty) & ~empty)
        if (cells | empty).all():
            break
        empty |= _whole_regions(labels, touching(cells) & ~cells)
    return np.asarray(~empty)


def _with_ends(layout: Layout, ends: list[Cell], *, has_start: bool) -> Layout:
    if len(ends) != 1:
        return layout._replace(ends=(ends[0], ends[1]) if ends else None)
    if has_start:
        return with_marked_ends(layout, MarkedEnds(start=ends[0]), ())
    warn("it has an F but no S, so the start is the cell farthest away; set `start_at` to choose")
    return with_marked_ends(layout, MarkedEnds(goals=ends), ())


def _has_margin(lines: list[str], rows: IntArray, columns: IntArray) -> bool:
    """Whether the maze is in blank space, as release 1.0 left for empty rows and columns."""
    margins = lines[: rows[0] - 1], lines[rows[-1] + 2 :]
    is_indented = columns[0] > 2 and columns[0] % 4 == 2
    return bool(is_indented) or any(len(m) > 1 and not "".join(m).strip() for m in margins)


def _warn_of_unmarked_holes(layout: Layout, dotted: BoolArray, rows: Any, columns: Any) -> None:
    if layout.mask is None:
        return
    for row, column in np.argwhere(narrow_holes(layout.mask) & ~dotted)[:1]:
        warn(
            "each walled-in space, such as at line {line}, column {column}, was taken for a hole, "
            "but could be cells; put an o in any that is",
            line=int(rows[row]) + 1,
            column=int(columns[column]) + 1,
        )
