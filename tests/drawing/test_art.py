"""Mazes that fill a picture, and icons in colour."""

import base64
import hashlib
import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapely
from paging import pages
from PIL import Image, ImageDraw
from running import refusal, run, within_memory
from scipy import ndimage

import kuwinda
from kuwinda import KuwindaError
from kuwinda.drawing.art import on_grid
from kuwinda.drawing.compose import make_drawing
from kuwinda.drawing.linework import trace
from kuwinda.drawing.look import make_look
from kuwinda.grids import GRIDS
from kuwinda.languages import words
from kuwinda.masks.art import load_art
from kuwinda.masks.art.finding import width_for_cells
from kuwinda.masks.emoji import ICONS
from kuwinda.masks.subjects import PICTURES, SUBJECTS

SOME = ["duck", "catface", "bus", "trex", "owl"]


def sized(name, cells, grid="square", **options):
    width = width_for_cells(load_art(name), GRIDS[grid], cells)
    return kuwinda.generate(width, picture=name, grid=grid, seed=3, **options)


def written(maze, format="svg", **look):
    maze.save(file := io.BytesIO(), format=format, **look)
    return file.getvalue()


def pixels(maze, **look):
    return np.asarray(Image.open(io.BytesIO(written(maze, "png", **look))).convert("RGB"), int)


def colorful(rgb):
    return (np.ptp(np.asarray(rgb, int), axis=2) > 30).mean()


def floor_faults(maze):
    """What is wrong with the floor in a maze's pixels, whose walls alone are pure blue."""
    look = {"cell_size": 30, "wall_width": 2.5, "wall_color": "#0000ff"}
    layout = maze._layout
    red, green, blue = np.moveaxis(pixels(maze, **look), 2, 0)
    floor = ~((blue > 180) & (red < 60) & (green < 60))
    frame = make_drawing(layout, make_look(look)).frame

    def at(cells):
        x, y = layout.grid.centres(*np.transpose(cells))
        return (30 * y + frame.top).astype(int), (30 * x + frame.left).astype(int)

    faults, everywhere = [], at(np.argwhere(layout.cells()))
    regions = ndimage.label(floor)[0]
    if {*regions[everywhere]} != {regions[0, 0]}:
        faults.append("a cell is cut off")
    # With every passage shut, no cell may still reach another.
    shut = layout._replace(passages=np.zeros_like(layout.passages), ends=None)
    sheet = Image.new("1", floor.shape[::-1], 1)
    for line in trace(shut, make_look(look)).walls.lines(0.002):
        ImageDraw.Draw(sheet).line((30 * line + frame[2:] * 2).tolist(), 0, 2)
    if len({0, 1, *ndimage.label(np.asarray(sheet))[0][everywhere]}) != layout.cell_count + 2:
        faults.append("cells leak")
    return faults


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("grid", [name for name in GRIDS if name != "cube"])
@pytest.mark.parametrize("cells", [45, 200])
def test_the_floor_in_the_pixels_joins_the_cells_by_their_passages_alone(grid, cells):
    for name in SOME:
        assert not floor_faults(sized(name, cells, grid, level=2)), name


@pytest.mark.parametrize("grid", [name for name in GRIDS if name != "cube"])
def test_no_wall_leaves_the_figure_or_crosses_an_eye(grid):
    for name in SOME:
        linework = trace(sized(name, 150, grid)._layout, make_look({}))
        art, corner, scale = linework.art[:3]
        outline, *holes = (np.c_[r.real, r.imag] for r in on_grid(art.figure, corner, scale))
        walls = shapely.multilinestrings(linework.walls.lines(0.01).reshape(-1, 2, 2))
        assert shapely.Polygon(outline, holes).buffer(0.2).covers(walls), name


