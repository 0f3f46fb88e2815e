"""Pages as one PDF, written with ReportLab. Its y goes up."""

import hashlib
import io
import threading
import zlib
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from .without_pillow import BitmapReader

# isort: split
from reportlab.lib.rl_accel import fp_str
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFStreamFilterZCompress
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from ..drawing.layers import Layer, Stamp
from ..drawing.look import Look
from ..drawing.numerals import number, records, word
from ..drawing.paper import RULE_WIDTH, Box, Font, Line, Paper, Placement
from ..drawing.strokes import Strokes
from ..errors import KuwindaError
from ..fonts import face_for
from ..fonts.shaping import is_control, joins_or_reorders, runs
from ..recipes.colors import Rgba
from ..system.files import read_bytes

if TYPE_CHECKING:
    from ..drawing.bitmaps import Bitmap

NON_ZERO, INVISIBLE = 1, 3  # PDF's numbers for a rule for filling, and a way to show text
MOVE_LINE_CURVE = np.array([[*b" m\n"], [*b" l\n"], [*b" c\n"]], np.uint8)
FEW_POINTS = 100  # which are written sooner one by one than as arrays
FORM_REACH = 100  # cell sizes from a stamp's middle, beyond which it would be cut off

reportlab_lock = threading.Lock()  # its fonts are shared by the whole process


class _Deflate(PDFStreamFilterZCompress):  # type: ignore[misc]
    """Compresses walls in about a third of the time of zlib's usual level, and 5% larger."""

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, level=4)


