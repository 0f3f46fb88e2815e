"""Tells the page which options and formats a maze can have. The page has no such rules itself.

The page asks with the options of `BEARING` alone. A value that is none of its option's choices
may be any text, since a need asks only whether it is given.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import is_installed
from ..formats import FORMATS
from ..messages import Message
from ..recipes.maze_needs import DESIGNS, MASKS, PATTERNS
from ..recipes.options import ACTIVITIES, LOOK, PUZZLES
from ..recipes.recipe import ILLUSTRATED
from ..recipes.schema import Option, OptionTable, unmet_needs
from . import query
from .handlers import Request, Response, as_json
from .sheets import SHEET_ONLY
from .wording import for_page

Texts = dict[str, str]

GIVEN = "given"  # stands for any value
DEFAULTS = {name: row.default for name, row in query.MAZE.items() if isinstance(row.default, str)}
BEARING = {
    *("ends", "invert_mask", "weave", "wrap", "cells", *ACTIVITIES),
    *(name for name, row in query.MAZE.items() if any(need.when for need in row.needs)),
    *(
        name
        for row in query.MAZE.values()
        for need in row.needs
        for name in (*need.wanted, *need.barred)
    ),
}
PLAIN_MAZES: tuple[Texts, ...] = {}, {"ends": "true"}  # all that a plain maze has of those


def needs(request: Request) -> Response:
    return as_json(verdict(dict(request.pairs)))


def verdict(texts: Texts) -> dict[str, Any]:
    """Say what goes with these options, in the fields of `Verdict` in `web/page/table.d.ts`."""
    from ..books.options import BOOK_ONLY

    given = _as_in_a_recipe(texts)
    unmet = _unmet(query.MAZE, given)
    kept = {name: text for name, text in given.items() if name not in unmet}
    formats = _formats(kept)
    has_own_ends = _has_own_ends(kept)
    book = {**query.MAZE, "difficulty": BOOK_ONLY["difficulty"]}
    return {
        "unmet": {name: for_page(reason) for name, reason in unmet.items()},
        "unused": [
            *(name for name, row in query.MAZE.items() if _refusal(_offered(row), GIVEN, kept)),
            *_pointless(kept, formats, has_own_ends),
        ],
        "barred_choices": {
            name: [
                choice for choice in getattr(row.type, "choices", ()) if _refusal(row, choice, kept)
            ]
            for name, row in query.MAZE.items()
            if any(need.when for need in row.needs)
        }
        | {"level": _barred_levels(kept)},
        "has_own_ends": has_own_ends,
        "formats": formats,
        "book": {
            "plain": [*_unmet(book, {name: given[name] for name in given.keys() - {"level"}})],
            "levelled": [*_unmet(book, given | {"level": GIVEN})],
        },
    }


def _barred_levels(kept: Texts) -> list[str]:
    """The levels that would put a scene, a logic maze or a hidden picture aside. "" is none."""
    return [
        choice
        for choice in ("", *map(str, getattr(query.MAZE["level"].type, "choices", ())))
        if any(
            _refusal(query.MAZE[name], kept[name], kept | {"level": choice or None})
            for name in kept.keys() & {*ILLUSTRATED, "reveal"}
        )
    ]


def _as_in_a_recipe(texts: Texts) -> Texts:
    """Turn `cells` into the mask, and the mask into the figure where that is to draw it."""
    given = dict(texts)
    if given.pop("cells", None):
        given["mask"] = GIVEN
    if given.get("reveal") == query.OWN and "mask" in given:
        given["reveal"] = given.pop("mask")
    return given


def _refusal(row: Option, text: str, others: Mapping[str, str | None]) -> Message | None:
    return unmet_needs({row.name: row}, {**DEFAULTS, **others, row.name: text}).get(row.name)


def _offered(row: Option) -> Option:
    """The row without its needs against what it would replace, which do not stop its choice."""
    needs = (need for need in row.needs if need.wanted or need.barred.keys() - {*row.replaces})
    return row._replace(needs=tuple(needs))


def _unmet(rows: OptionTable, given: Texts) -> dict[str, Message]:
    """The options to leave out of a request. One that is left out rules out no other."""
    unmet: dict[str, Message] = {}
    for _ in rows:
        kept = {name: text for name, text in given.items() if name not in unmet}
        reasons = {
            name: _refusal(row, given[name], kept)
            if name in given
            else _refusal(_offered(row), GIVEN, kept)
            for name, row in rows.items()
        }
        before, unmet = unmet, {name: reason for name, reason in reasons.items() if reason}
        if before.keys() == unmet.keys():
            break
    return unmet


def _has_own_ends(kept: Texts) -> bool:
    """Whether the maze has ends whatever the switch says, as puzzles and joined letters do."""
    is_chain = kept.get("islands") in ("chain", "letters") and "invert_mask" not in kept
    puzzles = *DESIGNS, *PATTERNS, *ACTIVITIES, *PUZZLES, "scene", "photo"
    return is_chain or any(name in kept for name in puzzles)


def _grid_and_wrap(kept: Texts) -> tuple[str, str]:
    if "maze" in kept:  # whose text begins with both
        grid, _, wrap = kept["maze"].partition("-")
        return grid, wrap
    return "hex" if "scene" in kept else kept.get("grid", "square"), kept.get("wrap", "")


def _formats(kept: Texts) -> list[str]:
    """The formats that can hold the maze."""
    (grid, wrap), is_woven = _grid_and_wrap(kept), "weave" in kept

    def holds(suffix: str) -> bool:
        if "practice" in kept:  # which needs a format that can show questions
            return "quiz" in FORMATS[suffix].options
        if kept.keys() & {"logic", "photo"}:  # whose plain walls are not the puzzle
            return "caption" in FORMATS[suffix].options or suffix == "json"
        if FORMATS[suffix].tiled:
            return grid in query.TILED_GRIDS and not is_woven and not wrap
        return "wall_height" not in FORMATS[suffix].options or not (is_woven or wrap == "both")

    return [*filter(holds, FORMATS)]


def format_options(suffix: str) -> list[str]:
    """The options that a format takes here. DXF cuts out shapes only with Shapely."""
    names = [*FORMATS[suffix].options, *(SHEET_ONLY if suffix == "pdf" else ())]
    if suffix == "dxf" and not is_installed("shapely"):
        cutting = "wall_width", "marble", "base_plate", "cut_passages"
        return [name for name in names if name not in cutting]
    return names


def is_ready(suffix: str) -> bool:
    return all(map(is_installed, FORMATS[suffix].needs))


def _pointless(kept: Texts, formats: list[str], has_own_ends: bool) -> Iterable[str]:
    """The options of a look that would make no difference to any file on offer."""
    grid, wrap = _grid_and_wrap(kept)
    taken = {name for suffix in filter(is_ready, formats) for name in format_options(suffix)}
    yield from (name for name in query.without_files(LOOK) if name not in {*taken, "solution"})
    if wrap or grid in query.FOLDED_GRIDS or "weave" in kept:  # a marble needs a flat tray
        yield "marble"
    if not (has_own_ends or "ends" in kept):
        yield "solution_color"
    if "scene" in kept:  # whose characters are always labelled and in its own colours
        yield from ("labels", "color_icons")
    has_even_edge = grid in (*query.TILED_GRIDS, *query.ROUND_GRIDS, *query.FOLDED_GRIDS)
    if kept.keys() & {"maze", "picture"} or (has_even_edge and not kept.keys() & {*MASKS}):
        yield "outline"
