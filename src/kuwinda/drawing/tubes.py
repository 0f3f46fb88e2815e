"""Passages drawn as outlined paths: a wide line in the walls' colour, and a narrower one on it."""

import numpy as np

from ..analysis.border import Door
from ..analysis.graph import edges
from ..analysis.layout import Layout
from ..engine.polylines import Polylines
from ..masks.drawn import sampler
from .curves import rounded
from .distances import BANDS, band_color, bands_of
from .layers import Layer
from .linework import Linework
from .look import TINT, Look
from .mesh import sum_at
from .strokes import Complexes, Strokes

WIDTH = 0.8  # of the least distance between two cells' centres
HEX_WIDTH = 0.62  # narrower, or the two arms of a hairpin would fuse
DASH = 0.26  # the length of one in a road's centre line


def tube_layers(linework: Linework, look: Look) -> list[Layer]:
    """Draw the passages as outlined tubes, with any distances inside them."""
    grid = linework.layout.grid
    is_road = grid.name == "hex"
    outer = (HEX_WIDTH if is_road else WIDTH) * grid.pitch * look.cell_size
    inner = max(outer - (1.5 if is_road else 2) * look.wall_width, outer / 4)
    floor = look.shade(TINT * (1.8 if is_road else 1))
    tubes = rounded(_network(linework), 0.5)
    doors = _openings(linework)
    mouths = Strokes.through(
        [complex(*d.middle) + complex(*d.outward) * np.array([0, 0.2]) for d in doors]
    )

    border = [linework.smooth.border] if linework.smooth else []
    layers = [Layer("walls", border, look.wall_color, look.wall_width)]
    layers.append(Layer("walls", [tubes], look.wall_color, outer))
    layers.append(Layer("floor", [tubes, mouths] if doors else [tubes], floor, inner))
    if (rooms := linework.layout.rooms) is not None:  # or a post would show among each four cells
        corners = (rooms[:, :2] + 0.5) @ (1j, 1)
        outlines = [
            corner + np.array([0, w - 1, w - 1 + (h - 1) * 1j, (h - 1) * 1j])
            for corner, (h, w) in zip(corners, rooms[:, 2:], strict=True)
        ]
        layers.append(Layer("paving", [Strokes.through(outlines)], floor, fill="nonzero"))
    if look.distances:
        layers += _distance_layers(linework, tubes, inner)
    elif is_road:
        layers.append(Layer("markings", _dashes(linework), look.shade(0.01), inner / 8))
    if linework.floor:
        layers += _bridge_layers(linework, look, inner / look.cell_size / 2, (outer - inner) / 2)
    if linework.solution is not None:
        route = _centres(linework)[linework.solution @ (grid.width, 1)]
        way = linework.path(np.stack([route.real, route.imag], axis=1))
        width = inner if linework.figure() else 0.45 * inner
        layers += (
            [Layer("solution", [rounded(way, 0.5)], look.solution_color, width)] if way else []
        )
    return layers


def _openings(linework: Linework) -> list[Door]:
    """Return the gaps in the outer wall: the ends' doors, and where passages wrap round."""
    return [*filter(None, linework.doors), *(linework.seams.gaps if linework.seams else ())]


def _dashes(linework: Linework) -> list[Strokes]:
    """Return a dash along each passage, halfway between its two cells."""
    cells = edges(linework.layout)
    ends = _centres(linework)[cells[..., 0] * linework.layout.grid.width + cells[..., 1]]
    dashes = ends.mean(axis=1, keepdims=True) + np.diff(ends) * np.array([-DASH, DASH]) / 2
    return [Strokes.through([*dashes])] if len(dashes) else []


def _bridge_layers(linework: Linework, look: Look, half: float, wall: float) -> list[Layer]:
    """Return the rails across each crossing, and the tunnel's shadow beyond them."""
    from .crossings import copies_at_crossings, shadows

    rail = half + wall / look.cell_size / 2
    rails = copies_at_crossings(linework.layout, [rail - 0.5j, rail + 0.5j])
    return [
        shadows(linework.layout, look, half, half + 0.3),
        Layer("walls", [rails], look.wall_color, wall),
    ]


def _centres(linework: Linework) -> np.ndarray:
    grid = linework.layout.grid
    x, y = grid.centres(*np.indices(grid.shape))
    centres = np.asarray(x + 1j * y).ravel()
    return _straightened(centres, linework.layout) if grid.name == "hex" else centres


def _straightened(centres: Complexes, layout: Layout) -> Complexes:
    """Move the centres of cells so that a zigzag runs straight. A steady turn stays as it is."""
    one, other = (edges(layout) @ (layout.grid.width, 1)).T
    at, beside = np.append(one, other), np.append(other, one)
    is_corridor = np.bincount(at, minlength=len(centres)) == 2
    bends = sum_at(at, centres[beside] - centres[at], len(centres))
    bends *= is_corridor & (abs(bends) < 1.1)  # a hairpin needs all of its room
    against = np.bincount(at, (bends[at] * bends[beside].conj()).real < -0.6, len(centres))
    return np.asarray(centres + bends * against / 8)


def _network(linework: Linework) -> Strokes:
    """Return lines between joined cells and out to the doors, which run straight where they can."""
    grid, doors = linework.layout.grid, _openings(linework)
    points = np.append(_centres(linework), [complex(*door.middle) for door in doors])
    cells = edges(linework.layout)
    if linework.seams:  # those passages go by way of their gaps
        cells = cells[abs(cells[:, 1] - cells[:, 0]).sum(axis=1) == 1]
    exits = [
        (grid.place_of(door.cell), grid.width * grid.height + n) for n, door in enumerate(doors)
    ]
    pairs = np.concatenate([cells[..., 0] * grid.width + cells[..., 1], np.reshape(exits, (-1, 2))])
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
    found = sampler(linework.layout.grid, bands_of(linework.layout), -1)(points.real, points.imag)
    layers = []
    for band in range(BANDS):
        if len(chosen := lines[found == band]):
            strokes = Strokes(
                chosen.view(np.float64).reshape(-1, 2), np.arange(len(chosen) + 1) * 2
            )
            layers.append(Layer("distances", [strokes], band_color(band), width))
    return layers
