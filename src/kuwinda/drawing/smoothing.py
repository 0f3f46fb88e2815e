"""Draws a smooth border in place of the staircase that a maze's cells make.

Its curves come from a shape (`shape_edge.py`) or from a picture (`art_edge.py`). Here they get
their gaps, and each wall that met the cells' border is taken out to meet them.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids import Cell
from ..grids.grid import BoolArray, IntArray
from .rims import SPACING, Contours, Rim
from .strokes import Complexes, Strokes
from .walls import gap_between, joined_sides

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt

SAMPLES = 16  # points to a side, in the rings that styles use
DOOR = 1  # the width of one
BEND = 0.35  # in a picture, a wall's end moves by up to this much, and beyond that it is extended


class SmoothBorder(NamedTuple):
    border: Strokes  # with its gaps
    closed: Strokes  # and without them
    walls: Strokes  # the inner ones, which reach it
    gaps: list[Door | None]  # in their new places
    rings: list[Complexes]
    holes: list[Complexes]  # those of the rings that go round one, in a shape
    sides: IntArray  # the graph's sides that the rings stand for, in turn
    margins: list[tuple[Cell, Complexes]]  # what cells gain, as polygons from their centres


def smooth_border(
    layout: Layout, doors: Sequence[Door | None], seams: Sequence[Door], art: "PlacedArt | None"
) -> SmoothBorder:
    """Return a maze's smooth border, with gaps for these doors and then for these seams."""
    from .art_edge import art_rims
    from .shape_edge import shape_rims

    graph = layout.grid.flat.graph(layout.mask)
    is_seam = (layout.graph() if layout.grid.has_seams else graph).is_seam
    contours, rims = art_rims(layout, graph, art) if art else shape_rims(layout, graph, is_seam)
    rims = [rim._replace(marks=rim.marks.copy()) for rim in rims]  # doors move them
    own = {(s.cell, s.direction): (rim, n) for rim in rims for n, s in enumerate(rim.sides)}
    places = [
        door and (_outer_side(door, rims, contours) if art else own[door.cell, door.direction])
        for door in doors
    ]
    for rim, place in filter(None, places):
        _make_way(rim, place, is_seam)
    is_gap = np.zeros(len(contours.points), np.bool_)
    gaps = [place and _open(*place, is_gap, SPACING) for place in places]
    gaps += [
        _open(*own[gap.cell, gap.direction], is_gap, SPACING if art else 1e-6) for gap in seams
    ]

    links, rings, margins = [], [], []
    for rim in rims:
        tails, heads = rim.path[:-1], rim.path[1:]
        jumps = (contours.next[tails] != heads) & (tails != heads)
        links += [*np.stack([tails[jumps], heads[jumps]], axis=1)]
        spans = rim.at(np.linspace(rim.marks[:-1], rim.marks[1:], SAMPLES + 1, axis=1))
        rings.append(spans[:, :-1].ravel())
        margins += [
            (side.cell, np.array([side.centre, side.tail, *span, side.head]))
            for side, span in zip(rim.sides, spans, strict=True)
        ]

    def without(gone: BoolArray) -> Strokes:
        kept = (contours.points[link] for link in links if not gone[link].any())
        return Strokes.through([*contours.pieces(gone), *kept]).corners_only()

    inner = joined_sides(graph, graph.shared[~layout.open_sides(graph)[graph.shared]])
    return SmoothBorder(
        without(is_gap),
        without(np.zeros_like(is_gap)),
        _reaching(inner, rims, BEND * bool(art)).corners_only(),
        gaps,
        rings,
        [] if art else [ring for ring in rings if area_within(ring) < 0],
        np.array([side.number for rim in rims for side in rim.sides]),
        margins,
    )


def area_within(ring: Complexes) -> float:
    """Return the area that a ring goes round, which is negative if it goes anticlockwise."""
    return float((ring.conj() * np.roll(ring, -1)).imag.sum() / 2)


