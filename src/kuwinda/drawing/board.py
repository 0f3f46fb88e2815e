"""A maze as flat lists for the browser, which plays and animates any grid from these alone.

A cell is named by its index in `cells`, which lists the grid's places in row order.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.ends import solution
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..grids import Grid
from ..grids.grid import FloatArray, IntArray
from ..grids.sides import each_side
from ..recipes.themes import COLORS
from .activity import find_activity
from .compose import Drawing
from .look import Look, blend, hex_code

if TYPE_CHECKING:
    from ..activities import Item
    from .organic import Organic


def numbering(grid: Grid) -> IntArray:
    """Return each place's index as a (height, width) array, with -1 where the grid has none."""
    places = grid.cells()
    return np.where(places, places.cumsum().reshape(grid.shape) - 1, -1)


def _flat(positions: FloatArray) -> list[float]:
    return positions.round(3).ravel().tolist()


def stage_frame(drawing: Drawing, look: Look) -> dict[str, Any]:
    """Return what the browser needs to lay cell positions over a picture, and its colours."""
    is_light = sum(look.wall_color[:3]) > 384
    behind = (32, 32, 32, 255) if is_light else (255, 255, 255, 255)  # a transparent background
    background = blend(behind, look.background, look.background[3] / 255)
    # A dark page must not turn the walls light, since pictures and items keep their colours.
    has_art = any(item.role in ("art", "items", "collect", "key") for item in drawing.layers)
    colors = zip(COLORS, (look.wall_color, look.solution_color, background), strict=True)
    return {
        **drawing.frame._asdict(),
        "cell": drawing.cell,
        "colors": None
        if look.given.isdisjoint(("theme", *COLORS)) and not has_art
        else {name: hex_code(color) for name, color in colors},
    }


def _centres(layout: Layout, organic: "Organic | None") -> FloatArray:
    """Return the x and y of each place's centre, as a (height, width, 2) array."""
    x, y = layout.grid.centres(*np.indices(layout.grid.shape))
    centres = x + 1j * y
    if organic:
        centres[layout.cells()] = organic.mesh.points[: layout.cell_count]
    return np.stack([centres.real, centres.imag], axis=-1)


def play_board(layout: Layout, look: Look, organic: "Organic | None") -> dict[str, Any]:
    """Return a maze's cell centres, passages and ends, and the fewest moves between the ends.

    Where passages curve, `ways` has for each the points between its two centres. `items` has
    what an activity has put in the cells. If the maze wraps round, `period` has the distance after
    which it repeats, across and down, or 0 where it does not.
    """
    grid = layout.grid
    index, pairs = numbering(grid), edges(layout)
    start, finish = (int(index[cell]) for cell in layout.ends) if layout.ends else (None, None)
    activity = find_activity(layout, look) if layout.ends else None
    return {
        "centres": _flat(_centres(layout, organic)[index >= 0]),
        "edges": index[pairs[..., 0], pairs[..., 1]].ravel().tolist(),
        "ways": organic and [_flat(way[1:-1].view(np.float64)) for way in organic.ways(pairs)],
        "woven": layout.woven,
        "period": grid.wrap and [grid.width, grid.height if grid.wrap == "both" else 0],
        "start": start,
        "finish": finish,
        "shortest": len(activity.route if activity else solution(layout)) - 1
        if layout.ends
        else None,
        "items": [_item(item, index) for item in activity.items] if activity else [],
    }


def _item(item: "Item", index: IntArray) -> dict[str, Any]:
    before = item.before and int(index[item.before])
    return {"cell": int(index[item.cell]), "role": item.role, "pair": item.pair, "before": before}


def end_points(layout: Layout, organic: "Organic | None") -> list[list[float]]:
    """Return the centres of the start and the finish."""
    if organic:
        return [*map(_flat, _centres(layout, organic)[tuple(np.transpose(layout.ends or ()))])]
    rows, columns = np.transpose(layout.ends or ())
    return [*map(_flat, np.stack(layout.grid.centres(rows, columns), axis=1))]


def outlines(layout: Layout, organic: "Organic | None") -> dict[str, Any]:
    """Return the first corner of each cell's sides, and the cell across each side, or -1.

    `bends` has each side's radius, where any is an arc. `exists` is 0 for a masked place.
    `curves` has the points along each side, by its number, where a style has bent them.
    """
    grid = layout.grid
    index = numbering(grid)
    tails, across = np.full((2, grid.count, grid.by_rows.degree), -1)
    bends = np.zeros(tails.shape)
    for sides in each_side(grid, grid.by_rows.sides()):
        where = index[sides.rows, sides.columns], sides.direction
        tail, head, _ = grid.side(sides.direction, sides.rows, sides.columns)
        tails[where], across[where] = tail, sides.beyond(index, -1)
        radii = grid.bends(grid.corners(np.stack([tail, head], axis=1).ravel()))
        bends[where] = 0 if radii is None else radii[1::2]
    used, tails[tails >= 0] = np.unique(tails[tails >= 0], return_inverse=True)
    return {
        "degree": grid.by_rows.degree,
        "cells": np.argwhere(index >= 0).ravel().tolist(),
        "exists": layout.cells()[index >= 0].view(np.uint8).tolist(),
        "corners": _flat(grid.corners(used)),
        "sides": tails.ravel().tolist(),
        "across": across.ravel().tolist(),
        "bends": _flat(bends) if bends.any() else None,
        "curves": organic and _curves(layout, organic),
    }


def _curves(layout: Layout, organic: "Organic") -> dict[int, list[float]]:
    sides, index = organic.mesh.sides, numbering(layout.grid)[layout.cells()]
    numbers = index[sides.cell] * layout.grid.by_rows.degree + sides.direction
    lines = (_flat(np.ascontiguousarray(line).view(np.float64)) for line in organic.side_lines())
    return dict(zip(numbers.tolist(), lines, strict=True))
