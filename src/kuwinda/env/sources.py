"""Where an environment's mazes come from: a recipe, or the user's own.

Each episode takes one number from the environment's generator, its draw. The draw decides both the
maze and any new ends, so that one agent among many gets the same episodes as it would alone.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..analysis import paths
from ..analysis.ends import Suggester
from ..analysis.layout import Layout
from ..datasets.reader import Dataset
from ..errors import KuwindaError
from ..generation import layout_of
from ..grids import GRIDS, Grid
from ..grids.grid import ByteArray
from ..maze import Maze
from ..messages import quoted
from ..recipes.maze_needs import SHAPE_OPTIONS
from ..recipes.recipe import Recipe, make_recipe
from ..recipes.seeds import Seeds
from ..stacks import carve_stack, solve_stack
from .ends import NEW, episode_ends

DEFAULT_SIZE = 9
POOL_COST = 2**17  # cells' worth of mazes that are made ahead, at most

Stack = list[Any]  # arrays with a row for each maze: seed, passages, start, finish and shortest way


def take_draws(rng: Generator, count: int) -> Seeds:
    return rng.integers(2**63, size=count, dtype=np.uint64)


class Generated:
    """Mazes of one recipe, carved many at a time. Each is known by its seed."""

    key = "seed"

    def __init__(self, recipe: Recipe, is_fixed: bool, rule: str) -> None:
        self.recipe, self.grid, self.is_fixed, self.rule = recipe, recipe.grid, is_fixed, rule
        self.suggester = Suggester(
            recipe.grid, recipe.cells, "random" if rule == NEW else rule, recipe.ends
        )
        self.clear_pool()

    @classmethod
    def from_options(cls, options: dict[str, Any], rule: str) -> "Generated":
        """The source of `generate`'s mazes with these options."""
        has_own_size = not isinstance(options.get("grid") or "", str)
        if not has_own_size and all(
            options.get(name) is None for name in ("width", *SHAPE_OPTIONS)
        ):
            options = {**options, "width": DEFAULT_SIZE}
        # A shape's true edge is a function, which cannot be pickled and is not drawn here.
        given: dict[str, Any] = {"width": None, **options}
        recipe = make_recipe(**given)._replace(edge=None)
        return cls(recipe, options.get("seed") is not None, rule)

    def clear_pool(self) -> None:
        """Drop the mazes that were made ahead, so that the next ones follow from a new seed."""
        self.pool: Stack = [np.empty(0)]

    def take(self, count: int, rng: Generator, ahead: int) -> Stack:
        """The next mazes. If the pool has too few, it is filled with up to `ahead`."""
        if len(self.pool[0]) < count:
            self.pool = self.make(
                take_draws(rng, max(count, min(ahead, POOL_COST // self.recipe.cost)))
            )
        taken, self.pool = [a[:count] for a in self.pool], [a[count:] for a in self.pool]
        return taken

    def make(self, draws: Seeds) -> Stack:
        """The maze of each draw."""
        seeds = np.full_like(draws, self.recipe.seed) if self.is_fixed else draws
        if self.rule == NEW:
            carve_stack(
                self.recipe, seeds, passages := np.empty((len(seeds), *self.grid.shape), np.uint8)
            )
            ends = self.suggester.ends(passages, draws)
            places, offsets = paths.search(self.grid, passages).paths(ends)
        else:
            passages, places, offsets = solve_stack(self.recipe, self.suggester, seeds)
        return [
            seeds,
            passages,
            places[offsets[:-1]],
            places[offsets[1:] - 1],
            np.diff(offsets) - 1,
        ]

    def pick(self, drawn: int) -> tuple[int, Layout]:
        """The seed and the maze of one draw, with the ends that `make` gives it."""
        (seed,), (passages,), (start,), (finish,), _ = self.make(np.array([drawn], np.uint64))
        ends = divmod(int(start), self.grid.width), divmod(int(finish), self.grid.width)
        return int(seed), self.layout(int(seed), passages)._replace(ends=ends)

    def layout(self, seed: int, passages: ByteArray) -> Layout:
        return layout_of(self.recipe.with_seed(seed), passages)


class Given:
    """The user's mazes, each as likely as any other. Each is known by its index."""

    key = "index"

    def __init__(self, mazes: Any, rule: str) -> None:
        self.rule = rule
        self.mazes: Dataset | list[Maze]
        if isinstance(mazes, Dataset):  # which may hold millions, so only the first is read
            self.mazes = mazes
            height, width = mazes[0]["passages"].shape
            self.grid = GRIDS[mazes.maze(0).grid](width, height)
            return
        self.mazes = _listed(mazes)
        width, height = (
            max(getattr(maze, side) for maze in self.mazes) for side in ("width", "height")
        )
        self.grid = GRIDS[self.mazes[0].grid](width, height)
        for index, maze in enumerate(self.mazes):  # so that a bad one does not end a long run
            try:
                _check(layout_on(self.grid, maze), rule)
            except KuwindaError as error:
                raise KuwindaError(
                    "maze {index} cannot be used: {reason}", index=index, reason=str(error)
                ) from None

    def pick(self, drawn: int) -> tuple[int, Layout]:
        """The index and the maze of one draw."""
        index = drawn % len(self.mazes)
        if isinstance(self.mazes, Dataset):
            return index, self.mazes.maze(index)._layout._replace(connected=True)
        return index, layout_on(self.grid, self.mazes[index])


def layout_on(grid: Grid, maze: Any) -> Layout:
    """The layout of a user's maze, which must be on this kind of grid."""
    if not isinstance(maze, Maze):
        raise KuwindaError("maze must be a Maze here, not {value}", value=quoted(maze))
    if maze.grid != grid.name:
        raise KuwindaError(
            "{other} mazes have other actions than this environment's {grid} ones",
            other=maze.grid,
            grid=grid.name,
        )
    # A shape's edge cannot be pickled, and art would give `render` a frame of another size.
    return maze._layout._replace(edge=None, art=None, activity_options=None)


def _listed(mazes: Any) -> list[Maze]:
    listed = [*mazes] if isinstance(mazes, Sequence) and not isinstance(mazes, str) else [mazes]
    if not listed:
        raise KuwindaError("maze is an empty list")
    for maze in listed:
        if not isinstance(maze, Maze):
            raise KuwindaError(
                "maze must be a Maze, a list of them or a Dataset, not {value}; "
                "get one from kuwinda.load, kuwinda.from_id or a data set's maze(index)",
                value=quoted(maze),
            )
    return listed


def _check(layout: Layout, rule: str) -> None:
    """Refuse a maze in which no episode can be played. Most need no search for that."""
    has_own = rule == "auto" and layout.ends
    if has_own or not layout.passages.any():
        ends = episode_ends(layout, rule, 0)
        if not layout.connected:
            paths.shortest_path(layout, *ends)
