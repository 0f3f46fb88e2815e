"""A picture with a pixel, or a block of them, for each tile."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageChops

from ...grids import Cell
from ...grids.grid import BoolArray, ByteArray, FloatArray, IntArray
from ...masks.shapes import bounds
from ..enclosure import places_at_corners
from ..found import MarkedEnds, Reading
from ..symbols import SymbolTable, read_symbols
from ..tile_grid import block_middles, run_lengths
from .paint import DULLEST, hues
from .tones import Scan

SMALL = 64  # tiles; a picture no larger is read as tiles whatever they show
DARK, LIGHT, PAINT, GREEN, RED = range(5)
OFF_TONE = 40  # of 255: a colour this far from any blend of the two tones is paint
EDGE = 48  # of 255: a step in brightness that no JPEG's ripples reach
SMALLEST_BLURRED = 4  # pixels across a block


class Blocks(NamedTuple):
    """A picture's tiles, and the pixel row and column at the middle of each."""

    tiles: ByteArray
    rows: IntArray
    columns: IntArray


def read_blocks(scan: Scan, walls: str) -> Reading | None:
    """Read a maze drawn in blocks of flat colour.

    Returns None if the picture is finer than its passages, as a drawing in thin lines is.
    """
    found = (find(scan) for find in (_exact_blocks, _blurred_blocks))
    blocks = next((each for each in found if each and _is_a_maze(each, scan.image.height)), None)
    if blocks is None:
        return None
    tiles, rows, columns = blocks
    start, finish = (_spot(tiles == code) for code in (GREEN, RED))
    table = SymbolTable(np.minimum(tiles, PAINT), ("dark", "light", " "), is_art=True)
    reading = read_symbols(table, walls, MarkedEnds(start, [finish] if finish else []))
    return reading._replace(
        rows=rows[reading.rows],
        columns=columns[reading.columns],
        reach=reading.reach * scan.image.height / len(rows),
    )


def _exact_blocks(scan: Scan) -> Blocks | None:
    """Find the blocks of a picture in few colours, where each line repeats the last or does not."""
    if len(scan.colors) < 2 or not (scan.is_flat or scan.colors[0][0] + scan.colors[1][0] > 0.6):
        return None
    colors = np.array([np.resize(color, 3) for _, color in scan.colors])
    codes = _coded(scan, colors, _kinds(colors, colors[:2]))
    rows, columns = (block_middles(run_lengths(lines), slack=1) for lines in (codes, codes.T))
    return Blocks(codes[rows][:, columns], rows, columns)


def _blurred_blocks(scan: Scan) -> Blocks | None:
    """Find blocks by their edges, as is needed in a JPEG or a picture that was scaled."""
    grey = scan.image.convert("L")
    if (rows := _middles(grey, 0)) is None or (columns := _middles(grey, 1)) is None:
        return None
    pixels = np.atleast_3d(np.asarray(scan.image))[rows][:, columns]
    colors = np.broadcast_to(pixels, (len(rows), len(columns), 3)).reshape(-1, 3).astype(int)
    first = _commonest(colors)
    others = colors[np.linalg.norm(colors - first, axis=1) > 2 * OFF_TONE]
    if not len(others):
        return None
    kinds = _kinds(colors, np.array([first, _commonest(others)]))
    tiles = kinds.reshape(len(rows), -1)
    # Between thin lines there are edges too, but all the blocks are alike.
    is_varied = all(len(run_lengths(lines)) > len(lines) / 2 for lines in (tiles, tiles.T))
    return Blocks(tiles, rows, columns) if is_varied else None


def _middles(grey: Image.Image, axis: int) -> IntArray | None:
    """The middle of each block along an axis, or None if the edges are not whole blocks apart."""
    steps = ImageChops.difference(grey, ImageChops.offset(grey, axis, 1 - axis))
    edges = np.count_nonzero(np.asarray(steps) > EDGE, axis=1 - axis)
    edges[0] = 0  # where the picture wrapped round
    firsts, ends = np.flatnonzero(np.diff(edges > 2, prepend=False, append=False)).reshape(-1, 2).T
    runs = np.diff((firsts + ends) // 2, prepend=0, append=len(edges))
    if len(runs) < 5 or runs[1:-1].min() < max(SMALLEST_BLURRED, 2 * (ends - firsts).max()):
        return None
    middles = block_middles(runs, slack=1)
    return middles if len(middles) < len(edges) else None


def _commonest(colors: IntArray) -> FloatArray:
    shades = colors // 32 @ (64, 8, 1)
    return np.asarray(np.median(colors[shades == np.bincount(shades).argmax()], axis=0))


def _kinds(colors: Any, tones: Any) -> ByteArray:
    """Sort colours into `DARK` to `RED`, given the picture's two tones.

    A colour between the two is a smoothed edge. Any other is paint on the floor.
    """
    dark, light = sorted(tones, key=lambda tone: tone @ (3, 6, 1))
    span = light - dark
    share = (colors - dark) @ span / (span @ span)
    is_paint = np.linalg.norm(colors - dark - share[:, None] * span, axis=1) > OFF_TONE
    green, red = (is_paint & (hue > DULLEST) for hue in hues(colors))
    kinds = np.select([green, red, is_paint, share > 0.5], [GREEN, RED, PAINT, LIGHT], DARK)
    return kinds.astype(np.uint8)


def _is_a_maze(blocks: Blocks, height: int) -> bool:
    """Whether these tiles are walls and passages about one tile wide, and not noise."""
    tiles = blocks.tiles
    least, most = sorted(_fraction_in_blocks(tiles == tone) for tone in (DARK, LIGHT))
    is_small = max(tiles.shape) <= SMALL and len(tiles) < height
    has_ends = all(np.count_nonzero(tiles == color) == 1 for color in (GREEN, RED))
    return (
        (most < 0.75 or (is_small and (least < 0.5 or has_ends)))
        and min(tiles.shape) >= 3
        and _speckle(tiles == DARK) <= 0.09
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
