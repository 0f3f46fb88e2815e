"""Turns a picture or a shape into the line drawing that a hidden picture's solution shades.

Its pen is a block of 2x2 cells. IDs depend on this, so it counts in whole numbers.
"""

from math import inf

import numpy as np

from ..errors import KuwindaError
from ..grids import Grid
from ..grids.grid import BoolArray, IntArray
from ..grids.square import Square
from .art import Art
from .art.laying import FINE, fill
from .drawn import Drawn
from .islands import apply_islands_rule, label
from .rasterizing import blocks_of, rasterize_mask, shape_for
from .shapes import Shape

PIXELS = 6  # to a block's side
MOST_SHADED = 40  # cells in a hundred
GROUND = 2  # cells of the way in and the way out, to a column of the maze, at most
FEWEST_BLOCKS = 8  # on a drawing's longer side
CONTRASTS = 90, 130, 180, 260, 766  # between colours that get a line, from the most detailed
LARGEST_EYE = 6  # blocks that it touches
DARK = 85  # a colour that is less bright is shaded whole


def sketch(figure: Shape | Drawn, grid: Grid) -> BoolArray:
    """The cells to shade, in one piece: the largest and fullest drawing that is not too many."""
    allowed = grid.count * MOST_SHADED // 100 - GROUND * grid.width
    rows, columns = grid.height // 2, grid.width // 2
    if isinstance(figure, Drawn) and figure.cells.shape == grid.shape:
        blocks = blocks_of(figure.cells)
        if blocks[1:-1, 1:-1].sum() == blocks.sum() > 0:
            cells = _cells(_joined(blocks), grid)
            if cells.sum() <= allowed:
                return cells
    for margin in range(1, min(rows, columns) // 2):
        height, width = rows - 2 * margin, columns - 2 * margin
        if max(height, width) < FEWEST_BLOCKS:
            break
        if isinstance(figure, Shape) and figure.art:
            drawings = _drawings_of_art(figure.art, height, width)
        else:
            drawings = [_drawing_of_shape(figure, height, width)]
        for blocks in filter(np.any, drawings):
            cells = _cells(np.pad(_joined(blocks), margin), grid)
            if cells.sum() <= allowed:
                return cells
    raise KuwindaError(
        "the figure is too fine for size {size}; leave the size out, or try a larger maze",
        "mask",
        size=grid.size,
    )


def _drawing_of_shape(figure: Shape | Drawn, height: int, width: int) -> BoolArray:
    """A shape's thin parts whole, and the outline of its thick ones."""
    fine = Square(PIXELS * width, PIXELS * height)
    shape = figure if isinstance(figure, Shape) else shape_for(figure, fine)
    ink, _ = rasterize_mask(shape._replace(coarsest=inf), fine)
    covered = _counts(ink)
    solid = 2 * covered >= PIXELS**2
    lines = (covered >= PIXELS) & ~_grown(_shrunk(solid))
    blocks = solid | lines
    core = _shrunk(_shrunk(blocks))
    is_mostly_thin = 12 * core.sum() < blocks.sum()  # as a word is, though its strokes meet
    return blocks if is_mostly_thin else blocks & ~_grown(core)


def _drawings_of_art(art: Art, height: int, width: int) -> list[BoolArray]:
    """A picture's outline and dark parts, with fewer and fewer lines between its colours."""
    painted = _painted(art, PIXELS * height, PIXELS * width)
    colors = np.array([(255, 255, 255), *(patch.color[:3] for patch in art.patches)])
    palette, numbers = np.unique(colors, axis=0, return_inverse=True)
    painted = np.where(painted, numbers.ravel()[painted], -1)
    counts = np.stack([_counts(painted == number) for number in range(len(palette))])
    brightness = palette @ (3, 6, 1) // 10
    whole = 5 * counts.sum(axis=0) >= 2 * PIXELS**2
    inner = _shrunk(whole)
    dark = whole & (5 * counts[brightness < DARK].sum(axis=0) >= 2 * PIXELS**2)
    dark &= ~_grown(_shrunk(_shrunk(dark)))
    dark |= _eyes(counts[brightness < DARK].sum(axis=0) * inner) & inner
    color, light = palette[counts.argmax(axis=0)], brightness[counts.argmax(axis=0)]
    edges = np.zeros(whole.shape, np.int64)  # how much a block differs from a lighter neighbour
    roomy = inner & ~dark
    for shift in (0, 1), (0, -1), (1, 0), (-1, 0):
        other, other_light, is_roomy = (np.roll(a, shift, (0, 1)) for a in (color, light, roomy))
        differs = abs(color - other).sum(axis=2) * (is_roomy & (light < other_light))
        edges = np.maximum(edges, differs)
    outline = whole & ~inner
    return [outline | dark | _without_specks(inner & (edges >= least)) for least in CONTRASTS]


def _eyes(darkness: IntArray) -> BoolArray:
    """Small dark spots as squares of four blocks, so that each stands out from the line to it."""
    eyes = np.zeros(darkness.shape, np.bool_)
    labels, sizes = label(Square(*darkness.shape[::-1]), darkness > 0)
    for number in np.flatnonzero(sizes <= LARGEST_EYE) + 1:
        spot = darkness * (labels == number)
        squares = spot[:-1, :-1] + spot[:-1, 1:] + spot[1:, :-1] + spot[1:, 1:]
        if 3 * squares.max() >= PIXELS**2:
            row, column = divmod(int(squares.argmax()), squares.shape[1])
            eyes[row : row + 2, column : column + 2] = True
    return eyes


def _painted(art: Art, height: int, width: int) -> IntArray:
    """The number of the topmost patch at each pixel, from 1, as large as fits and centred."""
    is_tall = height * art.width <= width * art.height
    pixels, units = (height, art.height) if is_tall else (width, art.width)
    size = FINE * np.array([art.width, art.height]) * pixels // units
    corner = (FINE * np.array([width, height]) - size) // 2
    painted = np.zeros((height, width), np.int64)
    for number, patch in enumerate(art.patches, 1):
        rings = [corner + FINE * ring * pixels // units for ring in patch.rings]
        painted[fill(rings, height, width)] = number
    return painted


def _counts(pixels: BoolArray) -> IntArray:
    """How many pixels of each block are set."""
    return np.asarray(pixels.reshape(len(pixels) // PIXELS, PIXELS, -1, PIXELS).sum(axis=(1, 3)))


def _around(blocks: BoolArray) -> BoolArray:
    """The nine blocks at and round each, along a first axis."""
    (height, width), padded = blocks.shape, np.pad(blocks, 1)
    return np.stack([padded[y : y + height, x : x + width] for y in range(3) for x in range(3)])


def _shrunk(blocks: BoolArray) -> BoolArray:
    return np.asarray(_around(blocks).all(axis=0))


def _grown(blocks: BoolArray) -> BoolArray:
    return np.asarray(_around(blocks).any(axis=0))


def _without_specks(blocks: BoolArray) -> BoolArray:
    return np.asarray(blocks & (_around(blocks).sum(axis=0) > 1))


def _joined(blocks: BoolArray) -> BoolArray:
    return apply_islands_rule(Square(*blocks.shape[::-1]), blocks, "join")


def _cells(blocks: BoolArray, grid: Grid) -> BoolArray:
    cells = blocks.repeat(2, axis=0).repeat(2, axis=1)
    return np.pad(cells, ((0, grid.height % 2), (0, grid.width % 2)))
