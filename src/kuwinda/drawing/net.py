"""What it takes to make a cube from its printed net: glue tabs, cut lines and fold lines.

Cuts are dashes and folds are dots, both in a pale colour, so that neither is taken for a wall.
"""

from typing import NamedTuple

import numpy as np

from ..grids.cube import CUTS, FOLDS, IN_NET, STEPS
from ..grids.figures import CIRCLE
from ..recipes.colors import Rgba
from .layers import CUT, FOLD, TABS, Layer
from .look import Look, blend
from .strokes import Complexes, Strokes

TAB = 0.15  # its depth, as a share of an edge
TAPER = 1.1  # of its depth, at each end, so that two tabs do not overlap inside a corner
TAB_SHADE = 0.09  # of the way from the background to the walls' colour
GUIDE: Rgba = (72, 150, 214, 255)
GUIDE_GREY = 0.5  # of the way from the background to the walls' colour, where there is no colour
PEN = 0.005  # of an edge, for a dash
DOT = 0.0065  # and for a dot's radius
DASHES, DOTS = 14, 24  # along an edge
DASH = 0.55  # of the distance from one to the next


class NetGuides(NamedTuple):
    """The guides for a cube with this many cells along an edge. Points are in cell sizes."""

    edge: int

    def _side(self, face: int, direction: int) -> Complexes:
        """Return the two ends of a face's side, clockwise."""
        middle = complex(*IN_NET[face, ::-1]) + 0.5 + 0.5j
        return np.asarray(self.edge * (middle + STEPS[direction] * np.array([1 - 1j, 1 + 1j]) / 2))

    def tabs(self) -> Complexes:
        """Return the four corners of each tab, clockwise from its base."""
        tails, heads = np.transpose([self._side(*tabbed) for tabbed, _ in CUTS])
        shape = np.array([0, TAB * (TAPER - 1j), 1 - TAB * (TAPER + 1j), 1])
        return np.asarray(tails[:, None] + (heads - tails)[:, None] * shape)

    def folds(self) -> Complexes:
        """Return the two ends of each fold: between two faces, and then at the base of a tab."""
        return np.array([self._side(*side) for side, _ in (*FOLDS, *CUTS)])

    def outline(self) -> Complexes:
        """Return the corners of the line to cut along, clockwise."""
        pieces = [*self.tabs(), *(self._side(*bare) for _, bare in CUTS)]
        line = [*pieces[0]]
        while len(line) < sum(len(piece) - 1 for piece in pieces):
            line += [*min(pieces, key=lambda piece: abs(piece[0] - line[-1]))[1:]]
        return np.array(line[: sum(len(piece) - 1 for piece in pieces)])

    def corners(self) -> Complexes:
        return self.outline()

    def layers(self, look: Look) -> list[Layer]:
        """Return the tabs, the dashes and the dots, which all go under the maze."""
        paper, pen = look.shade(0), PEN * self.edge * look.cell_size
        color = blend(paper, look.wall_color, GUIDE_GREY) if look.is_colorless else GUIDE
        tails, heads = self.folds().T
        dots: Complexes = np.linspace(tails, heads, DOTS + 1)[1:-1].reshape(-1, 1)
        # The cut goes just outside the walls, which would otherwise hide it.
        dashes = self._dashes((look.wall_width / 2 + pen) / look.cell_size)
        return [
            Layer(TABS, [Strokes.from_rows(self.tabs())], look.shade(TAB_SHADE), fill="nonzero"),
            Layer(CUT, [Strokes.from_rows(dashes)], color, pen),
            Layer(
                FOLD, [Strokes.from_rows(dots + DOT * self.edge * CIRCLE[::4])], color, 0, "nonzero"
            ),
        ]

    def plain_layers(self, look: Look) -> list[Layer]:
        """Return the cut and the folds as whole lines, for a machine to follow."""
        return [
            Layer(CUT, [Strokes.through([self.outline()])], look.wall_color, fill="nonzero"),
            Layer(FOLD, [Strokes.from_rows(self.folds())], look.wall_color),
        ]

    def _dashes(self, aside: float) -> Complexes:
        tails, dashes = self.outline(), []
        for tail, move in zip(tails, np.roll(tails, -1) - tails, strict=True):
            count = round(DASHES * abs(move) / self.edge)
            shares = (np.arange(count)[:, None] + 0.5 + np.array([-DASH, DASH]) / 2) / count
            dashes.append(tail + move * (shares - 1j * aside / abs(move)))
        return np.concatenate(dashes)
