"""A row in the table of options is enough to keep an option wherever a maze is kept."""

import inspect
import pickle
import re
from collections import namedtuple
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps
from running import refusal, run

import kuwinda
from kuwinda import KuwindaError
from kuwinda.datasets.options import DATASET, DatasetOptions
from kuwinda.datasets.writer import write_dataset
from kuwinda.drawing.look import Look
from kuwinda.fonts import FONTS
from kuwinda.generation import carve
from kuwinda.recipes.ids import read_id
from kuwinda.recipes.options import LOOK, PYTHON_ONLY, RECIPE, SIZE
from kuwinda.recipes.recipe import RecipeOptions, make_recipe
from kuwinda.recipes.schema import Option
from kuwinda.recipes.values import Choice, File, Fraction, Integer, MaskSource, MaskText, Switch

# For each row, a value that changes the maze, and what else it needs.
SAMPLES = {
    "seed": (8, {}),
    "grid": ("hex", {}),
    "mask": ("heart", {}),
    "mask_text": ("É", {}),
    "mask_font": (str(FONTS / "NotoSans-Bold.ttf"), {"mask_text": "E"}),
    "invert_mask": (True, {"mask": "heart"}),
    "mask_pixels": (True, {"mask": "dot.png"}),
    "islands": ("largest", {"mask_text": "i"}),
    "hunt": ("random", {}),
    "hunt_chance": (0.25, {}),
    "max_walk": (3, {}),
    "braid": (0.5, {}),
    "level": (3, {}),
    "reveal": ("heart", {}),
    "reveal_text": ("I", {}),
    "algorithm": ("wilson", {}),
    "bias": ("spiral", {}),
    "bias_strength": (0.5, {"bias": "rings"}),
    "straightness": (0, {}),
    "weave": (0.5, {}),
    "rooms": (3, {"mask": "heart"}),
    "picture": ("duck", {}),
    "wrap": ("both", {}),
}


def flags(options):
    pairs = ((f"--{name.replace('_', '-')}", value) for name, value in options.items())
    return [flag if value is True else f"{flag}={value}" for flag, value in pairs]


def add_row(row, monkeypatch):
    monkeypatch.setitem(RECIPE, row.name, row)
    record = namedtuple("RecipeOptions", [*RecipeOptions._fields, row.name])
    monkeypatch.setattr("kuwinda.recipes.recipe.RecipeOptions", record)


def test_each_typed_record_has_a_field_for_each_row():
    assert {*RecipeOptions._fields, "seed"} == RECIPE.keys()
    assert [*DatasetOptions.__annotations__] == [*DATASET]
    assert {*Look._fields} >= LOOK.keys()


@pytest.mark.parametrize("command", ["make", "book"])
def test_help_has_the_common_flags_first_and_the_hunting_rules_together(command):
    sections = dict(re.findall(r"(?m)^(\w.*):\n((?:  .*\n)+)", run([command, "--help"]).stdout))
    listed = {
        title: re.findall(r"(?m)^  (?:-\w, )?--(\S+)", text) for title, text in sections.items()
    }
    assert next(iter(listed)) == "Common options"
    assert {"output", "level", "seed", "count"} <= {*listed["Common options"]}
    assert listed["Hunting rules"] == ["hunt", "hunt-chance", "max-walk"]
    assert max(map(len, listed.values())) <= 15


def test_generate_takes_exactly_the_rows_with_their_defaults():
    parameters = inspect.signature(kuwinda.generate).parameters.values()
    rows = {**SIZE, **RECIPE, **PYTHON_ONLY}.values()
    assert {p.name: p.default for p in parameters} == {row.name: row.default for row in rows}


@pytest.mark.parametrize("name", RECIPE)
def test_a_row_is_kept_in_an_id_a_file_a_pickle_a_link_and_a_manifest(name, client):
    value, needs = SAMPLES[name]
    ImageOps.expand(Image.new("L", (6, 8)), (1, 2, 3, 4), 255).save("dot.png")
    without = {"seed": 7, **needs}
    options = {**without, name: value}
    maze = kuwinda.generate(16, 24, **options)
    assert maze != kuwinda.generate(16, 24, **without)

    maze.save("maze.json")
    copies = [kuwinda.load("maze.json"), pickle.loads(pickle.dumps(maze))]
    if isinstance(RECIPE[name].type, File) or "dot.png" in needs.values():
        assert maze.id is None
    else:
        link = client.get("/maze.json", params={"width": 16, "height": 24, **options})
        Path("link.json").write_bytes(link.content)
        copies += [kuwinda.from_id(maze.id), kuwinda.load("link.json")]
    assert [(copy, copy.id) for copy in copies] == [(maze, maze.id)] * len(copies)

    command = ["dataset", "16x24", "--count", "2", "-o", "data"]
    run([*command, *flags(options)])
    stored = kuwinda.Dataset("data").maze(1)
    again = kuwinda.generate(16, 24, **{**options, "seed": stored.seed}).with_ends()
    assert stored == again and stored.id in (again.id, None)
    assert "holds a different recipe" in refusal([*command, *flags(without)])


@pytest.mark.parametrize(
    ("row", "value", "part"),
    [
        (Option("extra_turns", Integer(0, 9), "", 0), 5, "extra_turns_5"),
        (Option("bend", Fraction(), "", 0.8), 0.0, "bend_0"),
        (Option("method", Choice("a", "b-c"), "", "a"), "b-c", "method_bc"),
        (Option("mirror", Switch(), "", False), True, "mirror_"),
        (Option("motto", MaskText(), ""), "Hi", "motto_jbuq"),
        (Option("inset", MaskSource(), ""), "star", "inset_star"),
    ],
)
def test_a_new_row_and_its_field_need_nothing_more(row, value, part, monkeypatch):
    add_row(row, monkeypatch)
    given = {"seed": 7, row.name: value}
    assert carve(make_recipe(4, seed=7)).id == "4x4-7"
    name = carve(make_recipe(4, braid=0.5, **given))._replace(ends=((0, 0), (1, 1))).id
    assert name == f"4x4-7-b0p5-{part}-e0_0_1_1"
    assert read_id(name)[0] == {"width": 4, "height": 4, "braid": 0.5, **given}

    for folder, first, then in ("a", given, {"seed": 7}), ("b", {"seed": 7}, given):
        manifest = write_dataset(Path(folder), [(4, 4)], [], {"count": 2, **first})
        assert (row.name in manifest.recipe) == (first is given)
        with pytest.raises(KuwindaError, match=f"its {row.name} is"):
            write_dataset(Path(folder), [(4, 4)], [], {"count": 2, **then})
    assert part in kuwinda.Dataset("a").maze(0).id


def test_a_new_row_that_no_id_can_hold_leaves_the_maze_without_one(monkeypatch):
    add_row(Option("inset", MaskSource(), ""), monkeypatch)
    assert carve(make_recipe(4, inset=np.ones((2, 2), bool))).id is None


def test_the_letters_are_the_released_ones_and_no_name_looks_like_the_ends():
    assert "".join(row.letter for row in RECIPE.values()) == "gmtnihcwb"
    assert not [name for name in RECIPE if re.match(r"e\d", name)]
