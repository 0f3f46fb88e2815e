"""Pages, and the few things that can be drawn on them. Lengths are points, and y goes down."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import KuwindaError
from ..fonts.shaping import Shaper
from ..recipes.colors import Rgba
from .layers import Layer, Stamp
from .look import Look

if TYPE_CHECKING:
    from .bitmaps import Bitmap
    from .illustration import Illustration

POINT = 0.75  # to a pixel
RULE_WIDTH = 0.75
WHITE = 255, 255, 255, 255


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


class Placement(NamedTuple):
    """Where a maze is on a page: its origin, its cell and wall sizes, and its bounding box."""

    x: float
    y: float
    cell: float
    wall: float
    box: Box
    least_cell: float = 0  # at which its activity's text could be read
    illustration: "Illustration | None" = None  # as it was laid out there, if the maze has one


class Font(NamedTuple):
    """A font's file, and whether it stands for bold text."""

    file: str | Path
    bold: bool


class Line(NamedTuple):
    """A part of a paragraph, the left end of its baseline, and its width."""

    span: slice
    x: float
    y: float
    width: float


class Paper(ABC):
    """A document that is being drawn, a page at a time. There is a subclass for each format."""

    def __init__(self, look: Look, title: str) -> None:
        self.look, self.title = look, title
        self.size = (
            (max(look.page.size), min(look.page.size)) if look.page.landscape else look.page.size
        )
        self.width, self.height = self.size
        self.pages = 0
        # A press takes no transparency. If this is set, pictures are flattened onto it.
        self.backdrop: Rgba | None = None
        self.shaper = cache(_open_shaper)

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
        self.width, self.height = self.size[::-1] if sideways else self.size
        self._add_page(rotated=sideways and bound)
        self.pages += 1
        if self.look.background[3] and self.look.background[:3] != (255, 255, 255):
            self._fill_page(self.look.background)
        if sideways:
            return require_room(
                Box(margin, left, self.width - 2 * margin, self.height - left - right)
            )
        return require_room(Box(left, margin, self.width - left - right, self.height - 2 * margin))

    @abstractmethod
    def _add_page(self, rotated: bool) -> None:
        """Add a sheet of the current size or, if `rotated`, one that this size lies across."""

    @abstractmethod
    def _fill_page(self, color: Rgba) -> None:
        """Colour the whole of the current page."""

    @abstractmethod
    def panel(self, box: Box, color: Rgba, radius: float = 0) -> None:
        """Fill a box, whose corners may be round."""

    @abstractmethod
    def rule(self, left: float, right: float, y: float) -> None:
        """Draw a level line in the page's ink."""

    @abstractmethod
    def dot(self, x: float, y: float, radius: float, filled: bool) -> None:
        """Draw a circle in the page's ink."""

    @abstractmethod
    def layer(self, layer: Layer, at: Placement) -> None:
        """Paint a layer of a drawing."""

    def stamp(self, stamp: Stamp, layers: Sequence[Layer], at: Placement) -> None:
        """Paint the layers of a picture that recurs."""
        for layer in layers:
            self.layer(layer, at)

    @abstractmethod
    def picture(self, image: "Bitmap", box: Box, in_grey: bool) -> None:
        """Draw an image in a box. With `in_grey` it is grey and opaque, as a press wants it."""

    @abstractmethod
    def text(
        self, paragraph: str, lines: Sequence[Line], font: Font, size: float, color: Rgba
    ) -> None:
        """Draw lines of a paragraph."""

    @abstractmethod
    def text_width(self, text: str, font: Font, size: float) -> float:
        """Return the width of a text that needs no shaping. It is not kerned."""

    @abstractmethod
    def turned(self, x: float, y: float) -> AbstractContextManager[None]:
        """Move the origin to a point for a while, and turn the page so that text runs downward."""

    @abstractmethod
    def finish(self, *, author: str = "", subject: str = "", keywords: str = "") -> list[bytes]:
        """Return the document's files: one in all, or one for each page."""


def _open_shaper(file: str | Path) -> Shaper:
    from .glyph_polygons import shaper_for

    return shaper_for(file)


def require_room(box: Box) -> Box:
    if min(box.width, box.height) < 18:
        raise KuwindaError(
            "the page has no room left for a maze; use a larger one, or less `page_margin`", "page"
        )
    return box
