"""Checks an answer against a maze."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..analysis.ends import ends_of
from ..analysis.graph import neighbours
from ..analysis.layout import Layout
from ..analysis.paths import distances
from ..analysis.rule_search import RuleSearch
from ..analysis.rules import NO_RULE, Rule, Side
from ..errors import KuwindaError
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

    valid: bool  # it has a path, and every move goes along a passage and obeys any rule
    solved: bool  # and it ends at the finish
    shortest: bool  # and no way is shorter
    length: int  # the moves in the answer
    score: float  # 0 unless it is solved, and then the shortest way's length over its own
    problem: str | None  # where it fails, unless it is a shortest way

    def __bool__(self) -> bool:
        return self.shortest


def check(layout: Layout, answer: Any, strict: bool) -> Check:
    """Follow an answer through a maze, and report where it first goes wrong, if it does."""
    grid, ends, activity = layout.grid, ends_of(layout), layout.activity
    start, finish = map(grid.name_of, ends)
    is_named = not grid.in_rows and isinstance(answer, list | tuple | np.ndarray)
    given = _read_names(answer) if is_named else _read(answer, strict)
    steps: list[Any] = given.path
    are_cells = bool(steps) and (is_named or isinstance(steps[0], tuple))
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
    rule = activity.rule if activity else NO_RULE
    moves_from, here, place, state = _moves(layout, rule), start, grid.place_of(ends[0]), rule.start
    for number, step in enumerate(steps, 1):
        moves = ((grid.name_of(divmod(n.beyond, grid.width)), n) for n in moves_from(place))
        for there, side in moves:
            if there == step if are_cells else side.heading == 90 * step:
                break
        else:
            if are_cells:
                return verdict(f"move {number}, from {here} to {step}, is not along a passage")
            return verdict(f"move {number}, {WORDS[0][step]} from {here}, hits a wall")
        if (state := rule.step(state, side)) is None:
            return verdict(f"move {number}, from {here} to {there}, breaks the maze's rule")
        here, place = there, side.beyond
    if here != finish:
        return verdict(f"it ends at {here}, not at the finish, {finish}", valid=True)
    if not rule.may_finish(state):
        return verdict("it comes to the finish before the maze's rule allows", valid=True)
    least = len(activity.route) - 1 if activity else int(distances(layout, ends[0])[ends[1]])
    if len(steps) == least:
        return verdict(None, valid=True, score=1.0)
    problem = f"it takes {len(steps)} moves, where {least} would do"
    return verdict(problem, valid=True, score=max(least, 1) / len(steps))


def _moves(layout: Layout, rule: Rule) -> Callable[[int], Sequence[Side]]:
    """A function from a cell's place to the moves that can be tried there."""
    if rule is not NO_RULE or not layout.grid.in_rows:
        return partial(rule.moves, sides=RuleSearch(layout).sides)
    # A plain maze may be too large to list its sides. Only on squares are the headings read.
    beyond = neighbours(layout).reshape(layout.passages.size, -1)
    return lambda place: [
        Side(place, n, 90 * way) for way, n in enumerate(beyond[place].tolist()) if n >= 0
    ]


def _read_names(answer: Any) -> Answer:
    names = answer.tolist() if isinstance(answer, np.ndarray) else answer
    path = [tuple(name) if isinstance(name, list) else name for name in names]
    return Answer(path, None if path else NO_PATH)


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
            path: list[tuple[int, ...]] = [*map(tuple, cells.tolist())]
            return Answer(path, None if path else NO_PATH)
    except ValueError:
        pass
    raise KuwindaError(
        "an answer is text, or a list of moves or of cells, not {value}", value=quoted(answer)
    )
