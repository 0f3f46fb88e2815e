"""A picture as ordered layers. Every picture format paints them in turn, and decides nothing."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.layout import Layout
from ..errors import warn
from ..grids import Grid
from ..recipes.styles import STYLES
from .captions import Caption, CaptionText, lay_out_caption, wording_for
from .layers import Item, Layer
from .legibility import least_cell, smallest_text
from .linework import Linework, Storeys, trace
from .look import Look, blend
from .marks import ARROW_REACH, badge_items
from .paper import POINT
from .strokes import Strokes

if TYPE_CHECKING:
    from .illustration import Illustration

HOLE_SHADE = 0.2  # of the way from the background to the walls' colour
HALO_TINT = 0.25  # of the way from the background to the solution's colour
OVERLAP = 0.27  # the ems by which a caption's first line reaches into the margin above it
BELOW = 0.67  # the ems left free under a caption
ACTIVITY_CELL = 32  # pixels; the least that a cell with an activity has, unless its size is given
ITEM_ON_A_PATH = 0.76  # cell sizes across, which is wider than a scene's path
FIRST_WIDE = "\u2e80"  # Chinese, Japanese, Korean and emoji, from here on, are an em wide


class Frame(NamedTuple):
    """A picture's size, and where in it the grid begins, in pixels."""

    width: float
    height: float
    left: float
    top: float


class Drawing(NamedTuple):
    """A whole picture. Layers are in cell sizes, and `cell` is in pixels, or points in a PDF."""

    frame: Frame
    cell: float
    layers: Sequence[Item]  # from the bottom up
    linework: Linework | None = None  # of the maze, if it is of one


def plain_frame(grid: Grid, look: Look, ends: bool) -> Frame:
    """Return the frame round a grid and its margin, which grows if the arrows need more room."""
    inset = max(look.margin + look.wall_width / 2, ends * ARROW_REACH * look.cell_size)
    width, height = (length * look.cell_size + 2 * inset for length in grid.extent)
    return Frame(width, height, inset, inset)


def pixel_size(frame: Frame, look: Look) -> tuple[int, int]:
    width, height = (max(1, round(length * look.making.dpi / 96)) for length in frame[:2])
    return width, height


def make_drawing(layout: Layout, look: Look) -> Drawing:
    """Return a maze's drawing in a frame that grows to fit it, as SVG, PNG and DXF need."""
    linework = trace(layout, look)
    look = _enlarged(look, linework.magnification)
    if layout.activity:
        look = _legible(linework, look)
    frame, caption = _fit_frame(linework, look), None
    if not layout.scene and (wording := wording_for(layout, look)).text:
        caption = _caption_below(frame, wording, look, smallest_text(layout))
        frame = frame._replace(height=caption.top.imag + caption.height + BELOW * caption.size)
    return compose_drawing(linework, look, frame, caption)


def compose_drawing(
    linework: Linework, look: Look, frame: Frame, caption: Caption | None
) -> Drawing:
    """Return the drawing for a maze whose frame is chosen. Every format's drawing is made here."""
    labels = caption.items(complex(frame.left, frame.top), look) if caption else []
    return Drawing(frame, look.cell_size, [*make_layers(linework, look), *labels], linework)


def _legible(linework: Linework, look: Look) -> Look:
    """Enlarge the cells until an activity's text can be read, or warn if their size was given."""
    points = smallest_text(linework.layout)
    least = ceil(least_cell(make_layers(linework, look), points) / POINT)
    if "cell_size" in look.given:
        if look.cell_size < least:
            warn(
                "the activity's text is under {points} pt; try `cell_size` {size}",
                points=points,
                size=least,
            )
        return look
    return _enlarged(look, max(least, ACTIVITY_CELL) / look.cell_size)


def _enlarged(look: Look, scale: float) -> Look:
    """Scale the lengths that were left to their defaults, if the cells' size is among them."""
    if "cell_size" in look.given:
        return look
    lengths = {"cell_size", "wall_width", "margin"} - look.given
    return look._replace(**{name: getattr(look, name) * scale for name in lengths})


def _caption_below(frame: Frame, wording: CaptionText, look: Look, least: float) -> Caption:
    """Lay out a caption under a frame, in a size that suits the frame: `least` points or more."""
    from ..fonts import face_for
    from .glyph_polygons import shaper_for, text_width

    shaper = shaper_for(face_for(wording.text, look.font, bold=True))

    def measure(line: str) -> float:
        # A glyph that the font lacks is narrow here, and a browser may find a wide one.
        return max(text_width(line, shaper), sum(character >= FIRST_WIDE for character in line))

    size = min(frame.width / 22, frame.height / 9)
    caption = lay_out_caption(
        wording,
        look.wall_color,
        measure,
        0.92 * frame.width,
        max(size, least / POINT),
        max_height=frame.height / 4,
        min_size=max(size / 2, least / POINT),
    )
    return caption._replace(top=complex(frame.width / 2, frame.height - OVERLAP * caption.size))


