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
from .chain import LEVEL, Linking, chained
from .glyphs import BASELINE, EM, GlyphBitmap, Typeface
from .hooks import HOOKED
from .islands import label
from .shapes import BASELINE_BAR, PixelBlock, Shape, bounds, merged, shape_from_patches
from .stored_words import NEW_LINE, Glyphs, lines_of, shape_if_right_to_left, shaped

TRACKING = 2  # added between letters that were not shaped, so that they stay apart in a small maze
LINE_HEIGHT = 280
ASCENT = 170  # how far down a glyph's box it lies
CELLS_PER_EM = 32  # when no size is given
LINKINGS = {"chain": LEVEL, "letters": HOOKED}  # by the rule for islands

TypesetLines = tuple[list[PixelBlock], list[int]]  # the ink, and each line's baseline


def word_shape(
    word: str | Glyphs, font: str | None, option: str = "mask_text", islands: str = "join"
) -> Shape:
    """The shape of a word, in the given font or the built-in one, joined as `islands` says."""
    if isinstance(word, str):
        require_characters(font or DEJAVU, "".join(lines_of(word)), option, "mask_font")
    linking = LINKINGS.get(islands)
    shape = _chain(word, font, linking) if linking else _line(word, font, islands == "baseline")
    if shape is None:
        raise KuwindaError("{name} has no letters to fill", option, name=Name(option))
    return shape._replace(
        usual_width=max(8, int(shape.width) * CELLS_PER_EM // EM), coarsest=EM / 6
    )


def _chain(word: str | Glyphs, font: str | None, linking: Linking) -> Shape | None:
    if font:
        lines = _shaped_in_own_font(str(word), font)
        return chained(lines, True, is_right_to_left(str(word)), linking)
    word = shape_if_right_to_left(word)
    is_shaped = isinstance(word, Glyphs)
    return chained(_in_built_in_font(word), is_shaped, is_shaped, linking)


def _line(word: str | Glyphs, font: str | None, with_feet: bool) -> Shape | None:
    """A word with its font's own spacing, or None if it has no ink."""
    patches, baselines = (
        _in_own_font(str(word), font)
        if font
        else _typeset(_in_built_in_font(shape_if_right_to_left(word)))
    )
    patches = [patch for patch in patches if patch.ink.any()]
    if not patches:
        return None
    shape = shape_from_patches(patches)
    if with_feet:
        return shape._replace(baseline_gaps=_baseline_gaps(patches, baselines)).joined_at_baseline()
    return shape


def _baseline_gaps(
    patches: list[PixelBlock], baselines: list[int]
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


def _in_built_in_font(word: str | Glyphs) -> list[list[GlyphBitmap]]:
    if isinstance(word, Glyphs):
        return _glyph_bitmaps(word, Typeface(DEJAVU, "mask_font"))
    return [[*map(_letter, line)] for line in lines_of(word)]


def _shaped_in_own_font(text: str, font: str) -> list[list[GlyphBitmap]]:
    glyphs = shaped(text, Shaper(read_bytes(font, "mask_font")))
    return _glyph_bitmaps(glyphs, Typeface(font, "mask_font"))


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
    bands: dict[int, list[PixelBlock]] = {}
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        pen = (max(widths) - width) // 2
        for ink, right, down, advance in line:
            for patch in _cut_at_lines(PixelBlock(number * LINE_HEIGHT + down, pen + right, ink)):
                bands.setdefault((patch.top - ASCENT) // LINE_HEIGHT, []).append(patch)
            pen += advance
    return [*map(merged, bands.values())], [n * LINE_HEIGHT + BASELINE for n in range(len(lines))]


def _cut_at_lines(patch: PixelBlock) -> Iterator[PixelBlock]:
    top, left, ink = patch
    while len(ink):
        rows = LINE_HEIGHT - (top - ASCENT) % LINE_HEIGHT
        yield PixelBlock(top, left, ink[:rows])
        top, ink = top + rows, ink[rows:]


def _in_own_font(text: str, font: str) -> TypesetLines:
    """Set text in the user's font.

    Pillow shapes text only where the system has FriBiDi, which Windows and macOS lack.
    """
    from PIL import Image, ImageDraw, ImageFont, features

    if is_right_to_left(text) and not features.check("raqm"):
        return _typeset(_shaped_in_own_font(text, font))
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
    return [PixelBlock(0, 0, np.asarray(image) >= 128)], baselines
