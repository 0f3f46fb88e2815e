"""The ends of a maze in a picture: arrows, gaps and coloured marks."""

import io

import numpy as np
import pypdfium2
import pytest
from photos import photo, picture
from PIL import Image, ImageDraw

from kuwinda import KuwindaError, from_tiles, generate
from kuwinda.errors import collecting_warnings
from kuwinda.formats.solving import solve_file
from kuwinda.reading.questions import Unclear

CLOSED = generate(12, 9, seed=3)
OPEN = CLOSED.with_ends()
CELL, MARGIN = 30, 30
GREEN_AT, RED_AT = (6, 2), (2, 9)


def saved(image, kind="PNG"):
    if kind == "photo":
        return photo(image, 2)[0]
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def solve(data, **given):
    with collecting_warnings() as warnings:
        return solve_file("a", data, given), [*map(str, warnings)]


def ends_in(data, **given):
    solved, warnings = solve(data, **given)
    return solved.reading.layout.ends, warnings


def printed(maze, **look):
    file = io.BytesIO()
    maze.save(file, format="pdf", **look)
    return pypdfium2.PdfDocument(file.getvalue())[0].render(1.2).to_pil().convert("RGB")


def middle(cell):
    return [MARGIN + CELL * (index + 0.5) for index in cell[::-1]]


def dotted(maze, *dots, radius=8, hollow=False):
    """Draw the maze with no arrows, and with dots given as (colour, cell)."""
    page = picture(maze, cell_size=CELL, margin=MARGIN, solution_color="white")
    for color, cell in dots:
        fill = None if hollow else color
        ImageDraw.Draw(page).circle(middle(cell), radius, fill, color, 2)
    return page


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("mode", ["RGB", "L"])
@pytest.mark.parametrize("size", [8, 20, 34])
def test_printed_arrows_tell_the_start_from_the_finish(size, mode):
    maze = generate(size, level=3, seed=size).with_ends()
    for each in maze, maze.with_ends(start=maze.finish, finish=maze.start):
        page = printed(each).convert(mode).convert("RGB")
        assert ends_in(photo(page, size)[0]) == ((each.start, each.finish), [])


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("grid", ["hex", "triangle"])
def test_arrows_are_read_on_a_maze_that_is_solved_on_its_pixels(grid):
    page = picture(generate(12, grid=grid, seed=1).with_ends(), cell_size=30)
    for turn, goes_down in (0, True), (180, False):
        solved, warnings = solve(photo(page.rotate(turn), 1)[0])
        assert (solved.path[0, 0] < solved.path[-1, 0]) == goes_down and not warnings


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "photo"])
@pytest.mark.parametrize(
    ("green", "red", "look"),
    [
        ("green", "red", {"radius": 3}),
        ("green", "red", {"hollow": True}),
        ("#6b8f6b", "#a06a6a", {}),
        ("lightgreen", "lightcoral", {}),
        ("darkgreen", "darkred", {}),
    ],
)
def test_small_hollow_and_dull_marks_are_found(green, red, look, kind):
    page = dotted(CLOSED, (green, GREEN_AT), (red, RED_AT), **look)
    assert ends_in(saved(page, kind)) == ((GREEN_AT, RED_AT), [])


def test_two_gaps_and_two_marks_leave_a_choice_and_more_marks_are_ornaments():
    pair = ("green", GREEN_AT), ("red", RED_AT)
    data = saved(dotted(OPEN, *pair))
    with pytest.raises(Unclear, match="a choice of ends") as caught:
        solve(data)
    one, two, three, four = caught.value.places
    assert ends_in(data, start_at=one, finish_at=two) == ((OPEN.start, OPEN.finish), [])
    assert ends_in(data, start_at=three, finish_at=four) == ((GREEN_AT, RED_AT), [])
    data = saved(dotted(OPEN, *pair, ("green", (4, 4)), ("red", (7, 7))))
    assert ends_in(data) == ((OPEN.start, OPEN.finish), [])


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "photo"])
@pytest.mark.parametrize(
    "color, look", [("black", {}), ("blue", {}), ("black", {"hollow": True}), ("orange", {})]
)
def test_any_two_marks_in_a_closed_maze_are_its_ends(color, look, kind):
    page = dotted(CLOSED, (color, GREEN_AT), (color, RED_AT), **look)
    assert ends_in(saved(page, kind)) == ((RED_AT, GREEN_AT), [])


def test_letters_are_marks_and_a_third_is_asked_about():
    page = dotted(CLOSED)
    for letter, cell in ("S", RED_AT), ("G", GREEN_AT):
        ImageDraw.Draw(page).text(middle(cell), letter, "black", anchor="mm", font_size=20)
    assert ends_in(saved(page)) == ((RED_AT, GREEN_AT), [])
    ImageDraw.Draw(page).circle(middle((4, 4)), 7, "black")
    with pytest.raises(Unclear, match="#3 at"):
        solve(saved(page))


