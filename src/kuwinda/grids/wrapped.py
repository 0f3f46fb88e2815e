"""Square cells whose opposite edges are joined. The line along which they join is a seam."""

import numpy as np

from ..engine.lattice import CellKind, Link
from ..errors import KuwindaError
from ..messages import Chosen
from .grid import ByteArray, Grid
from .square import Square

WRAPS = "sides", "both"
FEWEST_ROUND = 3  # with two cells, both of a cell's sides would lead to the same neighbour


class Wrapped(Square):
    """With "sides", the left edge joins the right. With "both", the top joins the bottom too.

    A cell's kind tells whether it is first, in the middle or last, in its row and in its column.
    """

    def __init__(self, width: int, height: int, wrap: str) -> None:
        for name, length in ("width", width), ("height", height):
            if length < FEWEST_ROUND and (name == "width" or wrap == "both"):
                raise KuwindaError(
                    "when `wrap` is {wrap}, a maze needs at least {fewest} cells that way, "
                    "and {size} has too few",
                    name,
                    wrap=Chosen(wrap),
                    fewest=FEWEST_ROUND,
                    size=f"{width}x{height}",
                )
        super().__init__(width, height)
        self.wrap = wrap
        self.kinds = tuple(
            CellKind([Link(north, 0, 2), Link(0, east, 3), Link(south, 0, 0), Link(0, west, 1)])
            for north, south in (_steps(height) if wrap == "both" else [(-1, 1)])
            for west, east in _steps(width)
        )

    def paint_kinds(self, out: ByteArray) -> None:
        out[...] = 1 + _thirds(self.width)
        if self.wrap == "both":
            out += 3 * _thirds(self.height)[:, None]

    @property
    def flat(self) -> Grid:
        return Square(self.width, self.height)


def _steps(length: int) -> list[tuple[int, int]]:
    """The steps back and onward from the first, a middle and the last cell of a line."""
    return [(length - 1, 1), (-1, 1), (-1, 1 - length)]


def _thirds(length: int) -> ByteArray:
    """0 for the first cell of a line, 2 for the last, and 1 for the others."""
    return np.repeat(np.arange(3, dtype=np.uint8), (1, length - 2, 1))
