"""How much of a sheet a photo's maze may have, and which way up the sheet lies."""

from ...analysis.layout import Layout
from ...errors import warn
from ...recipes.photos import CLEAR, MILLIMETRE, Spaces
from ..look import Look

TITLE, CAPTION = 46, 42  # points that each takes, on one line


def spaces_on(look: Look) -> Spaces:
    """The points across and down, for each way that the page may lie."""
    ways = [True] if look.page.landscape else [False, True]
    taken = TITLE * bool(look.page.title) + CAPTION * bool(look.caption)
    spaces = (look.page._replace(landscape=way).room for way in ways)
    return [(across, down - taken) for across, down in spaces]


def turned_for(layout: Layout, look: Look) -> Look:
    """Turn the page for a wide photo."""
    across, down = layout.grid.extent
    upright, *turned = (min(room[0] / across, room[1] / down) for room in spaces_on(look))
    is_better = bool(turned) and turned[0] > upright + 0.1
    return look._replace(page=look.page._replace(landscape=True)) if is_better else look


def warn_if_narrow(layout: Layout, cell: float) -> None:
    """Warn if a photo's passages are too narrow for a pencil, at so many points to a cell size."""
    assert layout.photo
    if (clear := layout.photo.clear * cell / MILLIMETRE) < 1.2:
        warn(
            "the photo's passages are {width:.1f} mm wide, and a pencil needs 1.2 mm;"
            " try size {size}, or a larger `page`",
            width=int(10 * clear) / 10,
            size=int(layout.grid.dimensions[0] * clear / CLEAR) - 1,
        )