def _fit_frame(linework: Linework, look: Look) -> Frame:
    """Return the plain frame, widened where an icon, a label or a smooth outline sticks out."""
    if linework.illustration:
        size, inset = linework.illustration.size * look.cell_size, look.margin
        inset = inset if "margin" in look.given else inset / 4 * (not linework.layout.scene)
        return Frame(size.real + 2 * inset, size.imag + 2 * inset, inset, inset)
    frame = plain_frame(linework.layout.grid, look, linework.layout.ends is not None)
    beside = linework.marks.badges, linework.art, linework.boxes, linework.seams, linework.net
    if not (linework.smooth or linework.storeys or any(beside)):
        return frame
    points = np.append(
        linework.extras(), linework.smooth.border.complexes if linework.smooth else []
    )
    points, gap = points * look.cell_size, look.margin / 2 + look.wall_width / 2
    left, top = max(frame.left, gap - points.real.min()), max(frame.top, gap - points.imag.min())
    right = max(frame.width - frame.left, points.real.max() + gap)
    bottom = max(frame.height - frame.top, points.imag.max() + gap)
    return Frame(*map(float, (left + right, top + bottom, left, top)))


def style_layers(linework: Linework, look: Look) -> list[Layer]:
    """Return the layers of a maze's walls and solution, in the look's style."""
    if linework.storeys:
        from .floors import by_floor

        return by_floor(linework, linework.storeys, look, style_layers, style_layers)
    function = "tubes:corridor_layers" if linework.corridors else STYLES[look.style].function
    layers: list[Layer] = resolve_name(f"{__package__}.{function}")(linework, look)
    return layers


def make_layers(linework: Linework, look: Look) -> list[Item]:
    """Return all that is drawn for a maze, but for its caption, from the bottom up."""
    if linework.illustration:
        return _illustrated_layers(linework, linework.illustration, look)
    if linework.storeys:
        return _without_empty(_floor_layers(linework, linework.storeys, look))
    layers: list[Item] = []
    style = STYLES[look.style]
    details: list[Item] = []
    if linework.art:
        from .art import art_layers

        layers, details = art_layers(linework.art, look, bool(linework.smooth), linework.doors)
        # An arrow needs a clear edge, since it may lie on a dark limb.
        arrows = linework.marks.shapes if all(linework.doors) else []
        details.append(Layer("art", arrows, look.shade(0), 3 * look.wall_width))
    if look.distances and not (style.draws_distances or linework.corridors):
        from .distances import distance_layers

        layers += distance_layers(linework, look)
    if not look.distances:
        layers.append(_halo_layer(linework, look))
    layers += details
    if net := linework.net:
        layers += net.layers(look)
    if linework.smooth and linework.smooth.holes:
        shade = blend(look.background, look.wall_color, HOLE_SHADE)
        layers.append(
            Layer("holes", [Strokes.through(linework.smooth.holes)], shade, fill="evenodd")
        )
    styled = style_layers(linework, look)
    if letters := getattr(linework.layout.edge, "letters", None):
        from .hooks import with_fine_hooks

        styled = [*with_fine_hooks(styled, letters, look.wall_width)]
    # The ends go under the top walls, and so next to the solution: a PNG then needs only two inks.
    walls = [*takewhile(lambda layer: layer.role == "walls", reversed(styled))][::-1]
    ends = Layer("ends", linework.marks.shapes, look.solution_color, look.wall_width, "nonzero")
    layers += [*styled[: len(styled) - len(walls)], ends, *walls]
    if linework.art and linework.smooth and look.theme == "ink":
        from .art_eyes import paled_near_eyes

        layers += paled_near_eyes(walls, linework.art, look)
    return _without_empty([*layers, *_mark_layers(linework, look, styled)])


def _floor_layers(linework: Linework, storeys: Storeys, look: Look) -> list[Item]:
    """Return all that is drawn for a maze of several floors, but for its caption."""
    from .floors import by_floor, floor_names
    from .stairs import stair_items

    styled = style_layers(linework, look)
    is_plain = not (look.distances or storeys.floors[0].smooth or storeys.floors[0].art)
    return [
        *([] if look.distances else [_halo_layer(linework, look)]),
        *(styled if is_plain else by_floor(linework, storeys, look, make_layers, style_layers)),
        Layer("ends", linework.marks.shapes, look.solution_color, look.wall_width, "nonzero"),
        *floor_names(storeys, linework.marks, look),
        *_mark_layers(linework, look, styled),
        *stair_items(linework, look, styled),
    ]


def _without_empty(layers: list[Item]) -> list[Item]:
    return [item for item in layers if not isinstance(item, Layer) or item.shapes]


def _halo_layer(linework: Linework, look: Look) -> Layer:
    tint = blend(look.shade(0), look.solution_color, HALO_TINT)
    return Layer("halo", linework.marks.halos, tint, fill="nonzero")


def _mark_layers(linework: Linework, look: Look, styled: Sequence[Layer]) -> list[Item]:
    """Return what lies over the walls in `styled`: seams' discs, badges and an activity."""
    layers: list[Item] = [*linework.seams.items(look)] if linework.seams else []
    for badge in linework.marks.badges:
        layers += badge_items(badge, look)
    if linework.layout.activity:
        from .items import item_layers

        layers += item_layers(linework, look, styled)
    if linework.boxes:
        layers += linework.boxes.layers(look)
    return layers


def _illustrated_layers(linework: Linework, picture: "Illustration", look: Look) -> list[Item]:
    layers, layout = [*picture.layers(look)], linework.layout
    if layout.activity and not layout.is_built:
        from .items import item_layers

        middles = [Strokes.through([*picture.ways.values()])]
        floor = Layer("floor", middles, look.background, ITEM_ON_A_PATH * look.cell_size)
        layers += item_layers(linework, look._replace(color_icons=True), [floor])
    return layers
