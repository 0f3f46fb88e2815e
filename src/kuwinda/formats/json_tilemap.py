"""The `tilemap` in a game level's JSON: all that a game needs, in tiles and not in cells."""

from typing import Any

import numpy as np

from ..analysis.layout import Layout
from ..analysis.locks import locks_of
from ..analysis.tiles import wall_tiles
from ..grids import Cell


def tilemap_of(layout: Layout) -> dict[str, Any] | None:
    """The tiles of a level with `locks`, and where its things are as [floor, row, column].

    Other mazes have none, nor has a level that tiles cannot hold.
    """
    grid, asked = layout.grid, layout.activity_options
    if not (asked and asked.get("locks") and grid.plan.rectilinear) or grid.wrap:
        return None

    def tile(*cells: Cell) -> list[int]:
        """The tile in a cell, or in the doorway between two."""
        *floor, row, column = np.mean([grid.name_of(cell) for cell in cells], axis=0).tolist()
        return [int(sum(floor)), int(2 * row + 1), int(2 * column + 1)]

    assert layout.ends
    locks = locks_of(layout)
    return {
        "tiles": [wall_tiles(layout.floor(number)).tolist() for number in range(grid.floors)],
        "start": tile(layout.ends[0]),
        "finish": tile(layout.ends[1]),
        "doors": [tile(lock.before, lock.after) for lock in locks],
        "keys": [tile(lock.key) for lock in locks],
        "stairs": [[*map(tile, cells)] for cells in grid.cells_at(layout.stairs).tolist()],
    }