@pytest.mark.slow
def test_every_picture_keeps_its_cells_and_has_room_for_a_small_child():
    golden = json.loads((Path(__file__).parents[1] / "golden/pictures.json").read_text())
    for name in PICTURES:
        masks = (kuwinda.generate(22, picture=name, grid=g).mask for g in ("square", "hex"))
        digest = hashlib.sha256(b"".join(mask.tobytes() for mask in masks)).hexdigest()[:12]
        assert digest == golden[name], name
        assert 32 <= sized(name, 40).mask.sum() <= 90, name


def test_every_picture_and_subject_has_a_name_in_each_language_and_every_icon_has_art():
    for language in "en", "sw":
        keys = [*(f"choice.{name}" for name in PICTURES), *(f"subject.{s}" for s in SUBJECTS)]
        assert not {*keys} - words(language).keys()
    assert all(load_art(name).patches for name in ICONS)
    assert all(ICONS.get(name, emoji) == emoji for name, emoji in PICTURES.items())
    assert not SUBJECTS.keys() & PICTURES.keys()


def test_a_file_a_pickle_and_an_id_bring_the_picture_back():
    maze = kuwinda.generate(14, picture="🦆", level=1, seed=5)
    maze.save("duck.json")
    assert json.loads(Path("duck.json").read_text())["version"] == 1
    copies = kuwinda.load("duck.json"), pickle.loads(pickle.dumps(maze)), kuwinda.from_id(maze.id)
    assert b'class="art"' in written(maze)
    assert {written(copy) for copy in copies} == {written(maze)}


def test_the_floor_is_light_an_eye_is_not_and_ink_has_no_colour():
    maze = sized("horseface", 100)
    look = {"cell_size": 30, "wall_color": "transparent"}
    frame, placed = make_drawing(maze._layout, make_look(look)).frame, maze._layout.art
    brightness = pixels(maze, **look) @ (0.3, 0.6, 0.1)
    y, x = np.indices(brightness.shape)
    floor = ndimage.binary_erosion(
        placed.covers((x - frame.left) / 30, (y - frame.top) / 30), iterations=5
    )
    assert brightness[floor].min() > 175 and brightness.min() < 50
    assert colorful(pixels(maze)) > 0.05 and colorful(pixels(maze, theme="ink")) == 0


def test_icons_are_in_colour_unless_the_theme_is_ink():
    maze, look = kuwinda.generate(6, seed=1), {"start_icon": "trex", "solution_color": "black"}
    assert colorful(pixels(maze, **look, color_icons=True)) > 0.002
    assert colorful(pixels(maze, **look)) == 0
    assert colorful(pixels(maze, **look, color_icons=True, theme="ink")) == 0


def smiley(background):
    image = Image.new("RGBA", (400, 400), background)
    pen = ImageDraw.Draw(image)
    pen.ellipse((20, 20, 380, 380), "orange")
    for left in 120, 240:
        pen.ellipse((left, 130, left + 40, 180), "black")
    return image


@pytest.mark.parametrize("background", ["white", (0, 0, 0, 0)])
def test_your_own_picture_keeps_its_eyes_clear(background):
    smiley(background).save("face.png")
    maze = kuwinda.generate(18, picture="face.png", level=2, seed=1)
    assert maze.id is None and ndimage.label(~np.pad(maze.mask, 1))[1] == 3
    assert not floor_faults(maze)
    assert colorful(pixels(maze)) > 0.3 and colorful(pixels(maze, theme="ink")) == 0


def at_doors(maze, **look):
    """The pixels round the middle of each door."""
    look = {"cell_size": 40, **look}
    image, frame = pixels(maze, **look), make_drawing(maze._layout, make_look(look)).frame
    for door in trace(maze._layout, make_look(look)).doors:
        x, y = (40 * np.array(door.middle) + (frame.left, frame.top)).astype(int)
        yield image[y - 4 : y + 5, x - 4 : x + 5]


@pytest.mark.parametrize("name", ["trex", "duck"])
def test_no_line_crosses_a_colouring_pages_doors(name):
    maze = kuwinda.generate(16, picture=name, seed=1).with_ends()
    assert [door.min() for door in at_doors(maze, theme="ink")] == [255, 255]


