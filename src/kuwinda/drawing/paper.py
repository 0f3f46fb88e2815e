"""A PDF being written: its pages and inks. Lengths are points, and y goes down."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ..errors import KuwindaError
from ..recipes.values import Rgba
from .look import Look

POINT = 0.75  # to a pixel
WHITE = 255, 255, 255, 255

reportlab_lock = threading.Lock()  # its fonts and settings are shared by the whole process


class Box(NamedTuple):
    """A rectangle on a page, in points from the top left corner."""

    left: float
    top: float
    width: float
    height: float

    def below(self, height: float) -> "Box":
        return self._replace(top=self.top + height, height=self.height - height)

    def within(self, edge: float) -> "Box":
        return Box(self.left + edge, self.top + edge, self.width - 2 * edge, self.height - 2 * edge)

    def above(self, height: float) -> "Box":
        return self._replace(height=self.height - height)


class Paper:
    """A PDF that is being written, a page at a time."""

    def __init__(self, look: Look, title: str, first_font: str) -> None:
        self.look = look
        self.size = (max(look.page), min(look.page)) if look.landscape else look.page
        self.width, self.height = self.size
        self._file = io.BytesIO()
        # Naming the first font keeps out the Helvetica that ReportLab would list, not embedded.
        self.canvas = Canvas(
            self._file,
            (self.width, self.height),
            invariant=True,
            pageCompression=True,
            initialFontName=first_font,
        )
        self.canvas.setTitle(title)
        self.canvas.setCreator("Kuwinda")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.pages = 0
        # A press takes no transparency. If this is set, pictures are flattened onto it.
        self.backdrop: Rgba | None = None

    def start_page(
        self,
        left: float,
        right: float,
        margin: float,
        *,
        sideways: bool = False,
        bound: bool = False,
    ) -> Box:
        """Begin a page, and return the box within these margins.

        A `sideways` page swaps its width and height. If it is also `bound`, the sheet keeps its
        size and only the content is rotated.
        """
        if self.pages:
            self.canvas.showPage()
        self.pages += 1
        self.canvas.addLiteral("")  # or a blank last page is dropped
        self.width, self.height = self.size[::-1] if sideways else self.size
        self.canvas.setPageSize(self.size if bound else (self.width, self.height))
        if sideways and bound:
            self.canvas.transform(0, 1, -1, 0, self.size[0], 0)
        if self.look.background[3] and self.look.background[:3] != (255, 255, 255):
            with self.inked(self.look.background) as canvas:
                canvas.rect(0, 0, self.width, self.height, stroke=0, fill=1)
        if sideways:
            return require_room(
                Box(margin, left, self.width - 2 * margin, self.height - left - right)
            )
        return require_room(Box(left, margin, self.width - left - right, self.height - 2 * margin))

    def finish(self) -> bytes:
        with reportlab_lock:
            before, rl_config.useA85 = rl_config.useA85, 0  # it is slow, and a quarter larger
            try:
                self.canvas.save()
            finally:
                rl_config.useA85 = before
        return self._file.getvalue()

    @contextmanager
    def inked(self, color: Rgba) -> Iterator[Canvas]:
        """Give the canvas with its fill and stroke set to a colour, and restore it afterwards."""
        self.canvas.saveState()
        red, green, blue, alpha = (part / 255 for part in color)
        if red == green == blue:  # as grey, which a press prints with black ink alone
            self.canvas.setFillGray(red)
            self.canvas.setStrokeGray(red)
        else:
            self.canvas.setFillColorRGB(red, green, blue)
            self.canvas.setStrokeColorRGB(red, green, blue)
        if alpha < 1:
            self.canvas.setFillAlpha(alpha)
            self.canvas.setStrokeAlpha(alpha)
        yield self.canvas
        self.canvas.restoreState()

    def panel(self, box: Box, color: Rgba, radius: float = 0) -> None:
        with self.inked(color) as canvas:
            bottom = self.height - box.top - box.height
            canvas.roundRect(box.left, bottom, box.width, box.height, radius, stroke=0, fill=1)

    def picture(self, image: Image.Image, box: Box, in_grey: bool) -> None:
        """Draw an image in a box. With `in_grey` it is grey and opaque, as a press wants it."""
        mask: str | list[int] = "auto"
        if in_grey:
            image = _flattened(image, WHITE).convert("L")
        elif self.backdrop:
            image = _flattened(image, self.backdrop)
            # The backdrop's own colour is left unpainted, or a box would hide the pattern behind.
            mask = [bound for part in self.backdrop[:3] for bound in (part, part)]
        bottom = self.height - box.top - box.height
        self.canvas.drawImage(ImageReader(image), box.left, bottom, box.width, box.height, mask)

    def rule(self, left: float, right: float, y: float) -> None:
        with self.inked(self.look.wall_color) as canvas:
            canvas.setLineWidth(0.75)
            canvas.line(left, self.height - y, right, self.height - y)

    def dot(self, x: float, y: float, radius: float, filled: bool) -> None:
        with self.inked(self.look.wall_color) as canvas:
            canvas.setLineWidth(0.75)
            canvas.circle(x, self.height - y, radius, fill=filled)


def _flattened(image: Image.Image, backdrop: Rgba) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, backdrop), image).convert("RGB")


def require_room(box: Box) -> Box:
    if min(box.width, box.height) < 18:
        raise KuwindaError(
            "the page has no room left for a maze; use a larger one, or less `page_margin`", "page"
        )
    return box
