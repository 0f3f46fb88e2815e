"""What a Tiled map's tilesets say of their tiles. A tileset may be a file of its own."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ..errors import warn
from ..limits import TILESET_BYTES
from ..messages import quoted
from ..system.files import decode
from .tiled_names import wall_rank

TRUE = True, "true"  # in JSON and in XML
FLIP_BITS = 0xF0000000  # the bits of a tile's number that only turn it
# What a damaged map or tileset may raise, besides a ValueError.
DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, SyntaxError, TypeError)


class Tileset(NamedTuple):
    first: int  # the map's number for its tile 0
    ranks: Mapping[int, int] = {}  # how surely each tile is a wall
    classes: Mapping[int, str] = {}
    anchor: tuple[float, float] = (0, 1)  # where in a tile object its x and y are, as shares
    missing: str | None = None  # its file, if that cannot be read


def parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise ValueError("it declares entities")
    return ElementTree.fromstring(re.sub(r"^\s*<\?xml.*?\?>", "", text))


def tileset_from_xml(tileset: ElementTree.Element) -> dict[str, Any]:
    """The tileset as JSON would hold it."""
    return {**tileset.attrib, "tiles": [*map(with_properties, tileset.findall("tile"))]}


def with_properties(element: ElementTree.Element) -> dict[str, Any]:
    """A tile or an object as JSON would hold it."""
    properties = [each.attrib for each in element.findall("properties/property")]
    return {**element.attrib, "properties": properties}


def read_tilesets(listed: list[dict[str, Any]], folder: Path | None) -> list[Tileset]:
    """Read the tilesets that a map holds or names. With no `folder`, no file is opened."""
    tilesets, size = [], 0
    for entry in listed:
        first, found = int(entry.get("firstgid", 1)), None
        if "source" not in entry:
            found = _tileset(entry, first)
        elif folder and (path := _find(str(entry["source"]), folder)):
            TILESET_BYTES.check(size := size + path.stat().st_size)
            found = _tileset_in_file(path, first)
        tilesets.append(found or Tileset(first, missing=str(entry["source"])))
    return tilesets


def wall_numbers(tilesets: Sequence[Tileset]) -> list[int]:
    """The map's numbers for its wall tiles."""
    if name := next((tileset.missing for tileset in tilesets if tileset.missing), None):
        warn(
            "its tileset {name} is missing or unreadable, so the walls may be wrong; "
            "embed the tileset in the map; or list the walls' numbers in `walls`",
            name=quoted(name),
        )
    ranks = {each.first + tile: rank for each in tilesets for tile, rank in each.ranks.items()}
    surest = max([1, *ranks.values()])
    return [number for number, rank in ranks.items() if rank == surest]


def _find(source: str, folder: Path) -> Path | None:
    """Find a tileset's file where the map says, or else right beside the map.

    An absolute path is not followed, as it may name another computer.
    """
    named = PureWindowsPath(source)  # it takes both kinds of slash
    places = [] if named.anchor else [folder.joinpath(*named.parts)]
    places.append(folder / named.name)
    # An empty file may be one that the system makes up, and that never ends.
    found = (path for path in places if os.path.isfile(path))  # noqa: PTH113 (never raises)
    return next((path for path in found if path.stat().st_size), None)


def _tileset_in_file(path: Path, first: int) -> Tileset | None:
    try:
        text = decode(path.read_bytes()).lstrip()
        is_json = text[:1] == "{"
        return _tileset(json.loads(text) if is_json else tileset_from_xml(parse_xml(text)), first)
    except (OSError, ValueError, *DAMAGE):
        return None


def _tileset(entry: dict[str, Any], first: int) -> Tileset:
    ranks, classes = {}, {}
    for tile in entry.get("tiles", []):
        if isinstance(tile, dict):
            number = int(tile["id"])
            flags = [p["name"] for p in tile.get("properties", []) if p.get("value") in TRUE]
            classes[number] = tile.get("type") or tile.get("class") or ""
            ranks[number] = wall_rank([classes[number], *flags])
    side = entry.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
    x, y = (
        0.5 - (near in side) / 2 + (far in side) / 2
        for near, far in (("left", "right"), ("top", "bottom"))
    )
    return Tileset(first, ranks, classes, (x, y))
