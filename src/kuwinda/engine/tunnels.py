"""Passages that go under others, among squares. `down` and `right` are the steps between slots."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import CROSSING, PASSAGES, UNVISITED, VISITED, Bytes, Int, as_bytes


def tunnel_ways(cells: Bytes, cell: Int, down: Int, right: Int) -> Int:
    """The directions in which a straight passage lies across the way to an unvisited cell."""
    return (
        can_go_under(cells, cell, -down, right, 10)
        | can_go_under(cells, cell, right, down, 5) << 1
        | can_go_under(cells, cell, down, right, 10) << 2
        | can_go_under(cells, cell, -right, down, 5) << 3
    )


def can_go_under(cells: Bytes, cell: Int, ahead: Int, aside: Int, straight: Int) -> Int:
    over: Int = cell + ahead
    if cells[over] != VISITED | straight or not cells[over + ahead] & UNVISITED:
        return 0
    # Both its neighbours must lead back to it, or it is another tunnel's mouth.
    return (cells[over - aside] & straight & 6 != 0) & (cells[over + aside] & straight & 9 != 0)


def dig(cells: Bytes, cell: Int, direction: Int, step: Int) -> None:
    """Carve a tunnel.

    `step` leads to the crossing, and again to the far mouth, which is now visited.
    """
    cells[cell] |= 1 << direction
    cells[cell + step] |= CROSSING
    cells[cell + 2 * step] = VISITED | 1 << (direction ^ 2)


def spell_tunnels(cells: Bytes, first: Int, end: Int, down: Int) -> None:
    """In cells by rows, with no flag but CROSSING, move each mouth's bit to the upper four."""
    cell: Int
    # Backward, since a tunnel to the north has the bit that CROSSING has.
    for cell in range(end - 1, first - 1, -1):
        if cells[cell] == CROSSING | 10:
            cells[cell - down] ^= 0x44
            cells[cell + down] ^= 0x11
            cells[cell] = 10
        elif cells[cell] == CROSSING | 5:
            cells[cell - 1] ^= 0x22
            cells[cell + 1] ^= 0x88
            cells[cell] = 5


def with_tunnels(lattice: Any, slots: Any, out: Any) -> None:
    """Fill `out` with the slots' passages, as users see them."""
    np.bitwise_and(slots, PASSAGES, out=out)
    spell_tunnels(as_bytes(out), 0, lattice.size, lattice.stride)
