import copy
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from kuwinda import KuwindaError, generate
from kuwinda.env.walkers import ENVIRONMENT, EnvironmentOptions

NAME = "kuwinda.env:Kuwinda-v0"
OPTIONS = [{}, {"grid": "hex"}, {"grid": "polar"}, {"mask": "heart"}, {"weave": 1}, {"level": 3}]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["full", "local"])
@pytest.mark.parametrize("options", OPTIONS)
def test_it_passes_gymnasiums_own_check(view, options):
    check_env(
        gymnasium.make(NAME, width=7, view=view, render_mode="rgb_array", **options).unwrapped
    )


@pytest.mark.parametrize("options", [{}, {"weave": 1}, {"level": 2}, {"algorithm": "prim"}])
def test_the_solution_of_generates_maze_earns_the_reward(options):
    env = gymnasium.make(NAME, width=9, height=7, **options)
    seeds = [env.reset(seed=1)[1]["seed"], env.reset()[1]["seed"]]
    seen, info = env.reset()
    maze = generate(9, 7, seed=info["seed"], **options).with_ends()
    assert len({*seeds, info["seed"]}) == 3 and info["shortest"] == len(maze.moves())
    assert np.array_equal(seen[1], maze.passages & (2 | 32) != 0) and seen[5][maze.finish]
    for move, cell in zip(maze.moves(), maze.solve()[1:].tolist(), strict=True):
        seen, reward, arrived, late, _ = env.step("URDL".index(move))
        assert np.argwhere(seen[4]).tolist() == [cell] and not late
        assert reward == arrived == (tuple(cell) == maze.finish)
    with pytest.raises(KuwindaError, match="from 0 to 3"):
        env.step(4)


def test_the_vector_form_is_native_and_each_of_it_moves_as_a_single_one():
    options = {"width": 3, "view": "local", "radius": 1, "max_steps": 9}
    many = gymnasium.make_vec(NAME, 5, **options)
    assert type(many).__module__.startswith("kuwinda")
    chance, (seen, info) = np.random.default_rng(0), many.reset(seed=0)
    singles, restarts, ended = [None] * 5, np.ones(5, bool), np.zeros(5, bool)
    for _ in range(100):
        for who in np.flatnonzero(restarts):
            singles[who] = gymnasium.make(NAME, seed=int(info["seed"][who]), **options)
            assert np.array_equal(singles[who].reset()[0], seen[who])
        actions, restarts = chance.integers(4, size=5), ended
        seen, rewards, arrived, late, info = many.step(actions)
        ended = arrived | late
        assert seen in many.observation_space and not (ended & restarts).any()
        for who in np.flatnonzero(~restarts):
            view, *results, _ = singles[who].step(actions[who])
            assert np.array_equal(view, seen[who]) and view[4, 1, 1]
            assert results == [rewards[who], arrived[who], late[who]]


@pytest.mark.parametrize("kind", [bool, int, np.uint8])
def test_only_those_in_a_reset_mask_start_afresh(kind):
    many = gymnasium.make_vec(NAME, 3, width=4)
    before = many.reset(seed=0)[1]["seed"]
    after = many.reset(options={"reset_mask": np.array([0, 1, 0], kind)})[1]["seed"]
    assert (before == after).tolist() == [True, False, True]
    for mask in [0, 2, 1], [True], "101":
        with pytest.raises(KuwindaError, match="each of the 3 mazes"):
            many.reset(options={"reset_mask": mask})


def test_a_list_of_seeds_gives_the_episodes_of_single_environments():
    native, synced = (
        gymnasium.make_vec(NAME, 3, mode, width=3, max_steps=4)
        for mode in ("vector_entry_point", "sync")
    )
    native.action_space.seed(0)
    for seeds, mask in ([5, 9, 5], [1, 1, 1]), ([1, 2, None], [1, 0, 1]):
        one, other = (
            env.reset(seed=seeds, options={"reset_mask": np.array(mask, bool)})[0]
            for env in (native, synced)
        )
        assert np.array_equal(one, other)
        for _ in range(21):
            actions = native.action_space.sample()
            assert np.array_equal(native.step(actions)[0], synced.step(actions)[0])
    assert np.array_equal(native.reset(seed=np.arange(3))[0], synced.reset(seed=0)[0])
    with pytest.raises(KuwindaError, match="each of the 3 mazes"):
        native.reset(seed=[1, 2])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize("options", [{"view": "full"}, {"view": "local", "mask": "heart"}])
def test_a_copy_sees_what_the_original_sees(clone, make, options):
    env = make(NAME, width=9, **options)
    env.reset(seed=0)
    env.action_space.seed(0)
    twin = clone(env)
    for action in [env.action_space.sample() for _ in range(20)]:
        assert np.array_equal(twin.step(action)[0], env.step(action)[0])
    assert np.array_equal(twin.reset()[0], env.reset()[0])


@pytest.mark.parametrize(
    ("make", "option", "steps"),
    [
        (gymnasium.make, "max_steps", 1000),
        (gymnasium.make_vec, "max_steps", 1000),
        (gymnasium.make, "max_episode_steps", 324),
        (gymnasium.make_vec, "max_episode_steps", 1000),
    ],
)
def test_episodes_are_cut_short_where_the_docs_say(make, option, steps):
    env = make(NAME, ends_rule="corners", **{option: 1000})
    env.reset(seed=0)
    up = 0 if make is gymnasium.make else [0]
    assert [bool(env.step(up)[3]) for _ in range(steps)].index(True) == steps - 1


def test_the_example_learns_the_shortest_way():
    example = Path(__file__).parents[1] / "examples" / "q_learning.py"
    said = subprocess.check_output([sys.executable, example], text=True)
    assert said.endswith("learned a way of 22 steps; the shortest has 22\n")


def test_the_typed_record_has_a_field_for_each_row():
    assert [*EnvironmentOptions._fields] == [*ENVIRONMENT]
