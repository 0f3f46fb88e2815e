"""An activity as data, which pictures, Play and answer keys are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..grids import Cell
from ..grids.grid import IntArray
from ..languages import words
from .rules import NO_RULE, Rule

PICTURED = "collect", "avoid", "key", "door"  # an item of any other role is drawn as its text


class Item(NamedTuple):
    """One thing in a cell. A door is in the passage from `before` into its cell."""

    cell: Cell
    text: str  # for an icon its emoji, if it is one; for a key or a door its pair's number
    role: str  # right, wrong, question, exit, collect, avoid, key or door
    pair: int = 0  # which key opens which door, counting from 1
    before: Cell | None = None


@dataclass(frozen=True, eq=False)
class Activity:
    """What is laid over a maze. Get one from `Maze.activity`."""

    items: tuple[Item, ...]  # those on the way come first, in its order
    route: IntArray  # the (k, 2) cells from start to finish, with any detours for keys
    answer: str  # for the answer key; empty where the route is the whole answer
    instruction_key: str  # of its line in `languages`
    instruction_values: Mapping[str, str] = field(default_factory=dict)
    boxes: int = 0  # to write a word in, one for each letter
    rule: Rule = NO_RULE  # which the route obeys
    illustrator: str = ""  # a function in `drawing`, as module:name, that gives its `Illustration`
    smallest_text: int = 10  # points, at which a child can read it

    def instruction(self, language: str = "en") -> str:
        """The line that tells a pupil what to do."""
        lines = words(language)
        # A user's own icon has no emoji to stand for it.
        values = {
            name: value or lines[f"activity.own_{name}"]
            for name, value in self.instruction_values.items()
        }
        return lines[self.instruction_key].format(**values)
