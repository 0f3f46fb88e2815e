"""A recipe: everything that decides a maze, checked once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..errors import KuwindaError, collecting_warnings, warn, wrap_memory_errors
from ..grids import GRIDS, Cell, Grid, make_grid, with_wrap
from ..grids.floors import Floors
from ..grids.graph import Graph
from ..grids.grid import BoolArray, ByteArray
from ..grids.own import OwnGraph
from ..grids.symmetry import Symmetry, find_symmetry
from ..grids.voronoi import Voronoi
from ..limits import (
    ACTIVITY_CELLS,
    ART_CELLS,
    GRAPH_CELLS,
    LEVEL_CELLS,
    MAZE_CELLS,
    REVEAL_CELLS,
    SCENE_CELLS,
)
from ..masks.shapes import Edge, Shape, is_built_in
from ..messages import Chosen
from .algorithms import ALGORITHMS, HUNT_AND_KILL, OWN_ALGORITHM, Algorithm
from .ids import write_id
from .logic import LEAST_SIDE, MOST_SIDE, logic_side
from .maze_needs import FIGURES, SHAPE_OPTIONS
from .options import PUZZLES, PYTHON_ONLY, RECIPE, SIZE
from .own import cell_on, is_graph
from .photos import A4_SPACES, Spaces, laid_on, photo_grid
from .picture_values import MaskText, is_picture_name
from .practice_sizes import sheet_size, warn_if_shortened
from .scenes import LEAST_SIZE, scene_size
from .schema import check_needs, check_options, non_defaults, record, without
from .seeds import fresh_seed
from .stairs import choose_stairs, stair_graph
from .values import parse_size

if TYPE_CHECKING:
    from ..masks.art.laying import PlacedArt
    from ..masks.photo import Photo
    from ..masks.plots import Plots

HuntRule = Callable[[Cell, int], bool]
USUAL_SIZE = 20  # what the command and the page make when given no size and no mask
USUAL_EDGE = 8  # and for a cube, which then has about as many cells
SKETCH_WIDTHS = 50, 51, 52, 53, 54, 55  # of a hidden picture by level, for a pencil on A4
# The options whose mazes size and draw themselves. An earlier one prevails.
ILLUSTRATED = "practice", "scene", "logic", "photo"
SIZING_OPTIONS = *SHAPE_OPTIONS, *ILLUSTRATED
FEWEST_PICTURE_CELLS = 4
FEWEST_FLOOR_CELLS = 4


if TYPE_CHECKING:
    from .typed import RecipeOptions as RecipeOptions
else:  # Environments' pickles name this class, and hold its values by position.
    RecipeOptions = record("RecipeOptions", without(RECIPE, "seed"), __name__)


class Recipe(NamedTuple):
    grid: Grid
    seed: int
    options: RecipeOptions
    hunt_when: HuntRule | None
    cells: BoolArray | None = None  # the mask as laid on the grid, in one piece; None for all
    unjoined: BoolArray | None = None  # `cells` before the rule for islands
    figure: BoolArray | None = None  # the cells that the solution is to fill
    edge: Edge | None = None
    art: "PlacedArt | None" = None  # the picture that the maze fills
    plots: "Plots | None" = None  # where rooms may go
    ends: tuple[Cell, Cell] | None = None  # `between`, or a chain's; the same for every seed
    symmetry: Symmetry | None = None  # of the graph of its cells
    shape: Any = None  # the mask as it was read, if each seed's grid needs it laid again
    photo: "Photo | None" = None

    @property
    def algorithm(self) -> Algorithm:
        algorithm = self.options.algorithm
        return OWN_ALGORITHM if callable(algorithm) else ALGORITHMS[algorithm]

    @property
    def has_own_code(self) -> bool:
        """Whether any function of the user's takes part in the carving."""
        return any(map(callable, (self.hunt_when, self.options.hunt, self.options.algorithm)))

    @property
    def needs_graph(self) -> bool:
        """Whether it asks for more than the byte engine can carve."""
        grid, options = self.grid, self.options
        if not (grid.in_rows and self.algorithm.carver) or callable(options.hunt):
            return True
        if options.labyrinth or options.symmetry or options.photo:
            return True
        if options.algorithm == HUNT_AND_KILL:
            return bool(options.rooms) and not grid.rectilinear
        return bool(options.rooms or options.weave or options.bias)

    @property
    def cell_count(self) -> int:
        return self.grid.count if self.cells is None else int(np.count_nonzero(self.cells))

    @property
    def puzzle(self) -> str | None:
        """The option that builds the maze round a rule, if any does."""
        return next((name for name in PUZZLES if getattr(self.options, name)), None)

    @property
    def designed(self) -> bool:
        """Whether the maze is a designed puzzle, which comes with its own ends."""
        options = self.options
        if options.labyrinth or options.symmetry:
            return True
        return self.figure is not None or bool(options.level or options.scene or self.puzzle)

    @property
    def is_plain(self) -> bool:
        """Whether the maze is the default algorithm's, on a full rectangle of squares."""
        return self.is_plain_but_for()

    def is_plain_but_for(self, *names: str) -> bool:
        return not (non_defaults(RECIPE, self.options._asdict()).keys() - names or self.hunt_when)

    @property
    def cost(self) -> int:
        """The work of making the maze, counted in cells of a plain one."""
        if not self.designed or self.options.labyrinth or self.options.symmetry:
            return self.grid.count * self.algorithm.cost * (20 if self.needs_graph else 1)
        return 200 * (self.grid.count + 2000) * (1 if self.figure is None else 5)

    def graph(self) -> Graph:
        """The cells and the sides that may be opened. Among floors, the seed chooses the stairs."""
        if not isinstance(self.grid, Floors):
            return self.grid.graph(self.cells)
        feet = choose_stairs(self.grid, self.cells, self.seed, self.ends)
        return stair_graph(self.grid, self.cells, feet)

    def with_seed(self, seed: int) -> "Recipe":
        if self.grid.seed is None or self.options.locks:
            return self._replace(seed=seed)
        bare = Recipe(self.grid.with_seed(seed), seed, self.options, self.hunt_when)
        return Draft(bare._replace(shape=self.shape), self.shape).finish()

    @property
    def id(self) -> str | None:
        if self.hunt_when:
            return None
        return write_id(self.grid.size, self.seed, self.options._asdict())


