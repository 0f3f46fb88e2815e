"""Agents, each in a maze of its own, held in arrays and moved all at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from numpy.typing import NDArray

from ..analysis.ends import Suggester
from ..analysis.graph import neighbours
from ..analysis.layout import Layout
from ..generation import layout_of
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..recipes.conflicts import With
from ..recipes.options import ENDS, OUTLINES
from ..recipes.recipe import make_recipe
from ..recipes.schema import Option, check_options, option_table, options_in, refuse_conflicts
from ..recipes.values import Choice, Integer
from ..stacks import solve_stack

DEFAULT_SIZE = 9
ENVIRONMENT = option_table(
    Option("view", Choice("full", "local"), "The whole maze, or the cells near by.", "full"),
    Option(
        "radius",
        Integer(0, 100),
        "How far a local view goes.",
        2,
        conflicts=(With("view", ("full",)),),
    ),
    Option("max_steps", Integer(1, 10**12), "In an episode; four for each cell unless given."),
    ENDS["ends_rule"]._replace(default="auto"),
)
POOL_COST = 2**17  # cells' worth of mazes that are made ahead, at most


class EnvironmentOptions(NamedTuple):
    """The checked value of each row of `ENVIRONMENT`."""

    view: str
    radius: int
    max_steps: int | None
    ends_rule: str


def _draw_seeds(rng: Generator, count: int) -> NDArray[np.uint64]:
    return rng.integers(2**63, size=count, dtype=np.uint64)


class Walkers:
    """The state behind both environments. Stored pickles hold its name and its attributes."""

    def __init__(self, count: int, options: dict[str, Any]) -> None:
        own = EnvironmentOptions(**check_options(ENVIRONMENT, options_in(ENVIRONMENT, options)))
        refuse_conflicts(ENVIRONMENT, own._asdict())
        options = {name: value for name, value in options.items() if name not in ENVIRONMENT}
        if all(options.get(name) is None for name in ("width", *OUTLINES)):
            options["width"] = DEFAULT_SIZE
        # A shape's true edge is a function, which cannot be pickled and is not drawn here.
        recipe = make_recipe(options.pop("width", None), **options)._replace(edge=None)
        self.recipe = recipe
        self.is_fixed = options.get("seed") is not None
        self.suggester = Suggester(recipe.grid, recipe.cells, own.ends_rule, recipe.ends)
        self.max_steps = own.max_steps or 4 * recipe.grid.count
        self.radius = own.radius if own.view == "local" else None

        grid, border = recipe.grid, self.radius or 0
        self.degree = grid.degree
        self.beyond = neighbours(Layout(grid, grid.sides())).reshape(-1, grid.degree)
        self.everyone = np.arange(count)
        self.passages = np.zeros((count, grid.height * grid.width), np.uint8)
        self.seeds = np.zeros(count, np.uint64)
        self.place, self.finish, self.steps, self.shortest = np.zeros((4, count), np.int64)
        # A channel for each direction, then the agent's, then the finish's.
        shape = grid.degree + 2, grid.height + 2 * border, grid.width + 2 * border
        self.channels = np.zeros((count, *shape), np.uint8)
        self.view_shape = shape if self.radius is None else (shape[0], *[2 * border + 1] * 2)
        self.clear_pool()

    @property
    def inner(self) -> ByteArray:
        """The channels without their border. A stored view would come apart from them in a copy."""
        inside = slice(self.radius, -self.radius) if self.radius else slice(None)
        return self.channels[..., inside, inside]

    def clear_pool(self) -> None:
        """Drop the mazes that were made ahead, so that the next ones follow from a new seed."""
        self._pool: list[Any] = [np.empty(0)]

    def _take(self, count: int, rng: Generator) -> list[Any]:
        if len(self._pool[0]) < count:
            ahead = min(len(self.everyone), POOL_COST // self.recipe.cost)
            self._pool = self._make(_draw_seeds(rng, max(count, ahead)))
        taken, self._pool = [a[:count] for a in self._pool], [a[count:] for a in self._pool]
        return taken

    def _make(self, seeds: NDArray[np.uint64]) -> list[Any]:
        if self.is_fixed:
            seeds[:] = self.recipe.seed
        passages, places, offsets = solve_stack(self.recipe, self.suggester, seeds)
        ends = places[offsets[:-1]], places[offsets[1:] - 1]
        return [seeds, passages, *ends, np.diff(offsets) - 1]

    def restart(self, agents: IntArray, rng: Generator | list[Generator]) -> None:
        """Put these agents in new mazes, drawn from one generator or from one for each agent."""
        if isinstance(rng, list):
            mazes = self._make(np.concatenate([_draw_seeds(rng[agent], 1) for agent in agents]))
        else:
            mazes = self._take(len(agents), rng)
        seeds, passages, start, finish, shortest = mazes
        self.seeds[agents], self.passages[agents] = seeds, passages.reshape(len(agents), -1)
        self.place[agents], self.finish[agents], self.shortest[agents] = start, finish, shortest
        self.steps[agents] = 0
        if self.recipe.options.weave:  # a tunnel looks like any other way
            passages = passages | passages >> 4
        self.channels[agents] = 0
        bits = np.arange(self.degree, dtype=np.uint8)[:, None, None]
        self.inner[agents, : self.degree] = passages[:, None] >> bits & 1
        self._mark(agents, -2, self.place[agents], 1)
        self._mark(agents, -1, self.finish[agents], 1)

    def _mark(self, agents: IntArray, channel: int, places: IntArray, value: int) -> None:
        self.inner[agents, channel, *np.divmod(places, self.recipe.grid.width)] = value

    def move(self, actions: IntArray) -> tuple[BoolArray, BoolArray]:
        """Move every agent, unless into a wall. Returns who has arrived, and who is out of time."""
        ways = self.passages[self.everyone, self.place] >> actions
        target = self.beyond[self.place, actions]
        if self.recipe.options.weave:
            target = np.where(ways & 16, 2 * target - self.place, target)
            ways = ways | ways >> 4
        self._mark(self.everyone, -2, self.place, 0)
        self.place = np.where(ways & 1, target, self.place)
        self._mark(self.everyone, -2, self.place, 1)
        self.steps += 1
        arrived = self.place == self.finish
        return arrived, (self.steps >= self.max_steps) & ~arrived

    def observe(self) -> ByteArray:
        """Each agent's view: all of its channels, or the window of them round its cell."""
        if self.radius is None:
            return self.channels.copy()
        windows = sliding_window_view(self.channels, self.view_shape[1:], axis=(2, 3))
        return np.asarray(windows[self.everyone, :, *np.divmod(self.place, self.recipe.grid.width)])

    def layout(self, agent: int) -> Layout:
        """An agent's maze, with the agent's cell for its start."""
        grid = self.recipe.grid
        ends = (
            divmod(int(self.place[agent]), grid.width),
            divmod(int(self.finish[agent]), grid.width),
        )
        passages = self.passages[agent].reshape(grid.shape).copy()
        return layout_of(self.recipe.with_seed(int(self.seeds[agent])), passages)._replace(
            ends=ends
        )
