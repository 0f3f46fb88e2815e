"""Small mazes of the same kind as a book's puzzles, which give none of those away."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from ..activities.activity import with_activity
from ..analysis.ends import ensure_ends
from ..analysis.layout import Layout
from ..errors import KuwindaError, collecting_warnings
from ..generation import carve
from ..maze import as_maze
from ..recipes.recipe import make_recipe
from ..recipes.seeds import seed_from
from .puzzles import Puzzle

# The options that make a maze look like its kind, at any size.
KIND = (
    *("grid", "weave", "wrap", "floors", "labyrinth", "symmetry", "locks", "braid"),
    *("algorithm", "bias", "straightness"),
)
OUTLINE = "picture", "mask", "mask_text", "mask_font", "invert_mask", "mask_pixels", "islands"
MOST = {"floors": 2, "locks": 2, "rooms": 2}
FIGURES = "heart", "star", "moon", "fish", "house"
DRAWINGS = "house", "cupcake", "trophy", "cactus", "car"  # for a level, which draws in lines
FIGURE_WIDTH, DRAWING_WIDTH, SHAPE_WIDTH = 20, 44, 20
USUAL_SIDE, SMALL_SIDE, ROOMY_SIDE, RINGS, CUBE_EDGE = 9, 6, 14, 5, 3


def sample_of(puzzle: Puzzle, book: Sequence[Puzzle]) -> Layout:
    """Return a small maze of a puzzle's kind. A logic maze or a hidden picture is safe to solve."""
    options = puzzle.spec.draft.recipe.options
    seed = seed_from(puzzle.spec.draft.recipe.seed, "sample")
    with collecting_warnings():  # they would be of a maze that nobody asked for
        if puzzle.logic:
            return _logic_sample(puzzle.logic, seed, book)
        if puzzle.layout.reveals:
            return _hidden_sample(puzzle.level, seed, book)
        if options.practice:
            return worksheet_sample()
        with suppress(KuwindaError):  # some kinds do not fit in a small maze
            return _sample(puzzle, seed, is_small=True)
        with suppress(KuwindaError):
            return _sample(puzzle, seed, is_small=False)
        return carve(puzzle.spec.draft.finish().with_seed(seed))


def worksheet_sample() -> Layout:
    return carve(make_recipe(None, practice="add 10", questions=4, seed=0))


def _logic_sample(logic: str, seed: int, book: Sequence[Puzzle]) -> Layout:
    taken = {as_maze(each.layout) for each in book if each.logic == logic and each.level == 1}
    samples = (carve(make_recipe(None, logic=logic, level=1, seed=n)) for n in count(seed >> 1))
    return next(sample for sample in samples if as_maze(sample) not in taken)


def _hidden_sample(level: int | None, seed: int, book: Sequence[Puzzle]) -> Layout:
    """A maze that hides a figure, or else a sign, that no puzzle hides."""
    hidden = {str(each.spec.draft.recipe.options.reveal).lower() for each in book}
    figures, width = (DRAWINGS, DRAWING_WIDTH) if level else (FIGURES, FIGURE_WIDTH)
    for figure in figures:
        if figure not in hidden:
            return carve(make_recipe(width, reveal=figure, level=level, seed=seed))
    return carve(make_recipe(None, reveal_text="?", seed=seed))


def _sample(puzzle: Puzzle, seed: int, *, is_small: bool) -> Layout:
    draft = puzzle.spec.draft
    recipe, options = draft.finish(), draft.recipe.options
    if is_small and isinstance(options.grid, str):
        given: dict[str, Any] = {name: getattr(options, name) for name in (*KIND, *OUTLINE)}
        given |= {name: min(getattr(options, name), most) for name, most in MOST.items()}
        recipe = make_recipe(*_small_size(puzzle), **given, seed=seed)
    layout = carve(recipe.with_seed(seed))
    if puzzle.activity:
        layout = with_activity(ensure_ends(layout), puzzle.activity)
        assert layout.activity  # which is refused here if the maze cannot hold it
    return layout


def _small_size(puzzle: Puzzle) -> tuple[int | None, int | None]:
    grid, options = puzzle.grid, puzzle.spec.draft.recipe.options
    if options.mask_text:
        return None, None
    if options.picture or options.mask is not None:
        return min(SHAPE_WIDTH, grid.dimensions[0]), None
    if grid.one_size:
        return CUBE_EDGE if grid.folds else RINGS, None
    side = SMALL_SIDE if options.floors > 1 or options.wrap else USUAL_SIDE
    side = ROOMY_SIDE if options.rooms else side
    return int(side / grid.pitch**3) if grid.stretch > 1 and not options.wrap else side, side
