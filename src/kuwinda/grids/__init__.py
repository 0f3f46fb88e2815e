"""The table of grids."""

from .grid import Cell, Grid
from .hex import Hex
from .polar import Polar
from .square import Square
from .triangle import Triangle
from .wrapped import WRAPPED, WRAPS

GRIDS: dict[str, type[Grid]] = {grid.name: grid for grid in (Square, Hex, Triangle, Polar)}


def make_grid(name: str, width: int, height: int, wrap: str | None = None) -> Grid:
    """The grid of this name and size. With `wrap`, the name must be one of `WRAPPED`."""
    return GRIDS[name](width, height) if wrap is None else WRAPPED[name](width, height, wrap)


__all__ = ["GRIDS", "WRAPPED", "WRAPS", "Cell", "Grid", "make_grid"]
