"""What the ink shows at each place on a wall grid."""

from typing import Any, NamedTuple

import numpy as np

from ...analysis.tiles import beside
from ...grids.grid import BoolArray, FloatArray, IntArray
from ...masks.shapes import bounds
from ..enclosure import Walls, is_rectangle
from ..found import label_components, touching
from .inked_grid import InkedGrid

# A wall's ink, as a share of the usual: between the outer two, the reading is unsure.
FAINT, EVEN, FIRM = 0.3, 0.45, 0.6
ASIDE = (-0.14, -0.07, 0, 0.07, 0.14)  # how far from its line a wall is looked for, in cells


class Evidence(NamedTuple):
    """For each wall that there could be: the ink on nearly all of it, and on half of it."""

    horizontal: FloatArray
    vertical: FloatArray
    solid: BoolArray  # the places that are all ink
    cluttered: BoolArray  # and those with some

    def walls(self, is_photo: bool) -> Walls:
        seen = Walls(self.horizontal[..., 0] > EVEN, self.vertical[..., 0] > EVEN)
        return _of_the_maze(seen, self.solid, self.cluttered, is_photo)

    def unclear(self, cells: BoolArray) -> FloatArray:
        """The middles of these cells' sides that are neither surely wall nor surely open."""

        def among(ink: FloatArray, near: BoolArray) -> Any:
            most, half = ink[..., 0], ink[..., 1]
            return np.argwhere(
                near & ((most > FAINT) & (most < FIRM) | (most < EVEN) & (half > 0.8))
            )

        around = np.pad(cells, 1)
        horizontal = among(self.horizontal, around[:-1, 1:-1] | around[1:, 1:-1])
        vertical = among(self.vertical, around[1:-1, :-1] | around[1:-1, 1:])
        return np.concatenate([np.add(horizontal, (0, 0.5)), np.add(vertical, (0.5, 0))])


def gather(inked: InkedGrid) -> Evidence | None:
    """Measure the ink at every possible wall, or return None if none stands out from the paper."""
    (height, width), clear = inked.shape, inked.clear
    along, corners = np.linspace(-clear, clear, 5), (-0.85 * clear, 0.85 * clear)
    # Off the middle of a cell, where neither a wall nor a solution should be.
    inner = inked.sample(inked.wall, inked.shape, 0.5, corners, corners).reshape(height, width, 4)
    seen = (
        inked.sample(inked.wall, (height + 1, width), (0, 0.5), ASIDE, along).max(axis=2),
        inked.sample(inked.wall, (height, width + 1), (0.5, 0), along, ASIDE).max(axis=3),
    )
    paper = np.median(inner)
    # A wall is ink nearly all along. A pencil line that crosses a gap is ink only in the middle.
    depths = [np.sort(each, axis=2)[..., 1:3].astype(np.float32) - paper for each in seen]
    if not inked.inks.is_even:  # a wall is darker than both its sides, unlike the paper's edge
        sides = np.pad(np.sort(inner, axis=2)[..., 1].clip(paper) - paper, 1)
        depths[0] -= np.maximum(sides[:-1, 1:-1], sides[1:, 1:-1])[..., None]
        depths[1] -= np.maximum(sides[1:-1, :-1], sides[1:-1, 1:])[..., None]
    usual = [_usual(each[..., 0]) for each in depths]
    if min(usual) < 8:
        return None
    horizontal, vertical = (each / strength for each, strength in zip(depths, usual, strict=True))
    for axis, ink in enumerate((horizontal, vertical)):
        places, showing = _beside_paint(inked, axis)
        ink[*places.T] = ((showing - paper) / usual[axis])[:, None]
    inner = inner > paper + 0.55 * max(usual)
    solid = inner.all(axis=2)
    return Evidence(horizontal, vertical, solid, inner.any(axis=2) & ~solid)


def _beside_paint(inked: InkedGrid, axis: int) -> tuple[IntArray, FloatArray]:
    """Find the places for a wall that paint partly hides, and the ink on the part that shows."""
    inks, offset = inked.inks, np.roll([0, 0.5], axis)
    places = np.argwhere(np.ones(np.add(inked.shape, np.roll([1, 0], axis))))
    if inks.image.mode != "RGB":
        return places[:0], np.empty(0)

    def look(image: Any, aside: Any, along: Any) -> Any:
        found = inked.sample(image, places, offset, *((along, aside) if axis else (aside, along)))
        return found.max(axis=1 + axis)

    def painted(along: Any) -> Any:
        stain, wall = (look(image, [0], along) for image in (inks.stain, inks.wall))
        return (stain > inks.level) & (wall < 0.7 * stain)

    places = places[painted([-inked.clear / 2, inked.clear / 2]).any(axis=1)]
    along = np.linspace(-1, 1, 15) * max(inked.clear, 0.42 - inked.thickness / 2)
    hidden = painted(along)
    ink = np.sort(np.where(hidden, np.inf, look(inked.wall, ASIDE, along)), axis=1)
    shown = np.count_nonzero(~hidden, axis=1)
    return places[shown > 0], ink[np.arange(len(ink)), (shown - 1) // 2][shown > 0]


def _usual(strengths: Any) -> float:
    """The strength of an ordinary wall."""
    strong = strengths[
        strengths > 0.3 * np.percentile(strengths[strengths >= strengths.mean()], 80)
    ]
    return float(np.median(strong)) if len(strong) else 0


def _of_the_maze(walls: Walls, solid: BoolArray, cluttered: BoolArray, is_photo: bool) -> Walls:
    """Drop the walls that a title, a picture or a frame nearby left on the wall grid."""
    height, width = solid.shape
    tiles = np.zeros((2 * height + 1, 2 * width + 1), np.bool_)
    tiles[::2, 1::2], tiles[1::2, ::2] = walls
    tiles[:2], tiles[-2:], tiles[:, :2], tiles[:, -2:] = False, False, False, False
    tiles[::2, ::2] = touching(tiles)[::2, ::2]
    near_clutter, in_solid = np.zeros((2, *tiles.shape), np.bool_)
    near_clutter[1::2, 1::2], in_solid[1::2, 1::2] = cluttered, solid
    labels, sizes = label_components(tiles)
    if not len(sizes):
        return Walls(tiles[::2, 1::2], tiles[1::2, ::2])

    def tally(places: BoolArray) -> Any:
        return np.bincount(labels[places & tiles], minlength=len(sizes) + 1)

    forks = tally((np.sum(beside(tiles), axis=0) > 2) & ~touching(touching(in_solid)))
    main = int((forks[1:] + sizes / (1 + sizes.max())).argmax()) + 1
    within = np.zeros_like(tiles)
    within[bounds(np.isin(labels, [main, *np.flatnonzero(forks > forks[main] / 4)]))] = True
    boxed = tiles & within
    if is_photo and is_rectangle(Walls(boxed[::2, 1::2], boxed[1::2, ::2])):
        return Walls(boxed[::2, 1::2], boxed[1::2, ::2])
    strays = tally(touching(near_clutter)) > tally(tiles) / 5
    frames = (forks == 0) & (tally(~within) > 1.2 * sum(within[bounds(within)].shape))
    kept = (tally(within) > tally(tiles) / 2) | ~(strays | frames)
    kept[0], kept[main] = False, True
    groups = label_components(kept[labels] | touching(kept[labels]) | within)[0]
    tiles = kept[labels] & (groups == groups[labels == main][0])
    return Walls(tiles[::2, 1::2], tiles[1::2, ::2])
