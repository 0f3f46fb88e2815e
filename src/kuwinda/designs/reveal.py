"""A maze whose solution fills a figure. Cells are places in the flattened grid, with a border.

Figure and background are both made of circuits, so that they look alike. An ID can name this, so
all that it does is frozen.
"""

from collections import Counter

import numpy as np

from ..grids.grid import BoolArray, IntArray
from ..grids.square import Square
from ..masks.islands import apply_islands_rule
from ..masks.rasterizing import blocks_of
from ..recipes.seeds import Stream
from .circuits import circuits, shuffle_u_turns
from .design import Design
from .plotter import Plotter

MAX_REVISITS = 6  # times that the loose end may come back to a cell before giving it up
MAX_SKIPPED_CELLS = 4  # the most cells that may be given up, at one in 500
TRIES = 4


def reveal(figure: BoolArray, seed: int) -> Design:
    """Design a maze whose solution fills the figure."""
    return _Revealer(figure, Stream(seed)).design()


class _Revealer(Plotter):
    def __init__(self, figure: BoolArray, stream: Stream) -> None:
        super().__init__(figure.shape, stream)
        blocks = blocks_of(figure)
        joined = apply_islands_rule(Square(*blocks.shape[::-1]), blocks, "join")
        self.bridges = self._cells_of(joined & ~blocks)
        inside = self._cells_of(joined)
        self.first = int(inside.argmax())
        self.plan = bytearray(np.pad(circuits(joined, figure.shape, stream), 1).tobytes())
        shuffle_u_turns(
            self.plan, (inside.view(np.uint8) + self.bridges).tobytes(), self.steps, stream
        )

    def _cells_of(self, blocks: BoolArray) -> BoolArray:
        """Expand blocks to cells.

        The line that an odd size leaves over goes with the blocks beside it.
        """
        cells = blocks.repeat(2, axis=0).repeat(2, axis=1)
        return np.pad(np.pad(cells, ((0, self.height % 2), (0, self.width % 2)), "edge"), 1).ravel()

    def design(self) -> Design:
        solution = self._solution()
        self.lay_solution(solution)
        self._break_long_walls(solution)
        self.hunt()
        return self.finished(solution)

    def _solution(self) -> list[int]:
        """Cut the figure's circuit at one side, and work the loose end across to the other."""
        circuit = np.array(self._circuit())
        rows, columns = np.divmod(circuit, self.stride)
        is_wide = np.ptp(columns) * self.height > np.ptp(rows) * self.width
        along, step = (columns, 1) if is_wide else (rows, self.stride)
        start = self.stream.among(np.flatnonzero(along == along.min()).tolist())
        path, far_side = np.roll(circuit, -start), set(circuit[along == along.max()].tolist())
        solution = self._without_zigzags(self._path_ending_at(far_side, path))
        lead_out = self._line(solution[-1], step) if solution[-1] in far_side else []
        return [*self._line(solution[0], -step)[::-1], *solution, *lead_out]

    def _circuit(self) -> list[int]:
        circuit, before = [self.first], 0
        while len(circuit) == 1 or circuit[-1] != self.first:
            cell = circuit[-1]
            circuit.append(next(other for other in self.planned(cell) if other != before))
            before = cell
        return circuit[:-1]

    def _path_ending_at(self, goal: set[int], path: IntArray) -> list[int]:
        """Reorder a path so that it ends at the goal, keeping the try that drops fewest cells."""
        moves_to_goal = self._distances(goal, set(path.tolist()))
        tries: list[list[int]] = []
        for _ in range(TRIES):
            tries.append(self._backbite(path.copy(), moves_to_goal))
            if tries[-1][-1] in goal and len(tries[-1]) >= len(path) - min(
                MAX_SKIPPED_CELLS, len(path) // 500
            ):
                break
        return max(tries, key=lambda tried: (tried[-1] in goal, len(tried)))

    def _backbite(self, path: IntArray, moves_to_goal: dict[int, int]) -> list[int]:
        """Bring a path's loose end to the goal by backbite moves.

        Each joins the end to a cell beside it, and cuts the loop that this makes.
        """
        place = np.full(len(self.free), -1)
        place[path] = np.arange(len(path))
        visits = Counter[int]()
        for _ in range(100 * (moves_to_goal[int(path[-1])] + 10)):
            end = int(path[-1])
            if not moves_to_goal[end]:
                break
            visits[end] += 1
            beside = (int(place[end + step]) for step in self.steps)
            cuts = {at + 1: int(path[at + 1]) for at in beside if 0 <= at < len(path) - 2}
            if visits[end] > MAX_REVISITS or not cuts:  # a narrow place may force a gap
                place[end], path = -1, path[: max(1, len(path) - 1)]
                visits.clear()
                continue
            costs = {cut: moves_to_goal[cell] + 8 * visits[cell] for cut, cell in cuts.items()}
            cut = self.stream.among([cut for cut in cuts if costs[cut] == min(costs.values())])
            path[cut:] = path[cut:][::-1]
            place[path[cut:]] = np.arange(cut, len(path))
        return [*map(int, path)]

    def _distances(self, goal: set[int], within: set[int]) -> dict[int, int]:
        moves, queue = dict.fromkeys(goal, 0), [*goal]
        for cell in queue:
            for other in (cell + step for step in self.steps):
                if other in within and other not in moves:
                    moves[other] = moves[cell] + 1
                    queue.append(other)
        return moves

    def _without_zigzags(self, path: list[int]) -> list[int]:
        """The path without the zigzags by which it fills a bridge that it crosses only once."""
        kept: list[int] = []
        for cell in path:
            while len(kept) > 2 and cell - kept[-3] in self.steps and self.bridges[kept[-2:]].all():
                del kept[-2:]
            kept.append(cell)
        return kept

    def _line(self, cell: int, step: int) -> list[int]:
        """The cells from this one straight to the border, in the direction of `step`."""
        line = []
        while self.free[cell := cell + step]:
            line.append(cell)
        return line

    def _break_long_walls(self, solution: list[int]) -> None:
        """Open decoys off the solution now and then, or a letter's side would be one long wall."""
        exits = {}
        for way, step in enumerate(self.steps):
            edge = {cell for cell in solution if self.free[cell + step]}
            along, runs = abs(self.steps[way - 1]), Counter[int]()
            for cell in sorted(edge):
                runs[cell] = runs[cell - along] + 1
                if runs[cell] > 3 + self.stream.pick(10) and cell + 2 * along in edge:
                    exits[cell + step], runs[cell] = cell, 0
        for cell in exits:
            self.free[cell] = 0  # so that each walk stops short of the next one's exit
        for cell, source in exits.items():
            self.walk("decoy", cell, source)
