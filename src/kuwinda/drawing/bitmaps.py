"""Pictures that are made of pixels, and their encoding as PNG. None of this needs Pillow."""

import base64
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..grids.grid import ByteArray
from ..masks.channels import luma
from ..masks.file_types import PNG_ADDRESS
from ..recipes.colors import Rgba

SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOR_TYPES = {1: 0, 3: 2, 4: 6}  # PNG's numbers, by the number of channels
UP = 2  # the filter that stores each row as its difference from the one above
WHITE = 255, 255, 255, 255


class Bitmap(NamedTuple):
    """A picture whose pixels are (height, width, channels): grey, RGB or RGBA."""

    pixels: ByteArray

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return len(self.pixels)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def flattened(self, backdrop: Rgba) -> "Bitmap":
        """Return an RGBA picture as it looks on a backdrop, with no transparency."""
        alpha = self.pixels[..., 3:].astype(np.uint16)
        mixed = self.pixels[..., :3] * alpha + np.array(backdrop[:3], np.uint16) * (255 - alpha)
        return Bitmap(((mixed + 127) // 255).astype(np.uint8))

    def in_grey(self) -> "Bitmap":
        """Return an RGBA picture as black ink would print it on white."""
        return Bitmap(luma(self.flattened(WHITE).pixels)[..., None])

    def png(self) -> bytes:
        return b"".join(encode_png([self.pixels], self.size, self.pixels.shape[2]))

    def address(self) -> str:
        """Return the picture as a PNG in a data URL."""
        return PNG_ADDRESS + base64.b64encode(self.png()).decode()


def encode_png(
    strips: Iterable[ByteArray],
    size: tuple[int, ...],
    channels: int,
    dpi: float | None = None,
    effort: int = 6,
    title: str | None = None,
) -> Iterator[bytes]:
    """Encode a picture a strip of rows at a time, so that it is never all in memory."""
    header = struct.pack(">2I5B", *size, 8, COLOR_TYPES[channels], 0, 0, 0)
    yield SIGNATURE + _chunk(b"IHDR", header)
    if dpi:
        per_metre = round(dpi / 0.0254)
        yield _chunk(b"pHYs", struct.pack(">2IB", per_metre, per_metre, 1))
    if title:
        yield _chunk(b"tEXt", b"Title\0" + title.encode("latin-1"))
    compressor, above = zlib.compressobj(effort), np.uint8(0)
    for strip in strips:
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
