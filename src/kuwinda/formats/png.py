"""PNG: with a palette where two inks will do, and otherwise in full colour."""

import io
import struct
import zlib
from collections.abc import Iterator

import numpy as np

from ..analysis.layout import Layout
from ..drawing.look import Look
from ..drawing.raster import Raster
from ..drawing.scene import Frame, make_scene, pixel_size, plain_frame
from ..errors import KuwindaError
from ..grids import Grid
from ..messages import Message

SIGNATURE = b"\x89PNG\r\n\x1a\n"
RGB, RGBA = 2, 6  # PNG's colour types
UP = 2  # the filter that stores each row as its difference from the one above


def check(grid: Grid, look: Look, frame: Frame | None = None) -> None:
    width, height = pixel_size(frame or plain_frame(grid, look, False), look)
    look.pixel_limit.check(width * height, "cell_size", Message("lower `cell_size` or `dpi`"))
    if (
        round(look.cell_size * look.dpi / 96, 6)
        < max(1, round(look.wall_width * look.dpi / 96)) + 1
    ):
        raise KuwindaError(
            "the walls would leave no pixel for the passages; raise `cell_size` or `dpi`",
            "cell_size",
        )


def write(layout: Layout, look: Look) -> Iterator[bytes]:
    scene = make_scene(layout, look)
    check(layout.grid, look, scene.frame)
    raster = Raster(scene, look)
    effort = 6 if np.prod(raster.size) < 2**22 else 1
    if image := raster.with_palette():
        image.save(file := io.BytesIO(), "PNG", dpi=(look.dpi, look.dpi), compress_level=effort)
        yield file.getvalue()
    else:
        yield from _in_full_color(raster, look, effort)


def _in_full_color(raster: Raster, look: Look, effort: int) -> Iterator[bytes]:
    """Encode a strip at a time. Pillow would need the whole picture, at four bytes a pixel."""
    color_type, per_metre = RGB if look.background[3] == 255 else RGBA, round(look.dpi / 0.0254)
    yield SIGNATURE + _chunk(b"IHDR", struct.pack(">2I5B", *raster.size, 8, color_type, 0, 0, 0))
    yield _chunk(b"pHYs", struct.pack(">2IB", per_metre, per_metre, 1))
    compressor, above = zlib.compressobj(effort), np.uint8(0)
    for strip in raster.strips():
        rows = strip.reshape(len(strip), -1)
        filtered = np.full((len(rows), 1 + rows.shape[1]), UP, np.uint8)
        np.subtract(rows[0], above, out=filtered[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        above = rows[-1].copy()
        if data := compressor.compress(filtered.data):
            yield _chunk(b"IDAT", data)
    yield _chunk(b"IDAT", compressor.flush()) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
