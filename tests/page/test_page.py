import io
import re
from pathlib import Path

import numpy as np
import paging
import pypdfium2
import pytest
import readback
from axe_playwright_python.sync_playwright import Axe
from browsing import (
    MAZE,
    PHONE,
    PLAIN,
    animated_passages,
    counts_cells,
    downloaded,
    held_back,
    link,
    next_cell,
    on_screen,
    open_all,
    open_section,
    oval_picture,
    pick,
    play_with_arrows,
    player,
    settled,
    shows,
)
from PIL import Image, ImageOps
from playwright.sync_api import expect
from readback import centre, pairs, written
from running import wait_until

import kuwinda

SHAPES = {
    "width=7&height=6": "7x6-7",
    "width=7&height=6&grid=hex": "7x6-7-ghex",
    "width=9&height=5&grid=triangle": "9x5-7-gtriangle",
    "width=4&grid=polar": "4-7-gpolar",
    "width=9&mask=ring&braid=0.5&hunt=random": "9x9-7-mring-hrandom-b0p5",
    "width=6&hunt=backtrack": "6x6-7-hbacktrack",
    "width=8&level=4&braid=1": "8x8-7-level_4",
    "width=8&reveal=heart": "8x8-7-reveal_heart",
}


@pytest.fixture
def oval_file():
    return oval_picture()


def test_it_opens_on_a_maze_and_the_switches_never_change_it(visit):
    page = visit()
    maze = kuwinda.from_id(page.locator("#stage").get_attribute("data-id"))
    assert maze.start is None
    for label, ends, solution in (
        ("Start and finish", 1, 0),
        ("Solution", 1, 1),
        ("Start and finish", 0, 0),
    ):
        page.get_by_label(label, exact=True).click()
        shows(page, maze.with_ends() if ends else maze)
        expect(page.locator(".picture .ends")).to_have_count(ends)
        expect(page.locator(".picture .solution")).to_have_count(solution)


@pytest.mark.slow
def test_clicked_ends_survive_reload_and_back_undoes_them(visit):
    page = visit(PLAIN)
    page.mouse.click(*on_screen(page, centre(MAZE, 1, 2)))
    expect(page.locator("#status")).to_have_text("Now click the finish.")
    page.mouse.click(*on_screen(page, centre(MAZE, 4, 5)))
    ended = MAZE.with_ends(start=(1, 2), finish=(4, 5))
    shows(page, ended)
    shows(visit(link(page)), ended)
    page.reload()
    shows(page, ended)
    page.go_back()
    shows(page, MAZE)


@pytest.mark.slow
def test_a_slow_old_answer_never_replaces_a_newer_one(visit):
    page = visit(PLAIN)
    open_section(page, "texture")
    with held_back(page, "**/page/view?*hunt=columns*") as held:
        page.get_by_label("Hunting rule").select_option("columns")
    page.get_by_label("Hunting rule").select_option("random")
    newest = kuwinda.generate(7, 6, seed=7, hunt="random")
    shows(page, newest)
    held[0].continue_()
    settled(page)
    shows(page, newest)


@pytest.mark.slow
def test_a_bad_value_is_explained_beside_its_control_as_text(visit):
    page = visit(PLAIN)
    page.get_by_label("Seed", exact=True).fill("<b>x</b>")
    expect(page.locator("#error-seed")).to_contain_text("not '<b>x</b>'")
    page.get_by_label("Seed", exact=True).fill("8")
    shows(page, kuwinda.generate(7, 6, seed=8))
    expect(page.locator("#error-seed")).to_be_empty()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("query", SHAPES)
def test_the_animation_carves_the_same_maze(visit, query):
    page, maze = visit(f"{query}&seed=7&mode=watch"), kuwinda.from_id(SHAPES[query])
    page.locator("#speed").fill("100")
    expect(page.locator("#status")).to_contain_text("Done in")
    assert animated_passages(page, maze) == pairs(maze)


