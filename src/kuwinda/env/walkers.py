"""Agents, each in a maze of its own, held in arrays and moved all at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from ..analysis.graph import neighbours
from ..analysis.layout import Layout
from ..analysis.paths import shortest_path
from ..errors import KuwindaError
from ..grids import GRIDS, Grid
from ..grids.grid import BoolArray, ByteArray, IntArray
from ..messages import or_list, quoted
from ..pickles import restore_walkers
from ..recipes.needs import Need
from ..recipes.options import ARRAY_RECIPE, ENDS, PYTHON_ONLY, SIZE
from ..recipes.schema import (
    Option,
    check_needs,
    check_options,
    no_such_option,
    option_table,
    options_in,
)
from ..recipes.seeds import Seeds
from ..recipes.values import Choice, Integer, Switch
from .ends import NEW, episode_ends
from .sources import Generated, Given, layout_on, take_draws

ENVIRONMENT = option_table(
    Option("view", Choice("full", "local"), "The whole maze, or the cells near by.", "full"),
    Option(
        "radius",
        Integer(0, 100),
        "How far a local view goes.",
        2,
        needs=(Need.none_of(view=("full",)),),
    ),
    Option("max_steps", Integer(1, 10**12), "In an episode; four for each cell unless given."),
    ENDS["ends_rule"]._replace(default="auto", needs=(Need.none_of("new_ends"),)),
    Option("new_ends", Switch(), "Draw a new start and finish for every episode.", False),
)
STEPS_PER_CELL = 4  # in an episode, unless `max_steps` is given
SQUARE_MOVES = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])  # each action's, down and across


class EnvironmentOptions(NamedTuple):
    """The checked value of each row of `ENVIRONMENT`."""

    view: str
    radius: int
    max_steps: int | None
    ends_rule: str
    new_ends: bool


class ResetOptions(NamedTuple):
    """What `reset`'s options ask for one agent, unchecked. None leaves it to the environment."""

    maze: Any = None
    start: Any = None
    finish: Any = None


def _source(options: dict[str, Any], rule: str) -> Generated | Given:
    known = [*ENVIRONMENT, "maze", *SIZE, *ARRAY_RECIPE, *PYTHON_ONLY]
    for name in (name for name in options if name not in known):
        raise no_such_option(name, known)
    options = {name: value for name, value in options.items() if name not in ENVIRONMENT}
    mazes = options.pop("maze", None)
    if mazes is None:
        return Generated.from_options(options, rule)
    for name in (name for name, value in options.items() if value is not None):
        raise KuwindaError(
            "{name} would do nothing with your own maze, which goes only with {known}",
            name=quoted(name),
            known=or_list(ENVIRONMENT),
        )
    return Given(mazes, rule)


