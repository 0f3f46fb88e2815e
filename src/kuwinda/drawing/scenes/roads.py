"""Paints a scene's paths, with what is on them and beside them."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ..layers import Item
from ..look import blend
from ..relaxing import near_pairs
from ..strokes import Complexes
from .brush import Brush
from .scene import Scene

EDGE = 0.6
VERGE = 0.3  # of a path's width, on each side
STIPPLE, DOT = 1.35, 0.33  # between the dots beside a path in line art, and their size


def _beside(paths: Complexes, aside: float | np.ndarray) -> Complexes:
    """Return each stretch of the paths as a row of two points, moved to its right."""
    tails, moves = paths[:, :-1].ravel(), np.diff(paths).ravel()
    return np.asarray((tails + aside * 1j * moves / abs(moves))[:, None] + moves[:, None] * [0, 1])


def _specks(paths: Complexes, width: float, random: Random) -> Complexes:
    asides = np.array([random.uniform(-0.33, 0.33) for _ in range(paths.size - len(paths))])
    return np.asarray(_beside(paths, width * asides)[::2, :1] + [0, 0.02])


def _dashes(paths: Complexes, width: float, random: Random) -> Complexes:
    return np.vstack([paths[:, 1:4], paths[:, 5:8]])


def _ripples(paths: Complexes, width: float, random: Random) -> Complexes:
    asides = np.array([random.uniform(-0.25, 0.25) for _ in range(paths.size - len(paths))])
    return _beside(paths, width * asides)[::3]


# Each gives faint lines to draw on the paths, and has the width of its pen against theirs.
PAVINGS = {"specks": (_specks, 0.08), "dashes": (_dashes, 0.06), "ripples": (_ripples, 0.06)}


def under_paths(brush: Brush, scene: Scene, paths: Complexes, width: float) -> Iterator[Item]:
    """Yield what sets the paths off from the ground. In line art a gap would look like one."""
    if brush.is_ink:
        yield brush.line(_stipple(paths, width)[:, None] + np.array([0, 0.02]), DOT, brush.ink)
    elif scene.verge:
        yield brush.line(paths, width * (1 + 2 * VERGE) + 2 * EDGE, scene.verge)


def _stipple(paths: Complexes, width: float) -> Complexes:
    reach, middles = width * (1 + VERGE / 2) + EDGE, paths.ravel()
    low, high = (complex(end(middles.real), end(middles.imag)) for end in (np.min, np.max))
    xs = np.arange(low.real - reach, high.real + reach, STIPPLE)
    ys = np.arange(low.imag - reach, high.imag + reach, 0.87 * STIPPLE)[:, None]
    dots = (xs + np.arange(len(ys))[:, None] % 2 * STIPPLE / 2 + 1j * ys).ravel()
    points = np.append(dots, middles)
    pairs = near_pairs(points, np.arange(len(dots)), np.arange(len(dots), len(points)), reach)
    gaps = np.full(len(dots), np.inf)
    np.minimum.at(gaps, pairs[0], abs(points[pairs[0]] - points[pairs[1]]))
    return np.asarray(dots[(gaps > width / 2 + EDGE + DOT) & (gaps < reach - width / 5)])


def paths_and_rooms(
    brush: Brush,
    scene: Scene,
    paths: Complexes,
    rooms: Sequence[Complexes],
    width: float,
    seed: int,
) -> Iterator[Item]:
    color, edge = (brush.paper, brush.ink) if brush.is_ink else scene.path
    yield brush.line(paths, width + 2 * EDGE, edge, "walls")
    yield brush.line(rooms, 2 * EDGE, edge, "walls")
    yield brush.line(paths, width, color, "paths")
    yield brush.fill(rooms, color, "paths")
    if scene.paving in PAVINGS and not brush.is_ink:
        marks, pen = PAVINGS[scene.paving]
        yield brush.line(marks(paths, width, Random(seed)), pen * width, blend(color, edge, 0.22))
