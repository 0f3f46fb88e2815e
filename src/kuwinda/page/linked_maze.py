"""A whole maze in a link, for one that was read from a file and so has no seed."""

import base64
import re
import zlib
from typing import Any

import numpy as np

from ..analysis.checks import checked_layout
from ..analysis.layout import Layout
from ..grids import GRIDS
from ..limits import WEB_CELLS
from ..messages import Message
from ..recipes.values import ValueType


class LinkedMaze(ValueType):
    """A maze as text: its grid and size, a dot, and its passages and mask, compressed."""

    name = "hidden"
    expected = Message("a maze as the page writes it into a link")

    def parse(self, text: str) -> Layout:
        found = re.fullmatch(rf"({'|'.join(GRIDS)})(\d{{1,7}})x(\d{{1,7}})\.([-\w]+)", text)
        # A polar grid's array is up to three times its cells.
        if not found or not 0 < int(found[2]) * int(found[3]) <= 4 * WEB_CELLS.most:
            raise ValueError
        width, height = int(found[2]), int(found[3])
        try:
            packed = base64.urlsafe_b64decode(found[4] + "==")
            data = zlib.decompressobj().decompress(packed, 2 * width * height)
        except zlib.error:
            raise ValueError from None
        passages, cells = np.frombuffer(data, np.uint8).reshape(2, height, width)
        grid = GRIDS[found[1]](width, height)
        whole = grid.shape == cells.shape and np.array_equal(cells, grid.cells())
        return checked_layout(Layout(grid, passages.copy(), None if whole else cells != 0))

    def check(self, value: Any) -> Any:
        return value


def write_linked_maze(layout: Layout) -> str:
    packed = zlib.compress(layout.passages.tobytes() + layout.cells().tobytes(), 9)
    text = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return f"{layout.grid.name}{layout.grid.width}x{layout.grid.height}.{text}"