class Walkers:
    """The state behind both environments. Stored pickles hold its name and its attributes.

    Every maze lies in the top left corner of one `grid`, and a place is an index into that.
    """

    __setstate__ = restore_walkers

    def __init__(self, count: int, options: dict[str, Any]) -> None:
        own = EnvironmentOptions(**check_options(ENVIRONMENT, options_in(ENVIRONMENT, options)))
        check_needs(ENVIRONMENT, own._asdict() | {"new_ends": own.new_ends or None})
        self.source = _source(options, NEW if own.new_ends else own.ends_rule)
        self.max_steps = own.max_steps
        self.radius = own.radius if own.view == "local" else None

        grid, border = self.source.grid, self.radius or 0
        self.degree = grid.by_rows.degree
        self.everyone = np.arange(count)
        self.passages = np.zeros((count, grid.height * grid.width), np.uint8)
        self.seeds = np.zeros(count, np.uint64)  # or indices, as the source's `key` says
        self.place, self.finish, self.steps, self.shortest = np.zeros((4, count), np.int64)
        # A channel for each direction, then the agent's, then the finish's.
        shape = grid.by_rows.degree + 2, grid.height + 2 * border, grid.width + 2 * border
        self.channels = np.zeros((count, *shape), np.uint8)
        self.view_shape = shape if self.radius is None else (shape[0], *[2 * border + 1] * 2)
        self._use_grid(grid)
        self._allow_any_maze()

    def _allow_any_maze(self) -> None:
        """Set up what may differ between one agent's maze and another's."""
        count = len(self.everyone)
        self.limits = np.full(count, self._limit(self.grid))
        self.periods = np.zeros((count, 2), np.int64)  # the height and width, where they wrap
        self.from_source = np.ones(count, np.bool_)
        self.layouts: dict[int, Layout] = {}  # of the mazes that were not carved in a stack
        # Whether any maze has done so, since both slow a step down.
        self.wraps = False
        self.weaves = isinstance(self.source, Generated) and bool(self.source.recipe.options.weave)

    @property
    def inner(self) -> ByteArray:
        """The channels without their border. A stored view would come apart from them in a copy."""
        inside = slice(self.radius, -self.radius) if self.radius else slice(None)
        return self.channels[..., inside, inside]

    def clear_pool(self) -> None:
        """Drop any mazes that were made ahead, so that the next ones follow from a new seed."""
        if isinstance(self.source, Generated):
            self.source.clear_pool()

    def restart(
        self,
        agents: IntArray,
        rng: Generator | list[Generator],
        requests: Sequence[ResetOptions] | None = None,
    ) -> None:
        """Begin these agents' next episodes, drawn from one generator or from one for each agent.

        `requests` has one for each of them. If any is refused, every agent stays where it is.
        """
        if requests or isinstance(self.source, Given):
            self._restart_each(
                agents, _draws(agents, rng), requests or [ResetOptions()] * len(agents)
            )
            return
        if isinstance(rng, list):
            seeds, *mazes = self.source.make(_draws(agents, rng))
        else:
            seeds, *mazes = self.source.take(len(agents), rng, ahead=len(self.everyone))
        self._enter(agents, self.source.grid, *mazes)
        self.seeds[agents], self.from_source[agents] = seeds, True
        for agent in agents.tolist() if self.layouts else ():
            self.layouts.pop(agent, None)

    def _restart_each(
        self, agents: IntArray, draws: Seeds, requests: Sequence[ResetOptions]
    ) -> None:
        episodes = [*map(self._episode, draws.tolist(), requests)]
        for agent, (key, layout, path) in zip(agents.tolist(), episodes, strict=True):
            self._grow(layout.grid)
            self.weaves |= layout.woven
            start, finish = path[[0, -1]] @ (layout.grid.width, 1)
            self._enter(
                np.array([agent]), layout.grid, layout.passages[None], start, finish, len(path) - 1
            )
            self.seeds[agent], self.from_source[agent] = key or 0, key is not None
            self.layouts[agent] = layout

    def _episode(self, drawn: int, request: ResetOptions) -> tuple[int | None, Layout, IntArray]:
        """A maze's seed or index if it is the source's, the maze, and the shortest way in it."""
        key, layout = (
            self.source.pick(drawn) if request.maze is None else (None, self._admit(request.maze))
        )
        ends = episode_ends(layout, self.source.rule, drawn, request.start, request.finish)
        return key, layout, shortest_path(layout, *ends)

    def _admit(self, maze: Any) -> Layout:
        layout = layout_on(self.grid, maze)
        if self.radius is None and np.greater(layout.grid.shape, self.grid.shape).any():
            raise KuwindaError(
                "a maze of {size} does not fit in observations of {most}; "
                'make the environment with a maze that large, or with view="local"',
                size=layout.grid.size,
                most=self.grid.size,
            )
        return layout

    def _use_grid(self, grid: Grid) -> None:
        self.grid = grid
        self.beyond = neighbours(Layout(grid, grid.by_rows.sides())).reshape(
            -1, grid.by_rows.degree
        )

    def _grow(self, needed: Grid) -> None:
        """Make room for a larger maze, which a local view can show without changing its shape."""
        old = self.grid
        if needed.height > old.height or needed.width > old.width:
            self._use_grid(
                GRIDS[old.name](max(old.width, needed.width), max(old.height, needed.height))
            )
            self.passages = self._padded(self.passages.reshape(-1, *old.shape)).reshape(
                len(self.everyone), -1
            )
            more = (0, self.grid.height - old.height), (0, self.grid.width - old.width)
            self.channels = np.pad(self.channels, ((0, 0), (0, 0), *more))
            self.place, self.finish = self._moved(self.place, old), self._moved(self.finish, old)

    def _padded(self, passages: ByteArray) -> ByteArray:
        padded = np.zeros((len(passages), *self.grid.shape), np.uint8)
        padded[:, : passages.shape[1], : passages.shape[2]] = passages
        return padded

    def _moved(self, places: Any, smaller: Grid) -> Any:
        """Our places for those of a smaller grid."""
        return places + places // smaller.width * (self.grid.width - smaller.width)

    def _limit(self, grid: Grid) -> int:
        return self.max_steps or STEPS_PER_CELL * grid.count

    def _enter(
        self,
        agents: IntArray,
        grid: Grid,
        passages: ByteArray,
        start: Any,
        finish: Any,
        shortest: Any,
    ) -> None:
        """Put agents at the starts of a stack of mazes, whose ends are places in their own grid."""
        if grid.shape != self.grid.shape:
            passages = self._padded(passages)
            start, finish = self._moved(start, grid), self._moved(finish, grid)
        self.passages[agents] = passages.reshape(len(agents), -1)
        self.place[agents], self.finish[agents], self.shortest[agents] = start, finish, shortest
        self.steps[agents], self.limits[agents] = 0, self._limit(grid)
        self.wraps |= bool(grid.wrap)
        if self.wraps:
            self.periods[agents] = grid.height * (grid.wrap == "both"), grid.width * bool(grid.wrap)
        if self.weaves:  # a tunnel looks like any other way
            passages = passages | passages >> np.uint8(4)
        self.channels[agents] = 0
        bits = np.arange(self.degree, dtype=np.uint8)[:, None, None]
        self.inner[agents, : self.degree] = passages[:, None] >> bits & 1
        self._mark(agents, -2, self.place[agents], 1)
        self._mark(agents, -1, self.finish[agents], 1)

    def _mark(self, agents: IntArray, channel: int, places: IntArray, value: int) -> None:
        self.inner[agents, channel, *np.divmod(places, self.grid.width)] = value

    def _from_agents(self, offsets: IntArray) -> IntArray:
        """The (agents, k, 2) cells at these offsets from each agent's, going round any seam."""
        cells, periods = self.grid.cells_at(self.place)[:, None] + offsets, self.periods[:, None]
        np.mod(cells, periods, out=cells, where=periods > 0)
        return np.asarray(cells)

    def move(self, actions: IntArray) -> tuple[BoolArray, BoolArray]:
        """Move every agent, unless into a wall. Returns who has arrived, and who is out of time."""
        ways = self.passages[self.everyone, self.place] >> actions
        target: IntArray
        if self.wraps:
            target = self._from_agents(SQUARE_MOVES[actions, None])[:, 0] @ (self.grid.width, 1)
        else:
            target = self.beyond[self.place, actions]
        if self.weaves:
            target = np.where(ways & 16, 2 * target - self.place, target)
            ways = ways | ways >> 4
        self._mark(self.everyone, -2, self.place, 0)
        self.place = np.where(ways & 1, target, self.place)
        self._mark(self.everyone, -2, self.place, 1)
        self.steps += 1
        arrived = self.place == self.finish
        return arrived, (self.steps >= self.limits) & ~arrived

    def observe(self) -> ByteArray:
        """Each agent's view: all of its channels, or the window of them round its cell."""
        if self.radius is None:
            return self.channels.copy()
        if self.wraps:
            near = (
                self._from_agents(np.arange(-self.radius, self.radius + 1)[:, None]) + self.radius
            )
            seen = self.channels[
                self.everyone[:, None, None], :, near[:, :, None, 0], near[:, None, :, 1]
            ]
            return np.ascontiguousarray(np.moveaxis(seen, -1, 1))
        windows = sliding_window_view(self.channels, self.view_shape[1:], axis=(2, 3))
        return np.asarray(windows[self.everyone, :, *np.divmod(self.place, self.grid.width)])

    def layout(self, agent: int) -> Layout:
        """An agent's maze, with the agent's cell for its start."""
        ends = (
            divmod(int(self.place[agent]), self.grid.width),
            divmod(int(self.finish[agent]), self.grid.width),
        )
        if isinstance(self.source, Given) or agent in self.layouts:
            return self.layouts[agent]._replace(ends=ends)
        height, width = self.source.grid.shape
        passages = self.passages[agent].reshape(self.grid.shape)[:height, :width].copy()
        return self.source.layout(int(self.seeds[agent]), passages)._replace(ends=ends)


def _draws(agents: IntArray, rng: Generator | list[Generator]) -> Seeds:
    if isinstance(rng, list):
        return np.concatenate([take_draws(rng[agent], 1) for agent in agents])
    return take_draws(rng, len(agents))
