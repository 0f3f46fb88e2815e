"""Scenes on the page: chosen from pictures, sized for the paper, and played along their paths."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from browsing import (
    PHONE,
    PLAIN,
    choose_kind,
    downloaded,
    link,
    on_screen,
    open_all,
    pick,
    settled,
    shows,
)
from PIL import Image
from playwright.sync_api import expect
from running import wait_until

import kuwinda
from kuwinda.page import handlers, needs

FARM = "scene=farm&level=1&seed=3"


def answer(handler, query):
    return json.loads(handler(handlers.Request(parse_qsl(query))).body)


def has_in_link(page, text):
    wait_until(lambda: text in link(page))
    settled(page)


def drag_through(page, query):
    """Drag the dot along the middle of each path of the solution."""
    board = answer(handlers.board, query)
    ways = {board["start"]: [board["start"]]}
    while board["finish"] not in ways:
        for n, cell in enumerate(board["edges"]):
            if cell in ways:
                ways.setdefault(beyond := board["edges"][n ^ 1], [*ways[cell], beyond])
    cells = ways[board["finish"]]
    points = [on_screen(page, board["centres"][2 * cell : 2 * cell + 2]) for cell in cells]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points:
        page.mouse.move(*point)
    page.mouse.up()


def test_a_scene_is_offered_only_what_it_can_take():
    verdict = needs.verdict({"scene": "farm"})
    assert {"start", "style", "grid", "cells", "mask", "distances"} <= {*verdict["unused"]}
    assert {"seed", "level", "theme", "title", "start_icon", "keys"}.isdisjoint(verdict["unused"])
    assert verdict["barred_choices"]["level"] == ["5", "6"]
    assert verdict["has_own_ends"]


def test_a_request_for_a_scene_with_no_size_fills_its_paper(client):
    ids = [client.get(f"/maze.pdf?{FARM}&page={p}").headers["X-Maze-Id"] for p in ("a4", "a3")]
    assert ids[0] == kuwinda.generate(scene="farm", level=1, seed=3).id
    assert kuwinda.from_id(ids[1]).width > kuwinda.from_id(ids[0]).width


@pytest.mark.slow
def test_a_scene_is_chosen_titled_and_handed_over(visit):
    page = visit(PLAIN)
    choose_kind(page, "scene")
    expect(page.locator("[data-mode=watch]")).to_be_disabled()
    expect(page.locator("#option-theme .tile:visible")).to_have_text(["In colour", "To colour in"])
    pick(page, "scene", "sea")
    page.select_option("#option-level", "1")
    has_in_link(page, "width=8")
    seed = int(dict(parse_qsl(link(page)))["seed"])
    shows(page, kuwinda.generate(scene="sea", level=1, seed=seed))
    page.fill("#option-title", "Amani dives")
    expect(page.locator("#stage")).to_contain_text("Amani dives")
    Image.new("RGB", (40, 50), "purple").save("me.png")
    page.set_input_files(".picker:has(#option-start_icon) [type=file]", "me.png")
    expect(page.locator("#stage image")).to_have_count(1)
    settled(page)
    assert page.locator(".notice:not(#book-note):visible").all_inner_texts() == []
    open_all(page)
    for suffix, start in {"pdf": b"%PDF", "png": b"\x89PNG"}.items():
        assert downloaded(page, f"[data-format={suffix}]").startswith(start)
    for suffix in "svg", "html":
        assert b"Amani dives" in downloaded(page, f"[data-format={suffix}]")
    pick(page, "theme", "ink")
    has_in_link(page, "theme=ink")
    settled(page)
    assert page.locator(".notice:not(#book-note):visible").all_inner_texts() == []


@pytest.mark.slow
def test_a_scene_is_played_by_dragging(visit):
    page = visit(f"{FARM}&mode=play")
    drag_through(page, FARM)
    expect(page.locator("#status.won")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("activity", ["collect=carrot", "avoid=fox", "keys=1", "trail=cat"])
def test_a_scene_with_an_activity_is_played_by_keys(visit, activity):
    page = visit(f"{FARM}&{activity}&mode=play", **PHONE)
    for key in "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp":
        page.keyboard.press(key)
    expect(page.locator("#undo")).to_be_enabled()
    expect(page.locator("#problem:visible")).to_have_count(0)


@pytest.mark.slow
def test_a_saved_scene_is_played(visit):
    kuwinda.generate(scene="farm", level=1, seed=3).save("farm.html")
    page = visit(PLAIN)
    page.goto(Path("farm.html").absolute().as_uri())
    drag_through(page, FARM)
    expect(page.locator("#status.won")).to_be_visible()
