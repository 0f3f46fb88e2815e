"""Our own scaling and colours, against Pillow's."""

import numpy as np
import PIL
import pytest
from PIL import Image, ImageColor

from kuwinda.masks.channels import luma
from kuwinda.masks.resampling import bilinear_resized, box_resized, full_blocks
from kuwinda.recipes.colors import parse_color

SHAPES = [(1, 1), (7, 300), (48, 48), (72, 60), (73, 60), (211, 104), (331, 500)]
# Older versions always scale the width first, which rounds differently.
LEEWAY = int(PIL.__version__.split(".")[0]) < 13


@pytest.mark.parametrize("shape", SHAPES)
def test_scaling_gives_pillows_pixels(shape):
    random = np.random.default_rng(1)
    grey = random.integers(0, 256, shape, np.uint8)
    small = np.asarray(Image.fromarray(grey).resize((48, 48), Image.Resampling.BOX), int)
    assert abs(box_resized(grey, 48) - small).max() <= LEEWAY
    gain = random.uniform(1, 3, (48, 48)).astype(np.float32)
    large = Image.fromarray(gain).resize(shape[::-1], Image.Resampling.BILINEAR)
    assert abs(bilinear_resized(gain, shape) - large).max() < 1e-6  # its last bit varies by chip
    marked = random.random(shape) > 0.002
    for side in 3, 4, 30:
        means = np.asarray(Image.fromarray(marked * np.uint8(255)).reduce(side))
        assert np.array_equal(full_blocks(marked, side), means == 255)


def test_brightness_is_pillows():
    pixels = np.random.default_rng(1).integers(0, 256, (99, 99, 3), np.uint8)
    assert np.array_equal(luma(pixels), Image.fromarray(pixels).convert("L"))


def test_every_colour_that_pillow_reads_is_the_same():
    functions = "rgb(1,2,3) rgb(10%,50%,99%) hsl(200.5,30%,40%) hsv(20,30%,40%) hsb(0,9%,99%)"
    for text in *ImageColor.colormap, "#abc", "#abcd", "#a1b2c3", "#a1b2c3d4", *functions.split():
        assert parse_color(text) == ImageColor.getrgb(text)
