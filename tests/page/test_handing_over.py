"""What a solver is given starts unsolved, paper agrees with the screen, and fingers are obeyed."""

import io

import numpy as np
import paging
import pypdfium2
import pytest
from browsing import (
    MAZE,
    PHONE,
    PLAIN,
    downloaded,
    held_back,
    next_cell,
    on_screen,
    open_all,
    open_section,
    player,
    settled,
    stage_picture,
    touch,
)
from PIL import Image
from playwright.sync_api import expect
from readback import centre

import kuwinda


@pytest.mark.slow
def test_a_hidden_picture_and_a_dungeon_start_fit_to_print(visit):
    page = visit(PLAIN)
    for start in "hidden", "dungeon":
        page.click(f"[data-kind-name={start}]")
        (sheet,) = pypdfium2.PdfDocument(downloaded(page, "[data-format=pdf]"))
        expect(page.locator(".picture .solution")).to_have_count(0)
        assert np.asarray(sheet.render().to_pil().convert("L")).mean() > 190


@pytest.mark.slow
def test_play_starts_unsolved_and_a_peek_does_not_outlast_it(visit):
    page = visit(f"{PLAIN}&solution=true&distances=true")
    for _ in range(2):
        page.click("[data-mode=play]")
        expect(page.locator(".player")).to_be_visible()
        expect(page.locator(".picture :is(.solution, .distances)")).to_have_count(0)
        page.check("#option-solution")
        expect(page.locator(".picture .solution")).to_have_count(1)
        page.click("#modes [data-mode='']")
        expect(page.locator(".picture .distances").first).to_be_attached()


@pytest.mark.slow
def test_a_book_is_not_coloured_by_distance(visit):
    page = visit(f"{PLAIN}&distances=true")
    open_section(page, "paper")
    page.fill("#option-book-count", "2")
    kuwinda.book("book.pdf", count=2, level="1..5", seed=7)
    assert [*map(paging.text, paging.pages(downloaded(page, "#get-book")))] == [
        *map(paging.text, paging.pages())
    ]
    first = np.asarray(
        paging.pages(downloaded(page, "#get-book"))[1].render().to_pil().convert("L")
    )
    assert (first > 250).mean() > 0.85


@pytest.mark.slow
def test_a_download_waits_for_what_was_just_typed_and_a_png_is_fit_to_print(visit):
    page = visit(PLAIN)
    open_all(page)
    page.locator("#option-mask_text").press_sequentially("Zoe")
    document = pypdfium2.PdfDocument(downloaded(page, "[data-format=pdf]"))
    assert "-t" in document.get_metadata_value("Subject")
    page.fill("#option-mask_text", "")
    assert 3000 <= Image.open(io.BytesIO(downloaded(page, "[data-format=png]"))).width < 3100


@pytest.mark.slow
def test_nothing_old_is_printed_beside_a_bad_value(visit):
    page = visit(PLAIN)
    page.evaluate("window.print = () => { window.printed = true }")
    page.evaluate("window.printed = false")
    page.fill("#option-seed", "x")
    page.click("#print")
    expect(page.locator("#notices")).to_contain_text("Seed")
    expect(page.locator("#print")).not_to_have_attribute("aria-busy", "true")
    assert page.inner_text("#notices").count("Seed") == 1 and not page.evaluate("window.printed")
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    assert "Seed" in paging.text(sheet)
    assert np.asarray(sheet.render().to_pil().convert("L")).mean() > 253


@pytest.mark.slow
def test_a_mended_value_loses_its_message_even_if_the_answer_is_slow(visit):
    page = visit(PLAIN)
    page.fill("#option-seed", "x")
    expect(page.locator("#error-seed")).to_be_visible()
    with held_back(page, "**/page/view?*"):
        page.fill("#option-seed", "8")
    expect(page.locator("#error-seed")).to_be_empty()


@pytest.mark.slow
def test_small_cells_are_warned_of_before_any_download(visit):
    page = visit("width=100&seed=1")
    expect(page.locator("#paper-note")).to_contain_text("too small for a pencil")
    page.fill("#option-width", "20")
    expect(page.locator("#paper-note")).to_be_empty()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "query",
    ["width=24&height=18&level=3", "width=9&weave=1&style=tubes", "width=9&algorithm=division"],
)
def test_watch_ends_on_the_very_picture_that_make_shows(visit, query):
    page = visit(f"{query}&seed=7&mode=watch", reduced_motion="reduce")
    # The browser shades a rounded corner a little differently from one painting to the next.
    page.locator("#stage").evaluate(
        "({ style }) => { style.height = '500px'; style.borderRadius = 0 }"
    )
    page.locator("#time").fill(page.locator("#time").get_attribute("max"))
    settled(page)
    last_frame = stage_picture(page)
    page.click("#modes [data-mode='']")
    expect(page.locator("#status")).to_contain_text("cells")
    assert np.array_equal(stage_picture(page), last_frame)


