"""Levels with `locks`, checked by networkx's searches and not by the code that builds them."""

import hashlib
import json
import pickle
from itertools import chain
from pathlib import Path

import networkx
import numpy as np
import pytest
from readback import written
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.grids import GRIDS
from kuwinda.puzzles import locks as building

GOLDEN = Path(__file__).parents[1] / "golden/locks.json"
RECIPES = [
    {"locks": 1, "braid": 1},
    {"locks": 2, "braid": 0.5},
    {"locks": 2, "braid": 1},
    {"locks": 3, "braid": 1, "rooms": 4},
    {"locks": 8, "braid": 1, "rooms": 2},
    {"locks": 2, "rooms": 9},
    {"locks": 3, "braid": 1, "mask": "star"},
    {"locks": 2, "braid": 1, "mask": "ring", "rooms": 2},
    {"locks": 3, "braid": 1, "wrap": "both"},
    {"locks": 3, "braid": 1, "algorithm": "kruskal", "rooms": 3},
    {"locks": 3, "braid": 1, "hunt": "backtrack"},
    {"locks": 3, "braid": 1, "floors": 2},
    {"locks": 4, "braid": 1, "floors": 3, "rooms": 4},
    {"locks": 1, "braid": 1, "floors": 16},
    {"locks": 3, "braid": 1, "grid": "voronoi", "mask": "heart"},
    {"locks": 2, "braid": 1, "floors": 2, "grid": "hex", "mask": "heart"},
    *({"locks": 2, "braid": 1, "grid": grid, "rooms": 1} for grid in GRIDS if grid != "square"),
]


def smallest_size(options):
    for width in range(1, 40):
        try:
            kuwinda.generate(width, **options)
        except KuwindaError:
            continue
        return width


def pairs_of(level):
    return [*zip(level.items[::2], level.items[1::2], strict=True)]


def assert_sound(level, count, floors=1):
    graph, start, finish = level.to_networkx(), level.start, level.finish
    keys, doors = zip(*pairs_of(level), strict=True)
    assert [(key.role, key.pair) for key in keys] == [("key", n + 1) for n in range(count)]
    assert [(door.role, door.pair) for door in doors] == [("door", n + 1) for n in range(count)]
    stairs = [way for way in graph.edges if floors > 1 and way[0][0] != way[1][0]]
    things = [start, finish, *(item.cell for item in level.items), *chain(*stairs)]
    assert len({*things}) == len(things)

    there, back = (networkx.shortest_path_length(graph, end) for end in (start, finish))
    assert len(there) == len(graph)
    for number, (key, door) in enumerate(zip(keys, doors, strict=True)):
        assert there[key.cell] + back[key.cell] >= there[finish] + 4
        graph.remove_edge(door.before, door.cell)
        reached = networkx.node_connected_component(graph, start)
        graph.add_edge(door.before, door.cell)
        assert {door.before, *(each.cell for each in keys[: number + 1])} <= reached
        assert reached.isdisjoint([door.cell, finish, *(each.cell for each in keys[number + 1 :])])


@pytest.mark.parametrize("seeds", [4, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("options", RECIPES, ids=str)
def test_every_seed_gives_a_sound_level_at_the_smallest_size(options, seeds):
    size, levels = smallest_size(options), set()
    for seed in range(1000, 1000 + seeds):
        level = kuwinda.generate(size, seed=seed, **options)
        assert_sound(level, options["locks"], options.get("floors", 1))
        assert len(level.rooms) == options.get("rooms", 0)
        levels.add(level.passages.tobytes())
    assert len(levels) > 0.95 * seeds


@pytest.mark.parametrize("size", ["40x30", "3x60", "60x3"])
def test_large_and_thin_levels_are_sound(size):
    for seed in range(5):
        assert_sound(kuwinda.generate(size, seed=seed, locks=4, rooms=3, braid=1), 4)


def test_a_seed_with_no_plan_of_its_own_gets_the_spare(monkeypatch):
    monkeypatch.setattr(building, "OWN_SEEDS", 1)
    options = {"grid": "polar", "locks": 5, "rooms": 1}
    size = smallest_size(options)
    levels = [kuwinda.generate(size, seed=seed, **options) for seed in range(100, 115)]
    for level in levels:
        assert_sound(level, 5)
    assert len({level.passages.tobytes() for level in levels}) < len(levels)


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ("4x4", {"locks": 2}),
        ("1x200", {"locks": 1}),
        ("6x6", {"locks": 8, "rooms": 2}),
        ("8", {"locks": 3, "mask": "heart"}),
        ("3", {"locks": 3, "grid": "polar"}),
        ("2", {"locks": 4, "grid": "cube"}),
        ("4x4", {"locks": 3, "grid": "hex", "wrap": "both"}),
    ],
)
def test_a_size_that_is_too_small_is_refused_with_one_that_will_do(size, options):
    refusals = set()
    for seed in range(2):
        with pytest.raises(KuwindaError, match="too small for so many locks; try size") as caught:
            kuwinda.generate(size, seed=seed, **options)
        refusals.add(str(caught.value))
    (message,) = refusals
    assert_sound(kuwinda.generate(message.split()[-1], seed=5, **options), options["locks"])


