"""Maps from the Tiled editor, in XML or JSON."""

import base64
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np

from ..errors import KuwindaError
from ..limits import TEXT_PLACES
from ..messages import or_list, quoted
from .arrays import table_from_array
from .found import Reading
from .questions import Unclear
from .symbols import read_symbols
from .tile_grid import Tiles, fit_tiles, narrow_corridors
from .tiled_names import wall_rank
from .tiled_objects import map_objects, marked_ends, with_rooms_and_locks
from .tiles import read_tiles
from .tilesets import (
    DAMAGE,
    FLIP_BITS,
    parse_xml,
    read_tilesets,
    tileset_from_xml,
    wall_numbers,
    with_properties,
)

LAYER_TAGS = "layer", "objectgroup", "group"


class TiledMap(NamedTuple):
    """A map from either of Tiled's formats, in the JSON one's terms."""

    header: dict[str, Any]
    layers: list[dict[str, Any]]  # of tiles or objects; each offset includes its groups'
    tilesets: list[dict[str, Any]]


def read_tiled(document: Any, walls: str | None, folder: Path | None) -> Reading:
    """Read a maze from a Tiled map.

    The document is XML as text, or JSON as a dictionary. Its tilesets are in `folder`.
    """
    try:
        root = _from_xml(parse_xml(document)) if isinstance(document, str) else document
        tiled_map = TiledMap(root, [*_flattened(root["layers"])], root.get("tilesets", []))
        if tiled_map.header.get("orientation", "orthogonal") != "orthogonal":
            raise KuwindaError("only a map of square tiles can be read")
        if int(tiled_map.header.get("infinite", 0)):
            raise KuwindaError("it is an infinite map; in Tiled, turn that off and save it again")
        names = {layer.get("name") for layer in tiled_map.layers}
        if {"floor 0", "objects 0", "floor 1", "objects 1"} <= names:
            raise KuwindaError("it has several floors; open the maze's .json or its ID instead")
        tilesets = read_tilesets(tiled_map.tilesets, folder)
        numbers = wall_numbers(tilesets) if walls in (None, "auto") else []
        layer, tiles = _wall_layer(tiled_map, numbers)
        objects = [*map_objects(tiled_map.header, tiled_map.layers, layer, tilesets)]
        marks = marked_ends(objects, tiles.shape)
        is_joined = any(each.get("name") == "kuwinda" for each in tiled_map.tilesets) and (
            len(numbers) > 1
        )
    except KuwindaError:
        raise
    except (ValueError, zlib.error, *DAMAGE) as error:
        raise KuwindaError("it is a damaged Tiled map: {reason}", reason=str(error)) from None
    if not (is_wall := np.isin(tiles, numbers)).any():
        table = table_from_array(np.where(tiles == 0, -1, tiles))  # as Tiled exports an empty place
        table = table._replace(is_art=True)
        return read_symbols(table, "-1" if walls == "0" else walls or "auto", marks)
    on_floor = np.count_nonzero(~is_wall & (tiles != 0)) > np.count_nonzero(is_wall) / 4
    whole = Tiles.whole(~is_wall & (tiles != 0) if on_floor else ~is_wall)
    # A shape of ours keeps its empty rows and columns.
    reading = read_tiles(
        narrow_corridors(whole, rooms=True)
        if on_floor and not tiles.all()
        else fit_tiles(whole, marks),
        marks,
    )
    kept = {"tileset": "joined" if is_joined else "plain"}
    return with_rooms_and_locks(reading._replace(kept=kept), objects, tiles.shape)


def _from_xml(element: ElementTree.Element) -> dict[str, Any]:
    """A map, a group or a layer, as JSON would hold it."""
    if element.tag == "layer":
        data = next(element.iter("data"), ElementTree.Element("data"))
        listed = [int(tile.get("gid", 0)) for tile in data.iter("tile")]
        return {**element.attrib, **data.attrib, "data": listed or data.text}
    return {
        **element.attrib,
        "layers": [_from_xml(each) for each in element if each.tag in LAYER_TAGS],
        "objects": [*map(with_properties, element.findall("object"))],
        "tilesets": [*map(tileset_from_xml, element.findall("tileset"))],
    }


def _flattened(layers: list[Any], x: float = 0, y: float = 0) -> Iterator[dict[str, Any]]:
    for layer in layers:
        left, top = x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0))
        yield {**layer, "offsetx": left, "offsety": top}
        yield from _flattened(layer.get("layers", []), left, top)


def _tiles(layer: dict[str, Any]) -> Any:
    shape, data = (int(layer["height"]), int(layer["width"])), layer["data"]
    TEXT_PLACES.check(shape[0] * shape[1])
    if min(shape) < 1:
        raise ValueError("a layer has no tiles")
    if layer.get("encoding") == "base64":
        data = base64.b64decode(data)
        if layer.get("compression") == "zstd":
            raise KuwindaError("its tiles are packed with Zstandard; in Tiled, choose CSV or zlib")
        if layer.get("compression"):  # zlib or gzip, and no more of it than the layer holds
            data = zlib.decompressobj(47).decompress(data, 4 * shape[0] * shape[1])
        data = np.frombuffer(data, "<u4")
    elif isinstance(data, str):
        data = data.strip().rstrip(",").split(",")
    return np.array(data, np.int64).reshape(shape) & ~FLIP_BITS


def _wall_layer(tiled_map: TiledMap, numbers: list[int]) -> tuple[dict[str, Any], Any]:
    """The layer that holds the walls, and its tiles. `numbers` are those of known wall tiles."""
    layers = [layer for layer in tiled_map.layers if "data" in layer]
    if not layers:
        raise KuwindaError("it has no layer of tiles")
    named = [layer for layer in layers if wall_rank([layer.get("name", "")])]
    tried, budget = [], 0
    for layer in layers if numbers else named or layers:
        tried.append((layer, tiles := _tiles(layer)))
        TEXT_PLACES.check(budget := budget + tiles.size)
    if walled := [pair for pair in tried if np.isin(pair[1], numbers).any()]:
        return _merged(walled, numbers)
    tried = [pair for pair in tried if any(pair[0] is layer for layer in named or layers)]
    varied = [pair for pair in tried if np.ptp(pair[1])] or tried
    # Walls cover more of a map than anything but its floor.
    layer, tiles = max(varied, key=lambda pair: np.count_nonzero(np.diff(pair[1] != 0)))
    if len(varied) > 1:
        raise Unclear(
            "the walls may be on the layer {names}; rename that one to walls",
            names=or_list(quoted(each.get("name", "")) for each, _ in varied[:4]),
        )
    return layer, tiles


def _merged(
    walled: list[tuple[dict[str, Any], Any]], numbers: list[int]
) -> tuple[dict[str, Any], Any]:
    """The layer with the most wall tiles, with those of the others laid on it."""
    layer, merged = max(walled, key=lambda pair: np.isin(pair[1], numbers).sum())
    for _, tiles in walled:
        merged = np.where(np.isin(tiles, numbers), tiles, merged)
    return layer, merged
