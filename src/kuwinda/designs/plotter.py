"""Carving along planned circuits, which both kinds of hidden picture do."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..grids import Cell
from ..recipes.seeds import Stream
from .design import Design, Move


class Plotter:
    """A maze that is being carved. Cells are places in the flattened grid, with a border."""

    plan: bytearray  # the passages of the circuits

    def __init__(self, shape: tuple[int, ...], stream: Stream) -> None:
        self.stream = stream
        self.height: int = shape[0]
        self.width: int = shape[1]
        self.stride: int = self.width + 2
        self.steps = -self.stride, 1, self.stride, -1
        self.free = bytearray(np.pad(np.ones(shape, np.uint8), 1).tobytes())
        self.passages = bytearray(len(self.free))
        self.carved: list[tuple[str, int, int]] = []  # each step's kind, cell and source

    def lay_solution(self, solution: list[int]) -> None:
        self.free[solution[0]] = 0
        self.carved.append(("start", solution[0], 0))
        for source, cell in pairwise(solution):
            self.carve("solution", cell, source)

    def finished(self, solution: list[int]) -> Design:
        passages = np.frombuffer(self.passages, np.uint8).reshape(-1, self.stride)[1:-1, 1:-1]
        ends = self._cell(solution[0]), self._cell(solution[-1])
        return Design(passages.copy(), ends, self._replay())

    def hunt(self) -> None:
        """Hunt beside each cell in the order of carving, which grows as the walks go on."""
        for _, source, _ in self.carved:
            for cell in (source + step for step in self.steps):
                if self.free[cell]:
                    self.walk("hunt", cell, source)

    def walk(self, kind: str, cell: int, source: int) -> None:
        """Follow the circuit through this cell both ways, each for as long as it is unvisited."""
        self.carve(kind, cell, source)
        for first in self.planned(cell):
            source, onward = cell, first
            while self.free[onward]:
                self.carve("walk" if source == self.carved[-1][1] else "hunt", onward, source)
                source, onward = onward, sum(self.planned(onward)) - source

    def planned(self, cell: int) -> list[int]:
        return [cell + step for way, step in enumerate(self.steps) if self.plan[cell] >> way & 1]

    def carve(self, kind: str, cell: int, source: int) -> None:
        way = self.steps.index(cell - source)
        self.passages[source] |= 1 << way
        self.passages[cell] |= 1 << (way ^ 2)
        self.free[cell] = 0
        self.carved.append((kind, cell, source))

    def _cell(self, place: int) -> Cell:
        return divmod(place - self.stride - 1, self.stride)

    def _replay(self) -> Iterator[Move]:
        for kind, cell, source in self.carved:
            yield kind, self._cell(cell), self._cell(source) if source else None
