"""Masks in several islands, and the holes in a mask."""

import numpy as np

from ..engine.bridges import Bridges
from ..engine.islands import Islands
from ..engine.lattice import Lattice
from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import BoolArray, IntArray
from ..messages import Chosen, or_list


def label(grid: Grid, cells: BoolArray) -> tuple[IntArray, IntArray]:
    """Each cell's island, from 1 in row order or 0 for none, and the size of each island."""
    lattice = Lattice(grid.by_rows)
    found = Islands(lattice, cells)
    return lattice.view(found.labels()), found.sizes


def apply_islands_rule(grid: Grid, cells: BoolArray, rule: str) -> BoolArray:
    """Make a mask connected, by the rule "join" or "largest". "refuse" raises if it is not."""
    lattice = Lattice(grid.by_rows)
    found = Islands(lattice, cells)
    count = len(found.sizes)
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
    labels, largest = found.labels(), 1 + int(found.sizes.argmax())
    del found  # its runs would add to the peak in memory
    if rule == "largest":
        return np.asarray(lattice.view(labels) == largest)
    return lattice.view(Bridges(lattice, cells, labels, count).build()).copy()