class Draft(NamedTuple):
    """A recipe whose grid is known, but on which no work that grows with the grid has been done."""

    recipe: Recipe
    shape: Any  # the mask as it was read, if there is one
    may_grow: bool = False  # its size may change a little, to one that can have its symmetry
    grey: ByteArray | None = None  # the photo as it was read

    def finish(self) -> Recipe:
        if self.recipe.options.locks:
            ACTIVITY_CELLS.check(self.recipe.grid.count, "width")
        recipe = self._with_floors() if self.recipe.grid.floors > 1 else self._with_mask_laid()
        if self.grey is not None:
            grid, photo = laid_on(self.grey, recipe.grid)
            recipe = recipe._replace(grid=grid, photo=photo)
        if recipe.options.symmetry:
            return self._with_symmetry(recipe)
        if between := recipe.options.between:
            start, finish = (cell_on(recipe.grid, recipe.cells, "between", end) for end in between)
            if start == finish:
                raise KuwindaError("`between` needs two different cells", "between")
            return recipe._replace(ends=(start, finish))
        if rooms := recipe.options.rooms:
            from ..masks.plots import mark_out

            return recipe._replace(plots=mark_out(recipe.grid, recipe.cells, rooms))
        return recipe

    def _with_floors(self) -> Recipe:
        """Lay any mask on the plan, and repeat that on every floor."""
        grid = self.recipe.grid
        (LEVEL_CELLS if self.recipe.options.level else GRAPH_CELLS).check(grid.count, "width")
        flat = self._replace(recipe=self.recipe._replace(grid=grid.plan))._with_mask_laid()
        if flat.cell_count < FEWEST_FLOOR_CELLS:
            raise KuwindaError(
                "each of the `floors` needs at least {fewest} cells; try a larger maze",
                "floors",
                fewest=FEWEST_FLOOR_CELLS,
            )
        grid = Floors(flat.grid, grid.floors)
        if ends := flat.ends:
            ends = grid.lifted(ends[0], 0), grid.lifted(ends[1], grid.floors - 1)
        return flat._replace(grid=grid, cells=grid.stacked(flat.cells), ends=ends)

    def _with_symmetry(self, recipe: Recipe) -> Recipe:
        name = str(recipe.options.symmetry)
        for near in chain([recipe], self._of_near_sizes()):
            if not (symmetry := find_symmetry(near.graph(), name)):
                continue
            if near is recipe or self.may_grow:
                return near._replace(symmetry=symmetry)
            raise KuwindaError(
                "a perfect maze of size {size} cannot have this `symmetry`; try {near}",
                "symmetry",
                size=recipe.grid.size,
                near=near.grid.size,
            )
        raise KuwindaError(
            "a perfect maze of this `grid` and shape cannot have this `symmetry`", "symmetry"
        )

    def _of_near_sizes(self) -> Iterator[Recipe]:
        """The same recipe at other sizes, the nearest first."""
        grid, options = self.recipe.grid, self.recipe.options
        if isinstance(grid, OwnGraph):
            return
        width, height = (grid.height,) * 2 if grid.round else grid.dimensions
        steps = sorted(product((0, 1, -1, 2), repeat=2), key=lambda pair: sum(map(abs, pair)))
        if grid.round or options.symmetry == "quarter-turn":
            width = height = min(width, height)
            steps = [(across, down) for across, down in steps if across == down]
        for across, down in steps:
            if near := self._resized(max(1, width + across), max(1, height + down)):
                yield near

    def _resized(self, width: int, height: int) -> Recipe | None:
        options = self.recipe.options
        with suppress(KuwindaError), collecting_warnings():
            grid = _choose_grid(options, width, height, self.shape)
            grid = with_wrap(grid, options.wrap, None, None) if options.wrap else grid
            return self._replace(recipe=self.recipe._replace(grid=grid))._with_mask_laid()
        return None

    def _with_mask_laid(self) -> Recipe:
        grid = self.recipe.grid
        MAZE_CELLS.check(grid.count, "width")
        if self.recipe.needs_graph:
            GRAPH_CELLS.check(grid.count, "width")
        if not grid.connected:
            raise KuwindaError(
                "the cells of a {size} {grid} grid do not all touch; make it wider",
                "width",
                size=grid.size,
                grid=Chosen(grid.name),
            )
        if self.recipe.options.level:
            LEVEL_CELLS.check(grid.count, "width")
        if self.shape is None:
            return self.recipe
        if self.recipe.options.picture:
            from ..masks.art.laying import fit_to_art, lay_art

            ART_CELLS.check(grid.count, "width")
            if isinstance(grid, Voronoi):
                grid = fit_to_art(self.shape.art, grid)
            cells, placed = lay_art(self.shape.art, grid)
            if cells.sum() < FEWEST_PICTURE_CELLS:
                raise KuwindaError(
                    "the picture has no room for a maze at size {size}; try a larger maze",
                    "picture",
                    size=grid.size,
                )
            return self.recipe._replace(grid=grid, cells=cells, unjoined=cells, art=placed)
        from ..masks import fitting, islands, rasterizing

        if (name := _shape_option(self.recipe.options)) in FIGURES:
            REVEAL_CELLS.check(grid.count, "width")
            with _blaming(name):
                if self.recipe.options.level:
                    from ..masks.sketching import sketch

                    return self.recipe._replace(figure=sketch(self.shape, grid))
                return self.recipe._replace(figure=rasterizing.rasterize_figure(self.shape, grid))
        with wrap_memory_errors("lay a mask on {count:,} cells", count=grid.count):
            rule = self.recipe.options.islands
            if isinstance(grid, Voronoi):
                grid, cells, unjoined, edge = fitting.fit_mask(self.shape, grid, rule)
            else:
                unjoined, edge = rasterizing.rasterize_mask(self.shape, grid)
                cells = islands.apply_islands_rule(grid, unjoined, rule)
            has_ends = isinstance(self.shape, Shape) and self.shape.ends
            ends = rasterizing.ends_on_grid(self.shape, grid, cells) if has_ends else None
        return self.recipe._replace(grid=grid, cells=cells, unjoined=unjoined, edge=edge, ends=ends)


