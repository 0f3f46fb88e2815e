"""The layers of a picture: beneath a maze, or as an icon in colour."""

from collections.abc import Sequence

import numpy as np

from ..grids.grid import IntArray
from ..masks.art import Art, Patch
from ..masks.art.laying import PlacedArt
from ..masks.channels import luma
from ..recipes.values import Rgba
from .bitmaps import Bitmap
from .layers import Item, Layer, Picture
from .look import Look, blend
from .strokes import Complexes, Strokes

FADE = 0.3  # the least share of the way to the background by which a floor's colour fades
CONTRAST = 62  # the most by which its brightness then differs from the background's
INK_DARK = 75  # in a colouring page, a detail that is darker than this is filled in
INNER_LINE = 0.27  # of the way from the background to the walls' colour
DETAIL_LINE = 0.6
LINE_WIDTH = 0.0035  # of the picture's longer side


def on_grid(rings: Sequence[IntArray], corner: complex, scale: float) -> list[Complexes]:
    """Return a picture's rings in cell sizes, each with its first point again at the end."""
    return [corner + scale * (np.vstack([ring, ring[:1]]) @ (1, 1j)) for ring in rings]


def icon_layers(art: Art, middle: complex, size: float) -> list[Layer]:
    """Return a picture in full colour, with its longer side `size` long."""
    scale = size / max(art.width, art.height)
    corner = middle - scale * complex(art.width, art.height) / 2
    return [
        Layer("art", [Strokes.through(on_grid(rings, corner, scale))], color, fill="evenodd")
        for color, rings in art.patches
    ]


def art_layers(placed: PlacedArt, look: Look) -> tuple[list[Item], list[Item]]:
    """Return what lies beneath a maze, and the details that no shading of its cells may hide."""
    art, corner, scale = placed[:3]
    if art.pixels is not None:
        size = scale * complex(art.width, art.height)
        return [Picture("art", _washed(art, look), corner, size)], []
    paper = look.shade(0)
    width = LINE_WIDTH * max(art.width, art.height) * scale * look.cell_size
    width = min(width, 0.6 * look.wall_width)

    def layers(patch: Patch, is_detail: bool) -> list[Layer]:
        shapes = [Strokes.through(on_grid(patch.rings, corner, scale))]
        if look.theme != "ink":
            color = patch.color if is_detail else _faded(patch.color, paper)
            return [Layer("art", shapes, color, fill="evenodd")]
        is_solid = is_detail and _brightness(patch.color) < INK_DARK
        line = look.shade(DETAIL_LINE if is_detail else INNER_LINE)
        fill = Layer("art", shapes, line if is_solid else paper, fill="evenodd")
        return [fill, Layer("art", shapes, line, width)]

    return (
        [layer for patch in art.patches for layer in layers(patch, False)],
        [layer for patch in art.details for layer in layers(patch, True)],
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


def _washed(art: Art, look: Look) -> Bitmap:
    """Return a user's picture with its figure faded, or as grey lines for a colouring page."""
    assert art.pixels is not None and art.floor is not None
    paper, pixels = look.shade(0), art.pixels.copy()
    if look.theme == "ink":
        colors = Bitmap(pixels).flattened(paper).pixels.astype(np.int16)
        reach = 1 + max(art.floor.shape) // 400
        steps = (abs(colors - np.roll(colors, reach, axis)).max(axis=2) for axis in (0, 1))
        is_line = (np.maximum(*steps) > 30) | ((luma(pixels) < INK_DARK) & ~art.floor)
        is_line[-reach:] = is_line[:, -reach:] = is_line[:reach] = is_line[:, :reach] = True
        inks = np.array([paper, look.shade(DETAIL_LINE), look.shade(INNER_LINE)], np.uint8)
        pixels[..., :3] = inks[is_line * (1 + art.floor), :3]
    else:
        floor = pixels[art.floor, :3]
        share = _fade(abs(luma(floor) - _brightness(paper)))[:, None]
        pixels[art.floor, :3] = floor + share * (np.array(paper[:3]) - floor)
    return Bitmap(pixels)
