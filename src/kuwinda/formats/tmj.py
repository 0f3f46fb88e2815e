"""A Tiled map in JSON."""

import json
from collections.abc import Iterator

from ..analysis.layout import Layout
from ..drawing.look import Look
from .csv import comma_rows
from .tilemap import make_map
from .tileset import TILE, companions, is_unchanged

__all__ = ["companions", "is_unchanged", "write"]

COLLIDES = {"name": "collides", "type": "bool", "value": True}


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    parts = make_map(layout, look)
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    shape = {"width": 0, "height": 0, "rotation": 0, "visible": True}
    objects = [
        entry | {key: entry.get(key, usual) for key, usual in shape.items()}
        for entry in parts.objects
    ]
    for entry in objects:
        if lock := entry.pop("lock", None):
            entry["properties"] = [{"name": "lock", "type": "int", "value": lock}]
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
        "layers": [
            {"type": "tilelayer", **parts.layer, **layer, "data": None},
            {
                "type": "objectgroup",
                "id": 2,
                "name": "ends",
                **layer,
                "draworder": "topdown",
                "objects": objects,
            },
        ],
    }
    # The tiles go in as text, a row to a line; `json` would take them a number at a time.
    before, _, after = json.dumps(document, indent=1).rpartition('"data": null')
    rows = b"".join(comma_rows(parts.tiles, b",\n"))[:-2]
    yield b'%s"data": [\n%s]%s\n' % (before.encode(), rows, after.encode())
