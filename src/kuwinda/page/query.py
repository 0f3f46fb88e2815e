"""Reads a request's options. Nothing here can name a file on the server."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..drawing.look import hex_code, make_look
from ..drawing.worksheet import UNUSED_LOOK
from ..errors import KuwindaError
from ..grids import GRIDS, Grid
from ..grids.tilings import Tiling
from ..limits import WEB_CELLS
from ..masks.drawn import Drawn
from ..masks.inputs import Upload
from ..masks.shapes import SHAPES, BuiltIn
from ..messages import Chosen, Message
from ..recipes.colors import Color
from ..recipes.maze_needs import (
    MASKS,
    NO_LOCKED_LEVEL,
    NO_LOGIC,
    NO_PHOTO,
    NO_SCENE,
    NO_WORKSHEET,
    SHAPE_OPTIONS,
)
from ..recipes.needs import Need
from ..recipes.options import ACTIVITIES, ENDS, ICONS, LOOK, OWN_ENDS, RECIPE, SIZE
from ..recipes.picture_values import FIGURE_NAMES, Artwork, Icon
from ..recipes.practice import PracticeValue
from ..recipes.quizzes import QuizValue
from ..recipes.recipe import Recipe, draft_recipe, make_recipe, unstated_width
from ..recipes.scenes import PITCHES, scene_size
from ..recipes.schema import Option, OptionTable, also_needing, no_such_option, options_in
from ..recipes.trails import TrailValue
from ..recipes.values import Choice, File, Integer, ValueType
from .forms import describe_forms
from .linked_maze import LinkedMaze
from .photos import photo_in, spaces_for

Pairs = list[tuple[str, str]]
OWN = "own"  # as `reveal`, it makes `cells` or the upload the figure and not the mask


# The grid whose array holds each grid's painted cells. A tiling's lie where squares would.
PAINTED_GRIDS = {
    name: grid if grid.in_rows else GRIDS["square"]
    for name, grid in GRIDS.items()
    if grid.in_rows or issubclass(grid, Tiling)
}


class Cells(ValueType):
    """A mask that fits in a link: its size, then the lengths of its runs in base 36.

    The runs go in row order, by turns out and in: `3x2.1.4.1` is `.##` over `##.`. Cells
    of a grid that is not square have its name in front, which tells where they lie.
    """

    name = "hidden"
    expected = Message("WIDTHxHEIGHT and then run lengths that add up to it, like 3x2.1.4.1")

    def parse(self, text: str) -> Drawn:
        grid = "|".join(PAINTED_GRIDS)
        found = re.fullmatch(rf"({grid})?(\d{{1,7}}x\d{{1,7}}(\.[0-9a-z]{{1,4}})+)", text)
        if not found:
            raise ValueError
        size, *runs = found[2].split(".")
        (width, height), lengths = map(int, size.split("x")), [int(run, 36) for run in runs]
        # A polar grid's array is up to three times its cells.
        if not 0 < sum(lengths) == width * height <= 4 * WEB_CELLS.most:
            raise ValueError
        cells = np.resize([False, True], len(lengths)).repeat(lengths).reshape(height, width)
        drawn = Drawn(cells, PAINTED_GRIDS[found[1] or "square"])
        if drawn.grid.shape != cells.shape:
            raise ValueError
        return drawn

    def check(self, value: Any) -> Any:
        return value


class Named(Choice):
    """One of the built-in shapes, whatever files the server has."""

    def __init__(self, *choices: str) -> None:
        super().__init__(*choices)
        self.expected = Message(
            "the name of a built-in shape, such as {name}", name=Chosen("heart")
        )

    def parse(self, text: str) -> str:
        return BuiltIn(super().parse(text))

    def check(self, value: Any) -> str:
        return BuiltIn(super().check(value))


class GivenIcon(Icon):
    """An icon as a name, an emoji or a PNG in the request itself, and never a file."""

    expected = Message("a name such as mouse, or an emoji")

    def parse(self, text: str) -> str:
        return BuiltIn(text)


class GivenArtwork(Artwork):
    """A picture as a name, an emoji or a PNG in the request itself, and never a file."""

    expected = Message("a name such as duck, or its emoji")

    def parse(self, text: str) -> str:
        return BuiltIn(text)


class GivenQuiz(QuizValue):
    """A quiz as sums or as lines in the request itself, and never a file."""

    def parse(self, text: str) -> str:
        return BuiltIn(text)


class GivenPractice(PracticeValue):
    """A worksheet's sums, words or rows in the request itself, and never a file."""

    def parse(self, text: str) -> str:
        return BuiltIn(text)


