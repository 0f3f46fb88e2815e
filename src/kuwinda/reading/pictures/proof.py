"""Checks a finished path against the picture's own pixels, for lines of any colour or faintness.

This shares nothing with the readers: it has no threshold for ink, and no idea of the walls' colour.
A line is whatever differs from the floor on both sides of it, all the way across the passage.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...grids.grid import BoolArray, FloatArray
from ...messages import Message
from ..questions import CROSSING, doubtful_wall, unclear
from .marks import Mark
from .tones import Inks, Scan

LANES = np.linspace(-0.27, 0.27, 7)  # across a passage
WALLS = np.linspace(-0.8, 0.8, 33)  # and out to the walls on either side
FAINTEST = 12  # of 255, in a drawing
SHARE_IN_A_PHOTO, SHARE_ON_RULED_PAPER = 0.3, 0.62  # of the contrast of the walls nearby
MOST_SAMPLES = 2_000_000  # at a time


def refuse_crossed_lines(
    inks: Inks, starts: FloatArray, stops: FloatArray, passage: float, skipped: int = 0
) -> None:
    """Ask if any step of a path crosses a line, but for a mark's own and those at the very ends."""
    middles = ((starts + stops) / 2)[barred(inks, starts, stops, passage)]
    tips = [starts[0], stops[-1]] if skipped and len(starts) else []
    near = [
        (mark.middle * inks.scale, mark.radius * inks.scale + passage / 4) for mark in inks.marks
    ]
    for point, reach in *near, *((tip, skipped * passage / 4) for tip in tips):
        middles = middles[np.hypot(*(middles - point).T) > reach]
    if len(middles):
        raise doubtful_wall(CROSSING, [(int(row), int(column)) for row, column in middles[:1]])


def refuse_marks_on_the_way(
    inks: Inks, marks: Sequence[Mark], path: FloatArray, passage: float
) -> None:
    """Ask if a path runs over a mark, which may be a danger, in a maze that has other ways."""
    for mark in marks:
        away = np.hypot(*(path - mark.middle * inks.scale).T)
        if away.min() < passage / 2 < away[[0, -1]].min() / 2:
            cause = Message(
                "the way passes a picture or a mark, which may be a danger to go round; "
                "remove the marks that are not the ends, or solve the maze by its own rule"
            )
            row, column = (mark.middle * inks.scale).astype(int).tolist()
            raise unclear(cause, [(row, column)])


def barred(inks: Inks, starts: FloatArray, stops: FloatArray, passage: float) -> BoolArray:
    """Which of these straight steps, in pixels, cross a line. Each is about a passage long."""
    if not len(starts) or passage < 4:
        return np.zeros(len(starts), np.bool_)
    # In a photo, a line far thinner than the walls is only a guide that was ruled before them.
    scan, blur = inks.scan, 0 if inks.is_flat else inks.widths[:, 0].min() * inks.scale * 0.8
    count = ceil(1.6 * np.hypot(*(stops - starts).T).max())
    batches = np.array_split(np.arange(len(starts)), ceil(len(starts) * count * 7 / MOST_SAMPLES))
    found = (_measure(scan, starts[each], stops[each], passage, count, blur) for each in batches)
    bars, walls = map(np.concatenate, zip(*found, strict=True))
    if scan.is_flat:
        least = np.full(len(bars), FAINTEST)
    else:
        nearby = np.median(sliding_window_view(np.pad(walls, 3, "reflect"), 7), axis=1)
        least = np.maximum(SHARE_IN_A_PHOTO * nearby, 2.5 * np.percentile(bars, 30) + 3)
    # Lines that a path meets at every turn are the paper's own, or a grid drawn under the maze.
    usual = np.percentile(bars, 75)
    if len(bars) > 1 and usual > (FAINTEST if scan.is_flat else 0.08 * np.median(walls)):
        least = np.maximum(least, SHARE_ON_RULED_PAPER * np.median(walls))
    return np.asarray(bars > least)


def _measure(
    scan: Scan, starts: FloatArray, stops: FloatArray, passage: float, count: int, blur: float
) -> tuple[FloatArray, FloatArray]:
    """The contrast of the strongest line across each step, and that of the walls beside it."""
    ahead = stops - starts
    aside = ahead[:, ::-1] * (1, -1) / np.hypot(*ahead.T).clip(1e-9)[:, None] * passage

    def colors(along: FloatArray, across: FloatArray) -> Any:
        """As (steps, lanes, places along the step, channels)."""
        points = (
            starts[:, None, None]
            + across[:, None, None] * aside[:, None, None]
            + along[:, None] * ahead[:, None, None]
        )
        rows, columns = np.moveaxis(
            points.astype(np.intp).clip(0, np.subtract(scan.pixels.shape[:2], 1)), 3, 0
        )
        return scan.pixels[rows, columns].astype(np.float32)

    reach = max(3, round(0.2 * count))  # from a line to the floor beside it
    lanes = colors(np.arange(-reach, count + reach) / count, LANES)
    if blur:
        size = int(np.clip(blur, 3, 2 * reach)) | 1
        lanes = np.pad(lanes, [(0, 0), (0, 0), (size // 2, size // 2), (0, 0)], "edge")
        lanes = sliding_window_view(lanes, size, 2).mean(axis=4)
    middle = lanes[:, :, reach:-reach]
    before, after = middle - lanes[:, :, : -2 * reach], middle - lanes[:, :, 2 * reach :]
    ridges = (np.minimum(abs(before), abs(after)) * (before * after > 0)).max(axis=3)
    slant = sliding_window_view(ridges, min(count, reach + 1), 2).max(axis=3)
    bars = slant.min(axis=1).max(axis=1)

    around = colors(np.linspace(0, 1, 5), WALLS)
    floor = np.median(middle, axis=(1, 2))[:, None, None]
    return bars, abs(around - floor).max(axis=(1, 2, 3))


def steps_along(path: FloatArray, passage: float) -> tuple[FloatArray, FloatArray]:
    """Cut a curve into overlapping straight steps, each short enough to keep off the walls."""
    far = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    marks = np.arange(0, far[-1], passage / 4)
    points = np.column_stack([np.interp(marks, far, along) for along in path.T])
    return points[:-2], points[2:]