@pytest.mark.slow
def test_watch_puts_back_a_wall_that_a_step_closes(visit):
    page = visit(PLAIN, reduced_motion="reduce")
    last = list(kuwinda.steps(7, 6, seed=7))[-1]

    def close_the_last(route):
        steps = route.fetch().json()
        again = {name: [*steps[name], steps[name][-1]] for name in ("kinds", "cells", "sources")}
        route.fulfill(json={**steps, **again, "walls": [*steps["walls"], -1]})

    page.route("**/page/steps?*", close_the_last)
    page.get_by_role("button", name="Watch").click()
    expect(page.locator("#status")).to_have_text("Step 0 of 43")
    page.locator("#time").fill("42")
    page.click("#step")
    assert animated_passages(page, MAZE) == [e for e in pairs(MAZE) if set(e) != set(last[1:])]


@pytest.mark.slow
def test_stepping_lights_the_current_step_and_reduced_motion_starts_paused(visit):
    page = visit(f"{PLAIN}&mode=watch", reduced_motion="reduce")
    expect(page.locator("#status")).to_have_text("Step 0 of 42")
    for step in list(kuwinda.steps(7, 6, seed=7))[:-1]:
        page.click("#step")
        expect(page.locator("li[aria-current]")).to_have_attribute("data-kind", step.kind)
    page.locator("#time").fill("3")
    expect(page.locator("#status")).to_have_text("Step 3 of 42")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("query", SHAPES)
def test_arrow_keys_alone_reach_the_finish(visit, query):
    play_with_arrows(visit(f"{query}&seed=7&mode=play"), kuwinda.from_id(SHAPES[query]).with_ends())


def test_going_back_erases_the_trail(visit):
    page, maze = visit(f"{PLAIN}&mode=play"), MAZE.with_ends()
    page.mouse.click(*on_screen(page, centre(maze, *next_cell(page, maze))))
    run = len(page.locator(".walked").get_attribute("d").split()) - 1
    assert player(page, maze) == maze.finish or maze.to_networkx().degree[player(page, maze)] > 2
    page.keyboard.press("Backspace")
    assert len(page.locator(".walked").get_attribute("d").split()) == 1
    expect(page.locator("#status")).to_have_text(f"Moves: {2 * run}")


@pytest.mark.slow
def test_keys_still_play_after_a_peek_at_the_solution(visit):
    page = visit(f"{PLAIN}&mode=play")
    page.get_by_label("Solution", exact=True).click()
    play_with_arrows(page, MAZE.with_ends())


@pytest.mark.slow
def test_dragging_the_mouse_traces_the_path(visit):
    page, maze = visit(f"{PLAIN}&mode=play"), MAZE.with_ends()
    page.mouse.move(*on_screen(page, centre(maze, *maze.start)))
    page.mouse.down()
    for cell in maze.solve():
        page.mouse.move(*on_screen(page, centre(maze, *cell)))
    expect(page.locator("#status")).to_contain_text("Perfect!")


