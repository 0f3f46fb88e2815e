"""Grids whose opposite edges are joined. The line along which they join is a seam."""

from typing import ClassVar

import numpy as np

from ..engine.lattice import CellKind, Link
from ..errors import KuwindaError
from ..messages import Chosen
from .graph import Graph
from .grid import BoolArray, ByteArray, RowGrid
from .hex import Hex
from .square import Square
from .triangle import Triangle

WRAPS = "sides", "both"
FEWEST_ROUND = 3  # with two cells, both of a cell's sides would lead to the same neighbour


class Wrapping(RowGrid):
    """With "sides", the left edge joins the right. With "both", the top joins the bottom too.

    A cell's kind tells its kind on the flat grid, and whether it is first, in the middle or last,
    in its row and in its column.
    """

    repeats = False
    flat_type: ClassVar[type[RowGrid]]
    even: ClassVar[tuple[str, ...]] = ()  # the lengths along which its pattern repeats every two

    def __init__(self, width: int, height: int, wrap: str) -> None:
        for name, length in (("width", width), ("height", height))[: 1 + (wrap == "both")]:
            values = {"wrap": Chosen(wrap), "size": f"{width}x{height}"}
            if length < FEWEST_ROUND:
                raise KuwindaError(
                    "when `wrap` is {wrap}, a maze needs at least {fewest} cells that way, "
                    "and {size} has too few",
                    name,
                    fewest=FEWEST_ROUND,
                    **values,
                )
            if length % 2 and name in self.even:
                raise KuwindaError(
                    "when `wrap` is {wrap}, the edges of this `grid` match only with an even "
                    "number of cells that way; try {even} in place of {size}",
                    name,
                    even=f"{width + 1}x{height}" if name == "width" else f"{width}x{height + 1}",
                    **values,
                )
        super().__init__(width, height)
        self.wrap = wrap
        self.kinds = tuple(
            CellKind([link and self._joined(link, row, column) for link in kind.links])
            for row in ((-1, 0, 1) if wrap == "both" else (0,))
            for column in (-1, 0, 1)
            for kind in self.flat_type.kinds
        )

    def _joined(self, link: Link, row: int, column: int) -> Link:
        """A link from the first (-1), a middle (0) or the last (1) row and column."""
        return link._replace(
            down=link.down - row * self.height * (link.down == row),
            right=link.right - column * self.width * (link.right == column),
        )

    def paint_kinds(self, out: ByteArray) -> None:
        flat = self.flat
        flat.paint_kinds(out)
        out += len(flat.kinds) * _thirds(self.width)
        if self.wrap == "both":
            out += 3 * len(flat.kinds) * _thirds(self.height)[:, None]

    def seam_sides(self, graph: Graph) -> BoolArray:
        near, far = (self.cells_at(graph.places[cells]) for cells in (graph.cell, graph.beyond))
        return np.asarray((graph.beyond >= 0) & (abs(near - far).max(axis=1) > 1))

    @property
    def flat(self) -> RowGrid:
        return self.flat_type(self.width, self.height)


class Wrapped(Wrapping, Square):
    flat_type = Square


class WrappedHex(Wrapping, Hex):
    flat_type, even = Hex, ("height",)


class WrappedTriangle(Wrapping, Triangle):
    flat_type, even = Triangle, ("width", "height")


WRAPPED: dict[str, type[Wrapping]] = {
    grid.name: grid for grid in (Wrapped, WrappedHex, WrappedTriangle)
}


def _thirds(length: int) -> ByteArray:
    """0 for the first cell of a line, 2 for the last, and 1 for the others."""
    return np.repeat(np.arange(3, dtype=np.uint8), (1, length - 2, 1))
