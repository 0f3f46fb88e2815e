"""Text in boxes on a page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from ..errors import KuwindaError
from ..fonts import PLAYFUL, face_for, missing_character, require_characters
from ..fonts.shaping import joins_or_reorders
from ..languages import words
from ..messages import Name
from ..recipes.colors import Rgba
from .layers import ITEMS, Label
from .look import Look
from .paper import Box, Font, Line, Paper
from .wrapping import ASCENT, wrap
from .wrapping import LEADING as LEADING

SMALLEST_TEXT = 7
BLACK, GREY = (0, 0, 0, 255), (90, 90, 90, 255)


class Typesetter:
    """Opens a `paper` of the given type, and writes on it. A bad font or title is refused here."""

    def __init__(self, look: Look, paper_type: type[Paper]) -> None:
        self.font, self.title = look.font, " ".join((look.page.title or "").split())
        self._is_playful = False
        self._known: dict[str | Path, set[str]] = {}  # the characters found in each font
        self._label_fonts: dict[tuple[str, bool, bool], Font] = {}
        self.paper = paper_type(look, self.title or words(look.language)["book.title"])
        self.require(self.title, bold=True)

    @contextmanager
    def playful(self, is_wanted: bool = True) -> Iterator[None]:
        """Set bold text in the playful face for a while, unless it lacks one of the letters."""
        before, self._is_playful = self._is_playful, is_wanted and not self.font
        yield
        self._is_playful = before

    def font_for(self, text: str, bold: bool) -> Font:
        if self._is_playful and bold and not missing_character(PLAYFUL, text, "font"):
            return Font(PLAYFUL, bold)
        return Font(face_for(text, self.font, bold), bold)

    def require(self, text: str, bold: bool, option: str = "title") -> None:
        """Refuse a text if its font lacks one of its characters, and blame `option`."""
        file = face_for(text, self.font, bold)
        known = self._known.setdefault(file, set())
        if not known.issuperset(text):
            require_characters(file, text, option, "font")
            known.update(text)

    def measure(self, text: str, size: float, bold: bool = False, paragraph: str = "") -> float:
        """Return a text's width in points. A line of a `paragraph` is in that paragraph's font."""
        paragraph = paragraph or text
        return self._width(text, self.font_for(paragraph, bold), size, joins_or_reorders(paragraph))

    def _width(self, text: str, font: Font, size: float, is_shaped: bool) -> float:
        if is_shaped:
            from .glyph_polygons import text_width

            return text_width(text, self.paper.shaper(font.file)) * size
        return self.paper.text_width(text, font, size)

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
        placed, end = [], 0
        for index, line in enumerate(lines):
            end = text.index(line, end) + len(line)
            width = self.measure(line, size, bold, text)
            spare = box.width - size / 8 - width  # some letters overhang their width a little
            x, y = box.left + size / 16 + spare * align, box.top + size * (ASCENT + index * LEADING)
            placed.append(Line(slice(end - len(line), end), x, y, width))
        color = color or self.paper.look.wall_color
        ink = GREY if quiet and color == BLACK else color
        self.paper.text(text, placed, self.font_for(text, bold), size, ink)
        return len(lines) * size * LEADING

    def draw_labels(self, labels: Iterable[Label]) -> None:
        """Draw a drawing's labels, once their positions and sizes are in points on the page.

        Those that follow each other in one style are drawn as lines of one text, which is quicker.
        """
        for (own, font, size, color), alike in groupby(labels, self._style_of):
            text, lines = own, []
            for label in alike:
                span = label.span if own else slice(len(text), len(text) + len(label.text))
                text += "" if own else label.text
                width = self._width(label.text, font, size, bool(own))
                left = label.anchor.real - (0 if label.is_left else width / 2)
                lines.append(Line(span, left, label.anchor.imag, width))
            self.paper.text(text, lines, font, size, color)

    def _style_of(self, label: Label) -> tuple[str, Font, float, Rgba]:
        """A label's paragraph if that must be shaped by itself, and its font, size and colour."""
        text = label.paragraph or label.text
        # An activity's text was fitted to its cell in the plain face.
        key = text, label.is_bold, self._is_playful and label.role != ITEMS
        if key not in self._label_fonts:
            self.require(text, label.is_bold)
            with self.playful(key[2]):
                self._label_fonts[key] = self.font_for(text, label.is_bold)
        return text * joins_or_reorders(text), self._label_fonts[key], label.size, label.color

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
