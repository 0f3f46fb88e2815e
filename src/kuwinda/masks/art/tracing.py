"""Finds the figure in a user's own picture, with NumPy alone."""

from math import ceil

import numpy as np

from ...errors import KuwindaError
from ...grids.grid import BoolArray, ByteArray
from ...messages import Message
from ..channels import Channels, luma
from ..ink import filled, find_ink
from ..shapes import bounds
from . import Art
from .features import dark_spots, dilated, face_in_lines, parts, soft_shadow, without_veins
from .laying import eroded

LONGEST = 1200  # pixels that are kept, on the longer side
TRACED = 300  # and of the copy in which the figure is found
UNITS = 16  # to a pixel that is kept
THIN = 64  # the radius squared, in traced pixels, of the narrowest part of a figure
LINE_DARK = 120  # the brightness of a drawn line, at most
MARGIN = 20  # traced pixels, more than any disc reaches


def trace_art(name: str | Message, picture: Channels, literal: bool = False) -> Art:
    """The art of a picture on a transparent or a plain background.

    With `literal`, a shadow is part of it, every dark spot is an eye, and nothing else is. Older
    maze files have the cells of that figure.
    """
    step = ceil(max(picture.grey.shape) / (2 * LONGEST))
    grey, *colors = (part[::step, ::step] for part in (picture.grey, *picture.colors))
    opaque = None if picture.opaque is None else picture.opaque[::step, ::step]
    if opaque is None or opaque.all():
        opaque = filled(find_ink(Channels(grey, tuple(colors), None)))
    rgb = np.stack(colors or [grey] * 3, axis=2)
    if not literal:
        alpha = None if picture.alpha is None else picture.alpha[::step, ::step]
        opaque = opaque & ~soft_shadow(rgb, alpha, opaque)
    no_figure = KuwindaError(
        "{file} has no figure wide enough to fill; "
        "use a bold picture on a plain or transparent background",
        "picture",
        file=name,
    )
    if not opaque.any():
        raise no_figure
    pixels = np.dstack([rgb, opaque * np.uint8(255)])[bounds(opaque)]
    pixels = _resized(pixels, min(max(*pixels.shape[:2], TRACED), LONGEST))
    figure = _figure(pixels, literal)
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


def _figure(pixels: ByteArray, literal: bool) -> BoolArray:
    """The largest thick part of a picture, without its eyes or its face, in traced pixels."""
    small = np.pad(_resized(pixels, TRACED), ((MARGIN,) * 2, (MARGIN,) * 2, (0, 0)))
    whole = eroded(dilated(small[..., 3] > 0, 4), 4)
    eyes = dark_spots(small, whole)
    if not literal:
        eyes = without_veins(eyes, small, whole)
        if not eyes.any():
            eyes = face_in_lines(_lines(pixels, whole.shape), whole)
    thick = dilated(eroded(whole, THIN), 2 * THIN) & whole
    labels, sizes = parts(thick & ~dilated(eyes, 12))
    return np.asarray(labels == 1 + sizes.argmax()) if len(sizes) else labels > 0


def _lines(pixels: ByteArray, shape: tuple[int, ...]) -> BoolArray:
    """The traced pixels that have any ink in them, since a fine line may pass between samples."""
    lines, zoom = np.zeros(shape, np.bool_), max(pixels.shape[:2]) / TRACED
    inked = np.nonzero((luma(pixels) < LINE_DARK) & (pixels[..., 3] > 0))
    lines[tuple(MARGIN + (at / zoom).astype(np.intp) for at in inked)] = True
    return lines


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
