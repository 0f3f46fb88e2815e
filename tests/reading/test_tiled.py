import json
from pathlib import Path

import numpy as np
import pytest
from running import refusal, run

from kuwinda import generate, load
from kuwinda.errors import collecting_warnings
from kuwinda.formats.loading import read_maze_file
from kuwinda.formats.solving import solve_file

pytestmark = pytest.mark.filterwarnings("error")

MAZE = generate(7, 5, seed=3).with_ends(start=(1, 1), finish=(3, 5))
WALLS = MAZE.to_tiles()
NUMBERS = 1 + 3 * WALLS + np.random.default_rng(0).integers(3, size=WALLS.shape)
CLASSES = ["floor"] * 3 + ["wall"] * 3
SIZE = {"width": 15, "height": 11}
START, FINISH = {"name": "start", "x": 35, "y": 35}, {"name": "finish", "x": 115, "y": 75}
FORMATS = pytest.mark.parametrize("suffix", ["tmx", "tmj"])


def element(tag, attributes, inside=""):
    pairs = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f"<{tag} {pairs}>{inside}</{tag}>"


def tileset(suffix, classes=CLASSES):
    """Each tile in XML has a collision shape whose name could be a start's."""
    tiles = [{"id": number, "type": name} for number, name in enumerate(classes)]
    shape = '<objectgroup><object name="start" x="11" y="11"/></objectgroup>'
    if suffix.endswith("j"):
        return json.dumps({"tiles": tiles})
    return element("tileset", {}, "".join(element("tile", tile, shape) for tile in tiles))


def save_map(suffix, source=None, classes=CLASSES, objects=(START, FINISH), offsets=({}, {}, {})):
    """`offsets` are for the tile layer, the object layer, and the group round that."""
    header, layer = {**SIZE, "tilewidth": 10, "tileheight": 10}, {**SIZE, **offsets[0]}
    link, numbers = {"firstgid": 1, "source": source}, NUMBERS.ravel().tolist()
    if suffix == "tmj":
        group = {**offsets[2], "layers": [{**offsets[1], "objects": objects}]}
        tilesets = [link if source else json.loads(tileset(suffix, classes))]
        layers = [{**layer, "data": numbers}, group]
        text = json.dumps({**header, "tilesets": tilesets, "layers": layers})
    else:
        things = element("objectgroup", offsets[1], "".join(element("object", o) for o in objects))
        parts = [
            element("tileset", link) if source else tileset(suffix, classes),
            element("layer", layer, element("data", {"encoding": "csv"}, str(numbers)[1:-1])),
            element("group", offsets[2], things),
        ]
        text = element("map", header, "".join(parts))
    path = Path("maps", f"a.{suffix}")
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.slow(keep=2)
@FORMATS
@pytest.mark.parametrize(
    ("source", "place"),
    [("t.tsx", "maps/t.tsx"), ("../t.tsj", "t.tsj"), ("C:/art/t.tsx", "maps/t.tsx")],
)
def test_a_tileset_is_opened_from_the_maps_folder(suffix, source, place):
    path = save_map(suffix, source)
    Path(place).write_text(tileset(place))
    assert load(path) == MAZE
    assert (
        json.loads(run(f"solve {path.as_posix()} --json").stdout)["path"] == MAZE.solve().tolist()
    )
    assert run(f"draw {path.as_posix()}").stdout.strip() == str(MAZE).strip()


@FORMATS
def test_an_upload_opens_no_tileset_and_says_that_it_is_missing(suffix):
    data = save_map(suffix, "t.tsx").read_bytes()
    Path("t.tsx").write_text(tileset("tsx"))
    with collecting_warnings() as warnings:
        solve_file("a", data, {}, needs_path=False)
    assert "its tileset 't.tsx' is missing" in str(warnings[0])
    assert solve_file("a", data, {"walls": "4,5,6"}).path.tolist() == MAZE.solve().tolist()


