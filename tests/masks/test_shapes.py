import re
from pathlib import Path

import numpy as np
import pytest
from readback import cells_of, centre
from running import run

import kuwinda
from kuwinda import KuwindaError, generate
from kuwinda.fonts import FONTS
from kuwinda.masks.emoji import SILHOUETTES

CLEAN = "###.\n#.##\n###.\n"


def typed(*rows):
    return np.array([list(row) for row in rows]) == "#"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        b"\n  \nXXX\nx XX   \nXXX\n\n\n",
    ],
)
def test_a_text_mask_reads_the_same_however_it_was_saved(data):
    Path("mask.txt").write_bytes(data)
    assert generate(mask="mask.txt").mask.tolist() == typed(*CLEAN.split()).tolist()


def test_a_name_wins_over_a_file():
    Path("star").write_text("##")
    assert generate(20, mask="star").mask.sum() > 50
    assert generate(mask=Path("star")).mask.sum() == 2


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize(("mask", "aspect"), [("circle", 1), (np.ones((1, 2), bool), 0.5)])
def test_a_shape_keeps_its_proportions(grid, mask, aspect):
    maze = generate(60, grid=grid, mask=mask)
    width, height = np.ptp([centre(maze, *cell) for cell in cells_of(maze)], axis=0)
    assert height / width == pytest.approx(aspect, abs=0.04)


@pytest.mark.parametrize(
    ("name", "area"),
    [
        ("circle", np.pi / 4),
        ("diamond", 0.5),
        ("triangle", 0.5),
        ("hexagon", 0.75),
        ("ring", 0.2 * np.pi),
        ("star", 0.326),
        ("heart", 0.670),
    ],
)
def test_a_built_in_shape_has_its_area_and_is_symmetric(name, area):
    mask = generate(201, mask=name).mask
    assert mask.mean() == pytest.approx(area, abs=0.01)
    assert np.array_equal(mask, mask[:, ::-1])


def test_an_inverted_shape_is_a_hole_in_a_frame():
    mask = generate(30, mask="circle", invert_mask=True).mask
    assert mask[0].all() and mask[:, -1].all() and not mask[10:20, 10:20].any()


def test_the_built_in_font_is_drawn_as_freetype_draws_it():
    ours = generate(60, 44, mask_text="Ğ", islands="largest")
    theirs = generate(
        60, 44, mask_text="Ğ", islands="largest", mask_font=FONTS / "DejaVuSans-Bold.ttf"
    )
    assert (ours.mask != theirs.mask).mean() < 0.02
    assert ours.id and theirs.id is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mask": np.zeros((3, 3), bool)}, "empty"),
        ({"mask": np.zeros((0, 3), bool)}, "empty"),
        ({"mask": np.ones(3, bool)}, "two-dimensional"),
        ({"mask": [[1], [1, 1]]}, "same length"),
        ({"mask": np.full((3, 3), 255)}, "True and False"),
        ({"mask": "notes.txt"}, "line 2 has 'o'"),
        ({"mask_text": " "}, "no letters"),
        ({"mask_text": "迷路"}, "has no '迷'"),
        ({"mask_text": "A", "mask_font": "notes.txt"}, "not a font"),
    ],
)
def test_a_useless_mask_is_refused_with_the_cause(options, message):
    Path("notes.txt").write_text("##\n#o")
    with pytest.raises(KuwindaError, match=message):
        generate(10, **options)


@pytest.mark.slow(keep=16)
@pytest.mark.parametrize("name", SILHOUETTES)
def test_a_silhouette_is_solid_at_25_cells_and_has_an_id(name):
    maze = generate(25, mask=name, seed=1)
    assert re.fullmatch("[a-z]+", name)
    assert generate(25, mask=name, islands="largest").mask.sum() > 0.93 * maze.mask.sum() > 140
    assert kuwinda.from_id(maze.id) == maze


def test_a_new_name_hides_no_file_but_an_id_means_the_built_in():
    cat, heart = generate(12, mask="cat", seed=1), generate(12, mask="heart", seed=1)
    for name in "cat", "heart":
        Path(name).write_text("###\n#.#\n")
    assert generate(mask="cat").mask.sum() == 5
    assert generate(mask="cat").id is None
    assert kuwinda.from_id(cat.id) == cat
    assert generate(12, mask="heart", seed=1) == heart


def test_a_command_lists_the_shapes_and_icons():
    assert len(SILHOUETTES) >= 40
    assert {*run("list shapes").stdout.split()} > {*SILHOUETTES}
    assert {"mouse", "heart", "ocean"} < {*run("list").stdout.split()}
