"""The layers of a picture: beneath a maze, or as an icon in colour."""

from collections.abc import Callable, Sequence

import numpy as np

from ..analysis.border import Door
from ..grids.grid import BoolArray, IntArray
from ..masks.art import Art, Patch
from ..masks.art.laying import BORDER, FINE, PIXELS, PlacedArt, fill, pixels_at
from ..masks.channels import luma
from ..recipes.colors import Rgba
from .art_lines import lines_in, zones_of
from .art_pixels import rim, without_outline
from .bitmaps import Bitmap
from .layers import Item, Layer, Picture
from .look import Look, blend
from .strokes import Complexes, Strokes

FADE = 0.3  # the least share of the way to the background by which a floor's colour fades
CONTRAST = 62  # the most by which its brightness then differs from the background's
INK_DARK = 75  # in a colouring page, a detail that is darker than this is filled in
INNER_LINE = 0.35  # of the way from the background to the walls' colour
DETAIL_LINE = 0.6
DOORWAY = 0.6  # cell sizes round a door that are kept clear of dots
LINE_WIDTH = 0.0035  # of the picture's longer side

Covers = Callable[[Complexes], BoolArray]


def on_grid(rings: Sequence[IntArray], corner: complex, scale: float) -> list[Complexes]:
    """Return a picture's rings in cell sizes, each with its first point again at the end."""
    return [corner + scale * (np.vstack([ring, ring[:1]]) @ (1, 1j)) for ring in rings]


def silhouette(placed: PlacedArt) -> tuple[Covers, Covers]:
    """Return tests of whether points lie within a picture's outer wall, and on its drawing."""
    art, corner, scale = placed[:3]
    canvas = placed.inside.shape

    def area(rings: Sequence[IntArray]) -> BoolArray:
        points = (PIXELS * (scale * ring + (corner.real, corner.imag)) + BORDER for ring in rings)
        return fill([(FINE * ring).astype(np.int64) for ring in points], *canvas)

    def covers(pixels: BoolArray) -> Covers:
        return lambda points: pixels.take(pixels_at(points.real, points.imag, canvas))

    figure, drawing = area(art.figure[:1]), np.zeros(canvas, np.bool_)
    for patch in art.details:
        drawing |= area(patch.rings)
    if art.pixels is not None:
        y, x = np.multiply(np.nonzero(art.pixels[..., 3]), scale * art.height / len(art.pixels))
        drawing.put(pixels_at(corner.real + x, corner.imag + y, canvas), True)
    return covers(figure), covers(drawing)


def icon_layers(art: Art, middle: complex, size: float) -> list[Layer]:
    """Return a picture in full colour, with its longer side `size` long."""
    scale = size / max(art.width, art.height)
    corner = middle - scale * complex(art.width, art.height) / 2
    return [
        Layer("art", [Strokes.through(on_grid(rings, corner, scale))], color, fill="evenodd")
        for color, rings in art.patches
    ]


def art_layers(
    placed: PlacedArt, look: Look, is_border: bool, doors: Sequence[Door | None]
) -> tuple[list[Item], list[Item]]:
    """Return what lies beneath a maze, and the details that no shading of its cells may hide.

    With `is_border` the maze's wall follows the figure. No line of the picture does then, since
    it would shut the doors.
    """
    art, corner, scale = placed[:3]
    if art.pixels is not None:
        size = scale * complex(art.width, art.height)
        return [Picture("art", _washed(art, look, is_border), corner, size)], []
    paper, zones = look.shade(0), zones_of(art)
    width = LINE_WIDTH * max(art.width, art.height) * scale * look.cell_size
    width = min(width, 0.6 * look.wall_width)

    doorways = np.array([complex(*door.middle) for door in doors if door])

    def is_clear(dot: Complexes) -> bool:
        return bool((abs(corner + scale * dot[0] - doorways) > DOORWAY).all())

    def pen(lines: list[Complexes], color: Rgba, width: float) -> Layer:
        shapes = [Strokes.through([corner + scale * line for line in lines])] if lines else []
        return Layer("art", shapes, color, width)

    def layers(patch: Patch, is_detail: bool) -> list[Layer]:
        shapes = [Strokes.through(on_grid(patch.rings, corner, scale))]
        is_solid = is_detail and _brightness(patch.color) < INK_DARK
        if look.theme != "ink":
            # A part that the wall cuts off keeps the shade of the floor beside it.
            is_full = is_solid or (is_detail and patch.color not in zones.floor_colors)
            color = patch.color if is_full else _faded(patch.color, paper)
            return [Layer("art", shapes, color, fill="evenodd")]
        line = look.shade(DETAIL_LINE if is_detail else INNER_LINE)
        inside = Layer("art", shapes, line if is_solid else paper, fill="evenodd")
        lines = lines_in(zones.off_border | (not is_border), patch.rings, dotted=not is_detail)
        return [inside, pen(lines if is_detail else [*filter(is_clear, lines)], line, width)]

    # The details cover this line's inner half, so a thin part keeps its colour.
    pale = [
        ring for color, rings in art.details if _brightness(color) >= INK_DARK for ring in rings
    ]
    edge = pen(lines_in(zones.bare_edge & is_border, pale), look.wall_color, 1.2 * look.wall_width)
    return (
        [layer for patch in art.patches for layer in layers(patch, False)],
        [edge, *(layer for patch in art.details for layer in layers(patch, True))],
    )


def _brightness(color: Rgba) -> float:
    return 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2]


def _faded(color: Rgba, paper: Rgba) -> Rgba:
    """Return a colour near enough to the paper's that walls and a pencil show on it."""
    contrast = abs(_brightness(color) - _brightness(paper))
    return blend(color, paper, float(_fade(contrast)))


def _fade(contrast: float | np.ndarray) -> np.ndarray:
    """Return how far to fade a colour. A darker one stays darker, so that the drawing shows."""
    return np.asarray(1 - (1 - FADE) / np.hypot(1, (1 - FADE) * contrast / (1.2 * CONTRAST)))


def _washed(art: Art, look: Look, is_border: bool) -> Bitmap:
    """Return a user's picture with its figure faded, or as grey lines for a colouring page."""
    assert art.pixels is not None and art.floor is not None
    paper = look.shade(0)
    pixels = without_outline(art.pixels, art.floor) if is_border else art.pixels.copy()
    if look.theme == "ink":
        colors = Bitmap(pixels).flattened(paper).pixels.astype(np.int16)
        reach = 1 + max(art.floor.shape) // 400
        steps = (abs(colors - np.roll(colors, reach, axis)).max(axis=2) for axis in (0, 1))
        is_line = (np.maximum(*steps) > 30) | ((luma(pixels) < INK_DARK) & ~art.floor)
        is_line[-reach:] = is_line[:, -reach:] = is_line[:reach] = is_line[:, :reach] = True
        rows, columns = (at // (2 * reach) for at in np.indices(is_line.shape, sparse=True))
        is_line &= ~art.floor | ((rows + columns) % 2 == 0)  # dotted, unlike a wall
        if is_border:
            is_line &= ~rim(art.floor, 3 * reach)
        inks = np.array([paper, look.shade(DETAIL_LINE), look.shade(INNER_LINE)], np.uint8)
        pixels[..., :3] = inks[is_line * (1 + art.floor), :3]
    else:
        floor = pixels[art.floor, :3]
        share = _fade(abs(luma(floor) - _brightness(paper)))[:, None]
        pixels[art.floor, :3] = floor + share * (np.array(paper[:3]) - floor)
    return Bitmap(pixels)
