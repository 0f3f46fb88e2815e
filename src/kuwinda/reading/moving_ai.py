"""The grid maps of Moving AI's pathfinding benchmarks."""

import re

import numpy as np

from ..errors import KuwindaError
from ..messages import Message, quoted
from .found import NO_MARKS, Reading
from .tile_grid import Tiles
from .tiles import read_tiles

HEADER = re.compile(
    r"\s*type\s+\w+\s+(?=.*?height\s+(\d{1,9}))(?=.*?width\s+(\d{1,9})).*?\bmap\b", re.S | re.I
)
GROUND, BLOCKED = ".GS", "@OTW"


def is_moving_ai(text: str) -> bool:
    return bool(HEADER.match(text[:200]))


def read_moving_ai(lines: list[str], walls: str | None) -> Reading:
    """Read a Moving AI map.

    Each tile stays a cell, so that positions in the benchmarks' scenarios hold.
    """
    header = HEADER.match("\n".join(lines[:100])[:200])
    if not header:
        raise KuwindaError("it has no lines that draw a maze")
    top, height, width = header[0].count("\n") + 1, int(header[1]), int(header[2])
    rows = [(n, line.strip()) for n, line in enumerate(lines[top:], top + 1) if line.strip()]
    if len(rows) != height or not rows:
        raise KuwindaError(
            "it has {count} rows, but its header says {height}", count=len(rows), height=height
        )
    for number, row in rows:
        if len(row) != width or row.strip(GROUND + BLOCKED):
            raise KuwindaError(
                "line {line} should be {count} of {letters}",
                line=number,
                count=width,
                letters=quoted(GROUND + BLOCKED),
            )
    tiles = np.frombuffer("".join(row for _, row in rows).encode(), np.uint8)
    blocked = BLOCKED if walls in (None, "auto") else walls or ""
    floor = ~np.isin(tiles, [*map(ord, blocked)]).reshape(height, width)
    reading = read_tiles(Tiles.whole(floor), NO_MARKS, odd_tiles=False)
    note = Message("each floor tile is a cell, and moves are four-way, never diagonal")
    return reading._replace(note=note)