class PdfPaper(Paper):
    """A PDF that is being written. A font that it cannot embed is refused at once."""

    def __init__(self, look: Look, title: str) -> None:
        super().__init__(look, title)
        self._font_name = cache(lambda file: _register(read_bytes(file, "font"), str(file)))
        self._em_width = cache(
            lambda text, file: pdfmetrics.stringWidth(text, self._font_name(file), 1)
        )
        self._forms: dict[Hashable, str] = {}  # the name of each stamp's picture in the file
        self._file = io.BytesIO()
        # Naming the first font keeps out the Helvetica that ReportLab would list, not embedded.
        self._canvas = Canvas(
            self._file,
            self.size,
            invariant=True,
            pageCompression=False,  # which leaves it to the default filters
            initialFontName=self._font_name(face_for("", look.font, bold=False)),
        )
        self._canvas._doc.defaultStreamFilters = [_Deflate()]

    def _add_page(self, rotated: bool) -> None:
        if self.pages:
            self._canvas.showPage()
        self._canvas.addLiteral("")  # or a blank last page is dropped
        self._canvas.setPageSize(self.size if rotated else (self.width, self.height))
        if rotated:
            self._canvas.transform(0, 1, -1, 0, self.size[0], 0)

    def _fill_page(self, color: Rgba) -> None:
        with self._inked(color) as canvas:
            canvas.rect(0, 0, self.width, self.height, stroke=0, fill=1)

    def panel(self, box: Box, color: Rgba, radius: float = 0) -> None:
        with self._inked(color) as canvas:
            bottom = self.height - box.top - box.height
            canvas.roundRect(box.left, bottom, box.width, box.height, radius, stroke=0, fill=1)

    def rule(self, left: float, right: float, y: float) -> None:
        with self._inked(self.look.wall_color) as canvas:
            canvas.setLineWidth(RULE_WIDTH)
            canvas.line(left, self.height - y, right, self.height - y)

    def dot(self, x: float, y: float, radius: float, filled: bool) -> None:
        with self._inked(self.look.wall_color) as canvas:
            canvas.addLiteral(f"1 0 0 1 {x:.4f} {self.height - y:.4f} cm {RULE_WIDTH} w")
            canvas.addLiteral(_circle_operators(radius) + (" B" if filled else " S"))

    def layer(self, layer: Layer, at: Placement) -> None:
        units = 1 if layer.square else 1000
        scale = at.cell / units
        transform = f"{scale:.12f} 0 0 {-scale:.12f} {at.x:.3f} {self.height - at.y:.3f} cm"
        # Rounded up, so that it never comes out under the thinnest allowed.
        pen = f"{layer.width / scale + 1e-6:.6f} w {'2 J 0 j' if layer.square else '1 J 1 j'}"
        fill = "f*" if layer.fill == "evenodd" else "f"
        for shape in layer.shapes[: 1 if layer.repeats else None]:
            with self._inked(layer.color) as canvas:
                canvas.addLiteral(transform)
                canvas.addLiteral(pen)
                if layer.repeats:  # the same words each time, which are quick to write and compress
                    path = _path_operators(shape, units).decode() + fill
                    for copy in layer.shapes:
                        x, y = (copy.points[0] - shape.points[0]) * units
                        canvas.addLiteral(f"q 1 0 0 1 {x:.0f} {y:.0f} cm {path} Q")
                elif layer.fill:
                    canvas.addLiteral(_path_operators(shape, units).decode() + fill)
                else:
                    for batch in shape.batches(2**15):
                        canvas.addLiteral(_path_operators(batch, units).decode() + "S")

    def stamp(self, stamp: Stamp, layers: Sequence[Layer], at: Placement) -> None:
        if any(layer.color[3] < 255 for layer in layers):  # ReportLab's forms cannot be clear
            super().stamp(stamp, layers, at)
            return
        canvas = self._canvas
        if stamp.key not in self._forms:
            self._forms[stamp.key] = name = f"Stamp{len(self._forms)}"
            canvas.beginForm(name, -FORM_REACH, -FORM_REACH, FORM_REACH, FORM_REACH)
            middle = stamp.middle.real, stamp.middle.imag
            for layer in layers:
                shapes = [shape._replace(points=shape.points - middle) for shape in layer.shapes]
                centred = layer._replace(shapes=shapes, width=layer.width / at.cell)
                self.layer(centred, at._replace(x=0, y=self.height, cell=1))
            canvas.endForm()
        x, y = at.x + stamp.middle.real * at.cell, at.y + stamp.middle.imag * at.cell
        canvas.addLiteral(f"q {at.cell:.4f} 0 0 {at.cell:.4f} {x:.3f} {self.height - y:.3f} cm")
        canvas.doForm(self._forms[stamp.key])
        canvas.addLiteral("Q")

    def picture(self, image: "Bitmap", box: Box, in_grey: bool) -> None:
        mask: str | list[int] = "auto"
        if in_grey:
            image = image.in_grey()
        elif self.backdrop:
            image = image.flattened(self.backdrop)
            # The backdrop's own colour is left unpainted, or a box would hide the pattern behind.
            mask = [bound for part in self.backdrop[:3] for bound in (part, part)]
        bottom = self.height - box.top - box.height
        self._canvas.drawImage(BitmapReader(image), box.left, bottom, box.width, box.height, mask)

    def text(
        self, paragraph: str, lines: Sequence[Line], font: Font, size: float, color: Rgba
    ) -> None:
        with self._inked(color) as canvas:
            canvas.setFont(self._font_name(font.file), size)
            if joins_or_reorders(paragraph):
                for line in lines:
                    self._draw_shaped(paragraph, line, font, size)
            elif lines:
                written = canvas.beginText()
                for line in lines:
                    written.setTextOrigin(line.x, self.height - line.y)
                    written.textLine(paragraph[line.span])
                canvas.drawText(written)

    def _draw_shaped(self, paragraph: str, line: Line, font: Font, size: float) -> None:
        """Draw a line of shaped text as outlines, over invisible text that can be searched.

        ReportLab embeds characters and not glyphs, so it cannot show joined letters itself.
        """
        from ..drawing.glyph_paths import GlyphPath

        canvas, shaper = self._canvas, self.shaper(font.file)
        x, y = line.x, self.height - line.y
        pen, advanced = GlyphPath(canvas.beginPath(), size / shaper.em), 0
        for glyph, right, up, advance in shaper.shape(paragraph, line.span):
            pen.origin = x + (advanced + right) * pen.scale, y + up * pen.scale
            shaper.font.draw_glyph_with_pen(glyph, pen)
            advanced += advance
        if pen.path.getCode():
            canvas.drawPath(pen.path, stroke=0, fill=1, fillMode=NON_ZERO)

        in_order = "".join(
            run[::-1] if from_right else run for run, from_right in runs(paragraph, line.span)
        )
        in_order = "".join(character for character in in_order if not is_control(character))
        natural = self.text_width(in_order, font, size)
        invisible = canvas.beginText(x, y)
        invisible.setTextRenderMode(INVISIBLE)
        invisible.setHorizScale(100 * advanced * pen.scale / (natural or 1))
        invisible.textOut(in_order)
        canvas.drawText(invisible)

    def text_width(self, text: str, font: Font, size: float) -> float:
        return float(self._em_width(text, font.file) * size)

    @contextmanager
    def turned(self, x: float, y: float) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, self.height - y)
        self._canvas.rotate(-90)
        self._canvas.translate(0, -self.height)
        yield
        self._canvas.restoreState()

    def finish(self, *, author: str = "", subject: str = "", keywords: str = "") -> list[bytes]:
        self._canvas.setTitle(self.title)
        self._canvas.setCreator("Kuwinda")
        self._canvas.setAuthor(author)
        self._canvas.setSubject(subject)
        self._canvas.setKeywords(keywords)
        with reportlab_lock:
            self._canvas.save()
        return [self._file.getvalue()]

    @contextmanager
    def _inked(self, color: Rgba) -> Iterator[Canvas]:
        """Give the canvas with its fill and stroke set to a colour, and restore it afterwards."""
        self._canvas.saveState()
        self._canvas.addLiteral(_color_operators(*color[:3]))
        if (alpha := color[3] / 255) < 1:
            self._canvas.setFillAlpha(alpha)
            self._canvas.setStrokeAlpha(alpha)
        yield self._canvas
        self._canvas.restoreState()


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


