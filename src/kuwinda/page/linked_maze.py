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
from ..limits import WEB_CELLS
from ..messages import Message
from ..recipes.values import ValueType

LINK = re.compile(
    rf"(?P<grid>{'|'.join(GRIDS)})(?:-(?P<wrap>{'|'.join(WRAPS)}))?"
    r"(?P<width>\d{1,7})x(?P<height>\d{1,7})\.(?P<cells>[-\w]+)"
)


class LinkedMaze(ValueType):
    """A maze as text: its grid, any wrap and its size, a dot, and its cells, compressed."""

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
        split = prod(grid.passages_shape)
        try:
            packed = base64.urlsafe_b64decode(found["cells"] + "==")
            data = zlib.decompressobj().decompress(packed, split + prod(grid.shape))
        except zlib.error:
            raise ValueError from None
        passages = np.frombuffer(data[:split], np.uint8).reshape(grid.passages_shape)
        cells = np.frombuffer(data[split:], np.uint8).reshape(grid.shape)
        whole = np.array_equal(cells, grid.cells())
        return checked_layout(Layout(grid, passages.copy(), None if whole else cells != 0))

    def check(self, value: Any) -> Any:
        return value


def write_linked_maze(layout: Layout) -> str:
    packed = zlib.compress(layout.passages.tobytes() + layout.cells().tobytes(), 9)
    text = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    grid = layout.grid
    name = f"{grid.name}-{grid.wrap}" if grid.wrap else grid.name
    return f"{name}{grid.dimensions[0]}x{grid.dimensions[1]}.{text}"
