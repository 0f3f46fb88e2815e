"""Mazes whose walls draw a photo, checked on the pixels of the printed page."""

import io
import json
import pickle
import re
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np
import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter
from running import refusal, run
from scipy import ndimage

import kuwinda
from kuwinda.drawing.photo.engraving import Engraving
from kuwinda.recipes.photos import FRAME

PIXELS = 12  # to a millimetre


@cache
def portrait(darkest=20, lightest=235):
    """A shaded face with hair, eyes and a mouth, before a grainy wall."""
    grain = np.random.default_rng(1).normal(0, 12, (400, 300))
    image = Image.fromarray((np.linspace(150, 230, 300) + grain).clip(0, 255).astype(np.uint8))
    pen = ImageDraw.Draw(image)
    pen.ellipse((20, 300, 280, 520), 60)
    pen.ellipse((60, 40, 240, 270), 0)
    pen.ellipse((80, 90, 220, 300), 255)
    for box in (105, 160, 135, 178), (165, 160, 195, 178), (120, 235, 180, 255):
        pen.ellipse(box, 10)
    image = image.filter(ImageFilter.GaussianBlur(2))
    return image.point(lambda level: darkest + level * (lightest - darkest) // 255)


@pytest.fixture(autouse=True)
def photo_file():
    portrait().save("me.png")


def ink_of(maze):
    """Where its drawing has ink, at the size that it is printed, and pixels to a cell size."""
    scale = PIXELS * 1.24 / maze._layout.photo.clear
    maze.save(file := io.BytesIO(), format="png", cell_size=scale, margin=0)
    return np.asarray(Image.open(file).convert("L")) < 128, scale


@pytest.mark.parametrize(
    "options",
    [{}, {"level": 1}, {"level": 6}, *({"grid": g} for g in ("square", "hex", "cairo", "octagon"))],
    ids=str,
)
def test_the_drawn_maze_is_the_real_one_and_fits_a_pencil(options):
    maze = kuwinda.generate(24, photo="me.png", seed=3, **options)
    assert nx.is_tree(maze.to_networkx())
    ink, scale = ink_of(maze)
    ways = np.concatenate([*Engraving(maze._layout).ways.values()]) * scale
    rows, columns = ways.imag.astype(int), ways.real.astype(int)
    room = ndimage.distance_transform_edt(~ink)
    places, _ = ndimage.label(room >= 0.6 * PIXELS - 1, np.ones((3, 3)))
    assert len(set(places[rows, columns].tolist()) - {0}) == 1
    assert 2 * room[rows, columns].min() >= 1.2 * PIXELS - 2
    # A gap in a wall would cut it in two. The doors make two pieces, and there are two arrows.
    assert ndimage.label(ink, np.ones((3, 3)))[1] == 4


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("tones", [(20, 235), (0, 45), (205, 255)], ids=["usual", "dim", "pale"])
def test_from_afar_it_is_the_photo(tones):
    portrait(*tones).save("me.png")
    ink, scale = ink_of(kuwinda.generate(45, photo="me.png", seed=1))
    frame = round(FRAME * scale)
    paper = Image.fromarray(~ink[frame:-frame, frame:-frame]).convert("L")
    both = (np.asarray(each.resize((90, 120), Image.BOX), float) for each in (paper, portrait()))
    drawn, real = (ndimage.gaussian_filter(each, 3).ravel() for each in both)
    assert np.corrcoef(drawn, real)[0, 1] > 0.85


def test_exif_turns_it_and_no_metadata_is_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Amani Mwangi"
    portrait().rotate(90, expand=True).save("secret.png", exif=exif)
    maze = kuwinda.generate(12, photo="secret.png", seed=1)
    assert maze == kuwinda.generate(12, photo="me.png", seed=1)
    for suffix in "json", "svg", "png", "pdf", "html":
        maze.save(f"out.{suffix}")
        assert not re.search(b"Amani|secret", Path(f"out.{suffix}").read_bytes())


@pytest.mark.parametrize("grid", [None, "hex"])
def test_its_file_and_pickle_hold_all_of_it(grid):
    maze = kuwinda.generate(12, photo="me.png", seed=1, grid=grid)
    assert maze.id is None
    assert maze.grid == (grid or "voronoi")
    maze.save("maze.json")
    Path("me.png").unlink()
    for again in kuwinda.load("maze.json"), pickle.loads(pickle.dumps(maze)):
        assert again == maze
        assert again._repr_svg_() == maze._repr_svg_()


def test_a_file_with_damaged_tones_is_refused():
    kuwinda.generate(12, photo="me.png").save("maze.json")
    file = json.loads(Path("maze.json").read_text())
    Path("maze.json").write_text(json.dumps(file | {"photo": {"darkness": "AAAA"}}))
    with pytest.raises(kuwinda.KuwindaError, match="photo is not as it was written"):
        kuwinda.load("maze.json")


@pytest.mark.slow
def test_a_larger_page_gets_more_detail():
    for page in "a5", "a4":
        run(f"make --photo me.png --page {page} -o {page}.pdf -o {page}.json")
        assert len(pypdfium2.PdfDocument(f"{page}.pdf")) == 1
    assert kuwinda.load("a4.json").width > 1.4 * kuwinda.load("a5.json").width


def test_too_fine_a_maze_for_its_page_is_warned_of():
    maze = kuwinda.generate(40, photo="me.png")
    with pytest.warns(UserWarning, match="a pencil needs 1.2 mm"):
        maze.save("small.pdf", page="90x120mm")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"photo": "notes.jpg"}, "notes.jpg is not a"),
        ({"photo": "gone.jpg"}, "gone.jpg"),
        ({"photo": "me.png", "width": 4}, "at least 8 cells"),
        ({"photo": "me.png", "width": 2000}, "400,000 cells"),
        ({"photo": "me.png", "mask": "heart"}, "the photo decides"),
        ({"photo": "me.png", "grid": "cube"}, "flat grid"),
    ],
)
def test_a_refusal_names_its_cause(options, reason):
    Path("notes.jpg").write_text("Buy milk")
    with pytest.raises(kuwinda.KuwindaError, match=reason):
        kuwinda.generate(**options)