@lru_cache(maxsize=256)
def _color_operators(red: int, green: int, blue: int) -> str:
    """Return what sets the colour of both fills and strokes."""
    if red == green == blue:  # as grey, which a press prints with black ink alone
        return "{0} g\n{0} G".format(fp_str(red / 255))
    return "{0} rg\n{0} RG".format(fp_str(red / 255, green / 255, blue / 255))


@lru_cache(maxsize=16)
def _circle_operators(radius: float) -> str:
    """Return a circle round the origin as a PDF path."""
    path = PDFPathObject()
    path.circle(0, 0, radius)
    return str(path.getCode())


def _path_operators(strokes: Strokes, units: int) -> bytes:
    """Return strokes as a PDF path. An arc is one Bézier curve, close enough for 60 degrees."""
    if strokes.bends is None and len(strokes.points) <= FEW_POINTS:
        points = zip((strokes.points * units).tolist(), strokes.drawn.tolist(), strict=True)
        return "".join(f"{round(x)} {round(y)} {'ml'[to]}\n" for (x, y), to in points).encode()
    drawn, sweep = strokes.drawn, strokes.sweeps()
    arc = sweep != 0
    head = strokes.complexes * units
    fields = []
    if arc.any():
        tail = np.roll(head, 1)
        handle = (head - tail) / (3 * np.cos(sweep / 4) ** 2)
        turn = np.exp(0.5j * sweep)
        for control in tail + handle / turn, head - handle * turn:
            for values in control.real, control.imag:
                fields += [number(np.rint(values).astype(np.int64), arc), word(b" ", arc)]
    x, y = (number(np.rint(values).astype(np.int64)) for values in (head.real, head.imag))
    space = np.full((len(head), 1), ord(" "), np.uint8)
    operators = MOVE_LINE_CURVE.take(drawn.astype(np.intp) + arc, axis=0)
    return records([*fields, x, space, y, operators])
