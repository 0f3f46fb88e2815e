"""Formats whole arrays of numbers as text, since a call for each number would be slow."""

from collections.abc import Sequence

import numpy as np

from ..grids.grid import BoolArray, ByteArray, IntArray

# A field is an (n, k) array of characters for each of n records, where 0 stands for nothing.


def number(values: IntArray, where: BoolArray | bool = True) -> ByteArray:
    rest = np.abs(values).astype(np.uint32)
    places = len(str(rest.max(initial=0)))
    field = np.empty((places + 1, len(values)), np.uint8)
    field[0] = (values < 0) * np.uint8(ord("-"))
    for place in range(places, 0, -1):
        tens = rest // 10
        field[place] = (rest - tens * 10 + ord("0")) * ((rest > 0) | (place == places))
        rest = tens
    field *= where
    return field.T


def word(text: bytes, where: BoolArray) -> ByteArray:
    return (np.frombuffer(text, np.uint8)[:, None] * where).T


def records(fields: Sequence[ByteArray]) -> bytes:
    """Join columns of text into bytes, one record after another.

    >>> values = np.array([7, -120, 0])
    >>> records([number(values), word(b", ", values != 0)])
    b'7, -120, 0'
    """
    return np.concatenate([field.T for field in fields]).T.tobytes().translate(None, b"\0")
