"""What a Tiled map's objects show: the ends, and the rooms, doors and keys of a map of ours."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..analysis.checks import checked_layout
from ..analysis.locks import Lock
from ..errors import KuwindaError
from .found import MarkedEnds, Reading
from .tiled_names import GOAL_PATTERNS, START_PATTERNS, best_named, split_words
from .tilesets import FLIP_BITS, Tileset


class MapObject(NamedTuple):
    """An object, with its box in the wall layer's tiles."""

    names: list[str]  # its name and its class, as words
    top: float
    left: float
    height: float
    width: float
    lock: Any  # the property that a door shares with its key

    @property
    def middle(self) -> tuple[float, float]:
        return self.top + self.height / 2, self.left + self.width / 2


def map_objects(
    header: Mapping[str, Any],
    layers: Sequence[Mapping[str, Any]],
    wall_layer: Mapping[str, Any],
    tilesets: Sequence[Tileset],
) -> Iterator[MapObject]:
    across, down = float(header["tilewidth"]), float(header["tileheight"])
    for layer in layers:
        for each in layer.get("objects", []):
            x, y, width, height = (float(each.get(k, 0)) for k in ("x", "y", "width", "height"))
            kind = each.get("type") or each.get("class") or ""
            if "gid" in each:  # a tile, which its tileset places and may give a class
                gid = int(each["gid"]) & ~FLIP_BITS
                earlier = (tileset for tileset in tilesets if tileset.first <= gid)
                tileset = max(earlier, key=lambda tileset: tileset.first, default=Tileset(1))
                x, y = x - width * tileset.anchor[0], y - height * tileset.anchor[1]
                kind = kind or tileset.classes.get(gid - tileset.first, "")
            x += layer["offsetx"] - wall_layer["offsetx"]
            y += layer["offsety"] - wall_layer["offsety"]
            listed = each.get("properties", [])  # before Tiled 1.2, a dictionary
            named = {p.get("name"): p.get("value") for p in listed if isinstance(p, dict)}
            names = [split_words(each.get("name", "")), split_words(kind)]
            box = y / down, x / across, height / down, width / across
            yield MapObject(names, *box, named.get("lock"))


def marked_ends(objects: Sequence[MapObject], shape: tuple[int, int]) -> MarkedEnds:
    """The ends that the objects show, as tiles of a wall layer of this shape."""
    places = [(int(each.middle[0]), int(each.middle[1])) for each in objects]
    inside = [n for n, (y, x) in enumerate(places) if 0 <= y < shape[0] and 0 <= x < shape[1]]
    starts, goals = (
        [places[inside[n]] for n in best_named([objects[n].names for n in inside], kind)]
        for kind in (START_PATTERNS, GOAL_PATTERNS)
    )
    return MarkedEnds(next(iter(starts), None), goals)


def with_rooms_and_locks(
    reading: Reading, objects: Sequence[MapObject], shape: tuple[int, int]
) -> Reading:
    """Add the objects that our own maps have, if this map's tiles lie as ours do."""
    layout = reading.layout
    pitch = (shape[0] - 1) // layout.grid.height
    if pitch < 2 or shape != (pitch * layout.grid.height + 1, pitch * layout.grid.width + 1):
        return reading

    def of_kind(kind: str) -> list[MapObject]:
        return [each for each in objects if each.names[1] == kind]

    def cell(row: float, column: float) -> tuple[int, int]:
        return int((row - 0.5) // pitch), int((column - 0.5) // pitch)

    if boxes := [room[1:5] for room in of_kind("room")]:
        rooms = np.rint(np.add(boxes, (-1, -1, 1, 1)) / pitch).astype(np.int64)
        with suppress(KuwindaError):  # someone else's rooms need not be open rectangles
            layout = checked_layout(layout._replace(rooms=rooms))
    keys = {str(key.lock): key for key in of_kind("key")}
    locks = []
    for door in sorted(of_kind("door"), key=lambda door: str(door.lock).zfill(9)):
        if door.lock is not None and (key := keys.get(str(door.lock))):
            row, column = door.middle
            down, right = (0, 1) if round(column - 0.5) % pitch == 0 else (1, 0)
            sides = cell(row - down, column - right), cell(row + down, column + right)
            locks.append(Lock(*sides, cell(*key.middle)))
    kept = {"corridor": pitch - 1, "solution": bool(of_kind("solution")), "locks": tuple(locks)}
    return reading._replace(layout=layout, kept={**reading.kept, **kept})