@pytest.mark.parametrize("theme", [None, "ink"])
def test_your_own_pictures_outline_does_not_cross_the_doors(theme):
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).ellipse((20, 20, 380, 380), "orange", "black", 8)
    image.save("disc.png")
    maze = kuwinda.generate(12, picture="disc.png", seed=1).with_ends()
    assert min(door[..., 0].min() for door in at_doors(maze, theme=theme)) > 235


def test_a_head_outside_the_wall_has_an_outline():
    image = pixels(kuwinda.generate(14, picture="turtle", seed=1), cell_size=40, wall_width=4)
    tip = np.flatnonzero((image.min(axis=2) < 200).any(axis=0))[0]
    assert image[:, tip : tip + 3].max(axis=2).min() < 60


@pytest.mark.parametrize(("name", "width"), [("trex", 16), ("cow", 14), ("rocket", 16)])
def test_one_wall_ties_an_eye_to_the_outline(name, width):
    linework = trace(kuwinda.generate(width, picture=name, seed=1)._layout, make_look({}))
    border = linework.smooth.border  # in which a tie is a stroke of two points
    lines = border.chosen(np.diff(border.starts) == 2).points.reshape(-1, 2, 2).round(4).tolist()
    ties = {frozenset(map(tuple, line)) for line in lines if np.hypot(*np.subtract(*line)) > 0.3}
    assert len(ties) == 1


def test_your_own_svg_is_filled():
    Path("disc.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
        '<circle cx="4.5" cy="4.5" r="4" fill="teal"/></svg>'
    )
    assert 75 <= kuwinda.generate(12, picture="disc.svg").mask.sum() <= 113


def test_pictures_need_only_numpy_and_a_plain_maze_does_not_load_them():
    smiley("white").save("face.png")
    address = "data:image/png;base64," + base64.b64encode(Path("face.png").read_bytes()).decode()
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["PIL", "scipy", "shapely", "resvg_py"]))
import kuwinda
kuwinda.generate(9).save("plain.svg")
assert "kuwinda.masks.art" not in sys.modules
for picture in "duck", {address!r}:
    kuwinda.generate(14, picture=picture).save("a.svg", start_icon="bee", color_icons=True)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert "<image" in Path("a.svg").read_text()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"picture": "zzz"}, "such as duck"),
        ({"picture": "dukc"}, "did you mean duck"),
        ({"picture": "t-rex"}, "did you mean trex"),
        ({"picture": "chicken"}, "did you mean chick"),
        ({"picture": "dinosaurs"}, "is a subject.*try trex, dinosaur"),
        ({"picture": "duck", "mask": "heart"}, "one shape"),
        ({"picture": "duck", "invert_mask": True}, "would do nothing"),
        ({"picture": "duck", "width": 2}, "no room for a maze"),
        ({"picture": "duck", "width": 600}, "the limit is 250,000"),
        ({"picture": "blank.png"}, "no figure"),
        ({"picture": "data:image/png;base64,A"}, "damaged"),
    ],
)
def test_a_picture_that_cannot_work_is_refused(options, reason):
    Image.new("RGB", (50, 50), "white").save("blank.png")
    with pytest.raises(KuwindaError, match=reason):
        kuwinda.generate(**options)


def test_the_list_has_subjects():
    assert run("list dinosaurs").stdout.split()[:2] == ["trex", "dinosaur"]
    assert "\n  farm: duck cow" in run("list").stdout
    assert "try duck, cow" in refusal("make --picture farms")
    assert "did you mean farm?" in refusal("book --picture duck,farms -o a.pdf")


@pytest.mark.filterwarnings("ignore:the book has")
@pytest.mark.parametrize(("theme", "has_color"), [(None, True), ("ocean", True), ("ink", False)])
def test_a_bound_book_takes_a_subject_in_turn_and_keeps_its_colours(theme, has_color):
    options = {"picture": ["dinosaurs", "none"], "count": 2, "level": 1, "seed": 1, "theme": theme}
    kuwinda.book("book.pdf", binding=True, title_page=False, answers="none", **options)
    first, second = [*pages()][:2]
    assert "picture_trex" in first.get_textpage().get_text_range()
    assert "picture_dinosaur" in second.get_textpage().get_text_range()
    assert (colorful(first.render(0.5).to_pil().convert("RGB")) > 0.03) == has_color


