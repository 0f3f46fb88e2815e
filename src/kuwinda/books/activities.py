"""Chooses mazes that suit a book's activities: small enough to read, and long enough to hold them.

A seed must keep its book, so no number here may change.
"""

from math import sqrt

from ..activities.activity import ActivityOptions
from ..activities.sizes import CELLS_PER_ITEM, SMALLEST_TEXT, suitable_maze, widest_texts
from ..drawing.items import FILL
from ..drawing.lettering import set_in_circle
from ..drawing.look import Look
from ..drawing.walls import side_counts
from ..grids import Grid, make_grid
from ..recipes.options import RECIPE
from ..recipes.recipe import Draft, RecipeOptions, draft_recipe
from ..recipes.schema import non_defaults
from .word_layout import Area

# The radius that each style leaves free in a cell, as a share of the distance between two cells.
FREE_RADII = {"lines": 0.41, "rounded": 0.35, "sketch": 0.36, "tubes": 0.29, "organic": 0.27}
ROAD_RADIUS = 0.23  # of tubes on a hex grid
WOVEN_RADIUS = 0.22
OUTLINE_SHARE = 0.85  # of that, where a smooth outline cuts into cells
ICON_RADIUS, KEY_RADIUS = 6, 9  # points; a key must show its shape
INSTRUCTION, BOXES = 50, 60  # points below a maze
ARROWS = 1  # cells across and down that the area has not allowed for


def suited_draft(draft: Draft, activity: ActivityOptions, look: Look, area: Area) -> Draft:
    """Resize a puzzle for its activity. A level or a shape keeps its size if that will do."""
    grid, options = draft.recipe.grid, draft.recipe.options
    given = {name: getattr(options, name) for name in non_defaults(RECIPE, options._asdict())}
    given["seed"] = draft.recipe.seed
    trail = activity.get("trail")
    has_boxes = bool(trail and trail.kind == "word")
    area = area[0], max(1, area[1] - INSTRUCTION * (not look.caption) - BOXES * has_boxes)
    suited = suitable_maze(activity, grid.name, area, woven=bool(options.weave))
    if suited.braid and not draft.recipe.designed:
        given.setdefault("braid", suited.braid)
    if draft.shape is None and not options.level and grid.floors == 1:
        grid = make_grid(grid.name, suited.width, suited.height or suited.width)

    cell = _least_cell(activity, look, grid, options)
    fitting = min(
        (room / cell - ARROWS) / side for room, side in zip(area, grid.extent, strict=True)
    )
    needed = sqrt(CELLS_PER_ITEM * len(trail.items) / grid.count) if trail else 0
    scale = min(max(1, needed), fitting)
    width, height = (max(3, int(side * scale)) for side in grid.dimensions)
    if grid.one_size:
        return draft_recipe({**given, "width": height}, draft.shape)
    size = {"width": width, "height": height if draft.shape is None else None}
    return draft_recipe({**given, **size}, draft.shape, may_grow=True)


def _least_cell(activity: ActivityOptions, look: Look, grid: Grid, options: RecipeOptions) -> float:
    """Estimate the smallest cell, in points, at which the activity can be read."""
    is_road = look.style == "tubes" and side_counts(grid) == {6}
    free = ROAD_RADIUS if is_road else WOVEN_RADIUS if options.weave else FREE_RADII[look.style]
    if options.picture or look.outline == "smooth":
        free *= OUTLINE_SHARE
    texts = widest_texts(activity)
    radii = (SMALLEST_TEXT * set_in_circle(text, look.font).radius for text in texts)
    radius = max(radii, default=KEY_RADIUS if "keys" in activity else ICON_RADIUS)
    return radius / (FILL * free * grid.pitch)
