"""Each writer paints whatever layers the drawing has, in their order."""

import io
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pypdfium2
import pytest
import readback
from PIL import Image
from readback import written

from kuwinda import generate
from kuwinda.drawing import compose
from kuwinda.drawing.layers import Layer
from kuwinda.drawing.linework import trace
from kuwinda.drawing.look import make_look
from kuwinda.drawing.strokes import Strokes

MAZE = generate(4, seed=1)
BLUE, YELLOW = (0, 0, 255, 255), (255, 255, 0, 255)


def squares(*spans):
    corners = [[(a, a), (b, a), (b, b), (a, b)] for a, b in spans]
    return Strokes(np.reshape(corners, (-1, 2)).astype(float), np.arange(len(spans) + 1) * 4)


@pytest.fixture
def layered(monkeypatch):
    """A yellow floor with a hole in it under the walls, and a blue patch over them."""

    usual = compose.make_layers

    def make_layers(linework, look):
        floor = Layer("floor", [squares((0, 4), (3.2, 3.8))], YELLOW, fill="evenodd")
        patch = Layer("patch", [squares((0.7, 2.3))], BLUE, fill="evenodd")
        return [floor, *usual(linework, look), patch]

    monkeypatch.setattr(compose, "make_layers", make_layers)


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_later_layers_cover_earlier_ones(layered, format):
    data = written(MAZE, format)
    if format == "png":
        color = readback.png_probe(data, lambda *rgb: rgb)
    else:
        color = readback.pdf_probe(pypdfium2.PdfDocument(data)[0], test=lambda *rgb: rgb)
    points = (0.5, 3.5), (3, 3), (2, 2), (3.5, 3.5)  # floor, a post, a covered post, the hole
    found = [color(np.array(point)) for point in points]
    assert found == [YELLOW[:3], (0, 0, 0), BLUE[:3], (255, 255, 255)]


def test_vector_files_name_each_layer_by_its_role(layered):
    groups = [g for g in ElementTree.fromstring(written(MAZE, "svg")) if g.get("class")]
    assert [group.get("class") for group in groups] == ["floor", "walls", "patch"]
    assert groups[0][0].get("fill-rule") == "evenodd"
    lines = ezdxf.read(io.StringIO(written(MAZE, "dxf").decode())).modelspace()
    assert [line.dxf.layer for line in lines if line.closed] == ["FLOOR", "FLOOR", "PATCH"]


def test_two_inks_keep_the_palette():
    assert Image.open(io.BytesIO(written(MAZE, "png", solution=True))).mode == "P"


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
def test_an_enlarged_arrow_keeps_its_size_at_any_door_of_a_plain_outline(grid):
    for seed in range(20):
        maze = generate(14, grid=grid, level=5, seed=seed)
        plain, large = (trace(maze._layout, make_look({}), scale).marks for scale in (1, 2))
        for small, arrow in zip(plain.shapes, large.shapes, strict=True):
            sides = [abs(np.diff(each.complexes)).sum() for each in (small, arrow)]
            assert sides[1] == pytest.approx(2 * sides[0])
