"""Rolls a maze that wraps at its sides into an upright tube, with its walls outside.

The tube's own surface is as long as the flat maze is wide. Its axis is z, and the maze's top row is
at the top. Lengths are in cells.
"""

from math import ceil, floor, pi, sqrt, tau
from typing import Any, NamedTuple

import numpy as np
import shapely.affinity
from manifold3d import CrossSection, Manifold

from ..drawing.footprints import TOLERANCE, rings
from ..grids.grid import FloatArray

FEWEST_FACETS = 96
SNAP = 2**-16  # corners are moved to multiples of this, so that those on the seam meet exactly


class Cylinder(NamedTuple):
    round: float  # the distance after which the flat maze repeats
    top: float  # the flat maze's y at each end of the tube
    bottom: float

    @property
    def radius(self) -> float:
        return self.round / tau

    def place(self, x: Any, y: Any, height: Any) -> FloatArray:
        """Return where points of the flat maze lie, at a height above the tube's surface."""
        turned = (self.radius + height) * np.exp(1j * x / self.radius).round(12)
        return np.stack([turned.real, turned.imag, self.bottom - y], axis=-1)

    def unrolled(self, triangles: FloatArray) -> FloatArray:
        """Return (n, 3, 3) corners as they would lie flat, with no triangle split by the seam."""
        turned = triangles[..., 0] + 1j * triangles[..., 1]
        x = np.unwrap(np.angle(turned)) * self.radius
        return np.stack([x, triangles[..., 2], abs(turned) - self.radius], axis=-1)

    def folded(self, area: Any) -> Any:
        """Return an area with what lies past either side brought in at the other."""
        left, _, right, _ = area.bounds
        turns = range(floor(left / self.round), ceil(right / self.round))
        copies = [shapely.affinity.translate(area, -turn * self.round) for turn in turns]
        sheet = shapely.box(0, self.top - 1, self.round, self.bottom + 1)
        return shapely.union_all(shapely.intersection(copies, sheet), grid_size=SNAP)

    def tube(self, low: float, high: float) -> Any:
        """Return the whole tube between two heights above its surface."""
        facets = max(FEWEST_FACETS, 4 * ceil(pi / 4 * sqrt(self.radius / TOLERANCE)))
        outer, inner = (CrossSection.circle(self.radius + h, facets) for h in (high, low))
        return (outer - inner).extrude(self.bottom - self.top)

    def raised(self, area: Any, low: float, high: float) -> Any:
        """Return the part of that tube which lies under an area of the flat maze.

        Only the tube has to be round. Each quarter of the area becomes a cutter with flat sides,
        which reaches from near the axis to well outside.
        """
        if area.is_empty:
            return Manifold()
        area, quarter = self.folded(area), self.round / 4
        near, far = (self.radius + low) / 2 - self.radius, self.radius + 2 * high
        cutters = []
        for left in np.arange(4) * quarter:
            part = area & shapely.box(left, self.top - 1, left + quarter, self.bottom + 1)
            outlines = [ring * (1, -1) for ring in rings(part.buffer(0).normalize())]
            if not outlines:
                continue
            flat = CrossSection(outlines).extrude(far - near)
            cutters.append(flat.warp_batch(lambda p: self.place(p[:, 0], -p[:, 1], near + p[:, 2])))
        return sum(cutters, Manifold()) ^ self.tube(low, high)
