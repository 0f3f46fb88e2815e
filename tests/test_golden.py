"""What users have stored must open the same in every release. Never regenerate these files."""

import hashlib
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from readback import written
from running import run

import kuwinda

GOLDEN = Path(__file__).parent / "golden"


@pytest.mark.parametrize(
    ("name", "expected"), json.loads((GOLDEN / "ids.json").read_text()).items()
)
def test_an_id_still_gives_its_maze_and_ends(name, expected):
    maze = kuwinda.from_id(name)
    ends = [maze.with_ends(rule).id.rpartition("-")[2] for rule in ("auto", "longest", "random")]
    assert [hashlib.sha256(maze.passages.tobytes()).hexdigest()[:16], *ends] == expected


def test_a_stored_file_and_pickle_still_open():
    maze = kuwinda.from_id("4-7-gpolar-mring-e3_0_2_5")
    assert kuwinda.load(GOLDEN / "maze-v1.json") == maze
    assert pickle.loads((GOLDEN / "maze.pickle").read_bytes()) == maze


def test_a_stored_data_set_still_opens_and_its_recipe_gives_the_same_mazes():
    run("dataset 3x2 --count 50 --seed 0 -o again")
    stored, again = kuwinda.Dataset(GOLDEN / "dataset-v1"), kuwinda.Dataset("again")
    firsts = {again[i]["passages"].tobytes(): again.maze(i).id for i in reversed(range(50))}
    assert all(stored.maze(i).id == firsts[stored[i]["passages"].tobytes()] for i in range(5))
    assert all(kuwinda.from_id(stored.maze(i).id) == stored.maze(i) for i in range(5))


@pytest.mark.parametrize("kept", [0, 1])
def test_a_stored_data_set_resumes_to_the_same_bytes(kept):
    shutil.copytree(GOLDEN / "dataset-v1", "data")
    Path(f"data/shard-0000{1 - kept}.npz").unlink()
    before = Path(f"data/shard-0000{kept}.npz").stat().st_mtime_ns
    run("dataset 3x2 --count 5 --unique --shard-size 3 -o data")
    assert Path(f"data/shard-0000{kept}.npz").stat().st_mtime_ns == before
    for path in (GOLDEN / "dataset-v1").iterdir():
        assert Path("data", path.name).read_bytes() == path.read_bytes()


def test_a_stored_puzzle_with_no_id_keeps_its_own_ends_and_its_shading():
    made = kuwinda.generate(reveal=np.tri(12, dtype=bool), seed=7)
    file = kuwinda.load(GOLDEN / "maze-v1-reveal.json")
    for stored in file, pickle.loads((GOLDEN / "reveal.pickle").read_bytes()):
        assert stored == made.with_ends("corners")
        assert written(stored.with_ends(), "svg", solution=True) == written(
            made, "svg", solution=True
        )


def test_a_stored_data_set_of_puzzles_resumes_to_the_same_bytes():
    shutil.copytree(GOLDEN / "dataset-v1-level", "data")
    Path("data/shard-00000.npz").unlink()
    run("dataset 5x4 --level 3 --count 3 -o data")
    for path in (GOLDEN / "dataset-v1-level").iterdir():
        assert Path("data", path.name).read_bytes() == path.read_bytes()
    assert kuwinda.from_id((maze := kuwinda.Dataset("data").maze(0)).id) == maze


def test_version_2_keeps_tunnels_and_rooms():
    made = kuwinda.from_id("12x9-7-weave_1-rooms_2").with_ends()
    file = kuwinda.load(GOLDEN / "maze-v2.json")
    for stored in file, pickle.loads((GOLDEN / "rooms.pickle").read_bytes()):
        assert (stored, stored.rooms.tolist()) == (made, made.rooms.tolist())
    stored = kuwinda.Dataset(GOLDEN / "dataset-v2").maze(1)
    assert (kuwinda.from_id(stored.id), len(stored.rooms)) == (stored, 1)


