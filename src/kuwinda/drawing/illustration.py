"""A maze that is drawn as a picture of its own, and not as walls on its grid."""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from ..analysis.layout import Layout
from .corridors import Corridors
from .layers import Item
from .look import Look
from .strokes import Complexes, Strokes


class Plate(NamedTuple):
    """A box or a sign with something written on it."""

    centre: complex
    size: complex
    note: str = ""  # what it stands for, where that is written elsewhere in the picture


class Illustration(NamedTuple):
    """A picture, and where its cells and passages lie in it. Lengths are in cell sizes."""

    size: complex  # from 0, its top left corner
    centres: Complexes  # of every place in the flattened grid
    ways: Mapping[tuple[int, int], Complexes]  # the middle of each passage, by its two places
    way_width: float
    layers: Callable[[Look], Sequence[Item]]  # all of it, with the solution if the look has that
    cell: float  # points, at which it fills the room that it was laid out for
    boxes: Mapping[int, Plate] = {}  # what asks for a choice, by its place
    signs: Mapping[tuple[int, int], Plate] = {}  # what offers each move, by its two places

    def corridors(self) -> Corridors:
        """Return its passages, as Play wants them."""
        middles, none = Strokes.through([*self.ways.values()]), Strokes.through([])
        joins = np.array([*self.ways])
        return Corridors(
            middles, self.way_width / 2, none, none, middles, joins, None, self.centres
        )


def illustrate(layout: Layout, look: Look, room: complex | None) -> Illustration:
    """Return a maze's own picture, laid out for so many points across and down, or as it likes."""
    function = resolve_name(f"{__package__}.{layout.illustrator}")
    illustration: Illustration = function(layout, look, room)
    return illustration
