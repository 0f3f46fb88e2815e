"""A picture's inks under a fitted wall grid."""

from typing import Any, NamedTuple

import numpy as np

from ...grids.grid import FloatArray
from .tones import Inks
from .wall_grid import WallGrid


class InkedGrid(NamedTuple):
    """A picture's inks and the wall grid fitted to them.

    Places count from one beyond the top left of the grid's box.
    """

    inks: Inks
    wall_grid: WallGrid
    shrink: int  # how many of the inks' pixels make one of the wall grid's
    wall: Any

    @property
    def shape(self) -> tuple[int, int]:
        height, width = (self.wall_grid.box[1] - self.wall_grid.box[0]).astype(int)
        return height + 2, width + 2

    @property
    def pitch(self) -> float:
        """A cell's shorter side, in the inks' pixels."""
        return float(np.hypot(*self.wall_grid.basis.T).min()) * self.shrink

    @property
    def thickness(self) -> float:
        """A wall's thickness, in cells."""
        return float(self.inks.widths[:, 0].min()) / self.pitch

    @property
    def clear(self) -> float:
        """How far from a cell's middle one may look, and be sure to meet no wall."""
        return float(np.clip(0.33 - self.thickness / 2, 0.05, 0.25))

    def pixels(self, places: Any) -> FloatArray:
        """Where these places lie in the inks' pixels."""
        return self.wall_grid.pixels(places + self.wall_grid.box[0] - 1) * self.shrink

    def sample(self, image: Any, shape: Any, offset: Any, downs: Any, acrosses: Any) -> Any:
        """Sample an image round one point in each place, as (*shape, downs, acrosses).

        A list of places may stand for the shape.
        """
        places = np.argwhere(np.ones(shape)) if isinstance(shape, tuple) else shape
        wall_grid = self.wall_grid
        if image is not self.wall:
            wall_grid = wall_grid._replace(
                origin=wall_grid.origin * self.shrink, basis=wall_grid.basis * self.shrink
            )
        found = wall_grid.sample(image, places + wall_grid.box[0] - 1 + offset, downs, acrosses)
        return found.reshape(*shape, *found.shape[1:]) if isinstance(shape, tuple) else found
