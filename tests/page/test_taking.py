import io
import re
import zipfile
from pathlib import Path

import numpy as np
import paging
import pypdfium2
import pytest
from browsing import (
    MAZE,
    PHONE,
    PLAIN,
    downloaded,
    fill_form,
    held_back,
    link,
    open_all,
    open_section,
    oval_picture,
    player,
    settled,
)
from playwright.sync_api import expect
from readback import written
from running import wait_until
from serving import serving

import kuwinda

# What only an extra installs.
WITHOUT_EXTRAS = "dask distributed gymnasium manifold3d networkx pyarrow trimesh"


@pytest.mark.slow
def test_every_download_works_with_none_of_the_extras(visit, tmp_path):
    Path("sitecustomize.py").write_text(
        f"import sys\nsys.modules.update(dict.fromkeys({WITHOUT_EXTRAS.split()}))\n"
    )
    with serving(tmp_path, PYTHONPATH=str(tmp_path)) as address:
        page = visit(f"{address}/?{PLAIN}&ends=true")
        open_all(page)
        suffixes = page.locator("[data-format]").evaluate_all(
            "all => all.map(b => b.dataset.format)"
        )
        assert suffixes[:2] == ["pdf", "png"] and len(suffixes) == 11
        for suffix in sorted(suffixes, key=lambda suffix: suffix[:2] == "tm"):
            page.wait_for_timeout(150)  # Chromium allows only ten downloads a second
            with page.expect_download(
                lambda file, s=suffix: file.suggested_filename == f"maze.{s}"
            ):
                page.click(f"[data-format={suffix}]")
        expect(page.locator("[data-format][aria-busy]")).to_have_count(0)  # tilesets have come too
        expect(page.locator("#preview img")).to_have_count(4)
        assert downloaded(page, "#sheet")[:4] == downloaded(page, "#get-book")[:4] == b"%PDF"
        expect(page.locator("#notices")).to_have_text("")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("language", "label"), [("en", "Marble's diameter"), ("sw", "Kipenyo cha gololi")]
)
def test_a_marble_maze_is_downloaded_to_print_or_to_cut(visit, language, label):
    page = visit(f"{PLAIN}&lang={language}")
    open_section(page, "take")
    page.check("[name=base_plate]")
    assert downloaded(page, "[data-format=dxf]") == written(MAZE, "dxf", base_plate=True)
    page.get_by_label(label).fill("6")
    for suffix in "stl", "dxf":
        assert downloaded(page, f"[data-format={suffix}]") == written(MAZE, suffix, marble="6mm")


@pytest.mark.slow
def test_the_puzzle_sheet_never_has_the_answer_and_a_double_click_gives_one(visit):
    page, files = visit(f"{PLAIN}&solution=true&distances=true"), []
    page.on("download", lambda file: files.append(file))
    open_section(page, "paper")
    page.dblclick("#sheet", delay=120)
    wait_until(lambda: page.evaluate("true") and files)
    expect(page.locator("#sheet")).not_to_have_attribute("aria-busy", "true")
    assert [Path(file.path()).read_bytes() for file in files] == [written(MAZE.with_ends(), "pdf")]


@pytest.mark.slow
def test_a_playable_file_keeps_the_ends_and_the_language_and_has_no_answer(visit):
    page = visit(
        f"{PLAIN}&start=1,2&finish=4,5&solution=true&mode=watch&lang=sw&title={'Maze ' * 59}"
    )
    open_section(page, "take")
    Path("a.html").write_bytes(downloaded(page, "[data-format=html]"))
    game = visit(Path("a.html").resolve().as_uri(), offline=True, **PHONE)
    assert player(game, MAZE) == (1, 2) and game.locator("#stage").bounding_box()["height"] > 300
    expect(game.locator(".solution")).to_have_count(0)
    expect(game.locator("html")).to_have_attribute("lang", "sw")


def test_a_playable_file_made_with_its_answer_can_hide_it(visit):
    MAZE.save("a.html", solution=True, language="sw")
    game = visit(Path("a.html").resolve().as_uri(), offline=True, **PHONE)
    expect(game.locator(".solution")).to_be_visible()
    game.get_by_role("button", name="Jibu").tap()
    expect(game.locator(".solution")).to_be_hidden()


def test_with_scripts_off_a_playable_file_shows_the_whole_maze_and_says_why(browser):
    kuwinda.generate(60, seed=1).save("a.html")
    with browser.new_context(java_script_enabled=False, **PHONE) as context:
        page = context.new_page()
        page.goto(Path("a.html").resolve().as_uri())
        assert page.locator(".walls").bounding_box()["width"] < 360
        assert page.locator("noscript p").is_visible() and not page.locator("#again").is_visible()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("button", ["[data-format=pdf]", "#print"])
