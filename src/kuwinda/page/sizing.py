"""Works out a size for a shape, a word, a scene, a photo or an activity, if none is given."""

from math import sqrt
from typing import Any

from ..activities.activity import ActivityOptions
from ..activities.sizes import A4_AREA, Suited, suitable_maze
from ..drawing.look import make_look
from ..errors import collecting_warnings
from ..grids import GRIDS
from ..limits import WEB_CELLS
from ..masks.file_types import PNG_ADDRESS
from ..recipes.maze_needs import SHAPE_OPTIONS
from ..recipes.options import ACTIVITIES, LOOK, RECIPE
from ..recipes.recipe import draft_recipe, make_recipe
from ..recipes.schema import Option, options_in
from ..recipes.values import Integer
from . import query
from .handlers import SHORT_WORD, NeedsWorker, Request, Response, as_json
from .photos import finest_width

FIT = {
    **query.MAZE,
    "count": Option(
        "count", Integer(1, WEB_CELLS.most), "About how many cells a shape is to have."
    ),
}
A4 = LOOK["page"].check("a4")
FEWEST_CELLS = 160  # with fewer, a shape is a blob
TRIAL_WIDTH = 30
CELLS_TO_ASK = 36  # for each question, at which the way through nearly always asks them all
SMALLER_TEXT = 0.6  # of the size that suits a child, at the least
PICTURE_SHARE = 0.6  # of the cells asked for, since a picture fills only a part of its page
MOST_PICTURE_CELLS = 3000
PAGE_SHARE = 0.92  # of the space within the margins, which leaves room for the arrows


def fit(request: Request) -> Response:
    """Respond with the options that suit the outline, as a link has them."""
    given = query.read(FIT, request.pairs)
    if "photo" in given:
        if request.quick_only:
            raise NeedsWorker
        return as_json({"fit": {"width": str(finest_width(given, request.upload))}})
    if "scene" in given:
        width, height = query.size_of_scene(given)
        return as_json({"fit": {"width": str(width), "height": str(height)}})
    if given.keys() & ACTIVITIES.keys():
        suited = _suited(given)
        if not given.keys() & set(SHAPE_OPTIONS):
            return as_json({"fit": _activity_options(suited, given)})
        given["count"] = GRIDS[given.get("grid", "square")](
            suited.width, suited.height or suited.width
        ).count
    if "picture" in given:
        if request.quick_only and given["picture"].startswith(PNG_ADDRESS):
            raise NeedsWorker
        return as_json({"fit": {"width": str(_picture_width(given))}})
    if "mask" in given:
        return as_json({"fit": {"width": str(_shape_width(given))}})
    name = "reveal_text" if "reveal_text" in given else "mask_text"
    if request.quick_only and len(given.get(name, "")) > SHORT_WORD:
        raise NeedsWorker
    return as_json({"fit": _word_options(name, given)})


def _suited(given: dict[str, Any]) -> Suited:
    """The plain maze that suits the activity on this paper."""
    look = make_look(options_in(LOOK, given))
    across, down = sorted(look.page.size, reverse=look.page.landscape)
    area = across * A4_AREA[0] / A4[0], down * A4_AREA[1] / A4[1]
    activity, grid = ActivityOptions.among(given), given.get("grid", "square")
    woven = bool(given.get("weave"))
    suited = suitable_maze(activity, grid, area, woven=woven)
    if "quiz" in activity and (rows := activity["quiz"].rows):
        # Long questions get a maze too small to ask them all, unless their text may shrink.
        roomier = area[0] / SMALLER_TEXT, area[1] / SMALLER_TEXT
        for width in range(
            suited.width, suitable_maze(activity, grid, roomier, woven=woven).width + 1
        ):
            larger = GRIDS[grid].fitting(width, area[1] / area[0])
            if larger.count >= CELLS_TO_ASK * len(rows):
                return suited._replace(
                    width=width, height=suited.height and max(2, larger.dimensions[1])
                )
    return suited


def _activity_options(suited: Suited, given: dict[str, Any]) -> dict[str, str]:
    braid = 0 if "level" in given else suited.braid
    options = {"width": suited.width, "height": suited.height, "braid": braid}
    return {name: str(value) for name, value in options.items() if value}


def _shape_width(given: dict[str, Any]) -> int:
    """The width at which a built-in shape has about as many cells as are wanted."""
    with collecting_warnings():
        cells = make_recipe(TRIAL_WIDTH, **options_in(RECIPE, given)).cells
    assert cells is not None
    return round(TRIAL_WIDTH * sqrt(max(given.get("count", 0), FEWEST_CELLS) / cells.sum()))


def _picture_width(given: dict[str, Any]) -> int:
    """The width at which a picture has about as many cells as are wanted."""
    from ..masks.art.finding import width_for_cells

    draft = draft_recipe(options_in(RECIPE, given))
    wanted = PICTURE_SHARE * min(max(given.get("count", 0), FEWEST_CELLS), MOST_PICTURE_CELLS)
    return width_for_cells(draft.shape.art, type(draft.recipe.grid.plan), wanted)


def _word_options(name: str, given: dict[str, Any]) -> dict[str, str]:
    """The line breaks, the width and the way of the paper at which a word's cells suit a pencil."""
    from ..books.word_layout import fit_word

    look, text = make_look(options_in(LOOK, given)), query.MAZE[name].check(given.get(name, ""))
    across, down = (PAGE_SHARE * (side - 1.5 * look.page.margin) for side in sorted(look.page.size))
    ways = [given["landscape"]] if "landscape" in given else [False, True]
    areas = [(down, across) if is_landscape else (across, down) for is_landscape in ways]
    grid_type = GRIDS[given.get("grid", "square")]
    joining = {"islands": "letters"} if name == "mask_text" else {}
    best = fit_word(text, None, grid_type, areas, name, whole_disc=False, **joining)
    options = {name: best.text, "width": str(best.width), "landscape": "true" * ways[best.sideways]}
    return options | joining
