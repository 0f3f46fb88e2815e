"""Lays out the caption under a maze, for every format."""

from functools import cache
from math import inf
from typing import NamedTuple

from ..recipes.values import Rgba
from .layers import Label
from .wrapping import ASCENT, LEADING, Measure, wrap, wrap_evenly

SHRINK = 0.92  # each font size that is tried, as a fraction of the one before


class Caption(NamedTuple):
    """A caption broken into centred lines. Lengths are in the unit of `Scene.cell`."""

    text: str
    lines: list[str]
    size: float  # of the font
    color: Rgba
    top: complex = 0j  # the middle of its top edge

    @property
    def height(self) -> float:
        return self.size * LEADING * len(self.lines)

    def labels(self, origin: complex, cell: float) -> list[Label]:
        """Return a label for each line, in cell sizes from the grid's `origin`."""
        labels, end = [], 0
        for index, line in enumerate(self.lines):
            start = self.text.index(line, end)
            end = start + len(line)
            baseline = self.top + 1j * self.size * (ASCENT + LEADING * index)
            anchor, size = (baseline - origin) / cell, self.size / cell
            labels.append(Label("caption", line, anchor, size, self.color, self.text, start))
        return labels


def lay_out_caption(
    text: str,
    color: Rgba,
    measure: Measure,
    width: float,
    size: float,
    *,
    max_height: float = inf,
    min_size: float = 0,
) -> Caption:
    """Wrap a caption to `width`, and shrink its font until it is within `max_height`."""
    measure = cache(measure)
    while size > min_size and size * LEADING * len(wrap(text, width / size, measure)) > max_height:
        size = max(min_size, size * SHRINK)
    return Caption(text, wrap_evenly(text, width / size, measure), size, color)