def usual_size(grid: object) -> int:
    """The size to make when the user gives none."""
    return USUAL_EDGE if grid == "cube" else USUAL_SIZE


def unstated_width(options: Mapping[str, Any]) -> int | None:
    """The width where no size is given, or None if one of the options decides it."""
    has_own = any(options.get(name) is not None for name in SIZING_OPTIONS)
    return None if has_own else usual_size(options.get("grid"))


def make_recipe(
    width: Any,
    height: Any = None,
    *,
    check_limits: Callable[[Grid], None] | None = None,
    spaces: Spaces = A4_SPACES,
    **given: Any,
) -> Recipe:
    """Check `generate`'s arguments. `check_limits` may refuse the grid before any work on it."""
    if is_graph(width):
        raise KuwindaError("give a graph as `grid`, and no size", "grid")
    if isinstance(width, str) and height is None:
        width, height = parse_size(width)
    draft = draft_recipe({"width": width, "height": height, **given}, spaces=spaces)
    if check_limits:
        check_limits(draft.recipe.grid)
    return draft.finish()


def draft_recipe(
    given: dict[str, Any],
    shape: Any = None,
    *,
    may_grow: bool = False,
    spaces: Spaces = A4_SPACES,
) -> Draft:
    """Check the options, read any mask and choose the grid.

    `shape` is another draft's, where that had the same mask, which is then not read again. With
    `may_grow`, a length gains a cell if the edges of a grid that wraps would not match, and
    the size changes to a near one if it cannot have its symmetry. A photo with no size is as
    fine as the best of the `spaces` allows.
    """
    every = {**SIZE, **RECIPE, **PYTHON_ONLY}
    values = check_options(every, given)
    # A worksheet's ID has its size, and a size that was meant for another maze does no harm.
    check_needs({**RECIPE, **PYTHON_ONLY} if values["practice"] else every, values)
    width, height, seed, hunt_when = map(values.pop, ("width", "height", "seed", "hunt_when"))
    options = RecipeOptions(**values)
    seed = fresh_seed() if seed is None else seed
    if options.photo:
        from ..masks.photo.tones import read_grey

        grey = read_grey(options.photo)
        options = options._replace(grid=options.grid if given.get("grid") else Voronoi.name)
        grid = photo_grid(grey, options.grid, width, height, spaces)
        return Draft(Recipe(grid, seed, options, hunt_when), None, grey=grey)
    name = _shape_option(options)
    with _blaming(name):
        shape = shape or (name and _read_shape(name, options))
        is_own = isinstance(options.grid, OwnGraph)
        grid = options.grid if is_own else _choose_grid(options, width, height, shape)
    if options.wrap:
        grid = with_wrap(grid, options.wrap, *((None, None) if may_grow else (width, height)))
    if options.floors > 1:
        grid = Floors(grid, options.floors)
    # With locks, a size must fit every seed or none, so all seeds have the same cells.
    recipe = Recipe(grid.with_seed(0 if options.locks else seed), seed, options, hunt_when)
    return Draft(recipe if grid.seed is None else recipe._replace(shape=shape), shape, may_grow)


