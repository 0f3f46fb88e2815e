"""Sets up the carver that a recipe asks for."""

from typing import TYPE_CHECKING, Any

from .engine.algorithms.hunt_and_kill import HuntAndKill
from .engine.carver import Carver
from .engine.lattice import Lattice
from .recipes.recipe import Recipe

if TYPE_CHECKING:
    from .engine.rooms import Rooms

NO_WALK_LIMIT = 2**62
WILSON_REACH = 32  # times its breadth that Wilson's walk may stray along a long thin grid


def engine_chance(share: float | None) -> int:
    """A chance as the engine takes it: out of 2**32, or -1 where there is no such rule."""
    return -1 if share is None else int(share * 2**32)


def carver_for(recipe: Recipe) -> Carver:
    """A carver of the recipe's algorithm, ready for any seed."""
    carver_class = recipe.algorithm.carver_class()
    if set_up := SET_UPS.get(carver_class.__name__):
        return set_up(recipe)
    carver: Carver = carver_class(Lattice(recipe.grid.by_rows), recipe.cells)
    return carver


def _hunt_and_kill(recipe: Recipe) -> Carver:
    options = recipe.options
    lattice = Lattice(recipe.grid.by_rows, by_columns=options.hunt == "columns")
    rules = (
        options.hunt,
        engine_chance(options.hunt_chance or None),
        options.max_walk or NO_WALK_LIMIT,
    )
    if options.bias or options.weave or options.rooms or options.straightness is not None:
        return _textured(recipe, lattice, rules)
    return HuntAndKill(lattice, recipe.cells, *rules)


def rooms_for(recipe: Recipe) -> "Rooms":
    from .engine.rooms import Rooms

    corners, side = recipe.plots or ([], 0)
    return Rooms(corners, side, recipe.options.rooms)


def _textured(recipe: Recipe, lattice: Lattice, rules: tuple[Any, int, int]) -> Carver:
    from .analysis.difficulty import make_ruler
    from .designs.contours import contours
    from .engine.algorithms.textured import Textured
    from .engine.ruler import Ruler
    from .engine.steering import Steering

    grid, options = recipe.grid, recipe.options
    straightness = options.straightness
    if straightness is None and options.weave and not options.bias:
        straightness = 0.5  # since only a straight passage can be gone under
    steering = Steering(
        lattice,
        contours(grid, lattice, options.bias),
        engine_chance(options.bias_strength if options.bias else None),
        engine_chance(straightness),
        Ruler(lattice, None) if straightness is None else make_ruler(grid, lattice),
    )
    weave = engine_chance(options.weave or None)
    return Textured(lattice, recipe.cells, *rules, weave, rooms_for(recipe), steering)


def _wilson(recipe: Recipe) -> Carver:
    from .analysis.wandering import refuse_long_walks
    from .engine.algorithms.wilson import Wilson

    grid = recipe.grid
    if recipe.cells is not None:
        refuse_long_walks(grid, recipe.cells)
    breadth, length = sorted(grid.shape)
    if recipe.cells is not None or grid.round or length <= 2 * WILSON_REACH * breadth:
        return Wilson(Lattice(grid.by_rows), recipe.cells, 0)
    lattice = Lattice(grid.by_rows, by_columns=grid.width > grid.height)
    return Wilson(lattice, None, WILSON_REACH * breadth * lattice.stride)


# The carvers whose constructors need more than a lattice and a mask.
SET_UPS = {"HuntAndKill": _hunt_and_kill, "Wilson": _wilson}
