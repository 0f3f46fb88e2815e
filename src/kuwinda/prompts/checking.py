"""Checks an answer against a maze."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..analysis.ends import ends_of
from ..analysis.graph import neighbours
from ..analysis.layout import Layout
from ..analysis.paths import distances
from ..errors import KuwindaError
from ..grids import Cell
from ..limits import ANSWER_LENGTH
from ..messages import quoted
from .answers import NO_PATH, STRICT_FORM, Answer, read_answer
from .asking import moves_along
from .parsing import DIRECTIONS, WORDS, Path


@dataclass(frozen=True, kw_only=True)
class Check:
    """The verdict on an answer. `shortest` implies `solved`, which implies `valid`."""

    valid: bool  # it has a path, and every move goes along a passage
    solved: bool  # and it ends at the finish
    shortest: bool  # and no way is shorter
    length: int  # the moves in the answer
    problem: str | None  # where it fails, unless it is a shortest way

    def __bool__(self) -> bool:
        return self.solved


def check(layout: Layout, answer: Any, strict: bool) -> Check:
    """Follow an answer through a maze, and report where it first goes wrong, if it does."""
    start, finish = ends_of(layout)
    given = _read(answer, strict)
    steps: list[Any] = given.path
    are_cells = bool(steps) and isinstance(steps[0], tuple)
    if are_cells and steps[0] == start:
        steps = steps[1:]

    def verdict(problem: str | None, *, valid: bool = False, solved: bool = False) -> Check:
        return Check(
            valid=valid, solved=solved, shortest=not problem, length=len(steps), problem=problem
        )

    if given.problem and not (given.problem == NO_PATH and start == finish):
        return verdict(given.problem)
    if strict and are_cells and given.path[0] != start:
        return verdict(f"the list of cells does not begin with the start, {start}")
    if steps and not (are_cells or layout.grid.rectilinear):
        return verdict(f"a {layout.grid.name} maze needs a list of cells, not moves")
    beyond, width, here = neighbours(layout), layout.grid.width, start
    route = [start]
    for number, step in enumerate(steps, 1):
        ways: list[Cell | None] = [
            divmod(n, width) if n >= 0 else None for n in beyond[here].tolist()
        ]
        there = (step if step in ways else None) if are_cells else ways[step]
        if there is None and are_cells:
            return verdict(f"move {number}, from {here} to {step}, is not along a passage")
        if there is None:
            return verdict(f"move {number}, {WORDS[0][step]} from {here}, hits a wall")
        route.append(here := there)
    if _has_rival(layout, given, route):
        return verdict("the answer gives more than one path")
    if here != finish:
        return verdict(f"it ends at {here}, not at the finish, {finish}", valid=True)
    least = int(distances(layout, start)[finish])
    problem = f"it takes {len(steps)} moves, where {least} would do" if len(steps) > least else None
    return verdict(problem, valid=True, solved=True)


def _has_rival(layout: Layout, given: Answer, route: list[Cell]) -> bool:
    """Whether the answer has another path that is not this route, or a part of it, retold."""
    if not (given.claims or given.mentions):
        return False
    letters = moves_along(layout.grid, np.array(route)) if layout.grid.rectilinear else ""
    moves, cells = [DIRECTIONS[letter] for letter in letters.lower()], set(route)
    directions = set(moves)
    whole: list[Path] = [moves, route, route[1:]]

    def is_part(path: list[Any]) -> bool:
        if isinstance(path[0], tuple):
            return cells.issuperset(path)
        # A short one is only held to the route's directions, since a search for each of many
        # would take quadratic time.
        is_short = len(path) < len(moves) // 2
        return directions.issuperset(path) if is_short else bytes(path) in bytes(moves)

    return any(path not in whole for path in given.claims) or not all(map(is_part, given.mentions))


def _read(answer: Any, strict: bool) -> Answer:
    if isinstance(answer, list | tuple) and all(isinstance(item, str) for item in answer):
        answer = " ".join(answer)
    if isinstance(answer, str):
        ANSWER_LENGTH.check(len(answer))
        return read_answer(answer, strict)
    try:
        cells = np.asarray(answer)
        if cells.dtype.kind in "iu" and cells.shape[1:] == (2,):
            path = [(row, column) for row, column in cells.tolist()]
            if strict or not path:
                return Answer([], STRICT_FORM if strict else NO_PATH)
            return Answer(path)
    except ValueError:
        pass
    raise KuwindaError(
        "an answer is text, or a list of moves or of cells, not {value}", value=quoted(answer)
    )
