"""Fits a triangle or a hexagon to a grid whose rows of cells can make its sides exactly.

IDs depend on this, so it counts rows and places in whole numbers. A *place* is a column of
triangles, or half the width of a hexagon.
"""

from math import sqrt
from typing import NamedTuple

from ..grids import Grid
from .shapes import REGULAR, Shape

PLACES = {"triangle": 1, "hex": 2}  # to a column, on the grids that can


class Placement(NamedTuple):
    """Where a shape's middle lies on a grid, and a cell size in the shape's units."""

    x: float
    y: float
    span: float


class _Block(NamedTuple):
    """The cells of a polygon. Its rows reach so many places to either side of its middle."""

    rows: int
    top_reach: int
    reach: int


def _block(sides: int, length: int, grid: Grid) -> _Block:
    """The cells of the polygon that has `length` of them along a side."""
    if sides == 3:
        return _Block(length, 0, length - 1)
    if grid.name == "hex":
        return _Block(2 * length - 1, length - 1, 2 * length - 2)
    return _Block(2 * length, length, 2 * length - 1)


def _largest(shape: Shape, grid: Grid) -> tuple[_Block, int, int] | None:
    """The largest polygon that fits, with its top row and its middle place."""
    plain, places = REGULAR[shape.regular], PLACES[grid.name] * grid.width
    # One that is a hole leaves room for its frame.
    most_places = round(places * plain.width / shape.width)
    most_rows = round(grid.height * plain.height / shape.height)
    sides = 3 if shape.regular == "triangle" else 6
    for length in range(min(most_rows, most_places), 0, -1):
        block = _block(sides, length, grid)
        if block.rows > most_rows or 2 * block.reach >= most_places:
            continue
        spare_rows, spare_places = grid.height - block.rows, places - 1 - 2 * block.reach
        for top in spare_rows // 2, (spare_rows + 1) // 2, min(spare_rows // 2 + 1, spare_rows):
            for left in spare_places // 2, min(spare_places // 2 + 1, spare_places):
                # The top row begins with a whole hexagon, or with a triangle that points up.
                if (top + left + block.reach - block.top_reach) % 2 == 0:
                    return block, top, left + block.reach
    return None


def exact_height(shape: Shape, grid: Grid) -> int | None:
    """The fewest rows for the largest polygon of this width, if its sides can be exact."""
    if grid.name not in PLACES or shape != REGULAR.get(shape.regular):
        return None
    found = _largest(shape, type(grid)(grid.width, grid.width + 2))
    if found is None:
        return None
    rows = found[0].rows
    snug = _largest(shape, type(grid)(grid.width, rows))
    return rows if snug and snug[0].rows == rows else rows + 1


def exact_placement(shape: Shape, grid: Grid) -> Placement | None:
    """Where a regular polygon lies so that its sides follow the grid, or None if they cannot."""
    across, down = grid.extent
    if grid.round and shape.regular == "triangle":  # its corners touch the outer ring
        span = 2 * (shape.radius - REGULAR["triangle"].radius + 2 / sqrt(3)) / across
        return Placement(across / 2, down / 2 - sqrt(3) / 6 / span, span)
    found = _largest(shape, grid) if shape.regular and grid.name in PLACES else None
    if found is None:
        return None
    block, top, middle = found
    if grid.name == "triangle":
        row, place = down / grid.height, across / (grid.width + 1)
        y, height = (top + block.rows / 2) * row, block.rows * row
    else:  # each side runs midway between two lines of cells, so a point lies beyond the last
        row, place, point = sqrt(3) / 2, 0.5, 0.5 * (shape.regular == "triangle")
        y, height = (top + 1 / 6 + (block.rows - point) / 2) * row, (block.rows + point) * row
    return Placement((middle + 1) * place, y, REGULAR[shape.regular].height / height)
