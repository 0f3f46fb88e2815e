"""The vectors that docs/algorithm.md offers hold for Kuwinda, and for the JavaScript example."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import kuwinda

TESTS = Path(__file__).parent
PORT = TESTS.parent / "examples" / "port.mjs"


def vectors(name):
    return [json.loads(line) for line in (TESTS / name).read_text().splitlines()]


PLAIN = [vector for vector in vectors("seed-vectors.jsonl") if vector["hunt"] == "rows"]
DUNGEONS = vectors("golden/dungeons.jsonl")
WORLDS = vectors("golden/worlds.jsonl")


def cells_of(vector):
    return [[int(digit, 16) for digit in row] for row in vector["passages"]]


def ported(expression, vectors):
    """What a JavaScript expression gives for each vector, which it knows as `v`."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("KUWINDA_NEEDS_BROWSER") else pytest.skip)("no Node.js")
    script = f"""
        import {{ ends, locks, maze, world }} from {json.dumps(PORT.as_uri())};
        console.log(JSON.stringify({json.dumps(vectors)}.map((v) => {expression})));
    """
    command = ["node", "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script, text=True))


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


def test_the_port_makes_the_plain_mazes():
    made = ported("maze(v.width, v.height, BigInt(v.seed)).passages", PLAIN)
    assert len(made) == 25
    assert made == list(map(cells_of, PLAIN))


def test_the_port_places_the_rooms():
    made = ported("maze(v.width, v.height, BigInt(v.seed), v.rooms.length)", DUNGEONS)
    assert made == [{"passages": cells_of(each), "rooms": each["rooms"]} for each in DUNGEONS]


def test_the_port_places_the_ends_and_the_keys():
    given = [{**vector, "passages": cells_of(vector)} for vector in DUNGEONS]
    assert ported("ends(v.passages)", given) == [[each["start"], each["finish"]] for each in given]
    made = ported("locks(v.passages, v.start, v.finish, v.locks.length)", given)
    assert made == [vector["locks"] for vector in DUNGEONS]


def test_the_port_makes_the_worlds():
    window = "world(BigInt(v.seed), v.options)(BigInt(v.top), BigInt(v.left), v.height, v.width)"
    assert ported(window, WORLDS) == list(map(cells_of, WORLDS))
