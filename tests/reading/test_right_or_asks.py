"""The path crosses no line, and the picture is one maze of a kind that we read."""

import io
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from judging import is_right
from photos import picture
from PIL import Image, ImageDraw
from running import refusal
from snapshots import KINDS, snapshot

from kuwinda import KuwindaError, generate, load
from kuwinda.formats.solving import solve_file
from kuwinda.reading.questions import Unclear

MAZE = generate(12, seed=4).with_ends()


def solve(image, **given):
    image.save(file := io.BytesIO(), "PNG")
    return solve_file("a.png", file.getvalue(), given)


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("color", [(0, 255, 0), (0, 0, 255), (255, 230, 0), (215, 215, 215)])
@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_wall_of_any_colour_or_faintness_is_a_wall(grid, color):
    maze = generate(12, grid=grid, seed=4).with_ends()
    page = picture(maze, cell_size=30)
    right, pixels = solve(page), np.array(page)
    middle = pixels[100:-100, 100:-100]
    middle[...] = 255 - (255 - middle[..., :1]) / 255 * np.subtract(255, color)
    found = solve(Image.fromarray(pixels))
    assert np.allclose(found.positions[[0, -1]], right.positions[[0, -1]], atol=8)
    way = np.linspace(found.positions[:-1], found.positions[1:], 30)[:, 3:-3].astype(int)
    assert (pixels[way[..., 0], way[..., 1]] == 255).all()


def test_a_grid_drawn_under_the_maze_is_no_wall():
    page = picture(MAZE, cell_size=30, margin=30)
    grid = Image.new("RGB", page.size, "white")
    for at in range(31, 400, 30):
        for line in (at, 31, at, 391), (31, at, 391, at):
            ImageDraw.Draw(grid).line(line, (225, 225, 235))
    assert solve(Image.fromarray(np.minimum(page, grid))).length == len(MAZE.solve()) - 1


def test_a_puzzle_beside_its_answer_is_two_mazes():
    halves = [picture(MAZE, margin=10, solution=shown) for shown in (False, True)]
    page = Image.fromarray(np.hstack(halves))
    with pytest.raises(Unclear, match="more than one maze"):
        solve(page)


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "jpg"])
def test_a_weave_is_refused_by_name(suffix):
    maze = generate(10, seed=1, weave=1).with_ends()
    if suffix == "jpg":  # which has no ID in it
        picture(maze, cell_size=50, style="tubes").save("a.jpg", quality=95)
    else:
        maze.save(f"a.{suffix}")
    assert "as in a weave" in refusal(f"solve a.{suffix}")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("look", [{}, {"color_icons": True}, {"style": "rounded"}], ids=str)
def test_our_own_sheet_is_never_solved_through_its_foxes(seed, look):
    maze = generate(12, seed=seed, braid=0.6).with_ends()
    safe = maze.activity(avoid="fox").route
    try:
        assert np.array_equal(solve(picture(maze, avoid="fox", **look)).path, safe)
    except Unclear as question:
        assert "a danger to go round" in str(question)


def test_a_question_is_one_line_and_the_picture_has_its_numbers():
    page = picture(generate(8, seed=1), cell_size=80, margin=40)
    for place in (80, 80), (320, 400), (560, 240):
        ImageDraw.Draw(page).circle(place, 12, "black")
    page.save("three.png")
    line = refusal("solve three.png --json -o asked.png")
    assert "--start-at and --finish-at" in line and line.endswith("see the numbers in asked.png")
    red = (np.asarray(Image.open("asked.png")) == (226, 74, 51)).all(axis=2)
    assert all(red[y - 20 : y + 20, x - 20 : x + 20].any() for x, y in [(80, 80), (560, 240)])
    with pytest.raises(KuwindaError, match="a choice of ends"):
        load("three.png")
    assert load("three.png", start_at=(80, 80), finish_at=(240, 560)).finish == (2, 6)
    assert not Path("three.txt").exists() and "choice" in refusal("draw three.png -o three.txt")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("kind", KINDS)
def test_a_simulated_photo_is_solved_rightly_or_asked_about(kind):
    verdicts = []
    for seed in 2, 3:
        data, truth = snapshot(kind, seed)
        with suppress(Unclear):
            verdicts.append(is_right(truth, solve_file("a.jpg", data, {}).positions))
    assert verdicts and all(verdicts)


@pytest.mark.slow
def test_a_few_cells_between_a_maze_and_the_frame_of_its_board_are_not_the_maze():
    with pytest.raises(Unclear, match="both of its ends"):
        solve_file("a.jpg", snapshot("whiteboard", 5022)[0], {})