@pytest.mark.slow
def test_a_phone_needs_no_sideways_scroll_and_plays_by_touch(visit):
    page, maze = visit(f"{PLAIN}&mode=play", **PHONE), MAZE.with_ends()
    for _ in maze.solve():
        if player(page, maze) != maze.finish:
            page.touchscreen.tap(*on_screen(page, centre(maze, *next_cell(page, maze))))
    expect(page.locator("#status")).to_contain_text("Perfect!")
    open_all(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
def test_the_distance_map_darkens_along_the_solution(visit):
    page = visit(f"{PLAIN}&distances=true")
    grey = Image.open(io.BytesIO(page.screenshot())).convert("L")
    levels = [grey.getpixel(on_screen(page, centre(MAZE, *cell))) for cell in MAZE.solve()[::4]]
    assert levels == sorted(set(levels), reverse=True)


@pytest.mark.slow
def test_zoom_enlarges_and_a_drag_pans(visit):
    page = visit("width=150&seed=1")
    before = on_screen(page, (75, 75)), on_screen(page, (85, 75))
    page.get_by_label("Zoom in").click()
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(450, 400)
    page.mouse.up()
    expect(page.locator(".layers")).to_have_css("transform", "none")  # drawn anew, not stretched
    after = on_screen(page, (75, 75)), on_screen(page, (85, 75))
    assert after[1][0] - after[0][0] == pytest.approx(1.6 * (before[1][0] - before[0][0]), rel=0.01)
    assert after[0][0] - before[0][0] == pytest.approx(50, abs=1)


@pytest.mark.slow
def test_downloads_and_printing_give_the_maze_on_screen(visit):
    page = visit(f"{PLAIN}&solution=true&dpi=200", color_scheme="dark")
    open_section(page, "take")
    assert downloaded(page, "[data-format=svg]") == written(MAZE, "svg", solution=True)
    assert downloaded(page, "[data-format=png]") == written(MAZE, "png", solution=True, dpi=200)
    page.get_by_label("Zoom in").click()
    (sheet,) = pypdfium2.PdfDocument(page.pdf(format="A4"))
    ink = np.asarray(sheet.render().to_pil().convert("L")) < 60
    assert sheet.get_textpage().get_text_range() == ""
    assert 0.65 < ink.any(axis=0).mean() < 0.95


def test_the_form_downloads_a_sheet_and_a_book(visit):
    page = visit(PLAIN)
    open_section(page, "paper")
    assert downloaded(page, "#sheet") == written(MAZE.with_ends(), "pdf")
    page.locator("#option-book-count").fill("3")
    kuwinda.book("book.pdf", count=3, level="1..5", seed=7)
    assert downloaded(page, "#get-book") == Path("book.pdf").read_bytes()
    page.locator("#option-book-level").select_option("")
    page.locator("#option-book-per_page").select_option("2")
    first = paging.pages(downloaded(page, "#get-book"))[1]
    assert paging.margins(first).max() < 1.2


@pytest.mark.slow
def test_a_picture_a_word_and_painting_shape_the_maze_and_stay_in_the_link(visit, oval_file):
    page = visit(PLAIN)
    open_section(page, "shape")
    page.get_by_label("A word or a name").fill("Hi")
    shows(page, kuwinda.generate(mask_text="Hi", islands="letters", seed=7))
    page.get_by_label("Your own picture").set_input_files(oval_file)
    oval = kuwinda.generate(mask=oval_file, seed=7)
    counts_cells(page, oval)
    page.get_by_text("Paint cells").click()
    expect(page.locator("#status")).to_contain_text("Drag")
    page.mouse.move(*on_screen(page, centre(oval, 15, 20)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, centre(oval, 15, 29)))
    page.mouse.up()
    mask = oval.mask.copy()
    mask[15, 20:30] = False
    copy = visit(link(page))
    open_section(copy, "take")
    assert downloaded(copy, "[data-format=svg]") == written(
        kuwinda.generate(mask=mask, seed=7), "svg"
    )


@pytest.mark.slow
def test_a_slow_upload_outlasts_other_changes_but_yields_to_a_newer_shape(visit, oval_file):
    page = visit(PLAIN)
    open_section(page, "shape")
    with held_back(page, "**/page/mask?*") as held:
        page.get_by_label("Your own picture").set_input_files(oval_file)
    page.get_by_label("Solution", exact=True).click()
    expect(page.locator(".picture .solution")).to_have_count(1)
    held[0].continue_()
    counts_cells(page, kuwinda.generate(mask=oval_file))
    expect(page.locator(".picture .solution")).to_have_count(1)

    with held_back(page, "**/page/mask?*"):
        page.locator("#option-width").fill("30")
    pick(page, "grid", "hex")
    counts_cells(page, kuwinda.generate(30, grid="hex", mask=oval_file))

    with held_back(page, "**/page/mask?*") as held:
        page.locator("#option-width").fill("40")
    pick(page, "mask", "heart")
    heart = kuwinda.generate(7, grid="hex", mask="heart", seed=7).with_ends()
    shows(page, heart)
    held[0].continue_()
    settled(page)
    shows(page, heart)


@pytest.mark.slow
def test_a_stroke_that_paints_nothing_does_not_hold_back_the_one_before(visit):
    page = visit(f"{PLAIN}&mode=paint")
    walls = page.locator(".picture .walls path")
    before = walls.get_attribute("d")
    with held_back(page, "**/page/view?*") as held:
        page.mouse.click(*on_screen(page, centre(MAZE, 2, 2)))
    page.mouse.move(*on_screen(page, (-0.9, 3)))
    page.mouse.down()
    held[0].continue_()
    page.wait_for_selector("#stage:not([aria-busy])")
    page.mouse.up()
    expect(walls).not_to_have_attribute("d", before)


@pytest.mark.slow
def test_painted_rings_are_kept_cell_for_cell_and_still_fill_the_disc_when_resized(visit):
    page, maze = visit("width=6&grid=polar&seed=7&mode=paint"), kuwinda.generate(6, grid="polar")
    page.mouse.click(*on_screen(page, centre(maze, 3, 5)))
    page.get_by_role("button", name="Make").click()
    expect(page.locator("#status")).to_contain_text(f"{maze.mask.sum() - 1} cells")
    page.locator("#option-width").fill("12")
    expect(page.locator("#status")).to_contain_text(re.compile(r"^3[5-7]\d cells"))  # of 379


@pytest.mark.slow
def test_typing_replaces_a_size_that_arrived_while_its_box_was_ready_to_type_in(visit, oval_file):
    page = visit(f"{PLAIN}&grid=polar")
    open_section(page, "shape")
    page.get_by_label("Your own picture").set_input_files(oval_file)
    page.wait_for_url("**cells=**")
    with held_back(page, "**/page/mask*") as held:
        pick(page, "grid", "square")
    (width := page.locator("#option-width")).select_text()
    held[0].continue_()
    expect(width).to_have_value("60")
    page.keyboard.type("30")
    assert width.input_value() == "30"
    counts_cells(page, kuwinda.generate(30, mask=oval_file))


@pytest.mark.slow
def test_a_level_and_a_hidden_picture_are_a_choice_away(visit, oval_file):
    page = visit(f"{PLAIN}&grid=polar&hunt=random")
    page.locator("#option-level").select_option("5")
    shows(page, kuwinda.generate(7, grid="polar", level=5, seed=7))
    open_section(page, "hidden")
    pick(page, "reveal", "heart")
    shows(page, kuwinda.generate(reveal="heart", level=5, seed=7))
    pick(page, "reveal", "panda")
    shows(page, kuwinda.generate(reveal="panda", level=5, seed=7))
    pick(page, "reveal", "heart")
    page.locator("#option-level").select_option("")
    shows(page, kuwinda.generate(reveal="heart", seed=7))
    page.get_by_label("A message").press_sequentially("HI", delay=400)
    shows(page, kuwinda.generate(45, reveal_text="HI", seed=7))

    open_section(page, "shape")
    page.get_by_label("Your own picture").set_input_files(oval_file)
    expect(page.locator("#option-reveal_text")).to_have_value("")
    pick(page, "grid", "square")
    page.locator("#option-width").fill("30")
    oval = kuwinda.generate(30, mask=oval_file)
    counts_cells(page, oval)
    pick(page, "reveal", "own")
    open_section(page, "take")
    hidden = kuwinda.generate(reveal=oval.mask, seed=7)
    counts_cells(page, hidden)
    assert downloaded(page, "[data-format=svg]") == written(hidden, "svg")


@pytest.mark.slow
def test_looks_are_chosen_kept_in_the_link_and_downloaded(visit):
    Image.new("RGB", (40, 40), "lime").save("frog.png")
    page = visit(PLAIN)
    open_section(page, "look")
    look = {"style": "tubes", "theme": "night", "start_icon": "mouse"}
    for name, value in look.items():
        pick(page, name, value)
    page.locator("#option-caption").press_sequentially("<b>Go</b> & see", delay=30)
    expect(page.locator(".picture .caption")).to_have_count(1)
    wait_until(lambda: link(page).endswith("see") or "see&" in link(page))
    copy = visit(link(page))
    open_section(copy, "take")
    wanted = written(MAZE.with_ends(), "svg", caption="<b>Go</b> & see", **look)
    assert downloaded(copy, "[data-format=svg]") == wanted

    page.locator("#look input[type=file]").last.set_input_files("frog.png")
    expect(page.locator(".picture image")).to_have_count(1)
    expect(visit(link(page)).locator(".picture image")).to_have_count(1)


@pytest.mark.slow
def test_a_typed_name_suits_a_pencil_and_an_old_link_keeps_its_bridges(visit):
    shows(visit("mask_text=Amelia&seed=7"), kuwinda.generate(mask_text="Amelia", seed=7))
    page = visit(PLAIN)
    open_section(page, "shape")
    page.get_by_label("A word or a name").fill("Charlotte")
    wait_until(lambda: "islands=letters" in link(page))
    (sheet,) = pypdfium2.PdfDocument(downloaded(page, "[data-format=pdf]"))
    assert sheet.get_width() > sheet.get_height()
    assert readback.pdf_mazes(sheet)[0][1] >= 3 * 72 / 25.4


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    "algorithm",
    [
        "wilson",
        "kruskal",
        "prim",
        "aldous-broder",
        "growing-tree",
        "eller",
        "sidewinder",
        "binary",
        "division",
    ],
)
def test_watch_shows_and_explains_each_algorithm(visit, algorithm):
    page = visit(f"{PLAIN}&mode=watch&algorithm={algorithm}", reduced_motion="reduce")
    expect(page.locator("#classic")).to_contain_text("hunt", ignore_case=True)
    expect(page.locator("#explanation li:visible")).to_have_count(0)
    total = sum(step.kind != "clear" for step in kuwinda.steps(7, 6, seed=7, algorithm=algorithm))
    for time in total // 3, total - 1, total:
        page.locator("#time").fill(str(time))
    expect(page.locator("#status")).to_have_text(f"Done in {total} steps.")


