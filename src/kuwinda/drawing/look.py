"""How a maze is to be written: sizes, colours and the page."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..limits import PNG_PIXELS, Limit
from ..recipes.colors import Rgba
from ..recipes.lengths import Length, has_unit, unit_of
from ..recipes.options import ACTIVITIES, LOOK
from ..recipes.schema import check_options
from ..recipes.styles import STYLES
from ..recipes.themes import THEMES

if TYPE_CHECKING:
    from ..analysis.locks import Lock

PATH_WIDTH = 0.3  # of the room between two walls
TINT = 0.11  # the shade of a passage that lies apart from the next, to tell it from the gap
SHADOW = 0.45  # and of one where it goes under another
LENGTHS = {name for name, row in LOOK.items() if isinstance(row.type, Length)}


class Page(NamedTuple):
    """The paper that a maze is printed on."""

    size: tuple[float, float]  # in points
    margin: float  # in pixels
    landscape: bool
    title: str | None

    @property
    def room(self) -> tuple[float, float]:
        """The points across and down within its margins."""
        across, down = sorted(self.size, reverse=True) if self.landscape else self.size
        return across - 1.5 * self.margin, down - 1.5 * self.margin


class Making(NamedTuple):
    """How a file is made, apart from its picture: as pixels, tiles, a solid or text."""

    dpi: int
    corridor: int
    tileset: str
    wall_height: float | None
    marble: float | None
    base_plate: bool
    cut_passages: bool
    ascii: bool
    unit: str  # the first that the picture's lengths were given in, other than "px"
    bare: frozenset[str]  # the lengths that were given with no unit
    name: str = "maze"  # of the file, without its suffix
    pixel_limit: Limit = PNG_PIXELS
    # What a file had beside its maze, to be written again.
    locks: "tuple[Lock, ...]" = ()
    own_fields: Mapping[str, Any] = {}


class Look(NamedTuple):
    """The style of a maze's picture, with its `page` and its `making`. Lengths are in pixels."""

    solution: bool
    style: str
    outline: str
    theme: str | None
    start_icon: str | Path | None
    finish_icon: str | Path | None
    color_icons: bool
    labels: bool
    caption: str | None
    backdrop: str | None
    language: str
    distances: bool
    cell_size: float
    wall_width: float
    margin: float
    wall_color: Rgba
    solution_color: Rgba
    background: Rgba
    font: str | None
    page: Page
    making: Making
    given: frozenset[str]  # the options that were not left to their defaults
    in_black_ink: bool = False  # what is not a picture is black or grey, whatever the theme
    # Points by which a scene's backdrop runs past its picture: left, top, right and bottom.
    spill: tuple[float, float, float, float] = 0, 0, 0, 0

    def with_making(self, **changes: Any) -> "Look":
        return self._replace(making=self.making._replace(**changes))

    def shade(self, share: float) -> Rgba:
        """Blend the background (white, if not opaque) by `share` towards the walls' colour."""
        ground = self.background if self.background[3] == 255 else (255, 255, 255, 255)
        return blend(ground, self.wall_color, share)

    @property
    def needs_ends(self) -> bool:
        values = self._asdict() | self.making._asdict()
        return any(values.get(name) for name, row in LOOK.items() if row.needs_ends)

    @property
    def has_badges(self) -> bool:
        """Whether an icon or a label stands beside an end."""
        return bool(self.start_icon or self.finish_icon or self.labels)

    @property
    def colors_icons(self) -> bool:
        """Whether icons are drawn in colour, which the theme "ink" has none of."""
        return self.color_icons and self.theme != "ink"

    @property
    def is_colorless(self) -> bool:
        """Whether keys, doors and the numbers of seams go without their colours."""
        return self.in_black_ink or self.theme == "ink"

    @property
    def path_width(self) -> float:
        return PATH_WIDTH * (self.cell_size - self.wall_width)


def make_look(given: Mapping[str, Any]) -> Look:
    """Check the options that were given, and fill in the rest from the theme and the style.

    Those of an activity are passed over, since they belong to the maze.
    """
    values = check_options(LOOK, {**given, **dict.fromkeys(ACTIVITIES)})
    values = {name: value for name, value in values.items() if name not in ACTIVITIES}
    for name, color in THEMES.get(values["theme"], {}).items():
        values[name] = color if given.get(name) is None else values[name]
    if values["caption"]:
        values["caption"] = " ".join(values["caption"].split())
    cell = values["cell_size"]
    if values["wall_width"] is None:
        values["wall_width"] = cell / 10 * STYLES[values["style"]].wall_weight
    if values["margin"] is None:
        values["margin"] = cell
    names = frozenset(
        name for name, value in given.items() if value is not None and value is not False
    )
    units = (unit_of(given.get(name)) for name in ("cell_size", "wall_width", "margin"))
    unit = next((unit for unit in units if unit != "px"), "px")
    bare = frozenset(name for name in names if name in LENGTHS and not has_unit(given[name]))
    page = Page(*map(values.pop, ("page", "page_margin", "landscape", "title")))
    making = {name: values.pop(name) for name in Making._fields if name in values}
    return Look(**values, page=page, making=Making(**making, unit=unit, bare=bare), given=names)


def hex_code(color: Rgba) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)


def blend(color: Rgba, other: Rgba, share: float) -> Rgba:
    """Return the colour that lies `share` of the way from one colour to the other."""
    r, g, b, a = (round(x + share * (y - x)) for x, y in zip(color, other, strict=True))
    return r, g, b, a
