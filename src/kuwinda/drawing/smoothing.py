"""Draws a shape's own edge in place of the staircase that its cells make.

The ring of walls round the cells is bent, never rebuilt, so no gap can open in it. It keeps clear
of every cell's centre, and each wall that met it is extended to meet it again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids import Cell
from ..grids.sides import each_side
from ..masks.drawn import sampler
from ..masks.rasterizing import edge_of
from ..masks.shapes import Edge, Shape
from ..recipes.ids import read_id
from ..recipes.recipe import draft_recipe
from .strokes import Complexes, Strokes
from .walls import border_sides, joined_sides

SAMPLES = 6  # points to a side
CLEAR = 0.42  # of a cell's centre; the true edge is moved out by as much, or it would show bumps
DOOR = 1  # the least width of one
RAY = np.linspace(-1, 2, 61)  # where to look for the true edge, outward from the blurred one


class Side(NamedTuple):
    tail: complex
    head: complex
    centre: complex
    cell: Cell
    direction: int


class SmoothBorder(NamedTuple):
    border: Strokes  # with gaps for the doors
    rings: list[Complexes]
    holes: list[Complexes]  # those of the rings that go round one
    margins: list[tuple[Cell, Complexes]]  # what cells gain, as polygons from their centres


def smooth_outline(
    layout: Layout, doors: Sequence[Door | None]
) -> tuple[Strokes, list[Door | None], SmoothBorder]:
    """Return a maze's walls with a smooth border, its doors in their new places, and the border."""
    grid, cells = layout.grid, layout.cells()
    border = border_sides(grid, cells)
    inner = joined_sides(grid, cells, grid.by_rows.sides() * cells & ~layout.passages & ~border)
    ends = _WallEnds(inner)
    edge, occupied = _true_edge(layout), sampler(grid, cells, False)
    moved, pieces, rings, holes, margins = [*doors], [], [], [], []
    for ring in border_rings(layout, border):
        curve = _curve(ring, edge, occupied)
        places = {(side.cell, side.direction): place for place, side in enumerate(ring)}
        ours = {
            n: places[key]
            for n, door in enumerate(doors)
            if door and (key := (door.cell, door.direction)) in places
        }
        gaps = [*ours.values()]
        for place in gaps:
            curve = _widened(curve, place)
        spans = curve.take(
            np.add.outer(SAMPLES * np.arange(len(ring)), np.arange(SAMPLES + 1)), mode="wrap"
        )
        for number, place in ours.items():
            moved[number] = door_between(ring[place], spans[place, 0], spans[place, -1])
        rings.append(curve)
        if sum((side.tail.conjugate() * side.head).imag for side in ring) < 0:
            holes.append(curve)
        margins += [
            (side.cell, np.array([side.centre, side.tail, *span, side.head]))
            for side, span in zip(ring, spans, strict=True)
        ]
        pieces += _between(curve, sorted(gaps))
        for place, side in enumerate(ring):
            is_doorpost = place in gaps or (place - 1) % len(ring) in gaps
            near = SAMPLES * place + np.arange(*(0, 1) if is_doorpost else (-2, 3))
            ends.extend(side.tail, curve.take(near, mode="wrap"), ring[place - 1], side)
    outer = Strokes.through(pieces)
    walls = Strokes.concatenate([inner, Strokes.through(ends.stubs), outer])
    return walls, moved, SmoothBorder(outer, rings, holes, margins)


def _true_edge(layout: Layout) -> Edge | None:
    if layout.edge or layout.mask is None or not layout.recipe_id:
        return layout.edge
    shape = draft_recipe(read_id(layout.recipe_id)[0]).shape
    return edge_of(shape, layout.grid) if isinstance(shape, Shape) else None


def border_rings(layout: Layout, border: np.ndarray) -> Iterator[list[Side]]:
    """Return the border's sides in order: clockwise round the shape, anticlockwise round a hole."""
    grid, leaving, heads = layout.grid, defaultdict(list), {}
    for sides in each_side(grid, border):
        tails, tips, _ = grid.side(sides.direction, sides.rows, sides.columns)
        x, y = grid.centres(sides.rows, sides.columns)
        points = (*(grid.corners(c).view(np.complex128)[:, 0] for c in (tails, tips)), x + 1j * y)
        columns = (part.tolist() for part in (tails, tips, sides.rows, sides.columns, *points))
        for first, last, row, column, tail, head, centre in zip(*columns, strict=True):
            side = Side(tail, head, centre, (row, column), sides.direction)
            leaving[first].append(side)
            heads[side] = last
    for side in [*heads]:
        ring = []
        while side in heads:
            ring.append(side)
            # Where cells touch only at a corner, the sharpest turn keeps to this one.
            way = side.head - side.tail
            side = max(leaving[heads.pop(side)], key=lambda s: np.angle((s.head - s.tail) / way))
        if ring:
            yield ring


