"""Where passages lead: shortest paths, distances, and regions walled off from each other."""

import numpy as np

from ..engine.search import Search
from ..errors import KuwindaError, wrap_memory_errors
from ..grids import Cell, Grid
from ..grids.grid import ByteArray, IntArray
from ..messages import Message
from .layout import Layout


def search(grid: Grid, passages: ByteArray) -> Search:
    """Make a breadth-first `Search` of one maze's passages, or on rows of a stack of them."""
    with wrap_memory_errors("search {count:,} cells", count=grid.count):
        return Search(grid.lattice(), passages)


def shortest_path(layout: Layout, start: Cell, finish: Cell) -> IntArray:
    """The (k, 2) cells of a shortest path between two cells. It is an error if there is none."""
    grid = layout.grid
    ends = np.array([[grid.place_of(start), grid.place_of(finish)]], np.int64)
    with wrap_memory_errors("search {count:,} cells", count=grid.count):
        places, _ = search(grid, layout.passages).paths(ends)
    if not len(places):
        cause = Message(
            "there is no path from {start} to {finish}: walls keep them apart",
            start=grid.name_of(start),
            finish=grid.name_of(finish),
        )
        raise KuwindaError(cause.advising(layout.doubt) if layout.doubt else cause)
    return grid.cells_at(places)


def distances(layout: Layout, origin: Cell) -> IntArray:
    """The moves from a cell to each other, as (height, width), or `UNREACHED`."""
    searcher = search(layout.grid, layout.passages)
    searcher.measure(layout.grid.place_of(origin))
    return np.asarray(searcher.distances).reshape(layout.grid.shape)


def regions(layout: Layout) -> tuple[IntArray, IntArray]:
    """Each cell's region, counting from 1, and the regions' sizes."""
    from ..engine.regions import label_regions

    lattice = layout.grid.lattice()
    labels, sizes = label_regions(lattice, layout.passages, lattice.filled(1, layout.mask))
    return lattice.view(labels), sizes


def largest_region(layout: Layout) -> tuple[Layout, int]:
    """The layout masked to its largest region, and how many regions there are."""
    if layout.connected:
        return layout, 1
    labels, sizes = regions(layout)
    if len(sizes) > 1:
        layout = layout._replace(mask=labels == 1 + sizes.argmax())
    return layout, len(sizes)
