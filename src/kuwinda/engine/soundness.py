"""Checks that every passage has two ends, so that the other loops can trust their input."""

from typing import Any

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        Bytes,
        Int,
        Links,
        across,
        as_bytes,
        check_signals,
        links_of,
        lowest_bit,
        sides_of,
        way_back,
    )


def first_loose_end(lattice: Any, slots: Any) -> Int:
    """The first slot with a passage that has no other end, or -1. The lattice has a border."""
    links: Links = links_of(lattice)
    cells: Bytes = as_bytes(slots)
    size: Int = lattice.size
    cell: Int = 0
    with cython.nogil:
        while cell < size and leads_back(links, cells, cell):
            cell += 1
            if not cell & 0x3FFFFF:
                check_signals()
    return cell if cell < size else -1


def leads_back(links: Links, cells: Bytes, cell: Int) -> bool:
    ways: Int = cells[cell]
    while ways:
        side: Int = sides_of(links, cell) + lowest_bit(ways)
        if not cells[across(links, cell, side)] >> way_back(links, side) & 1:
            return False
        ways &= ways - 1
    return True
