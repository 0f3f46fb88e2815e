"""Levels 1 to 5: a few trials are carved by the level's rules, and the best is kept.

An ID can name a level, so every number here is frozen, and none is a fraction.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from ..analysis.difficulty import make_ruler, zones_of
from ..analysis.layout import Ends
from ..analysis.tiles import STEPS
from ..engine.algorithms.designer import KINDS, Designer
from ..engine.carver import COMPILED, Carver
from ..engine.effort import EffortModel
from ..engine.lattice import Lattice
from ..engine.primitives import PASSAGES
from ..engine.tunnels import with_tunnels
from ..errors import warn
from ..grids import Cell, Grid
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..masks.outside import edge_cells
from ..recipes.seeds import Stream
from .design import Design, Move
from .end_picker import EndPicker
from .wiring import Wired


class LevelRules(NamedTuple):
    """The settings that make a level, for a maze of 1,000 cells."""

    district: int  # cells kept clear round each centre; the fewer, the closer the solution winds
    tour: int  # the percentage of the districts that the solution goes through
    decoys: int
    temptation: int  # the percentage of decoys that look better than the right way
    thrift: int  # the percentage of steps that take care to leave no stub behind
    effort: int  # the aim: thousandths of the way from the shortest solution to every cell

    def scaled(self, grid: Grid, cells: int) -> "LevelRules":
        return self._replace(
            district=self.district * min(cells, 300) // 300,
            tour=max(self.tour, 50) if grid.round else self.tour,  # so that it goes round
            decoys=max(2, self.decoys * cells // 1000),
        )


LEVELS = {
    1: LevelRules(district=160, tour=0, decoys=4, temptation=0, thrift=0, effort=120),
    2: LevelRules(district=160, tour=50, decoys=9, temptation=15, thrift=25, effort=230),
    3: LevelRules(district=96, tour=75, decoys=15, temptation=35, thrift=50, effort=390),
    4: LevelRules(district=68, tour=88, decoys=21, temptation=60, thrift=75, effort=570),
    5: LevelRules(district=48, tour=100, decoys=29, temptation=90, thrift=100, effort=800),
}


class Trial(NamedTuple):
    seed: int
    rules: LevelRules
    entered: int  # cells, by the solver that `effort` counts
    unfit: bool  # it has no real choice, or does not go round a grid that it could
    penalty: int


@cache
def _warn_of_slowness() -> None:
    warn("Kuwinda was installed with no C compiler, so designing puzzles will be slow")


class Board:
    """The cells that puzzles are designed on, with their rim, their zones and their doors."""

    def __init__(
        self,
        grid: Grid,
        mask: BoolArray | None,
        is_a_word: bool,
        weave: int,
        crowded: BoolArray | None = None,
        ends: Ends | None = None,
        graph: Graph | None = None,  # the sides that may be opened, if not all
    ) -> None:
        if not COMPILED and sys.platform != "emscripten":  # a browser's user cannot change that
            _warn_of_slowness()
        self.grid, self.weave, self.weaves = grid, weave, weave >= 0
        self.mask, self.wired = (
            mask,
            None if grid.in_rows else Wired(graph or grid.graph(mask), ends),
        )
        if self.wired and self.wired.mask.sum() < self.wired.graph.count:
            mask = self.wired.mask
        lattice = self.wired.lattice if self.wired else Lattice(grid.by_rows, tunnels=True)
        self.lattice = lattice
        self.carver = Carver(lattice, mask)
        self.ruler = make_ruler(grid, lattice)
        self.rim = lattice.filled(1, edge_cells(grid, mask))
        self.rim_per_mille = 1000 * int(np.count_nonzero(self.rim)) // self.carver.count
        self.end_picker = EndPicker(grid, mask, lattice, self.ruler, is_a_word, crowded)
        self.fixed_ends = [lattice.slot(*cell) for cell in ends or ()]
        self.zones = lattice.blank()
        places = np.nonzero(grid.cells())
        lattice.view(self.zones)[places] = zones_of(grid, *places)
        if grid.round:
            self.zones[lattice.slot(0, 0)] = 16  # the centre is in no sector

    def set_grain(self, sides_along: Callable[[Graph], BoolArray], chance: int) -> None:
        """Make the walks keep to some of a graph's sides, by a chance out of 2**32."""
        graph = self.wired.graph if self.wired else self.grid.graph(self.mask)
        along, grain = sides_along(graph), self.lattice.blank()
        bits = self.wired.bits(along) if self.wired else self.grid.passages(graph, along)
        self.lattice.view(grain)[...] = bits
        self.carver.set_grain(grain, chance)

    def pick_ends(self, stream: Stream, *, downward: bool) -> list[int]:
        """The slots of the start and the finish."""
        return self.fixed_ends or self.end_picker.pick(stream, downward=downward)

    def zones_entered(self, solution: IntArray) -> BoolArray:
        return np.bincount(self.zones[solution], minlength=16)[:16] > 0

    def goes_round(self, solution: IntArray) -> bool:
        """Whether a solution crosses any seam, or enters six of a round grid's eight sectors."""
        if self.grid.wrap:
            cells = np.divmod(solution.astype(np.int64) - self.lattice.origin, self.lattice.stride)
            return bool((abs(np.diff(cells)) > 1 + self.weaves).any())
        sectors = self.zones_entered(solution).reshape(8, 2).any(axis=1)
        return not self.grid.round or bool(sectors.sum() >= 6)

    def passages(self) -> ByteArray:
        """A copy of the maze last carved, as users see it."""
        slots = self.carver.slots & PASSAGES
        if self.weaves:
            with_tunnels(self.lattice, self.carver.slots, slots)
        bits = self.lattice.view(slots).copy()
        return self.wired.passages(bits) if self.wired else bits


