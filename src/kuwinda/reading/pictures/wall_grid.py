"""Fits a square grid to the walls in a picture, however it is turned, tilted or bent.

The walls' spacing in one patch gives a first guess. The grid then grows outward, and at each stage
is moved onto the walls that it has reached, so it is never half a cell astray.
"""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval2d, polyvander2d

from ...analysis.tiles import beside
from ...grids.grid import BoolArray, ByteArray, FloatArray

RATES = np.linspace(0.76, 1.28, 53)  # of walls, against the rough guess
SLANTS = np.linspace(-0.45, 0.45, 91)  # up to 24 degrees
ACROSS = (np.arange(16) - 7.5) / 16  # samples across a wall, in cells
SAMPLE = 2500  # walls in each direction that a fit looks at
GROWTH = 1.4


class WallGrid(NamedTuple):
    """Maps (down, across) in cells, with walls at whole numbers, to (row, column) in pixels."""

    origin: FloatArray
    basis: FloatArray  # a step down and a step across
    box: FloatArray  # the least and the greatest (down, across) that it covers
    bends: FloatArray  # for each of the two, a polynomial over the box that is added to it

    def within(self, places: FloatArray) -> tuple[FloatArray, FloatArray]:
        scaled = (2 * places - self.box.sum(axis=0)) / (self.box[1] - self.box[0])
        return scaled[..., 0], scaled[..., 1]

    def bent(self, places: FloatArray) -> FloatArray:
        return np.stack([polyval2d(*self.within(places), bend) for bend in self.bends], axis=-1)

    def pixels(self, places: FloatArray) -> FloatArray:
        return np.asarray(self.origin + (places + self.bent(places)) @ self.basis)

    def sample(self, image: Any, places: FloatArray, downs: Any, acrosses: Any) -> Any:
        """The pixels at these offsets from each place, as (places, downs, acrosses)."""
        found = np.empty((len(places), len(downs), len(acrosses)), image.dtype)
        downs, acrosses = np.array(downs, np.float32)[:, None], np.array(acrosses, np.float32)
        for first in range(0, len(places), 2**14):
            some = places[first : first + 2**14]
            at, below, right = (
                self.pixels(some + step).T[..., None, None].astype(np.float32)
                for step in np.array([(0, 0), (0.5, 0), (0, 0.5)])
            )
            rows, columns = at + 2 * (below - at) * downs + 2 * (right - at) * acrosses
            found[first : first + 2**14] = look_up(image, rows, columns)
        return found


def look_up(image: Any, rows: Any, columns: Any) -> Any:
    """The image's pixels at these rows and columns, which are blank beyond its edge."""
    height, width = image.shape
    within = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    rows, columns = rows.clip(0, height - 1), columns.clip(0, width - 1)
    return image[rows.astype(np.intp), columns.astype(np.intp)] * within


def fit_wall_grid(
    wall: ByteArray, extent: BoolArray, block: float, pitches: tuple[float, float], skew: float
) -> WallGrid | None:
    """Fit a grid to the walls, or return None if none fits.

    `extent` has the maze's blocks, of `block` pixels. `pitches` are rough, down and across, and
    `skew` is about how far from square the cells may be.
    """
    wall_grid = _first_guess(wall, (_deepest(extent) + 0.5) * block, pitches, skew)
    if wall_grid is None:
        return None
    box, settled = wall_grid.box, 0
    for _ in range(40):
        places = _some_places(box)
        places = places[look_up(extent, *(wall_grid.pixels(places) / block).T)]
        if not len(places):
            return None
        covered = np.array([places.min(axis=0) - 2, places.max(axis=0) + 2])
        wall_grid = _moved_onto_walls(wall_grid, wall, places, covered, is_whole=settled > 0)
        if wall_grid is None:
            return None
        open_sides = covered * [[-1], [1]] > box * [[-1], [1]]
        settled = 0 if open_sides.any() else settled + 1
        if settled == 3:
            return wall_grid
        box = box + open_sides * [[-1], [1]] * np.ceil((GROWTH - 1) * abs(box))
    return None


def _deepest(extent: BoolArray) -> FloatArray:
    for _ in range(12):
        if not (inner := extent & np.logical_and.reduce(beside(extent))).any():
            break
        extent = inner
    blocks = np.argwhere(extent)
    return np.asarray(blocks[np.hypot(*(blocks - blocks.mean(axis=0)).T).argmin()], float)


