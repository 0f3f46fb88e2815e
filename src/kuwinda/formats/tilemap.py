"""What Tiled's two formats share: the tile layers, the tileset and the objects."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..analysis.ends import solution
from ..analysis.floors import landings, locate, stretches
from ..analysis.layout import Layout
from ..analysis.locks import Lock, locks_of
from ..analysis.tiles import to_tiles
from ..drawing.look import Look
from ..grids.grid import ByteArray
from .tileset import TILE, image_name, joined, tile_types, wang_ids


class MapFloor(NamedTuple):
    """A layer of tiles, and a layer of the objects on them."""

    layer: dict[str, Any]
    tiles: ByteArray
    group: dict[str, Any]
    objects: list[dict[str, Any]]  # any `properties` are each a name, a type and a value
    is_visible: bool


class TileMap(NamedTuple):
    """The parts of a map, with the attribute names that both formats use."""

    header: dict[str, Any]
    tileset: dict[str, Any]
    image: str
    tile_types: list[str]
    wang_ids: dict[int, list[int]]
    floors: list[MapFloor]
    properties: dict[str, str]


def make_map(layout: Layout, look: Look) -> TileMap:
    count, objects = layout.grid.floors, [*_objects(layout, look)]
    flats = [layout] if count == 1 else map(layout.floor, range(count))
    tiles = [_tiles(flat, look) for flat in flats]
    types = tile_types(look)
    size = {"width": tiles[0].shape[1], "height": tiles[0].shape[0]}
    floors = [
        MapFloor(
            {"id": 2 * number + 1, "name": "maze" if count == 1 else f"floor {number}", **size},
            tiles[number],
            {"id": 2 * number + 2, "name": "ends" if count == 1 else f"objects {number}"},
            [{"id": id, **entry} for id, (on, entry) in enumerate(objects, 1) if on == number],
            is_visible=number == 0,
        )
        for number in range(count)
    ]
    tile_size = {"tilewidth": TILE, "tileheight": TILE}
    return TileMap(
        header={
            "version": "1.10",
            "tiledversion": "1.10.0",  # optional, but pytiled-parser needs it
            "orientation": "orthogonal",
            "renderorder": "right-down",
            **size,
            **tile_size,
            "nextlayerid": 2 * count + 1,
            "nextobjectid": len(objects) + 1,
        },
        tileset={
            "firstgid": 1,
            "name": "kuwinda",
            **tile_size,
            "tilecount": len(types),
            "columns": len(types),
        },
        image=image_name(look),
        tile_types=types,
        wang_ids=wang_ids() if look.making.tileset == "joined" else {},
        floors=floors,
        properties={"kuwinda_id": layout.id} if layout.id else {},
    )


def _tiles(layout: Layout, look: Look) -> ByteArray:
    """Return a flat maze as the numbers of the tileset's tiles."""
    tiles, pitch = to_tiles(layout, look.making.corridor) + 1, look.making.corridor + 1
    if layout.mask is not None:
        # A tile belongs to the maze if it is within a cell or its walls.
        used = np.pad(layout.cells().repeat(pitch, axis=0).repeat(pitch, axis=1), (0, 1))
        used[1:] |= used[:-1].copy()
        used[:, 1:] |= used[:, :-1].copy()
        tiles *= used
    return joined(tiles) if look.making.tileset == "joined" else tiles


def _objects(layout: Layout, look: Look) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object with its floor. Their IDs count from 1, and the stairs come first."""
    grid, corridor = layout.grid, look.making.corridor
    pitch = corridor + 1

    def middle(row: int, column: int) -> dict[str, float]:
        x, y = ((index * pitch + 1 + corridor / 2) * TILE for index in (column, row))
        return {"x": int(x), "y": int(y)}

    for index, end in enumerate(landings(layout)):
        top, left = (at * pitch + 1 for at in end.on_plan)
        box = _box("stair", top, left, corridor, corridor)
        properties = [
            ("direction", "string", "up" if end.is_up else "down"),
            ("to_floor", "int", end.to_floor),
            ("to", "object", (index ^ 1) + 1),
        ]
        yield end.floor, {**box, "name": f"stair {end.name}", "properties": properties}
    for name, cell in zip(("start", "finish"), layout.ends or (), strict=False):
        floor, on_plan = locate(grid, cell)
        yield floor, {"name": name, "type": name, **middle(*on_plan), "point": True}
    # This is the way that the doors lie on.
    for floor, path in (
        stretches(grid, solution(layout.without_activity())) if look.solution else ()
    ):
        line = [middle(*cell) for cell in path.tolist()]
        yield floor, {"name": "solution", "type": "solution", "x": 0, "y": 0, "polyline": line}
    for floor in range(grid.floors) if layout.rooms is not None else ():
        rooms = layout.floor(floor).rooms
        for top, left, height, width in () if rooms is None else (rooms * pitch).tolist():
            yield floor, _box("room", top + 1, left + 1, height - 1, width - 1)
    for number, lock in enumerate(locks_of(layout) or look.making.locks, 1):
        (floor, before), (_, after), (key_floor, key) = (locate(grid, cell) for cell in lock)
        for on, entry in (
            (floor, _door(Lock(before, after, key), corridor)),
            (key_floor, {"type": "key", **middle(*key), "point": True}),
        ):
            name = f"{entry['type']} {number}"
            yield on, {**entry, "name": name, "properties": [("lock", "int", number)]}


def _box(kind: str, top: int, left: int, height: int, width: int) -> dict[str, Any]:
    """Return a map object that covers a rectangle of tiles."""
    box = {"x": left, "y": top, "width": width, "height": height}
    return {"name": kind, "type": kind, **{name: n * TILE for name, n in box.items()}}


def _door(lock: Lock, corridor: int) -> dict[str, Any]:
    """Return the map object for a locked door, which fills the doorway between its two cells."""
    (top, left), pitch = max(lock.before, lock.after), corridor + 1
    if lock.before[0] == lock.after[0]:
        return _box("door", top * pitch + 1, left * pitch, corridor, 1)
    return _box("door", top * pitch, left * pitch + 1, 1, corridor)
