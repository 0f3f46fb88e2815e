"""Solving a picture: on its cells if the answer bears checking, or else on its pixels."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.locks import branches
from ..errors import KuwindaError, collecting_warnings, warn
from ..grids import Cell
from ..grids.grid import BoolArray, FloatArray
from ..messages import Message
from ..reading.found import Reading, count_given, settled
from ..reading.pictures import open_scan, showing
from ..reading.pictures.finder import MazeFinder
from ..reading.pictures.proof import refuse_crossed_lines, refuse_marks_on_the_way
from ..reading.pictures.squares import CLEAN, Attempt
from ..reading.pictures.tones import Inks, Scan
from ..reading.questions import CROSSING, NO_ENDS, SECOND_WAY, Unclear, doubtful_wall, which_ends
from ..recipes.options import ENDS, READING
from .loading import wrap_read_errors
from .solved import Solved, solve_cells

if TYPE_CHECKING:
    from ..reading.pictures.freeform import PixelPath

GivenEnds = dict[str, Cell | None]  # the start and the finish, by the options that gave them
END_NAMES = ("start", "finish")
SURE_CELLS = 50  # fewer may fit a grid by chance, so their pixels are solved too


def solve_picture(
    name: str | Message, data: bytes, given: Mapping[str, Any], needs_path: bool
) -> Solved:
    """Solve the maze in a picture's bytes. The arguments are those of `solve_file`."""
    scan = open_scan(name, data)
    at = {f"{end}_at": READING[f"{end}_at"].check(given.get(f"{end}_at")) for end in END_NAMES}
    plain = {end: ENDS[end].check(given.get(end)) for end in END_NAMES}  # cells, if it has any
    with showing(scan):
        return _solve(name, scan, given, at, plain, needs_path)


def _solve(
    name: str | Message,
    scan: Scan,
    given: Mapping[str, Any],
    at: GivenEnds,
    plain: GivenEnds,
    needs_path: bool,
) -> Solved:
    with wrap_read_errors(name):
        finder = MazeFinder(scan, given["walls"], [*filter(None, at.values())])
        blocks = finder.blocks()
        attempt = None if blocks else finder.squares()
        if not (reading := blocks or (attempt and attempt.reading)):
            return _as_solved(finder, _on_pixels(finder, _either(at, plain)))

    cells = [*filter(None, plain.values())]
    off_the_grid = [cell for cell in cells if not np.less(cell, reading.layout.grid.shape).all()]
    if attempt and not off_the_grid:
        pixels = {end: cell and _pixel(reading, cell) for end, cell in plain.items()}
        return _checked(finder, attempt, given, _either(at, pixels), needs_path)
    if attempt and off_the_grid == cells and (cells[1:] or attempt.is_near(cells[0])):
        ends = _either(at, plain)  # they can only be pixels
        given = {**given, **dict.fromkeys(plain), **dict(zip(at, ends.values(), strict=True))}
        return _checked(finder, attempt, given, ends, needs_path)
    return _on_cells(finder, reading, given, needs_path)


def _either(first: GivenEnds, second: GivenEnds) -> GivenEnds:
    """Each end as the first gives it, or else as the second does."""
    pairs = zip(first.items(), second.items(), strict=True)
    return dict(one if one[1] else other for one, other in pairs)


def _checked(
    finder: MazeFinder,
    attempt: Attempt,
    given: Mapping[str, Any],
    ends: GivenEnds,
    needs_path: bool,
) -> Solved:
    """Solve the cells, unless the answer is in doubt and the pixels give a better one."""
    is_sure = attempt.flaws < CLEAN and not (attempt.unclear or attempt.may_be_misread)
    is_sure &= attempt.reading.layout.cell_count >= SURE_CELLS and not _is_by_chance(attempt)
    is_sure &= not attempt.misses_its_ends()
    solved, failure = None, None
    try:
        with collecting_warnings() as warnings:
            solved = _proved(finder, attempt, given)
    except KuwindaError as error:
        failure = error
        if isinstance(error, Unclear) and error.is_about_ends and error.places and is_sure:
            raise
    if not (solved and is_sure):
        try:
            path = _on_pixels(finder, ends)
            if not solved or _is_better(path, solved, attempt):
                return _as_solved(finder, path)
        except KuwindaError as error:
            most = CLEAN if _is_by_chance(attempt) else 2 * CLEAN
            if attempt.flaws >= most and not attempt.inked.inks.is_flat:
                raise  # the cells alone are not to be trusted
            if isinstance(error, Unclear) and not isinstance(failure, Unclear) and not is_sure:
                failure = error
    if solved:
        for warning in warnings:
            warn(warning)
        return solved
    assert failure
    if needs_path or isinstance(failure, Unclear):
        raise failure
    return _on_cells(finder, attempt.reading, given, needs_path)


