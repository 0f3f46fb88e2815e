"""Mazes in pictures and photos.

A square maze becomes cells: as `blocks` of flat colour, or by fitting a `wall_grid` to its `tones`
and reading the `squares`. Any other is solved on its pixels, in `freeform`.
"""

import numpy as np
from PIL import Image

from ...errors import KuwindaError, warn
from ...limits import SCAN_PIXELS
from ...masks.decoding import open_picture
from ...masks.signatures import vector_format
from ...messages import Message, quoted
from ..found import Reading
from ..vector import render_maze
from .blocks import read_blocks
from .squares import Attempt, read_squares
from .tones import Scan


class NotSquare(KuwindaError):
    """The picture gave no cells, but may yet be solved on its pixels."""


def open_scan(name: str | Message, data: bytes) -> Scan:
    try:
        if vector_format(name, data):
            return Scan(_opaque(render_maze(name, data)))
        return Scan(_opaque(open_picture(name, data, SCAN_PIXELS)))
    except KuwindaError as error:
        raise KuwindaError(error.message) from None  # no option is at fault


def _opaque(image: Image.Image) -> Image.Image:
    """On white, or on black if all that is drawn is light."""
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        image = Image.fromarray((levels >> 8 * int(levels.max() > 255)).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("L" if image.mode in ("1", "L", "F") else "RGB")
    image = image.convert("RGBA")
    tones = image.convert("L").histogram(
        image.getchannel("A").point(lambda level: level > 127 and 255)
    )
    is_light = sum(tones[180:]) > sum(tones) / 2 and not sum(tones[:60])
    paper = Image.new("RGB", image.size, "black" if is_light else "white")
    paper.paste(image, mask=image)
    return paper


def wall_tones(walls: str | None) -> list[str]:
    if walls in (None, "auto"):
        return ["dark", "light"]
    if walls not in ("dark", "light"):
        raise KuwindaError(
            "in a picture, `walls` must be dark, light or auto, not {value}",
            "walls",
            value=quoted(walls),
        )
    return [walls]


def read_scan(scan: Scan, walls: str | None) -> Reading:
    tones = wall_tones(walls)
    if scan.is_flat and (reading := read_blocks(scan, walls or "auto")):
        return reading
    attempts: list[Attempt] = []
    for tone in tones:
        attempts += filter(None, [read_squares(scan.inks(tone))])
        if attempts and attempts[-1].flaws < 0.05:
            break
    if not attempts:
        raise NotSquare("it shows no maze of square cells; for any other kind, use: kuwinda solve")
    best = min(attempts, key=lambda attempt: attempt.flaws)
    for doubt in best.doubts:
        warn(doubt)
    return best.reading
