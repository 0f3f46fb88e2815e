"""Carves a symmetric maze: a cell and its images are one node, and each passage is copied."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..analysis.layout import Ends
from ..designs.design import Design, Move
from ..engine.graphs.braider import Braider
from ..engine.search import Search
from ..grids.grid import BoolArray, IntArray
from ..masks.outside import outer_sides
from ..recipes.recipe import Recipe
from ..recipes.seeds import Stream
from ..system.progress import Task
from .graphs import GraphCarving
from .reduced import Reduced


def design_symmetric(recipe: Recipe, seed: int) -> Design:
    def moves() -> Iterator[Move]:
        yield from SymmetricCarving(recipe.with_seed(seed)).moves()

    carving = SymmetricCarving(recipe.with_seed(seed))
    return Design(carving.passages(Task("", None)), carving.ends(), moves())


class SymmetricCarving(GraphCarving):
    """The copies of one tree meet only in the middle: at the fixed cells, or at one crossing."""

    def __init__(self, recipe: Recipe) -> None:
        assert recipe.symmetry
        self.recipe, self.options, self.symmetry = recipe, recipe.options, recipe.symmetry
        self.graph = graph = recipe.graph()
        self.head_start = None
        self.side_orbits = sides = self.symmetry.orbits(self.symmetry.sides)
        self.cell_orbits = self.symmetry.orbits(self.symmetry.cells)
        # Of a wall and its images, the carver is given only the first.
        walls = np.minimum(sides, graph.twin[sides])
        self.free = (graph.beyond >= 0) & (walls[0] == walls.min(axis=0))
        self.middle, self.middle_cell = self._middle()
        self.reduced = Reduced(graph, self.free, self._nodes())
        self.carver = self._carver()

    def _middle(self) -> tuple[IntArray, int]:
        """The sides that are open from the start, one of each pair of twins, and a cell of them."""
        graph, symmetry = self.graph, self.symmetry
        if symmetry.is_fixed.any():
            return graph.shared[symmetry.axis(graph)[graph.shared]], int(symmetry.is_fixed.argmax())
        crossings = symmetry.crossings(graph)
        side = crossings[Stream(self.recipe.seed ^ 2**63).pick(len(crossings))]
        return np.array([side]), int(graph.cell[side])

    def _groups(self) -> IntArray:
        firsts = self.cell_orbits.min(axis=0)
        return _numbered(np.where(self.symmetry.is_fixed, self.middle_cell, firsts))

    @cached_property
    def is_open(self) -> BoolArray:
        is_open = np.zeros_like(self.free)
        is_open[self.middle] = is_open[self.graph.twin[self.middle]] = True
        return self._with_copies(is_open, self.reduced, self.carver.is_open)

    def _with_copies(self, is_open: BoolArray, reduced: Reduced, carved: IntArray) -> BoolArray:
        is_open[self.side_orbits[:, reduced.sides[carved != 0]]] = True
        return is_open

    def moves(self) -> Iterator[Move]:
        """Only the steps that open a wall, each followed by its copies."""
        graph, carver = self.graph, self.carver
        carver.prepare(self.recipe.seed)
        yield "start", self._cell(self.middle_cell), None
        for side in self.middle.tolist():
            yield "join", self._cell(graph.beyond[side]), self._cell(graph.cell[side])
        while remaining := carver.remaining:
            carver.advance(1)
            if carver.remaining < remaining:
                yield from self._copied("join", *self.reduced.cells_of(carver.side))
        for cell, source in self._braid(1):
            yield from self._copied("braid", cell, source)

    def _copied(self, kind: str, cell: int, source: int) -> Iterator[Move]:
        for one, other in self.cell_orbits[:, [cell, source]].tolist():
            yield kind, self._cell(one), self._cell(other)

    def _braid(self, stretch: int) -> Iterator[tuple[int, int]]:
        if not self.options.braid:
            return
        graph, is_open = self.graph, self.is_open
        reduced = Reduced(graph, self.free, _numbered(self.cell_orbits.min(axis=0)))
        counts = np.bincount(graph.cell[is_open], minlength=graph.count)[reduced.first_cells()]
        braider = Braider(reduced.network, is_open[reduced.sides], counts, self.options.braid)
        braider.prepare(self.carver.stream)
        while braider.remaining:
            braider.advance(stretch)
            if braider.side >= 0:
                yield reduced.cells_of(braider.side)
        self._with_copies(is_open, reduced, braider.is_open)

    def ends(self) -> Ends:
        """A cell on the border and the image opposite it, with as long a way between as can be."""
        graph, nodes, is_mirror = self.graph, self.reduced.nodes, self.options.symmetry == "mirror"
        assert nodes is not None
        opposite = self.cell_orbits[self.symmetry.copies // 2]
        across = np.rint(256 * (graph.centres[opposite] - graph.centres))
        gaps = across.real**2 + across.imag**2
        doors = np.bitwise_count(
            outer_sides(self.recipe.grid, self.recipe.cells).take(graph.places)
        )
        # The start is on the left of a mirror, and else above the middle.
        is_first = across.real > 0 if is_mirror else across.imag * 2**32 + across.real > 0
        starts: IntArray = np.arange(graph.count)
        starts = _preferring(starts, is_first)
        starts = _preferring(starts, doors > 0)
        starts = _preferring(starts, 2 * gaps >= gaps[starts].max())
        starts = _preferring(starts, doors == 1)  # so that the doors are images too
        search = Search(self.reduced.network, self.is_open[self.reduced.sides].view(np.uint8))
        search.measure(nodes[self.middle_cell])
        start = starts[search.distances[nodes[starts]].argmax()]
        return self._cell(start), self._cell(opposite[start])


def _numbered(firsts: IntArray) -> IntArray:
    """Number some groups in order, given the first cell of each cell's group."""
    return np.asarray((firsts == np.arange(len(firsts))).cumsum()[firsts] - 1)


def _preferring(cells: IntArray, is_better: BoolArray) -> IntArray:
    return cells[is_better[cells]] if is_better[cells].any() else cells
