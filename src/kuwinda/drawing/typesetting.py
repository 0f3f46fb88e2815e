"""Text in boxes on a PDF's pages."""

import hashlib
import io
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from ..errors import KuwindaError
from ..fonts import face_for, require_characters
from ..fonts.shaping import Shaper, is_control, joins_or_reorders, runs
from ..languages import words
from ..messages import Name
from ..recipes.values import Rgba
from ..system.files import read_bytes
from .glyph_paths import GlyphPath
from .layers import Label
from .look import Look
from .outlines import shaper_for, text_width
from .paper import Box, Paper, reportlab_lock
from .wrapping import ASCENT, wrap
from .wrapping import LEADING as LEADING

SMALLEST_TEXT = 7
NON_ZERO, INVISIBLE = 1, 3  # PDF's numbers for a rule for filling, and a way to show text
BLACK, GREY = (0, 0, 0, 255), (90, 90, 90, 255)


@lru_cache(maxsize=16)
def _register(data: bytes, path: str) -> str:
    name = f"Kuwinda-{hashlib.sha256(data).hexdigest()[:8]}"
    try:
        font = TTFont(name, io.BytesIO(data))
    except Exception as error:  # whatever the bad bytes happen to cause
        raise KuwindaError(
            "cannot put {path} in a PDF ({reason}); use a TTF", "font", path=path, reason=str(error)
        ) from None
    # ReportLab would take two files that give the same name for the same font.
    font.face.name += name[7:].encode()
    with reportlab_lock:
        pdfmetrics.registerFont(font)
    return name


