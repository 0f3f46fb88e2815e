"""Marks both ends of each stair with its letter, on a plate that points up or down."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..analysis.floors import landings
from .layers import STAIRS, Item, Label, Layer
from .lettering import CAPITAL
from .linework import Linework
from .look import Look
from .seams import INK, SMALLEST_NUMBER, TINTS, WHITE
from .spots import find_spots
from .strokes import Strokes

# For a stair that leads up, in radii.
PLATE = np.array([-1.15j, 1 - 0.05j, 0.68 - 0.05j, 0.68 + 0.92j])
PLATE = np.append(PLATE, -PLATE[:0:-1].conj())
RIM = 0.13  # its width
LETTER, LETTER_DROP = 1.3, 0.2  # the font's size, and how far from the point the letter is moved
IN_A_SQUARE, ELSEWHERE = 0.85, 0.72  # of the free floor's radius, so that it is clear of the walls
LEGIBLE = 4.6  # points or pixels of radius, for which a plate may touch the walls
IN_A_NARROW_CELL = 0.36  # cell sizes of radius, to which it may lie over them
SHARED, ASIDE = 0.62, -0.8 - 0.8j  # its size and place in a cell that has an activity's item


def stair_items(linework: Linework, look: Look, styled: Sequence[Layer]) -> Iterator[Item]:
    """Yield the plates and their letters. Those that the solution takes are in its colour."""
    layout = linework.layout
    if not (ends := landings(layout)):
        return
    centres, radius = find_spots(linework, styled, look.cell_size, np.array([e.cell for e in ends]))
    clear = radius * (IN_A_SQUARE if layout.grid.plan.rectilinear else ELSEWHERE)
    radius = max(clear, min(LEGIBLE / look.cell_size, max(radius, IN_A_NARROW_CELL)))
    items = {tuple(item.cell) for item in layout.activity.items} if layout.activity else set()
    path = [] if linework.solution is None else linework.solution[:, 1].tolist()
    moves = {frozenset(move) for move in pairwise(path)}
    tints, taken = ((WHITE,), INK) if look.is_colorless else (TINTS, look.solution_color)
    for end, centre in zip(ends, centres.tolist(), strict=True):
        at, size = (
            (centre + ASIDE * radius, SHARED * radius) if end.cell in items else (centre, radius)
        )
        is_taken = frozenset(layout.stairs[end.number].tolist()) in moves
        fill = taken if is_taken else tints[end.number % len(tints)]
        way = 1 if end.is_up else -1
        plate = Strokes.through([at + way * size * np.append(PLATE, PLATE[0])])
        yield Layer(STAIRS, [plate], fill, fill="nonzero")
        yield Layer(STAIRS, [plate], INK, RIM * size * look.cell_size)
        font = size * LETTER / len(end.name) ** 0.7
        if font * look.cell_size >= SMALLEST_NUMBER:
            anchor = at + 1j * (way * LETTER_DROP * size + CAPITAL * font / 2)
            yield Label(STAIRS, end.name, anchor, font, WHITE if sum(fill[:3]) < 400 else INK)
