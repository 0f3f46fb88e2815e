"""Lays a picture on a grid, and finds the cells that fit inside its figure.

IDs depend on this, so it counts in whole numbers. docs/algorithm.md gives the rule.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import isqrt
from typing import NamedTuple

import numpy as np

from ...grids import Grid
from ...grids.grid import BoolArray, FloatArray, IntArray
from ...grids.voronoi import Voronoi
from ..islands import label
from . import Art

PIXELS = 10  # to a cell size
FINE = 16  # steps to a pixel
BORDER = 20  # pixels round the grid, which no disc or shift reaches beyond
# A cell needs a free disc round its centre. These are its radius squared, in pixels, against the
# outline and against a hole. The larger discs touch, so that no passage can cross a hole.
DISCS = {"triangle": (13, 19), "voronoi": (4, 13)}
USUAL_DISCS = 17, 25
PASSAGE = 4  # of the discs on the way between two cells, at these eighths of it
EIGHTHS = np.array([[3], [4], [5]])
CROWDED = 144  # and of the disc that an end wants on the outline, and off any detail
SHIFTS = 0, -2, 2, -4, 4  # pixels by which the picture may move, to make room for more cells
MOST_SHIFTED = 2500  # in a larger grid that gains too little


class PlacedArt(NamedTuple):
    """A picture on a grid."""

    art: Art
    corner: complex  # where its top left lies, in cell sizes
    scale: float  # cell sizes to one of its units
    inside: BoolArray  # its figure, in pixels
    crowded: BoolArray  # cells that suit no door, being inland, or beside a hole or a detail

    def corners(self) -> np.ndarray:
        """Its top left and its bottom right."""
        size = self.scale * complex(self.art.width, self.art.height)
        return np.array([self.corner, self.corner + size])

    def covers(self, x: FloatArray, y: FloatArray) -> BoolArray:
        """Whether points on the grid lie in the figure."""
        return np.asarray(self.inside.take(pixels_at(x, y, self.inside.shape)))


def pixels_at(x: FloatArray, y: FloatArray, shape: tuple[int, ...]) -> IntArray:
    """The pixels that points on the grid lie in, as places in a flattened array of this shape."""
    pixels = [(PIXELS * at + BORDER).astype(np.intp) for at in (y, x)]
    return np.asarray(np.ravel_multi_index(pixels, shape, mode="clip"))


def lay_art(art: Art, grid: Grid) -> tuple[BoolArray, PlacedArt]:
    """The cells of a picture's maze, which are in one piece, and where the picture lies."""
    grid = grid.flat
    if grid.count > MOST_SHIFTED or not grid.in_rows:
        return _lay(art, grid)
    cells, placed = _lay_small(art, type(grid), grid.width, grid.height)
    return cells.copy(), placed


@lru_cache(maxsize=128)  # a book lays each picture to size it, and again to carve it
def _lay_small(
    art: Art, grid_type: type[Grid], width: int, height: int
) -> tuple[BoolArray, PlacedArt]:
    return _lay(art, grid_type(width, height))


def fit_to_art(art: Art, grid: Voronoi) -> Voronoi:
    """The grid whose cells meet on a picture's outline, for `lay_art` to choose from."""
    whole, in_holes, *_ = _paint(art, grid)
    figure = whole & ~in_holes
    grid, cells = grid.fitted(lambda x, y: figure.take(pixels_at(x, y, figure.shape)))
    return grid.widened(cells)