class Typesetter:
    """Opens the look's fonts and a `paper` to write on. A bad font or title is refused here."""

    def __init__(self, look: Look) -> None:
        self.font, self.title = look.font, " ".join((look.title or "").split())
        self._names = cache(lambda file: _register(read_bytes(file, "font"), str(file)))
        self._shapers = cache(shaper_for)
        self._known: set[tuple[str, str | Path]] = set()
        first = self._name("", bold=False)
        self.require(self.title, bold=True)
        self.paper = Paper(look, self.title or words(look.language)["book.title"], first)

    def _name(self, text: str, bold: bool) -> str:
        """Return ReportLab's name for the font that this text is set in."""
        return self._names(face_for(text, self.font, bold))

    def _shaper(self, text: str, bold: bool) -> Shaper:
        return self._shapers(face_for(text, self.font, bold))

    def require(self, text: str, bold: bool, option: str = "title") -> None:
        """Refuse a text if its font lacks one of its characters, and blame `option`."""
        file = face_for(text, self.font, bold)
        if not self._known.issuperset((character, file) for character in text):
            require_characters(file, text, option, "font")
            self._known.update((character, file) for character in text)

    def measure(self, text: str, size: float, bold: bool = False, paragraph: str = "") -> float:
        """Return a text's width in points. A line of a `paragraph` is in that paragraph's font."""
        paragraph = paragraph or text
        if joins_or_reorders(paragraph):
            return text_width(text, self._shaper(paragraph, bold)) * size
        return float(pdfmetrics.stringWidth(text, self._name(paragraph, bold), size))

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Break a text into lines: at a space, before a hyphen, or within too long a word."""
        measure = partial(self.measure, size=1, bold=bold, paragraph=text)
        return wrap(text, width / size, measure, at_hyphens=True)

    def write(
        self,
        text: str,
        box: Box,
        size: float,
        *,
        bold: bool = False,
        align: float = 0.5,
        quiet: bool = False,
        color: Rgba | None = None,
    ) -> float:
        """Write a text from the top of a box, smaller if need be, and return the height used.

        `align` is 0 for left and 1 for right.
        """
        self.require(text, bold)
        while True:
            lines = self.wrap(text, box.width, size, bold)
            splits_a_word = len(" ".join(lines)) > len(text)
            if size <= SMALLEST_TEXT or (
                len(lines) * size * LEADING <= box.height and not (splits_a_word and size > 14)
            ):
                break
            size = max(SMALLEST_TEXT, size * 0.92)
        color = color or self.paper.look.wall_color
        with self.paper.inked(GREY if quiet and color == BLACK else color) as canvas:
            canvas.setFont(self._name(text, bold), size)
            end = 0
            for index, line in enumerate(lines):
                end = text.index(line, end) + len(line)
                # Some letters overhang their width a little.
                spare = box.width - size / 8 - self.measure(line, size, bold, text)
                y = self.paper.height - box.top - size * (ASCENT + index * LEADING)
                x = box.left + size / 16 + spare * align
                self._draw_line(text, slice(end - len(line), end), (x, y), size, bold)
        return len(lines) * size * LEADING

    def draw_label(self, label: Label) -> None:
        """Draw one of a scene's labels, once its position and size are in points on the page."""
        text = label.paragraph or label.text
        self.require(text, bold=True)
        left = label.anchor.real - self.measure(label.text, label.size, True, text) / 2
        at = left, self.paper.height - label.anchor.imag
        with self.paper.inked(label.color) as canvas:
            canvas.setFont(self._name(text, bold=True), label.size)
            self._draw_line(text, label.span, at, label.size, bold=True)

    def paragraphs(self, text: str, box: Box, size: float, option: str, **style: Any) -> float:
        """Write each line of a text as a paragraph, smaller if need be. Return the height used."""
        parts = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
        bold = style.get("bold", False)
        for part in parts:
            self.require(part, bold, option)

        def height_of(part: str) -> float:
            return size * LEADING * len(self.wrap(part, box.width, size, bold))

        while sum(height_of(part) + size / 2 for part in parts) - size / 2 > box.height:
            if size <= SMALLEST_TEXT:
                raise KuwindaError(
                    "{name} is too long for its place; shorten it", option, name=Name(option)
                )
            size = max(SMALLEST_TEXT, size * 0.95)
        used = 0.0
        for part in parts:
            used += (
                self.write(
                    part, box.below(used)._replace(height=height_of(part) + 1), size, **style
                )
                + size / 2
            )
        return max(0, used - size / 2)

    def _draw_line(
        self, text: str, line: slice, at: tuple[float, float], size: float, bold: bool
    ) -> None:
        """Draw one line of a text in the current font, from the left end of its baseline."""
        if joins_or_reorders(text):
            self._draw_shaped(text, line, at, size, bold)
        else:
            self.paper.canvas.drawString(*at, text[line])

    def _draw_shaped(
        self, text: str, line: slice, at: tuple[float, float], size: float, bold: bool
    ) -> None:
        """Draw a line of shaped text as outlines, over invisible text that can be searched.

        ReportLab embeds characters and not glyphs, so it cannot show joined letters itself.
        """
        canvas, shaper = self.paper.canvas, self._shaper(text, bold)
        pen, advanced = GlyphPath(canvas.beginPath(), size / shaper.em), 0
        for glyph, right, up, advance in shaper.shape(text, line):
            pen.origin = at[0] + (advanced + right) * pen.scale, at[1] + up * pen.scale
            shaper.font.draw_glyph_with_pen(glyph, pen)
            advanced += advance
        if pen.path.getCode():
            canvas.drawPath(pen.path, stroke=0, fill=1, fillMode=NON_ZERO)

        in_order = "".join(run[::-1] if from_right else run for run, from_right in runs(text, line))
        in_order = "".join(character for character in in_order if not is_control(character))
        natural = pdfmetrics.stringWidth(in_order, self._name(text, bold), size)
        invisible = canvas.beginText(*at)
        invisible.setTextRenderMode(INVISIBLE)
        invisible.setHorizScale(100 * advanced * pen.scale / (natural or 1))
        invisible.textOut(in_order)
        canvas.drawText(invisible)
