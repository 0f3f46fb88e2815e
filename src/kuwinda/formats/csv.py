"""Tiles as comma-separated values."""

from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Layout
from ..analysis.tiles import to_tiles
from ..drawing.look import Look
from ..drawing.numerals import number, records, word
from ..grids.grid import ByteArray


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    yield from comma_rows(to_tiles(layout, look.corridor), b"\n")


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
