"""What a maze keeps off in a user's own picture."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import kuwinda
from kuwinda.masks.art import finding

BACKGROUNDS = ["white", (0, 0, 0, 0)]


def wing(background):
    image = Image.new("RGBA", (600, 420), background)
    pen = ImageDraw.Draw(image)
    pen.ellipse((15, 24, 585, 396), "black")
    for x in 138, 300, 462:
        for y in 147, 210, 273:
            pen.ellipse((x - 81, y - 28, x + 81, y + 28), "orange")
    return image


def sphinx(background):
    image = Image.new("RGBA", (600, 420), background)
    pen = ImageDraw.Draw(image)
    pen.ellipse((20, 120, 490, 390), "khaki", "black", 3)
    pen.ellipse((390, 24, 570, 204), "khaki", "black", 3)
    for left in 435, 498:
        pen.ellipse((left, 90, left + 30, 102), None, "black", 2)
    pen.arc((456, 135, 504, 160), 0, 180, "black", 2)
    return image


def van(background, shadow=True):
    image = Image.new("RGBA", (600, 420))
    if shadow:
        ImageDraw.Draw(image).ellipse((24, 294, 576, 378), (0, 0, 0, 160))
        image = image.filter(ImageFilter.GaussianBlur(9))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((45, 60, 555, 285), 30, "red")
    for x in 165, 435:
        pen.ellipse((x - 48, 246, x + 48, 342), "#111")
    return Image.alpha_composite(Image.new("RGBA", image.size, background), image)


def art_of(image, literal=False):
    image.save("art.png")
    return finding.own_art(Path("art.png"), literal)


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_dark_veins_are_not_eyes(background):
    assert len(art_of(wing(background), literal=True).figure) > 1
    assert len(art_of(wing(background)).figure) == 1


def test_a_pupil_that_touches_the_outline_is_still_an_eye():
    image = Image.new("RGB", (400, 400), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((20, 20, 380, 380), "orange", "black", 6)
    pen.line((25, 180, 375, 180), "black", 3)
    pen.ellipse((180, 175, 220, 215), "black")
    assert len(art_of(image).figure) == 2


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_face_in_lines_is_off_the_floor(background):
    floor = art_of(sphinx(background)).floor
    assert not floor[60:140, 410:510].any() and floor[180:300, 100:380].all()


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_soft_shadow_is_left_out(background):
    shaded, plain = (art_of(van(background, shadow)).floor for shadow in (True, False))
    assert np.allclose(shaded.shape, plain.shape, atol=4)
    assert shaded.sum() == pytest.approx(plain.sum(), rel=0.02)


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_grey_part_with_a_sharp_edge_is_no_shadow(background):
    image = van(background, shadow=False)
    ImageDraw.Draw(image).rectangle((200, 10, 400, 60), "#999")
    assert np.array_equal(art_of(image).floor, art_of(image, literal=True).floor)


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize("draw", [wing, sphinx, van])
def test_a_file_or_a_pickle_of_either_figure_opens_with_its_picture(draw, literal, monkeypatch):
    art = art_of(draw("white"), literal)
    with monkeypatch.context() as patch:
        patch.setattr(finding, "own_art", lambda value: art)
        maze = kuwinda.generate(16, picture="art.png", seed=1)
    maze.save("maze.json")
    for copy in kuwinda.load("maze.json"), pickle.loads(pickle.dumps(maze)):
        assert np.array_equal(copy.mask, maze.mask)
        assert np.array_equal(copy._layout.art.art.floor, art.floor)
