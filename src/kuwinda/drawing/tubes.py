"""Passages drawn as outlined paths: a wide line in the walls' colour, and a narrower one on it."""

import numpy as np

from ..analysis.graph import edges
from ..engine.polylines import Polylines
from ..grids import Grid
from ..grids.grid import IntArray
from ..masks.drawn import sampler
from .corridors import paving
from .curves import rounded
from .distances import BANDS, band_color, bands_in
from .layers import Layer
from .linework import Linework
from .look import SHADOW, TINT, Look
from .mesh import sum_at
from .strokes import Complexes, Strokes
from .walls import side_counts

WIDTH = 0.8  # of the least distance between two cells' centres
ROAD_WIDTH = 0.62  # narrower, or the two arms of a hairpin would fuse
DASH = 0.26  # the length of one in a road's centre line


def has_roads(grid: Grid) -> bool:
    """Whether a grid's tubes are drawn as roads, whose zigzags are made straight."""
    return side_counts(grid) == {6}


def tube_centres(linework: Linework, pairs: IntArray | None = None) -> Complexes:
    """Return the point that the tubes run through in each place, before their corners are cut."""
    grid = linework.layout.grid
    x, y = grid.centres(*np.indices(grid.shape))
    centres = np.asarray(x + 1j * y).ravel()
    if not has_roads(grid):
        return centres
    return _straightened(centres, _flat_passages(linework) if pairs is None else pairs)


def tube_layers(linework: Linework, look: Look) -> list[Layer]:
    """Draw the passages as outlined tubes, with any distances inside them."""
    layout, grid = linework.layout, linework.layout.grid
    is_road = has_roads(grid)
    outer = (ROAD_WIDTH if is_road else WIDTH) * _spacing(grid) * look.cell_size
    inner = max(outer - (1.5 if is_road else 2) * look.wall_width, outer / 4)
    floor = look.shade(TINT * (1.8 if is_road else 1))
    pairs = _flat_passages(linework)
    centres = tube_centres(linework, pairs)
    tubes = rounded(_network(linework, centres, pairs), 0.5)

    border = [linework.smooth.border] if linework.smooth else []
    layers = [Layer("walls", border, look.wall_color, look.wall_width)]
    layers.append(Layer("walls", [tubes], look.wall_color, outer))
    layers.append(Layer("floor", [tubes, *_mouths(linework)], floor, inner))
    if layout.rooms is not None:
        rooms, inside = paving(layout, centres[layout.cells().ravel()])
        layers.append(Layer("paving", [rooms], floor, fill="nonzero"))
        pairs = pairs[~np.isin(pairs, inside).all(axis=1)]
    if look.distances:
        layers += _distance_layers(linework, tubes, inner)
    elif is_road and len(pairs):
        ends = centres[pairs]
        dashes = ends.mean(axis=1, keepdims=True) + np.diff(ends) * np.array([-DASH, DASH]) / 2
        layers.append(Layer("markings", [Strokes.from_rows(dashes)], look.shade(0.01), inner / 8))
    if linework.floor:
        layers += _bridge_layers(linework, look, inner / look.cell_size / 2, (outer - inner) / 2)
    if linework.solution is not None:
        route = centres[linework.solution @ (grid.width, 1)]
        way = linework.path(np.stack([route.real, route.imag], axis=1))
        width = inner if linework.figure() else 0.45 * inner
        layers += (
            [Layer("solution", [rounded(way, 0.5)], look.solution_color, width)] if way else []
        )
    return layers


def corridor_layers(linework: Linework, look: Look) -> list[Layer]:
    """Draw corridors as a wide line in the walls' colour, and a narrower one on it."""
    corridors, layout = linework.corridors, linework.layout
    assert corridors
    half, wall, floor = corridors.half * look.cell_size, look.wall_width, look.shade(TINT)
    if "wall_width" not in look.given:
        wall *= min(1, corridors.half / 0.35)
    wall = min(wall, half if "wall_width" in look.given else 0.45 * half)
    inner = 2 * half - wall
    layers = [
        Layer("walls", [linework.smooth.border] if linework.smooth else [], look.wall_color, wall),
        Layer("walls", [corridors.middles], look.wall_color, 2 * half + wall),
        Layer("floor", [corridors.middles, *_mouths(linework)], floor, inner),
        Layer("paving", [corridors.rooms] if corridors.rooms else [], floor, fill="nonzero"),
    ]
    if look.distances:
        bands = bands_in(linework).take(corridors.joins).max(axis=1)
        for band in range(BANDS):
            lines = corridors.seen.chosen(bands == band)
            layers.append(Layer("distances", [lines], band_color(band), inner))
    layers.append(Layer("tunnels", [corridors.shadows], look.shade(SHADOW), fill="nonzero"))
    layers.append(Layer("walls", [corridors.rails], look.wall_color, wall))
    if linework.solution is not None:
        path, count = linework.solution @ (layout.grid.width, 1), layout.passages.size
        moves = np.sort([np.r_[path[0], path], np.r_[path, path[-1]]], axis=0).T
        is_taken = np.isin(np.sort(corridors.joins) @ (count, 1), moves @ (count, 1))
        lines = corridors.seen.chosen(is_taken)
        width = inner if linework.figure() else 0.45 * inner
        layers.append(Layer("solution", [lines], look.solution_color, width))
    return [layer for layer in layers if any(len(shape.points) for shape in layer.shapes)]


