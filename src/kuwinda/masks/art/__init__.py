"""Pictures in colour, for a maze to fill or to mark its ends.

The built-in ones are Microsoft's Fluent Emoji Flat, as `tools/make_pictures.py` wrote them.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...grids.grid import BoolArray, ByteArray, IntArray

DATA = Path(__file__).with_name("data")


class Patch(NamedTuple):
    """An area of one colour. Each ring is (k, 2) points, and they fill by the even-odd rule."""

    color: tuple[int, int, int, int]
    rings: Sequence[IntArray]


@dataclass(frozen=True, eq=False)
class Art:
    """A picture, in whole numbers from its top left corner."""

    width: int
    height: int
    figure: Sequence[IntArray]  # what a maze fills: a clockwise ring, and one round each hole
    patches: Sequence[Patch] = ()  # the whole drawing, from the bottom up
    details: Sequence[Patch] = ()  # what of it lies outside the figure
    pixels: ByteArray | None = None  # a user's own picture has these, as RGBA, and no patches
    floor: BoolArray | None = None  # which of those pixels are in the figure
    source: bytes = b""  # and the picture that they were read from, for a maze file to keep


def licence_paragraphs() -> list[str]:
    """The notice that must go with the pictures, without the lines that say where they are."""
    paragraphs = (DATA / "LICENSE.txt").read_text("utf-8").split("\n\n")
    return [" ".join(paragraph.split()) for paragraph in paragraphs[1:]]


def read_art_file(name: str) -> bytes:
    """The data of a built-in picture or icon. Nothing else opens those files."""
    return (DATA / f"{name}.json").read_bytes()


@cache
def load_art(name: str) -> Art:
    """A built-in picture. One that serves only as an icon has no figure."""
    data = json.loads(read_art_file(name))
    patches, details = (
        [Patch(_color(code), _rings(rings)) for code, rings in data.get(key, ())]
        for key in ("paths", "details")
    )
    width, height = data["size"]
    return Art(width, height, _rings(data.get("figure", [])), patches, details)


def _color(code: str) -> tuple[int, int, int, int]:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue, 255


def _rings(steps: list[list[int]]) -> list[IntArray]:
    return [np.array(ring, np.int64).reshape(-1, 2).cumsum(axis=0) for ring in steps]
