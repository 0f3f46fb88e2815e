"""Fits a maze into a box on a page, and paints it there."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

import numpy as np

from ..analysis.layout import Layout
from ..errors import KuwindaError, warn
from ..languages import words
from ..recipes.colors import Rgba
from ..recipes.styles import STYLES
from .captions import Caption, CaptionText, hint_for, lay_out_caption, wording_for
from .compose import Frame, compose_drawing
from .layers import CUT, FOLD, ITEMS, SEAMS, STAIRS, Item, Label, Layer, Picture, Stamp
from .legibility import least_cell, smallest_text
from .linework import Linework, Traced, art_of, trace
from .look import Look
from .marks import ARROW_REACH
from .paper import POINT, Box, Placement, require_room
from .typesetting import SMALLEST_TEXT, Typesetter
from .wrapping import LEADING, wrap

THINNEST_LINE = 0.75  # points; print on demand allows no less
MIN_PENCIL_CELL = 3 * 72 / 25.4  # the smallest cell that a pencil line fits in with ease
LARGEST_CAPTION = 20  # points
LARGEST_INSTRUCTION = 15  # points, at which one fits on a line of A4
SPREAD_INSTRUCTION = 11  # points, so that a cube's net or the floors have nearly all of the page
CAPTION_LINES = 3  # a caption shrinks to fit in the height of so many
CAPTION_GAP = 0.7  # ems between a maze and its caption
SMOOTH_OVERSHOOT = 0.1  # cell sizes kept free round a smooth outline


def draw_maze(
    text: Typesetter,
    layout: Layout,
    look: Look,
    box: Box,
    for_press: bool = False,
    *,
    is_word: bool = False,
    steady: bool = False,
    is_key: bool = False,
    traced: Traced | None = None,
) -> Placement:
    """Centre a maze and its caption in a box, as large as fits or at the sizes asked for.

    With `is_word` the arrows follow the page, since a word's cells are too small to size them by.
    With `steady` every side has room for an end, so the doors do not move the maze,
    and the caption is at the foot of the box. With `is_key` it is in an answer key, which leaves
    out an activity's boxes, and its text where that would be too small. `traced` is for `trace`.
    """
    font_size = min(max(min(box.width, box.height) / 26, SMALLEST_TEXT), LARGEST_CAPTION)
    activity, grid = layout.activity, layout.grid
    is_spread = (grid.folds or grid.floors > 1) and look.caption is None
    least = smallest_text(layout) or SMALLEST_TEXT
    font_size = min(max(font_size, least), LARGEST_INSTRUCTION) if activity else font_size
    font_size = min(font_size, least + 1) if least > 10 else font_size  # it needs the room
    font_size = min(font_size, max(SPREAD_INSTRUCTION, least)) if is_spread else font_size
    wording = CaptionText("") if layout.scene else wording_for(layout, look, on_paper=True)
    if look.caption is None and layout.reveals and not (look.solution or activity):
        wording = CaptionText(words(look.language)["book.shade"])
    elif look.caption is None and not (look.solution or activity or layout.scene):
        wording = CaptionText(hint_for(layout, look, on_paper=True))
    caption, caption_room = _caption(text, wording, look, box, font_size, least)
    # A background that is not the page's is a panel behind the maze.
    edge = min(box.width, box.height) / 30 * (look.background != text.paper.look.background)
    room = box.above(caption_room).within(edge)
    # An end that may be anywhere on the edge is hard to find, too.
    large_arrows = is_word or layout.designed_ends or look.outline == "smooth" or art_of(layout)
    scale = _arrow_scale(layout, room, steady) if large_arrows else 1
    linework = trace(
        layout, look, scale, steady, None if is_key else complex(room.width, room.height), traced
    )
    linework = linework._replace(boxes=None) if is_key else linework
    at = _place(linework, room, look, for_press)
    at = at._replace(box=at.box.within(-edge))
    if edge:
        text.paper.panel(at.box, look.background, edge)
    if caption:
        gap = CAPTION_GAP * font_size
        foot = box.top + box.height - caption_room if steady else at.box.top + at.box.height
        top = complex(box.left + box.width / 2, foot + gap)
        # The caption is on the page and not on the panel, so a dark panel's light ink won't do.
        ink = text.paper.look if edge and is_dark(look.background) else look
        caption = caption._replace(top=top, color=ink.wall_color)
        at = at._replace(box=at.box._replace(height=top.imag + caption.height - at.box.top))
    sized = look._replace(cell_size=at.cell, wall_width=at.wall)
    page = Frame(text.paper.width, text.paper.height, at.x, at.y)
    layers = compose_drawing(linework, sized, page, caption).layers
    if is_key and activity and at.cell < least_cell(layers, least):
        layers = [item for item in layers if item.role not in (ITEMS, "discs")]
    paint(text, layers, at, for_press)
    return at._replace(least_cell=least_cell(layers, least), illustration=linework.illustration)


def _caption(
    text: Typesetter, wording: CaptionText, look: Look, box: Box, size: float, least: float
) -> tuple[Caption | None, float]:
    """Return the caption for a maze in this box, if any, and the height to keep free for it."""
    if not wording.text:
        return None, 0
    text.require(wording.letters, True, "caption")
    measure = partial(text.measure, size=1, bold=True, paragraph=wording.letters)
    lines = wrap(wording.text, box.width / size, wording.measured(measure))
    height = size * LEADING * min(CAPTION_LINES, len(lines))
    caption = lay_out_caption(
        wording,
        look.wall_color,
        measure,
        box.width,
        size,
        max_height=height,
        min_size=least,
    )
    return caption, CAPTION_GAP * size + max(height, caption.height)


def is_dark(color: Rgba) -> bool:
    return color[3] > 127 and _grey(color)[0] < 128


def _grey(color: Rgba) -> Rgba:
    grey = (3 * color[0] + 6 * color[1] + color[2]) // 10
    return grey, grey, grey, color[3]


def paint(text: Typesetter, items: Iterable[Item], at: Placement, for_press: bool = False) -> None:
    """Paint a drawing's items in order on the current page.

    With `for_press`, lines have a minimum width, and distance maps, seams' discs and plain icons
    are grey.
    """
    for run, alike in groupby(items, _run_of):
        if isinstance(run, Stamp) and not for_press:
            text.paper.stamp(run, [item for item in alike if isinstance(item, Layer)], at)
        elif run is Label:
            text.draw_labels(_on_page(item, at) for item in alike if isinstance(item, Label))
        else:
            _paint_each(text, alike, at, for_press)


def _run_of(item: Item) -> object:
    """What the items have in common that are quicker to paint together."""
    return item.stamp if isinstance(item, Layer) else type(item)


def _on_page(label: Label, at: Placement) -> Label:
    # Text in a cell or on a disc is never enlarged, since it would not fit.
    size = max(label.size * at.cell, SMALLEST_TEXT * (label.role not in (ITEMS, SEAMS, STAIRS)))
    return label._replace(anchor=complex(at.x, at.y) + label.anchor * at.cell, size=size)


def _paint_each(text: Typesetter, items: Iterable[Item], at: Placement, for_press: bool) -> None:
    for item in items:
        if isinstance(item, Layer):
            is_grey = for_press and item.role in ("distances", SEAMS, STAIRS, CUT, FOLD)
            color = _grey(item.color) if is_grey else item.color
            text.paper.layer(
                item._replace(color=color, width=max(item.width, THINNEST_LINE * for_press)),
                at,
            )
        elif isinstance(item, Picture):
            corner, extent = complex(at.x, at.y) + item.corner * at.cell, item.size * at.cell
            box = Box(corner.real, corner.imag, extent.real, extent.imag)
            text.paper.picture(item.image, box, in_grey=for_press and item.role == "icon")


def _arrow_scale(layout: Layout, box: Box, steady: bool) -> float:
    """Return the scale at which the arrows suit the box, whatever the size of the cells."""
    across, down = layout.grid.extent
    cell = min(box.width / across, box.height / down)
    scale = min(max(min(box.width, box.height) / 16 / max(cell, 1e-9), 0.5), 4)
    if steady:  # their room on all sides must not make the cells too small for a pencil
        spare = min(box.width / MIN_PENCIL_CELL - across, box.height / MIN_PENCIL_CELL - down)
        return min(scale, max((spare - 1) / 2 / ARROW_REACH, scale / 2, 1))
    return scale


def _place(linework: Linework, box: Box, look: Look, for_press: bool) -> Placement:
    """Choose the cell size, wall width and origin that centre a maze in a box."""
    low, high = linework.walls.ink_bounds()
    middle = (low + high) / 2
    marks = linework.extras().view(np.float64).reshape(-1, 2)
    beside = linework.marks.badges, linework.art, linework.boxes, linework.net, linework.storeys
    if any(beside):  # centre the whole
        low, high = np.minimum(low, marks.min(axis=0)), np.maximum(high, marks.max(axis=0))
        middle = (low + high) / 2
    span = 2 * np.max([high - middle, *abs(marks - middle)], axis=0)
    style = STYLES[look.style]
    span += 2 * max(style.overshoot, SMOOTH_OVERSHOOT if linework.smooth else 0)
    room = np.array(require_room(box)[2:])
    cell = look.cell_size * POINT if "cell_size" in look.given else (room / span).min()
    default_wall = min(cell / 10, 0.8 + cell / 25, 3)  # thinner than on a screen, and never heavy
    default_wall *= style.wall_weight
    wall = max(
        look.wall_width * POINT if "wall_width" in look.given else default_wall,
        THINNEST_LINE * for_press,
    )
    largest = ((room - (0 if linework.illustration else wall + 0.1)) / span).min()
    if "cell_size" not in look.given:
        cell = largest
    elif cell > largest:
        raise KuwindaError(
            "`cell_size` is too large for the page, where {most:.1f}mm fits",
            "cell_size",
            most=largest * 25.4 / 72,
        )
    if wall >= cell * 0.75:
        raise KuwindaError(
            "walls of {wall:.2g} pt would fill cells of {cell:.2g} pt; "
            "use a smaller maze, thinner walls or a larger `page`",
            "page",
            wall=wall,
            cell=max(cell, 0),
        )
    centre, size = np.array(box[:2]) + room / 2, span * cell + wall
    x, y = centre - middle * cell
    return Placement(x, y, cell, wall, Box(*(centre - size / 2), *size))


def is_wide_for(place: Placement, page: tuple[float, float]) -> bool:
    """Whether a maze is much wider than it is high, on an upright page."""
    return page[0] < page[1] and place.box.width > 1.3 * place.box.height


def warn_if_cramped(cell: float, is_wide: bool) -> None:
    if cell < MIN_PENCIL_CELL and is_wide:
        warn(
            "cells of {size:.1f} mm are too small for a pencil; "
            "try `landscape`, a larger `page` or a smaller maze",
            size=cell * 25.4 / 72,
        )
    elif cell < MIN_PENCIL_CELL:
        warn(
            "cells of {size:.1f} mm are too small for a pencil; "
            "try a larger `page` or a smaller maze",
            size=cell * 25.4 / 72,
        )
