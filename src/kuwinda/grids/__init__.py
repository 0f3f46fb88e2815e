"""The table of grids."""

from ..errors import KuwindaError
from .grid import Cell, Grid
from .hex import Hex
from .polar import Polar
from .square import Square
from .triangle import Triangle
from .wrapped import WRAPS, Wrapped

GRIDS: dict[str, type[Grid]] = {grid.name: grid for grid in (Square, Hex, Triangle, Polar)}


def make_grid(name: str, width: int, height: int, wrap: str | None = None) -> Grid:
    """The grid of this name and size. Only squares can wrap."""
    if wrap is None:
        return GRIDS[name](width, height)
    if name != Wrapped.name:
        raise KuwindaError("`wrap` needs a square `grid`", "wrap")
    return Wrapped(width, height, wrap)


__all__ = ["GRIDS", "WRAPS", "Cell", "Grid", "make_grid"]
