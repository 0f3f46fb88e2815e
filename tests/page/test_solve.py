from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from browsing import PHONE, downloaded, open_section
from photos import photo, picture
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import kuwinda


@pytest.mark.slow
def test_a_photo_becomes_a_maze_to_play_and_to_take_away(visit):
    maze = kuwinda.generate(12, 9, seed=4).with_ends()
    Path("photo.jpg").write_bytes(photo(picture(maze), 2)[0])
    page = visit("mode=solve")
    page.set_input_files("#maze-file", "photo.jpg")
    expect(page.locator("#redraw")).to_be_visible()
    expect(page.locator("#stage image")).to_be_visible()
    assert len(page.locator(".answer").get_attribute("points").split()) == len(maze.solve())
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    red, green, _ = np.asarray(sheet.render().to_pil().convert("RGB"), int).T
    assert 0.002 < (red - green > 120).mean() < 0.05  # the path is printed too, as a line
    page.reload()
    open_section(page, "take")
    Path("saved.json").write_bytes(downloaded(page, "[data-format=json]"))
    expect(page.locator("#size .field:visible")).to_have_count(0)
    assert kuwinda.load("saved.json") == maze
    page.click("[data-mode=play]")
    expect(page.locator(".player")).to_be_visible()
    expect(page.locator("#stage .solution")).to_have_count(0)


@pytest.mark.slow
def test_a_picture_with_no_cells_takes_two_clicks_for_its_ends(visit):
    kuwinda.generate(8, grid="hex", seed=1).save("hex.png", cell_size=30)
    page = visit("mode=solve&lang=sw")
    page.set_input_files("#maze-file", "hex.png")
    expect(page.locator("#solve-note")).to_contain_text("Haionyeshi ncha zake zote mbili")
    box = page.locator("#stage image").bounding_box()
    for share in 0.2, 0.8:
        page.mouse.click(box["x"] + share * box["width"], box["y"] + share * box["height"])
    with page.expect_download() as saved:
        page.click("#solved")
    assert len(page.locator(".answer").get_attribute("points").split()) > 50
    assert Image.open(saved.value.path()).size == Image.open("hex.png").size


@pytest.mark.slow
def test_a_book_shows_the_page_that_was_read(visit):
    kuwinda.book("book.pdf", level=2, count=1, seed=1)
    page = visit("mode=solve")
    page.set_input_files("#maze-file", "book.pdf")
    expect(page.locator("#solve-note")).to_contain_text("Page 2 of 3 was read")
    expect(page.locator("#stage image")).to_have_attribute("height", "1400")
    expect(page.locator("#redraw")).to_be_visible()


@pytest.mark.slow
def test_an_svg_is_shown_in_the_pixels_that_its_ends_are_clicked_in(visit):
    kuwinda.generate(8, grid="hex", seed=1).save("hex.svg")
    page = visit("mode=solve")
    page.set_input_files("#maze-file", "hex.svg")
    expect(page.locator("#stage image")).to_have_attribute("width", "1400")
    box = page.locator("#stage image").bounding_box()
    for share in 0.2, 0.8:
        page.mouse.click(box["x"] + share * box["width"], box["y"] + share * box["height"])
    expect(page.locator("#solved")).to_be_visible()


def test_a_maze_of_tiles_shows_both_lengths(visit):
    Path("a.txt").write_text("# #####\n#     #\n##### #")
    page = visit("mode=solve&lang=sw")
    page.set_input_files("#maze-file", "a.txt")
    expect(page.locator("#solve-note")).to_contain_text("2, au kutoka kigae hadi kigae: 6")


def test_dark_or_light_walls_are_not_advised_for_text(client):
    refused = client.post("/page/solved", content="1,0,7\n1,7,0\n0,0,1").json()
    assert refused["page"]["en"].endswith("which is not wall, floor or an end")
    warned = client.post("/page/solved", content="#####\n#S q#\n#q E#\n#####").json()
    assert warned["page"]["en"].endswith("and the way depends on which")


def test_a_link_with_a_damaged_maze_is_refused(client):
    text = str(kuwinda.generate(4, seed=1).with_ends())
    options = client.post("/page/solved", content=text).json()["options"]
    assert client.get("/maze.txt", params=options).text == f"{text}\n"
    for wrong in options["maze"][:-9], options["maze"].replace("4x4", "2x8"), "hex9999x9999.eA":
        assert client.get("/maze.txt", params={"maze": wrong}).json()["option"] == "maze"
    assert client.get("/maze.txt", params={**options, "seed": 1}).json()["option"] == "seed"


@pytest.mark.slow
def test_a_choice_of_ends_is_made_by_tapping_numbers(visit):
    maze = kuwinda.generate(8, seed=1).with_ends()
    image = picture(maze, cell_size=40, margin=40, solution_color="white")
    for place, color in ((140, 140), "green"), ((260, 220), "red"):
        ImageDraw.Draw(image).circle(place, 9, color)
    image.save("dots.png")
    page = visit("mode=solve", **PHONE)
    page.set_input_files("#maze-file", "dots.png")
    expect(page.locator(".candidate")).to_have_text(["1", "2", "3", "4"])
    expect(page.locator("#solve-note")).to_have_text("Its gaps and marks leave a choice of ends")
    for number in 2, 3:
        box = page.locator(".candidate .badge").nth(number).bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#solved")).to_be_visible()
    points = page.locator(".answer").get_attribute("points").split()
    assert len(points) == len(maze.solve((2, 2), (4, 5)))


@pytest.mark.slow
def test_play_says_that_a_maze_with_no_cells_cannot_be_played(visit):
    kuwinda.generate(8, grid="hex", seed=1).with_ends().save("hex.png", cell_size=30)
    page = visit("mode=solve")
    page.set_input_files("#maze-file", "hex.png")
    expect(page.locator("#solved")).to_be_visible()
    page.click("[data-mode=play]")
    expect(page.locator("#solve-note")).to_contain_text("cannot be played")
    expect(page.locator("#stage image")).to_be_visible()
