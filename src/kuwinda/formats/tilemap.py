"""What Tiled's two formats share: the tile layer, the tileset and the objects."""

from typing import Any, NamedTuple

import numpy as np

from ..analysis.ends import solution
from ..analysis.layout import Layout
from ..analysis.locks import Lock, locks_of
from ..analysis.tiles import to_tiles
from ..drawing.look import Look
from ..grids.grid import ByteArray
from .tileset import TILE, image_name, joined, tile_types, wang_ids


class TileMap(NamedTuple):
    """The parts of a map, with the attribute names that both formats use."""

    header: dict[str, Any]
    tileset: dict[str, Any]
    image: str
    tile_types: list[str]
    wang_ids: dict[int, list[int]]
    layer: dict[str, Any]
    tiles: ByteArray
    objects: list[dict[str, Any]]
    properties: dict[str, str]


def make_map(layout: Layout, look: Look) -> TileMap:
    tiles = to_tiles(layout, look.making.corridor) + 1
    pitch = look.making.corridor + 1
    if layout.mask is not None:
        # A tile belongs to the maze if it is within a cell or its walls.
        used = np.pad(layout.cells().repeat(pitch, axis=0).repeat(pitch, axis=1), (0, 1))
        used[1:] |= used[:-1].copy()
        used[:, 1:] |= used[:, :-1].copy()
        tiles *= used
    if look.making.tileset == "joined":
        tiles = joined(tiles)

    def middle(row: int, column: int) -> dict[str, float]:
        x, y = ((index * pitch + 1 + look.making.corridor / 2) * TILE for index in (column, row))
        return {"x": int(x), "y": int(y)}

    objects: list[dict[str, Any]] = [
        {"name": name, "type": name, **middle(*cell), "point": True}
        for name, cell in zip(("start", "finish"), layout.ends or (), strict=False)
    ]
    if look.solution:
        path = solution(layout.without_activity())  # the one that the doors lie on
        line = [middle(*cell) for cell in path.tolist()]
        objects.append({"name": "solution", "type": "solution", "x": 0, "y": 0, "polyline": line})
    for top, left, height, width in () if layout.rooms is None else (layout.rooms * pitch).tolist():
        objects.append(_box("room", top + 1, left + 1, height - 1, width - 1))
    for number, lock in enumerate(locks_of(layout) or look.making.locks, 1):
        key = {"type": "key", **middle(*lock.key), "point": True}
        for entry in _door(lock, look.making.corridor), key:
            objects.append({**entry, "name": f"{entry['type']} {number}", "lock": number})
    types = tile_types(look)
    size = {"width": tiles.shape[1], "height": tiles.shape[0]}
    tile_size = {"tilewidth": TILE, "tileheight": TILE}
    return TileMap(
        header={
            "version": "1.10",
            "tiledversion": "1.10.0",  # optional, but pytiled-parser needs it
            "orientation": "orthogonal",
            "renderorder": "right-down",
            **size,
            **tile_size,
            "nextlayerid": 3,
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
        layer={"id": 1, "name": "maze", **size},
        tiles=tiles,
        objects=[{"id": number, **entry} for number, entry in enumerate(objects, 1)],
        properties={"kuwinda_id": layout.id} if layout.id else {},
    )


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
