"""The sizes of maze that suit an activity.

A seed must keep its book, so once released no number here may change.
"""

from collections.abc import Callable
from math import ceil, isqrt, sqrt
from typing import NamedTuple

from ..errors import KuwindaError
from ..grids import GRIDS, Grid
from ..messages import Message, Name
from .activity import ActivityOptions
from .mistakes import widest_sum

Area = tuple[float, float]  # a width and a height on paper, in points
A4_AREA = 480, 620  # what a maze has of a page with a heading and a line of instruction

SMALLEST_TEXT = 10  # points
CHARACTER_WIDTH, LINE_HEIGHT = 0.6, 1.2  # of the text's size
ONE_LINE = 11  # characters; a longer text is broken at its spaces
SMALLEST_ICON = 14  # points
CLEAR_SHARE = 0.8  # of the room in a cell, which is left by the walls and a gap beside them
WEAVE_SHARE = 0.7  # of that, where passages lie apart

USUAL_CELLS = 14 * 18
FEWEST_CELLS = 8 * 10
CELLS_PER_ITEM = 10  # with this many, the way is hardly ever too short for its trail
CELLS_PER_KEY = 60
CELLS_PER_QUESTION = 25
LOOPS = 0.6  # the `braid` that gives dangers several ways to block


class Suited(NamedTuple):
    """Options for a maze that suits an activity."""

    width: int
    height: int | None  # None where the size is one number
    braid: float  # for a maze that has no `braid` of its own, and is not a designed puzzle


def suitable_maze(
    options: ActivityOptions, grid: str = "square", area: Area = A4_AREA, *, woven: bool = False
) -> Suited:
    """The size and loops for an activity on a plain maze that is to fill an area.

    It has the cells that the activity wants, or else as many as keep its text legible.
    """
    grid_type, cell = GRIDS[grid], smallest_cell(options, grid, woven=woven)
    wanted, aspect = _cells_wanted(options), area[1] / area[0]

    def sized(width: int) -> Grid:
        return grid_type.fitting(width, aspect)

    def fits(made: Grid) -> bool:
        return all(side * cell <= room for side, room in zip(made.extent, area, strict=True))

    width = 2 if grid_type.one_size else 3
    while sized(width).count < wanted and fits(sized(width + 1)):
        width += 1
    height = None if grid_type.one_size else max(2, sized(width).dimensions[1])
    return Suited(width, height, LOOPS if "avoid" in options else 0.0)


def smallest_cell(options: ActivityOptions, grid: str = "square", *, woven: bool = False) -> float:
    """The least `cell_size` in points at which an activity's items are legible, by an estimate."""
    texts = widest_texts(options)
    room = max(_room_for(text, GRIDS[grid]) for text in texts) if texts else SMALLEST_ICON
    return room / (GRIDS[grid](3, 3).pitch * CLEAR_SHARE * (WEAVE_SHARE if woven else 1))


def _room_for(text: str, grid_type: type[Grid]) -> float:
    """The side of the square, or on other grids the width of the circle, that holds a text."""
    length = len(text) - text.count(" ") / 2  # a space is half as wide as a letter
    across = min(length, max(ONE_LINE, *map(len, text.split())))
    width, height = across * CHARACTER_WIDTH, ceil(length / across) * LINE_HEIGHT
    side = max(width, height) if grid_type.rectilinear else sqrt(width * width + height * height)
    return SMALLEST_TEXT * side


def widest_texts(options: ActivityOptions) -> list[str]:
    if trail := options.get("trail"):
        return [*trail.items, "00"]  # a near miss may have one digit more
    if not (quiz := options.get("quiz")):
        return []
    texts = [text for row in quiz.rows for text in (row.text, row.right, *row.wrong)]
    return texts or [widest_sum(quiz.kind, max(quiz.numbers))]


def _cells_wanted(options: ActivityOptions) -> int:
    if trail := options.get("trail"):
        return max(FEWEST_CELLS, CELLS_PER_ITEM * len(trail.items))
    rows = len(options["quiz"].rows) if "quiz" in options else 0
    keys: int = options.get("keys", 0)
    return max(USUAL_CELLS, CELLS_PER_KEY * keys, CELLS_PER_QUESTION * rows)


def scaled_size(grid: Grid, scaled: Callable[[int], int]) -> str | Message:
    """The size, as it is typed, of a grid like this one with each side scaled."""
    if not grid.has_polygons:
        return Message("{count:,} nodes", count=scaled(isqrt(grid.count)) ** 2)
    width, height = map(scaled, grid.dimensions)
    return str(height) if grid.one_size else f"{width}x{height}"


def larger_size(grid: Grid, has: int, needs: int) -> str | Message:
    """A size at which a way with room for `has` items should hold `needs`."""
    # A way grows at least as fast as the sides do. The half more is for the luck of the seed.
    by_way = 150 * needs // max(has, grid.dimensions[1] if grid.has_polygons else isqrt(grid.count))
    by_cells = isqrt(100**2 * CELLS_PER_ITEM * needs // grid.count)
    percent = max(by_way, by_cells, 150)
    return scaled_size(grid, lambda side: ceil(side * percent / 100))


def too_small(grid: Grid, option: str) -> KuwindaError:
    """The refusal of a maze that has no wrong turn, or no cell, to put an activity in."""
    return KuwindaError(
        "this maze has too few turns for {name}; try size {size}, or another `seed`",
        option,
        name=Name(option),
        size=larger_size(grid, 0, 15),
    )