def _first_guess(
    wall: ByteArray, middle: FloatArray, pitches: tuple[float, float], skew: float
) -> WallGrid | None:
    reach = ceil(5 * max(pitches))
    if reach > 1000:
        return None
    offsets, origin = np.arange(-reach, reach + 1), np.floor(middle)
    patch = look_up(wall, (origin[0] + offsets)[:, None], (origin[1] + offsets)[None, :])
    window = np.outer(*[np.hanning(len(offsets))] * 2)
    patch = (patch - np.average(patch, weights=window)) * window
    spectra = [
        _spectrum(patch.T if axis else patch, offsets, pitch) for axis, pitch in enumerate(pitches)
    ]
    # The clearer direction leads, and the other is expected to be square to it.
    leader = int(spectra[1][1].max() > spectra[0][1].max())
    along, aside = np.unravel_index(spectra[leader][1].argmax(), (len(RATES), len(SLANTS)))
    expected = np.exp(
        -((RATES[:, None] - RATES[along]) ** 2 + (SLANTS + SLANTS[aside]) ** 2) / (2 * skew**2)
    )
    waves, phases = [], []
    for axis, (spectrum, strength) in enumerate(spectra):
        weighed = strength if axis == leader else strength * expected
        peak = np.unravel_index(weighed.argmax(), spectrum.shape)
        waves.append(np.roll([RATES[peak[0]], SLANTS[peak[1]]], axis) / pitches[axis])
        phases.append(np.angle(spectrum[peak]) / (2 * np.pi))
    basis = np.linalg.inv(np.array(waves).T)
    box = np.array([[-3.0, -3], [3, 3]])
    return WallGrid(origin + 0.5 - phases @ basis, basis, box, np.zeros((2, 1, 1)))


def _spectrum(patch: FloatArray, offsets: Any, pitch: float) -> tuple[Any, FloatArray]:
    """Fourier-analyse a patch for horizontal walls at each frequency and slant.

    Returns their wave, and its strength together with its overtone's.
    """

    def wave(multiple: int) -> Any:
        one, other = (
            np.exp(-2j * np.pi * multiple / pitch * np.outer(rates, offsets))
            for rates in (RATES, SLANTS)
        )
        return (one.real @ patch + 1j * (one.imag @ patch)) @ other.T  # twice as fast in parts

    return (first := wave(1)), abs(first) + abs(wave(2)) * (pitch > 5)


def _some_places(box: FloatArray) -> FloatArray:
    """Sample the cells' corners: all in the box, or in a large one enough to show its extent."""
    shape = (box[1] - box[0] + 1).astype(int)
    if shape.prod() <= 8 * SAMPLE:
        return np.asarray(box[0] + np.argwhere(np.ones(shape)))
    return np.asarray(box[0] + np.random.default_rng(0).integers(0, shape, (8 * SAMPLE, 2)))


def _moved_onto_walls(
    wall_grid: WallGrid, wall: ByteArray, corners: FloatArray, box: FloatArray, *, is_whole: bool
) -> WallGrid | None:
    corners = corners[np.random.default_rng(0).permutation(len(corners))[:SAMPLE]]
    moved = wall_grid._replace(box=box, bends=np.zeros((2, 6, 6)))
    span = (box[1] - box[0]).max() - 4
    for axis in 0, 1:
        middles, along = corners + np.roll([0, 0.5], axis), (-0.13, 0, 0.13)
        offsets = (along, ACROSS) if axis else (ACROSS, along)
        profiles = wall_grid.sample(wall, middles, *offsets).min(axis=2 - axis)
        waves = profiles @ np.exp(2j * np.pi * ACROSS)
        astray = np.angle(waves) / (2 * np.pi)
        seen = (abs(waves) > 0.35 * np.percentile(abs(waves), 90)) & (abs(astray) < 0.3)
        if np.count_nonzero(seen) < 2:
            return None
        middles, astray = middles[seen], astray[seen]
        degree = int(np.searchsorted([7, 17, 36, 70], span * (1 + is_whole))) + 1
        degree = min(degree, int(np.searchsorted([14, 50, 120, 300], len(middles))) + 1)
        order = np.add.outer(np.arange(6), np.arange(6))
        terms = polyvander2d(*moved.within(middles), (5, 5))[:, order.ravel() <= degree]
        wanted = wall_grid.bent(middles)[:, axis] + astray
        stiffness = np.diag(np.where(order[order <= degree] > 1, 2e-3, 1e-5))
        weights = np.ones(len(wanted))
        for _ in range(4):  # what is far from the fit is a letter or a pencil line, not a wall
            weighed = terms.T * weights
            bend = np.linalg.solve(weighed @ terms + stiffness, weighed @ wanted)
            weights = 1 / (1 + ((terms @ bend - wanted) / 0.05) ** 2)
        if np.median(abs(terms @ bend - wanted)) > 0.075:
            return None
        moved.bends[axis][order <= degree] = bend
    return moved
