"""The page asks what is being made, and offers that kind's few controls as menus and pickers."""

import json
from urllib.parse import urlsplit

import pytest
from browsing import (
    MAZE,
    PHONE,
    PLAIN,
    choose_kind,
    fill_form,
    link,
    open_all,
    open_section,
    pick,
    settled,
    shows,
)
from PIL import Image
from playwright.sync_api import expect
from running import wait_until

import kuwinda
from kuwinda.languages import LANGUAGES, words
from kuwinda.page import controls, query
from kuwinda.page.forms import FORMS
from kuwinda.page.handlers import Request
from kuwinda.page.kinds import KINDS


def has_in_link(page, text):
    wait_until(lambda: text in link(page))
    settled(page)


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_has_its_words_and_at_most_eight_controls(name):
    rows = {row["name"] for row in json.loads(controls.options(Request([])).body)["maze"]}
    assert 0 < len(KINDS[name].controls) <= 8 and {*KINDS[name].controls} <= rows
    assert all(f"kind.{name}" in words(language) for language in LANGUAGES)


@pytest.mark.parametrize("name", sorted(FORMS.keys() & query.MAZE.keys()))
def test_each_entry_of_a_forms_menus_is_a_value_of_its_option(name):
    for form in FORMS[name].values():
        starts = {key: part.start for key, part in form.parts.items()}
        if all(starts.values()):
            assert query.MAZE[name].parse(form.template.format(**starts))
        if form.parts.keys() & {"table", "limit"}:
            key, part = next(iter(form.parts.items()))
            assert all(
                query.MAZE[name].parse(form.template.format(**starts | {key: n}))
                for n in part.choices
            )


def test_the_first_screen_is_a_plain_maze_that_asks_for_no_verdict(visit):
    page, asked = visit(PLAIN), []
    shown = page.locator("#panel .field > [name]:visible")
    names = shown.evaluate_all("all => all.map(one => one.name)")
    assert names == ["ends", "solution", "level", "width", "height", "seed"]
    expect(page.locator("#kinds [aria-pressed=true]")).to_have_text("Plain maze")
    expect(page.locator("summary:visible")).to_have_text(["More"])
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.reload()
    page.check("#option-solution")
    page.fill("#option-width", "9")
    shows(page, kuwinda.generate(9, 6, seed=7).with_ends())
    assert not [path for path in asked if path.endswith(("/needs", "/fit"))]


@pytest.mark.slow
def test_sums_are_picked_in_swahili_and_outlast_another_kind_and_a_reload(visit):
    page = visit(f"{PLAIN}&lang=sw")
    choose_kind(page, "times")
    page.select_option("#form-practice", label="Kugawanya (÷)")
    page.check("#option-practice-divide-tables [value='9']")
    has_in_link(page, "practice=divide+2%2C5%2C9%2C10")
    sums = link(page)
    choose_kind(page, "plain")
    shows(page, MAZE)
    page.reload()
    choose_kind(page, "times")
    assert sorted(link(page).split("&")) == sorted(sums.split("&"))
    expect(visit(sums).locator("#own #option-practice-divide-tables [value='9']")).to_be_checked()


@pytest.mark.slow
def test_a_typed_quiz_keeps_its_ends_and_its_words(visit):
    page = visit(f"{PLAIN}&ends=true")
    page.uncheck("#option-ends")
    open_section(page, "activity")
    fill_form(page, "quiz", "questions", questions="2+2,4,5\n3+3,6,7")
    has_in_link(page, "quiz=2")
    expect(page.locator("#option-ends")).to_be_checked()
    expect(page.locator("#option-ends")).to_be_disabled()
    expect(page.locator("#ends-note")).to_be_visible()
    fill_form(page, "trail", "counting", to=6)
    has_in_link(page, "trail=1..6")
    fill_form(page, "quiz", "questions")
    has_in_link(page, "quiz=2")
    expect(page.locator("#aside-note")).to_contain_text("“Trail to follow” gives way to “Quiz”")


