"""Lays corridors between cells that are only points, with a bridge wherever two would overlap."""

import zlib
from collections import defaultdict
from typing import Any

import numpy as np
import shapely

from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..grids.grid import BoolArray, IntArray
from ..recipes.styles import Style
from .corridors import ALONG, SHADOW_HALF, SHADOW_REACH, Corridors, bezier_controls, on_curves
from .curves import wavered
from .footprints import strokes_of
from .strokes import Complexes, Strokes

HALF_WIDTHS = 0.05, 0.3  # the least and the most, in cell sizes
ROOM_TAKEN = 0.3  # by half a corridor, of the way from a cell to a passage that is not its own
CRAMPED = 20  # the percentage of cells that may have less room than that
SAMPLE = 2000  # cells to measure


def corridors_between_points(layout: Layout, style: Style, narrowest: float = 0.7) -> Corridors:
    """Return corridors that are as wide as most of the cells have room for.

    They narrow to as little as the share `narrowest` of that, if then they touch only to cross.
    """
    graph, joins = layout.graph(), edges(layout) @ (layout.grid.width, 1)
    alone = np.setdiff1d(graph.places, joins)
    joins = np.vstack([joins, np.stack([alone, alone], axis=1)])
    pairs = np.searchsorted(graph.places, joins)
    half = _half_width(graph.centres, pairs, narrowest)
    ways = _ways(graph.centres, pairs, half, style, zlib.crc32(layout.passages.tobytes()))
    lines = _lines(ways)
    under, over, meeting = defaultdict(list), defaultdict(list), defaultdict(list)
    for upper, lower in _overlaps(lines, graph.centres, pairs, half).tolist():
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
        joins[owners[is_left]],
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


def _half_width(centres: Complexes, pairs: IntArray, narrowest: float) -> float:
    lines, cells = _lines(centres[pairs]), np.arange(0, len(centres), 1 + len(centres) // SAMPLE)
    points = shapely.points(centres[cells].real, centres[cells].imag)
    room = np.full(len(cells), HALF_WIDTHS[1] / ROOM_TAKEN)
    point, line = shapely.STRtree(lines).query(points, "dwithin", room)
    is_other = (pairs[line] != cells[point, None]).all(axis=1)
    point, line = point[is_other], line[is_other]
    np.minimum.at(room, point, shapely.distance(points[point], lines[line]))
    half = max(HALF_WIDTHS[0], ROOM_TAKEN * float(np.percentile(room, CRAMPED)))
    apart = shapely.distance(*lines[_overlaps(lines, centres, pairs, half).T])
    fitting = float(apart[apart > 0].min(initial=np.inf)) / 2.4
    return min(half, fitting) if fitting > max(HALF_WIDTHS[0] / 2, half * narrowest) else half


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
