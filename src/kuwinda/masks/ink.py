"""Tells ink from paper in a picture, and cleans it up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..grids.grid import BoolArray, ByteArray
from ..grids.square import Square
from .islands import label
from .shapes import bounds, trimmed

WHITE = 245  # and above, in each channel
TINT = 40  # how far a channel must be from the paper's for a colour to be meant


def find_ink(image: Image.Image) -> BoolArray:
    """Which pixels are the shape that a picture shows, as against its background."""
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        levels = np.asarray(image)
        grey = (levels >> max(0, int(levels.max()).bit_length() - 8)).astype(np.uint8)
        opaque = levels != image.info.get("transparency", -1)
    elif image.has_transparency_data:
        colours = image.convert("RGBA")
        grey, alpha = np.asarray(colours.convert("L")), np.asarray(colours.getchannel("A"))
        opaque = alpha > alpha.max() // 2
    else:
        return _ink_on_paper(image, np.asarray(image.convert("L")))
    if opaque.all() or not opaque.any():
        return np.asarray(_ink_on_paper(image, grey) & opaque)
    box = bounds(opaque)
    if opaque[box].mean() > 0.98:  # a card with a clear border, which may have a shape on it
        dark = _otsu_threshold(grey[box]) & opaque[box]
        if 0 < dark.sum() < 0.9 * dark.size and np.median(grey[box][~dark]) > 160:
            return np.asarray(dark)
    # On a transparent background any colour is the shape, and white is if there is nothing else.
    coloured = grey < 235
    if not image.mode.startswith("I"):
        coloured |= np.asarray(colours.getchannel("B")) < 255 - TINT  # cream is as bright as white
    coloured &= opaque
    return np.asarray(coloured if coloured.sum() > 0.02 * opaque.sum() else opaque)


def border_pixels(pixels: NDArray[Any]) -> NDArray[Any]:
    """The outermost pixels, in one list."""
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _ink_on_paper(image: Image.Image, grey: ByteArray) -> BoolArray:
    """Find the ink in an opaque picture.

    That is what is dark and, in clip art, the light colours too, which Otsu's method takes for
    paper.
    """
    dark = _otsu_threshold(grey)
    tinted = None if image.mode.startswith("I") else _tinted(image.convert("RGB"), dark)
    if tinted is None:
        return dark
    if not dark.any():
        return tinted
    # The soft edge of a dark shape is tinted too, but has no inside.
    tinted &= ~dark
    reach = 3 + max(image.size) // 100
    inside = np.asarray(Image.fromarray(tinted * np.uint8(255)).reduce(reach)) == 255
    enough = 0.3 * np.count_nonzero(tinted) + 0.02 * np.count_nonzero(dark)
    if np.count_nonzero(inside) * reach**2 < enough:
        return dark
    both = dark | tinted
    box = bounds(both)
    is_card = both[box].mean() > 0.95 and border_pixels(dark[box]).mean() < 0.1
    return dark if is_card else both


def _tinted(colours: Image.Image, dark: BoolArray) -> BoolArray | None:
    """What is not the colour of the paper, or None if that has no one colour, as in a photo."""
    is_light = ~border_pixels(dark)
    around = border_pixels(np.asarray(colours))[is_light].astype(np.int16)
    if is_light.mean() > 0.5:
        paper = np.median(around, axis=0)
        whitest = paper.min() > WHITE or (around.min(axis=1) > WHITE).mean() < 0.02
        if whitest and np.quantile(abs(around - paper).max(axis=1), 0.6) <= 8:
            differs = [255 * (abs(level - part) > TINT) for part in paper for level in range(256)]
            return np.asarray(np.asarray(colours.point(differs).convert("L")) != 0)
    # Cropped tightly, art shows its white paper only in the corners. Grey may then be shadow.
    if np.count_nonzero(around.min(axis=1) > WHITE) > 0.02 * len(is_light):
        return np.asarray(np.asarray(colours.convert("HSV").getchannel("S")) > TINT)
    return None


def _otsu_threshold(grey: ByteArray) -> BoolArray:
    """Find the dark pixels, splitting the greys where the two sides differ most (Otsu's method)."""
    grey = _flatten_lighting(grey)
    counts = np.array(Image.fromarray(grey).histogram(), np.float64)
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
    small = np.asarray(
        Image.fromarray(grey).resize((side, side), Image.Resampling.BOX), float
    ).ravel()
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].reshape(2, -1)
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1)
    paper = np.ones(len(small), np.bool_)
    for _ in range(12):  # each round leaves out more of what is darker than the surface
        light = terms @ np.linalg.lstsq(terms[paper], small[paper])[0]
        paper = small >= 0.93 * light
    fits = np.mean(abs(small - light) < 0.07 * light) > 0.4 and light.min() > 40
    if not fits or np.quantile(light[paper], 0.02) > 0.85 * light[paper].max():
        return grey
    gain = Image.fromarray((240 / light).reshape(side, side).astype(np.float32))
    evened = grey * np.asarray(gain.resize(grey.shape[::-1], Image.Resampling.BILINEAR))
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
    # Specks that touch the outline would shift and scale it, so each side is shaved.
    for _ in range(4):
        counts = ink[:5].sum(axis=1)
        ink = np.rot90(ink[(8 * counts >= counts[-1]).argmax() :])
    return ink
