import io
import json
import pickle
import re
from itertools import combinations, product
from pathlib import Path

import networkx
import numpy as np
import pypdfium2
import pytest
import readback
import resvg_py
import textbook
from PIL import Image
from readback import pairs, written
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError, batch, generate
from kuwinda.datasets import connection_list, tile_images

RULES = [
    {},
    {"hunt": "columns"},
    {"hunt": "random"},
    {"hunt": "backtrack"},
    {"hunt_chance": 0.1, "max_walk": 9},
    {"bias": "rings"},
    {"braid": 0.5},
]
MIXES = [
    {**one, **other, **shape}
    for one, other, shape in product(
        [{"weave": 1}, {"rooms": 4}, {"weave": 0.7, "rooms": 3}], RULES, [{}, {"mask": "ring"}]
    )
] + [
    {"weave": 1, "level": level, **shape} for level in (1, 3, 5) for shape in ({}, {"mask": "cat"})
]


def tunnels(maze):
    return [edge for edge in maze.edges() if abs(edge[1] - edge[0]).sum() == 2]


def cells_in(room):
    return {*product(range(room[0], room[0] + room[2]), range(room[1], room[1] + room[3]))}


@pytest.mark.slow(keep=20)
@pytest.mark.parametrize("options", MIXES, ids=str)
def test_everything_agrees_on_the_maze(options):
    maze = generate(22, seed=5, **options).with_ends()
    graph = maze.to_networkx()
    assert (bool(tunnels(maze)), len(maze.rooms)) == ("weave" in options, options.get("rooms", 0))
    assert textbook.passages_of(kuwinda.steps(22, seed=5, **options)) == pairs(maze)
    assert np.array_equal(batch(22, seeds=[4, 5], threads=1, **options)[1], maze.passages)
    length = networkx.shortest_path_length(graph, maze.start, maze.finish)
    assert maze.stats().solution_length == len(maze.solve()) - 1 == length
    for one, other in tunnels(maze):
        assert maze.passages[tuple((one + other) // 2)] == (5 if one[0] == other[0] else 10)

    room_of = {cell: n for n, room in enumerate(maze.rooms.tolist()) for cell in cells_in(room)}
    joins = [[room_of.get(cell, cell) for cell in edge] for edge in pairs(maze)]
    whole = networkx.MultiGraph([edge for edge in joins if edge[0] != edge[1]])
    assert networkx.is_connected(graph)
    assert networkx.is_tree(whole) == ("braid" not in options)

    maze.save("maze.json")
    assert json.loads(Path("maze.json").read_text())["version"] == 2
    Path("bare.json").write_text(re.sub('"id": ".*"', '"id": null', Path("maze.json").read_text()))
    copies = kuwinda.load("maze.json"), kuwinda.load("bare.json"), kuwinda.from_id(maze.id)
    for copy in *copies, pickle.loads(pickle.dumps(maze)):
        assert (copy, copy.rooms.tolist(), copy.stats()) == (
            maze,
            maze.rooms.tolist(),
            maze.stats(),
        )


def test_at_least_eight_cells_in_a_hundred_are_crossings():
    passages = batch(30, seeds=range(1000), weave=1)
    assert np.count_nonzero(passages & 96, axis=(1, 2)).min() >= 72


def test_a_designed_solution_goes_under_as_well_as_over():
    maze = generate(30, 40, level=5, weave=1, seed=1)
    assert np.count_nonzero(abs(np.diff(maze.solve(), axis=0)).sum(axis=1) == 2) >= 5
    assert maze.stats().effort > 0.7


@pytest.mark.parametrize("style", ["lines", "rounded", "tubes", "sketch"])
@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_a_picture_shows_which_passage_is_on_top(style, format):
    maze = generate(14, weave=1, seed=3).with_ends()
    if format == "pdf":
        (page,) = pypdfium2.PdfDocument(written(maze, "pdf", style=style, solution=True))
        color = readback.pdf_probe(page, test=lambda *rgb: rgb)
    else:
        data = written(
            maze, format, style=style, solution=True, cell_size=60, margin=80, wall_width=6
        )
        data = bytes(resvg_py.svg_to_bytes(data.decode())) if format == "svg" else data
        color = readback.picture_probe(Image.open(io.BytesIO(data)), 83, 60, lambda *rgb: rgb)
    path = {*map(tuple, maze.solve().tolist())}

    def crosses_a_wall(*ends):
        return any(readback.black(*color(point)) for point in np.linspace(*ends, 30))

    for one, other in tunnels(maze):
        cell, under = (one + other) // 2, (other - one)[::-1] / 4
        middle, over = cell[::-1] + 0.5, under[::-1]
        assert all(crosses_a_wall(middle, middle + way) for way in (under, -under))
        assert not crosses_a_wall(middle - over, middle + over)
        assert readback.reddish(*color(middle)) == (tuple(cell) in path)
    assert any({tuple(one), tuple(other)} <= path for one, other in tunnels(maze))


def test_what_cannot_hold_crossings_says_so():
    maze = generate(12, weave=1, seed=1)
    for flatten in tile_images, connection_list, lambda _: maze.to_tiles():
        with pytest.raises(KuwindaError, match="crossings"):
            flatten(maze.passages)
    for suffix in "csv", "npy", "tmx", "tmj":
        assert "crossings" in refusal(f"make 12 --weave 1 --seed 1 -o a.png -o maze.{suffix}")
    assert not [*Path().iterdir()]
    assert str(maze).count("┆") + str(maze).count("┄┄┄") == 2 * len(tunnels(maze))


@pytest.mark.parametrize(
    "damage",
    [
        {"passages": ["1208", "0000"]},
        {"passages": ["4200", "0000"]},
        {"rooms": [[0, 0, 2, 3]]},
        {"rooms": [[0, 0, 2, 2], [1]]},
        {"rooms": "all"},
        {"passages": ["060c", "0101"]},
    ],
)
def test_a_damaged_tunnel_or_room_is_refused(damage):
    file = json.loads(written(generate(2, rooms=1), "json"))
    Path("maze.json").write_text(json.dumps({**file, "id": None, **damage}))
    with pytest.raises(KuwindaError, match="damaged"):
        kuwinda.load("maze.json")


@pytest.mark.parametrize(
    ("size", "count"), [((2, 2), 1), ((8, 8), 9), ((30, 20), 6), ((40, 5), 12)]
)
def test_rooms_never_touch_and_have_no_posts(size, count):
    for seed in range(10):
        maze = generate(*size, rooms=count, seed=seed)
        assert maze.rooms.shape == (count, 4)
        for one, other in combinations(maze.rooms, 2):
            assert not cells_in(one + np.array([-1, -1, 2, 2])) & cells_in(other)
        tiles = maze.to_tiles()
        areas = maze.rooms[:, 2:]
        assert np.count_nonzero(tiles[::2, ::2] == 0) == (areas - 1).prod(axis=1).sum()
    for style in "lines", "tubes":
        is_ink = readback.png_probe(written(maze, "png", style=style))
        for top, left, height, width in maze.rooms:
            inside = np.linspace(
                (left + 0.5, top + 0.5), (left + width - 0.5, top + height - 0.5), 60
            )
            assert not any(map(is_ink, inside))


def test_a_data_set_keeps_rooms_and_tunnels():
    run("dataset 14 --weave 1 --rooms 2 --count 5 --seed 1 -o data")
    stored = kuwinda.Dataset("data").maze(3)
    again = generate(14, weave=1, rooms=2, seed=stored.seed).with_ends()
    assert (stored, stored.id, stored.rooms.tolist()) == (again, again.id, again.rooms.tolist())
    assert json.loads(Path("data/manifest.json").read_text())["version"] == 2