class GivenTrail(TrailValue):
    """A trail as text in the request itself, and never a file."""

    def parse(self, text: str) -> str:
        return BuiltIn(text)


class GivenPhoto(ValueType):
    """Any text, which says only that the request's body is a photo. It never names a file."""

    name = "hidden"
    expected = Message("the photo")

    def parse(self, text: str) -> str:
        return BuiltIn(OWN)

    def check(self, value: Any) -> Any:
        return value


def write_cells(drawn: Drawn) -> str:
    mask, name = drawn.cells, drawn.grid_type.name.replace("square", "")
    changes = np.flatnonzero(np.diff(mask.ravel(), prepend=False))
    runs = np.diff(changes, prepend=0, append=mask.size).tolist()
    size = f"{name}{mask.shape[1]}x{mask.shape[0]}"
    return ".".join([size, *(np.base_repr(n, 36).lower() for n in runs)])


def without_files(*tables: OptionTable) -> dict[str, Option]:
    options = (option for table in tables for option in table.values())
    return {
        option.name: option
        for option in options
        if not isinstance(getattr(option.type, "item", option.type), File)
    }


# The library tells this only once it knows that the name is not a file's.
PICTURES_NEED_A_LEVEL = Need.one_of(
    "level", why=Message("only a puzzle can draw its lines")
).only_for(*FIGURE_NAMES[len(SHAPES) :])
MAZE = {
    **without_files(RECIPE, ENDS, LOOK),
    **{name: SIZE[name]._replace(type=Integer(1, WEB_CELLS.most)) for name in SIZE},
    "mask": RECIPE["mask"]._replace(type=Named(*SHAPES), help="The outline."),
    **{name: LOOK[name]._replace(type=GivenIcon()) for name in ICONS},
    "trail": LOOK["trail"]._replace(type=GivenTrail()),
    "quiz": LOOK["quiz"]._replace(type=GivenQuiz()),
    "practice": RECIPE["practice"]._replace(type=GivenPractice()),
    "reveal": RECIPE["reveal"]._replace(
        type=Named(*FIGURE_NAMES, OWN), needs=(*RECIPE["reveal"].needs, PICTURES_NEED_A_LEVEL)
    ),
    "picture": RECIPE["picture"]._replace(type=GivenArtwork(), help="A picture to fill."),
    "photo": RECIPE["photo"]._replace(type=GivenPhoto(), help="The body is a photo to draw."),
    "cells": Option("cells", Cells(), "A mask of your own.", replaces=SHAPE_OPTIONS),
    "maze": Option("maze", LinkedMaze(), "A maze that was read from a file.", replaces=OWN_ENDS),
}
MAKING = {*SIZE, *RECIPE, "cells"} & MAZE.keys()  # all conflict with a maze that is already made
NO_LINKED_MAZE = Need.none_of("maze")
MAZE |= {name: MAZE[name]._replace(needs=(*MAZE[name].needs, NO_LINKED_MAZE)) for name in MAKING}
# The library warns of these or refuses them once it has a worksheet. The page must know sooner.
NOT_ON_A_WORKSHEET = {*SIZE, *ENDS, *ACTIVITIES, *UNUSED_LOOK, "cells"}
MAZE |= also_needing(NO_WORKSHEET, MAZE, but=MAZE.keys() - NOT_ON_A_WORKSHEET)
NOT_IN_A_SCENE = {*ENDS, "cells", "style", "outline", "distances", "wall_width"} - {"ends"}
MAZE |= also_needing(NO_SCENE, MAZE, but=MAZE.keys() - NOT_IN_A_SCENE)
NOT_WITH_LOGIC = {*NOT_IN_A_SCENE, *ACTIVITIES, *ICONS, "labels"}
MAZE |= also_needing(NO_LOGIC, MAZE, but=MAZE.keys() - NOT_WITH_LOGIC)
MAZE |= also_needing(NO_PHOTO, MAZE, but=MAZE.keys() - NOT_WITH_LOGIC)
NOT_WITH_LOCKS = {*ENDS, *ACTIVITIES} - {"ends"}
MAZE |= also_needing(NO_LOCKED_LEVEL, MAZE, but=MAZE.keys() - NOT_WITH_LOCKS)


