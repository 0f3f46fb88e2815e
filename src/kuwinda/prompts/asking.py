"""A maze as a prompt, and a path as moves."""

from typing import Any

import numpy as np

from ..analysis.ends import ends_of
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..analysis.rules import NO_RULE
from ..analysis.tiles import lattice_tiles
from ..errors import KuwindaError
from ..grids.grid import Grid, IntArray
from ..grids.own import OwnGraph
from ..messages import Chosen
from ..recipes.schema import Option
from ..recipes.values import Choice
from .logic import logic_prompt

PROMPT_KINDS = "grid", "edges"
KIND = Option("kind", Choice(*PROMPT_KINDS), "How a prompt shows the maze.", "grid")

GRID = """\
Find the shortest way through this maze from S to F. It has {height} rows and {width} columns \
of cells, with + at their corners. \
A move goes to the next cell, and cannot cross a wall (| or ---){solid}.

{maze}

End with "Answer:" and the moves as letters: U for up, D for down, L for left and R for right.\
"""
EDGES = """\
Find the shortest way through this maze from {start} to {finish}. {naming} \
Each pair below is a passage, which may be taken in either direction.

{maze}

End with "Answer:" and the list of cells, from the first to the last.\
"""


def need_squares(layout: Layout, what: str) -> None:
    """Refuse a maze that is not on a square grid, naming `what` needs one."""
    if layout.grid.floors > 1:
        raise KuwindaError(
            "{what} cannot hold several floors; use cells, and a prompt of the kind edges",
            what=what,
        )
    if not layout.grid.rectilinear:
        raise KuwindaError(
            "{what} cannot hold the {grid} grid; use cells, and a prompt of the kind edges",
            what=what,
            grid=Chosen(layout.grid.name),
        )


def _naming(layout: Layout) -> str:
    """The sentence that says what a cell's name is."""
    grid = layout.grid
    if isinstance(grid, OwnGraph):
        return "Each cell has a name."
    parts = "floor," * (grid.floors > 1) + "face," * grid.folds
    return f"A cell is ({parts}row,column), counting from 0."


def moves_along(grid: Grid, path: IntArray) -> str:
    """Spell a path on a square grid as the letters U, D, L and R."""
    steps = path[1:] - path[:-1]
    if grid.wrap:  # a step over a seam lands far behind
        steps = np.where(abs(steps) > 1, -steps, steps)
    down, right = np.sign(steps).T
    return bytes(np.frombuffer(b"?U?L?R?D?", np.uint8)[3 * down + right + 4]).decode()


def to_prompt(layout: Layout, kind: str) -> str:
    """Write a question for a language model, with the maze as a drawing or a list of passages."""
    kind, (start, finish) = KIND.check(kind), ends_of(layout)
    if layout.activity_options and (logic := layout.activity_options.get("logic")):
        return logic_prompt(layout, logic.name, cell_text)
    if layout.activity and layout.activity.rule is not NO_RULE:
        raise KuwindaError("a prompt cannot hold an activity's rule; use a plain maze")
    if kind == "edges" or not layout.grid.in_rows:  # which has no drawing in text
        names = layout.grid.names_of(edges(layout)).tolist()
        pairs = " ".join(f"{cell_text(one)}-{cell_text(other)}" for one, other in names)
        first, last = (cell_text(layout.grid.name_of(end)) for end in (start, finish))
        return EDGES.format(start=first, finish=last, naming=_naming(layout), maze=pairs)
    need_squares(layout, "a drawing in text")
    if layout.woven:
        raise KuwindaError("a drawing in text cannot hold crossings; use the kind edges", "kind")
    if layout.grid.wrap:
        raise KuwindaError("a drawing in text cannot wrap round; use the kind edges", "kind")
    tiles = lattice_tiles(layout.passages)
    text = np.full((len(tiles), 4 * layout.grid.width + 2), ord(" "), np.uint8)
    text[::2, :-1:4], text[:, -1] = ord("+"), ord("\n")
    text[1::2, :-1:4][tiles[1::2, ::2] == 1] = ord("|")
    for offset in 1, 2, 3:
        text[::2, offset:-1:4][tiles[::2, 1::2] == 1] = ord("-")
        text[1::2, offset:-1:4][~layout.cells()] = ord("#")
    for (row, column), letter in (finish, "F"), (start, "S"):
        text[2 * row + 1, 4 * column + 2] = ord(letter)
    solid = " or enter a solid place (###)" * (not layout.cells().all())
    drawing = text.tobytes().decode()[:-1]
    return GRID.format(
        height=layout.grid.height, width=layout.grid.width, maze=drawing, solid=solid
    )


def cell_text(name: Any) -> str:
    return f"({','.join(map(str, name))})" if isinstance(name, tuple | list) else str(name)
