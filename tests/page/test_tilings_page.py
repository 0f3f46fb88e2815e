"""Watch, Play and painting on the octagon and Cairo grids."""

import re

import pytest
from browsing import on_screen, play_with_arrows
from playwright.sync_api import expect

import kuwinda


@pytest.mark.slow
@pytest.mark.parametrize("grid", ["octagon", "cairo"])
def test_a_tiling_is_watched_and_then_played_with_arrow_keys(visit, grid):
    page = visit(f"width=7&height=6&grid={grid}&seed=7&mode=watch")
    page.locator("#speed").fill("100")
    expect(page.locator("#status")).to_contain_text("Done in")
    page = visit(f"width=7&height=6&grid={grid}&seed=7&mode=play")
    play_with_arrows(page, kuwinda.from_id(f"7x6-7-g{grid}").with_ends())


@pytest.mark.slow
def test_a_painted_cell_leaves_a_tiling(visit):
    page = visit("width=7&height=6&grid=octagon&seed=7&mode=paint")
    expect(page.locator("#stage:not([aria-busy])")).to_have_attribute("data-id", "7x6-7-goctagon")
    page.mouse.click(*on_screen(page, (4.5, 2.5)))
    expect(page).to_have_url(re.compile(r"cells=octagon7x6\.0\.i\.1\.n"))
