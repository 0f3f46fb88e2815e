"""Bends a maze's cells until no grid shows. Its cells, passages and ends stay what they were."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..errors import KuwindaError
from ..grids import Cell
from ..grids.grid import BoolArray, FloatArray, IntArray
from .curves import flowing
from .mesh import PIECES, Mesh, make_mesh, sum_at
from .relaxing import Track, Wires, relax
from .smoothing import SmoothOutline
from .strokes import Complexes, Strokes
from .wiring import Wire, chains, make_wire, twigs


# The width of a usual passage, in cell sizes, and the factor by which passages grow longer.
WIDTHS = {"square": (1, 1), "hex": (0.93, 0.85), "triangle": (0.87, 1.1), "polar": (1, 1)}
SPACING = 0.48
FILL = 1.05
PS = 0.03
WS = 0.13
PG = 0.9
SWIRL = 0.55  # how far each of the current's waves carries a wall, in passage widths
WAVELENGTHS = np.array([6.1, 7.3, 8.9])
TWIG = 1.0


class Organic(NamedTuple):
    """A maze's relaxed mesh, and the curves that are read from it."""

    mesh: Mesh
    numbers: IntArray  # of each place's cell in the mesh
    walls: Strokes  # without the border
    rims: dict[int, Complexes]  # the stretch of the border that each side on it has

    def centre(self, cell: Cell) -> complex:
        return complex(self.mesh.points[self.numbers[cell]])

    def route(self, cells: IntArray) -> Complexes:
        """Return points along the middle of the passages, through a path of (k, 2) cells."""
        mesh, path = self.mesh, self.numbers[tuple(cells.T)]
        onward = np.full(len(mesh.points), -1)
        onward[path[:-1]] = path[1:]
        sides = np.flatnonzero(mesh.sides.is_open)
        sides = sides[onward[mesh.sides.cell[sides]] == mesh.sides.cell[mesh.sides.twin[sides]]]
        onward[mesh.sides.cell[sides]] = sides
        return mesh.points[np.append(mesh.through(onward[path[:-1]])[:, :-1], path[-1])]

    def side_lines(self) -> list[Complexes]:
        """Return the points along each side, from its tail to its head."""
        return [self.rims.get(n, line) for n, line in enumerate(self.mesh.points[self.mesh.along])]

    def cell_outlines(self) -> list[Complexes]:
        """Return a polygon for each cell, in row order."""
        lines = [line[:-1] for line in self.side_lines()]
        lasts = np.flatnonzero(np.diff(self.mesh.sides.cell))
        return np.split(np.concatenate(lines), np.cumsum([*map(len, lines)])[lasts])


