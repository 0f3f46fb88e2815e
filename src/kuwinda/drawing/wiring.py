"""Turns a maze's walls and passages into wires of evenly spaced points, ready to be relaxed."""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ..grids.grid import BoolArray, FloatArray, IntArray
from .mesh import PIECES, Mesh, straighten
from .relaxing import Track, Wires
from .strokes import Complexes, Strokes, ranges

# Lengths here are in passage widths.
SPACING = 0.48  # of a wire's points
DOOR = 1.1
STUB = 0.75  # a twig shorter than this is too short to wall off a dead end
BRACE = 0.66  # from a crossing's centre to its corners, which then keep its four arms apart
TAUTNESS = 0.82  # of the middle lines: how much of its length each would like to keep


class Wire(NamedTuple):
    """Lines of points, laid end to end, and the mesh's points that lie on them."""

    numbers: IntArray  # of the points
    line: IntArray  # that each is on
    lengths: FloatArray  # that the links between them would like to have
    distances: FloatArray  # along the lines, at first
    riders: IntArray  # the mesh's points
    seats: FloatArray  # their distances

    def runs(self, length: int) -> IntArray:
        """Return every `length` points that come in a row, as (length, n)."""
        firsts = np.flatnonzero(self.line[length - 1 :] == self.line[: 1 - length])
        return np.asarray(self.numbers[firsts + np.arange(length)[:, None]])

    def strokes(self, points: Complexes) -> Strokes:
        starts = np.searchsorted(self.line, np.arange(self.line.max(initial=-1) + 2))
        return Strokes(points[self.numbers].view(np.float64).reshape(-1, 2), starts)

    def carry(self, points: Complexes) -> None:
        """Put the mesh's points back on the wire, once it has moved."""
        if len(self.riders):
            points[self.riders] = np.interp(self.seats, self.distances, points[self.numbers])