@pytest.mark.slow
def test_a_choice_that_the_core_refuses_is_set_aside_with_its_reason(visit):
    page = visit(f"{PLAIN}&braid=0.5&algorithm=eller")
    open_section(page, "shape")
    pick(page, "mask", "heart")
    shows(page, kuwinda.generate(7, seed=7, mask="heart", braid=0.5))
    expect(page.locator("#aside-note")).to_contain_text("rows of a full rectangle")
    expect(page.locator("#option-algorithm [value=binary]")).to_be_disabled()
    page.select_option("#option-level", "2")
    expect(page.locator("#aside-note")).to_contain_text("“Loops” cannot be used with")
    expect(page.locator("#texture .unused")).to_contain_text("Loops")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("kind", ["spelling", "name"])
def test_a_sample_is_ready_to_type_over_but_never_in_a_game(visit, kind):
    page = visit(PLAIN)
    choose_kind(page, kind)
    page.keyboard.type("Juma")
    has_in_link(page, "Juma")
    page.click("#reset")
    page.click("[data-mode=play]")
    choose_kind(page, kind)
    expect(page.locator("#stage")).to_be_focused()


@pytest.mark.slow
def test_paint_is_not_offered_where_it_would_remove_a_picture(visit):
    page = visit("picture=duck&width=14&seed=7&mode=paint")
    open_section(page, "shape")
    expect(page.locator("button[data-mode=paint]")).to_be_disabled()
    expect(page.locator("#paint-note")).to_be_visible()
    assert "mode=" not in link(page)


@pytest.mark.slow
def test_a_search_keeps_none_and_ends_with_reset(visit):
    page = visit(PLAIN)
    open_section(page, "pictures")
    shown = page.locator("#option-picture .tile:visible")
    count = shown.count()
    page.fill("#search", "zzz")
    expect(shown).to_have_text(["∅None"])
    page.click("#reset")
    expect(shown).to_have_count(count)
    expect(page.locator("#search")).to_have_value("")


@pytest.mark.slow
def test_an_icon_goes_after_the_hash_and_an_old_link_with_one_still_opens(visit):
    Image.effect_noise((60, 60), 64).save("noise.png")
    page = visit(PLAIN)
    page.locator("#look input[type=file]").first.set_input_files("noise.png")
    has_in_link(page, "#start_icon=data")
    assert len(urlsplit(link(page)).query) < 100
    for address in link(page), link(page).replace("#", "&"):
        expect(visit(address).locator(".picture image")).to_have_count(1)


def test_an_old_link_with_a_chain_keeps_its_maze(visit):
    page = visit("mask_text=Ali&width=40&islands=chain&seed=7")
    shows(page, kuwinda.generate(40, mask_text="Ali", islands="chain", seed=7))


@pytest.mark.slow
def test_cells_and_paper_are_given_in_boxes(visit):
    page = visit(f"{PLAIN}&start=1,2&finish=4,5&page=6x9")
    open_all(page)
    page.fill("#option-start-cell-row", "3")
    shows(page, MAZE.with_ends(start=(3, 2), finish=(4, 5)))
    expect(page.locator("#option-page-inches-down")).to_have_value("9")
    fill_form(page, "page", "millimetres", across=100)
    has_in_link(page, "page=100x210mm")


CUT_SHORT = """(menus) => menus.flatMap((menu) => {
  const pen = document.createElement("canvas").getContext("2d");
  const { font, paddingLeft, paddingRight } = getComputedStyle(menu);
  const arrow = 20;
  const room = menu.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
  pen.font = font;
  return [...menu.options].map(({ text }) => text).filter((t) => pen.measureText(t).width > room);
})"""


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("screen", [{"viewport": {"width": 1280, "height": 800}}, PHONE])
def test_no_entry_of_a_menu_is_cut_short(visit, language, screen):
    page = visit(f"{PLAIN}&mask=star&lang={language}", **screen)
    open_all(page)
    assert page.locator("#panel select:visible").evaluate_all(CUT_SHORT) == []
