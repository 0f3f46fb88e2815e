"""A Tiled map in JSON."""

import json
from collections.abc import Iterator
from typing import Any

from ..analysis.layout import Layout
from ..drawing.look import Look
from .csv import comma_rows
from .tilemap import MapFloor, make_map
from .tileset import TILE, companions, is_unchanged

__all__ = ["companions", "is_unchanged", "write"]

COLLIDES = {"name": "collides", "type": "bool", "value": True}


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    parts = make_map(layout, look)
    tileset = {
        **parts.tileset,
        "image": parts.image,
        "imagewidth": len(parts.tile_types) * TILE,
        "imageheight": TILE,
        "margin": 0,
        "spacing": 0,
        "tiles": [
            {"id": number, "type": name, **({"properties": [COLLIDES]} if name == "wall" else {})}
            for number, name in enumerate(parts.tile_types)
        ],
    }
    if parts.wang_ids:
        color = {"name": "wall", "color": "#e24a33", "tile": -1, "probability": 1}
        tiles = [{"tileid": number, "wangid": edges} for number, edges in parts.wang_ids.items()]
        tileset["wangsets"] = [
            {"name": "walls", "type": "edge", "tile": -1, "colors": [color], "wangtiles": tiles}
        ]
    document = {
        "type": "map",
        **parts.header,
        "infinite": False,
        "properties": [
            {"name": name, "type": "string", "value": value}
            for name, value in parts.properties.items()
        ],
        "tilesets": [tileset],
        "layers": [layer for floor in parts.floors for layer in _layers(floor)],
    }
    # The tiles go in as text, a row to a line; `json` would take them a number at a time.
    *before, after = json.dumps(document, indent=1).rsplit('"data": null', len(parts.floors))
    for text, floor in zip(before, parts.floors, strict=True):
        yield b'%s"data": [\n%s]' % (text.encode(), b"".join(comma_rows(floor.tiles, b",\n"))[:-2])
    yield b"%s\n" % after.encode()


def _layers(floor: MapFloor) -> list[dict[str, Any]]:
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": floor.is_visible}
    shape = {"width": 0, "height": 0, "rotation": 0, "visible": True}
    objects = [
        entry | {key: entry.get(key, usual) for key, usual in shape.items()}
        for entry in floor.objects
    ]
    for entry in objects:
        if properties := entry.pop("properties", ()):
            entry["properties"] = [
                {"name": name, "type": kind, "value": value} for name, kind, value in properties
            ]
    return [
        {"type": "tilelayer", **floor.layer, **layer, "data": None},
        {"type": "objectgroup", **floor.group, **layer, "draworder": "topdown", "objects": objects},
    ]
