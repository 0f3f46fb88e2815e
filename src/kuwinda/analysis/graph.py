"""A maze as a graph."""

from typing import Any

import numpy as np

from ..errors import import_extra
from ..grids.grid import IntArray
from ..grids.sides import each_side
from .layout import Layout
from .weave import crossings


def edges(layout: Layout) -> IntArray:
    """Each passage once, tunnels included, as (m, 2, 2): two cells of (row, column)."""
    width = layout.grid.width
    keys = []
    for sides in each_side(layout.grid, layout.passages):
        near = sides.rows.astype(np.int64) * width + sides.columns
        far = sides.far_rows.astype(np.int64) * width + sides.far_columns
        keys.append((near * layout.passages.size + far)[sides.forward])
    if layout.woven:
        cells, steps = crossings(layout.passages)
        near, far = ((cells + way * steps) @ (width, 1) for way in (-1, 1))
        keys.append(near * layout.passages.size + far)
    pairs = np.stack(np.divmod(np.sort(np.concatenate(keys)), layout.passages.size), axis=1)
    return layout.grid.cells_at(pairs)


def neighbours(layout: Layout) -> IntArray:
    """For each cell and direction, the place that a passage leads to, or -1."""
    grid, passages = layout.grid, layout.passages
    beyond = np.full((*grid.shape, grid.degree), -1, np.int32)
    for sides in each_side(grid, passages):
        far = sides.far_rows * grid.width + sides.far_columns
        beyond[sides.rows, sides.columns, sides.direction] = far
    for direction, step in enumerate((-grid.width, 1, grid.width, -1) if layout.woven else ()):
        places = np.flatnonzero(passages & 16 << direction)
        beyond.reshape(-1, 4)[places, direction] = places + 2 * step
    return beyond


def to_networkx(layout: Layout) -> Any:
    graph = import_extra("networkx", "to_networkx").Graph()
    rows, columns = np.nonzero(layout.cells())
    x, y = layout.grid.centres(rows, columns)
    nodes = zip(rows.tolist(), columns.tolist(), x.tolist(), y.tolist(), strict=True)
    graph.add_nodes_from(((row, column), {"pos": (x, -y)}) for row, column, x, y in nodes)
    graph.add_edges_from((tuple(one), tuple(other)) for one, other in edges(layout).tolist())
    return graph
