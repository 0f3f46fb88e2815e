"""Tells ink from paper in a picture, and cleans it up."""

from math import ceil, floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..grids.grid import BoolArray, ByteArray
from ..grids.square import Square
from .channels import Channels
from .islands import label
from .resampling import bilinear_resized, box_resized, full_blocks
from .shapes import bounds, trimmed

WHITE = 245  # and above, in each channel
TINT = 40  # how far a channel must be from the paper's for a colour to be meant


def find_ink(picture: Channels) -> BoolArray:
    """Which pixels are the shape that a picture shows, as against its background."""
    grey, colors, opaque, _ = picture
    if opaque is None:
        return _ink_on_paper(grey, colors)
    if opaque.all() or not opaque.any():
        return np.asarray(_ink_on_paper(grey, colors) & opaque)
    box = bounds(opaque)
    if opaque[box].mean() > 0.98:  # a card with a clear border, which may have a shape on it
        dark = _otsu_threshold(grey[box]) & opaque[box]
        if 0 < dark.sum() < 0.9 * dark.size and np.median(grey[box][~dark]) > 160:
            return np.asarray(dark)
    # On a transparent background any colour is the shape, and white is if there is nothing else.
    coloured = grey < 235
    if colors:
        coloured |= colors[2] < 255 - TINT  # cream is as bright as white
    coloured &= opaque
    return np.asarray(coloured if coloured.sum() > 0.02 * opaque.sum() else opaque)


def border_pixels(pixels: NDArray[Any]) -> NDArray[Any]:
    """The outermost pixels, in one list."""
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _ink_on_paper(grey: ByteArray, colors: tuple[ByteArray, ...]) -> BoolArray:
    """Find the ink in an opaque picture.

    That is what is dark and, in clip art, the light colours too, which Otsu's method takes for
    paper.
    """
    dark = _otsu_threshold(grey)
    tinted = _tinted(colors, dark) if colors else None
    if tinted is None:
        return dark
    if not dark.any():
        return tinted
    # The soft edge of a dark shape is tinted too, but has no inside.
    tinted &= ~dark
    reach = 3 + max(grey.shape) // 100
    inside = full_blocks(tinted, reach)
    enough = 0.3 * np.count_nonzero(tinted) + 0.02 * np.count_nonzero(dark)
    if np.count_nonzero(inside) * reach**2 < enough:
        return dark
    both = dark | tinted
    box = bounds(both)
    is_card = both[box].mean() > 0.95 and border_pixels(dark[box]).mean() < 0.1
    return dark if is_card else both


def _tinted(colors: tuple[ByteArray, ...], dark: BoolArray) -> BoolArray | None:
    """What is not the colour of the paper, or None if that has no one colour, as in a photo."""
    is_light = ~border_pixels(dark)
    around = np.stack([*map(border_pixels, colors)], axis=1)[is_light].astype(np.int16)
    if is_light.mean() > 0.5:
        paper = np.median(around, axis=0)
        whitest = paper.min() > WHITE or (around.min(axis=1) > WHITE).mean() < 0.02
        if whitest and np.quantile(abs(around - paper).max(axis=1), 0.6) <= 8:
            differs = np.zeros_like(dark)
            for channel, level in zip(colors, paper, strict=True):
                differs |= (channel < ceil(level - TINT)) | (channel > floor(level + TINT))
            return differs
    # Cropped tightly, art shows its white paper only in the corners. Grey may then be shadow.
    if np.count_nonzero(around.min(axis=1) > WHITE) > 0.02 * len(is_light):
        return _saturated(*colors)
    return None


def _saturated(red: ByteArray, green: ByteArray, blue: ByteArray) -> BoolArray:
    """Where the saturation, as a whole number out of 255, is over `TINT`."""
    most, least = (end(end(red, green), blue) for end in (np.maximum, np.minimum))
    return np.asarray((most - least) * np.uint16(255) >= np.maximum(most, 1) * np.uint16(TINT + 1))


def _histogram(grey: ByteArray) -> NDArray[np.float64]:
    """Count each level. Pixels go in pairs, which is faster, and in bands that stay in cache."""
    levels = grey.ravel()
    pairs = levels[: len(levels) // 2 * 2].view(np.uint16)
    table = np.zeros(2**16, np.int64)
    for band in np.array_split(pairs, 1 + len(pairs) // 2**18):
        table += np.bincount(band, minlength=2**16)
    counts = sum(table.reshape(256, 256).sum(axis) for axis in (0, 1))
    return np.asarray(counts + np.bincount(levels[2 * len(pairs) :], minlength=256), np.float64)


def _otsu_threshold(grey: ByteArray) -> BoolArray:
    """Find the dark pixels, splitting the greys where the two sides differ most (Otsu's method)."""
    grey = _flatten_lighting(grey)
    counts = _histogram(grey)
    below, weight = counts.cumsum(), (counts * np.arange(256)).cumsum()
    above = below[-1] - below
    dark, light = weight / np.maximum(below, 1), (weight[-1] - weight) / np.maximum(above, 1)
    split = int((below * above * (light - dark) ** 2).argmax())
    if not below[split] * above[split] or light[split] - dark[split] < 24:  # one tone, and noise
        return np.full(grey.shape, weight[-1] / below[-1] < 128)
    return np.asarray(grey < (dark[split] + light[split]) / 2)


def _flatten_lighting(grey: ByteArray) -> ByteArray:
    """Undo the shading of a photographed page, found by fitting a smooth surface to the paper."""
    side = 48
    small = box_resized(grey, side).astype(float).ravel()
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].reshape(2, -1)
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)
    paper = np.ones(len(small), np.bool_)
    for _ in range(12):  # each round leaves out more of what is darker than the surface
        light = terms @ np.linalg.lstsq(terms[paper], small[paper])[0]
        paper = small >= 0.93 * light
    fits = np.mean(abs(small - light) < 0.07 * light) > 0.4 and light.min() > 40
    if not fits or np.quantile(light[paper], 0.02) > 0.85 * light[paper].max():
        return grey
    gain = (240 / light).reshape(side, side).astype(np.float32)
    evened = grey * bilinear_resized(gain, grey.shape)
    return np.asarray(evened.clip(0, 255), np.uint8)


def _gaps(ink: BoolArray) -> tuple[np.ndarray, np.ndarray]:
    """Label the connected parts of what is not ink. A frame gives all the outside label 1."""
    labels, sizes = label(Square(ink.shape[1] + 2, ink.shape[0] + 2), ~np.pad(ink, 1))
    return labels[1:-1, 1:-1], sizes


def filled(ink: BoolArray) -> BoolArray:
    """The ink with its holes filled in."""
    return np.asarray(_gaps(ink)[0] != 1)


def without_specks(ink: BoolArray) -> BoolArray:
    """Drop the marks, and fill the gaps, that are under a thousandth of the largest mark."""
    labels, sizes = label(Square(ink.shape[1], ink.shape[0]), ink)
    speck = min(sizes.max() / 1000, ink.size / 10_000)
    labels, sizes = _gaps(trimmed(np.append(False, sizes >= speck)[labels]))
    ink = np.append(True, sizes < speck)[labels]
    # Specks that touch the shape would shift and scale it, so each side is shaved.
    for _ in range(4):
        counts = ink[:5].sum(axis=1)
        ink = np.rot90(ink[(8 * counts >= counts[-1]).argmax() :])
    return ink
