"""A Tiled map in XML."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from ..analysis.layout import Layout
from ..drawing.look import Look
from .csv import comma_rows
from .tilemap import MapFloor, make_map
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
    for floor in parts.floors:
        _add_floor(root, floor)
    ElementTree.indent(root, " ")
    yield ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"


def _add_floor(root: ElementTree.Element, floor: MapFloor) -> None:
    hidden = {} if floor.is_visible else {"visible": 0}
    data = _add(_add(root, "layer", **floor.layer, **hidden), "data", encoding="csv")
    data.text = "\n" + b"".join(comma_rows(floor.tiles, b",\n")).decode()[:-2] + "\n"
    group = _add(root, "objectgroup", **floor.group, **hidden)
    for entry in floor.objects:
        point, line = entry.pop("point", False), entry.pop("polyline", [])
        properties = entry.pop("properties", ())
        element = _add(group, "object", **entry)
        if properties:
            parent = _add(element, "properties")
            for name, kind, value in properties:
                _add(parent, "property", name=name, type=kind, value=value)
        if point:
            _add(element, "point")
        elif line:
            _add(element, "polyline", points=" ".join("{x},{y}".format(**at) for at in line))
