"""Draws a picture's own outline as its maze's border.

The whole outline is drawn, and each wall that met the cells' border is taken to the nearest point
of it. So an ear or a leg that is too thin for a cell becomes a bay of the cell beside it. Where the
cells' border passes from one ring of the outline to another, as it does round an eye near the
edge, a short wall links the two.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids.grid import BoolArray, FloatArray, IntArray
from ..masks.art.laying import BORDER, PIXELS, PlacedArt, eroded, neighbour_pairs, pixels_at
from .art import on_grid
from .memory import remembered
from .smoothing import DOOR, Side, SmoothBorder, border_rings, door_between
from .strokes import Complexes, Strokes
from .walls import border_sides, joined_sides

SPACING = 0.08  # between the outline's points, at most
SAMPLES = 16  # points to a side, in the rings that styles use
LINK_REACHES = 2.5, 8  # how far along the outline a link may be from the walls beside it
OVERSHOOT = 5  # points by which a foot may lie past a link, and still go back to it
NARROWED, SHUT = 0.5, 10  # the lengths that count against a wall which does that to a way
BACK = np.linspace(0, 0.5, 11)  # how far to look for the figure, behind a corner
BEND = 0.35  # a wall's end moves by up to this much, and beyond that the wall is extended


class Ways:
    """Where the lines between neighbouring cells' centres run, which no added wall may cross."""

    def __init__(self, layout: Layout) -> None:
        grid, places = layout.grid, np.nonzero(layout.grid.cells())
        pairs = neighbour_pairs(grid)
        x, y = grid.centres(*places)
        tails, heads = (x + 1j * y)[pairs[:, layout.cells()[places][pairs].all(axis=0)]]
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


