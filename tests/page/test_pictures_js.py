"""The hosted page's own decoding and encoding of pictures, in a browser."""

import base64
import io

import numpy as np
import pytest
from PIL import ExifTags, Image

import kuwinda
from kuwinda.formats.html import WEB
from kuwinda.masks.pictures import read_channels

CALL = """async ([source, name, data, dpi]) => {
  const module = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const blob = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
  const made = await module[name](dpi ? await blob.text() : blob, dpi);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([made]));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result.split(",")[1];
}"""


@pytest.fixture
def call(browser):
    page, source = browser.new_page(), (WEB / "hosted/pictures.js").read_text()
    # A blob has no folder to import from.
    png = base64.b64encode((WEB / "page/png.js").read_bytes()).decode()
    source = source.replace("../page/png.js", f"data:text/javascript;base64,{png}")
    yield lambda name, data, dpi=None: base64.b64decode(
        page.evaluate(CALL, [source, name, base64.b64encode(data).decode(), dpi])
    )
    page.close()


def test_a_photo_is_turned_and_scaled_down_and_text_is_left_alone(call):
    photo, exif = Image.new("RGB", (4000, 200), "white"), Image.Exif()
    photo.paste("black", (0, 0, 2000, 200))
    exif[ExifTags.Base.Orientation] = 6
    photo.save(file := io.BytesIO(), "JPEG", exif=exif)
    grey = read_channels("photo", call("forPython", file.getvalue())).grey
    assert (grey.shape, grey[500, 50], grey[1500, 50]) == ((2000, 100), 0, 255)
    assert call("forPython", b".##.\n####") == b".##.\n####"


def test_an_svg_with_no_size_of_its_own_becomes_pixels(call):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">'
    svg += b'<circle cx="2" cy="1" r="1"/></svg>'
    opaque = read_channels("drawing", call("forPython", svg)).opaque
    across, down = (opaque.any(axis).sum() for axis in (0, 1))
    assert across == pytest.approx(down, abs=2) and across > 400


def test_a_png_has_the_size_resolution_and_walls_of_pythons_own(call, tmp_path):
    maze = kuwinda.generate(9, 6, seed=7)
    maze.save("maze.svg")
    maze.save("maze.png", dpi=192)
    drawn = Image.open(io.BytesIO(call("svgToPng", (tmp_path / "maze.svg").read_bytes(), 192)))
    with Image.open("maze.png") as own:
        assert (drawn.size, drawn.info["dpi"]) == (own.size, own.info["dpi"])
        assert np.mean(np.asarray(drawn.convert("1")) != np.asarray(own.convert("1"))) < 0.01
