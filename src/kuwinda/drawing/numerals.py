"""Formats whole arrays of numbers as text, since a call for each number would be slow."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..grids.grid import BoolArray, ByteArray, IntArray

# A field is an (n, k) array of characters for each of n records, where 0 stands for nothing.

SMALL = 1000  # counts below this, such as of cells, are looked up in a table


def number(values: IntArray, where: BoolArray | bool = True) -> ByteArray:
    if len(values) and values.min() >= 0 and (most := values.max()) < SMALL:
        field = _small_numbers()[-len(str(most)) :].take(values, axis=1)
    else:
        field = _spelled(values)
    return (field if where is True else field * where).T


@cache
def _small_numbers() -> ByteArray:
    return _spelled(np.arange(SMALL))


def _spelled(values: IntArray) -> ByteArray:
    """Return a row for the numbers' signs, and one for each of their decimal places."""
    rest = np.abs(values).astype(np.uint32)
    places = len(str(rest.max(initial=0)))
    field = np.empty((places + 1, len(values)), np.uint8)
    field[0] = (values < 0) * np.uint8(ord("-"))
    for place in range(places, 0, -1):
        tens = rest // 10
        field[place] = (rest - tens * 10 + ord("0")) * ((rest > 0) | (place == places))
        rest = tens
    return field


def word(text: bytes, where: BoolArray) -> ByteArray:
    return (np.frombuffer(text, np.uint8)[:, None] * where).T


def records(fields: Sequence[ByteArray]) -> bytes:
    """Join columns of text into bytes, one record after another.

    >>> values = np.array([7, -120, 0])
    >>> records([number(values), word(b", ", values != 0)])
    b'7, -120, 0'
    """
    return np.concatenate([field.T for field in fields]).T.tobytes().translate(None, b"\0")