class LevelDesigner:
    """Designs any number of puzzles on the same cells, on one thread."""

    def __init__(self, board: Board, level: int) -> None:
        self.board, self.level = board, level
        self.grid, self.lattice, self.carver = board.grid, board.lattice, board.carver
        self.slots = self.lattice.blank() if board.weaves else self.carver.slots  # the last trial's
        self.effort = EffortModel(self.lattice, self.slots, board.ruler, not board.weaves)
        # With little inland, a walk that always kept to it would be the habit.
        shunned = board.rim if board.rim_per_mille <= 333 else self.lattice.blank()
        self.designer = Designer(self.carver, self.effort, shunned, board.weave)

    def design(self, seed: int) -> Design:
        """Design the puzzle for a seed.

        Each level below is designed too, and stands in if it is harder: effort never falls.
        """
        stream = Stream(seed)
        best = [self._best_trial(level, stream.draw()) for level in range(1, self.level + 1)]
        kept = max(reversed(best), key=lambda trial: (not trial.unfit, trial.entered))
        start, finish = map(self.lattice.cell, self._carve(kept.rules, kept.seed))
        passages = self.board.passages()
        steps = self._steps(self.designer.steps.copy())
        return Design(
            passages, (start, finish), _as_woven(steps, passages) if self.board.weaves else steps
        )

    def _best_trial(self, level: int, seed: int) -> Trial:
        stream, cells = Stream(seed), self.carver.count
        rules = LEVELS[level].scaled(self.grid, cells)
        wanted = min(1 + 3600 // cells, 4 + 3 * level)
        trials = [self._try(rules, stream.draw()) for _ in range(wanted)]
        while all(trial.unfit for trial in trials) and len(trials) < 8 + 8 * wanted:
            trials.append(self._try(rules, stream.draw()))
        return min(trials, key=lambda trial: (trial.unfit, trial.penalty))

    def _try(self, rules: LevelRules, seed: int) -> Trial:
        solution = self.effort.solve(*self._carve(rules, seed))
        penalty = self._penalty(rules, solution, int(self.board.zones_entered(solution).sum()))
        unfit = not (self.effort.choices and self.board.goes_round(solution))
        return Trial(seed, rules, self.effort.entered, unfit, penalty)

    def _penalty(self, rules: LevelRules, solution: IntArray, zones: int) -> int:
        """Total the faults of the trial just solved.

        One point is a thousandth of effort off the aim.
        """
        effort, cells = self.effort, self.carver.count
        shortest = min(isqrt(2 * cells), cells)
        aim = shortest + (cells - shortest) * rules.effort // 1000
        on_rim = int(np.count_nonzero(self.board.rim[solution]))
        turns = int(np.count_nonzero(np.diff(solution, 2)))
        moves = abs(np.diff(solution.astype(np.int64)))
        unders = np.count_nonzero((moves == 2) | (moves == 2 * self.lattice.stride))
        excesses = (
            (1, 1000 * abs(effort.entered - aim) // cells),
            (2, 1000 * (effort.length - shortest) // cells - 330),  # a mere corridor
            (1, 1000 * on_rim // effort.length - self.board.rim_per_mille * 3 // 5),
            (30, 16 * rules.tour // 100 - zones),
            (5, 1000 * (rules.decoys - effort.decoys) // cells),
            (60, 2 - effort.choices),
            (60, 5 - turns),
            (200 * self.board.weaves, 1 - int(unders)),
        )
        return sum(weight * max(0, excess) for weight, excess in excesses)

    def _carve(self, rules: LevelRules, seed: int) -> tuple[int, int]:
        stream = Stream(seed)
        start, finish = self.board.pick_ends(stream, downward=not rules.temptation)
        self.designer.design(stream.draw(), start, finish, rules)
        if self.board.weaves:
            with_tunnels(self.lattice, self.carver.slots, self.slots)
        return start, finish

    def _steps(self, steps: IntArray) -> Iterator[Move]:
        cell = self.lattice.cell
        for slot, source, kind in steps.T.tolist():
            yield KINDS[kind], cell(slot), cell(source) if kind else None
        yield from self.board.wired.last_steps() if self.board.wired else ()


def _as_woven(moves: Iterator[Move], passages: ByteArray) -> Iterator[Move]:
    """Rewrite the carving steps to match the finished crossings.

    Where a crossing was turned over afterward, the first way through it becomes the tunnel.
    """
    mouths: dict[Cell, Cell] = {}  # by the crossing, where that first way came from
    for kind, cell, source in moves:
        if source is None:
            yield kind, cell, source
            continue
        move = np.subtract(cell, source)
        over_a_seam = kind != "tunnel" and abs(move).max() > 1
        down, right = np.sign(-move if over_a_seam else move).tolist()
        way, ahead = 1 << STEPS.index((down, right)), (source[0] + down, source[1] + right)
        if source in mouths:
            yield "tunnel", cell, mouths.pop(source)
        elif kind == "tunnel" and passages[source] & way:
            yield from (("walk", ahead, source), ("walk", cell, ahead))
        elif kind == "tunnel" or passages[source] & way:
            yield kind, cell, source
        else:
            mouths[cell] = source
