"""What all built puzzles have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from ..analysis.activity import Activity
from ..analysis.layout import Ends, Layout
from ..designs.design import Move
from ..grids.grid import BoolArray, ByteArray, IntArray


class Puzzle(ABC):
    """A puzzle's rule and items. It is a layout's `activity_options`, and fixes its ends."""

    option: ClassVar[str]  # of the recipe
    is_built = True
    id = ""  # the recipe's ID says it all

    @abstractmethod
    def contents(self) -> dict[str, Any]:
        """All of it as JSON, which its module's `read` takes."""

    @cached_property
    @abstractmethod
    def activity(self) -> Activity: ...

    def get(self, name: str, /) -> Any:
        return self if name == self.option else None

    def stored(self) -> dict[str, Any]:
        return {self.option: self.contents()}

    def laid_on(self, layout: Layout) -> Activity:
        return self.activity

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.stored() == other.stored()


class Built(NamedTuple):
    """A maze with its puzzle, and the moves that Watch shows."""

    passages: ByteArray
    mask: BoolArray | None
    ends: Ends
    puzzle: Puzzle
    steps: Iterable[Move]
    rooms: IntArray | None = None


def distances(links: Mapping[int, Sequence[int]], start: int) -> dict[int, int]:
    """The fewest moves to each cell that can be reached, the nearest first."""
    found, queue = {start: 0}, [start]
    for cell in queue:
        for other in links.get(cell, ()):
            if other not in found:
                found[other] = found[cell] + 1
                queue.append(other)
    return found
