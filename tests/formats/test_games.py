import hashlib
import io
from pathlib import Path

import ezdxf
import networkx
import numpy as np
import pytest
import pytiled_parser
import shapely
import trimesh
from PIL import Image
from readback import written

from kuwinda import KuwindaError, generate, load, seed_from

GRIDS = ["square", "hex", "triangle", "polar"]


def test_seed_from_follows_its_written_rule():
    digest = hashlib.sha256("s6:forêti1:3i2:-2".encode()).digest()
    assert seed_from("forêt", np.int8(3), -2) == int.from_bytes(digest[:8], "big")
    assert len({seed_from(*parts) for parts in [(1, 23), (12, 3), ("1", 23), ("",), ()]}) == 5
    with pytest.raises(KuwindaError, match=r"words and whole numbers, not 1\.5"):
        seed_from(1.5)


@pytest.mark.parametrize("grid", GRIDS)
def test_distances_and_dead_ends_agree_with_a_graph_library(grid):
    maze = generate(9, grid=grid, seed=1, mask="ring", braid=0.5)
    graph, expected = maze.to_networkx(), np.full(maze.mask.shape, -1)
    for cell, moves in networkx.shortest_path_length(graph, maze.with_ends().start).items():
        expected[cell] = moves
    assert np.array_equal(maze.distances(), expected)
    assert maze.distances(maze.with_ends().finish)[maze.with_ends().start] == len(maze.solve()) - 1
    assert [*map(tuple, maze.dead_ends())] == sorted(c for c, n in graph.degree if n == 1)


def test_walls_are_those_of_the_tiles():
    maze = generate(6, 4, seed=1).with_ends()
    tiles = maze.to_tiles()
    tiles[::2, ::2] = 0
    assert sorted(maze.walls().sum(axis=1).tolist()) == np.argwhere(tiles).tolist()
    lengths = np.hypot(*np.diff(generate(5, grid="hex").walls(), axis=1)[:, 0].T)
    assert np.allclose(lengths, lengths[0])


def tiled(maze, suffix, **look):
    maze.save(f"a.{suffix}", **look)
    level = pytiled_parser.parse_map(Path(f"a.{suffix}"))
    return level, np.array(level.layers[0].data), level.layers[1].tiled_objects


def tiles_under(entry):
    (x, y), (width, height) = entry.coordinates, entry.size
    rows, columns = (
        range(int(a // 16), int(a // 16 + max(1, n // 16))) for a, n in ((y, height), (x, width))
    )
    return {(row, column) for row in rows for column in columns}


@pytest.mark.slow(keep=14)
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "options", [{}, {"rooms": 3}, {"braid": 0.1}, {"mask": "heart"}, {"level": 3}]
)
def test_each_key_can_be_reached_before_its_door_and_no_door_can_be_gone_round(seed, options):
    maze = generate(17, seed=seed, **options)
    _, layer, objects = tiled(maze, ["tmx", "tmj"][seed % 2], keys=3, corridor=1 + seed // 4)
    where = {entry.name: tiles_under(entry) for entry in objects}
    floor = networkx.grid_2d_graph(*layer.shape).subgraph(map(tuple, np.argwhere(layer == 1)))
    for held in range(4):
        shut = {tile for door in range(held + 1, 4) for tile in where[f"door {door}"]}
        reached = networkx.node_connected_component(
            floor.subgraph(floor.nodes - shut), *where["start"]
        )
        assert [where[f"key {n}"] <= reached for n in (1, 2, 3)] == [
            n <= held + 1 for n in (1, 2, 3)
        ]
        assert (where["finish"] <= reached) == (held == 3)
    assert [entry.properties["lock"] for entry in objects[-6:]] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
def test_rooms_are_objects_and_joined_walls_meet_their_neighbours(suffix):
    maze = generate(14, seed=1, rooms=2).with_ends()
    level, layer, objects = tiled(maze, suffix, tileset="joined")
    for entry, (top, left, height, width) in zip(objects[2:], 2 * maze.rooms, strict=True):
        tiles = sorted(tiles_under(entry))
        assert (tiles[0], tiles[-1]) == ((top + 1, left + 1), (top + height - 1, left + width - 1))
    sheet = np.asarray(Image.open("a-joined.png").convert("L")).reshape(16, 17, 16) == 0
    drawn = sheet[:, layer - 1].transpose(1, 2, 0, 3)
    wall = maze.to_tiles() == 1
    assert np.array_equal(drawn[:, :-1, 8, 15], wall[:, :-1] & wall[:, 1:])
    assert np.array_equal(drawn[1:, :, 0, 8], wall[:-1] & wall[1:])
    assert len(level.tilesets[1].wang_sets[0].wang_tiles) == 15 and load(f"a.{suffix}") == maze
    collide = [tile.properties for tile in level.tilesets[1].tiles.values()]
    assert collide == [None, *[{"collides": True}] * 16]
    with pytest.raises(KuwindaError, match="room for only"):
        generate(3).save(f"a.{suffix}", keys=9)


@pytest.mark.parametrize("mask", [None, "ring", "star"])
@pytest.mark.parametrize("grid", GRIDS)
def test_an_stl_is_one_watertight_body_with_its_passages_open(grid, mask):
    maze = generate(7 if grid == "polar" else 13, grid=grid, mask=mask, seed=1).with_ends()
    data = written(maze, "stl", cell_size="8mm", wall_height="6mm", solution=bool(mask))
    body = trimesh.load(io.BytesIO(data), "stl")
    assert body.is_volume and body.body_count == 1
    assert body.bounds[:, 2] == pytest.approx([0, 7.2])
    tops = shapely.union_all(
        shapely.polygons(body.triangles[body.triangles[:, :, 2].min(1) > 7, :, :2])
    )
    graph = maze.to_networkx()
    height = maze._layout.grid.extent[1]
    middles = {cell: (8 * x, 8 * (height + y)) for cell, (x, y) in graph.nodes("pos")}
    assert not tops.intersects(shapely.multipoints([*middles.values()]))
    if grid != "polar":
        assert not tops.intersects(
            shapely.multilinestrings([[middles[a], middles[b]] for a, b in graph.edges])
        )
        assert shapely.contains_xy(
            tops, *((maze.walls().mean(axis=1)[:, ::-1] - (0, height)) * (8, -8)).T
        ).all()


def test_a_glb_is_in_metres_with_y_upward():
    scene = trimesh.load(
        io.BytesIO(written(generate(6, 4), "glb", cell_size="1m", wall_height="2m")), "glb"
    )
    assert {*scene.geometry} == {"floor", "walls"}
    assert scene.extents == pytest.approx([6.2, 2.15, 4.2], abs=0.01)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_dxf_with_a_wall_width_has_closed_outlines_that_never_cross(grid):
    maze = generate(6, grid=grid, seed=1)
    document = ezdxf.read(
        io.StringIO(written(maze, "dxf", cell_size="10mm", wall_width="2mm").decode())
    )
    lines = document.modelspace().query("*[layer=='WALLS']")
    assert not document.audit().has_errors and all(line.closed for line in lines)
    outer, inner = (shapely.Polygon(line.get_points("xy")) for line in lines)
    assert outer.is_valid and inner.is_valid and outer.contains(inner)
    if grid == "square":
        assert outer.area - inner.area == pytest.approx(49 * 20)
