"""What a smooth border is made from: curves, and the way of the cells' own border along them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..grids import Cell
from ..grids.graph import Graph
from ..grids.grid import BoolArray, FloatArray, IntArray
from .strokes import Complexes, ranges
from .walls import side_ends

SPACING = 0.08  # between a curve's points, at most


class BorderSide(NamedTuple):
    number: int  # in the graph
    tail: complex
    head: complex
    centre: complex
    cell: Cell
    direction: int


class Contours:
    """Closed curves as one array of closely spaced points, which are known by their indexes."""

    def __init__(self, curves: Sequence[Complexes]) -> None:
        """Each curve has its first point again at its end."""
        rings = [*map(_subdivided, curves)]
        self.points = np.concatenate(rings)
        self.sizes = np.array([*map(len, rings)])
        self.firsts = self.sizes.cumsum() - self.sizes
        self.ring = np.arange(len(rings)).repeat(self.sizes)
        self.next = self.moved(np.arange(len(self.points)), 1)

    def moved(self, index: IntArray | int, steps: IntArray | int) -> IntArray:
        first, size = self.firsts[self.ring[index]], self.sizes[self.ring[index]]
        return np.asarray(first + (index - first + steps) % size)

    def whole_ring(self, ring: int) -> IntArray:
        """Return a ring's points, with the first again at the end."""
        return self.moved(int(self.firsts[ring]), np.arange(self.sizes[ring] + 1))

    def pieces(self, gaps: BoolArray) -> list[Complexes]:
        """Return the rings as lines, without the points in `gaps`."""
        lines = []
        for ring in map(self.whole_ring, range(len(self.sizes))):
            parts = np.split(ring, np.flatnonzero(np.diff(gaps[ring])) + 1)
            lines += [self.points[part] for part in parts if len(part) > 1 and not gaps[part[0]]]
        return lines


class Rim(NamedTuple):
    """The way along the contours that one ring of the cells' border takes."""

    sides: list[BorderSide]
    path: IntArray  # points of the contours, with the first again at the end
    points: Complexes
    along: FloatArray  # the distance to each point
    marks: FloatArray  # the distance to where each side begins, and to where the last ends
    corners: Complexes  # for each side, the place from which a wall at its tail reaches out

    def at(self, distances: FloatArray) -> Complexes:
        return np.asarray(np.interp(distances % self.along[-1], self.along, self.points))

    def offsets(self, distances: FloatArray, origin: float) -> FloatArray:
        """Return how far past `origin` these are, by the shorter way round."""
        length = self.along[-1]
        return np.asarray((distances - origin + length / 2) % length - length / 2)

    def span(self, place: int) -> tuple[float, float]:
        """Return the middle of a side, and half of its length."""
        tail, head = self.marks[place : place + 2]
        return (tail + head) / 2, (head - tail) / 2


def border_rings(graph: Graph) -> Iterator[list[BorderSide]]:
    """Yield the border's sides in order: clockwise round the shape, anticlockwise round a hole."""
    numbers = np.flatnonzero(graph.twin < 0)
    onward = graph.following[numbers]
    while (is_inner := graph.twin[onward] >= 0).any():  # turn round the corner, cell by cell
        onward[is_inner] = graph.following[graph.twin[onward[is_inner]]]
    cell = graph.cell[numbers]
    fields = numbers, *side_ends(graph, numbers), graph.centres[cell]
    cells = map(tuple, graph.grid.cells_at(graph.places[cell]).tolist())
    sides = map(BorderSide, *(f.tolist() for f in fields), cells, graph.direction[numbers].tolist())
    left = {side.number: (side, after) for side, after in zip(sides, onward.tolist(), strict=True)}
    for number in numbers.tolist():
        ring = []
        while number in left:
            side, number = left.pop(number)
            ring.append(side)
        if ring:
            yield ring


def distances_along(line: Complexes) -> FloatArray:
    return np.append(0, abs(np.diff(line)).cumsum())


def _subdivided(ring: Complexes) -> Complexes:
    """Return a closed line's points, with more between any that are far apart."""
    counts = np.ceil(abs(np.diff(ring)) / SPACING).astype(np.intp)
    line, step = ranges(0 * counts, counts)
    return np.asarray(ring[line] + step / counts[line] * np.diff(ring)[line])
