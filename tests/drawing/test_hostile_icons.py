"""No icon can crash or hang its reader, or draw a file that it was not given."""

import base64
import io
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from readback import written
from running import refusal, within_memory

from kuwinda import KuwindaError, generate
from kuwinda.drawing import raster
from kuwinda.masks import rendering

pytestmark = pytest.mark.filterwarnings("ignore:.* is blank")

MAZE = generate(4, seed=1)
SQUARE = '<rect width="9" height="9" fill="blue"/>'


def svg(body):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 9 9">{body}</svg>'


def address(data):
    return "data:image/png;base64," + base64.b64encode(data).decode()


def has_lime(body):
    Path("icon.svg").write_text(svg(body))
    image = Image.open(io.BytesIO(written(MAZE, "png", start_icon="icon.svg")))
    return (np.asarray(image.convert("RGB")) == (0, 255, 0)).all(axis=2).any()


@pytest.fixture
def lime():
    Image.new("RGB", (9, 9), "lime").save("lime.png")
    return Path("lime.png").absolute()


def test_an_svg_that_crashes_the_renderer_is_refused_in_one_line():
    Path("deep.svg").write_text(svg("<g>" * 5000 + SQUARE + "</g>" * 5000))
    assert "deep.svg is too deeply nested" in refusal("make --start-icon deep.svg -o maze.png")


def test_an_svg_that_hangs_the_renderer_is_given_up(monkeypatch):
    monkeypatch.setattr(rendering, "SECONDS", 1)
    slow = '<filter id="f"><feMorphology radius="20"/></filter><g filter="url(#f)">{}</g>'
    with pytest.raises(KuwindaError, match="took over 1 seconds"):
        has_lime(slow.format(SQUARE))


@pytest.mark.parametrize(
    "link",
    [
        '<image href="{}" width="9" height="9"/>',
        '<image x:href="{}" width="9" height="9"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="9" height="9" filter="url(#f)"/>',
    ],
)
def test_an_svg_loads_no_other_file(lime, link):
    with pytest.warns(UserWarning, match="links to other pictures"):
        assert not has_lime(link.format(lime))


def test_an_svg_within_an_svg_loads_no_file_either(lime):
    inner = svg(f'<image href="{lime}" width="9" height="9"/>').encode()
    assert not has_lime(f'<image href="{address(inner)}" width="9" height="9"/>')


def test_an_svg_keeps_the_pictures_that_it_embeds(lime):
    assert has_lime(f'<image href="{address(lime.read_bytes())}" width="9" height="9"/>')


@pytest.mark.parametrize("path", ["/maze.png", "/page/view", "/book.pdf"])
def test_an_address_never_holds_an_svg(client, path):
    response = client.get(path, params={"start_icon": address(svg(SQUARE).encode())})
    assert response.status_code == 400
    assert "is in SVG format" in response.json()["error"]


@pytest.mark.parametrize("extra", ["labels=true", "start_icon=bus&finish_icon=bus"])
def test_the_webs_limit_on_pixels_counts_all_of_the_picture(client, extra):
    response = client.get(f"/maze.png?width=1&height=1&cell_size=3400&{extra}")
    assert (response.status_code, response.json()["option"]) == (400, "cell_size")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_an_icon_does_not_multiply_a_pictures_memory(lime):
    code = "kuwinda.generate(5).save('maze.png', cell_size=1000, start_icon='lime.png')"
    assert within_memory(code, 150) == ""
    assert Image.open("maze.png").width > 7000


@pytest.mark.parametrize("background", ["white", "transparent"])
def test_strips_join_without_seams(lime, monkeypatch, background):
    look = {"start_icon": lime, "labels": True, "style": "rounded", "background": background}

    def pixels():
        return np.asarray(Image.open(io.BytesIO(written(MAZE, "png", solution=True, **look))), int)

    whole = pixels()
    monkeypatch.setattr(raster, "STRIP_PIXELS", 1000)
    assert np.abs(pixels() - whole).max() <= 1


def test_an_icon_that_draws_nothing_is_warned_of():
    with pytest.warns(UserWarning, match="is blank"):
        has_lime('<path d="oops"/>')
