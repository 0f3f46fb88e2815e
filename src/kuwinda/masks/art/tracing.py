"""Finds the figure in a user's own picture, with NumPy alone."""

from math import ceil

import numpy as np

from ...errors import KuwindaError
from ...grids.grid import BoolArray, ByteArray, IntArray
from ...grids.square import Square
from ...messages import Message
from ..channels import Channels, luma
from ..ink import filled, find_ink
from ..islands import label
from ..shapes import bounds
from . import Art
from .laying import eroded

LONGEST = 1200  # pixels that are kept, on the longer side
TRACED = 300  # and of the copy in which the figure is found
UNITS = 16  # to a pixel that is kept
THIN = 64  # the radius squared, in traced pixels, of the narrowest part of a figure
DARK = 75  # the brightness of an eye, at most
EYE_SHARE = 0.03  # of the figure, at most
MARGIN = 20  # traced pixels, more than any disc reaches


def trace_art(name: str | Message, picture: Channels) -> Art:
    """The art of a picture on a transparent or a plain background."""
    step = ceil(max(picture.grey.shape) / (2 * LONGEST))
    grey, *colors = (part[::step, ::step] for part in (picture.grey, *picture.colors))
    opaque = None if picture.opaque is None else picture.opaque[::step, ::step]
    if opaque is None or opaque.all():
        opaque = filled(find_ink(Channels(grey, tuple(colors), None)))
    no_figure = KuwindaError(
        "{file} has no figure wide enough to fill; "
        "use a bold picture on a plain or transparent background",
        "picture",
        file=name,
    )
    if not opaque.any():
        raise no_figure
    pixels = np.stack([*(colors or [grey] * 3), opaque * np.uint8(255)], axis=2)[bounds(opaque)]
    pixels = _resized(pixels, min(max(*pixels.shape[:2], TRACED), LONGEST))
    small = np.pad(_resized(pixels, TRACED), ((MARGIN,) * 2, (MARGIN,) * 2, (0, 0)))
    figure = _figure(small)
    if not figure.any():
        raise no_figure
    height, width = pixels.shape[:2]
    zoom = max(height, width) / TRACED
    size = UNITS * np.array([width, height])
    rings = [
        np.rint((ring - MARGIN) * zoom * UNITS).clip(0, size).astype(np.int64)
        for ring in _rings(figure)
    ]
    rows, columns = (MARGIN + (np.arange(side) / zoom).astype(np.intp) for side in (height, width))
    return Art(
        UNITS * width, UNITS * height, rings, pixels=pixels, floor=figure[rows[:, None], columns]
    )


def _resized(pixels: ByteArray, longest: int) -> ByteArray:
    zoom = max(pixels.shape[:2]) / longest
    rows, columns = (
        (np.arange(max(1, round(side / zoom))) * zoom).astype(np.intp) for side in pixels.shape[:2]
    )
    return np.asarray(pixels[rows[:, None], columns])


def _figure(pixels: ByteArray) -> BoolArray:
    """The largest thick part of a picture, without its eyes, which are small dark spots."""
    whole = eroded(_dilated(pixels[..., 3] > 0, 4), 4)
    spots, sizes = _parts(_dilated(eroded(whole & (luma(pixels) < DARK), 8), 8))
    eyes = np.append(False, sizes < EYE_SHARE * whole.sum())
    eyes[spots[~eroded(whole, 8)]] = False  # a piece of a drawn outline
    thick = _dilated(eroded(whole, THIN), 2 * THIN) & whole
    parts, sizes = _parts(thick & ~_dilated(eyes[spots], 12))
    return np.asarray(parts == 1 + sizes.argmax()) if len(sizes) else parts > 0


def _dilated(pixels: BoolArray, radius_squared: int) -> BoolArray:
    return ~eroded(~pixels, radius_squared)


def _parts(pixels: BoolArray) -> tuple[IntArray, IntArray]:
    return label(Square(pixels.shape[1], pixels.shape[0]), pixels)


def _rings(figure: BoolArray) -> list[np.ndarray]:
    """Smooth rings along the edges of a figure's pixels, with its outline first."""
    leaving: dict[complex, list[complex]] = {}
    for tail, way in (0, 1), (1, 1j), (1 + 1j, -1), (1j, -1j):
        outward = -1j * way
        beyond = np.roll(figure, (-int(outward.imag), -int(outward.real)), (0, 1))
        for corner in (np.argwhere(figure & ~beyond) @ (1j, 1) + tail).tolist():
            leaving.setdefault(corner, []).append(way)
    rings = []
    for corner in leaving:  # the first is on the top row, and so on the outline
        ring = []
        while leaving[corner]:
            ring.append(corner)
            corner += leaving[corner].pop()
        if len(ring) > 16:
            smooth = np.convolve(np.pad(ring, 4, "wrap"), np.hanning(11)[1:-1] / 5, "valid")[::2]
            rings.append(np.stack([smooth.real, smooth.imag], axis=1))
    return rings
