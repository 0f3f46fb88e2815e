"""How version 4 of the maze file holds a grid that lists its cells, such as a user's graph."""

from itertools import pairwise
from typing import Any

import numpy as np

from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import ByteArray
from ..grids.own import OwnGraph
from ..grids.voronoi import Voronoi, restore
from ..messages import quoted

FIELDS = {"floors", "nodes", "positions", "edges", "corners", "polygons"}
DEEPEST = 8  # tuples within tuples in a node


def graph_fields(grid: Grid) -> dict[str, Any]:
    """The fields for a graph or a Voronoi grid. Any other follows from its name and size."""
    if isinstance(grid.plan, Voronoi):
        corners, first, rings = (part.tolist() for part in grid.plan.polygons)
        return {"corners": corners, "polygons": [rings[a:b] for a, b in pairwise(first)]}
    if not isinstance(grid, OwnGraph):
        return {}
    nodes = [_plain(node, DEEPEST) for node in grid.names]
    return {"nodes": nodes, "positions": grid.positions.tolist(), "edges": grid.pairs.tolist()}


def passage_pairs(layout: Layout) -> list[list[int]]:
    """Each passage as the numbers of its two cells."""
    return list(edges(layout)[..., 1].tolist())


def read_graph(file: dict[str, Any]) -> OwnGraph:
    nodes, positions = file["nodes"], file["positions"]
    if not (isinstance(nodes, list) and isinstance(positions, list)) or len(nodes) != len(
        positions
    ):
        raise KuwindaError("its {key} are not as they were written", key="nodes")
    names = [_plain(node, DEEPEST) for node in nodes]
    graph = OwnGraph(names, positions, _pairs(file, "edges", len(names)))
    # Cells go by their numbers, so the nodes must be in the graph's own order.
    if graph.names != names or len(set(names)) < len(names):
        raise KuwindaError("its {key} are not as they were written", key="nodes")
    return graph


def read_voronoi(file: dict[str, Any], width: int, height: int) -> Voronoi:
    corners, polygons = file["corners"], file["polygons"]
    try:
        rings = [corner for polygon in polygons for corner in polygon]
        arrays = [*map(np.array, (corners, [*map(len, polygons)], rings))]
    except (TypeError, ValueError):
        raise KuwindaError("its {key} are not as they were written", key="polygons") from None
    return restore(width, height, *arrays)


def read_passages(file: dict[str, Any], grid: Grid) -> ByteArray:
    graph, pairs = grid.graph(), _pairs(file, "passages", grid.count)
    wanted = np.unique(np.append(pairs @ (grid.count, 1), pairs @ (1, grid.count)))
    keys = graph.cell.astype(np.int64) * grid.count + graph.beyond
    is_open = (graph.beyond >= 0) & np.isin(keys, wanted)
    if np.count_nonzero(is_open) < len(wanted):
        raise KuwindaError("one of its passages joins cells that are not neighbours")
    return grid.passages(graph, is_open)


def _pairs(file: dict[str, Any], key: str, count: int) -> Any:
    mistake = KuwindaError("its {key} are not as they were written", key=key)
    try:
        pairs = np.array(file[key]) if file[key] != [] else np.zeros((0, 2), np.int64)
    except ValueError:
        raise mistake from None
    if pairs.dtype.kind != "i" or pairs.shape[1:] != (2,) or ((pairs < 0) | (pairs >= count)).any():
        raise mistake
    return pairs


def _plain(node: Any, depth: int) -> Any:
    """A node as JSON can hold it, with a tuple for any list."""
    if isinstance(node, tuple | list) and depth:
        return tuple(_plain(part, depth - 1) for part in node)
    value = node.item() if isinstance(node, np.generic) else node
    if isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value)):
        return value
    raise KuwindaError(
        "a maze file holds nodes that are numbers, text or tuples of those, and not {node}",
        node=quoted(node),
    )
