"""The environments with the user's own mazes, chosen ends and new ends."""

import pickle
import zlib
from pathlib import Path

import gymnasium
import networkx
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from running import run

from kuwinda import Dataset, KuwindaError, from_tiles, generate

NAME = "kuwinda.env:Kuwinda-v0"
KINDS = [
    {},
    {"grid": "hex"},
    {"grid": "triangle"},
    {"grid": "polar"},
    {"mask": "heart"},
    {"braid": 1},
    {"weave": 1},
    {"level": 2},
    {"wrap": "sides"},
    {"wrap": "both"},
]
SMALL, LARGE = generate(4, 3, seed=1), generate(6, 8, seed=2)


def drawn(*rows):
    return from_tiles(np.array([[tile == "#" for tile in row] for row in rows], np.uint8), walls=1)


SPLIT = drawn("#############", "#     #   # #", "#############")  # regions of 3, 2 and 1 cells


def ends_in(seen):
    """The agent's cell and the finish, in a full view."""
    (agent,), (finish,) = (np.argwhere(channel).tolist() for channel in seen[-2:])
    return tuple(agent), tuple(finish)


def explore(env, options):
    """The cells that one action leads to from the start."""
    cells = set()
    for action in range(env.action_space.n):
        env.reset(options=options)
        cells.add(ends_in(env.step(action)[0])[0])
    return cells - {options["start"]}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["full", "local"])
@pytest.mark.parametrize("kind", KINDS)
def test_mixed_sizes_pass_gymnasiums_own_check(kind, view):
    mazes = [generate(size, seed=size, **kind) for size in (7, 10)]
    env = gymnasium.make(NAME, maze=mazes, view=view, new_ends=True, render_mode="rgb_array")
    check_env(env.unwrapped)
    frames = {env.reset(seed=seed)[1]["index"]: env.render().shape for seed in range(8)}
    assert frames[0] == frames[1]
    assert np.array_equal(pickle.loads(pickle.dumps(env)).reset()[0], env.reset()[0])


