"""The vectors that docs/algorithm.md offers hold for Kuwinda, and the JavaScript example runs."""

import json
import re
import shutil
from pathlib import Path

import pytest
from running import node

import kuwinda

TESTS = Path(__file__).parent


def vectors(name):
    return [json.loads(line) for line in (TESTS / name).read_text().splitlines()]


DUNGEONS = vectors("golden/dungeons.jsonl")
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


def test_the_game_in_the_docs_runs_beside_a_copy_of_the_module():
    shutil.copy(Path(kuwinda.__file__).parent / "web/maze/kuwinda.mjs", ".")
    docs = (TESTS.parent / "docs/games.md").read_text("utf-8")
    (game,) = re.findall(r"^```js\n(.*?)^```", docs, re.M | re.S)
    moves = len(kuwinda.generate(30, 20, seed=7).with_ends().solve()) - 2  # after the first
    assert node(game) == moves
    assert game.endswith(f"// {moves}\n")
