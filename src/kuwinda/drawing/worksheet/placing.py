"""Spreads a worksheet's boxes, signs and ways over a page. Lengths are in ems."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

import numpy as np

from ...puzzles.practice.spacing import EXIT_WIDTH, GAP, HUG, RUN, Spacing, Thing, Way
from ..corridors import on_curves
from ..strokes import Complexes

BOX_HEIGHT, SIGN_HEIGHT, WAY_WIDTH = 1.7, 1.25, 1.05
ROW = BOX_HEIGHT + HUG + SIGN_HEIGHT + RUN
HEAD = 2.9  # above the first row's middle, for the way in
FOOT = 0.3  # more than a row, down to the last exits
STRETCH = 0.6  # the share of any spare width that goes evenly to all gaps
POINTS = 14  # of a way, of which four are not on its curve
ALONG = np.linspace(0, 1, POINTS - 4)


class Places(NamedTuple):
    """The middles of things, and the curves of the ways from middle to middle."""

    stops: dict[int, complex]
    signs: dict[Way, complex]
    ways: dict[Way, Complexes]


def least_height(spacing: Spacing) -> float:
    return HEAD + ROW * spacing.row(max(spacing.stops)) + FOOT + EXIT_WIDTH / 2


def place(spacing: Spacing, size: complex, random: Random) -> Places:
    """Spread it all over a size that is at least the least, a little unevenly."""
    xs = _stops_across(spacing, size.real, random)
    _bring_signs_to_boxes(spacing, xs, size.real)
    last = spacing.row(max(spacing.stops))
    pitch = ROW + (size.imag - least_height(spacing)) / last
    stops = {
        stop: complex(xs[stop], HEAD + spacing.row(stop) * pitch + drift)
        for stop, drift in _drifts(spacing, xs, min(0.9, (pitch - ROW) / 3), random).items()
    }
    controls = np.array([_way(spacing, way, stops, xs.get(way), random) for way in spacing.signs])
    signs = dict(zip(spacing.signs, controls[:, 0].tolist(), strict=True))
    stubs = [_stub(spacing, way, stops[way[0]], sign) for way, sign in signs.items()]
    curves = np.hstack([stubs, on_curves(controls, ALONG), [[stops[to]] for _, to in signs]])
    return Places(stops, signs, dict(zip(spacing.signs, curves, strict=True)))


def _drifts(
    spacing: Spacing, xs: Mapping[Thing, float], most: float, random: Random
) -> dict[int, float]:
    """Return how far below its row each stop is. Those that are close stay nearly level."""
    drifts: dict[int, float] = {}
    last, widest = spacing.row(max(spacing.stops)), max(spacing.signs.values())
    for stop in sorted(spacing.stops):
        row, left = spacing.row(stop), stop - 1
        drift = FOOT if row == last else random.uniform(-most * (row > 0), most)
        if left in drifts and spacing.row(left) == row:
            free = xs[stop] - xs[left] - spacing.half[stop] - spacing.half[left] - 2 * widest
            step = 0.2 + 0.4 * max(0, free - RUN)
            drift = min(max(drift, drifts[left] - step), drifts[left] + step)
        drifts[stop] = drift
    return drifts


def _stops_across(spacing: Spacing, width: float, random: Random) -> dict[Thing, float]:
    """Put each stop as near to its column as the others allow. Signs are left to the left."""
    stretch = 1 + STRETCH * (width / spacing.least_width - 1)
    lefts, rights = spacing.lefts(stretch), {t: width - spacing.half[t] for t in spacing.order}
    for thing in reversed(spacing.order):
        for other, apart in spacing.before[thing]:
            rights[other] = min(rights[other], rights[thing] - stretch * apart)
    xs: dict[Thing, float] = {}
    for thing in spacing.order:
        bounds = (xs[other] + stretch * apart for other, apart in spacing.before[thing])
        low, high = max([spacing.half[thing], *bounds]), rights[thing]
        share = spacing.column[thing] / (2 * spacing.columns - 1)
        even = width * (share + random.uniform(-0.1, 0.1) / spacing.columns)
        wanted = (even + lefts[thing] + (high - lefts[thing]) * share) / 2
        if thing in spacing.exits and share in (0, 1):
            wanted = width * share
        xs[thing] = low if isinstance(thing, tuple) else min(max(wanted, low), high)
    return xs


def _bring_signs_to_boxes(spacing: Spacing, xs: dict[Thing, float], width: float) -> None:
    half = spacing.half
    highs = {thing: width - half[thing] for thing in spacing.order}
    for thing in reversed(spacing.order):
        if isinstance(thing, tuple):
            box, to = thing
            side = 1 if xs[to] > xs[box] else -1
            wanted = xs[box] + side * max(half[thing] + GAP / 2, half[box] - 0.5)
            bounds = (xs[other] + apart for other, apart in spacing.before[thing])
            xs[thing] = min(max([wanted, half[thing], *bounds]), highs[thing])
        for other, apart in spacing.before[thing]:
            highs[other] = min(highs[other], xs[thing] - apart)


def _stub(spacing: Spacing, way: Way, box: complex, sign: complex) -> list[complex]:
    """Return the points from a box's middle to its sign, across where the two are nearest."""

    def toward(point: complex, middle: complex, half: float) -> complex:
        reach = max(0, half - WAY_WIDTH * 0.6)
        return middle + min(max((point - middle).real, -reach), reach)

    entry = toward(box, sign, spacing.half[way])
    return [box, toward(entry, box, spacing.half[way[0]]), entry]


def _way(
    spacing: Spacing, way: Way, stops: Mapping[int, complex], x: float | None, random: Random
) -> list[complex]:
    """Return the Bézier curve from a sign's middle into the next stop. A level way has no `x`."""
    (box, to), half, bow = way, spacing.half, random.uniform(-1, 1)
    here, there = stops[box], stops[to]
    side = 1 if there.real > here.real else -1
    if x is None:
        sign, end = here + side * (half[box] + HUG + half[way]), there - side * (half[to] - 0.3)
        run = abs(end.real - sign.real)
        arm, lift = side * run / 2, 1j * bow * min(0.8, max(0, run - half[way] - 2 * RUN))
        return [sign, sign + arm + lift, end - arm / 2 + lift / 2, end]
    down = 1j if there.imag > here.imag else -1j
    sign = complex(x, here.imag) + down * (BOX_HEIGHT / 2 + HUG + SIGN_HEIGHT / 2)
    inset = min(max(0.55, half[to] - 0.9), abs(there.real - x))
    end = there - side * inset - down * (BOX_HEIGHT / 2 - 0.4)
    across, along = (end - sign).real, 1j * (end - sign).imag
    if abs(along) > 3.2 and bow > -0.4:  # an S, where there is room for one
        return [sign, sign + 0.9 * along, end - 0.9 * along, end]
    return [sign, sign + 0.8 * across, end - 0.8 * along, end]
