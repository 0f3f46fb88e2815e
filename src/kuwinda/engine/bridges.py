"""Short bridges of cells that join the islands of a mask."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:
    from .primitives import (
        Int,
        Labels,
        Links,
        across,
        as_bytes,
        as_counts,
        as_labels,
        beside,
        check_signals,
        label_of,
        links_of,
        set_label,
        sides_of,
        unite,
        way_back,
    )

    # What a slot holds. Off the grid that is 0, and once claimed it is CLAIMED plus a direction.
    GAP, CLAIMED, BRIDGE, ISLAND = 1, 8, 16, 32


class Bridges:
    """Joins a mask's islands.

    All islands grow outward at one pace, each slot that they claim remembering its way back.

    Where two meet that are not yet joined, both ways back become a bridge. `labels` has each
    slot's island, of `count`, and is used up.
    """

    def __init__(self, lattice: Any, mask: Any, labels: Any, count: Int) -> None:
        self.states = lattice.filled(GAP)
        np.copyto(lattice.view(self.states), ISLAND, where=mask)
        parents = np.arange(count + 1, dtype=np.uint32)
        layers = np.empty((2, lattice.size), np.uint32)  # of which little is ever touched
        self.arrays = lattice, labels, parents, layers
        self.links = links_of(lattice)
        self.state = as_bytes(self.states)
        self.labels = as_labels(labels)
        self.parent = as_counts(parents)
        self.layer, self.next_layer = as_counts(layers[0]), as_counts(layers[1])
        self.size: Int = lattice.size
        self.claimed: Int = 0  # slots in the next layer
        self.apart: Int = count

    def build(self) -> Any:
        """Lay the bridges, and tell which slots are then cells."""
        with cython.nogil:
            self.leave_shores()
            while self.apart > 1 and self.claimed:
                check_signals()
                self.grow_layer()
        return np.greater_equal(self.states, BRIDGE, out=self.states.view(np.bool_))

    def leave_shores(self) -> None:
        cell: Int
        for cell in range(self.size):
            if not ~cell & 0x3FFFFF:
                check_signals()
            if self.state[cell] == ISLAND and not self.is_inland(cell):
                self.grow(cell, True)

    def is_inland(self, cell: Int) -> bool:
        """Whether a cell has nowhere to grow, which is a quick test on a uniform lattice."""
        if self.links.kind_mask:
            return False
        around: Int = ISLAND
        direction: Int
        for direction in range(4):
            around &= self.state[beside(self.links, cell, direction)]
        return around != 0

    def grow_layer(self) -> None:
        self.layer, self.next_layer = self.next_layer, self.layer
        count: Int = self.claimed
        lap: Int
        turn: Int
        self.claimed = 0
        # Meeting within a layer makes a bridge one cell shorter than meeting in the next.
        for lap in range(2):
            for turn in range(count):
                if self.apart > 1:
                    self.grow(self.layer[turn], lap == 1)

    def grow(self, cell: Int, claim: Any) -> None:
        """Bridge to any other island beside this slot, and perhaps claim the gaps there."""
        links: Links = self.links
        labels: Labels = self.labels
        sides: Int = sides_of(links, cell)
        island: Int = label_of(labels, cell)
        direction: Int
        for direction in range(links.degree):
            neighbour: Int = across(links, cell, sides + direction)
            other: Int = label_of(labels, neighbour)
            if other == island:
                continue
            if other:
                if unite(self.parent, island, other):
                    self.lay_bridge(cell)
                    self.lay_bridge(neighbour)
                    self.apart -= 1
            elif claim and self.state[neighbour] == GAP:
                set_label(labels, neighbour, island)
                self.state[neighbour] = CLAIMED + way_back(links, sides + direction)
                self.next_layer[self.claimed] = neighbour
                self.claimed += 1

    def lay_bridge(self, cell: Int) -> None:
        while self.state[cell] < BRIDGE:
            side: Int = sides_of(self.links, cell) + self.state[cell] - CLAIMED
            self.state[cell] = BRIDGE
            cell = across(self.links, cell, side)
