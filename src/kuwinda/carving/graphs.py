"""Carves on a grid's graph, which serves any grid and any rule."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..analysis.wandering import refuse_long_walks_on
from ..designs.contours import along_the_grain
from ..designs.design import Move
from ..engine.graphs.braider import Braider
from ..engine.graphs.carver import GraphCarver
from ..engine.graphs.hunt_and_kill import HuntAndKill
from ..engine.ruler import Ruler
from ..grids import Cell
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..recipes.algorithms import HUNT_AND_KILL
from ..recipes.recipe import Recipe
from ..system.progress import Task
from .head_start import HeadStart
from .own import Frontier, own_joins
from .reduced import Reduced
from .rows import NO_WALK_LIMIT, STRETCH, engine_chance

HEAVIEST, LIGHTEST = 200, 4  # the weights of sides along a bias, and at least of those across it


class GraphCarving:
    """Lays any rooms and crossings, joins up the rest by the algorithm, and then braids."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.options = recipe, recipe.options
        self.graph = graph = recipe.graph()
        has_head_start = self.options.rooms or self.options.weave
        self.head_start = HeadStart.of(recipe, graph) if has_head_start else None
        # The usual carver passes over the border's sides, so it needs no copy without them.
        is_usual = (self.options.algorithm, self.options.hunt) == (HUNT_AND_KILL, "rows")
        kept = None if is_usual and not self.head_start else self.free
        self.reduced = Reduced(graph, kept, self._nodes())
        self.carver = self._carver()
        self.carver.stream = recipe.seed

    def passages(self, task: Task) -> ByteArray:
        carver = self.carver
        if self.recipe.has_own_code:
            for _ in self._carving_moves():
                task.done = carver.count - carver.remaining
        else:
            carver.prepare(self.recipe.seed)
            while carver.remaining:
                carver.advance(STRETCH)
                task.done = carver.count - carver.remaining
        for _ in self._braid(STRETCH):
            pass
        passages = self.recipe.grid.passages(self.graph, self.is_open)
        if self.head_start and self.options.weave:
            self.head_start.add_tunnels(passages)
        return passages

    def moves(self) -> Iterator[Move]:
        for kind, cell, source in self._carving_moves():
            yield kind, self._cell(cell), None if source is None else self._cell(source)
        for cell, source in self._braid(1):
            yield "braid", self._cell(cell), self._cell(source)

    @cached_property
    def free(self) -> BoolArray:
        """The sides that the carver may open."""
        return self.head_start.free_sides() if self.head_start else self.graph.beyond >= 0

    @cached_property
    def is_open(self) -> BoolArray:
        """Which of the graph's sides have a passage, once the carver has finished."""
        carved = self.carver.is_open.view(np.bool_)
        if isinstance(self.reduced.sides, slice):
            return np.asarray(carved)
        is_open = self.head_start.open_sides() if self.head_start else np.zeros_like(self.free)
        is_open[self.reduced.sides] = carved
        return is_open

    def _cell(self, number: int) -> Cell:
        return divmod(int(self.graph.places[number]), self.recipe.grid.width)

    def _groups(self) -> IntArray | None:
        """For each cell, a number that it shares with any that count as one with it."""
        return self.head_start.groups() if self.head_start else None

    def _nodes(self) -> IntArray | None:
        """Each cell's node, in the order of the hunt's scan, or None if that is its own number."""
        nodes = self._groups()
        if self.options.hunt != "columns":
            return nodes
        places = self.recipe.grid.cells_at(self.graph.places)
        across = (
            places[:, 1] if self.recipe.grid.in_rows else np.rint(self.graph.centres.real * 4096)
        )
        order = across.argsort(kind="stable")
        if nodes is None:
            return np.asarray(order.argsort())
        return np.asarray(np.unique(nodes[order], return_index=True)[1].argsort().argsort()[nodes])

    def _carver(self) -> GraphCarver:
        options, network, weights = self.options, self.reduced.network, None
        if callable(options.algorithm):
            return GraphCarver(network, None)
        if options.bias:
            strength = options.bias_strength
            across = max(LIGHTEST, int(HEAVIEST * (1 - strength) / (1 + strength)))
            along = along_the_grain(self.graph, options.bias)[self.reduced.sides]
            weights = np.where(along, HEAVIEST, across).astype(np.uint8)
        hunt = "chosen" if callable(options.hunt) else options.hunt
        if photo := self.recipe.photo:
            hunt = "random"  # a scan of the rows would lead the solution along the top edge
            weights = photo.weights(self.graph)[self.reduced.sides]
        if options.algorithm == HUNT_AND_KILL:
            return HuntAndKill(
                network,
                weights,
                hunt,
                engine_chance(options.hunt_chance or None),
                options.max_walk or NO_WALK_LIMIT,
                engine_chance(options.straightness),
                self._ruler(),
            )
        if self.recipe.algorithm.wanders:
            refuse_long_walks_on(network, self.recipe.algorithm.covers)
        carver: GraphCarver = self.recipe.algorithm.graph_carver_class()(network, weights)
        return carver

    def _ruler(self) -> Ruler:
        if self.options.straightness is None:
            return Ruler(self.reduced.network, None)
        centres = self.graph.centres[self.reduced.first_cells()]
        points = np.rint(256 * np.stack([centres.real, centres.imag])).astype(np.uint32)
        return Ruler(self.reduced.network, points)

    def _carving_moves(self) -> Iterator[tuple[str, int, int | None]]:
        """Carve a step at a time, asking any of the user's functions."""
        carver: Any = self.carver
        if callable(self.options.algorithm):
            yield from own_joins(self.options.algorithm, self.graph, carver)
            return
        carver.prepare(self.recipe.seed)
        yield "start", self.reduced.first_cells()[carver.cell], None
        yield from self.head_start.moves() if self.head_start else ()
        frontier = (
            Frontier(self.options.hunt, self.reduced, carver)
            if callable(self.options.hunt)
            else None
        )
        hunt_when, name_of, walk_length = self.recipe.hunt_when, self.recipe.grid.name_of, 0
        while carver.remaining:
            if frontier is not None and carver.is_stuck():
                frontier.hunt()
            else:
                carver.advance(1)
            kind = self.recipe.algorithm.steps[carver.kind]
            cell, source = self.reduced.cells_of(carver.side)
            walk_length = walk_length + 1 if kind == "walk" else 0
            if hunt_when and walk_length and hunt_when(name_of(self._cell(cell)), walk_length):
                carver.end_walk()
            yield kind, cell, source

    def _braid(self, stretch: int) -> Iterator[tuple[int, int]]:
        """Braid the finished maze. After each stretch, yield the cells just joined, if any."""
        if not self.options.braid:
            return
        graph, is_open = self.graph, self.is_open
        counts = np.bincount(graph.cell[is_open], minlength=graph.count)
        if self.head_start:
            np.add.at(counts, self.head_start.mouths(), 1)
        reduced = Reduced(graph, self.free)
        braider = Braider(reduced.network, is_open[reduced.sides], counts, self.options.braid)
        braider.prepare(self.carver.stream)
        while braider.remaining:
            braider.advance(stretch)
            if braider.side >= 0:
                yield reduced.cells_of(braider.side)
        is_open[reduced.sides] = braider.is_open
