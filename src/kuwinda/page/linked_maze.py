"""A whole maze in a link, for one that was read from a file and so has no seed."""

import base64
import re
import zlib
from math import prod
from typing import Any

import numpy as np

from ..analysis.checks import checked_layout
from ..analysis.layout import Layout
from ..grids import GRIDS, WRAPS, make_grid
from ..grids.floors import Floors
from ..grids.voronoi import Voronoi, restore
from ..limits import WEB_CELLS
from ..messages import Message
from ..recipes.values import ValueType

LINK = re.compile(
    rf"(?P<grid>{'|'.join(GRIDS)})(?:-(?P<wrap>{'|'.join(WRAPS)}))?"
    r"(?P<width>\d{1,7})x(?P<height>\d{1,7})(?:x(?P<floors>[2-9]|1[0-6]))?"
    r"\.(?P<cells>[-\w]+)(?:\.(?P<polygons>[-\w]+))?"
)


class LinkedMaze(ValueType):
    """A maze as text: its grid, any wrap, its size and floors, a dot, and its cells, compressed.

    A Voronoi grid's polygons come last, after another dot.
    """

    name = "hidden"
    expected = Message("a maze as the page writes it into a link")

    def parse(self, text: str) -> Layout:
        found = LINK.fullmatch(text)
        # A polar grid's array is up to three times its cells.
        if not found or not 0 < int(found["width"]) * int(found["height"]) <= 4 * WEB_CELLS.most:
            raise ValueError
        grid = make_grid(found["grid"], int(found["width"]), int(found["height"]), found["wrap"])
        if grid.dimensions != (int(found["width"]), int(found["height"])):
            raise ValueError
        if isinstance(grid, Voronoi):
            grid = _read_polygons(found["polygons"] or "", grid)
        if found["floors"]:
            grid = Floors(grid, int(found["floors"]))
            if grid.plan.has_seams or grid.count > WEB_CELLS.most:
                raise ValueError
        split = prod(grid.passages_shape)
        data = _unpacked(found["cells"], split + prod(grid.shape))
        passages = np.frombuffer(data[:split], np.uint8).reshape(grid.passages_shape)
        cells = np.frombuffer(data[split:], np.uint8).reshape(grid.shape)
        whole = np.array_equal(cells, grid.cells())
        return checked_layout(Layout(grid, passages.copy(), None if whole else cells != 0))

    def check(self, value: Any) -> Any:
        return value


def write_linked_maze(layout: Layout) -> str:
    grid, text = layout.grid, _packed(layout.passages.tobytes() + layout.cells().tobytes())
    floors, grid = f"x{grid.floors}" * (grid.floors > 1), grid.plan
    if isinstance(grid, Voronoi):
        corners, first, rings = grid.polygons
        numbers = np.concatenate(
            [[corners.size, grid.count], corners.ravel(), np.diff(first), rings]
        )
        text += "." + _packed(numbers.astype("<i4").tobytes())
    name = f"{grid.name}-{grid.wrap}" if grid.wrap else grid.name
    return f"{name}{grid.dimensions[0]}x{grid.dimensions[1]}{floors}.{text}"


def _read_polygons(text: str, grid: Voronoi) -> Voronoi:
    numbers = np.frombuffer(_unpacked(text, 200 * (grid.count + 1)), "<i4")
    size, count = numbers[:2].tolist()
    corners, lengths, rings = np.split(numbers[2:], [size, size + count])
    return restore(*grid.dimensions, corners.reshape(-1, 2), lengths, rings)


def _packed(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def _unpacked(text: str, most: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), most)
    except zlib.error:
        raise ValueError from None
