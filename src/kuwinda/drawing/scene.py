"""A picture as ordered layers. Every picture format paints them in turn, and decides nothing."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..grids import Grid
from ..recipes.styles import STYLES
from .captions import Caption, lay_out_caption
from .layers import Item, Label, Layer, Picture
from .linework import Linework, trace
from .look import Look, blend
from .marks import ARROW_REACH, Badge
from .strokes import Strokes

if TYPE_CHECKING:
    from .organic import Organic

HOLE_SHADE = 0.2  # of the way from the background to the walls' colour
HALO_TINT = 0.25  # of the way from the background to the solution's colour
OVERLAP = 0.27  # the ems by which a caption's first line reaches into the margin above it
BELOW = 0.67  # the ems left free under a caption
FIRST_WIDE = "\u2e80"  # Chinese, Japanese, Korean and emoji, from here on, are an em wide


class Frame(NamedTuple):
    """A picture's size, and where in it the grid begins, in pixels."""

    width: float
    height: float
    left: float
    top: float


class Scene(NamedTuple):
    """A whole picture. Layers are in cell sizes, and `cell` is in pixels, or points in a PDF."""

    frame: Frame
    cell: float
    layers: Sequence[Item]  # from the bottom up
    organic: "Organic | None" = None  # where the cells lie, if the style has moved them


def plain_frame(grid: Grid, look: Look, ends: bool) -> Frame:
    """Return the frame round a grid and its margin, which grows if the arrows need more room."""
    inset = max(look.margin + look.wall_width / 2, ends * ARROW_REACH * look.cell_size)
    width, height = (length * look.cell_size + 2 * inset for length in grid.extent)
    return Frame(width, height, inset, inset)


def pixel_size(frame: Frame, look: Look) -> tuple[int, int]:
    width, height = (max(1, round(length * look.dpi / 96)) for length in frame[:2])
    return width, height


def make_scene(layout: Layout, look: Look) -> Scene:
    """Return a maze's scene in a frame that grows to fit it, as SVG, PNG and DXF need."""
    linework = trace(layout, look)
    frame, caption = _fit_frame(linework, look), None
    if look.caption:
        caption = _caption_below(frame, look.caption, look)
        frame = frame._replace(height=caption.top.imag + caption.height + BELOW * caption.size)
    return compose_scene(linework, look, frame, caption)


def compose_scene(linework: Linework, look: Look, frame: Frame, caption: Caption | None) -> Scene:
    """Return the scene for a maze whose frame is chosen. Every format's scene is made here."""
    labels = caption.labels(complex(frame.left, frame.top), look.cell_size) if caption else []
    return Scene(frame, look.cell_size, [*make_layers(linework, look), *labels], linework.organic)


def _caption_below(frame: Frame, text: str, look: Look) -> Caption:
    """Lay out a caption under a frame, in a font size that suits the frame."""
    from ..fonts import face_for
    from .outlines import shaper_for, text_width

    shaper = shaper_for(face_for(text, look.font, bold=True))

    def measure(line: str) -> float:
        # A glyph that the font lacks is narrow here, and a browser may find a wide one.
        return max(text_width(line, shaper), sum(character >= FIRST_WIDE for character in line))

    size = min(frame.width / 22, frame.height / 9)
    caption = lay_out_caption(text, look.wall_color, measure, 0.92 * frame.width, size)
    return caption._replace(top=complex(frame.width / 2, frame.height - OVERLAP * size))


def _fit_frame(linework: Linework, look: Look) -> Frame:
    """Return the plain frame, widened where an icon, a label or a smooth outline sticks out."""
    frame = plain_frame(linework.layout.grid, look, linework.layout.ends is not None)
    if not (linework.marks.badges or linework.smooth or linework.art):
        return frame
    points = np.append(
        linework.extras(), linework.smooth.border.complexes if linework.smooth else []
    )
    points, gap = points * look.cell_size, look.margin / 2 + look.wall_width / 2
    left, top = max(frame.left, gap - points.real.min()), max(frame.top, gap - points.imag.min())
    right = max(frame.width - frame.left, points.real.max() + gap)
    bottom = max(frame.height - frame.top, points.imag.max() + gap)
    return Frame(*map(float, (left + right, top + bottom, left, top)))


def make_layers(linework: Linework, look: Look) -> list[Item]:
    """Return all that is drawn for a maze, but for its caption, from the bottom up."""
    layers: list[Item] = []
    style = STYLES[look.style]
    details: list[Item] = []
    if linework.art:
        from .art import art_layers

        layers, details = art_layers(linework.art, look, bool(linework.smooth), linework.doors)
    if look.distances and not style.draws_distances:
        from .distances import distance_layers

        layers += distance_layers(linework, look)
    if not look.distances:
        tint = blend(look.shade(0), look.solution_color, HALO_TINT)
        layers.append(Layer("halo", linework.marks.halos, tint, fill="nonzero"))
    layers += details
    if linework.smooth and linework.smooth.holes:
        shade = blend(look.background, look.wall_color, HOLE_SHADE)
        layers.append(
            Layer("holes", [Strokes.through(linework.smooth.holes)], shade, fill="evenodd")
        )
    styled: list[Layer] = resolve_name(f"{__package__}.{style.function}")(linework, look)
    # The ends go under the top walls, and so next to the solution: a PNG then needs only two inks.
    walls = [*takewhile(lambda layer: layer.role == "walls", reversed(styled))][::-1]
    ends = Layer("ends", linework.marks.shapes, look.solution_color, look.wall_width, "nonzero")
    layers += [*styled[: len(styled) - len(walls)], ends, *walls]
    for badge in linework.marks.badges:
        layers += badge_items(badge, look)
    return [item for item in layers if not isinstance(item, Layer) or item.shapes]


def badge_items(badge: Badge, look: Look) -> Iterator[Item]:
    middle = badge.middle - 0.5j * (badge.size.imag - badge.icon_size)
    if isinstance(badge.icon, list):
        outlines = Strokes.through([middle + badge.icon_size * outline for outline in badge.icon])
        yield Layer("icon", [outlines], look.wall_color, fill="nonzero")
    elif hasattr(badge.icon, "patches"):
        from .art import icon_layers

        yield from icon_layers(badge.icon, middle, badge.icon_size)
    elif badge.icon:
        size = complex(*badge.icon.size) * badge.icon_size / max(badge.icon.size)
        yield Picture("art" if look.colors_icons else "icon", badge.icon, middle - size / 2, size)
    if badge.label:
        anchor = badge.middle + 1j * (badge.size.imag / 2 - 0.28 * badge.text_size)
        yield Label("label", badge.label, anchor, badge.text_size, look.wall_color)