def test_pale_walls_make_no_negative():
    maze = kuwinda.generate(30, photo="me.png", seed=1)
    tones = []
    for theme in "ink", "night":
        maze.save("maze.png", theme=theme)
        tones.append(np.asarray(Image.open("maze.png").convert("L").resize((12, 16), Image.BOX)))
    assert np.corrcoef(*(each[1:-1, 1:-1].ravel() for each in tones))[0, 1] > 0.5


def test_a_wide_photo_turns_its_page():
    portrait().rotate(90, expand=True).save("wide.png")
    for name, is_wide in ("wide.png", True), ("me.png", False):
        kuwinda.generate(20, photo=name).save("maze.pdf")
        across, down = pypdfium2.PdfDocument("maze.pdf")[0].get_size()
        assert (across > down) == is_wide


@pytest.mark.slow
def test_a_plan_finds_its_photo_and_sizes_it_for_the_page():
    Path("plans").mkdir()
    Path("me.png").rename("plans/me.png")
    Path("plans/gift.toml").write_text('page = "a5"\n[[section]]\ncount = 1\nphoto = "me.png"\n')
    assert "warning" not in run("book plans/gift.toml -o gift.pdf").stderr
    assert 40 < kuwinda.load("gift-1.json").width < 60


def test_a_tiny_photo_is_warned_of():
    portrait().resize((30, 40)).save("tiny.png")
    with pytest.warns(UserWarning, match="only 30 pixels wide"):
        kuwinda.generate(20, photo="tiny.png")


def test_the_command_points_slips_to_the_right_flags():
    assert "--photo me.png" in refusal("make me.png -o maze.pdf")
    assert "-o photo.pdf" in refusal("make --photo me.png")
