"""Each puzzle's turn in a section: its options, its size and its look."""

from collections.abc import Mapping
from math import pi, sqrt
from typing import Any, NamedTuple

from ..drawing.look import Look, make_look
from ..grids import GRIDS, Grid
from ..masks.shapes import Shape, is_built_in
from ..recipes.lists import ListOf
from ..recipes.options import FIGURES, OUTLINES, RECIPE
from ..recipes.recipe import Draft, draft_recipe
from ..recipes.schema import conflicting_options
from . import binding
from .fitting import MM, Area, fit_word
from .options import LEVEL, PUZZLE_LOOK, SECTION, SIZE

Size = tuple[int | None, int | None]

FEWEST_CELLS, MOST_CELLS = 6 * 8, 30 * 40  # at levels 1 and 5
SMALLEST_CELL = 4 * MM
RECOGNISABLE = 0.55  # the least share of its usual width at which a shape still reads
LISTS = [name for name, option in SECTION.items() if isinstance(option.type, ListOf)]
PUZZLE_RECIPE = [name for name in RECIPE if name not in ("seed", "level")]


class PuzzleSpec(NamedTuple):
    draft: Draft
    ends_rule: str
    look: Look
    sideways: bool  # its page lies the other way


class PuzzlePlanner:
    """Turns that are alike share a draft, and each outline is read once for all of its sizes.

    `rooms` is as `fit_word` takes it. With `fits_words`, words are sized and joined for a pencil.
    """

    def __init__(
        self,
        options: Mapping[str, Any],
        whole: Mapping[str, Any],
        areas: list[Area],
        fits_words: bool,
    ) -> None:
        self.options, self.whole, self.areas, self.fits_words = options, whole, areas, fits_words
        self.count: int = options["count"]
        self._drafts: dict[Any, tuple[Draft, bool]] = {}
        self._shapes: dict[Any, Any] = {}
        self._looks: dict[Any, Look] = {}
        mixes = {self._key(PUZZLE_RECIPE, index): index for index in range(self.count)}.values()
        unused = [
            set(conflicting_options(RECIPE, self._values(PUZZLE_RECIPE, index))) for index in mixes
        ]
        self._never_used = set.intersection(*unused)

    def _key(self, names: Any, index: int) -> tuple[int, ...]:
        """The places in these options' lists."""
        return tuple(index % len(self.options[name] or [None]) for name in names)

    def _values(self, names: Any, index: int) -> dict[str, Any]:
        places = zip(names, self._key(names, index), strict=True)
        values = {name: (self.options[name] or [None])[place] for name, place in places}
        return {
            name: _none_for_no_outline(v) if name in ("mask", "reveal") else v
            for name, v in values.items()
        }

    def spec(self, index: int) -> PuzzleSpec:
        if (key := self._key(PUZZLE_LOOK, index)) not in self._looks:
            self._looks[key] = self._look(self._values(PUZZLE_LOOK, index))
        look, level, size = self._looks[key], self._level(index), self._requested_size(index)
        has_badges = look.has_badges
        alike = self._key(PUZZLE_RECIPE, index), level, size, has_badges
        if alike not in self._drafts:
            self._drafts[alike] = self._draft(index, level, size, has_badges)
        draft, sideways = self._drafts[alike]
        return PuzzleSpec(
            draft, self._values(["ends_rule"], index)["ends_rule"] or "auto", look, sideways
        )

    def _look(self, given: dict[str, Any]) -> Look:
        given |= {name: self.whole[name] for name in ("font", "language")}
        return binding.black_ink_look(given) if self.whole["binding"] else make_look(given)

    def _level(self, index: int) -> int | None:
        """Each level has an equal share of the section, and a short one still reaches the last."""
        if self.options["level"] is None:
            return None
        first, last = LEVEL.check(self._values(["level"], index)["level"])
        if self.count > last - first:
            return int(first + index * (last - first + 1) // self.count)
        return int(first + index * (last - first) // max(1, self.count - 1))

    def _requested_size(self, index: int) -> Size:
        if self.options["size"] is None:
            return None, None
        (first_width, first_height), (last_width, last_height) = SIZE.check(
            self._values(["size"], index)["size"]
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
        """`beside` says that icons or labels will take some of the room."""
        given = self._values(PUZZLE_RECIPE, index)
        for name in conflicting_options(RECIPE, given).keys() - self._never_used:
            given[name] = None  # it is for the puzzles with another outline or rule
        given |= {"level": level, "seed": self.options["seed"]}
        grid_type = GRIDS[given["grid"] or "square"]
        shares = (
            (0.92, 0.92) if not has_badges else (0.81, 0.68) if given["mask_text"] else (0.76, 0.76)
        )
        areas = [(width * shares[0], height * shares[1]) for width, height in self.areas]
        word = "reveal_text" if given["reveal_text"] else "mask_text" if self.fits_words else None
        if word == "mask_text" and given[word] and not given["invert_mask"]:
            given["islands"] = given["islands"] or "baseline"
        if word and given[word] and not size[0]:
            text, font = (
                RECIPE[word].check(given[word]),
                RECIPE["mask_font"].check(given["mask_font"]),
            )
            fit = fit_word(text, font, grid_type, areas, word)
            return draft_recipe({**given, word: fit.text, "width": fit.width}), fit.sideways

        key = self._key([name for name in PUZZLE_RECIPE if RECIPE[name].shapes_cells], index)
        if key not in self._shapes:
            self._shapes[key] = draft_recipe({**given, "width": 1}).shape
        shape, (width, height) = self._shapes[key], size
        counts_rings = not height and len(set(self.options["grid"] or ())) == 1
        if given["reveal"] is not None and not width and isinstance(shape, Shape):
            size = max(24, min(52, int(min(areas[0]) / (3.1 * MM)))), None
        elif level and all(given[name] is None for name in FIGURES):
            size = self._level_size(grid_type, shape, size, level, areas[0], counts_rings)
        elif width is None:
            size = self._default_size(grid_type, given)
        elif grid_type.round and not counts_rings:
            size = _rings(width * (height or width)), None
        return draft_recipe({**given, "width": size[0], "height": size[1]}, shape), False

    def _default_size(self, grid_type: type[Grid], given: Mapping[str, Any]) -> Size:
        """Some 500 cells for a page. A word, a figure or the user's own mask has its own size."""
        named = is_built_in(RECIPE["mask"].check(given["mask"]))
        if any(given[name] is not None for name in OUTLINES[named:]):
            return None, None
        width, height = (30, 30) if named else (26, 20) if self.whole["landscape"] else (20, 26)
        shrink = self.options["per_page"] ** (-1 / 3)
        if grid_type.round:
            return _rings(width * height * shrink**2), None
        if self.whole["fills"] and not named:
            across, down = self.areas[0]
            return _size_for_cells(grid_type, width * height * shrink**2, down / across)
        across, down = grid_type(100, 100).extent
        stretch = sqrt(down / across)
        return round(width * shrink * stretch), round(height * shrink / stretch)

    def _level_size(
        self,
        grid_type: type[Grid],
        shape: Any,
        size: Size,
        level: int,
        space: Area,
        counts_rings: bool,
    ) -> Size:
        """As many cells as squares of the size asked for, or else the level, would have."""
        width, height = size
        aspect = height / width if width and height else space[1] / space[0]
        if shape is not None:
            across, down = (
                (shape.width, shape.height) if isinstance(shape, Shape) else shape.grid.extent
            )
            aspect = down / across
        if grid_type.round:
            area = pi / 4 * min(space) ** 2
        else:
            area = min(space[0], space[1] / aspect) ** 2 * aspect
        most = min(MOST_CELLS * (1.4 if shape else 1), max(FEWEST_CELLS, area / SMALLEST_CELL**2))
        cells = FEWEST_CELLS * (most / FEWEST_CELLS) ** ((level - 1) / 4)
        if width:
            cells = width * width * (3 if grid_type.round and counts_rings else aspect)
        if shape is None:
            return _size_for_cells(grid_type, cells, aspect)
        if not isinstance(shape, Shape):  # given cell by cell, and so made no smaller than that
            return (
                (None, None)
                if cells <= shape.grid.count
                else (_size_for_cells(grid_type, cells, aspect)[0], None)
            )
        least = (RECOGNISABLE * shape.usual_width) ** 2 * aspect
        if grid_type.round:
            least *= pi * shape.radius**2 / (shape.width * shape.height)
        return _size_for_cells(grid_type, max(cells, least), aspect)[0], None


def _size_for_cells(grid_type: type[Grid], cells: float, aspect: float) -> Size:
    """The size with about this many cells whose height on the page is `aspect` times its width."""
    if grid_type.round:
        return _rings(cells), None
    across, down = grid_type(100, 100).extent
    grid = grid_type.fitting(max(1, round(sqrt(cells / aspect * down / across))), aspect)
    return grid.width, grid.height


def _rings(cells: float) -> int:
    """For about this many cells: a ring holds some six times its number."""
    return max(2, round(sqrt(cells / 3)))


def _none_for_no_outline(outline: Any) -> Any:
    return None if isinstance(outline, str) and outline == "none" else outline