@pytest.mark.slow
def test_a_player_goes_under_a_bridge(visit):
    maze = kuwinda.generate(9, seed=7, weave=1).with_ends()
    page = visit("width=9&seed=7&weave=1&mode=play")
    path = maze.solve()
    for cell in path[1:]:
        if player(page, maze) != maze.finish and len(maze.solve(player(page, maze))) > len(
            maze.solve(cell)
        ):
            page.mouse.click(*on_screen(page, centre(maze, *cell)))
    expect(page.locator("#status")).to_have_class("won")
    under = np.count_nonzero(abs(np.diff(path, axis=0)).sum(axis=1) == 2)
    assert page.locator(".walked").get_attribute("d").count("M") - 1 == under > 0


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("query", "how"), [("labyrinth=true", "no choices"), ("symmetry=quarter-turn", "four times")]
)
def test_watch_explains_a_labyrinth_and_a_symmetry(visit, query, how):
    page = visit(f"width=9&height=9&seed=7&{query}&mode=watch", reduced_motion="reduce")
    expect(page.locator("#classic")).to_contain_text(how)
    page.click("#step")
    expect(page.locator("#status")).to_contain_text("of 81")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(("level", "how"), [(5, "one steered walk"), (6, "swapping its walls")])
def test_watch_explains_each_stage_of_a_design(visit, level, how):
    page = visit(f"width=8&seed=7&level={level}&mode=watch", reduced_motion="reduce")
    kinds = [step.kind for step in kuwinda.steps(8, seed=7, level=level)]
    expect(page.locator("li[data-kind=solution]")).to_contain_text(how)
    expect(page.locator("#explanation li:visible")).to_have_count(4)
    for kind, stage in ("solution", "solution"), ("decoy", "decoy"), ("hunt", "fill"):
        page.locator("#time").fill(str(kinds.index(kind) + 1))
        expect(page.locator("li[aria-current]")).to_have_attribute("data-kind", stage)


