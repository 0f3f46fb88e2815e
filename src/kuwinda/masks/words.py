"""The shape of a word."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np

from ..errors import KuwindaError
from ..fonts import DEJAVU, require_characters
from ..fonts.shaping import Shaper, is_right_to_left
from ..grids.square import Square
from ..limits import WORD_PIXELS
from ..messages import Message, Name
from ..system.files import expand_path, read_bytes
from .glyphs import EM, GlyphBitmap, Typeface
from .islands import label
from .lettering import NEW_LINE, Glyphs, lines_of, shape_if_right_to_left, shaped
from .shapes import BASELINE_BAR, Patch, Shape, bounds, shape_from_patches

TRACKING = 2  # added between letters that were not shaped, so that they stay apart in a small maze
LINE_HEIGHT = 280
BASELINE, ASCENT = 384, 170  # how far down a glyph's box they lie
CELLS_PER_EM = 32  # when no size is given

TypesetLines = tuple[list[Patch], list[int]]  # the ink, and each line's baseline


def word_shape(
    word: str | Glyphs, font: str | None, option: str = "mask_text", with_feet: bool = False
) -> Shape:
    """The shape of a word, in the given font or the built-in one."""
    if isinstance(word, str):
        require_characters(font or DEJAVU, "".join(lines_of(word)), option, "mask_font")
    patches, baselines = (
        _in_own_font(str(word), font) if font else _in_built_in_font(shape_if_right_to_left(word))
    )
    patches = [patch for patch in patches if patch.ink.any()]
    if not patches:
        raise KuwindaError("{name} has no letters to fill", option, name=Name(option))
    shape = shape_from_patches(patches)
    if with_feet:
        shape = shape._replace(
            baseline_gaps=_baseline_gaps(patches, baselines)
        ).joined_at_baseline()
    return shape._replace(
        usual_width=max(8, int(shape.width) * CELLS_PER_EM // EM), coarsest=EM / 6
    )


def _baseline_gaps(
    patches: list[Patch], baselines: list[int]
) -> tuple[tuple[float, float, float], ...]:
    """The gaps just above each baseline that part two letters, and not those within an m."""
    boxes = [(patch, *bounds(patch.ink)) for patch in patches]
    x = (min(p.left + c.start for p, _, c in boxes) + max(p.left + c.stop for p, _, c in boxes)) / 2
    y = (min(p.top + r.start for p, r, _ in boxes) + max(p.top + r.stop for p, r, _ in boxes)) / 2
    gaps = []
    for patch, baseline in product(patches, baselines):
        row = baseline - BASELINE_BAR // 2 - patch.top
        if 0 <= row < len(patch.ink):
            band = patch.ink[max(0, row - EM) : row + EM // 4]
            letters = label(Square(*band.shape[::-1]), band)[0][min(row, EM)]
            inked = np.flatnonzero(letters)
            for place in np.flatnonzero(letters[inked[1:]] != letters[inked[:-1]]):
                left, right = (inked[place : place + 2] + patch.left - x).tolist()
                gaps.append((left, right, float(baseline - y)))
    return tuple(gaps)


def _in_built_in_font(word: str | Glyphs) -> TypesetLines:
    if isinstance(word, Glyphs):
        return _typeset(_glyph_bitmaps(word, Typeface(DEJAVU, "mask_font")))
    return _typeset([[*map(_letter, line)] for line in lines_of(word)])


@lru_cache(maxsize=256)
def _letter(character: str) -> GlyphBitmap:
    typeface = Typeface(DEJAVU, "mask_font")
    glyph = typeface.rasterize(typeface.number(character))
    return glyph._replace(advance=glyph.advance + TRACKING * (glyph.advance > 0))


def _glyph_bitmaps(glyphs: Glyphs, typeface: Typeface) -> list[list[GlyphBitmap]]:
    lines: list[list[GlyphBitmap]] = [[]]
    bitmap_of = cache(typeface.rasterize)
    for placed in glyphs:
        if placed == NEW_LINE:
            lines.append([])
            continue
        ink, right, down, advance = bitmap_of(placed.glyph)
        aside, up, more = (int(units * typeface.scale) for units in placed[1:])
        lines[-1].append(GlyphBitmap(ink, right + aside, down - up, advance + more))
    return lines


def _typeset(lines: Sequence[Sequence[GlyphBitmap]]) -> TypesetLines:
    """Set centred lines, as bands no wider than their ink, so that blank space costs nothing."""
    widths = [sum(glyph.advance for glyph in line) for line in lines]
    bands: dict[int, list[Patch]] = {}
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        pen = (max(widths) - width) // 2
        for ink, right, down, advance in line:
            for patch in _cut_at_lines(Patch(number * LINE_HEIGHT + down, pen + right, ink)):
                bands.setdefault((patch.top - ASCENT) // LINE_HEIGHT, []).append(patch)
            pen += advance
    return [*map(_merged, bands.values())], [n * LINE_HEIGHT + BASELINE for n in range(len(lines))]


def _cut_at_lines(patch: Patch) -> Iterator[Patch]:
    top, left, ink = patch
    while len(ink):
        rows = LINE_HEIGHT - (top - ASCENT) % LINE_HEIGHT
        yield Patch(top, left, ink[:rows])
        top, ink = top + rows, ink[rows:]


def _merged(patches: Sequence[Patch]) -> Patch:
    top, left = min(patch.top for patch in patches), min(patch.left for patch in patches)
    bottom, right = max(patch.bottom for patch in patches), max(patch.right for patch in patches)
    ink = np.zeros((bottom - top, right - left), np.bool_)
    for patch in patches:
        ink[patch.top - top : patch.bottom - top, patch.left - left : patch.right - left] |= (
            patch.ink
        )
    return Patch(top, left, ink)


def _in_own_font(text: str, font: str) -> TypesetLines:
    """Set text in the user's font.

    Pillow shapes text only where the system has FriBiDi, which Windows and macOS lack.
    """
    from PIL import Image, ImageDraw, ImageFont, features

    if is_right_to_left(text) and not features.check("raqm"):
        glyphs = shaped(text, Shaper(read_bytes(font, "mask_font")))
        return _typeset(_glyph_bitmaps(glyphs, Typeface(font, "mask_font")))
    text = "\n".join(lines_of(text))
    try:
        style: dict[str, Any] = {
            "font": ImageFont.truetype(expand_path(font), EM),
            "align": "center",
        }
    except OSError as error:
        raise KuwindaError(
            "cannot use {path} as a font: {reason}", "mask_font", path=font, reason=str(error)
        ) from None
    left, top, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox(
        (0, 0), text, **style
    )
    size = int(right - left) + 2, int(bottom - top) + 2
    WORD_PIXELS.check(size[0] * size[1], "mask_text", Message("use fewer or shorter lines"))
    image = Image.new("L", size)
    ImageDraw.Draw(image).text((-left, -top), text, fill=255, **style)
    first, pitch = style["font"].getmetrics()[0] - top, style["font"].getbbox("A")[3] + 4
    baselines = [int(first + n * pitch) for n in range(len(lines_of(text)))]
    return [Patch(0, 0, np.asarray(image) >= 128)], baselines
