"""A maze as an array of tiles, 1 for wall and 0 for floor."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..errors import KuwindaError, wrap_memory_errors
from ..grids import Grid
from ..grids.grid import BoolArray, ByteArray
from ..limits import TILES
from ..messages import Chosen
from ..recipes.options import LOOK
from .floors import landings, locate
from .layout import Layout
from .weave import refuse_crossings

Item = TypeVar("Item", bound=np.generic)
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
WALL, UP, DOWN, START, FINISH = range(1, 6)  # tiles; only the first is in a flat maze
STEP_BITS = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}  # a square's sides, by (down, right)


def check_tiles(grid: Grid, corridor: int) -> None:
    """Refuse a grid that tiles cannot hold, or that would need too many."""
    floors, grid = grid.floors, grid.plan
    if not grid.rectilinear:
        raise KuwindaError(
            "tiles cannot hold the {grid} grid; use edges() or to_networkx()",
            "grid",
            grid=Chosen(grid.name),
        )
    if grid.wrap:
        raise KuwindaError(
            "flat tiles cannot hold a maze that wraps round; use a picture or JSON", "wrap"
        )
    across, down = (length * (corridor + 1) + 1 for length in grid.dimensions)
    TILES.check(floors * across * down, "corridor")


def to_tiles(layout: Layout, corridor: int = 1) -> ByteArray:
    """Turn a square maze into tiles.

    Places with no cell are solid wall, and an end on the outside has a gap. With several
    floors, see `floor_tiles`.
    """
    corridor = LOOK["corridor"].check(corridor)
    check_tiles(layout.grid, corridor)
    refuse_crossings(layout.passages)
    with wrap_memory_errors("make the tiles"):
        if layout.grid.floors > 1:
            return np.stack([widened(tiles, corridor) for tiles in floor_tiles(layout)])
        return widened(wall_tiles(layout), corridor)


def floor_tiles(layout: Layout) -> list[ByteArray]:
    """The tiles of each floor. The stairs and the ends have values, and the outer wall no gap."""
    tiles = [wall_tiles(layout.floor(number)) for number in range(layout.grid.floors)]
    stairs = ((end.cell, UP if end.is_up else DOWN) for end in landings(layout))
    for cell, value in (*stairs, *zip(layout.ends or (), (START, FINISH), strict=False)):
        floor, (row, column) = locate(layout.grid, cell)
        tiles[floor][2 * row + 1, 2 * column + 1] = value
    return tiles


def lattice_tiles(passages: ByteArray) -> ByteArray:
    """Turn one maze's passages, or a stack of them, into tiles with no gaps for the ends."""
    *stack, height, width = passages.shape
    tiles = np.ones((*stack, 2 * height + 1, 2 * width + 1), np.uint8)
    tiles[..., 1::2, 1::2] = (passages == 0) & (height * width > 1)
    tiles[..., 1::2, 2::2] = passages & EAST == 0
    tiles[..., 2::2, 1::2] = passages & SOUTH == 0
    tiles[..., 1::2, 0] = passages[..., 0] & WEST == 0  # where it wraps round
    tiles[..., 0, 1::2] = passages[..., 0, :] & NORTH == 0
    return tiles


def wall_tiles(layout: Layout) -> ByteArray:
    """A layout's tiles, with its rooms cleared and gaps for its ends."""
    tiles = lattice_tiles(layout.passages)
    tiles[1::2, 1::2] = ~layout.cells()  # a cell that is walled in is still floor
    for top, left, height, width in () if layout.rooms is None else (2 * layout.rooms).tolist():
        tiles[top + 1 : top + height, left + 1 : left + width] = 0  # no posts
    if layout.ends:
        from .border import doors

        for door in filter(None, doors(layout, *layout.ends)):
            (row, column), (down, right) = door.cell, STEPS[door.direction]
            tiles[2 * row + 1 + down, 2 * column + 1 + right] = 0
    return tiles


def widened(tiles: NDArray[Item], corridor: int) -> NDArray[Item]:
    """Stretch the odd rows and columns of tiles, so that passages are `corridor` tiles wide."""
    for axis in (0, 1) if corridor > 1 else ():
        tiles = tiles.repeat(np.resize([1, corridor], tiles.shape[axis]), axis)
    return tiles


def beside(places: Any, beyond: Any = 0) -> list[Any]:
    """What lies to the north, east, south and west of each place."""
    around = np.pad(places, 1, constant_values=beyond)
    return [around[:-2, 1:-1], around[1:-1, 2:], around[2:, 1:-1], around[1:-1, :-2]]


def side_bits(sides: Sequence[BoolArray]) -> ByteArray:
    """Pack four arrays, for north, east, south and west, into the bits 1, 2, 4 and 8."""
    north, east, south, west = (side.view(np.uint8) for side in sides)
    return np.asarray(north | east << 1 | south << 2 | west << 3)
