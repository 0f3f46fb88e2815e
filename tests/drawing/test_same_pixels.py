"""SVG, PNG and PDF show the same picture, as resvg, Pillow and PDFium read them."""

import io

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image
from readback import written
from scipy.ndimage import maximum_filter, minimum_filter

from kuwinda import generate
from kuwinda.drawing import compose, placing
from kuwinda.drawing.layers import Layer
from kuwinda.drawing.raster import Raster
from kuwinda.drawing.strokes import Strokes
from kuwinda.fonts import FONTS
from kuwinda.recipes.styles import STYLES

MAZE = generate(8, seed=1).with_ends()
CELL = 40
SIZES = {"cell_size": CELL, "wall_width": 8}
BLUE, YELLOW = (0, 0, 255, 255), (255, 255, 0, 255)
PATCH = Strokes.through([np.array([0, 1, 1 + 1j, 1j]) * 2.6 + 1.7 + 1.7j])
UNDER = Layer("under", [PATCH], YELLOW, fill="evenodd")
OVER = Layer("over", [PATCH._replace(points=PATCH.points + 2)], BLUE, fill="evenodd")


def add_layers(monkeypatch, under=(), over=()):
    usual = compose.make_layers
    monkeypatch.setattr(compose, "make_layers", lambda *args: [*under, *usual(*args), *over])


def render(maze, format, monkeypatch, **look):
    """Return a file's pixels, and the frame that says where the grid begins in them."""
    frames, usual = [], compose.compose_drawing

    def spy(linework, look, frame, caption):
        frames.append(frame)
        return usual(linework, look, frame, caption)

    with monkeypatch.context() as patch:
        for module in compose, placing:
            patch.setattr(module, "compose_drawing", spy)
        data = written(maze, format, **SIZES, **look)
    (frame,) = frames
    if format == "pdf":
        image = pypdfium2.PdfDocument(data)[0].render(scale=96 / 72).to_pil()
        return image, np.array(frame[2:]) * 96 / 72
    if format == "svg":
        font = [str(FONTS / "NotoSans-Bold.ttf")]
        data = bytes(resvg_py.svg_to_bytes(data.decode(), font_files=font, skip_system_fonts=True))
    return Image.open(io.BytesIO(data)), np.array(frame[2:])


def aligned(image, origin, size, new_origin):
    """Return the pixels of a picture that is moved and cut to match another."""
    left, top = np.rint(origin - new_origin).astype(int)
    return np.asarray(image.convert("RGB").crop((left, top, left + size[0], top + size[1])))


def mismatches(one, other, slack=2):
    """Count the pixels whose colour the other picture has nowhere within `slack` pixels."""
    window, count = (2 * slack + 1, 2 * slack + 1, 1), 0
    for a, b in (one, other), (other, one):
        a, b = a.astype(int), b.astype(int)
        wrong = (a < minimum_filter(b, window) - 96) | (a > maximum_filter(b, window) + 96)
        count += wrong.any(axis=2).sum()
    return count


def assert_same_picture(maze, monkeypatch, **look):
    png, origin = render(maze, "png", monkeypatch, **look)
    wanted = np.asarray(png.convert("RGB"))
    size = png.width - 2, png.height - 2  # the last pixels may be only partly in the frame
    for format in "svg", "pdf":
        found = aligned(*render(maze, format, monkeypatch, **look), size, origin)
        assert mismatches(wanted[:-2, :-2], found) == 0, format
    return png, origin


@pytest.mark.parametrize("fast_path", [True, False])
@pytest.mark.parametrize(
    ("under", "over", "post", "color"), [([UNDER], [], 3, (0, 0, 0)), ([], [OVER], 5, BLUE[:3])]
)
def test_one_more_colour_keeps_its_place(monkeypatch, fast_path, under, over, post, color):
    add_layers(monkeypatch, under, over)
    if not fast_path:
        monkeypatch.setattr(Raster, "with_palette", lambda self: None)
    png, origin = assert_same_picture(generate(8, seed=1), monkeypatch)
    assert png.mode == ("P" if fast_path else "RGB")
    assert png.convert("RGB").getpixel(tuple((origin + post * CELL).astype(int))) == color


@pytest.mark.parametrize("style", STYLES)
def test_each_style_with_layers_labels_and_icons(monkeypatch, tmp_path, style):
    add_layers(monkeypatch, [UNDER], [OVER])
    Image.new("RGB", (20, 20), "lime").save(icon := tmp_path / "lime.png")
    badges = {"labels": True, "start_icon": "mouse", "finish_icon": icon}
    assert_same_picture(MAZE, monkeypatch, style=style, solution=True, **badges)


def caption_pixels(image, origin):
    """Return the ink below the maze, cut to its bounds."""
    below = image.convert("L").crop((0, int(origin[1] + 8.3 * CELL), *image.size))
    return below.crop(below.point(lambda grey: grey < 128).getbbox())


@pytest.mark.parametrize("caption", ["Find the hidden exit", "Help the mouse find its lunch " * 2])
def test_a_caption_is_the_same_lines_below_the_maze(monkeypatch, caption):
    # The font size follows the page in a PDF and the frame elsewhere, so sizes are made equal.
    maze, look = generate(8, seed=1), {"caption": caption}
    png = caption_pixels(*render(maze, "png", monkeypatch, **look))
    for format, page in ("svg", {}), ("pdf", {"page": "A5"}):
        found = caption_pixels(*render(maze, format, monkeypatch, **look, **page))
        assert found.width / found.height == pytest.approx(png.width / png.height, rel=0.12)
        one, other = (np.asarray(each.convert("RGB")) for each in (png, found.resize(png.size)))
        assert mismatches(one, other, slack=3) < 0.002 * one.size, format


def test_a_pdfs_caption_and_labels_are_text():
    caption = "Help the mouse find the way to its lunch, and mind the dead-end by the old well"
    (page,) = pypdfium2.PdfDocument(written(MAZE, "pdf", caption=caption, labels=True))
    text = " ".join(page.get_textpage().get_text_range().split())
    assert text.lower() == f"start finish {caption}".lower()
