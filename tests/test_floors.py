"""Mazes of several floors."""

import io
import json
import pickle
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import kuwinda
from kuwinda import KuwindaError
from kuwinda.drawing.linework import trace
from kuwinda.drawing.look import make_look
from kuwinda.page.linked_maze import LinkedMaze, write_linked_maze

PLANS = [
    {"width": 7, "height": 5},
    {"width": 7, "grid": "hex"},
    {"width": 9, "height": 5, "grid": "triangle"},
    {"width": 6, "grid": "polar"},
    {"width": 5, "grid": "cairo"},
    {"width": 7, "grid": "voronoi"},
    {"width": 11, "mask": "ring"},
]
MAZE = kuwinda.generate(8, 6, seed=1, floors=3, level=2)


def saved(maze, format, **look):
    maze.save(file := io.BytesIO(), format=format, **look)
    return file.getvalue()


def check_stairs(maze):
    cells = [*map(tuple, maze.stairs.reshape(2 * len(maze.stairs), -1).tolist())]
    assert len({*cells, maze.start, maze.finish}) == len(cells) + 2
    assert (maze.start[0], maze.finish[0]) == (0, maze.floors - 1)
    edges = maze.edges()
    assert np.array_equal(edges[edges[:, 0, 0] != edges[:, 1, 0]], maze.stairs)
    assert np.array_equal(maze.stairs[:, 0, 1:], maze.stairs[:, 1, 1:])
    assert max(Counter(maze.stairs[:, 0, 0].tolist()).values()) <= 9


@pytest.mark.parametrize("plan", [*PLANS, {"width": 2}, {"width": 4, "height": 1}])
def test_floors_are_one_perfect_maze_with_its_ends_off_the_stairs(plan):
    for seed, rule in enumerate(("auto", "corners", "longest", "random") * 2):
        maze = kuwinda.generate(**plan, seed=seed, floors=2 + seed % 3).with_ends(rule)
        assert nx.is_tree(maze.to_networkx())
        check_stairs(maze)


@pytest.mark.parametrize("plan", [*PLANS, {"width": 3}, {"width": 5, "height": 1}])
def test_the_way_of_a_level_goes_down(plan):
    for seed in range(12):
        maze = kuwinda.generate(**plan, seed=seed, floors=2 + seed % 5, level=1 + seed % 6)
        assert -1 in np.diff(maze.solve()[:, 0])
        assert nx.is_tree(maze.to_networkx())
        check_stairs(maze)


def test_a_level_has_false_stairs():
    for seed in range(10):
        maze = kuwinda.generate(10, seed=seed, floors=3, level=3)
        assert len(maze.stairs) > np.count_nonzero(np.diff(maze.solve()[:, 0]))


def test_a_third_number_in_a_size_points_to_floors():
    with pytest.raises(kuwinda.KuwindaError, match=r"try 10x8 with `?floors`? 3"):
        kuwinda.generate("10x8x3")


@pytest.mark.parametrize("plan", PLANS)
def test_it_opens_equal_from_all_that_stores_it(plan, tmp_path):
    maze = kuwinda.generate(**plan, seed=2, floors=3, rooms=1, braid=0.5).with_ends()
    maze.save(path := tmp_path / "maze.json")
    assert (
        kuwinda.from_id(maze.id) == pickle.loads(pickle.dumps(maze)) == kuwinda.load(path) == maze
    )
    linked = LinkedMaze().parse(write_linked_maze(maze._layout))
    assert np.array_equal(linked.passages, maze.passages) and linked.grid.floors == 3


def test_rooms_are_open_on_their_own_floors():
    maze = kuwinda.generate(9, seed=4, floors=3, rooms=6)
    tiles = maze.to_tiles()
    assert len(maze.rooms) == 6
    for floor, top, left, height, width in maze.rooms * (1, 2, 2, 2, 2):
        assert (tiles[floor, top + 1 : top + height, left + 1 : left + width] != 1).all()


def test_what_cannot_be_is_refused():
    with pytest.raises(KuwindaError, match="has a stair"):
        MAZE.with_ends(start=MAZE.stairs[0, 0])
    with pytest.raises(KuwindaError, match="at least 4 cells"):
        kuwinda.generate(3, 1, floors=2)
    with pytest.raises(KuwindaError, match="too small for a"):
        kuwinda.generate(2, floors=2, level=1)


