"""Finds the way of a maze's border along the edge of the picture that it fills.

The whole edge is drawn, and each corner of the cells' border has a foot at a near point of it. So
an ear or a leg that is too thin for a cell becomes a bay of the cell beside it. Where the cells'
border passes from one ring of the edge to another, as it does round an eye, a short wall links
the two.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..analysis.layout import Layout
from ..grids.graph import Graph
from ..grids.grid import FloatArray, IntArray
from ..masks.art.laying import BORDER, PIXELS, PlacedArt, eroded, pixels_at
from .art import on_grid
from .memory import remembered
from .rims import BorderSide, Contours, Rim, border_rings, distances_along
from .strokes import Complexes

LINK_REACHES = 2.5, 8  # how far along the edge a link may be from the walls beside it
OVERSHOOT = 5  # points by which a foot may lie past a link, and still go back to it
NARROWED, SHUT = 0.5, 10  # the lengths that count against a wall which does that to a way
BACK = np.linspace(0, 0.5, 11)  # how far to look for the figure, behind a corner


def art_rims(layout: Layout, graph: Graph, placed: PlacedArt) -> tuple[Contours, list[Rim]]:
    """Return a picture's curves, and a rim for each ring of its maze's border."""

    def follow_edge() -> tuple[Contours, list[Rim]]:
        contours = _Figure(placed, _Lanes(graph))
        return contours, _rims([*border_rings(graph)], contours)

    return remembered(follow_edge, layout, placed, "rims")


class _Lanes:
    """Where the lines between neighbouring cells' centres run, which no added wall may cross."""

    def __init__(self, graph: Graph) -> None:
        grid, shared = graph.grid, graph.shared
        tails, heads = graph.centres[graph.cell[shared]], graph.centres[graph.beyond[shared]]
        free = np.ones([int(PIXELS * length) + 2 * BORDER for length in grid.extent[::-1]], bool)
        for share in np.linspace(0, 1, 13):
            points = tails + share * (heads - tails)
            free.put(pixels_at(points.real, points.imag, free.shape), False)
        self.near, self.on = ~eroded(free, 8), ~eroded(free, 2)

    def penalty(self, tails: Complexes | complex, heads: Complexes) -> FloatArray:
        """Return what counts against each of these straight walls."""
        samples = np.multiply.outer(np.linspace(0.05, 0.95, 19), heads - tails) + tails
        at = pixels_at(samples.real, samples.imag, self.on.shape)
        narrows, shuts = (pixels.take(at).any(axis=0) for pixels in (self.near, self.on))
        return np.asarray(NARROWED * narrows + SHUT * shuts)