def _mouths(linework: Linework) -> list[Strokes]:
    """Return the lines that carry a floor out through the gaps in the outer wall."""
    is_stopped_up = linework.seams and not linework.seams.standoff  # by a disc that sits in the gap
    gaps = filter(None, linework.doors) if is_stopped_up else linework.gaps
    ends = [complex(*gap.middle) + complex(*gap.outward) * np.array([0, 0.2]) for gap in gaps]
    return [Strokes.through(ends)] if ends else []


def _spacing(grid: Grid) -> float:
    """Return the room that nearly all tubes have, from their middle to the next one's."""
    if grid.in_rows or grid.count < 3:
        return grid.pitch
    graph = grid.flat.graph()
    ways = np.where(
        graph.beyond < 0, np.nan, graph.centres[graph.beyond] - graph.centres[graph.cell]
    )
    angles = abs(np.angle(ways[graph.following] * ways.conj())).clip(max=np.pi / 2)
    room = np.fmin(abs(ways), abs(ways[graph.following])) * np.nan_to_num(np.sin(angles), nan=1)
    return float(np.nanpercentile(room, 2))


def _flat_passages(linework: Linework) -> IntArray:
    """Return the (m, 2) places that passages join, but for those that go by way of a seam."""
    grid = linework.layout.grid
    pairs = edges(linework.layout) @ (grid.width, 1)
    if linework.seams:
        over = np.reshape([grid.place_of(gap.cell) for gap in linework.seams.gaps], (-1, 2))
        count = grid.width * grid.height
        pairs = pairs[~np.isin(pairs @ (count, 1), np.sort(over) @ (count, 1))]
    return np.asarray(pairs)


def _bridge_layers(linework: Linework, look: Look, half: float, wall: float) -> list[Layer]:
    """Return the rails across each crossing, and the tunnel's shadow beyond them."""
    from .crossings import copies_at_crossings, shadows

    rail = half + wall / look.cell_size / 2
    rails = copies_at_crossings(linework.layout, [rail - 0.5j, rail + 0.5j])
    return [
        shadows(linework.layout, look, half, half + 0.3),
        Layer("walls", [rails], look.wall_color, wall),
    ]


def _straightened(centres: Complexes, pairs: IntArray) -> Complexes:
    """Move the centres of cells so that a zigzag runs straight. A steady turn stays as it is."""
    one, other = pairs.T
    at, beside = np.append(one, other), np.append(other, one)
    is_corridor = np.bincount(at, minlength=len(centres)) == 2
    bends = sum_at(at, centres[beside] - centres[at], len(centres))
    bends *= is_corridor & (abs(bends) < 1.1)  # a hairpin needs all of its room
    against = np.bincount(at, (bends[at] * bends[beside].conj()).real < -0.6, len(centres))
    return np.asarray(centres + bends * against / 8)


def _network(linework: Linework, centres: Complexes, pairs: IntArray) -> Strokes:
    """Return lines between joined cells and out to the doors, which run straight where they can."""
    grid, doors = linework.layout.grid, linework.gaps
    points = np.append(centres, [complex(*door.middle) for door in doors])
    exits = [
        (grid.place_of(door.cell), grid.width * grid.height + n) for n, door in enumerate(doors)
    ]
    pairs = np.concatenate([pairs, np.reshape(exits, (-1, 2))])
    if not len(pairs):
        return Strokes.through([points[linework.layout.cells().argmax()].repeat(2)])
    pairs = pairs.astype(np.uint32)
    headings = np.rint(np.angle(points[pairs[:, 1]] - points[pairs[:, 0]]) * 6 / np.pi) % 6
    polylines = Polylines(pairs, headings.astype(np.uint8), len(points), merge=False)
    visited = points[polylines.corners].view(np.float64).reshape(-1, 2)
    return Strokes(visited, polylines.starts, grid.bends(visited))


def _distance_layers(linework: Linework, tubes: Strokes, width: float) -> list[Layer]:
    """Return layers that colour each short piece of tube by the distance of its first cell."""
    lines = tubes.lines(0.01).view(np.complex128)
    points = 0.8 * lines[:, 0] + 0.2 * lines[:, 1]
    found = sampler(linework.layout.grid, bands_in(linework), -1)(points.real, points.imag)
    layers = []
    for band in range(BANDS):
        if len(chosen := lines[found == band]):
            layers.append(Layer("distances", [Strokes.from_rows(chosen)], band_color(band), width))
    return layers
