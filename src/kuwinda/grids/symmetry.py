"""The mirror or the turn that takes a graph onto itself, where a perfect maze can share it.

Whatever takes a tree onto itself leaves its middle in place, and that is a cell or a passage. The
way between two cells that stay in place must stay too, so all such cells lie on one corridor.
"""

from typing import Any, NamedTuple

import numpy as np

from ..engine.lattice import Network
from ..engine.regions import label_regions
from .graph import Graph
from .grid import BoolArray, IntArray

SYMMETRIES = {"mirror": 2, "half-turn": 2, "quarter-turn": 4}  # and how many copies each makes
# Centres are matched on a fine mesh, which is shifted so that none lies on a line of it.
MESH, SHIFT = 256, 0.2371 + 0.2371j


class Symmetry(NamedTuple):
    """The image of each of a graph's cells and sides. A side on the border is its own."""

    copies: int
    cells: IntArray
    sides: IntArray

    def orbits(self, images: IntArray) -> IntArray:
        """For each of `cells` or `sides`, (copies, n): itself and then each image in turn."""
        turns: list[IntArray] = [np.arange(len(images), dtype=np.int32)]
        while len(turns) < self.copies:
            turns.append(images[turns[-1]])
        return np.stack(turns)

    @property
    def is_fixed(self) -> BoolArray:
        """Which cells are their own images."""
        return np.asarray(self.cells == np.arange(len(self.cells)))

    def axis(self, graph: Graph) -> BoolArray:
        """The sides between two fixed cells."""
        is_fixed = self.is_fixed
        return np.asarray((graph.beyond >= 0) & is_fixed[graph.cell] & is_fixed[graph.beyond])

    def crossings(self, graph: Graph) -> IntArray:
        """The sides that lead from a cell to its own image, one of each pair of twins."""
        return np.asarray(graph.shared[self.sides[graph.shared] == graph.twin[graph.shared]])


def find_symmetry(graph: Graph, name: str) -> Symmetry | None:
    """A graph's symmetry of this name, or None if it has none that a perfect maze could have."""
    points = graph.centres - graph.centres.mean()
    moved = {"mirror": -points.conj(), "half-turn": -points, "quarter-turn": 1j * points}[name]
    if (cells := _matches(_on_mesh(points), _on_mesh(moved))) is None:
        return None
    inner = np.flatnonzero(graph.beyond >= 0)
    near, far = graph.cell[inner].astype(np.int64), graph.beyond[inner]
    found = _matches(near * graph.count + far, cells[near] * graph.count + cells[far])
    if found is None:
        return None
    sides = np.arange(len(graph.beyond), dtype=np.int32)
    sides[inner] = inner[found]
    symmetry = Symmetry(SYMMETRIES[name], cells.astype(np.int32), sides)
    return symmetry if _has_a_middle(graph, symmetry) else None


def _on_mesh(points: Any) -> IntArray:
    points = points * MESH + SHIFT
    x, y = (np.floor(part).astype(np.int64) for part in (points.real, points.imag))
    return np.asarray(y * 2**32 + x)


def _matches(keys: IntArray, wanted: IntArray) -> IntArray | None:
    """Where among the keys each wanted one is, or None unless they pair off exactly."""
    order, wanted_order = keys.argsort(kind="stable"), wanted.argsort(kind="stable")
    in_order = keys[order]
    if not np.array_equal(in_order, wanted[wanted_order]) or not np.diff(in_order).all():
        return None
    places = np.empty(len(keys), np.int64)
    places[wanted_order] = order
    return places


def _has_a_middle(graph: Graph, symmetry: Symmetry) -> bool:
    is_fixed, axis = symmetry.is_fixed, symmetry.axis(graph)
    if not is_fixed.any():
        return symmetry.copies == 2 and len(symmetry.crossings(graph)) > 0
    network = Network(graph.first, graph.beyond, graph.twin)
    pieces = label_regions(network, axis.view(np.uint8), is_fixed.view(np.uint8))[1]
    return len(pieces) == 1 and axis.sum() == 2 * (is_fixed.sum() - 1)
