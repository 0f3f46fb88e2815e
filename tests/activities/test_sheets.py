"""An activity is part of its maze: an ID, a file and a pickle give the same sheet again."""

import hashlib
import json
import pickle
from itertools import pairwise
from pathlib import Path

import networkx as nx
import paging
import pytest
from PIL import Image, ImageDraw
from readback import written
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.formats.loading import check_picture

GOLDEN = Path(__file__).parents[1] / "golden"
FOXES = "9x8-3-b0p6-avoid_fox"
TABLE = [["paka", "cat", "dog", "rat"], ["½ of 1", "0,5", "2"], ["maji", "water"]]
NAMED = [
    {"trail": "3..36 by 3"},
    {"trail": "-3..4"},
    {"trail": "M..A"},
    {"trail": "k..m"},
    {"trail": "Ng'ombe"},
    {"trail": "The cat sat."},
    {"trail": ["1,000", "a b", "é"]},
    {"quiz": "times 2,5,10"},
    {"quiz": "add 20"},
    {"collect": "carrot", "avoid": "🦠"},
    {"keys": 3},
]


def sheet(maze, **options):
    maze.save("sheet.json", **options)
    return kuwinda.load("sheet.json")


def blob(name):
    picture = Image.new("RGB", (120, 90), "white")
    ImageDraw.Draw(picture).ellipse((8, 8, 112, 82), "orange")
    picture.save(name)
    return name


def cells(path):
    return [*map(tuple, path.tolist())]


@pytest.mark.parametrize("options", NAMED, ids=str)
def test_an_id_gives_the_same_sheet(options):
    maze = kuwinda.generate(14, seed=7)
    again = kuwinda.from_id(sheet(maze, **options).id.upper())
    assert again.items == maze.activity(**options).items
    assert written(again, "svg") == written(maze, "svg", **options)
    assert again != maze.with_ends() and maze.items == ()


@pytest.mark.parametrize(
    ("name", "digest"), json.loads((GOLDEN / "sheets.json").read_text()).items()
)
def test_a_sheets_id_still_gives_its_items_and_its_route(name, digest):
    maze = kuwinda.from_id(name)
    text = json.dumps([maze.items, maze.solve().tolist()])
    assert (maze.id, hashlib.sha256(text.encode()).hexdigest()[:16]) == (name, digest)


def test_the_id_that_the_command_prints_is_solved_round_the_foxes():
    printed = run("make 9x8 --seed 3 --braid 0.6 --avoid fox -o sheet.svg").stderr
    (name,) = (word for word in printed.split() if word.startswith("9x8-3"))
    assert name in Path("sheet.svg").read_text()
    plain = kuwinda.generate(9, 8, seed=3, braid=0.6).with_ends()
    foxes = {item.cell for item in plain.activity(avoid="fox").items}
    safe = nx.restricted_view(plain.to_networkx(), foxes, ())
    path = [*map(tuple, json.loads(run(f"solve {name} --json").stdout)["path"])]
    assert path == nx.shortest_path(safe, plain.start, plain.finish)
    assert foxes & {*cells(plain.solve())}


def test_a_check_finds_the_move_that_breaks_the_rule():
    maze, plain = kuwinda.from_id(FOXES), kuwinda.from_id("9x8-3-b0p6").with_ends()
    assert maze.check(maze.moves()) and maze.check(maze.solve())
    assert "breaks the maze's rule" in maze.check(plain.moves()).problem
    assert maze.stats().solution_length == len(maze.solve()) - 1 > len(plain.solve()) - 1
    with pytest.raises(KuwindaError, match="cannot hold an activity's rule"):
        maze.to_prompt()
    with pytest.raises(KuwindaError, match="obeys the maze's rule"):
        maze.solve(finish=maze.items[0].cell)


@pytest.mark.parametrize("recipe", ["12x12-1", "12x12-2-b0p2", "10x10-3-ghex", "9x9-4-weave_1"])
def test_the_way_past_the_doors_is_as_short_as_networkx_finds(recipe):
    maze = kuwinda.from_id(f"{recipe}-keys_2")
    keys = {item.cell: {item.pair} for item in maze.items if item.role == "key"}
    doors = {(item.before, item.cell): {item.pair} for item in maze.items if item.role == "door"}
    states = nx.DiGraph(
        ((one, held), (other, held | keys.get(other, set())))
        for held in map(frozenset, ((), (1,), (1, 2)))
        for one, other in maze.to_networkx().to_directed().edges
        if doors.get((one, other), set()) <= held
    )
    ends = (maze.start, frozenset()), (maze.finish, frozenset((1, 2)))
    path = cells(maze.solve())
    assert len(path) - 1 == nx.shortest_path_length(states, *ends)
    assert all(maze.to_networkx().has_edge(*move) for move in pairwise(path))


def test_other_ends_lay_the_activity_again():
    moved = kuwinda.from_id(FOXES).with_ends("corners")
    plain = kuwinda.from_id("9x8-3-b0p6").with_ends("corners")
    assert moved.items == plain.activity(avoid="fox").items == kuwinda.from_id(moved.id).items


