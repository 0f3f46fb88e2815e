"""What `web/maze/answers.js` is told when the site is built, to answer for a plain maze."""

import json
from itertools import product
from typing import Any
from urllib.parse import parse_qsl

from ..drawing.placing import MIN_PENCIL_CELL, warn_if_cramped
from ..errors import collecting_warnings
from ..languages import LANGUAGES
from ..limits import WEB_CELLS
from ..recipes.recipe import USUAL_SIZE
from .handlers import Handler, Request, board, view
from .sheets import sheet
from .wording import for_page

EXTRAS = {"ends": "ends=true", "solution": "solution=true", "start": "start=0,0&finish=0,1"}
MILLIMETRE = 72 / 25.4  # in points


def _sample(handler: Handler, *extras: str) -> dict[str, Any]:
    pairs = parse_qsl("&".join(["width=2&height=1&seed=0", *(EXTRAS[name] for name in extras)]))
    return dict(json.loads(handler(Request(pairs)).body))


def _cramped(is_wide: bool) -> dict[str, str]:
    """The warning that cells are too small, in each language, with `{size}` for their size."""
    with collecting_warnings() as warnings:
        warn_if_cramped(MILLIMETRE, is_wide)
    return {
        code: text.replace("1.0", "{size}") for code, text in (for_page(*warnings) or {}).items()
    }


def plain_facts() -> dict[str, Any]:
    """Return the limits, the wording, and a tiny maze's answers, whose other fields any maze has.

    `views` has an answer for each set of `EXTRAS`, by their names with commas between.
    """
    sets = ([*filter(None, names)] for names in product(*(("", name) for name in EXTRAS)))
    return {
        "most_cells": WEB_CELLS.most,
        "usual_size": USUAL_SIZE,
        "languages": [*LANGUAGES],
        "views": {",".join(names): _sample(view, *names) | {"svg": ""} for names in sets},
        "board": _sample(board),
        "sheet": _sample(sheet) | {"svg": ""},
        "pencil_cell": MIN_PENCIL_CELL,
        "cramped": {"wide": _cramped(True), "tall": _cramped(False)},
    }
