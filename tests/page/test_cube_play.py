"""Making, watching and playing a cube's net."""

import re
from itertools import pairwise

import numpy as np
import pytest
from browsing import ARROWS, on_screen, open_all, pick, shows
from playwright.sync_api import expect

import kuwinda

MAZE = kuwinda.generate(4, grid="cube", seed=5).with_ends()
QUERY = "grid=cube&width=4&seed=5"
CENTRES = {cell: np.multiply(pos, (1, -1)) for cell, pos in MAZE.to_networkx().nodes(data="pos")}
MOVES = [*pairwise(map(tuple, MAZE.solve().tolist()))]
OVER_CUTS = [(a, b) for a, b in MOVES if np.hypot(*CENTRES[a] - CENTRES[b]) > 1]


def player(page):
    at = [float(page.locator(".player").get_attribute(name)) for name in ("cx", "cy")]
    return min(CENTRES, key=lambda cell: abs(CENTRES[cell] - at).sum())


def ways_off_the_net(cell):
    taken = {*map(tuple, CENTRES.values())}
    return [key for key, way in ARROWS.items() if tuple(CENTRES[cell] + way) not in taken]


def arrow(cell, beyond):
    """The key for a move, by the side of the cell that the grid's graph says it leaves by."""
    graph = MAZE._layout.graph()
    one, other = (np.ravel_multi_index(each, (6, 4, 4)) for each in (cell, beyond))
    direction = graph.beyond.reshape(-1, 4)[one].tolist().index(other)
    return ("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft")[direction]


@pytest.mark.slow
def test_the_arrows_cross_cut_edges_and_the_trail_breaks_at_each(visit):
    assert OVER_CUTS and all(arrow(a, b) in ways_off_the_net(a) for a, b in OVER_CUTS)
    page = visit(f"{QUERY}&mode=play")
    for cell, beyond in MOVES:
        if player(page) == cell:
            page.keyboard.press(arrow(cell, beyond))
    expect(page.locator("#status")).to_contain_text("Perfect!")
    assert page.locator(".walked").get_attribute("d").count("M") == 1 + len(OVER_CUTS)


@pytest.mark.slow
def test_a_drag_stops_beyond_a_cut_and_a_tap_on_its_disc_comes_back(visit):
    cell, beyond = OVER_CUTS[0]
    start, finish = (",".join(map(str, end)) for end in (cell, MAZE.finish))
    page = visit(f"{QUERY}&start={start}&finish={finish}&mode=play")
    page.mouse.move(*on_screen(page, CENTRES[cell]))
    page.mouse.down()
    page.mouse.move(*on_screen(page, CENTRES[cell] + ARROWS[arrow(cell, beyond)]), steps=8)
    page.mouse.up()
    assert player(page) == beyond
    page.mouse.click(
        *on_screen(page, CENTRES[beyond] + np.multiply(ARROWS[arrow(beyond, cell)], 0.75))
    )
    assert player(page) == cell


@pytest.mark.slow
def test_choosing_a_cube_keeps_about_as_many_cells(visit):
    page = visit("width=24&height=16&seed=5")
    open_all(page)
    pick(page, "grid", "cube")
    shows(page, kuwinda.generate(8, grid="cube", seed=5))
    expect(page.get_by_label(re.compile("^Edge"))).to_be_visible()
    expect(page.locator("#option-height")).to_be_hidden()
