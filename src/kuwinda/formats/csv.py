"""Tiles as comma-separated values."""

from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Layout
from ..analysis.tiles import to_tiles
from ..drawing.look import Look
from ..drawing.numerals import number, records, word
from ..grids.grid import ByteArray
from ..reading.own_tiles import CSV_FINISH, CSV_START, tiles_to_mark


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    tiles, done = to_tiles(layout, look.making.corridor), 0
    if tiles.ndim == 3:  # an empty line comes between two floors
        yield b"\n".join(b"".join(comma_rows(floor, b"\n")) for floor in tiles)
        return
    marks = dict(
        zip(
            tiles_to_mark(layout, look.making.corridor) or (), (CSV_START, CSV_FINISH), strict=False
        )
    )
    for row in sorted({row for row, _ in marks}):
        yield from comma_rows(tiles[done:row], b"\n")
        texts = (marks.get((row, at), str(tile)) for at, tile in enumerate(tiles[row].tolist()))
        yield ",".join(texts).encode() + b"\n"
        done = row + 1
    yield from comma_rows(tiles[done:], b"\n")


def comma_rows(digits: ByteArray, row_end: bytes) -> Iterator[bytes]:
    """Yield a table of small numbers as comma-separated text, some rows at a time."""
    band = max(1, 2**22 // digits.shape[1])
    for top in range(0, len(digits), band):
        rows = digits[top : top + band]
        if rows.max() > 9:
            is_last = np.resize(np.arange(rows.shape[1]) == rows.shape[1] - 1, rows.size)
            yield records([number(rows.ravel()), word(b",", ~is_last), word(row_end, is_last)])
            continue
        text = np.full((len(rows), 2 * rows.shape[1] - 1 + len(row_end)), ord(","), np.uint8)
        text[:, : -len(row_end) : 2] = rows + ord("0")
        text[:, -len(row_end) :] = list(row_end)
        yield text.tobytes()
