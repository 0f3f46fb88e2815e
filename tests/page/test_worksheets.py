"""Worksheets on the page: picked from menus and ticks, and played by choosing signs."""

import json
from pathlib import Path

import pytest
from browsing import PHONE, PLAIN, choose_kind, downloaded, link, on_screen, settled
from playwright.sync_api import expect
from running import wait_until

import kuwinda
from kuwinda.page import handlers, needs

SUMS = "practice=times+7&questions=5&seed=3"


def has_in_link(page, text):
    wait_until(lambda: text in link(page))
    settled(page)


def sums_board():
    pairs = [("practice", "times 7"), ("questions", "5"), ("seed", "3")]
    return json.loads(handlers.board(handlers.Request(pairs)).body)


def signs_of(board, cell):
    """Return a box's right sign, and a wrong one."""
    signs = board["choices"][str(cell)]["signs"]
    signs = sorted(signs, key=lambda sign: f"0,{cell},{sign['beyond']}" in board["rule"]["moves"])
    return signs[0], signs[-1]


def marks(page, name):
    return page.locator(f".verdict.{name}").get_attribute("d").count("M")


def play_with_one_mistake(page, press):
    def tap(x, y):
        page.wait_for_timeout(450)  # or it might be taken for a double tap
        press(x, y)

    board, status = sums_board(), page.locator("#status")
    expect(status).to_have_text("Tap the right answer.")
    expect(page.locator(".goal, .compass, .end-mark, .player")).to_have_count(0)
    cell = board["start"]
    tap(*on_screen(page, board["choices"][str(cell)]["centre"]))
    assert marks(page, "wrong") == marks(page, "right") == 0
    tap(*on_screen(page, signs_of(board, cell)[1]["centre"]))
    expect(status).to_have_text("Not that one. Try again.")
    for count in range(1, 6):
        right, _ = signs_of(board, cell)
        tap(*on_screen(page, right["centre"]))
        assert (marks(page, "right"), marks(page, "wrong")) == (count, 1)
        cell = right["beyond"]
    expect(status).to_have_text("You did it! Right first time: 4 of 5.")
    expect(page.locator("[data-text^='play.help']")).to_contain_text("Well done!")
    page.click("#undo")
    assert (marks(page, "right"), marks(page, "wrong")) == (4, 1)


def test_a_worksheet_is_offered_only_what_it_can_take():
    verdict = needs.verdict({"practice": "given"})
    assert {"width", "start", "quiz", "style", "grid", "cells"} <= {*verdict["unused"]}
    assert {"seed", "questions", "theme", "solution"}.isdisjoint(verdict["unused"])
    assert {*verdict["formats"]} == {"svg", "png", "pdf", "html", "json"}


@pytest.mark.parametrize("path", ["/maze.svg", "/book.pdf"])
def test_a_request_cannot_name_a_file_of_words(client, path):
    Path("words.txt").write_text("because\nfriend\nsaid\npeople\n")
    assert client.get(f"{path}?practice=words.txt").status_code == 400


@pytest.mark.slow
def test_a_worksheets_tables_are_ticked_and_it_is_printed(visit):
    page = visit(PLAIN)
    choose_kind(page, "times")
    for table in 2, 5, 10:
        page.uncheck(f"#option-practice-times-tables [value='{table}']")
    expect(page.get_by_text("Tick at least one.")).to_be_visible()
    page.check("#option-practice-times-tables [value='7']")
    expect(page.get_by_text("Tick at least one.")).to_have_count(0)
    page.check("#option-practice-times-missing")
    page.select_option("#form-practice", "divide")
    has_in_link(page, "practice=missing+divide+7")
    assert "width" not in link(page)
    expect(page.locator("[data-mode=watch]")).to_be_disabled()
    expect(page.locator(":is(#warning, #problem, #aside-note):visible")).to_have_count(0)
    expect(visit(link(page)).locator("#option-practice-divide-missing")).to_be_checked()
    assert downloaded(page, "[data-format=pdf]")[:4] == b"%PDF"


@pytest.mark.slow
def test_a_worksheets_words_are_pasted_and_hidden_in_play(visit):
    page = visit(PLAIN)
    choose_kind(page, "spelling")
    page.keyboard.insert_text("because\nfriend\nsaid\npeople\nthough")
    has_in_link(page, "though")
    expect(page.locator("#notices")).to_contain_text("only 5 words")
    page.click("[data-mode=play]")
    expect(page.locator("#status")).to_have_text("Tap the right answer.")
    expect(page.locator("#option-practice-spell-list")).to_be_hidden()


@pytest.mark.slow
def test_a_worksheet_is_played_by_touch_on_a_phone(visit):
    page = visit(f"{SUMS}&mode=play", **PHONE)
    play_with_one_mistake(page, page.touchscreen.tap)


@pytest.mark.slow
def test_a_saved_worksheet_checks_each_answer(visit):
    kuwinda.generate(practice="times 7", questions=5, seed=3).save("sheet.html")
    page = visit(PLAIN)
    page.goto(Path("sheet.html").absolute().as_uri())
    play_with_one_mistake(page, page.mouse.click)


@pytest.mark.slow
def test_the_arrow_keys_reach_every_sign_of_a_worksheet(visit):
    page = visit(f"{SUMS}&mode=play")
    for key in ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"] * 5:
        page.keyboard.press(key)
    expect(page.locator("#status")).to_contain_text("You did it!")
