"""Lays a mask on a Voronoi grid, whose cells move to fit its outline."""

from ..grids.grid import BoolArray, FloatArray
from ..grids.voronoi import Voronoi
from .drawn import Drawn
from .islands import apply_islands_rule
from .rasterizing import ShapeEdge, shape_for
from .shapes import Edge, Shape


def fit_mask(
    mask: Shape | Drawn, grid: Voronoi, islands: str
) -> tuple[Voronoi, BoolArray, BoolArray, Edge | None]:
    """The fitted grid, its cells after and before the rule for islands, and the true edge."""
    shape = shape_for(mask, grid)
    edge = ShapeEdge(shape, grid)

    def with_bars(x: FloatArray, y: FloatArray) -> BoolArray:
        """The bars between letters are as thick as the cells that they are asked about."""
        return edge(x, y) | edge(x, y, 1.25)

    grid, unjoined = grid.fitted(with_bars if shape.baseline_gaps or shape.ends else edge)
    cells = apply_islands_rule(grid, unjoined, islands)
    return grid.widened(cells), cells, unjoined, edge if isinstance(mask, Shape) else None
