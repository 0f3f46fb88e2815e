import io
import re

import numpy as np
import pypdfium2
import pytest
from browsing import (
    MAZE,
    PHONE,
    PLAIN,
    counts_cells,
    downloaded,
    link,
    on_screen,
    open_all,
    open_section,
    oval_picture,
    pick,
    picked,
    retype,
    shows,
    touch,
)
from PIL import Image
from playwright.sync_api import expect
from readback import centre, written
from running import wait_until

import kuwinda
from kuwinda.page.kinds import KINDS
from kuwinda.page.query import MAZE as OPTIONS
from kuwinda.page.query import OWN
from kuwinda.page.thumbnails import PICKERS, THUMBNAILS

SIDEWAYS = {**PHONE, "viewport": {"width": 740, "height": 340}}


@pytest.mark.slow
def test_each_kind_gives_a_maze_with_no_complaint_and_reset_undoes_it(visit):
    page, seen = visit(), set()
    maze = page.locator("#stage:not([aria-busy]) .picture")
    for start in page.locator("#kinds button:not([data-kind-name=photo])").all()[1:]:
        before = maze.element_handle()
        start.click()
        before.wait_for_element_state("hidden")
        maze.wait_for()
        expect(page.locator("#notices")).to_have_text("")
        assert start.locator("img").evaluate("image => image.decode().then(() => true)")
        # A sheet of the teacher's own words has no ID.
        made = page.locator("#stage").get_attribute("data-id") or maze.text_content()
        seen.add(re.sub(r"-\d+", "", made))
    page.click("#reset")
    expect(page.locator("#stage")).to_have_attribute("data-id", re.compile(r"^24x18-\d+$"))
    assert len(seen) == len(KINDS) - 2  # all but the plain one, and the one that needs a photo


def test_every_tile_asks_for_a_picture_that_there_is():
    for option, picker in PICKERS.items():
        choices = {*getattr(OPTIONS[option].type, "choices", ())} - {OWN}
        assert {f"{picker['prefix']}-{choice}" for choice in choices} <= THUMBNAILS.keys()


@pytest.mark.slow
def test_every_choice_has_a_picture_and_every_control_a_name_in_swahili(visit):
    page = visit(f"{PLAIN}&mask=star&lang=sw")
    open_all(page)
    # One of each is put in view, where it is asked for.
    page.locator(".tile img").evaluate_all("""(all) => {
      for (const one of new Map(all.map((one) => [one.dataset.thumbnail, one])).values()) {
        document.body.append(one);
        Object.assign(one.style, { position: "fixed", top: 0, width: "2px" });
      }
    }""")
    assert page.locator("body > img").count() > 200
    expect(page.locator("body > img:not([src])")).to_have_count(0, timeout=60_000)
    page.locator("body > img").evaluate_all("all => Promise.all(all.map((one) => one.decode()))")
    unnamed = page.locator("[data-text]").evaluate_all(
        "all => all.filter(one => !one.dataset.text || one.textContent == one.dataset.text)"
        ".map(one => one.textContent)"
    )
    assert [text for text in unnamed if not re.fullmatch(r"\d+|[A-Za-z]", text)] == []


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_on_a_phone_the_maze_and_the_lit_step_stay_in_view(visit, phone):
    page = visit(PLAIN, reduced_motion="reduce", **phone)
    open_all(page)
    page.locator("#option-dpi").tap()
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)
    assert page.locator("#stage").bounding_box()["height"] > 200
    page.locator("[data-mode=watch]").tap()
    expect(page.locator("#status")).to_have_text("Step 0 of 42")
    for _ in range(3):
        page.locator("#step").tap()
    lit = page.locator("#stages [aria-current]")  # sideways, the list is beside the maze
    if phone is PHONE:
        page.locator("#option-dpi").scroll_into_view_if_needed()
        lit = page.locator("#lit [aria-current]")
    expect(lit).to_contain_text("2. Walk")
    expect(lit).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == phone["viewport"]["width"]


@pytest.mark.slow
def test_the_language_is_remembered_for_a_link_that_names_none(visit):
    page = visit(PLAIN)
    page.get_by_label("Language").select_option("sw")
    page.goto(link(page).partition("?")[0])
    expect(page.locator("#new")).to_have_text("Mzingile mpya")


