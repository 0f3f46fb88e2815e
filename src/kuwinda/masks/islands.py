"""Masks in several islands, and the holes in a mask."""

from typing import Any

import numpy as np

from ..engine.bridges import Bridges
from ..engine.islands import Islands
from ..engine.lattice import Lattice
from ..engine.primitives import unite
from ..errors import KuwindaError
from ..grids import Grid
from ..grids.graph import Graph
from ..grids.grid import BoolArray, IntArray
from ..grids.listed import ListedGrid
from ..messages import Chosen, or_list


def label(grid: Grid, cells: BoolArray) -> tuple[IntArray, IntArray]:
    """Each cell's island, from 1 in row order or 0 for none, and the size of each island."""
    if isinstance(grid, ListedGrid):
        return grid.pieces(cells)
    lattice = Lattice(grid.by_rows)
    found = Islands(lattice, cells)
    return lattice.view(found.labels()), found.sizes


def apply_islands_rule(grid: Grid, cells: BoolArray, rule: str) -> BoolArray:
    """Make a mask connected, by the rule "join" or "largest". "refuse" raises if it is not."""
    found: Any = None if isinstance(grid, ListedGrid) else Islands(Lattice(grid.by_rows), cells)
    labels, sizes = (None, found.sizes) if found else label(grid, cells)
    count = len(sizes)
    if count == 1:
        return cells
    if count == 0:
        raise KuwindaError(
            "the mask covers no cell at size {size}; try a larger maze", "mask", size=grid.size
        )
    if rule == "refuse":
        raise KuwindaError(
            "the mask is in {count:,} pieces on this {size} {grid} grid; set `islands` to {rules}",
            "islands",
            count=count,
            size=grid.size,
            grid=Chosen(grid.name),
            rules=or_list(map(Chosen, ("join", "largest"))),
        )
    largest = 1 + int(sizes.argmax())
    if labels is not None:
        return (
            np.asarray(labels == largest) if rule == "largest" else _bridged(grid.graph(), labels)
        )
    lattice, slots = found.lattice, found.labels()
    del found  # its runs would add to the peak in memory
    if rule == "largest":
        return np.asarray(lattice.view(slots) == largest)
    return np.array(lattice.view(Bridges(lattice, cells, slots, count).build()))


def _bridged(graph: Graph, labels: IntArray) -> BoolArray:
    """Do on a graph what `Bridges` does in rows."""
    first, beyond, island = graph.first.tolist(), graph.beyond.tolist(), labels[0].tolist()
    kept, back, parent = labels > 0, {}, np.arange(max(island) + 1).data
    queue = np.flatnonzero(labels).tolist()
    for cell in queue:
        for other in beyond[first[cell] : first[cell + 1]]:
            if other >= 0 and not island[other]:
                island[other], back[other] = island[cell], cell
                queue.append(other)
            elif other >= 0 and unite(parent, island[cell], island[other]):
                for end in cell, other:
                    while not kept[0, end]:
                        kept[0, end], end = True, back[end]
    return kept
