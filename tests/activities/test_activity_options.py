"""What people type for an activity, which mazes suit one, and that its items never change."""

import hashlib
import json
import re
from itertools import combinations
from pathlib import Path

import pytest

import kuwinda
from kuwinda import KuwindaError
from kuwinda.activities.activity import ActivityOptions
from kuwinda.activities.sizes import A4_AREA, smallest_cell, suitable_maze
from kuwinda.grids import GRIDS
from kuwinda.languages import LANGUAGES
from kuwinda.page import query
from kuwinda.recipes.lists import ListOf
from kuwinda.recipes.options import LOOK, input_files
from kuwinda.recipes.values import parse_size

GOLDEN = json.loads((Path(__file__).parents[1] / "golden/activities.json").read_bytes())
SAMPLES = {"trail": "A..Z", "quiz": "times 7", "collect": "carrot", "avoid": "fox", "keys": 2}
MAZE = kuwinda.generate(14, seed=7)
TABLE = (("½ of 1", "0,5", ("2",)), ("paka", "cat", ("dog", "rat")))


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("1..4", "1 2 3 4"),
        (" 1 to 3", "1 2 3"),
        ("1-3", "1 2 3"),
        ("2…-1", "2 1 0 -1"),
        ("3..13 by 3", "3 6 9 12"),
        ("A..d", "A B C D"),
        ("z..v by 2", "z x v"),
        ("cafe\u0301", "c a f é"),
        ("किताब", "कि ता ब"),
        ("x-ray", "x - r a y"),
        ("Run, my dog!", "Run, my dog!"),
        ("2, 3,5", "2 3 5"),
        ("red\r\nblue\r\n", "red blue"),
        ([0.5, 1, "two"], "0.5 1 two"),
        (range(3), "0 1 2"),
    ],
)
def test_a_trail_is_read_as_people_type_it(typed, items):
    activity = MAZE.activity(trail=typed)
    assert [item.text for item in activity.items if item.role == "right"] == items.split()


@pytest.mark.parametrize(
    "typed",
    ["", "a", "20", 20, "1..", "1..Z", "1..9 by 0", "1..9 by x", "1..999999999", [None, 1], [[1]]],
)
def test_a_bad_trail_is_refused(typed):
    with pytest.raises(KuwindaError, match=r"^trail must be a range like"):
        MAZE.activity(trail=typed)


