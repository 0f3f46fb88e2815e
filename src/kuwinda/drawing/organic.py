"""Bends a maze's cells until no grid shows. Its cells, passages and ends stay what they were.

The maze becomes a mesh (`mesh.py`), which is stretched to its smooth outline. Wires are laid along
its walls and passages (`wiring.py`) and relaxed (`relaxing.py`), and they carry the mesh with them.
"""

import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..grids import Cell, Grid
from ..grids.grid import BoolArray, FloatArray, IntArray
from ..limits import ORGANIC_CELLS
from ..masks.shapes import Edge
from ..messages import Message
from .corridors import Corridors, woven_corridors
from .curves import flowing
from .memory import remembered
from .mesh import PIECES, Mesh, make_mesh, spread, straighten
from .relaxing import Track, near_pairs, relax
from .smoothing import SmoothBorder, area_within, smooth_border
from .strokes import Complexes, Strokes
from .walls import side_of
from .wiring import wire_up

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt

# These are in passage widths.
SWIRL = 0.8  # how far each of the current's waves would carry a wall
WAVELENGTHS = np.array([6.1, 7.3, 8.9])
TUCK = 0.14  # the least depth inside the border at which a point starts


class Organic(NamedTuple):
    """A maze's relaxed mesh, and the curves that are read from it."""

    mesh: Mesh
    numbers: IntArray  # of each place's cell in the mesh
    walls: Strokes  # without the border
    rims: dict[int, Complexes]  # the stretch of the border that each side on it has
    corridors: Corridors | None  # of a weave, whose passages must lie apart

    def centre(self, cell: Cell) -> complex:
        return complex(self.mesh.points[self.numbers[cell]])

    def ways(self, pairs: IntArray) -> Complexes:
        """Return a row of six points from centre to centre for each of (k, 2, 2) joined cells.

        The middle two are the same, unless a seam or a tunnel lies between them.
        """
        mesh, (near, far) = self.mesh, self.numbers[pairs[..., 0], pairs[..., 1]].T
        out, back = (mesh.inward[mesh.sides_between(*way)] for way in ((near, far), (far, near)))
        return np.asarray(mesh.points[np.hstack([out[:, ::-1], back])])

    def route(self, cells: IntArray) -> list[Complexes]:
        """Return lines along the middle of a path of (k, 2) cells, which break at its seams."""
        ways = self.ways(np.stack([cells[:-1], cells[1:]], axis=1))
        kept = np.ones(ways.shape, np.bool_)
        kept[:, 3], kept[:, -1] = ways[:, 2] != ways[:, 3], False
        breaks = kept.cumsum().reshape(kept.shape)[kept[:, 3], 2]
        return np.split(np.append(ways[kept], self.centre(tuple(cells[-1]))), breaks)

    def side_lines(self) -> list[Complexes]:
        """Return the points along each side, from its tail to its head."""
        return [self.rims.get(n, line) for n, line in enumerate(self.mesh.points[self.mesh.along])]

    def cell_outlines(self) -> list[Complexes]:
        """Return a polygon for each cell, in row order."""
        lines = [line[:-1] for line in self.side_lines()]
        lasts = np.flatnonzero(np.diff(self.mesh.sides.cell))
        return np.split(np.concatenate(lines), np.cumsum([*map(len, lines)])[lasts])


def make_organic(
    layout: Layout, doors: Sequence[Door | None], seams: Sequence[Door], art: "PlacedArt | None"
) -> tuple[SmoothBorder, Organic]:
    """Return a maze's border and curves. They are kept, since a book asks again for its answer."""
    ORGANIC_CELLS.check(layout.grid.count, "style", Message("try a smaller maze"))

    def work() -> tuple[SmoothBorder, Organic]:
        is_rectangle = layout.mask is None and not layout.grid.round
        edged = layout._replace(edge=_rounded_rectangle(layout.grid)) if is_rectangle else layout
        smooth = smooth_border(edged, doors, seams, art)
        return smooth, _relaxed(layout, smooth)

    # A shape's edge is a function, and the same cells may have another edge or none.
    maze = layout.passages.tobytes(), layout.ends, layout.reveals, layout.edge, layout.recipe_id
    return remembered(work, layout, art, *maze, tuple(map(bool, doors)))


