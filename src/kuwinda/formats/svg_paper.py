"""Pages as SVG, one picture for each. The browser sets the text, to the widths of our fonts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..drawing.layers import Layer
from ..drawing.look import Look, hex_code
from ..drawing.paper import RULE_WIDTH, Box, Font, Line, Paper, Placement
from ..drawing.strokes import Strokes
from ..fonts import PLAYFUL, open_font
from ..fonts.bidi import paragraph_level
from ..recipes.colors import Rgba
from .svg import FONT_FAMILY, escape_text, layer_group, paint_attributes

if TYPE_CHECKING:
    from ..drawing.bitmaps import Bitmap


class SvgPaper(Paper):
    """SVG pages. They have no styles, which the web page's content security policy forbids."""

    def __init__(self, look: Look, title: str) -> None:
        super().__init__(look, title)
        self._sheets: list[list[str]] = []

    def _add_page(self, rotated: bool) -> None:
        width, height = map(_length, self.size if rotated else (self.width, self.height))
        turn = f' transform="translate(0 {height}) rotate(-90)"' if rotated else ""
        self._sheets.append(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
                f'viewBox="0 0 {width} {height}">\n<g{turn}>\n'
            ]
        )

    def _add(self, markup: str) -> None:
        self._sheets[-1].append(markup)

    def _fill_page(self, color: Rgba) -> None:
        self.panel(Box(0, 0, self.width, self.height), color)

    def panel(self, box: Box, color: Rgba, radius: float = 0) -> None:
        fill = paint_attributes("fill", color)
        self._add(f"<rect {_bounds(box)} {_lengths(rx=radius)} {fill}/>\n")

    def rule(self, left: float, right: float, y: float) -> None:
        self._add(f"<line {_lengths(x1=left, y1=y, x2=right, y2=y)} {self._pen()}/>\n")

    def dot(self, x: float, y: float, radius: float, filled: bool) -> None:
        fill = hex_code(self.look.wall_color) if filled else "none"
        self._add(f'<circle {_lengths(cx=x, cy=y, r=radius)} fill="{fill}" {self._pen()}/>\n')

    def _pen(self) -> str:
        return f'{paint_attributes("stroke", self.look.wall_color)} stroke-width="{RULE_WIDTH}"'

    def layer(self, layer: Layer, at: Placement) -> None:
        origin = f"{_length(at.x)} {_length(at.y)}"
        self._add(b"".join(layer_group(layer, at.cell, origin)).decode())

    def picture(self, image: "Bitmap", box: Box, in_grey: bool) -> None:
        address = (image.in_grey() if in_grey else image).address()
        self._add(f'<image {_bounds(box)} preserveAspectRatio="none" href="{address}"/>\n')

    def text(
        self, paragraph: str, lines: Sequence[Line], font: Font, size: float, color: Rgba
    ) -> None:
        if font.file == PLAYFUL:  # no browser has it, or anything like it
            self._outline(paragraph, lines, size, color)
            return
        style = f'{FONT_FAMILY} font-size="{_length(size)}" {paint_attributes("fill", color)}'
        style += ' font-weight="bold"' * font.bold + ' direction="rtl"' * paragraph_level(paragraph)
        for line in lines:
            # The middle is the one anchor that is the same in both directions of writing.
            place = _lengths(x=line.x + line.width / 2, y=line.y, textLength=line.width)
            self._add(
                f'<text {place} text-anchor="middle" lengthAdjust="spacingAndGlyphs" {style}>'
                f"{escape_text(paragraph[line.span])}</text>\n"
            )

    def _outline(self, paragraph: str, lines: Sequence[Line], size: float, color: Rgba) -> None:
        from ..drawing.glyph_polygons import text_outlines

        for line in lines:
            if outlines := text_outlines(paragraph, self.shaper(PLAYFUL), line.span):
                layer = Layer("text", [Strokes.through(outlines)], color, fill="nonzero")
                self.layer(layer, Placement(line.x, line.y, size, 0, Box(0, 0, 0, 0)))

    def text_width(self, text: str, font: Font, size: float) -> float:
        return size * sum(_advances(font.file).get(ord(character), 0) for character in text)

    @contextmanager
    def turned(self, x: float, y: float) -> Iterator[None]:
        self._add(f'<g transform="translate({_length(x)} {_length(y)}) rotate(90)">\n')
        yield
        self._add("</g>\n")

    def finish(self, *, author: str = "", subject: str = "", keywords: str = "") -> list[bytes]:
        return ["".join([*sheet, "</g>\n</svg>\n"]).encode() for sheet in self._sheets]


@lru_cache(maxsize=4)
def _advances(file: str | Path) -> dict[int, float]:
    """Return the width in ems of each character that a font has."""
    font = open_font(file, "font")
    metrics, em = font["hmtx"], font["head"].unitsPerEm
    return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def _length(points: float) -> str:
    return f"{round(points, 3):.10g}"


def _lengths(**attributes: float) -> str:
    return " ".join(f'{name}="{_length(points)}"' for name, points in attributes.items())


def _bounds(box: Box) -> str:
    return _lengths(x=box.left, y=box.top, width=box.width, height=box.height)
