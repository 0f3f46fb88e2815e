"""Solvers in Watch, and two algorithms or solvers side by side."""

import pytest
from playwright.sync_api import expect

import kuwinda

WATCH = "width=9&height=8&seed=7&mode=watch"


def to_the_end(page):
    expect(page.locator("#tally")).to_contain_text("Steps: 0")
    page.locator("#time").fill(page.locator("#time").get_attribute("max"))


def dead_ends(**options):
    passages = {}
    for step in kuwinda.steps(9, 8, seed=7, **options):
        for cell in (step.cell, step.source) if step.wall else ():
            passages[cell] = passages.get(cell, 0) + 1
    return f"Dead ends: {[*passages.values()].count(1)}"


@pytest.mark.slow
def test_the_first_example_is_one_click_away_and_its_link_reopens_it(visit):
    page = visit(WATCH, reduced_motion="reduce")
    expect(page.locator("#kinds")).to_be_hidden()
    page.click("#example")
    expect(page.locator("#rival")).to_be_visible()
    page.goto(page.url)
    to_the_end(page)
    expect(page.locator("#tally")).to_contain_text(dead_ends())
    expect(page.locator("#rival-tally b")).to_have_text("Recursive Backtracker")
    expect(page.locator("#rival-tally")).to_contain_text(dead_ends(hunt="backtrack"))
    page.click("button[data-mode='']")
    expect(page.locator("#rival")).to_be_hidden()
    expect(page.locator("#kinds")).to_be_visible()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("pair", ["bfs astar", "dfs tremaux", "wall-follower dead-ends"])
def test_two_solvers_count_the_cells_that_they_visit(visit, pair):
    names = pair.split()
    page = visit(f"{WATCH}&solver={names[0]}&versus={names[1]}", reduced_motion="reduce")
    to_the_end(page)
    maze = kuwinda.generate(9, 8, seed=7).with_ends()
    for tally, name in zip(("#tally", "#rival-tally"), names, strict=True):
        cells = {step.cell for step in maze.search(name) if step.kind != "path"}
        expect(page.locator(tally)).to_contain_text(f"Cells visited: {len(cells)}")
    expect(page.locator("#stuck")).to_be_hidden()


def test_a_wall_follower_that_would_go_round_for_ever_says_why(visit):
    query = "width=9&height=8&seed=0&mode=watch&braid=1&start=0,0&finish=4,4&solver=wall-follower"
    page = visit(query, reduced_motion="reduce")
    to_the_end(page)
    expect(page.locator("#stuck")).to_be_visible()
    expect(page.locator("#status")).to_contain_text("Stopped after")


def test_a_maze_with_a_rule_is_offered_no_solver(visit):
    page = visit(f"{WATCH}&locks=1&solver=bfs", reduced_motion="reduce")
    expect(page.locator("#status")).to_contain_text("Step 0")
    expect(page.locator("#contender [value=bfs]")).to_be_disabled()


def test_a_comparison_says_what_a_step_is(visit):
    page = visit(WATCH, reduced_motion="reduce")
    expect(page.locator("#step-note")).to_be_hidden()
    page.click("#example")
    expect(page.locator("#step-note")).to_contain_text("not counted")