@pytest.mark.parametrize(
    "typed",
    [
        'Question,Right,Wrong\r\n½ of 1,"0,5",2,\r\n,,,\r\npaka, cat, dog, rat',
        "½ of 1\t0,5\t2\npaka\tcat\tdog\trat\n",
        "½ of 1;0,5;2\npaka;cat;dog;rat",
        "½ of 1 | 0,5 | 2\npaka | cat | dog | rat",
    ],
)
def test_a_table_is_the_same_as_lines_as_a_file_and_as_a_list(typed):
    Path("own.csv").write_bytes(typed.encode("utf-16"))
    for given in typed, "own.csv", Path("own.csv"), TABLE:
        assert LOOK["quiz"].check(given).rows == TABLE
    assert "own.csv" in input_files({"quiz": "own.csv"})


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("times", "^quiz must be add or subtract"),
        ("add 2", "^quiz must be add or subtract"),
        ([], "^quiz must be add or subtract"),
        ("a,b,c\nd", "^row 2 of the quiz needs a question"),
        ("a,b,b", "^row 1 of the quiz has its right answer among"),
        ("a,b", "has no wrong answer"),
        ("a" * 31 + ",b,c", "^row 1 of the quiz is too long"),
        ("a,b,c\n" * 1001, "^the limit is 1,000 questions"),
        ("missing.csv", "^cannot read missing.csv"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_quiz_is_refused(typed, reason):
    with pytest.raises(KuwindaError, match=reason):
        MAZE.activity(quiz=typed)


@pytest.mark.parametrize("name", ["quiz", "collect", "avoid"])
def test_a_link_never_names_a_file(name):
    Path("own.csv").write_text("a,b,c")
    with pytest.raises(KuwindaError, match=f"^{name} must be"):
        query.read(query.MAZE, [(name, "own.csv")])


@pytest.mark.parametrize(
    ("name", "given", "count"),
    [
        ("trail", ["cat", "dog"], 2),
        ("trail", [["cat", "dog"]], 1),
        ("trail", "cat, dog", 1),
        ("trail", [2, 3, 5], 1),
        ("trail", ["a", "e", "i"], 1),
        ("quiz", ["times 2", "times 3"], 2),
        ("quiz", [["a", "b", "c"], ["d", "e", "f"]], 1),
        ("quiz", [*TABLE], 1),
        ("quiz", [TABLE, "add 9"], 2),
    ],
)
def test_a_book_tells_one_list_from_several_values(name, given, count):
    assert len(ListOf(LOOK[name].type).check(given)) == count


@pytest.mark.parametrize("names", [*combinations(SAMPLES, 2)])
def test_only_collect_and_avoid_mix(names):
    given = {name: SAMPLES[name] for name in names}
    if names == ("collect", "avoid"):
        assert {item.role for item in MAZE.activity(**given).items} == {*names}
    else:
        for call in lambda: MAZE.activity(**given), lambda: MAZE.save("maze.svg", **given):
            with pytest.raises(KuwindaError, match=": a maze has one activity"):
                call()


@pytest.mark.parametrize("name", ["quiz", "collect"])
def test_an_activity_that_needs_one_way_refuses_several(name):
    with pytest.raises(KuwindaError, match="only one way through"):
        kuwinda.generate(14, seed=7, braid=1).activity(**{name: SAMPLES[name]})


def test_an_activity_carries_what_a_sheet_needs():
    word = MAZE.activity(trail="simba")
    assert (word.boxes, word.answer) == (5, "simba")
    assert MAZE.activity(trail="3..36 by 3").instruction() == "Go from 3 to 36 in steps of 3."
    for name, value in SAMPLES.items():
        activity = MAZE.activity(**{name: value})
        assert len({activity.instruction(language) for language in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize("kind", GRIDS)
def test_a_short_way_is_refused_with_a_size_that_does(kind):
    small = 2 if kind == "cube" else 4
    for seed in range(10):
        with pytest.raises(KuwindaError, match="of the 40 items in trail; try size") as caught:
            kuwinda.generate(small, seed=seed, grid=kind).activity(trail="1..40")
        size = parse_size(re.search(r"size (\S+)", str(caught.value))[1])
        assert len(kuwinda.generate(*size, seed=seed, grid=kind).activity(trail="1..40").route) > 40


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_suitable_maze_holds_its_activity_legibly(kind, name):
    given = {name: SAMPLES[name]}
    options = ActivityOptions.among(given)
    width, height, braid = suitable_maze(options, kind)
    extent = GRIDS[kind](width, height or width).extent
    assert min(A4_AREA[0] / extent[0], A4_AREA[1] / extent[1]) >= smallest_cell(options, kind)
    refused = 0
    for seed in range(10):
        try:
            kuwinda.generate(width, height, seed=seed, grid=kind, braid=braid).activity(**given)
        except KuwindaError:
            refused += 1
    # A page holds only a few rings, and the way to the middle may be short.
    assert refused <= (5 if GRIDS[kind].round else 0)


@pytest.mark.parametrize("stored", GOLDEN, ids=lambda stored: stored["id"])
def test_an_activitys_items_never_change(stored):
    activity = kuwinda.from_id(stored["id"]).activity(**stored["options"])
    facts = json.dumps([[item[:3] for item in activity.items], activity.route.tolist()])
    assert hashlib.sha256(facts.encode()).hexdigest()[:16] == stored["digest"]
    assert activity.answer == stored["answer"]


def test_a_mistyped_range_is_refused_and_any_heading_over_the_answers_is_skipped():
    maze = kuwinda.generate(12, seed=1)
    with pytest.raises(KuwindaError, match="must be a range"):
        maze.activity(trail="2..20 in 2s")
    activity = maze.activity(quiz="Word;Answer;Wrong\nkilo;1,000;100\nmega;1,000,000;10")
    assert {item.text for item in activity.items if item.role == "question"} == {"kilo", "mega"}
    assert {*activity.answer.split("; ")} <= {"1,000", "1,000,000"}
