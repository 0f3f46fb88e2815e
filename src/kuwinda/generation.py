"""Runs the carver on a recipe: to the end for a maze, or a step at a time to watch it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Unpack

from .analysis.ends import ends_of
from .analysis.layout import Layout
from .analysis.step import Step
from .carving import carving_of
from .carving.rows import engine_chance, room_boxes
from .errors import wrap_memory_errors
from .grids.floors import Floors
from .grids.graph import Graph
from .grids.grid import BoolArray, ByteArray
from .maze import Maze, as_maze
from .recipes.ids import read_id
from .recipes.options import PYTHON_ONLY, RECIPE, SIZE
from .recipes.recipe import Recipe, make_recipe
from .recipes.scenes import USUAL_LEVEL
from .recipes.signatures import takes_options
from .system import progress

if TYPE_CHECKING:
    from .designs.design import Design
    from .puzzles.puzzle import Built
    from .recipes.typed import GenerateKeywords

PHOTO_GRAIN = 0.97  # the chance that a level's walk keeps to a photo's features


@takes_options(SIZE, RECIPE, PYTHON_ONLY)
def generate(
    width: int | str | None = None,
    height: int | None = None,
    **options: "Unpack[GenerateKeywords]",
) -> Maze:
    """Make a maze. The same arguments and seed give the same maze everywhere, for ever.

    The size is two numbers, or text such as "30x20". The height defaults to the width, or follows
    the mask's proportions. A polar grid takes one number, its rings. Without a seed one is drawn,
    and `maze.seed` tells which.

    `grid` may be a networkx graph whose nodes have `pos`, and then needs no size. `hunt` may be a
    function of (frontier, random), and `algorithm` a generator of (graph, random).

    With `level`, from 1 to 6, it is a designed puzzle and comes with its ends. So does one whose
    solution draws `reveal` or `reveal_text`, and a worksheet from `practice`, which needs no size.

    >>> generate(4, 3, seed=7).passages.tolist()
    [[6, 12, 6, 12], [1, 3, 9, 5], [2, 10, 10, 9]]
    """
    return as_maze(carve(make_recipe(width, height, **options)))


@takes_options(SIZE, RECIPE, PYTHON_ONLY)
def steps(
    width: int | str | None = None,
    height: int | None = None,
    **options: "Unpack[GenerateKeywords]",
) -> Iterator[Step]:
    """The moves that `generate` makes with the same arguments, each worked out when asked for.

    A designed puzzle is made whole first, and its moves are those of the trial that was kept.

    >>> next(steps(4, 3, seed=7))
    Step(kind='start', cell=(1, 0), source=None)
    """
    recipe = make_recipe(width, height, **options)
    name = recipe.grid.name_of
    return (Step(kind, name(cell), source and name(source)) for kind, cell, source in watch(recipe))


def from_id(text: str) -> Maze:
    """Make again the maze that has this ID.

    >>> from_id("30x20-7") == generate(30, 20, seed=7)
    True
    """
    return as_maze(carve_id(text))


def carve_id(text: str) -> Layout:
    from .activities.activity import split_activity, with_activity
    from .analysis.checks import stored_ends

    arguments, ends = read_id(text)
    arguments, activity = split_activity(arguments)
    layout = carve(make_recipe(**arguments))
    layout = layout._replace(ends=stored_ends(layout, ends)) if ends else layout
    return with_activity(layout, activity)


def designer_for(recipe: Recipe, task: progress.Task | None = None) -> Callable[[int], "Design"]:
    """The function that turns a seed into this recipe's puzzle. It serves one thread."""
    if recipe.options.labyrinth:
        from .carving.labyrinth import LabyrinthDesigner

        return LabyrinthDesigner(recipe.grid).design
    if recipe.symmetry:
        from .carving.symmetric import design_symmetric

        return partial(design_symmetric, recipe)
    if recipe.figure is not None and recipe.options.level:
        from .designs.hiding import hide

        return partial(hide, recipe.figure, recipe.options.level)
    if recipe.figure is not None:
        from .designs.reveal import reveal

        return partial(reveal, recipe.figure)
    if isinstance(recipe.grid, Floors):
        return partial(_design_floors, recipe, recipe.grid, task)
    return _level_designer(recipe, task)


