import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import pytiled_parser
import pytmx
from PIL import Image
from readback import written

from kuwinda import KuwindaError, from_tiles, generate, load

MAZE = generate(5, 4, seed=3).with_ends()
CSV = written(MAZE, "csv").decode()
LINES = CSV.splitlines()


def tiles(*rows):
    return (np.array([list(row) for row in rows]) == "#").astype(int)


def test_tiles_have_a_wall_wherever_there_is_no_passage():
    maze = generate(3, 2, seed=1).with_ends("corners")
    assert (
        maze.to_tiles().tolist()
        == tiles("#.#####", "#.....#", "#####.#", "#.....#", "#####.#").tolist()
    )
    assert (
        generate(2, 1).to_tiles(2).tolist()
        == tiles("#######", "#.....#", "#.....#", "#######").tolist()
    )


@pytest.mark.parametrize("suffix", ["csv", "npy"])
@pytest.mark.parametrize("corridor", [1, 2, 3])
@pytest.mark.parametrize("options", [{}, {"mask": "heart"}, {"braid": 1}])
def test_tiles_read_back_as_the_same_maze(suffix, corridor, options):
    maze = generate(11, seed=2, **options).with_ends()
    maze.save(f"maze.{suffix}", corridor=corridor)
    assert load(f"maze.{suffix}") == maze


@pytest.mark.parametrize(
    "data",
    [
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", "\t").encode("utf-16"),
        f"sep=;\n{CSV.replace(',', ';')}".encode(),
        CSV.replace(",", ";").replace("0", "0,0").replace("1", "1,0").encode(),
        CSV.replace("0", '"0"').replace("1", '"1"').encode(),
        CSV.replace("0", "FALSE").replace("1", "TRUE").encode(),
        CSV.replace("0", "0.0e+00").replace("1", "1.0e+00").replace(",", " ").encode(),
        CSV.replace(",", ", ").replace("\n", ",,\r").encode(),
        CSV.replace(",", "").encode(),
        f"Level 1, café,,\n,,,\n{CSV}\n,,,\nMade on Monday\n".encode("cp1252"),
        "".join(f",{line}\n" for line in LINES).encode(),
        (
            ",0,1,2,3,4,5,6,7,8,9,10\n" + "".join(f"{n},{line}\n" for n, line in enumerate(LINES))
        ).encode(),
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(data):
    Path("maze.csv").write_bytes(data)
    assert load("maze.csv") == MAZE


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "name,age\nAsha,31\n", "no rows"),
        ("a.csv", "1,1,1\n1,0\n1,1,1\n", "line 2 has 2 tiles"),
        ("a.csv", "1,1,1\n1,7,1\n1,1,1\n", "line 2, column 2 has '7'"),
        ("a.csv", "1,1,1\n1,,1\n1,1,1\n", "line 2, column 2 has ''"),
        ("a.csv", "1,1\n1,1\n", "all wall"),
        ("a.npy", "1,1\n", "not a NumPy array"),
        ("a.svg", "", "damaged picture"),
    ],
)
def test_a_table_that_is_no_maze_gets_the_cause(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(KuwindaError, match=message):
        load(name)


def test_a_room_and_a_walled_off_part_are_read():
    maze = from_tiles(tiles("#######", "#...#.#", "#...###", "#.....#", "#######"))
    assert (maze.start, maze.stats().loops, maze.stats().cells) == (None, 1, 6)
    assert maze.solve().tolist()[-1] == [1, 2]
    with pytest.raises(KuwindaError, match=r"no path from \(0, 0\) to \(0, 2\)"):
        maze.solve((0, 0), (0, 2))
    assert maze.with_ends(start=(0, 0), finish=(0, 2)).stats().solution_length is None


@pytest.mark.parametrize(
    ("rows", "ends"),
    [
        (["#...###", "#.....#", "#######"], ((0, 0), (0, 2))),
        (["#..#", "#..#", "#.##", "####"], ((0, 1), (1, 2))),
    ],
)
def test_one_wide_gap_is_only_the_start(rows, ends):
    maze = from_tiles(tiles(*rows))
    assert (maze.start, maze.finish) == ends


def test_tiles_off_the_lattice_become_a_cell_each():
    maze = from_tiles(tiles("##.#", "#..#", "#.##", "#..#"))
    assert maze.solve().tolist() == [[0, 2], [1, 2], [1, 1], [2, 1], [3, 1]]


@pytest.mark.parametrize("suffix", ["csv", "npy", "tmx", "tmj"])
def test_tile_formats_name_those_that_can_hold_other_grids(suffix):
    with pytest.raises(KuwindaError, match=r"cannot hold the hex grid; use \.svg"):
        generate(3, grid="hex").save(f"maze.{suffix}")


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
@pytest.mark.parametrize("options", [{}, {"mask": "circle"}])
def test_tiled_readers_see_the_walls_the_tileset_and_the_ends(suffix, options):
    maze, path = generate(9, seed=1, **options).with_ends(), Path(f"a & b.{suffix}")
    maze.save(path, solution=True, corridor=2)
    level = pytiled_parser.parse_map(path)
    layer, objects = np.array(level.layers[0].data), level.layers[1].tiled_objects
    assert np.array_equal(layer == 1, maze.to_tiles(2) == 0)
    assert (layer[0, 0] == 0) == bool(options)
    assert Image.open(level.tilesets[1].image).size == (32, 16)
    for point, (row, column) in zip(objects[:2], (maze.start, maze.finish), strict=True):
        assert tuple(point.coordinates) == (16 * (3 * column + 2), 16 * (3 * row + 2))
    assert [entry.name for entry in objects] == ["start", "finish", "solution"]
    if suffix == "tmx":
        other = pytmx.TiledMap(str(path))
        assert other.get_tile_properties(13, 0, 0)["type"] in ("wall", "floor")
        assert other.get_object_by_name("start").x == objects[0].coordinates.x
        assert other.properties["kuwinda_id"] == maze.id


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", ["level:1", "level\x011", "level\\1", "level\udcff1"])
def test_a_map_with_an_odd_name_names_a_tileset_that_tiled_can_find(name):
    generate(3).save(f"{name}.tmx")
    source = ElementTree.parse(f"{name}.tmx").find("tileset/image").get("source")
    assert source == "level_1-tiles.png" and Path(source).is_file()
