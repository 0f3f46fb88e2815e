"""The page keeps what the user chose, and works the rest out afresh."""

import io
import random
import re

import numpy as np
import paging
import pypdf
import pypdfium2
import pytest
import readback
from browsing import (
    MAZE,
    PLAIN,
    downloaded,
    link,
    on_screen,
    open_all,
    open_section,
    pick,
    picked,
    player,
    settled,
    shows,
)
from PIL import Image
from playwright.sync_api import expect
from readback import centre
from running import wait_until

import kuwinda

PENCIL = 3 * 72 / 25.4


def maze_id(page):
    settled(page)
    return page.locator("#stage").get_attribute("data-id")


def enter(page, name, text):
    box = page.locator(f"#option-{name}")
    box.fill(text)
    box.blur()
    settled(page)


def sheet(page):
    (only,) = pypdfium2.PdfDocument(downloaded(page, "[data-format=pdf]"))
    return only


@pytest.mark.slow
def test_own_ends_and_icons_wait_while_ends_are_off_or_a_level_has_its_own(visit):
    page = visit(f"{PLAIN}&start=1,2&finish=4,5&start_icon=mouse&finish_icon=cheese")
    own = MAZE.with_ends(start=(1, 2), finish=(4, 5))
    page.uncheck("#option-ends")
    shows(page, MAZE)
    page.reload()
    page.check("#option-ends")
    shows(page, own)
    page.select_option("#option-level", "3")
    shows(page, kuwinda.generate(7, 6, seed=7, level=3))
    expect(page.locator("#aside-note")).to_contain_text("“Start cell” gives way to “Puzzle level”")
    page.select_option("#option-level", "")
    shows(page, own)
    expect(page.locator(".picture .icon")).to_have_count(2)
    page.click("#forget-ends")
    shows(page, MAZE.with_ends())


@pytest.mark.slow
def test_a_word_is_fitted_to_each_grid_and_leaves_nothing_behind(visit):
    page = visit("width=40&height=12&seed=7")
    open_all(page)
    enter(page, "mask_text", "Charlotte")
    on_squares = maze_id(page)
    shows(visit(link(page)), kuwinda.from_id(on_squares))
    assert "landscape" in link(page)
    page.locator("#option-book-count").fill("1")
    title_page = paging.pages(downloaded(page, "#get-book"))[0]
    assert title_page.get_width() < title_page.get_height()
    expect(page.locator("#notices")).to_have_text("")
    page.locator("#paper > summary").click()
    pick(page, "grid", "polar")
    assert 34 <= int(maze_id(page).partition("-")[0]) <= 44
    assert sheet(page).get_width() > 800
    expect(page.locator("#notices")).not_to_contain_text("too small")
    pick(page, "grid", "square")
    assert maze_id(page) == on_squares
    enter(page, "mask_text", "")
    assert maze_id(page) == "40x12-7" and "landscape" not in link(page)


@pytest.mark.slow
def test_a_links_size_for_a_word_is_not_carried_to_another_grid_or_word(visit):
    page = visit("mask_text=Charlotte&width=80&islands=baseline&landscape=true&seed=7")
    open_section(page, "shape")
    pick(page, "grid", "polar")
    assert int(maze_id(page).partition("-")[0]) < 45
    pick(page, "grid", "square")
    enter(page, "mask_text", "Alexander")
    assert readback.pdf_mazes(sheet(page))[0][1] >= PENCIL
    assert kuwinda.from_id(maze_id(page)).height >= 9


@pytest.mark.slow
def test_a_starting_points_size_gives_way_to_a_shape_and_back_is_one_press(visit):
    page = visit(PLAIN)
    page.click("[data-kind-name=name]")
    assert "islands=letters" in (maze_id(page) and link(page))
    page.go_back()
    shows(page, MAZE)
    page.click("[data-kind-name=dungeon]")
    open_section(page, "shape")
    pick(page, "mask", "cat")
    assert 480 < kuwinda.from_id(maze_id(page)).mask.sum() < 640
    pick(page, "mask", "")
    assert maze_id(page).startswith("28x20-")


@pytest.mark.slow
def test_arrow_keys_in_a_picker_are_one_step_of_history(visit):
    page = visit(PLAIN)
    open_section(page, "shape")
    picked(page, "mask").focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    assert "-m" in maze_id(page)
    page.go_back()
    shows(page, MAZE)


@pytest.mark.slow
def test_own_colours_unmark_a_theme_and_its_tile_brings_it_back(visit):
    page = visit(f"{PLAIN}&theme=ocean")
    open_section(page, "look")
    enter(page, "wall_color", "#112233")
    expect(picked(page, "theme")).to_have_value("own")
    pick(page, "theme", "ocean")
    settled(page)
    assert "wall_color" not in link(page) and "theme=ocean" in link(page)


def test_clicks_leave_a_designed_maze_alone(visit):
    page, maze = visit(f"{PLAIN}&level=2"), kuwinda.generate(7, 6, seed=7, level=2)
    for cell in (1, 2), (4, 5):
        page.mouse.click(*on_screen(page, centre(maze, *cell)))
    assert maze_id(page) == maze.id and "start" not in link(page)


