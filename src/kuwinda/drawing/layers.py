"""The three kinds of thing that a picture is made of. Positions are in cell sizes."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..recipes.colors import Rgba
from .strokes import Strokes

if TYPE_CHECKING:
    from .bitmaps import Bitmap

ITEMS = "items"  # the role of an activity's texts, and of its icons that stay where they are
SEAMS = "seams"  # and of the numbered discs where a passage wraps round
STAIRS = "stairs"  # and of the lettered plates at the ends of a stair
TABS, CUT, FOLD = "tabs", "cut", "fold"  # and of the guides for making a cube


class Stamp(NamedTuple):
    """Marks the layers of a small picture that recurs, so that a file may hold it only once."""

    key: Hashable  # the same only for pictures that differ in nothing but where they are
    middle: complex


class Layer(NamedTuple):
    """Shapes that are all stroked or all filled in one colour."""

    role: str  # such as "walls": a class in SVG, and a layer in DXF
    shapes: Sequence[Strokes]
    color: Rgba
    width: float = 0  # of the pen, in the unit of `Drawing.cell`
    fill: str | None = None  # or else the rule, "nonzero" or "evenodd", for what a shape encloses
    square: bool = False  # level and upright lines between whole numbers, with square ends
    repeats: bool = False  # every shape is the first one moved, and is filled
    stamp: Stamp | None = None


class Label(NamedTuple):
    """A line of text."""

    role: str
    text: str
    anchor: complex  # the middle of its baseline
    size: float
    color: Rgba
    paragraph: str = ""  # the text that this line is from, which decides its font and direction
    start: int = 0  # the line's index in that paragraph
    is_bold: bool = True
    is_left: bool = False  # its anchor is the left end of its baseline instead

    @property
    def span(self) -> slice:
        """The part of its paragraph that this line is."""
        return slice(self.start, self.start + len(self.text))


class Picture(NamedTuple):
    """A bitmap, such as the user's own icon."""

    role: str
    image: "Bitmap"
    corner: complex  # the top left
    size: complex


Item = Layer | Label | Picture