def _design_floors(recipe: Recipe, grid: Floors, task: progress.Task | None, seed: int) -> "Design":
    """Design a level on floors, whose stairs differ from seed to seed."""
    from .designs.storeys import lay_out_storeys

    is_a_word = recipe.options.islands == "baseline"
    graph, ends = lay_out_storeys(grid, recipe.cells, seed, recipe.ends, is_a_word)
    return _level_designer(recipe._replace(ends=ends, art=None), task, graph)(seed)


def _level_designer(
    recipe: Recipe, task: progress.Task | None, graph: Graph | None = None
) -> Callable[[int], "Design"]:
    from .designs.contours import along_the_grain
    from .designs.fair import FAIR_LEVEL, FairDesigner
    from .designs.levels import Board, LevelDesigner

    options = recipe.options
    assert options.level is not None
    is_a_word, weave = options.islands == "baseline", engine_chance(options.weave or None)
    crowded = recipe.art.crowded if recipe.art else None
    if recipe.photo:
        graph = recipe.photo.channels(recipe.graph())
    board = Board(recipe.grid, recipe.cells, is_a_word, weave, crowded, recipe.ends, graph)
    if options.bias:
        along = partial(along_the_grain, bias=options.bias)
        board.set_grain(along, engine_chance(options.bias_strength))
    if recipe.photo:
        board.set_grain(recipe.photo.sides_along, engine_chance(PHOTO_GRAIN))
    if options.level == FAIR_LEVEL:
        return FairDesigner(board, task).design
    return LevelDesigner(board, options.level).design


def _staged(recipe: Recipe) -> tuple["Design", BoolArray]:
    from .designs.staging import design_scene

    level = recipe.options.level or USUAL_LEVEL
    return design_scene(recipe.grid, recipe.seed, str(recipe.options.scene), level)


def _design(recipe: Recipe) -> "Design":
    if recipe.options.scene:
        return _staged(recipe)[0]
    with (
        wrap_memory_errors("make a maze of {count:,} cells", count=recipe.grid.count),
        progress.task("Designing") as task,
    ):
        return designer_for(recipe, task)(recipe.seed)


def _build(recipe: Recipe) -> "Built":
    from .puzzles import puzzle_module

    built: Built = puzzle_module(str(recipe.puzzle)).build(recipe)
    return built


def carve(recipe: Recipe) -> Layout:
    if recipe.puzzle:
        passages, mask, ends, puzzle, _, rooms = _build(recipe)
        layout = layout_of(recipe, passages)._replace(ends=ends, designed_ends=ends)
        return layout._replace(mask=mask, rooms=rooms, activity_options=puzzle)
    if recipe.options.scene:
        (passages, ends, _), mask = _staged(recipe)
        return layout_of(recipe, passages)._replace(mask=mask, ends=ends, designed_ends=ends)
    if recipe.designed:
        passages, ends, _ = _design(recipe)
        reveals = recipe.figure is not None
        return layout_of(recipe, passages)._replace(ends=ends, designed_ends=ends, reveals=reveals)
    with wrap_memory_errors("make a maze of {count:,} cells", count=recipe.grid.count):
        carving = carving_of(recipe)
        with progress.task("Carving", recipe.cell_count) as task:
            layout = layout_of(recipe, carving.passages(task))
    if recipe.photo:
        ends = ends_of(layout)
        return layout._replace(ends=ends, designed_ends=ends)
    return layout


def layout_of(recipe: Recipe, passages: ByteArray) -> Layout:
    return Layout(
        recipe.grid,
        passages,
        recipe.cells,
        ends=recipe.ends,
        designed_ends=recipe.ends,
        seed=recipe.seed,
        recipe_id=recipe.id,
        connected=not callable(recipe.options.algorithm),
        edge=recipe.edge,
        art=recipe.art,
        photo=recipe.photo,
        rooms=room_boxes(recipe),
    )


def watch(recipe: Recipe) -> Iterator[Step]:
    """A recipe's steps, with each cell as (row, column)."""
    with wrap_memory_errors("make a maze of {count:,} cells", count=recipe.grid.count):
        design = _build if recipe.puzzle else _design
        moves = design(recipe).steps if recipe.designed else carving_of(recipe).moves()
    yield from map(Step._make, moves)
