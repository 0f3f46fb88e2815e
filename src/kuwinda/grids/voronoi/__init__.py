"""Uneven cells, like cobbles, which follow from the seed and can fit an outline."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ...errors import KuwindaError
from ...limits import VORONOI_LENGTH
from ..grid import BoolArray, FloatArray, IntArray
from ..meshed import Mesh, MeshGrid
from .cells import Cells, cells_round, in_rows
from .sites import UNIT, scatter
from .widening import widened

MOST_SIDES = 60  # of a cell in a file


class Voronoi(MeshGrid):
    """A rectangle of `width` by `height` cell sizes, cut into as many cells.

    It makes them when they are first wanted, unless it is given its `polygons`.
    """

    name = "voronoi"
    pitch = 0.75

    def __init__(
        self, width: int, height: int, seed: int | None = 0, polygons: Cells | None = None
    ) -> None:
        VORONOI_LENGTH.check(max(width, height), "width")
        self.seed, self._given = seed, polygons
        super().__init__(width, height)

    @classmethod
    def from_sites(cls, sites: IntArray, width: int, height: int) -> "Voronoi":
        """The grid with a cell round each of (n, 2) sites, in their order, whatever the seed.

        A site is (x, y), in `UNIT`s to a cell size. The nearest should be about a cell size apart.
        """
        grid = cls(width, height, None, cells_round(sites, UNIT * width, UNIT * height))
        return grid.widened(grid.cells())

    def cell_count(self) -> int:
        width, height = self.dimensions
        return len(self._given.first) - 1 if self._given else width * height

    def with_seed(self, seed: int) -> "Voronoi":
        return self if self.seed is None else Voronoi(*self.dimensions, seed)

    def fitted(
        self, covers: Callable[[FloatArray, FloatArray], BoolArray]
    ) -> tuple["Voronoi", BoolArray]:
        """The grid of this seed whose cells meet on a shape's outline, and those in the shape."""

        def inside(points: IntArray) -> BoolArray:
            is_in = np.asarray(((points > 0) & (points < self._limits)).all(axis=-1))
            if is_in.any():
                is_in[is_in] = covers(*(points[is_in] / UNIT).T).ravel()
            return is_in

        width, height = self.dimensions
        sites = in_rows(scatter(width, height, self.seed or 0, inside), width)
        polygons = cells_round(sites, *self._limits, inside)
        return Voronoi(width, height, self.seed, polygons), inside(sites)[None]

    def widened(self, cells: BoolArray) -> "Voronoi":
        """This grid with room for a pencil in these cells, and between them."""
        beyond = self.whole.beyond
        wider = widened(self.polygons, (beyond >= 0) & cells[0, beyond], cells[0], self._limits)
        return Voronoi(*self.dimensions, self.seed, wider)

    @cached_property
    def polygons(self) -> Cells:
        if self._given:
            return self._given
        width, height = self.dimensions
        sites = in_rows(scatter(width, height, self.seed or 0), width)
        return Voronoi.from_sites(sites, width, height).polygons

    @cached_property
    def mesh(self) -> Mesh:
        return self.polygons.mesh()

    @cached_property
    def digest(self) -> bytes:  # type: ignore[override]
        from hashlib import sha256

        return sha256(b"".join(part.astype("<i4").tobytes() for part in self.polygons)).digest()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Voronoi):
            return NotImplemented
        return (self.dimensions, self.digest) == (other.dimensions, other.digest)

    def __hash__(self) -> int:
        return hash(self.dimensions)

    def __reduce__(self) -> tuple[Any, ...]:
        corners, first, rings = (part.astype(np.int32) for part in self.polygons)
        return restore, (*self.dimensions, corners, np.diff(first), rings)

    @cached_property
    def name_array(self) -> Any:
        return np.stack(np.divmod(np.arange(self.count), self.dimensions[0]), axis=1)

    @property
    def connected(self) -> bool:
        return True

    @property
    def extent(self) -> tuple[float, float]:
        return self.dimensions

    @property
    def _limits(self) -> tuple[int, int]:
        width, height = self.dimensions
        return UNIT * width, UNIT * height


def restore(width: int, height: int, corners: Any, lengths: Any, rings: Any) -> Voronoi:
    """Check the polygons from a file or a pickle. Stored pickles name this function."""
    corners, lengths, rings = map(np.asarray, (corners, lengths, rings))
    if (
        all(part.dtype.kind == "i" for part in (corners, lengths, rings))
        and (corners.shape[1:], lengths.ndim, rings.shape) == ((2,), 1, (lengths.sum(),))
        and ((corners >= 0) & (corners <= (UNIT * width, UNIT * height))).all()
        and ((lengths >= 3) & (lengths <= MOST_SIDES)).all()
        and ((rings >= 0) & (rings < len(corners))).all()
    ):
        first = np.append(0, lengths.cumsum()).astype(np.int64)
        grid = Voronoi(width, height, None, Cells(corners.astype(np.int64), first, rings))
        graph = grid.whole
        sides = np.flatnonzero(graph.twin >= 0)
        if (graph.twin[graph.twin[sides]] == sides).all() and (graph.beyond != graph.cell).all():
            return grid
    raise KuwindaError("its {key} are not as they were written", key="polygons")
