"""Logic mazes on the page: chosen from pictures, sized by their level, and played by their rule."""

from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import paging
import pytest
from browsing import PHONE, PLAIN, choose_kind, downloaded, link, on_screen, open_all, pick, shows
from playwright.sync_api import expect

import kuwinda
from kuwinda.drawing.logic.board import MARGIN
from kuwinda.page import needs
from kuwinda.recipes.logic import LOGICS

KEYS = {(-1, 0): "ArrowUp", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (0, 1): "ArrowRight"}


def game(visit, rule, **browser):
    page = visit(f"logic={rule}&level=2&seed=1&mode=play", **browser)
    expect(page.locator(".player")).to_be_visible()
    return page, kuwinda.generate(logic=rule, level=2, seed=1)


def spot(page, cell):
    return on_screen(page, (cell[1] + 0.5 + MARGIN.real, cell[0] + 0.5 + MARGIN.imag))


def press_along(page, cells):
    for move in np.sign(np.diff(cells, axis=0)).tolist():
        page.keyboard.press(KEYS[tuple(move)])


def test_a_logic_maze_is_offered_only_what_it_can_take():
    verdict = needs.verdict({"logic": "jump"})
    assert {"start", "style", "grid", "cells", "keys", "start_icon"} <= {*verdict["unused"]}
    assert {"seed", "level", "theme", "title", "width"}.isdisjoint(verdict["unused"])
    assert verdict["barred_choices"]["level"] == ["6"]
    assert verdict["formats"] == ["svg", "png", "pdf", "html", "json"]


@pytest.mark.slow
def test_the_rule_and_the_level_are_chosen_and_the_size_follows(visit):
    page = visit(PLAIN)
    choose_kind(page, "logic")
    expect(page.locator("[data-mode=watch]")).to_be_disabled()
    expect(page.locator("#option-logic .tile").first).to_contain_text("No rule")
    seed = int(dict(parse_qsl(link(page)))["seed"])
    pick(page, "logic", "jump")
    for level in 1, 3:
        page.select_option("#option-level", str(level))
        shows(page, kuwinda.generate(logic="jump", level=level, seed=seed))
    open_all(page)
    assert len(paging.pages(downloaded(page, "[data-format=pdf]"))) == 1
    assert page.locator(".notice:not(#book-note):visible").all_inner_texts() == []
    pick(page, "logic", "")
    expect(page.locator("[data-mode=watch]")).to_be_enabled()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("rule", LOGICS)
def test_each_rule_is_won_by_keys_by_dragging_and_by_touch(visit, rule):
    page, maze = game(visit, rule, **PHONE)
    route, status = maze.solve(), page.locator("#status")
    press_along(page, route)
    expect(status).to_contain_text("Perfect!")
    page.click("#again")
    page.locator("#stage").scroll_into_view_if_needed()
    page.mouse.move(*spot(page, route[0]))
    page.mouse.down()
    for cell in route[1:]:
        page.mouse.move(*spot(page, cell), steps=3)
    page.mouse.up()
    expect(status).to_contain_text("Perfect!")
    page.click("#again")
    page.locator("#stage").scroll_into_view_if_needed()
    for cell in route[1:]:
        page.touchscreen.tap(*spot(page, cell))
    expect(status).to_contain_text("Perfect!")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("no-left-turn", "no turning back"),
        ("colors", "another colour's turn. · Next road: striped orange"),
    ],
)
def test_turning_back_is_barred_but_can_be_undone(visit, rule, why):
    page, maze = game(visit, rule)
    press_along(page, maze.solve()[[0, 1, 0]])
    expect(page.locator("#status")).to_contain_text(why)
    expect(page.locator("#status")).to_contain_text("Moves: 1")
    page.keyboard.press("Backspace")
    expect(page.locator("#status")).to_contain_text("Moves: 0")


@pytest.mark.slow
def test_a_street_is_not_taken_against_its_arrow(visit):
    page, maze = game(visit, "one-way")
    route = [*map(tuple, maze.solve().tolist())]
    arrow = next(item for item in maze.items if item.cell in route[:-1])
    press_along(page, [*route[: route.index(arrow.cell) + 1], arrow.before])
    expect(page.locator("#status")).to_contain_text("That street is one-way.")


def test_a_tap_on_the_wrong_stone_is_no_jump(visit):
    page, maze = game(visit, "jump")
    page.mouse.click(*spot(page, maze.finish))
    expect(page.locator("#status")).to_have_text("Moves: 0 · Jump just as far as your stone says.")


@pytest.mark.parametrize("rule", LOGICS)
def test_a_saved_logic_maze_is_played(visit, rule):
    maze = kuwinda.generate(logic=rule, level=1, seed=2)
    maze.save("logic.html")
    page = visit(Path("logic.html").resolve().as_uri())
    press_along(page, maze.solve())
    expect(page.locator("#status")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_a_book_and_a_class_set_take_their_sizes_from_their_levels(visit):
    page = visit("kind=logic&logic=jump&level=1&seed=1")
    open_all(page)
    book = paging.mazes(downloaded(page, "#get-book"))
    assert {(maze.width, maze.items[0].role) for maze in book} == {(4, "number")}
    page.fill("#option-book-pupils", "Name,Level\nAmina,1\nJuma,3")
    expect(page.locator("#pages")).to_contain_text("2 pupils", timeout=60_000)
    amina, juma = map(paging.text, paging.pages(downloaded(page, "#get-book"))[:2])
    # Each stone has a digit, and the mazes have 4 and 6 stones a side.
    assert sum(map(str.isdigit, juma)) - sum(map(str.isdigit, amina)) == 6 * 6 - 4 * 4
