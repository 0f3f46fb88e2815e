"""Which cells the passages of a maze join, in the forms that other code needs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..errors import import_extra
from ..grids.grid import IntArray
from ..grids.own import OwnGraph
from ..grids.sides import each_side
from .layout import Layout
from .weave import crossings


class Exits(NamedTuple):
    """Where passages lead: from place p of the flattened grid, to `to[first[p] : first[p + 1]]`.

    Each cell's are in row order, and tunnels are among them.
    """

    first: IntArray
    to: IntArray


def exits(layout: Layout) -> Exits:
    count, pairs = layout.grid.width * layout.grid.height, _joined_places(layout)
    near, far = np.divmod(np.sort(np.append(pairs @ (count, 1), pairs @ (1, count))), count)
    return Exits(np.searchsorted(near, np.arange(count + 1)), far)


def edges(layout: Layout) -> IntArray:
    """Each passage once, tunnels included, as (m, 2, 2): two cells of (row, column)."""
    return layout.grid.cells_at(_joined_places(layout))


def _joined_places(layout: Layout) -> IntArray:
    if not layout.grid.in_rows:
        graph = layout.grid.graph()
        sides = graph.shared[layout.open_sides(graph)[graph.shared]]
        keys: list[IntArray] = [
            graph.cell[sides].astype(np.int64) * graph.count + graph.beyond[sides]
        ]
    else:
        keys = [*_keys_by_rows(layout)]
    places = layout.grid.width * layout.grid.height
    return np.stack(np.divmod(np.sort(np.concatenate(keys)), places), axis=1)


def _keys_by_rows(layout: Layout) -> Iterator[IntArray]:
    """Each passage as one number, read from the bits with no graph built."""
    width = layout.grid.width
    for sides in each_side(layout.grid, layout.passages):
        near = sides.rows.astype(np.int64) * width + sides.columns
        far = sides.far_rows.astype(np.int64) * width + sides.far_columns
        yield (near * layout.passages.size + far)[sides.forward]
    if layout.woven:
        cells, steps = crossings(layout.passages)
        near, far = ((cells + way * steps) @ (width, 1) for way in (-1, 1))
        yield near * layout.passages.size + far


def passage_counts(layout: Layout) -> IntArray:
    """How many passages each cell has, as (height, width)."""
    if layout.grid.in_rows:
        return np.bitwise_count(layout.passages)
    graph = layout.grid.graph()
    return np.bincount(graph.cell[layout.open_sides(graph)], minlength=graph.count)[None]


def neighbours(layout: Layout) -> IntArray:
    """For each cell and direction, the place that a passage leads to, or -1."""
    grid, passages = layout.grid.by_rows, layout.passages
    beyond = np.full((*grid.shape, grid.degree), -1, np.int32)
    for sides in each_side(grid, passages):
        far = sides.far_rows * grid.width + sides.far_columns
        beyond[sides.rows, sides.columns, sides.direction] = far
    for direction, step in enumerate((-grid.width, 1, grid.width, -1) if layout.woven else ()):
        places = np.flatnonzero(passages & 16 << direction)
        beyond.reshape(-1, 4)[places, direction] = places + 2 * step
    return beyond


def to_networkx(layout: Layout) -> Any:
    grid, cells = layout.grid, np.argwhere(layout.cells())
    x, y = grid.centres(*cells.T)
    positions = grid.positions[cells[:, 1]] if isinstance(grid, OwnGraph) else np.stack([x, -y], 1)
    names = [grid.name_of((row, column)) for row, column in cells.tolist()]
    graph = import_extra("networkx", "to_networkx").Graph()
    graph.add_nodes_from(
        (name, {"pos": (x, y)}) for name, (x, y) in zip(names, positions.tolist(), strict=True)
    )
    pairs = np.searchsorted(cells @ (grid.width, 1), _joined_places(layout))
    graph.add_edges_from((names[one], names[other]) for one, other in pairs.tolist())
    return graph
