"""A finished logic maze as data, and its form in a maze file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...analysis.activity import Activity, Item
from ...analysis.layout import Layout
from ...analysis.rule_search import RuleSearch
from ...errors import KuwindaError
from ...recipes.logic import LOGICS, MOST_SIDE
from ...recipes.values import Choice, Text
from ..puzzle import Puzzle
from .kind import Kind, Mark


def kind_named(name: str, width: int, height: int) -> Kind:
    from pkgutil import resolve_name

    kind: Kind = resolve_name(f"{__package__}.{LOGICS[name].kind}")(width, height)
    return kind


@dataclass(eq=False)
class LogicMaze(Puzzle):
    option = "logic"

    name: str  # one of `LOGICS`
    bare: Layout  # the maze, with its ends and without this
    marks: Sequence[Mark]

    @cached_property
    def activity(self) -> Activity:
        """Its route is found afresh by the search that solves any rule."""
        grid, search = self.bare.grid, RuleSearch(self.bare)
        kind = kind_named(self.name, grid.width, grid.height)
        passages = [(cell, to) for cell, links in enumerate(search.links) for to in links]
        rule = kind.rule(self.marks, passages)
        start, finish = map(grid.place_of, self.bare.ends or ())
        route = grid.cells_at(np.array(search.path(rule, start, finish)))
        route.flags.writeable = False
        items = tuple(
            Item(
                divmod(cell, grid.width),
                text,
                kind.role,
                before=None if before is None else divmod(before, grid.width),
            )
            for cell, text, before in self.marks
        )
        return Activity(
            items,
            route,
            "",
            f"logic.{self.name}",
            rule=rule,
            illustrator="logic.picture:illustrate",
        )

    def contents(self) -> dict[str, Any]:
        return {"rule": self.name, "marks": [[*mark] for mark in self.marks]}


def read(stored: Any, layout: Layout) -> LogicMaze:
    """Check what `contents` gave, which may have been edited since, against the maze it is in."""
    grid = layout.grid
    is_plain = grid.rectilinear and layout.mask is None and not (grid.wrap or layout.woven)
    if not (is_plain and layout.ends) or max(grid.shape) > MOST_SIDE:
        raise KuwindaError("a logic maze is a full rectangle of squares, with its ends")
    cells = range(grid.count)
    marks = [
        Mark(
            cells.index(cell), Text(2).check(text), None if before is None else cells.index(before)
        )
        for cell, text, before in stored["marks"]
    ]
    maze = LogicMaze(Choice(*LOGICS).check(stored["rule"]), layout, marks)
    _ = maze.activity  # which refuses marks that do not suit the rule, or that leave no way
    return maze
