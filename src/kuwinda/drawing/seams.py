"""Shows where a maze's passages wrap round: by the same numbered disc at both edges."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..analysis.tiles import STEPS
from ..grids import Cell
from ..grids.figures import CIRCLE
from ..grids.grid import FloatArray
from ..recipes.values import Rgba
from .layers import SEAMS, Item, Label, Layer
from .lettering import CAPITAL
from .look import Look
from .strokes import Complexes, Strokes, split_after

NORTH, EAST, SOUTH, WEST = range(4)
RADIUS = 0.45  # of a disc, in cell sizes
RING = 0.05  # the width of its rim
STANDOFF = 0.4  # from the edge to its centre, so that it stops up the gap
NUMBER_SIZE = 0.6  # of the font, for one digit
NUMBER_ROOM = 1.02  # shared among more digits
SMALLEST_NUMBER = 2  # pixels or points; a smaller one is left out
# Pale, so that a dark number shows on each whatever the theme. They only help to find a pair.
TINTS: tuple[Rgba, ...] = (
    (255, 224, 102, 255),
    (150, 210, 255, 255),
    (170, 230, 160, 255),
    (255, 184, 208, 255),
    (255, 196, 134, 255),
    (208, 190, 255, 255),
)
INK: Rgba = (32, 32, 32, 255)
WHITE: Rgba = (255, 255, 255, 255)


class Seams(NamedTuple):
    """The gaps where passages cross a seam. Each two in turn are the ends of one passage."""

    gaps: list[Door]

    @property
    def centres(self) -> Complexes:
        return np.array([complex(*gap.middle + STANDOFF * gap.outward) for gap in self.gaps])

    def outlines(self) -> Strokes:
        return _discs(self.centres, RADIUS)

    def corners(self) -> Complexes:
        """Return enough points to give the bounding box of the discs."""
        return np.add.outer(self.centres, [-RADIUS * (1 + 1j), RADIUS * (1 + 1j)]).ravel()

    def items(self, look: Look) -> Iterator[Item]:
        """Yield the discs, and then their numbers."""
        centres, pairs = self.centres, np.arange(len(self.gaps)) // 2
        tints = (WHITE,) if look.is_colorless else TINTS
        yield Layer(SEAMS, [self.outlines()], INK, fill="nonzero")
        for index, tint in enumerate(tints[: pairs[-1] + 1]):
            discs = _discs(centres[pairs % len(tints) == index], RADIUS - RING)
            yield Layer(SEAMS, [discs], tint, fill="nonzero")
        for centre, number in zip(centres.tolist(), map(str, (pairs + 1).tolist()), strict=True):
            size = min(NUMBER_SIZE, NUMBER_ROOM / len(number))
            if size * look.cell_size >= SMALLEST_NUMBER:
                yield Label(SEAMS, number, centre + 0.5j * CAPITAL * size, size, INK)


def find_seams(layout: Layout) -> Seams | None:
    """Return the gaps down the sides and then those along the top, or None if there are none."""
    last_row, last_column = layout.grid.height - 1, layout.grid.width - 1
    gaps = []
    for row in np.flatnonzero(layout.passages[:, 0] & 1 << WEST).tolist():
        gaps += [_gap((row, 0), WEST), _gap((row, last_column), EAST)]
    for column in np.flatnonzero(layout.passages[0] & 1 << NORTH).tolist():
        gaps += [_gap((0, column), NORTH), _gap((last_row, column), SOUTH)]
    return Seams(gaps) if gaps else None


def _gap(cell: Cell, direction: int) -> Door:
    outward = np.array(STEPS[direction][::-1], np.float64)
    return Door(cell, direction, np.add(cell[::-1], 0.5) + outward / 2, outward)


def _discs(centres: Complexes, radius: float) -> Strokes:
    return Strokes.through([*centres[:, None] + radius * CIRCLE])


def split_at_seams(points: FloatArray) -> list[FloatArray]:
    """Split a line from cell to cell into pieces that run out to the edge and in from the other."""
    moves = np.diff(points, axis=0)
    over = np.flatnonzero(abs(moves).max(axis=1) > 1.5)
    return split_after(points, over, -np.sign(moves[over]) / 2)
