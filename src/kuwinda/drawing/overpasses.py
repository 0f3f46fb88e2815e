"""Lays corridors between cells that are only points, with a bridge wherever two would overlap."""

import zlib
from collections import defaultdict
from typing import Any

import numpy as np
import shapely

from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..grids.grid import BoolArray, IntArray
from ..masks.plots import room_labels
from ..recipes.styles import Style
from .corridors import ALONG, SHADOW_HALF, SHADOW_REACH, Corridors, bezier_controls, on_curves
from .curves import wavered
from .footprints import strokes_of
from .mesh import sum_at
from .strokes import Complexes, Strokes

HALF_WIDTHS = 0.05, 0.3  # the least and the most, in cell sizes
ROOM_TAKEN = 0.3  # by half a corridor, of the way from a cell to a passage that is not its own
CRAMPED = 20  # the percentage of cells that may have less room than that
PARTED = 2.7  # half widths between the middles of two corridors, once they are nudged apart
NUDGES = 8
SAMPLE = 2000  # cells to measure


def corridors_between_points(layout: Layout, style: Style) -> Corridors:
    """Return corridors that are as wide as most of the cells have room for."""
    graph, pairs = layout.grid.graph(), edges(layout) @ (layout.grid.width, 1)
    alone = np.setdiff1d(np.flatnonzero(layout.cells()), pairs)
    pairs = np.vstack([pairs, np.stack([alone, alone], axis=1)])
    in_room = np.zeros(len(pairs), np.bool_)
    if layout.rooms is not None:
        near, far = room_labels(layout.grid, layout.rooms).take(pairs.T)
        in_room = (near == far) & (near > 0)
    half = _half_width(graph.centres, pairs)
    centres = _parted(graph.centres, pairs, half)
    ways = _ways(centres, pairs, half, style, zlib.crc32(layout.passages.tobytes()))
    ways[in_room] = centres[pairs[in_room]] @ np.linspace([1, 0], [0, 1], ways.shape[1], axis=1)
    lines = _lines(ways)
    under, over, meeting = defaultdict(list), defaultdict(list), defaultdict(list)
    overlaps = _overlaps(lines, centres, pairs, half)
    for upper, lower in overlaps[~in_room[overlaps].all(axis=1)].tolist():
        under[upper].append(lower)
        over[lower].append(upper)
    for line, end in np.argwhere(np.isin(pairs, pairs[[*under]])).tolist():
        meeting[pairs[line, end]].append(line)

    def area(numbers: list[int], reach: float) -> Any:
        return shapely.multilinestrings(lines[numbers]).buffer(reach * half, quad_segs=6)

    rails, shadows, seen = [], [], lines.copy()
    for upper, lowers in under.items():
        own = area([*meeting[pairs[upper, 0]], *meeting[pairs[upper, 1]]], 0.97)
        rails.append((area([upper], 1).boundary & area(lowers, 1)) - own)
        shadows.append((area([upper], SHADOW_REACH) & area(lowers, SHADOW_HALF)) - own)
    for lower, uppers in over.items():
        seen[lower] -= area(uppers, SHADOW_REACH)
    parts, owners = shapely.get_parts(seen, return_index=True)
    is_left = ~shapely.is_empty(parts)
    shaded = shapely.get_rings(shapely.get_parts(shapely.normalize(np.array(shadows, object))))
    return Corridors(
        Strokes.from_rows(ways),
        half,
        strokes_of(rails),
        strokes_of(shaded),
        strokes_of(parts[is_left]),
        pairs[owners[is_left]],
        _floors(lines[in_room], lines[~in_room]) if in_room.any() else None,
        centres,
    )


def _ways(centres: Complexes, pairs: IntArray, half: float, style: Style, seed: int) -> Complexes:
    """Return a row of points along each corridor. One stays straight if its curve lacks room."""
    if not (style.bend or style.wavers):
        return centres[pairs]
    ways = on_curves(bezier_controls(centres, pairs, style.bend), ALONG)
    if style.wavers:  # thin corridors waver less, and more often
        scale = half / HALF_WIDTHS[1]
        shifts = scale * wavered(ways / scale, seed) - ways
        ways += shifts * np.sin(np.pi * ALONG)
    for _ in range(3):
        lines = _lines(ways)
        near = _overlaps(lines, centres, pairs, half)
        grazing = near[~shapely.crosses(*_lines(centres[pairs[near.T]]))]
        if not len(grazing):
            break
        ways[grazing] = centres[pairs[grazing]] @ [1 - ALONG, ALONG]
    return ways


