"""A picture with a pixel, or a block of them, for each tile."""

import numpy as np

from ...grids import Cell
from ...grids.grid import BoolArray
from ...masks.shapes import bounds
from ..enclosure import places_at_corners
from ..fitting import block_middles, run_lengths
from ..found import MarkedEnds, Reading
from ..symbols import SymbolTable, read_symbols
from .paint import hues
from .tones import Scan

SMALL = 64  # tiles; a picture no larger is read as tiles whatever they show


def read_blocks(scan: Scan, walls: str) -> Reading | None:
    """Read a maze drawn in blocks of flat colour.

    Returns None if the picture is finer than its passages, as a drawing in thin lines is.
    """
    if len(scan.colors) < 2:
        return None
    colors = np.array([np.resize(color, 3) for _, color in scan.colors])
    brightness = colors[:2] @ (3, 6, 1)
    # A colour between the two is a smoothed edge. Any other is paint on the floor.
    span = colors[1] - colors[0]
    share = (colors - colors[0]) @ span / (span @ span)
    is_paint = np.linalg.norm(colors - colors[0] - share[:, None] * span, axis=1) > 40
    kinds = np.where(is_paint, 2, (share > 0.5) == (brightness[1] > brightness[0]))
    green, red = hues(colors)
    codes = _coded(scan, colors, kinds + is_paint * (green + 2 * red))

    rows, columns = (block_middles(run_lengths(lines), slack=1) for lines in (codes, codes.T))
    tiles = codes[rows][:, columns]
    narrow = min(_fraction_in_blocks(tiles == tone) for tone in (0, 1)) < 0.5
    both_narrow = max(_fraction_in_blocks(tiles == tone) for tone in (0, 1)) < 0.75
    if not (both_narrow or (max(tiles.shape) <= SMALL and narrow and len(rows) < len(codes))):
        return None
    if _speckle(tiles == 0) > 0.09 or min(tiles.shape) < 3:
        return None
    start, finish = (_spot(tiles == code) for code in (3, 4))
    table = SymbolTable(np.minimum(tiles, 2), ("dark", "light", " "), is_art=True)
    reading = read_symbols(table, walls, MarkedEnds(start, [finish] if finish else []))
    return reading._replace(
        rows=rows[reading.rows],
        columns=columns[reading.columns],
        reach=reading.reach * len(codes) / len(rows),
    )


def _coded(scan: Scan, colors: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    if scan.image.mode == "L":
        table = np.zeros(256, np.uint8)
        table[colors[:, 0]] = kinds
        return np.asarray(table[np.asarray(scan.image)])
    table = np.zeros(2**24, np.uint8)
    table[colors @ (1, 2**8, 2**16)] = kinds
    return np.asarray(table[np.asarray(scan.image.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF])


def _fraction_in_blocks(tiles: BoolArray) -> float:
    """The fraction of the true tiles, margins aside, that lie in a 2 x 2 block of true tiles."""
    if tiles.all() or not tiles.any():
        return 1
    tiles = tiles[bounds(~tiles)]
    full = np.pad(tiles[1:, 1:] & tiles[1:, :-1] & tiles[:-1, 1:] & tiles[:-1, :-1], 1)
    return float(places_at_corners(full).sum() / max(1, int(tiles.sum())))


def _speckle(tiles: BoolArray) -> float:
    """The fraction of corners at which tiles meet only by their points, as in noise or dither."""
    tiles = tiles[bounds(tiles)] if tiles.any() else tiles
    crossed = (tiles[1:, 1:] == tiles[:-1, :-1]) & (tiles[1:, :-1] == tiles[:-1, 1:])
    return float((crossed & (tiles[1:, 1:] != tiles[1:, :-1])).sum() / max(100, tiles.size))


def _spot(paint: BoolArray) -> Cell | None:
    """Find a mark, which is a few painted tiles together. More of them are a solution."""
    if not paint.any() or max(paint[bounds(paint)].shape) > 3:
        return None
    places = np.argwhere(paint)
    row, column = places[len(places) // 2].tolist()
    return row, column