@pytest.mark.slow
def test_a_reload_keeps_a_game_and_the_books_form(visit):
    page = visit(f"{PLAIN}&mode=play")
    page.mouse.click(*on_screen(page, centre(MAZE, *MAZE.solve()[1])))
    here, score = player(page, MAZE), page.inner_text("#status")
    open_all(page)
    page.check("#option-book-cover")
    page.locator("textarea#option-book-blurb").fill("One line.\nAnother.")
    page.select_option("#option-book-level", "1..3")
    page.reload()
    expect(page.locator("#status")).to_have_text(score)
    assert player(page, MAZE) == here != MAZE.with_ends().start
    kept = [page.input_value(f"#option-book-{name}") for name in ("blurb", "level")]
    assert kept == ["One line.\nAnother.", "1..3"]


@pytest.mark.slow
def test_a_pasted_or_dropped_picture_is_a_shape_unless_text_is_being_typed(visit):
    page = visit(PLAIN)
    open_all(page)
    send = """(target, kind) => {
      const data = new DataTransfer();
      data.items.add(new File(["###\\n#.#\\n###"], "ring.txt"));
      const how = { bubbles: true, clipboardData: data, dataTransfer: data };
      target.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, how));
    }"""
    page.locator("#option-title").evaluate(send, "paste")
    assert maze_id(page) == MAZE.id
    page.locator("#stage").evaluate(send, "drop")
    expect(page.locator("#status")).to_contain_text("8 cells")
    assert "mode=" not in link(page)
    pick(page, "mask", "heart")
    assert "heart" in maze_id(page)
    pick(page, "mask", "own")
    expect(page.locator("#status")).to_contain_text("8 cells")


CHOICES = {
    "grid": ["square", "hex", "polar"],
    "mask": ["heart", "fish"],
    "style": ["lines", "rounded", "tubes"],
    "start_icon": ["", "bus"],
    "level": ["", "1", "3"],
    "algorithm": ["hunt-and-kill", "prim"],
    "width": ["9", "14"],
    "mask_text": ["", "Al", "Jo"],
    "title": ["", "Class 4"],
    "ends": [False, True],
    "solution": [False, True],
    "labels": [False, True],
    "landscape": [False, True],
    "name_line": [False, True],
}


def control_of(page, name):
    """A control's value, and a function that sets it."""
    control = page.locator(f"#option-{name}")
    kind = control.evaluate("control => control.type")
    if kind == "fieldset":
        return picked(page, name).input_value(), lambda value: pick(page, name, value)
    if kind == "checkbox":
        return control.is_checked(), control.set_checked
    if kind == "select-one":
        return control.input_value(), control.select_option
    return control.input_value(), lambda value: enter(page, name, value)


def picture(page):
    """What is drawn, whatever the zoom."""
    settled(page)
    return page.locator(".picture").inner_html()


def has_a_red_line(pdf):
    """Whether the solution is drawn. The arrows are red too, but filled."""
    is_red = False
    for operands, operator in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].get_contents().operations:
        if operator in (b"RG", b"G"):
            is_red = operands[0] - operands[-1] > 0.5
        if operator == b"S" and is_red:
            return True
    return False


def grey(pdf_page):
    image = pdf_page.render(scale=1).to_pil().convert("L")
    return np.asarray(image.resize((60, 60), Image.Resampling.BOX), float)


@pytest.mark.slow
def test_on_a_random_walk_undoing_restores_the_maze_and_paper_shows_the_screen(visit):
    page, chance = visit("width=10&height=8&seed=7"), random.Random(1)
    open_all(page)
    page.locator("#paper > summary").click()  # the book's preview is not wanted at every step
    # A real print() would go on in the background, and clear the sheet under `page.pdf`.
    page.evaluate("() => { window.print = () => { window.printed = true } }")
    for _ in range(12):
        name = chance.choice([name for name in CHOICES if _is_offered(page, name)])
        is_paper = page.locator(f"#paper #option-{name}").count()
        page.locator("#paper").evaluate("(paper, open) => paper.open = open", bool(is_paper))
        (old, choose), before = control_of(page, name), picture(page)
        new = chance.choice([value for value in CHOICES[name] if value != old])
        choose(new)
        after = picture(page)
        choose(old)
        assert picture(page) == before, (name, old, new, link(page))
        choose(new)
        assert picture(page) == after, (name, old, new, link(page))

        data = downloaded(page, "[data-format=pdf]")
        document = pypdfium2.PdfDocument(data)
        assert document.get_metadata_value("Subject") == maze_id(page)
        assert has_a_red_line(data) == ('class="solution"' in after)
        expect(page.locator("#print")).not_to_have_attribute("aria-busy", "true")
        page.evaluate("window.printed = false")
        page.click("#print")
        wait_until(lambda: page.evaluate("window.printed"))
        (printed,) = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
        assert np.allclose(printed.get_size(), document[0].get_size(), atol=1.5)
        assert abs(grey(printed) - grey(document[0])).mean() < 4, link(page)
        assert re.sub(r"\s", "", paging.text(printed)) == re.sub(
            r"\s", "", paging.text(document[0])
        )


def _is_offered(page, name):
    return page.locator(f".field:not([hidden]):has(#option-{name}:not(:disabled))").count()
