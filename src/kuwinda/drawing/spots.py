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
HEADINGS = np.append(0, np.exp(2j * np.pi * np.arange(8) / 8))
STEPS = 0.15, 0.15, 0.1, 0.1, 0.05, 0.05, 0.03  # in cell sizes
MOST_DRIFT = 0.45  # from a cell's centre, beyond which an item would seem to be in the next
NODE_RADIUS = 0.3  # on a cell that is a point, whose corridors may be far thinner
ENOUGH = 0.93  # of a whole cell's room

Pieces = tuple[Complexes, Complexes]  # where each starts, and its move


def find_spots(
    linework: Linework, styled: Sequence[Layer], cell_size: float, cells: IntArray
) -> tuple[Complexes, float]:
    """Return the centre of a disc in each of (k, 2) cells, and the radius that fits them all.

    No disc reaches a wall or another disc. They share a radius, so that a size gives nothing away.
    """
    grid = linework.layout.grid
    centres = np.array([linework.centre((row, column)) for row, column in cells.tolist()])
    if not grid.has_polygons:
        radius = NODE_RADIUS
    elif tubes := [layer for layer in styled if layer.role == "floor"]:
        centres, radius = on_tubes(centres, tubes[0].shapes[0]), tubes[0].width / cell_size / 2
    else:
        walls = [layer for layer in styled if layer.role == "walls" and not layer.fill]
        most = (
            0.5 if grid.plan.round else grid.pitch / 2
        )  # few cells of a ring are at its least width
        centres, radius = _between_walls(centres, walls, cell_size, most)
    one, other = _close_pairs(centres)
    return centres, float(abs(centres[one] - centres[other]).min(initial=2 * radius) / 2)


def on_tubes(centres: Complexes, tubes: Strokes) -> Complexes:
    """Move each centre to the middle of its tube, which cuts the corner at a bend."""
    owner, offsets = _offsets(centres, _pieces(tubes), np.zeros((len(centres), 1), np.complex128))
    order = np.lexsort([abs(offsets[:, 0]), owner])
    nearest = order[np.diff(owner[order], prepend=-1) > 0]
    moved = centres.copy()
    moved[owner[nearest]] += offsets[nearest, 0]
    return moved


def _between_walls(
    centres: Complexes, walls: Sequence[Layer], cell_size: float, most: float
) -> tuple[Complexes, float]:
    """Step the centres that are short of room towards more, and return the least that any has."""
    most -= min(layer.width for layer in walls) / cell_size / 2
    pens = [(_pieces(s), layer.width / cell_size / 2) for layer in walls for s in layer.shapes]

    def room_at(points: Complexes, shifts: Complexes) -> FloatArray:
        room = np.full(shifts.shape, most)
        for pieces, half in pens:
            owner, offsets = _offsets(points, pieces, shifts)
            np.minimum.at(room, owner, abs(offsets) - half)
        return room

    spots, still = centres.copy(), np.zeros((len(centres), 1), np.complex128)
    room = room_at(spots, still)[:, 0]
    for step in STEPS:
        one, other = _close_pairs(spots)
        free = room.copy()
        np.minimum.at(free, one, abs(spots[one] - spots[other]) / 2)
        if not len(short := np.flatnonzero(free < ENOUGH * most)):
            break
        # No step is longer than the way to the nearest wall's middle, so none crosses a wall.
        shifts = np.minimum(step, room + min(half for _, half in pens))[:, None] * HEADINGS
        tried, apart = spots[:, None] + shifts, np.full(shifts.shape, most)
        np.minimum.at(apart, one, abs(tried[one] - spots[other, None]) / 2)
        rooms = room_at(spots[short], shifts[short])
        drift = abs(tried[short] - centres[short, None])
        best = (np.minimum(rooms, apart[short]) - 0.1 * drift - (drift > MOST_DRIFT)).argmax(axis=1)
        spots[short], room[short] = tried[short, best], rooms[np.arange(len(short)), best]
    return spots, max(0.01, float(room.min()))


def _close_pairs(points: Complexes) -> tuple[IntArray, IntArray]:
    """Return, both ways round, the pairs of points within a cell size that are not the same."""
    everyone = np.arange(len(points))
    one, other = near_pairs(points, everyone, everyone, 1)
    differ = points[one] != points[other]
    return one[differ], other[differ]


def _pieces(strokes: Strokes) -> Pieces:
    tails, heads = strokes.lines(0.003).view(np.complex128).T
    counts = (abs(heads - tails) / PIECE).astype(np.intp) + 1
    moves = ((heads - tails) / counts).repeat(counts)
    steps = np.arange(len(moves)) - (counts.cumsum() - counts).repeat(counts)
    return tails.repeat(counts) + moves * steps, moves


def _offsets(centres: Complexes, pieces: Pieces, shifts: Complexes) -> tuple[IntArray, Complexes]:
    """Pair centres with the pieces of line near them. `shifts` has a row for each centre.

    Returns each pair's centre, and the way from each shift of it to the piece's nearest point.
    """
    tails, moves = pieces
    points, count = np.append(tails + moves / 2, centres), len(tails)
    piece, owner = near_pairs(points, np.arange(count), np.arange(count, len(points)), REACH)
    owner -= count
    start, move = (tails[piece] - centres[owner])[:, None] - shifts[owner], moves[piece, None]
    along = -(start * move.conj()).real / np.maximum(abs(move) ** 2, 1e-12)
    return owner, start + move * along.clip(0, 1)