@pytest.mark.slow
def test_an_upload_can_be_used_a_pixel_to_a_cell(visit):
    ImageOps.expand(Image.new("L", (6, 8)), (1, 2, 3, 4), 255).save("dot.png")
    page = visit(PLAIN)
    open_section(page, "shape")
    page.get_by_label("Your own picture").set_input_files("dot.png")
    counts_cells(page, kuwinda.generate(45, mask="dot.png"))
    page.get_by_label("One cell for each pixel").click()
    expect(page.locator("#status")).to_contain_text(re.compile("^48 cells"))
    assert "cells=10x14." in link(page)


@pytest.mark.slow
def test_a_sheet_with_tiny_cells_gets_its_warning(visit):
    page = visit("width=100&seed=1")
    open_section(page, "paper")
    downloaded(page, "#sheet")
    expect(page.locator("#download-note")).to_contain_text("too small for a pencil")


@pytest.mark.slow
def test_a_file_that_is_no_picture_leaves_the_controls_working(visit):
    Path("fake.png").write_text("hello")
    page = visit(PLAIN)
    open_section(page, "shape")
    page.get_by_label("Your own picture").set_input_files("fake.png")
    expect(page.locator("#upload-note")).to_contain_text("neither a picture")
    page.locator("#option-width").fill("9")
    shows(page, kuwinda.generate(9, 6, seed=7))


