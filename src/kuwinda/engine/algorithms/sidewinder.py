"""Sidewinder: run east along each row, and at the end of a run open north from one of its cells."""

from typing import Any

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import Bytes, Int, Word, draw, next_state, pick


class Sidewinder(Carver):
    """Carves a full rectangle of squares in runs.

    The top row is one long run, with no way north.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)

    def start(self, seed: Word) -> None:
        self.begin(seed, self.origin, self.count - 1)
        self.visit_all()
        self.here, self.run = self.origin, 1

    def carve(self, steps: Int) -> None:
        cells: Bytes = self.cells
        stream: Word = self.stream
        down: Int = self.row_step
        top_end: Int = self.origin + self.width - 1
        here: Int = self.here
        run: Int = self.run  # the cells in it, with this one
        cell: Int = self.cell
        source: Int = self.source
        steps = min(steps, self.remaining)
        self.remaining -= steps
        while steps:
            if here == top_end or not cells[here]:
                here, run = here + 1 + (here == top_end), 1
            stream = next_state(stream)
            # 1 or 0, for arithmetic in place of a branch that could not be predicted.
            ends: Int = draw(stream) & 1
            ends = (ends | (cells[here + 1] == 0)) & (here > top_end)
            source = here - ends * pick(stream, run)
            cell = source + 1 - ends * (down + 1)
            cells[source] |= 2 >> ends
            cells[cell] |= 8 >> ends
            here, run = here + 1, 1 + (run & ends - 1)
            steps -= 1
        self.stream, self.here, self.run = stream, here, run
        self.kind, self.cell, self.source = 1, cell, source
