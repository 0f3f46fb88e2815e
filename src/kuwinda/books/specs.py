"""Decides each puzzle's recipe, size and look from its section's options.

A seed must keep its book, so no number here may change: each one helps to decide a maze's size.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from math import ceil, inf, pi, sqrt
from operator import truediv
from typing import Any, NamedTuple, TypeVar

from ..activities.activity import ActivityOptions
from ..drawing.look import Look, make_look
from ..drawing.seams import SMALL
from ..drawing.walls import side_counts
from ..errors import warn
from ..grids import GRIDS, Grid
from ..masks.shapes import Shape, is_built_in
from ..recipes.maze_needs import DESIGNS, PATTERNS, SHAPE_OPTIONS
from ..recipes.options import RECIPE
from ..recipes.picture_values import Artwork, MaskSource
from ..recipes.recipe import Draft, RecipeOptions, draft_recipe
from ..recipes.scenes import scene_size
from ..recipes.schema import unmet_needs
from . import binding
from .options import LEVEL, SIZE, BookOptions, SectionOptions
from .word_layout import MM, PENCIL_CELL, Area, fit_word

Size = tuple[int | None, int | None]  # a width and a height in cells; None leaves it to the recipe
Value = TypeVar("Value")

# The size for a level. The number of cells grows by the same factor from each level to the next.
FEWEST_CELLS, MOST_CELLS = 6 * 8, 30 * 40  # at levels 1 and 5
LEVEL_STEPS = 4  # from level 1 to level 5, which fills a page, so level 6 is no larger
SHAPE_ALLOWANCE = 1.4  # times `MOST_CELLS` for a shape's grid, since the shape fills only a part
SMALLEST_CELL = 4 * MM  # a small page gets fewer cells, so that none is smaller than this
RECOGNISABLE = 0.55  # the least share of its usual width at which a shape can be recognised
DRAWN_CELLS = 40 * 40  # the usual size of a mask given cell by cell, which states none

# The size in square cells with no level, for a puzzle that has a page to itself.
PORTRAIT_SIZE, LANDSCAPE_SIZE, SHAPE_SIZE = (20, 26), (26, 20), (30, 30)
SHRINK_POWER = -1 / 3  # with n puzzles to a page, each side is multiplied by n to this power

# A picture is sized by its own cells: so many with no level, and at most so many at level 5.
PICTURE_CELLS, MOST_PICTURE_CELLS = 300, 900
PICTURE_SHARE = 0.45  # of the square round it that a picture's cells fill

# A hidden picture is as many pencil-sized cells wide as fit, within these bounds.
NARROWEST_FIGURE, WIDEST_FIGURE = 24, 52
NARROWEST_SKETCH = 46  # below which a line drawing is hard to name

# The shares of its area's width and height that a maze may fill.
FLOOR_SHARE = 0.85  # of a floor's part of the page, whose rest is for its name and the gaps
PLAIN_SHARES = 0.92, 0.92  # the rest is for the margin and the arrows
BADGE_SHARES = 0.76, 0.76  # with icons or labels beside the ends
WORD_BADGE_SHARES = 0.81, 0.68  # the same for a word, which is wide and low

LEAST_ONE_SIZE = 2  # rings, or cells along a cube's edge
SAMPLE_SIZE = 100, 100  # of a grid that is measured for the proportions of its cells


class PuzzleSpec(NamedTuple):
    """All that is decided about a puzzle before its maze is carved."""

    draft: Draft
    ends_rule: str
    activity: ActivityOptions
    look: Look
    sideways: bool  # its page lies the other way

    @property
    def is_designed(self) -> bool:
        recipe = self.draft.recipe
        has_design = any(getattr(recipe.options, name) is not None for name in DESIGNS)
        has_pattern = any(getattr(recipe.options, name) for name in PATTERNS)
        return has_design or has_pattern or bool(recipe.puzzle or recipe.options.scene)


class PuzzlePlanner:
    """Makes the `PuzzleSpec` for each of a section's `count` puzzles.

    Puzzles that are alike share a draft, and each outline is read once for all of its sizes.
    `areas` is as `fit_word` takes it. With `fits_words`, words are sized and joined for a pencil.
    With `fills`, a plain maze with no size takes the proportions of its area, and a mask given
    cell by cell is sized by its level as a built-in shape is. With `keeps_size`, a maze with a
    size or a shape is as large as it would be outside a book. The `optional` options are left out,
    and not refused, if no puzzle can use them.
    """

    def __init__(
        self,
        section: SectionOptions,
        count: int,
        book: BookOptions,
        page: Look,
        areas: list[Area],
        *,
        fits_words: bool,
        fills: bool,
        keeps_size: bool,
        optional: Collection[str] = (),
    ) -> None:
        self.section, self.count, self.book, self.page = section, count, book, page
        self.areas, self.fits_words, self.fills = areas, fits_words, fills
        self.keeps_size = keeps_size
        self._drafts: dict[Any, tuple[Draft, bool]] = {}
        self._shapes: dict[Any, Any] = {}
        self._looks: dict[Any, tuple[Look, ActivityOptions]] = {}
        self._enlarged: list[tuple[str, str]] = []  # sizes that were asked for, and those used
        mixes = {_positions(section.recipe_lists, index): index for index in range(count)}.values()
        unused = [set(unmet_needs(RECIPE, self._recipe_values(index))) for index in mixes]
        # These stay in, for the recipe to refuse.
        self._never_used = set.intersection(*unused).difference(optional)

    def spec(self, index: int) -> PuzzleSpec:
        """The spec of the puzzle at this position in the section."""
        look, activity = self._look_and_activity(index)
        level, size = self._level(index), self._requested_size(index)
        suits_activity = activity and not size[0]
        needs = look.has_badges, id(look) if suits_activity else None
        key = _positions(self.section.recipe_lists, index), level, size, needs
        if key not in self._drafts:
            draft, sideways = self._draft(index, level, size, look.has_badges)
            options = draft.recipe.options
            has_own_size = options.scene or options.logic or options.photo
            if suits_activity and isinstance(options.grid, str) and not has_own_size:
                draft = self._suited(draft, activity, look, self.areas[sideways])
            self._drafts[key] = draft, sideways
        draft, sideways = self._drafts[key]
        ends_rule = _cycled(self.section.ends_rule or (), index) or "auto"
        return PuzzleSpec(draft, ends_rule, activity, look, sideways)

    def warn_of_enlarging(self) -> None:
        """Warn, once, if any of the specs so far is larger than `size` asked."""
        for asked, used in self._enlarged[:1]:
            warn(
                "`size` {asked} is too small for a puzzle's shape, so it is {used}",
                asked=asked,
                used=used,
            )

    def _suited(self, draft: Draft, activity: ActivityOptions, look: Look, area: Area) -> Draft:
        from .activities import suited_draft

        across, down = BADGE_SHARES if look.has_badges else PLAIN_SHARES
        return suited_draft(draft, activity, look, (area[0] * across, area[1] * down))

    def _recipe_values(self, index: int) -> dict[str, Any]:
        """A puzzle's value from each list of recipe options. An outline of "none" is left out."""
        values = {name: _cycled(each, index) for name, each in self.section.recipe_lists.items()}
        return {
            name: value
            for name, value in values.items()
            if value is not None and not _is_no_shape(name, value)
        }

    def _look_and_activity(self, index: int) -> tuple[Look, ActivityOptions]:
        lists = self.section.look_lists
        if (key := _positions(lists, index)) not in self._looks:
            given = {name: _cycled(each, index) for name, each in lists.items()}
            given |= {"font": self.page.font, "language": self.page.language}
            given["title"] = given.pop("scene_title", None)
            look = binding.black_ink_look(given) if self.book.binding else make_look(given)
            if self.book.binding and "scene" in self.section.recipe_lists and look.theme != "ink":
                look = look._replace(solution_color=make_look(given).solution_color)
            self._looks[key] = look, ActivityOptions.among(given)
        return self._looks[key]

    def _level(self, index: int) -> int | None:
        """A puzzle's level. Each has an equal share, and a short section still reaches the last."""
        if self.section.level is None:
            return None
        first, last = LEVEL.check(_cycled(self.section.level, index))
        if self.count > last - first:
            return int(first + index * (last - first + 1) // self.count)
        return int(first + index * (last - first) // max(1, self.count - 1))

    def _requested_size(self, index: int) -> Size:
        """A puzzle's size by the `size` option, which may be a range over the section."""
        if self.section.size is None:
            return None, None
        (first_width, first_height), (last_width, last_height) = SIZE.check(
            _cycled(self.section.size, index)
        )
        share = index / max(1, self.count - 1)
        width, height = round(first_width + (last_width - first_width) * share), None
        if first_height or last_height:
            low, high = first_height or first_width, last_height or last_width
            height = round(low + (high - low) * share)
        return width, height

    def _draft(
        self, index: int, level: int | None, size: Size, has_badges: bool
    ) -> tuple[Draft, bool]:
        """A puzzle's recipe with its size settled, and whether its page is to lie sideways."""
        given = self._recipe_values(index)
        for name in unmet_needs(RECIPE, given).keys() - self._never_used:
            del given[name]  # it is for the puzzles with another outline or rule
        given |= {"level": level, "seed": self.section.seed}
        options = RecipeOptions._make(
            RECIPE[name].check(given.get(name)) for name in RecipeOptions._fields
        )
        if options.practice:  # which has a size of its own
            return draft_recipe(given), False
        if options.logic:  # whose level gives its size, whatever the page
            return draft_recipe({**given, "width": size[0], "height": size[1]}), False
        if options.photo:
            lengths = {"width": size[0], "height": size[1]}
            return draft_recipe(given | lengths, spaces=self.areas[:1]), False
        if options.scene:
            width, height = size if size[0] else scene_size(level, self.areas[0])
            return draft_recipe({**given, "width": width, "height": height}), False
        if not isinstance(options.grid, str):  # the user's graph, which refuses any size
            return draft_recipe({**given, "grid": options.grid, "width": size[0]}), False
        grid_type, draft_of = GRIDS[options.grid], partial(draft_recipe, may_grow=True)
        badge_shares = WORD_BADGE_SHARES if options.mask_text else BADGE_SHARES
        across, down = badge_shares if has_badges else PLAIN_SHARES
        across, down = across * _seam_share(options), down * _seam_share(options)
        areas = [
            _floor_area(width * across, height * down, options.floors)
            for width, height in self.areas
        ]

        word_option, word = "reveal_text", options.reveal_text
        if self.fits_words and not word:
            word_option, word = "mask_text", options.mask_text
            if word and not options.invert_mask:
                given.setdefault("islands", "baseline")
        if word and not size[0]:
            islands = "join" if options.invert_mask else options.islands
            fit = fit_word(word, options.mask_font, grid_type, areas, word_option, islands=islands)
            return draft_of({**given, word_option: fit.text, "width": fit.width}), fit.sideways

        shape, (width, height) = self._shape(index, given), size
        # One number counts rings, or a cube's edge, only where every puzzle has the same `grid`.
        is_literal = not height and len(set(self.section.recipe_lists.get("grid", ()))) == 1
        has_size = (is_literal or not grid_type.one_size) if width else shape is not None
        if self.keeps_size and has_size:
            return draft_of({**given, "width": width, "height": height}, shape), False
        if options.picture:
            size = size if width else (self._picture_width(grid_type, shape, level, areas[0]), None)
            if width and grid_type.one_size and not is_literal:
                size = _one_size(grid_type, width * (height or width)), None
        elif options.reveal is not None and not width and isinstance(shape, Shape):
            least = NARROWEST_SKETCH if level else NARROWEST_FIGURE
            size = max(least, min(WIDEST_FIGURE, int(min(areas[0]) / PENCIL_CELL))), None
        elif level and options.reveal is None and options.reveal_text is None:
            size, is_enlarged = _level_size(
                grid_type, shape, size, level, areas[0], is_literal, self.fills
            )
            draft = draft_of({**given, "width": size[0], "height": size[1]}, shape)
            grid = draft.recipe.grid
            if width and (is_enlarged or (grid.rectilinear and grid.height > (height or inf))):
                self._enlarged.append((f"{width}x{height}" if height else str(width), grid.size))
            return draft, False
        elif width is None:
            size = self._default_size(grid_type, options)
        elif grid_type.one_size and not is_literal:
            size = _one_size(grid_type, width * (height or width)), None
        return draft_of({**given, "width": size[0], "height": size[1]}, shape), False

    def _shape(self, index: int, given: Mapping[str, Any]) -> Any:
        """A puzzle's outline as it was read, before it is laid on a grid of any size."""
        lists = {
            name: each
            for name, each in self.section.recipe_lists.items()
            if RECIPE[name].shapes_cells
        }
        if (key := _positions(lists, index)) not in self._shapes:
            self._shapes[key] = draft_recipe({**given, "width": 1, "wrap": None}).shape
        return self._shapes[key]

    def _picture_width(
        self, grid_type: type[Grid], shape: Shape, level: int | None, area: Area
    ) -> int:
        """The width at which a picture has as many cells as its level needs."""
        from ..masks.art.finding import width_for_cells

        cells = PICTURE_CELLS * self.section.per_page ** (2 * SHRINK_POWER)
        if level:
            fitting = PICTURE_SHARE * min(area) ** 2 / SMALLEST_CELL**2
            most = min(MOST_PICTURE_CELLS, max(FEWEST_CELLS, fitting))
            cells = _level_cells(level, most)
        return width_for_cells(shape.art, grid_type, cells)

    def _default_size(self, grid_type: type[Grid], options: RecipeOptions) -> Size:
        """The size when no size or level is given. A word, figure or user's mask has its own."""
        built_in = is_built_in(options.mask)
        outlines = sum(getattr(options, name) is not None for name in SHAPE_OPTIONS)
        if outlines > built_in:
            return None, None
        plain_size = LANDSCAPE_SIZE if self.page.page.landscape else PORTRAIT_SIZE
        width, height = SHAPE_SIZE if built_in else plain_size
        shrink = self.section.per_page**SHRINK_POWER * _seam_share(options)
        shrink *= FLOOR_SHARE / sqrt(options.floors + 1) if options.floors > 1 else 1
        if grid_type.one_size:
            return _one_size(grid_type, width * height * shrink**2), None
        if self.fills and not built_in:
            across, down = self.areas[0]
            return _size_for_cells(grid_type, width * height * shrink**2, down / across)
        across, down = grid_type(*SAMPLE_SIZE).extent
        stretch = sqrt(down / across)
        return round(width * shrink * stretch), round(height * shrink / stretch)


def _floor_area(across: float, down: float, floors: int) -> Area:
    """The room that each of so many floors has, where all of them share an area."""
    if floors == 1:
        return across, down
    rooms = ((across / columns, down / ceil(floors / columns)) for columns in range(1, floors + 1))
    width, height = max(rooms, key=min)
    return FLOOR_SHARE * width, FLOOR_SHARE * height


def _seam_share(options: RecipeOptions) -> float:
    """The share of the usual cells across, where short sides make a seam's numbers small."""
    return SMALL if options.wrap and side_counts(GRIDS[options.grid](2, 2)) == {6} else 1


def _level_cells(level: int, most: float) -> float:
    """The cells that a level needs, where a full page has `most`."""
    return float(FEWEST_CELLS * (most / FEWEST_CELLS) ** min((level - 1) / LEVEL_STEPS, 1))


def _level_size(
    grid_type: type[Grid],
    shape: Any,
    size: Size,
    level: int,
    area: Area,
    is_literal: bool,
    may_shrink: bool,
) -> tuple[Size, bool]:
    """A levelled puzzle's size: as many cells as `size` has in squares, or as the level needs.

    Only with `may_shrink` is a mask that was given cell by cell made smaller than that.
    Also returns whether the size had to grow for the shape to be recognised.
    """
    width, height = size
    aspect = height / width if width and height else area[1] / area[0]
    if shape is not None:
        across, down = (
            (shape.width, shape.height) if isinstance(shape, Shape) else shape.grid.extent
        )
        aspect = down / across
    if grid_type.round:
        covered = pi / 4 * min(area) ** 2
    elif grid_type.folds:
        sample = grid_type(1, 1)
        covered = sample.area * min(map(truediv, area, sample.extent)) ** 2
    else:
        covered = min(area[0], area[1] / aspect) ** 2 * aspect
    ceiling = MOST_CELLS * (SHAPE_ALLOWANCE if shape else 1)
    most = min(ceiling, max(FEWEST_CELLS, covered / SMALLEST_CELL**2))
    cells = _level_cells(level, most)
    if width:
        cells = (
            width
            * width
            * (grid_type.cells_per_square if grid_type.one_size and is_literal else aspect)
        )
    if shape is None:
        return _size_for_cells(grid_type, cells, aspect), False
    if not isinstance(shape, Shape):
        least = shape.grid.count
        if may_shrink:
            least = min(least, RECOGNISABLE**2 * DRAWN_CELLS)
        if max(cells, least) == shape.grid.count:
            return (None, None), cells < shape.grid.count - shape.grid.height
    else:
        least = (RECOGNISABLE * shape.usual_width) ** 2 * aspect
        if grid_type.round:
            least *= pi * shape.radius**2 / (shape.width * shape.height)
    asked, used = (_size_for_cells(grid_type, n, aspect)[0] for n in (cells, max(cells, least)))
    return (used, None), used != asked


def _size_for_cells(grid_type: type[Grid], cells: float, aspect: float) -> Size:
    """The size with about this many cells whose height on the page is `aspect` times its width."""
    if grid_type.one_size:
        return _one_size(grid_type, cells), None
    across, down = grid_type(*SAMPLE_SIZE).extent
    grid = grid_type.fitting(max(1, round(sqrt(cells / aspect * down / across))), aspect)
    return grid.dimensions


def _one_size(grid_type: type[Grid], cells: float) -> int:
    """The size with about this many cells, of a grid whose size is one number."""
    return max(LEAST_ONE_SIZE, round(sqrt(cells / grid_type.cells_per_square)))


def _cycled(values: Sequence[Value], index: int) -> Value | None:
    """A puzzle's value from a list, which starts again when it runs out."""
    return values[index % len(values)] if values else None


def _positions(lists: Mapping[str, list[Any]], index: int) -> tuple[int, ...]:
    """A puzzle's position in each list. It is a cache's key, since a value may be unhashable."""
    return tuple(index % len(values) for values in lists.values())


def _is_no_shape(name: str, value: Any) -> bool:
    return (
        isinstance(RECIPE[name].type, MaskSource | Artwork)
        and isinstance(value, str)
        and value == "none"
    )