class _Figure(Contours):
    """A picture's edge, and the links between its rings that have been made so far."""

    def __init__(self, placed: PlacedArt, lanes: _Lanes) -> None:
        super().__init__(on_grid(placed.art.figure, placed.corner, placed.scale))
        self.placed, self.lanes = placed, lanes
        self.links: list[tuple[int, int]] = []
        behind = self.moved(np.arange(len(self.points)), -1)
        self.outward = -1j * (self.points[self.next] - self.points[behind])

    def steps(self, tail: int, head: int) -> int:
        """Return how many points on from one point of a ring another is."""
        return int((head - tail) % self.sizes[self.ring[tail]])

    def foot(self, before: BorderSide, after: BorderSide) -> int:
        """Return the point for the corner between two sides: a near one, that faces their cells."""
        start, outward = _drawn_in(before, after, self.placed)
        offsets = self.points - start
        faces_away = ((offsets + 0.15 * outward) * self.outward.conj()).real < 0
        costs = abs(offsets - 0.15 * outward) + faces_away
        if costs.min() < 0.25:  # too short a step to shut a way
            return int(costs.argmin())
        near = np.flatnonzero(costs < costs.min() + 1.5)
        return int(near[(costs[near] + self.lanes.penalty(start, self.points[near])).argmin()])

    def between(self, tail: int, head: int, ahead: int, behind: int) -> IntArray:
        """Return the points from one foot to the next, by the shortest link from those up to
        `ahead` points after the one to those up to `behind` points before the other.
        """
        if self.ring[tail] == self.ring[head] and self.steps(tail, head) <= ahead:
            return self.moved(tail, np.arange(self.steps(tail, head) + 1))
        for end, start in self.links:  # the way back takes the same link, or two walls would show
            if (self.ring[start], self.ring[end]) == (self.ring[tail], self.ring[head]):
                out, back = self.steps(tail, start), self.steps(end, head)
                is_passed = 0 < self.steps(start, tail) <= OVERSHOOT
                if (out <= ahead or is_passed) and back <= behind:
                    leaving = [tail, start] if is_passed else self.moved(tail, np.arange(out + 1))
                    return np.append(leaving, self.moved(end, np.arange(back + 1)))
        for reach in LINK_REACHES:
            leaving = self._within(reach, self.moved(tail, np.arange(ahead + 1)))
            arriving = self._within(reach, self.moved(head, -np.arange(behind + 1)))
            tails, heads = self.points[leaving, None], self.points[arriving]
            lengths = abs(heads - tails) + self.lanes.penalty(tails, heads)
            if lengths.min() < SHUT:
                break
        last, first = np.unravel_index(lengths.argmin(), lengths.shape)
        self.links.append((int(leaving[last]), int(arriving[first])))
        return np.append(leaving[: last + 1], arriving[first::-1])

    def _within(self, reach: float, arc: IntArray) -> IntArray:
        return arc[distances_along(self.points[arc]) <= reach]

    def free_steps(self, feet: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
        """Return for each foot how far it is to the next on its ring, and from the last."""
        ahead, behind, ordered = {}, {}, np.array(sorted(set(feet)))
        for ring, size in enumerate(self.sizes.tolist()):
            ours = ordered[self.ring[ordered] == ring].tolist()
            for tail, head in zip(ours, ours[1:] + ours[:1], strict=True):
                ahead[tail] = behind[head] = (head - tail) % size or size - 1
        return ahead, behind


def _rims(rings: list[list[BorderSide]], contours: _Figure) -> list[Rim]:
    """Find each ring's way. It is pinned to the edge at its feet."""
    visits = Counter(side.tail for ring in rings for side in ring)
    feet = [_feet(ring, visits, contours) for ring in rings]
    ahead, behind = contours.free_steps([foot for each in feet for foot in each.values()])
    rims = []
    for ring, pinned in zip(rings, feet, strict=True):
        places, tails = np.array([*pinned]), [*pinned.values()]
        legs = [
            contours.between(tail, head, ahead[tail], behind[head])
            for tail, head in zip(tails, tails[1:] + tails[:1], strict=True)
        ]
        path = np.concatenate(legs)
        points = contours.points[path]
        along = distances_along(points)
        ends = np.append(0, along[np.cumsum([*map(len, legs)]) - 1])
        marks = np.interp(np.arange(len(ring) + 1), [*(places - places[0]), len(ring)], ends)
        ring = ring[places[0] :] + ring[: places[0]]
        corners = [_drawn_in(ring[n - 1], side, contours.placed)[0] for n, side in enumerate(ring)]
        rims.append(Rim(ring, path, points, along, marks, np.array(corners)))
    return rims


def _feet(ring: list[BorderSide], visits: Counter[complex], contours: _Figure) -> dict[int, int]:
    """Return the feet of a ring's sides: where two cells meet, and where one cell faces a third
    ring of the edge, as one between two eyes does a nose.
    """
    feet = [contours.foot(ring[place - 1], side) for place, side in enumerate(ring)]
    pinned = [
        place
        for place, side in enumerate(ring)
        if side.cell != ring[place - 1].cell or visits[side.tail] > 1
    ]
    for first, last in [*zip(pinned, [*pinned[1:], pinned[0] + len(ring)], strict=True)]:
        known = contours.ring[feet[first]], contours.ring[feet[last % len(ring)]]
        between = (place % len(ring) for place in range(first + 1, last))
        pinned += [place for place in between if contours.ring[feet[place]] not in known]
    return {place: feet[place] for place in sorted(pinned)}


def _drawn_in(before: BorderSide, after: BorderSide, placed: PlacedArt) -> tuple[complex, complex]:
    """Return the corner between two sides, moved into the figure if need be, and the way out."""
    outward = -1j * (after.head - before.tail) / abs(after.head - before.tail)
    ray = after.tail - outward * BACK
    inside = placed.covers(ray.real, ray.imag)
    return ray[inside.argmax() if inside.any() else -1], outward