def _choose_grid(options: RecipeOptions, width: int | None, height: int | None, shape: Any) -> Grid:
    """The grid of the size that was given, with what was left out taken from any shape."""
    if options.practice:
        warn_if_shortened(options.practice, options.questions)
        size = sheet_size(options.practice, options.questions)
        if width and (width, height) != (size.width, size.height):
            warn("the size is left out, since a worksheet's follows from its `questions`")
        return make_grid("hex", size.width, size.height)
    if options.logic:
        return _logic_grid(options, width, height)
    if options.scene:
        return _scene_grid(options, width, height)
    if width is None and (height is not None or shape is None):
        raise KuwindaError("a maze needs a `width`", "width")
    if shape is None:
        assert width
        grid = make_grid(options.grid, width, height or width)
    else:
        from ..masks.rasterizing import choose_canvas, choose_grid

        if options.level and options.reveal is not None and not width:
            own = 0 if isinstance(shape, Shape) else shape.grid.width
            width = max(own, SKETCH_WIDTHS[options.level - 1])
        choose = choose_canvas if _shape_option(options) in FIGURES else choose_grid
        grid = choose(GRIDS[options.grid], width, height, shape)
    return grid


def _logic_grid(options: RecipeOptions, width: int | None, height: int | None) -> Grid:
    width = width or height or logic_side(str(options.logic), options.level)
    height = height or width
    if not LEAST_SIDE <= min(width, height) <= max(width, height) <= MOST_SIDE:
        raise KuwindaError(
            "a logic maze has from {least} to {most} cells on each side;"
            " leave the size out to suit its `level`",
            "width",
            least=LEAST_SIDE,
            most=MOST_SIDE,
        )
    return make_grid("square", width, height)