def read(options: OptionTable, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Parse a query's pairs. An empty value counts as left out, as a form sends it."""
    given: dict[str, Any] = {}
    for name, text in pairs:
        if name not in options:
            raise no_such_option(name, options)
        if text:
            value = options[name].parse(text)
            is_list = hasattr(options[name].type, "item")  # which grows as its name is repeated
            given[name] = [*given.get(name, []), *value] if is_list else value
    return given


def recipe_from(
    given: dict[str, Any], upload: bytes | None, check_limits: Callable[[Grid], None]
) -> Recipe:
    options = options_in(RECIPE, given)
    width, height = given.get("width"), given.get("height")
    if "photo" in options:
        if "cells" in given:
            raise KuwindaError(NO_PHOTO.refusal("cells", given) or "", "cells")
        options |= {"photo": photo_in(upload), "spaces": spaces_for(given)}
        return make_recipe(width, height, check_limits=check_limits, **options)
    masks = [mask for mask in (options.get("mask"), given.get("cells")) if mask is not None]
    if upload is not None:
        masks.append(Upload(Message("the upload"), upload))
    if len(masks) > 1:
        raise KuwindaError("give one of `mask`, `cells` and an uploaded file", "mask")
    if options.get("reveal") == OWN:
        options.update(reveal=own_figure(masks), mask=None)
    elif masks:
        options["mask"] = masks[0]
    if "scene" in options and width is None and height is None:
        width, height = size_of_scene(given)
    if width is None:
        width = unstated_width(options)
    if width is None and height and options.keys().isdisjoint(("scene", "logic")):
        # The shape's own proportions give the width.
        across, down = draft_recipe(options).recipe.grid.dimensions
        width = max(1, round(height * across / down))
    return make_recipe(width, height, check_limits=check_limits, **options)


def size_of_scene(given: dict[str, Any]) -> tuple[int, int]:
    """The size that fills the paper. A level that is too high is the recipe's to refuse."""
    level = given.get("level")
    paper = {name: given[name] for name in given.keys() & {"page", "page_margin", "landscape"}}
    return scene_size(level if level in PITCHES else None, make_look(paper).page.room)


def own_figure(masks: list[Any]) -> Any:
    if not masks:
        raise KuwindaError(
            "`reveal` has no picture of yours to draw; upload or paint a shape first", "reveal"
        )
    return masks[0]


def describe(options: OptionTable) -> list[dict[str, Any]]:
    """What the page needs to build a control for each option."""
    return [
        {
            "name": option.name,
            "kind": option.type.name,
            "default": hex_code(option.check(None))
            if isinstance(option.type, Color)
            else option.default,
            "choices": getattr(option.type, "choices", None),
            "forms": describe_forms(option.name),
            "group": option.group.name.lower(),
            "needs_ends": option.needs_ends,
            "hides_cells": option.hides_cells,
            "replaces": _in_a_link(*option.replaces),
        }
        for option in options.values()
    ]


def _in_a_link(*names: str) -> list[str]:
    """These options' names in a link, where `cells` is a mask too."""
    return [*names, *["cells"] * ("mask" in names)]


LINK_MASKS = _in_a_link(*MASKS, "picture")
ROUND_GRIDS = [name for name, grid in GRIDS.items() if grid.round]
FOLDED_GRIDS = [name for name, grid in GRIDS.items() if grid.folds]
TILED_GRIDS = [name for name, grid in GRIDS.items() if grid.rectilinear]
