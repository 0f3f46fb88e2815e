import io
import re

import numpy as np
import pytest
from browsing import (
    PHONE,
    PLAIN,
    next_cell,
    on_screen,
    open_section,
    pick,
    player,
    shows,
    touch,
)
from PIL import Image
from playwright.sync_api import expect
from readback import centre

import kuwinda


def click(page, maze, cell):
    page.mouse.click(*on_screen(page, centre(maze, *cell)))


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("seed", [3, 4, 5])
def test_clicking_along_the_shortest_path_of_a_maze_with_loops_is_perfect(visit, seed):
    maze = kuwinda.generate(12, 10, seed=seed, braid=1).with_ends()
    page, path = visit(f"width=12&height=10&seed={seed}&braid=1&mode=play"), maze.solve().tolist()
    for _ in path:
        if (here := player(page, maze)) != maze.finish:
            click(page, maze, path[path.index([*here]) + 1])
    expect(page.locator("#status")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_a_tap_over_a_wall_undoes_nothing_and_undo_takes_back_one_turn(visit):
    maze = kuwinda.generate(12, 10, seed=3).with_ends()
    page, path = visit("width=12&height=10&seed=3&mode=play"), [*map(tuple, maze.solve().tolist())]
    turns, taps = [(maze.start, "Moves: 0")], 0
    while not taps:
        click(page, maze, next_cell(page, maze))
        turns.append((here := player(page, maze), page.inner_text("#status")))
        for cell in path[: max(0, path.index(here) - 1)]:
            if abs(np.subtract(cell, here)).sum() == 1:
                click(page, maze, cell)
                taps += 1
                assert player(page, maze) == here
    for turn in turns[-2::-1]:
        page.click("#undo")
        assert (player(page, maze), page.inner_text("#status")) == turn
    expect(page.locator("#undo")).to_be_disabled()


@pytest.mark.slow
def test_on_a_zoomed_phone_a_swipe_moves_a_drag_holds_still_and_the_finish_is_pointed_to(visit):
    maze = kuwinda.generate(80, seed=2).with_ends()
    page = visit("width=80&seed=2&mode=play", **PHONE)
    expect(page.locator(".compass")).to_be_visible()
    way = centre(maze, *next_cell(page, maze)) - centre(maze, *maze.start)
    touch(page, [np.array([180, 260]) + n * way for n in range(0, 50, 10)])
    assert player(page, maze) != maze.start

    page.locator("#again").tap()
    cells = maze.solve()[:70]
    points = [on_screen(page, centre(maze, *cell)) for cell in cells]
    box = page.locator("#stage").bounding_box()
    seen = [0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] for x, y in points]
    last = [*seen, False].index(False) - 1
    touch(page, points[: last + 1] + points[last : last + 1] * 5)
    assert player(page, maze) == tuple(cells[last])


@pytest.mark.slow
def test_watch_after_play_shows_the_whole_of_a_large_maze_and_gets_on(visit):
    page = visit("width=200&seed=1&mode=play")
    page.click("[data-mode=watch]")
    expect(page.locator("#status")).to_contain_text(re.compile(r"Step \d,\d+ of"))
    box = page.locator("#stage").bounding_box()
    assert (
        box["y"]
        < on_screen(page, (0, 0))[1]
        < on_screen(page, (0, 200))[1]
        < box["y"] + box["height"]
    )


@pytest.mark.slow
def test_arrows_play_after_a_choice_and_the_game_outlasts_make(visit):
    page, maze = visit(f"{PLAIN}&mode=play"), kuwinda.generate(7, 6, seed=7, grid="hex").with_ends()
    open_section(page, "shape")
    pick(page, "grid", "hex")
    shows(page, maze)
    page.keyboard.press("ArrowDown")
    page.locator("#language").focus()
    for key in "ArrowDown", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    status, here = page.inner_text("#status"), player(page, maze)
    assert re.fullmatch(r"Moves: [1-9]\d*", status)
    page.click("[data-mode='']")
    expect(page.locator("#status")).to_contain_text("42 cells")
    page.click("[data-mode=play]")
    expect(page.locator("#status")).to_have_text(status)
    assert player(page, maze) == here


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("query", "untrue"),
    [
        (f"{PLAIN}&hunt=backtrack", "blue|[Hh]unt"),
        (f"{PLAIN}&braid=1", "perfect"),
        ("width=1", "1 steps"),
    ],
)
def test_watch_says_only_what_is_so(visit, query, untrue):
    page = visit(f"{query}&mode=watch", reduced_motion="reduce")
    page.locator("#time").fill(page.locator("#time").get_attribute("max"))
    said = page.inner_text("#explanation") + page.inner_text("#status")
    assert "Done in" in said and not re.search(untrue, said)


def test_one_cell_is_singular(visit):
    expect(visit("width=1").locator("#status")).to_have_text("1 cell.")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("look", ["", "&start_icon=mouse&labels=true"])
def test_in_dark_mode_the_halo_round_an_inner_end_is_darker_than_the_walls(visit, look):
    page = visit(f"width=20&height=18&seed=3&start=9,9&finish=5,14{look}", color_scheme="dark")
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("L"))
    for row, column in (9, 9), (5, 14):
        corners = (on_screen(page, (column + 0.5 + way, row + 0.5 + way)) for way in (-0.9, 0.9))
        (left, top), (right, bottom) = np.int_([*corners])
        around = pixels[top:bottom, left:right]
        assert np.median(around) < 100 and around.max() > 200


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("language", ["en", "sw"])
@pytest.mark.parametrize("options", ["&braid=0.5&weave=1", "&level=4"])
def test_on_a_phone_watch_shows_each_step_whole_and_has_sliders_to_grip(visit, language, options):
    page = visit(f"width=12&height=12&seed=3&mode=watch&lang={language}{options}", **PHONE)
    expect(page.locator("#lit [aria-current]")).to_be_in_viewport(ratio=1)
    overflows = page.locator("#lit, #lit > *").evaluate_all(
        "all => all.map(one => one.scrollHeight - one.clientHeight)"
    )
    assert len(overflows) > 3 and not any(overflows)
    assert page.locator("#time").bounding_box()["width"] > 300
    assert page.locator("#speed").bounding_box()["width"] > 90
    assert page.evaluate("document.documentElement.scrollWidth") == 360