def _paint(art: Art, grid: Grid) -> tuple[BoolArray, BoolArray, IntArray, int, int]:
    """The pixels within a picture's outline and in its holes, its corner, and pixels to units."""
    across, down = (int(PIXELS * length) for length in grid.extent)
    size = np.array([art.width, art.height])
    if grid.round:
        pixels, units = across, diameter(art)
    elif across * art.height <= down * art.width:
        pixels, units = across, art.width
    else:
        pixels, units = down, art.height
    corner = FINE * BORDER + (FINE * np.array([across, down]) - FINE * size * pixels // units) // 2
    outline, *holes = (corner + FINE * ring * pixels // units for ring in art.figure)
    canvas = down + 2 * BORDER, across + 2 * BORDER
    return fill([outline], *canvas), fill(holes, *canvas), corner, pixels, units


def _lay(art: Art, grid: Grid) -> tuple[BoolArray, PlacedArt]:
    whole, in_holes, corner, pixels, units = _paint(art, grid)
    holes, canvas = [corner + FINE * ring * pixels // units for ring in art.figure[1:]], whole.shape
    near, far = DISCS.get(grid.name, USUAL_DISCS)
    free = eroded(whole, near) & eroded(~in_holes, far)

    roomy = eroded(whole & ~in_holes, PASSAGE)

    places = np.nonzero(grid.cells())
    # Sines differ in their last bit between machines.
    x, y = (
        np.rint(at * 4096).astype(np.int64) * PIXELS // 4096 + BORDER
        for at in np.broadcast_arrays(*grid.centres(*places))
    )
    graph = grid.graph()
    earlier, later = graph.cell[graph.shared], graph.beyond[graph.shared]
    way_x, way_y = ((at[earlier] * (8 - EIGHTHS) + at[later] * EIGHTHS) // 8 for at in (x, y))
    middles = [(hole.min(axis=0) + hole.max(axis=0)) // (2 * FINE) for hole in holes]

    def cells_with(right: int, lower: int) -> BoolArray:
        fits = free[y - lower, x - right]
        for column, row in middles:  # a small eye may lie between all the discs
            fits[((x - right - column) ** 2 + (y - lower - row) ** 2).argmin()] = False
        # Two cells may lie on either side of a slit, such as that between two legs.
        fits[later[fits[earlier] & ~roomy[way_y - lower, way_x - right].all(axis=0)]] = False
        cells = np.zeros(grid.shape, np.bool_)
        cells[places] = fits
        labels, sizes = label(grid, cells)
        return np.asarray(labels == 1 + sizes.argmax()) if len(sizes) else cells

    shifts = SHIFTS if grid.count <= MOST_SHIFTED and not isinstance(grid, Voronoi) else (0,)
    trials = ((cells_with(right, lower), right, lower) for lower, right in product(shifts, shifts))
    cells, right, lower = max(trials, key=lambda trial: np.count_nonzero(trial[0]))
    origin = (complex(*corner) / FINE + complex(right - BORDER, lower - BORDER)) / PIXELS
    inside = np.roll(whole & ~in_holes, (lower, right), (0, 1))
    clutter = in_holes.copy()
    for _, rings in art.details:
        clutter |= fill([corner + FINE * ring * pixels // units for ring in rings], *canvas)
    crowded = np.zeros(grid.shape, np.bool_)
    crowded[places] = (eroded(whole, CROWDED) | ~eroded(~clutter, CROWDED))[y - lower, x - right]
    return cells, PlacedArt(art, origin, pixels / units / PIXELS, inside, crowded)


def diameter(art: Art) -> int:
    """The width of the circle, round the picture's middle, that holds its figure."""
    doubled = 2 * art.figure[0] - (art.width, art.height)
    return isqrt(int((doubled * doubled).sum(axis=1).max()))


def fill(rings: Sequence[IntArray], height: int, width: int) -> BoolArray:
    """The pixels whose middles lie inside an odd number of rings, which are in `FINE` steps."""
    crossings = np.zeros((height, width + 1), np.bool_)
    for ring in rings:
        (x0, y0), (x1, y1) = (ring - FINE // 2).T, np.roll(ring - FINE // 2, -1, axis=0).T
        first, after = (
            (-(-end(y0, y1) // FINE)).clip(0, height) for end in (np.minimum, np.maximum)
        )
        counts = after - first
        line = np.arange(len(ring)).repeat(counts)
        rows = np.arange(len(line)) + (first - counts.cumsum() + counts)[line]
        x = x0[line] + (FINE * rows - y0[line]) * (x1 - x0)[line] // (y1 - y0)[line]
        np.logical_xor.at(crossings, (rows, (-(-x // FINE)).clip(0, width)), True)
    return np.logical_xor.accumulate(crossings, axis=1)[:, :-1]


def eroded(pixels: BoolArray, radius_squared: int) -> BoolArray:
    """The pixels that have only true ones within a disc. The edges wrap round."""
    strip, kept, half_width = pixels.copy(), pixels.copy(), 0
    for row in range(isqrt(radius_squared), -1, -1):  # the disc's rows, from the narrowest
        while half_width < isqrt(radius_squared - row * row):
            half_width += 1
            strip &= np.roll(pixels, half_width, 1) & np.roll(pixels, -half_width, 1)
        kept &= np.roll(strip, row, 0) & np.roll(strip, -row, 0)
    return kept
