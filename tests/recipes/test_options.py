"""A row in the table of options is enough to keep an option wherever a maze is kept."""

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
from kuwinda.datasets.writer import write_dataset
from kuwinda.drawing.look import Look, Making, Page
from kuwinda.fonts import FONTS
from kuwinda.generation import carve
from kuwinda.recipes.ids import read_id
from kuwinda.recipes.options import ACTIVITIES, ARRAY_RECIPE, LOOK, RECIPE
from kuwinda.recipes.picture_values import MaskSource, MaskText
from kuwinda.recipes.recipe import RecipeOptions, make_recipe
from kuwinda.recipes.schema import Option
from kuwinda.recipes.values import Choice, File, Fraction, Integer, Switch

# For each row, a value that changes the maze, and what else it needs.
SAMPLES = {
    "seed": (8, {}),
    "grid": ("hex", {}),
    "floors": (3, {}),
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
    "labyrinth": (True, {}),
    "symmetry": ("mirror", {}),
    "between": ("3,4:20,9", {"level": 2}),
}


def flags(options):
    pairs = ((f"--{name.replace('_', '-')}", value) for name, value in options.items())
    return [flag if value is True else f"{flag}={value}" for flag, value in pairs]


def add_row(row, monkeypatch):
    monkeypatch.setitem(RECIPE, row.name, row)
    record = namedtuple("RecipeOptions", [*RecipeOptions._fields, row.name])
    monkeypatch.setattr("kuwinda.recipes.recipe.RecipeOptions", record)


def test_a_look_has_a_field_for_each_row():
    assert {*Look._fields, *Page._fields, *Making._fields} >= LOOK.keys() - {
        "page_margin",
        *ACTIVITIES,
    }


def test_recipe_options_keep_the_order_in_which_released_pickles_hold_them():
    released = (
        "grid mask mask_text mask_font invert_mask mask_pixels islands hunt hunt_chance max_walk "
        "braid level reveal reveal_text algorithm bias bias_strength straightness weave rooms "
        "picture wrap"
    )
    assert " ".join(RecipeOptions._fields).startswith(released)
    options = make_recipe(4, grid="hex").options
    assert RecipeOptions(*options[:21]) == options
    assert b"ckuwinda.recipes.recipe\nRecipeOptions\n" in pickle.dumps(options, 2)


@pytest.mark.parametrize(("text", "size"), [("7x5", (7, 5)), ("7×5", (7, 5)), ("6", (6, 6))])
def test_a_size_may_be_text(text, size):
    assert kuwinda.generate(text, seed=1) == kuwinda.generate(*size, seed=1)
    assert [*kuwinda.steps(text, seed=1)] == [*kuwinda.steps(*size, seed=1)]
    assert np.array_equal(kuwinda.batch(text, seeds=[1]), kuwinda.batch(*size, seeds=[1]))


@pytest.mark.parametrize("size", [("7x",), ("0x5",), ("",), ("7x5", 5)])
def test_text_that_is_no_size_or_comes_with_a_height_is_refused(size):
    with pytest.raises(KuwindaError, match="whole number"):
        kuwinda.generate(*size)


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("name", ARRAY_RECIPE)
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
def test_a_new_row_needs_nothing_more(row, value, part, monkeypatch):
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
