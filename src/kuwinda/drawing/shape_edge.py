"""Finds the curves of a shape's smooth border, by bending the border of its cells to its edge."""

from collections.abc import Sequence

import numpy as np

from ..analysis.layout import Layout
from ..grids import Grid
from ..grids.graph import Graph
from ..grids.grid import BoolArray, FloatArray
from ..grids.voronoi import Voronoi
from ..masks.drawn import sampler
from ..masks.rasterizing import ShapeEdge
from ..masks.shapes import Edge, Shape
from ..recipes.ids import read_id
from ..recipes.recipe import draft_recipe
from .rims import BorderSide, Contours, Rim, border_rings, distances_along
from .strokes import Complexes
from .walls import side_ends

SAMPLES = 6  # points to a side
CLEAR = 0.42  # of a cell's centre; the true edge is moved out by as much, or it would show bumps
RAY = np.linspace(-1, 2, 61)  # where to look for the true edge, outward from the blurred one
NEAR = np.arange(-2, 3)  # the points round a corner's own at which its wall may end


def shape_rims(layout: Layout, graph: Graph, is_seam: BoolArray) -> tuple[Contours, list[Rim]]:
    """Return a curve and a rim for each ring of the border. A side on a seam stays where it is."""
    edge, occupied = _true_edge(layout), sampler(layout.grid, layout.cells(), False)
    rings, before = [*border_rings(graph)], graph.following.argsort()
    # A rectangle that wraps has no corners to round.
    is_held = is_seam | (is_seam.any() and layout.mask is None and layout.grid.rectilinear)
    held = [is_held[[side.number for side in ring]] for ring in rings]
    if isinstance(layout.grid.plan, Voronoi) and layout.mask is not None:  # its cells fit already
        curves = [*map(_steps, rings)]
    else:
        each_ring = zip(rings, held, strict=True)
        curves = [_curve(*each, edge, occupied, layout.grid) for each in each_ring]
    contours, rims = Contours([np.append(curve, curve[0]) for curve in curves]), []
    for number, (ring, curve) in enumerate(zip(rings, curves, strict=True)):
        tails, corners = side_ends(graph, before[[side.number for side in ring]])
        path, marks = contours.whole_ring(number), _marks(curve, corners, corners - tails)
        points = contours.points[path]
        rims.append(Rim(ring, path, points, distances_along(points), marks, corners))
    return contours, rims


def _true_edge(layout: Layout) -> Edge | None:
    if layout.edge or layout.mask is None or not layout.recipe_id:
        return layout.edge
    shape = draft_recipe(read_id(layout.recipe_id)[0]).shape
    return ShapeEdge(shape, layout.grid) if isinstance(shape, Shape) else None


def _steps(ring: Sequence[BorderSide]) -> Complexes:
    tails, heads = np.transpose([(side.tail, side.head) for side in ring])
    return np.asarray(np.linspace(tails, heads, SAMPLES, endpoint=False, axis=1).ravel())


def _curve(
    ring: Sequence[BorderSide], is_held: BoolArray, edge: Edge | None, occupied: Edge, grid: Grid
) -> Complexes:
    tails, heads, centres = np.transpose([(side.tail, side.head, side.centre) for side in ring])
    steps = _steps(ring)
    per_cell = SAMPLES / abs(heads - tails).mean()
    base = _blurred(steps, min(0.9 * per_cell, len(steps) / 14))
    outward = np.roll(base, -1) - np.roll(base, 1)
    outward *= -1j / np.maximum(abs(outward), 1e-9)
    rays = base[:, None] + outward[:, None] * RAY

    reach = np.full(len(base), 0.1)
    if edge:
        inside = edge(rays.real, rays.imag)
        leaves = inside[:, :-1] & ~inside[:, 1:]
        nearest = np.where(leaves, abs(RAY[1:]), np.inf).argmin(axis=1)
        reach = np.where(leaves.any(axis=1), RAY[1:][nearest] + CLEAR, reach)
    # Another part of the maze may lie across a narrow gap.
    taken = occupied(rays.real, rays.imag)
    returns = ~taken[:, :-1] & taken[:, 1:] & (RAY[1:] > 0.5)
    most = np.where(returns.any(axis=1), RAY[1:][returns.argmax(axis=1)] / 2 - 0.15, np.inf)
    least = ((centres.repeat(SAMPLES) - base) / outward).real + CLEAR
    for _ in range(3):
        reach = _blurred(np.maximum(np.minimum(reach, most), least), 0.15 * per_cell)
    curve = base + outward * reach
    if grid.wrap:  # nothing may stand out past a seam
        curve.real = curve.real.clip(0, grid.extent[0])
    if grid.wrap == "both":
        curve.imag = curve.imag.clip(0, grid.extent[1])
    curve = _blurred(curve, 0.12 * per_cell)
    is_held = is_held.repeat(SAMPLES) | np.roll(is_held.repeat(SAMPLES), 1)
    # The held points go back to the grid, and take those beside them some of the way.
    shifts = (steps - curve) * is_held
    for _ in range(30 * is_held.any()):
        shifts = np.where(is_held, shifts, _blurred(shifts, per_cell / 4))
    return np.asarray(curve + shifts)


def _blurred(ring: np.ndarray, spread: float) -> np.ndarray:
    offsets = np.arange(-int(3 * spread) - 1, int(3 * spread) + 2)
    weights = np.exp(-0.5 * (offsets / spread) ** 2)
    return np.convolve(np.pad(ring, offsets[-1], "wrap"), weights / weights.sum(), "valid")


def _marks(curve: Complexes, corners: Complexes, ways: Complexes) -> FloatArray:
    """Return how far along a curve the sides begin: straight ahead of the walls, where they can."""
    rows, own = np.arange(len(corners)), SAMPLES * np.arange(len(corners))
    offsets = curve.take(own[:, None] + NEAR, mode="wrap") - corners[:, None]
    aside = (offsets / ways[:, None]).imag
    crosses = (aside[:, :-1] <= 0) & (aside[:, 1:] > 0)
    at = crosses.argmax(axis=1)
    share = aside[rows, at] / np.minimum(aside[rows, at] - aside[rows, at + 1], -1e-9)
    places = own + np.where(
        crosses.any(axis=1), NEAR[at] + share, NEAR[abs(offsets).argmin(axis=1)]
    )
    along = distances_along(np.append(curve, curve[0]))
    laps, places = np.divmod(np.append(places, places[0] + len(curve)), len(curve))
    return np.asarray(np.interp(places, np.arange(len(along)), along) + laps * along[-1])
