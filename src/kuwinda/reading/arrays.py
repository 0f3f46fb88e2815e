"""Tiles in an array, nested lists or a .npy file."""

import io
from typing import Any

import numpy as np

from ..errors import KuwindaError
from ..limits import MAZE_CELLS, SYMBOLS
from ..maze import Maze, as_maze
from ..messages import quoted
from ..recipes.options import READING
from .bit_files import read_values
from .bits import named_code, read_bits
from .found import Reading, settled
from .own_tiles import npy_ends
from .symbols import SymbolTable, symbol_of


def from_tiles(
    array: Any, walls: Any = None, *, start_at: Any = None, finish_at: Any = None
) -> Maze:
    """Read a maze from a table in which 1 is wall and 0 is floor, unless `walls` says otherwise.

    With `walls="auto"`, the wall's value is guessed and margins are cut. The ends are marked
    tiles, or gaps in the outer wall, or the tiles `start_at` and `finish_at`. If the walls do not
    keep to every other row and column, each floor tile becomes a cell.

    >>> from_tiles([[1, 0, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 0, 1]]).solve().tolist()
    [[0, 0], [0, 1]]
    """
    reading = read_array(array, READING["walls"].check(walls))
    return as_maze(settled(reading, {"start_at": start_at, "finish_at": finish_at}).layout)


def read_npy(data: bytes, walls: str | None) -> Reading:
    try:
        tiles = np.lib.format.read_array(file := io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # the header is parsed as Python, and fails in as many ways
        raise KuwindaError(
            "it is damaged or is not a NumPy array: {reason}", reason=str(error).partition("\n")[0]
        ) from None
    return read_array(tiles, walls).with_ends_at(npy_ends(file.read(99)))


def read_array(array: Any, walls: str | None) -> Reading:
    tiles = _as_array(array)
    return _read_side_flags(tiles, walls) or read_values(table_from_array(tiles), walls)


def _read_side_flags(flags: Any, walls: str | None) -> Reading | None:
    """Read four booleans for each cell, one for each of its sides; or return None."""
    if flags.shape[2:] != (4,) or flags.dtype.kind not in "biuf" or not flags.size:
        return None
    MAZE_CELLS.check(flags.size // 4)
    if not ((ones := flags == 1) | (flags == 0)).all():
        return None
    return read_bits(np.packbits(ones, axis=2, bitorder="little")[..., 0], named_code(walls))


def _as_array(array: Any) -> Any:
    try:
        tiles = np.asarray(array)
        if tiles.ndim == 1 and tiles.dtype.kind == "U":  # a string for each row
            tiles = np.array([[*row] for row in tiles.tolist()])
    except ValueError:
        raise KuwindaError("the rows of tiles must all have the same length") from None
    return tiles.squeeze() if tiles.ndim > 2 and tiles.squeeze().ndim == 2 else tiles


def table_from_array(array: Any) -> SymbolTable:
    """Check an array or nested lists, and give each different value a symbol."""
    tiles = _as_array(array)
    if tiles.ndim > 2 and tiles.size:
        raise KuwindaError(
            "tiles must be a table of rows and columns, not of shape {shape}; "
            "pick one maze, as in array[0], or one channel, as in array[:, :, 0]",
            shape=tiles.shape,
        )
    if tiles.ndim != 2 or not tiles.size:
        raise KuwindaError(
            "tiles must be a table of rows and columns, not of shape {shape}", shape=tiles.shape
        )
    if tiles.dtype.kind not in "biufUSO":
        raise KuwindaError(
            "tiles must be numbers or characters, not {value}", value=quoted(tiles[0, 0].item())
        )
    MAZE_CELLS.check(tiles.size // 4)
    if tiles.dtype.kind in "biuf" and ((ones := tiles == 1) | (tiles == 0)).all():
        return SymbolTable(ones.view(np.uint8), ("0", "1"))
    if tiles.dtype.kind in "OS":
        tiles = np.frompyfunc(_text_of, 1, 1)(tiles).astype(str)
    values, codes = np.unique(tiles, return_inverse=True)
    SYMBOLS.check(len(values))
    return SymbolTable(codes.reshape(tiles.shape), [*map(symbol_of, values.tolist())])


def _text_of(value: object) -> str:
    return (value.decode("latin-1") if isinstance(value, bytes) else str(value))[:40]
