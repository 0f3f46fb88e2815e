"""Tiles as a NumPy array."""

import io
from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Layout
from ..analysis.tiles import to_tiles
from ..drawing.look import Look
from ..reading.own_tiles import NPY_NOTE, tiles_to_mark


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    file = io.BytesIO()
    np.save(file, to_tiles(layout, look.making.corridor))
    yield file.getvalue()
    if ends := tiles_to_mark(layout, look.making.corridor):
        yield (NPY_NOTE % (*ends[0], *ends[1])).encode()
