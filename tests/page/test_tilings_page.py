"""Watch and Play on the octagon and Cairo grids."""

import pytest
from browsing import play_with_arrows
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
