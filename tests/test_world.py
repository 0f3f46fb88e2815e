import pickle
import tracemalloc
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from kuwinda import KuwindaError, World

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
FAR = 2**62
HUNTS = [
    *({"hunt": hunt} for hunt in ("rows", "columns", "random", "backtrack")),
    {"hunt_chance": 1},
    {"hunt": "random", "hunt_chance": 0.2, "max_walk": 3},
]
TEXTURES = [
    {},
    {"straightness": 1},
    {"bias": "horizontal", "bias_strength": 1},
    {"bias": "vertical", "straightness": 0},
]


def graph_of(passages):
    """The passages within a window, each of which must be open from both sides."""
    east, south = passages[:, :-1] & EAST > 0, passages[:-1] & SOUTH > 0
    assert np.array_equal(east, passages[:, 1:] & WEST > 0)
    assert np.array_equal(south, passages[1:] & NORTH > 0)
    graph = nx.empty_graph(np.ndindex(passages.shape))
    graph.add_edges_from(((r, c), (r, c + 1)) for r, c in np.argwhere(east).tolist())
    graph.add_edges_from(((r, c), (r + 1, c)) for r, c in np.argwhere(south).tolist())
    return graph


@pytest.mark.parametrize("texture", TEXTURES, ids=str)
@pytest.mark.parametrize("hunt", HUNTS, ids=str)
def test_a_rectangle_of_chunks_that_holds_the_origin_is_a_perfect_maze(hunt, texture):
    for chunk in 4, 9:
        world = World(chunk, chunk, **hunt, **texture)
        for box in (0, 0, 1, 1), (-2, -2, 5, 5), (0, -3, 1, 4), (-1, 0, 4, 2):
            assert nx.is_tree(graph_of(world.passages(*(chunk * each for each in box))))


@pytest.mark.parametrize("texture", TEXTURES, ids=str)
@pytest.mark.parametrize("chunk", [4, 5, 10, 16, 33])
def test_every_seam_is_at_most_seven_tenths_wall(chunk, texture):
    cells = World(1, chunk, **texture).passages(-3 * chunk, -3 * chunk, 6 * chunk, 6 * chunk)
    for doors in cells[::chunk] & NORTH, cells.T[::chunk] & WEST:
        assert (doors == 0).reshape(-1, chunk).mean(axis=1).max() <= 0.7


def test_no_line_of_a_chunk_stands_out_by_its_walls_or_its_dead_ends():
    cells = World(1).passages(16, 16, 320, 320)
    for lines, across, along in (cells, SOUTH, EAST), (cells.T, EAST, SOUTH):
        chunks = lines.reshape(20, 16, 320)
        for side in across, along:
            assert abs((chunks & side > 0).mean(axis=(0, 2)) - 0.5).max() < 0.13
        assert np.isin(chunks, (NORTH, EAST, SOUTH, WEST)).mean(axis=(0, 2)).max() < 0.16


@pytest.mark.parametrize("options", [{}, {"chunk": 7, "hunt": "backtrack", "braid": 0.5}], ids=str)
@pytest.mark.parametrize(("top", "left"), [(-20, -20), (-FAR, FAR - 40), (FAR - 40, -3)])
def test_windows_agree_where_they_overlap(top, left, options):
    world = World(3, **options)
    whole, tiles = world.passages(top, left, 60, 60), world.tiles(top, left, 60, 60)
    graph_of(whole)
    for down, right, height, width in np.random.default_rng(0).integers(1, 30, (20, 4)).tolist():
        window = top + down, left + right, height, width
        assert np.array_equal(world.passages(*window), whole[down:, right:][:height, :width])
        part = tiles[2 * down :, 2 * right :][: 2 * height + 1, : 2 * width + 1]
        assert np.array_equal(world.tiles(*window), part)


def test_tiles_show_each_passage_and_those_that_lead_out():
    cells, tiles = World(7).passages(-5, 9, 12, 20), World(7).tiles(-5, 9, 12, 20)
    floor = 1 - tiles
    sides = floor[:-1:2, 1::2], floor[1::2, 2::2], floor[2::2, 1::2], floor[1::2, :-1:2]
    assert np.array_equal(sum(side << bit for bit, side in enumerate(sides)), cells)
    assert tiles[::2, ::2].all()
    assert floor[1::2, 1::2].all()


def test_a_full_braid_leaves_no_dead_end():
    cells = World(2, braid=1).passages(-32, -32, 64, 64)
    assert not np.isin(cells, (NORTH, EAST, SOUTH, WEST)).any()
    assert nx.is_connected(graph_of(cells))


def test_a_bias_sets_the_grain():
    for bias, side in ("horizontal", EAST), ("vertical", SOUTH):
        assert (World(2, bias=bias).passages(-50, -50, 100, 100) & side > 0).mean() > 0.75


def test_neighbouring_seeds_and_places_share_no_chunk():
    places = np.ndindex(4, 4, 4)
    chunks = {World(seed).passages(16 * r, 16 * c, 16, 16).tobytes() for seed, r, c in places}
    assert len(chunks) == 64


def test_memory_follows_the_window():
    world = World(1)
    tracemalloc.start()
    world.passages(FAR, -FAR, 2, 3000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_a_world_is_a_value_that_pickles():
    world = World(7, 8, bias="vertical", braid=0.5)
    assert repr(world) == "World(seed=7, chunk=8, braid=0.5, bias='vertical')"
    assert pickle.loads((Path(__file__).parent / "golden/world.pickle").read_bytes()) == world
    fresh = World()
    assert {pickle.loads(pickle.dumps(fresh)), World(fresh.seed, fresh.chunk)} == {fresh}
    assert fresh != World()


def test_options_of_a_maze_may_be_given_at_their_defaults():
    assert World(1, rooms=0, weave=0, grid="square", level=None, chunk=None) == World(1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"chunk": 3}, "chunk must be a whole number from 4 to 256"),
        ({"chunk": 16.5}, "chunk must be a whole number"),
        ({"bias": "rings"}, "no middle to go round"),
        ({"weave": 1}, "no tunnel could cross"),
        ({"rooms": 2}, "no size"),
        ({"level": 3}, "no start or finish"),
        ({"grid": "hex"}, "squares"),
        ({"algorithm": "prim"}, "Hunt-and-Kill"),
        ({"max_walk": 3, "hunt": "backtrack"}, "would do nothing when hunt is backtrack"),
        ({"bias_strength": 0.5}, "would do nothing without bias"),
        ({"mask": "heart"}, "there is no option 'mask'"),
    ],
)
def test_options_that_cannot_work_are_refused_with_the_reason(options, cause):
    with pytest.raises(KuwindaError, match=cause) as caught:
        World(**options)
    assert caught.value.option == next(iter(options))


@pytest.mark.parametrize("method", ["passages", "tiles"])
@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"top": FAR + 1}, "top must be a whole number"),
        ({"left": -FAR - 1}, "left must be a whole number"),
        ({"left": 0.5}, "left must be a whole number"),
        ({"top": None}, "needs its top"),
        ({"height": 0}, "height must be a whole number from 1"),
        ({"width": "wide"}, "width must be a whole number from 1"),
        ({"width": 10**8}, "cells in the chunks that a window touches"),
    ],
)
def test_a_bad_window_is_refused(method, given, cause):
    with pytest.raises(KuwindaError, match=cause):
        getattr(World(1), method)(**{"top": 0, "left": 0, "height": 1, "width": 1, **given})
