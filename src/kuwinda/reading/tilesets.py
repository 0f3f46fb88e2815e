"""Which tiles a Tiled map's tilesets call wall. A tileset may be a file of its own."""

import json
import os
import re
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

from ..errors import warn
from ..limits import TILESET_BYTES
from ..messages import quoted
from ..system.files import decode
from .tiled_names import wall_rank

TRUE = True, "true"  # in JSON and in XML


def parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text:
        raise ValueError("it declares entities")
    return ElementTree.fromstring(re.sub(r"^\s*<\?xml.*?\?>", "", text))


def tileset_from_xml(tileset: ElementTree.Element) -> dict[str, Any]:
    """The tileset as JSON would hold it."""
    tiles = [
        {**tile.attrib, "properties": [each.attrib for each in tile.findall("properties/property")]}
        for tile in tileset.findall("tile")
    ]
    return {**tileset.attrib, "tiles": tiles}


def wall_numbers(tilesets: list[dict[str, Any]], folder: Path | None) -> list[int]:
    """The map's numbers for its wall tiles. With no `folder`, no file is opened."""
    ranks: dict[int, int] = {}
    size, missing = 0, []
    for tileset in tilesets:
        own: dict[int, int] | None = None
        if "source" not in tileset:
            own = _ranks(tileset)
        elif folder and (path := _find(str(tileset["source"]), folder)):
            TILESET_BYTES.check(size := size + path.stat().st_size)
            own = _ranks_in_file(path)
        if own is None:
            missing.append(tileset["source"])
        first = int(tileset.get("firstgid", 1))
        ranks |= {first + tile: rank for tile, rank in (own or {}).items()}
    if missing:
        warn(
            "its tileset {name} is missing or unreadable, so the walls may be wrong; "
            "embed the tileset in the map; or list the walls' numbers in `walls`",
            name=quoted(missing[0]),
        )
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


def _ranks_in_file(path: Path) -> dict[int, int] | None:
    try:
        text = decode(path.read_bytes()).lstrip()
        return _ranks(json.loads(text) if text[:1] == "{" else tileset_from_xml(parse_xml(text)))
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        OSError,
        RecursionError,
        SyntaxError,
        TypeError,
        ValueError,
    ):
        return None


def _ranks(tileset: dict[str, Any]) -> dict[int, int]:
    ranks = {}
    for tile in tileset.get("tiles", []):
        if isinstance(tile, dict):
            flags = [p["name"] for p in tile.get("properties", []) if p.get("value") in TRUE]
            ranks[int(tile["id"])] = wall_rank(
                [tile.get("type", ""), tile.get("class", ""), *flags]
            )
    return ranks