def test_keys_and_doors_keep_off_the_stairs():
    for seed in range(10):
        maze = kuwinda.generate(8, seed=seed, floors=2, level=2)
        stairs = {*map(tuple, maze.stairs.reshape(-1, 3).tolist())}
        assert stairs.isdisjoint(item.cell for item in maze.activity(keys=2).items)


@pytest.mark.parametrize("style", ["lines", "rounded", "sketch", "tubes", "organic"])
def test_a_picture_names_each_floor_and_has_each_letter_twice(style):
    root = ElementTree.fromstring(saved(MAZE, "svg", style=style, solution=True))
    texts = Counter(node.text for node in root.iter() if node.tag.endswith("text"))
    assert [texts.pop(f"Floor {n}") for n in (1, 2, 3)] == [1, 1, 1]
    assert [*texts.values()] == [2] * len(MAZE.stairs)


def test_the_floors_are_arranged_to_fill_their_room():
    rooms = 100 + 900j, 900 + 100j
    tall, wide = (trace(MAZE._layout, make_look({}), room=room).layout.grid for room in rooms)
    assert tall.extent[0] == 8 and wide.extent[1] < 2 * 6


def test_tiles_have_stairs_and_ends_within_a_whole_wall():
    tiles = MAZE.to_tiles()
    assert (tiles[:, [0, -1]] == 1).all() and (tiles[:, :, [0, -1]] == 1).all()
    for value, cells in enumerate((*MAZE.stairs.swapaxes(0, 1), [MAZE.start], [MAZE.finish]), 2):
        assert np.array_equal(np.argwhere(tiles == value) // (1, 2, 2), cells)
    assert np.array_equal(np.load(io.BytesIO(saved(MAZE, "npy"))), tiles)
    rows = np.loadtxt(io.BytesIO(saved(MAZE, "csv")), delimiter=",")
    assert np.array_equal(rows.reshape(tiles.shape), tiles)
    text = saved(MAZE, "txt").decode()
    assert text.count("↑") == text.count("↓") == len(MAZE.stairs)


def test_tiled_has_layers_for_each_floor_and_stairs_that_lead_to_each_other(tmp_path):
    layers = json.loads(saved(MAZE, "tmj"))["layers"]
    walls = np.array([layer["data"] for layer in layers[::2]]) == 2
    assert np.array_equal(walls.ravel(), MAZE.to_tiles().ravel() == 1)
    stairs = {
        each["id"]: (
            floor,
            each["x"],
            each["y"],
            {p["name"]: p["value"] for p in each["properties"]},
        )
        for floor, layer in enumerate(layers[1::2])
        for each in layer["objects"]
        if each["type"] == "stair"
    }
    assert len(stairs) == 2 * len(MAZE.stairs)
    for _, x, y, own in stairs.values():
        assert stairs[own["to"]][:3] == (own["to_floor"], x, y)
    MAZE.save(path := tmp_path / "maze.tmx")
    assert len(ElementTree.parse(path).findall("layer")) == 3
    with pytest.raises(KuwindaError, match="several floors"):
        kuwinda.load(path)


def test_gltf_has_storeys_with_a_hole_over_each_stair():
    trimesh = pytest.importorskip("trimesh")
    scene = trimesh.load(io.BytesIO(saved(MAZE, "glb")), "glb")

    def placed(name):
        mesh = scene.geometry[name].copy().apply_transform(scene.graph[name][0])
        mesh.merge_vertices(merge_tex=True, merge_norm=True)
        return mesh

    for floor in 1, 2:
        slab, holes = placed(f"floor_{floor}"), (MAZE.stairs[:, 1, 0] == floor).sum()
        assert slab.euler_number == 2 - 2 * holes
        assert slab.bounds[0, 1] == pytest.approx(placed(f"walls_{floor - 1}").bounds[1, 1])
        assert slab.bounds[1, 1] == pytest.approx(placed(f"stairs_{floor - 1}").bounds[1, 1])
    assert trimesh.load(io.BytesIO(saved(MAZE, "stl")), "stl").is_watertight
