"""Finds a solution that someone has painted into a table or a drawing."""

from typing import Any

import numpy as np

from ..analysis.tiles import beside
from ..grids.grid import BoolArray
from ..masks.shapes import bounds
from .found import label_components, touching
from .tile_grid import run_lengths

MOST_TRIED = 4  # of the commonest symbols
SHORTEST = 3  # tiles


def painted_symbols(codes: Any, symbols: list[str], counts: dict[str, int]) -> set[str]:
    """The symbols that draw a line from end to end, or dot the cells, beside a wall and a floor.

    `codes` are indexes into `symbols`, and `counts` has the commonest symbol first.
    """
    common = [symbol for symbol in counts if counts[symbol] > 1]
    if len(common) < 3:
        return set()
    rows, columns = (run_lengths(lines).cumsum() - 1 for lines in (codes, codes.T))
    codes = codes[rows][:, columns]  # a tile may be drawn several characters wide

    def where(wanted: set[str]) -> BoolArray:
        return np.asarray(np.array([symbol in wanted for symbol in symbols])[codes])

    lone = {*counts} - {*common}
    ends = np.ones(codes.shape, np.bool_)
    box = bounds(~where({" "}))
    ends[box][2:-2, 2:-2] = False
    ends |= touching(where(lone))
    arrows = {*counts} & {*"<>^v←↑→↓"}
    singles = [{symbol} for symbol in reversed(common[:MOST_TRIED]) if symbol != " "]
    for group in arrows, {*common[2:]}, *singles:
        tiles = where(group)
        if len({*common} - group) >= 2 and (
            _is_line(tiles, ends) or _is_dotted(tiles[box], codes[box])
        ):
            return group
    return set()


def _is_dotted(tiles: BoolArray, codes: Any) -> bool:
    """Whether the tiles are on cells next to each other, in a maze with a post at each corner."""
    posts = codes[::2, ::2]
    cells = tiles[1::2, 1::2]
    is_on_cells = SHORTEST <= np.count_nonzero(cells) == np.count_nonzero(tiles)
    return bool(
        is_on_cells and (posts == posts[0, 0]).all() and len(label_components(cells)[1]) == 1
    )


def _is_line(tiles: BoolArray, ends: BoolArray) -> bool:
    """Whether the tiles make one unbranched line, off the edge, with both tips among `ends`."""
    neighbours = sum(side.view(np.uint8) for side in beside(tiles))
    tips = tiles & (neighbours == 1)
    return bool(
        np.count_nonzero(tiles) >= SHORTEST
        and tiles[1:-1, 1:-1].any()
        and np.count_nonzero(tips) == np.count_nonzero(tips & ends) == 2
        and not (tiles & (neighbours > 2)).any()
        and len(label_components(tiles)[1]) == 1
    )
