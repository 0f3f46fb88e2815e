"""The value of `photo`, and the grid that a photo's maze is carved on."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import KuwindaError, warn
from ..grids import GRIDS, Grid
from ..grids.grid import ByteArray
from ..limits import PHOTO_CELLS
from ..masks.file_types import PNG_ADDRESS
from ..masks.shapes import BuiltIn
from ..messages import Message
from .scenes import A4_ROOM
from .values import File

if TYPE_CHECKING:
    from ..masks.photo import Photo

MILLIMETRE = 72 / 25.4  # points
CLEAR = 1.24  # millimetres that a passage keeps on the page that its size was chosen for
# Millimetres to a cell size on the Voronoi grid, and between two cells' middles on any other.
VORONOI_CELL, OTHER_PITCH = 2.15, 2.5
FRAME = 3  # cell sizes round the maze, for its arrows
LEAST_SIDE = 8

Spaces = Sequence[
    tuple[float, float]
]  # the points across and down, for each way that a page may lie
A4_SPACES = A4_ROOM, A4_ROOM[::-1]


class PhotoFile(File):
    """A file, or a PNG as a `data:` address. Text that is marked `BuiltIn` never names a file."""

    name = "photo"
    expected = Message("a photo's file, such as a JPEG or a PNG")

    def check(self, value: Any) -> Any:
        if isinstance(value, str) and value.startswith(PNG_ADDRESS):
            return value
        if isinstance(value, BuiltIn):
            raise ValueError
        return Path(value)


def _cell_size(grid: str) -> float:
    """In millimetres."""
    return VORONOI_CELL if grid == "voronoi" else OTHER_PITCH / GRIDS[grid](4, 4).pitch


def photo_width(grey: ByteArray, grid: str, room: tuple[float, float]) -> int:
    """The width of the finest maze of a photo that fits so many points across and down."""
    across, down = (length / MILLIMETRE / _cell_size(grid) - 2 * FRAME for length in room)
    height, width = grey.shape
    across = min(across, down if GRIDS[grid].round else (down - 1) * width / height)
    sample = GRIDS[grid](LEAST_SIDE, LEAST_SIDE).extent[0]
    per_cell = GRIDS[grid](LEAST_SIDE + 2, LEAST_SIDE + 2).extent[0] - sample
    return max(LEAST_SIDE, LEAST_SIDE + int(2 * (across - sample) / per_cell))


def photo_grid(
    grey: ByteArray, name: str, width: int | None, height: int | None, spaces: Spaces
) -> Grid:
    """The grid for a photo. A Voronoi one is yet to get its cells from `laid_on`."""
    aspect = grey.shape[0] / grey.shape[1]
    width = width or (
        ceil(height / aspect) if height else max(photo_width(grey, name, room) for room in spaces)
    )
    PHOTO_CELLS.check(width * (height or ceil(width * aspect)), "width")
    grid = GRIDS[name](width, height) if height else GRIDS[name].fitting(width, aspect)
    if min(grid.dimensions) < LEAST_SIDE and not grid.round:
        raise KuwindaError(
            "a photo needs at least {least} cells each way, and this has {size};"
            " crop it, or try a larger maze",
            "photo",
            least=LEAST_SIDE,
            size=grid.size,
        )
    return grid


def photo_on(darkness: ByteArray, grid: Grid) -> "Photo":
    from ..masks.photo import Photo

    return Photo(darkness, CLEAR / _cell_size(grid.name))


def laid_on(grey: ByteArray, grid: Grid) -> tuple[Grid, "Photo"]:
    from ..grids.voronoi import Voronoi
    from ..masks.photo.sites import sites_for
    from ..masks.photo.tones import darkness_of

    if grey.shape[1] < 2 * grid.extent[0]:
        warn("the photo is only {pixels} pixels wide, so its maze is blurred", pixels=grey.shape[1])
    photo = photo_on(darkness_of(grey, grid.extent), grid)
    if isinstance(grid, Voronoi):
        grid = Voronoi.from_sites(sites_for(photo, *grid.dimensions), *grid.dimensions)
    return grid, photo
