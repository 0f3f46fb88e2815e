"""Types of value for what users bring of their own: a graph, a function, or their cells' names."""

import numbers
from collections.abc import Hashable, Iterator
from inspect import signature
from typing import Any

import numpy as np

from ..errors import KuwindaError
from ..grids import Cell, Grid
from ..grids.grid import BoolArray
from ..grids.own import OwnGraph
from ..messages import Message, Name
from .schema import Option
from .values import Choice, Position, ValueType


class ChoiceOrFunction(Choice):
    """A choice, or a function of two arguments: `first`, and `random`."""

    explains = True

    def __init__(self, *choices: str, first: str, types: str) -> None:
        super().__init__(*choices)
        self.first = first
        self.annotation += f" | Callable[{types}]"

    def check(self, value: Any) -> Any:
        if not (callable(value) or isinstance(value, Iterator)):
            return super().check(value)
        try:
            signature(value).bind(None, None)
        except TypeError:
            raise KuwindaError(
                "your function must take ({first}, random); pass it without calling it",
                first=self.first,
            ) from None
        except ValueError:  # some compiled functions do not tell
            pass
        return value

    def to_id(self, value: Any) -> Any:
        return None if callable(value) else super().to_id(value)


def is_graph(value: Any) -> bool:
    return hasattr(value, "nodes") and hasattr(value, "edges")


class GridOrGraph(Choice):
    explains = True

    def __init__(self, *choices: str) -> None:
        super().__init__(*choices)
        self.annotation += " | GraphLike"

    def check(self, value: Any) -> Any:
        if is_graph(value):
            return OwnGraph.from_networkx(value)
        return value if isinstance(value, OwnGraph) else super().check(value)

    def to_id(self, value: Any) -> Any:
        return None if isinstance(value, OwnGraph) else super().to_id(value)


class CellPair(ValueType):
    """Two cells as users name them. Only a grid can tell whether it has them."""

    annotation = "str | tuple[Any, Any] | list[Any]"
    expected = Message("two cells, like 0,0:9,9")

    def check(self, value: Any) -> tuple[Hashable, Hashable]:
        if isinstance(value, str):
            value = self.parse(value)
        one, other = (
            tuple(np.asarray(cell).tolist()) if isinstance(cell, list | np.ndarray) else cell
            for cell in value
        )
        return one, other

    def parse(self, text: str) -> list[list[int]]:
        return [Position().parse(cell) for cell in text.split(":")]

    def is_one(self, values: Any) -> bool:
        return (
            len(values) == 2
            and not any(isinstance(cell, str) for cell in values)
            and (all(map(_is_numbers, values)))
        )

    def to_id(self, value: Any) -> str | None:
        if not all(map(_is_numbers, value)):
            return None
        return "x".join(str(number) for cell in value for number in cell)

    def from_id(self, text: str) -> list[list[int]]:
        parts = [int(part) for part in text.split("x")]
        return [parts[: len(parts) // 2], parts[len(parts) // 2 :]]


def _is_numbers(cell: Any) -> bool:
    return isinstance(cell, list | tuple) and all(isinstance(n, numbers.Integral) for n in cell)


def cell_on(grid: Grid, mask: BoolArray | None, option: str, name: Any) -> Cell:
    """Find the cell that a user names for this option. It is an error if there is none."""
    if grid.in_rows:
        name = Option(option, Position(), "").check(name)
    cell: Cell = grid.cell_named(name, option)
    if cell[0] >= grid.height or cell[1] >= grid.width:
        raise KuwindaError(
            "{end} {cell} is outside the maze, which has rows 0 to {row} and columns 0 to {column}",
            option,
            end=Name(option),
            cell=cell,
            row=grid.height - 1,
            column=grid.width - 1,
        )
    if (mask is not None or grid.round) and not (grid.cells() if mask is None else mask)[cell]:
        raise KuwindaError(
            "{end} {cell} is not a cell of this maze's shape", option, end=Name(option), cell=name
        )
    return cell
