"""Level 6: a puzzle with no trick to it, whose wrong turns look just like its solution.

An ID can name the level, so every number here is frozen, and none is a fraction.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from ..analysis.graph import edges
from ..analysis.layout import Ends, Layout
from ..analysis.tiles import STEPS
from ..engine.algorithms.swapper import Swapper
from ..grids import Cell
from ..grids.grid import ByteArray
from ..recipes.seeds import Stream
from ..system.progress import Task
from .design import Design, Move
from .levels import Board

FAIR_LEVEL = 6
ROUNDS_PER_REPORT = 10  # between looks at Ctrl-C and the progress bar


class Aims(NamedTuple):
    """What the swaps work toward. More than an aim earns nothing."""

    length: int  # cells in the solution
    rim: int  # the most thousandths of those that may lie on an edge
    quotas: list[int]  # the solution's cells in each zone
    decoys: int
    decoy_depth: int  # the cells that a wrong turn must go on for, to be one
    deepest: int  # cells to the end of the longest wrong turn
    few_stubs: bool  # whether the first carving takes care to leave none

    @classmethod
    def of(cls, board: Board) -> "Aims":
        cells = board.carver.count
        sizes = np.bincount(board.zones[board.carver.slots != 0], minlength=17).tolist()
        return cls(
            length=max(cells * 39 // 100, 2 * isqrt(cells)),
            rim=board.rim_per_mille * 85 // 100,
            quotas=[(size + 3) // 4 for size in sizes],
            decoys=max(2, cells // 62),
            decoy_depth=max(3, min(cells // 20, 10)),
            deepest=max(3, min(4 * isqrt(cells), cells // 8)),
            few_stubs=board.grid.stretch == 1,  # among triangles that lays long straight lanes
        )


class FairDesigner:
    """Designs any number of puzzles on the same cells, on one thread. A task is told how far."""

    def __init__(self, board: Board, task: Task | None = None) -> None:
        self.board, self.task = board, task
        self.swapper = Swapper(
            board.carver, board.ruler, board.rim, board.zones, Aims.of(board), board.weave
        )
        # Each round scores the whole maze, so a large one gets fewer. A tiny one needs few.
        cells = board.carver.count
        self.reports = min(20 + 120_000 // cells, 120, 1 + cells // 2)
        self.trials = min(1 + 3000 // cells, 30)

    def design(self, seed: int) -> Design:
        """Design the puzzle for a seed. A small one that turns out unfit is begun again."""
        board, swapper, stream = self.board, self.swapper, Stream(seed)
        for _ in range(self.trials):
            start, finish = board.pick_ends(stream, downward=False)
            swapper.begin(stream.draw(), start, finish)
            for report in range(self.reports):
                swapper.improve(ROUNDS_PER_REPORT)
                if self.task and report >= self.task.done:  # the bar never goes back
                    self.task.total, self.task.done = self.reports, report + 1
            if swapper.has_choice() and board.goes_round(swapper.solution()):
                break
        passages = board.passages()
        ends = board.lattice.cell(start), board.lattice.cell(finish)
        return Design(passages, ends, _traced(board, passages, ends))


def _traced(board: Board, passages: ByteArray, ends: Ends) -> Iterator[Move]:
    """Steps that trace a finished puzzle: its solution, its wrong turns, and then their forks."""
    start, finish = ends
    around: dict[Cell, list[Cell]] = defaultdict(list)
    for one, other in edges(Layout(board.grid, passages)).tolist():
        around[tuple(one)].append(tuple(other))
        around[tuple(other)].append(tuple(one))
    order, path = [finish], [start]
    onward: dict[Cell, Cell] = {}
    for cell in order:  # from here on, `around` has only the ways that lead from the finish
        for other in around[cell]:
            around[other].remove(cell)
            onward[other] = cell
            order.append(other)
    while path[-1] != finish:
        path.append(onward[path[-1]])

    def step(kind: str, cell: Cell, source: Cell) -> Move:
        tunnels = (way for way in range(4) if board.weaves and passages[source] >> 4 + way & 1)
        mouths = [(source[0] + 2 * STEPS[way][0], source[1] + 2 * STEPS[way][1]) for way in tunnels]
        return "tunnel" if cell in mouths else kind, cell, source

    yield "start", start, None
    for source, cell in pairwise(path):
        around[cell].remove(source)
        yield step("solution", cell, source)
    depth: dict[Cell, int] = {}
    for cell in reversed(order):
        depth[cell] = 1 + max((depth[other] for other in around[cell]), default=0)
    waiting = deque(("decoy", cell, fork) for fork in path for cell in around[fork])
    while waiting:
        kind, cell, source = waiting.popleft()
        yield step(kind, cell, source)
        ways = sorted(around[cell], key=depth.__getitem__)
        if ways:
            waiting.appendleft(("walk", ways.pop(), cell))
        waiting += (("hunt", other, cell) for other in ways)
