"""The binary tree: each cell opens north or west, on the toss of a coin."""

from typing import Any

try:
    import cython
except ImportError:
    from .. import uncompiled as cython

if not cython.compiled:
    from ..carver import Carver
    from ..primitives import VISITED, Bytes, Int, Word, next_state, pick


class BinaryTree(Carver):
    """Carves a binary tree in a full rectangle of squares.

    The top row can only go west, and the left column north.
    """

    def __init__(self, lattice: Any, mask: Any) -> None:
        super().__init__(lattice, mask)

    def start(self, seed: Word) -> None:
        self.begin(seed, self.origin, self.count - 1)
        self.cells[self.origin] = VISITED

    def carve(self, steps: Int) -> None:
        cells: Bytes = self.cells
        stream: Word = self.stream
        down: Int = self.row_step
        cell: Int = self.cell
        source: Int = self.source
        steps = min(steps, self.remaining)
        self.remaining -= steps
        while steps:
            cell += 1 if cells[cell + 1] else 2  # past the empty slot between two rows
            stream = next_state(stream)
            west: Int = (pick(stream, 2) | (cells[cell - down] == 0)) & (cells[cell - 1] != 0)
            source = cell - down + west * (down - 1)
            cells[cell] = VISITED | 1 << 3 * west
            cells[cell - 1] |= west << 1
            cells[cell - down] |= (1 - west) << 2
            steps -= 1
        self.stream, self.kind, self.cell, self.source = stream, 1, cell, source
