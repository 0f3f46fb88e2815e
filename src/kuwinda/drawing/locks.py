"""Keys and doors. A pair shares a shape as well as a colour, so that it matches in grey too."""

import numpy as np

from ..grids.figures import CIRCLE, STAR
from ..recipes.colors import Rgba
from .strokes import Complexes


def _polygon(corners: int, turn: float = 0) -> Complexes:
    return np.asarray(-1j * np.exp(2j * np.pi * (np.arange(corners) + turn) / corners))


def _heart() -> Complexes:
    t = np.angle(CIRCLE)
    y = 13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
    return np.asarray((16 * np.sin(t) ** 3 - 1j * (y + 1.5)) / 16)


def _moon() -> Complexes:
    sweep = np.exp(1j * np.linspace(0, np.pi, 16))
    return np.asarray(np.append(1j * sweep, (0.15 * -sweep.imag + 1j * sweep.real)[::-1]) + 0.45)


CROSS = np.outer([1, 1j, -1, -1j], [0.33 - 0.33j, 0.95 - 0.33j, 0.95 + 0.33j]).ravel()

# Each runs clockwise and is about 1 in radius. The colours are Okabe and Ito's, darkened.
PAIRS: list[tuple[Complexes, Rgba]] = [
    (0.9 * _polygon(32), (0, 114, 178, 255)),
    (1.15 * _polygon(3) + 0.2j, (204, 121, 0, 255)),
    (2.6 * STAR, (0, 135, 95, 255)),
    (1.1 * _polygon(4, 0.5), (120, 70, 170, 255)),
    (_heart(), (196, 60, 130, 255)),
    (CROSS, (110, 75, 40, 255)),
    (_moon(), (40, 150, 190, 255)),
    (_polygon(4).real * 0.7 + _polygon(4).imag * 1.1j, (85, 85, 85, 255)),
]

# These lie within a circle of radius 1.
BLADE = np.array([-0.45, 0.95, 0.95, 0.77, 0.77, 0.62, 0.62, 0.44, 0.44, -0.45]) + 1j * np.array(
    [-0.09, -0.09, 0.36, 0.36, 0.11, 0.11, 0.36, 0.36, 0.11, 0.11]
)
DOOR = np.append(
    0.66 * np.exp(1j * np.linspace(np.pi, 2 * np.pi, 17)) - 0.3j, [0.66 + 0.75j, -0.66 + 0.75j]
)


def key_outlines(shape: Complexes) -> list[Complexes]:
    """Return a key whose bow is the shape."""
    return [0.52 * shape - 0.42, BLADE]


def door_outlines(shape: Complexes) -> list[Complexes]:
    """Return a door with the shape cut out of it."""
    return [DOOR, (0.46 * shape - 0.03j)[::-1]]
