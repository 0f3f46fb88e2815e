"""Lays a mask over a grid."""

from math import ceil

import numpy as np

from ..errors import KuwindaError, warn
from ..grids import Cell, Grid
from ..grids.grid import BoolArray, FloatArray
from .drawn import Drawn
from .outside import outer_sides
from .regular import Placement, exact_height, exact_placement
from .shapes import Edge, Shape, bitmap


def choose_grid(
    grid_type: type[Grid], width: int | None, height: int | None, mask: Shape | Drawn
) -> Grid:
    """The grid of the given size, with whatever was left out taken from the mask."""
    if width and height:
        return grid_type(width, height)
    if isinstance(mask, Shape):
        across, down = mask.width, mask.height
        width = width or (mask.usual_width // 2 if grid_type.round else mask.usual_width)
    else:
        if not mask.cells.size:
            raise KuwindaError("the mask is empty", "mask")
        if not width and mask.suits(grid_type):
            return grid_type(mask.grid.width, mask.grid.height)
        across, down = mask.grid.extent
        width = width or ceil(across / 2 if grid_type.round else across)
    grid = grid_type.fitting(width, down / across)
    height = exact_height(mask, grid) if isinstance(mask, Shape) else None
    return grid_type(width, height) if height else grid


def choose_canvas(
    grid_type: type[Grid], width: int | None, height: int | None, figure: Shape | Drawn
) -> Grid:
    """`choose_grid` for a figure, which is drawn in blocks and has some maze above and below."""
    if height or isinstance(figure, Drawn):
        return choose_grid(grid_type, width, height, figure)
    fitting = choose_grid(grid_type, width or figure.usual_width * 2 // 3 * 2, None, figure)
    is_squarish = 4 * fitting.height > 3 * fitting.width
    return grid_type(
        fitting.width,
        max(fitting.width, fitting.height) if is_squarish else fitting.height // 2 * 2 + 8,
    )


def rasterize_figure(figure: Shape | Drawn, grid: Grid) -> BoolArray:
    """The cells that a figure for `reveal` covers. A figure too fine to show is refused."""
    if isinstance(figure, Shape):
        coarsest = (
            figure.coarsest / 2 if figure.filled else min(figure.coarsest / 2, figure.width / 24)
        )
        figure = figure._replace(coarsest=coarsest)
    cells, _ = rasterize_mask(figure, grid)
    if not blocks_of(cells).any():
        raise KuwindaError(
            "the figure is too fine for size {size}; try a larger maze", "mask", size=grid.size
        )
    return cells


def blocks_of(figure: BoolArray) -> BoolArray:
    """The 2x2 blocks that are at least half in the figure. An odd last row or column is in none."""
    rows, columns = figure.shape[0] // 2, figure.shape[1] // 2
    quarters = figure[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2)
    return np.asarray(quarters.sum(axis=(1, 3)) >= 2)


def rasterize_mask(mask: Shape | Drawn, grid: Grid) -> tuple[BoolArray, Edge | None]:
    """The cells that a mask covers, made as large as fits and centred, and its true edge."""
    has_edge = isinstance(mask, Shape)
    if isinstance(mask, Drawn) and mask.cells.any():
        is_alike = mask.cells.shape == grid.shape and mask.suits(type(grid))
        if is_alike:
            return mask.cells & grid.cells() if grid.round else mask.cells.copy(), None
    mask = shape_for(mask, grid)
    middle_x, middle_y, span = _placement(mask, grid)
    cells = grid.cells()
    for rows, x, y in grid.centres_in_bands():
        if grid.round:  # sines differ in their last bit between machines
            x, y = np.round(x * 4096) / 4096, np.round(y * 4096) / 4096
        cells[rows] &= mask.covers((x - middle_x) * span, (y - middle_y) * span, span)
    return cells, ShapeEdge(mask, grid) if has_edge else None


def shape_for(mask: Shape | Drawn, grid: Grid) -> Shape:
    """The shape to scale to a grid. A line drawing that is too fine for it is filled in."""
    if isinstance(mask, Drawn):
        if not mask.cells.any():
            raise KuwindaError("the mask is empty: it marks no cell", "mask")
        mask = bitmap(mask.picture(), mask.grid.width)
    if _placement(mask, grid).span > mask.coarsest:
        warn(
            "the mask's lines are too thin for size {size}, so what they enclose is filled in"
            if mask.filled
            else "the mask's lines are too thin for size {size}; try a larger maze",
            size=grid.size,
        )
        mask = mask.filled() if mask.filled else mask
    return mask


def _placement(shape: Shape, grid: Grid) -> Placement:
    across, down = grid.extent
    return exact_placement(shape, grid) or Placement(across / 2, down / 2, _span(shape, grid))


def _span(shape: Shape, grid: Grid) -> float:
    """A cell size in the shape's units."""
    across, down = grid.extent
    return (
        2 * shape.radius / across if grid.round else max(shape.width / across, shape.height / down)
    )


def ends_on_grid(shape: Shape, grid: Grid, cells: BoolArray) -> tuple[Cell, Cell]:
    """The two outer cells that are nearest to a shape's own ends, in 256ths of a cell size."""
    places = np.argwhere(outer_sides(grid, cells))
    centres = np.rint(256 * np.stack(grid.centres(*places.T), axis=1)).astype(np.int64)
    points = np.array(shape.ends) / _span(shape, grid) + np.array(grid.extent) / 2
    starts, finishes = (
        ((centres - point) ** 2).sum(axis=1) for point in np.rint(256 * points).astype(np.int64)
    )
    first = starts.argmin()
    finishes[first] = finishes.max() + 1
    start, finish = map(tuple, places[[first, finishes.argmin()]].tolist())
    return start, finish


class ShapeEdge:
    """Tells whether points on a grid lie within a shape. `letters` does so for those of a word."""

    def __init__(self, shape: Shape, grid: Grid) -> None:
        x, y, self.span = _placement(shape, grid)
        self.shape, self.extent = shape, (2 * x, 2 * y)  # of a box that has the shape in its middle
        self.letters: ShapeEdge | None = shape.letters and ShapeEdge(shape.letters, grid)

    def __call__(self, x: FloatArray, y: FloatArray, width: float = 0.25) -> BoolArray:
        """Each point stands for a square of this `width`, in cell sizes."""
        (across, down), span = self.extent, self.span
        return self.shape.covers((x - across / 2) * span, (y - down / 2) * span, span * width)