@pytest.mark.slow
def test_a_word_too_thin_for_its_size_gets_a_warning(visit):
    page = visit("mask_text=AMANI&width=20&seed=7")
    expect(page.locator("#warning")).to_contain_text("try a larger maze")
    expect(page.locator("#warning")).to_be_visible()
    page.locator("#option-width").fill("90")
    expect(page.locator("#warning")).to_be_empty()


@pytest.mark.slow
def test_swahili_follows_the_browser_and_can_be_switched(visit):
    page = visit(PLAIN, locale="sw-KE")
    expect(page.locator("#new")).to_have_text("Mzingile mpya")
    expect(page.locator("html")).to_have_attribute("lang", "sw")
    page.get_by_label("Lugha").select_option("en")
    expect(page.locator("#new")).to_have_text("New maze")
    expect(visit(link(page), locale="sw-KE").locator("#new")).to_have_text("New maze")
    page.reload()
    expect(page.locator("#new")).to_have_text("New maze")


@pytest.mark.slow
def test_a_message_names_the_control_and_follows_the_language(visit):
    page = visit(PLAIN)
    open_section(page, "texture")
    page.get_by_label("Longest walk").fill("0")
    expect(page.locator("#error-max_walk")).to_contain_text("“Longest walk” must be a whole")
    page.get_by_label("Language").select_option("sw")
    expect(page.locator("#error-max_walk")).to_contain_text("“Kikomo cha mwendo” lazima iwe")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(
    ("query", "unused"),
    [
        ("bias=rings", "invert_mask mask_pixels islands outline solution_color"),
        (
            "mask=star&hunt=backtrack&max_walk=3&ends=true",
            "mask_pixels bias_strength hunt_chance max_walk labyrinth",
        ),
        (
            "mask=star&level=2",
            "mask_pixels algorithm bias_strength straightness braid rooms locks "
            "hunt hunt_chance max_walk labyrinth symmetry",
        ),
        (
            "cells=3x2.1.4.1&grid=polar&ends=true",
            "height mask_pixels wrap bias_strength weave corridor tileset labyrinth",
        ),
    ],
)
def test_controls_that_would_do_nothing_are_not_shown_or_sent(visit, query, unused):
    hidden = visit(f"{PLAIN}&{query}").locator(".field[hidden] > [name]:not([id*=book])")
    names = hidden.evaluate_all("all => all.map(one => one.name)")
    assert {*names} - {"color_icons", "between", "questions"} == {*unused.split()}
    assert "color_icons" in names  # none of these has an icon


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("mode", ["", "watch", "play"])
def test_axe_finds_nothing_serious(visit, scheme, mode):
    page = visit(f"{PLAIN}&mode={mode}", color_scheme=scheme, reduced_motion="reduce")
    open_all(page)
    assert serious_faults(page) == []


def test_the_playable_file_plays_with_the_network_off(visit):
    maze = kuwinda.generate(6, grid="hex", seed=3).with_ends()
    maze.save("maze.html", title="<i>Class 4</i>")
    page = visit(Path("maze.html").resolve().as_uri(), offline=True)
    expect(page.locator("h1")).to_have_text("<i>Class 4</i>")
    assert serious_faults(page) == []
    play_with_arrows(page, maze)
