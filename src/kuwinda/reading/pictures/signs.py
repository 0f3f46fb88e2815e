"""Recognises the signs that we draw at a maze's ends: an arrow, a disc and a star."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ...grids.figures import ARROW, DISC, STAR
from ...grids.grid import FloatArray
from ..found import label_components
from .tones import Inks

TURNS = np.exp(2j * np.pi * np.arange(36) / 36)
LONG_ARROW = ARROW - 0.5 * (ARROW.real == 0)  # as other people draw them
POLYGONS = [("arrow", ARROW), ("arrow", LONG_ARROW), ("disc", DISC), ("star", STAR)]
SIDE, SPAN = 32, 2.6  # signs are compared on SIDE pixels, which span SPAN roots of their area
LIKE = 0.85  # the least correlation of a blot with the sign that it is taken for
CELL = 24  # pixels; a picture is looked at in about this size


class Sign(NamedTuple):
    """A sign that was found in a picture, in the inks' pixels."""

    kind: str
    middle: FloatArray
    radius: float
    heading: FloatArray  # of an arrow, as a step of length 1 down and across
    likeness: float


def signs_near(
    inks: Inks, point: FloatArray, spacing: float, reach: float, side: FloatArray | None = None
) -> list[Sign]:
    """Find the signs within `reach` cells of a point, likeliest first.

    With a direction for `side`, all that lies behind the point is left out.
    """
    step = max(1, int(spacing / CELL))
    corner = np.maximum(0, point - reach * spacing).astype(int)
    box = tuple(slice(at, at + int(2 * reach * spacing), step) for at in corner)
    stain = inks.stain[box]
    if not stain.size:
        return []
    walls = Image.fromarray(inks.strokes[box]).convert("L").filter(ImageFilter.MaxFilter(3))
    ink = (stain > 0.8 * inks.level) & (np.asarray(walls) == 0)
    if side is not None:
        ink &= (np.moveaxis(np.indices(ink.shape), 0, -1) * step + corner + 0.5 - point) @ side > 0
    labels, areas = label_components(ink)
    found = []
    for number in np.argsort(-areas)[:12]:
        if areas[number] < max(6, (spacing / step) ** 2 / 40):
            break
        blot = stain * (labels == number + 1)
        blot = (blot / blot.max() * 2 - 0.5).clip(0, 1)  # its edge is at half of its strength
        names, headings, shapes = _shapes()
        middle, size, shape = _normalised(blot)
        likeness = shapes @ shape
        if likeness[best := likeness.argmax()] > LIKE:
            heading = np.array([headings[best].imag, headings[best].real])
            at = corner + (middle - 0.5) * step + 0.5
            found.append(Sign(names[best], at, size * step, heading, likeness[best]))
    return sorted(found, key=lambda sign: -sign.likeness)


def _normalised(blot: Any) -> tuple[FloatArray, float, FloatArray]:
    """Return a blot's middle, its size, and its shape apart from those as a unit vector."""
    area = blot.sum()
    middle = (np.indices(blot.shape) * blot).sum(axis=(1, 2)) / area + 0.5
    reach = SPAN / 2 * np.sqrt(area)
    box = (*(middle[::-1] - reach), *(middle[::-1] + reach))
    image = Image.fromarray(blot.astype(np.float32)).transform(
        (SIDE, SIDE), Image.Transform.EXTENT, box, Image.Resampling.BILINEAR
    )
    shape = np.asarray(image).ravel() - np.asarray(image).mean()
    return middle, float(np.sqrt(area)), shape / max(1e-9, float(np.linalg.norm(shape)))


@cache
def _shapes() -> tuple[list[str], Any, FloatArray]:
    """The name, heading and shape of each sign at each turn."""
    shapes = []
    for _, polygon in POLYGONS:
        for turn in TURNS:
            corners = (polygon - polygon.mean()) * turn * 48 + 48 + 48j
            image = Image.new("L", (96, 96))
            ImageDraw.Draw(image).polygon([(at.real, at.imag) for at in corners], 255)
            shapes.append(_normalised(np.asarray(image.reduce(3)) / 255)[2])
    names = [name for name, _ in POLYGONS for _ in TURNS]
    return names, np.tile(TURNS, len(POLYGONS)), np.array(shapes)