@pytest.mark.slow
def test_a_box_is_never_written_in_or_moved_while_it_is_edited(visit):
    page = visit(PLAIN)
    seed = page.locator("#option-seed")
    place = seed.bounding_box()
    retype(page, "seed", "42x")
    expect(page.locator("#error-seed")).to_be_visible()
    assert (seed.input_value(), seed.bounding_box()) == ("42x", place)
    seed.press("Backspace")
    shows(page, kuwinda.generate(7, 6, seed=42))
    page.go_back()
    shows(page, MAZE)
    expect(seed).to_have_value("7")


@pytest.mark.slow
def test_own_ends_show_their_path_and_outlast_a_typo(visit):
    page, ends = visit(PLAIN), {"start": (1, 2), "finish": (4, 5)}
    for _ in range(2):
        for cell in ends.values():
            page.mouse.click(*on_screen(page, centre(MAZE, *cell)))
            marked = page.locator(".overlay .player")
            expect(marked).to_have_count(int(cell == ends["start"]))
        expect(page.locator(".picture .solution")).to_have_count(1)
        expect(page.locator("#status")).to_contain_text("42 cells")
    retype(page, "width", "1x")
    retype(page, "width", "1")
    expect(page.locator("#error-start")).to_contain_text("outside the maze")
    assert downloaded(page, "[data-format=png]")
    retype(page, "width", "12")
    shows(page, kuwinda.generate(12, 6, seed=7).with_ends(**ends))
    expect(page.locator("#notices")).to_have_text("")


@pytest.mark.slow
def test_a_shape_keeps_the_width_and_quietly_drops_ends_that_it_has_no_cell_for(visit):
    page = visit("width=12&seed=7&start=0,0&finish=5,5")
    open_section(page, "shape")
    pick(page, "mask", "heart")
    shows(page, kuwinda.generate(12, seed=7, mask="heart").with_ends())
    wait_until(lambda: "start=" not in link(page))
    expect(page.locator("#notices")).to_have_text("")


@pytest.mark.slow
def test_a_refused_name_and_clashing_colours_get_one_message_each(visit):
    page = visit(f"{PLAIN}&mask_text=Li&width=30&islands=baseline&theme=night&background=white")
    expect(page.locator("#color-note")).to_contain_text("nearly the same colour")
    open_section(page, "shape")
    page.locator("#option-mask_text").fill("Li李")
    expect(page.locator("#error-mask_text")).to_contain_text("A word or a name: The built-in font")
    expect(page.locator("#error-islands")).to_be_empty()


@pytest.mark.slow
def test_each_bad_value_is_marked_and_has_its_message(visit):
    page = visit(PLAIN)
    page.locator("#option-height").fill("99999")
    expect(page.locator("#error-height")).to_contain_text("the limit is", ignore_case=True)
    page.locator("#option-seed").fill("x")
    expect(page.locator(".notice:visible")).to_have_count(2)
    marked = page.locator("[aria-invalid]").evaluate_all("all => all.map(one => one.name)")
    assert marked == ["height", "seed"]


@pytest.mark.slow
def test_in_the_dark_one_colour_changes_alone_and_the_stage_then_shows_the_print(visit):
    page = visit(f"{PLAIN}&ends=true", color_scheme="dark")
    open_section(page, "look")

    def on_stage():
        points = (0, 3), centre(MAZE, 2, 2)
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return ["#" + bytes(shot.getpixel(on_screen(page, at))).hex() for at in points]

    printed = ["#000000", "#ffffff"]
    assert [page.input_value(f"#option-{name}") for name in ("wall_color", "background")] == printed
    assert on_stage() != printed
    page.locator("#option-solution_color").fill("#00ff00")
    expect(page.locator("#stage:not(.themed)")).to_be_visible()
    assert on_stage() == printed
    assert downloaded(page, "[data-format=pdf]") == written(
        MAZE.with_ends(), "pdf", solution_color="lime"
    )


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("colors", "scheme"),
    [
        ("wall_color=black", "dark"),
        ("wall_color=white&background=navy", "light"),
        ("background=none", "dark"),
    ],
)
def test_watch_ends_with_walls_that_can_be_seen(visit, colors, scheme):
    page = visit(f"{PLAIN}&mode=watch&{colors}", color_scheme=scheme, reduced_motion="reduce")
    page.locator("#time").fill("42")
    shot = Image.open(io.BytesIO(page.screenshot())).convert("L")
    wall, floor = (shot.getpixel(on_screen(page, at)) for at in ((0, 3), (2.5, 2.5)))
    assert abs(wall - floor) > 120