def _curve(ring: Sequence[Side], edge: Edge | None, occupied: Edge) -> Complexes:
    tails, heads, centres = (np.array(part) for part in [*zip(*ring, strict=True)][:3])
    steps = np.linspace(tails, heads, SAMPLES, endpoint=False, axis=1).ravel()
    per_cell = SAMPLES / abs(heads - tails).mean()
    base = _blurred(steps, min(0.9 * per_cell, len(steps) / 14))
    outward = np.roll(base, -1) - np.roll(base, 1)
    outward *= -1j / np.maximum(abs(outward), 1e-9)
    rays = base[:, None] + outward[:, None] * RAY

    reach = np.full(len(base), 0.1)
    if edge:
        inside = edge(rays.real, rays.imag)
        leaves = inside[:, :-1] & ~inside[:, 1:]
        nearest = np.where(leaves, abs(RAY[1:]), np.inf).argmin(axis=1)
        reach = np.where(leaves.any(axis=1), RAY[1:][nearest] + CLEAR, reach)
    # Another part of the maze may lie across a narrow gap.
    taken = occupied(rays.real, rays.imag)
    returns = ~taken[:, :-1] & taken[:, 1:] & (RAY[1:] > 0.5)
    most = np.where(returns.any(axis=1), RAY[1:][returns.argmax(axis=1)] / 2 - 0.15, np.inf)
    least = ((centres.repeat(SAMPLES) - base) / outward).real + CLEAR
    for _ in range(3):
        reach = _blurred(np.maximum(np.minimum(reach, most), least), 0.15 * per_cell)
    return _blurred(base + outward * reach, 0.12 * per_cell)


def _blurred(ring: np.ndarray, spread: float) -> np.ndarray:
    offsets = np.arange(-int(3 * spread) - 1, int(3 * spread) + 2)
    weights = np.exp(-0.5 * (offsets / spread) ** 2)
    return np.convolve(np.pad(ring, offsets[-1], "wrap"), weights / weights.sum(), "valid")


def _widened(curve: Complexes, side: int) -> Complexes:
    """Slide a curve's points along it, so that this side is wide enough for a door."""
    shift = len(curve) // 2 - SAMPLES * side - SAMPLES // 2
    turned = np.roll(curve, shift)
    along = np.append(0, abs(np.diff(turned)).cumsum())
    first, last = along.take(SAMPLES * side + shift + np.array([0, SAMPLES]), mode="clip")
    reach = min(2.5, first, along[-1] - last)
    more = min(max(DOOR - (last - first), 0) / 2, reach / 2)
    slid = along + np.interp(along, [first - reach, first, last, last + reach], [0, -more, more, 0])
    return np.roll(np.asarray(np.interp(slid, along, turned), np.complex128), -shift)


def _between(curve: Complexes, gaps: Sequence[int]) -> list[Complexes]:
    """Return the pieces of a curve that are left without the sides numbered in `gaps`."""
    if not gaps:
        return [np.append(curve, curve[0])]
    pairs = zip(gaps, [*gaps[1:], gaps[0] + len(curve) // SAMPLES], strict=True)
    spans = (np.arange(SAMPLES * (gap + 1), SAMPLES * following + 1) for gap, following in pairs)
    return [curve.take(span, mode="wrap") for span in spans if len(span) > 1]


def door_between(side: Side, tail: complex, head: complex) -> Door:
    middle, outward = (tail + head) / 2, -1j * (head - tail) / abs(head - tail)
    return Door(
        side.cell,
        side.direction,
        middle=np.array([middle.real, middle.imag]),
        outward=np.array([outward.real, outward.imag]),
    )


class _WallEnds:
    """The inner walls where they meet the border. Their points are moved in place."""

    def __init__(self, walls: Strokes) -> None:
        self.points, self.stubs = walls.complexes, list[Complexes]()
        self.drawn = np.append(walls.drawn, False)
        self.places = defaultdict(list)
        for place, point in enumerate(self.points.round(4).tolist()):
            self.places[point].append(place)

    def extend(self, corner: complex, curve: Complexes, before: Side, after: Side) -> None:
        """Extend each wall that ends at this corner, between two sides, to one of the curve's
        points.
        """
        places = self.places.get(complex(np.round(corner, 4)), [])
        if not places or before.cell == after.cell:
            return
        target = curve[abs(curve - corner).argmin()]
        if len(places) == 1 and self.drawn[(place := places[0])] != self.drawn[place + 1]:
            way = corner - self.points[place - 1 if self.drawn[place] else place + 1]
            offsets = (curve - corner) / way * abs(way)  # along the wall, and to its side
            best = abs(offsets.imag).argmin()
            if abs(offsets[best].imag) < 0.15:
                target = curve[best]
                corner = self.points[place] = corner + way / abs(way) * offsets[best].real
        self.stubs.append(np.array([corner, target]))