@pytest.mark.parametrize("own", ["quiz", "trail", "icon", "picture.png", "picture.jpg"])
def test_a_file_and_a_pickle_hold_what_no_id_can(own):
    recipe, options = {"mask": "heart"}, {}
    if own.startswith("picture"):
        recipe = {"picture": blob(own)}
    else:
        given = {"quiz": TABLE, "trail": "x" * 30 + " " + "y" * 30, "icon": blob("icon.png")}
        options = {"collect" if own == "icon" else own: given[own]}
    maze = kuwinda.generate(16, seed=7, **recipe)
    drawn, stored = written(maze, "png", **options), sheet(maze, **options)
    pickled = pickle.dumps(stored)
    for picture in Path().glob("*.*g"):
        picture.unlink()
    assert stored.id is None and json.loads(Path("sheet.json").read_text())["version"] == 4
    for again in kuwinda.load("sheet.json"), pickle.loads(pickled):
        assert again == stored and written(again, "png") == drawn


def test_version_4_still_opens():
    made = kuwinda.from_id("7x5-7-wrap_both-keys_1")
    assert kuwinda.load(GOLDEN / "maze-v4.json") == made
    assert written(made, "json") == (GOLDEN / "maze-v4.json").read_bytes()
    file = kuwinda.load(GOLDEN / "maze-v4-own.json")
    for stored in file, pickle.loads((GOLDEN / "sheet.pickle").read_bytes()):
        assert {"paka", "cat"} <= {item.text for item in stored.items}
        assert stored == file and b"<image" in written(stored, "svg")


@pytest.mark.parametrize("name", ["maze-v1.json", "maze-v2.json", "maze-v3.json"])
def test_an_older_file_takes_an_activity_and_keeps_its_maze(name):
    run(["draw", str(GOLDEN / name), "--avoid", "fox", "-o", "new.json"])
    old, new = kuwinda.load(GOLDEN / name), kuwinda.load("new.json")
    assert (new.id, new.rooms.tolist()) == (f"{old.id}-avoid_fox", old.rooms.tolist())
    assert (new.passages == old.passages).all() and new.items == old.activity(avoid="fox").items


def test_an_older_file_keeps_own_fields_that_have_the_new_names():
    own = {"items": ["sword"], "activity": "swim", "picture": "a.png", "id_without_activity": 1}
    file = json.loads((GOLDEN / "maze-v2.json").read_text()) | own | {"id": None}
    Path("old.json").write_text(json.dumps(file))
    run("draw old.json -o copy.json")
    assert json.loads(Path("copy.json").read_text()) == file
    assert "rename it" in refusal("draw old.json --avoid fox -o old.json")
    assert json.loads(Path("old.json").read_text()) == file


@pytest.mark.parametrize(
    "change",
    [
        {"activity": {"keys": 2}},
        {"activity": {"keys": {}}},
        {"activity": {"riddles": 1}},
        {"activity": {"quiz": "questions.csv"}},
        {"activity": {"quiz": {"rows": [[1]]}}},
        {"activity": {"avoid": "fox.png"}},
        {"activity": {"trail": {"items": 3}}},
        {"activity": [1]},
        {"activity": None, "items": None},
        {"items": []},
        {"picture": "not one"},
        {"id": "7x5-7-wrap_both"},
    ],
    ids=str,
)
def test_a_damaged_activity_is_refused(change):
    Path("questions.csv").write_text("Question,Right\na,b\nc,d\n")
    file = json.loads((GOLDEN / "maze-v4.json").read_text())
    Path("bad.json").write_text(json.dumps(file | change))
    with pytest.raises(KuwindaError, match="is damaged"):
        kuwinda.load("bad.json")


@pytest.mark.parametrize(
    "part", ["avoid_nothing", "avoid_ud800", "quiz_times", "trail_word1", "keys_1-quiz_add20"]
)
def test_a_mistyped_activity_in_an_id_is_refused(part):
    with pytest.raises(KuwindaError, match=r"mistyped|one activity"):
        kuwinda.from_id(f"9x9-1-{part}")


def test_a_map_too_large_for_a_sheet_keeps_its_keys_in_its_file():
    run("make 400x300 --seed 1 --keys 2 -o map.tmj -o map.json")
    run("draw map.json -o again.tmj")
    one, other = (json.loads(Path(name).read_text())["layers"] for name in ("map.tmj", "again.tmj"))
    assert one == other and "door 2" in str(one[-1])


def test_a_book_keeps_each_puzzle_that_has_the_teachers_own_questions():
    kuwinda.book("book.pdf", quiz=TABLE, count=2, seed=1)
    assert "paka" in {item.text for item in kuwinda.load("book-2.json").items}


@pytest.mark.parametrize("name", ["sheet.svg", "sheet.pdf"])
def test_solving_a_picture_of_a_sheet_points_to_its_id(name):
    (maze := kuwinda.from_id(FOXES)).save(name)
    with pytest.raises(KuwindaError, match=f"use its ID, {maze.id}$"):
        check_picture(name, Path(name).read_bytes())


def test_a_single_sheet_prints_its_id():
    (maze := kuwinda.from_id(FOXES)).save("sheet.pdf")
    assert paging.mazes("sheet.pdf") == [maze]
