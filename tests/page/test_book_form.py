import re

import openpyxl
import paging
import pytest
from browsing import PLAIN, downloaded, fill_form, link, open_all
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_pasted_class_list_gives_a_sheet_each_and_no_url_has_a_name(visit):
    page = visit(PLAIN)
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    open_all(page)
    page.locator("#option-book-level").select_option("2")
    page.locator("#option-book-pupils").fill("Name\tLevel\nZawadi\t1\nBaraka\t9")
    expect(page.locator("#error-book-pupils")).to_contain_text("row 3, column B", timeout=60_000)
    page.locator("#option-book-pupils").fill("Name\tLevel\nZawadi\t1\nBaraka\t")
    expect(page.locator("#pages")).to_have_text("2 pupils. 3 pages", timeout=60_000)
    expect(page.locator("#option-book-level")).to_have_value("2")
    first, second, key = map(paging.text, paging.pages(downloaded(page, "#get-book")))
    assert "Zawadi" in first and "Baraka" in second and "Zawadi" in key
    assert not any("Zawadi" in url for url in (*urls, link(page)))


@pytest.mark.slow
def test_a_class_of_worksheets_shares_sheets_by_group_and_has_no_level_or_size(visit):
    page = visit("practice=add+20&seed=1")
    open_all(page)
    expect(page.locator("#option-book-same_sheet")).to_be_hidden()
    page.locator("#option-book-pupils").fill("Name\tGroup\nZawadi\tRed\nBaraka\tred")
    expect(page.locator("#pages")).to_have_text("2 pupils. 4 pages", timeout=30_000)
    expect(page.locator("#option-book-level")).to_be_hidden()
    page.locator("#option-book-same_sheet").check()
    first, second, key, _ = map(paging.text, paging.pages(downloaded(page, "#get-book")))
    assert first.replace("Zawadi", "Baraka") == second
    assert "Zawadi" in key
    expect(page.locator("#notices")).to_have_text("")


DROP = """(target, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.mark.slow
def test_a_class_list_is_chosen_or_dropped_and_takes_its_warnings_with_it(visit, pytestconfig):
    page, urls = visit(PLAIN), []
    page.on("request", lambda request: urls.append(request.url))
    page.locator("#stage").evaluate(DROP, ["Zawadi.csv", "Name,House\nZawadi,Red\nBaraka,Blue"])
    expect(page.locator("#pages")).to_have_text("2 pupils. 3 pages", timeout=90_000)
    expect(page.locator("#class-file")).to_be_in_viewport()
    expect(page.locator("#option-book-level")).to_have_value("")
    assert "Zawadi" in paging.text(paging.pages(downloaded(page, "#get-book"))[0])
    expect(page.locator("#download-note")).to_contain_text("House")

    assert not any("excel" in url for url in urls)
    workbook = openpyxl.Workbook()
    for name in "Jina", "Zawadi", "Zoë", "Imani":
        workbook.active.append([name])
    workbook.save("class.xlsx")
    page.set_input_files("#class-upload", "class.xlsx")
    expect(page.locator("#pages")).to_have_text("3 pupils. 4 pages", timeout=90_000)
    expect(page.locator("#notices")).to_have_text("")
    assert any("excel" in url for url in urls) == pytestconfig.option.hosted  # openpyxl's bundle
    assert "Zoë" in paging.text(paging.pages(downloaded(page, "#get-book"))[1])

    page.locator("#book").evaluate(DROP, ["list.pdf", "%PDF-1.4"])
    expect(page.locator("#error-book-pupils")).to_contain_text(".xlsx or .csv")
    page.click("#class-file button")
    expect(page.locator("#option-book-level")).to_have_value("1..5")
    expect(page.locator("#notices")).to_have_text("")

    page.locator("#stage").evaluate(DROP, ["Zawadi.csv", "Zawadi"])
    page.reload()
    kept = page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")
    assert not any("Zawadi" in each or "cells=" in each for each in (*urls, link(page), kept))


@pytest.mark.slow
def test_a_book_shows_its_progress_lets_play_go_on_and_can_be_cancelled(visit):
    page, files = visit(PLAIN), []
    page.on("download", lambda file: files.append(file))
    open_all(page)
    page.select_option("#option-book-level", "6")
    fill_form(page, "book-size", "exact", across=14, down=14)
    page.fill("#option-book-count", "500")
    page.click("#get-book")
    bar = page.locator("#book-progress")
    expect(bar).to_have_attribute("value", re.compile(r"0\.\d+"), timeout=90_000)
    expect(page.locator("progress:visible")).to_have_count(1)
    page.click("[data-mode=play]")
    expect(page.locator(".player")).to_be_visible()
    page.click("#cancel-book")
    expect(bar).to_be_hidden()
    expect(page.locator("#notices")).to_have_text("The book was cancelled.")
    assert not files
    page.select_option("#option-book-level", "1")
    page.fill("#option-book-count", "1")
    assert len(paging.pages(downloaded(page, "#get-book"))) == 3


@pytest.mark.slow
def test_a_class_list_names_its_levels_and_reset_forgets_it(visit):
    page = visit(PLAIN)
    names = "Name,Level,Pictrue\nAli,Easy,\nZawadi,ngumu sana,\nWill,3: medium,"
    page.locator("#stage").evaluate(DROP, ["class.csv", names])
    expect(page.locator("#pages")).to_contain_text("3 pupils", timeout=90_000)
    expect(page.locator("#notices")).to_contain_text("did you mean Picture?")
    page.get_by_label("Puzzles for each pupil").fill("2")
    page.click("#reset")
    expect(page.locator("#class-file")).to_be_hidden()
    expect(page.get_by_label("Puzzles", exact=True)).to_have_value("")
    expect(page.locator("#option-book-level")).to_have_value("1..5")


@pytest.mark.slow
def test_a_book_of_scenes_climbs_to_level_four_and_can_bleed(visit):
    page = visit("scene=sea&seed=1")
    open_all(page)
    expect(page.locator("#option-book-level")).to_have_value("1..4")
    page.locator("#option-book-count").fill("2")
    page.locator("#option-book-swap").fill("2")
    page.locator("#option-book-bleed").check()
    expect(page.locator("#pages")).to_contain_text("4 pages", timeout=60_000)
    assert "Maze 2" in paging.text(paging.pages(downloaded(page, "#get-book"))[2])
