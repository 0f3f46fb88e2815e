"""Where a logic maze's cells and passages lie in its picture. Lengths are in cell sizes."""

import zlib
from functools import cached_property

import numpy as np

from ...analysis.graph import edges
from ...analysis.layout import Layout
from ...grids import Cell
from ..curves import rounded
from ..strokes import Complexes, Strokes
from .pen import rectangle

MARGIN = 0.06 + 0.42j  # round the cells, with room for the ends' labels above and below


class Board:
    def __init__(self, layout: Layout) -> None:
        assert layout.activity
        self.layout, self.items = layout, layout.activity.items
        self.size = complex(*layout.grid.extent) + 2 * MARGIN
        self.seed = zlib.crc32(layout.passages.tobytes())
        self.centres = self._at(np.argwhere(layout.cells()))
        self.pairs = edges(layout)
        self.ways = self._at(self.pairs)
        self.route = self._at(layout.activity.route)

    def _at(self, cells: np.ndarray) -> Complexes:
        return np.asarray(cells @ (1j, 1) + 0.5 + 0.5j + MARGIN)

    def at(self, cell: Cell | None) -> complex:
        return complex(self._at(np.array(cell)))

    @cached_property
    def frame(self) -> Complexes:
        """A line with round corners round all the cells."""
        corners = rectangle(self.size / 2, self.size - 2 * MARGIN)
        corners = np.r_[corners[:2].mean(), corners[1:], corners[:2].mean()]
        return rounded(Strokes.through([corners]), 0.3).lines(0.005).view(np.complex128).ravel()
