"""Shows where a maze's passages wrap round: by the same numbered disc at both edges."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids.cube import Cube
from ..grids.figures import CIRCLE
from ..grids.graph import Graph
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
SMALLEST_EDGE = 7  # cells; a smaller cube has smaller discs, so that they fit on its tabs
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
    standoff: float  # from a gap to its disc's centre

    @property
    def centres(self) -> Complexes:
        centres = np.array(
            [complex(*gap.middle + self.standoff * gap.outward) for gap in self.gaps]
        )
        # In a corner of a cube's net, the two ends of a passage share one disc.
        pairs = centres.reshape(-1, 2)
        is_one = abs(np.diff(pairs)) < 2 * RADIUS * self.scale
        return np.where(is_one, pairs.mean(axis=1, keepdims=True), pairs).ravel()

    def crossed(self, cells: IntArray) -> dict[int, tuple[Door, Door]]:
        """Return the gaps by which a path leaves and comes back, by the number of that move."""
        pairs = {(gap.cell, self.gaps[n ^ 1].cell): n for n, gap in enumerate(self.gaps)}
        at_gap = np.isin(cells[:-1] @ (1, 1j), [complex(*gap.cell) for gap in self.gaps])
        moves = np.flatnonzero(at_gap).tolist()
        found = {n: pairs.get((tuple(cells[n]), tuple(cells[n + 1]))) for n in moves}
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
        numbers = dict(zip(centres.tolist(), map(str, (pairs + 1).tolist()), strict=True))
        for centre, number in numbers.items():
            size = self.scale * min(NUMBER_SIZE, NUMBER_ROOM / len(number))
            if size * look.cell_size >= SMALLEST_NUMBER:
                yield Label(SEAMS, number, centre + 0.5j * CAPITAL * size, size, INK)


def find_seams(layout: Layout) -> Seams | None:
    """Return the gaps in the order of their numbers, or None if there are none."""
    grid = layout.grid
    if isinstance(grid, Cube):
        graph, scale = grid.graph(), min(1, grid.edge / SMALLEST_EDGE)
        sides = grid.cut_sides[layout.open_sides(graph)[grid.cut_sides[:, 0]]].ravel()
        # These discs are wholly outside, so that no part of one is left on the cube.
        return Seams(_gaps(graph, sides), scale, RADIUS * scale) if len(sides) else None
    return _round_a_sheet(layout)


def _round_a_sheet(layout: Layout) -> Seams | None:
    """Return the gaps down the sides and then those along the top."""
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
    is_long = abs(np.diff(side_ends(graph, sides), axis=0)).min() > 2 * RADIUS
    # Short sides may face into the same notch, so their discs sit in the gaps.
    return Seams(_gaps(graph, sides), *((1, STANDOFF) if is_long else (SMALL, 0)))


def _gaps(graph: Graph, sides: IntArray) -> list[Door]:
    cells = map(tuple, graph.grid.cells_at(graph.places[graph.cell[sides]]).tolist())
    return [*map(gap_between, cells, graph.direction[sides].tolist(), *side_ends(graph, sides))]


def _discs(centres: Complexes, radius: float) -> Strokes:
    return Strokes.from_rows(centres[:, None] + radius * CIRCLE)
