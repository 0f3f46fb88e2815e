"""Finds what a maze keeps off in a user's own picture: its eyes, its face and its shadow.

Lengths are in pixels of a copy that has about 300 on its longer side.
"""

from itertools import combinations
from math import ceil

import numpy as np

from ...grids.grid import BoolArray, ByteArray, IntArray
from ...grids.square import Square
from ..channels import luma
from ..ink import border_pixels, filled
from ..islands import label
from .laying import eroded

DARK = 75  # the brightness of an eye, at most
EYE_SHARE = 0.03  # of the figure, at most
ROUND = 0.95  # the least share that an eye fills of the ellipse that fits it best
MARK_SIZES = 5, 70  # the lengths of an eye or a mouth that is drawn in lines
MOST_MARKS = 24  # more than these are a pattern or writing
FACE_SHARE = 0.25  # of the figure, at most
SHADOW_SHARES = 0.01, 0.45  # of the picture's ink
SOFT = 22  # the most by which a shadow's brightness changes from one pixel to the next
SOFT_ALPHA = 90  # and its opacity
GREY = 24  # the most by which its red, green and blue differ


def dilated(pixels: BoolArray, radius_squared: int) -> BoolArray:
    return ~eroded(~pixels, radius_squared)


def parts(pixels: BoolArray) -> tuple[IntArray, IntArray]:
    """Each pixel's connected part, numbered from 1, and the parts' sizes."""
    return label(Square(pixels.shape[1], pixels.shape[0]), pixels)


def dark_spots(pixels: ByteArray, whole: BoolArray) -> BoolArray:
    """The small dark spots in a figure."""
    spots, sizes = parts(dilated(eroded(whole & (luma(pixels) < DARK), 8), 8))
    is_kept = np.append(False, sizes < EYE_SHARE * whole.sum())
    is_kept[spots[~eroded(whole, 8)]] = False  # a piece of a drawn outline
    return np.asarray(is_kept[spots])


def without_veins(spots: BoolArray, pixels: ByteArray, whole: BoolArray) -> BoolArray:
    """Drop the spots that are only where a net of dark lines thickens.

    An eye may touch such a net too, as a pupil does its lid, but it is round.
    """
    nets, net_sizes = parts(whole & (luma(pixels) < DARK))
    labels, sizes = parts(spots)
    is_eye = np.append(False, sizes > 0)
    for spot in np.unique(labels[np.append(False, net_sizes > EYE_SHARE * whole.sum())[nets]]):
        if spot:
            least, most = np.linalg.eigvalsh(np.cov(np.nonzero(labels == spot)))
            ellipse = 4 * np.pi * np.sqrt(least * most)
            is_eye[spot] = sizes[spot - 1] > ROUND * ellipse and most < 4 * least
    return np.asarray(is_eye[labels])


def face_in_lines(lines: BoolArray, whole: BoolArray) -> BoolArray:
    """The patch round any two like marks side by side that have a third below and between them."""
    labels, sizes = parts(dilated(lines, 1))
    is_mark = np.append(False, (sizes > 12) & (sizes < EYE_SHARE * whole.sum()))
    is_mark[labels[~eroded(whole, 8)]] = False
    face = np.zeros_like(whole)
    if is_mark.sum() > MOST_MARKS:
        return face
    marks = [np.argwhere(labels == mark) @ (1j, 1) for mark in np.flatnonzero(is_mark)]
    marks = [mark for mark in marks if MARK_SIZES[0] < _length(mark) < MARK_SIZES[1]]
    for left, right in combinations(sorted(marks, key=lambda mark: mark.real.mean()), 2):
        across, middle = right.mean() - left.mean(), (left.mean() + right.mean()) / 2
        shorter, longer = sorted(map(_length, (left, right)))
        is_pair = longer < 1.5 * shorter and longer < abs(across) < 6 * longer
        if not is_pair or abs(np.angle(across)) > 0.5:
            continue
        places = [(mark.mean() - middle) / across for mark in marks]
        below = [
            mark
            for mark, at in zip(marks, places, strict=True)
            if abs(at.real) < 0.3 and 0.2 < at.imag < 1.3
        ]
        if below:
            patch = _hull(np.concatenate([left, right, *below]), whole.shape)
            face |= _head(patch, lines, whole) & whole[patch].all()
    return face if face.sum() < FACE_SHARE * whole.sum() else np.zeros_like(face)


def _head(face: BoolArray, lines: BoolArray, whole: BoolArray) -> BoolArray:
    """All within the line that goes round a face, unless that is much of the figure."""
    areas, _ = parts(whole & ~dilated(lines, 1))
    head = filled(areas == np.bincount(areas[face], areas[face] > 0).argmax()) | face
    return head if head.sum() < FACE_SHARE * whole.sum() else face


def _length(mark: np.ndarray) -> float:
    return float(np.hypot(np.ptp(mark.real), np.ptp(mark.imag)))


def _hull(points: np.ndarray, shape: tuple[int, ...]) -> BoolArray:
    """The pixels within a band stretched round some points."""
    y, x = np.indices(shape, sparse=True)
    inside = np.ones(shape, np.bool_)
    for way in np.exp(2j * np.pi * np.arange(32) / 32):
        inside &= x * way.real + y * way.imag <= (points / way).real.max() + 2
    return inside


def soft_shadow(rgb: ByteArray, alpha: ByteArray | None, ink: BoolArray) -> BoolArray:
    """The grey that can be reached from a picture's background without crossing a sharp edge."""
    block, grey = ceil(max(ink.shape) / 400), luma(rgb)

    def blocks(pixels: np.ndarray) -> np.ndarray:
        """Each block's pixels along a first axis, with those of its neighbours that it touches."""
        padded = np.pad(pixels, (0, block), "edge")
        height, width = ink.shape
        steps = range(block + 1)
        return np.stack(
            [padded[y : y + height : block, x : x + width : block] for y in steps for x in steps]
        )

    is_grey = np.ptp(np.moveaxis(rgb, 2, 0).copy(), axis=0) <= GREY
    if alpha is None or alpha.min() > 127:
        is_grey |= ~ink
    else:
        grey = 255 - ((255 - grey) * alpha.astype(np.uint16) // 255).astype(np.uint8)
        is_grey |= alpha < 64
    is_soft = blocks(is_grey).all(axis=0) & (np.ptp(blocks(grey), axis=0) <= SOFT)
    if alpha is not None:
        is_soft &= np.ptp(blocks(alpha), axis=0) <= SOFT_ALPHA
    inked = ink[::block, ::block]
    labels, _ = parts(is_soft)
    outside = border_pixels(labels * ~inked)
    reached = np.isin(labels, outside[outside > 0]) & inked
    # The soft fringe of a sharp drawing has no inside.
    shadow = dilated(eroded(np.pad(reached, 6), 4), 25)[6:-6, 6:-6] & dilated(reached, 2)
    if not SHADOW_SHARES[0] * inked.sum() < (shadow & inked).sum() < SHADOW_SHARES[1] * inked.sum():
        return np.zeros_like(ink)
    return shadow.repeat(block, 0).repeat(block, 1)[: ink.shape[0], : ink.shape[1]]
