"""Activities in pictures, on sheets and in books."""

import io
import re
import warnings
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdfium2 import raw
from readback import centre, written

import kuwinda
from kuwinda import KuwindaError, generate
from kuwinda.drawing.compose import make_drawing
from kuwinda.drawing.layers import Label
from kuwinda.drawing.raster import Raster
from kuwinda.formats.saving import plan_outputs
from kuwinda.recipes.styles import STYLES

MAZES = {
    "square": {"width": 9},
    "hex": {"width": 8, "grid": "hex"},
    "triangle": {"width": 12, "height": 8, "grid": "triangle"},
    "polar": {"width": 5, "grid": "polar"},
    "picture": {"width": 15, "picture": "duck"},
    "weave": {"width": 9, "weave": 1},
}
EXAMPLE = Path(__file__).parents[2] / "examples" / "class-set.toml"


def drawing_of(maze, **given):
    (output,) = plan_outputs(["svg"], given)
    return make_drawing(output.prepared(maze.with_ends()._layout), output.look), output.look


def pixels(drawing, look, layers):
    return np.concatenate([*Raster(drawing._replace(layers=layers), look).strips()]).astype(int)


def ink(drawing, look, *roles):
    """Where the layers with these roles darken the paper. A tube's floor covers its wall."""
    layers = [item for item in drawing.layers if item.role in roles]
    layers = [i._replace(color=look.background) if i.role == "floor" else i for i in layers]
    return pixels(drawing, look, layers).min(axis=2) < 200


def pages_of(data):
    """Each page's text, and the size of its smallest character."""
    for page in pypdfium2.PdfDocument(data):
        text = page.get_textpage()
        shown = (n for n in range(text.count_chars()) if not raw.FPDFText_IsGenerated(text, n))
        yield text.get_text_range(), min(raw.FPDFText_GetFontSize(text, n) for n in shown)


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize(
    ("kind", "style"), [(k, s) for k in MAZES for s in STYLES if (k, s) != ("weave", "organic")]
)
def test_no_item_touches_a_wall(kind, style):
    maze = generate(**MAZES[kind], seed=3)
    for activity in {"quiz": "times 12"}, {"trail": "Wgjpy"}, {"collect": "carrot"}, {"keys": 2}:
        drawing, look = drawing_of(maze, style=style, **activity)
        items = ink(drawing, look, "items", "collect", "key", "door")
        assert items.any()
        assert not (items & ink(drawing, look, "walls", "floor")).any()


@pytest.mark.parametrize("kind", ["square", "hex", "triangle", "polar"])
def test_each_text_is_in_its_cell_and_looks_like_the_others(kind):
    maze = generate(**MAZES[kind], seed=3)
    drawing, _ = drawing_of(maze, trail="1..9")
    labels = [item for item in drawing.layers if item.role == "items"]
    items = maze.activity(trail="1..9").items
    assert len(labels) == len(items)
    for item in items:
        middle = complex(*centre(maze, *item.cell))
        assert min(labels, key=lambda label: abs(label.anchor - middle)).text == item.text
    assert len({(label.size, label.color) for label in labels}) == 1
    assert labels[0].size * drawing.cell * 0.75 >= 10


@pytest.mark.parametrize("style", STYLES)
def test_the_solution_runs_under_no_text(style):
    drawing, look = drawing_of(generate(9, seed=3), trail="1..9", style=style, solution=True)
    under = pixels(drawing, look, [item for item in drawing.layers if not isinstance(item, Label)])
    assert under[ink(drawing, look, "items")].min() > 200


def test_the_solution_fetches_the_keys():
    maze = generate(12, seed=4)
    picture = Image.open(io.BytesIO(written(maze, "png", keys=2, solution=True, cell_size=40)))
    activity = maze.activity(keys=2)
    detours = {*map(tuple, activity.route.tolist())} - {*map(tuple, maze.solve().tolist())}
    bare = detours - {item.cell for item in activity.items}
    assert bare
    for row, column in bare:
        assert picture.convert("RGB").getpixel((62 + 40 * column, 62 + 40 * row)) == (226, 74, 51)


