"""Solves a maze of any shape on its pixels."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ...errors import KuwindaError, collecting_warnings, warn
from ...grids import Cell
from ...grids.grid import FloatArray, IntArray
from ...messages import Message
from ..found import outside_the_maze
from .ends import find_ends, with_given
from .floors import Floor, find_floor
from .routes import middle_way
from .search import Search
from .sites import UNLIKE_A_MAZE

BOLD = 1.6  # of the level of ink; in a photo with no way through, all that is fainter is ignored
ONLY_BOLD_LINES = Message(
    "the reading is unsure: faint lines were not taken for walls; check the answer against the "
    "picture"
)


class Route(NamedTuple):
    pixels: IntArray  # (k, 2) rows and columns
    width: float  # of a passage
    doubts: list[Message]

    @property
    def length(self) -> int:
        return round(float(np.hypot(*np.diff(self.pixels, axis=0).T).sum()))


def solve_pixels(search: Search, given: Mapping[str, Cell | None]) -> Route:
    """Solve the first maze that the search finds, or raise the first reason why none can be.

    `given` has the start and then the finish, each under the name of the option that gave it.
    """
    start, finish = given.values()
    width, height = search.scan.image.size
    for name, place in given.items():
        if place and (place[0] >= height or place[1] >= width):
            raise outside_the_maze(name, place)
    errors: list[KuwindaError] = []
    for floor, doubts in _floors(search, has_ends=bool(start and finish)):
        try:
            with collecting_warnings() as more:
                ends = _ends(floor, start, finish)
                path = middle_way(floor, ends, given)
        except KuwindaError as error:
            errors.append(error)
            continue
        pixels = floor.to_picture(path).astype(np.int64).clip(0, (height - 1, width - 1))
        passage = 2 * floor.half * floor.shrink * floor.inks.scale
        return Route(pixels, passage, floor.inks.doubts() + doubts + more)
    raise next(
        iter(errors),
        KuwindaError("no maze was found in it; it needs clear walls, and all of it in the picture"),
    )


def _floors(search: Search, has_ends: bool) -> Iterator[tuple[Floor, list[Message]]]:
    """The readings of the likeliest maze, best first, each with what it leaves in doubt.

    With both ends given, any walls will do at last.
    """
    first: Floor | None = None
    for inks in search.every_inks():
        is_found = False
        for boldness in (1,) if inks.is_flat else (1, BOLD):
            floor = find_floor(inks, boldness * inks.level)
            if floor and floor.is_maze:
                yield floor, [ONLY_BOLD_LINES] * (boldness > 1)
                is_found = True
            first = first or floor
        if is_found:
            return
    if has_ends and first:
        yield first, [UNLIKE_A_MAZE]


def _ends(floor: Floor, start: Cell | None, finish: Cell | None) -> list[FloatArray]:
    """Choose the ends: those given, else those that the picture shows."""
    inks = floor.inks
    one, other = (None if at is None else np.array(at) / inks.scale for at in (start, finish))
    if one is not None and other is not None:
        return [floor.from_inks(one), floor.from_inks(other)]
    gaps, spacing = floor.gaps(), 2.2 * floor.half * floor.shrink

    def is_inside(point: FloatArray) -> bool:
        row, column = floor.from_inks(point).astype(int).clip(0, np.subtract(floor.open.shape, 1))
        return not floor.outside[row, column]

    one, goals, doubts = with_given(find_ends(inks, spacing, gaps, is_inside), one, other, spacing)
    for doubt in doubts:
        warn(doubt)
    ends = [None if end is None else floor.from_inks(end) for end in (one, next(iter(goals), None))]
    if len(gaps) == 1 and sum(end is None for end in ends) == 1:
        middle = np.argwhere(~floor.outside).mean(axis=0)
        ends = [middle if end is None else end for end in ends]
        warn(
            "it has one gap, so its middle was taken for an end; set `start` and `finish` to choose"
        )
    if any(end is None for end in ends):
        raise KuwindaError(
            "it has no gaps or marks to show its ends; give `start` and `finish` as pixels"
        )
    return [end for end in ends if end is not None]
