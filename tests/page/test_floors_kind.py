from itertools import pairwise

import pytest
from browsing import PHONE, on_screen, settled
from playwright.sync_api import expect

import kuwinda

KEYS = {(-1, 0): "ArrowUp", (0, 1): "ArrowRight", (1, 0): "ArrowDown", (0, -1): "ArrowLeft"}
MAZE = kuwinda.generate(7, 6, seed=3, floors=3, level=2)
QUERY = "width=7&height=6&seed=3&floors=3&level=2&mode=play"


def dot(page):
    return [float(page.locator(".player").get_attribute(name)) for name in ("cx", "cy")]


@pytest.mark.slow
@pytest.mark.parametrize("by_tap", [False, True])
def test_play_shows_one_floor_and_takes_stairs(visit, by_tap):
    page = visit(QUERY, **PHONE) if by_tap else visit(QUERY)
    grid, onward = MAZE._layout.grid, dict(pairwise(map(tuple, MAZE.solve().tolist())))
    for _ in onward:
        here = grid.names[abs(grid.points - dot(page)).sum(axis=1).argmin()]
        expect(page.locator("#status")).to_contain_text(f"Floor {here[0] + 1} of 3")
        if here == MAZE.finish:
            break
        floor, row, column = onward[here]
        if floor == here[0]:
            page.keyboard.press(KEYS[row - here[1], column - here[2]])
        elif by_tap:
            page.wait_for_timeout(450)  # or it might count as the second of a double tap
            page.touchscreen.tap(*on_screen(page, dot(page)))
        else:
            page.keyboard.press("Enter")
        settled(page)
    expect(page.locator("#status")).to_contain_text("Perfect!")
    left, right = (on_screen(page, (x, 0))[0] for x in (0, 7))
    box = page.locator("#stage").bounding_box()
    assert right - left > 0.7 * min(box["width"], box["height"])