def test_pairs_differ_in_shape_where_there_is_no_colour():
    drawing, _ = drawing_of(generate(20, seed=1), keys=8, theme="ink")
    for role in "key", "door":
        shapes = [item.shapes[0].complexes for item in drawing.layers if item.role == role]
        moves = [np.diff(shape) / abs(shape[1] - shape[0]) for shape in shapes]
        assert len({tuple(each.round(3)) for each in moves}) == 8
    with pytest.raises(KuwindaError, match="at most 8"):
        written(generate(20, seed=1), "svg", keys=9)


def test_a_word_has_boxes_that_only_the_solution_fills():
    maze = generate(9, seed=3)
    blank, solved = (
        written(maze, "svg", trail="zebra", solution=s).decode() for s in (False, True)
    )
    assert re.search(r'class="boxes".*\n<path d="(M[^M]+){5}"', blank)
    assert "spells a word" in blank
    assert "Answer: zebra" not in blank
    assert "".join(re.findall(r'class="items".*>(.)<', solved)).endswith("zebra")
    assert "Answer: zebra" in solved


def test_a_caption_takes_the_place_of_the_instruction():
    svg = written(generate(9, seed=3), "svg", quiz="add 20", caption="Good luck").decode()
    assert re.findall(r'class="caption".*>(.*)<', svg) == ["Good luck"]


@pytest.mark.parametrize("suffix", ["txt", "dxf", "tmx"])
def test_formats_that_cannot_show_a_trail_refuse_it(suffix):
    with pytest.raises(KuwindaError, match="would do nothing"):
        written(generate(9, seed=3), suffix, trail="1..9")


def test_small_text_is_warned_of_with_a_size_that_would_do():
    with pytest.warns(UserWarning, match="needs 10 pt") as caught:
        written(generate(40, seed=1), "pdf", quiz="times 12")
    size = map(int, re.search(r"size (\d+)x(\d+)", str(caught[0].message)).groups())
    unnamed = generate(*size, seed=1, hunt_when=lambda *_: False)  # an ID would be smaller print
    ((_, smallest),) = pages_of(written(unnamed, "pdf", quiz="times 12"))
    assert smallest >= 10
    with pytest.warns(UserWarning, match="under 10 pt"):
        written(generate(9, seed=1), "svg", quiz="times 12", cell_size=20)


@pytest.mark.slow(keep=7)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
def test_a_book_chooses_mazes_whose_text_is_10_points(tmp_path, grid, style):
    plain = {"answers": "none", "title_page": False, "ids": False, "seed": 1}
    with warnings.catch_warnings(action="error", category=UserWarning):
        (path,) = kuwinda.book(
            tmp_path / "a.pdf",
            count=2,
            level="1..5",
            trail="10..24",
            grid=grid,
            style=style,
            **plain,
        )
    assert all(smallest >= 10 for _, smallest in pages_of(path))


def test_a_book_has_its_instructions_and_a_key_with_its_answers(tmp_path):
    trails = ["3..36 by 3", "because", "friend"]
    options = {"title_page": False, "ids": False, "answers": "separate", "count": 3, "seed": 2}
    sheets, key = kuwinda.book(tmp_path / "a.pdf", trail=trails, instructions=True, **options)
    (rules, _), *pages = pages_of(sheets)
    assert "The line under the maze" in " ".join(rules.split())
    assert all(smallest >= 10 and "Answer" not in text for text, smallest in pages)
    assert "Go from 3 to 36 in steps of 3." in pages[0][0]
    answers = " ".join(text for text, _ in pages_of(key))
    threes = ", ".join(map(str, range(3, 37, 3)))
    assert all(f"Answer: {answer}" in answers for answer in (threes, "because", "friend"))
    assert all(smallest >= 10 for _, smallest in pages_of(key))


@pytest.mark.slow
def test_a_seed_makes_the_same_week_again(tmp_path):
    first, second = (kuwinda.book(tmp_path / name, plan=EXAMPLE)[0] for name in ("a.pdf", "b.pdf"))
    assert [*pages_of(first)] == [*pages_of(second)]


def test_a_quiz_in_a_book_asks_at_least_five_questions(tmp_path):
    _, key = kuwinda.book(tmp_path / "a.pdf", quiz="times 4", count=6, seed=1, answers="separate")
    answers = re.findall(r"Answer: (.*)", "\n".join(text for text, _ in pages_of(key)))
    assert len(answers) == 6
    assert all(len(answer.split(",")) >= 5 for answer in answers)
