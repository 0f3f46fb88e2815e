"""The vectors that docs/algorithm.md offers hold for Kuwinda, and the JavaScript examples run."""

import json
import re
import shutil
from pathlib import Path

import networkx
import numpy as np
import pytest
from game_levels import vector_of
from readback import written
from running import node

import kuwinda

TESTS = Path(__file__).parent


def vectors(name):
    return [json.loads(line) for line in (TESTS / name).read_text().splitlines()]


DUNGEONS = vectors("golden/dungeons.jsonl")
LEVELS = vectors("golden/game-levels.jsonl")
WORLDS = vectors("golden/worlds.jsonl")


def cells_of(vector):
    return [[int(digit, 16) for digit in row] for row in vector["passages"]]


@pytest.mark.parametrize("vector", WORLDS, ids=lambda vector: vector["seed"])
def test_a_stored_world_is_still_the_same(vector):
    world = kuwinda.World(int(vector["seed"]), **vector["options"])
    window = {name: int(vector[name]) for name in ("top", "left", "height", "width")}
    assert world.passages(**window).tolist() == cells_of(vector)


@pytest.mark.parametrize("vector", DUNGEONS, ids=lambda vector: vector["seed"])
def test_stored_rooms_and_keys_are_still_the_same(vector):
    size, rooms, locks = (vector["width"], vector["height"]), vector["rooms"], vector["locks"]
    maze = kuwinda.generate(*size, seed=int(vector["seed"]), rooms=len(rooms))
    assert (maze.passages.tolist(), maze.rooms.tolist()) == (cells_of(vector), rooms)
    maze = maze.with_ends()
    assert maze.solve()[[0, -1]].tolist() == [vector["start"], vector["finish"]]
    items = maze.activity(keys=len(locks)).items if locks else ()
    pairs = zip(items[::2], items[1::2], strict=True)
    assert [[[*door.before], [*door.cell], [*key.cell]] for key, door in pairs] == locks


@pytest.mark.parametrize("vector", LEVELS, ids=lambda vector: vector["seed"])
def test_a_stored_game_level_is_still_the_same(vector):
    assert vector_of(*map(vector.get, ("width", "height", "seed", "options"))) == vector


@pytest.fixture
def examples():
    """The JavaScript in the docs, with a copy of the module beside it."""
    shutil.copy(Path(kuwinda.__file__).parent / "web/maze/kuwinda.mjs", ".")
    docs = (TESTS.parent / "docs/games.md").read_text("utf-8")
    return re.findall(r"^```js\n(.*?)^```", docs, re.M | re.S)


def called(expression):
    return node(f'import * as k from "./kuwinda.mjs"; console.log(JSON.stringify({expression}))')


def test_the_walker_in_the_docs_runs_beside_a_copy_of_the_module(examples):
    _, game, _ = examples
    moves = len(kuwinda.generate(30, 20, seed=7).with_ends().solve()) - 2  # after the first
    assert node(game) == moves
    assert game.endswith(f"// {moves}\n")


def test_the_game_in_the_docs_is_won_only_by_fetching_the_keys(examples):
    level = kuwinda.generate(16, 12, seed=7, locks=3, rooms=4, braid=0.5, floors=2)
    level.save("level.json")

    def wins(way):
        letters = {(-1, 0): "ww", (0, 1): "dd", (1, 0): "ss", (0, -1): "aa", (0, 0): "e"}
        presses = "".join(letters[down, across] for _, down, across in np.diff(way, axis=0))
        return node(f'{examples[0]} console.log([..."{presses}"].map(press).at(-1))')

    assert wins(level.solve())
    assert not wins(networkx.shortest_path(level.to_networkx(), level.start, level.finish))


def test_the_level_in_the_docs_is_the_one_that_python_saves(examples):
    seed = kuwinda.seed_from("crypt", 3)
    level = kuwinda.generate(16, 12, seed=seed, locks=3, rooms=4, braid=0.5, floors=2)
    assert node(examples[2]) == json.loads(written(level, "json"))["tilemap"]


def test_seeds_from_names_and_tiles_are_pythons(examples):
    names = [[], [""], ["1"], [1], ["msitu", -3, "é森🦊"], ["a", "b"], ["ab"]]
    seeds = called(f"{json.dumps(names)}.map((parts) => String(k.seed_from(...parts)))")
    assert seeds == [str(kuwinda.seed_from(*parts)) for parts in names]
    maze, window = kuwinda.generate(9, 7, seed=7, rooms=2), kuwinda.World(7).tiles(-3, 2, 5, 6)
    assert called("k.tiles(k.maze(9, 7, 7, 2)).tiles") == [maze.to_tiles().tolist()]
    assert called("k.tiles({ passages: k.world(7)(-3, 2, 5, 6) }).tiles") == [window.tolist()]
