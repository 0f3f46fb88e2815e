import contextlib
import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from photos import photo, picture
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from running import refusal, run

from kuwinda import KuwindaError, generate, load
from kuwinda.formats.solving import solve_file

MAZE = generate(14, 11, seed=5).with_ends()


def read(image, name="a.png", **options):
    image.save(name, quality=55)
    with warnings.catch_warnings(action="error"):
        return load(name, **options)


def blocks(maze, size=1, wall="black", floor="white", margin=0):
    tiles = Image.fromarray(maze.to_tiles() * 255)
    tiles = tiles.resize([round(side * size) for side in tiles.size], Image.NEAREST)
    page = Image.new("RGB", [side + 2 * margin for side in tiles.size], floor)
    page.paste(wall, (margin, margin), tiles)
    return page


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "options", [{}, {"level": 4}, {"mask": "heart"}, {"mask": "ring"}, {"rooms": 2}, {"braid": 1}]
)
def test_our_own_pictures_come_back_equal(seed, options):
    plain = generate(19, seed=seed, **options)
    look = [{"cell_size": 12}, {"theme": "night"}, {"cell_size": "5mm", "caption": "Find it"}][seed]
    for maze in plain, plain.with_ends(), plain.with_ends("random"):
        assert read(picture(maze, **look)) == maze
        assert read(picture(maze, solution=bool(maze.start))) == maze


@pytest.mark.parametrize(
    ("size", "name"), [(1, "a.png"), (2, "a.gif"), (7.4, "a.png"), (9, "a.jpg")]
)
@pytest.mark.parametrize(
    "colors", [("black", "white"), ("white", "black"), ("gold", "navy"), ("red", "white")]
)
@pytest.mark.parametrize("margin", [0, 13])
def test_blocks_of_any_size_and_colour(size, name, colors, margin):
    assert read(blocks(MAZE, size, *colors, margin), name) == MAZE


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
@pytest.mark.parametrize("thin", [False, True])
def test_a_title_arrows_and_a_pencil_line_are_not_walls(name, thin):
    page = picture(MAZE, margin=70) if thin else blocks(MAZE, 10, margin=65)
    pen = ImageDraw.Draw(page)
    pen.text((70, 15), "Maze of the Week", "black", ImageFont.load_default(30))
    pen.line([(80 + 20 * x, 80 + 20 * y) for y, x in MAZE.solve()], "black" if thin else "blue", 2)
    assert read(page, name) == MAZE


@pytest.mark.parametrize(("size", "name"), [(1, "a.png"), (6, "a.png"), (8, "a.jpg")])
def test_green_is_the_start_and_red_the_finish(size, name):
    maze = generate(14, 11, seed=5)
    page = blocks(maze, size)
    for color, (row, column) in ("lime", (17, 21)), ("red", (3, 5)):
        page.paste(color, [size * n for n in (column, row, column + 1, row + 1)])
    assert read(page, name) == maze.with_ends(start=(8, 10), finish=(1, 2))


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("seed", range(12))
def test_a_photo_gives_every_wall(seed):
    maze = generate(10 + 2 * seed, 22, seed=seed).with_ends()
    page = picture(maze, cell_size=12 + seed, wall_width=1 + seed % 3, caption="A maze")
    Path("a.jpg").write_bytes(photo(page, seed)[0])
    assert load("a.jpg") == maze


@pytest.mark.parametrize("seed", range(3))
def test_green_walls_in_a_photo_are_no_mark_for_the_start(seed):
    page = picture(MAZE, style="rounded", theme="forest", cell_size=40)
    Path("a.jpg").write_bytes(photo(page, seed)[0])
    assert load("a.jpg") == MAZE


def test_a_wall_lost_in_glare_is_not_passed_over_in_silence():
    page = picture(MAZE)
    row, column = np.argwhere(MAZE.passages[2:8, 2:8] & 2 == 0)[0] + 2
    box = (37 + 20 * column, 23 + 20 * row, 43 + 20 * column, 38 + 20 * row)
    for fade in 0.55, 1:
        faded = page.copy()
        faded.paste(Image.blend(page, Image.new("RGB", page.size, "white"), fade).crop(box), box)
        Path("a.jpg").write_bytes(photo(faded, 1)[0])
        if fade < 1:
            assert load("a.jpg") == MAZE
        else:
            with pytest.raises(KuwindaError, match="a wall cannot be seen clearly"):
                load("a.jpg")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("as_photo", [False, True])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("grid", ["polar", "hex", "triangle"])
def test_any_other_maze_is_solved_along_the_middle_of_its_solution(grid, seed, as_photo):
    maze = generate(8 if grid == "polar" else 16, grid=grid, seed=seed).with_ends()
    look = {"cell_size": 30, "style": ["lines", "sketch"][seed], "theme": [None, "night"][seed]}
    page, answer = picture(maze, **look), picture(maze, solution=True, **look)
    page.save("a.png")
    data, to_page = photo(page, seed) if as_photo else (Path("a.png").read_bytes(), np.asarray)
    solved = solve_file("a", data, {})
    red = np.argwhere(np.diff(np.asarray(answer, int)[..., [1, 0]]).squeeze() > 90)[::3]
    away = np.hypot(*(to_page(solved.path)[:, None] - red).T)
    assert solved.reading is None
    assert away.min(axis=0).max() < 10 and away.min(axis=1).max() < 45


