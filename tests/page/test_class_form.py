import paging
from browsing import PLAIN, downloaded, link, open_all
from playwright.sync_api import expect


def test_a_pasted_class_list_gives_a_sheet_each_and_no_url_has_a_name(visit):
    page = visit(PLAIN)
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    open_all(page)
    page.locator("#option-book-level").select_option("2")
    page.locator("#option-book-pupils").fill("Name\tLevel\nZawadi\t1\nBaraka\t9")
    expect(page.locator("#error-book-pupils")).to_contain_text("row 3, column B", timeout=60_000)
    page.locator("#option-book-pupils").fill("Name\tLevel\nZawadi\t1\nBaraka\t")
    expect(page.locator("#pages")).to_have_text("3 pages", timeout=60_000)
    first, second, key = map(paging.text, paging.pages(downloaded(page, "#get-book")))
    assert "Zawadi" in first and "Baraka" in second and "Zawadi" in key
    assert not any("Zawadi" in url for url in (*urls, link(page)))