def make_organic(layout: Layout, smooth: SmoothOutline, doors: Sequence[Door | None]) -> Organic:
    """Relax a maze's walls inside its smooth outline, which stays as it is."""
    if layout.woven:
        raise KuwindaError(
            "the organic style cannot draw a weave, since its passages leave no room for bridges; "
            "choose another `style`",
            "style",
        )
    width, growth = WIDTHS[layout.grid.name]
    mesh = make_mesh(layout)
    numbers = layout.cells().cumsum().reshape(layout.grid.shape) - 1
    rim, track, spans = _border(mesh, numbers, smooth)
    on_rim, footing = mesh.along[rim], np.linspace(*spans.T, PIECES + 1, axis=1)
    points = _stretched(mesh, on_rim.ravel(), track.at(footing.ravel()))

    gates = [
        np.flatnonzero(
            (mesh.sides.cell == numbers[door.cell]) & (mesh.sides.direction == door.direction)
        )[0]
        for door in filter(None, doors)
    ]
    is_door = np.isin(rim, gates)
    points[on_rim[is_door, PIECES // 2]] = track.at(spans[is_door]).mean(axis=1)
    fence, sliding, footing = _fence(on_rim, spans / width, is_door, len(points))
    scaled = Track(track.points / width, track.distances / width)
    points = np.append(points / width, scaled.at(footing[len(rim) :]))
    is_twig = twigs(mesh.walls, on_rim[:, 0], len(points)) & bool(TWIG)
    standing = mesh.walls[~is_twig]
    area = sum((ring.conj() * np.roll(ring, -1)).imag.sum() for ring in smooth.rings) / 2 / width**2
    length = abs(np.diff(points[standing])).sum()
    fill = np.clip(FILL * (area - np.diff(spans).sum() / width / 2) / max(length, 1), 0.7, 1.3)
    walls, points = make_wire(chains(standing, points), points, fill, SPACING)
    lines = [*chains(mesh.passages, points), *mesh.inward[gates].tolist()]
    ways, points = make_wire(lines, points, PG * growth, SPACING)
    wires = _wires(mesh, points, walls, ways, fence, gates, sliding)
    # A figure that the solution draws must keep its shape.
    seed = zlib.crc32(layout.passages.tobytes())
    drift = _drift(mesh, points, on_rim, seed) * (not layout.reveals)
    points, slid = relax(points, wires, scaled, footing, drift)
    points *= width
    curves = Strokes(
        points[walls.numbers].view(np.float64).reshape(-1, 2),
        np.searchsorted(walls.line, np.arange(walls.line.max(initial=-1) + 2)),
    )
    walls.carry(points)
    ways.carry(points)
    for twig in mesh.walls[is_twig]:
        points[twig] = points[twig[0] if twig[0] in wires.walls else twig[-1]]
    points = points[: len(mesh.points)]

    moves = np.zeros(len(points))
    moves[on_rim[:, 0]] = (slid - footing)[: len(rim)] * width
    rims = track.at(np.linspace(*(spans + moves[on_rim[:, [0, -1]]]).T, 9, axis=1))
    _follow(mesh, points)
    curves = flowing(curves)
    return Organic(mesh._replace(points=points), numbers, curves, dict(zip(rim.tolist(), rims)))


def _border(
    mesh: Mesh, numbers: IntArray, smooth: SmoothOutline
) -> tuple[IntArray, Track, FloatArray]:
    """Return the border's sides in order, its track, and where on that each starts and ends."""
    sides = np.flatnonzero(mesh.sides.twin < 0)
    keys = zip(mesh.sides.cell[sides].tolist(), mesh.sides.tail[sides].tolist(), strict=True)
    by_tail = dict(zip(keys, sides.tolist(), strict=True))
    rim = np.array([by_tail[numbers[cell], margin[1]] for cell, margin in smooth.margins])
    # Each ring is laid three times over, so that a foot can slide past the point where it starts.
    points = np.concatenate([np.tile(ring, 3) for ring in smooth.rings])
    distances = np.append(0, abs(np.diff(points)).cumsum())
    sizes = np.array([*map(len, smooth.rings)])
    samples = sizes.sum() // len(rim)
    firsts = samples * np.arange(len(rim)) + (2 * sizes.cumsum() - sizes).repeat(sizes // samples)
    return rim, Track(points, distances), distances[np.stack([firsts, firsts + samples], axis=1)]


def _spread(mesh: Mesh, values: Complexes, fixed: IntArray, times: int) -> Complexes:
    """Blend values at the mesh's points into their neighbours', but for those at `fixed`."""
    count, held = len(mesh.points), values[fixed]
    corners, cells = mesh.along[:, 0], mesh.sides.cell
    ends, others = np.append(corners, cells), np.append(cells, corners)
    shares = 1 / np.bincount(ends)[ends]
    for _ in range(times):
        values = sum_at(ends, values[others] * shares, count)
        values[fixed] = held
    for lines in mesh.along, mesh.inward:
        values[lines] = np.linspace(values[lines[:, 0]], values[lines[:, -1]], len(lines.T), axis=1)
        values[fixed] = held
    return values


def _stretched(mesh: Mesh, border: IntArray, places: Complexes) -> Complexes:
    """Return the mesh's points with those of the border in these places, and the rest in tow."""
    moves = np.zeros_like(mesh.points)
    moves[border] = places - mesh.points[border]
    return mesh.points + _spread(mesh, moves, border, 12)


def _drift(mesh: Mesh, points: Complexes, border: IntArray, seed: int) -> Complexes:
    """Return where a swirling current carries each point. It is still at the border."""
    ways = np.exp(1j * (seed % 61 + np.arange(3) * 2 * np.pi / 3))
    phases = 2 * np.pi * (points[:, None] * ways.conj()).real / WAVELENGTHS + (seed >> 8) % 97
    strength = np.ones_like(mesh.points)
    strength[border] = 0
    strength = _spread(mesh, strength, border, 4)
    # Each wave moves points along its crests, which squeezes no passage.
    waves = (np.sin(phases) * 1j * ways).sum(axis=1)
    return np.asarray(SWIRL * waves * np.pad(strength, (0, len(points) - len(strength))))


def _fence(
    on_rim: IntArray, spans: FloatArray, is_door: BoolArray, count: int
) -> tuple[list[list[int]], IntArray, FloatArray]:
    """Return the outer wall as lines of points, those points, and their distances on the track.

    The corners come first. The rest are new, and are numbered from `count`.
    """
    lines, added = [], list[float]()
    for (tail, *_, head), (start, end) in zip(
        on_rim[~is_door].tolist(), spans[~is_door].tolist(), strict=True
    ):
        pieces, first = 1 + int((end - start) / 0.55), count + len(added)
        lines.append([tail, *range(first, first + pieces - 1), head])
        added += [start + (end - start) * piece / pieces for piece in range(1, pieces)]
    sliding = np.append(on_rim[:, 0], count + np.arange(len(added)))
    return lines, sliding, np.append(spans[:, 0], added)


def _wires(
    mesh: Mesh,
    points: Complexes,
    walls: Wire,
    ways: Wire,
    fence: list[list[int]],
    gates: list[int],
    sliding: IntArray,
) -> Wires:
    """Return the wires for a mesh and its outer wall, in which the `gates` sides are doors."""
    is_wall, is_middle = np.zeros((2, len(points)), np.bool_)
    is_wall[mesh.along[:, 0]] = True  # even a corner with no wall, which holds a room open
    is_wall[mesh.walls] = False
    is_wall[walls.numbers] = is_wall[sliding] = True
    is_middle[ways.numbers] = True
    free = is_wall | is_middle
    free[mesh.along[gates]] = False

    outer = np.array([link for line in fence for link in pairwise(line)], np.intp).reshape(-1, 2).T
    links = np.hstack([*(wire.numbers[wire.runs(2)] for wire in (walls, ways)), outer])
    lengths = [wire.lengths[wire.runs(2)[0]] for wire in (walls, ways)]
    lengths.append(abs(points[outer[0]] - points[outer[1]]))
    bends = np.hstack([wire.numbers[wire.runs(3)] for wire in (walls, ways)])
    stiffness = np.where(is_wall[bends[1]], WS, PS)
    return Wires(
        np.flatnonzero(is_wall),
        np.flatnonzero(is_middle),
        links,
        np.concatenate(lengths).clip(0.1, 0.6),
        bends,
        stiffness,
        free,
        sliding,
    )


def _follow(mesh: Mesh, points: Complexes) -> None:
    """Lay each open side from its corners to the passage that goes through it."""
    lines = mesh.along[mesh.sides.is_open, : mesh.along.shape[1] // 2 + 1]
    points[lines] = np.linspace(points[lines[:, 0]], points[lines[:, -1]], len(lines.T), axis=1)
