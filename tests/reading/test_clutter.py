"""Finding a maze among other things, and never being sure of a wrong answer."""

import io

import numpy as np
import pytest
from judging import is_right
from photos import photo, picture
from PIL import Image, ImageDraw
from snapshots import KINDS, snapshot

from kuwinda import KuwindaError, generate
from kuwinda.errors import collecting_warnings
from kuwinda.formats.solving import solve_file

SQUARE = generate(14, 11, seed=5).with_ends()


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def solve(image, **given):
    with collecting_warnings() as warnings:
        solved = solve_file("a", image if isinstance(image, bytes) else png(image), given)
    return solved, " ".join(map(str, warnings))


def rings():
    """Five rings, each with a gap but the outermost, and a shut room at the top."""
    page = Image.new("L", (420, 420), 255)
    pen = ImageDraw.Draw(page)
    for ring in range(1, 6):
        box = [210 - 40 * ring] * 2 + [210 + 40 * ring] * 2
        pen.arc(
            box,
            180 * ring + 25 / ring * (ring < 5),
            180 * ring + 360 - 25 / ring * (ring < 5),
            0,
            4,
        )
    for column in 180, 240:
        pen.line([(column, 12), (column, 54)], 0, 4)
    return page


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        *((kind, 4) for kind in KINDS),
        pytest.param("whiteboard", 2041, id="glare on a wall"),
        pytest.param("whiteboard", 2030, id="one side of a frame"),
        pytest.param("whiteboard", 2056, id="an outer wall with no branch"),
        pytest.param("whiteboard", 2009, id="rows that fit a grid by chance"),
    ],
)
def test_each_kind_of_photo_is_solved_with_its_ends_given_or_not(kind, seed):
    data, truth = snapshot(kind, seed)
    ends = {
        "start_at": truth.start.astype(int).tolist(),
        "finish_at": truth.finish.astype(int).tolist(),
    }
    for given in ends, {}:
        assert is_right(truth, solve(data, **given)[0].positions)


@pytest.mark.slow
def test_an_end_moves_off_a_wall_but_never_across_one():
    with pytest.raises(KuwindaError, match=r"no path from \(30, 210\) to \(210, 210\)"):
        solve(rings(), start=(30, 210), finish=(210, 210))
    with pytest.raises(KuwindaError, match=r"\(2, 150\) is in a wall or outside"):
        solve(rings(), start=(2, 150), finish=(210, 210))
    solved, warnings = solve(rings(), start=(408, 210), finish=(210, 210))
    assert np.allclose(solved.path[0], (400, 210), atol=4) and not warnings


def test_a_pixel_outside_a_square_maze_means_the_nearest_door():
    page = picture(SQUARE, margin=60)
    door = solve(page)[0].positions[0]
    outward = np.sign(door - np.array(page.size[::-1]) / 2) * (
        np.array(SQUARE.start) % (10, 13) == 0
    )
    beside = (door + 30 * outward).astype(int) + np.array([0, 18] if outward[0] else [18, 0])
    assert tuple(solve(page, start_at=beside.tolist())[0].path[0]) == SQUARE.start
    closed = picture(generate(14, 11, seed=5), margin=60)
    with pytest.raises(KuwindaError, match="outside the maze"):
        solve(closed, start_at=(35, 150), finish_at=(150, 150))


def test_ends_that_can_only_be_pixels_are_taken_for_pixels():
    solved, _ = solve(picture(SQUARE, margin=60), start=(70, 70), finish=(270, 330))
    assert solved.path[[0, -1]].tolist() == [[0, 0], [10, 13]]


def test_a_line_off_the_grid_is_not_crossed():
    maze = generate(14, 11, seed=5, braid=1).with_ends()
    page = picture(maze, cell_size=40, margin=60)
    way = solve(page)[0].positions
    step = next(n for n in range(8, len(way)) if way[n - 1, 0] == way[n, 0] == way[n + 1, 0])
    row, column = way[step] + (0, 3)
    ImageDraw.Draw(page).line([(column, row - 20), (column, row + 20)], "black", 2)
    solved, _ = solve(page)
    assert solved.reading is None
    assert np.hypot(*(solved.path - (row, column)).T).min() > 15


@pytest.mark.slow
def test_fine_hatching_beside_a_maze_is_no_part_of_it():
    page = picture(generate(10, grid="hex", seed=2).with_ends(), cell_size=30, margin=40)
    wide = Image.new("RGB", (page.width + 200, page.height), "white")
    wide.paste(page)
    for column in range(page.width + 40, wide.width - 10, 6):
        wide.paste("black", (column, 20, column + 3, page.height - 20))
    assert solve(wide)[0].length == pytest.approx(solve(page)[0].length, rel=0.03)