def _scene_grid(options: RecipeOptions, width: int | None, height: int | None) -> Grid:
    """The grid for a scene, which has the proportions of A4 unless both lengths are given."""
    columns, rows = scene_size(options.level)
    width = width or (max(1, height * columns // rows) if height else columns)
    height = height or width * rows // columns
    if (
        width < LEAST_SIZE[0]
        or height < LEAST_SIZE[1]
        or max(width, height) > 3 * min(width, height)
    ):
        raise KuwindaError(
            "a scene needs a size of at least {least}, and no side over three times the other;"
            " leave the size out to fill the page",
            "width",
            least="{}x{}".format(*LEAST_SIZE),
        )
    SCENE_CELLS.check(width * height, "width")
    return make_grid("hex", width, height)


def _shape_option(options: RecipeOptions) -> str | None:
    return next((name for name in SHAPE_OPTIONS if getattr(options, name) is not None), None)


def _read_shape(name: str, options: RecipeOptions) -> Any:
    from ..masks.inputs import read_mask, read_word

    if name == "picture":
        from ..masks.art.finding import read_art

        return read_art(options.picture)
    if name == "reveal" and is_picture_name(options.reveal):
        if options.level and not options.invert_mask:
            from ..masks.art.finding import read_art

            return read_art(options.reveal)
        if not is_built_in(options.reveal):
            raise KuwindaError(
                "to hide the picture {picture}, give a `level` and no `invert_mask`",
                "reveal",
                picture=Chosen(options.reveal),
            )
    if isinstance(RECIPE[name].type, MaskText):
        return read_word(
            name,
            getattr(options, name),
            options.mask_font,
            options.invert_mask,
            options.islands,
        )
    return read_mask(name, getattr(options, name), options.invert_mask, options.mask_pixels)


@contextmanager
def _blaming(name: str | None) -> Iterator[None]:
    """Blame a figure or a picture for errors from the code that it shares with masks."""
    try:
        yield
    except KuwindaError as error:
        if name == "picture" or (name in FIGURES and error.option in SHAPE_OPTIONS):
            error.option = name
        raise
