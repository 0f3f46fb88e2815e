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
from .answers import NO_PATH, Answer, read_answer
from .parsing import WORDS

NO_REPLY = "there is no reply"


@dataclass(frozen=True, kw_only=True)
class Check:
    """The verdict on an answer. It is true only for a shortest way.

    `shortest` implies `solved`, which implies `valid`.
    """

    valid: bool  # it has a path, and every move goes along a passage
    solved: bool  # and it ends at the finish
    shortest: bool  # and no way is shorter
    length: int  # the moves in the answer
    score: float  # 0 unless it is solved, and then the shortest way's length over its own
    problem: str | None  # where it fails, unless it is a shortest way

    def __bool__(self) -> bool:
        return self.shortest


def check(layout: Layout, answer: Any, strict: bool) -> Check:
    """Follow an answer through a maze, and report where it first goes wrong, if it does."""
    start, finish = ends_of(layout)
    given = _read(answer, strict)
    steps: list[Any] = given.path
    are_cells = bool(steps) and isinstance(steps[0], tuple)
    if are_cells and steps[0] == start:
        steps = steps[1:]

    def verdict(problem: str | None, *, valid: bool = False, score: float = 0.0) -> Check:
        return Check(
            valid=valid,
            solved=score > 0,
            shortest=not problem,
            length=len(steps),
            score=score,
            problem=problem,
        )

    if given.problem and not (given.problem == NO_PATH and start == finish):
        return verdict(given.problem)
    if steps and not (are_cells or layout.grid.rectilinear):
        return verdict(f"a {layout.grid.name} maze needs a list of cells, not moves")
    beyond, width, here = neighbours(layout), layout.grid.width, start
    for number, step in enumerate(steps, 1):
        ways: list[Cell | None] = [
            divmod(n, width) if n >= 0 else None for n in beyond[here].tolist()
        ]
        there = (step if step in ways else None) if are_cells else ways[step]
        if there is None and are_cells:
            return verdict(f"move {number}, from {here} to {step}, is not along a passage")
        if there is None:
            return verdict(f"move {number}, {WORDS[0][step]} from {here}, hits a wall")
        here = there
    if here != finish:
        return verdict(f"it ends at {here}, not at the finish, {finish}", valid=True)
    least = int(distances(layout, start)[finish])
    if len(steps) == least:
        return verdict(None, valid=True, score=1.0)
    problem = f"it takes {len(steps)} moves, where {least} would do"
    return verdict(problem, valid=True, score=max(least, 1) / len(steps))


def _read(answer: Any, strict: bool) -> Answer:
    if answer is None:  # as a model's reply is when it was cut off
        return Answer([], NO_REPLY)
    if isinstance(answer, list | tuple) and all(isinstance(item, str) for item in answer):
        answer = " ".join(answer)
    if isinstance(answer, str):
        ANSWER_LENGTH.check(len(answer))
        return read_answer(answer, strict)
    try:
        cells = np.asarray(answer)
        if cells.dtype.kind in "iu" and cells.shape[1:] == (2,):
            path = [(row, column) for row, column in cells.tolist()]
            return Answer(path, None if path else NO_PATH)
    except ValueError:
        pass
    raise KuwindaError(
        "an answer is text, or a list of moves or of cells, not {value}", value=quoted(answer)
    )