def test_small_cells_get_their_warning_however_they_are_printed(visit, button):
    page = visit("width=100&seed=1")
    page.click(button)
    expect(page.locator("#download-note")).to_contain_text("too small for a pencil")


@pytest.mark.slow
def test_a_downloads_warning_stays_put_when_the_sheet_for_printing_comes_later(visit):
    page = visit(PLAIN)
    with held_back(page, re.compile(r"page/sheet\?.*width=100")) as held:
        page.fill("#option-width", "100")
    downloaded(page, "[data-format=pdf]")
    expect(page.locator("#download-note")).to_contain_text("too small for a pencil")
    held[0].continue_()
    held[0].request.response().finished()
    settled(page)
    assert "too small for a pencil" in page.inner_text("#download-note")
    assert not page.inner_text("#paper-note")
    page.click("#new")
    expect(page.locator("#paper-note")).to_contain_text("too small for a pencil")


def test_print_turns_the_paper_when_asked_and_says_if_the_maze_has_no_ends(visit):
    page = visit("width=40&height=10&seed=1&landscape=true")
    (sheet,) = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    assert sheet.get_width() > sheet.get_height()
    page.click("#print")
    expect(page.locator("#download-note")).to_contain_text("no start or finish")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("query", "landscape"),
    [("width=30&height=20&landscape=true", False), ("width=20&height=30", True)],
)
def test_a_sheet_fills_the_paper_of_a_browser_that_ignores_its_size(visit, query, landscape):
    page = visit(f"{query}&seed=1&title=Maze")
    page.evaluate("() => { window.print = () => { window.printed = true } }")
    page.click("#print")
    page.wait_for_function("() => window.printed")
    page.evaluate("""addEventListener("beforeprint", () =>
        [...document.styleSheets[0].cssRules].at(-1).style.removeProperty("size"))""")
    (sheet,) = pypdfium2.PdfDocument(page.pdf(format="A4", landscape=landscape))
    (wanted,) = pypdfium2.PdfDocument(downloaded(page, "[data-format=pdf]"))
    assert (sheet.get_width() > sheet.get_height()) == landscape
    assert np.allclose(*(sorted(paging.margins(each)) for each in (sheet, wanted)), atol=0.1)


@pytest.mark.slow
def test_a_books_warning_comes_once_and_in_view(visit):
    page = visit(PLAIN, **PHONE)
    open_all(page)
    page.locator("#option-book-level").select_option("")
    page.locator("#option-book-count").fill("6")
    fill_form(page, "book-size", "growing", across=70, down=70, last_across=110, last_down=110)
    expect(page.locator("#book-note")).to_be_in_viewport()
    downloaded(page, "#get-book")
    expect(page.locator("#download-note")).to_contain_text("too small")
    assert page.inner_text("#notices").count("too small") == 1


@pytest.mark.slow
def test_a_book_from_a_picture_is_one_pdf_and_with_a_cover_two(visit):
    page = visit(PLAIN)
    open_all(page)
    page.set_input_files("#upload", oval_picture())
    wait_until(lambda: "cells=" in link(page))
    page.locator("#option-book-count").fill("3")
    assert not any(
        "json" in paging.text(each) for each in paging.pages(downloaded(page, "#get-book"))
    )
    page.check("#option-book-cover")
    expect(page.locator("#pages")).to_contain_text("zip of 2 PDF files")
    expect(page.locator("#preview img")).to_have_count(5)
    names = zipfile.ZipFile(io.BytesIO(downloaded(page, "#get-book"))).namelist()
    assert names == ["book.pdf", "book-cover.pdf"]


def test_a_file_that_cannot_hold_the_style_says_so(visit):
    page = visit(f"{PLAIN}&style=organic")
    open_all(page)
    downloaded(page, "[data-format=txt]")
    expect(page.locator("#download-note")).to_contain_text("the file is without them: Style")


@pytest.mark.slow
def test_a_level_is_not_claimed_for_other_ends(visit):
    chosen = "#option-level option:checked"
    expect(visit("width=12&seed=1&level=5").locator(chosen)).to_have_text("5: very hard")
    moved = visit("width=12&seed=1&level=5&start=3,3&finish=3,4")
    expect(moved.locator(chosen)).to_contain_text("ends were moved")


@pytest.mark.slow
def test_a_class_list_is_never_stored(visit):
    page = visit(PLAIN)
    open_all(page)
    page.fill("#option-book-count", "3")
    page.fill("#option-book-pupils", "Amani\nZawadi")
    page.locator("#option-book-pupils").blur()
    page.reload()
    expect(page.locator("#option-book-count")).to_have_value("3")
    kept = page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")
    assert "count" in kept and "Amani" not in kept
    assert page.input_value("#option-book-pupils") == ""
