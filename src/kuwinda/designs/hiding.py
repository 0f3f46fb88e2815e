"""A real maze whose solution shades a line drawing: `reveal` with a `level`.

The solution comes in along the ground, goes out and back along every stroke, and leaves along the
ground. The wrong turns follow circuits like its own, so that all of the maze looks alike. An ID
can name this, so all that it does is frozen.
"""

from itertools import pairwise

import numpy as np

from ..grids.grid import BoolArray
from ..masks.rasterizing import blocks_of
from ..recipes.seeds import Stream
from .circuits import circuits
from .design import Design
from .plotter import Plotter

FORK_GAPS = 24, 22, 20, 19, 18, 16  # steps from one fork to the next, by level
STEADY = 70  # so that the background has straight lines and stairs, as the drawing has
LEAST_DEPTH = 12  # of a wrong turn that counts as a fork


def hide(figure: BoolArray, level: int, seed: int) -> Design:
    """Design a maze whose solution shades the figure, which is one piece of whole blocks."""
    return _Hider(figure, Stream(seed)).design(FORK_GAPS[level - 1])


class _Hider(Plotter):
    def __init__(self, figure: BoolArray, stream: Stream) -> None:
        super().__init__(figure.shape, stream)
        self.blocks = blocks_of(figure)
        self.plan = bytearray(
            np.pad(circuits(self.blocks, figure.shape, stream, STEADY), 1).tobytes()
        )

    def design(self, gap: int) -> Design:
        solution = self._solution()
        self.lay_solution(solution)
        self._spread(self._forks(solution, gap))
        self.hunt()
        return self.finished(solution)

    def _solution(self) -> list[int]:
        """Cut the drawing's circuit under one of its lowest blocks, and lead each end away."""
        row = int(np.flatnonzero(self.blocks.any(axis=1))[-1])
        column = self.stream.among(np.flatnonzero(self.blocks[row]).tolist())
        left = (2 * row + 2) * self.stride + 2 * column + 1
        path = [left + 1, left]
        while path[-1] != left + 1:
            path.append(sum(self.planned(path[-1])) - path[-2])
        return [*self._ground(left, -1)[::-1], *path[1:], *self._ground(left + 1, 1)]

    def _ground(self, foot: int, step: int) -> list[int]:
        """A wavy line from under the drawing to one side of the maze."""
        line, bend = [foot + self.stride], self.stride
        while self.free[line[-1] + step]:
            line.append(line[-1] + step)
            is_at_a_block = line[-1] % self.stride % 2 == (step > 0)
            if is_at_a_block and self.free[line[-1] + step] and not self.stream.pick(3):
                line.append(line[-1] + bend)
                bend = -bend
        return line

    def _forks(self, solution: list[int], gap: int) -> list[list[int]]:
        """Open a wrong turn about every `gap` steps. Where there is no room, one is owed."""
        turns, due = [], gap // 4
        for steps, source in enumerate(solution):
            if steps < due:
                continue
            for way in self.stream.shuffled(self.steps):
                if turn := self._wrong_turn(source + way):
                    for before, cell in pairwise([source, *turn]):
                        self.carve("decoy" if before == source else "walk", cell, before)
                    turns.append(turn)
                    due = max(due + gap // 2 + self.stream.pick(gap + 1), steps + gap // 3)
                    break
        return turns

    def _wrong_turn(self, first: int) -> list[int]:
        """A way of `LEAST_DEPTH` free cells from this one, or none if it is cut short."""
        turn = [first] if self.free[first] else []
        while 0 < len(turn) < LEAST_DEPTH:
            onward = [cell for cell in self._onward(turn[-1]) if cell not in turn]
            turn = [*turn, onward[0]] if onward else []
        return turn

    def _onward(self, cell: int) -> list[int]:
        """The free cells beside this one, first those on its circuit."""
        beside = [cell + step for step in self.steps if self.free[cell + step]]
        planned = self.planned(cell)
        return sorted(self.stream.shuffled(beside), key=lambda other: other not in planned)

    def _spread(self, turns: list[list[int]]) -> None:
        """Let the wrong turns grow by a stretch each in turn, so that they share the room."""
        while turns := [turn for turn in turns if turn]:
            for turn in turns:
                for _ in range(LEAST_DEPTH + self.stream.pick(LEAST_DEPTH)):
                    self._grow(turn)

    def _grow(self, turn: list[int]) -> None:
        """Add a cell to a wrong turn, going back along it if need be. A finished one is empty."""
        while turn and not (onward := self._onward(turn[-1])):
            turn.pop()
        if turn:
            self.carve("walk" if turn[-1] == self.carved[-1][1] else "hunt", onward[0], turn[-1])
            turn.append(onward[0])
