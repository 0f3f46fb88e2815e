"""A woven maze's walls. Each passage has its own two, so that one is seen to go under another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.border import Door
from ..analysis.layout import Layout
from ..analysis.tiles import STEPS, wall_tiles
from ..analysis.weave import crossings
from ..grids import GRIDS
from ..grids.sides import each_wall
from .layers import Layer
from .look import SHADOW, Look
from .strokes import Complexes, Strokes
from .walls import border_bits, border_of, joined_walls

INSET = 0.18  # from a cell's side to the wall of its passage


class WovenWalls(NamedTuple):
    """The walls of a woven maze, and the outline of its passages."""

    walls: Strokes
    floor: Strokes  # closed rings


def weave_walls(layout: Layout, doors: Sequence[Door | None]) -> WovenWalls:
    """Return a woven maze's walls: the edges of its floor tiles, narrowed between cells."""
    floor = wall_tiles(layout) == 0
    cells, steps = crossings(layout.passages)
    bridges = 2 * cells + 1
    for way in -1, 1:
        floor[tuple((bridges + way * steps).T)] = True
    grid = GRIDS["square"](*floor.shape[::-1])
    closed = border_bits(grid, floor)
    onward, back = (
        np.where(steps[:, 0], 4, 2).astype(np.uint8),
        np.where(steps[:, 0], 1, 8).astype(np.uint8),
    )
    closed[tuple(bridges.T)] |= onward | back
    closed[tuple((bridges - steps).T)] |= onward
    closed[tuple((bridges + steps).T)] |= back

    extensions = []
    for door in filter(None, doors):
        (row, column), (down, right) = door.cell, STEPS[door.direction]
        closed[2 * row + 1 + down, 2 * column + 1 + right] &= ~np.uint8(1 << door.direction)
        extensions += _walls_to_door(door, complex(right, down))
    walls = Strokes.concatenate(
        [_narrowed(joined_walls(grid, each_wall(grid, floor, closed))), Strokes.through(extensions)]
    )
    return WovenWalls(walls, _narrowed(border_of(grid, floor)))


def _narrowed(strokes: Strokes) -> Strokes:
    edges = strokes.points
    return strokes._replace(points=edges // 2 + np.where(edges % 2, INSET, -INSET))


def _walls_to_door(door: Door, way: complex) -> list[Complexes]:
    """Return lines that extend a passage's walls to a door that a smooth outline has moved."""
    centre = complex(door.cell[1], door.cell[0]) + 0.5 + 0.5j
    middle, outward = complex(*door.middle), complex(*door.outward)
    if abs(middle - centre - way / 2) < 1e-6:
        return []
    posts = (way * complex(0.5 + INSET, side * (0.5 - INSET)) for side in (-1, 1))
    return [
        np.array([centre + post, middle + 0.5j * side * outward])
        for side, post in zip((-1, 1), posts, strict=True)
    ]


def copies_at_crossings(layout: Layout, shape: Sequence[complex]) -> Strokes:
    """Copy a shape to both sides of each crossing, with its x axis along the tunnel."""
    cells, steps = crossings(layout.passages)
    centres, ways = (cells + 0.5) @ (1j, 1), np.concatenate([steps, -steps]) @ (1j, 1)
    return Strokes.from_rows(np.tile(centres, 2)[:, None] + ways[:, None] * np.array(shape))


def shadows(layout: Layout, look: Look, half: float, far: float) -> Layer:
    """Return the layer that shades passages where they go under a bridge.

    A passage is `half` wide on each side, and a shadow ends at `far` from the bridge's middle.
    """
    shape = [half - half * 1j, far - half * 1j, far + half * 1j, half + half * 1j]
    return Layer(
        "tunnels", [copies_at_crossings(layout, shape)], look.shade(SHADOW), fill="nonzero"
    )
