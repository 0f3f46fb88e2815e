"""The hedge that a worksheet's paths are cut through. Lengths are in ems."""

from itertools import pairwise
from random import Random

import numpy as np

from ..strokes import Complexes

BUMP, BULGE = 1.7, 0.42  # the length and the height of each curve of its edge
LEAF_SPACING = 1.9
ALONG = np.linspace(0, 1, 7)
LEAF = 0.32 * np.array(
    [-1 - 0.5j, -0.7 + 0.2j, -0.1 + 0.1j, -0.3j, 0.1 + 0.1j, 0.7 + 0.2j, 1 - 0.5j]
)


def hedge_outline(low: complex, high: complex) -> Complexes:
    """Return, as one row, a bumpy line round the rectangle between two corners."""
    corners = low, complex(high.real, low.imag), high, complex(low.real, high.imag), low
    sides = []
    for tail, head in pairwise(corners):
        count = max(1, round(abs(head - tail) / BUMP))
        step = (head - tail) / count
        bump = step * (1 - np.cos(np.pi * ALONG)) / 2 - 1j * step / abs(step) * BULGE * np.sin(
            np.pi * ALONG
        )
        sides.append((tail + step * np.arange(count)[:, None] + bump).ravel())
    return np.concatenate(sides)[None]


def leaves(low: complex, high: complex) -> Complexes:
    """Return small marks, one to a row, that are scattered between two corners.

    They fall alike in every hedge of one size, so a book's file can hold them once.
    """
    random = Random(0)
    across = np.arange(low.real + 0.8, high.real - LEAF_SPACING / 2 - 0.5, LEAF_SPACING)
    down = np.arange(low.imag + 0.7, high.imag - 0.5, LEAF_SPACING * 0.8)[:, None]
    spots = (across + np.arange(len(down))[:, None] % 2 * LEAF_SPACING / 2 + 1j * down).ravel()
    drift = [complex(random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3)) for _ in spots]
    return np.asarray((spots + drift)[:, None] + LEAF)
