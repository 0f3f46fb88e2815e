"""Fills the gaps between a scene's paths with small things, the largest first."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

import numpy as np

from ...grids.figures import STAR
from ..layers import Item
from ..relaxing import near_pairs
from ..strokes import Complexes
from .brush import INNER_LINE, RING, Brush, Placed
from .cast import Actor
from .figures import load_figure
from .landscape import Landscape
from .lettering import Space
from .scene import Scene, Thing

SPACING = 2.0  # of the places that are tried
FARTHEST = 14  # the most room that anything needs
EXTRA, DECORATIONS, FAR, ABOVE = 17, (9, 6.2, 4.2), 15, 19  # their sizes
TUFT = np.array([-0.9 - 0.5j, -0.35 + 0.6j, -0.8j, 0.35 + 0.6j, 0.9 - 0.5j])
FLAKE = np.array([0, 1, -1, 0, 0.5 + 0.87j, -0.5 - 0.87j, 0, -0.5 + 0.87j, 0.5 - 0.87j])
# The smallest things, each with whether it is filled.
MARKS = {
    "tufts": (TUFT, False),
    "bubbles": (0.8 * RING[::2], False),
    "flakes": (1.35 * FLAKE, False),
    "stars": (2.2 * np.append(STAR, STAR[0]), True),
    "pebbles": (RING[::2].real + 0.65j * RING[::2].imag, True),
}


class Gaps:
    """Places between two corners, each with the radius that is still free round it."""

    def __init__(self, low: complex, high: complex, random: Random) -> None:
        xs, ys = (
            np.arange(a, b, SPACING) for a, b in ((low.real, high.real), (low.imag, high.imag))
        )
        places = [complex(x + random.random(), y + random.random()) for y in ys for x in xs]
        random.shuffle(places)
        self.places, self.random = np.array(places), random
        inward = self.places - low, high - self.places
        self.free = np.min([part for each in inward for part in (each.real, each.imag)], axis=0)
        self.free = self.free.clip(max=FARTHEST)

    def keep_from(self, points: Complexes, reach: float) -> None:
        both, count = np.append(self.places, points), len(self.places)
        pairs = near_pairs(both, np.arange(count), np.arange(count, len(both)), FARTHEST + reach)
        np.minimum.at(self.free, pairs[0], abs(both[pairs[0]] - both[pairs[1]]) - reach)

    def take(self, middle: complex, radius: float) -> None:
        self.free = np.minimum(self.free, abs(self.places - middle) - radius)

    def find(self, radius: float, near: complex | None = None) -> complex | None:
        """Return a place that has this much room: any, or one right by a point."""
        fits = self.free >= radius
        if near is not None:
            fits &= abs(self.places - near) < radius + SPACING
        return complex(self.places[fits.argmax()]) if fits.any() else None

    def scatter(
        self, things: Sequence[Thing], size: float, apart: float, nears: Sequence[complex | None]
    ) -> Iterator[tuple[Placed, Thing]]:
        """Put one of some things at or near each of `nears`, where there is room."""
        dealt = cycle(self.random.sample(things, len(things)))
        for near, thing in zip(nears, dealt, strict=False):
            figure = load_figure(thing.picture)
            radius = size * thing.size * figure.reach
            if (middle := self.find(0.92 * radius, near)) is not None:
                self.take(middle, radius + apart)
                yield Placed(figure, middle, size * thing.size), thing

    def marks(self, kind: str, most: int) -> Complexes:
        """Return a row of points for each of the smallest things."""
        shapes = []
        for _ in range(most):
            size = self.random.uniform(0.7, 1.4)
            if (middle := self.find(size)) is not None:
                self.take(middle, size + 2.5)
                shapes.append(middle + size * MARKS[kind][0])
        return np.array(shapes)


def furnish(
    gaps: Gaps,
    scene: Scene,
    actors: Sequence[Actor],
    tips: Sequence[complex],
    middle: float,
    is_ink: bool,
) -> list[tuple[Placed, str]]:
    """Return extras, which face the x in `middle`, and decorations, each with its base.

    The first decorations go at the `tips` of dead ends. Line art has few, and no tiny ones.
    """
    cast = {id(each.placed.figure) for each in actors}
    extras = [each for each in scene.extras if id(load_figure(each.picture)) not in cast]
    standing = [
        (placed._replace(is_mirrored=placed.middle.real < middle), thing.on)
        for placed, thing in gaps.scatter(extras, EXTRA, 1.5, [None] * len(extras))
    ]
    found = [*gaps.scatter(scene.decorations, DECORATIONS[not is_ink], 1, tips)]
    for size, most in zip(DECORATIONS, (16, 8, 0) if is_ink else (22, 45, 60), strict=True):
        found += gaps.scatter(scene.decorations, size, 2, [None] * most)
    return [*standing, *((placed, "nothing") for placed, _ in found)]


def mark_sky(
    brush: Brush, landscape: Landscape, taken: Sequence[Space], random: Random
) -> Iterator[Item]:
    """Yield any stars or snow in the sky, clear of what is `taken`."""
    if landscape.scene.marks_in_sky:
        gaps = Gaps(1 + 1j, complex(landscape.size.real - 1, landscape.horizon + 3), random)
        for middle, size in taken:
            apart = gaps.places - middle
            beyond = np.maximum(abs(apart.real) - size.real / 2, abs(apart.imag) - size.imag / 2)
            gaps.free = np.minimum(gaps.free, beyond - 1)
        yield from mark_gaps(brush, gaps, landscape.scene, share=0.3)


def mark_gaps(brush: Brush, gaps: Gaps, scene: Scene, share: float = 1) -> Iterator[Item]:
    shapes = gaps.marks(scene.marks, round(share * (50 if brush.is_ink else 220)))
    if MARKS[scene.marks][1]:
        yield from brush.area(shapes, scene.mark_color, 0.25)
    else:
        yield brush.line(shapes, INNER_LINE, brush.ink if brush.is_ink else scene.mark_color)


def in_the_distance(
    landscape: Landscape, taken: list[Space], random: Random
) -> tuple[list[Placed], list[Placed]]:
    """Return what stands on the horizon and what is in the sky, clear of what is `taken`."""
    scene, width = landscape.scene, landscape.size.real

    def put(thing: Thing, size: float, is_far: bool) -> Iterator[Placed]:
        figure, size = load_figure(thing.picture), size * thing.size
        extent = size * figure.size
        for _ in range(25):
            x = random.uniform(extent.real / 2 + 2, width - extent.real / 2 - 2)
            top = random.uniform(2, max(2, 0.62 * landscape.horizon - extent.imag))
            top = landscape.ground_at(x) + 2 - extent.imag if is_far else top
            space = Space(complex(x, top + extent.imag / 2), extent)
            if top > 0 and not any(map(space.touches, taken)):
                taken.append(space)
                yield Placed(figure, space.middle, size, x < width / 2)
                return

    far = [*dict.fromkeys(random.choices(scene.far, k=7) if scene.far else [])]
    far += [thing for thing in far[:3] if thing.size < 1]
    above = [*scene.above[:1], *random.choices(scene.above[1:], k=3 if scene.above[1:] else 0)]
    return (
        [placed for thing in far for placed in put(thing, FAR, True)],
        [placed for thing in above for placed in put(thing, ABOVE, False)],
    )
