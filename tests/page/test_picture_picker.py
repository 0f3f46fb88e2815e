from urllib.parse import parse_qsl, urlsplit

import pytest
from browsing import counts_cells, open_section, settled
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import kuwinda


@pytest.mark.slow
def test_a_picture_is_found_by_subject_or_by_name_and_fills_the_maze(visit):
    page = visit("seed=7&mask=heart&lang=sw")
    open_section(page, "pictures")
    shown = page.locator("#option-picture .tile:visible")
    page.select_option("#subject", "dinosaurs")
    expect(shown).to_have_count(10)
    page.fill("#search", "zzz")
    expect(page.locator("#option-picture .hint")).to_have_text("Hakuna picha yenye jina hilo.")
    expect(page.locator("#option-picture .hint")).to_be_visible()
    page.fill("#search", "Mamba")
    expect(shown).to_have_text(["∅Hakuna", "Mamba"])
    page.press("#search", "Enter")
    expect(page.locator("#stage .art").first).to_be_visible()
    settled(page)
    options = dict(parse_qsl(urlsplit(page.url).query))
    assert "mask" not in options
    page.goto(page.url.replace("lang=sw", "lang=en"))
    counts_cells(page, kuwinda.generate(int(options["width"]), picture="crocodile", seed=7))


@pytest.mark.slow
def test_your_own_picture_is_kept_in_the_link(visit):
    image = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(image).ellipse((10, 10, 290, 190), "teal")
    image.save("oval.png")
    page = visit("seed=7")
    page.set_input_files("#pictures input[type=file]", "oval.png")
    expect(page.locator("#stage image")).to_be_visible()
    page.reload()
    expect(page.locator("#stage image")).to_be_visible()


@pytest.mark.slow
def test_a_hidden_picture_is_found_by_name_and_keeps_the_level_that_it_needs(visit):
    page = visit("kind=hidden&reveal=heart&seed=1")
    page.fill("#reveal-search", "rocket")
    page.press("#reveal-search", "Enter")
    expect(page.locator("#notices")).to_contain_text("only a puzzle can draw its lines")
    page.select_option("#option-level", "2")
    page.wait_for_selector("#stage[data-id$=reveal_rocket]")
    expect(page.locator("#option-level option[value='']")).to_be_disabled()