def test_with_one_gap_a_mark_or_the_middle_room_is_the_finish():
    page = dotted(CLOSED.with_ends(start=(0, 5), finish=(4, 4)))
    page.paste(
        "white",
        (
            MARGIN + 5 * CELL + 2,
            MARGIN + 3 * CELL + 2,
            MARGIN + 8 * CELL - 2,
            MARGIN + 6 * CELL - 2,
        ),
    )
    assert ends_in(saved(page)) == (((0, 5), (4, 6)), [])
    ImageDraw.Draw(page).circle(middle(GREEN_AT), 7, "black")
    assert ends_in(saved(page)) == (((0, 5), GREEN_AT), [])


def test_marks_at_the_gaps_say_which_is_the_start():
    page = dotted(OPEN, ("green", OPEN.finish), ("red", OPEN.start))
    assert ends_in(saved(page)) == ((OPEN.finish, OPEN.start), [])


@pytest.mark.parametrize("kind", ["PNG", "photo"])
@pytest.mark.parametrize("color", ["red", "green", "blue"])
def test_a_dot_that_half_hides_a_wall_does_not_open_it(color, kind):
    walled, passed = (np.argwhere(CLOSED.passages[2:7, 2:9] & 2 == bit)[0] + 2 for bit in (0, 2))
    page = dotted(CLOSED, *((color, np.add(cell, (0, 0.4))) for cell in (walled, passed)), radius=9)
    solved, _ = solve(saved(page, kind), start=(0, 0), finish=(8, 11))
    assert np.array_equal(solved.reading.layout.passages, CLOSED.passages)


def tiles_picture(tiles, size, painted):
    image = Image.fromarray(255 - 255 * np.uint8(tiles)).convert("RGB")
    for (row, column), color in painted:
        image.putpixel((column, row), color)
    return image.resize((image.width * size, image.height * size), Image.NEAREST)


@pytest.mark.parametrize("size", [7, 10, 25])
def test_jpeg_blocks_need_no_outer_wall(size):
    tiles = generate(6, 5, seed=4).to_tiles()[1:-1, 1:-1]
    page = tiles_picture(tiles, size, [((8, 0), (60, 170, 40)), ((2, 8), (190, 30, 40))])
    solved, warnings = solve(saved(page, "JPEG"))
    tiles[8, 0] = tiles[2, 8] = 0
    way = from_tiles(tiles, start_at=(8, 0), finish_at=(2, 8)).solve()
    assert (solved.length, warnings) == (len(way) - 1, [])


@pytest.mark.parametrize(("size", "kind"), [(1, "PNG"), (10, "PNG"), (10, "JPEG")])
@pytest.mark.parametrize("color", [(0, 255, 0), (0, 0, 128), (255, 255, 0), "fading"])
def test_a_solution_painted_in_blocks_is_floor(color, size, kind):
    cells = 2 * np.array(OPEN.solve()) + 1
    way = sorted([*cells.tolist(), *((cells[1:] + cells[:-1]) // 2).tolist()])
    reds = np.linspace(0, 255, len(way)).astype(int).tolist()
    colors = [(red, 0, 255 - red) if color == "fading" else color for red in reds]
    page = tiles_picture(OPEN.to_tiles(), size, zip(way, colors, strict=True))
    solved, warnings = solve(saved(page, kind))
    assert (solved.length, warnings) == (len(cells) - 1, [])


def test_no_option_is_blamed_for_a_picture_without_ends():
    with pytest.raises(KuwindaError, match="does not show both of its ends") as caught:
        solve(saved(picture(generate(6, grid="hex", seed=1), cell_size=30)))
    assert caught.value.option is None


@pytest.mark.parametrize("color", ["navy", "grey", "darkred"])
def test_a_dark_line_along_the_solution_is_no_wall(color):
    page = dotted(OPEN)
    ImageDraw.Draw(page).line([tuple(middle(cell)) for cell in OPEN.solve()], color, 3)
    assert np.array_equal(solve(saved(page))[0].reading.layout.passages, OPEN.passages)


@pytest.mark.parametrize("ends", [(GREEN_AT, RED_AT), (GREEN_AT, (0, 5)), ((0, 5), RED_AT)])
def test_a_printed_disc_is_the_start_and_a_star_the_finish(ends):
    page = printed(CLOSED.with_ends(start=ends[0], finish=ends[1]))
    assert ends_in(saved(page, "photo")) == (ends, [])


def test_a_third_gap_is_named():
    page = dotted(OPEN)
    page.paste("white", (MARGIN - 3, MARGIN + 4 * CELL + 2, MARGIN + 3, MARGIN + 5 * CELL - 2))
    with pytest.raises(Unclear, match=r"#2 at 16\d,3\d, #3"):
        solve(saved(page))


@pytest.mark.parametrize("color", ["pink", "lightblue", "#ddd"])
def test_a_pale_mark_is_an_end(color):
    page = dotted(CLOSED.with_ends(start=(0, 5), finish=(4, 4)), (color, GREEN_AT))
    assert ends_in(saved(page)) == (((0, 5), GREEN_AT), [])


def test_a_finish_with_nothing_to_go_by_is_said_to_be_suggested():
    _, (warning,) = ends_in(saved(dotted(CLOSED.with_ends(start=(0, 5), finish=(4, 4)))))
    assert "the finish is suggested" in warning