def _proved(finder: MazeFinder, attempt: Attempt, given: Mapping[str, Any]) -> Solved:
    """Solve the cells, and ask if anything in the picture tells against the answer."""
    attempt.check_ends(count_given(given))
    solved, inks = _on_cells(finder, attempt.reading, given, True), attempt.inked.inks
    path = solved.positions.astype(float) + 0.5
    # With one way only, what lies across a cell's middle is a mark. So it is at the ends too.
    inset = np.full((len(path), 1), 0 if attempt.loops else 0.25)
    inset[[0, -1]] = 0.4
    steps = np.diff(path, axis=0)
    starts, stops = path[:-1] + inset[:-1] * steps, path[1:] - inset[1:] * steps
    refuse_crossed_lines(inks, starts, stops, attempt.inked.pitch * inks.scale)
    if _is_by_chance(attempt) and _touches_ink(inks, path[:-1], path[1:]):
        raise doubtful_wall(CROSSING, [])
    if attempt.loops and len(detours := solved.positions[_on_loops(solved)]):
        if attempt.may_be_misread:
            raise doubtful_wall(SECOND_WAY, attempt.unclear or [tuple(detours[0].tolist())])
        marks = attempt.ends.spare
        refuse_marks_on_the_way(inks, marks, path, solved.passage)
    return solved


def _is_by_chance(attempt: Attempt) -> bool:
    """Whether a photo may fit its grid only by chance: it has few cells, or open spaces."""
    is_small = attempt.reading.layout.cell_count < SURE_CELLS
    return (is_small or attempt.loops > 2) and not attempt.inked.inks.is_flat


def _touches_ink(inks: Inks, starts: FloatArray, stops: FloatArray) -> bool:
    """Whether any of these steps runs over a wall's ink, as none does through true cells."""
    along = np.linspace(starts, stops, 200).reshape(-1, 2) // inks.scale
    pixels = along.astype(np.intp).clip(0, np.subtract(inks.wall.shape, 1))
    return bool((inks.wall[tuple(pixels.T)] > inks.level).any())


def _on_loops(solved: Solved) -> BoolArray:
    """Which cells of a path are joined to another of its cells by some other way."""
    assert solved.reading
    labels = branches(solved.reading.layout, solved.path)[0][tuple(solved.path.T)]
    return np.asarray(np.bincount(labels)[labels] > 1)


def _on_cells(
    finder: MazeFinder, reading: Reading, given: Mapping[str, Any], needs_path: bool
) -> Solved:
    solved = solve_cells(settled(reading, given), given, needs_path)
    if not solved.length and not count_given(given):
        raise which_ends(NO_ENDS)
    pitch = np.hypot(*np.diff(reading.positions(np.array([(0, 0), (-1, -1)])), axis=0)[0])
    pitch /= max(1, np.hypot(*np.subtract(reading.layout.grid.shape, 1)))
    return solved._replace(picture=finder.scan.image, passage=float(pitch))


def _on_pixels(finder: MazeFinder, ends: GivenEnds) -> "PixelPath":
    from ..reading.pictures.freeform import solve_pixels

    return solve_pixels(finder.near([*filter(None, ends.values())]), ends)


def _as_solved(finder: MazeFinder, path: "PixelPath") -> Solved:
    return Solved(None, path.pixels, path.length, path.pixels, finder.scan.image, path.width)


def _pixel(reading: Reading, cell: Cell) -> Cell:
    row, column = reading.positions(np.array([cell]))[0].tolist()
    return row, column


def _is_better(path: "PixelPath", solved: Solved, attempt: Attempt) -> bool:
    """Whether the pixels give another answer than the cells, and a surer one."""
    from scipy.spatial import KDTree

    if attempt.misses_its_ends():
        return True
    ends, others = solved.positions[[0, -1]], path.pixels[[0, -1]]
    if KDTree(ends).query(others)[0].max() > 0.85 * solved.passage:
        is_small = attempt.reading.layout.cell_count < SURE_CELLS
        return attempt.flaws >= CLEAN or is_small or _is_by_chance(attempt)
    strays = KDTree(path.pixels).query(solved.positions)[0].max() > 0.7 * solved.passage
    # A clean drawing may have loops, and so two ways that are both right.
    return bool(strays and (attempt.flaws >= CLEAN or _is_by_chance(attempt)))