@pytest.mark.parametrize("content", ["", "<tileset", '{"tiles": 3}', "words"])
def test_a_damaged_tileset_is_named(content):
    path = save_map("tmx", "t.tsx")
    Path("maps/t.tsx").write_text(content)
    with pytest.raises(UserWarning, match=r"'t\.tsx' is missing or unreadable"):
        load(path)


def test_a_huge_tileset_is_refused():
    save_map("tmx", "t.tsx")
    Path("maps/t.tsx").write_bytes(b" " * 10_000_001)
    assert "10,000,000 bytes in a map's tilesets" in refusal("solve maps/a.tmx")


@FORMATS
@pytest.mark.parametrize("start", ["start", "PlayerStart", "player", "spawn_point", "Spawn 1"])
def test_the_best_named_objects_are_the_ends(suffix, start):
    names = "enemy_spawn", "player_blocker", "coinSpawn", "enemy_start", "exit_sign", "dead end"
    decoys = [{"name": name, "x": 35, "y": 15} for name in names]
    assert load(save_map(suffix, objects=[*decoys, {**START, "name": start}, FINISH])) == MAZE


@FORMATS
def test_the_offsets_of_layers_and_groups_count(suffix):
    offsets = [{"offsetx": x, "offsety": y} for x, y in ((20, -20), (40, 20), (20, 0))]
    objects = [{**end, "x": end["x"] - 40, "y": end["y"] - 40} for end in (START, FINISH)]
    assert load(save_map(suffix, objects=objects, offsets=offsets)) == MAZE


@FORMATS
@pytest.mark.parametrize(
    "classes",
    [
        ["maze_floor", "maze_grass", "MazePath", "maze_wall", "MazeWall", "walls"],
        ["non_solid", "NoCollision", "unblocked", "solid", "collider", "block"],
        ["", "maze_floor", "", "maze", "maze", "maze"],
    ],
)
def test_a_floors_class_is_not_taken_for_a_walls(suffix, classes):
    assert load(save_map(suffix, classes=classes)) == MAZE


def test_wall_tiles_count_on_every_layer():
    path = save_map("tmj")
    level = json.loads(path.read_text())
    upper = np.arange(WALLS.size) < WALLS.size // 3
    level["layers"][:1] = [
        {**SIZE, "data": data.tolist()}
        for data in (
            np.ones(WALLS.size, int),
            4 * WALLS.ravel() * upper,
            5 * WALLS.ravel() * ~upper,
        )
    ]
    path.write_text(json.dumps(level))
    assert load(path) == MAZE


@pytest.mark.parametrize(
    "alignment, shift",
    [(None, (-8, 8)), ("topleft", (-8, -8)), ("center", (0, 0)), ("bottomright", (8, 8))],
)
def test_an_end_may_be_a_tile_whose_tileset_aligns_it_and_gives_its_class(alignment, shift):
    maze = generate(6, seed=1).with_ends(start=(2, 3), finish=(4, 1))
    maze.save("a.tmj")
    document = json.loads(Path("a.tmj").read_text())
    tiles = [{"id": 0, "type": "start"}, {"id": 1, "class": "goal"}]
    icons = {"tiles": tiles} | ({"objectalignment": alignment} if alignment else {})
    Path("icons.tsj").write_text(json.dumps(icons))
    document["tilesets"].append({"firstgid": 50, "source": "icons.tsj"})
    document["layers"][1]["objects"] = [
        {"gid": gid, "x": end["x"] + shift[0], "y": end["y"] + shift[1], "width": 16, "height": 16}
        for gid, end in zip((50, 51 | 2**31), document["layers"][1]["objects"], strict=True)
    ]
    Path("a.tmj").write_text(json.dumps(document))
    reading = read_maze_file("a.tmj", {})
    assert (reading.layout.ends, reading.end_offsets) == (((2, 3), (4, 1)), ((0, 0), (0, 0)))