@pytest.mark.parametrize(("name", "expected"), json.loads(GOLDEN.read_text()).items())
def test_an_id_still_gives_its_level(name, expected):
    level = kuwinda.from_id(name)
    assert hashlib.sha256(level.passages.tobytes()).hexdigest()[:16] == expected["passages"]
    assert [[*item.cell] for item in level.items] == expected["items"]


def test_a_graph_with_no_side_passages_is_refused():
    line = networkx.path_graph(100)
    networkx.set_node_attributes(line, {node: (node, 0) for node in line}, "pos")
    with pytest.raises(KuwindaError, match="too few side passages"):
        kuwinda.generate(grid=line, locks=1)


def test_braid_takes_away_most_dead_ends_and_moves_no_lock():
    plain, braided = (kuwinda.generate(30, seed=7, locks=3, braid=braid) for braid in (0, 1))
    assert plain.items == braided.items
    assert len(braided.dead_ends()) < len(plain.dead_ends()) / 6


def test_the_solution_fetches_each_key_and_the_shortest_way_is_stopped():
    level = kuwinda.generate(14, seed=7, locks=3, rooms=2, braid=1)
    way = [*map(tuple, level.solve().tolist())]
    firsts = [way.index(item.cell) for item in level.items]
    assert firsts == sorted(firsts)
    assert level.check(way).score == 1
    straight = networkx.shortest_path(level.to_networkx(), level.start, level.finish)
    assert level.check(straight).score < 1


def test_a_level_comes_back_from_its_id_its_file_and_its_pickle():
    level = kuwinda.generate(14, seed=7, locks=3, rooms=2, braid=0.5)
    level.save("level.json")
    file = json.loads(Path("level.json").read_text())
    Path("own.json").write_text(json.dumps({**file, "id": None}))
    copies = kuwinda.from_id(level.id), pickle.loads(pickle.dumps(level))
    for again in *copies, kuwinda.load("level.json"), kuwinda.load("own.json"):
        assert (again, again.items) == (level, level.items)
        assert written(again, "svg", solution=True).count(b'class="key"') == 3


@pytest.mark.parametrize(
    "edit",
    [
        lambda pairs: [],
        lambda pairs: [pairs[0][:2]],
        lambda pairs: [[*pairs[0][:2], [99, 0]]],
        lambda pairs: [[*pairs[0][:2], [0.5, 0]]],
        lambda pairs: [[pairs[0][0], pairs[1][1], pairs[0][2]]],
        lambda pairs: [[*pairs[0][:2], pairs[1][2]]],  # a key behind its own door
        lambda pairs: [pairs[0], pairs[0]],
    ],
)
def test_a_file_whose_locks_cannot_be_is_refused(edit):
    file = json.loads(written(kuwinda.generate(12, seed=7, locks=2), "json"))
    stored = {"locks": {"pairs": edit(file["activity"]["locks"]["pairs"])}}
    Path("level.json").write_text(
        json.dumps({**file, "id": None, "items": None, "tilemap": None, "activity": stored})
    )
    with pytest.raises(KuwindaError, match="is damaged"):
        kuwinda.load("level.json")


def test_the_json_and_a_tiled_map_have_the_levels_own_tiles_doors_and_keys():
    level = kuwinda.generate(14, seed=7, locks=3, rooms=2, braid=1, mask="heart")
    tilemap = json.loads(written(level, "json"))["tilemap"]
    (tiles,) = np.array(tilemap["tiles"])
    assert (tiles - level.to_tiles()).sum() == (tiles != level.to_tiles()).sum() == 2  # the gaps
    for pair, (key, door) in enumerate(pairs_of(level)):
        assert tilemap["keys"][pair] == [0, *np.multiply(key.cell, 2) + 1]
        assert tilemap["doors"][pair] == [0, *np.add(door.before, door.cell) + 1]
    objects = json.loads(written(level, "tmj"))["layers"][-1]["objects"]
    for kind in "key", "door":
        found = [[0, each["y"] // 16, each["x"] // 16] for each in objects if each["type"] == kind]
        assert found == tilemap[f"{kind}s"]


def test_the_command_makes_a_level_and_keeps_its_ends():
    run(["make", "12", "--seed", "7", "--locks", "2", "-o", "level.json"])
    assert kuwinda.load("level.json") == kuwinda.generate(12, seed=7, locks=2)
    assert "only a picture" in run(["make", "12", "--locks", "2"]).stderr
    assert "its own start" in refusal(["make", "12", "--locks", "2", "--start", "3,3"])
    assert "its own keys" in refusal(["make", "12", "--locks", "2", "--keys", "1", "-o", "a.svg"])