def _lines(rows: Complexes) -> Any:
    return shapely.linestrings(np.stack([rows.real, rows.imag], axis=-1))


def _floors(in_rooms: Any, others: Any) -> Strokes:
    """Return the spaces that rooms' passages go round, but for any that another goes through."""
    spaces = shapely.get_parts(shapely.polygonize([shapely.union_all(in_rooms)]))
    spoilt = shapely.STRtree(others).query(shapely.buffer(spaces, -1e-3), "intersects")[0]
    return strokes_of(shapely.get_exterior_ring(shapely.normalize(np.delete(spaces, spoilt))))


def _half_width(centres: Complexes, pairs: IntArray) -> float:
    lines, cells = _lines(centres[pairs]), np.unique(pairs)
    cells = cells[:: 1 + len(cells) // SAMPLE]
    points = shapely.points(centres[cells].real, centres[cells].imag)
    room = np.full(len(cells), HALF_WIDTHS[1] / ROOM_TAKEN)
    point, line = shapely.STRtree(lines).query(points, "dwithin", room)
    is_other = (pairs[line] != cells[point, None]).all(axis=1)
    point, line = point[is_other], line[is_other]
    np.minimum.at(room, point, shapely.distance(points[point], lines[line]))
    return max(HALF_WIDTHS[0], ROOM_TAKEN * float(np.percentile(room, CRAMPED)))


def _parted(centres: Complexes, pairs: IntArray, half: float) -> Complexes:
    """Nudge cells apart where their corridors would touch without crossing."""
    moved = centres
    for _ in range(NUDGES):
        lines = _lines(moved[pairs])
        both = _overlaps(lines, moved, pairs, half)
        both = both[shapely.distance(*lines[both.T]) > 1e-9]
        if not len(both):
            break
        nearest = shapely.get_coordinates(shapely.shortest_line(*lines[both.T])) @ (1, 1j)
        nearest, ends = nearest.reshape(-1, 2, 1), pairs[both]
        away = nearest - nearest[:, ::-1]
        reaches = abs(moved[ends] - nearest)[..., ::-1] + 1e-9  # the nearer end moves more
        pushes = (
            away * (PARTED * half / abs(away) - 1) / 2 * reaches / reaches.max(2, keepdims=True)
        )
        counts = np.bincount(ends.ravel(), minlength=len(centres)).clip(1)
        shifts = moved - centres + sum_at(ends.ravel(), pushes.ravel(), len(centres)) / counts**0.5
        moved = centres + shifts / np.maximum(abs(shifts) / (2 * half), 1)
    return moved


def _overlaps(lines: Any, centres: Complexes, pairs: IntArray, half: float) -> IntArray:
    """Return, as (n, 2), the upper and the lower of each two corridors that must not merge."""
    one, two = shapely.STRtree(lines).query(lines, "dwithin", 2 * half)
    is_apart = (one < two) & ~(pairs[one, :, None] == pairs[two, None]).any(axis=(1, 2))
    one, two = one[is_apart], two[is_apart]
    must_part = shapely.crosses(lines[one], lines[two]) | ~_linked(centres, pairs, one, two, half)
    both = np.stack([one[must_part], two[must_part]], axis=1)
    # No cell should be hidden, so a corridor that ends on the other goes over. Or else the longer.
    ends = centres[pairs[both]]
    ends = shapely.points(ends.real, ends.imag)
    room = shapely.distance(ends, lines[both[:, ::-1, None]]).min(axis=2).clip(max=2 * half)
    merit = shapely.length(lines[both]).round(6) * 1e-9 - room
    return np.where(merit[:, :1] >= merit[:, 1:], both, both[:, ::-1])


def _linked(
    centres: Complexes, pairs: IntArray, one: IntArray, two: IntArray, half: float
) -> BoolArray:
    """Whether each two passages are joined so nearby that to merge them opens no new way."""
    short = pairs[abs(np.diff(centres[pairs]))[:, 0] < 2 * half]
    huddle = np.arange(len(centres))
    for _ in range(3):
        np.minimum.at(huddle, short, huddle[short[:, ::-1]])
    ends, count = huddle[pairs], len(centres)
    near, far = ends[one, :, None], ends[two, None]
    joined = np.isin(near * count + far, [ends @ (count, 1), ends @ (1, count)])
    return np.asarray((joined | (near == far)).any(axis=(1, 2)))
