"""Sets a scene's stage: room for a character at each end, and clearings for props.

It knows no picture, so a scene's art may change while its mazes do not. An ID can name a scene, so
every number here is frozen. Lengths are in hundredths of a cell, and points are (x, y).
"""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..analysis.graph import passage_counts
from ..analysis.layout import Ends, Layout
from ..grids import Cell, Grid, make_grid
from ..grids.grid import BoolArray, IntArray
from ..masks.islands import label
from ..recipes.seeds import Stream, seed_from
from .design import Design, Move
from .levels import Board, LevelDesigner

CHARACTER = 15  # the radius of its room, as a percentage of the grid's shorter side
PROPS = 12, 11, 10, 10, 9, 9  # and of each clearing
CELLS_PER_PROP = 34
VERGE = 42  # from a room's edge to the nearest cell's middle
BETWEEN_ROOMS = 170  # so that a path can always pass
TRIES = 60  # for each clearing


class Room(NamedTuple):
    x: int
    y: int
    radius: int


class Stage(NamedTuple):
    cells: BoolArray  # those that are outside every room
    ends: Ends
    characters: tuple[Room, Room]  # at the start and at the finish
    clearings: tuple[Room, ...]


def _squared_distances(grid: Grid, x: int, y: int) -> IntArray:
    rows, columns = np.indices(grid.shape, np.int64)
    return np.asarray((100 * columns + 50 + rows % 2 * 50 - x) ** 2 + (87 * rows + 58 - y) ** 2)


def _outside(grid: Grid, room: Room) -> BoolArray:
    return _squared_distances(grid, room.x, room.y) >= (room.radius + VERGE) ** 2


def _nearest(grid: Grid, cells: BoolArray, x: int, y: int) -> Cell:
    place = np.where(cells, _squared_distances(grid, x, y), 2**62).argmin()
    return divmod(int(place), grid.width)


@lru_cache(maxsize=64)
def set_stage(width: int, height: int, seed: int, scene: str) -> Stage:
    grid, stream = make_grid("hex", width, height), Stream(seed_from(seed, scene))
    across, down = 100 * width + 50, 87 * height + 29
    side = min(across, down)
    radius = side * CHARACTER // 100
    # They are in opposite corners. The upper one may stand out of the maze, against the hills.
    xs = stream.shuffled([radius * 9 // 10, across - radius * 9 // 10])
    upper, lower = Room(xs[0], radius // 2, radius), Room(xs[1], down - radius, radius)
    hero, goal = (lower, upper) if stream.pick(3) == 0 else (upper, lower)
    rooms, cells = [hero, goal], _outside(grid, hero) & _outside(grid, goal)
    for share in PROPS[: max(1, grid.count // CELLS_PER_PROP)]:
        size = side * share // 100
        for _ in range(TRIES):
            x, y = (size + stream.pick(length - 2 * size) for length in (across, down))
            room = Room(x, y, size)
            gaps = (_is_apart(room, other) for other in rooms)
            if all(gaps) and len(label(grid, left := cells & _outside(grid, room))[1]) == 1:
                rooms.append(room)
                cells = left
                break
    labels, sizes = label(grid, cells)
    cells = labels == sizes.argmax() + 1
    # Each end is in front of its character, who faces into the page.
    start, finish = (
        _nearest(grid, cells, x + (radius if x < across // 2 else -radius), y + radius // 3)
        for x, y, _ in (hero, goal)
    )
    return Stage(cells, (start, finish), (hero, goal), tuple(rooms[2:]))


def _is_apart(one: Room, other: Room) -> bool:
    least = one.radius + other.radius + BETWEEN_ROOMS
    return (one.x - other.x) ** 2 + (one.y - other.y) ** 2 >= least**2


def design_scene(grid: Grid, seed: int, scene: str, level: int) -> tuple[Design, BoolArray]:
    """A scene's maze, and its cells. Each clearing has a porch: a dead end that leads into it."""
    stage = set_stage(grid.width, grid.height, seed, scene)
    # A scene has few cells, so it takes the next level's windings.
    board = Board(grid, stage.cells, False, -1, ends=stage.ends)
    passages, ends, steps = LevelDesigner(board, level + 1).design(seed)
    cells, graph, porches = stage.cells.copy(), grid.graph(), list[Move]()
    is_open = grid.open_sides(graph, passages)
    counts = passage_counts(Layout(grid, passages, cells)).ravel().astype(np.int64)
    counts[[*map(grid.place_of, ends)]] = 9
    for room in stage.clearings:
        is_inside = (~_outside(grid, room) & ~cells).ravel()
        sides = np.flatnonzero(
            stage.cells.take(graph.cell) & (graph.beyond >= 0) & is_inside[graph.beyond]
        )
        if len(sides):  # from a dead end if there is one, and as straight at the middle as can be
            far = _squared_distances(grid, room.x, room.y).take(graph.beyond[sides])
            side = sides[np.lexsort([far, counts[graph.cell[sides]]])[0]]
            is_open[[side, graph.twin[side]]] = cells.flat[graph.beyond[side]] = True
            porch, source = (divmod(int(at[side]), grid.width) for at in (graph.beyond, graph.cell))
            porches.append(("decoy", porch, source))
    return Design(grid.passages(graph, is_open), ends, chain(steps, porches)), cells
