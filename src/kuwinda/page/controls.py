"""What the page builds its controls from: the options, the formats and the starting points."""

from ..errors import is_installed
from ..formats import FORMATS
from ..masks.subjects import SUBJECTS
from ..recipes.maze_needs import FIGURES
from ..recipes.options import ACTIVITIES, LOOK
from . import query
from .books import CLASS_LIST, book_options
from .handlers import Request, Response, as_json
from .sheets import SHEET_ONLY
from .starts import STARTS

# A file cannot be named on the page, and `SHEET_ONLY` serves a single sheet too.
NOT_IN_THE_FORM = "cover_art", "section_openers", *SHEET_ONLY


def _format_options(suffix: str) -> list[str]:
    """The options that a format takes here. DXF cuts out shapes only with Shapely."""
    names = [*FORMATS[suffix].options, *(SHEET_ONLY if suffix == "pdf" else ())]
    if suffix == "dxf" and not is_installed("shapely"):
        return [name for name in names if name not in ("wall_width", "marble", "base_plate")]
    return names


def options(request: Request) -> Response:
    from ..books.options import BOOK_ONLY

    book = {**book_options(), "pupils": CLASS_LIST}
    names = [name for name in (*BOOK_ONLY, "cover") if name not in NOT_IN_THE_FORM]
    return as_json(
        {
            "maze": query.describe({**query.MAZE, **SHEET_ONLY}),
            "look": [*query.without_files(LOOK), *SHEET_ONLY],
            "book": query.describe({name: book[name] for name in names}),
            "masks": query.LINK_MASKS,
            "subjects": {subject: [*names] for subject, names in SUBJECTS.items()},
            "activities": [*ACTIVITIES],
            "figures": FIGURES,
            "starts": {name: start.options for name, start in STARTS.items()},
            "round_grids": query.ROUND_GRIDS,
            "tiled_grids": query.TILED_GRIDS,
            "photos": is_installed("PIL"),
            "formats": {
                suffix: {
                    "options": _format_options(suffix),
                    "tiled": format.tiled,
                    "ready": all(map(is_installed, format.needs)),
                }
                for suffix, format in FORMATS.items()
            },
        }
    )
