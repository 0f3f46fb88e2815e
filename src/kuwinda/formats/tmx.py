"""A Tiled map in XML."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from ..analysis.layout import Layout
from ..drawing.look import Look
from .csv import comma_rows
from .tilemap import make_map
from .tileset import TILE, companions, is_unchanged

__all__ = ["companions", "is_unchanged", "write"]


def _add(parent: ElementTree.Element, tag: str, /, **values: Any) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {key: str(value) for key, value in values.items()})


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    parts = make_map(layout, look)
    root = _add(ElementTree.Element("file"), "map", **parts.header, infinite=0)
    for name, value in parts.properties.items():
        _add(_add(root, "properties"), "property", name=name, value=value)
    tileset = _add(root, "tileset", **parts.tileset)
    _add(tileset, "image", source=parts.image, width=len(parts.tile_types) * TILE, height=TILE)
    for number, name in enumerate(parts.tile_types):
        tile = _add(tileset, "tile", id=number, type=name)
        if name == "wall":
            _add(_add(tile, "properties"), "property", name="collides", type="bool", value="true")
    if parts.wang_ids:
        terrain = _add(_add(tileset, "wangsets"), "wangset", name="walls", type="edge", tile=-1)
        _add(terrain, "wangcolor", name="wall", color="#e24a33", tile=-1, probability=1)
        for number, edges in parts.wang_ids.items():
            _add(terrain, "wangtile", tileid=number, wangid=",".join(map(str, edges)))
    data = _add(_add(root, "layer", **parts.layer), "data", encoding="csv")
    data.text = "\n" + b"".join(comma_rows(parts.tiles, b",\n")).decode()[:-2] + "\n"
    group = _add(root, "objectgroup", id=2, name="ends")
    for entry in parts.objects:
        point, line = entry.pop("point", False), entry.pop("polyline", [])
        lock = entry.pop("lock", None)
        element = _add(group, "object", **entry)
        if lock:
            _add(_add(element, "properties"), "property", name="lock", type="int", value=lock)
        if point:
            _add(element, "point")
        elif line:
            _add(element, "polyline", points=" ".join("{x},{y}".format(**at) for at in line))
    ElementTree.indent(root, " ")
    yield ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"
