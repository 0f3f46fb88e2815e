"""Solving a picture: on its cells if the answer bears checking, or else on its pixels."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import KuwindaError, collecting_warnings, warn
from ..grids import Cell
from ..messages import Message
from ..reading.found import Reading
from ..reading.pictures import open_scan
from ..reading.pictures.search import Search
from ..reading.pictures.squares import CLEAN, Attempt
from ..recipes.options import ENDS, READING
from .loading import wrap_read_errors
from .solved import Solved, solve_cells

if TYPE_CHECKING:
    from ..reading.pictures.freeform import Route

Ends = dict[str, Cell | None]  # the start and the finish, by the options that gave them
END_NAMES = ("start", "finish")
FEW_CELLS = 50  # so few may fit a grid by chance


def solve_picture(
    name: str | Message, data: bytes, given: Mapping[str, Any], needs_path: bool
) -> Solved:
    """Solve the maze in a picture's bytes. The arguments are those of `solve_file`."""
    scan = open_scan(name, data)
    at = {f"{end}_at": READING[f"{end}_at"].check(given.get(f"{end}_at")) for end in END_NAMES}
    plain = {end: ENDS[end].check(given.get(end)) for end in END_NAMES}  # cells, if it has any
    with wrap_read_errors(name):
        search = Search(scan, given["walls"], [*filter(None, at.values())])
        blocks = search.blocks()
        attempt = None if blocks else search.squares()
        if not (reading := blocks or (attempt and attempt.reading)):
            return _as_solved(search, _route(search, _either(at, plain)))

    cells = [*filter(None, plain.values())]
    off_the_grid = [cell for cell in cells if not np.less(cell, reading.layout.grid.shape).all()]
    if attempt and not off_the_grid:
        pixels = {end: cell and _pixel(reading, cell) for end, cell in plain.items()}
        return _checked(search, attempt, given, _either(at, pixels), needs_path)
    if attempt and off_the_grid == cells and (cells[1:] or attempt.is_near(cells[0])):
        ends = _either(at, plain)  # they can only be pixels
        given = {**given, **dict.fromkeys(plain), **dict(zip(at, ends.values(), strict=True))}
        return _checked(search, attempt, given, ends, needs_path)
    return _on_cells(search, reading, given, needs_path)


def _either(first: Ends, second: Ends) -> Ends:
    """Each end as the first gives it, or else as the second does."""
    pairs = zip(first.items(), second.items(), strict=True)
    return dict(one if one[1] else other for one, other in pairs)


def _checked(
    search: Search, attempt: Attempt, given: Mapping[str, Any], ends: Ends, needs_path: bool
) -> Solved:
    """Solve the cells, unless the answer is in doubt and the pixels give a better one."""
    solved, crossings = None, []
    with collecting_warnings() as warnings, suppress(KuwindaError):
        solved = _on_cells(search, attempt.reading, given, True)
        crossings = attempt.crossings(solved.path).tolist()
    is_doubtful = attempt.doubts or attempt.flaws >= CLEAN
    if not solved or crossings or is_doubtful or attempt.reading.layout.cell_count < FEW_CELLS:
        with suppress(KuwindaError):
            route = _route(search, ends)
            is_surer = attempt.doubts or not route.doubts
            if crossings or (_is_better(route, solved, attempt) if solved else is_surer):
                return _as_solved(search, route)

    attempt.warn(has_ends=all(ends.values()))
    if crossings:
        warn(
            "the reading is unsure: the way crosses a line at pixel {place}; check the answer "
            "against the picture",
            place=tuple(crossings[0]),
        )
    for warning in warnings if solved else ():
        warn(warning)
    return solved or _on_cells(search, attempt.reading, given, needs_path)


def _on_cells(
    search: Search, reading: Reading, given: Mapping[str, Any], needs_path: bool
) -> Solved:
    solved = solve_cells(reading.with_ends_at(given), given, needs_path)
    pitch = np.hypot(*np.diff(reading.positions(np.array([(0, 0), (-1, -1)])), axis=0)[0])
    pitch /= max(1, np.hypot(*np.subtract(reading.layout.grid.shape, 1)))
    return solved._replace(picture=search.scan.image, passage=float(pitch))


def _route(search: Search, ends: Ends) -> "Route":
    from ..reading.pictures.freeform import solve_pixels

    return solve_pixels(search.near([*filter(None, ends.values())]), ends)


def _as_solved(search: Search, route: "Route") -> Solved:
    for doubt in route.doubts:
        warn(doubt)
    return Solved(None, route.pixels, route.length, route.pixels, search.scan.image, route.width)


def _pixel(reading: Reading, cell: Cell) -> Cell:
    row, column = reading.positions(np.array([cell]))[0].tolist()
    return row, column


def _is_better(route: "Route", solved: Solved, attempt: Attempt) -> bool:
    """Whether the pixels give another answer than the cells, and a surer one."""
    from scipy.spatial import KDTree

    is_chance = attempt.reading.layout.cell_count < FEW_CELLS and not attempt.sheet.inks.is_flat
    if is_chance and len(attempt.crossings(solved.path, lanes=np.zeros(1))):
        return True  # the line through the cells' middles touches ink
    if route.doubts and attempt.flaws < 2 * CLEAN:
        return False
    ends, others = solved.positions[[0, -1]], route.pixels[[0, -1]]
    if KDTree(ends).query(others)[0].max() > 0.85 * solved.passage:
        return True
    strays = KDTree(route.pixels).query(solved.positions)[0].max() > 0.7 * solved.passage
    # A clean drawing may have loops, and so two ways that are both right.
    return bool(strays and (attempt.flaws >= CLEAN or is_chance))
