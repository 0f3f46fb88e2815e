"""What a rule of logic mazes tells their designer. A cell is its place in the flattened grid."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import isqrt
from typing import ClassVar, NamedTuple

from ...analysis.rules import Rule

Arc = tuple[int, int, int, int]  # a move: the cell and the state before it, and those after it


class Mark(NamedTuple):
    """An item, in a cell or in the passage from `before` into it."""

    cell: int
    text: str
    before: int | None = None


class Level(NamedTuple):
    """What a level aims at."""

    cells: int  # that it is for
    moves: int
    choices: int  # each way
    false_positions: int  # each way


class Kind(ABC):
    """A rule on a grid of squares. A design is a value for each slot, and 0 is a wall."""

    role: ClassVar[str] = ""  # of its items
    states: ClassVar[int] = 1
    values: Sequence[int]  # that a slot may have; one that comes twice is twice as likely
    levels: ClassVar[Sequence[Level]]
    fewest_ways: ClassVar[int] = 1  # passages that a cell keeps
    leaps: ClassVar[bool] = False  # its moves cross cells, so it has no way without its rule

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # The start's one way out is down, from where a right turn leads into the maze.
        self.start, self.finish = width - 1, width * (height - 1)
        cells = range(width * height)
        self.sides = [
            *((cell, cell + 1) for cell in cells if (cell + 1) % width),
            *((cell, cell + width) for cell in cells[:-width]),
        ]
        # Each is the side between two cells, unless a kind has other slots.
        self.slots = [side for side in self.sides if side != (self.start - 1, self.start)]

    def aims(self, level: int) -> Level:
        """A level's aims for this size. They shrink with the cells, and grow with the side."""
        usual, *aims = self.levels[level - 1]
        cells = self.width * self.height
        share = min(cells, isqrt(cells * usual))
        return Level(cells, *(max(1, aim * share // usual) for aim in aims))

    def values_of(self, slot: int) -> Sequence[int]:
        return self.values

    @abstractmethod
    def arcs(self, slot: int, value: int) -> Iterable[Arc]:
        """The moves that a slot allows. The start is in state 0."""

    def passages(self, values: Sequence[int]) -> list[tuple[int, int]]:
        return [slot for slot, value in zip(self.slots, values, strict=True) if value]

    def marks(self, values: Sequence[int]) -> list[Mark]:
        return []

    @abstractmethod
    def rule(self, marks: Sequence[Mark], passages: Sequence[tuple[int, int]]) -> Rule:
        """The rule of a finished maze. Marks that do not suit it raise `ValueError`."""
