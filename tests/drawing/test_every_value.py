"""Every value that an option lists, or that the docs give for an activity, can be drawn."""

import re
from pathlib import Path

import pytest
from readback import written

import kuwinda
from kuwinda import KuwindaError
from kuwinda.formats import FORMATS
from kuwinda.recipes.options import ACTIVITIES, LOOK, RECIPE
from kuwinda.recipes.quizzes import SUMS

PAGE = (Path(__file__).parents[2] / "docs/activities.md").read_text("utf-8")
DOCUMENTED = [
    (name, value)
    for name, values in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", PAGE, re.M)
    if name in ACTIVITIES
    for value in re.findall("`(.*?)`", values)
]
EXTREMES = [("quiz", f"{kind} {n}") for kind, at in SUMS.items() for n in (at.low, at.high)]
NEEDS = {"islands": {"mask_text": "Hi"}, "outline": {"mask": "heart"}}
MAZE = kuwinda.generate(14, seed=7).with_ends()


def test_the_docs_give_every_kind_of_sum():
    assert {value.split()[0] for name, value in DOCUMENTED if name == "quiz"} == {*SUMS}


@pytest.mark.slow(keep=5)
@pytest.mark.parametrize("name, value", [*DOCUMENTED, *EXTREMES, ("keys", 2), ("trail", "2..-2")])
def test_each_activity_is_drawn_in_each_format_and_language(name, value):
    plain = {suffix: written(MAZE, suffix) for suffix in ("svg", "png", "pdf", "html")}
    for language, suffix in zip(["en", "sw"] * 2, plain, strict=True):
        assert written(MAZE, suffix, language=language, **{name: value}) != plain[suffix]
    kuwinda.book("book.pdf", count=1, seed=1, instructions=True, **{name: value})


def listed(table):
    return [name for name, row in table.items() if getattr(row.type, "choices", None)]


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("name", listed(LOOK))
def test_each_choice_of_a_look_is_drawn_and_differs(name):
    maze = kuwinda.generate(9, seed=7, **NEEDS.get(name, {}))
    suffix = next(each for each in ("svg", "pdf", "tmj") if name in FORMATS[each].options)
    extra = {"labels": True} if name == "language" else {}
    files = set()
    for value in LOOK[name].type.choices:
        maze.save(path := Path(f"maze.{suffix}"), **{name: value}, **extra)
        files.add(path.read_bytes())
    assert len(files) == len({*map(LOOK[name].check, LOOK[name].type.choices)})


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("name", [name for name in listed(RECIPE) if name != "picture"])
def test_each_choice_of_a_recipe_is_drawn(name):
    for value in RECIPE[name].type.choices:
        options = {"seed": 7, name: RECIPE[name].parse(value), **NEEDS.get(name, {})}
        if value == "refuse":
            with pytest.raises(KuwindaError, match="pieces"):
                kuwinda.generate(20, **options)
        else:
            maze = kuwinda.generate(None if name == "logic" else 21, **options)
            assert b"<path" in written(maze, "svg", solution=True)
