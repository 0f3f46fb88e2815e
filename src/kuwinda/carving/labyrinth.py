"""Labyrinths: one path through every cell, which begins as a spiral and is then folded."""

from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Ends, Layout
from ..analysis.paths import shortest_path
from ..designs.design import Design, Move
from ..engine.graphs.folder import Folder
from ..grids import Grid
from ..grids.grid import IntArray
from ..recipes.seeds import Stream
from .reduced import Reduced

FOLDS = 2  # more would lose the rings, which are what makes it look like a labyrinth
CELLS_PER_TRY = 3
SMALL = 50  # cells; a labyrinth of no more gets more folds, or too many seeds would agree
SMALL_FOLDS = 12


class LabyrinthDesigner:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.graph = grid, grid.graph()
        self.reduced = Reduced(self.graph, self.graph.beyond >= 0)

    def design(self, seed: int) -> Design:
        grid, graph, stream = self.grid, self.graph, Stream(seed)
        places = (_round_spiral if grid.round else _square_spiral)(grid, stream)
        turns = np.empty(graph.count, np.int32)
        turns[np.searchsorted(graph.places, places)] = np.arange(graph.count)
        is_open = (graph.beyond >= 0) & (abs(turns[graph.cell] - turns[graph.beyond]) == 1)

        folder = Folder(self.reduced.network, is_open[self.reduced.sides])
        folder.stream = stream.draw()
        for _ in range(SMALL_FOLDS if graph.count <= SMALL else FOLDS):
            folder.fold(max(SMALL, graph.count // CELLS_PER_TRY))
        is_open[self.reduced.sides] = folder.is_open

        passages = grid.passages(graph, is_open)
        start, finish = (divmod(int(place), grid.width) for place in places[[0, -1]])
        return Design(passages, (start, finish), _walk(Layout(grid, passages), (start, finish)))


def _square_spiral(grid: Grid, stream: Stream) -> IntArray:
    """Every place in turn, from a top corner round and round to the middle."""
    left = np.arange(grid.count).reshape(grid.shape)
    left = left[:, ::-1] if stream.pick(2) else left
    left = left.T if stream.pick(2) else left
    sides = []
    while left.size:
        sides.append(left[0])
        left = np.rot90(left[1:])
    return np.concatenate(sides)


def _round_spiral(grid: Grid, stream: Stream) -> IntArray:
    """Every place in turn: from the foot of the rim, round each ring either way and then inward."""
    lengths, rings = grid.cells().sum(axis=1).tolist(), []
    position = lengths[-1] // 2
    for ring in reversed(range(grid.height)):
        positions = (position + stream.among((1, -1)) * np.arange(lengths[ring])) % lengths[ring]
        rings.append(ring * grid.width + positions)
        position = int(positions[-1]) * lengths[ring - 1] // lengths[ring]
    return np.concatenate(rings)


def _walk(layout: Layout, ends: Ends) -> Iterator[Move]:
    source = None
    for row, column in shortest_path(layout, *ends).tolist():
        yield "walk" if source else "start", (row, column), source
        source = row, column
