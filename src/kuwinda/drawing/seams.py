"""Shows where a maze's passages wrap round: by the same numbered disc at both edges."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids.figures import CIRCLE
from ..grids.grid import IntArray
from ..recipes.colors import Rgba
from .layers import SEAMS, Item, Label, Layer
from .lettering import CAPITAL
from .look import Look
from .strokes import Complexes, Strokes
from .walls import gap_between, side_ends

RADIUS = 0.45  # of a disc, in cell sizes
RING = 0.05  # the width of its rim
STANDOFF = 0.4  # from the edge to its centre, so that it stops up the gap
SMALL = 0.55  # of the usual size, for a disc that sits in a short side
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
    scale: float  # of the discs

    @property
    def centres(self) -> Complexes:
        standoff = STANDOFF * (self.scale == 1)  # short sides may face into the same notch
        return np.array([complex(*gap.middle + standoff * gap.outward) for gap in self.gaps])

    def crossed(self, cells: IntArray) -> dict[int, tuple[Door, Door]]:
        """Return the gaps by which a path leaves and comes back, by the number of that move."""
        pairs = {(gap.cell, self.gaps[n ^ 1].cell): n for n, gap in enumerate(self.gaps)}
        jumps = np.flatnonzero(abs(np.diff(cells, axis=0)).max(axis=1) > 1).tolist()
        found = {n: pairs.get((tuple(cells[n]), tuple(cells[n + 1]))) for n in jumps}
        return {n: (self.gaps[at], self.gaps[at ^ 1]) for n, at in found.items() if at is not None}

    def outlines(self) -> Strokes:
        return _discs(self.centres, RADIUS * self.scale)

    def corners(self) -> Complexes:
        """Return enough points to give the bounding box of the discs."""
        reach = (1 + 1j) * RADIUS * self.scale
        return np.append(self.centres - reach, self.centres + reach)

    def items(self, look: Look) -> Iterator[Item]:
        """Yield the discs, and then their numbers."""
        centres, pairs = self.centres, np.arange(len(self.gaps)) // 2
        tints = (WHITE,) if look.is_colorless else TINTS
        yield Layer(SEAMS, [self.outlines()], INK, fill="nonzero")
        for index, tint in enumerate(tints[: pairs[-1] + 1]):
            discs = _discs(centres[pairs % len(tints) == index], (RADIUS - RING) * self.scale)
            yield Layer(SEAMS, [discs], tint, fill="nonzero")
        for centre, number in zip(centres.tolist(), map(str, (pairs + 1).tolist()), strict=True):
            size = self.scale * min(NUMBER_SIZE, NUMBER_ROOM / len(number))
            if size * look.cell_size >= SMALLEST_NUMBER:
                yield Label(SEAMS, number, centre + 0.5j * CAPITAL * size, size, INK)


def find_seams(layout: Layout) -> Seams | None:
    """Return the gaps down the sides and then those along the top, or None if there are none."""
    grid, on_edge = layout.grid, layout.cells().copy()
    on_edge[1:-1, 1:-1] = False
    graph = grid.graph(on_edge)
    sides = graph.shared[(graph.is_seam & layout.open_sides(graph))[graph.shared]]
    rows = graph.places // grid.width
    is_top = rows[graph.beyond[sides]] > rows[graph.cell[sides]] + 1
    middles = side_ends(graph, sides).mean(axis=0)
    sides = sides[np.lexsort([np.where(is_top, middles.real, middles.imag), is_top])]
    sides = np.stack([sides, graph.twin[sides]], axis=1).ravel()
    if not len(sides):
        return None
    cells = map(tuple, grid.cells_at(graph.places[graph.cell[sides]]).tolist())
    tails, heads = side_ends(graph, sides)
    gaps = [*map(gap_between, cells, graph.direction[sides].tolist(), tails, heads)]
    return Seams(gaps, 1 if abs(heads - tails).min() > 2 * RADIUS else SMALL)


def _discs(centres: Complexes, radius: float) -> Strokes:
    return Strokes.from_rows(centres[:, None] + radius * CIRCLE)
