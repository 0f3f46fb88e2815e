"""Where passages cross, on a square grid. The upper four bits of `passages` are tunnels."""

import numpy as np

from ..errors import KuwindaError
from ..grids.grid import ByteArray, IntArray

NORTH, EAST, SOUTH, WEST = 16, 32, 64, 128
VERTICAL, HORIZONTAL = 5, 10  # the passages of a bridge


def crossings(passages: ByteArray) -> tuple[IntArray, IntArray]:
    """The (n, 2) cells that a tunnel goes under, and each one's step east or south."""
    eastward, southward = np.argwhere(passages & EAST), np.argwhere(passages & SOUTH)
    steps = np.repeat([(0, 1), (1, 0)], (len(eastward), len(southward)), axis=0)
    return np.concatenate([eastward, southward]) + steps, steps


def check_tunnels(passages: ByteArray) -> None:
    """Check that each tunnel has two mouths, and a straight passage across it."""
    wide = np.pad(passages, 2)
    for lines, onward, back, bridge in (
        (wide, SOUTH, NORTH, HORIZONTAL),
        (wide.T, EAST, WEST, VERTICAL),
    ):
        leaves, arrives = lines[:-2] & onward != 0, lines[2:] & back != 0
        if ((leaves != arrives) | leaves & (lines[1:-1] != bridge)).any():
            raise KuwindaError("one of its tunnels does not go under a straight passage")


def refuse_crossings(passages: ByteArray) -> None:
    if passages.max(initial=0) > 15:
        raise KuwindaError(
            "flat tiles cannot hold crossings; use no `weave`, or a picture or JSON", "weave"
        )