@pytest.mark.slow
def test_watch_offers_to_try_again_after_a_failed_load(visit):
    page = visit(PLAIN, reduced_motion="reduce")
    page.route("**/page/steps?*", lambda route: route.abort(), times=1)
    page.click("[data-mode=watch]")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#status")).to_have_text("Step 0 of 42")
    expect(page.locator("#notices")).to_have_text("")


@pytest.mark.slow
def test_a_double_click_is_one_move_and_a_tap_may_slide(visit):
    page, maze = visit(f"{PLAIN}&mode=play", **PHONE), MAZE.with_ends()
    spot = np.array(on_screen(page, centre(maze, *next_cell(page, maze))))
    touch(page, [spot + n for n in range(0, 12, 3)])
    once = player(page, maze), page.inner_text("#status")
    assert once[0] != maze.start
    page = visit(f"{PLAIN}&mode=play")
    page.mouse.dblclick(*on_screen(page, centre(maze, *next_cell(page, maze))))
    assert (player(page, maze), page.inner_text("#status")) == once


@pytest.mark.slow
def test_zooming_keeps_the_dot_in_view_and_in_the_themes_colour(visit):
    page = visit("width=30&seed=7&mode=play&theme=ocean")
    for _ in range(4):
        page.get_by_label("Zoom in").click()
    dot, stage = (page.locator(name).bounding_box() for name in (".player", "#stage"))
    for axis, extent in ("x", "width"), ("y", "height"):
        assert 0 < dot[axis] - stage[axis] < stage[extent] - dot[extent]
    arrows = page.locator(".picture .ends").evaluate("ends => getComputedStyle(ends).fill")
    expect(page.locator(".player")).to_have_css("fill", arrows)


@pytest.mark.slow
def test_ends_are_pointed_out_where_cells_are_tiny(visit):
    page = visit("width=200&seed=1&ends=true")
    expect(page.locator(".end-mark text:visible")).to_have_text(["Start", "Finish"])
    page.fill("#option-width", "9")
    expect(page.locator(".end-mark text:visible")).to_have_count(0)


def test_a_name_has_arrows_that_can_be_seen_and_no_label_on_its_letters(visit):
    page = visit("mask_text=Emily&width=120&seed=1&ends=true&islands=letters")
    expect(page.locator(".ends .enlarged")).to_have_count(2, timeout=60_000)
    expect(page.locator(".end-mark")).to_have_count(0)
    for arrow in page.locator(".ends .enlarged").all():
        box = arrow.bounding_box()
        assert max(box["width"], box["height"]) > 15


@pytest.mark.slow
def test_a_slow_maze_says_that_it_is_being_made(visit):
    page = visit("width=9&seed=1")
    expect(page.locator("#stage[aria-busy]")).to_have_count(0)
    expect(page.locator("#working")).to_be_hidden()
    page.locator("#stage").evaluate("stage => stage.ariaBusy = 'true'")
    expect(page.locator("#working")).to_be_visible()


def test_the_help_names_the_letter_keys_and_labels_read_alone(visit):
    page = visit("width=9&seed=1&mode=play")
    expect(page.get_by_text("arrow keys or W, A, S and D")).to_be_visible()
    expect(page.locator("#panel")).to_contain_text("Start and finish pictures in colour")


def test_nothing_is_cut_off_on_a_small_phone_in_swahili(visit):
    small = {**PHONE, "viewport": {"width": 320, "height": 568}}
    page = visit("width=2&height=2&seed=7&level=5&mode=play&lang=sw", **small)
    maze = kuwinda.generate(2, 2, seed=7, level=5)
    page.touchscreen.tap(*on_screen(page, centre(maze, *maze.solve()[1])))
    expect(page.locator("#status.won")).to_be_in_viewport(ratio=1)
    assert page.locator("#status").evaluate("text => text.scrollHeight <= text.clientHeight + 1")
    width = page.locator("#option-level").bounding_box()["width"]
    wanted = "menu => (menu.style.width = 'max-content', menu.getBoundingClientRect().width)"
    assert width >= page.locator("#option-level").evaluate(wanted) - 1
    names = page.locator("#option-start_icon .tile").all_text_contents()[1:]
    assert names == sorted(names, key=lambda name: name.lower().replace("'", " "))