def _relaxed(layout: Layout, smooth: SmoothBorder) -> Organic:
    """Relax a maze inside its smooth border. That stays as it is, and so do the gaps in it."""
    mesh, rim = make_mesh(layout), smooth.sides
    width, on_rim = _passage_width(mesh), mesh.along[rim]
    track, spans = _border(smooth, width)
    places = track.at(np.linspace(spans[:, 0], spans[:, 1], PIECES + 1, axis=1))
    gaps = {side_of(mesh.sides, gap): complex(*gap.middle) for gap in smooth.gaps if gap}
    is_door = np.isin(rim, [*gaps])
    places[is_door, PIECES // 2] = [gaps[side] / width for side in rim[is_door].tolist()]
    on_grid = mesh.points / width
    mesh = _stretched(mesh._replace(points=on_grid), on_rim, places)
    _tuck_in(mesh, on_grid, on_rim, [ring / width for ring in smooth.rings])

    area = sum(map(area_within, smooth.rings))
    wiring = wire_up(mesh, rim, track, spans, is_door, area / width**2)
    drift = _drift(wiring.points, zlib.crc32(layout.passages.tobytes()))
    drift *= not layout.reveals  # a figure that the solution draws must keep its shape
    points, slid = relax(wiring.points, wiring.wires, track, wiring.footing, drift)
    points *= width

    moves = np.zeros(len(points))
    moves[wiring.wires.sliding] = slid - wiring.footing
    tails, heads = (spans + moves[on_rim[:, [0, -1]]]).T
    rims = width * track.at(np.linspace(tails, heads, 9, axis=1))
    mesh = wiring.carried(mesh, points)
    return Organic(
        mesh,
        layout.cells().cumsum().reshape(layout.grid.shape) - 1,
        flowing(wiring.walls.strokes(points)),
        dict(zip(rim.tolist(), rims, strict=True)),
        woven_corridors(layout, mesh, [*gaps]) if layout.woven else None,
    )


def _passage_width(mesh: Mesh) -> float:
    """Return the width, in cell sizes, that suits both the cells' area and their spacing."""
    graph = mesh.sides
    tails, heads = mesh.points[mesh.along[:, [0, -1]].T]
    area = (tails.conj() * heads).imag.sum() / 2 / graph.count
    steps = abs(graph.centres[graph.cell] - graph.centres[graph.beyond])[graph.shared]
    return float(min(1, area**0.5, 1.04 * steps.mean() if len(steps) else 1))


def _rounded_rectangle(grid: Grid) -> Edge:
    """Return an edge for a whole grid, far enough in that the outline falls just outside it."""
    (across, down), inset, radius = grid.extent, 0.35, 0.45

    def contains(x: FloatArray, y: FloatArray) -> BoolArray:
        beyond = (
            abs(at - size / 2) - size / 2 + inset + radius for at, size in ((x, across), (y, down))
        )
        return np.asarray(np.hypot(*(np.maximum(part, 0) for part in beyond)) < radius)

    return contains


def _border(smooth: SmoothBorder, width: float) -> tuple[Track, FloatArray]:
    """Return the border's track, and where on that each of its sides starts and ends."""
    rim = smooth.sides
    # Each ring is laid three times over, so that a point can slide past where it starts.
    points = np.concatenate([np.tile(ring, 3) for ring in smooth.rings]) / width
    distances = np.append(0, abs(np.diff(points)).cumsum())
    sizes = np.array([*map(len, smooth.rings)])
    samples = sizes.sum() // len(rim)
    firsts = samples * np.arange(len(rim)) + (2 * sizes.cumsum() - sizes).repeat(sizes // samples)
    return Track(points, distances), distances[np.stack([firsts, firsts + samples], axis=1)]


def _stretched(mesh: Mesh, on_rim: IntArray, places: Complexes) -> Mesh:
    """Return the mesh with its border's points in these places, and the rest of it in tow."""
    moves = np.zeros_like(mesh.points)
    moves[on_rim] = places - mesh.points[on_rim]
    points = mesh.points + spread(mesh, moves, on_rim, 12)
    # The border may have cut off much of a dead end, so its centre starts nearer to its mouth.
    cell, is_open = mesh.sides.cell, mesh.is_open
    is_cut = (np.bincount(cell, is_open) == 1) & (np.bincount(cell, mesh.sides.twin < 0) > 0)
    ways = mesh.inward[is_open & is_cut[cell]]
    points[ways[:, -1]] += 0.7 * (points[ways[:, 0]] - points[ways[:, -1]])
    straighten(points, ways)
    return mesh._replace(points=points)


def _tuck_in(mesh: Mesh, on_grid: Complexes, on_rim: IntArray, rings: list[Complexes]) -> None:
    """Move inside any point that stretching has left on the border or beyond it."""
    edge = np.concatenate(rings)
    inward = 1j * np.concatenate([np.roll(ring, -1) - np.roll(ring, 1) for ring in rings])
    inward /= np.maximum(abs(inward), 1e-9)
    count, inner = len(mesh.points), np.delete(np.arange(len(mesh.points)), on_rim.ravel())
    everything = np.append(mesh.points, edge)
    point, near = near_pairs(everything, inner, count + np.arange(len(edge)), 0.6)
    # The border may double back, so a point heeds only sides that it was within on the grid.
    tail, head = on_grid[on_rim[(near - count) // (len(edge) // len(on_rim))][:, [0, -1]].T]
    is_within = ((on_grid[point] - tail) / (head - tail)).imag > 0
    point, near = point[is_within], near[is_within]
    order = np.lexsort([abs(everything[point] - everything[near]), point])
    nearest = order[np.diff(point[order], prepend=-1) > 0]
    point, near = point[nearest], near[nearest] - count
    depth = ((mesh.points[point] - edge[near]) * inward[near].conj()).real
    mesh.points[point] += inward[near] * np.maximum(TUCK - depth, 0)


def _drift(points: Complexes, seed: int) -> Complexes:
    """Return where a swirling current would carry each point."""
    ways = np.exp(1j * (seed % 61 + np.arange(3) * 2 * np.pi / 3))
    phases = 2 * np.pi * (points[:, None] * ways.conj()).real / WAVELENGTHS + (seed >> 8) % 97
    # Each wave moves points along its crests, which squeezes no passage.
    return np.asarray(SWIRL * (np.sin(phases) * 1j * ways).sum(axis=1))
