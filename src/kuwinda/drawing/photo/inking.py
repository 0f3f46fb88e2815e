"""Decides how far each wall of a photo's maze swells. Lengths are in cell sizes."""

import numpy as np

from ...grids.grid import FloatArray
from ...masks.photo.filters import PIXELS, blurred, sampled
from .wires import Wires, facing

FINEST = 0.145  # the width of a wall, against a passage's
DARKEST = 0.78  # the share of the paper that ink would cover, if there were room
GAMMA = 1.25  # lightens the middle tones, which keeps heavy lines off a cheek
WIDEST = 1.3  # from a wall's middle to a passage's in the dark, against a passage's width
REACH = 1.6  # the same, beyond which a passage is not looked for
TAPER = 0.2  # of a wall's width, at its loose end and before that is smoothed
SAMPLING = 0.02  # by which a wall may be nearer to a passage than any two of their points are
PROOFS, GAIN = 3, 0.7  # how often the ink is compared with the photo; the share of an error mended
SQUINT = 0.75  # the blur through which they are compared
EVENNESS = 12  # how often the errors are then smoothed


def half_widths(walls: Wires, middles: Wires, dark: FloatArray, clear: float) -> FloatArray:
    """Return half of the wall's width at each of its points: as `dark` asks, if it fits.

    Walls crowd in some places and leave holes in others, so the widths are corrected from proofs.
    """
    one, other = facing(walls, middles, REACH * clear)
    free = np.full(len(walls.points), REACH * clear)
    np.minimum.at(free, one, abs(walls.points[one] - middles.points[other]))
    room = free - clear / 2 - SAMPLING
    usual = free.clip(max=WIDEST * clear)  # or a junction, which has more room, would be a blot
    usual[(walls.degrees == 1) & walls.is_free] *= TAPER

    def smoothed(values: FloatArray, times: int, most: FloatArray | float = np.inf) -> FloatArray:
        for _ in range(times):
            beside = walls.mean_over_links(values[walls.far])
            values = np.minimum(most, (values + 2 * beside) / 3)
        return values

    def fitted(shares: FloatArray) -> FloatArray:
        return smoothed(np.minimum(room, shares * usual), 3, room)

    rows, columns = (PIXELS * np.stack([walls.points.imag, walls.points.real])).astype(np.intp)
    pixels = np.ravel_multi_index((rows, columns), dark.shape, mode="clip")
    reaches = PIXELS**2 * walls.is_free * walls.degrees * walls.link_lengths()
    wanted = DARKEST * dark**GAMMA
    shares = sampled(wanted, walls.points)
    for _ in range(PROOFS):
        ink = np.bincount(pixels, reaches * fitted(shares).clip(FINEST * clear / 2), dark.size)
        errors = blurred(wanted - ink.reshape(dark.shape), SQUINT).take(pixels)
        errors = smoothed(errors, EVENNESS)  # along the walls, or they would be strings of beads
        shares = (shares + GAIN * walls.is_free * errors).clip(0, 1)
    return fitted(shares)