def test_a_small_card_on_a_dark_table_is_solved_from_mark_to_mark():
    page = Image.new("RGB", (900, 600), (18, 18, 22))
    pen = ImageDraw.Draw(page)
    pen.rectangle((310, 100, 710, 500), "white")
    pen.line([(390, 110), (700, 110), (700, 420)], "black", 6)
    pen.line([(320, 180), (320, 490), (630, 490)], "black", 6)
    for row, left in (200, 320), (300, 440), (400, 320):
        pen.line([(left, row), (left + 260, row)], "black", 8)
    pen.circle((355, 145), 20, "green")
    pen.circle((665, 455), 20, "red")
    way = solve(page)[0].positions
    assert np.allclose(way[[0, -1]], [(145, 355), (455, 665)], atol=35)
    assert way[way[:, 0] < 300, 1].max() > 580 and way[way[:, 0] > 250, 1].min() < 440


@pytest.mark.parametrize("color", ["navy", "darkred"])
def test_a_broad_dark_solution_is_not_a_wall(color):
    page = picture(SQUARE, margin=70)
    ImageDraw.Draw(page).line([(80 + 20 * x, 80 + 20 * y) for y, x in SQUARE.solve()], color, 11)
    assert solve(page)[0].length == len(SQUARE.solve()) - 1


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("options", "style"),
    [({"picture": "duck"}, "lines"), ({"picture": "owl"}, "organic"), ({}, "organic")],
)
def test_our_picture_and_organic_mazes_are_solved(options, style):
    maze = generate(24, seed=3, **options).with_ends()
    answer = picture(maze, style=style, solution=True, solution_color="magenta")
    truth = np.argwhere((np.asarray(answer) == (255, 0, 255)).all(axis=2))[::5]
    solved, warnings = solve(picture(maze, style=style))
    away = np.hypot(*(solved.positions[:, None] - truth).T)
    assert not warnings
    assert away.min(axis=0).max() < 22 and away.min(axis=1).max() < 45


@pytest.mark.slow
def test_a_broken_wall_in_a_photo_of_a_round_maze_is_asked_about():
    maze = generate(7, grid="polar", seed=1).with_ends()
    page = picture(maze, cell_size=40)
    _, warnings = solve(photo(page, 1)[0])
    assert not warnings
    middle = page.width / 2
    ImageDraw.Draw(page).line([(middle, middle), (middle + 170, middle + 60)], "white", 26)
    with pytest.raises(KuwindaError, match="there is a second way"):
        solve(photo(page, 1)[0])


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_maze_with_no_way_through_is_told_so(grid):
    maze = generate(10, grid=grid, seed=2).with_ends()
    page = picture(maze, cell_size=30, margin=40)
    way = solve(page)[0].positions
    row, column = way[len(way) // 2 :][:2].mean(axis=0).tolist()
    across = np.diff(way[len(way) // 2 :][:2], axis=0)[0] * (1, -1) / 2
    if grid == "square":
        ends = [(column, row) + side * across for side in (1, -1)]
        ImageDraw.Draw(page).line([*map(tuple, ends)], "black", 3)
    else:
        ImageDraw.Draw(page).circle((column, row), 17, "black")
    with pytest.raises(KuwindaError, match=r"^there is no path"):
        solve(page)


def test_a_cell_just_off_the_grid_is_not_taken_for_a_pixel():
    for given in {"start": (11, 14)}, {"start": (90, 125), "finish": (9, 9)}:
        with pytest.raises(KuwindaError, match="it shows 14x11 cells"):
            solve(picture(SQUARE, margin=100), **given)


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("colors", [("green", "red"), ("red", "green")])
def test_a_checked_cloth_does_not_hide_the_marks(colors):
    page = picture(generate(14, 11, seed=5), cell_size=30, margin=45)
    for color, middle in zip(colors, [(120, 120), (360, 300)], strict=True):
        ImageDraw.Draw(page).circle(middle, 8, color)
    cloth = Image.new("RGB", (page.width + 200, page.height + 200), (90, 60, 30))
    for line in range(0, cloth.width, 24):
        cloth.paste("red", (line, 0, line + 6, cloth.height))
        cloth.paste("green", (0, line, cloth.width, line + 6))
    cloth.paste(page, (100, 100))
    start = solve(photo(cloth, 1, turn=3)[0])[0].path[0]
    assert tuple(start) == ((2, 2) if colors[0] == "green" else (8, 10))


@pytest.mark.slow
def test_the_way_does_not_go_round_within_a_heavy_frame_that_is_cut_off():
    page = picture(generate(16, grid="hex", seed=3).with_ends(), cell_size=24, margin=40)
    plain = solve(page)[0]
    box = 6, 6, page.width - 6, page.height - 6
    ImageDraw.Draw(page).rectangle(box, outline="black", width=12)
    page.paste("white", (page.width - 90, page.height - 20, page.width, page.height))
    start, finish = plain.path[[0, -1]].tolist()
    framed = solve(page, start_at=start, finish_at=finish)[0]
    assert framed.length == pytest.approx(plain.length, rel=0.03)