@pytest.mark.parametrize("kind", KINDS)
def test_in_a_padded_maze_actions_lead_just_where_its_passages_do(kind):
    maze = generate(7, seed=3, **kind)
    graph = maze.to_networkx()
    env = gymnasium.make(NAME, width=10, grid=maze.grid)
    for cell in [*graph][:: 1 + len(graph) // 50]:
        assert explore(env, {"maze": maze, "start": cell, "finish": next(iter(graph[cell]))}) == {
            *graph[cell]
        }
    seen, info = env.reset(options={"maze": maze})
    assert not seen[:, maze.height :].any() and not seen[:, :, maze.width :].any()
    assert info == {"shortest": networkx.shortest_path_length(graph, *ends_in(seen))}


@pytest.mark.parametrize("wrap", ["sides", "both"])
@pytest.mark.parametrize("own", [False, True])
def test_an_agent_crosses_a_seam_and_a_local_view_sees_across_it(wrap, own):
    options = {"width": 5, "height": 4, "seed": 2, "wrap": wrap}
    maze = generate(**options)
    env = gymnasium.make(NAME, view="local", **({"maze": LARGE} if own else options))
    channels = maze.passages >> np.arange(4)[:, None, None] & 1
    around = np.pad(channels, ((0, 0), (0, 0), (2, 2)), "wrap")
    around = np.pad(around, ((0, 0), (2, 2), (0, 0)), "wrap" if wrap == "both" else "constant")
    seams = [edge for edge in maze.edges() if np.ptp(edge, axis=0).max() > 1]
    assert seams
    for start, finish in seams:
        ends = maze.with_ends(start=start, finish=finish)
        seen, _ = env.reset(options={"maze": ends} if own else {"start": start, "finish": finish})
        assert np.array_equal(seen[:4], around[:, start[0] :, start[1] :][:, :5, :5])
        seen, reward, *_ = env.step(3 if start[0] == finish[0] else 0)  # off the left or the top
        assert reward == 1 and seen[-2:, 2, 2].all()


def test_a_maze_keeps_its_own_ends_unless_a_rule_or_a_cell_is_given():
    own = LARGE.with_ends(start=(2, 2), finish=(5, 1))
    for maze, rule, options, wanted in [
        (own, None, {}, own),
        (own, None, {"start": (0, 0)}, own.with_ends(start=(0, 0), finish=(5, 1))),
        (own, "corners", {}, own.with_ends("corners")),
        (LARGE, None, {"start": None}, LARGE.with_ends()),
        (LARGE, None, {"finish": (1, 1)}, LARGE.with_ends(finish=(1, 1))),
        (SPLIT, None, {}, SPLIT.with_ends()),
    ]:
        env = gymnasium.make(NAME, maze=maze, ends_rule=rule, new_ends=False)
        seen, info = env.reset(options=options)
        assert ends_in(seen) == (wanted.start, wanted.finish)
        assert info == {"index": 0, "shortest": len(wanted.solve()) - 1}


@pytest.mark.parametrize("kind", KINDS)
def test_new_ends_keep_the_maze_and_follow_the_seed(kind):
    maze = generate(8, seed=3, **kind)
    seeded = gymnasium.make(NAME, width=8, seed=3, new_ends=True, **kind)
    own, pairs = gymnasium.make(NAME, maze=maze, new_ends=True), set()
    for seed in 0, *[None] * 9:
        (seen, info), (same, _) = seeded.reset(seed=seed), own.reset(seed=seed)
        assert np.array_equal(seen, same)
        assert info == {"seed": 3, "shortest": len(maze.solve(*ends_in(seen))) - 1}
        pairs.add(ends_in(seen))
    assert len(pairs) > 8


def test_new_ends_are_any_two_cells_with_a_way_between_them():
    env = gymnasium.make(NAME, maze=SPLIT, new_ends=True)

    def columns(**options):
        pairs = (ends_in(env.reset(seed=seed, options=options)[0]) for seed in range(40))
        return {(start[1], finish[1]) for start, finish in pairs}

    assert columns() == {(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)}
    assert columns(finish=(0, 1)) == {(0, 1), (2, 1)} and columns(start=(0, 4)) == {(4, 3)}
    with pytest.raises(KuwindaError, match="walled in"):
        columns(start=(0, 5))


@pytest.mark.parametrize("options", ["3x2..6x5", "2..5 --grid polar", "9 --mask heart"])
def test_a_data_set_is_read_one_maze_at_a_time(options, monkeypatch):
    run(f"dataset {options} --count 40 --shard-size 7 --seed 0 -o data")
    data, read, maze = Dataset("data"), [], Dataset.maze
    listed = gymnasium.make(NAME, maze=[*map(data.maze, range(40))])
    monkeypatch.setattr(Dataset, "maze", lambda *given: read.append(given) or maze(*given))
    env = pickle.loads(pickle.dumps(gymnasium.make(NAME, maze=data)))
    for seed in range(10):
        (seen, info), (same, also) = env.reset(seed=seed), listed.reset(seed=seed)
        assert np.array_equal(seen, same) and info == also
        assert info["shortest"] == len(data.path(info["index"])) - 1
    assert len(read) == 11


@pytest.mark.parametrize("view", ["full", "local"])
@pytest.mark.parametrize(
    "options",
    [
        {
            "maze": [
                SMALL,
                LARGE,
                SPLIT,
                generate(5, seed=1, weave=1),
                generate(3, seed=1, wrap="both"),
            ]
        },
        {"maze": [SMALL, generate(2, seed=1)], "new_ends": True},
        {"width": 4, "seed": 5, "new_ends": True},
    ],
)
def test_the_vector_form_gives_the_episodes_of_single_environments(options, view):
    native, synced = (
        gymnasium.make_vec(NAME, 3, mode, view=view, **options)
        for mode in ("vector_entry_point", "sync")
    )
    native.action_space.seed(0)
    one, other = (env.reset(seed=[4, 5, 6], options={"maze": SMALL}) for env in (native, synced))
    assert np.array_equal(one[0], other[0])
    for _ in range(500):
        actions = native.action_space.sample()
        (*one, info), (*other, also) = native.step(actions), synced.step(actions)
        assert all(map(np.array_equal, one, other)) and one[0] in native.observation_space
        assert all(np.array_equal(info[name], also[name]) for name in also)
    assert info.keys() == also.keys()


def test_the_vector_form_takes_a_maze_and_ends_for_each():
    many = gymnasium.make_vec(NAME, 2, width=8)
    seeds = many.reset(seed=0)[1]["seed"]
    seen, info = many.reset(
        seed=0,
        options={"maze": [SMALL, None], "start": np.array([[1, 1], [7, 7]]), "finish": (0, 1)},
    )
    assert [*map(ends_in, seen)] == [((1, 1), (0, 1)), ((7, 7), (0, 1))]
    assert info["_seed"].tolist() == [False, True] and info["seed"][1] == seeds[1]
    after, _ = many.reset(options={"maze": [None, LARGE], "reset_mask": [0, 1]})
    assert np.array_equal(after[0], seen[0]) and ends_in(after[1])[0] == LARGE.with_ends().start
    with pytest.raises(KuwindaError, match="each of the 2 mazes, not 3"):
        many.reset(options={"maze": [SMALL] * 3})


def test_a_local_view_takes_a_larger_maze_and_the_others_go_on_undisturbed():
    many, twin = (
        gymnasium.make_vec(NAME, 2, width=4, view="local", render_mode="rgb_array") for _ in "ab"
    )
    many.reset(seed=[0, 1]), twin.reset(seed=[0, 1]), many.action_space.seed(0)
    many.reset(options={"maze": LARGE, "reset_mask": [1, 0]})
    for move in LARGE.moves():
        actions = ["URDL".index(move), many.action_space.sample()[1]]
        seen, rewards, *_ = many.step(actions)
        assert np.array_equal(seen[1], twin.step(actions)[0][1])
    assert rewards[0] == 1 and np.array_equal(many.render()[1], twin.render()[1])
    assert np.array_equal(many.reset(seed=2)[0], twin.reset(seed=2)[0])


def test_each_maze_has_four_steps_for_each_of_its_own_cells():
    env = gymnasium.make(NAME, maze=[SMALL, LARGE], ends_rule="corners")
    env.reset(options={"maze": SMALL})
    assert [env.step(0)[3] for _ in range(48)].index(True) == 47


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"maze": []}, "empty list"),
        ({"maze": "maze.json"}, "kuwinda.load"),
        ({"maze": [SMALL, SMALL.passages]}, "a Maze, a list of them or a Dataset"),
        ({"maze": [SMALL, generate(3, grid="hex")]}, "maze 1 .* hex mazes have other actions"),
        ({"maze": [SMALL, SPLIT.with_ends(start=(0, 0), finish=(0, 4))]}, "maze 1 .* no path"),
        ({"maze": generate(1), "new_ends": True}, "nowhere to go"),
        ({"maze": SMALL, "seed": 3}, "'seed' would do nothing"),
        ({"new_ends": True, "ends_rule": "corners"}, "ends_rule would do nothing with new_ends"),
    ],
)
def test_make_refuses_with_the_reason(options, reason):
    with pytest.raises(KuwindaError, match=reason):
        gymnasium.make(NAME, **options)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"maze": LARGE}, "6x8 does not fit in observations of 6x3"),
        ({"maze": generate(2, grid="polar")}, "polar mazes have other actions"),
        ({"maze": 0}, "must be a Maze"),
        ({"maze": SMALL, "start": (0, 5)}, "outside the maze"),
        ({"start": (0, 1), "finish": (0, 1)}, "nowhere to go"),
        ({"maze": SPLIT, "start": (0, 0), "finish": (0, 4)}, "no path"),
        ({"finish": "middle"}, "finish must be a cell"),
        ({"goal": (0, 0)}, "no option 'goal', only maze, start"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_reset_refuses_with_the_reason(make, options, reason):
    env = make(NAME, maze=[SMALL, SPLIT])
    env.reset(seed=0)
    with pytest.raises(KuwindaError, match=reason):
        env.reset(options=options)


def test_agents_pickled_by_an_earlier_release_go_on_as_they_would_have():
    walkers = pickle.loads((Path(__file__).parent / "golden" / "walkers.pickle").read_bytes())
    walkers.move(np.array([1, 1, 2]))
    walkers.restart(np.array([0]), np.random.default_rng())  # from the mazes made ahead
    assert zlib.crc32(walkers.observe()) == 3762801443
