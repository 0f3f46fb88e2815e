"""Bends the straight lines of strokes into arcs."""

import numpy as np

from ..grids.grid import FloatArray, IntArray
from .strokes import Complexes, Strokes, point_on_arc, ranges

# Waves of no common length, in radians a cell, so that their sum never repeats.
WAVES = np.array([2.9 + 1.1j, -1.3 + 3.3j, 1.7 - 1.2j, 0.6 + 1.9j, 3.7 - 2.3j, -2.1 - 0.4j])
WAVER = 0.026  # of each wave, in cells


def rounded(strokes: Strokes, reach: float) -> Strokes:
    """Replace each corner with an arc that begins up to `reach` before it. Junctions stay put."""
    points, drawn, sweeps = strokes.complexes, strokes.drawn, strokes.sweeps()
    before, after, onward = np.roll(points, 1), np.roll(points, -1), np.roll(sweeps, -1)
    turns = np.angle(
        (after - points) * (points - before).conj() * np.exp(-0.5j * (sweeps + onward))
    )
    _, places, counts = np.unique(points.round(4), return_inverse=True, return_counts=True)
    corners = drawn & np.roll(drawn, -1) & (abs(turns) > 0.2) & (counts[places] == 1)

    arriving, leaving = (np.maximum(abs(points - other), 1e-9) for other in (before, after))
    cut = corners * np.minimum(reach, np.minimum(arriving, leaving) / 2)
    first = point_on_arc(before, points, sweeps, 1 - cut / arriving)
    last = point_on_arc(points, after, onward, cut / leaving)
    sweep = turns + cut * (sweeps / arriving + onward / leaving)
    bends = np.zeros(len(points)) if strokes.bends is None else strokes.bends
    # Where two corners share a line equally, nothing of it is left.
    keep = np.stack([~drawn | (abs(first - np.roll(last, 1)) > 1e-6), corners], axis=1)
    keep[:, 0] |= ~corners
    starts = np.append(0, keep.sum(axis=1).cumsum())[strokes.starts]
    radii = np.stack([bends, _radii(first, last, sweep)], axis=1)
    return _strokes_from(np.stack([first, last], axis=1)[keep], starts, radii[keep])


def flowing(strokes: Strokes) -> Strokes:
    """Return curves through the strokes' points, with an arc from each to the next."""
    points, drawn = strokes.complexes, strokes.drawn
    before, inner = np.roll(points, 1), drawn & np.roll(drawn, -1)
    turns = np.angle((np.roll(points, -1) - points) * (points - before).conj()) * inner
    sweeps = ((turns + np.roll(turns, 1)) / 2).clip(-1, 1)
    return strokes._replace(bends=_radii(before, points, sweeps) * drawn)


def wavered(points: Complexes, seed: int) -> Complexes:
    """Shift points a little. A shift depends only on the place, so lines that met still meet."""
    phases = [(seed >> 5 * wave & 31) / 5 for wave in range(len(WAVES))]
    waves = zip(WAVES, phases, 1j ** np.arange(len(WAVES)), strict=True)
    return points + sum(WAVER * way * np.sin((points * wave).real + at) for wave, at, way in waves)


def jittered(strokes: Strokes, seed: int) -> Strokes:
    """Return the strokes as if drawn by hand."""
    points, drawn = strokes.complexes, strokes.drawn
    before = np.roll(points, 1)
    pieces = np.where(drawn, np.maximum(1, np.rint(abs(points - before))), 1).astype(np.intp)
    line, reached = ranges(0 * pieces + 1, pieces + 1)
    arcs = before[line], points[line], strokes.sweeps()[line]
    heads, middles = (
        wavered(point_on_arc(*arcs, (reached - back) / pieces[line]), seed) for back in (0, 0.5)
    )
    tails = np.roll(heads, 1)
    sweep = 2 * np.angle((heads - middles) * (middles - tails).conj())
    starts = np.append(0, pieces.cumsum())[strokes.starts]
    return _strokes_from(heads, starts, _radii(tails, heads, sweep) * drawn[line])


def _radii(tails: Complexes, heads: Complexes, sweeps: FloatArray) -> FloatArray:
    """Return the radii of arcs that turn through these angles, or 0 for one that is nearly
    straight.
    """
    bent = abs(sweeps) > 0.02
    return np.asarray(
        np.divide(abs(heads - tails), 2 * np.sin(sweeps / 2), np.zeros(len(bent)), where=bent)
    )


def _strokes_from(points: Complexes, starts: IntArray, bends: FloatArray) -> Strokes:
    return Strokes(points.view(np.float64).reshape(-1, 2), starts, bends)
