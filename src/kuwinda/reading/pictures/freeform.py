"""Solves a maze of any shape on its pixels."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ...errors import KuwindaError
from ...grids import Cell
from ...grids.grid import IntArray
from ..found import outside_the_maze
from ..questions import CHOICE_OF_ENDS, NO_ENDS, OPEN_SIDE, Unclear, doubtful_wall, which_ends
from .ends import Clues, find_ends, pixels_of, with_given
from .finder import MazeFinder
from .middle_way import middle_way
from .open_floor import Floor, find_floor
from .proof import refuse_crossed_lines, refuse_marks_on_the_way, steps_along
from .tones import Inks

BOLD = 1.6  # of the level of ink; in a photo with no way through, all that is fainter is ignored


class PixelPath(NamedTuple):
    pixels: IntArray  # (k, 2) rows and columns
    width: float  # of a passage

    @property
    def length(self) -> int:
        return round(float(np.hypot(*np.diff(self.pixels, axis=0).T).sum()))


def solve_pixels(finder: MazeFinder, given: Mapping[str, Cell | None]) -> PixelPath:
    """Solve the first maze that the search finds, or raise the first reason why none can be.

    `given` has the start and then the finish, each under the name of the option that gave it.
    """
    start, finish = given.values()
    width, height = finder.scan.image.size
    for name, place in given.items():
        if place and (place[0] >= height or place[1] >= width):
            raise outside_the_maze(name, place)
    errors: list[KuwindaError] = []
    for floor in _floors(finder, has_ends=bool(start and finish)):
        # Once one reading is in doubt, another is better only if it sees more, and not less.
        if errors and isinstance(errors[0], Unclear) and not floor.inks.has_every_color:
            continue
        try:
            return _path_across(floor, given)
        except KuwindaError as error:
            errors.append(error)
            if isinstance(error, Unclear) and error.is_about_ends and not floor.inks.is_flat:
                break
    raise next(
        iter(errors),
        KuwindaError(
            "no maze was found in it; it needs clear walls, all of it in the picture, "
            "and no crossings as in a weave"
        ),
    )


def _floors(finder: MazeFinder, has_ends: bool) -> Iterator[Floor]:
    """The readings of the likeliest maze, best first. With both ends given, any walls will do."""
    first: Floor | None = None
    for inks in finder.every_inks():
        is_found = False
        for floor in filter(None, _readings(inks)):
            if floor.is_maze:
                yield floor
                is_found = True
            first = first or floor
        if is_found:
            return
    if has_ends and first:
        yield first


def _readings(inks: Inks) -> Iterator[Floor | None]:
    yield find_floor(inks, inks.level)
    if not inks.is_flat:
        yield find_floor(inks, BOLD * inks.level)
    if colored := inks.in_every_color():
        yield find_floor(colored, colored.level)


def _path_across(floor: Floor, given: Mapping[str, Cell | None]) -> PixelPath:
    inks, spacing = floor.inks, 2.2 * floor.half * floor.shrink
    one, other = (None if at is None else np.array(at) / inks.scale for at in given.values())
    gaps = floor.gaps()
    if gaps and not (floor.is_enclosed or inks.is_flat):
        raise doubtful_wall(OPEN_SIDE, [])
    ends = find_ends(inks, Clues(spacing, gaps, floor.holds, floor.middle_room()))
    if one is None or other is None:
        ends = with_given(ends, one, other, spacing)
        one, other, doubt = ends.start, ends.finish, inks.doubt()
        if doubt or one is None or other is None:
            choices = pixels_of(inks, ends.choices)
            raise which_ends(doubt or (CHOICE_OF_ENDS if choices[1:] else NO_ENDS), choices)
    path = floor.to_picture(
        middle_way(floor, [floor.from_inks(one), floor.from_inks(other)], given)
    )
    passage = 2 * floor.half * floor.shrink * inks.scale
    # An end that was given outside the outer wall must lead straight to its gap.
    first, last = (
        [at] if at and np.hypot(*(at - tip)) > passage / 2 and not floor.holds(point) else []
        for at, tip, point in zip(given.values(), path[[0, -1]], (one, other), strict=True)
    )
    path = np.vstack([*first, path, *last])
    refuse_crossed_lines(inks, *steps_along(path, passage), passage, skipped=2)
    if ends.spare and floor.has_loops():
        refuse_marks_on_the_way(inks, ends.spare, path, passage)
    return PixelPath(
        path.astype(np.int64).clip(0, np.subtract(inks.scan.image.size[::-1], 1)), passage
    )
