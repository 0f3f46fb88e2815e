"""Watch and Play on cells that the seed decides."""

import numpy as np
import pytest
from browsing import on_screen
from playwright.sync_api import expect

import kuwinda

QUERY = "width=9&height=8&seed=7&grid=voronoi&mask=heart"
MAZE = kuwinda.generate(9, 8, seed=7, grid="voronoi", mask="heart").with_ends()


@pytest.mark.slow
def test_watch_carves_every_cell(visit):
    page = visit(f"{QUERY}&mode=watch")
    page.locator("#speed").fill("100")
    expect(page.locator("#status")).to_contain_text("Done in")


@pytest.mark.slow
def test_tapping_along_the_solution_finishes(visit):
    page = visit(f"{QUERY}&mode=play")
    expect(page.locator(".walked")).to_be_attached()
    for centre in MAZE._layout.grid.points[np.dot(MAZE.solve()[1:], (9, 1))]:
        page.mouse.click(*on_screen(page, tuple(centre.tolist())))
    expect(page.locator("#status")).to_contain_text("Finished!")
