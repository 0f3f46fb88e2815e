from pathlib import Path

import numpy as np
import pytest
from browsing import downloaded, on_screen, open_all, player, settled, shows
from playwright.sync_api import expect
from readback import centre, written

import kuwinda

KEYS = {"U": "ArrowUp", "R": "ArrowRight", "D": "ArrowDown", "L": "ArrowLeft"}
MAZE = kuwinda.generate(12, 9, seed=4, wrap="both").with_ends()
QUERY = "width=12&height=9&seed=4&wrap=both"


def play_to_the_finish(page, maze):
    for _ in maze.moves():
        if (here := player(page, maze)) != maze.finish:
            page.keyboard.press(KEYS[maze.with_ends(start=here, finish=maze.finish).moves()[0]])
    expect(page.locator("#status")).to_contain_text("Perfect!")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(("width", "height", "seed"), [(12, 9, 4), (3, 3, 2)])
def test_the_arrows_cross_seams_and_the_trail_breaks_at_each(visit, width, height, seed):
    maze = kuwinda.generate(width, height, seed=seed, wrap="both").with_ends()
    page = visit(f"width={width}&height={height}&seed={seed}&wrap=both&mode=play")
    play_to_the_finish(page, maze)
    crossings = (abs(np.diff(maze.solve(), axis=0)) > 1).sum()
    assert page.locator(".walked").get_attribute("d").count("M") == 1 + crossings


@pytest.mark.slow
def test_a_drag_or_a_tap_on_a_disc_crosses_the_seam(visit):
    page = visit(f"{QUERY}&start=1,0&finish=6,9&mode=play")
    page.mouse.move(*on_screen(page, centre(MAZE, 1, 0)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, (-0.4, 1.5)), steps=8)
    page.mouse.up()
    assert player(page, MAZE) == (1, 11)
    page.mouse.click(*on_screen(page, (12.4, 1.5)))
    assert player(page, MAZE) == (1, 0)


@pytest.mark.slow
def test_the_option_makes_the_maze_and_hides_the_formats_that_cannot_hold_it(visit):
    page = visit("width=12&height=9&seed=4&ends=true")
    open_all(page)
    page.select_option("#option-wrap", "both")
    shows(page, MAZE)
    offered = page.locator("#downloads li:not([hidden]) button").all_inner_texts()
    assert offered == ["SVG", "HTML", "TXT", "JSON", "DXF"]


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("wrap=both", "base_plate"),
        ("wrap=sides", "wall_height base_plate"),
        ("weave=1", "base_plate"),
        ("braid=1", "corridor wall_height marble base_plate"),
    ],
)
def test_only_the_options_of_the_offered_formats_are_shown(visit, query, shown):
    page = visit(f"width=10&height=8&seed=3&{query}")
    open_all(page)
    names = "corridor", "wall_height", "marble", "base_plate"
    assert [name for name in names if page.is_visible(f"#option-{name}")] == shown.split()


@pytest.mark.slow
def test_a_hidden_marble_does_not_stop_a_cylinder(visit):
    page = visit("width=10&height=8&seed=3&wrap=sides&marble=6mm&ends=true")
    open_all(page)
    tube = kuwinda.generate(10, 8, seed=3, wrap="sides").with_ends()
    assert downloaded(page, "[data-format=stl]") == written(tube, "stl")


@pytest.mark.slow
def test_a_maze_file_that_is_dropped_on_the_page_keeps_its_seams(visit, client):
    options = client.post("/page/solved", content=written(MAZE, "json")).json()["options"]
    page = visit("&".join(f"{name}={text}" for name, text in options.items()) + "&mode=play")
    settled(page)
    play_to_the_finish(page, MAZE)


@pytest.mark.slow
def test_a_saved_page_plays_across_the_seams(visit):
    MAZE.save("maze.html")
    page = visit(QUERY)
    page.goto(Path("maze.html").resolve().as_uri())
    play_to_the_finish(page, MAZE)
