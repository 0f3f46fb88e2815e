"""A scene's title, its line of story, and the labels at its ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...fonts import PLAYFUL, face_for, missing_character, require_characters
from ...recipes.colors import Rgba
from ..captions import CaptionText, lay_out_caption
from ..glyph_polygons import shaper_for, text_outlines, text_width
from ..layers import Item, Label
from ..strokes import Complexes
from ..wrapping import wrap_evenly
from .brush import OUTLINE, WHITE, Brush

TITLE, SMALLEST_TITLE, STORY, LABEL = 16.5, 9.5, 4.7, 4.3  # their usual sizes
ARCH = 0.035  # how far a title's ends droop, against its width
HALF_TURN = np.exp(1j * np.pi * np.linspace(-0.5, 0.5, 13))
STORY_COLOR = 40, 34, 64, 255


class Space(NamedTuple):
    """A rectangle, by its middle and its size."""

    middle: complex
    size: complex

    def touches(self, other: "Space") -> bool:
        apart, room = self.middle - other.middle, (self.size + other.size) / 2
        return abs(apart.real) < room.real + 1 and abs(apart.imag) < room.imag


def pill(space: Space) -> Complexes:
    radius = space.size.imag / 2
    end = max(0, space.size.real / 2 - radius) + radius * HALF_TURN
    return np.asarray(space.middle + np.r_[end, -end, end[:1]])


def title_outlines(text: str, font: str | None, space: Space) -> list[Complexes]:
    """Return a title's letters, as large as fit a space, and arched if they are on one line."""
    is_playful = not (font or missing_character(PLAYFUL, text, "font"))
    face = PLAYFUL if is_playful else face_for(text, font, bold=True)
    require_characters(face, text, "title", "font")
    shaper, (width, height) = shaper_for(face), (space.size.real, space.size.imag)
    ems = max(text_width(text, shaper), 1)
    size, lines = min(TITLE, width / ems, 0.85 * height), [text]
    if size < min(SMALLEST_TITLE, 0.45 * height):
        count = round(np.sqrt(ems * height / width) + 0.3)
        lines = wrap_evenly(text, 1.15 * ems / count + 1, lambda line: text_width(line, shaper))
        widest = max(text_width(line, shaper) for line in lines)
        size = min(width / widest, height / len(lines) / 1.05)
    outlines = []
    for number, line in enumerate(lines):
        start = complex(-text_width(line, shaper) / 2, 0.3 + 1.05 * (number - (len(lines) - 1) / 2))
        outlines += [size * (start + outline) for outline in text_outlines(line, shaper)]
    if len(lines) == 1:
        radius = size * ems / (8 * ARCH)
        lift = 1j * radius - 0.5j * ARCH * size * ems
        outlines = [
            lift - 1j * (radius - at.imag) * np.exp(1j * at.real / radius) for at in outlines
        ]
    return [space.middle + np.append(outline, outline[0]) for outline in outlines]


def title(brush: Brush, outlines: list[Complexes], colors: tuple[Rgba, Rgba]) -> Iterator[Item]:
    heights = [np.ptp(outline.imag) for outline in outlines]
    pen = 0.26 * max(heights, default=0)
    if brush.is_ink:
        yield brush.line(outlines, 2 * OUTLINE, brush.ink, "title")
    else:
        yield brush.line([outline + 0.25j * pen for outline in outlines], pen, colors[1], "title")
        yield brush.line(outlines, pen, colors[1], "title")
    yield brush.fill(outlines, brush.paper if brush.is_ink else colors[0], "title")


def story(brush: Brush, wording: CaptionText, space: Space) -> tuple[Space, list[Item]]:
    """Return a line of story on a white band at the top of a space, and the space that it takes."""
    face = face_for(wording.letters, brush.look.font, bold=True)
    require_characters(face, wording.letters, "caption", "font")
    shaper, pitch = shaper_for(face), brush.pitch
    caption = lay_out_caption(
        wording,
        brush.ink if brush.is_ink else STORY_COLOR,
        lambda line: text_width(line, shaper),
        (space.size.real - 10) / pitch,
        STORY / pitch,
        max_height=space.size.imag / pitch,
    )
    width = pitch * caption.size * max(map(caption.measure, caption.lines))
    size = complex(width + 9, pitch * caption.height + 2.6)
    band = Space(space.middle + 0.5j * (size - space.size).imag, size)
    caption = caption._replace(top=band.middle / pitch - 0.51j * caption.height)
    lines = caption.items(0j, brush.look._replace(cell_size=1, color_icons=True))
    return band, [*brush.area([pill(band)], WHITE), *lines]


def label_space(text: str, middle: complex, font: str | None) -> Space:
    width = text_width(text, shaper_for(face_for(text, font, bold=True)))
    return Space(middle, LABEL * complex(width + 1.2, 1.55))


def label(brush: Brush, text: str, space: Space, color: Rgba) -> Iterator[Item]:
    if not brush.is_ink:
        yield brush.line([pill(space)], 0.9, WHITE)
    yield from brush.area([pill(space)], color, 0.45)
    anchor = (space.middle + 0.36j * LABEL) / brush.pitch
    yield Label("label", text, anchor, LABEL / brush.pitch, brush.ink if brush.is_ink else WHITE)
