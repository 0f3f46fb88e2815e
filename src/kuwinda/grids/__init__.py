"""The table of grids."""

from ..errors import KuwindaError
from ..messages import Chosen
from .cube import Cube
from .grid import Cell, Grid
from .hex import Hex
from .polar import Polar
from .square import Square
from .tilings import Cairo, Octagon
from .triangle import Triangle
from .voronoi import Voronoi
from .wrapped import WRAPPED, WRAPS

GRIDS: dict[str, type[Grid]] = {
    grid.name: grid for grid in (Square, Hex, Triangle, Polar, Octagon, Cairo, Voronoi, Cube)
}


def make_grid(name: str, width: int, height: int, wrap: str | None = None) -> Grid:
    """The grid of this name and size."""
    grid = GRIDS[name](width, height)
    return grid if wrap is None else with_wrap(grid, wrap, width, height)


def with_wrap(grid: Grid, wrap: str, width: int | None, height: int | None) -> Grid:
    """A grid with its edges joined. A length that is None grows by one if the edges need that."""
    if grid.name not in WRAPPED:
        raise KuwindaError("the {grid} grid cannot `wrap`", "wrap", grid=Chosen(grid.name))
    joined = WRAPPED[grid.name]
    width = width or grid.width + grid.width % 2 * ("width" in joined.even)
    height = height or grid.height + grid.height % 2 * ("height" in joined.even and wrap == "both")
    return joined(width, height, wrap)


__all__ = ["GRIDS", "WRAPPED", "WRAPS", "Cell", "Grid", "make_grid", "with_wrap"]
