"""Finds a disc of free floor in a cell, from the walls as a style has drawn them."""

from collections.abc import Sequence

import numpy as np

from ..grids.grid import FloatArray, IntArray
from .layers import Layer
from .linework import Linework
from .relaxing import near_pairs
from .strokes import Complexes, Strokes

PIECE = 0.5  # cell sizes; walls are cut to this length, so that the near ones can be looked up
REACH = 1.2  # from a cell's centre to the middle of any piece that could matter
# Where a disc is tried, from its cell's centre. The nearest come first, and win a tie.
SHIFTS = np.append(0, np.outer([0.05, 0.11, 0.18], np.exp(2j * np.pi * np.arange(8) / 8)))


def find_spots(
    linework: Linework, styled: Sequence[Layer], cell_size: float, cells: IntArray
) -> tuple[Complexes, float]:
    """Return the centre of a disc in each of (k, 2) cells, and the radius that fits them all.

    No disc reaches a wall or another disc. They share a radius, so that a size gives nothing away.
    """
    grid = linework.layout.grid
    if linework.organic:
        centres = linework.organic.mesh.points[linework.organic.numbers[tuple(cells.T)]]
    else:
        x, y = grid.centres(*cells.T)
        centres = x + 1j * y
    if tubes := [layer for layer in styled if layer.role == "floor"]:
        centres, radius = _on_tubes(centres, tubes[0].shapes[0]), tubes[0].width / cell_size / 2
    else:
        walls = [layer for layer in styled if layer.role == "walls" and not layer.fill]
        most = 0.5 if grid.round else grid.pitch / 2  # few cells of a ring are at its least width
        centres, radius = _between_walls(centres, walls, cell_size, most)
    everyone = np.arange(len(centres))
    one, other = near_pairs(centres, everyone, everyone, 1)
    gaps = abs(centres[one] - centres[other])
    return centres, float(gaps[gaps > 0].min(initial=2 * radius) / 2)


def _on_tubes(centres: Complexes, tubes: Strokes) -> Complexes:
    """Move each centre to the middle of its tube, which cuts the corner at a bend."""
    owner, offsets = _offsets(centres, tubes, SHIFTS[:1])
    order = np.lexsort([abs(offsets[:, 0]), owner])
    nearest = order[np.diff(owner[order], prepend=-1) > 0]
    moved = centres.copy()
    moved[owner[nearest]] += offsets[nearest, 0]
    return moved


def _between_walls(
    centres: Complexes, walls: Sequence[Layer], cell_size: float, most: float
) -> tuple[Complexes, float]:
    """Move each centre to where it has the most room, and return the least room that any has."""
    most -= min(layer.width for layer in walls) / cell_size / 2
    room: FloatArray = np.full((len(centres), len(SHIFTS)), most)
    for layer in walls:
        for shape in layer.shapes:
            owner, offsets = _offsets(centres, shape, SHIFTS)
            np.minimum.at(room, owner, abs(offsets) - layer.width / cell_size / 2)
    best = (room - 0.1 * abs(SHIFTS)).argmax(axis=1)
    return centres + SHIFTS[best], max(0.01, float(room[np.arange(len(best)), best].min()))


def _offsets(centres: Complexes, strokes: Strokes, shifts: Complexes) -> tuple[IntArray, Complexes]:
    """Pair centres with the pieces of line near them.

    Returns each pair's centre, and the way from each shift of it to the piece's nearest point.
    """
    tails, heads = strokes.lines(0.003).view(np.complex128).T
    counts = (abs(heads - tails) / PIECE).astype(np.intp) + 1
    moves = ((heads - tails) / counts).repeat(counts)
    steps = np.arange(len(moves)) - (counts.cumsum() - counts).repeat(counts)
    tails = tails.repeat(counts) + moves * steps
    points, count = np.append(tails + moves / 2, centres), len(tails)
    piece, owner = near_pairs(points, np.arange(count), np.arange(count, len(points)), REACH)
    start, move = (tails[piece] - points[owner])[:, None] - shifts, moves[piece, None]
    along = -(start * move.conj()).real / np.maximum(abs(move) ** 2, 1e-12)
    return owner - count, start + move * along.clip(0, 1)
