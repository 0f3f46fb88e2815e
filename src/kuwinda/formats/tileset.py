"""The tiles that a Tiled map is drawn in."""

import io
import re

import numpy as np

from ..analysis.tiles import beside, side_bits
from ..drawing.bitmaps import Bitmap
from ..drawing.look import Look
from ..grids.grid import ByteArray

TILE = 16  # pixels
INSET = 3  # pixels of floor beside a wall that joins up


def tile_types(look: Look) -> list[str]:
    """Return the types of tile. A layer numbers them from 1, and 0 is empty."""
    return ["floor", *["wall"] * (16 if look.making.tileset == "joined" else 1)]


def joined(tiles: ByteArray) -> ByteArray:
    """Add to each wall tile's number the bits of the walls beside it: N=1, E=2, S=4, W=8."""
    wall = tiles == 2
    return np.asarray(tiles + side_bits(beside(wall)) * wall)


def wang_ids() -> dict[int, list[int]]:
    """Return each joined tile's edges and corners, clockwise from the top, for Tiled's brush."""
    return {
        1 + bits: [n for side in range(4) for n in (bits >> side & 1, 0)] for bits in range(1, 16)
    }


def image_name(look: Look) -> str:
    """Return a name for the tileset's image, without the characters that Tiled or XML misread.

    Tiled takes a colon as part of a URL, and a backslash as a slash.
    """
    stem = re.sub(r"[:\\\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "_", look.making.name)
    return f"{stem}-{'joined' if look.making.tileset == 'joined' else 'tiles'}.png"


def companions(look: Look) -> dict[str, bytes]:
    return {image_name(look): _image(look)}


def is_unchanged(data: bytes, look: Look) -> bool:
    """Whether a file is this tileset just as we write it, in any two colours."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.height != TILE or image.width != TILE * len(tile_types(look)):
            return False
        floor, wall = (image.getpixel((x, TILE // 2)) for x in (0, TILE + TILE // 2))
        return data == _image(look._replace(background=floor, wall_color=wall))  # type: ignore[arg-type]
    except Exception:  # Pillow's decoders raise a dozen unrelated types
        return False


def _image(look: Look) -> bytes:
    count = len(tile_types(look))
    pixels = np.full((TILE, count * TILE, 4), look.background, np.uint8)
    for bits in range(count - 1):
        north, east, south, west = (
            INSET * (count > 2 and not bits >> side & 1) for side in range(4)
        )
        inset, left = INSET * (count > 2), (1 + bits) * TILE
        pixels[north : TILE - south, left + inset : left + TILE - inset] = look.wall_color
        pixels[inset : TILE - inset, left + west : left + TILE - east] = look.wall_color
    return Bitmap(pixels).png()
