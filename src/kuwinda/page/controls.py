"""What the page builds its controls from: the options, the formats and the kinds of maze."""

from ..errors import is_installed
from ..formats import FORMATS
from ..limits import ART_PIXELS, PHOTO_BYTES
from ..masks.subjects import SUBJECTS
from ..recipes.maze_needs import FIGURES, LETTERS
from ..recipes.options import ACTIVITIES, LOOK
from ..recipes.recipe import ILLUSTRATED
from . import needs, query
from .books import CLASS_LIST, book_options
from .handlers import Request, Response, as_json
from .kinds import describe_kinds
from .sheets import SHEET_ONLY
from .thumbnails import PICKERS

# A file cannot be named on the page, and `SHEET_ONLY` serves a single sheet too.
NOT_IN_THE_FORM = "cover_art", "section_openers", *SHEET_ONLY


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
            "illustrated": ILLUSTRATED,
            "kinds": describe_kinds(),
            "pickers": PICKERS,
            "word_joins": LETTERS.when,
            "bearing": sorted(needs.BEARING),
            # These come ready, so that a plain maze needs no other request.
            "verdicts": [(texts, needs.verdict(texts)) for texts in needs.PLAIN_MAZES],
            "round_grids": query.ROUND_GRIDS,
            "folded_grids": query.FOLDED_GRIDS,
            "photos": is_installed("PIL"),
            "photo_limits": {"bytes": PHOTO_BYTES.most, "pixels": ART_PIXELS.most},
            "formats": {
                suffix: {
                    "options": needs.format_options(suffix),
                    "ready": needs.is_ready(suffix),
                }
                for suffix in FORMATS
            },
        }
    )
