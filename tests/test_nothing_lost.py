"""What a user made or kept survives being written again, and what they hid stays hidden."""

import json
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import trimesh
from PIL import Image
from readback import written
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError


def test_a_repainted_tileset_is_kept_and_our_own_is_replaced():
    run("make 5 -o level.tmx --wall-color navy")
    run("make 5 -o level.tmx --wall-color red")
    picture = Image.open("level-tiles.png").copy()
    assert picture.getpixel((24, 8)) == (255, 0, 0, 255)
    picture.putpixel((3, 3), (0, 255, 0, 255))
    picture.save("level-tiles.png")
    mine = Path("level-tiles.png").read_bytes()
    assert "level-tiles.png is not as Kuwinda wrote it" in run("make 6 -o level.tmx").stderr
    assert (Path("level-tiles.png").read_bytes(), kuwinda.load("level.tmx").width) == (mine, 6)


@pytest.mark.parametrize("name", ["b-1.json", "b-answers.pdf"])
def test_a_book_replaces_no_file_of_someone_elses(name):
    Path(name).write_text("mine")
    with pytest.raises(KuwindaError, match=name):
        kuwinda.book("b.pdf", mask=np.ones((6, 6), bool), count=1, answers="separate")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "mine")]


@pytest.mark.parametrize("suffix", ["csv", "npy"])
@pytest.mark.parametrize("options", [{"level": 3}, {"mask": "heart"}, {"braid": 1}], ids=str)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_tiles_give_back_their_ends_and_are_still_zeros_and_ones(suffix, options):
    for seed in range(25):
        maze = kuwinda.generate(14, seed=seed, **options)
        maze, corridor = maze if maze.start else maze.with_ends("random"), 1 + seed % 2
        maze.save(path := f"maze.{suffix}", corridor=corridor)
        again = kuwinda.load(path)
        assert (again.start, again.finish) == (maze.start, maze.finish)
        tiles = np.load(path) if suffix == "npy" else np.loadtxt(path, np.uint8, delimiter=",")
        assert np.array_equal(tiles, maze.to_tiles(corridor))


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("look", ["", "--corridor 3 --tileset joined --solution"])
def test_a_map_is_drawn_again_with_its_rooms_doors_and_keys(look):
    run(f"make 16 --seed 3 --rooms 3 --keys 2 {look} -o lv.tmx -o lv.tmj")
    for source in "lv.tmx", "lv.tmj":
        run(f"draw {source} -o lv2.tmj")
        old, new = (json.loads(Path(name).read_text()) for name in ("lv.tmj", "lv2.tmj"))
        assert {"room", "door", "key"} <= {each["type"] for each in new["layers"][1]["objects"]}
        assert new["layers"] == old["layers"]


def test_a_maze_file_keeps_its_solution_and_the_users_fields():
    run("make 6 --seed 1 --solution -o m.json")
    own = {"title": 'Zoë\'s "level"', 'a"b': [1, {"c": None}]}
    Path("m.json").write_text(json.dumps(json.loads(Path("m.json").read_text()) | own))
    run("draw m.json --start 2,2 --finish 4,4 -o m.json")
    file = json.loads(Path("m.json").read_text())
    assert own.items() <= file.items()
    assert file["solution"] == kuwinda.generate(6, seed=1).solve((2, 2), (4, 4)).tolist()


def test_a_flag_with_one_value_refuses_two():
    assert "--finish takes one value" in refusal("make 6 --finish 1,1 --finish 2,2")


def test_a_solids_walls_grow_with_its_cells():
    kuwinda.generate(3, seed=1).save("x.glb", cell_size="3m")
    walls = trimesh.load("x.glb").geometry["walls"]
    assert walls.bounds[1, 1] == pytest.approx(0.15 * 3 + 1.5)


@pytest.mark.parametrize("suffix", ["svg", "html", "pdf"])
def test_only_its_answer_names_a_hidden_figure(suffix):
    maze = kuwinda.generate(24, seed=1, reveal="heart")

    def told(**options):
        data = written(maze, suffix, **options)
        text = pypdfium2.PdfDocument(data).get_metadata_value("Subject") if suffix == "pdf" else ""
        return maze.id.encode() in data or maze.id in text

    assert "heart" in maze.id and told(solution=True) and not told()