def test_white_walls_are_printed_on_their_background(visit):
    (sheet,) = pypdfium2.PdfDocument(visit(f"{PLAIN}&wall_color=white&background=navy").pdf())
    assert (np.asarray(sheet.render().to_pil().convert("L")) < 60).mean() > 0.3


@pytest.mark.slow
def test_a_held_arrow_is_one_step_of_history_and_never_pans_into_nothing(visit):
    page = visit(PLAIN)
    open_section(page, "texture")
    before = page.evaluate("history.length")
    page.locator("#option-braid").focus()
    page.clock.install()
    for pause in [400, *[30] * 20, 200, 200]:
        page.keyboard.down("ArrowRight")
        page.clock.run_for(pause)
    shows(page, kuwinda.generate(7, 6, seed=7, braid=0.23))
    assert page.evaluate("history.length") == before + 1

    page = visit("width=300&seed=1")
    page.locator("#stage").focus()
    for key in ["+"] * 5:
        page.keyboard.press(key)
    least_covered = page.locator("#stage").evaluate(
        """stage => Math.min(...Array.from({length: 30}, () => {
          stage.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
          const [seen, drawn] = [stage, stage.firstChild].map((one) => one.getBoundingClientRect());
          return (Math.min(seen.right, drawn.right) - Math.max(seen.left, drawn.left)) / seen.width;
        }))"""
    )
    assert least_covered > 0.79


@pytest.mark.slow
def test_the_controls_agree_with_a_typed_link(visit):
    for query in "solution=YES", "start=0,0&finish=2,2":
        expect(visit(f"{PLAIN}&{query}").locator("#option-ends")).to_be_checked()
    page = visit(f"{PLAIN}&hunt=Random&grid=HEX&braid=50%25&wall_color=navy&labels=false&mode=x")
    shows(page, kuwinda.generate(7, 6, seed=7, hunt="random", grid="hex", braid=0.5))
    values = [page.input_value(f"#option-{name}") for name in ("hunt", "braid", "wall_color")]
    assert [*values, picked(page, "grid").input_value()] == ["random", "0.5", "#000080", "hex"]


@pytest.mark.slow
def test_uploads_start_afresh_are_named_and_come_back_with_back(visit):
    Image.new("L", (10, 30)).save("bar.png")
    page, oval = visit(PLAIN), oval_picture()
    open_section(page, "shape")
    page.set_input_files("#upload", oval)
    expect(picked(page, "mask").locator("..")).to_contain_text("Your own")
    page.locator("#option-width").fill("11")
    counts_cells(page, kuwinda.generate(11, mask=oval))
    page.set_input_files("#upload", "bar.png")
    counts_cells(
        page, kuwinda.generate(kuwinda.generate(mask="bar.png").width // 3, mask="bar.png")
    )
    page.go_back()
    counts_cells(page, kuwinda.generate(11, mask=oval))
    page.locator("#option-width").fill("50")
    counts_cells(page, kuwinda.generate(50, mask=oval))


@pytest.mark.slow
def test_a_pinch_while_painting_removes_nothing(visit):
    page = visit(f"{PLAIN}&mode=paint", **PHONE)
    x, y = on_screen(page, centre(MAZE, 3, 3))
    touch(page, [(x - n, y) for n in range(0, 60, 10)], [(x + 30 + n, y) for n in range(0, 60, 10)])
    page.locator("[data-mode='']").tap()
    shows(page, MAZE)


def test_a_word_with_only_a_height_finds_its_width(visit):
    page = visit("mask_text=Hi&height=30&seed=7")
    assert re.match(r"\d\dx30-", page.locator("#stage").get_attribute("data-id"))


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "action",
    [
        "#new",
        "#stage",
        "[data-mode=play]",
        "[data-format=pdf]",
        "#paper > summary",
        "[data-kind-name=name]",
    ],
)
def test_every_action_says_so_when_the_server_is_gone(visit, action):
    page = visit(PLAIN)
    open_section(page, "more")
    page.route("**/*", lambda route: route.abort())
    page.click(action)
    expect(page.locator("#notices")).to_contain_text("The server does not answer")
