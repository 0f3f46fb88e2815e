"""Passages that are drawn as curves with a wall on each side, and may go under each other.

An organic weave is drawn so, and so is a maze whose cells are points (`overpasses.py`).
"""

from typing import Any, NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..grids.grid import FloatArray, IntArray
from .mesh import Mesh, sum_at
from .strokes import Complexes, Strokes

ALONG = np.linspace(0, 1, 11)  # where a curve's points are
WOVEN_HALF = 0.26  # of a corridor's width, in an organic weave
# These are in half widths.
SHADOW_REACH = 1.9  # from the middle of a bridge
SHADOW_HALF = 0.84  # which keeps it off the walls


class Corridors(NamedTuple):
    middles: Strokes
    half: float  # from a middle line to the middle of its wall
    rails: Strokes  # the walls of one corridor where it goes over another
    shadows: Strokes  # shapes to fill beside them
    seen: Strokes  # the parts of the middle lines that no bridge hides
    joins: IntArray  # the (n, 2) places that each of those is between. A door's are the same
    rooms: Strokes | None  # shapes to fill
    centres: Complexes | None = None  # of a graph's cells, some of which have made way


def paving(layout: Layout, centres: Complexes) -> tuple[Strokes, IntArray]:
    """Return triangles that fill the space round each corner that has no wall, as in a room.

    Without them a post would show there. Also returns the places of their cells.
    """
    graph = layout.grid.flat.graph(layout.mask)
    corner, is_wall = graph.corners[:, 0], ~layout.open_sides(graph) | (graph.beyond < 0)
    sides = np.flatnonzero(~np.isin(corner, graph.corners[is_wall]))
    corner, near, far = corner[sides], centres[graph.cell[sides]], centres[graph.beyond[sides]]
    hubs = sum_at(corner, near, layout.grid.corner_count)[corner] / np.bincount(corner)[corner]
    return Strokes.from_rows(np.stack([hubs, near, far], axis=1)), graph.places[graph.cell[sides]]


def bezier_controls(points: Complexes, pairs: IntArray, bend: Any) -> Complexes:
    """Return, as (m, 4), a Bézier curve between each pair of points.

    With a `bend` of 1, two curves meet without a kink, and more spread evenly round their point.
    """
    ends, moves = points[pairs], points[pairs[:, ::-1]] - points[pairs]
    headings = moves / np.maximum(abs(moves), 1e-9)
    counts = np.bincount(pairs.ravel())[pairs]
    lean = sum_at(pairs.ravel(), headings.ravel(), len(points))[pairs] / counts * (counts > 1)
    tangents = headings - bend * lean
    arms = 0.36 * abs(moves).clip(max=1.5) * tangents / np.maximum(abs(tangents), 0.7)
    return np.column_stack([ends[:, 0], ends + arms, ends[:, 1]])


def on_curves(controls: Complexes, shares: FloatArray, aside: Any = 0) -> Complexes:
    """Return the points at these shares of the way along Bézier curves, or `aside` to the right."""
    points = controls[..., None, :]
    for _ in range(3):
        tangents = np.diff(points)
        points = points[..., :-1] + tangents * shares[..., None]
    return np.asarray(points + aside * 1j * tangents / np.maximum(abs(tangents), 1e-9))[..., 0]


def woven_corridors(layout: Layout, mesh: Mesh, gaps: list[int]) -> Corridors:
    """Return the corridors of a weave whose mesh has been relaxed. `gaps` are sides."""
    graph, half, count = mesh.sides, WOVEN_HALF, len(mesh.tunnels)
    flat = graph.shared[(mesh.leads == graph.beyond)[graph.shared]]
    bridges, mouths = graph.cell[mesh.tunnels[:, 0]], graph.beyond[mesh.tunnels]
    # A tunnel is two curves, from a point of its own that lies under its bridge's centre.
    points = np.append(mesh.points, mesh.points[bridges])
    below = len(mesh.points) + np.arange(count).repeat(2)
    near = np.r_[graph.cell[flat], graph.cell[gaps], below]
    far = np.r_[graph.beyond[flat], mesh.inward[gaps, 0], mouths.ravel()]
    pairs = np.stack([near, far], axis=1)
    rooms, in_rooms = (None, near[:0]) if layout.rooms is None else paving(layout, mesh.points)
    is_in_room = np.isin(pairs, np.searchsorted(graph.places, in_rooms)).all(axis=1, keepdims=True)
    controls = bezier_controls(points, pairs, ~is_in_room)
    level, under = controls[: -2 * count], controls[-2 * count :].reshape(count, 2, 4)
    starts = np.append(near, far)
    order = starts.argsort()
    leaving = order[np.add.outer(np.searchsorted(starts, bridges, sorter=order), [0, 1])]
    over = np.vstack([controls, controls[:, ::-1]])[leaving]

    def clear(curves: Complexes, aside: float, others: Complexes, reach: float) -> FloatArray:
        """Return the share of each curve at which it first gets `reach` from the others."""
        shares = np.linspace(0, 1, 41)
        theirs = on_curves(others, shares[::2]).reshape(count, 1, 1, -1)
        apart = abs(on_curves(curves, shares, aside)[..., None] - theirs).min(axis=-1)
        return np.asarray(np.where(apart > reach, shares, 1).min(axis=-1, keepdims=True))

    rails = [on_curves(over, clear(over, x, under, half) * ALONG[::2], x) for x in (-half, half)]
    edge, reach = SHADOW_HALF * half, SHADOW_REACH * half
    corners = (-edge, 0.9 * half), (-edge, reach), (edge, reach), (edge, 0.9 * half)
    shadows = [on_curves(under, clear(under, x, over, apart), x) for x, apart in corners]
    surfaced = clear(under, 0, over, reach)
    seen = on_curves(under, surfaced + (1 - surfaced) * ALONG).reshape(2 * count, -1)
    beyond_gaps = np.where(mesh.leads[gaps] < 0, graph.cell[gaps], mesh.leads[gaps])
    joins = [
        np.r_[near[: -2 * count], mouths[:, ::-1].ravel()],
        np.r_[graph.beyond[flat], beyond_gaps, mouths.ravel()],
    ]
    return Corridors(
        Strokes.from_rows(on_curves(controls, ALONG)),
        half,
        Strokes.from_rows(np.array(rails)),
        Strokes.from_rows(np.concatenate(shadows, axis=-1)),
        Strokes.from_rows(np.vstack([on_curves(level, ALONG), seen])),
        graph.places[np.transpose(joins)],
        rooms,
    )