class Contours:
    """A figure's rings as one array of closely spaced points, which are known by their indexes."""

    def __init__(self, placed: PlacedArt, ways: Ways) -> None:
        self.placed, self.ways = placed, ways
        self.links: list[tuple[int, int]] = []
        rings = [*map(_subdivided, on_grid(placed.art.figure, placed.corner, placed.scale))]
        self.points = np.concatenate(rings)
        self.sizes = np.array([*map(len, rings)])
        self.firsts = self.sizes.cumsum() - self.sizes
        self.ring = np.arange(len(rings)).repeat(self.sizes)
        everywhere = np.arange(len(self.points))
        self.next = self.moved(everywhere, 1)
        self.outward = -1j * (self.points[self.next] - self.points[self.moved(everywhere, -1)])

    def moved(self, index: IntArray | int, steps: IntArray | int) -> IntArray:
        first, size = self.firsts[self.ring[index]], self.sizes[self.ring[index]]
        return np.asarray(first + (index - first + steps) % size)

    def steps(self, tail: int, head: int) -> int:
        """Return how many points on from one point of a ring another is."""
        return int((head - tail) % self.sizes[self.ring[tail]])

    def foot(self, before: Side, after: Side) -> int:
        """Return the point for the corner between two sides: a near one, that faces their cells."""
        start, outward = _drawn_in(before, after, self.placed)
        offsets = self.points - start
        faces_away = ((offsets + 0.15 * outward) * self.outward.conj()).real < 0
        costs = abs(offsets - 0.15 * outward) + faces_away
        if costs.min() < 0.25:  # too short a step to shut a way
            return int(costs.argmin())
        near = np.flatnonzero(costs < costs.min() + 1.5)
        return int(near[(costs[near] + self.ways.penalty(start, self.points[near])).argmin()])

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
            lengths = abs(heads - tails) + self.ways.penalty(tails, heads)
            if lengths.min() < SHUT:
                break
        last, first = np.unravel_index(lengths.argmin(), lengths.shape)
        self.links.append((int(leaving[last]), int(arriving[first])))
        return np.append(leaving[: last + 1], arriving[first::-1])

    def _within(self, reach: float, arc: IntArray) -> IntArray:
        return arc[_distances(self.points[arc]) <= reach]

    def free_steps(self, feet: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
        """Return for each foot how far it is to the next on its ring, and from the last."""
        ahead, behind, ordered = {}, {}, np.array(sorted(set(feet)))
        for ring, size in enumerate(self.sizes.tolist()):
            ours = ordered[self.ring[ordered] == ring].tolist()
            for tail, head in zip(ours, ours[1:] + ours[:1], strict=True):
                ahead[tail] = behind[head] = (head - tail) % size or size - 1
        return ahead, behind

    def pieces(self, gaps: BoolArray) -> list[Complexes]:
        """Return the rings as lines, without the points in `gaps`."""
        lines = []
        for first in self.firsts.tolist():
            ring = self.moved(first, np.arange(self.sizes[self.ring[first]] + 1))
            parts = np.split(ring, np.flatnonzero(np.diff(gaps[ring])) + 1)
            lines += [self.points[part] for part in parts if len(part) > 1 and not gaps[part[0]]]
        return lines


class Track(NamedTuple):
    """The way along the outline that one ring of the cells' border takes."""

    sides: list[Side]
    path: IntArray  # points of the contours, with the first again at the end
    points: Complexes
    along: FloatArray  # the distance to each point
    marks: FloatArray  # the distance to where each side begins, and to where the last ends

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


def art_outline(
    layout: Layout, doors: Sequence[Door | None], placed: PlacedArt
) -> tuple[Strokes, list[Door | None], SmoothBorder]:
    """Do what `smooth_outline` does, for a maze that fills a picture."""
    grid, cells = layout.grid, layout.cells()
    border = border_sides(grid, cells)

    def follow_outline() -> tuple[Contours, list[Track]]:
        contours = Contours(placed, Ways(layout))
        return contours, _tracks([*border_rings(layout, border)], contours)

    contours, tracks = remembered(follow_outline, layout, placed, "tracks")
    tracks = [track._replace(marks=track.marks.copy()) for track in tracks]  # doors move them
    gaps = np.zeros(len(contours.points), np.bool_)
    places = [door and _make_way(door, tracks, contours) for door in doors]
    moved = [place and _open(*place, gaps) for place in places]

    links, rings, margins = [], [], []
    for track in tracks:
        tails, heads = track.path[:-1], track.path[1:]
        jumps = (contours.next[tails] != heads) & (tails != heads) & ~gaps[tails] & ~gaps[heads]
        links += [*contours.points[np.stack([tails[jumps], heads[jumps]], axis=1)]]
        spans = track.at(np.linspace(track.marks[:-1], track.marks[1:], SAMPLES + 1, axis=1))
        rings.append(spans[:, :-1].ravel())
        margins += [
            (side.cell, np.array([side.centre, side.tail, *span, side.head]))
            for side, span in zip(track.sides, spans, strict=True)
        ]
    outer = Strokes.through([*contours.pieces(gaps), *links])
    closed = grid.by_rows.sides() * cells & ~layout.passages & ~border
    inner = _reaching(joined_sides(grid, cells, closed, merge=False), tracks, placed)
    return Strokes.concatenate([inner, outer]), moved, SmoothBorder(outer, rings, [], margins)


def _tracks(rings: list[list[Side]], contours: Contours) -> list[Track]:
    """Find each ring's way. It is pinned to the outline at its feet."""
    visits = Counter(side.tail for ring in rings for side in ring)
    feet = [_feet(ring, visits, contours) for ring in rings]
    ahead, behind = contours.free_steps([foot for each in feet for foot in each.values()])
    tracks = []
    for ring, pinned in zip(rings, feet, strict=True):
        places, tails = np.array([*pinned]), [*pinned.values()]
        legs = [
            contours.between(tail, head, ahead[tail], behind[head])
            for tail, head in zip(tails, tails[1:] + tails[:1], strict=True)
        ]
        path = np.concatenate(legs)
        points = contours.points[path]
        along = _distances(points)
        ends = np.append(0, along[np.cumsum([*map(len, legs)]) - 1])
        marks = np.interp(np.arange(len(ring) + 1), [*(places - places[0]), len(ring)], ends)
        tracks.append(Track(ring[places[0] :] + ring[: places[0]], path, points, along, marks))
    return tracks


def _feet(ring: list[Side], visits: Counter[complex], contours: Contours) -> dict[int, int]:
    """Return the feet of a ring's sides: where two cells meet, and where one cell faces a third
    ring of the outline, as one between two eyes does a nose.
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


def _make_way(door: Door, tracks: list[Track], contours: Contours) -> tuple[Track, int] | None:
    """Choose a door's side, and slide the walls beside it until it is as wide as a door.

    An end whose cell faces only an eye or a window gets no door.
    """

    def is_outside(track: Track, place: int) -> bool:
        middle, _ = track.span(place)
        near = abs(track.offsets(track.along, middle)) < DOOR / 2
        first, last = track.at(middle + np.array([-DOOR, DOOR]) / 2)
        is_level = abs(last - first) > 0.4 * DOOR
        return bool(near.any() and not contours.ring[track.path[near]].any() and is_level)

    choices = [
        (track, place)
        for track in tracks
        for place, side in enumerate(track.sides)
        if side.cell == door.cell and is_outside(track, place)
    ]
    if not choices:
        return None
    track, place = max(choices, key=lambda at: at[0].sides[at[1]].direction == door.direction)
    middle, half = track.span(place)
    if half < DOOR / 2:
        half, reach = max(half, 1e-6), min(2.5, track.along[-1] / 2)
        more = DOOR / 2 - half
        offsets = track.offsets(track.marks, middle)
        slides = np.interp(offsets, [-reach, -half, half, reach], [0, -more, more, 0])
        slides[place : place + 2] = -more, more
        slides[[0, -1]] = slides[-1 if place == len(track.sides) - 1 else 0]
        track.marks[:] += slides
    return track, place


def _open(track: Track, place: int, gaps: BoolArray) -> Door:
    """Mark the points of the outline that a door takes away, and return the door."""
    middle, half = track.span(place)
    half = min(half, DOOR / 2)
    gaps[track.path[abs(track.offsets(track.along, middle)) < half - SPACING]] = True
    return door_between(track.sides[place], *track.at(middle + np.array([-half, half])))


def _reaching(walls: Strokes, tracks: list[Track], placed: PlacedArt) -> Strokes:
    """Return the inner walls with each end that was on the cells' border taken to the outline."""
    points, stubs = walls.complexes.copy(), []
    at: dict[complex, list[int]] = {}
    for index, point in enumerate(points.tolist()):
        at.setdefault(point, []).append(index)
    taken = set()
    for track in tracks:
        feet = track.at(track.marks[:-1])
        for place, (side, foot) in enumerate(zip(track.sides, feet, strict=True)):
            if side.cell == track.sides[place - 1].cell or not (indexes := at.get(side.tail)):
                continue
            if side.tail not in taken:
                start, _ = _drawn_in(track.sides[place - 1], side, placed)
                points[indexes] = foot if abs(foot - start) < BEND else start
            if points[indexes[0]] != foot:
                stubs.append(np.array([points[indexes[0]], foot]))
            taken.add(side.tail)
    bent = walls._replace(points=points.view(np.float64).reshape(-1, 2))
    return Strokes.concatenate([bent, Strokes.through(stubs)])


def _drawn_in(before: Side, after: Side, placed: PlacedArt) -> tuple[complex, complex]:
    """Return the corner between two sides, moved into the figure if need be, and the way out."""
    outward = -1j * (after.head - before.tail) / abs(after.head - before.tail)
    ray = after.tail - outward * BACK
    inside = placed.covers(ray.real, ray.imag)
    return ray[inside.argmax() if inside.any() else -1], outward


def _subdivided(ring: Complexes) -> Complexes:
    """Return a closed line's points, with more between any that are far apart."""
    counts = np.ceil(abs(np.diff(ring)) / SPACING).astype(np.intp)
    line = np.arange(len(counts)).repeat(counts)
    share = (np.arange(len(line)) - (counts.cumsum() - counts)[line]) / counts[line]
    return np.asarray(ring[line] + share * np.diff(ring)[line])


def _distances(line: Complexes) -> FloatArray:
    return np.append(0, abs(np.diff(line)).cumsum())
