"""Gymnasium's two interfaces to `Walkers`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ..errors import KuwindaError
from ..grids.grid import ByteArray, IntArray
from ..messages import or_list, quoted
from .walkers import ResetOptions, Walkers

Info = dict[str, Any]
METADATA = {"render_modes": ["rgb_array"], "render_fps": 8}


class MazeEnv(gymnasium.Env[ByteArray, int]):
    """One agent, in a new maze at each reset. An action is a direction, and the finish earns 1."""

    metadata = METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode, self._walkers = _checked_mode(render_mode), Walkers(1, options)
        self.observation_space, self.action_space = _spaces(self._walkers)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[ByteArray, Info]:
        super().reset(seed=seed)
        given = _checked_reset_options(options)
        requests = [ResetOptions(**given)] if given else None
        self._walkers.restart(self._walkers.everyone, self.np_random, requests)
        return self._walkers.observe()[0], self._info()

    def step(self, action: int) -> tuple[ByteArray, float, bool, bool, Info]:
        (arrived,), (truncated,) = self._walkers.move(_checked_actions(self._walkers, [action]))
        return (
            self._walkers.observe()[0],
            float(arrived),
            bool(arrived),
            bool(truncated),
            self._info(),
        )

    def render(self) -> Any:
        return _picture(self._walkers, 0) if self.render_mode else None

    def _info(self) -> Info:
        walkers = self._walkers
        known = {walkers.source.key: int(walkers.seeds[0])} if walkers.from_source[0] else {}
        return known | {"shortest": int(walkers.shortest[0])}


class MazeVectorEnv(VectorEnv[ByteArray, IntArray, Any]):
    """Many agents, each as in `MazeEnv`. One whose episode ends starts afresh at the next step."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    _generators: list[np.random.Generator] | None = None  # one each, after a list of seeds

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        options.setdefault("max_steps", max_episode_steps)
        self.num_envs, self.render_mode = num_envs, _checked_mode(render_mode)
        self._walkers, self._done = Walkers(num_envs, options), np.empty(0, np.intp)
        self.single_observation_space, self.single_action_space = _spaces(self._walkers)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[ByteArray, Info]:
        given = _checked_reset_options(options, "reset_mask")
        agents = _agents_to_reset(self._walkers, given.pop("reset_mask", None))
        each = {name: _one_each(name, value, self.num_envs) for name, value in given.items()}
        requests = (
            [ResetOptions(**{name: each[name][agent] for name in each}) for agent in agents]
            if each
            else None
        )
        if isinstance(seed, Sequence | np.ndarray):
            self._seed_each(agents, np.array(seed, object).tolist())
        elif seed is not None:
            super().reset(seed=seed)
            self._generators = None
        self._walkers.clear_pool()
        if len(agents):
            self._walkers.restart(agents, self._generators or self.np_random, requests)
        self._done = np.setdiff1d(self._done, agents)
        return self._walkers.observe(), self._info()

    def _seed_each(self, agents: IntArray, seeds: Any) -> None:
        """Seed each of these agents as a single environment would. None keeps its generator."""
        if np.shape(seeds) != (self.num_envs,):
            raise KuwindaError(
                "a list of seeds needs one for each of the {count} mazes, not {value}",
                count=self.num_envs,
                value=quoted(seeds),
            )
        self._generators = self._generators or [self.np_random] * self.num_envs
        for agent in agents:
            if seeds[agent] is not None:
                self._generators[agent] = seeding.np_random(seeds[agent])[0]

    def step(self, actions: IntArray) -> tuple[ByteArray, Any, Any, Any, Info]:
        arrived, truncated = self._walkers.move(_checked_actions(self._walkers, actions))
        if len(self._done):
            self._walkers.restart(self._done, self._generators or self.np_random)
            arrived[self._done] = truncated[self._done] = False
        self._done = np.flatnonzero(arrived | truncated)
        return self._walkers.observe(), arrived.astype(np.float32), arrived, truncated, self._info()

    def render(self) -> Any:
        pictures = (_picture(self._walkers, agent) for agent in range(self.num_envs))
        return tuple(pictures) if self.render_mode else None

    def _info(self) -> Info:
        walkers, key = self._walkers, self._walkers.source.key
        return {
            key: walkers.seeds.astype(np.uint64 if key == "seed" else np.int64),
            "shortest": walkers.shortest.copy(),
            f"_{key}": walkers.from_source.copy(),
            "_shortest": np.ones(self.num_envs, np.bool_),
        }