def test_version_3_keeps_the_seams():
    made = kuwinda.from_id("7x5-7-wrap_both").with_ends()
    assert kuwinda.load(GOLDEN / "maze-v3.json") == made
    assert pickle.loads((GOLDEN / "wrap.pickle").read_bytes()) == made
    assert written(made, "json") == (GOLDEN / "maze-v3.json").read_bytes()


@pytest.mark.parametrize("name", ["maze-v1.json", "maze-v2.json"])
def test_a_maze_that_does_not_wrap_keeps_its_older_version(name):
    assert written(kuwinda.load(GOLDEN / name), "json") == (GOLDEN / name).read_bytes()


def test_each_vector_for_a_port_is_what_we_make():
    for vector in map(json.loads, (GOLDEN / "vectors.jsonl").read_text().splitlines()):
        maze = kuwinda.generate(**vector["options"], seed=int(vector["seed"]))
        assert [row.tobytes().hex() for row in maze.passages] == vector["passages"]
        for rule, ends in vector["ends"].items():
            assert maze.with_ends(rule).solve()[[0, -1]].tolist() == ends


def test_a_stored_data_set_that_wraps_opens_and_is_made_again():
    run("dataset 4x3 --wrap sides --count 3 --seed 0 -o again")
    for path in (GOLDEN / "dataset-v3").iterdir():
        assert path.read_bytes() == Path("again", path.name).read_bytes()
    stored = kuwinda.Dataset(GOLDEN / "dataset-v3").maze(1)
    assert (stored.wrap, stored) == ("sides", kuwinda.from_id(stored.id))


def test_a_stored_mixed_data_set_opens_and_is_made_again():
    run("dataset 2..3 --algorithm prim,wilson --max-solution 5 --count 5 --seed 0 -o again")
    for path in (GOLDEN / "dataset-v2-mixed").iterdir():
        assert path.read_bytes() == Path("again", path.name).read_bytes()
    assert kuwinda.Dataset(GOLDEN / "dataset-v2-mixed")[1]["width"] == 3


def test_a_stored_data_set_of_version_4_opens_and_is_made_again():
    run("dataset 4x4 --grid hex --wrap both --level 2 --between 0,0:2,2 --count 3 --seed 0 -o new")
    for path in (GOLDEN / "dataset-v4").iterdir():
        assert path.read_bytes() == Path("new", path.name).read_bytes()
    stored = kuwinda.Dataset(GOLDEN / "dataset-v4").maze(1)
    assert (stored.finish, stored) == ((2, 2), kuwinda.from_id(stored.id))


def test_stored_voronoi_cells_are_still_those_of_their_id():
    maze = kuwinda.from_id("7x6-7-gvoronoi-mheart-e0_8_0_38")
    assert kuwinda.load(GOLDEN / "maze-v4-voronoi.json") == maze
    assert pickle.loads((GOLDEN / "voronoi.pickle").read_bytes()) == maze


def test_a_stored_graph_opens_and_its_seed_gives_the_same_mazes():
    maze = kuwinda.load(GOLDEN / "maze-v4-graph.json")
    assert maze == pickle.loads((GOLDEN / "graph.pickle").read_bytes())
    file = json.loads((GOLDEN / "maze-v4-graph.json").read_text())
    graph = maze.to_networkx()
    graph.add_edges_from((file["nodes"][one], file["nodes"][other]) for one, other in file["edges"])
    assert kuwinda.generate(grid=graph, seed=7).with_ends() == maze
    for options, digest in json.loads((GOLDEN / "graphs.json").read_text()):
        passages = kuwinda.generate(grid=graph, seed=7, **options).passages
        assert hashlib.sha256(passages.tobytes()).hexdigest()[:16] == digest


def test_an_id_may_lose_its_last_underscore():
    assert kuwinda.from_id("6x5-7-labyrinth") == kuwinda.from_id("6x5-7-labyrinth_")
