"""The boxes below a maze, in which a pupil writes the word that its trail spells."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .layers import ITEMS, Item, Label, Layer
from .look import Look
from .strokes import Complexes, Strokes

PER_WIDTH = 11  # so many boxes would span the maze, unless the word has more letters
GAP = 0.35  # of a box, between it and all that is above
SQUARE = np.array([0, 1, 1 + 1j, 1j, 0])
LETTER, BASELINE = 0.7, 0.5 + 0.74j  # a letter's size and anchor, in a box of size 1


class Boxes(NamedTuple):
    """A row of square boxes, one for each letter, in cell sizes."""

    letters: list[str]
    corner: complex  # the top left
    size: float

    def corners(self) -> Complexes:
        return np.array([self.corner, self.corner + self.size * (len(self.letters) + 1j)])

    def layers(self, look: Look) -> Iterator[Item]:
        """Yield the boxes, and with the solution their letters."""
        corners = self.corner + self.size * np.arange(len(self.letters))
        squares = Strokes.through([*corners[:, None] + self.size * SQUARE])
        width = min(look.wall_width, look.cell_size * self.size / 25)
        yield Layer("boxes", [squares], look.wall_color, width)
        for letter, corner in zip(self.letters * look.solution, corners, strict=False):
            anchor = complex(corner + self.size * BASELINE)
            yield Label(ITEMS, letter, anchor, LETTER * self.size, look.wall_color)


def boxes_below(letters: list[str], above: Complexes, extent: tuple[float, float]) -> Boxes:
    """Centre boxes under a grid of this extent, and under the points in `above`."""
    across, down = extent
    size = max(1, across / max(PER_WIDTH, len(letters)))
    top = max(down, above.imag.max(initial=0)) + GAP * size
    return Boxes(letters, complex((across - size * len(letters)) / 2, top), size)
