"""The regions of a maze that are walled off from each other."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        Bytes,
        Counts,
        Int,
        Links,
        as_bytes,
        as_counts,
        check_signals,
        first_way,
        links_of,
        next_way,
        way_to,
    )


def label_regions(lattice: Any, passages: Any, exists: Any) -> tuple[Any, Any]:
    """Each slot's region, from 1 in slot order or 0 for none, and the size of each region.

    The lattice has no border, and `exists` is a byte for each slot.
    """
    labels = np.zeros(lattice.size, np.uint32)
    scratch, sizes = np.empty((2, lattice.size), np.uint32)
    links: Links = links_of(lattice)
    cells: Bytes = as_bytes(passages)
    is_cell: Bytes = as_bytes(exists)
    label: Counts = as_counts(labels)
    waiting: Counts = as_counts(scratch)
    size: Counts = as_counts(sizes)
    total: Int = lattice.size
    count: Int = 0
    cell: Int
    with cython.nogil:
        for cell in range(total):
            if is_cell[cell] and not label[cell]:
                label[cell] = count + 1
                size[count] = flood(links, cells, label, waiting, cell)
                count += 1
    return labels, sizes[:count].astype(np.int64)


def flood(links: Links, cells: Bytes, label: Counts, waiting: Counts, cell: Int) -> Int:
    """Give a cell's label to all that it leads to, and count them."""
    size: Int = 0
    depth: Int = 1
    waiting[0] = cell
    while depth:
        depth -= 1
        cell = waiting[depth]
        size += 1
        if not size & 0x3FFFFF:
            check_signals()
        ways: Int = first_way(links, cells, cell)
        while ways:
            neighbour: Int = way_to(links, cell, ways)
            ways = next_way(links, cells, cell, ways)
            if not label[neighbour]:
                label[neighbour] = label[cell]
                waiting[depth] = neighbour
                depth += 1
    return size
