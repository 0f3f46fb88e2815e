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

END_NAMES = ("start", "finish")
FEW_CELLS = 50  # so few may fit a grid by chance


def solve_picture(
    name: str | Message, data: bytes, given: Mapping[str, Any], needs_path: bool
) -> Solved:
    """Solve the maze in a picture's bytes. The arguments are those of `solve_file`."""
    scan = open_scan(name, data)
    at = [READING[f"{end}_at"].check(given.get(f"{end}_at")) for end in END_NAMES]
    plain = [ENDS[end].check(given.get(end)) for end in END_NAMES]  # cells, if it has any
    pixels = [one or other for one, other in zip(at, plain, strict=True)]
    with wrap_read_errors(name):
        search = Search(scan, given["walls"], [*filter(None, at)])
        blocks = search.blocks()
        attempt = None if blocks else search.squares()
        if not (reading := blocks or (attempt and attempt.reading)):
            return _as_solved(search, _route(search, pixels))
    if attempt is None:
        return _on_cells(search, reading, given, needs_path)

    if any(not np.less(end, reading.layout.grid.shape).all() for end in plain if end):
        if all(attempt.is_near(end) for end in pixels if end):  # they can only be pixels
            given = {**given, "start": None, "finish": None}
            given |= {"start_at": pixels[0], "finish_at": pixels[1]}
    elif any(plain):
        pixels = [
            one or (cell and _pixel(reading, cell)) for one, cell in zip(at, plain, strict=True)
        ]
    return _checked(search, attempt, given, pixels, needs_path)


def _checked(
    search: Search,
    attempt: Attempt,
    given: Mapping[str, Any],
    ends: list[Cell | None],
    needs_path: bool,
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
            if not solved or crossings or _is_better(route, solved, attempt):
                return _as_solved(search, route)

    attempt.warn(has_ends=all(ends))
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


def _route(search: Search, ends: list[Cell | None]) -> "Route":
    from ..reading.pictures.freeform import solve_pixels

    return solve_pixels(search.near([*filter(None, ends)]), *ends)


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

    if route.doubts and attempt.flaws < 2 * CLEAN:
        return False
    ends, others = solved.positions[[0, -1]], route.pixels[[0, -1]]
    if KDTree(ends).query(others)[0].max() > 0.85 * solved.passage:
        return True
    strays = KDTree(route.pixels).query(solved.positions)[0].max() > 0.7 * solved.passage
    # A clean drawing may have loops, and so two ways that are both right.
    return bool(strays and (attempt.flaws >= CLEAN or not attempt.sheet.inks.is_flat))