class Wiring(NamedTuple):
    """All the wires of a maze, and how its mesh hangs on them."""

    points: Complexes  # the mesh's, and then the wires' own
    wires: Wires
    footing: FloatArray  # of the border's points, as distances along its track
    walls: Wire
    middles: Wire  # of the passages
    twigs: IntArray  # a row of points for each wall that is left out, from its root

    def carried(self, mesh: Mesh, points: Complexes) -> Mesh:
        """Return the mesh as it lies when the wires are at these points."""
        points = points.copy()
        self.walls.carry(points)
        self.middles.carry(points)
        points[self.twigs] = points[self.twigs[:, :1]]
        straighten(points, mesh.along[mesh.is_open, : PIECES // 2 + 1])
        return mesh._replace(points=points[: len(mesh.points)])


def wire_up(
    mesh: Mesh, rim: IntArray, track: Track, spans: FloatArray, is_door: BoolArray, area: float
) -> Wiring:
    """Lay wires on a mesh of this area. The `rim` sides take up `spans` of the border's track."""
    fence, sliding, footing = _fence(mesh.along[rim], spans, is_door, len(mesh.points))
    points = np.append(mesh.points, track.at(footing[len(rim) :]))
    standing, twigs = _without_twigs(mesh, mesh.along[rim, 0])
    bridges, corners = mesh.sides.cell[mesh.tunnels[:, 0]], mesh.along[mesh.tunnels][..., [0, -1]]
    braces = np.stack([bridges.repeat(4), corners.ravel()])
    # Walls grow until there is just enough of them to fill the area with passages.
    length = max(abs(np.diff(points[standing])).sum(), 1)
    growth = np.clip((area - np.diff(spans).sum() / 2) / length, 0.8, 1.25)
    walls, points = _make_wire(
        _chains(standing, points, np.append(sliding, corners), bridges), points, growth
    )
    ways = [*_chains(mesh.passages, points, sliding, bridges), *mesh.inward[rim[is_door]].tolist()]
    middles, points = _make_wire(ways, points, TAUTNESS)

    is_wall, is_middle = np.zeros((2, len(points)), np.bool_)
    is_wall[mesh.along[:, 0]] = True  # even a corner with no wall, which holds a room open
    is_wall[mesh.walls] = False
    is_wall[walls.numbers] = is_wall[sliding] = is_middle[middles.numbers] = True
    free = is_wall | is_middle
    free[mesh.along[rim[is_door]]] = False
    free[np.bincount(fence.ravel(), minlength=len(points)) == 1] = False  # doorposts
    lengths = abs(points[fence[0]] - points[fence[1]]), walls.lengths, middles.lengths
    wires = Wires(
        np.flatnonzero(is_wall),
        np.flatnonzero(is_middle),
        np.hstack([fence, walls.runs(2)]),
        np.hstack([middles.runs(2), braces]),
        np.concatenate([*lengths, np.full(corners.size, BRACE)]),
        walls.runs(3),
        middles.runs(3),
        free,
        sliding,
    )
    return Wiring(points, wires, footing, walls, middles, twigs)


def _fence(
    on_rim: IntArray, spans: FloatArray, is_door: BoolArray, count: int
) -> tuple[IntArray, IntArray, FloatArray]:
    """Return the outer wall's links, its points, and their distances along the track.

    The corners come first. The other points are new, and are numbered from `count`.
    """
    links, added = list[tuple[int, int]](), list[float]()
    for (tail, *_, head), (start, end), has_gap in zip(
        on_rim.tolist(), spans.tolist(), is_door.tolist(), strict=True
    ):
        if has_gap:  # a long side has some wall left beside its door
            gap = (start + end) / 2 + np.array([-DOOR, DOOR]) / 2
            stretches = [([tail], start, gap[0], []), ([], gap[1], end, [head])]
        else:
            stretches = [([tail], start, end, [head])]
        for first, low, high, last in stretches:
            if has_gap and high - low < SPACING / 2:
                continue
            pieces = 1 + int((high - low) / (1.15 * SPACING))
            own = range(len(first), pieces + 1 - len(last))
            links += pairwise([*first, *(count + len(added) + n for n in range(len(own))), *last])
            added += [low + (high - low) * piece / pieces for piece in own]
    sliding = np.append(on_rim[:, 0], count + np.arange(len(added)))
    return np.transpose(links), sliding, np.append(spans[:, 0], added)


def _make_wire(lines: list[list[int]], points: Complexes, growth: float) -> tuple[Wire, Complexes]:
    """Return a wire along lines of the mesh, and `points` with the wire's new ones added.

    Its points will be about `SPACING` apart when it has grown by the factor `growth`. It keeps
    those of the mesh where lines end or meet.
    """
    riders = np.fromiter(chain(*lines), np.intp)
    line = np.arange(len(lines)).repeat([*map(len, lines)])
    if not lines:
        return Wire(riders, line, np.empty(0), np.empty(0), riders, np.empty(0)), points
    is_first, is_last = np.diff(line, prepend=-1) > 0, np.diff(line, append=len(lines)) > 0
    seats = np.where(is_first, 1, abs(np.diff(points[riders], prepend=0))).cumsum()
    knots = np.flatnonzero(is_first | is_last | (np.bincount(riders)[riders] > 1))
    spans = np.diff(seats[knots], append=0) * ~is_last[knots]
    pieces = np.ceil(spans * max(growth, 1) / SPACING - 0.2).clip(1).astype(np.intp)
    knot, piece = ranges(0 * pieces, pieces)
    distances = seats[knots][knot] + piece * (spans / pieces)[knot]
    numbers, is_new = riders[knots][knot], piece > 0
    numbers[is_new] = len(points) + np.arange(is_new.sum())
    added = np.interp(distances[is_new], seats, points[riders])
    lengths = growth * (spans / pieces)[knot[~is_last[knots][knot]]]
    return Wire(numbers, line[knots][knot], lengths, distances, riders, seats), np.append(
        points, added
    )


def _without_twigs(mesh: Mesh, border: IntArray) -> tuple[IntArray, IntArray]:
    """Return the walls to draw, and the twigs, each from its root.

    A twig is one side of a cell that stands out from a longer wall. No route depends on it, since
    a passage only steps round its tip. One that makes a dead end is kept, unless it is a stub.
    """
    walls, count = mesh.walls, len(mesh.points)
    meeting = np.bincount(walls[:, [0, -1]].ravel(), minlength=count)
    meeting[border] += 2
    walls = np.where(meeting[walls[:, :1]] == 1, walls[:, ::-1], walls)
    roots, tips = walls[:, 0], walls[:, -1]
    exits = np.bincount(mesh.sides.cell, mesh.is_open)
    is_by_dead_end = np.zeros(count, np.bool_)
    is_by_dead_end[mesh.along[exits[mesh.sides.cell] == 1, 1:-1]] = True
    is_kept = is_by_dead_end[walls[:, 1]] & (abs(mesh.points[tips] - mesh.points[roots]) > STUB)
    is_kept |= len(mesh.tunnels) > 0  # a weave's walls are unseen, and keep its corridors apart
    is_twig = (meeting[tips] == 1) & (meeting[roots] > 2) & ~is_kept
    # Where a wall ends in a fork of twigs, one of them is its tip.
    left = meeting - np.bincount(roots[is_twig], minlength=count)
    forked = np.flatnonzero(is_twig & (left[roots] < 2))
    is_twig[forked[np.unique(roots[forked], return_index=True)[1]]] = False
    return walls[~is_twig], walls[is_twig]


def _chains(
    lines: IntArray, points: Complexes, stops: IntArray, bridges: IntArray
) -> list[list[int]]:
    """Join rows of points end to end. At a fork, the two longest branches become one chain.

    A chain ends at `stops`, such as the border, to stay tied there. At a bridge it goes straight.
    """
    ends = lines[:, [0, -1]].ravel()  # end e is of line e // 2, and its other end is e ^ 1
    other = np.arange(len(ends)) ^ 1
    # How many lines lie beyond each end's own, in the few steps that the eye takes in.
    beyond = np.zeros(len(ends))
    for _ in range(3):
        beyond = (1 + np.bincount(ends, beyond, len(points))[ends] - beyond)[other]
    heading = points[ends[other]] - points[ends]
    heading /= np.maximum(abs(heading), 1e-9)

    order = np.argsort(ends, kind="stable")
    most = np.bincount(ends).max(initial=2)
    meeting = np.hstack([[order[:-gap], order[gap:]] for gap in range(1, most)])
    is_inner = ~np.isin(ends, stops, kind="table")
    one, two = meeting[:, (ends[meeting[0]] == ends[meeting[1]]) & is_inner[meeting[0]]]
    straightness = -(heading[one] * heading[two].conj()).real
    straightness *= 1 + 9 * np.isin(ends[one], bridges, kind="table")
    merit = (np.minimum(beyond[one], beyond[two]).clip(max=4) + 1.5 * straightness).round(6)
    onward = [-1] * len(ends)
    for a, b in np.stack([one, two], axis=1)[np.argsort(-merit, kind="stable")].tolist():
        if onward[a] < 0 and onward[b] < 0:
            onward[a], onward[b] = b, a

    rows, used, found = lines.tolist(), [False] * len(lines), []
    for end in sorted(range(len(ends)), key=lambda end: onward[end] >= 0):  # loops come last
        chain = [int(ends[end])]
        while end >= 0 and not used[end // 2]:
            used[end // 2] = True
            chain += rows[end // 2][-2::-1] if end % 2 else rows[end // 2][1:]
            end = onward[end ^ 1]
        if len(chain) > 1:
            found.append(chain)
    return found
