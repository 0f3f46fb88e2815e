"""Folds a cube's net round a solid block, with its walls outside.

The block runs from 0 to its edge along x (to the right), y (to the back) and z (up). Lengths are
in cells.
"""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType

from ..drawing.footprints import rings
from ..grids.cube import IN_NET
from ..grids.grid import FloatArray

X, Y, Z = np.eye(3)
# For each face, where the page's right and the page's up point once the net is folded.
AXES = (X, Y), (-Y, Z), (X, Z), (Y, Z), (X, -Z), (X, -Y)
# Powers of two, so that what two faces put at their edge coincides exactly, even in an STL.
SNAP = 2**-12  # corners are moved to multiples of this
RIM = 2**-8  # the strip along a face's edge that is drawn out to meet the next face's walls


class Block(NamedTuple):
    edge: int

    def body(self) -> Any:
        return Manifold.cube((self.edge,) * 3)

    def stand(self, at: complex) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Return where a point of the net lies, which way is up there, and the page's right."""
        offsets = at - self.edge * (IN_NET @ (1j, 1) + 0.5 + 0.5j)
        face = int(np.maximum(abs(offsets.real), abs(offsets.imag)).argmin())
        frame = self._frame(face)
        return frame @ (offsets[face].real, -offsets[face].imag, 0, 1), frame[:, 2], frame[:, 0]

    def _frame(self, face: int) -> FloatArray:
        """Return the (3, 4) transform that lays a plane, by its origin, on a face's middle."""
        outward = np.cross(*AXES[face])
        return np.column_stack([*AXES[face], outward, self.edge * (1 + outward) / 2])

    def raised(self, area: Any, height: float) -> Any:
        """Return an area of the net as a solid that stands this high on the block.

        What reaches an edge goes on by its own height, and so meets the next face's in a corner.
        """
        height, prisms = max(1, round(height / SNAP)) * SNAP, []
        for face, middle in enumerate(self.edge * (IN_NET[:, ::-1] + 0.5)):
            centred = shapely.transform(area, lambda points, by=middle: (points - by) * (1, -1))
            outlines = [ring[::-1] for ring in rings(self._drawn_out(centred, height).normalize())]
            if outlines:  # it begins within the block, so that they join into one body
                prism = CrossSection(outlines).extrude(height + RIM).translate((0, 0, -RIM))
                prisms.append(prism.transform(self._frame(face)))
        return Manifold.batch_boolean(prisms, OpType.Add)

    def _drawn_out(self, area: Any, by: float) -> Any:
        """Return the part of an area that is on a face round the origin, with its rim widened."""
        half = self.edge / 2
        lines = np.array([-half, RIM - half, half - RIM, half])
        moved = lines + np.array([-by, 0, 0, by])
        spans = np.column_stack([lines[:-1], lines[1:]])
        boxes = [shapely.box(x[0], y[0], x[1], y[1]) for x, y in product(spans, repeat=2)]
        parts = shapely.get_parts(shapely.intersection(area, boxes, grid_size=SNAP))
        parts = shapely.transform(parts, lambda points: np.interp(points, lines, moved))
        return shapely.union_all(parts[shapely.area(parts) > 0], grid_size=SNAP).simplify(0)