def test_a_small_triangle_maze_is_not_taken_for_sheared_squares():
    picture(generate(10, grid="triangle", seed=113).with_ends(), cell_size=26, margin=52).save(
        "a.png"
    )
    with pytest.raises(KuwindaError, match="no maze of square cells"):
        load("a.png")


@pytest.mark.slow
def test_the_command_draws_on_the_picture_and_takes_pixels_for_ends():
    generate(6, grid="hex", seed=1).save("hex.png", cell_size=30)
    assert "give the ends as --start-at and --finish-at" in refusal("solve hex.png")
    answer = json.loads(run("solve hex.png --start 45,45 --finish 175,205 --json -o s.png").stdout)
    assert np.allclose([answer["path"][0], answer["path"][-1]], [(45, 45), (175, 205)], atol=4)
    assert Image.open("s.png").getpixel(tuple(answer["path"][30][::-1])) == (226, 74, 51)
    assert "only be drawn on it" in refusal("solve hex.png --start 45,45 --finish 175,205 -o s.svg")
    assert "kuwinda solve" in refusal("draw hex.png")
    MAZE.save("square.png")
    assert run("solve square.png -o s.jpg -o s.svg").stdout.startswith(
        f"{len(MAZE.solve()) - 1} moves"
    )
    assert Image.open("s.jpg").size == Image.open("square.png").size
    assert "square.png" in refusal("solve square.png -o square.png")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("inset", [3, 25])
@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_frame_round_the_page_changes_nothing(grid, inset):
    page = picture(generate(12, grid=grid, seed=1).with_ends(), margin=50)
    page.save("a.png")
    box = inset, inset, page.width - inset, page.height - inset
    ImageDraw.Draw(page).rectangle(box, outline="black", width=2)
    page.save("b.png")
    plain, framed = (solve_file(name, Path(name).read_bytes(), {}) for name in ("a.png", "b.png"))
    assert framed.length == pytest.approx(plain.length, rel=0.02)


def test_a_maze_that_is_cut_off_or_one_of_two_is_asked_about():
    page = picture(MAZE, margin=50)
    with pytest.raises(KuwindaError, match="runs off the picture"):
        read(page.crop((0, 0, page.width, 222)))
    with pytest.raises(KuwindaError, match="more than one maze"):
        read(Image.fromarray(np.hstack([page, page])))


def no_mazes():
    chance = np.random.default_rng(0)
    noise = Image.fromarray(chance.integers(0, 256, (300, 400), np.uint8))
    words, face = Image.new("L", (600, 400), 255), Image.new("L", (400, 400), 255)
    ImageDraw.Draw(words).text((20, 20), "The hunt goes on until the end.\n" * 12, font_size=26)
    for box in (20, 20, 380, 380), (110, 120, 160, 170), (240, 120, 290, 170):
        ImageDraw.Draw(face).ellipse(box, outline=0, width=5)
    squared = Image.fromarray(np.uint8(np.outer(*[np.arange(301) % 30 > 0] * 2) * 255))
    clouds = noise.filter(ImageFilter.GaussianBlur(6)).point(lambda v: (v - 127) * 14 + 127)
    ramp = Image.linear_gradient("L")
    return [
        Image.new("L", (1, 1)),
        ramp,
        ramp.convert("1"),
        noise,
        noise.convert("1"),
        words,
        face,
        squared,
        clouds,
    ]


@pytest.mark.parametrize("image", no_mazes())
def test_a_picture_that_is_no_maze_is_told_so(image):
    image.save("a.png")
    with pytest.raises(KuwindaError, match="no maze was found in it"):
        solve_file("a.png", Path("a.png").read_bytes(), {})


BOXES = st.tuples(*[st.integers(0, 120)] * 4, st.sampled_from(["black", "white", "red", "green"]))


@settings(max_examples=settings.default.max_examples // 3)
@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.integers(1, 14), st.integers(1, 130), st.lists(BOXES, max_size=4))
def test_a_defaced_picture_gives_a_path_or_our_error(cell, cut, boxes):
    maze = generate(6, seed=cell, grid=["square", "hex"][cut % 2]).with_ends()
    page = picture(maze, cell_size=cell + 2)
    for x, y, width, height, color in boxes:
        page.paste(color, (x, y, x + width // 3, y + height // 3))
    page.crop((0, 0, page.width, min(page.height, 2 * cut))).save("a.png")
    with contextlib.suppress(KuwindaError):
        assert len(solve_file("a.png", Path("a.png").read_bytes(), {}).path)