def _outer_side(door: Door, rims: list[Rim], contours: Contours) -> tuple[Rim, int] | None:
    """Choose a door's side in a picture. An end whose cell faces only an eye gets no door."""

    def is_outside(rim: Rim, place: int) -> bool:
        middle, _ = rim.span(place)
        near = abs(rim.offsets(rim.along, middle)) < DOOR / 2
        first, last = rim.at(middle + np.array([-DOOR, DOOR]) / 2)
        is_level = abs(last - first) > 0.4 * DOOR
        return bool(near.any() and not contours.ring[rim.path[near]].any() and is_level)

    choices = (
        (rim, place)
        for rim in rims
        for place, side in enumerate(rim.sides)
        if side.cell == door.cell and is_outside(rim, place)
    )
    return max(choices, key=lambda at: at[0].sides[at[1]].direction == door.direction, default=None)


def _make_way(rim: Rim, place: int, is_seam: BoolArray) -> None:
    """Slide the walls beside a side until it is as wide as a door. Those on a seam stay."""
    middle, half = rim.span(place)
    if half >= DOOR / 2:
        return
    half, reach = max(half, 1e-6), min(2.5, rim.along[-1] / 2)
    more = DOOR / 2 - half
    offsets = rim.offsets(rim.marks, middle)
    held = offsets[np.flatnonzero(is_seam[[side.number for side in rim.sides]]) + np.c_[0:2]]
    behind, ahead = (abs(held[way * held > 0]).min(initial=reach) for way in (-1, 1))
    back, on = (np.clip(0.7 * (room - half), 0, more) for room in (behind, ahead))
    slides = np.interp(offsets, [-behind, -half, half, ahead], [0, -back, on, 0])
    slides[place : place + 2] = -back, on
    slides[[0, -1]] = slides[-1 if place == len(rim.sides) - 1 else 0]
    rim.marks[:] += slides


def _open(rim: Rim, place: int, is_gap: BoolArray, overlap: float) -> Door:
    """Mark the points of the contours that a gap takes away, and return the gap."""
    side, (middle, half) = rim.sides[place], rim.span(place)
    half = np.clip(half, 1e-6, DOOR / 2)
    is_gap[rim.path[abs(rim.offsets(rim.along, middle)) < half - overlap]] = True
    return gap_between(side.cell, side.direction, *rim.at(middle + np.array([-half, half])))


def _reaching(walls: Strokes, rims: list[Rim], bend: float) -> Strokes:
    """Return the inner walls with each end that was on the cells' border taken to the curves."""
    points, stubs, drawn = walls.complexes.copy(), [], np.append(walls.drawn, False)
    at = defaultdict(list)
    for index in np.flatnonzero(np.isin(points, [s.tail for rim in rims for s in rim.sides])):
        at[points[index]].append(index)

    def points_at(end: int, foot: complex) -> bool:
        """Whether a straight wall ends at this point, and has only to be longer or shorter."""
        other, piece = (end - 1, end) if drawn[end] else (end + 1, end + 1)
        stretch = (foot - points[other]) / (points[end] - points[other])
        is_arc = walls.bends is not None and walls.bends[piece]
        return bool(drawn[end] != drawn[end + 1] and abs(np.angle(stretch)) < 0.02 and not is_arc)

    taken = set()
    for rim in rims:
        for place, (side, foot) in enumerate(zip(rim.sides, rim.at(rim.marks[:-1]), strict=True)):
            if side.cell == rim.sides[place - 1].cell or not (ends := at.get(side.tail)):
                continue
            if side.tail not in taken:
                is_ahead = len(ends) == 1 and points_at(int(ends[0]), foot)
                corner = rim.corners[place]
                points[ends] = foot if is_ahead or abs(foot - corner) < bend else corner
            if points[ends[0]] != foot:
                stubs.append(np.array([points[ends[0]], foot]))
            taken.add(side.tail)
    bent = walls._replace(points=points.view(np.float64).reshape(-1, 2))
    return Strokes.concatenate([bent, Strokes.through(stubs)])