def _checked_reset_options(options: Info | None, *more: str) -> Info:
    """The options that are not None."""
    options, known = options or {}, (*ResetOptions._fields, *more)
    for name in options.keys() - known:
        raise KuwindaError(
            "reset has no option {name}, only {known}; give any others to gymnasium.make",
            name=quoted(name),
            known=or_list(known),
        )
    return {name: value for name, value in options.items() if value is not None}


def _one_each(name: str, given: Any, count: int) -> Sequence[Any]:
    """Each agent's maze, start or finish, from one for them all or from a list of them."""
    values = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(values, list | tuple) or any(map(np.isscalar, values)):  # as in one cell
        return [values] * count
    if len(values) != count:
        raise KuwindaError(
            "a list for {name} needs one for each of the {count} mazes, not {length}",
            name=name,
            count=count,
            length=len(values),
        )
    return values


def _agents_to_reset(walkers: Walkers, given: Any) -> IntArray:
    if given is None:
        return walkers.everyone
    mask = np.asarray(given)
    if mask.shape == walkers.everyone.shape and np.isin(mask, (0, 1)).all():
        return np.flatnonzero(mask)
    raise KuwindaError(
        "reset_mask needs true or false for each of the {count} mazes, not {value}",
        count=len(walkers.everyone),
        value=quoted(given),
    )


def _spaces(walkers: Walkers) -> tuple[Any, Any]:
    return spaces.Box(0, 1, walkers.view_shape, np.uint8), spaces.Discrete(walkers.degree)


def _checked_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise KuwindaError("render_mode must be rgb_array or None, not {value}", value=quoted(mode))
    return mode


def _checked_actions(walkers: Walkers, given: Any) -> IntArray:
    actions = np.asarray(given)
    fits = actions.shape == walkers.everyone.shape and actions.dtype.kind in "iu"
    if fits and 0 <= actions.min() <= actions.max() < walkers.degree:
        return actions.astype(np.int64, copy=False)
    raise KuwindaError(
        "each maze needs one action from 0 to {last}, not {value}",
        last=walkers.degree - 1,
        value=quoted(given),
    )


def _picture(walkers: Walkers, agent: int) -> ByteArray:
    """Render an agent's maze, with the agent as a blue disc and the finish as a red star."""
    from ..drawing.compose import make_drawing, pixel_size, plain_frame
    from ..drawing.layers import Layer
    from ..drawing.look import make_look
    from ..drawing.raster import Raster
    from ..drawing.strokes import Strokes
    from ..grids.figures import DISC, STAR

    layout, look = walkers.layout(agent), make_look({"margin": 4})
    # Drawn flat, a seam's passages are gaps at both edges, with no marks to widen the frame.
    drawing = make_drawing(layout._replace(grid=layout.grid.flat, ends=None), look)
    here, finish = (complex(*layout.grid.route(np.array([at]))[0]) for at in layout.ends or ())
    marks = [
        Layer(
            "finish",
            [Strokes.through([np.asarray(finish + STAR, np.complex128)])],
            look.solution_color,
            fill="nonzero",
        ),
        Layer(
            "agent",
            [Strokes.through([np.asarray(here + DISC, np.complex128)])],
            (20, 103, 168, 255),
            fill="nonzero",
        ),
    ]
    raster = Raster(drawing._replace(layers=[*drawing.layers, *marks]), look)
    picture = np.concatenate([*raster.strips()])
    if walkers.source.key == "seed" and walkers.from_source[agent]:
        return picture
    # A video needs frames of one size.
    width, height = np.maximum(
        pixel_size(plain_frame(walkers.grid, look, False), look), raster.size
    )
    padding = (0, height - picture.shape[0]), (0, width - picture.shape[1]), (0, 0)
    return np.pad(picture, padding, constant_values=255)
