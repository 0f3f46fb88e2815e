"""What lies behind everything in a scene: the sky, the horizon and the ground."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from ...grids.grid import FloatArray
from ...recipes.colors import Rgba
from ..layers import Item
from ..look import blend
from ..strokes import Complexes
from .brush import INNER_LINE, OUTLINE, RING, Brush
from .scene import Ridge, Scene

BEYOND = 60  # a skyline is made so far past each side, so that it is the same with any bleed
MOTTLE = 0.055  # of the way from the ground's colour to black or white
BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)

Skyline = tuple[FloatArray, FloatArray]  # each point's x, and its height from 0 to 1


def _steps(width: float, random: Random, least: float, most: float) -> FloatArray:
    count = int((width + 2 * BEYOND) / least) + 2
    return np.cumsum([-BEYOND, *(random.uniform(least, most) for _ in range(count))])


def _hills(width: float, random: Random) -> Skyline:
    x = np.arange(-BEYOND, width + BEYOND, 2.0)
    waves = (np.sin(x / random.uniform(low, 1.5 * low) + 7 * random.random()) for low in (20, 10))
    return x, 0.6 + 0.3 * next(waves) + 0.1 * next(waves)


def _waves(width: float, random: Random) -> Skyline:
    x = np.arange(-BEYOND, width + BEYOND, 0.7)
    return x, 1 - 0.6 * abs(np.sin(x / 3.6 + 7 * random.random()))


def _peaks(width: float, random: Random) -> Skyline:
    x = _steps(width, random, 11, 22)
    return x, np.array([random.uniform(0.25, 0.5) + n % 2 * 0.5 for n in range(len(x))])


def _bushes(width: float, random: Random) -> Skyline:
    x, cuts = np.arange(-BEYOND, width + BEYOND, 0.6), _steps(width, random, 8, 17)
    along = np.interp(x, cuts, np.arange(len(cuts))) % 1
    feet = np.interp(x, cuts, [random.uniform(0.35, 0.65) for _ in cuts])
    return x, feet + 0.35 * np.sqrt(4 * along * (1 - along))


def _blocks(cuts: FloatArray, heights: list[float]) -> Skyline:
    return cuts.repeat(2)[1:] + np.tile([0.01, 0], len(cuts))[:-1], np.repeat(heights, 2)[:-1]


def _roofs(width: float, random: Random) -> Skyline:
    cuts = _steps(width, random, 7, 15)
    return _blocks(cuts, [random.uniform(0.3, 0.6) + n % 2 * 0.4 for n in range(len(cuts))])


def _battlements(width: float, random: Random) -> Skyline:
    cuts = np.arange(-BEYOND + random.uniform(0, 9), width + BEYOND, 4.5)
    return _blocks(cuts, [0.7 + n % 2 * 0.3 for n in range(len(cuts))])


SHAPES: dict[str, Callable[[float, Random], Skyline]] = {
    "hills": _hills,
    "waves": _waves,
    "peaks": _peaks,
    "bushes": _bushes,
    "roofs": _roofs,
    "battlements": _battlements,
}


class Landscape:
    """A scene's backdrop for one seed."""

    def __init__(self, scene: Scene, size: complex, horizon: float, random: Random) -> None:
        self.scene, self.size, self.horizon = scene, size, horizon

        def top(shape: str, base: float, height: float) -> Complexes:
            x, heights = SHAPES[shape](size.real, random)
            return x + 1j * (base - height * heights)

        self.ridges = [top(r.shape, horizon, r.height * horizon) for r in scene.ridges]
        self.edge = top(scene.edge, horizon + 2, 4) if scene.edge != "none" else None
        self.floor = [top(r.shape, size.imag, r.height * horizon) for r in scene.floor]
        depths = np.arange(horizon + 22, size.imag, 24) if scene.mottle == "strata" else ()
        self.strata = [top("hills", depth + random.uniform(-5, 5), 11) for depth in depths]
        self.patches = [self._patch(random) for _ in range(16 * (scene.mottle == "patches"))]

    def _patch(self, random: Random) -> Complexes:
        angles = np.angle(RING)
        radii = 1 + sum(0.14 * np.sin(n * angles + 7 * random.random()) for n in (2, 3))
        ring = random.uniform(9, 20) * radii * RING
        y = random.uniform(self.horizon + 22, self.size.imag)
        return np.asarray(
            complex(random.uniform(0, self.size.real), y) + ring.real + 0.6j * ring.imag
        )

    def ground_at(self, x: float) -> float:
        """Return where something far away would stand."""
        line = self.edge if self.edge is not None else np.array([1j * self.horizon])
        return float(np.interp(x, line.real, line.imag))

    def behind(self, brush: Brush, low: complex, high: complex) -> Iterator[Item]:
        """Yield the sky and the ridges, between two corners."""
        foot = complex(high.real, self.horizon + 4)
        yield from () if brush.is_ink else brush.gradient(low, foot, self.scene.sky)
        for ridge, top in zip(self.scene.ridges, self.ridges, strict=True):
            yield from _below(brush, top, ridge, low, foot)

    def ground(self, brush: Brush, low: complex, high: complex) -> Iterator[Item]:
        scene, level = self.scene, complex(low.real, self.horizon + 3)
        if self.edge is not None:
            foot = complex(high.real, self.horizon + 5)
            yield from _below(brush, self.edge, Ridge("", scene.ground[0], 0), low, foot)
        if not brush.is_ink:
            yield from brush.gradient(level, high, scene.ground)

            def mottled(line: Complexes, toward: Rgba) -> Rgba:
                depth = (line.imag.mean() - level.imag) / (high - level).imag
                return blend(blend(*scene.ground, min(depth, 1)), toward, MOTTLE)

            for number, line in enumerate(self.strata):
                yield from _below(
                    brush, line, Ridge("", mottled(line, (BLACK, WHITE)[number % 2]), 0), low, high
                )
            for number, patch in enumerate(self.patches):
                yield brush.fill(
                    [_within(patch, low, high)], mottled(patch, (BLACK, WHITE)[number % 2])
                )
        for ridge, top in zip(scene.floor, self.floor, strict=True):
            yield from _below(brush, top, ridge, low, high)


def _within(line: Complexes, low: complex, high: complex) -> Complexes:
    return np.asarray(
        line.real.clip(low.real, high.real) + 1j * line.imag.clip(low.imag, high.imag)
    )


def _below(
    brush: Brush, top: Complexes, ridge: Ridge, low: complex, high: complex
) -> Iterator[Item]:
    """Yield all that is under a line and between two corners."""
    xs = np.r_[low.real, top.real[(low.real < top.real) & (top.real < high.real)], high.real]
    line = _within(xs + 1j * np.interp(xs, top.real, top.imag), low, high)
    shape = np.r_[line, high, complex(low.real, high.imag)]
    yield brush.fill([shape], brush.paper if brush.is_ink else ridge.color)
    if brush.is_ink:
        yield brush.line([line], INNER_LINE if ridge.shape else OUTLINE, brush.ink)