def test_a_request_names_no_file(client):
    smiley("white").save("face.png")
    for route in "/maze.svg", "/page/fit", "/book.pdf":
        assert client.get(route, params={"picture": "face.png"}).status_code == 400


@pytest.mark.slow
def test_a_huge_picture_is_refused_and_a_large_one_takes_little_memory():
    Image.new("1", (10_900, 10_900)).save("huge.png")
    with pytest.raises(KuwindaError, match="52,000,000 pixels"):
        kuwinda.generate(picture="huge.png")
    Image.new("RGB", (7000, 7000), "red").save("large.png", compress_level=1)
    assert within_memory("print(kuwinda.generate(10, picture='large.png').width)", 400) == "10\n"


def misplaced_badges(maze, framed, reach=2):
    """The ends whose badge is within the picture's wall, or far from its arrow."""
    linework = trace(maze._layout, make_look({"labels": True, "start_icon": "egg"}), framed=framed)
    art, corner, scale = linework.art[:3]
    [ring] = on_grid(art.figure[:1], corner, scale)
    figure, marks = shapely.Polygon(np.c_[ring.real, ring.imag]), linework.marks
    if not all(linework.doors):
        return
    for end, badge, arrow in zip(("start", "finish"), marks.badges, marks.shapes, strict=True):
        low, high = badge.middle - badge.size / 2, badge.middle + badge.size / 2
        box = shapely.box(low.real, low.imag, high.real, high.imag)
        if box.intersects(figure) or box.distance(shapely.multipoints(arrow.points)) > reach:
            yield end


@pytest.mark.parametrize("framed", [False, True])
@pytest.mark.parametrize("name", ["cow", "crab", "elephant", "flower", "jigsaw"])
def test_labels_and_icons_stand_outside_the_maze_by_their_arrows(name, framed):
    reach = 3.5 if name in ("crab", "elephant") else 2  # past its legs, or out of its trunk
    for seed in range(5):
        maze = kuwinda.generate(14, picture=name, level=1 + seed % 2, seed=seed)
        assert not [*misplaced_badges(maze, framed, reach)], seed


@pytest.mark.parametrize("style", ["lines", "organic"])
@pytest.mark.parametrize("name", ["duck", "catface", "pig"])
def test_a_colouring_pages_walls_turn_pale_before_an_eye_and_leave_no_gap(name, style):
    maze, look = sized(name, 60, level=1), {"cell_size": 60, "wall_width": 4, "style": style}
    frame = make_drawing(maze._layout, make_look(look)).frame
    art, corner, scale = maze._layout.art[:3]
    rings = [shapely.Polygon(np.c_[r.real, r.imag]) for r in on_grid(art.figure, corner, scale)]
    eyes = shapely.union_all(rings[1:])
    near = (eyes.buffer(0.3) - eyes.buffer(0.15)) & rings[0].buffer(-0.15)
    y, x = np.nonzero(pixels(maze, **look, wall_color="#0000ff") @ (-1, -1, 1) > 250)
    is_near = shapely.contains_xy(near, (x - frame.left) / 60, (y - frame.top) / 60)
    greys = pixels(maze, **look, theme="ink")[y[is_near], x[is_near], 0]
    assert len(greys) and np.median(greys) > 100 and greys.max() < 160


def test_organic_walls_are_no_thicker_at_their_joints():
    maze = kuwinda.generate(12, picture="pig", level=2, seed=5)
    image = pixels(maze, style="organic", cell_size=60, wall_width=4, wall_color="#0000ff")
    assert ndimage.distance_transform_edt(image @ (-1, -1, 1) > 200).max() < 5
